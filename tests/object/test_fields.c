/* Fields by name, for a host that lacks the module's header; and comparing documents. */
#include "tests/object/workshop.h"

#include <inttypes.h>
#include <string.h>

static Part *add_cam(void)
{
    install("Cams", SOURCE(
        typedef struct Lobe { float lift; Part *follower; } Lobe;
        typedef struct Cam { Part part; const char *name; int8_t teeth; uint64_t turns; bool worn; double axis[3];
                             Lobe first; SHEAF_ARRAY(Lobe) lobes; } Cam;
        SHEAF_STRUCT(Lobe); SHEAF_FIELD(Lobe, lift); SHEAF_REF(Lobe, follower, Part, .weak = true);
        SHEAF_CLASS(Cam, .super = "Part", .version = 3); SHEAF_FIELD(Cam, name); SHEAF_FIELD(Cam, teeth, .was = "cogs");
        SHEAF_FIELD(Cam, turns); SHEAF_FIELD(Cam, worn); SHEAF_FIELD(Cam, axis);
        SHEAF_VALUE(Cam, first, Lobe); SHEAF_VALUES(Cam, lobes, Lobe);));
    return add_part("Cam", "as a part");
}

TEST(fields_are_listed)
{
    const sheaf_shape *shape = sheaf_shape_of(add_cam());
    const char *names = "";
    for (size_t i = 0; i < sheaf_shape_field_count(shape); i++) {
        const sheaf_field *field = sheaf_shape_field(shape, i);
        names = format("%s %s::%s/%s", names, sheaf_field_owner(field), sheaf_field_name(field),
                       sheaf_type_name(sheaf_field_type(field)));
        assert_false(sheaf_field_is_carried(field));
    }
    assert_string_equal(names, " Part::mass/double Part::name/string Part::next/ref Part::watched/ref Cam::axis/double"
                               " Cam::first.follower/ref Cam::first.lift/float Cam::lobes/struct Cam::name/string"
                               " Cam::teeth/int8 Cam::turns/uint64 Cam::worn/bool");
    assert_int_equal(sheaf_field_form(sheaf_shape_field(shape, 4)), SHEAF_FORM_FIXED);
    assert_int_equal(sheaf_field_length(sheaf_shape_field(shape, 4)), 3);
    assert_string_equal(sheaf_field_target(sheaf_shape_field(shape, 5)), "Part");
    assert_true(sheaf_field_is_weak(sheaf_shape_field(shape, 5)));
    assert_string_equal(sheaf_shape_name(sheaf_field_items(sheaf_shape_field(shape, 7))), "Lobe");
    assert_string_equal(sheaf_field_was(sheaf_shape_field(shape, 9)), "cogs");
    assert_null(sheaf_shape_field(shape, 12));
    assert_int_equal(sheaf_shape_version(shape, 0), 3);
    assert_string_equal(sheaf_shape_ancestor(shape, 1), "Part");
    assert_true(sheaf_shape_provider(shape, 1)->is_host);
    assert_null(sheaf_shape_ancestor(shape, 2));
}

TEST(values_are_read_and_set_by_path)
{
    Part *cam = add_cam();
    set(cam, "name", sheaf_string("as a cam"));
    assert_string_equal(string(cam, "name"), "as a cam");
    assert_string_equal(string(cam, "Part::name"), "as a part");
    set(cam, "axis[2]", sheaf_int(4));
    set(cam, "first.lift", sheaf_double(0.1));
    set(cam, "worn", sheaf_bool(true));
    set(cam, "turns", sheaf_uint(UINT64_MAX));
    assert_ok(sheaf_set_count(cam, "lobes", 2, &error));
    set(cam, "lobes[1].follower", sheaf_ref(cam));
    assert_true(number(cam, "axis[2]") == 4 && number(cam, "first.lift") == 0.1F && number(cam, "worn") == 1);
    assert_ptr_equal(reference(cam, "lobes[1].follower"), cam);
    sheaf_value value;
    assert_ok(sheaf_get(cam, "turns", &value, &error));
    assert_true(value.type == SHEAF_TYPE_UINT64 && value.as.natural == UINT64_MAX);
    size_t count;
    assert_ok(sheaf_get_count(cam, "lobes", &count, &error));
    assert_int_equal(count, 2);
    int64_t integer;
    set(cam, "teeth", sheaf_double(-128));
    assert_ok(sheaf_get_int(cam, "teeth", &integer, &error));
    assert_true(integer == -128);
    assert_fails(sheaf_get_int(cam, "turns", &integer, &error), SHEAF_ERROR_TYPE, "Cam.turns (uint64)");
}

TEST(a_wrong_path_or_type_is_named)
{
    Part *cam = add_cam();
    assert_fails(sheaf_set(cam, "teeth", sheaf_int(128), &error), SHEAF_ERROR_TYPE, "Cam.teeth (int8) cannot hold");
    assert_fails(sheaf_set(cam, "teeth", sheaf_double(1.5), &error), SHEAF_ERROR_TYPE, "that number");
    assert_fails(sheaf_set(cam, "turns", sheaf_int(-1), &error), SHEAF_ERROR_TYPE, "that number");
    assert_fails(sheaf_set(cam, "first.lift", sheaf_double(1e300), &error), SHEAF_ERROR_TYPE, "that number");
    assert_fails(sheaf_set(cam, "mass", sheaf_string("1"), &error), SHEAF_ERROR_TYPE, "kind of value");
    assert_fails(sheaf_set(cam, "next", sheaf_ref(engine()), &error), SHEAF_ERROR_TYPE, "of that class");
    assert_fails(sheaf_set(cam, "next", sheaf_ref(&error), &error), SHEAF_ERROR_TYPE, "not an object of its document");
    assert_fails(sheaf_set(cam, "axis", sheaf_int(1), &error), SHEAF_ERROR_TYPE, "is not one value");
    assert_fails(sheaf_set(cam, "axis[3]", sheaf_int(1), &error), SHEAF_ERROR_NOT_FOUND, "has 3 items");
    assert_fails(sheaf_set_count(cam, "axis", 1, &error), SHEAF_ERROR_TYPE, "is no list");
    const char *nonsense[] = {"", "tooth", "axis[", "axis[-1]", "axis[0]x", "mass[0]", "first", "Cog::name"};
    for (size_t i = 0; i < sizeof nonsense / sizeof *nonsense; i++)
        assert_fails(sheaf_set(cam, nonsense[i], sheaf_int(1), &error), SHEAF_ERROR_NOT_FOUND, "Cam has no field");
}

TEST(objects_are_made_with_values_or_an_id)
{
    const sheaf_named_value values[] = {
        {"name", sheaf_string("valve")}, {"mass", sheaf_int(2)}, {"mass", sheaf_ref(NULL)}};
    Part *part = sheaf_new_with(doc, "Part", values, 2, &error);
    assert_ok(part);
    assert_true(strcmp(part->name, "valve") == 0 && part->mass == 2);
    assert_fails(sheaf_new_with(doc, "Part", values, 3, &error), SHEAF_ERROR_TYPE, "Part.mass");
    assert_int_equal(sheaf_doc_count(doc), 2);

    Part *given = sheaf_new_with_id(doc, "Part", 70, &error);
    assert_ok(given);
    assert_ptr_equal(sheaf_doc_find(doc, 70), given);
    assert_fails(sheaf_new_with_id(doc, "Part", 70, &error), SHEAF_ERROR_USAGE, "the id 70");
    assert_int_equal(sheaf_id(sheaf_new_of(doc, sheaf_class_of(part), &error)), 71);
    assert_null(sheaf_doc_find(doc, 69));

    assert_null(sheaf_user_data(given));
    assert_ok(sheaf_set_user_data(given, &error, &error));
    assert_ptr_equal(sheaf_user_data(given), &error);
    assert_ptr_equal(sheaf_doc_of(given), doc);
    assert_string_equal(sheaf_strndup(doc, "valves", 5), "valve");
}

TEST(ids_of_two_branches_do_not_collide)
{
    assert_int_equal(sheaf_id(engine()), 1);
    save();
    assert_ok(reopen(0));
    uint64_t first = sheaf_id(add_part("Part", "a"));
    assert_int_equal(sheaf_id(add_part("Part", "b")), first + 1);
    assert_ok(reopen(0));
    uint64_t other = sheaf_id(add_part("Part", "c"));
    assert_true((first > other ? first - other : other - first) > 1000);
}

static bool note_change(void *context, const sheaf_change *change)
{
    const char **all = context;
    *all = format("%s%d:%" PRIu64 ":%s%s%s ", *all, change->kind,
                  sheaf_id(change->before ? change->before : change->after), change->path, change->old_value ? "-" : "",
                  change->new_value ? "+" : "");
    return true;
}

TEST(a_diff_names_each_value)
{
    Part *cam = add_cam();
    add_part("Part", "leaves");
    save();
    sheaf_doc *before = sheaf_doc_open(runtime, "engine.doc", NULL, SHEAF_OPEN_NO_MODULES, &error);
    assert_ok(before);
    const char *changes = "";
    assert_ok(sheaf_doc_diff(before, doc, note_change, &changes, &error));
    assert_string_equal(changes, "");

    cam->mass = -0.0;
    assert_ok(sheaf_set_count(cam, "lobes", 1, &error));
    engine()->parts.count = 1;
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_ok(sheaf_new(doc, "Part", &error));
    assert_ok(sheaf_doc_diff(before, doc, note_change, &changes, &error));
    assert_string_equal(changes,
                        "7:1:parts[1]- 3:2:mass-+ 6:2:lobes[0] 3:2:lobes[0].follower+ 3:2:lobes[0].lift+ 1:3: 0:4: ");
    sheaf_doc_close(before);
}

/* A name is found another way from the second time on. Many start with another, and the class hides Part's `mass`. */
TEST(each_of_many_names_leads_to_its_own_field_every_time)
{
    enum {
        COUNT = 300
    };
    typedef struct Desk {
        Part part;
        int32_t mass, knobs[COUNT];
    } Desk;
    const char *members = "", *fields = "";
    for (int i = 0; i < COUNT; i++) {
        members = format("%s int32_t k%d;", members, i);
        fields = format("%s SHEAF_FIELD(Desk, k%d);", fields, i);
    }
    install("Desks", format("typedef struct Desk { Part part; int32_t mass; %s } Desk;"
                            "SHEAF_CLASS(Desk, .super = \"Part\"); SHEAF_FIELD(Desk, mass); %s",
                            members, fields));
    Desk *desk = (Desk *)add_part("Desk", "desk");
    for (int round = 1; round <= 3; round++) {
        set(desk, "Part::mass", sheaf_int(-round));
        set(desk, "mass", sheaf_int(round));
        assert_true(desk->part.mass == -round && desk->mass == round);
        for (int i = 0; i < COUNT; i++)
            set(desk, format("k%d", i), sheaf_int(round * COUNT + i));
        for (int i = 0; i < COUNT; i++) {
            assert_int_equal(desk->knobs[i], round * COUNT + i);
            assert_true(number(desk, format("k%d", i)) == desk->knobs[i]);
            assert_fails(sheaf_field_at(desk, format("k%d_", i), &error), SHEAF_ERROR_NOT_FOUND, "has no field");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(fields_are_listed),
        WORKSHOP_TEST(values_are_read_and_set_by_path),
        WORKSHOP_TEST(each_of_many_names_leads_to_its_own_field_every_time),
        WORKSHOP_TEST(a_wrong_path_or_type_is_named),
        WORKSHOP_TEST(objects_are_made_with_values_or_an_id),
        WORKSHOP_TEST(ids_of_two_branches_do_not_collide),
        WORKSHOP_TEST(a_diff_names_each_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
