#include "archive/binary/placement.h"

#include "base/error.h"
#include "object/doc.h"
#include "object/values/class_hooks.h"

#include <inttypes.h>

enum {
    PAGE_BITS = 9,
    PAGE_WORDS = (1 << PAGE_BITS) / 64
};

/* The ids that were met, as pages of bits. Ids come in dense runs, so the pages are few. */
typedef struct id_set {
    hash_map pages;
    memory_arena arena;
    uint64_t *page, page_key;
} id_set;

typedef struct placing {
    placement *places;
    sheaf_doc *doc;
    frame_reader *reader;
    id_set seen;
    uint32_t shape;
    uint64_t last_id; /* in this shape */
    bool zero_all;
} placing;

static bool note_id(id_set *seen, uint64_t id, sheaf_error **error)
{
    if (!seen->page || seen->page_key != id >> PAGE_BITS) {
        seen->page_key = id >> PAGE_BITS;
        seen->page = hash_map_get(&seen->pages, seen->page_key);
        if (!seen->page && (!(seen->page = arena_new(&seen->arena, PAGE_WORDS, sizeof *seen->page)) ||
                            !hash_map_add(&seen->arena.allocator, &seen->pages, seen->page_key, seen->page)))
            return fail_memory(error);
    }
    uint64_t *word = &seen->page[id / 64 % PAGE_WORDS], bit = (uint64_t)1 << id % 64;
    if (*word & bit)
        return fail(error, SHEAF_ERROR_DAMAGED, "objects.bin is damaged: two objects have the id %" PRIu64, id);
    *word |= bit;
    return true;
}

/* Each id is stored as its distance from the one before it in its shape. */
static bool read_ids(placing *job, uint64_t *ids, size_t count)
{
    if (!frame_get_integers(job->reader, ids, count))
        return false;
    uint64_t id = job->last_id;
    for (size_t i = 0; i < count; i++) {
        if (ids[i] == 0 || __builtin_add_overflow(id, ids[i], &id))
            return frame_damaged(job->reader, "its ids are out of order");
        ids[i] = id;
        if (!note_id(&job->seen, id, &job->reader->error))
            return false;
    }
    job->last_id = id;
    return true;
}

static bool place_run(placing *job, object_layout *kind, const uint64_t *ids, size_t count, size_t still_to_come)
{
    placement *places = job->places;
    while (count > 0) {
        size_t start, saved;
        object_slab *home =
            VECTOR_RESERVE(doc_allocator(job->doc), places->extents, places->extents.count + 1)
                ? slab_take_run(&job->doc->heap, &kind->slabs, kind, count, still_to_come, &start, &saved)
                : NULL;
        if (!home)
            return fail_memory(&job->reader->error);
        extent made = {slab_object(home, start),          job->shape,   (uint32_t)places->count,
                       (uint32_t)(places->count + saved), home->stride, job->zero_all || (kind->hooks & HOOK_FINALIZE)};
        memcpy(home->ids + start, ids, saved * sizeof *ids);
        if (made.zeroed)
            memset(made.objects, 0, saved * made.stride);
        places->extents.items[places->extents.count++] = made;
        places->count += saved;
        ids += saved;
        count -= saved;
    }
    return true;
}

static bool place_shape(placing *job, object_layout *kind, size_t count)
{
    uint64_t ids[RUN];
    job->last_id = 0;
    for (size_t run; count > 0; count -= run) {
        run = MIN(count, RUN);
        if (!read_ids(job, ids, run) || !place_run(job, kind, ids, run, count - run))
            return false;
    }
    return true;
}

static bool make_directory(placement *places, const sheaf_allocator *allocator)
{
    while (places->count >> (places->shift + 1) >= 2 * places->extents.count)
        places->shift++;
    size_t size = ((places->count - 1) >> places->shift) + 1;
    places->directory = memory_raw(allocator, size, sizeof *places->directory);
    for (uint32_t i = 0, home = 0; places->directory && i < size; i++) {
        while ((size_t)i << places->shift >= places->extents.items[home].end)
            home++;
        places->directory[i] = home;
    }
    return places->directory != NULL;
}

/* Once `ok` is false, frees the objects in place of initializing them, so that they are not finalized. */
static bool initialize(const placement *places, bool ok, size_t *refused, sheaf_error **error)
{
    EACH (each, places->extents) {
        const object_layout *kind = layout_of(each->objects);
        for (size_t i = each->first; (kind->hooks & HOOK_INIT) && i < each->end; i++) {
            if (ok && !hooks_init(extent_object(each, i), error)) {
                *refused = each->shape;
                ok = false;
            }
            if (!ok)
                object_release(extent_object(each, i));
        }
    }
    return ok;
}

bool placement_make(placement *places, sheaf_doc *doc, const binary_source *source, frame_reader *ids, size_t *refused)
{
    const sheaf_allocator *allocator = doc_allocator(doc);
    size_t shape_count = source->manifest->uses.count;
    placing job = {places, doc, ids, .seen.arena.allocator = *allocator};
    for (size_t i = 0; i < shape_count; i++)
        job.zero_all |= (source->layouts[i]->hooks & HOOK_INIT) != 0;
    bool ok = true;
    for (; ok && job.shape < shape_count; job.shape++)
        ok = place_shape(&job, source->layouts[job.shape], (size_t)source->manifest->uses.items[job.shape].count);
    hash_map_free(allocator, &job.seen.pages);
    arena_free(&job.seen.arena);
    ok = ok && frame_finish_part(ids) && (make_directory(places, allocator) || fail_memory(&ids->error));
    return initialize(places, ok, refused, &ids->error);
}

void placement_free(placement *places, const sheaf_allocator *allocator)
{
    memory_free(allocator, places->extents.items);
    memory_free(allocator, places->directory);
}
