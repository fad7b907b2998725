/* Matrices, texts, arrays of structs, and initial values. */
#include "tests/object/workshop.h"

static void install_thing(const char *version, const char *members, const char *fields)
{
    install_release("Things", version, format(SOURCE(
        typedef struct Band { float hertz, gain; const char *label; } Band; SHEAF_STRUCT(Band); SHEAF_FIELD(Band, hertz);
        typedef struct Thing { Part part; %s } Thing; SHEAF_CLASS(Thing, .super = "Part"); %s), members, fields));
}

static void *reopened_with(const char *version, const char *members, const char *fields)
{
    save();
    install_thing(version, members, fields);
    assert_ok(reopen(0));
    return part_at(0);
}

#define M "SHEAF_FIELD(Thing, m);"

TEST(a_matrix_grows_cell_by_cell)
{
    install_thing("1.0.0", "float m[9];", M);
    void *thing = add_part("Thing", "thing");
    set(thing, "m[4]", sheaf_int(1));
    save();
    install_thing("3.0.0", "float m[4][4];", M);
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "float[9] in the document, and cannot become float[4][4]");
    install_thing("2.0.0", "float m[3][3];", M);
    assert_ok(reopen(0));
    thing = reopened_with("3.0.0", "double m[4][4];", M);
    assert_true(number(thing, "m[1][1]") == 1 && number(thing, "m[5]") == 1 && number(thing, "m[1][0]") == 0);
    assert_fails(sheaf_get(thing, "m[0][4]", &(sheaf_value){0}, &error), SHEAF_ERROR_NOT_FOUND, "past the end");
    set(reopened_with("2.0.0", "float m[3][3];", M), "m[2][0]", sheaf_int(7));
    thing = reopened_with("3.0.0", "double m[4][4];", M);
    assert_true(number(thing, "m[1][1]") == 1 && number(thing, "m[2][0]") == 7);
}

#define LABEL "SHEAF_FIELD(Thing, label);"

TEST(a_text_is_a_string_and_may_become_one)
{
    install_thing("1.0.0", "char label[8];", "SHEAF_FIELD(Thing, label, .initial_text = \"new\");");
    void *thing = add_part("Thing", "thing");
    assert_string_equal(string(thing, "label"), "new");
    assert_fails(sheaf_set(thing, "label", sheaf_string("12345678"), &error), SHEAF_ERROR_TYPE, "so long a text");
    set(thing, "label", sheaf_string("seven"));
    assert_true(number(thing, "label[1]") == 'e');
    assert_string_equal(string(reopened_with("2.0.0", "const char *label;", LABEL), "label"), "seven");
    thing = reopened_with("1.0.0", "char label[8];", LABEL);
    assert_saves_the_same_bytes();
    set(thing, "label", sheaf_string("two"));
    thing = reopened_with("2.0.0", "const char *label;", LABEL);
    assert_string_equal(string(thing, "label"), "two");
    set(thing, "label", sheaf_string("12345678"));
    save();
    install_thing("1.0.0", "char label[8];", LABEL);
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "does not fit the installed class's text[8]");
}

#define GAIN "SHEAF_FIELD(Band, gain, .initial = 1); SHEAF_FIELD(Band, label, .initial_text = \"band\");"
#define BANDS "SHEAF_VALUES(Thing, bands, Band);"

TEST(a_member_that_a_document_lacks_has_its_initial_value)
{
    install_thing("1.0.0", "SHEAF_ARRAY(Band) bands;", BANDS);
    assert_ok(sheaf_set_count(add_part("Thing", "thing"), "bands", 1, &error));
    void *thing =
        reopened_with("2.0.0", "SHEAF_ARRAY(Band) bands; Band master;", BANDS GAIN "SHEAF_VALUE(Thing, master, Band);");
    assert_ok(sheaf_set_count(thing, "bands", 2, &error));
    assert_true(number(thing, "bands[0].gain") == 1 && number(thing, "bands[1].gain") == 1);
    assert_string_equal(string(thing, "bands[0].label"), "band");
    assert_true(number(thing, "master.gain") == 1 && number(add_part("Thing", "new"), "master.gain") == 1);
    assert_ok(sheaf_doc_verify(doc, &error));
}

TEST(an_array_of_structs_becomes_a_list_and_carries_members_back)
{
    const char *array = "SHEAF_VALUE(Thing, bands, Band);";
    install_thing("1.0.0", "Band bands[3];", array);
    set(add_part("Thing", "thing"), "bands[1].hertz", sheaf_int(440));
    void *thing = reopened_with("2.0.0", "SHEAF_ARRAY(Band) bands;", BANDS GAIN);
    assert_true(count_of(thing, "bands") == 3 && number(thing, "bands[1].hertz") == 440);
    assert_ok(sheaf_set_count(thing, "bands", 2, &error));
    set(thing, "bands[1].gain", sheaf_int(5));
    thing = reopened_with("1.0.0", "Band bands[3];", array);
    assert_saves_the_same_bytes();
    set(thing, "bands[1].hertz", sheaf_int(880));
    thing = reopened_with("2.0.0", "SHEAF_ARRAY(Band) bands;", BANDS GAIN);
    assert_true(count_of(thing, "bands") == 2 && number(thing, "bands[1].hertz") == 880 &&
                number(thing, "bands[1].gain") == 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_matrix_grows_cell_by_cell),
        WORKSHOP_TEST(a_text_is_a_string_and_may_become_one),
        WORKSHOP_TEST(a_member_that_a_document_lacks_has_its_initial_value),
        WORKSHOP_TEST(an_array_of_structs_becomes_a_list_and_carries_members_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
