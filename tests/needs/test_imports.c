/* A document records what its modules imported, and SHEAF_OPEN_EXACT holds it to that. */
#include "tests/support/support.h"

#include <string.h>

#define TABLES                                                                                          \
    "typedef struct Geometry { int release; } Geometry; typedef struct Digits { int release; } Digits;" \
    "SHEAF_SHARED(Geometry, .layout = 1); SHEAF_SHARED(Digits, .layout = 1);"

static void build_exporter(const char *name, const char *table, int minor, const char *more)
{
    build_module(format("m/%s-%d.so", name, minor),
                 format(TABLES "SHEAF_MODULE(%s, .version = \"1.%d.0\", .vendor = \"x.example\","
                               ".url = \"https://x.example/%s\");"
                               "static const %s table = {%d}; SHEAF_EXPORT(%s, table); %s",
                        name, minor, name, table, minor, table, more));
}

static void build_maths(int minor)
{
    build_exporter("Maths", "Geometry", minor, "static const Digits *digits; SHEAF_IMPORT(Digits, digits);");
}

/* Gauges imports Maths, which imports Numbers. A Gauge tells on opening which Maths it got. */
static void build_modules(const char *import_options)
{
    build_exporter("Numbers", "Digits", 0, "");
    build_maths(0);
    build_module("m/Gauges.so",
                 format(TABLES "SHEAF_MODULE(Gauges, .version = \"1.0.0\", .vendor = \"x.example\");"
                               "static const Geometry *geometry; SHEAF_IMPORT(Geometry, geometry %s);"
                               "typedef struct Gauge { int seen, size; } Gauge;"
                               "static bool did_open(void *self, sheaf_error **error)"
                               "{ ((Gauge *)self)->seen = geometry ? geometry->release : -1; return true; }"
                               "SHEAF_CLASS(Gauge, .did_open = did_open); SHEAF_FIELD(Gauge, size);"
                               "typedef struct Dial { Gauge gauge; } Dial; SHEAF_CLASS(Dial, .super = \"Gauge\");",
                        import_options));
}

static sheaf_runtime *new_runtime(void)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime;
    assert_ok(runtime = sheaf_runtime_new(NULL, &error));
    assert_ok(sheaf_runtime_add_path(runtime, "m", &error));
    return runtime;
}

static void save_dial(const char *path)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = new_runtime();
    sheaf_doc *doc = sheaf_doc_new(runtime, NULL);
    void *dial;
    assert_ok(dial = sheaf_new(doc, "Dial", &error));
    sheaf_doc_set_root(doc, dial);
    assert_ok(sheaf_doc_save(doc, path, 0, &error));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

/* Gives the release of Maths that served. */
static int reopen(const char *path, unsigned flags, const char *save_to)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = new_runtime();
    sheaf_doc *doc;
    assert_ok(doc = sheaf_doc_open(runtime, path, NULL, flags, &error));
    int seen = sheaf_is_placeholder(sheaf_doc_root(doc)) ? -2 : *(int *)sheaf_doc_root(doc);
    if (save_to)
        assert_ok(sheaf_doc_save(doc, save_to, 0, &error));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    return seen;
}

static const char *imports_of(const char *path, size_t generation)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = new_runtime();
    sheaf_manifest *manifest;
    assert_ok(manifest = sheaf_manifest_read(runtime, path, &error));
    const char *list = "";
    const sheaf_provider *import;
    for (size_t i = 0; (import = sheaf_shape_import(sheaf_manifest_shape(manifest, 0), generation, i)); i++)
        list = format("%s%s %s;", list, import->name, import->version);
    sheaf_manifest_free(manifest);
    sheaf_runtime_unref(runtime);
    return list;
}

TEST(imports_bind_only_under_exact)
{
    build_modules("");
    save_dial("doc");
    assert_string_equal(imports_of("doc", 0), "Maths 1.0.0;Numbers 1.0.0;");
    assert_string_equal(imports_of("doc", 1), "Maths 1.0.0;Numbers 1.0.0;");
    assert_contains(must_run("sheaf info doc"), "https://x.example/Numbers");

    build_maths(1);
    build_exporter("Numbers", "Digits", 1, "");
    assert_int_equal(reopen("doc", SHEAF_OPEN_EXACT, NULL), 0);
    assert_int_equal(reopen("doc", 0, "newer"), 1);
    assert_string_equal(imports_of("newer", 0), "Maths 1.1.0;Numbers 1.1.0;");
    must_run("sheaf gather --exact -M m doc -o out");
    assert_string_equal(must_run("ls out"), "Gauges.so\nMaths-0.so\nNumbers-0.so\n");

    must_run("rm m/Numbers-0.so && sheaf check -M m doc");
    outcome check = run("sheaf check --exact -M m doc");
    assert_int_equal(check.status, 1);
    assert_contains(check.output, "exactly Numbers 1.0.0 is asked for, and 1.1.0 is installed");

    must_run("rm m/Numbers-1.so");
    check = run("sheaf check -M m doc");
    assert_int_equal(check.status, 1);
    assert_contains(check.output, "saved with Numbers 1.0.0, from https://x.example/Numbers");
}

TEST(exact_wants_an_optional_import_and_no_rival)
{
    build_modules(", .optional = true");
    save_dial("doc");
    build_exporter("Rival", "Geometry", 7, "");
    assert_int_equal(reopen("doc", SHEAF_OPEN_EXACT, NULL), 0);
    must_run("rm m/Maths-0.so");
    assert_int_equal(reopen("doc", 0, NULL), 7);
    assert_contains(run("sheaf check --exact -M m doc").output, "exactly Maths 1.0.0 is asked for, and none is");
}

TEST(imports_survive_those_who_lack_the_modules)
{
    build_modules("");
    save_dial("doc");
    must_run("rm -r m && sheaf convert doc doc.xml && sheaf convert doc.xml again && cmp doc again");
    assert_int_equal(reopen("doc.xml", SHEAF_OPEN_PARTIAL, "partial"), -2);
    assert_string_equal(imports_of("partial", 0), "Maths 1.0.0;Numbers 1.0.0;");
    assert_contains(run("sed 's/format=\"2\"/format=\"1\"/' doc.xml | sheaf info -").output, "import");
}

TEST(an_optional_import_survives_those_who_lack_it)
{
    build_modules(", .optional = true");
    save_dial("doc");
    must_run("sheaf convert doc doc.xml && rm m/Maths-0.so");
    assert_int_equal(reopen("doc", 0, "again"), -1);
    assert_int_equal(reopen("doc.xml", 0, "again.xml"), -1);
    must_run("cmp doc again && cmp doc.xml again.xml");

    /* A release that imports less is another matter. */
    build_exporter("Maths", "Geometry", 1, "");
    assert_int_equal(reopen("again", 0, "newer"), 1);
    assert_string_equal(imports_of("newer", 0), "Maths 1.1.0;");
}

TEST(exact_holds_where_the_importer_is_linked_already)
{
    sheaf_error *error = NULL;
    build_modules("");
    save_dial("doc");
    build_maths(1);
    sheaf_runtime *runtime = new_runtime();
    sheaf_doc *loose = sheaf_doc_open(runtime, "doc", NULL, 0, NULL), *exact;
    assert_int_equal(*(int *)sheaf_doc_root(loose), 1);
    assert_ok(exact = sheaf_doc_open(runtime, "doc", NULL, SHEAF_OPEN_EXACT, &error));
    assert_int_equal(*(int *)sheaf_doc_root(exact), 0);
    sheaf_doc_close(exact);
    sheaf_doc_close(loose);
    sheaf_runtime_unref(runtime);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(imports_bind_only_under_exact),
        SCRATCH_TEST(exact_wants_an_optional_import_and_no_rival),
        SCRATCH_TEST(imports_survive_those_who_lack_the_modules),
        SCRATCH_TEST(an_optional_import_survives_those_who_lack_it),
        SCRATCH_TEST(exact_holds_where_the_importer_is_linked_already),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
