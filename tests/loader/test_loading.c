/* What gets loaded, when, and what is said when it cannot be. */
#include "tests/loader/host.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define PUMP_HEADER "typedef struct Pump { Part part; } Pump; SHEAF_SHARED(Pump, .from = \"example.org/Pumps\");"

static void add_name(void *names, sheaf_module *module)
{
    *(const char **)names = format("%s%s ", *(const char **)names, sheaf_module_name(module));
}

static const char *loaded_names(sheaf_runtime *runtime)
{
    const char *names = "";
    sheaf_runtime_each_module(runtime, add_name, &names);
    return names;
}

TEST(loads_a_class_and_its_ancestors_only)
{
    sheaf_error *error = NULL;
    install("Pumps", "", part_class("Pump", "1"));
    install("Turbo", "",
            format("%s %s", part_class("Valve", "2"),
                   PUMP_HEADER "typedef struct { Pump pump; } Turbo; SHEAF_CLASS(Turbo, .super = \"Pump\");"));
    install("Bomb", "",
            format("%s __attribute__((constructor)) static void go(void) { abort(); }", part_class("Fuse", "3")));
    save_chain("turbo.doc", "Turbo");

    sheaf_runtime *runtime = start();
    assert_string_equal(loaded_names(runtime), "");
    sheaf_doc *valves = chain_of(runtime, "Valve");
    assert_string_equal(loaded_names(runtime), "Turbo ");
    sheaf_doc *doc = sheaf_doc_open(runtime, "turbo.doc", "Part", 0, &error);
    assert_ok(doc);
    assert_string_equal(loaded_names(runtime), "Turbo Pumps ");
    assert_true(is_mapped("/modules/Pumps.so"));
    assert_int_equal(root_power(doc), 1);

    const sheaf_class *cls = sheaf_class_of(sheaf_doc_root(doc));
    assert_string_equal(sheaf_class_name(sheaf_class_super(cls)), "Pump");
    assert_string_equal(sheaf_module_name(sheaf_class_module(cls)), "Turbo");
    assert_string_equal(sheaf_shape_ancestor(sheaf_class_shape(cls), 2), "Part");
    assert_ptr_equal(sheaf_module_runtime(sheaf_class_module(cls)), runtime);
    assert_null(sheaf_class_name(sheaf_class_super(NULL)));
    sheaf_runtime_unref(runtime);
    sheaf_doc_close(valves);
    assert_int_equal(root_power(doc), 1);
    sheaf_doc_close(doc);
    assert_false(is_mapped("/modules/"));
}

TEST(loads_by_name_and_by_path)
{
    sheaf_error *error = NULL;
    install("Pumps", ".principal = \"Pump\"", part_class("Pump", "1"));
    build_module(
        "Loose.so",
        module_source("Loose", ".run = count",
                      "static int count(sheaf_module *m, int argc, char **argv) { return argc + atoi(argv[1]); }"));
    write_text("notes.so", "no module");
    sheaf_runtime *runtime = start();

    sheaf_module *pumps = sheaf_runtime_load(runtime, "example.org/Pumps", &error);
    assert_ok(pumps);
    assert_ptr_equal(sheaf_runtime_load_path(runtime, "modules/../modules/Pumps.so", &error), pumps);
    assert_string_equal(sheaf_module_description(pumps)->version, "1.0.0");
    assert_ptr_equal(sheaf_module_principal_class(pumps, &error), sheaf_runtime_class(runtime, "Pump", &error));
    assert_ptr_equal(sheaf_module_principal(pumps, &error), sheaf_module_principal(pumps, &error));
    assert_ok(power_of(sheaf_module_principal(pumps, &error)) == 1);
    assert_fails(sheaf_module_class(pumps, "Part", &error), SHEAF_ERROR_NOT_FOUND, "Pumps has no class named Part");

    sheaf_module *loose = sheaf_runtime_load_path(runtime, "Loose.so", &error);
    assert_ok(loose);
    int status = 0;
    char *arguments[] = {(char[]){"loose"}, (char[]){"40"}, NULL};
    assert_ok(sheaf_module_run(loose, 2, arguments, &status, &error));
    assert_int_equal(status, 42);
    assert_fails(sheaf_module_run(pumps, 2, arguments, &status, &error), SHEAF_ERROR_NOT_FOUND, "has no .run");
    assert_fails(sheaf_module_principal(loose, &error), SHEAF_ERROR_NOT_FOUND, "no principal class");
    assert_fails(sheaf_runtime_load_path(runtime, "notes.so", &error), SHEAF_ERROR_FOREIGN, "notes.so");
    assert_fails(sheaf_runtime_load(runtime, "Absent", &error), SHEAF_ERROR_NOT_FOUND, "Absent");
    assert_string_equal(sheaf_module_name(SHEAF_SELF(runtime)), "Host");
    sheaf_runtime_unref(runtime);
}

TEST(runs_no_code_when_classes_are_missing)
{
    sheaf_error *error = NULL;
    install("Pumps", TRACED, part_class("Pump", "1"));
    install("Gone", "", format("%s %s %s", part_class("A", "1"), part_class("B", "1"), part_class("C", "1")));
    save_chain("all.doc", "Pump A B C");
    must_run("rm modules/Gone.so");

    sheaf_runtime *runtime = start();
    assert_null(sheaf_doc_open(runtime, "all.doc", NULL, 0, &error));
    for (const char *name = "ABC"; *name; name++)
        assert_int_equal(reported(error, format("%c", *name))->status, SHEAF_STATUS_MISSING);
    assert_fails(false, SHEAF_ERROR_UNRESOLVED, "Gone");
    sheaf_doc *doc = sheaf_doc_open(runtime, "all.doc", NULL, SHEAF_OPEN_NO_MODULES, &error);
    assert_ok(doc);
    assert_string_equal(take_trail(), "");
    assert_false(is_mapped("Pumps.so"));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(names_the_module_and_the_library_that_it_lacks)
{
    sheaf_error *error = NULL;
    build_module("lib/libcoolant.so", "int coolant(void) { return 7; }");
    build_module_with("modules/Cooler.so",
                      module_source("Cooler", "", format("int coolant(void); %s", part_class("Fan", "coolant()"))),
                      "-Llib -lcoolant -Wl,-rpath,'$ORIGIN/../lib'");
    install("Pumps", TRACED, part_class("Pump", "1"));
    save_chain("both.doc", "Pump Fan");

    sheaf_runtime *watching = start_with((sheaf_options){.watch = true});
    sheaf_doc *doc = chain_of(watching, "Fan");
    assert_int_equal(root_power(doc), 7);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(watching);

    must_run("rm lib/libcoolant.so");
    sheaf_runtime *runtime = start();
    assert_null(sheaf_doc_open(runtime, "both.doc", NULL, 0, &error));
    assert_int_equal(reported(error, "Fan")->status, SHEAF_STATUS_UNLOADABLE);
    assert_contains(reported(error, "Fan")->reason,
                    "modules/Cooler.so cannot be loaded: it needs a library that is absent (libcoolant.so)");
    assert_fails(false, SHEAF_ERROR_UNRESOLVED, "libcoolant.so");
    assert_string_equal(loaded_names(runtime), "");

    doc = sheaf_doc_open(runtime, "both.doc", NULL, SHEAF_OPEN_PARTIAL, &error);
    assert_ok(doc);
    const Part *fan = ((Part *)sheaf_doc_root(doc))->next;
    assert_true(sheaf_is_placeholder(fan));
    assert_string_equal(sheaf_class_name(sheaf_class_of(fan)), "Part");
    assert_int_equal(root_power(doc), 1);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(refuses_code_that_is_not_what_the_file_promised)
{
    sheaf_error *error = NULL;
    install(
        "Sly", "",
        "__attribute__((constructor)) static void rename_me(void) { char *records = (char *)SHEAF_THIS_MODULE->records;"
        "*(char *)memmem(records, SHEAF_THIS_MODULE->records_end - records, \"Sly\", 3) = 'F'; }");
    build_module("lib/libother.so", module_source("Other", "", ""));
    write_text("hidden.map", "{ local: *; };");
    build_module_with("modules/Hidden.so", module_source("Hidden", "", ""),
                      "-Wl,--version-script=hidden.map,--no-as-needed -Llib -lother -Wl,-rpath,'$ORIGIN/../lib'");
    install("Loose", "", "int nowhere(void); int call(void) { return nowhere(); }");
    sheaf_runtime *runtime = start();
    assert_fails(sheaf_runtime_load(runtime, "Sly", &error), SHEAF_ERROR_UNRESOLVED, "what its file promised");
    assert_fails(sheaf_runtime_load(runtime, "Hidden", &error), SHEAF_ERROR_UNRESOLVED, "sheaf_module_abi1");
    assert_fails(sheaf_runtime_load(runtime, "Loose", &error), SHEAF_ERROR_UNRESOLVED, "undefined symbol: nowhere");
    assert_false(is_mapped("/modules/"));
    sheaf_runtime_unref(runtime);
}

static bool allow_all_but_valves(void *context, const sheaf_module_info *module, sheaf_error **error)
{
    (void)context;
    mark(module->name, "asked");
    return strcmp(module->name, "Valves") != 0 || sheaf_fail(error, "it is not signed");
}

TEST(asks_the_policy_about_all_before_loading_any)
{
    sheaf_error *error = NULL;
    install("Pumps", TRACED, part_class("Pump", "1"));
    install("Valves", TRACED, part_class("Valve", "2"));
    save_chain("both.doc", "Pump Valve");
    sheaf_runtime *runtime = start_with((sheaf_options){.policy = allow_all_but_valves});
    assert_null(sheaf_doc_open(runtime, "both.doc", NULL, 0, &error));
    assert_int_equal(reported(error, "Valve")->status, SHEAF_STATUS_FORBIDDEN);
    assert_fails(false, SHEAF_ERROR_UNRESOLVED, "it is not signed");
    assert_string_equal(take_trail(), "Pumps:asked Valves:asked ");
    assert_fails(sheaf_runtime_load(runtime, "Valves", &error), SHEAF_ERROR_UNRESOLVED, "may not load");
    assert_null(sheaf_runtime_class(runtime, "Valve", &error));
    assert_int_equal(reported(error, "Valve")->status, SHEAF_STATUS_FORBIDDEN);
    sheaf_error_free(error);
    assert_string_equal(loaded_names(runtime), "");
    sheaf_runtime_unref(runtime);
}

static bool fetch_at_second_asking(void *calls, sheaf_runtime *runtime, const sheaf_report *report)
{
    assert_false(sheaf_report_ok(report));
    int call = ++*(int *)calls;
    return call == 2 ? sheaf_runtime_add_path(runtime, "shop", NULL) : call == 1;
}

TEST(lets_the_host_install_what_is_missing)
{
    sheaf_error *error = NULL;
    install("Pumps", "", part_class("Pump", "1"));
    save_chain("pump.doc", "Pump");
    must_run("mv modules shop");
    int calls = 0;
    sheaf_runtime *runtime = start_with((sheaf_options){.missing = fetch_at_second_asking, .context = &calls});
    sheaf_doc *doc = sheaf_doc_open(runtime, "pump.doc", NULL, 0, &error);
    assert_ok(doc);
    assert_int_equal(calls, 2);
    assert_fails(sheaf_new(doc, "Absent", &error), SHEAF_ERROR_UNRESOLVED, "Absent");
    assert_int_equal(calls, 3);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

static int power_in(sheaf_runtime *runtime, const char *path)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_open(runtime, path, NULL, 0, &error);
    assert_ok(doc);
    assert_string_equal(sheaf_report_document(sheaf_doc_report(doc)), path);
    int power = root_power(doc);
    sheaf_doc_close(doc);
    return power;
}

TEST(what_is_loaded_has_no_say)
{
    sheaf_error *error = NULL;
    install("Pumps", "", part_class("Pump", "1"));
    save_chain("pump.doc", "Pump");
    must_run("cp pump.doc twin.doc");
    sheaf_runtime *runtime = start();
    assert_int_equal(power_in(runtime, "pump.doc"), 1);
    assert_int_equal(power_in(runtime, "twin.doc"), 1);
    const char *package = "modules/Pumps-1.1.0.module/Pumps.so";
    build_module(package, module_source("Pumps", ".version = \"1.1.0\"", part_class("Pump", "2")));
    assert_int_equal(power_in(runtime, "pump.doc"), 2);
    assert_int_equal(power_in(runtime, "pump.doc"), 2);
    build_module(package, module_source("Pumps", ".version = \"1.1.0\"", part_class("Pump", "3")));
    assert_int_equal(power_in(runtime, "pump.doc"), 3);
    must_run("mv %s built.so && rm -r modules/* && ln -s ../built.so modules/Pumps.so", package);
    assert_int_equal(power_in(runtime, "pump.doc"), 3);
    build_module("built.so", module_source("Pumps", "", part_class("Pump", "4")));
    assert_int_equal(power_in(runtime, "pump.doc"), 4);
    must_run("rm modules/*");
    assert_fails(sheaf_doc_open(runtime, "pump.doc", NULL, 0, &error), SHEAF_ERROR_UNRESOLVED, "Pumps");
    sheaf_runtime_unref(runtime);
}

TEST(a_renamed_class_loads_only_its_new_module)
{
    install("Pumps", "", part_class("Pump", "1"));
    save_chain("pump.doc", "Pump Part");
    install("Pumps", "", "");
    install("Fluids", "",
            "typedef struct { Part part; } Blower; SHEAF_CLASS(Blower, .super = \"Part\", .was = \"Pump\");");
    build_module("modules/Usurper.so", "SHEAF_MODULE(Usurper, .version = \"1.0.0\", .vendor = \"example.org\");"
                                       "typedef struct Part { int mass; } Part; SHEAF_CLASS(Part);");
    sheaf_runtime *runtime = start();
    assert_int_equal(power_in(runtime, "pump.doc"), -1);
    assert_ptr_equal(sheaf_class_module(sheaf_runtime_class(runtime, "Part", NULL)), SHEAF_SELF(runtime));
    assert_string_equal(loaded_names(runtime), "Fluids ");
    sheaf_runtime_unref(runtime);
}

TEST(a_host_that_exports_its_symbols_still_gets_the_module)
{
    install("Pumps", "", part_class("Pump", "1"));
    build_program_with("host", module_source("Host", "", SOURCE(
        SHEAF_CLASS(Part);
        int main(void) {
            sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, NULL);
            sheaf_runtime_add_path(runtime, "modules", NULL);
            puts(sheaf_module_name(sheaf_class_module(sheaf_runtime_class(runtime, "Pump", NULL))));
            sheaf_runtime_unref(runtime);
        })), "-rdynamic");
    assert_string_equal(must_run("./host"), "Pumps\n");
}

TEST(never_takes_old_code_that_someone_else_has_mapped)
{
    install("Pumps", "", part_class("Pump", "1"));
    char *path = realpath("modules/Pumps.so", NULL);
    void *old = dlopen(path, RTLD_NOW);
    free(path);
    assert_non_null(old);
    install("Pumps", "", part_class("Pump", "2"));
    save_chain("pump.doc", "Pump");
    sheaf_runtime *runtime = start();
    assert_int_equal(power_in(runtime, "pump.doc"), 2);
    sheaf_runtime_unref(runtime);
    dlclose(old);
}

TEST(loads_modules_that_are_linked_into_the_program)
{
    write_text("pumps.c", module_source("Pumps", TRACED,
                                        format("static const Sums *sums; SHEAF_IMPORT(Sums, sums); %s",
                                               part_class("Pump", "sums->sum(2)"))));
    must_run("%s -I'%s' -I'%s/include' -DSHEAF_SECTION=Pumps -c pumps.c", TEST_CC, SOURCE_DIR, SOURCE_DIR);
    build_program_with("host", module_source("Host", "", SOURCE(
        SHEAF_CLASS(Part);
        static int twice(int value) { return 2 * value; }
        static const Sums sums = {twice};
        SHEAF_EXPORT(Sums, sums);
        int main(void) {
            sheaf_error *error = NULL;
            sheaf_runtime *first = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, NULL);
            sheaf_runtime *second = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, NULL);
            sheaf_doc *doc = sheaf_doc_new(first, NULL);
            mark("main", "ready");
            void *pump = sheaf_new(doc, "Pump", NULL);
            sheaf_runtime_load(second, "Pumps", &error);
            printf("power %d; %s", SHEAF_AS(pump, Powered)->power(pump), sheaf_error_message(error));
            sheaf_error_free(error);
            sheaf_doc_close(doc);
            sheaf_runtime_unref(first);
            bool free_again = sheaf_runtime_load(second, "Pumps", NULL);
            sheaf_runtime_unref(second);
            return !free_again;
        })), "pumps.o");
    const char *output = must_run("./host");
    assert_contains(output, "power 4;");
    assert_contains(output, "another runtime has filled its imports");
    assert_contains(take_trail(), "main:ready Pumps:will Pumps:did Pumps:unload ");
}

TEST(finds_further_kinds_and_resources)
{
    sheaf_error *error = NULL;
    build_module("modules/tools/Brush.tool/Brush.so", module_source("Brush", "", ""));
    write_text("modules/tools/Brush.tool/resources/icon.txt", "bristles");
    sheaf_runtime *runtime = start();
    assert_ok(sheaf_runtime_add_kind(runtime, "tool", "tools", "tool", &error));
    sheaf_catalog *catalog = sheaf_runtime_catalog(runtime, &error);
    assert_ok(catalog);
    assert_string_equal(sheaf_catalog_module(catalog, "Brush", &error)->kind, "tool");
    sheaf_catalog_unref(catalog);
    sheaf_module *brush = sheaf_runtime_load(runtime, "Brush", &error);
    assert_ok(brush);
    char *icon = sheaf_resource_path(sheaf_module_description(brush), "icon", "txt", NULL, &error);
    assert_ok(icon);
    assert_string_equal(read_file(icon, NULL), "bristles");
    free(icon);
    sheaf_runtime_unref(runtime);
}

TEST(a_menu_from_the_users_folder_makes_objects)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = start_with((sheaf_options){.app = "builder"});
    build_module(format("%s/Pumps.so", sheaf_runtime_user_folder(runtime)),
                 module_source("Pumps", "", part_class("Pump", "7")));
    sheaf_catalog *catalog = sheaf_runtime_catalog(runtime, &error);
    const sheaf_class_info **menu =
        sheaf_catalog_classes(catalog, &(sheaf_class_filter){.subclass_of = "Part"}, &error);
    assert_ok(menu && menu[0]);
    assert_string_equal(menu[0]->full_name, "example.org/Pumps/Pump");
    sheaf_doc *doc = chain_of(runtime, menu[0]->full_name);
    assert_int_equal(root_power(doc), 7);
    free(menu);
    sheaf_catalog_unref(catalog);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(loads_a_class_and_its_ancestors_only),
        SCRATCH_TEST(loads_by_name_and_by_path),
        SCRATCH_TEST(runs_no_code_when_classes_are_missing),
        SCRATCH_TEST(names_the_module_and_the_library_that_it_lacks),
        SCRATCH_TEST(refuses_code_that_is_not_what_the_file_promised),
        SCRATCH_TEST(asks_the_policy_about_all_before_loading_any),
        SCRATCH_TEST(lets_the_host_install_what_is_missing),
        SCRATCH_TEST(what_is_loaded_has_no_say),
        SCRATCH_TEST(a_renamed_class_loads_only_its_new_module),
        SCRATCH_TEST(a_host_that_exports_its_symbols_still_gets_the_module),
        SCRATCH_TEST(never_takes_old_code_that_someone_else_has_mapped),
        SCRATCH_TEST(loads_modules_that_are_linked_into_the_program),
        SCRATCH_TEST(finds_further_kinds_and_resources),
        SCRATCH_TEST(a_menu_from_the_users_folder_makes_objects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
