/* What a new module breaks. */
#include "tests/catalog/fixtures.h"

#define FUEL "example.org/Fuel 1.0.0"

/* With nothing else installed. `old` is a module, or the document "doc". */
static const char *against(const char *old, const char *identity, const char *declarations)
{
    install("new/Fuel.so", identity, declarations);
    sheaf_search *search = search_in("");
    assert_true(sheaf_search_set_host_file(search, NULL, NULL));
    sheaf_catalog *catalog = sheaf_search_scan(search, NULL);
    sheaf_runtime *runtime = runtime_in("");
    sheaf_manifest *manifest = strcmp(old, "doc") == 0 ? sheaf_manifest_read(runtime, old, NULL) : NULL;
    const sheaf_module_info *before = sheaf_module_info_read(old, NULL),
                            *next = sheaf_module_info_read("new/Fuel.so", NULL);
    const char *text = findings_text(manifest ? sheaf_compat_manifest(catalog, manifest, next, NULL)
                                              : sheaf_compat_module(catalog, before, next, NULL));
    sheaf_module_info_unref(before);
    sheaf_module_info_unref(next);
    sheaf_manifest_free(manifest);
    sheaf_runtime_unref(runtime);
    sheaf_catalog_unref(catalog);
    sheaf_search_free(search);
    assert_false(some_module_ran());
    return text;
}

#define PUMP(member, ...) \
    PART "typedef struct Pump { Part part; " #member "; } Pump; SHEAF_CLASS(Pump, .super = \"Part\");" #__VA_ARGS__

static void check_documents(const char *old)
{
    assert_string_equal(against(old, FUEL, PUMP(int flow, SHEAF_FIELD(Pump, flow, .was = "size");)), "");
    assert_string_equal(
        against(old, FUEL, PUMP(long size, SHEAF_FIELD(Pump, size);)),
        "caution: Pump.size was int32, and is now int64: earlier releases refuse a value that does not fit");
    assert_string_equal(against(old, FUEL, PUMP(short size, SHEAF_FIELD(Pump, size);)),
                        "caution: Pump.size was int32, and is now int16: not every value fits");
    assert_string_equal(
        against(old, FUEL, PUMP(char *size, SHEAF_FIELD(Pump, size);)),
        "breaks: Pump.size was int32, and cannot become string; that takes a higher .version and a .migrate hook");
    assert_contains(against(old, FUEL, PUMP(int flow, )), "caution: Pump.size is gone");
    assert_contains(against(old, FUEL, PLAIN(Pump, )), "breaks: Pump is no longer a subclass of Part");
    assert_contains(against(old, FUEL, ""), "breaks: documents with Pump no longer open (missing)");
    assert_contains(against(old, "b.example/Fuel 2.0.0", PART A_PART(Pump, )), "(conflict)");
    assert_string_equal(against(old, "b.example/Fuel 2.0.0 .was = \"example.org/Fuel\"", PART A_PART(Pump, )),
                        "caution: Pump is recorded as a class of b.example/Fuel, so earlier releases of Fuel refuse "
                        "the documents that this one saves");
}

TEST(for_the_old_modules_documents)
{
    install("old/Fuel.so", FUEL, PART A_PART(Pump, ));
    check_documents("old/Fuel.so");
}

TEST(for_one_document)
{
    install("old/Fuel.so", FUEL, PART A_PART(Pump, ));
    install("old/Spark.so", "example.org/Spark 1.0.0", PLAIN(Plug, ));
    save_with("doc", "old", "Pump Plug");
    check_documents("doc");
    assert_string_equal(against("doc", "example.org/Other 1.0.0", ""),
                        "caution: the document uses no class of example.org/Other");
}

#define API(members) SOURCE(typedef struct Api { members } Api; static const Api api; SHEAF_EXPORT(Api, api);)
#define BASE(members, layout_number) \
    SOURCE(typedef struct Base { members } Base; SHEAF_CLASS(Base); SHEAF_FIELD(Base, a); \
           SHEAF_SHARED(Base, .from = "example.org/Fuel", .layout = layout_number);)

TEST(for_subclasses_and_importers)
{
    install("Old.so", FUEL, API(int a; int b;) BASE(int a; int spare;, 1) "SHEAF_IMPLEMENTS(Base, Api, .a = 1);");
    assert_string_equal(against("Old.so", "example.org/Fuel 1.1.0",
                                API(int a; int b; int c;) BASE(
                                    int a; int b;, 1) "SHEAF_FIELD(Base, b); SHEAF_IMPLEMENTS(Base, Api, .a = 1);"),
                        "");
    const char *text = against("Old.so", FUEL, API(int a;) BASE(int spare; int a;, 1));
    assert_contains(text, "breaks: Base.a has moved");
    assert_contains(text, "breaks: the table Api has lost members");
    assert_contains(text, "breaks: Base no longer has the protocol Api");
    text = against("Old.so", "example.org/Fuel 2.0.0", API(int a; int b;) BASE(int spare; int a;, 2));
    assert_contains(text, "built against layout 1 of Base, and Fuel 2.0.0 has layout 2");
    assert_contains(text, "the table Api 2.0.0 does not stand in for 1.0.0");
}

#define BOX(point)                                                           \
    "typedef struct Point { int x, z; } Point; SHEAF_FIELD(Point, x);" point \
    "typedef struct Box { Point at; } Box; SHEAF_CLASS(Box); SHEAF_VALUE(Box, at, Point);"

TEST(for_a_value_struct_that_drops_a_member)
{
    install("Old.so", FUEL, BOX("SHEAF_STRUCT(Point); SHEAF_FIELD(Point, z);"));
    assert_contains(against("Old.so", FUEL, BOX("SHEAF_STRUCT(Point, .dropped = \"z\");")),
                    "caution: Box.at.z is dropped");
}

TEST(for_a_host_that_shares_its_structs)
{
    assert_string_equal(against("/proc/self/exe", FUEL, PART A_PART(Pump, )), "");
    assert_contains(
        against("/proc/self/exe", FUEL,
                "typedef struct Part { double mass; } Part; SHEAF_SHARED(Part, .from = \"example.org/Shop\");" A_PART(
                    Pump, )),
        "breaks: new/Fuel.so was built against a struct Part of 8 bytes");
    assert_contains(against("/proc/self/exe", FUEL, PLAIN(Shelf, )), "caution: Shelf is also a class of Shop");
    assert_contains(against("/proc/self/exe", "example.org/Shop 1.1.0", ""), "documents with Shelf no longer open");
}

TEST(only_a_copy_of_the_same_module_shadows)
{
    install("old/Fuel.so", "example.org/Fuel 2.0.0", PLAIN(Pump, ));
    assert_contains(against("old/Fuel.so", FUEL, PLAIN(Pump, )), "the old copy shadows it");
    assert_lacks(against("old/Fuel.so", "example.org/Pumps 1.0.0", PLAIN(Pump, )), "shadows");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(for_the_old_modules_documents),      SCRATCH_TEST(for_one_document),
        SCRATCH_TEST(for_subclasses_and_importers),       SCRATCH_TEST(for_a_value_struct_that_drops_a_member),
        SCRATCH_TEST(for_a_host_that_shares_its_structs), SCRATCH_TEST(only_a_copy_of_the_same_module_shadows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
