/* Copying within a document, to another, and through memory. */
#include "tests/object/workshop.h"

#include <stdlib.h>

static void *selected[2];

/* Two valves that refer to each other, of which the first watches a third part and the second has a drawing. */
static sheaf_selection select_valves(sheaf_outside outside)
{
    install("Valves", SOURCE(
        typedef struct Valve { Part part; Part *seat; sheaf_attachment *drawing; SHEAF_ARRAY(float) lifts; } Valve;
        SHEAF_CLASS(Valve, .super = "Part"); SHEAF_REF(Valve, seat, Part); SHEAF_REF(Valve, drawing, sheaf_attachment);
        SHEAF_LIST(Valve, lifts);));
    Part *first = selected[0] = add_part("Valve", "first"), *second = selected[1] = add_part("Valve", "second");
    first->next = second;
    first->watched = add_part("Part", "watched");
    set(first, "seat", sheaf_ref(add_part("Part", "seat")));
    set(second, "drawing", sheaf_ref(sheaf_attach_memory(doc, "drawing", "lines", 5, &error)));
    assert_ok(sheaf_set_count(first, "lifts", 1, &error));
    return (sheaf_selection){.objects = selected, .count = 2, .outside = outside};
}

/* Frees the map, and returns the first valve's copy. */
static Part *check_copies(sheaf_copies *copies, size_t count)
{
    assert_ok(copies);
    assert_true(sheaf_copies_count(copies) == count && sheaf_copies_selected(copies) == 2);
    Part *first = sheaf_copies_object(copies, 0);
    assert_string_equal(first->name, "first");
    assert_int_equal(sheaf_copies_original_id(copies, 1), 3);
    assert_ptr_equal(first->next, sheaf_copies_find(copies, 3));
    assert_null(sheaf_copies_find(copies, 4));
    char bytes[6] = {0};
    assert_ok(sheaf_attachment_read(reference(first->next, "drawing"), 0, bytes, 5, &error));
    assert_string_equal(bytes, "lines");
    assert_ok(sheaf_doc_verify(sheaf_doc_of(first), &error));
    sheaf_copies_free(copies);
    return first;
}

TEST(references_that_leave_the_selection_are_kept_cleared_or_followed)
{
    sheaf_selection selection = select_valves(SHEAF_OUTSIDE_KEEP);
    Part *copy = check_copies(sheaf_copy(doc, &selection, &error), 3);
    assert_true(reference(copy, "seat") == part_at(3) && copy->watched == part_at(2) && sheaf_id(copy) == 7);
    set(copy, "lifts[0]", sheaf_int(1));
    assert_true(number(part_at(0), "lifts[0]") == 0);

    selection.outside = SHEAF_OUTSIDE_CLEAR;
    copy = check_copies(sheaf_copy(doc, &selection, &error), 3);
    assert_true(!reference(copy, "seat") && !copy->watched);

    selection.outside = SHEAF_OUTSIDE_FOLLOW;
    copy = check_copies(sheaf_copy(doc, &selection, &error), 4);
    assert_true(reference(copy, "seat") != part_at(3) && copy->watched == part_at(2));
    assert_string_equal(string(reference(copy, "seat"), "name"), "seat");
}

static sheaf_outside keep_seats(void *context, const void *holder, const sheaf_field *field, const void *target)
{
    (void)context, (void)holder, (void)target;
    return sheaf_field_name(field)[0] == 's' ? SHEAF_OUTSIDE_KEEP : SHEAF_OUTSIDE_CLEAR;
}

TEST(the_host_can_decide_each_reference)
{
    sheaf_selection selection = select_valves(SHEAF_OUTSIDE_FOLLOW);
    selection.decide = keep_seats;
    Part *copy = check_copies(sheaf_copy(doc, &selection, &error), 3);
    assert_true(reference(copy, "seat") == part_at(3) && !copy->watched);
}

TEST(copies_in_another_document_outlive_the_first)
{
    sheaf_selection selection = select_valves(SHEAF_OUTSIDE_KEEP);
    sheaf_doc *other = sheaf_doc_new(runtime, &error);
    assert_fails(sheaf_copy(other, &selection, &error), SHEAF_ERROR_USAGE, "Valve.seat of object 2");
    assert_int_equal(sheaf_doc_count(other), 0);
    selection.outside = SHEAF_OUTSIDE_FOLLOW;
    sheaf_copies *copies = sheaf_copy(other, &selection, &error);
    sheaf_doc_close(doc);
    doc = other;
    Part *copy = check_copies(copies, 4);
    assert_true(!sheaf_is_placeholder(copy) && !copy->watched);
}

TEST(a_document_opened_without_modules_pastes_the_classes_that_it_has_since_used)
{
    sheaf_selection selection = select_valves(SHEAF_OUTSIDE_CLEAR);
    save();
    sheaf_doc *other = sheaf_doc_open(runtime, "engine.doc", NULL, SHEAF_OPEN_NO_MODULES, &error);
    assert_ok(other);
    assert_true(sheaf_is_placeholder(check_copies(sheaf_copy(other, &selection, &error), 3)));
    assert_ok(sheaf_new(other, "Valve", &error));
    assert_false(sheaf_is_placeholder(check_copies(sheaf_copy(other, &selection, &error), 3)));
    sheaf_doc_close(other);
}

TEST(a_selection_must_be_sound)
{
    size_t size;
    sheaf_selection selection = select_valves(SHEAF_OUTSIDE_FOLLOW);
    part_at(1)->next = (Part *)(void *)&selection;
    assert_fails(sheaf_copy(doc, &selection, &error), SHEAF_ERROR_USAGE, "Valve.next of object 3 points outside");
    part_at(1)->next = NULL;
    selection.count = 0;
    assert_fails(sheaf_copy_to_memory(&selection, &size, &error), SHEAF_ERROR_USAGE, "nothing to copy");
}

TEST(a_clipboard_is_pasted_with_or_without_the_module)
{
    sheaf_selection selection = select_valves(SHEAF_OUTSIDE_CLEAR);
    size_t size;
    void *bytes = sheaf_copy_to_memory(&selection, &size, &error);
    assert_ok(bytes);
    assert_false(sheaf_is_placeholder(check_copies(sheaf_paste(doc, bytes, size, &error), 3)));

    engine()->parts.count = 0;
    save();
    hide("Valves");
    assert_ok(reopen(0));
    SHEAF_APPEND(doc, engine()->parts, check_copies(sheaf_paste(doc, bytes, size, &error), 3));
    assert_true(sheaf_is_placeholder(part_at(0)));
    assert_fails(sheaf_paste(doc, bytes, size / 2, &error), SHEAF_ERROR_DAMAGED, "");
    free(bytes);
    save();
    unhide("Valves");
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "lifts[0]") == 0);

    bytes = sheaf_doc_save_memory(doc, &size, 0, &error);
    assert_fails(sheaf_paste(doc, bytes, size, &error), SHEAF_ERROR_TYPE, "a whole document");
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(references_that_leave_the_selection_are_kept_cleared_or_followed),
        WORKSHOP_TEST(the_host_can_decide_each_reference),
        WORKSHOP_TEST(copies_in_another_document_outlive_the_first),
        WORKSHOP_TEST(a_document_opened_without_modules_pastes_the_classes_that_it_has_since_used),
        WORKSHOP_TEST(a_selection_must_be_sound),
        WORKSHOP_TEST(a_clipboard_is_pasted_with_or_without_the_module),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
