/* Foreseeing the dynamic linker: what must not be refused, what must not pass, and what must not run. */
#include "tests/diagnosis/world.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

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
    assert_contains(expect(0, CHECK " doc"), "Note: Gear loads only if a module that it builds on supplies");
    assert_contains(expect(1, "../application"), "a symbol that nothing defines (undefined symbol: GearTeeth)");
    assert_contains(expect(1, CHECK " --load doc"), "Update the library that should define GearTeeth");
}

TEST(a_module_may_take_what_the_application_has_opened)
{
    world_renew();
    write_text("open.c", "#include <dlfcn.h>\n__attribute__((constructor)) static void start(void)\n"
                         "{ dlopen(\"Gear/lib/libGear.so\", RTLD_LAZY | RTLD_GLOBAL); }\n");
    build_application("opening", "open.c -ldl");
    supply("Gear", "ware MAIN $N.so");
    expect(0, "./opening");
    assert_contains(expect(1, "sheaf check --host opening " FOLDERS " doc"),
                    "unless the application loads it as it runs");
}

TEST(an_application_may_be_started_by_the_dynamic_linker)
{
    world_renew();
    must_run("mv Gear/lib private");
    /* Started so, the dynamic linker is not known to LeakSanitizer, which takes its memory for leaks. */
    write_text("linker.supp", "leak:/ld-linux\n");
    expect(0, "LSAN_OPTIONS=suppressions=linker.supp "
              "$(ldd ../application | awk '$1 ~ /^\\/.*\\/ld/ { print $1 }') --library-path private:$LD_LIBRARY_PATH "
              "../application");
}

TEST(a_module_may_link_to_one_that_it_builds_on)
{
    world_renew();
    supply("Gear", "ware BASE ${N}Base.so -Wl,-soname,${N}Base.so; main $N.so ${N}Base.so");
    assert_opens_with("../application");
    expect(0, "sheaf conflicts " FOLDERS);
}

TEST(opening_lets_any_earlier_module_supply_an_only_copy)
{
    world_renew();
    write_text("open.h", "#include <dlfcn.h>\n#define CONSTRUCTOR dlopen(\"./both.so\", RTLD_NOW | RTLD_GLOBAL)\n");
    write_text("both.c", "int nowhere(void) { return 1; }");
    must_run("$COMPILE -shared -fPIC both.c -o both.so");
    const char *order = expect(0, CHECK " doc");
    bool gear_is_first = strstr(order, "Gear/") < strstr(order, "Pump/");
    const char *first = gear_is_first ? "Gear" : "Pump", *second = gear_is_first ? "Pump" : "Gear";
    supply(second, "main $N.so '-DDID_OPEN=nowhere()'");
    supply(first, "main $N.so -include ../open.h -ldl");
    expect(0, "../application");
    supply(first, "main $N.so; library lib/lib$N.so -include ../open.h -ldl");
    expect(0, "../application");

    must_run("rm both.so");
    assert_contains(expect(1, "../application"), "(undefined symbol: nowhere)");
    supply(second, "mv $N.so $N-0.so; main $N-2.so -DVERSION=2.0.0 '-DDID_OPEN=nowhere()'; main $N-0.so");
    assert_opens_with("../application");
}

TEST(the_applications_rpath_serves_only_files_without_a_runpath)
{
    world_renew();
    build_application("lending", "-Wl,--disable-new-dtags,-rpath,'$ORIGIN/private'");
    supply("Gear", "library ../private/lib$N.so -DTOOTHLESS; main $N.so -Wl,--enable-new-dtags");
    assert_opens_with("./lending");
    supply("Gear", "ware LIBRARY ../private/libdeep.so -Wl,-soname,libdeep.so; "
                   "ware LIBRARY lib/lib$N.so -Wl,--disable-new-dtags,--no-as-needed ../private/libdeep.so");
    assert_opens_with("./lending");
    must_run("mv Gear/lib/libGear.so private");
    assert_contains(expect(1, "sheaf check --host lending " FOLDERS " doc"), "absent (libGear.so)");
    assert_contains(expect(1, "./lending"), "absent (libGear.so)");
}

static void assert_refused(const char *application, const char *words)
{
    assert_contains(expect(1, format("sheaf check --host %s " FOLDERS " doc", application)), words);
    assert_contains(expect(1, application), words);
}

TEST(the_applications_old_library_may_hide_the_systems)
{
    world_renew();
    supply("Gear", "mv lib/lib$N.so ../system; library ../private/lib$N.so -DTOOTHLESS");
    build_application("aged", "-Wl,--disable-new-dtags,--no-as-needed,-rpath,'$ORIGIN/private' private/libGear.so");
    supply("Gear", "main $N.so -Wl,--enable-new-dtags");
    assert_refused("./aged", "it needs GearTeeth from");

    /* Likewise where only a library of the module's uses it. */
    write_text("middle.c", "int GearTeeth(void); int nowhere(void) { return GearTeeth(); }");
    must_run("$COMPILE -shared -fPIC middle.c -o system/libmiddle.so -Wl,-soname,libmiddle.so system/libGear.so");
    supply("Gear",
           "ware MATHS ${N}Maths.so '-DDID_LOAD=nowhere()' ../system/libmiddle.so -Wl,--enable-new-dtags,-rpath,/");
    const char *words = "GearMaths.so cannot be loaded: it needs GearTeeth from";
    assert_contains(expect(1, "./aged GearMaths"), words);
    assert_contains(expect(1, "sheaf conflicts --host aged " FOLDERS), words);
}

TEST(weak_symbols_may_be_absent_but_not_their_versions)
{
    world_renew();
    write_text("weak.h", "int nowhere(void) __attribute__((weak));\n#define DID_LOAD (!nowhere || nowhere())\n");
    supply("Gear", "ware MATHS ${N}Maths.so -include ../weak.h");
    assert_opens_with("../application");

    write_text("new.c", "int nowhere(void) { return 1; }");
    write_text("1.map", "V1 { global: *; };");
    write_text("2.map", "V2 { global: *; };");
    const char *build = "$COMPILE -shared -fPIC new.c -o system/libnew.so -Wl,-soname,libnew.so,--version-script=";
    must_run("%s2.map", build);
    supply("Gear", "ware MATHS ${N}Maths.so -include ../weak.h -Wl,--no-as-needed ../system/libnew.so");
    assert_opens_with("../application");
    must_run("%s1.map", build);
    build_application("linked", "-Wl,--no-as-needed system/libnew.so");
    code_has_run();
    assert_refused("../application", "it needs version V2 of the library");
    assert_refused("./linked", "it needs version V2 of the library");
    assert_false(code_has_run());
}

TEST(a_library_of_the_application_needs_no_versions)
{
    world_renew();
    write_text("1.map", "V1 { global: *; };");
    supply("Gear", "rm lib/lib$N.so; library ../versioned/lib$N.so -Wl,--version-script=../1.map; "
                   "ware MAIN $N.so ../versioned/lib$N.so; library ../private/lib$N.so");
    build_application("linked", "-Wl,--enable-new-dtags,--no-as-needed,-rpath,'$ORIGIN/private' private/libGear.so");
    assert_opens_with("./linked");
}

TEST(a_library_that_is_cut_short_is_found_where_children_are_not_waited_for)
{
    world_renew();
    supply("Gear", "truncate -s 3000 lib/lib$N.so");
    assert_contains(expect(1, "env --ignore-signal=CHLD ../application"), "cut short");
}

TEST(a_file_system_may_forbid_running)
{
    world_renew();
    write_text("barred", "mount --bind Gear Gear && mount -o remount,bind,noexec Gear && exec \"$@\"");
    if (run("unshare -rm sh barred true").status != 0)
        skip();
    assert_contains(expect(1, "unshare -rm sh barred " CHECK " doc"), "mounted with noexec");
    assert_contains(expect(1, "unshare -rm sh barred ../application"), "mounted with noexec");
    assert_false(code_has_run());
}

/* Whether a new runtime starts a process to load GearMaths. `refusal` is NULL if that is to succeed. */
static bool loading_starts_process(const sheaf_options *options, const char *refusal)
{
    struct rusage before, after;
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(options, &error);
    assert_ok(sheaf_runtime_add_path(runtime, "Gear", &error));
    getrusage(RUSAGE_CHILDREN, &before);
    sheaf_module *module = sheaf_runtime_load(runtime, "GearMaths", &error);
    getrusage(RUSAGE_CHILDREN, &after);
    if (refusal)
        assert_fails(module, SHEAF_ERROR_UNRESOLVED, refusal);
    else
        assert_ok(module);
    sheaf_module_release(module);
    sheaf_runtime_unref(runtime);
    return after.ru_minflt != before.ru_minflt;
}

/* Files that have only just changed are not remembered. */
static void load_until_remembered(void)
{
    for (int tries = 0; loading_starts_process(NULL, NULL); tries++) {
        assert_true(tries < 200);
        usleep(25000);
    }
}

TEST(the_dynamic_linker_is_asked_once_while_nothing_changes)
{
    world_renew();
    assert_false(loading_starts_process(NULL, NULL));
    supply("Gear", "with_library MATHS ${N}Maths.so '$ORIGIN/first:$ORIGIN/lib' '-DDID_LOAD=GearTeeth()'");
    assert_true(loading_starts_process(NULL, NULL));
    static const char *const changes[] = {"truncate -s 3000 lib/lib$N.so", "rm lib/lib$N.so",
                                          "library first/lib$N.so -DTOOTHLESS"};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        supply("Gear", "rm -rf first; library lib/lib$N.so");
        load_until_remembered();
        supply("Gear", changes[i]);
        assert_true(loading_starts_process(NULL, "GearMaths.so cannot be loaded"));
    }
    supply("Gear", "rm -r first");
    load_until_remembered();
    must_run("for file in ~/.cache/sheaf/libraries/*; do echo 'undefined symbol: x\t(y)' >>\"$file\"; done");
    assert_true(loading_starts_process(NULL, NULL));
}

TEST(no_unsigned_file_comes_to_the_dynamic_linker)
{
    world_renew();
    supply("Gear", "with_library MATHS ${N}Maths.so '$ORIGIN/lib'");
    must_run("sheaf keygen key --no-password");
    const char *const signers[] = {read_file("key.pub", NULL), NULL};
    assert_false(loading_starts_process(&(sheaf_options){.trusted_signers = signers}, "may not load"));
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_module_may_take_symbols_from_the_application),
        cmocka_unit_test(a_module_may_take_the_applications_libraries_and_rpath),
        cmocka_unit_test(a_module_may_take_what_an_earlier_one_has_loaded),
        cmocka_unit_test(a_module_may_take_what_the_application_has_opened),
        cmocka_unit_test(an_application_may_be_started_by_the_dynamic_linker),
        cmocka_unit_test(a_module_may_link_to_one_that_it_builds_on),
        cmocka_unit_test(opening_lets_any_earlier_module_supply_an_only_copy),
        cmocka_unit_test(the_applications_rpath_serves_only_files_without_a_runpath),
        cmocka_unit_test(the_applications_old_library_may_hide_the_systems),
        cmocka_unit_test(weak_symbols_may_be_absent_but_not_their_versions),
        cmocka_unit_test(a_library_of_the_application_needs_no_versions),
        cmocka_unit_test(a_library_that_is_cut_short_is_found_where_children_are_not_waited_for),
        cmocka_unit_test(a_file_system_may_forbid_running),
        cmocka_unit_test(the_dynamic_linker_is_asked_once_while_nothing_changes),
        cmocka_unit_test(no_unsigned_file_comes_to_the_dynamic_linker),
        cmocka_unit_test(asking_runs_no_resolver_and_no_auditor),
        cmocka_unit_test(a_symbols_version_counts),
        cmocka_unit_test(no_verdict_outlives_its_cause),
        cmocka_unit_test(a_tool_without_the_application_asks_only_if_told_to),
    };
    return cmocka_run_group_tests(tests, world_build, world_remove);
}
