#include "catalog/learn.h"

#include "base/crew.h"
#include "catalog/index.h"

enum {
    WORTH_A_THREAD = 100
};

typedef struct lesson {
    crew team;
    catalog_entry *const *entries;
    uint64_t began;
    arena *pools[2]; /* the helper's, then the caller's */
} lesson;

static void learn_each(crew *team, bool is_caller)
{
    const lesson *job = (lesson *)team;
    arena *pool = job->pools[is_caller];
    for (size_t i; crew_next(team, is_caller, &i);) {
        catalog_entry *entry = job->entries[i];
        const char *file =
            entry->code ? entry->code : arena_printf(pool, "%s/%s", entry->folder->absolute, entry->name);
        file_stamp read;
        entry->names = names_in_file(pool, file, entry->origin, &read);
        entry->is_unsettled =
            !read.inode || !file_stamp_equal(&read, &entry->stamp) || stamp_is_racy(&read, job->began);
    }
}

bool entries_learn(arena *pool, catalog_entry *const *entries, size_t count, uint64_t began, bool may_use_thread)
{
    bool helped = may_use_thread && count >= WORTH_A_THREAD;
    arena helpers = {.allocator = pool->allocator};
    lesson job = {{.task_count = count, .meter = &(progress){0}, .work = learn_each}, entries, began, {&helpers, pool}};
    crew_run(&job.team, helped, NULL);
    for (size_t i = 0; helped && i < count; i++)
        entries[i]->names = names_copy(pool, entries[i]->names.hashes, entries[i]->names.count);
    pool->failed |= helpers.failed;
    arena_free(&helpers);
    return !pool->failed;
}
