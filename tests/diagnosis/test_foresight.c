/* What must not be refused, what must not run, and what the other commands say. */
#include "tests/diagnosis/world.h"

static const char *expect(int status, const char *command)
{
    outcome result = run("%s", command);
    if (result.status != status)
        fail_at(__FILE__, __LINE__, "status %d, not %d, from: %s\n%s", result.status, status, command, result.output);
    return result.output;
}

static void assert_opens_with(const char *application)
{
    expect(0, application);
    expect(0, format("sheaf check --host %s " FOLDERS " doc", application));
}

TEST(a_module_may_take_symbols_from_the_application)
{
    world_renew();
    build_application("generous", "-rdynamic");
    supply("Gear", "main $N.so '-DDID_OPEN=shop_discount()'");
    assert_opens_with("./generous");
    assert_contains(expect(0, "sheaf check --load --host generous " FOLDERS " doc"), "own code: Gear\n");
    assert_contains(expect(1, "sheaf check " FOLDERS " doc"), "unless the application has it");
    expect(0, "sheaf gather " FOLDERS " doc -o gathered");
}

TEST(a_module_may_take_the_applications_libraries_and_rpath)
{
    world_renew();
    must_run("mv Gear/lib private");
    expect(1, "../application");
    build_application("linked", "-Wl,--no-as-needed,-rpath,'$ORIGIN/private' private/libGear.so");
    assert_opens_with("./linked");
    build_application("lending", "-Wl,--disable-new-dtags,-rpath,'$ORIGIN/private'");
    supply("Gear", "ware MAIN $N.so -Wl,--disable-new-dtags,--no-as-needed $WARES/lib$N.so");
    assert_opens_with("./lending");
    supply("Gear", "ware MAIN $N.so"); /* it does not even name the library */
    assert_opens_with("./linked");
}

TEST(a_module_may_take_what_an_earlier_one_has_loaded)
{
    world_renew();
    supply("Gear", "mv lib own; with_library MATHS ${N}Maths.so '$ORIGIN/own'");
    assert_opens_with("../application");
    write_text("open.h",
               "#include <dlfcn.h>\n#define CONSTRUCTOR dlopen(\"Gear/own/libGear.so\", RTLD_NOW | RTLD_GLOBAL)\n");
    supply("Gear", "ware MAIN $N.so; ware MATHS ${N}Maths.so -include ../open.h -ldl");
    assert_opens_with("../application");

    /* Then only loading shows what is absent, and says it in the same words. */
    must_run("rm -r Gear/own");
    expect(0, CHECK " doc");
    assert_contains(expect(1, "../application"), "a symbol that nothing defines (undefined symbol: GearTeeth)");
    assert_contains(expect(1, CHECK " --load doc"), "Update the library that should define GearTeeth");
}

TEST(asking_runs_no_resolver_and_no_auditor)
{
    world_renew();
    write_text("ifunc.h", SOURCE(
        int creat(const char *, unsigned);
        static int (*resolve(void))(void) { creat("ran", 0600); return 0; }
        static int chosen(void) __attribute__((ifunc("resolve")));
        int (*kept)(void) = chosen;
    ));
    supply("Gear", "main $N.so -include ../ifunc.h");
    supply("Pump", "main $N.so -Wl,--audit=$PWD/lib/lib$N.so");
    expect(0, CHECK " doc");
    assert_false(code_has_run());
}

TEST(a_symbols_version_counts)
{
    world_renew();
    write_text("1.map", "V1 { global: *; };");
    write_text("2.map", "V2 { global: *; };");
    supply("Gear", "library lib/lib$N.so -Wl,--version-script=../2.map; "
                   "ware MAIN $N.so lib/lib$N.so -Wl,-rpath,'$ORIGIN/lib'");
    assert_opens_with("../application");
    supply("Gear", "library lib/lib$N.so -Wl,--version-script=../1.map");
    assert_contains(expect(1, CHECK " doc"), "GearTeeth@V2");
    assert_contains(expect(1, "../application"), "GearTeeth@V2");
}

TEST(no_verdict_outlives_its_cause)
{
    world_renew();
    sheaf_error *error = NULL;
    supply("Gear", "with_library MATHS ${N}Maths.so '$ORIGIN/own'");
    sheaf_runtime *runtime = sheaf_runtime_new(NULL, &error);
    assert_ok(sheaf_runtime_add_path(runtime, "Gear", &error));
    assert_fails(sheaf_runtime_load(runtime, "GearMaths", &error), SHEAF_ERROR_UNRESOLVED,
                 "Install the library libGear.so");
    must_run("mv Gear/lib Gear/own");
    for (int i = 0; i < 2; i++) { /* once it is loaded, it needs the file no more */
        sheaf_module *module = sheaf_runtime_load(runtime, "GearMaths", &error);
        assert_ok(module);
        sheaf_module_release(module);
        must_run("rm -rf Gear/own");
    }
    sheaf_runtime_unref(runtime);
}

TEST(a_tool_without_the_application_asks_only_if_told_to)
{
    world_renew();
    supply("Gear", "rm lib/lib$N.so");
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(NULL, &error);
    sheaf_manifest *manifest = sheaf_manifest_read(runtime, "doc", &error);
    sheaf_search *search = sheaf_search_new(NULL, NULL, &error);
    assert_ok(sheaf_search_set_host_file(search, NULL, &error));
    assert_ok(sheaf_search_add_path(search, "Gear", NULL, &error) &&
              sheaf_search_add_path(search, "Pump", NULL, &error));
    for (int is_required = 0; is_required < 2; is_required++) {
        sheaf_search_require_libraries(search, is_required);
        sheaf_catalog *catalog = sheaf_search_scan(search, &error);
        sheaf_report *report = sheaf_catalog_check(catalog, manifest, NULL, 0, &error);
        assert_ok(report);
        const char *all = "";
        for (size_t i = 0; i < sheaf_report_class_count(report); i++) {
            char *advice = sheaf_report_advice(sheaf_report_class_at(report, i));
            all = format("%s%s", all, advice);
            sheaf_free(advice);
        }
        assert_string_equal(
            all, is_required ? "    Install the library libGear.so, or add its folder to LD_LIBRARY_PATH." : "");
        sheaf_report_free(report);
        sheaf_catalog_unref(catalog);
    }
    sheaf_search_free(search);
    sheaf_manifest_free(manifest);
    sheaf_runtime_unref(runtime);
}

TEST(load_stops_a_module_that_hangs)
{
    world_renew();
    write_text("hang.h", "int pause(void);\n#define CONSTRUCTOR pause()\n");
    supply("Pump", "ware BASE ${N}Base.so -include ../hang.h");
    const char *answer = expect(1, CHECK " --load --timeout 2 --json - <doc");
    assert_contains(answer, "was stopped after 2 s without progress");
    expect(2, CHECK " --load --timeout soon doc");
}

TEST(load_without_the_application_still_loads_the_modules)
{
    world_renew();
    assert_contains(expect(0, "sheaf check --load " FOLDERS " doc"), "Not tried, for want of the application");
    supply("Pump", "main $N.so -DDID_LOAD=REFUSES");
    assert_contains(expect(1, "sheaf check --load " FOLDERS " doc"), "licence");
}

TEST(source_packages_count_if_the_application_compiles_them)
{
    world_renew();
    supply("Gear", "as_source MATHS ${N}Maths");
    expect(1, CHECK " doc");
    assert_contains(expect(0, CHECK " --sources --load doc"), "It was opened.");
}

TEST(conflicts_tells_of_every_file)
{
    world_renew();
    supply("Gear", "cp $N.so $N.so.bak; cp lib/lib$N.so .; sheaf pack $N.so -o .");
    assert_contains(expect(0, "sheaf conflicts " FOLDERS), "no conflicts");
    supply("Gear", "head -c 3000 $N.so >cut.so; main old.so -DVERSION=0.1.0 '-DDID_OPEN=nowhere()'; rm lib$N.so; "
                   "with_library MATHS ${N}Maths.so '$ORIGIN/own'; library own/lib$N.so -DTEETH=13");
    supply("Pump", "sheaf pack $N.so -o .; rm $N.so; mv ${N}Base.so base.dll");
    const char *findings = expect(1, "sheaf conflicts " FOLDERS);
    assert_contains(findings, "unloadable: Gear/cut.so cannot be loaded: it is cut short");
    assert_contains(findings, "unloadable: Gear/old.so cannot be loaded: it uses a symbol");
    assert_contains(findings, "library-clash: the library libGear.so");
    assert_contains(findings, "has Pump, and is still packed");
    assert_contains(findings, "base.dll is PumpBase");
    assert_false(code_has_run());
}

static void build_extender(const char *name, const char *protocol_owner)
{
    build_module(format("m/%s.so", name),
                 format(SOURCE(
        typedef struct Part { void *next; } Part;
        typedef struct Priced { int price; } Priced;
        SHEAF_MODULE(%s, .version = "1.0.0", .vendor = "example.org");
        SHEAF_SHARED(Part, .from = "example.org/Shop", .layout = 1);
        SHEAF_SHARED(Priced, .from = "example.org/%s", .layout = 1);
        SHEAF_EXTENDS(Part, Priced, .price = 1);
    ), name, protocol_owner));
}

TEST(conflicts_tells_of_rival_extensions)
{
    world_renew();
    build_extender("Cheap", "Shop");
    build_extender("Apart", "Apart");
    expect(0, "sheaf conflicts -M m");
    build_extender("Dear", "Shop");
    assert_contains(expect(1, "sheaf conflicts -M m"),
                    "extension-clash: the class Part is given the protocol Priced by "
                    "example.org/Cheap in m/Cheap.so, example.org/Dear in m/Dear.so;");
}

TEST(a_launcher_and_a_mistyped_application_are_named)
{
    world_renew();
    write_text("bin/shop", "#!/bin/sh\nhere=$(dirname \"$0\")\nexec \"$here/../../application\" \"$@\"\n");
    assert_contains(expect(3, "sheaf check --host bin/shop doc"), "/bin/../../application\n");
    write_text("bin/shop", "#!/bin/sh\nexec \"$SHOP\"\n");
    assert_contains(expect(3, "sheaf check --host bin/shop doc"), "is a script; name the executable");
    must_run("mkdir -p ~/.local/share/workshop/modules");
    const char *answer = expect(1, "sheaf check --app worksop doc");
    assert_contains(answer, "none of the folders of the application \"worksop\" exists");
    assert_contains(answer, "\"workshop\"");
    assert_lacks(expect(1, "sheaf check --app workshop doc"), "none of the folders");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_module_may_take_symbols_from_the_application),
        cmocka_unit_test(a_module_may_take_the_applications_libraries_and_rpath),
        cmocka_unit_test(a_module_may_take_what_an_earlier_one_has_loaded),
        cmocka_unit_test(asking_runs_no_resolver_and_no_auditor),
        cmocka_unit_test(a_symbols_version_counts),
        cmocka_unit_test(no_verdict_outlives_its_cause),
        cmocka_unit_test(a_tool_without_the_application_asks_only_if_told_to),
        cmocka_unit_test(load_stops_a_module_that_hangs),
        cmocka_unit_test(load_without_the_application_still_loads_the_modules),
        cmocka_unit_test(source_packages_count_if_the_application_compiles_them),
        cmocka_unit_test(conflicts_tells_of_every_file),
        cmocka_unit_test(conflicts_tells_of_rival_extensions),
        cmocka_unit_test(a_launcher_and_a_mistyped_application_are_named),
    };
    return cmocka_run_group_tests(tests, world_build, world_remove);
}
