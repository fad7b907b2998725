#include "object/document/ids.h"

#include "base/stable_hash.h"
#include "object/document/doc.h"

#include <assert.h>
#include <sys/random.h>
#include <time.h>

static uint64_t random_id(const sheaf_doc *doc)
{
    uint64_t random;
    if (getrandom(&random, sizeof random, GRND_NONBLOCK) != sizeof random) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        random = stable_hash_bytes((uintptr_t)doc, &now, sizeof now);
    }
    return FIRST_RANDOM_ID + random % RANDOM_ID_RANGE;
}

/* The lowest id in use from `first` on, or UINT64_MAX. */
static uint64_t lowest_id_from(const sheaf_doc *doc, uint64_t first)
{
    uint64_t lowest = UINT64_MAX;
    EACH (layout, doc->layouts)
        for (const object_slab *slab = (*layout)->slabs.first; slab; slab = slab->next)
            for (size_t slot = 0; slot < slab->used; slot++)
                if (slab->ids[slot] >= first)
                    lowest = MIN(lowest, slab->ids[slot]);
    return lowest;
}

void ids_start_at_one(sheaf_doc *doc)
{
    assert(doc->layouts.count == 0);
    doc->ids.next = 1;
    doc->ids.limit = UINT64_MAX;
}

void ids_derive_from(sheaf_doc *doc, uint64_t seed)
{
    doc->ids.seed = seed;
}

static uint64_t next_derived(sheaf_doc *doc)
{
    uint64_t id;
    do {
        doc->ids.seed = stable_hash_bytes(doc->ids.seed, "", 0) | 1;
        id = FIRST_RANDOM_ID + (doc->ids.seed >> 1) % RANDOM_ID_RANGE;
    } while (sheaf_doc_find(doc, id));
    return id;
}

uint64_t ids_take_next(sheaf_doc *doc)
{
    doc_ids *ids = &doc->ids;
    if (ids->seed)
        return next_derived(doc);
    /* At random, since two copies of a document that are edited apart must not give their new objects the same ids. */
    while (ids->next == ids->limit) {
        ids->next = random_id(doc);
        ids->limit = lowest_id_from(doc, ids->next);
        assert(ids->next != 0 && ids->next <= ids->limit);
    }
    return ids->next++;
}

void ids_reserve(sheaf_doc *doc, uint64_t id)
{
    if (id >= doc->ids.next && id < doc->ids.limit)
        doc->ids.next = id + 1;
}

void ids_give_up(sheaf_doc *doc, uint64_t id)
{
    void *object = sheaf_doc_find(doc, id);
    if (!object)
        return;
    ids_index_remove(doc, object);
    object_slab *slab = slab_of(object);
    slab->ids[slab_slot(slab, object)] = ids_take_next(doc);
    ids_index_add(doc, object);
}

void ids_drop_index(sheaf_doc *doc)
{
    doc->ids.is_indexed = false;
    hash_map_free(doc_allocator(doc), &doc->ids.index);
}

void ids_index_add(sheaf_doc *doc, void *object)
{
    if (!doc->ids.is_indexed)
        return;
    if (!hash_map_add(doc_allocator(doc), &doc->ids.index, object_id(object), object))
        ids_drop_index(doc);
}

void ids_index_remove(sheaf_doc *doc, void *object)
{
    if (doc->ids.is_indexed)
        hash_map_remove(&doc->ids.index, object_id(object), object);
}

void ids_index_replace(sheaf_doc *doc, void *old_object, void *new_object)
{
    assert(object_id(old_object) == object_id(new_object));
    ids_index_remove(doc, old_object);
    ids_index_remove(doc, new_object);
    ids_index_add(doc, new_object);
}

static void index_slab(sheaf_doc *doc, const object_slab *slab)
{
    for (size_t slot = 0; slot < slab->used; slot++) {
        hash_map_prefetch(&doc->ids.index, slab->ids[MIN(slot + HASH_MAP_LOOK_AHEAD, slab->used - 1U)]);
        if (slab->ids[slot] && doc_shows(doc, slab_object(slab, slot)))
            hash_map_add(doc_allocator(doc), &doc->ids.index, slab->ids[slot], slab_object(slab, slot));
    }
}

/* Under the heap's lock. Without memory, there is still no index. */
static void build_index(sheaf_doc *doc)
{
    assert(doc->ids.index.count == 0);
    if (!hash_map_reserve(doc_allocator(doc), &doc->ids.index, sheaf_doc_count(doc)))
        return;
    EACH (layout, doc->layouts)
        for (const object_slab *slab = (*layout)->slabs.first; slab; slab = slab->next)
            index_slab(doc, slab);
    doc->ids.is_indexed = true;
}

/* Most programs never ask, and opening would take twice as long with the index. So the first reader builds it. */
static void ensure_index(sheaf_doc *doc)
{
    if (doc->ids.is_indexed)
        return;
    pthread_mutex_lock(&doc->heap.lock);
    if (!doc->ids.is_indexed)
        build_index(doc);
    pthread_mutex_unlock(&doc->heap.lock);
}

void *sheaf_doc_find(const sheaf_doc *doc, uint64_t id)
{
    ensure_index((sheaf_doc *)doc);
    if (doc->ids.is_indexed)
        return hash_map_get(&doc->ids.index, id);
    EACH_DOC_OBJECT (object, doc)
        if (object_id(object) == id)
            return object;
    return NULL;
}
