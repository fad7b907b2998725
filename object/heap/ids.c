/* Handing out ids, and finding an object by one. */
#include "object/doc.h"

#include <sys/random.h>
#include <time.h>

/* Below 2^53, so that an id survives tools that keep numbers as doubles. */
static const uint64_t RANDOM_FIRST = (uint64_t)1 << 32, RANDOM_RANGE = (uint64_t)1 << 52;

/* Two copies of a document that are edited apart must not give their new objects the same ids. */
static void start_at_random(sheaf_doc *doc)
{
    uint64_t random;
    if (getrandom(&random, sizeof random, GRND_NONBLOCK) != sizeof random) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        random = hash_bytes((uintptr_t)doc, &now, sizeof now);
    }
    doc->next_id = RANDOM_FIRST + random % RANDOM_RANGE;
    doc->id_limit = UINT64_MAX;
    EACH (kind, doc->layouts)
        for (const object_slab *home = (*kind)->slabs.first; home; home = home->next)
            for (size_t slot = 0; slot < home->used; slot++)
                if (home->ids[slot] >= doc->next_id)
                    doc->id_limit = MIN(doc->id_limit, home->ids[slot]);
}

uint64_t ids_next(sheaf_doc *doc)
{
    while (doc->next_id >= doc->id_limit)
        start_at_random(doc);
    return doc->next_id++;
}

void ids_reserve(sheaf_doc *doc, uint64_t id)
{
    if (id >= doc->next_id && id < doc->id_limit)
        doc->next_id = id + 1;
}

static void drop_index(sheaf_doc *doc)
{
    doc->has_index = false;
    hash_map_free(doc_allocator(doc), &doc->ids);
}

void ids_add(sheaf_doc *doc, void *object)
{
    if (doc->has_index && !hash_map_add(doc_allocator(doc), &doc->ids, *object_id(object), object))
        drop_index(doc);
}

void ids_remove(sheaf_doc *doc, void *object)
{
    if (doc->has_index)
        hash_map_remove(&doc->ids, *object_id(object), object);
}

static bool build_index(sheaf_doc *doc)
{
    pthread_mutex_lock(&doc->heap.lock);
    if (!doc->has_index && hash_map_reserve(doc_allocator(doc), &doc->ids, sheaf_doc_count(doc))) {
        for (void *object = NULL; (object = sheaf_doc_next(doc, object));)
            hash_map_add(doc_allocator(doc), &doc->ids, *object_id(object), object);
        doc->has_index = true;
    }
    pthread_mutex_unlock(&doc->heap.lock);
    return doc->has_index;
}

void *sheaf_doc_find(const sheaf_doc *doc, uint64_t id)
{
    /* Most programs never ask, and opening would take twice as long with the index. Readers share the work. */
    if (doc->has_index || build_index((sheaf_doc *)doc))
        return hash_map_get(&doc->ids, id);
    void *object = NULL;
    while ((object = sheaf_doc_next(doc, object)) && *object_id(object) != id)
        continue;
    return object;
}
