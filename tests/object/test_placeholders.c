/* A document whose modules are not all there. */
#include "tests/object/workshop.h"

static const char pistons[] = SOURCE(
    typedef struct Piston { Part part; double bore; SHEAF_ARRAY(const char *) rings; sheaf_attachment *drawing; } Piston;
    static double power(const void *self) { return ((const Piston *)self)->bore; }
    SHEAF_CLASS(Piston, .super = "Part"); SHEAF_FIELD(Piston, bore); SHEAF_LIST(Piston, rings);
    SHEAF_REF(Piston, drawing, sheaf_attachment); SHEAF_IMPLEMENTS(Piston, Powered, .power = power););

static void save_with_a_piston(void)
{
    install("Pistons", pistons);
    Part *piston = add_part("Piston", "piston");
    set(piston, "bore", sheaf_double(86));
    assert_ok(sheaf_set_count(piston, "rings", 1, &error));
    set(piston, "rings[0]", sheaf_string("oil"));
    set(piston, "drawing", sheaf_ref(sheaf_attach_memory(doc, "drawing", "lines", 5, &error)));
    add_part("Part", "rod")->next = piston;
    add_part("Part", "pin")->next = piston;
    save();
}

static void assert_the_piston_is_whole(void)
{
    Part *piston = part_at(0);
    assert_false(sheaf_is_placeholder(piston));
    assert_true(SHEAF_AS(piston, Powered)->power(piston) == 86);
    assert_string_equal(string(piston, "rings[0]"), "oil");
    assert_int_equal(sheaf_attachment_size(reference(piston, "drawing")), 5);
    assert_true(part_at(1)->next == piston && part_at(2)->next == piston);
}

TEST(saving_without_a_module_loses_nothing)
{
    save_with_a_piston();
    hide("Pistons");
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "https://example.org/Pistons");
    const unsigned forms[] = {SHEAF_SAVE_TEXT, SHEAF_SAVE_ZIP};
    for (size_t i = 0; i < 2; i++) {
        assert_ok(reopen(SHEAF_OPEN_PARTIAL));
        Part *piston = part_at(0);
        assert_true(sheaf_is_placeholder(piston));
        assert_string_equal(sheaf_class_name(sheaf_class_of(piston)), "Part");
        assert_string_equal(sheaf_shape_name(sheaf_shape_of(piston)), "Piston");
        assert_null(SHEAF_AS(piston, Powered));
        assert_true(number(piston, "bore") == 86);
        assert_int_equal(status_of(sheaf_doc_report(doc), "Piston"), SHEAF_STATUS_MISSING);
        assert_saves_the_same_bytes();
        piston->mass += 1;
        assert_ok(sheaf_doc_save(doc, "engine.doc", forms[i], &error));
    }
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "https://example.org/Pistons");
    unhide("Pistons");
    assert_ok(reopen(0));
    assert_the_piston_is_whole();
    assert_true(part_at(0)->mass == 2);
}

TEST(with_loading_switched_off_no_module_runs)
{
    save_with_a_piston();
    assert_ok(reopen(SHEAF_OPEN_NO_MODULES));
    assert_false(is_mapped("Pistons.so"));
    assert_string_equal(part_at(0)->name, "piston");
    assert_saves_the_same_bytes();
}

typedef struct moves {
    const void *from, *to;
    int count;
} moves;

static void note_move(void *context, const void *old_object, void *new_object)
{
    moves *heard = context;
    *heard = (moves){old_object, new_object, heard->count + 1};
}

TEST(a_refresh_brings_placeholders_to_life)
{
    save_with_a_piston();
    hide("Pistons");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    Part *placeholder = part_at(0), *selected = placeholder, *rod = part_at(1);
    assert_ok(sheaf_doc_add_root(doc, &selected, &error));
    assert_ok(sheaf_set_user_data(placeholder, rod, &error));
    assert_ptr_equal(sheaf_doc_find(doc, 2), placeholder);
    placeholder->name = sheaf_strdup(doc, "edited");
    moves heard = {0};
    assert_ok(sheaf_doc_refresh(doc, note_move, &heard, &error));
    assert_int_equal(heard.count, 0);

    unhide("Pistons");
    assert_ok(sheaf_doc_refresh(doc, note_move, &heard, &error));
    assert_the_piston_is_whole();
    assert_true(heard.count == 1 && heard.from == placeholder && heard.to == part_at(0));
    assert_true(selected == part_at(0) && rod == part_at(1) && sheaf_doc_find(doc, 2) == selected);
    assert_string_equal(selected->name, "edited");
    assert_ptr_equal(sheaf_user_data(selected), rod);
    assert_true(sheaf_report_ok(sheaf_doc_report(doc)));

    hide("Pistons");
    assert_fails(sheaf_doc_refresh(doc, NULL, NULL, &error), SHEAF_ERROR_UNRESOLVED, "Piston");
    assert_the_piston_is_whole();
}

TEST(the_holder_of_a_typed_reference_is_a_placeholder_too)
{
    install("Pistons", pistons);
    install("Rods", SOURCE(
        typedef struct Piston { Part part; double bore; SHEAF_ARRAY(const char *) rings; void *drawing; } Piston;
        SHEAF_SHARED(Piston, .from = "example.org/Pistons");
        typedef struct Rod { Part part; Piston *piston; struct Rod *twin; } Rod;
        SHEAF_CLASS(Rod, .super = "Part"); SHEAF_REF(Rod, piston, Piston); SHEAF_REF(Rod, twin, Rod);));
    enum {
        CHAIN = 20000
    };
    add_part("Rod", "free");
    for (size_t i = 1; i <= CHAIN; i++)
        add_part("Rod", NULL);
    for (size_t i = 1; i < CHAIN; i++)
        set(part_at(i), "twin", sheaf_ref(part_at(i + 1)));
    set(part_at(CHAIN), "piston", sheaf_ref(add_part("Piston", "piston")));
    save();
    hide("Pistons");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_false(sheaf_is_placeholder(part_at(0)));
    assert_true(sheaf_is_placeholder(part_at(1)) && sheaf_is_placeholder(part_at(CHAIN)));
    assert_saves_the_same_bytes();
    assert_ok(sheaf_doc_save(doc, "engine.doc", SHEAF_SAVE_TEXT, &error));
    unhide("Pistons");
    assert_ok(reopen(0));
    assert_ptr_equal(reference(part_at(CHAIN), "piston"), part_at(CHAIN + 1));
}

TEST(the_root_must_be_what_was_asked_for)
{
    install("Pistons", pistons);
    sheaf_doc_set_root(doc, add_part("Piston", "root"));
    save();
    assert_fails(reopen(0), SHEAF_ERROR_TYPE, "its root is of class Piston from Pistons, and Engine was asked for");
    const char *names[] = {"Part", "Pistons/Piston", "example.org/Workshop/Part"};
    for (size_t i = 0; i < 3; i++) {
        sheaf_doc_close(sheaf_doc_open(runtime, "engine.doc", names[i], 0, &error));
        assert_ok(true);
    }
    assert_fails(sheaf_doc_open(runtime, "engine.doc", "Other/Piston", 0, &error), SHEAF_ERROR_TYPE, "Other/Piston");
    hide("Pistons");
    assert_fails(sheaf_doc_open(runtime, "engine.doc", "Piston", SHEAF_OPEN_PARTIAL, &error), SHEAF_ERROR_UNRESOLVED,
                 "Pistons");
}

static bool only_the_workshop(void *context, const char *vendor, const char *module, const char *class_name)
{
    (void)context, (void)vendor, (void)class_name;
    return module[0] == 'W' || module[0] == 'S';
}

TEST(a_host_can_restrict_what_a_document_brings_in)
{
    save_with_a_piston();
    assert_ok(reopen(SHEAF_OPEN_NO_MODULES));
    sheaf_open_options options = {.path = "engine.doc", .allow = only_the_workshop};
    assert_null(sheaf_doc_open_with(runtime, &options, &error));
    assert_int_equal(status_of(sheaf_error_report(error), "Piston"), SHEAF_STATUS_FORBIDDEN);
    assert_fails(false, SHEAF_ERROR_UNRESOLVED, "Piston");
    options.flags = SHEAF_OPEN_PARTIAL;
    sheaf_doc_close(doc);
    assert_ok(doc = sheaf_doc_open_with(runtime, &options, &error));
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_true(sheaf_is_placeholder(part_at(0)));
    assert_false(is_mapped("Pistons.so"));
}

TEST(checking_an_open_document_finds_a_value_that_does_not_fit)
{
    save_with_a_piston();
    set(part_at(0), "bore", sheaf_double(86.5));
    save();
    install("Pistons", SOURCE(typedef struct Piston { Part part; int bore; } Piston;
                              SHEAF_CLASS(Piston, .super = "Part"); SHEAF_FIELD(Piston, bore);));
    assert_ok(reopen(SHEAF_OPEN_NO_MODULES));
    sheaf_catalog *catalog = sheaf_runtime_catalog(runtime, &error);
    sheaf_report *report = sheaf_doc_check(doc, catalog, "engine.doc", 0, &error);
    assert_ok(report);
    assert_int_equal(status_of(report, "Piston"), SHEAF_STATUS_INCOMPATIBLE);
    assert_string_equal(sheaf_report_document(report), "engine.doc");
    assert_false(is_mapped("Pistons.so"));
    sheaf_report_free(report);
    sheaf_catalog_unref(catalog);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(saving_without_a_module_loses_nothing),
        WORKSHOP_TEST(with_loading_switched_off_no_module_runs),
        WORKSHOP_TEST(a_refresh_brings_placeholders_to_life),
        WORKSHOP_TEST(the_holder_of_a_typed_reference_is_a_placeholder_too),
        WORKSHOP_TEST(the_root_must_be_what_was_asked_for),
        WORKSHOP_TEST(a_host_can_restrict_what_a_document_brings_in),
        WORKSHOP_TEST(checking_an_open_document_finds_a_value_that_does_not_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
