/* Sources that are edited while they run, and those that are in no package. */
#include "tests/authors/desk.h"

#include <poll.h>

#define SOURCES "modules/Gear.module/src"

typedef struct bench {
    sheaf_runtime *runtime;
    sheaf_doc *doc;
    const char *warnings;
    counting_allocator counter;
    bool refuses; /* its policy does */
} bench;

/* Its `run` gives VALUE. */
static const char *gear_source(void)
{
    return item_module("Gear",
                       "#include \"value.h\"\n"
                       "static int run(sheaf_module *m, int c, char **v) { (void)m, (void)c, (void)v; return VALUE; }",
                       "", ".run = run");
}

static void write_gear(const char *folder, int value)
{
    write_text(format("%s/gear.c", folder), gear_source());
    write_text(format("%s/value.h", folder), format("#define VALUE %d\n", value));
}

static void keep_warning(void *context, sheaf_log_level level, const char *message)
{
    bench *desk = context;
    if (level != SHEAF_LOG_WARNING)
        return;
    desk->warnings = format("%s%s\n", desk->warnings, message);
    sheaf_catalog_unref(sheaf_runtime_catalog(desk->runtime, NULL)); /* a callback may call all of Sheaf */
}

static bool judge(void *context, const sheaf_module_info *module, sheaf_error **error)
{
    return !((bench *)context)->refuses || sheaf_fail(error, "no %s here", module->name);
}

static void set_up(bench *desk, bool watch, const char *const *flags)
{
    sheaf_error *error = NULL;
    *desk = (bench){.warnings = ""};
    sheaf_options options = {.allocator = counting(&desk->counter),
                             .watch = watch,
                             .build_sources = true,
                             .build_flags = flags,
                             .log = keep_warning,
                             .policy = judge,
                             .context = desk};
    desk->runtime = sheaf_runtime_new(&options, &error);
    assert_ok(desk->runtime && sheaf_runtime_add_path(desk->runtime, "modules", &error));
    desk->doc = sheaf_doc_new(desk->runtime, &error);
    assert_ok(desk->doc);
}

static void add_gear(const bench *desk)
{
    sheaf_error *error = NULL;
    void *item = sheaf_new(desk->doc, "GearItem", &error);
    assert_ok(item && sheaf_set(item, "value", sheaf_int(77), &error));
    sheaf_doc_set_root(desk->doc, item);
}

static void start_with_package(bench *desk, bool watch)
{
    write_gear("gear", 1);
    expect(0, "umask 022 && sheaf build gear --source -o modules");
    set_up(desk, watch, NULL);
    add_gear(desk);
}

static void finish(const bench *desk)
{
    sheaf_doc_close(desk->doc);
    sheaf_runtime_unref(desk->runtime);
    assert_int_equal(desk->counter.live, 0);
}

static int result_of(sheaf_module *module)
{
    int status = -1;
    assert_true(module && sheaf_module_run(module, 0, NULL, &status, NULL));
    return status;
}

/* Of the code that the document runs on, once it has been refreshed. */
static int refreshed_result(const bench *desk)
{
    sheaf_error *error = NULL;
    assert_ok(sheaf_doc_refresh(desk->doc, NULL, NULL, &error));
    assert_int_equal(*(int *)sheaf_doc_root(desk->doc), 77);
    return result_of(sheaf_class_module(sheaf_class_of(sheaf_doc_root(desk->doc))));
}

static bool has_news(const bench *desk)
{
    return poll(&(struct pollfd){.fd = sheaf_runtime_watch_fd(desk->runtime), .events = POLLIN}, 1, 0) > 0;
}

/* Runs a command that the watch has to notice, and tells whether a module has changed by it. */
static bool edit(const bench *desk, const char *command)
{
    sheaf_error *error = NULL;
    bool changed;
    assert_ok(sheaf_runtime_rescan(desk->runtime, &changed, &error));
    assert_false(changed || has_news(desk));
    expect(0, "%s", command);
    assert_true(has_news(desk));
    assert_ok(sheaf_runtime_rescan(desk->runtime, &changed, &error));
    return changed;
}

TEST(an_edit_is_rebuilt_however_it_is_saved)
{
    bench desk;
    start_with_package(&desk, true);
    sheaf_module *first = sheaf_runtime_load(desk.runtime, "Gear", NULL);
    assert_false(edit(&desk, "touch " SOURCES "/gear.c " SOURCES "/.gear.c.swp"));
    assert_true(sheaf_module_matches_file(first));
    assert_true(edit(&desk, "echo '#define VALUE 2' >" SOURCES "/value.h"));
    assert_true(!sheaf_module_matches_file(first) && result_of(first) == 1);
    sheaf_module_release(first);
    assert_int_equal(refreshed_result(&desk), 2);
    assert_true(edit(&desk, "sed -i 's/return VALUE/& + 10/' " SOURCES "/gear.c"));
    assert_int_equal(refreshed_result(&desk), 12);
    assert_false(edit(&desk, "mv " SOURCES "/gear.c " SOURCES "/gear.c~"));
    assert_true(edit(&desk, "cp gear/gear.c gear/value.h " SOURCES));
    assert_int_equal(refreshed_result(&desk), 1);
    assert_true(edit(&desk, "rm -r .cache/sheaf/compiled && touch modules"));
    assert_int_equal(refreshed_result(&desk), 1);
    finish(&desk);
}

TEST(a_watching_host_takes_an_edit_from_before_the_first_need)
{
    bench desk;
    sheaf_error *error = NULL;
    write_gear("gear", 1);
    expect(0, "sheaf build gear --source -o modules && sed -i 's/1.0.0/1.1.0/' " SOURCES "/gear.c");
    set_up(&desk, true, NULL);
    assert_null(sheaf_runtime_load(desk.runtime, "Gear", &error));
    assert_contains(sheaf_error_message(error), "declare something else; try again");
    sheaf_error_free(error);
    assert_true(has_news(&desk));
    desk.refuses = true;
    assert_null(sheaf_runtime_load(desk.runtime, "Gear", NULL));
    desk.refuses = false;
    assert_int_equal(result_of(sheaf_runtime_load(desk.runtime, "Gear@1.1.0", NULL)), 1);
    assert_contains(must_run("sheaf list -M modules"), "Gear 1.1.0");
    finish(&desk);
}

TEST(a_failed_build_leaves_the_old_one_and_says_why)
{
    bench desk;
    start_with_package(&desk, true);
    assert_false(edit(&desk, "echo '#define VALUE undeclared_word' >" SOURCES "/value.h"));
    assert_contains(desk.warnings, "modules/Gear.module does not build, so its old code stays");
    assert_contains(desk.warnings, "undeclared_word");
    desk.warnings = "";
    assert_int_equal(refreshed_result(&desk), 1);
    assert_string_equal(desk.warnings, "");
    assert_false(
        edit(&desk, "echo '#include \"more.h\"' >" SOURCES "/value.h; echo '#error early' >" SOURCES "/more.h"));
    assert_contains(desk.warnings, "early");
    assert_true(edit(&desk, "echo '#define VALUE 3' >" SOURCES "/more.h"));
    assert_false(edit(&desk, "sed -i 's/1.0.0/one/' " SOURCES "/gear.c"));
    assert_contains(desk.warnings, "\"one\"");
    assert_int_equal(refreshed_result(&desk), 3);
    finish(&desk);
}

TEST(an_edit_may_change_the_declarations)
{
    bench desk;
    start_with_package(&desk, false);
    expect(0, "sed -i 's/int value;/int value, teeth;/; $ a SHEAF_FIELD(GearItem, teeth);' " SOURCES "/gear.c");
    assert_int_equal(refreshed_result(&desk), 1);
    assert_true(sheaf_set(sheaf_doc_root(desk.doc), "teeth", sheaf_int(9), NULL));
    assert_contains(expect(0, "sheaf describe -M modules Gear"), "teeth");
    assert_string_equal(expect(0, "stat -c %%a modules/Gear.module/classes.records"), "644\n");
    assert_int_equal(new_item_value(&(sheaf_options){.build_sources = true}, "GearItem", NULL), 0);
    finish(&desk);
}

TEST(a_package_that_is_replaced_needs_the_policy_again)
{
    bench desk;
    start_with_package(&desk, true);
    assert_true(edit(&desk, "echo '#define VALUE 2' >" SOURCES "/value.h"));
    const char *cached = expect(0, "ls .cache/sheaf/compiled");
    desk.refuses = true;
    assert_true(edit(&desk, "sed -i s/1/4/ gear/value.h && sheaf build gear --source -o modules"));
    assert_false(sheaf_doc_refresh(desk.doc, NULL, NULL, NULL));
    assert_string_equal(expect(0, "ls .cache/sheaf/compiled"), cached);
    desk.refuses = false;
    assert_int_equal(refreshed_result(&desk), 4);
    finish(&desk);
}

TEST(a_lone_file_is_loaded_and_follows_the_hosts_headers)
{
    write_text("work/gear.c", gear_source());
    write_text("work/compile_flags.txt", "--no-such-option\n");
    write_text("k\"it é/value.h", "#define VALUE 1\n");
    bench desk;
    set_up(&desk, true, (const char *[]){"-Ik\"it é", NULL});
    sheaf_error *error = NULL;
    sheaf_module *module = sheaf_runtime_load_path(desk.runtime, "work/gear.c", &error);
    assert_ok(module);
    assert_string_equal(sheaf_module_description(module)->path, "work/gear.c");
    assert_ptr_equal(sheaf_runtime_load_path(desk.runtime, "./work/gear.c", &error), module);
    sheaf_module_release(module);
    sheaf_module_release(module);
    add_gear(&desk);
    assert_ok(sheaf_runtime_rescan(desk.runtime, NULL, &error));
    assert_true(edit(&desk, "sed -i s/1/2/ k*/value.h"));
    assert_false(edit(&desk, "mv work/gear.c work/gear.c~"));
    assert_int_equal(refreshed_result(&desk), 2);
    assert_true(edit(&desk, "sed 's/return VALUE/& + 10/' work/gear.c~ >work/gear.c"));
    assert_int_equal(refreshed_result(&desk), 12);
    finish(&desk);
}

static void assert_refused(const sheaf_options *options, sheaf_code code, const char *words)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(options, &error);
    assert_fails(sheaf_runtime_load_path(runtime, "gear", &error), code, words);
    sheaf_runtime_unref(runtime);
}

TEST(bare_sources_need_the_hosts_leave)
{
    write_gear("gear", 1);
    assert_refused(NULL, SHEAF_ERROR_UNRESOLVED, "gear has to be compiled first");
    assert_refused(&(sheaf_options){.build_sources = true, .trusted_signers = (const char *[]){NULL}},
                   SHEAF_ERROR_UNTRUSTED, "only signed code");
    expect(0, "test ! -e .cache/sheaf/compiled");
    assert_refused(&(sheaf_options){.build_sources = true, .policy = judge, .context = &(bench){.refuses = true}},
                   SHEAF_ERROR_UNRESOLVED, "no Gear here");
}

TEST(a_rebuilding_may_run_out_of_memory)
{
    bench desk;
    start_with_package(&desk, false);
    expect(0, "echo '#define VALUE 2' >" SOURCES "/value.h");
    sheaf_error *error = NULL;
    for (long allowed = 0;; allowed++) {
        desk.counter.fail_at = desk.counter.calls + allowed + 1;
        if (sheaf_runtime_rescan(desk.runtime, NULL, &error))
            break;
        assert_fails(false, SHEAF_ERROR_MEMORY, "memory");
    }
    desk.counter.fail_at = 0;
    assert_string_equal(desk.warnings, "");
    assert_int_equal(refreshed_result(&desk), 2);
    finish(&desk);
}

TEST(bare_sources_are_put_on_trial)
{
    write_gear("gear", 1);
    write_text("crash.c", item_module_doing("Crash", "abort()"));
    sheaf_error *error = NULL;
    sheaf_runtime *runtime =
        sheaf_runtime_new(&(sheaf_options){.build_sources = true, .policy = sheaf_trial_policy}, &error);
    assert_int_equal(result_of(sheaf_runtime_load_path(runtime, "gear", &error)), 1);
    assert_fails(sheaf_runtime_load_path(runtime, "crash.c", &error), SHEAF_ERROR_UNRESOLVED,
                 "making an object of CrashItem");
    sheaf_runtime_unref(runtime);
}

TEST(the_command_runs_sources)
{
    write_gear("gear", 41);
    expect(41, "sheaf run gear/gear.c");
    expect(41, "sheaf run ./gear/");
    expect(41, "cd gear && sheaf run .");
    assert_contains(expect(1, "sheaf run gear"), "\"sheaf run ./gear\"");
    expect(41, "sheaf build gear --source -o modules && sheaf run -M modules Gear");
    expect(41, "sheaf build gear/gear.c -o Gear.so && sheaf run Gear.so");
    write_text("plain.c", "int nothing;\n");
    assert_contains(expect(1, "sheaf run plain.c"), "cannot build plain.c: it has no SHEAF_MODULE");
    write_text("gear/value.h", "#define VALUE undeclared_word\n");
    assert_contains(expect(1, "sheaf run ./gear"), "undeclared_word");
    assert_contains(expect(0, "sheaf new Fuel >/dev/null && sheaf run ./Fuel"), "Fuel");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(an_edit_is_rebuilt_however_it_is_saved),
        DESK_TEST(a_watching_host_takes_an_edit_from_before_the_first_need),
        DESK_TEST(a_failed_build_leaves_the_old_one_and_says_why),
        DESK_TEST(an_edit_may_change_the_declarations),
        DESK_TEST(a_package_that_is_replaced_needs_the_policy_again),
        DESK_TEST(a_lone_file_is_loaded_and_follows_the_hosts_headers),
        DESK_TEST(bare_sources_need_the_hosts_leave),
        DESK_TEST(a_rebuilding_may_run_out_of_memory),
        DESK_TEST(bare_sources_are_put_on_trial),
        DESK_TEST(the_command_runs_sources),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
