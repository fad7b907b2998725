/* A class that only a migration reads is removed, together with other changes. */
#include "tests/object/workshop.h"

/* The pump's filter has become a number. */
static const char folded_pump[] = SOURCE(
    typedef struct Pump { Part part; double filter; } Pump;
    static bool fold(void *self, const void *old, unsigned version, sheaf_error **error) {
        void *filter;
        return sheaf_get_ref(old, "filter", &filter, error) &&
               sheaf_get_double(filter, "size", &((Pump *)self)->filter, error);
    }
    SHEAF_CLASS(Pump, .super = "Part", .version = 2, .migrate = fold); SHEAF_FIELD(Pump, filter););

static void save_with_filter(const char *class_name)
{
    install("Pumps", SOURCE(
        typedef struct Filter { double size; } Filter; SHEAF_CLASS(Filter); SHEAF_FIELD(Filter, size);
        typedef struct Pump { Part part; Filter *filter; } Pump;
        SHEAF_CLASS(Pump, .super = "Part"); SHEAF_REF(Pump, filter, Filter);
        typedef struct Jet { Pump pump; } Jet; SHEAF_CLASS(Jet, .super = "Pump");));
    void *filter;
    assert_ok(filter = sheaf_new(doc, "Filter", &error));
    set(filter, "size", sheaf_double(5));
    set(add_part(class_name, "pump"), "filter", sheaf_ref(filter));
    save();
}

static void assert_filter_is_read_and_gone(void)
{
    assert_true(number(part_at(0), "filter") == 5);
    assert_int_equal(status_of(sheaf_doc_report(doc), "Filter"), SHEAF_STATUS_OK);
    assert_int_equal(sheaf_doc_count(doc), 2);
}

TEST(a_renamed_module_is_a_later_release_whatever_its_version)
{
    save_with_filter("Pump");
    hide("Pumps");
    build_module("modules/Fuel.so", format("#include \"tests/object/parts.h\"\n"
                                           "SHEAF_MODULE(Fuel, .version = \"0.1.0\", .vendor = \"example.org\", "
                                           ".was = \"example.org/Pumps\");\n%s",
                                           folded_pump));
    assert_ok(reopen(0));
    assert_filter_is_read_and_gone();
}

TEST(the_hook_of_a_placeholders_ancestor_counts_too)
{
    save_with_filter("Jet");
    install_release("Pumps", "2.0.0", folded_pump);
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_true(sheaf_is_placeholder(part_at(0)));
    assert_filter_is_read_and_gone();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_renamed_module_is_a_later_release_whatever_its_version),
        WORKSHOP_TEST(the_hook_of_a_placeholders_ancestor_counts_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
