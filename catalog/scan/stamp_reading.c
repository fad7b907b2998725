#include "catalog/scan/stamp_reading.h"

#include "base/task_queue.h"

enum {
    WORTH_A_THREAD = 400, /* files */
    FILES_PER_TASK = 32
};

typedef struct stamp_reading {
    task_queue tasks; /* first, so that read_each can cast its address */
    const stamp_request *request;
} stamp_reading;

static void read_stamp(int directory, catalog_entry *entry)
{
    struct stat status;
    if (fstatat(directory, entry->folder->only ? entry->folder->watched : entry->name, &status, 0) != 0)
        return;
    entry->stamp = file_stamp_of(&status);
    entry->is_folder = S_ISDIR(status.st_mode);
}

static void read_each(task_queue *tasks, bool is_caller)
{
    const stamp_request *request = ((stamp_reading *)tasks)->request;
    if (is_caller)
        request->meanwhile(request->context);
    for (size_t task; task_queue_next(tasks, is_caller, &task);)
        for (size_t i = task * FILES_PER_TASK; i < MIN((task + 1) * FILES_PER_TASK, request->count); i++)
            read_stamp(request->directory, request->entries[i]);
}

void entries_read_stamps(const stamp_request *request)
{
    size_t task_count = (request->count + FILES_PER_TASK - 1) / FILES_PER_TASK;
    stamp_reading reading = {{.task_count = task_count, .reporter = &(progress_reporter){0}, .work = read_each},
                             request};
    task_queue_run(&reading.tasks, request->may_use_thread && request->count >= WORTH_A_THREAD, NULL);
}
