/* The trial as a host uses it. */
#include "tests/authors/desk.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_crash_is_forbidden_until_the_file_changes),
        DESK_TEST(what_the_host_survives_is_left_to_the_loader),
        DESK_TEST(a_source_module_is_tried_as_it_is_now),
        DESK_TEST(a_trial_without_folders_runs_no_other_module),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
