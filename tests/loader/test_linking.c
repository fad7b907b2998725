/* Exports, imports, and the hooks around them. */
#include "tests/loader/host.h"

#define IMPORT_SUMS(options) "static const Sums *sums; SHEAF_IMPORT(Sums, sums, " options ");"
#define RELAY "typedef struct Relay { int (*pass)(int); } Relay;"

typedef struct Secret {
    int value;
} Secret;

static const Secret secret = {99};
SHEAF_EXPORT(Secret, secret);

static const char *export_sums(const char *sum)
{
    return format(
        "static int sum(int value) { return %s; } static const Sums table = {sum}; SHEAF_EXPORT(Sums, table);", sum);
}

static void install_relay(const char *options)
{
    install("Middle", options,
            RELAY IMPORT_SUMS("") "static int pass(int value) { return sums->sum(value); }"
                                  "static const Relay relay = {pass}; SHEAF_EXPORT(Relay, relay);");
    install("Top", options,
            format(RELAY "static const Relay *relay; SHEAF_IMPORT(Relay, relay); %s",
                   part_class("Pump", "relay->pass(1)")));
}

TEST(fills_imports_between_the_hooks)
{
    install("Maths", TRACED, export_sums("value + 10"));
    install_relay(TRACED);
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, "Pump");
    assert_int_equal(root_power(doc), 11);
    assert_string_equal(take_trail(), "Maths:will Middle:will Top:will Maths:did Middle:did Top:did ");
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    assert_string_equal(take_trail(), "Top:unload Middle:unload Maths:unload ");
}

TEST(a_refused_unloading_names_the_chain_of_imports)
{
    sheaf_error *error = NULL;
    install("Maths", "", export_sums("value"));
    install_relay("");
    install("Top", "",
            RELAY "static const Relay *relay; SHEAF_IMPORT(Relay, relay); typedef Relay Peak;"
                  "static const Peak peak = {0}; SHEAF_EXPORT(Peak, peak);");
    install("Flag", "", RELAY "typedef Relay Peak; static const Peak *peak; SHEAF_IMPORT(Peak, peak);");
    sheaf_runtime *runtime = start();
    sheaf_module *flag = sheaf_runtime_load(runtime, "Flag", &error);
    assert_ok(flag);
    assert_fails(sheaf_runtime_unload(runtime, "Maths", NULL, &error), SHEAF_ERROR_IN_USE,
                 "used by Middle, which imports it; Top, which imports it through Middle; "
                 "Flag, which imports it through Middle and Top");
    sheaf_module_release(flag);
    sheaf_runtime_unref(runtime);
}

TEST(a_refusal_unwinds_the_load_and_names_the_chain)
{
    sheaf_error *error = NULL;
    install("Base", TRACED,
            "typedef struct Floor { int level; } Floor; static Floor ground; SHEAF_EXPORT(Floor, ground);");
    install("Maths", ".did_load = refuse, .will_unload = trace_will_unload",
            format("typedef struct Floor { int level; } Floor; static const Floor *ground; SHEAF_IMPORT(Floor, ground);"
                   "static bool refuse(sheaf_module *m, sheaf_error **e) { return sheaf_fail(e, \"no licence\"); } %s",
                   export_sums("0")));
    install_relay(".will_unload = trace_will_unload");
    sheaf_runtime *runtime = start();
    assert_null(sheaf_runtime_class(runtime, "Pump", &error));
    assert_int_equal(reported(error, "Pump")->status, SHEAF_STATUS_FAILED);
    assert_fails(false, SHEAF_ERROR_UNRESOLVED,
                 "no licence; Middle needs Sums from Maths, and Top needs Relay from Middle");
    assert_string_equal(take_trail(), "Base:will Base:did Base:unload ");
    assert_fails(sheaf_runtime_load(runtime, "Top", &error), SHEAF_ERROR_HOOK, "its did_load hook refused");
    assert_false(is_mapped("/modules/"));
    sheaf_runtime_unref(runtime);
}

TEST(hooks_may_use_the_runtime)
{
    sheaf_error *error = NULL;
    install("Valves", TRACED, part_class("Valve", "2"));
    install("Pumps", ".did_load = try_out, .will_unload = try_again", format("%s %s", part_class("Pump", "1"), SOURCE(
        static bool try_out(sheaf_module *self, sheaf_error **error) {
            sheaf_runtime *runtime = sheaf_module_runtime(self);
            sheaf_doc *doc = sheaf_doc_new(runtime, error);
            bool made = sheaf_new(doc, "Pump", error) && sheaf_new(doc, "Valve", error);
            sheaf_doc_close(doc);
            return made && SHEAF_SELF(runtime) == self && !sheaf_runtime_unload(runtime, "Pumps", NULL, NULL);
        }
        static void try_again(sheaf_module *self) {
            sheaf_doc *doc = sheaf_doc_new(sheaf_module_runtime(self), NULL);
            mark("Pumps", sheaf_new(doc, "Pump", NULL) && sheaf_array_new(doc, NULL) ? "made" : "failed");
            sheaf_doc_close(doc);
        })));
    save_chain("both.doc", "Pump Valve");
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = sheaf_doc_open(runtime, "both.doc", NULL, 0, &error);
    assert_ok(doc);
    assert_string_equal(take_trail(), "Valves:will Valves:did ");
    sheaf_doc_close(doc);
    assert_int_equal(sheaf_runtime_unload_unused(runtime, NULL), 2);
    assert_string_equal(take_trail(), "Valves:unload Pumps:made ");
    assert_false(is_mapped("/modules/"));
    sheaf_runtime_unref(runtime);

    counting_allocator counter = {0};
    runtime = start_with((sheaf_options){.allocator = counting(&counter)});
    assert_ok(sheaf_runtime_load(runtime, "Pumps", &error));
    sheaf_runtime_unref(runtime);
    assert_contains(take_trail(), "Pumps:made ");
    assert_int_equal(counter.live, 0);
}

TEST(modules_may_import_each_other)
{
    sheaf_error *error = NULL;
    install("Even", "",
            format(RELAY "static const Relay *odd; SHEAF_IMPORT(Relay, odd); %s",
                   export_sums("value == 0 || odd->pass(value - 1)")));
    install("Odd", "",
            RELAY IMPORT_SUMS("") "static int odd(int value) { return value != 0 && sums->sum(value - 1); }"
                                  "static const Relay relay = {odd}; SHEAF_EXPORT(Relay, relay);");
    sheaf_runtime *runtime = start();
    sheaf_module *even;
    const Sums *sums = sheaf_runtime_import(runtime, &(sheaf_import){SHEAF_TABLE(Sums)}, &even, &error);
    assert_ok(sums);
    assert_true(sums->sum(10) && !sums->sum(7));
    sheaf_module_release(sheaf_runtime_load(runtime, "Odd", &error));
    assert_false(is_mapped("memfd:"));
    assert_fails(sheaf_runtime_unload(runtime, "Odd", NULL, &error), SHEAF_ERROR_IN_USE, "Even, which imports it");
    sheaf_module_release(even);
    assert_ok(sheaf_runtime_unload(runtime, "Odd", NULL, &error));
    assert_false(is_mapped("/modules/"));
    sheaf_runtime_unref(runtime);
}

TEST(tables_grow_at_the_end)
{
    typedef struct Longer {
        int (*sum)(int), (*later)(int);
    } Longer;
    sheaf_error *error = NULL;
    install("Maths", "", export_sums("value + 1"));
    sheaf_runtime *runtime = start();
    const Longer *longer =
        sheaf_runtime_import(runtime, &(sheaf_import){.name = "Sums", .size = sizeof *longer}, NULL, &error);
    assert_ok(longer);
    assert_int_equal(longer->sum(1), 2);
    assert_null(longer->later);
    assert_null(sheaf_runtime_import(runtime, &(sheaf_import){SHEAF_TABLE(Sums), .version = "2.0.0"}, NULL, &error));
    assert_contains(sheaf_error_message(error), "2.0.0");
    sheaf_error_free(error);
    sheaf_runtime_unref(runtime);
}

TEST(two_versions_serve_two_importers)
{
    build_module("modules/Maths1.so", module_source("Maths", "", export_sums("100")));
    build_module("modules/Maths2.so", module_source("Maths", ".version = \"2.0.0\"", export_sums("200")));
    install("Old", "", format(IMPORT_SUMS(".version = \"1.0.0\"") "%s", part_class("Pump", "sums->sum(0)")));
    install("New", "", format(IMPORT_SUMS(".version = \"2.0.0\"") "%s", part_class("Valve", "sums->sum(0)")));
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, "Pump Valve");
    assert_int_equal(root_power(doc), 100);
    assert_int_equal(power_of(((Part *)sheaf_doc_root(doc))->next), 200);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(two_versions_serve_two_documents)
{
    sheaf_error *error = NULL;
    install("Pumps", "", format("%s %s", part_class("Pump", "1"), part_class("Spare", "1")));
    save_chain("old.doc", "Pump");
    build_module("modules/Pumps2.so",
                 module_source("Pumps", ".version = \"1.5.0\"",
                               format("%s %s", part_class("Pump", "2"), part_class("Spare", "2"))));
    sheaf_runtime *runtime = start();
    sheaf_doc *exact = sheaf_doc_open(runtime, "old.doc", NULL, SHEAF_OPEN_EXACT, &error);
    sheaf_doc *newest = sheaf_doc_open(runtime, "old.doc", NULL, 0, &error);
    assert_ok(exact && newest);
    assert_int_equal(root_power(exact), 1);
    assert_int_equal(root_power(newest), 2);
    assert_int_equal(power_of(sheaf_new(exact, "Spare", &error)), 1);
    assert_fails(sheaf_new_of(exact, sheaf_class_of(sheaf_doc_root(newest)), &error), SHEAF_ERROR_USAGE,
                 "another build of Pumps");
    sheaf_doc_close(exact);
    sheaf_doc_close(newest);
    sheaf_runtime_unref(runtime);
}

TEST(the_host_decides_what_a_folder_may_import)
{
    sheaf_error *error = NULL;
    install("Nosy", "",
            format("typedef struct Secret { int value; } Secret; static const Secret *secret;"
                   "SHEAF_IMPORT(Secret, secret, .optional = true); %s",
                   part_class("Pump", "secret ? secret->value : 0")));
    sheaf_runtime *runtime = start();
    sheaf_doc *trusted = chain_of(runtime, "Pump");
    assert_ok(sheaf_runtime_set_imports(runtime, "modules", "host:Sums folder", &error));
    sheaf_doc *fenced = chain_of(runtime, "Pump");
    assert_int_equal(root_power(trusted), secret.value);
    assert_int_equal(root_power(fenced), 0);
    assert_true(is_mapped("/modules/Nosy.so"));
    sheaf_doc_close(trusted);
    assert_false(is_mapped("/modules/Nosy.so"));
    sheaf_doc_close(fenced);
    sheaf_runtime_unref(runtime);
}

static const char nesting_source[] = SOURCE(
    SHEAF_CLASS(Part);
    static const Sums *sums;
    SHEAF_IMPORT(Sums, sums);
    static int nest(sheaf_module *self, int argc, char **argv) {
        sheaf_error *error = NULL;
        sheaf_runtime *inner = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, NULL);
        sheaf_runtime_add_path(inner, "inner", NULL);
        const sheaf_class *cls = sheaf_runtime_class(inner, "Pump", &error);
        mark("inner", cls ? sheaf_class_name(cls) : sheaf_error_message(error));
        sheaf_error_free(error);
        sheaf_runtime_unref(inner);
        return sums ? sums->sum(1) : 0;
    }
    int main(void) { return nest(NULL, 0, NULL); });

TEST(a_module_may_be_the_host_of_a_runtime_of_its_own)
{
    sheaf_error *error = NULL;
    install("Maths", "", export_sums("value + 1"));
    install("Host", ".run = nest", nesting_source);
    build_module("inner/Pumps.so", module_source("Pumps", "", part_class("Pump", "1")));
    sheaf_runtime *outer = sheaf_runtime_new(NULL, &error);
    assert_ok(sheaf_runtime_add_path(outer, "modules", &error));
    sheaf_module *nesting = sheaf_runtime_load(outer, "Host", &error);
    int status = 0;
    assert_ok(nesting && sheaf_module_run(nesting, 0, NULL, &status, &error));
    assert_int_equal(status, 2);
    assert_string_equal(take_trail(), "inner:Pump ");
    sheaf_runtime_unref(outer);

    build_program("program", module_source("Host", "", nesting_source));
    must_run("./program");
    assert_contains(take_trail(), "call sheaf_runtime_import instead");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(fills_imports_between_the_hooks),
        SCRATCH_TEST(a_refused_unloading_names_the_chain_of_imports),
        SCRATCH_TEST(a_refusal_unwinds_the_load_and_names_the_chain),
        SCRATCH_TEST(hooks_may_use_the_runtime),
        SCRATCH_TEST(modules_may_import_each_other),
        SCRATCH_TEST(tables_grow_at_the_end),
        SCRATCH_TEST(two_versions_serve_two_importers),
        SCRATCH_TEST(two_versions_serve_two_documents),
        SCRATCH_TEST(the_host_decides_what_a_folder_may_import),
        SCRATCH_TEST(a_module_may_be_the_host_of_a_runtime_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
