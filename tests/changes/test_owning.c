/* Copying and deleting obey `.owns` and `.positional`, with the module and without. */
#include "tests/object/workshop.h"

/* The engine has a mixer and its two inputs. The mixer owns an envelope, which owns a curve. */
static void open_mixer(unsigned flags)
{
    install("Mixers", SOURCE(
        typedef struct Mixer { Part part; void *child; SHEAF_ARRAY(void *) inputs; void *sends[2]; } Mixer;
        SHEAF_CLASS(Mixer, .super = "Part"); SHEAF_REF(Mixer, child, void, .owns = true);
        SHEAF_REFS(Mixer, inputs, void, .positional = true); SHEAF_REF(Mixer, sends, void);));
    void *mixer = add_part("Mixer", "mixer"), *envelope = sheaf_new(doc, "Mixer", &error);
    set(mixer, "child", sheaf_ref(envelope));
    set(envelope, "child", sheaf_ref(sheaf_new(doc, "Part", &error)));
    assert_ok(sheaf_set_count(mixer, "inputs", 2, &error));
    for (int i = 0; i < 2; i++) {
        set(mixer, format("inputs[%d]", i), sheaf_ref(add_part("Part", "input")));
        set(mixer, format("sends[%d]", i), sheaf_ref(part_at(1 + i)));
    }
    save();
    assert_ok(reopen(flags));
}

static void copy_and_delete(void)
{
    void *mixer = part_at(0), *first = part_at(1), *second = part_at(2);
    void *curve = reference(reference(mixer, "child"), "child");
    sheaf_copies *copies = sheaf_copy(doc, &(sheaf_selection){&mixer, 1, .outside = SHEAF_OUTSIDE_KEEP}, &error);
    assert_int_equal(sheaf_copies_count(copies), 3);
    void *copy = sheaf_copies_object(copies, 0);
    assert_ptr_equal(reference(reference(copy, "child"), "child"), sheaf_copies_find(copies, sheaf_id(curve)));
    assert_ptr_equal(reference(copy, "inputs[0]"), first);
    sheaf_copies_free(copies);

    assert_ok(sheaf_detach(doc, &first, 1, &error));
    assert_true(!reference(mixer, "inputs[0]") && reference(mixer, "inputs[1]") == second);
    assert_true(!reference(mixer, "sends[0]") && reference(mixer, "sends[1]") == second);
    assert_int_equal(engine()->parts.count, 2);

    engine()->extra = curve;
    sheaf_state *before = sheaf_state_capture_referrers(doc, &mixer, 1, &error);
    assert_ok(sheaf_detach(doc, &mixer, 1, &error));
    assert_null(engine()->extra);
    assert_ok(sheaf_state_restore(before, &error));
    assert_ptr_equal(engine()->extra, curve);

    /* What another object owns too stays. */
    set(copy, "child", sheaf_ref(reference(mixer, "child")));
    assert_ok(sheaf_detach(doc, &mixer, 1, &error));
    assert_ptr_equal(engine()->extra, curve);
}

TEST(in_live_objects)
{
    open_mixer(0);
    copy_and_delete();
}

TEST(in_placeholders)
{
    open_mixer(SHEAF_OPEN_NO_MODULES);
    copy_and_delete();
}

TEST(in_a_placeholder_from_before_its_ancestor_said_so)
{
    const char *mixer = "typedef struct Mixer { Part part; void *child; SHEAF_ARRAY(void *) inputs; } Mixer;"
                        "SHEAF_SHARED(Mixer, .from = \"example.org/Mixers\");";
    const char *fields = SOURCE(
        SHEAF_CLASS(Mixer, .super = "Part"); SHEAF_REF(Mixer, child, void, .owns = RULES);
        SHEAF_REFS(Mixer, inputs, void, .positional = RULES););
    install("Mixers", format("#define RULES false\n%s %s", mixer, fields));
    install("Desks", format("%s typedef struct Desk { Mixer m; } Desk; SHEAF_CLASS(Desk, .super = \"Mixer\");", mixer));
    void *desk = add_part("Desk", "desk");
    set(desk, "child", sheaf_ref(sheaf_new(doc, "Part", &error)));
    assert_ok(sheaf_set_count(desk, "inputs", 2, &error));
    set(desk, "inputs[0]", sheaf_ref(add_part("Part", "input")));
    save();
    install_release("Mixers", "2.0.0", format("#define RULES true\n%s %s", mixer, fields));
    hide("Desks");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    void *objects[] = {part_at(0), part_at(1)};
    assert_true(sheaf_is_placeholder(objects[0]));
    sheaf_copies *copies = sheaf_copy(doc, &(sheaf_selection){objects, 1, .outside = SHEAF_OUTSIDE_KEEP}, &error);
    assert_int_equal(sheaf_copies_count(copies), 2);
    sheaf_copies_free(copies);
    assert_ok(sheaf_detach(doc, &objects[1], 1, &error));
    assert_int_equal(count_of(objects[0], "inputs"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(in_live_objects),
        WORKSHOP_TEST(in_placeholders),
        WORKSHOP_TEST(in_a_placeholder_from_before_its_ancestor_said_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
