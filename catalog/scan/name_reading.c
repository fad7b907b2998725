#include "catalog/scan/name_reading.h"

#include "base/task_queue.h"

enum {
    WORTH_A_THREAD = 100 /* files */
};

typedef struct name_reading {
    task_queue tasks; /* first, so that read_each can cast its address */
    catalog_entry *const *entries;
    uint64_t began;
    memory_arena *arenas[2]; /* the second thread's, then the caller's */
} name_reading;

static void read_each(task_queue *tasks, bool is_caller)
{
    const name_reading *reading = (name_reading *)tasks;
    memory_arena *arena = reading->arenas[is_caller];
    for (size_t i; task_queue_next(tasks, is_caller, &i);) {
        catalog_entry *entry = reading->entries[i];
        const char *file =
            entry->code ? entry->code : arena_printf(arena, "%s/%s", entry->folder->absolute, entry->name);
        file_stamp stamp;
        entry->names = names_in_file(arena, file, entry->origin, &stamp);
        entry->may_have_changed =
            !stamp.inode || !file_stamp_equal(&stamp, &entry->stamp) || stamp_is_racy(&stamp, reading->began);
    }
}

bool entries_read_names(memory_arena *arena, catalog_entry *const *entries, size_t count, uint64_t began,
                        bool may_use_thread)
{
    bool has_thread = may_use_thread && count >= WORTH_A_THREAD;
    memory_arena thread_arena = {.allocator = arena->allocator};
    name_reading reading = {{.task_count = count, .reporter = &(progress_reporter){0}, .work = read_each},
                            entries,
                            began,
                            {&thread_arena, arena}};
    task_queue_run(&reading.tasks, has_thread, NULL);
    /* The second thread's arena does not last. */
    for (size_t i = 0; has_thread && i < count; i++)
        entries[i]->names = names_copy(arena, entries[i]->names.hashes, entries[i]->names.count);
    arena->failed |= thread_arena.failed;
    arena_free(&thread_arena);
    return !arena->failed;
}
