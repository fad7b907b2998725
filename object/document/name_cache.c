#include "object/document/name_cache.h"

#include "base/text.h"
#include "object/document/doc.h"

#include <assert.h>

typedef struct name_entry {
    const sheaf_entry *caller;
    const char *name; /* in the cache, it follows the entry in the same allocation */
    object_layout *layout;
} name_entry;

static bool has_caller_and_name(const void *value, const void *wanted)
{
    const name_entry *a = value, *b = wanted;
    return a->caller == b->caller && text_equal(a->name, b->name);
}

static uint64_t hash_of(const name_entry *entry)
{
    return hash_text((uintptr_t)entry->caller, entry->name);
}

void name_cache_clear(sheaf_doc *doc)
{
    name_cache *cache = &doc->names;
    for (size_t i = 0; i < cache->entries.capacity; i++)
        memory_free(doc_allocator(doc), cache->entries.slots[i].value);
    hash_map_free(doc_allocator(doc), &cache->entries);
    cache->last_found = NULL;
}

static const name_entry *find(name_cache *cache, const name_entry *wanted)
{
    if (!cache->last_found || !has_caller_and_name(cache->last_found, wanted))
        cache->last_found = hash_map_find(&cache->entries, hash_of(wanted), has_caller_and_name, wanted);
    return cache->last_found;
}

/* Without memory, the loader is asked again the next time. */
static void remember(sheaf_doc *doc, name_entry entry)
{
    size_t name_size = strlen(entry.name) + 1;
    name_entry *kept = memory_raw(doc_allocator(doc), sizeof *kept + name_size, 1);
    if (!kept)
        return;
    *kept = entry;
    kept->name = memcpy(kept + 1, entry.name, name_size);
    if (!hash_map_add(doc_allocator(doc), &doc->names.entries, hash_of(kept), kept))
        memory_free(doc_allocator(doc), kept);
}

object_layout *layout_of_class_named(sheaf_doc *doc, const sheaf_entry *caller, const char *name, sheaf_error **error)
{
    /* A module that was loaded since may lie where an earlier caller did. */
    uint64_t load_count = runtime_load_count(doc->runtime);
    if (doc->names.load_count != load_count) {
        name_cache_clear(doc);
        doc->names.load_count = load_count;
    }
    name_entry wanted = {caller, name, NULL};
    const name_entry *found = find(&doc->names, &wanted);
    if (found) {
        assert(doc->layouts.items[found->layout->index] == found->layout);
        return found->layout;
    }
    const sheaf_class *cls = lease_class(doc->lease, caller, name, error);
    if (!cls)
        return NULL;
    wanted.layout = layout_for_new_objects(doc, cls, error);
    if (wanted.layout)
        remember(doc, wanted);
    return wanted.layout;
}
