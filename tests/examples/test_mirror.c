/* examples/mirror, given a file from a later version of itself that had a plug-in. */
#include "tests/support/support.h"

#define MIRROR "'" BUILD_DIR "/examples/mirror/mirror' list.todo"

SHEAF_MODULE(Mirror, .version = "2.0.0", .vendor = "example.org");

typedef struct TaskRecord {
    const char *title;
    bool done;
    struct TaskRecord *waits_for;
    int priority;
} TaskRecord;

SHEAF_SHARED(TaskRecord, .from = "example.org/Mirror", .layout = 1);
SHEAF_CLASS(TaskRecord);
SHEAF_FIELD(TaskRecord, title);
SHEAF_FIELD(TaskRecord, done);
SHEAF_REF(TaskRecord, waits_for, TaskRecord);
SHEAF_FIELD(TaskRecord, priority);

typedef struct ListRecord {
    SHEAF_ARRAY(TaskRecord *) tasks;
    sheaf_attachment *cover;
} ListRecord;

SHEAF_CLASS(ListRecord);
SHEAF_REFS(ListRecord, tasks, TaskRecord);
SHEAF_REF(ListRecord, cover, sheaf_attachment);

static sheaf_runtime *runtime_with_plug_in(void)
{
    build_module("modules/Reminders.so", SOURCE(
        typedef struct TaskRecord { const char *title; bool done; void *waits_for; int priority; } TaskRecord;
        SHEAF_SHARED(TaskRecord, .from = "example.org/Mirror", .layout = 1);
        SHEAF_MODULE(Reminders, .version = "1.0.0", .vendor = "reminders.example");
        typedef struct Reminder { TaskRecord task; const char *due; } Reminder;
        SHEAF_CLASS(Reminder, .super = "TaskRecord");
        SHEAF_FIELD(Reminder, due);));
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, &error);
    assert_ok(runtime && sheaf_runtime_add_path(runtime, "modules", &error));
    return runtime;
}

static void save_later_version(sheaf_runtime *runtime)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    ListRecord *list = sheaf_new(doc, "ListRecord", &error);
    TaskRecord *shop = sheaf_new(doc, "TaskRecord", &error), *nap = sheaf_new(doc, "TaskRecord", &error);
    TaskRecord *cook = sheaf_new(doc, "Reminder", &error);
    assert_ok(list && shop && nap && cook && sheaf_set(cook, "due", sheaf_string("six"), &error));
    *nap = (TaskRecord){.title = "nap"};
    *shop = (TaskRecord){.title = "shop", .priority = 7};
    *cook = (TaskRecord){.title = "cook", .waits_for = shop};
    list->cover = sheaf_attach_memory(doc, "cover", "art", 3, &error);
    SHEAF_APPEND(doc, list->tasks, nap);
    SHEAF_APPEND(doc, list->tasks, shop);
    SHEAF_APPEND(doc, list->tasks, cook);
    sheaf_doc_set_root(doc, list);
    assert_ok(sheaf_doc_save(doc, "list.todo", 0, &error));
    sheaf_doc_close(doc);
}

TEST(what_the_program_does_not_understand_survives_its_edits)
{
    sheaf_runtime *runtime = runtime_with_plug_in();
    save_later_version(runtime);
    assert_string_equal(must_run(MIRROR), "1 [ ] nap\n2 [ ] shop\n3 [ ] cook (waiting)\n");
    must_run(MIRROR " remove 1 && " MIRROR " done 2 && " MIRROR " add wash");

    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_open(runtime, "list.todo", "ListRecord", 0, &error);
    assert_ok(doc);
    const ListRecord *list = sheaf_doc_root(doc);
    assert_int_equal(list->tasks.count, 3);
    const TaskRecord *shop = list->tasks.items[0], *cook = list->tasks.items[1];
    const char *due = NULL;
    assert_ok(sheaf_get_string(cook, "due", &due, &error));
    assert_string_equal(due, "six");
    assert_true(cook->done);
    assert_ptr_equal(cook->waits_for, shop);
    assert_int_equal(shop->priority, 7);
    assert_int_equal(sheaf_attachment_size(list->cover), 3);
    assert_string_equal(list->tasks.items[2]->title, "wash");
    assert_int_equal(sheaf_doc_count(doc), 5);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(a_new_list_is_edited_and_mistakes_change_nothing)
{
    must_run(MIRROR " add one && " MIRROR " add two && " MIRROR " wait 1 2 && cp list.todo before");
    assert_string_equal(must_run(MIRROR), "1 [ ] one (waiting)\n2 [ ] two\n");
    assert_contains(run(MIRROR " done 3").output, "there is no task 3");
    assert_contains(run(MIRROR " wait 1 x").output, "there is no task x");
    assert_contains(run(MIRROR " sing").output, "usage:");
    must_run("cmp before list.todo");
    assert_string_equal(must_run(MIRROR " remove 2"), "1 [ ] one\n");
    write_text("list.todo", "no document");
    assert_int_equal(run(MIRROR " add three").status, 1);
    assert_string_equal(read_file("list.todo", NULL), "no document");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(what_the_program_does_not_understand_survives_its_edits),
        SCRATCH_TEST(a_new_list_is_edited_and_mistakes_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
