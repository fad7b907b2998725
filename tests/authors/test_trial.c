/* The trial as a host uses it. */
#include "tests/authors/desk.h"

#include <signal.h>
#include <unistd.h>

#define COUNTED "FILE *runs = fopen(\"runs\", \"a\"); fputc('x', runs); fclose(runs); "

static const sheaf_options careful = {.policy = sheaf_trial_policy, .build_sources = true};

/* No verdict is kept on a file so young that it could change again within the same tick of the clock. */
static void install(const char *statement)
{
    build_module("modules/Gear.so", item_module_doing("Gear", statement));
    usleep(50000);
}

static void collect_result(void *context, sheaf_trial_result result, const char *message)
{
    const char **notes = context;
    *notes = format("%s%s: %s\n", *notes, sheaf_trial_result_name(result), message);
}

TEST(a_crash_is_forbidden_until_the_file_changes)
{
    sheaf_error *error = NULL;
    install(COUNTED "abort()");
    for (int i = 0; i < 2; i++)
        assert_fails(new_item_value(&careful, "GearItem", &error) >= 0, SHEAF_ERROR_UNRESOLVED,
                     "may not load: in a trial it crashed (Aborted) while making an object of GearItem");
    assert_string_equal(read_file("runs", NULL), "x");

    const sheaf_module_info *module = sheaf_module_info_read("modules/Gear.so", &error);
    assert_ok(sheaf_trial_forget(module, &error));
    sheaf_module_info_unref(module);
    assert_fails(new_item_value(&careful, "GearItem", &error) >= 0, SHEAF_ERROR_UNRESOLVED, "doctor --retry");
    assert_string_equal(read_file("runs", NULL), "xx");

    install(COUNTED "item->value = 7");
    assert_ok(new_item_value(&careful, "GearItem", &error) == 7);
    expect(0, "rm runs");
    assert_ok(new_item_value(&careful, "GearItem", &error) == 7);
    assert_string_equal(read_file("runs", NULL), "x"); /* the host's own object */
}

TEST(what_the_host_survives_is_left_to_the_loader)
{
    sheaf_error *error = NULL;
    install("int absent(void); absent()");
    assert_fails(new_item_value(&careful, "GearItem", &error) >= 0, SHEAF_ERROR_UNRESOLVED, "undefined symbol");
    expect(1, "test -e .cache/sheaf/trials");
}

TEST(a_source_module_is_tried_as_it_is_now)
{
    sheaf_error *error = NULL;
    write_text("gear/gear.c", item_module_doing("Gear", "item->value = 3"));
    expect(0, "sheaf build gear --source -o modules");
    for (int i = 0; i < 2; i++)
        assert_ok(new_item_value(&careful, "GearItem", &error) == 3);
    write_text("modules/Gear.module/src/gear.c", item_module_doing("Gear", "abort()"));
    assert_fails(new_item_value(&careful, "GearItem", &error) >= 0, SHEAF_ERROR_UNRESOLVED, "crashed");
}

TEST(a_trial_without_folders_runs_no_other_module)
{
    const char *table = "typedef struct Oil { int grade; } Oil;";
    build_part_module("Gear.module/plugins/Oil.so",
                      item_module("Oil", format("%s static const Oil oil; SHEAF_EXPORT(Oil, oil);", table), "", ""));
    build_module("Gear.module/Gear.so",
                 item_module("Gear", format("%s static const Oil *oil; SHEAF_IMPORT(Oil, oil);", table), "", ""));
    sheaf_error *error = NULL;
    const sheaf_module_info *module = sheaf_module_info_read("Gear.module", &error);
    const char *notes = "";
    assert_ok(sheaf_trial_run(module, NULL, collect_result, &notes, &error));
    assert_contains(notes, "skipped: its code loads");
    assert_no_module_ran();

    notes = "";
    sheaf_trial_options options = {.folders = (const char *[]){".", NULL}};
    assert_ok(sheaf_trial_run(module, &options, collect_result, &notes, &error));
    assert_string_equal(notes, "passed: GearItem was made, saved and reopened\n");

    options.host = "absent";
    assert_fails(sheaf_trial_run(module, &options, collect_result, &notes, &error), SHEAF_ERROR_SYSTEM,
                 "cannot read absent");
    sheaf_module_info_unref(module);
}

/* A host whose Base has an init hook, and that exports a table. It makes an object of the class that it is given. */
#define APP_HEADER \
    SOURCE( \
    typedef struct Base { const char *name; int *secret; } Base; \
    typedef struct Api { int *(*ask)(void); } Api; \
    SHEAF_SHARED(Base, .from = "example.org/App"); \
)

static void build_app(void)
{
    build_program("app", APP_HEADER SOURCE(
        static int seven = 7;
        static int *ask(void) { return &seven; }
        static const Api api = {ask};
        static bool init(void *self, sheaf_error **error) { *(Base *)self = (Base){"base", &seven}; return true; }
        SHEAF_MODULE(App, .version = "1.0.0", .vendor = "example.org");
        SHEAF_CLASS(Base, .init = init);
        SHEAF_FIELD(Base, name);
        SHEAF_EXPORT(Api, api);
        int main(int argc, char **argv) {
            sheaf_options options = {.host = SHEAF_THIS_MODULE, .policy = sheaf_trial_policy};
            sheaf_error *error = NULL;
            sheaf_runtime *runtime = sheaf_runtime_new(&options, NULL);
            sheaf_runtime_add_path(runtime, "modules", NULL);
            sheaf_doc *doc = sheaf_doc_new(runtime, NULL);
            puts(sheaf_new(doc, argv[1], &error) ? "made" : sheaf_error_message(error));
            sheaf_error_free(error);
            sheaf_doc_close(doc);
            sheaf_runtime_unref(runtime);
            return 0;
        }
    ));
}

/* The module imports the table, and has two subclasses. The hook of the first uses the table. */
static const char *try_subclass(const char *hook, const char *statement)
{
    build_module("modules/Sub.so", format("%s static bool hook(void *p, sheaf_error **e) { Sub *self = p; %s; return true; }"
                                          "SHEAF_CLASS(Sub, .super = \"Base\", .%s = hook);",
                                          APP_HEADER SOURCE(
        typedef struct Sub { Base base; int own; } Sub, Asker;
        static const Api *api;
        static bool ask(void *self, sheaf_error **error) { return *api->ask() == 7; }
        SHEAF_MODULE(Subs, .version = "1.0.0", .vendor = "example.org");
        SHEAF_IMPORT(Api, api);
        SHEAF_CLASS(Asker, .super = "Base", .init = ask);
    ), statement, hook));
    return must_run("./app Sub");
}

TEST(the_trial_covers_subclasses_and_importers)
{
    build_app();
    assert_string_equal(try_subclass("init", "self->own = 1"), "made\n");
    assert_json(0, "sheaf doctor --json -M modules --host app", "[.results[].result] | unique",
                "['caution','passed','skipped']");
    assert_contains(read_file(".json", NULL), "it uses a table of the application");
#ifdef __x86_64__
    assert_contains(try_subclass("init", "self->own = 1; abort()"), "crashed (Aborted) while making an object of Sub");
    assert_contains(try_subclass("did_open", "self->own = 1; abort()"), "while reopening an object of Sub");
#endif
}

TEST(what_the_stand_in_lacks_is_not_held_against_a_module)
{
    build_app();
    assert_string_equal(try_subclass("init", "if (!self->base.secret) abort()"), "made\n");
    assert_string_equal(try_subclass("init", "self->own = *api->ask()"), "made\n");
    assert_string_equal(
        try_subclass("did_open", "sheaf_value name; sheaf_get(p, \"name\", &name, e); if (!name.as.string) abort()"),
        "made\n");
}

TEST(a_trial_that_is_killed_leaves_no_verdict)
{
    sheaf_error *error = NULL;
    install("int raise(int); raise(9)");
    assert_fails(new_item_value(&careful, "GearItem", &error) >= 0, SHEAF_ERROR_UNRESOLVED, "ended from outside");
    assert_string_equal(expect(0, "ls .cache/sheaf/trials"), "");
}

TEST(a_host_may_ignore_its_children)
{
    install("abort()");
    write_text("bad/bad.c", "int x = ;");
    write_text("good/good.c", item_module("Good", "", "", ""));
    sheaf_error *error = NULL, *of_trial = NULL, *of_compiler = NULL;
    signal(SIGCHLD, SIG_IGN);
    new_item_value(&careful, "GearItem", &of_trial);
    sheaf_compile("bad", "Bad.so", NULL, NULL, &of_compiler);
    bool is_compiled = sheaf_compile("good", "Good.so", NULL, NULL, &error);
    signal(SIGCHLD, SIG_DFL);
    assert_ok(is_compiled);
    assert_contains(sheaf_error_message(of_trial), "it crashed (Aborted)");
    assert_contains(sheaf_error_message(of_compiler), "failed on");
    sheaf_error_free(of_trial);
    sheaf_error_free(of_compiler);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_crash_is_forbidden_until_the_file_changes),
        DESK_TEST(what_the_host_survives_is_left_to_the_loader),
        DESK_TEST(a_source_module_is_tried_as_it_is_now),
        DESK_TEST(a_trial_without_folders_runs_no_other_module),
        DESK_TEST(the_trial_covers_subclasses_and_importers),
        DESK_TEST(what_the_stand_in_lacks_is_not_held_against_a_module),
        DESK_TEST(a_trial_that_is_killed_leaves_no_verdict),
        DESK_TEST(a_host_may_ignore_its_children),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
