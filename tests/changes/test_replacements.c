/* sheaf_replace. What it makes is held to a document in which the objects were of the new class from the start. */
#include "tests/history/crash.h"
#include "tests/object/workshop.h"

#include <string.h>

enum {
    FIRST = 1000,
    SECOND,
    CHILD
};

static void install_both(void)
{
    install("Retired", SOURCE(
        typedef enum Fuel { DIESEL, PETROL, COAL } Fuel; SHEAF_ENUM(Fuel, DIESEL, PETROL, COAL);
        typedef struct Vane { float angle; int wear; } Vane;
        SHEAF_STRUCT(Vane); SHEAF_FIELD(Vane, angle); SHEAF_FIELD(Vane, wear);
        typedef struct Turbo { Part part; int boost; double size; Fuel fuel; SHEAF_ARRAY(Vane) vanes;
                               struct Turbo *twin; void *child; } Turbo;
        SHEAF_CLASS(Turbo, .super = "Part", .version = 7); SHEAF_FIELD(Turbo, boost, .unit = "bar");
        SHEAF_FIELD(Turbo, size); SHEAF_CHOICE(Turbo, fuel, Fuel); SHEAF_VALUES(Turbo, vanes, Vane);
        SHEAF_REF(Turbo, twin, Turbo); SHEAF_REF(Turbo, child, void);
        typedef struct Mount { Part part; Turbo *turbo; } Mount;
        SHEAF_CLASS(Mount, .super = "Part"); SHEAF_REF(Mount, turbo, Turbo);
        typedef struct Twincharger { Turbo turbo; } Twincharger; SHEAF_CLASS(Twincharger, .super = "Turbo");));
    install("Current", SOURCE(
        typedef enum Kind { PETROL, GAS, DIESEL } Kind; SHEAF_ENUM(Kind, PETROL, GAS, DIESEL);
        typedef struct Blade { double pitch; int polish; sheaf_tag tag; } Blade;
        SHEAF_STRUCT(Blade); SHEAF_TAG(Blade, tag); SHEAF_FIELD(Blade, pitch); SHEAF_FIELD(Blade, polish, .initial = 4);
        typedef struct Blower { Part part; SHEAF_ARRAY(Blade) blades; Kind fuel; short boost; float diameter; int noise;
                                struct Blower *twin; void *child; } Blower;
        static bool never(void *self, const void *old, unsigned version, sheaf_error **error) {
            (void)self, (void)old, (void)version;
            return sheaf_fail(error, "migrated");
        }
        static bool check(void *self, sheaf_error **error) {
            return ((Blower *)self)->boost != 13 || sheaf_fail(error, "unlucky");
        }
        SHEAF_CLASS(Blower, .super = "Part", .version = 9, .migrate = never, .did_open = check, .dropped = "size");
        SHEAF_VALUES(Blower, blades, Blade); SHEAF_CHOICE(Blower, fuel, Kind); SHEAF_FIELD(Blower, boost, .unit = "bar");
        SHEAF_FIELD(Blower, diameter); SHEAF_FIELD(Blower, noise, .initial = 80); SHEAF_REF(Blower, twin, Blower);
        SHEAF_REF(Blower, child, void);
        typedef struct Loose { int boost; } Loose; SHEAF_CLASS(Loose); SHEAF_FIELD(Loose, boost, .unit = "psi");
        typedef struct Cache { Part part; void *held, *cached; } Cache;
        static bool put(void *self, sheaf_error **error) { (void)error; ((Cache *)self)->held = ((Cache *)self)->cached; return true; }
        static bool take(void *self, sheaf_error **error) { (void)error; ((Cache *)self)->cached = ((Cache *)self)->held; return true; }
        SHEAF_CLASS(Cache, .super = "Part", .will_save = put, .did_open = take); SHEAF_REF(Cache, held, void);));
}

static const sheaf_replacement to_blower = {"Turbo", .to = "Blower", .dropped = "vanes.wear",
                                            .renamed = "size=diameter vanes=blades vanes.angle=blades.pitch"};

static void *object(uint64_t id)
{
    return sheaf_doc_find(doc, id);
}

/* Two that refer to each other, of the old class or the new. */
static void add_pair(bool is_new)
{
    for (uint64_t id = FIRST; id <= SECOND; id++) {
        Part *part;
        assert_ok(part = sheaf_new_with_id(doc, is_new ? "Blower" : "Turbo", id, &error));
        assert_true(SHEAF_APPEND(doc, engine()->parts, part));
        set(part, "name", sheaf_string(id == FIRST ? "left" : "right"));
        set(part, "boost", sheaf_uint(id));
        set(part, is_new ? "diameter" : "size", sheaf_double(0.5));
        set(part, "fuel", sheaf_string(id == FIRST ? "DIESEL" : "PETROL"));
        assert_ok(sheaf_set_count(part, is_new ? "blades" : "vanes", 2, &error));
        set(part, is_new ? "blades[1].pitch" : "vanes[1].angle", sheaf_int(30));
    }
    set(object(FIRST), "twin", sheaf_ref(object(SECOND)));
    set(object(SECOND), "twin", sheaf_ref(object(FIRST)));
    set(object(FIRST), "child", sheaf_ref(sheaf_new_with_id(doc, "Part", CHILD, &error)));
    set(object(CHILD), "next", sheaf_ref(object(SECOND)));
    set(object(CHILD), "watched", sheaf_ref(object(FIRST)));
}

static const char *text_of(sheaf_doc *of)
{
    size_t size;
    char *bytes = sheaf_doc_save_memory(of, &size, SHEAF_SAVE_TEXT | SHEAF_SAVE_SORTED, &error);
    assert_ok(bytes);
    const char *text = format("%.*s", (int)size, bytes);
    sheaf_free(bytes);
    return text;
}

/* Saves the old pair, and gives the text of the new. */
static const char *prepare(void)
{
    install_both();
    save();
    add_pair(true);
    const char *expected = text_of(doc);
    assert_ok(reopen(0));
    add_pair(false);
    save();
    return expected;
}

/* A line for each finding, or NULL. */
static const char *replace(const sheaf_replacement *replacements, size_t count)
{
    sheaf_findings *findings = sheaf_replace(doc, replacements, count, NULL, NULL, &error);
    const char *lines = findings ? "" : NULL;
    const sheaf_finding *each;
    for (size_t i = 0; findings && (each = sheaf_findings_at(findings, i)); i++)
        lines = format("%s%s: %s\n", lines, sheaf_finding_kind_name(each->kind), each->message);
    sheaf_findings_free(findings);
    return lines;
}

static void assert_refused(sheaf_replacement replacement, sheaf_code code, const char *words)
{
    const char *before = text_of(doc);
    assert_fails(replace(&replacement, 1), code, words);
    assert_ok(sheaf_doc_verify(doc, &error));
    assert_string_equal(text_of(doc), before);
}

TEST(live_objects_and_placeholders_become_what_they_would_have_been)
{
    const char *expected = prepare();
    static const unsigned ways[] = {0, SHEAF_OPEN_PARTIAL, SHEAF_OPEN_NO_MODULES};
    for (size_t i = 0; i < 3; i++) {
        if (i == 1)
            hide("Retired");
        assert_ok(reopen(ways[i]));
        assert_int_equal(sheaf_is_placeholder(object(FIRST)), i > 0);
        assert_string_equal(replace(&to_blower, 1), "lost: the values of Turbo.vanes.wear are dropped\n"
                                                    "caution: Blower.blades.polish gets its default\n"
                                                    "caution: Blower.noise gets its default\n");
        assert_ok(sheaf_doc_verify(doc, &error));
        assert_string_equal(text_of(doc), expected);
        assert_string_equal(replace(&to_blower, 1), "");
    }
}

TEST(nothing_is_lost_or_changed_unasked)
{
    prepare();
    assert_refused(
        (sheaf_replacement){"Turbo", .to = "Blower"}, SHEAF_ERROR_TYPE,
        "Turbo cannot become Blower:\n  Blower has no field size; rename size to one that it has, or drop it\n"
        "  Blower has no field vanes;");
    sheaf_replacement wrong = to_blower;
    wrong.dropped = NULL;
    assert_refused(wrong, SHEAF_ERROR_TYPE, "Blower has no field blades.wear");
    wrong.dropped = "vanes";
    wrong.renamed = "size=boost";
    assert_refused(wrong, SHEAF_ERROR_TYPE, "both Turbo::boost and Turbo::size would go to boost");
    wrong.renamed = "size=mass";
    assert_refused(wrong, SHEAF_ERROR_TYPE, "both Part::mass and Turbo::size would go to mass");
    wrong.renamed = "size=blades";
    assert_refused(wrong, SHEAF_ERROR_TYPE, "size is double, which cannot become list of");
    wrong.renamed = "size";
    assert_refused(wrong, SHEAF_ERROR_USAGE, "a renaming is old=new");
    assert_refused((sheaf_replacement){"Turbo", .to = "Loose"}, SHEAF_ERROR_TYPE,
                   "boost is in bar, and would be read in psi");
    assert_refused((sheaf_replacement){"Turbo", .to = "Nothing"}, SHEAF_ERROR_UNRESOLVED, "Nothing");
    assert_refused((sheaf_replacement){"Turbo", .to = "sheaf_dictionary"}, SHEAF_ERROR_USAGE, "is built in");
    assert_refused((sheaf_replacement){.to = "Blower"}, SHEAF_ERROR_USAGE, "needs `from` or `objects`");
    assert_refused((sheaf_replacement){.from = "Engine"}, SHEAF_ERROR_TYPE, "can be replaced but not removed");

    set(object(SECOND), "boost", sheaf_int(13));
    assert_refused(to_blower, SHEAF_ERROR_HOOK, "unlucky");
    set(object(SECOND), "size", sheaf_double(0.1));
    assert_refused(to_blower, SHEAF_ERROR_TYPE,
                   "object 1001, of class Turbo: a value would change in the new diameter");
    set(object(FIRST), "fuel", sheaf_string("COAL"));
    assert_refused(to_blower, SHEAF_ERROR_TYPE, "COAL is not among the choices of the new fuel");
}

TEST(typed_references_stay_valid)
{
    prepare();
    sheaf_replacement one = to_blower;
    one.objects = (void *[]){object(FIRST)};
    one.count = 1;
    assert_refused(one, SHEAF_ERROR_TYPE,
                   "twin is for objects of class Blower, and object 1001 would be of class Turbo");
    assert_refused((sheaf_replacement){"Turbo", .to = "Loose", .renamed = "boost=boost",
                                       .dropped = "name mass next watched size fuel vanes twin child"},
                   SHEAF_ERROR_TYPE, "is for objects of class Part, and object 1000 would be of class Loose");
    set(add_part("Mount", "mount"), "turbo", sheaf_ref(object(FIRST)));
    save();
    assert_refused(to_blower, SHEAF_ERROR_TYPE, "of class Mount: turbo is for objects of class Turbo");
    hide("Retired");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_refused(to_blower, SHEAF_ERROR_TYPE, "of class Mount: turbo is for objects of class Turbo");
    assert_ok(replace((sheaf_replacement[]){to_blower, {.from = "Retired/Mount"}}, 2));
    assert_int_equal(engine()->parts.count, 2);
    save();
    assert_ok(reopen(0));
}

TEST(an_ancestor_may_take_the_place_and_a_subclass_stays)
{
    prepare();
    add_part("Twincharger", "both");
    sheaf_replacement to_part = {"Turbo", .to = "Part", .dropped = "boost size fuel vanes twin child"};
    const char *findings = replace(&to_part, 1);
    assert_ok(findings);
    assert_contains(findings, "caution: the objects of Twincharger, a subclass of Turbo, stay\n");
    assert_contains(findings, "lost: the root no longer reaches 1 object of Part\n");
    assert_string_equal(sheaf_shape_name(sheaf_shape_of(part_at(1))), "Part");
    assert_string_equal(part_at(1)->name, "right");
    assert_string_equal(sheaf_shape_name(sheaf_shape_of(part_at(2))), "Twincharger");
}

static void install_gauges(int version)
{
    install_release("Gauges", format("%d.0.0", version),
                    format(SOURCE(
        typedef struct Gauge { double value; } Gauge; typedef struct Dial { Gauge gauge; } Dial;
        SHEAF_CLASS(Gauge, .version = %d); SHEAF_FIELD(Gauge, value); SHEAF_CLASS(Dial, .super = "Gauge");), version));
}

TEST(a_name_must_mean_one_class_and_a_common_ancestor_one_version)
{
    install_gauges(1);
    install("Others", "typedef struct Dial { int x; } Dial; SHEAF_CLASS(Dial); SHEAF_FIELD(Dial, x);");
    engine()->extra = sheaf_new(doc, "Gauges/Dial", &error);
    save();
    assert_ok(sheaf_new(doc, "Others/Dial", &error));
    assert_refused((sheaf_replacement){.from = "Dial"}, SHEAF_ERROR_USAGE, "name one of them in full");
    install_gauges(2);
    assert_ok(reopen(SHEAF_OPEN_NO_MODULES));
    assert_refused((sheaf_replacement){"Dial", .to = "Gauge"}, SHEAF_ERROR_TYPE, "needs its migration first");
}

static void count_move(void *context, const void *old_object, void *new_object)
{
    assert_true(!new_object || sheaf_id(new_object) == sheaf_id(old_object));
    ((int *)context)[new_object != NULL]++;
}

TEST(roots_states_and_private_state_follow)
{
    prepare();
    void *variable = object(FIRST), *cache = add_part("Cache", "cache");
    assert_ok(sheaf_doc_add_root(doc, &variable, &error) && sheaf_set_user_data(variable, &variable, &error));
    set(cache, "held", sheaf_ref(variable));
    sheaf_state *before = sheaf_state_capture(doc, (void *[]){variable, engine()}, 2, &error);
    set(variable, "boost", sheaf_int(1 << 20));
    sheaf_state *unfit = sheaf_state_capture(doc, &variable, 1, &error);
    set(variable, "boost", sheaf_int(5));
    assert_refused(to_blower, SHEAF_ERROR_TYPE, "object 1000 (in an undo state)");
    sheaf_state_free(unfit);

    int moves[2] = {0};
    sheaf_findings_free(sheaf_replace(doc, (sheaf_replacement[]){to_blower, {.objects = (void *[]){object(CHILD)}, 1}},
                                      2, count_move, moves, &error));
    assert_ok(moves[0] == 1 && moves[1] == 2);
    assert_true(variable == object(FIRST) && sheaf_user_data(variable) == &variable && !reference(variable, "child"));
    save();
    assert_ptr_equal(reference(cache, "held"), variable);
    assert_ok(sheaf_state_restore(before, &error) && sheaf_doc_verify(doc, &error));
    assert_true(number(variable, "boost") == FIRST && number(variable, "blades[1].pitch") == 30);
    sheaf_doc_remove_root(doc, &variable);
}

static void reopen_with(const sheaf_options *options)
{
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    assert_ok(runtime = sheaf_runtime_new(options, &error));
    assert_ok(sheaf_runtime_add_path(runtime, "modules", &error));
    assert_ok(doc = sheaf_doc_open(runtime, "engine.doc", NULL, SHEAF_OPEN_PARTIAL, &error));
}

TEST(removing_is_undone_and_replacing_ends_undo)
{
    const char *expected = prepare();
    hide("Retired");
    reopen_with(&(sheaf_options){.host = SHEAF_THIS_MODULE, .journal_folder = TEST_JOURNALS});
    sheaf_history *history = sheaf_history_new(doc, NULL, &error);
    const char *original = text_of(doc);
    assert_string_equal(replace(&(sheaf_replacement){.from = "Turbo"}, 1),
                        "lost: the root no longer reaches 1 object of Part\n");
    assert_int_equal(engine()->parts.count, 0);
    assert_ok(sheaf_history_commit(history, "Remove", &error) && would_be_recovered(doc, "engine.doc"));
    assert_ok(sheaf_history_undo(history, &error));
    assert_string_equal(text_of(doc), original);

    assert_refused((sheaf_replacement){"Turbo", .to = "Blower"}, SHEAF_ERROR_TYPE, "has no field");
    assert_true(sheaf_history_redo_count(history) == 1 && !sheaf_history_is_modified(history));
    assert_ok(replace(&to_blower, 1));
    assert_true(sheaf_history_redo_count(history) == 0 && sheaf_history_is_modified(history));
    assert_int_equal(sheaf_history_horizon(history), SHEAF_HORIZON_MIGRATION);
    assert_true(would_be_recovered(doc, "engine.doc"));
    set(object(FIRST), "noise", sheaf_int(1));
    assert_ok(sheaf_history_commit(history, "Quieten", &error) && would_be_recovered(doc, "engine.doc"));
    assert_ok(sheaf_history_undo(history, &error));
    assert_string_equal(text_of(doc), expected);
}

TEST(without_memory_it_is_all_or_nothing)
{
    const char *expected = prepare(), *original = text_of(doc);
    hide("Retired");
    static counting_allocator counter;
    reopen_with(&(sheaf_options){.host = SHEAF_THIS_MODULE, .allocator = counting(&counter)});
    assert_ok(sheaf_new(doc, "Loose", &error));
    for (long attempt = 1;; attempt++) {
        counter.fail_at = counter.calls + attempt;
        bool ok = replace(&to_blower, 1) != NULL;
        counter.fail_at = 0;
        sheaf_doc_clear_error(doc);
        assert_true(ok || sheaf_error_code(error) == SHEAF_ERROR_MEMORY);
        sheaf_error_free(error);
        error = NULL;
        bool is_replaced = !sheaf_is_placeholder(object(FIRST));
        assert_string_equal(text_of(doc), is_replaced ? expected : original);
        if (is_replaced)
            break;
        assert_false(ok);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(live_objects_and_placeholders_become_what_they_would_have_been),
        WORKSHOP_TEST(nothing_is_lost_or_changed_unasked),
        WORKSHOP_TEST(typed_references_stay_valid),
        WORKSHOP_TEST(an_ancestor_may_take_the_place_and_a_subclass_stays),
        WORKSHOP_TEST(a_name_must_mean_one_class_and_a_common_ancestor_one_version),
        WORKSHOP_TEST(roots_states_and_private_state_follow),
        WORKSHOP_TEST(removing_is_undone_and_replacing_ends_undo),
        WORKSHOP_TEST(without_memory_it_is_all_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
