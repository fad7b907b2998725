/* Modules that are rebuilt while they run. */
#include "tests/loader/host.h"

#include <poll.h>

static void install_pumps(int power)
{
    install("Pumps", ".will_unload = say",
            format("static void say(sheaf_module *m) { mark(\"gone\", \"%d\"); } %s %s", power,
                   part_class("Pump", format("mass + %d", power)), part_class("Spare", format("%d", power))));
}

static bool has_news(const sheaf_runtime *runtime)
{
    return poll(&(struct pollfd){.fd = sheaf_runtime_watch_fd(runtime), .events = POLLIN}, 1, 0) == 1;
}

static bool rescan_finds_change(sheaf_runtime *runtime)
{
    sheaf_error *error = NULL;
    bool changed;
    assert_ok(sheaf_runtime_rescan(runtime, &changed, &error));
    return changed;
}

static int refreshed_power(sheaf_doc *doc)
{
    sheaf_error *error = NULL;
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    return root_power(doc);
}

TEST(documents_move_one_by_one_and_the_old_code_goes_last)
{
    sheaf_error *error = NULL;
    install_pumps(1);
    sheaf_runtime *runtime = start();
    assert_int_equal(sheaf_runtime_watch_fd(runtime), -1);
    sheaf_doc *first = chain_of(runtime, "Pump");
    sheaf_doc *second = chain_of(runtime, "Pump");
    ((Part *)sheaf_doc_root(first))->mass = 100;
    const sheaf_module *old = sheaf_class_module(sheaf_class_of(sheaf_doc_root(first)));
    assert_int_equal(refreshed_power(first), 101);
    assert_true(sheaf_module_matches_file(old));

    install_pumps(2);
    assert_false(sheaf_module_matches_file(old));
    assert_int_equal(refreshed_power(first), 102);
    assert_int_equal(root_power(second), 1);
    assert_int_equal(power_of(sheaf_new(second, "Spare", &error)), 1);
    assert_int_equal(power_of(sheaf_new(first, "Spare", &error)), 2);
    assert_string_equal(take_trail(), "");
    assert_int_equal(refreshed_power(second), 2);
    assert_string_equal(take_trail(), "gone:1 ");
    assert_false(is_mapped("/modules/Pumps.so"));
    assert_true(is_mapped("memfd:Pumps.so"));
    sheaf_doc_close(first);
    sheaf_doc_close(second);
    sheaf_runtime_unref(runtime);
}

TEST(a_broken_build_leaves_the_old_code_running)
{
    sheaf_error *error = NULL;
    install_pumps(1);
    sheaf_runtime *runtime = start_with((sheaf_options){.watch = true});
    sheaf_doc *doc = chain_of(runtime, "Pump");

    must_run("truncate -s 6000 modules/Pumps.so");
    assert_fails(sheaf_doc_refresh(doc, NULL, NULL, &error), SHEAF_ERROR_UNRESOLVED, "keep the code that they have");
    assert_int_equal(root_power(doc), 1);
    install("Pumps", "", format("int nowhere(void); %s", part_class("Pump", "nowhere()")));
    assert_fails(sheaf_doc_refresh(doc, NULL, NULL, &error), SHEAF_ERROR_UNRESOLVED, "nowhere");
    install(
        "Pumps", ".will_load = refuse",
        format("static bool refuse(sheaf_module *m, sheaf_error **e) { return false; } %s", part_class("Pump", "0")));
    assert_fails(sheaf_doc_refresh(doc, NULL, NULL, &error), SHEAF_ERROR_UNRESOLVED,
                 "will_load hook refused: it gave no reason");
    assert_int_equal(root_power(doc), 1);
    assert_int_equal(power_of(sheaf_new(doc, "Spare", &error)), 1);

    install_pumps(2);
    assert_int_equal(refreshed_power(doc), 2);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    assert_false(is_mapped("Pumps.so"));
}

static void trace_replaced(void *context, const void *event)
{
    const sheaf_module_event *news = event;
    (void)context;
    if (news->change == SHEAF_MODULE_REPLACED)
        mark(sheaf_module_name(news->module), "replaced");
}

TEST(the_descriptor_tells_of_changes)
{
    sheaf_error *error = NULL;
    const char *package = "modules/Pumps.module/Pumps.so";
    must_run("mkdir .cache"); /* this folder is watched in place of `modules`, so making it later would be news */
    sheaf_runtime *runtime = start_with((sheaf_options){.watch = true});
    assert_ok(sheaf_listen(runtime, SHEAF_CHANNEL_MODULES, trace_replaced, NULL, &error));
    assert_false(rescan_finds_change(runtime) || has_news(runtime));
    build_module(package, module_source("Pumps", "", part_class("Pump", "1")));
    build_module("next.so", module_source("Pumps", "", part_class("Pump", "2")));
    assert_true(has_news(runtime) && rescan_finds_change(runtime));
    sheaf_doc *doc = chain_of(runtime, "Pump");
    assert_false(has_news(runtime) || rescan_finds_change(runtime));

    must_run("cp next.so %s", package);
    assert_int_equal(root_power(doc), 1);
    assert_true(has_news(runtime) && rescan_finds_change(runtime));
    assert_string_equal(take_trail(), "Pumps:replaced ");
    assert_int_equal(refreshed_power(doc), 2);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

static void install_base(int value)
{
    install(
        "Base", ".will_unload = trace_will_unload",
        format("static int sum(int value) { return %d; } static const Sums sums = {sum}; SHEAF_EXPORT(Sums, sums); %s",
               value, part_class("Gear", format("%d", value))));
}

TEST(importers_and_subclasses_follow_a_rebuilt_module)
{
    install_base(1);
    install("User", ".will_unload = trace_will_unload",
            format("static const Sums *sums; SHEAF_IMPORT(Sums, sums); %s", part_class("Pump", "sums->sum(0)")));
    install("Heir", ".will_unload = trace_will_unload",
            "typedef struct Gear { Part part; } Gear; SHEAF_SHARED(Gear, .from = \"example.org/Base\");"
            "typedef struct { Gear gear; } Cog; SHEAF_CLASS(Cog, .super = \"Gear\");");
    sheaf_runtime *runtime = start();
    sheaf_doc *importing = chain_of(runtime, "Pump");
    sheaf_doc *inheriting = chain_of(runtime, "Cog");
    install_base(2);
    assert_int_equal(refreshed_power(importing), 2);
    assert_int_equal(root_power(inheriting), 1);
    assert_string_equal(take_trail(), "User:unload ");
    assert_int_equal(refreshed_power(inheriting), 2);
    assert_contains(take_trail(), "Base:unload ");
    assert_false(is_mapped("/modules/Base.so"));
    sheaf_doc_close(importing);
    sheaf_doc_close(inheriting);
    sheaf_runtime_unref(runtime);
}

TEST(a_program_that_holds_a_module_takes_the_new_one_first)
{
    sheaf_error *error = NULL;
    install_pumps(1);
    sheaf_runtime *runtime = start();
    sheaf_module *old = sheaf_runtime_load(runtime, "Pumps", &error);
    install_pumps(2);
    sheaf_module *rebuilt = sheaf_runtime_load(runtime, "Pumps", &error);
    assert_ok(old && rebuilt && old != rebuilt);
    assert_string_equal(take_trail(), "");
    sheaf_module_release(old);
    assert_string_equal(take_trail(), "gone:1 ");
    sheaf_runtime_unref(runtime);
}

TEST(a_new_folder_does_not_swallow_the_news)
{
    sheaf_error *error = NULL;
    install_pumps(1);
    sheaf_runtime *runtime = start_with((sheaf_options){.watch = true});
    sheaf_doc *doc = chain_of(runtime, "Pump");
    install_pumps(2);
    assert_ok(sheaf_runtime_add_path(runtime, "more", &error));
    assert_true(has_news(runtime) && rescan_finds_change(runtime));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(saving_a_snapshot_runs_no_hook_of_a_replaced_module)
{
    sheaf_error *error = NULL;
    install_pumps(1);
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, "Pump");
    sheaf_doc_set_root(doc, sheaf_array_new(doc, &error));
    sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
    sheaf_doc_close(doc);
    install_pumps(2);
    assert_ok(snapshot && sheaf_snapshot_save(snapshot, "autosave", SHEAF_SAVE_NO_SYNC, &error));
    sheaf_snapshot_free(snapshot);
    assert_string_equal(take_trail(), "");
    assert_true(rescan_finds_change(runtime));
    assert_string_equal(take_trail(), "gone:1 ");
    sheaf_runtime_unref(runtime);
}

TEST(a_file_that_is_written_over_while_not_loaded_is_noticed)
{
    sheaf_error *error = NULL;
    install_pumps(2);
    must_run("mv modules/Pumps.so next.so");
    install_pumps(1);
    save_chain("pump.doc", "Pump");
    sheaf_runtime *runtime = start();
    for (int power = 1; power <= 2; power++) {
        sheaf_doc *doc = sheaf_doc_open(runtime, "pump.doc", NULL, 0, &error);
        assert_ok(doc);
        assert_int_equal(root_power(doc), power);
        sheaf_doc_close(doc);
        assert_int_equal(sheaf_runtime_unload_unused(runtime, NULL), 1);
        must_run("cp next.so modules/Pumps.so");
    }
    must_run("head -c 6000 next.so >modules/Pumps.so");
    assert_fails(sheaf_doc_open(runtime, "pump.doc", NULL, 0, &error), SHEAF_ERROR_UNRESOLVED, "cut short");
    sheaf_runtime_unref(runtime);
}

TEST(a_watched_module_with_a_library_beside_it_may_be_written_over)
{
    build_module("lib/libcoolant.so", "int coolant(void) { return 40; }");
    for (int build = 1; build <= 2; build++)
        build_module_with(
            build == 1 ? "modules/Pumps.so" : "next.so",
            module_source("Pumps", "",
                          format("int coolant(void); %s", part_class("Pump", format("coolant() + %d", build)))),
            "-Llib -lcoolant -Wl,-rpath,'$ORIGIN/../lib'");
    sheaf_runtime *runtime = start_with((sheaf_options){.watch = true});
    sheaf_doc *doc = chain_of(runtime, "Pump");
    assert_false(is_mapped("/modules/Pumps.so"));
    must_run("cp next.so modules/Pumps.so");
    assert_int_equal(root_power(doc), 41);
    assert_int_equal(refreshed_power(doc), 42);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    assert_false(is_mapped("libcoolant.so"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(documents_move_one_by_one_and_the_old_code_goes_last),
        SCRATCH_TEST(a_broken_build_leaves_the_old_code_running),
        SCRATCH_TEST(the_descriptor_tells_of_changes),
        SCRATCH_TEST(importers_and_subclasses_follow_a_rebuilt_module),
        SCRATCH_TEST(a_program_that_holds_a_module_takes_the_new_one_first),
        SCRATCH_TEST(a_new_folder_does_not_swallow_the_news),
        SCRATCH_TEST(saving_a_snapshot_runs_no_hook_of_a_replaced_module),
        SCRATCH_TEST(a_file_that_is_written_over_while_not_loaded_is_noticed),
        SCRATCH_TEST(a_watched_module_with_a_library_beside_it_may_be_written_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
