/* The target that opens a folder. No link is followed, reading changes nothing, and a save into the folder leaves the
 * same document there, whether it succeeds or not. */
#include "archive/container/entry_names.h"
#include "base/file.h"
#include "base/text.h"
#include "tests/fuzz/documents.h"
#include "tests/fuzz/host.h"
#include "tests/fuzz/sandbox.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    MOST_FILES = 40,
    LONGEST_PATH = 200
};

/* Makes the folders above the last part of `path`, and opens the lowest. -1 if a part is ".." or is no folder. */
static int open_folder_above(const fuzz_sandbox *sandbox, char *path, const char **last_part)
{
    int folder = open(sandbox->inside, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    for (*last_part = strsep(&path, "/"); path && folder >= 0; *last_part = strsep(&path, "/")) {
        int above = folder;
        mkdirat(above, *last_part, S_IRWXU);
        folder = -1;
        if (!text_equal(*last_part, ".."))
            folder = openat(above, *last_part, O_RDONLY | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW);
        close(above);
    }
    return folder;
}

/* Never out of the sandbox. */
static const char *link_target(fuzz_sandbox *sandbox, uint8_t choice)
{
    static const char *const paths[] = {"outside",
                                        "outside/" ENTRY_TEXT,
                                        "outside/absent",
                                        "inside",
                                        "inside/" ENTRY_TEXT,
                                        "inside/" ENTRY_OBJECTS,
                                        "inside/" UNDO_FOLDER,
                                        "inside/" ATTACHMENTS_FOLDER};
    return arena_printf(&sandbox->arena, "%s/%s", sandbox->top, paths[choice % COUNT_OF(paths)]);
}

/* What cannot be made, such as a name that is taken, is left out. */
static void make_file(fuzz_sandbox *sandbox, const uint8_t *bytes, size_t size)
{
    sheaf_error *error = NULL;
    const uint8_t *line_end = size > 0 ? memchr(bytes + 1, '\n', MIN(size - 1, LONGEST_PATH)) : NULL;
    if (!line_end)
        return;
    const uint8_t *content = line_end + 1;
    size_t content_size = (size_t)(bytes + size - content);
    char path[LONGEST_PATH] = "";
    memcpy(path, bytes + 1, (size_t)(line_end - bytes) - 1);
    const char *name;
    int folder = open_folder_above(sandbox, path, &name), file = -1;
    if (folder < 0)
        return;
    if (bytes[0] == 'd')
        mkdirat(folder, name, S_IRWXU);
    else if (bytes[0] == 'p')
        mkfifoat(folder, name, S_IRWXU);
    else if (bytes[0] == 'l')
        (void)!symlinkat(link_target(sandbox, content_size > 0 ? content[0] : 0), folder, name);
    else
        file = openat(folder, name, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    REQUIRE(file < 0 || file_write_all(file, content, content_size));
    file_close(file);
    close(folder);
}

static void make_tree(fuzz_sandbox *sandbox, const uint8_t *bytes, size_t size)
{
    sheaf_error *error = NULL;
    REQUIRE(mkdir(sandbox->inside, S_IRWXU) == 0);
    size_t gap = strlen(TREE_SEPARATOR);
    const uint8_t *end = bytes + size, *next = memmem(bytes, size, TREE_SEPARATOR, gap);
    for (size_t count = 0; next && count < MOST_FILES; count++) {
        const uint8_t *start = next + gap;
        next = memmem(start, (size_t)(end - start), TREE_SEPARATOR, gap);
        make_file(sandbox, start, (size_t)((next ? next : end) - start));
    }
}

static void check_saving_in_place(sheaf_doc *doc, fuzz_sandbox *sandbox)
{
    sheaf_error *error = NULL;
    if (sheaf_doc_save(doc, sandbox->inside, SHEAF_SAVE_NO_SYNC | SHEAF_SAVE_UNREACHABLE, &error))
        REQUIRE(access(arena_printf(&sandbox->arena, "%s/" UNDO_FOLDER, sandbox->inside), F_OK) != 0);
    else
        check_refusal(&error);
    sheaf_runtime *runtime = runtime_with(SHEAF_THIS_MODULE, NULL);
    sheaf_doc *again = sheaf_doc_open(runtime, sandbox->inside, NULL, SHEAF_OPEN_PARTIAL, &error);
    REQUIRE(again);
    check_same(doc, again);
    sheaf_doc_close(again);
    sheaf_runtime_unref(runtime);
}

bool fuzz_folder(const uint8_t *bytes, size_t size)
{
    sheaf_error *error = NULL;
    fuzz_sandbox sandbox = sandbox_new();
    make_tree(&sandbox, bytes, size);
    uint64_t before = tree_state(sandbox.inside);
    sheaf_runtime *runtime = runtime_with(SHEAF_THIS_MODULE, &small_limits);
    sheaf_doc *doc = sheaf_doc_open(runtime, sandbox.inside, NULL, SHEAF_OPEN_PARTIAL, &error);
    if (!doc)
        check_refusal(&error);
    bool is_whole = doc && check_document(doc, SHEAF_THIS_MODULE);
    REQUIRE(tree_state(sandbox.inside) == before);
    if (is_whole)
        check_saving_in_place(doc, &sandbox);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    sandbox_check_and_remove(&sandbox);
    return is_whole;
}
