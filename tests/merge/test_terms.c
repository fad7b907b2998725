/* Merging documents that different releases have saved, with no module. */
#include "tests/merge/branches.h"

#define CLASS(name, version, release, attributes, fields)                               \
    "<class name='" name "' version='" #version "' " attributes "><module name='M" name \
    "' vendor='v' version='" release "'/>" fields "</class>"
#define U(version, release, fields) CLASS("U", version, release, "", fields)
#define FIELD(name, type, attributes) "<field name='" name "' type='" type "' " attributes "/>"
#define INT(name) FIELD(name, "int32", "")
#define WAVE(choices) "<field name='wave' type='int32'><choices name='Wave'>" choices "</choices></field>"
#define CHOICE(name) "<choice name='" name "'/>"
#define POINTS(name, members) "<field name='" name "' type='struct' list='true' struct='Point'>" members "</field>"

static sheaf_doc *open_text(const char *text)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_open_memory(runtime, text, strlen(text), NULL, SHEAF_OPEN_NO_MODULES, &error);
    assert_ok(doc);
    return doc;
}

static sheaf_doc *one_object(const char *shape, const char *values)
{
    return open_text(format("<sheaf format='2' root='1'><shape label='s'>%s</shape><object id='1' shape='s'>%s</object>"
                            "</sheaf>",
                            shape, values));
}

static void swap_sides(void)
{
    sheaf_doc *former = ours;
    ours = theirs;
    theirs = former;
}

/* Whichever side is ours. Takes `expected`. */
static void assert_merges_to(sheaf_doc *expected, const char *expected_conflicts)
{
    const char *text = text_of(expected);
    sheaf_doc_close(expected);
    assert_string_equal(merge(0), expected_conflicts);
    assert_string_equal(text_of(merged), text);
    swap_sides();
    merge(SHEAF_MERGE_THEIRS_WIN);
    assert_int_equal(sheaf_conflicts_count(conflicts) > 0, expected_conflicts[0] != '\0');
    assert_string_equal(text_of(merged), text);
    close_branches();
}

TEST(added_renamed_and_widened_fields_merge_by_name)
{
    const char *old = U(1, "1", INT("a") INT("b") FIELD("c", "float", ""));
    const char *new =
        U(1, "2", INT("added") FIELD("b", "int64", "") FIELD("c", "double", "") FIELD("z", "int32", "was='a'"));
    base = one_object(old, "<a>1</a><b>2</b><c>0</c>");
    ours = one_object(new, "<added>9</added><b>5000000000</b><c>0</c><z>1</z>");
    theirs = one_object(old, "<a>7</a><b>2</b><c>0.1</c>");
    assert_merges_to(one_object(new, "<added>9</added><b>5000000000</b><c>0.10000000149011612</c><z>7</z>"), "");
}

TEST(choices_merge_by_name)
{
    const char *old = U(1, "1", INT("a") WAVE(CHOICE("SINE") CHOICE("SAW") CHOICE("NOISE")));
    const char *new = U(1, "2", INT("a") WAVE(CHOICE("SAW") CHOICE("SQUARE") CHOICE("SINE")));
    base = one_object(old, "<a>0</a><wave>SINE</wave>");
    ours = one_object(new, "<a>1</a><wave>SINE</wave>");
    theirs = one_object(old, "<a>0</a><wave>SAW</wave>");
    assert_merges_to(one_object(new, "<a>1</a><wave>SAW</wave>"), "");

    const char *const unknown[] = {"NOISE", "7"};
    for (size_t i = 0; i < 2; i++) {
        base = one_object(old, "<a>0</a><wave>SINE</wave>");
        ours = one_object(new, "<a>1</a><wave>SINE</wave>");
        theirs = one_object(old, format("<a>0</a><wave>%s</wave>", unknown[i]));
        assert_string_equal(merge(SHEAF_MERGE_THEIRS_WIN), "value 1 wave");
        assert_contains(text_of(merged), format("<wave>%s</wave>", unknown[i]));
        assert_merges_to(one_object(new, "<a>1</a><wave>SINE</wave>"), "value 1 wave");
    }
}

TEST(a_value_that_the_new_type_cannot_hold_is_a_conflict)
{
    base = one_object(U(1, "1", INT("a")), "<a>1</a>");
    ours = one_object(U(1, "2", FIELD("a", "int8", "")), "<a>1</a>");
    theirs = one_object(U(1, "1", INT("a")), "<a>1000</a>");
    assert_string_equal(merge(SHEAF_MERGE_THEIRS_WIN), "value 1 a");
    assert_contains(text_of(merged), "<a>1000</a>");
    assert_merges_to(one_object(U(1, "2", FIELD("a", "int8", "")), "<a>1</a>"), "value 1 a");
}

TEST(a_dropped_field_goes_unless_it_was_edited)
{
    const char *old = U(1, "1", INT("a") INT("b")), *new = CLASS("U", 1, "2", "dropped='a'", INT("b"));
    for (int a = 1; a <= 2; a++) {
        base = one_object(old, "<a>1</a><b>1</b>");
        ours = one_object(new, "<b>1</b>");
        theirs = one_object(old, format("<a>%d</a><b>2</b>", a));
        assert_merges_to(one_object(new, "<b>2</b>"), a == 1 ? "" : "value 1 a");
    }
}

TEST(a_field_that_moves_takes_the_edit_along)
{
    const char *old = CLASS("P", 1, "1", "", "") U(1, "1", INT("a") INT("b"));
    const char *new = CLASS("P", 1, "2", "", INT("b")) U(1, "2", INT("a"));
    base = one_object(old, "<a>0</a><b>0</b>");
    ours = one_object(new, "<a>1</a><b>0</b>");
    theirs = one_object(old, "<a>0</a><b>2</b>");
    assert_merges_to(one_object(new, "<a>1</a><b>2</b>"), "");
}

TEST(each_side_may_upgrade_another_module)
{
    base = one_object(CLASS("P", 1, "1", "", INT("p")) U(1, "1", INT("u")), "<p>0</p><u>0</u>");
    ours = one_object(CLASS("P", 1, "2", "", INT("p") INT("q")) U(1, "1", INT("u")), "<p>0</p><q>1</q><u>2</u>");
    theirs = one_object(CLASS("P", 1, "1", "", INT("p")) U(1, "2", INT("u") INT("v")), "<p>3</p><u>0</u><v>4</v>");
    assert_merges_to(one_object(CLASS("P", 1, "2", "", INT("p") INT("q")) U(1, "2", INT("u") INT("v")),
                                "<p>3</p><q>1</q><u>2</u><v>4</v>"),
                     "");
}

TEST(the_later_release_stays_on_record)
{
    base = one_object(U(1, "1", INT("a")), "<a>0</a>");
    ours = one_object(U(1, "1", INT("a")), "<a>1</a>");
    theirs = one_object(U(1, "1.1", INT("a")), "<a>0</a>");
    assert_merges_to(one_object(U(1, "1.1", INT("a")), "<a>1</a>"), "");
}

TEST(a_new_member_of_a_struct_gets_its_initial_value)
{
    const char *old = U(1, "1", POINTS("p", INT("x"))),
               *new = U(1, "2", POINTS("p", FIELD("w", "int32", "initial='5'") INT("x")));
    base = one_object(old, "<p><item><x>1</x></item></p>");
    ours = one_object(new, "<p><item><w>5</w><x>1</x></item></p>");
    theirs = one_object(old, "<p><item><x>2</x></item><item><x>3</x></item></p>");
    assert_merges_to(one_object(new, "<p><item><w>5</w><x>2</x></item><item><w>5</w><x>3</x></item></p>"), "");
}

TEST(a_kept_list_goes_with_its_list)
{
    const char *full = U(1, "2", INT("a") POINTS("p", INT("w") INT("x")));
    const char *stripped = U(1, "2", INT("a") POINTS("p", INT("x")) POINTS("p~1", INT("w") INT("x")));
    const char *before = "<item><w>5</w><x>1</x></item>";
    const char *edited = format("<p><item><x>2</x></item></p><field name='p~1'>%s</field>", before);
    base = one_object(full, format("<a>0</a><p>%s</p>", before));
    ours = one_object(full, format("<a>1</a><p>%s</p>", before));
    theirs = one_object(stripped, format("<a>0</a>%s", edited));
    assert_merges_to(one_object(stripped, format("<a>1</a>%s", edited)), "");

    base = one_object(full, format("<a>0</a><p>%s</p>", before));
    ours = one_object(full, "<a>0</a><p><item><w>6</w><x>1</x></item></p>");
    theirs = one_object(stripped, format("<a>1</a>%s", edited));
    assert_merges_to(one_object(full, "<a>1</a><p><item><w>6</w><x>1</x></item></p>"), "value 1 p");
}

TEST(a_default_that_nobody_set_gives_way)
{
    const char *unset = U(1, "2", INT("a") FIELD("b", "int32", "unset='true'")), *set = U(1, "2", INT("a") INT("b"));
    base = one_object(U(1, "1", INT("a")), "<a>0</a>");
    ours = one_object(unset, "<a>1</a><b>3</b>");
    theirs = one_object(set, "<a>0</a><b>4</b>");
    assert_merges_to(one_object(set, "<a>1</a><b>4</b>"), "");

    base = one_object(unset, "<a>0</a><b>3</b>");
    ours = one_object(unset, "<a>1</a><b>3</b>");
    theirs = one_object(set, "<a>0</a><b>3</b>");
    assert_merges_to(one_object(set, "<a>1</a><b>3</b>"), "");
}

TEST(a_field_that_both_sides_gain_must_agree)
{
    const char *new = U(1, "2", INT("a") INT("b"));
    base = one_object(U(1, "1", INT("a")), "<a>0</a>");
    ours = one_object(new, "<a>0</a><b>0</b>");
    theirs = one_object(new, "<a>1</a><b>20</b>");
    assert_merges_to(one_object(new, "<a>1</a><b>0</b>"), "value 1 b");
}

TEST(an_edit_against_an_upgrade_is_a_conflict)
{
    const char *old = U(1, "1", INT("x")), *new = U(2, "2", INT("x"));
    for (int x = 0; x <= 500; x += 500) {
        base = one_object(old, "<x>0</x>");
        ours = one_object(new, "<x>0</x>");
        theirs = one_object(old, format("<x>%d</x>", x));
        merge(SHEAF_MERGE_THEIRS_WIN);
        assert_string_equal(text_of(merged), text_of(x ? theirs : ours));
        assert_true(x == 0 || sheaf_conflicts_at(conflicts, 0)->modules_may_help);
        assert_merges_to(one_object(new, "<x>0</x>"), x ? "version 1" : "");
    }
}

TEST(after_the_same_upgrade_only_agreement_merges)
{
    const char *new = U(2, "2", INT("x") INT("y"));
    for (int y = 0; y <= 1; y++) {
        base = one_object(U(1, "1", INT("x") INT("y")), "<x>500</x><y>0</y>");
        ours = one_object(new, "<x>5</x><y>0</y>");
        theirs = one_object(new, format("<x>5</x><y>%d</y>", y));
        assert_merges_to(one_object(new, "<x>5</x><y>0</y>"), y ? "version 1 y" : "");
    }
}

TEST(a_carried_field_keeps_its_own_version)
{
    const char *behind = U(2, "2", INT("a") INT("b") FIELD("c", "int32", "version='1'"));
    const char *wider = U(2, "3", INT("a") FIELD("b", "int64", "") FIELD("c", "int32", "version='1'"));
    base = one_object(behind, "<a>0</a><b>0</b><c>0</c>");
    ours = one_object(wider, "<a>1</a><b>0</b><c>0</c>");
    theirs = one_object(behind, "<a>0</a><b>0</b><c>2</c>");
    assert_contains(text_of(theirs), "<b>0</b> <!--v2-->\n    <c>2</c> <!--v2@1-->\n");
    assert_merges_to(one_object(wider, "<a>1</a><b>0</b><c>2</c>"), "");

    const char *caught_up = U(2, "3", INT("a") INT("b") INT("c"));
    base = one_object(behind, "<a>0</a><b>0</b><c>0</c>");
    ours = one_object(caught_up, "<a>0</a><b>0</b><c>0</c>");
    theirs = one_object(behind, "<a>0</a><b>0</b><c>2</c>");
    assert_merges_to(one_object(caught_up, "<a>0</a><b>0</b><c>0</c>"), "version 1");
}

TEST(two_classes_do_not_merge)
{
    base = one_object(U(1, "1", INT("a")), "<a>0</a>");
    ours = one_object(CLASS("Other", 1, "1", "", INT("a")), "<a>0</a>");
    theirs = one_object(U(1, "1", INT("a")), "<a>1</a>");
    assert_merges_to(one_object(CLASS("Other", 1, "1", "", INT("a")), "<a>0</a>"), "class 1");
}

/* A root with a list of `target`, and objects of the shape "s". */
static sheaf_doc *listed(const char *target, const char *shape, const char *ids, const char *objects)
{
    return open_text(format("<sheaf format='2' root='1'><shape label='r'>" CLASS(
                                "R", 1, "1", "",
                                "<field name='all' type='ref' list='true' target='%s' target-module='M%s' "
                                "target-vendor='v'/>") "</shape><shape label='s'>%s</shape>"
                                                       "<object id='1' shape='r'><all>%s</all></object>%s</sheaf>",
                            target, target, shape, ids, objects));
}

#define OBJECT(id, values) "<object id='" #id "' shape='s'>" values "</object>"

TEST(an_object_that_is_added_under_the_old_version_keeps_it)
{
    base = listed("U", U(1, "1", INT("x")), "<item>2</item>", OBJECT(2, "<x>1000</x>"));
    ours = listed("V", CLASS("V", 2, "2", "was='U'", INT("x")), "<item>2</item>", OBJECT(2, "<x>1</x>"));
    theirs = listed("U", U(1, "1", INT("x")), "<item>2</item><item>3</item>",
                    OBJECT(2, "<x>1000</x>") OBJECT(3, "<x>500</x>"));
    assert_string_equal(merge(0), "");
    assert_int_equal(sheaf_shape_version(sheaf_shape_of(sheaf_doc_find(merged, 2)), 0), 2);
    assert_int_equal(sheaf_shape_version(sheaf_shape_of(sheaf_doc_find(merged, 3)), 0), 1);
}

TEST(deleting_merges_with_new_terms_but_not_with_a_migration)
{
    const char *const cases[][3] = {{U(1, "2", FIELD("x", "int64", "") INT("y")), OBJECT(2, "<x>1</x><y>0</y>"), ""},
                                    {U(1, "2", INT("x") INT("y")), OBJECT(2, "<x>1</x><y>5</y>"), "deleted 2"},
                                    {U(2, "2", INT("x")), OBJECT(2, "<x>1</x>"), "version 2"}};
    for (size_t i = 0; i < 3; i++) {
        base = listed("U", U(1, "1", INT("x")), "<item>2</item>", OBJECT(2, "<x>1</x>"));
        ours = listed("U", cases[i][0], "<item>2</item>", cases[i][1]);
        theirs = listed("U", U(1, "1", INT("x")), "", "");
        assert_string_equal(merge(0), cases[i][2]);
        assert_int_equal(sheaf_doc_count(merged), i == 0 ? 1 : 2);
        close_branches();
    }
}

#define REF(name, attributes) FIELD(name, "ref", attributes)
#define TO_U "target='U' target-module='MU' target-vendor='v'"

/* A root with those fields, and object 2 of that class. */
static sheaf_doc *referring(const char *release, const char *fields, const char *values, const char *target_class)
{
    return open_text(format(
        "<sheaf format='2' root='1'><shape label='r'>" CLASS(
            "R", 1, "%s", "",
            REF("any", "") "%s") "</shape><shape label='s'>%s</shape><object id='1' shape='r'><any>2</any>%s</object>"
                                 "<object id='2' shape='s'/></sheaf>",
        release, fields, target_class, values));
}

TEST(a_new_reference_needs_the_class_that_its_target_had)
{
    const char *field = REF("r", TO_U), *old = U(1, "1", ""), *other = CLASS("Other", 1, "1", "", "");
    base = referring("1", field, "<r>null</r>", old);
    ours = referring("1", field, "<r>null</r>", other);
    theirs = referring("1", field, "<r>2</r>", old);
    assert_string_equal(merge(SHEAF_MERGE_THEIRS_WIN), "class 2");
    assert_string_equal(text_of(merged), text_of(theirs));
    assert_merges_to(referring("1", field, "<r>null</r>", other), "value 1 r; class 2");

    const char *renamed = CLASS("V", 1, "2", "was='U'", "");
    base = referring("1", field, "<r>null</r>", old);
    ours = referring("1", field, "<r>null</r>", renamed);
    theirs = referring("1", field, "<r>2</r>", old);
    assert_string_equal(merge(0), "");
    assert_contains(text_of(merged), "<r>2</r>");
}

TEST(a_new_reference_must_suit_a_field_that_has_become_particular)
{
    const char *const cases[][4] = {
        {REF("r", ""), REF("r", TO_U), "<r>null</r>", "<r>2</r>"},
        {REF("r", "list='true'"), REF("r", "list='true' " TO_U), "<r/>", "<r><item>2</item></r>"},
        {POINTS("r", REF("m", "")), POINTS("r", REF("m", TO_U)), "<r/>", "<r><item><m>2</m></item></r>"}};
    for (size_t i = 0; i < 6; i++) {
        const char *const *texts = cases[i / 2];
        bool suits = i % 2;
        const char *target_class = suits ? U(1, "1", "") : CLASS("Other", 1, "1", "", "");
        base = referring("1", texts[0], texts[2], target_class);
        ours = referring("2", texts[1], texts[2], target_class);
        theirs = referring("1", texts[0], texts[3], target_class);
        assert_merges_to(referring("2", texts[1], texts[2 + suits], target_class), suits ? "" : "value 1 r");
    }
}

TEST(one_release_is_enough_to_say_that_a_field_owns)
{
    const char *old = REF("p", "") REF("q", ""), *new = REF("p", "owns='true'") REF("q", "owns='true'");
    base = referring("1", old, "<p>2</p><q>null</q>", U(1, "1", ""));
    ours = referring("2", new, "<p>2</p><q>null</q>", U(1, "1", ""));
    theirs = referring("1", old, "<p>2</p><q>2</q>", U(1, "1", ""));
    assert_merges_to(referring("2", new, "<p>2</p><q>null</q>", U(1, "1", "")), "value 1 q; owners 2");
}

static sheaf_doc *open_with_modules(const char *text)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_open_memory(runtime, text, strlen(text), NULL, 0, &error);
    assert_ok(doc);
    return doc;
}

TEST(carried_members_follow_their_tags_through_a_merge)
{
    typedef struct Point {
        int32_t x;
        sheaf_tag tag;
    } Point;
    typedef struct Path {
        int32_t a;
        SHEAF_ARRAY(Point) p;
    } Path;
    build_module("modules/MU.so",
                 SOURCE(SHEAF_MODULE(MU, .version = "1", .vendor = "v");
                        typedef struct Point { int32_t x; sheaf_tag tag; } Point;
                        SHEAF_STRUCT(Point); SHEAF_TAG(Point, tag); SHEAF_FIELD(Point, x);
                        typedef struct U { int32_t a; SHEAF_ARRAY(Point) p; } U;
                        SHEAF_CLASS(U); SHEAF_FIELD(U, a); SHEAF_VALUES(U, p, Point);));
    assert_true(sheaf_runtime_add_path(runtime, "modules", NULL));
    const char *shape = U(1, "2", INT("a") POINTS("p", INT("x") INT("colour")));
    const char *first = "<item><x>1</x><colour>10</colour></item>",
               *second = "<item><x>2</x><colour>20</colour></item>";
    base = one_object(shape, format("<a>0</a><p>%s%s</p>", first, second));
    ours = open_with_modules(text_of(base));
    theirs = open_with_modules(text_of(base));
    ((Path *)sheaf_doc_root(ours))->a = 1;
    Point *points = ((Path *)sheaf_doc_root(theirs))->p.items, former = points[0];
    points[0] = points[1];
    points[1] = former;
    assert_merges_to(one_object(shape, format("<a>1</a><p>%s%s</p>", second, first)), "");
}

/* The host's Node has none of these fields, and is older than the document's. */
TEST(fields_that_a_live_class_carries_merge)
{
    const char *shape = "<class name='Node' version='1'><module name='Branches' vendor='example.org' version='2.0.0' "
                        "host='true'/>" FIELD("a", "int8", "") INT("x") INT("y") "</class>";
    base = one_object(shape, "<a>0</a><x>0</x><y>0</y>");
    ours = one_object(shape, "<a>0</a><x>1</x><y>0</y>");
    theirs = one_object(shape, "<a>0</a><x>0</x><y>2</y>");
    node(theirs, 1)->a = 3;
    node(ours, 1)->b = 4;
    assert_string_equal(merge(0), "");
    assert_true(node(merged, 1)->a == 3 && node(merged, 1)->b == 4);
    assert_contains(text_of(merged), "<x>1</x>\n    <y>2</y>");
    assert_contains(text_of(merged), "version=\"2.0.0\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MERGE_TEST(added_renamed_and_widened_fields_merge_by_name),
        MERGE_TEST(choices_merge_by_name),
        MERGE_TEST(a_value_that_the_new_type_cannot_hold_is_a_conflict),
        MERGE_TEST(a_dropped_field_goes_unless_it_was_edited),
        MERGE_TEST(a_field_that_moves_takes_the_edit_along),
        MERGE_TEST(each_side_may_upgrade_another_module),
        MERGE_TEST(the_later_release_stays_on_record),
        MERGE_TEST(a_new_member_of_a_struct_gets_its_initial_value),
        MERGE_TEST(a_kept_list_goes_with_its_list),
        MERGE_TEST(a_default_that_nobody_set_gives_way),
        MERGE_TEST(a_field_that_both_sides_gain_must_agree),
        MERGE_TEST(an_edit_against_an_upgrade_is_a_conflict),
        MERGE_TEST(after_the_same_upgrade_only_agreement_merges),
        MERGE_TEST(a_carried_field_keeps_its_own_version),
        MERGE_TEST(two_classes_do_not_merge),
        MERGE_TEST(an_object_that_is_added_under_the_old_version_keeps_it),
        MERGE_TEST(deleting_merges_with_new_terms_but_not_with_a_migration),
        MERGE_TEST(a_new_reference_needs_the_class_that_its_target_had),
        MERGE_TEST(a_new_reference_must_suit_a_field_that_has_become_particular),
        MERGE_TEST(one_release_is_enough_to_say_that_a_field_owns),
        MERGE_TEST(carried_members_follow_their_tags_through_a_merge),
        MERGE_TEST(fields_that_a_live_class_carries_merge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
