#include "catalog/crashes.h"

#include "base/path.h"
#include "base/stable_hash.h"
#include "base/tree.h"
#include "catalog/search.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    KEY_SIZE = CRASH_KEY_DIGITS + 1, /* with the hyphen or the NUL after it */
    NAME_SIZE = 3 * KEY_SIZE
};

static uint64_t path_key(const char *path)
{
    char real[PATH_MAX];
    return stable_hash_text(0, realpath(path, real) ? real : path);
}

uint64_t crash_module_key(const sheaf_module_info *module)
{
    return path_key(module->file);
}

/* A sum, since the files come in no order. */
static bool add_source_stamp(tree_walker *walker, const struct stat *status)
{
    file_stamp stamp = file_stamp_of(status);
    if (S_ISREG(status->st_mode))
        *(uint64_t *)walker->context += stable_hash_bytes(0, &stamp, sizeof stamp);
    return true;
}

uint64_t crash_build_key(const sheaf_module_info *module)
{
    uint64_t key = stable_hash_bytes(0, &description_of(module)->stamp, sizeof(file_stamp));
    if (module->origin == SHEAF_ORIGIN_SOURCE)
        tree_walk(&(tree_walker){.visit = add_source_stamp, .context = &key, .follows_links = true},
                  module->package[0] ? module->package : module->file);
    return key;
}

uint64_t crash_document_key(const char *path)
{
    return path ? path_key(path) : CRASH_NO_DOCUMENT;
}

uint64_t crash_program_key(void)
{
    return path_key("/proc/self/exe");
}

uint64_t crash_linker_key(void)
{
    const char *folders = secure_getenv("LD_LIBRARY_PATH"), *preloaded = secure_getenv("LD_PRELOAD");
    return stable_hash_text(stable_hash_text(0, folders ? folders : ""), preloaded ? preloaded : "");
}

/* All applications share the folder, so that one look there finds all that is held against a module. */
crash_store crash_store_of_app(memory_arena *arena, const char *app)
{
    return (crash_store){state_folder_of_app(arena, "sheaf/crashes"), stable_hash_text(0, app)};
}

crash_store crash_store_of_executable(memory_arena *arena, const char *executable)
{
    return (crash_store){cache_folder_path(arena, "crashes"), path_key(executable)};
}

bool listed_files_are_unchanged(cursor files)
{
    for (const uint8_t *stamp; (stamp = cursor_take(&files, sizeof(file_stamp)));) {
        const char *path = (const char *)files.next;
        if (!cursor_take(&files, strnlen(path, files.left) + 1))
            break;
        file_stamp now = stamp_of_path(path);
        if (memcmp(stamp, &now, sizeof now) != 0)
            return false;
    }
    return true;
}

/* Whether it is the name of a crash of this host, in this document. */
static bool name_has_keys(const char *name, uint64_t host, uint64_t document)
{
    char end[NAME_SIZE];
    snprintf(end, sizeof end, "-%016" PRIx64 "-%016" PRIx64, host, document);
    return strlen(name) == NAME_SIZE - 1 && strcmp(name + CRASH_KEY_DIGITS, end) == 0;
}

/* Only the program that crashed can tell that it now gets other libraries: a tool lacks what its launcher sets. */
static bool has_same_cause(const crash_header *header, cursor files)
{
    if (header->program == crash_program_key() && header->linker_settings != crash_linker_key())
        return false;
    return listed_files_are_unchanged(files);
}

/* False if there is no crash in the file, or none that still counts. */
static bool read_crash(memory_arena *arena, const char *path, crash_header *header)
{
    buffer content = {.allocator = &arena->allocator};
    bool counts = file_read_whole(path, &content, NULL) && content.size >= sizeof *header;
    arena->failed |= content.failed;
    if (counts) {
        memcpy(header, content.bytes, sizeof *header);
        header->hook[sizeof header->hook - 1] = header->class_name[sizeof header->class_name - 1] = '\0';
        cursor files = {.next = (const uint8_t *)content.bytes + sizeof *header, .left = content.size - sizeof *header};
        counts = header->magic == CRASH_MAGIC && has_same_cause(header, files);
        if (!counts)
            unlink(path);
    }
    buffer_free(&content);
    return counts;
}

typedef struct crash_reader {
    crash_list *list;
    const crash_store *store;
    uint64_t document; /* or CRASH_IN_TRIAL, for those alone */
} crash_reader;

static bool add_crash(void *context, int folder, const char *name)
{
    (void)folder;
    const crash_reader *reader = context;
    crash_list *list = reader->list;
    bool is_of_trial = reader->document == CRASH_IN_TRIAL;
    bool is_of_loading = !is_of_trial && name_has_keys(name, reader->store->host, CRASH_EVERY_DOCUMENT);
    if (!is_of_loading && !name_has_keys(name, reader->store->host, reader->document))
        return true;
    crash_header header;
    if (!read_crash(&list->arena, arena_printf(&list->arena, "%s/%s", reader->store->folder, name), &header) ||
        header.certainty == CRASH_DOUBTFUL)
        return true;
    if (is_of_trial)
        ARENA_PUSH(&list->arena, list->of_trial, header);
    else if (is_of_loading)
        ARENA_PUSH(&list->arena, list->of_loading, header);
    else
        ARENA_PUSH(&list->arena, list->of_document, header);
    return true;
}

void crash_list_read(crash_list *list, const crash_store *store, uint64_t document)
{
    if (store->folder)
        tree_each_child(AT_FDCWD, store->folder, add_crash, &(crash_reader){list, store, document});
}

void crash_list_read_trials(crash_list *list, const crash_store *store)
{
    crash_list_read(list, store, CRASH_IN_TRIAL);
}

const char *crash_refusal_path(memory_arena *arena, const crash_store *store, uint64_t module)
{
    return arena_printf(arena, "%s/%016" PRIx64 "-%016" PRIx64 "-%016x", store->folder, module, store->host,
                        CRASH_IN_TRIAL);
}

const char *crash_advice(memory_arena *arena, const sheaf_module_info *module)
{
    const char *path = module->package[0] ? module->package : module->file;
    const char *quote = path[strcspn(path, " \t\"$&()*;<>?[\\]`|")] ? "'" : "";
    return arena_printf(arena,
                        "It runs again once it or one of its libraries changes, or \"sheaf doctor\" passes it. To try "
                        "again as it is, run: sheaf doctor --retry %s%s%s",
                        quote, path, quote);
}

static const char *describe_crash(memory_arena *arena, const crash_header *crash, const sheaf_module_info *module,
                                  bool is_of_document)
{
    const char *what = "ended the application";
    if (crash->certainty == CRASH_REPEATED)
        what = arena_printf(arena, "twice called code of the application that crashed (%s)", strsignal(crash->signal));
    else if (crash->signal)
        what = arena_printf(arena, "crashed the application (%s)", strsignal(crash->signal));
    const char *where = "while it was being loaded";
    if (crash->class_name[0])
        where = arena_printf(arena, "in %s of class %s", crash->hook, crash->class_name);
    else if (crash->hook[0])
        where = arena_printf(arena, "in its %s hook", crash->hook);
    return arena_printf(arena, "%s %s %s earlier, %s, so it is not run%s", module->name, module->version, what, where,
                        is_of_document ? " for this document" : "");
}

const char *crash_list_reason(memory_arena *arena, const crash_list *list, const sheaf_module_info *module)
{
    if (!list || crash_list_is_empty(list) || description_is_resident(module))
        return NULL;
    uint64_t build = crash_build_key(module);
    EACH (crash, list->of_loading)
        if (crash->build == build)
            return describe_crash(arena, crash, module, false);
    EACH (crash, list->of_document)
        if (crash->build == build)
            return describe_crash(arena, crash, module, true);
    return NULL;
}

const char *crash_list_refusal(memory_arena *arena, const crash_list *list, const sheaf_module_info *module)
{
    for (size_t i = 0; list && i < list->of_trial.count && !description_is_resident(module); i++)
        if (list->of_trial.items[i].build == crash_build_key(module))
            return arena_printf(arena, "%s %s crashed or hung in the application's trial", module->name,
                                module->version);
    return NULL;
}

typedef struct key_change {
    uint64_t host, from, to;
} key_change;

static bool rename_crash(void *context, int folder, const char *name)
{
    const key_change *change = context;
    if (!name_has_keys(name, change->host, change->from))
        return true;
    char new_name[NAME_SIZE];
    snprintf(new_name, sizeof new_name, "%.*s%016" PRIx64, 2 * KEY_SIZE, name, change->to);
    renameat(folder, name, folder, new_name);
    return true;
}

void crashes_hand_on(const crash_store *store, uint64_t from, uint64_t to)
{
    if (store->folder && from != CRASH_NO_DOCUMENT && from != to)
        tree_each_child(AT_FDCWD, store->folder, rename_crash, &(key_change){store->host, from, to});
}

static bool remove_if_named(void *prefix, int folder, const char *name)
{
    return strncmp(name, prefix, strlen(prefix)) != 0 || unlinkat(folder, name, 0) == 0 || errno == ENOENT;
}

bool verdicts_remove(const char *folder, const char *prefix, sheaf_error **error)
{
    if (!folder || tree_each_child(AT_FDCWD, folder, remove_if_named, (void *)prefix))
        return true;
    return errno == ENOENT || errno == ENOTDIR || fail_errno(error, "cannot remove a verdict from %s", folder);
}
