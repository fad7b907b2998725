#include "archive/manifest_cache.h"

#include "archive/xml/manifest_xml.h"
#include "base/error.h"
#include "loader/lease.h"

#include <assert.h>
#include <inttypes.h>
#include <pthread.h>
#include <string.h>

enum {
    CACHE_SLOTS = 8,
    LARGEST_CACHED = 1 << 20 /* in bytes of XML */
};

/* Owns its bytes, and one reference to the manifest that they parse to. An empty slot has neither. */
typedef struct cached_manifest {
    char *bytes;
    size_t size;
    sheaf_manifest *manifest;
} cached_manifest;

typedef struct manifest_cache {
    sheaf_allocator allocator;
    pthread_mutex_t lock; /* over the rest; nothing is allocated or freed under it */
    cached_manifest slots[CACHE_SLOTS];
    size_t oldest; /* the slot that is filled next */
} manifest_cache;

static void free_cached(const sheaf_allocator *allocator, cached_manifest cached)
{
    memory_free(allocator, cached.bytes);
    sheaf_manifest_free(cached.manifest);
}

static void free_cache(void *data)
{
    manifest_cache *cache = data;
    sheaf_allocator allocator = cache->allocator;
    for (size_t i = 0; i < CACHE_SLOTS; i++)
        free_cached(&allocator, cache->slots[i]);
    pthread_mutex_destroy(&cache->lock);
    memory_free(&allocator, cache);
}

static bool make_cache(void *runtime, client_data *made, sheaf_error **error)
{
    manifest_cache *cache = memory_new(runtime_allocator(runtime), 1, sizeof *cache);
    if (!cache)
        return fail_memory(error);
    cache->allocator = *runtime_allocator(runtime);
    pthread_mutex_init(&cache->lock, NULL);
    *made = (client_data){cache, free_cache};
    return true;
}

/* The file form is part of the key, because a manifest tells which one it was read from. */
static sheaf_manifest *cache_find(manifest_cache *cache, const char *bytes, size_t size, unsigned file_form)
{
    sheaf_manifest *found = NULL;
    pthread_mutex_lock(&cache->lock);
    for (const cached_manifest *slot = cache->slots; !found && slot < cache->slots + CACHE_SLOTS; slot++) {
        assert(!slot->manifest == !slot->bytes);
        if (slot->manifest && slot->manifest->form == file_form && slot->size == size &&
            memcmp(slot->bytes, bytes, size) == 0)
            found = manifest_ref(slot->manifest);
    }
    pthread_mutex_unlock(&cache->lock);
    return found;
}

/* Takes over `cached`, in the place of the oldest. */
static void cache_add(manifest_cache *cache, cached_manifest cached)
{
    assert(cached.bytes && cached.manifest && cached.manifest->form && cached.size <= LARGEST_CACHED);
    pthread_mutex_lock(&cache->lock);
    assert(cache->oldest < CACHE_SLOTS);
    cached_manifest displaced = cache->slots[cache->oldest];
    cache->slots[cache->oldest] = cached;
    cache->oldest = (cache->oldest + 1) % CACHE_SLOTS;
    pthread_mutex_unlock(&cache->lock);
    free_cached(&cache->allocator, displaced);
}

static char *read_within_limit(sheaf_runtime *runtime, shared_blob *entry, sheaf_error **error)
{
    uint64_t size = blob_size(entry);
    uint64_t limit = runtime_limits(runtime)->manifest;
    if (size > limit) {
        fail(error, SHEAF_ERROR_LIMIT,
             "its manifest has %" PRIu64 " bytes, and the limit is %" PRIu64 " (`limits.manifest`)", size, limit);
        return NULL;
    }
    char *bytes = memory_raw(runtime_allocator(runtime), (size_t)size, 1);
    if (!bytes) {
        fail_memory(error);
        return NULL;
    }
    if (blob_read(entry, 0, bytes, (size_t)size, error))
        return bytes;
    memory_free(runtime_allocator(runtime), bytes);
    return NULL;
}

/* Takes over `bytes`. */
static sheaf_manifest *parse_and_cache(sheaf_runtime *runtime, manifest_cache *cache, char *bytes, size_t size,
                                       unsigned file_form, sheaf_error **error)
{
    sheaf_manifest *manifest = manifest_parse(runtime_allocator(runtime), runtime_limits(runtime), bytes, size, error);
    if (manifest)
        manifest->form = file_form;
    if (manifest && size <= LARGEST_CACHED)
        cache_add(cache, (cached_manifest){bytes, size, manifest_ref(manifest)});
    else
        memory_free(&cache->allocator, bytes);
    return manifest;
}

sheaf_manifest *load_manifest(sheaf_runtime *runtime, container *source, sheaf_error **error)
{
    manifest_cache *cache = runtime_client_data(runtime, make_cache, runtime, error);
    if (!cache)
        return NULL;
    shared_blob *entry = container_open_entry(source, ENTRY_MANIFEST, error);
    if (!entry)
        return NULL;
    size_t size = (size_t)blob_size(entry);
    char *bytes = read_within_limit(runtime, entry, error);
    blob_unref(entry);
    if (!bytes)
        return NULL;
    sheaf_manifest *manifest = cache_find(cache, bytes, size, container_file_form(source));
    if (!manifest)
        return parse_and_cache(runtime, cache, bytes, size, container_file_form(source), error);
    memory_free(&cache->allocator, bytes);
    return manifest;
}
