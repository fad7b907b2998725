#include "store.h"

#include <errno.h>
#include <unistd.h>

SHEAF_MODULE(Mirror, .version = "1.0.0", .vendor = "example.org");

typedef struct TaskRecord {
    const char *title;
    bool done;
    struct TaskRecord *waits_for;
} TaskRecord;

SHEAF_CLASS(TaskRecord);
SHEAF_FIELD(TaskRecord, title);
SHEAF_FIELD(TaskRecord, done);
SHEAF_REF(TaskRecord, waits_for, TaskRecord);

typedef struct ListRecord {
    SHEAF_ARRAY(TaskRecord *) tasks;
} ListRecord;

SHEAF_CLASS(ListRecord);
SHEAF_REFS(ListRecord, tasks, TaskRecord);

/* ---- From the document to the model ---- */

static sheaf_doc *open_or_start(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    /* A plug-in's subclass of TaskRecord arrives as a placeholder, which is a real TaskRecord. */
    if (access(path, F_OK) == 0 || errno != ENOENT)
        return sheaf_doc_open(runtime, path, "ListRecord", SHEAF_OPEN_NO_MODULES, error);
    sheaf_doc *doc = sheaf_doc_new(runtime, error);
    ListRecord *root = doc ? sheaf_new(doc, "ListRecord", error) : NULL;
    if (!root) {
        sheaf_doc_close(doc);
        return NULL;
    }
    sheaf_doc_set_root(doc, root);
    return doc;
}

/* Each record points at its task, so that references can be followed once all the tasks exist. */
static bool read_tasks(const sheaf_doc *doc, Task **list, sheaf_error **error)
{
    const ListRecord *root = sheaf_doc_root(doc);
    Task **end = list;
    for (size_t i = 0; i < root->tasks.count; i++) {
        TaskRecord *record = root->tasks.items[i];
        if (!record || sheaf_user_data(record))
            continue;
        Task *task = task_append(end, record->title ? record->title : "");
        if (!task || !sheaf_set_user_data(record, task, error))
            return sheaf_fail(error, "out of memory");
        task->done = record->done;
        task->record = sheaf_id(record);
        end = &task->next;
    }
    for (Task *task = *list; task; task = task->next) {
        const TaskRecord *record = sheaf_doc_find(doc, task->record);
        task->waits_for = sheaf_user_data(record->waits_for);
    }
    return true;
}

sheaf_doc *store_load(const char *path, Task **list, sheaf_error **error)
{
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, error);
    sheaf_doc *doc = runtime ? open_or_start(runtime, path, error) : NULL;
    sheaf_runtime_unref(runtime); /* the document keeps it alive */
    if (doc && read_tasks(doc, list, error))
        return doc;
    sheaf_doc_close(doc);
    return NULL;
}

/* ---- From the model to the document ---- */

/* A task that came from the file goes back into the record that it came from. That is the whole trick. */
static TaskRecord *record_of(sheaf_doc *doc, Task *task, sheaf_error **error)
{
    TaskRecord *record = task->record ? sheaf_doc_find(doc, task->record) : sheaf_new(doc, "TaskRecord", error);
    task->record = sheaf_id(record);
    return record;
}

bool store_save(sheaf_doc *doc, const char *path, Task *list, sheaf_error **error)
{
    /* A removed task's record is left out, and is saved no more unless something else refers to it. */
    ListRecord *root = sheaf_doc_root(doc);
    SHEAF_RESIZE(doc, root->tasks, 0);
    for (Task *task = list; task; task = task->next) {
        TaskRecord *record = record_of(doc, task, error);
        TaskRecord *awaited = task->waits_for ? record_of(doc, task->waits_for, error) : NULL;
        if (!record || (task->waits_for && !awaited))
            return false;
        record->title = sheaf_strdup(doc, task->title);
        record->done = task->done;
        record->waits_for = awaited;
        SHEAF_APPEND(doc, root->tasks, record);
    }
    return sheaf_doc_save(doc, path, 0, error); /* refuses if memory ran out above */
}
