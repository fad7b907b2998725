#include "catalog/scan/read_ahead.h"

#include "base/task_queue.h"

enum {
    WORTH_A_THREAD = 10 /* modules */
};

typedef struct read_ahead {
    task_queue tasks; /* first, so that describe_each can cast its address */
    const sheaf_catalog *catalog;
    VECTOR(catalog_entry *) entries;
    hash_map listed; /* the same, by their addresses */
} read_ahead;

static void describe_each(task_queue *tasks, bool is_caller)
{
    const read_ahead *job = (read_ahead *)tasks;
    for (size_t i; task_queue_next(tasks, is_caller, &i);)
        catalog_describe(job->catalog, job->entries.items[i]);
}

/* Lists those with the name that are still to be read. False without memory. */
static bool list_copies(read_ahead *job, const char *name)
{
    const sheaf_allocator *allocator = &job->catalog->arena.allocator;
    uint32_t hash = name_hash(NAME_OF_MODULE, name, strlen(name)), position = 0;
    for (catalog_entry *entry; (entry = catalog_next_named(job->catalog, hash, &position));) {
        if (entry->module || hash_map_get(&job->listed, (uintptr_t)entry))
            continue;
        if (!hash_map_add(allocator, &job->listed, (uintptr_t)entry, entry))
            return false;
        if (!VECTOR_PUSH(allocator, job->entries, entry))
            return false;
    }
    return true;
}

static bool list_providers(read_ahead *job, const sheaf_manifest *manifest)
{
    EACH (use, manifest->uses)
        for (size_t i = 0; i < use->shape->level_count; i++)
            if (!list_copies(job, use->shape->levels[i].provider.name))
                return false;
    return true;
}

void catalog_read_ahead(const sheaf_catalog *catalog, const sheaf_manifest *manifest)
{
    if (catalog->no_threads || catalog->entries.count < WORTH_A_THREAD)
        return;
    read_ahead job = {{.reporter = &(progress_reporter){0}, .work = describe_each}, .catalog = catalog};
    if (list_providers(&job, manifest) && job.entries.count >= WORTH_A_THREAD) {
        job.tasks.task_count = job.entries.count;
        task_queue_run(&job.tasks, true, NULL);
    }
    hash_map_free(&catalog->arena.allocator, &job.listed);
    memory_free(&catalog->arena.allocator, job.entries.items);
}
