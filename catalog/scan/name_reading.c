#include "catalog/scan/name_reading.h"

#include "base/task_queue.h"
#include "catalog/scan/index.h"

enum {
    WORTH_A_THREAD = 100
};

typedef struct lesson {
    task_queue tasks;
    catalog_entry *const *entries;
    uint64_t began;
    memory_arena *pools[2]; /* the helper's, then the caller's */
} lesson;

static void learn_each(task_queue *tasks, bool is_caller)
{
    const lesson *job = (lesson *)tasks;
    memory_arena *arena = job->pools[is_caller];
    for (size_t i; task_queue_next(tasks, is_caller, &i);) {
        catalog_entry *entry = job->entries[i];
        const char *file =
            entry->code ? entry->code : arena_printf(arena, "%s/%s", entry->folder->absolute, entry->name);
        file_stamp read;
        entry->names = names_in_file(arena, file, entry->origin, &read);
        entry->is_unsettled =
            !read.inode || !file_stamp_equal(&read, &entry->stamp) || stamp_is_racy(&read, job->began);
    }
}

bool entries_learn(memory_arena *arena, catalog_entry *const *entries, size_t count, uint64_t began,
                   bool may_use_thread)
{
    bool helped = may_use_thread && count >= WORTH_A_THREAD;
    memory_arena helpers = {.allocator = arena->allocator};
    lesson job = {
        {.task_count = count, .meter = &(progress_meter){0}, .work = learn_each}, entries, began, {&helpers, arena}};
    task_queue_run(&job.tasks, helped, NULL);
    for (size_t i = 0; helped && i < count; i++)
        entries[i]->names = names_copy(arena, entries[i]->names.hashes, entries[i]->names.count);
    arena->failed |= helpers.failed;
    arena_free(&helpers);
    return !arena->failed;
}
