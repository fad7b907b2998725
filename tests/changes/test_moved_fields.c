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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
