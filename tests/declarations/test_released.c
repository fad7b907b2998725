/* Modules that were built against the released headers, and what only a file's relocations tell. */
#include "tests/declarations/compiling.h"

static const char plain_source[] = SOURCE(
    typedef struct P { float x, y; } P;
    SHEAF_STRUCT(P); SHEAF_FIELD(P, y); SHEAF_FIELD(P, x);
    typedef struct T { int z; P p; char name[8]; float m[2][3]; struct T *next; } T;
    SHEAF_CLASS(T);
    SHEAF_REF(T, next, T, .weak = true); SHEAF_FIELD(T, m); SHEAF_FIELD(T, name); SHEAF_VALUE(T, p, P);
    SHEAF_FIELD(T, z, .was = "old", .weak = true););

static sheaf_doc *new_doc(const char *folder)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(NULL, &error);
    assert_ok(sheaf_runtime_add_path(runtime, folder, &error));
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    assert_ok(doc);
    return doc;
}

static void close_doc(sheaf_doc *doc)
{
    sheaf_runtime *runtime = sheaf_doc_runtime(doc);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

static void save_one(const char *folder, const char *class_name, const char *field, const char *path)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = new_doc(folder);
    void *object = sheaf_new(doc, class_name, &error);
    assert_ok(object && sheaf_set(object, field, sheaf_int(7), &error));
    sheaf_doc_set_root(doc, object);
    assert_ok(sheaf_doc_save(doc, path, 0, &error));
    close_doc(doc);
}

/* The root's value, or -1 if the document is refused. */
static int64_t value_in(const char *folder, const char *path, const char *field)
{
    sheaf_error *error = NULL;
    sheaf_doc *empty = new_doc(folder), *doc = sheaf_doc_open(sheaf_doc_runtime(empty), path, NULL, 0, NULL);
    sheaf_value value = sheaf_int(-1);
    if (doc)
        assert_ok(sheaf_get(sheaf_doc_root(doc), field, &value, &error));
    sheaf_doc_close(doc);
    close_doc(empty);
    return value.as.integer;
}

static void write_class_list(const char *module, const char *package, size_t skipped)
{
    sheaf_error *error = NULL;
    size_t size;
    char *list = sheaf_class_list_read(module, &size, &error);
    assert_ok(list);
    write_file(format("%s/" SHEAF_PACKAGE_CLASS_LIST, package), list + skipped, size - skipped);
    sheaf_free(list);
}

TEST(a_released_module_loads_and_its_source_compiles)
{
    static const char *const compilers[] = {"gcc ", "clang ", "g++ ", "clang++ "};
    for (size_t i = 0; i < sizeof compilers / sizeof *compilers; i++) {
        if (!can_link(compilers[i]))
            continue;
        const char *compiler = format("%s -Wall -Wextra -Wpedantic -Werror", compilers[i]);
        const char *old = format("old%zu", i), *rebuilt = format("rebuilt%zu", i);
        compile(format("%s/M.so", old), format("%s " RELEASED, compiler), plain_source);
        compile(format("%s/M.so", rebuilt), format("%s " TODAY, compiler), plain_source);
        const sheaf_shape *shape = shape_named(sound_module(format("%s/M.so", old)), "T");
        assert_string_equal(declared_names(shape), "z p.x p.y name m next ");
        assert_false(sheaf_field_is_text(field_in(shape, "name")));
        assert_int_equal(sheaf_field_extent(field_in(shape, "m"), 0), 6);
        assert_false(sheaf_field_range(field_in(shape, "z"), NULL, NULL));
        save_one(old, "T", "z", "doc");
        assert_int_equal(value_in(old, "doc", "z"), 7);
        assert_int_equal(value_in(rebuilt, "doc", "z"), 7);
    }
}

TEST(a_released_source_package_is_compiled_with_the_present_headers)
{
    compile("M.so", "gcc " RELEASED,
            format("%s typedef T U; SHEAF_CLASS(U, .dropped = \"z\"); SHEAF_FIELD(U, z);", plain_source));
    write_class_list("M.so", "modules/M.module", sizeof(sheaf_record));
    must_run("mkdir modules/M.module/src && cp module.src modules/M.module/src/m.c");
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.build_sources = true}, &error);
    assert_ok(sheaf_runtime_add_path(runtime, "modules", &error));
    sheaf_module *module = sheaf_runtime_load(runtime, "M", &error);
    assert_ok(module);
    sheaf_module_release(module);
    sheaf_runtime_unref(runtime);
}

TEST(a_released_module_below_one_stands_in_as_it_did)
{
    write_text("m.c", "#include <sheaf/declare.h>\nSHEAF_MODULE(M, .version = \"0.9.0\", .vendor = \"example.org\");");
    must_run("gcc " RELEASED " -shared -fPIC m.c -o old.so && gcc " TODAY " -shared -fPIC m.c -o rebuilt.so");
    assert_string_equal(sound_module("old.so")->compatible, "0.0.0");
    assert_string_equal(sound_module("rebuilt.so")->compatible, "0.9.0");
}

TEST(released_contradictions_do_not_stop_a_module)
{
    const char *source =
        SOURCE(
        typedef struct T { int a, b, c, d; } T;
        SHEAF_CLASS(T, .dropped = "a");
        SHEAF_FIELD(T, a); SHEAF_FIELD(T, b, .was = "a"); SHEAF_FIELD(T, c, .was = "x"); SHEAF_FIELD(T, d, .was = "x");
        typedef T Low, High;
        SHEAF_CLASS(Low, .was = "Filter Bass"); SHEAF_FIELD(Low, a);
        SHEAF_CLASS(High, .was = "Filter"); SHEAF_FIELD(High, a););
    compile("new/M.so", "gcc " RELEASED, source);
    save_one("new", "T", "a", "own");
    assert_int_equal(value_in("new", "own", "a"), 7);

    compile("old/M.so", "gcc " RELEASED,
            SOURCE(
        typedef struct Filter { int a; } Filter, Bass;
        SHEAF_CLASS(Filter); SHEAF_FIELD(Filter, a); SHEAF_CLASS(Bass); SHEAF_FIELD(Bass, a);));
    save_one("old", "Filter", "a", "contested");
    save_one("old", "Bass", "a", "renamed");
    assert_int_equal(value_in("new", "contested", "a"), -1);
    assert_int_equal(value_in("new", "renamed", "a"), 7);

    compile("rebuilt/M.so", "gcc " TODAY, source);
    assert_contains(fault_of("rebuilt/M.so"), "were called Filter");
}

static const char hooks_source[] = SOURCE(
    static bool own(void *self, const void *old, unsigned version, sheaf_error **error) { return true; }
    bool preemptible(void *self, const void *old, unsigned version, sheaf_error **error) { return false; }
    static bool init(void *self, sheaf_error **error) { return true; }
    typedef struct Own { int a; } Own, Preemptible, Without;
    SHEAF_CLASS(Own, .version = 2, .migrate = own);
    SHEAF_CLASS(Preemptible, .version = 2, .migrate = preemptible);
    SHEAF_CLASS(Without, .version = 2, .init = init, .did_open = init);
    int main(void) { return 0; });

static const char *hooks_of(const char *path)
{
    const sheaf_module_info *module = sound_module(path);
    const char *names = "";
    for (size_t i = 0; i < module->class_count; i++)
        if (sheaf_shape_has_migrate(module->classes[i]->own, 0))
            names = format("%s%s ", names, module->classes[i]->name);
    return names;
}

TEST(a_migrate_hook_is_known_from_the_file)
{
    static const char *const linkers[] = {"gcc -fuse-ld=bfd",
                                          "gcc -fuse-ld=bfd -Wl,-z,pack-relative-relocs",
                                          "gcc -fuse-ld=gold",
                                          "clang -fuse-ld=lld",
                                          "clang -fuse-ld=lld -Wl,-z,rel",
                                          "clang -fuse-ld=lld -Wl,--pack-dyn-relocs=relr"};
    assert_true(can_link(linkers[0]));
    for (size_t i = 0; i < 2 * sizeof linkers / sizeof *linkers; i++) {
        if (!can_link(linkers[i / 2]))
            continue;
        const char *compiler = format("%s -s %s", linkers[i / 2], i % 2 ? RELEASED : TODAY);
        compile("M.so", compiler, hooks_source);
        assert_string_equal(hooks_of("M.so"), "Own Preemptible ");
        write_class_list("M.so", "M.module", 0);
        assert_string_equal(hooks_of("M.module"), "Own Preemptible ");
        must_run("%s -x c module.src -o host", compiler);
        assert_string_equal(hooks_of("host"), "Own Preemptible ");
    }
}

TEST(a_released_class_list_cannot_tell_and_so_refuses_nothing)
{
    compile("M.so", "gcc " RELEASED, hooks_source);
    write_class_list("M.so", "M.module", sizeof(sheaf_record));
    assert_string_equal(hooks_of("M.module"), "Own Preemptible Without ");
}

TEST(check_knows_the_hooks_of_a_host)
{
    const char *common = SOURCE(
        bool hook(void *self, const void *old, unsigned version, sheaf_error **error) { return true; }
        typedef struct T { char *a; } T;
        SHEAF_FIELD(T, a);
        int main(void) { return 0; });
    compile("old/M.so", "gcc " TODAY, "typedef struct T { int a; } T; SHEAF_FIELD(T, a); SHEAF_CLASS(T);");
    save_one("old", "T", "a", "doc");
    const char *compiler = can_link("clang -fuse-ld=lld") ? "clang -fuse-ld=lld " TODAY : "gcc " TODAY;
    for (int has_hook = 0; has_hook < 2; has_hook++) {
        compile("M.so", compiler,
                format("%s SHEAF_CLASS(T, .version = 2, %s);", common, has_hook ? ".migrate = hook" : ""));
        must_run("%s -fPIE -pie -x c module.src -o host", compiler);
        assert_int_equal(run("sheaf check --host ./host doc").status, !has_hook);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_released_module_loads_and_its_source_compiles),
        SCRATCH_TEST(a_released_source_package_is_compiled_with_the_present_headers),
        SCRATCH_TEST(a_released_module_below_one_stands_in_as_it_did),
        SCRATCH_TEST(released_contradictions_do_not_stop_a_module),
        SCRATCH_TEST(a_migrate_hook_is_known_from_the_file),
        SCRATCH_TEST(a_released_class_list_cannot_tell_and_so_refuses_nothing),
        SCRATCH_TEST(check_knows_the_hooks_of_a_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
