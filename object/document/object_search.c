/* Most slabs have no wanted object. The threads only find that out, and leave the others to the caller. */
#include "object/document/object_search.h"

#include "base/task_queue.h"
#include "object/document/doc.h"

#include <stdlib.h>

enum {
    WORTH_A_THREAD = 4 << 20, /* bytes in the heap */
    SLABS_IN_A_TASK = 16
};

typedef struct listed_slab {
    const object_slab *slab;
    size_t index; /* in the document's order */
} listed_slab;

typedef struct slab_start {
    const object_slab *slab;
    size_t first_wanted;
} slab_start;

typedef struct search_queue {
    task_queue tasks;
    const object_search *search;
    VECTOR(listed_slab) slabs;
    slab_start *starts; /* by those indices */
} search_queue;

static void search_slabs(task_queue *tasks, bool is_caller)
{
    search_queue *queue = (search_queue *)tasks;
    const object_search *search = queue->search;
    for (size_t task; task_queue_next(tasks, is_caller, &task);) {
        for (size_t i = task * SLABS_IN_A_TASK; i < MIN((task + 1) * SLABS_IN_A_TASK, queue->slabs.count); i++) {
            listed_slab each = queue->slabs.items[i];
            queue->starts[each.index] = (slab_start){each.slab, search->next(search->context, each.slab, 0)};
        }
    }
}

static int by_address(const void *first, const void *second)
{
    uintptr_t a = (uintptr_t)((const listed_slab *)first)->slab, b = (uintptr_t)((const listed_slab *)second)->slab;
    return (a > b) - (a < b);
}

static bool list_slabs(const sheaf_doc *doc, search_queue *queue)
{
    EACH (layout, doc->layouts)
        for (const object_slab *slab = (*layout)->slabs.first; slab; slab = slab->next)
            if (!VECTOR_PUSH(doc_allocator(doc), queue->slabs, (listed_slab){slab, queue->slabs.count}))
                return false;
    return true;
}

/* One for each slab, in the document's order. NULL for a small document, and when memory runs out. */
static slab_start *find_starts(const sheaf_doc *doc, const object_search *search, size_t *count)
{
    if (doc->heap.size < WORTH_A_THREAD)
        return NULL;
    search_queue queue = {{.reporter = &(progress_reporter){0}, .work = search_slabs}, .search = search};
    if (list_slabs(doc, &queue) && queue.slabs.count > SLABS_IN_A_TASK)
        queue.starts = memory_raw(doc_allocator(doc), queue.slabs.count, sizeof *queue.starts);
    if (queue.starts) {
        /* Slabs that were made together have their strings and lists in the same cache lines. */
        qsort(queue.slabs.items, queue.slabs.count, sizeof(listed_slab), by_address);
        queue.tasks.task_count = (queue.slabs.count + SLABS_IN_A_TASK - 1) / SLABS_IN_A_TASK;
        task_queue_run(&queue.tasks, runtime_may_use_threads(doc->runtime), NULL);
    }
    *count = queue.slabs.count;
    memory_free(doc_allocator(doc), queue.slabs.items);
    return queue.starts;
}

static bool search_slab(const object_search *search, const object_slab *slab, size_t first_slot)
{
    for (size_t slot = first_slot; slot < slab->used; slot++) {
        slot = search->next(search->context, slab, slot);
        if (slot < slab->used && !search->found(search->context, slab_object(slab, slot)))
            return false;
    }
    return true;
}

/* By index, since the list of layouts moves if `found` adds one. */
static bool search_layouts(const sheaf_doc *doc, const object_search *search)
{
    for (size_t i = 0; i < doc->layouts.count; i++)
        for (const object_slab *slab = doc->layouts.items[i]->slabs.first; slab; slab = slab->next)
            if (!search_slab(search, slab, 0))
                return false;
    return true;
}

bool objects_search(const sheaf_doc *doc, const object_search *search)
{
    size_t count = 0;
    slab_start *starts = find_starts(doc, search, &count);
    if (!starts)
        return search_layouts(doc, search);
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < count; i++)
        goes_on = search_slab(search, starts[i].slab, starts[i].first_wanted);
    memory_free(doc_allocator(doc), starts);
    return goes_on;
}
