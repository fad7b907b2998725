/* Breadth first, with the list of found objects as the queue. While many are waiting, two threads share them. */
#include "object/graph/mark.h"

#include "base/task_queue.h"
#include "object/graph/verify.h"
#include "object/values/fields.h"

#include <string.h>

enum {
    SHARE = 2048, /* objects that a thread takes at a time */
    BACKLOG = 128,
    LOOK_AHEAD = 16,
    CACHE_LINE = 64,
    WORTH_A_THREAD = 16 * SHARE
};

typedef struct marking {
    task_queue tasks;
    sheaf_doc *doc;
    reach *found;
    size_t first, end; /* the stretch of the queue that is being shared */
    atomic_size_t count;
    atomic_bool faulty;
} marking;

/* One thread's part. Alone it adds to the queue directly; otherwise to a list of its own, and that in one go. */
typedef struct marker {
    marking *walk;
    locator finder;
    uint64_t *marks;
    void **added;
    size_t added_count;
    target_cache cache;
} marker;

static void hand_in(marker *self)
{
    size_t start = atomic_fetch_add(&self->walk->count, self->added_count);
    memcpy(self->walk->found->objects + start, self->added, self->added_count * sizeof *self->added);
    self->added_count = 0;
}

static inline __attribute__((always_inline)) void mark(marker *self, void *object, size_t number, bool shared)
{
    uint64_t *word = &self->marks[number / 64], bit = (uint64_t)1 << number % 64;
    if (__atomic_load_n(word, __ATOMIC_RELAXED) & bit)
        return;
    if (!shared)
        *word |= bit;
    else if (__atomic_fetch_or(word, bit, __ATOMIC_RELAXED) & bit)
        return;
    self->added[self->added_count++] = object;
    if (shared && self->added_count == SHARE)
        hand_in(self);
}

static __attribute__((noinline)) bool admit(marker *self, const sheaf_field *field, const void *target)
{
    sheaf_doc *doc = self->walk->doc;
    const object_layout *kind = layout_of(target);
    pthread_mutex_lock(&doc->heap.lock);
    bool fit = !reference_fault(doc, field, target, true);
    /* A carried field knows its class by an old name, perhaps. Readers check it, so it has to say what is true. */
    if (fit && field->carried && !shape_is_a(kind->shape, field->target))
        ((sheaf_field *)field)->target = (class_key){"", "", ""};
    pthread_mutex_unlock(&doc->heap.lock);
    if (fit)
        target_remember(&self->cache, field, kind);
    return fit;
}

static inline __attribute__((always_inline)) void follow(marker *self, const sheaf_field *field, void *target,
                                                         bool shared)
{
    located at = locate(&self->finder, target);
    if (!at.kind || (target_place(&self->cache, field, at.kind)->target != at.kind && !admit(self, field, target)))
        self->walk->faulty = true;
    else if (!field->weak)
        mark(self, target, at.number, shared);
}

static inline __attribute__((always_inline)) bool follow_now(void *self, const reference_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        if (run->targets[i])
            follow(self, run->field, run->targets[i], false);
    return true;
}

/* In a large document each reference misses the cache. In one plain loop over many, the misses overlap. */
typedef struct backlog {
    marker *owner;
    size_t count;
    struct {
        const sheaf_field *field;
        void *target;
    } references[BACKLOG];
} backlog;

static void work_off(backlog *waiting)
{
    for (size_t i = 0; i < waiting->count; i++)
        follow(waiting->owner, waiting->references[i].field, waiting->references[i].target, true);
    waiting->count = 0;
}

static inline __attribute__((always_inline)) bool follow_later(void *context, const reference_run *run)
{
    backlog *waiting = context;
    for (size_t i = 0; i < run->count; i++) {
        __builtin_prefetch(locator_entry_of(&waiting->owner->finder, run->targets[i]));
        waiting->references[waiting->count].field = run->field;
        waiting->references[waiting->count].target = run->targets[i];
        waiting->count += run->targets[i] != NULL;
        if (waiting->count == BACKLOG)
            work_off(waiting);
    }
    return true;
}

static void mark_shares(task_queue *tasks, bool is_caller)
{
    marking *walk = (marking *)tasks;
    void *added[SHARE], *const *queue = walk->found->objects;
    marker self = {walk, walk->found->finder, walk->found->marks, .added = added};
    backlog waiting = {.owner = &self};
    for (size_t share; task_queue_next(tasks, is_caller, &share);)
        for (size_t i = walk->first + share * SHARE, end = MIN(i + SHARE, walk->end); i < end; i++) {
            const char *ahead = queue[MIN(i + LOOK_AHEAD, end - 1)];
            __builtin_prefetch(ahead);
            __builtin_prefetch(ahead + CACHE_LINE);
            visit_references(locate(&self.finder, queue[i]).kind, queue[i], follow_later, &waiting);
        }
    work_off(&waiting);
    hand_in(&self);
}

/* Works off the queue from `first` to `end`, and gives its new length. */
static size_t share_out(marking *walk, size_t first, size_t end)
{
    walk->tasks.task_count = (end - first + SHARE - 1) / SHARE;
    walk->tasks.next_task = 0;
    walk->first = first;
    walk->count = walk->end = end;
    task_queue_run(&walk->tasks, true, NULL);
    return walk->count;
}

static bool make_room(const sheaf_doc *doc, reach *found)
{
    const sheaf_allocator *allocator = doc_allocator(doc);
    memory_free(allocator, found->objects);
    memory_free(allocator, found->marks);
    memory_free(allocator, found->finder.entries);
    *found = (reach){.objects = memory_raw(allocator, sheaf_doc_count(doc), sizeof *found->objects),
                     .marks = memory_new(allocator, doc->heap.numbers / 64 + 1, sizeof *found->marks)};
    return found->objects && found->marks && locator_make(&found->finder, &doc->heap);
}

bool mark_all(sheaf_doc *doc, unsigned flags, reach *found, bool *faulty)
{
    if (!make_room(doc, found))
        return false;
    marking walk = {{.meter = &(progress_meter){0}, .work = mark_shares}, doc, .found = found};
    marker self = {&walk, found->finder, found->marks, .added = found->objects};
    walk.faulty = !heap_has_object(&doc->heap, doc->root) || !object_is_saved(doc->root);
    if (!walk.faulty)
        mark(&self, doc->root, object_number(doc->root), false);
    for (void *object = NULL; (flags & SHEAF_SAVE_UNREACHABLE) && (object = sheaf_doc_next(doc, object));)
        if (object_is_saved(object))
            mark(&self, object, object_number(object), false);

    size_t enough = runtime_may_use_threads(doc->runtime) ? WORTH_A_THREAD : SIZE_MAX;
    for (size_t i = 0; i < self.added_count;) {
        size_t end = self.added_count;
        if (end - i >= enough) {
            self.added_count = share_out(&walk, i, end);
            i = end;
        } else {
            const void *object = self.added[i++];
            visit_references(locate(&self.finder, object).kind, object, follow_now, &self);
        }
    }
    found->count = self.added_count;
    *faulty = walk.faulty;
    return true;
}
