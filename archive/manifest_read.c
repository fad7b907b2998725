/* Getting a package's manifest, without parsing again what the runtime has just seen. */
#include "archive/reading.h"

#include "archive/xml/manifest_xml.h"
#include "object/migrate/revive.h"

#include <inttypes.h>
#include <string.h>

enum {
    REMEMBERED = 8,
    LARGEST_REMEMBERED = 1 << 20
};

typedef struct parsed {
    char *bytes;
    size_t size;
    sheaf_manifest *manifest;
} parsed;

typedef struct recent_manifests {
    sheaf_allocator allocator;
    pthread_mutex_t lock;
    parsed entries[REMEMBERED];
    size_t oldest;
} recent_manifests;

static void forget(const sheaf_allocator *allocator, parsed entry)
{
    memory_free(allocator, entry.bytes);
    sheaf_manifest_free(entry.manifest);
}

static void free_recent(void *data)
{
    recent_manifests *recent = data;
    sheaf_allocator allocator = recent->allocator;
    for (size_t i = 0; i < REMEMBERED; i++)
        forget(&allocator, recent->entries[i]);
    pthread_mutex_destroy(&recent->lock);
    memory_free(&allocator, recent);
}

static bool make_recent(void *runtime, client_data *made, sheaf_error **error)
{
    recent_manifests *recent = memory_new(runtime_allocator(runtime), 1, sizeof *recent);
    if (!recent)
        return fail_memory(error);
    recent->allocator = *runtime_allocator(runtime);
    pthread_mutex_init(&recent->lock, NULL);
    *made = (client_data){recent, free_recent};
    return true;
}

static sheaf_manifest *recall(recent_manifests *recent, const parsed *wanted, unsigned form)
{
    sheaf_manifest *found = NULL;
    pthread_mutex_lock(&recent->lock);
    for (const parsed *entry = recent->entries; !found && entry < recent->entries + REMEMBERED; entry++)
        if (entry->manifest && entry->manifest->form == form && entry->size == wanted->size &&
            memcmp(entry->bytes, wanted->bytes, entry->size) == 0)
            found = manifest_ref(entry->manifest);
    pthread_mutex_unlock(&recent->lock);
    return found;
}

/* Gives back the entry that makes way. */
static parsed remember(recent_manifests *recent, parsed entry)
{
    pthread_mutex_lock(&recent->lock);
    parsed *place = &recent->entries[recent->oldest++ % REMEMBERED], displaced = *place;
    *place = entry;
    pthread_mutex_unlock(&recent->lock);
    return displaced;
}

static bool read_bytes(sheaf_runtime *runtime, package *source, parsed *entry, sheaf_error **error)
{
    blob *file = package_entry(source, ENTRY_MANIFEST, error);
    uint64_t limit = runtime_limits(runtime)->manifest;
    bool ok = file && (blob_size(file) <= limit ||
                       fail(error, SHEAF_ERROR_LIMIT,
                            "its manifest has %" PRIu64 " bytes, and the limit is %" PRIu64 " (`limits.manifest`)",
                            blob_size(file), limit));
    entry->size = ok ? (size_t)blob_size(file) : 0;
    ok = ok && ((entry->bytes = memory_raw(runtime_allocator(runtime), entry->size, 1)) || fail_memory(error)) &&
         blob_read(file, 0, entry->bytes, entry->size, error);
    blob_unref(file);
    return ok;
}

sheaf_manifest *load_manifest(sheaf_runtime *runtime, package *source, sheaf_error **error)
{
    const sheaf_allocator *allocator = runtime_allocator(runtime);
    recent_manifests *recent = runtime_client_data(runtime, make_recent, runtime, error);
    parsed entry = {0};
    sheaf_manifest *manifest = NULL;
    if (recent && read_bytes(runtime, source, &entry, error) &&
        !(manifest = recall(recent, &entry, package_form(source))) &&
        (manifest = manifest_parse(allocator, runtime_limits(runtime), entry.bytes, entry.size, error))) {
        manifest->form = package_form(source);
        entry.manifest = manifest_ref(manifest);
        if (entry.size <= LARGEST_REMEMBERED)
            entry = remember(recent, entry);
    }
    forget(allocator, entry);
    return manifest;
}

/* A text has no counts, so all of it is read. */
static sheaf_manifest *manifest_of_text(sheaf_runtime *runtime, package *source, sheaf_error **error)
{
    sheaf_doc *doc = load_bare(runtime, source, error);
    sheaf_manifest *manifest = doc ? manifest_of_document(doc, error) : NULL;
    if (manifest)
        manifest->form = package_form(source);
    sheaf_doc_close(doc);
    return manifest;
}

static sheaf_manifest *read_manifest(sheaf_runtime *runtime, const sheaf_open_options *options, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    package *source = package_for(runtime, options, &cause);
    sheaf_manifest *manifest = NULL;
    if (source)
        manifest = (package_form(source) & SHEAF_SAVE_TEXT ? manifest_of_text : load_manifest)(runtime, source, &cause);
    package_close(source);
    if (!manifest)
        fail_in_file(error, cause, options->path);
    return manifest;
}

sheaf_manifest *sheaf_manifest_read(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    return read_manifest(runtime, &(sheaf_open_options){.path = path}, error);
}

sheaf_manifest *sheaf_manifest_read_memory(sheaf_runtime *runtime, const void *bytes, size_t size, sheaf_error **error)
{
    return read_manifest(runtime, &(sheaf_open_options){.bytes = bytes, .size = size}, error);
}

unsigned sheaf_manifest_form(const sheaf_manifest *manifest)
{
    return manifest->form;
}
