/* seeds FILE...: fills a folder for each target, in the current one, from the host's documents and from real files:
 * compiled modules (*.so, of which the first is the others' host), zips from other tools (*.zip), packed modules
 * (*.sheafmod), and texts. */
#include "archive/container/entry_names.h"
#include "archive/journal/journal_blocks.h"
#include "base/tree.h"
#include "catalog/description.h"
#include "catalog/scan/index.h"
#include "catalog/scan/name_hashes.h"
#include "tests/fuzz/host.h"
#include "tests/golden/specimen.h"

#include <fcntl.h>
#include <string.h>

/* Empties `content`. */
static void write_seed(const char *target, buffer *content)
{
    static unsigned count;
    sheaf_error *error = NULL;
    char path[64];
    snprintf(path, sizeof path, "%s/seed-%02u", target, ++count);
    REQUIRE(!content->failed && file_make_folders(target, S_IRWXU, &error) &&
            file_replace(path, content->bytes, content->size, &error));
    buffer_free(content);
    *content = (buffer){.allocator = &system_allocator};
}

static void add_saved(buffer *out, sheaf_doc *doc, unsigned form)
{
    sheaf_error *error = NULL;
    size_t size;
    void *bytes = sheaf_doc_save_memory(doc, &size, form, &error);
    REQUIRE(bytes);
    buffer_add(out, bytes, size);
    free(bytes);
}

/* objects.bin alone has no place for their content. */
static void detach_attachments(sheaf_doc *doc)
{
    sheaf_error *error = NULL;
    for (void *object = NULL; (object = sheaf_doc_next(doc, object));)
        if (SHEAF_CAST(object, sheaf_attachment))
            REQUIRE(sheaf_detach(doc, &object, 1, &error));
}

typedef struct tree_description {
    buffer *out;
    const char *prefix; /* of every path */
} tree_description;

static bool describe_file(tree_walker *walker, const struct stat *status)
{
    const tree_description *description = walker->context;
    if (!S_ISREG(status->st_mode))
        return true;
    buffer_printf(description->out, TREE_SEPARATOR "f%s%s\n", description->prefix, walker->below_top);
    return file_read_whole(walker->path, description->out, NULL);
}

static void add_saved_folder(buffer *out, sheaf_doc *doc, unsigned form, const char *prefix)
{
    sheaf_error *error = NULL;
    REQUIRE(sheaf_doc_save(doc, "saved", SHEAF_SAVE_FOLDER | SHEAF_SAVE_NO_SYNC | form, &error));
    REQUIRE(tree_walk(&(tree_walker){.visit = describe_file, .context = &(tree_description){out, prefix}}, "saved"));
    REQUIRE(tree_remove(AT_FDCWD, "saved"));
}

/* Each form: with other tools' files, and as a save leaves it that was killed while it moved the files. */
static void seed_folders(sheaf_doc *doc)
{
    buffer out = {.allocator = &system_allocator};
    for (unsigned form = 0; form <= SHEAF_SAVE_TEXT; form += SHEAF_SAVE_TEXT) {
        add_saved_folder(&out, doc, form, "");
        buffer_puts(&out, TREE_SEPARATOR "fnotes/a\nwords" TREE_SEPARATOR "lnotes/b\n0" TREE_SEPARATOR
                                         "lc\n1" TREE_SEPARATOR "dd\n" TREE_SEPARATOR "pe\n");
        write_seed("folder", &out);
        add_saved_folder(&out, doc, form, UNDO_FOLDER "/");
        buffer_printf(&out, TREE_SEPARATOR "f%s\nnew", form ? ENTRY_TEXT : ENTRY_OBJECTS);
        buffer_puts(&out, TREE_SEPARATOR "d" UNDO_FOLDER "/attachments/9-new\n" TREE_SEPARATOR "fattachments/9-new\n");
        write_seed("folder", &out);
    }
}

/* Closes the document. */
static void seed_document(sheaf_doc *doc)
{
    buffer out = {.allocator = &system_allocator};
    add_saved(&out, doc, SHEAF_SAVE_ZIP);
    write_seed("container", &out);
    add_saved(&out, doc, SHEAF_SAVE_TEXT);
    write_seed("text", &out);
    add_saved_entry(&out, doc, 0, ENTRY_MANIFEST);
    write_seed("manifest", &out);
    detach_attachments(doc);
    add_saved_entry(&out, doc, 0, ENTRY_MANIFEST);
    buffer_add(&out, "", 1);
    add_saved_entry(&out, doc, 0, ENTRY_OBJECTS);
    write_seed("binary", &out);
    sheaf_doc_close(doc);
}

/* No seed names a file of this machine. */
static void add_needs(sheaf_doc *doc, sheaf_dictionary *root)
{
    sheaf_error *error = NULL;
    sheaf_link *file = sheaf_link_to_file(doc, "asset://wood", &error), *part = sheaf_link_to_file(doc, "a", &error);
    REQUIRE(file && part && sheaf_set(part, "path", sheaf_string("../parts/library"), &error) &&
            sheaf_set(part, "target", sheaf_string("2 Gauge,Dial 5e2f01c7a9b34d68"), &error));
    sheaf_requirement *plugin = sheaf_requirement_new(doc, "ladspa:valve", "https://example.org/valve", &error);
    REQUIRE(plugin && sheaf_dictionary_set(root, "wood", file, &error) &&
            sheaf_dictionary_set(root, "part", part, &error) && sheaf_dictionary_set(root, "plugin", plugin, &error));
}

static void add_journal(buffer *out, const char *folder)
{
    sheaf_error *error = NULL;
    memory_arena arena = {0};
    name_list names = {0};
    journal_survey survey;
    REQUIRE(tree_list(&arena, AT_FDCWD, folder, "", &names) && names.count == 1);
    REQUIRE(
        journal_survey_read(&survey, &system_allocator, arena_printf(&arena, "%s/%s", folder, names.items[0]), &error));
    for (journal_block block; block_read(&survey.blocks, &block);) {
        if (block.kind < BLOCK_TEXTS)
            continue;
        buffer_add_varint(out, block.kind);
        buffer_add_counted(out, block.body);
    }
    buffer_free(&survey.bytes);
    arena_free(&arena);
}

/* `base` is the first byte of an input of fuzz_journal. */
static void seed_journal(unsigned base)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime =
        sheaf_runtime_new(&(sheaf_options){SHEAF_THIS_MODULE, .journal_folder = "journals"}, &error);
    sheaf_doc *doc = sample_new(runtime);
    sheaf_history *history = sheaf_history_new(doc, NULL, &error);
    REQUIRE(history && (base == 0 || sheaf_doc_save(doc, "saved", SHEAF_SAVE_NO_SYNC, &error)));
    Cabinet *root = sheaf_doc_root(doc);
    void *gauge = sheaf_new(doc, "Gauge", &error);
    REQUIRE(gauge && SHEAF_INSERT(doc, root->box.things, 0, gauge) && sheaf_set_count(gauge, "marks", 2, &error));
    root->picture = sheaf_attach_memory(doc, "a.txt", "a", 1, &error);
    add_needs(doc, root->index);
    REQUIRE(sheaf_history_commit(history, "Add", &error) && sheaf_set(gauge, "marks[1].x", sheaf_int(1), &error) &&
            sheaf_set_count(gauge, "readings", 3, &error) && sheaf_history_undo(history, &error) &&
            sheaf_history_undo(history, &error) && sheaf_history_redo(history, &error));
    buffer out = {.allocator = &system_allocator};
    buffer_add_varint(&out, base);
    add_journal(&out, "journals");
    write_seed("journal", &out);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    REQUIRE(tree_remove(AT_FDCWD, "journals") && tree_remove(AT_FDCWD, "saved"));
}

static void seed_host(void)
{
    sheaf_error *error = NULL;
    buffer out = {.allocator = &system_allocator};
    sheaf_runtime *runtime = runtime_with(SHEAF_THIS_MODULE, NULL);
    sheaf_doc *sample = sample_new(runtime), *whole = specimen_new(runtime, SPECIMEN_ROWS, 2, &error);
    sheaf_doc *builtins = sheaf_doc_new(runtime, &error);
    sheaf_dictionary *root = builtins ? sheaf_dictionary_new(builtins, &error) : NULL;
    REQUIRE(whole && root && sheaf_dictionary_set(root, "array", sheaf_array_new(builtins, &error), &error) &&
            sheaf_dictionary_set(root, "gauge", sheaf_new(builtins, "Gauge", &error), &error) &&
            sheaf_dictionary_set(root, "file", sheaf_attach_memory(builtins, "a.txt", "a", 1, &error), &error));
    add_needs(builtins, root);
    sheaf_doc_set_root(builtins, root);
    add_saved_entry(&out, sample, SHEAF_SAVE_UNCOMPRESSED, ENTRY_OBJECTS);
    write_seed("binary", &out);
    seed_folders(builtins);
    seed_document(sample);
    seed_document(whole);
    seed_document(builtins);
    sheaf_runtime_unref(runtime);
}

/* Another tool's zip is kept as it is, but for the checksums in its directory, which become the targets' own. */
static void seed_zip(const char *path, const char *target)
{
    enum {
        CRC_OFFSET = 16,
        CRC_SIZE = 4
    };
    sheaf_error *error = NULL;
    buffer zip = {.allocator = &system_allocator};
    REQUIRE(file_read_whole(path, &zip, &error));
    for (size_t i = 0; i + CRC_OFFSET + CRC_SIZE <= zip.size; i++)
        if (memcmp(zip.bytes + i, "PK\1\2", 4) == 0)
            memset(zip.bytes + i + CRC_OFFSET, 0, CRC_SIZE);
    write_seed(target, &zip);
}

static void seed_text(const char *path)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_with(NULL, NULL);
    sheaf_doc *doc = sheaf_doc_open(runtime, path, NULL, SHEAF_OPEN_NO_MODULES, &error);
    REQUIRE(doc);
    seed_document(doc);
    sheaf_runtime_unref(runtime);
}

static void add_records(buffer *out, const char *path)
{
    sheaf_error *error = NULL;
    size_t size;
    void *records = sheaf_class_list_read(path, &size, &error);
    REQUIRE(records);
    buffer_add(out, records, size);
    free(records);
}

static void seed_module(const char *path, const char *host, buffer *index)
{
    sheaf_error *error = NULL;
    buffer out = {.allocator = &system_allocator};
    REQUIRE(file_read_whole(path, &out, &error));
    write_seed("elf", &out);
    REQUIRE(sheaf_package_pack(path, NULL, "packed", &error) && file_read_whole("packed", &out, &error));
    write_seed("unpack", &out);
    add_records(&out, host);
    buffer_puts(&out, RECORDS_SEPARATOR);
    add_records(&out, path);
    write_seed("records", &out);
    memory_arena arena = {0};
    file_stamp stamp;
    name_hashes names = names_in_file(&arena, path, SHEAF_ORIGIN_FILE, &stamp);
    index_add(index, &stamp, names.hashes, names.count);
    arena_free(&arena);
}

int main(int argc, char **argv)
{
    buffer index = {.allocator = &system_allocator};
    const char *host = NULL;
    index_begin(&index);
    seed_host();
    for (int i = 1; i < argc; i++) {
        const char *extension = strrchr(basename(argv[i]), '.');
        if (extension && strcmp(extension, ".so") == 0) {
            if (!host)
                host = argv[i];
            seed_module(argv[i], host, &index);
        } else if (extension && strcmp(extension, ".zip") == 0) {
            seed_zip(argv[i], "container");
        } else if (extension && strcmp(extension, "." SHEAF_PACKED_EXTENSION) == 0) {
            seed_zip(argv[i], "unpack");
        } else {
            seed_text(argv[i]);
        }
    }
    index_finish(&index);
    write_seed("index", &index);
    for (unsigned base = 0; base < 3; base++)
        seed_journal(base);
    return 0;
}
