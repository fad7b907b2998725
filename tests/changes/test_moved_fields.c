/* A field moves between the classes of two modules, which people upgrade at different times. */
#include "tests/object/workshop.h"

#define MACHINE                                                                 \
    "typedef struct Machine { Part part; double rate; void *fluid; } Machine; " \
    "SHEAF_SHARED(Machine, .from = \"example.org/Machines\");"

#define MACHINE_FIELDS "SHEAF_FIELD(Machine, rate, .initial = 1); SHEAF_REF(Machine, fluid, void);"
#define PUMP_FIELDS "SHEAF_FIELD(Pump, rate); SHEAF_REF(Pump, fluid, void);"

static void install_machines(const char *version, const char *options, const char *fields)
{
    install_release("Machines", version, format(MACHINE SOURCE(
        __attribute__((unused)) static bool to_thousands(void *self, const void *old, unsigned version, sheaf_error **error) {
            (void)old, (void)version, (void)error;
            ((Machine *)self)->rate /= 1000;
            return true;
        }
        __attribute__((unused)) static bool from_old(void *self, const void *old, unsigned version, sheaf_error **error) {
            return sheaf_get_double(old, "Machine::rate", &((Machine *)self)->rate, error) &&
                   to_thousands(self, old, version, error);
        }
        SHEAF_CLASS(Machine, .super = "Part", %s); %s), options, fields));
}

static void install_pumps(const char *version, const char *fields)
{
    install_release("Pumps", version,
                    format(MACHINE "typedef struct Pump { Machine machine; double rate; void *fluid; } Pump; "
                                   "SHEAF_CLASS(Pump, .super = \"Machine\"); %s",
                           fields));
}

static void add_pump(void)
{
    void *pump = add_part("Pump", "pump");
    set(pump, "rate", sheaf_int(3000));
    set(pump, "fluid", sheaf_ref(sheaf_new(doc, "Part", &error)));
    save();
}

static void save_first_pump(void)
{
    install_machines("1.0.0", "", "");
    install_pumps("1.0.0", PUMP_FIELDS);
    add_pump();
}

static void open_and_save(unsigned flags)
{
    assert_ok(reopen(flags));
    save();
}

static void assert_arrives_in_machine(double rate)
{
    install_pumps("2.0.0", "");
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "Machine::rate") == rate);
    assert_non_null(reference(part_at(0), "Machine::fluid"));
}

TEST(the_ancestor_is_upgraded_first)
{
    save_first_pump();
    install_machines("2.0.0", "", MACHINE_FIELDS);
    open_and_save(0);
    assert_true(number(part_at(0), "Machine::rate") == 1);
    open_and_save(0);
    assert_arrives_in_machine(3000);
}

TEST(the_subclass_is_upgraded_first)
{
    save_first_pump();
    install_pumps("2.0.0", "");
    open_and_save(0);
    install_machines("2.0.0", "", MACHINE_FIELDS);
    assert_arrives_in_machine(3000);
}

TEST(an_object_is_made_between_the_two_upgrades)
{
    install_machines("2.0.0", "", MACHINE_FIELDS);
    install_pumps("1.0.0", PUMP_FIELDS);
    add_pump();
    open_and_save(0);
    assert_true(number(part_at(0), "Machine::rate") == 1);
    assert_arrives_in_machine(3000);
}

TEST(a_placeholder_gains_nothing_and_nothing_moves_in_it)
{
    save_first_pump();
    install_machines("2.0.0", "", MACHINE_FIELDS);
    hide("Pumps");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_true(number(part_at(0), "Machine::rate") == 1);
    assert_saves_the_same_bytes();
    save();
    assert_arrives_in_machine(3000);
}

TEST(a_value_that_arrives_late_has_the_migration_that_it_missed)
{
    save_first_pump();
    install_machines("3.0.0", ".version = 2, .migrate = to_thousands",
                     "SHEAF_FIELD(Machine, rate); SHEAF_REF(Machine, fluid, void);");
    open_and_save(0);
    open_and_save(0);
    assert_arrives_in_machine(3);
    save();
    assert_arrives_in_machine(3);
}

TEST(it_is_refused_if_the_other_values_have_had_that_migration)
{
    save_first_pump();
    install_machines("3.0.0", ".version = 2, .migrate = to_thousands",
                     "SHEAF_FIELD(Machine, rate); SHEAF_REF(Machine, fluid, void);");
    assert_ok(reopen(0));
    set(part_at(0), "Machine::fluid", sheaf_ref(part_at(0)));
    save();
    install_pumps("2.0.0", "");
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "migrated without it");
}

TEST(a_dropped_name_does_not_move_and_a_placeholder_does_not_drop_it)
{
    install_machines("1.0.0", "", MACHINE_FIELDS);
    install_pumps("1.0.0", "");
    add_pump();
    install_machines("2.0.0", ".dropped = \"rate\"", "");
    hide("Pumps");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_saves_the_same_bytes();
    install_pumps("2.0.0", PUMP_FIELDS);
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "rate") == 0);
    assert_non_null(reference(part_at(0), "Pump::fluid"));
}

TEST(a_default_that_a_hook_has_changed_hides_nothing)
{
    save_first_pump();
    install_machines("3.0.0", ".version = 2, .migrate = to_thousands", MACHINE_FIELDS);
    open_and_save(0);
    open_and_save(0);
    assert_arrives_in_machine(3);
}

TEST(a_value_that_missed_a_migration_of_the_class_that_it_left_is_refused)
{
    install_machines("1.0.0", "", MACHINE_FIELDS);
    install_pumps("1.0.0", "");
    add_pump();
    install_machines("3.0.0", ".version = 2, .migrate = to_thousands", "");
    open_and_save(0);
    install_pumps("2.0.0", PUMP_FIELDS);
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "has moved out of Machine, which was migrated from version 1");
}

/* Both classes have a `rate`, and only the ancestor's is set. */
static void save_namesakes(void)
{
    install_machines("2.0.0", "", MACHINE_FIELDS);
    install_pumps("1.0.0", PUMP_FIELDS);
    set(add_part("Pump", "pump"), "Machine::rate", sheaf_int(5));
    save();
}

TEST(an_older_release_does_not_take_a_namesake_for_a_moved_field)
{
    save_namesakes();
    install_machines("1.0.0", "", "");
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "Pump::rate") == 0);
    set(part_at(0), "Pump::rate", sheaf_int(7));
    save();
    install_machines("2.0.0", "", MACHINE_FIELDS);
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "Machine::rate") == 5 && number(part_at(0), "Pump::rate") == 7);
}

/* With no Machine in its ancestry. */
static void install_plain_pumps(const char *declarations)
{
    install_release(
        "Pumps", "2.0.0",
        format("typedef struct Rated { Part part; double rate; } Rated; SHEAF_CLASS(Rated, .super = \"Part\");"
               "typedef struct Pump { Rated rated; double rate; } Pump; SHEAF_CLASS(Pump, .super = \"Rated\"); %s",
               declarations));
}

TEST(two_values_for_one_place_are_refused)
{
    save_namesakes();
    set(part_at(0), "Pump::rate", sheaf_int(7));
    save();
    install_plain_pumps("SHEAF_FIELD(Rated, rate);");
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "two fields of that name");
}

TEST(a_copy_keeps_both_namesakes_when_the_class_of_one_has_left_the_ancestry)
{
    save_namesakes();
    install_plain_pumps("");
    assert_ok(reopen(0));
    void *pump = part_at(0);
    size_t size;
    void *bytes = sheaf_copy_to_memory(&(sheaf_selection){&pump, 1, .outside = SHEAF_OUTSIDE_CLEAR}, &size, &error);
    assert_ok(bytes);
    sheaf_copies *copies = sheaf_paste(doc, bytes, size, &error);
    assert_ok(copies);
    assert_true(number(sheaf_copies_object(copies, 0), "Machine::rate") == 5);
    sheaf_copies_free(copies);
    sheaf_free(bytes);
}

TEST(a_path_into_a_placeholder_names_its_ancestor_as_that_is_installed)
{
    save_namesakes();
    install_release("Machines", "3.0.0", SOURCE(
        typedef struct Motor { Part part; double rate; void *fluid; } Motor;
        SHEAF_CLASS(Motor, .super = "Part", .was = "Machine"); SHEAF_FIELD(Motor, rate);));
    hide("Pumps");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_true(number(part_at(0), "Motor::rate") == 5);
}

static void install_renamed_machines(const char *fields)
{
    build_module("modules/Machines.so", format("#include \"tests/object/parts.h\"\n" SOURCE(
        SHEAF_MODULE(Works, .version = "3.0.0", .vendor = "example.org", .was = "example.org/Machines");
        typedef struct Machine { Part part; double rate; void *fluid; } Machine;
        SHEAF_CLASS(Machine, .super = "Part"); %s), fields));
}

TEST(an_ancestor_s_module_stays_on_record_under_its_later_name)
{
    install_renamed_machines(MACHINE_FIELDS);
    install_pumps("1.0.0", "");
    add_pump();
    install_machines("1.0.0", "", MACHINE_FIELDS);
    open_and_save(0);
    assert_string_equal(sheaf_shape_provider(sheaf_shape_of(part_at(0)), 1)->name, "Works");
}

TEST(a_migrated_value_does_not_move_into_an_older_release)
{
    install_machines("3.0.0", ".version = 2", MACHINE_FIELDS);
    install_pumps("2.0.0", "");
    add_pump();
    install_machines("4.0.0", ".version = 2", "");
    install_pumps("1.0.0", PUMP_FIELDS);
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "has the meaning of version 2 of Machine");
}

TEST(a_default_that_is_edited_beside_its_migrated_twin_has_the_migration_later)
{
    install_machines("1.0.0", "", "");
    install_pumps("0.1.0", "");
    add_part("Pump", "pump");
    save();
    install_machines("3.0.0", ".version = 2, .migrate = to_thousands", "SHEAF_FIELD(Machine, rate);");
    install_pumps("1.0.0", "SHEAF_FIELD(Pump, rate);");
    assert_ok(reopen(0));
    set(part_at(0), "Pump::rate", sheaf_int(3000));
    save();
    install_pumps("2.0.0", "");
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "rate") == 3);
}

TEST(a_hook_written_before_the_ancestor_s_does_not_know_their_order)
{
    save_first_pump();
    install_machines("3.0.0", ".version = 2, .migrate = to_thousands", MACHINE_FIELDS);
    install_release("Pumps", "2.0.0", MACHINE SOURCE(
        typedef struct Pump { Machine machine; } Pump;
        static bool add_leak(void *self, const void *old, unsigned version, sheaf_error **error) {
            (void)old, (void)version, (void)error;
            ((Machine *)self)->rate += 100;
            return true;
        }
        SHEAF_CLASS(Pump, .super = "Machine", .version = 2, .migrate = add_leak, .reads = "Machine@1");));
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "a release that lies between");
}

TEST(a_hook_that_asks_for_a_displaced_default_gets_the_value)
{
    install_machines("2.0.0", "", MACHINE_FIELDS);
    install_pumps("1.0.0", PUMP_FIELDS);
    add_pump();
    install_machines("3.0.0", ".version = 2, .migrate = from_old", MACHINE_FIELDS);
    assert_arrives_in_machine(3);
}

TEST(a_field_of_an_ancestor_that_an_older_release_lacks_is_not_given_to_a_newer_one_s_namesake)
{
    install_machines("1.0.0", "", "");
    install_release("Pumps", "2.0.0", MACHINE SOURCE(
        typedef struct Rated { Machine machine; double rate; } Rated; typedef struct Pump { Rated rated; } Pump;
        SHEAF_CLASS(Rated, .super = "Machine"); SHEAF_FIELD(Rated, rate); SHEAF_CLASS(Pump, .super = "Rated");));
    set(add_part("Pump", "pump"), "rate", sheaf_int(3000));
    save();
    install_machines("2.0.0", "", MACHINE_FIELDS);
    install_pumps("1.0.0", "");
    open_and_save(0);
    assert_true(number(part_at(0), "Machine::rate") == 1 && number(part_at(0), "Rated::rate") == 3000);
}

TEST(a_module_under_its_earlier_name_is_not_taken_to_have_given_a_field_away)
{
    install_renamed_machines(MACHINE_FIELDS);
    install_pumps("1.0.0", "");
    add_pump();
    install_machines("1.0.0", "", "");
    install_pumps("2.0.0", PUMP_FIELDS);
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "may have moved");
}

TEST(a_default_stays_unset_when_its_struct_changes)
{
    const char *vanes = "typedef struct Vane { int angle, width; } Vane; SHEAF_STRUCT(Vane); SHEAF_FIELD(Vane, angle);"
                        "typedef struct Rotor { Part part; SHEAF_ARRAY(Vane) vanes; } Rotor;"
                        "SHEAF_SHARED(Rotor, .from = \"example.org/Rotors\");";
    const char *rotor = format("%s SHEAF_CLASS(Rotor, .super = \"Part\"); SHEAF_VALUES(Rotor, vanes, Vane);", vanes);
    const char *fan = format("%s typedef struct Fan { Rotor rotor; SHEAF_ARRAY(Vane) vanes; } Fan;"
                             "SHEAF_CLASS(Fan, .super = \"Rotor\");",
                             vanes);
    install_release("Rotors", "2.0.0", format("%s SHEAF_FIELD(Vane, width);", rotor));
    install_release("Fans", "1.0.0", format("%s SHEAF_VALUES(Fan, vanes, Vane);", fan));
    assert_ok(sheaf_set_count(add_part("Fan", "fan"), "Fan::vanes", 3, &error));
    save();
    install_release("Rotors", "3.0.0", rotor);
    open_and_save(0);
    install_release("Fans", "2.0.0", fan);
    assert_ok(reopen(0));
    assert_int_equal(count_of(part_at(0), "Rotor::vanes"), 3);
}

TEST(a_hook_gets_the_value_and_not_its_idle_twin_in_a_refresh_too)
{
    save_first_pump();
    install_machines("2.0.0", "", MACHINE_FIELDS);
    assert_ok(reopen(0));
    install_machines("3.0.0", ".version = 2, .migrate = from_old", MACHINE_FIELDS);
    install_pumps("2.0.0", "");
    assert_ok(sheaf_runtime_rescan(runtime, NULL, &error) && sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_true(number(part_at(0), "rate") == 3);
}

TEST(an_edit_of_a_placeholder_has_the_migrations_of_the_class_that_it_moves_to)
{
    const char *pump = MACHINE SOURCE(
        typedef struct Pump { Machine machine; double rate; } Pump;
        static bool halve(void *self, const void *old, unsigned version, sheaf_error **error) {
            (void)old, (void)version, (void)error;
            ((Pump *)self)->rate /= 2;
            return true;
        }
        SHEAF_CLASS(Pump, .super = "Machine", .version = 2, .migrate = halve););
    install_machines("2.0.0", "", "");
    install_release("Pumps", "2.0.0", pump);
    add_part("Pump", "pump");
    save();
    install_machines("1.0.0", "", MACHINE_FIELDS);
    hide("Pumps");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    set(part_at(0), "rate", sheaf_int(8));
    save();
    install_machines("2.0.0", "", "");
    install_release("Pumps", "3.0.0", format("%s SHEAF_FIELD(Pump, rate);", pump));
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "rate") == 4);
}

/* Only Pump has a `rate`, and the machine that is installed in the end has only Machine's. */
static void go_back_to_lone_namesake(void)
{
    install_machines("1.0.0", "", MACHINE_FIELDS);
    install_pumps("0.1.0", "");
}

TEST(a_field_does_not_go_back_to_a_class_that_has_dropped_its_name)
{
    install_machines("2.0.0", ".dropped = \"rate fluid\"", "");
    install_pumps("1.0.0", PUMP_FIELDS);
    add_pump();
    go_back_to_lone_namesake();
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "Machine::rate") == 1);
    set(part_at(0), "Machine::rate", sheaf_int(7));
    save();
    install_machines("2.0.0", ".dropped = \"rate fluid\"", "");
    install_pumps("1.0.0", PUMP_FIELDS);
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "rate") == 3000);
}

TEST(nor_to_one_whose_default_was_left_out_beside_it)
{
    install_machines("0.1.0", "", "");
    install_pumps("1.0.0", PUMP_FIELDS);
    add_pump();
    install_machines("2.0.0", "", MACHINE_FIELDS);
    open_and_save(0);
    go_back_to_lone_namesake();
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "two fields of that name");
}

TEST(a_placeholder_s_ancestor_does_not_read_the_subclass_s_value)
{
    save_first_pump();
    install_release("Machines", "3.0.0", MACHINE SOURCE(
        static bool migrate(void *self, const void *old, unsigned version, sheaf_error **error) {
            (void)version, (void)error;
            sheaf_get_double(old, "rate", &((Machine *)self)->rate, NULL);
            return true;
        }
        SHEAF_CLASS(Machine, .super = "Part", .version = 2, .migrate = migrate);) MACHINE_FIELDS);
    hide("Pumps");
    open_and_save(SHEAF_OPEN_PARTIAL);
    assert_true(number(part_at(0), "Machine::rate") == 1);
    assert_arrives_in_machine(3000);
}

/* Pump has the value, and Machine's twin is edited after the state that this gives. */
static sheaf_state *edit_idle_twin(void)
{
    save_first_pump();
    install_machines("2.0.0", "", MACHINE_FIELDS);
    assert_ok(reopen(0));
    sheaf_state *before = sheaf_state_capture(doc, &(void *){part_at(0)}, 1, &error);
    assert_ok(before);
    set(part_at(0), "Machine::rate", sheaf_int(7));
    return before;
}

static bool refresh(void)
{
    return sheaf_runtime_rescan(runtime, NULL, &error) && sheaf_doc_refresh(doc, NULL, NULL, &error);
}

TEST(an_edit_of_a_twin_that_is_undone_after_a_refresh_hides_nothing)
{
    sheaf_state *before = edit_idle_twin();
    install_machines("2.1.0", "", MACHINE_FIELDS);
    assert_ok(refresh() && sheaf_state_restore(before, &error));
    save();
    assert_arrives_in_machine(3000);
}

TEST(one_that_is_not_undone_stays_an_edit)
{
    edit_idle_twin();
    install_machines("2.1.0", "", MACHINE_FIELDS);
    assert_ok(refresh());
    save();
    assert_arrives_in_machine(7);
}

TEST(a_refresh_does_not_choose_between_twins_while_an_undo_state_disagrees)
{
    sheaf_state *before = edit_idle_twin();
    install_pumps("2.0.0", "");
    assert_fails(refresh(), SHEAF_ERROR_UNRESOLVED, "differs between undo states");
    sheaf_state_free(before);
    assert_ok(refresh());
    assert_true(number(part_at(0), "Machine::rate") == 7);
}

TEST(a_namesake_does_not_move_into_a_default_that_was_left_out_under_a_later_module_name)
{
    install_renamed_machines(MACHINE_FIELDS);
    install_pumps("0.1.0", "");
    add_pump();
    install_pumps("1.0.0", PUMP_FIELDS);
    open_and_save(0);
    install_machines("1.0.0", "", "");
    install_pumps("0.9.0", PUMP_FIELDS);
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "may have moved");
}

/* Machine is a Frame, which may be left out of its ancestry. */
static void install_framed_machines(const char *version, const char *declarations)
{
    install_release("Machines", version, format(SOURCE(
        typedef struct Frame { Part part; double rate; } Frame; SHEAF_CLASS(Frame, .super = "Part");
        typedef struct Machine { Frame frame; double rate; } Machine; %s), declarations));
}

static void install_framed_pumps(const char *version, const char *fields)
{
    install_release("Pumps", version, format(SOURCE(
        typedef struct Machine { Part part; double rates[2]; } Machine;
        SHEAF_SHARED(Machine, .from = "example.org/Machines");
        typedef struct Pump { Machine machine; double rate; void *fluid; } Pump;
        SHEAF_CLASS(Pump, .super = "Machine"); %s), fields));
}

TEST(an_ancestor_that_is_gained_on_the_way_does_not_tell_the_age_of_a_renamed_module)
{
    install_renamed_machines("SHEAF_FIELD(Machine, rate);");
    install_framed_pumps("1.0.0", "");
    set(add_part("Pump", "pump"), "rate", sheaf_int(3000));
    save();
    install_framed_machines("1.0.0", "SHEAF_CLASS(Machine, .super = \"Frame\");");
    open_and_save(0);
    install_framed_machines("2.0.0", "SHEAF_CLASS(Machine, .super = \"Frame\");");
    install_framed_pumps("2.0.0", PUMP_FIELDS);
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "may have moved");
}

TEST(a_field_moves_within_a_module_that_a_placeholder_has_on_record_in_two_releases)
{
    const char *moved_up = "SHEAF_CLASS(Machine, .super = \"Frame\", .version = 2); SHEAF_FIELD(Frame, rate);";
    install_machines("1.0.0", ".version = 2", MACHINE_FIELDS);
    install_framed_pumps("1.0.0", "");
    add_pump();
    install_framed_machines("3.0.0", moved_up);
    hide("Pumps");
    open_and_save(SHEAF_OPEN_PARTIAL);
    unhide("Pumps");
    install_framed_machines("2.0.0", moved_up);
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "Frame::rate") == 3000);
}

TEST(a_carried_field_stays_behind_when_its_class_leaves_the_ancestry_and_comes_back)
{
    install_machines("1.0.0", "", MACHINE_FIELDS);
    install_pumps("1.0.0", "");
    add_pump();
    install_machines("2.0.0", ".version = 2, .migrate = to_thousands", "SHEAF_REF(Machine, fluid, void);");
    open_and_save(0);
    install_plain_pumps("");
    open_and_save(0);
    install_pumps("1.0.0", "");
    open_and_save(0);
    assert_true(number(part_at(0), "Machine::rate") == 3000);
    assert_non_null(reference(part_at(0), "Machine::fluid"));
    install_machines("1.5.0", ".version = 2, .migrate = to_thousands", MACHINE_FIELDS);
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "migrated without it");
}

TEST(a_field_that_is_set_in_a_placeholder_puts_its_release_on_record)
{
    install_machines("1.0.0", "", "");
    install_pumps("0.1.0", "");
    add_part("Pump", "pump");
    save();
    install_machines("3.0.0", "", MACHINE_FIELDS);
    hide("Pumps");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    set(part_at(0), "rate", sheaf_int(5));
    save();
    install_machines("2.0.0", "", "");
    install_pumps("1.0.0", PUMP_FIELDS);
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "Pump::rate") == 0 && number(part_at(0), "Machine::rate") == 5);
}

TEST(so_does_one_of_a_renamed_module_and_references_to_the_placeholder_still_fit)
{
    install_machines("1.0.0", "", "");
    install_pumps("0.1.0", "SHEAF_REF(Pump, fluid, Machine);");
    void *pump = add_part("Pump", "pump");
    set(pump, "fluid", sheaf_ref(pump));
    save();
    install_renamed_machines("SHEAF_FIELD(Machine, rate);");
    hide("Pumps");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    set(part_at(0), "rate", sheaf_int(5));
    save();
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_ptr_equal(reference(part_at(0), "fluid"), part_at(0));
    install_machines("2.0.0", "", "");
    install_pumps("1.0.0", PUMP_FIELDS);
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "may have moved");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(the_ancestor_is_upgraded_first),
        WORKSHOP_TEST(the_subclass_is_upgraded_first),
        WORKSHOP_TEST(an_object_is_made_between_the_two_upgrades),
        WORKSHOP_TEST(a_placeholder_gains_nothing_and_nothing_moves_in_it),
        WORKSHOP_TEST(a_value_that_arrives_late_has_the_migration_that_it_missed),
        WORKSHOP_TEST(it_is_refused_if_the_other_values_have_had_that_migration),
        WORKSHOP_TEST(a_dropped_name_does_not_move_and_a_placeholder_does_not_drop_it),
        WORKSHOP_TEST(a_default_that_a_hook_has_changed_hides_nothing),
        WORKSHOP_TEST(a_value_that_missed_a_migration_of_the_class_that_it_left_is_refused),
        WORKSHOP_TEST(an_older_release_does_not_take_a_namesake_for_a_moved_field),
        WORKSHOP_TEST(two_values_for_one_place_are_refused),
        WORKSHOP_TEST(a_copy_keeps_both_namesakes_when_the_class_of_one_has_left_the_ancestry),
        WORKSHOP_TEST(a_path_into_a_placeholder_names_its_ancestor_as_that_is_installed),
        WORKSHOP_TEST(an_ancestor_s_module_stays_on_record_under_its_later_name),
        WORKSHOP_TEST(a_migrated_value_does_not_move_into_an_older_release),
        WORKSHOP_TEST(a_default_that_is_edited_beside_its_migrated_twin_has_the_migration_later),
        WORKSHOP_TEST(a_hook_written_before_the_ancestor_s_does_not_know_their_order),
        WORKSHOP_TEST(a_hook_that_asks_for_a_displaced_default_gets_the_value),
        WORKSHOP_TEST(a_field_of_an_ancestor_that_an_older_release_lacks_is_not_given_to_a_newer_one_s_namesake),
        WORKSHOP_TEST(a_module_under_its_earlier_name_is_not_taken_to_have_given_a_field_away),
        WORKSHOP_TEST(a_default_stays_unset_when_its_struct_changes),
        WORKSHOP_TEST(a_hook_gets_the_value_and_not_its_idle_twin_in_a_refresh_too),
        WORKSHOP_TEST(an_edit_of_a_placeholder_has_the_migrations_of_the_class_that_it_moves_to),
        WORKSHOP_TEST(a_field_does_not_go_back_to_a_class_that_has_dropped_its_name),
        WORKSHOP_TEST(nor_to_one_whose_default_was_left_out_beside_it),
        WORKSHOP_TEST(a_placeholder_s_ancestor_does_not_read_the_subclass_s_value),
        WORKSHOP_TEST(an_edit_of_a_twin_that_is_undone_after_a_refresh_hides_nothing),
        WORKSHOP_TEST(one_that_is_not_undone_stays_an_edit),
        WORKSHOP_TEST(a_refresh_does_not_choose_between_twins_while_an_undo_state_disagrees),
        WORKSHOP_TEST(a_namesake_does_not_move_into_a_default_that_was_left_out_under_a_later_module_name),
        WORKSHOP_TEST(an_ancestor_that_is_gained_on_the_way_does_not_tell_the_age_of_a_renamed_module),
        WORKSHOP_TEST(a_field_moves_within_a_module_that_a_placeholder_has_on_record_in_two_releases),
        WORKSHOP_TEST(a_carried_field_stays_behind_when_its_class_leaves_the_ancestry_and_comes_back),
        WORKSHOP_TEST(a_field_that_is_set_in_a_placeholder_puts_its_release_on_record),
        WORKSHOP_TEST(so_does_one_of_a_renamed_module_and_references_to_the_placeholder_still_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
