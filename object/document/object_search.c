/* Most slabs have no wanted object. The threads only find that out, and leave the others to the caller. */
#include "object/document/object_search.h"

#include "base/task_queue.h"
#include "object/document/doc.h"

#include <stdlib.h>

enum {
    WORTH_A_THREAD = 4 << 20, /* bytes in the heap */
    SLABS_IN_A_TASK = 16
};

typedef struct slab_task {
    const object_slab *slab;
    size_t index; /* in the document's order */
} slab_task;

typedef struct search_queue {
    task_queue tasks;
    const object_search *search;
    VECTOR(slab_task) slabs;
    uint16_t *first_wanted; /* by those indices */
} search_queue;

static void search_slabs(task_queue *tasks, bool is_caller)
{
    search_queue *queue = (search_queue *)tasks;
    const object_search *search = queue->search;
    for (size_t task; task_queue_next(tasks, is_caller, &task);) {
        for (size_t i = task * SLABS_IN_A_TASK; i < MIN((task + 1) * SLABS_IN_A_TASK, queue->slabs.count); i++) {
            slab_task each = queue->slabs.items[i];
            queue->first_wanted[each.index] = (uint16_t)search->next(search->context, each.slab, 0);
        }
    }
}

static int by_address(const void *first, const void *second)
{
    uintptr_t a = (uintptr_t)((const slab_task *)first)->slab, b = (uintptr_t)((const slab_task *)second)->slab;
    return (a > b) - (a < b);
}

static bool list_slabs(const sheaf_doc *doc, search_queue *queue)
{
    EACH (layout, doc->layouts)
        for (const object_slab *slab = (*layout)->slabs.first; slab; slab = slab->next)
            if (!VECTOR_PUSH(doc_allocator(doc), queue->slabs, (slab_task){slab, queue->slabs.count}))
                return false;
    return true;
}

/* For each slab, the slot to begin at. NULL for a small document, and when memory runs out. */
static uint16_t *find_first_wanted(const sheaf_doc *doc, const object_search *search)
{
    if (doc->heap.size < WORTH_A_THREAD)
        return NULL;
    search_queue queue = {{.reporter = &(progress_reporter){0}, .work = search_slabs}, .search = search};
    if (list_slabs(doc, &queue) && queue.slabs.count > SLABS_IN_A_TASK)
        queue.first_wanted = memory_raw(doc_allocator(doc), queue.slabs.count, sizeof *queue.first_wanted);
    if (queue.first_wanted) {
        /* Slabs that were made together have their strings and lists in the same cache lines. */
        qsort(queue.slabs.items, queue.slabs.count, sizeof(slab_task), by_address);
        queue.tasks.task_count = (queue.slabs.count + SLABS_IN_A_TASK - 1) / SLABS_IN_A_TASK;
        task_queue_run(&queue.tasks, runtime_may_use_threads(doc->runtime), NULL);
    }
    memory_free(doc_allocator(doc), queue.slabs.items);
    return queue.first_wanted;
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

bool objects_search(const sheaf_doc *doc, const object_search *search)
{
    uint16_t *first_wanted = find_first_wanted(doc, search);
    bool goes_on = true;
    size_t index = 0;
    EACH (layout, doc->layouts)
        for (const object_slab *slab = (*layout)->slabs.first; goes_on && slab; slab = slab->next)
            goes_on = search_slab(search, slab, first_wanted ? first_wanted[index++] : 0);
    memory_free(doc_allocator(doc), first_wanted);
    return goes_on;
}
