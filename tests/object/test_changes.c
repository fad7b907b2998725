/* A class changes between the saving and the opening of a document. */
#include "tests/object/workshop.h"

#include <stdlib.h>

static void install_pump(const char *members, const char *options, const char *declarations)
{
    install("Pumps", format("typedef struct Pump { Part part; %s } Pump; %s SHEAF_CLASS(Pump, .super = \"Part\", %s);",
                            members, declarations, options));
}

static void install_first_pump(void)
{
    install_pump("int32_t rate; float head;", "", "SHEAF_FIELD(Pump, rate); SHEAF_FIELD(Pump, head);");
}

static void save_first_pump(int rate)
{
    install_first_pump();
    Part *pump = add_part("Pump", "pump");
    set(pump, "rate", sheaf_int(rate));
    set(pump, "head", sheaf_double(2.5));
    save();
}

TEST(fields_are_added_renamed_reordered_and_widened)
{
    save_first_pump(40);
    install_pump("double head; int stages; int64_t flow;", ".init = init",
                 SOURCE(static bool init(void *self, sheaf_error **error) { ((Pump *)self)->stages = 3; return true; }
                        SHEAF_FIELD(Pump, head); SHEAF_FIELD(Pump, stages); SHEAF_FIELD(Pump, flow, .was = "rate");));
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "flow") == 40 && number(part_at(0), "head") == 2.5 &&
                number(part_at(0), "stages") == 3);

    set(part_at(0), "stages", sheaf_int(5));
    save();
    install_first_pump();
    assert_ok(reopen(0));
    assert_false(sheaf_is_placeholder(part_at(0)));
    assert_true(number(part_at(0), "rate") == 40);
    save();
    assert_ok(reopen(SHEAF_OPEN_NO_MODULES));
    assert_true(number(part_at(0), "stages") == 5);
}

TEST(a_removed_field_is_kept_unless_it_is_dropped)
{
    save_first_pump(40);
    install_pump("", ".dropped = \"head\"", "");
    assert_ok(reopen(0));
    add_part("Pump", "new");
    save();
    install_first_pump();
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "rate") == 40 && number(part_at(0), "head") == 0 && number(part_at(1), "rate") == 0);
}

TEST(a_narrowed_field_takes_the_values_that_fit)
{
    save_first_pump(40);
    set(add_part("Pump", "large"), "rate", sheaf_int(300));
    save();
    install_pump("uint8_t rate; float head;", "", "SHEAF_FIELD(Pump, rate); SHEAF_FIELD(Pump, head);");
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "field rate of object 3 does not fit the installed class's uint8");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_true(!sheaf_is_placeholder(part_at(0)) && sheaf_is_placeholder(part_at(1)));
    assert_true(number(part_at(0), "rate") == 40 && number(part_at(1), "rate") == 300);
    set(part_at(1), "rate", sheaf_int(255));
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_false(sheaf_is_placeholder(part_at(1)));
}

TEST(a_field_of_another_kind_is_incompatible)
{
    save_first_pump(40);
    install_pump("const char *rate;", "", "SHEAF_FIELD(Pump, rate);");
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "rate is int32 in the document, and cannot become string");
    assert_false(is_mapped("Pumps.so"));
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_saves_the_same_bytes();
}

TEST(a_class_is_renamed_and_its_fields_move_up_and_down)
{
    save_first_pump(40);
    install("Pumps", SOURCE(
        typedef struct Machine { Part part; int32_t rate; } Machine;
        typedef struct Impeller { Machine machine; float head; } Impeller;
        SHEAF_CLASS(Machine, .super = "Part"); SHEAF_FIELD(Machine, rate);
        SHEAF_CLASS(Impeller, .super = "Machine", .was = "Pump"); SHEAF_FIELD(Impeller, head);));
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "Machine::rate") == 40 && number(part_at(0), "Impeller::head") == 2.5);
    save();
    install_first_pump();
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "Pump::rate") == 40 && number(part_at(0), "Pump::head") == 2.5);
}

TEST(a_field_moves_up_into_another_module_while_its_class_is_missing)
{
    const char *machine = "typedef struct Machine { Part part; int32_t rate; } Machine; "
                          "SHEAF_SHARED(Machine, .from = \"example.org/Machines\");";
    const char *base = format("%s SHEAF_CLASS(Machine, .super = \"Part\");", machine);
    const char *pump = format("%s typedef struct Pump { Machine machine; int32_t rate; } Pump; "
                              "SHEAF_CLASS(Pump, .super = \"Machine\");",
                              machine);
    install("Machines", base);
    install("Pumps", format("%s SHEAF_FIELD(Pump, rate);", pump));
    set(add_part("Pump", "pump"), "rate", sheaf_int(40));
    save();
    hide("Pumps");
    install("Machines", format("%s SHEAF_FIELD(Machine, rate);", base));
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    save();
    install("Pumps", pump);
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "Machine::rate") == 40);
}

TEST(a_migration_reads_the_old_values_and_runs_once)
{
    save_first_pump(40);
    part_at(0)->next = part_at(0);
    save();
    install_pump("const char *rate; float head;", ".version = 2, .migrate = migrate",
                 SOURCE(static bool migrate(void *self, const void *old, unsigned version, sheaf_error **error) {
                     Pump *pump = self;
                     int64_t rate;
                     void *next;
                     char text[40];
                     if (!sheaf_get_int(old, "rate", &rate, error) || !sheaf_get_ref(old, "next", &next, error))
                         return false;
                     snprintf(text, sizeof text, "%d from %u%s", (int)rate, version, next == self ? "" : " astray");
                     pump->rate = sheaf_strdup(sheaf_doc_of(self), text);
                     pump->head *= 1000;
                     return true;
                 } SHEAF_FIELD(Pump, rate); SHEAF_FIELD(Pump, head);));
    for (int round = 0; round < 2; round++) {
        assert_ok(reopen(0));
        assert_string_equal(string(part_at(0), "rate"), "40 from 1");
        assert_true(number(part_at(0), "head") == 2500);
        save();
    }
    install_first_pump();
    assert_false(reopen(0));
    assert_int_equal(status_of(sheaf_error_report(error), "Pump"), SHEAF_STATUS_TOO_OLD);
    assert_fails(false, SHEAF_ERROR_UNRESOLVED, "version 2");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_false(sheaf_is_placeholder(add_part("Pump", "of version 1")));
    save();
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_int_equal(sheaf_shape_version(sheaf_shape_of(part_at(0)), 0), 2);
    assert_int_equal(sheaf_shape_version(sheaf_shape_of(part_at(1)), 0), 1);
}

TEST(a_placeholder_may_refer_to_a_class_that_was_renamed)
{
    install_first_pump();
    install("Hoses", SOURCE(
        typedef struct Pump { Part part; int32_t rate; float head; } Pump;
        SHEAF_SHARED(Pump, .from = "example.org/Pumps");
        typedef struct Hose { Part part; Pump *pump; } Hose;
        SHEAF_CLASS(Hose, .super = "Part"); SHEAF_REF(Hose, pump, Pump);));
    Part *hose = add_part("Hose", "hose");
    set(hose, "pump", sheaf_ref(add_part("Pump", "pump")));
    save();
    hide("Hoses");
    install("Pumps", SOURCE(typedef struct Impeller { Part part; } Impeller; SHEAF_CLASS(Impeller, .super = "Part", .was = "Pump");));
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    save();
    unhide("Hoses");
    install_first_pump();
    assert_ok(reopen(0));
    assert_ptr_equal(reference(part_at(0), "pump"), part_at(1));
}

static const char *target_of_last_field(const void *object)
{
    const sheaf_shape *shape = sheaf_shape_of(object);
    return sheaf_field_target(sheaf_shape_field(shape, sheaf_shape_field_count(shape) - 1));
}

TEST(a_carried_target_is_corrected_in_the_file_alone)
{
    install_pump("struct Pump *twin;", "", "SHEAF_REF(Pump, twin, Pump);");
    Part *pump = add_part("Pump", "pump");
    set(pump, "twin", sheaf_ref(pump));
    save();
    install("Pumps", SOURCE(typedef struct Fan { Part part; } Fan; SHEAF_CLASS(Fan, .super = "Part", .was = "Pump");));
    assert_ok(reopen(0));
    pump = part_at(0);
    assert_string_equal(target_of_last_field(pump), "Pump");
    save();
    assert_non_null(target_of_last_field(pump));
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_ptr_equal(part_at(0), pump);
    assert_ok(reopen(SHEAF_OPEN_NO_MODULES));
    assert_null(target_of_last_field(part_at(0)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(fields_are_added_renamed_reordered_and_widened),
        WORKSHOP_TEST(a_removed_field_is_kept_unless_it_is_dropped),
        WORKSHOP_TEST(a_narrowed_field_takes_the_values_that_fit),
        WORKSHOP_TEST(a_field_of_another_kind_is_incompatible),
        WORKSHOP_TEST(a_class_is_renamed_and_its_fields_move_up_and_down),
        WORKSHOP_TEST(a_field_moves_up_into_another_module_while_its_class_is_missing),
        WORKSHOP_TEST(a_migration_reads_the_old_values_and_runs_once),
        WORKSHOP_TEST(a_placeholder_may_refer_to_a_class_that_was_renamed),
        WORKSHOP_TEST(a_carried_target_is_corrected_in_the_file_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
