/* A new module against several earlier releases: what only a history shows, and what is foretold of new documents. */
#include "tests/catalog/fixtures.h"

/* Builds the releases 1.0.0, 2.0.0 and so on, and judges the last against the others, which it gives newest first. */
static const char *judge(const char *const *sources, size_t count)
{
    const sheaf_module_info *modules[4];
    assert_in_range(count, 2, 4);
    for (size_t i = 0; i < count; i++) {
        const char *path = format("%zu/Fuel.so", i + 1);
        install(path, format("example.org/Fuel %zu.0.0", i + 1), sources[i]);
        modules[count - 1 - i] = sheaf_module_info_read(path, NULL);
        assert_string_equal(modules[count - 1 - i]->fault, "");
    }
    sheaf_catalog *catalog = catalog_in("m");
    const char *text = findings_text(sheaf_compat_releases(catalog, modules + 1, count - 1, modules[0], NULL));
    sheaf_catalog_unref(catalog);
    for (size_t i = 0; i < count; i++)
        sheaf_module_info_unref(modules[i]);
    assert_false(some_module_ran());
    return text;
}

#define JUDGE(...) judge((const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *))

#define DOT(...) \
    SOURCE(typedef struct Dot { double a, b, c; const char *text; } Dot; SHEAF_CLASS(Dot, __VA_ARGS__);)
#define HAS(...) "SHEAF_FIELD(Dot, " #__VA_ARGS__ ");"
#define LISTED(...) \
    SOURCE(typedef struct Dot { double a, b, c; sheaf_tag tag; } Dot; SHEAF_STRUCT(Dot, __VA_ARGS__); \
           typedef struct Path { SHEAF_ARRAY(Dot) dots; } Path; SHEAF_CLASS(Path); SHEAF_VALUES(Path, dots, Dot);)

TEST(a_name_is_not_to_be_used_again)
{
    assert_string_equal(JUDGE(DOT() HAS(a), DOT(), DOT() HAS(a)),
                        "breaks: Dot.a reuses a name that meant something else, and would get the old values; give it "
                        "another name (against 1.0.0)");
    assert_contains(JUDGE(DOT() HAS(b, .was = "a"), DOT() HAS(b) HAS(a)), "breaks: Dot.a reuses");
    assert_contains(JUDGE(DOT(.dropped = "a"), DOT() HAS(a)), "breaks: Dot.a reuses");
    assert_contains(JUDGE(LISTED() HAS(a) HAS(c), LISTED() HAS(c), LISTED() HAS(a) HAS(c)),
                    "breaks: Path.dots.a reuses");
    assert_contains(JUDGE(PLAIN(Pump, ), "", PLAIN(Pump, )), "breaks: Pump reuses");
    assert_contains(JUDGE(PLAIN(Feeder, .was = "Pump"), PLAIN(Feeder, ) PLAIN(Pump, )), "breaks: Pump reuses");
    assert_string_equal(JUDGE(DOT() HAS(a), DOT() HAS(b, .was = "a"), DOT() HAS(a, .was = "b")), "");
}

TEST(every_earlier_name_stays_listed)
{
    assert_string_equal(JUDGE(DOT() HAS(a), DOT() HAS(b, .was = "a"), DOT() HAS(c, .was = "b")),
                        "breaks: Dot.c was once called a, and its .was no longer says so; list every earlier name "
                        "(against 1.0.0, 2.0.0)");
    assert_string_equal(JUDGE(DOT() HAS(a), DOT() HAS(b, .was = "a"), DOT() HAS(c, .was = "a b")), "");
    assert_contains(JUDGE(PLAIN(B, .was = "A"), PLAIN(C, .was = "B")), "breaks: C was once called A");
}

TEST(a_forgotten_was_is_told_from_a_removal)
{
    assert_string_equal(JUDGE(DOT() HAS(a), DOT() HAS(b)), "breaks: Dot.a is gone and b is new; if that is a rename, "
                                                           "give it .was = \"a\", and otherwise put a in .dropped");
    assert_contains(JUDGE(LISTED() HAS(a), LISTED() HAS(b)), "breaks: Path.dots.a is gone and b is new");
    assert_lacks(JUDGE(DOT() HAS(a), DOT(.dropped = "a") HAS(b)), "breaks");
    assert_lacks(JUDGE(DOT() HAS(a), DOT() HAS(text)), "breaks");
    assert_lacks(JUDGE(DOT() HAS(a), DOT(), DOT() HAS(b)), "breaks");
    assert_lacks(JUDGE(DOT() HAS(a), DOT() HAS(a) HAS(b), DOT() HAS(b)), "breaks");
}

#define GRID(member) "typedef struct Grid { float " #member "; } Grid; SHEAF_CLASS(Grid); SHEAF_FIELD(Grid, m);"

TEST(what_earlier_releases_would_refuse_is_a_caution)
{
    assert_string_equal(JUDGE(DOT(), DOT(.version = 2)),
                        "caution: Dot is upgraded from version 1 to version 2, so earlier releases of Fuel refuse the "
                        "documents that this one saves (too-old)");
    assert_string_equal(JUDGE(DOT(), DOT() PLAIN(Pump, )),
                        "caution: Pump is new in documents, so earlier releases refuse those that have one");
    assert_contains(JUDGE(GRID(m[2]), GRID(m[4])),
                    "caution: Grid.m was float[2], and is now float[4]: earlier releases refuse");
    assert_string_equal(JUDGE(DOT() HAS(a), DOT() HAS(a) HAS(b)), "");
}

#define SUB(...) \
    SOURCE(typedef struct Sub { Dot dot; double a; } Sub; SHEAF_CLASS(Sub, .super = "Dot", __VA_ARGS__);)
#define SHARED_DOT SOURCE(SHEAF_SHARED(Dot, .from = "example.org/Fuel");)

TEST(a_field_that_moves_is_a_caution_where_a_journey_could_be_refused)
{
    assert_string_equal(JUDGE(DOT() SUB() "SHEAF_FIELD(Sub, a);", DOT() HAS(a) SUB()), "");
    assert_contains(JUDGE(DOT() SUB() "SHEAF_FIELD(Sub, a);", DOT(.version = 2) HAS(a) SUB()),
                    "caution: a moves from Sub to Dot, and one of them has a higher version");
    install("m/Subs.so", "b.example/Subs 1.0.0",
            "typedef struct Dot { double a, b, c; const char *text; } Dot;" SHARED_DOT SUB() "SHEAF_FIELD(Sub, a);");
    assert_contains(JUDGE(DOT() SHARED_DOT, DOT() SHARED_DOT HAS(a)),
                    "caution: Dot.a is new, and Sub of Subs has or had a field of that name");
}

#define HOLDER(...) SOURCE(typedef struct Holder { void *helper; } Holder; SHEAF_CLASS(Holder, __VA_ARGS__);)

TEST(a_class_that_only_a_migration_needs_may_go)
{
    const char *old = PLAIN(Helper, ) HOLDER() "SHEAF_REF(Holder, helper, void);";
    const char *text = JUDGE(old, HOLDER(.dropped = "helper"));
    assert_contains(text, "caution: Helper is obsolete");
    assert_lacks(text, "breaks");
    assert_contains(JUDGE(old, HOLDER()), "breaks: documents with Helper no longer open (missing)");
}

#define SYNTH(...) \
    SOURCE(typedef enum Wave { __VA_ARGS__ } Wave; SHEAF_ENUM(Wave, __VA_ARGS__); typedef struct Synth { Wave wave; } Synth; SHEAF_CLASS(Synth);)
#define CHOICE(...) SOURCE(SHEAF_CHOICE(Synth, wave, Wave, __VA_ARGS__);)
#define WAS(name, earlier) SOURCE(SHEAF_ENUMERATOR(Wave, name, .was = #earlier);)

TEST(choices_go_by_their_names)
{
    const char *first = SYNTH(SINE, SAW) CHOICE();
    assert_string_equal(JUDGE(first, SYNTH(NOISE, SAW, SINE) CHOICE()), "");
    assert_string_equal(JUDGE(first, SYNTH(SINE, RAMP) WAS(RAMP, SAW) CHOICE()), "");
    assert_contains(JUDGE(first, SYNTH(SINE) CHOICE()), "caution: the choice SAW of Synth.wave is gone");
    assert_contains(JUDGE(first, SYNTH(SINE, RAMP) CHOICE()),
                    "breaks: the choice SAW of Synth.wave is gone, and the new RAMP");
    assert_contains(JUDGE(first, SYNTH(SINE) CHOICE(), first), "breaks: the choice SAW of Synth.wave reuses");
    assert_contains(JUDGE(SYNTH(RAMP) WAS(RAMP, SAW) CHOICE(), SYNTH(TOOTH) WAS(TOOTH, RAMP) CHOICE()),
                    "breaks: the choice TOOTH of Synth.wave was once called SAW");
    const char *number = SYNTH(SINE, SAW) "SHEAF_FIELD(Synth, wave);";
    assert_contains(JUDGE(number, first), "cannot become choice Wave; say with .numbers");
    assert_lacks(JUDGE(number, SYNTH(SINE, SAW) CHOICE(.numbers = "SINE SAW")), "breaks");
}

TEST(a_matrix_keeps_its_cells_or_breaks)
{
    assert_string_equal(JUDGE(GRID(m[9]), GRID(m[3][3])), "");
    assert_contains(JUDGE(GRID(m[9]), GRID(m[4][4])), "breaks: Grid.m was float[9], and cannot become float[4][4]");
    assert_contains(JUDGE(GRID(m[3][3]), GRID(m[4][4])), "caution: Grid.m was float[3][3], and is now float[4][4]");
}

#define TAG "SHEAF_TAG(Dot, tag);"

TEST(a_new_member_wants_an_initial_value_and_a_tag)
{
    assert_string_equal(JUDGE(LISTED() TAG HAS(a), LISTED() TAG HAS(a) HAS(b, .initial = 1)), "");
    assert_string_equal(JUDGE(LISTED() TAG HAS(a), LISTED() TAG HAS(a) HAS(b)),
                        "caution: Path.dots.b is new and has no .initial, so it is zero in the items of old documents");
    assert_contains(JUDGE(LISTED() HAS(a), LISTED() TAG HAS(a) HAS(b, .initial = 1)),
                    "caution: Path.dots.b is new in a struct that had no SHEAF_TAG");
}

#define MIGRATES(number) .version = number, .migrate = hook

TEST(hooks_are_judged_by_what_they_would_be_given)
{
    const char *alone = "typedef struct Sub { double a; } Sub; SHEAF_CLASS(Sub); SHEAF_FIELD(Sub, a);";
    const char *unsaid = IDLE_HOOK DOT(MIGRATES(3)) HAS(a) SUB(),
               *said = IDLE_HOOK DOT(MIGRATES(3)) HAS(a) SUB(.joined = "Dot@3");
    assert_contains(JUDGE(alone, unsaid), "its migrate hook runs on them from version 1, unless .joined");
    assert_lacks(JUDGE(alone, said), ".joined");
    assert_contains(JUDGE(alone, said, unsaid), "breaks: Dot came into the ancestry of Sub with version 3");

    const char *below = DOT() SUB() "SHEAF_FIELD(Sub, a);";
    assert_contains(JUDGE(below, IDLE_HOOK DOT(MIGRATES(2)) HAS(a) SUB(MIGRATES(2))), "if both hooks change it");
    assert_lacks(JUDGE(below, IDLE_HOOK DOT(MIGRATES(2)) HAS(a) SUB(MIGRATES(2), .reads = "Dot@1")), "both hooks");

    const char *text = JUDGE(DOT() PLAIN(Tank, ), DOT() PLAIN(Tank, .version = 2),
                             IDLE_HOOK DOT(MIGRATES(2), .reads = "Tank@2") PLAIN(Tank, .version = 2));
    assert_contains(text, "breaks: documents with Dot no longer open (incompatible): the migrate hook of Dot reads "
                          "Tank@2, and the document has version 1");
    assert_lacks(text, "the document has version 2");
    assert_contains(JUDGE(DOT(), IDLE_HOOK DOT(MIGRATES(2), .reads = "Part@1")),
                    "caution: the migrate hook of Dot reads Part@1");
    assert_contains(
        JUDGE(PLAIN(Pump, ),
              "typedef struct Pump { char *size; } Pump; SHEAF_CLASS(Pump, .version = 2); SHEAF_FIELD(Pump, size);"),
        "breaks: Pump.size was int32, and cannot become string; the raised .version needs a .migrate hook");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_name_is_not_to_be_used_again),
        SCRATCH_TEST(every_earlier_name_stays_listed),
        SCRATCH_TEST(a_forgotten_was_is_told_from_a_removal),
        SCRATCH_TEST(what_earlier_releases_would_refuse_is_a_caution),
        SCRATCH_TEST(a_field_that_moves_is_a_caution_where_a_journey_could_be_refused),
        SCRATCH_TEST(a_class_that_only_a_migration_needs_may_go),
        SCRATCH_TEST(choices_go_by_their_names),
        SCRATCH_TEST(a_matrix_keeps_its_cells_or_breaks),
        SCRATCH_TEST(a_new_member_wants_an_initial_value_and_a_tag),
        SCRATCH_TEST(hooks_are_judged_by_what_they_would_be_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
