/* The manual's program that keeps its own model, given a file from a later version of itself that had a plug-in. */
#include "tests/support/support.h"

SHEAF_MODULE(Tasks, .version = "2.0.0", .vendor = "example.org");

typedef struct TaskRecord {
    const char *title;
    bool done;
    struct TaskRecord *waits_for;
    int priority;
} TaskRecord;

SHEAF_SHARED(TaskRecord, .from = "example.org/Tasks", .layout = 1);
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
        SHEAF_SHARED(TaskRecord, .from = "example.org/Tasks", .layout = 1);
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

static void edit_with_the_listing(void)
{
    extract_listings(SOURCE_DIR "/docs/editing.md", "listings");
    write_text("main.cpp", "#include \"listings/store.cpp\"\n" SOURCE(int main() {
        sheaf::runtime runtime;
        sheaf::document doc = sheaf::document::open<ListRecord>(runtime, "list.todo", SHEAF_OPEN_NO_MODULES);
        std::vector<Task> tasks = load(doc);
        tasks.erase(tasks.begin());
        tasks.at(1).done = true;
        tasks.push_back({"wash"});
        store(doc, tasks);
        doc.save("list.todo");
    }));
    must_run(TEST_CXX " -std=c++17 -I'" SOURCE_DIR "/include' main.cpp -o tasks " TEST_LDFLAGS " -L'" BUILD_DIR
                      "/.libs' -Wl,-rpath,'" BUILD_DIR "/.libs' -lsheaf && ./tasks");
}

TEST(what_the_program_does_not_understand_survives_its_edits)
{
    sheaf_runtime *runtime = runtime_with_plug_in();
    save_later_version(runtime);
    edit_with_the_listing();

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(what_the_program_does_not_understand_survives_its_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
