/* The targets that open a document. Whatever opens must be sound, and come back the same from a zip and a text. */
#include "tests/fuzz/documents.h"

#include "archive/doc_file.h"
#include "archive/saving/container_write.h"
#include "object/links.h"
#include "tests/fuzz/host.h"

#include <inttypes.h>
#include <string.h>

/* A save spells a link's path from the document's folder, of which a copy in memory knows nothing. */
static bool is_respelling(const sheaf_change *change)
{
    return change->kind == SHEAF_CHANGE_VALUE && object_is_link(change->before) && strcmp(change->path, "path") == 0 &&
           doc_own_path(sheaf_doc_of(change->before)) && !doc_own_path(sheaf_doc_of(change->after));
}

static bool abort_at_change(void *context, const sheaf_change *change)
{
    (void)context;
    if (is_respelling(change))
        return true;
    fprintf(stderr, "saving changed object %" PRIu64 ": kind %d, at \"%s\"\n",
            sheaf_id(change->before ? change->before : change->after), change->kind, change->path ? change->path : "");
    abort();
}

void check_same(sheaf_doc *doc, sheaf_doc *copy)
{
    sheaf_error *error = NULL;
    REQUIRE(sheaf_doc_diff(doc, copy, abort_at_change, NULL, &error));
}

/* The copy is read under the default limits, since another form may measure more. */
static void check_saving(sheaf_doc *doc, const sheaf_entry *host, bool has_its_files)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_with(host, NULL);
    const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_TEXT};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        size_t size;
        void *saved = sheaf_doc_save_memory(doc, &size, forms[i] | SHEAF_SAVE_UNREACHABLE, &error);
        /* The one refusal that the manual allows a whole document: a carried file whose name no zip can hold. */
        if (!saved && (!has_its_files || strstr(sheaf_error_message(error), "in which no name has a backslash"))) {
            sheaf_error_free(error);
            error = NULL;
            continue;
        }
        REQUIRE(saved);
        sheaf_doc *copy = sheaf_doc_open_memory(runtime, saved, size, NULL, SHEAF_OPEN_PARTIAL, &error);
        free(saved);
        REQUIRE(copy);
        if (has_its_files)
            check_same(doc, copy);
        sheaf_doc_close(copy);
    }
    sheaf_runtime_unref(runtime);
}

bool check_document(sheaf_doc *doc, const sheaf_entry *host)
{
    sheaf_error *error = NULL;
    bool has_its_files = sheaf_doc_check_files(doc, &error);
    if (!has_its_files)
        check_refusal(&error);
    REQUIRE(!error && sheaf_doc_verify(doc, &error));
    check_saving(doc, host, has_its_files);
    return has_its_files;
}

static sheaf_code try_document(const void *bytes, size_t size, const sheaf_entry *host)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_with(host, &small_limits);
    sheaf_doc *doc = sheaf_doc_open_memory(runtime, bytes, size, NULL, SHEAF_OPEN_PARTIAL, &error);
    sheaf_code code = sheaf_error_code(error);
    if (!doc)
        check_refusal(&error);
    else if (!check_document(doc, host))
        code = SHEAF_ERROR_DAMAGED;
    REQUIRE(!error);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    return code;
}

/* With the host's classes, and unless it is damaged, without them. */
bool fuzz_container(const uint8_t *bytes, size_t size)
{
    return try_document(bytes, size, SHEAF_THIS_MODULE) != SHEAF_ERROR_DAMAGED &&
           try_document(bytes, size, NULL) == SHEAF_ERROR_NONE;
}

static bool try_recovering(const void *bytes, size_t size, const sheaf_entry *host)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_with(host, &small_limits);
    sheaf_doc *doc = sheaf_doc_open_memory(runtime, bytes, size, NULL, SHEAF_OPEN_PARTIAL | SHEAF_OPEN_RECOVER, &error);
    if (!doc)
        check_refusal(&error);
    else
        check_document(doc, host);

    /* Without a finding, it is sound, and opens as it is. */
    if (doc && sheaf_findings_count(sheaf_report_findings(sheaf_doc_report(doc))) == 0) {
        sheaf_doc *plain = sheaf_doc_open_memory(runtime, bytes, size, NULL, SHEAF_OPEN_PARTIAL, &error);
        REQUIRE(plain && sheaf_doc_count(plain) == sheaf_doc_count(doc));
        sheaf_doc_close(plain);
    }
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    return doc != NULL;
}

bool fuzz_recover(const uint8_t *bytes, size_t size)
{
    return try_recovering(bytes, size, NULL) && try_recovering(bytes, size, SHEAF_THIS_MODULE);
}

/* Zips are left to their own target. */
bool fuzz_text(const uint8_t *bytes, size_t size)
{
    return size > 0 && bytes[0] != 'P' && fuzz_container(bytes, size);
}

static bool collect(void *out, const void *bytes, size_t size, sheaf_error **error)
{
    buffer_add(out, bytes, size);
    return !((buffer *)out)->failed || sheaf_fail(error, "no memory");
}

static void add_entry(container_writer *writer, const char *name, const void *bytes, size_t size)
{
    sheaf_error *error = NULL;
    sink *entry = container_writer_start_entry(writer, name, &error);
    REQUIRE(entry && (size == 0 || entry->write(entry, bytes, size, &error)));
}

bool fuzz_binary(const uint8_t *bytes, size_t size)
{
    sheaf_error *error = NULL;
    buffer zip = {.allocator = &system_allocator};
    sheaf_save_options options = {.write = collect, .context = &zip, .flags = SHEAF_SAVE_ZIP | SHEAF_SAVE_UNCOMPRESSED};
    disk_state *disk = disk_state_new(&system_allocator, NULL, NULL, &error);
    sheaf_runtime *runtime = runtime_with(NULL, NULL);
    REQUIRE(disk);
    container_writer *writer =
        container_writer_begin(&(container_request){options, disk, runtime, .media_type = MIME_TYPE}, &error);
    REQUIRE(writer);
    const uint8_t *end = size > 0 && bytes[0] == '<' ? memchr(bytes, '\0', size) : NULL;
    size_t skipped = end ? (size_t)(end - bytes) + 1 : 0;
    if (end)
        add_entry(writer, ENTRY_MANIFEST, bytes, skipped - 1);
    else
        add_entry(writer, ENTRY_MANIFEST, sample_manifest()->bytes, sample_manifest()->size);
    add_entry(writer, ENTRY_OBJECTS, bytes + skipped, size - skipped);
    REQUIRE(container_writer_finish(writer, &error));
    container_writer_free(writer);
    sheaf_runtime_unref(runtime);
    disk_state_unref(disk);
    bool opened = fuzz_container((const uint8_t *)zip.bytes, zip.size);
    buffer_free(&zip);
    return opened;
}
