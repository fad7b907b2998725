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

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_name_is_not_to_be_used_again),
        SCRATCH_TEST(every_earlier_name_stays_listed),
        SCRATCH_TEST(a_forgotten_was_is_told_from_a_removal),
        SCRATCH_TEST(what_earlier_releases_would_refuse_is_a_caution),
        SCRATCH_TEST(a_field_that_moves_is_a_caution_where_a_journey_could_be_refused),
        SCRATCH_TEST(a_class_that_only_a_migration_needs_may_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
