/* Unloading, channels, and runtimes side by side. */
#include "tests/loader/host.h"

#include <dlfcn.h>
#include <string.h>

static void trace_event(void *context, const void *event)
{
    static const char *const words[] = {"loaded", "replaced", "unloading"};
    const sheaf_module_event *news = event;
    (void)context;
    mark(sheaf_module_name(news->module), words[news->change]);
}

static void keep_log(void *lines, sheaf_log_level level, const char *message)
{
    *(const char **)lines =
        format("%s%s%s\n", *(const char **)lines, level == SHEAF_LOG_WARNING ? "warning: " : "", message);
}

TEST(a_refusal_says_who_still_uses_it)
{
    sheaf_error *error = NULL;
    install("Pumps", "", part_class("Pump", "1"));
    install("Turbo", "",
            "typedef struct Pump { Part part; } Pump; SHEAF_SHARED(Pump, .from = \"example.org/Pumps\");"
            "typedef struct { Pump pump; } Turbo; SHEAF_CLASS(Turbo, .super = \"Pump\");");
    save_chain("turbo.doc", "Turbo");
    sheaf_runtime *runtime = start();
    sheaf_doc *opened = sheaf_doc_open(runtime, "turbo.doc", NULL, 0, &error);
    sheaf_doc *unsaved = chain_of(runtime, "Pump");
    sheaf_module *pumps = sheaf_runtime_load(runtime, "Pumps", &error);
    assert_ok(opened && pumps);
    assert_false(sheaf_runtime_unload(runtime, "Pumps", NULL, &error));
    assert_contains(sheaf_error_message(error), "the program");
    assert_contains(sheaf_error_message(error), "an unsaved document");
    assert_fails(false, SHEAF_ERROR_IN_USE, "the document turbo.doc");
    assert_int_equal(sheaf_runtime_unload_unused(runtime, NULL), 0);
    sheaf_doc_close(opened);
    sheaf_doc_close(unsaved);
    sheaf_module_release(pumps);
    sheaf_module_release(NULL);
    assert_fails(sheaf_runtime_unload(runtime, "Pumps", NULL, &error), SHEAF_ERROR_IN_USE,
                 "used by Turbo, which subclasses");

    bool unmapped = false;
    assert_ok(sheaf_runtime_unload(runtime, "Turbo", &unmapped, &error));
    assert_true(unmapped && !is_mapped("Turbo.so") && sheaf_runtime_is_loaded(runtime, "example.org/Pumps"));
    assert_fails(sheaf_runtime_unload(runtime, "Turbo", NULL, &error), SHEAF_ERROR_NOT_FOUND, "no module named Turbo");
    assert_fails(sheaf_runtime_unload(runtime, "Host", NULL, &error), SHEAF_ERROR_NOT_FOUND, "no module named Host");
    sheaf_runtime_unref(runtime);
}

static void assert_maths_stays(void *runtime, sheaf_module *visited)
{
    sheaf_error *error = NULL;
    if (strcmp(sheaf_module_name(visited), "Pumps") == 0)
        assert_fails(sheaf_runtime_unload(runtime, "Maths", NULL, &error), SHEAF_ERROR_IN_USE, "Pumps, which imports");
}

TEST(a_module_that_is_held_or_in_use_keeps_what_it_needs)
{
    sheaf_error *error = NULL;
    install("Maths", "", "static const Sums sums; SHEAF_EXPORT(Sums, sums);");
    install("Pumps", "", format("static const Sums *sums; SHEAF_IMPORT(Sums, sums); %s", part_class("Pump", "1")));
    install("Turbo", "",
            "typedef struct Pump { Part part; } Pump; SHEAF_SHARED(Pump, .from = \"example.org/Pumps\");"
            "typedef struct { Pump pump; } Turbo; SHEAF_CLASS(Turbo, .super = \"Pump\");");
    sheaf_runtime *runtime = start();
    sheaf_module *pumps = sheaf_runtime_load(runtime, "Pumps", &error);
    assert_ok(pumps);
    assert_maths_stays(runtime, pumps);
    sheaf_module_release(pumps);
    sheaf_runtime_each_module(runtime, assert_maths_stays, runtime);

    const sheaf_class *turbo = sheaf_runtime_class(runtime, "Turbo", &error);
    assert_ok(turbo);
    assert_fails(sheaf_runtime_unload(runtime, "Pumps", NULL, &error), SHEAF_ERROR_IN_USE, "Turbo, which subclasses");
    sheaf_module_release(sheaf_class_module(turbo));
    assert_int_equal(sheaf_runtime_unload_unused(runtime, NULL), 3);
    sheaf_runtime_unref(runtime);
}

TEST(principal_and_listeners_go_with_their_module)
{
    sheaf_error *error = NULL;
    install("Valves", ".will_unload = trace_will_unload", part_class("Valve", "2"));
    install("Palette", ".principal = \"Palette\", .did_load = listen, .will_unload = trace_will_unload", SOURCE(
        typedef struct Palette { Part *tool; } Palette;
        static bool fill(void *self, sheaf_error **error) {
            return ((Palette *)self)->tool = sheaf_new(sheaf_doc_of(self), "Valve", error);
        }
        static void finish(void *self) { mark("Palette", "finalize"); }
        SHEAF_CLASS(Palette, .init = fill, .finalize = finish);
        SHEAF_REF(Palette, tool, Part);
        static void hear(void *runtime, const void *word) {
            mark(word, sheaf_runtime_unload(runtime, "Palette", NULL, NULL) ? "gone" : "heard");
        }
        static bool listen(sheaf_module *self, sheaf_error **error) {
            return sheaf_listen(sheaf_module_runtime(self), "news", hear, sheaf_module_runtime(self), error);
        }));
    sheaf_runtime *runtime = start();
    assert_ok(sheaf_listen(runtime, SHEAF_CHANNEL_MODULES, trace_event, NULL, &error));
    sheaf_module *palette = sheaf_runtime_load(runtime, "Palette", &error);
    assert_ok(palette && sheaf_module_principal(palette, &error));
    sheaf_module_release(palette);
    assert_int_equal(sheaf_publish(runtime, "news", "hello"), 1);
    assert_string_equal(take_trail(), "Palette:loaded Valves:loaded hello:heard ");
    assert_fails(sheaf_runtime_unload(runtime, "Valves", NULL, &error), SHEAF_ERROR_IN_USE, "Palette, whose principal");
    assert_int_equal(sheaf_runtime_unload_unused(runtime, NULL), 2);
    assert_string_equal(take_trail(),
                        "Valves:unloading Palette:unloading Palette:finalize Valves:unload Palette:unload ");
    assert_int_equal(sheaf_publish(runtime, "news", "anyone"), 0);
    sheaf_runtime_unref(runtime);
}

typedef struct relay {
    sheaf_runtime *runtime;
    sheaf_listener *first, *second;
} relay;

static void hear_word(void *name, const void *word)
{
    mark(name, word);
}

static void hand_over(void *context, const void *word)
{
    static char third[] = "third";
    relay *team = context;
    mark("first", word);
    sheaf_unlisten(team->first);
    sheaf_unlisten(team->second);
    assert_non_null(sheaf_listen(team->runtime, "news", hear_word, third, NULL));
}

TEST(listeners_may_come_and_go_during_an_event)
{
    sheaf_error *error = NULL;
    char second[] = "second";
    relay team = {.runtime = sheaf_runtime_new(NULL, &error)};
    team.first = sheaf_listen(team.runtime, "news", hand_over, &team, &error);
    team.second = sheaf_listen(team.runtime, "news", hear_word, second, &error);
    assert_ok(team.first && team.second);
    assert_int_equal(sheaf_publish(team.runtime, "other", "zero"), 0);
    assert_int_equal(sheaf_publish(team.runtime, "news", "one"), 1);
    assert_int_equal(sheaf_publish(team.runtime, "news", "two"), 1);
    assert_string_equal(take_trail(), "first:one third:two ");
    sheaf_unlisten(NULL);
    sheaf_runtime_unref(sheaf_runtime_ref(team.runtime));
    sheaf_runtime_unref(team.runtime);
    sheaf_runtime_unref(NULL);
}

/* With `is_opened_too`, the program holds its file meanwhile. */
static const char *log_of_unloading(const char *name, bool is_opened_too)
{
    sheaf_error *error = NULL;
    const char *log = "";
    sheaf_runtime *runtime = start_with((sheaf_options){.log = keep_log, .context = &log});
    sheaf_module *module = sheaf_runtime_load(runtime, name, &error);
    assert_ok(module);
    void *handle = is_opened_too ? dlopen(sheaf_module_description(module)->file, RTLD_NOW) : NULL;
    sheaf_runtime_unref(runtime);
    if (handle)
        dlclose(handle);
    return log;
}

/* `statement` runs as the module is mapped. */
static void install_cxx(const char *name, const char *declarations, const char *statement, const char *flags)
{
    write_text("m.cpp", format("#include <sheaf/module.h>\n%s\nstatic int started = %s;\n"
                               "SHEAF_MODULE(%s, .version = \"1.0.0\", .vendor = \"example.org\");",
                               declarations, statement, name));
    must_run("g++ -std=c++17 -shared -fPIC -I'" SOURCE_DIR "/include' %s m.cpp -o modules/%s.so"
             " -L'" BUILD_DIR "/.libs' -lsheaf",
             flags, name);
}

TEST(tells_what_keeps_the_code)
{
    install("Held", "", "");
    assert_contains(log_of_unloading("Held", true), "mapped: other code in the process has opened its file");
    assert_lacks(log_of_unloading("Held", false), "warning");
    if (run("command -v g++").status != 0)
        skip();
    const char *counter = "inline int next() { static int count; return ++count; }";
    install_cxx("Unique", counter, "next()", "");
    assert_contains(log_of_unloading("Unique", false),
                    "mapped: g++ has given it unique symbols; compile it with -fno-gnu-unique");
    install_cxx("Local", "struct Local { int x; ~Local() { x = 0; } }; static thread_local Local local;", "++local.x",
                "-fno-gnu-unique -Wl,--hash-style=sysv");
    assert_contains(log_of_unloading("Local", false), "mapped: it has thread-local variables with destructors");
}

TEST(tells_when_the_system_keeps_the_code)
{
    sheaf_error *error = NULL;
    const char *log = "";
    for (int watch = 0; watch < 2; watch++) {
        sheaf_runtime *runtime = start_with((sheaf_options){.watch = watch, .log = keep_log, .context = &log});
        for (int round = 0; round < 4; round++) {
            if (round % 2 == 0)
                build_module_with("modules/Sticky.so",
                                  module_source("Sticky", "", part_class("Pump", format("%d", round))),
                                  "-Wl,-z,nodelete");
            sheaf_doc *doc = chain_of(runtime, "Pump");
            assert_int_equal(root_power(doc), round - round % 2);
            assert_int_equal(is_mapped("memfd:Sticky.so"), watch || round >= 2);
            sheaf_doc_close(doc);
            bool unmapped = true;
            assert_ok(sheaf_runtime_unload(runtime, "Sticky", &unmapped, &error));
            assert_false(unmapped);
        }
        sheaf_runtime_unref(runtime);
    }
    assert_contains(log,
                    "warning: the system keeps the code of modules/Sticky.so mapped: it was linked with -z nodelete");
}

TEST(runtimes_share_nothing)
{
    sheaf_error *error = NULL;
    install("Counter", "", format("static int calls; %s", part_class("Pump", "++calls")));
    counting_allocator counters[2] = {0};
    const char *logs[2] = {"", ""};
    sheaf_doc *docs[2];
    for (int i = 0; i < 2; i++) {
        sheaf_runtime *runtime =
            start_with((sheaf_options){.allocator = counting(&counters[i]), .log = keep_log, .context = &logs[i]});
        docs[i] = chain_of(runtime, "Pump");
        assert_int_equal(root_power(docs[i]), 1);
        sheaf_runtime_unref(runtime);
    }
    assert_fails(sheaf_new_of(docs[0], sheaf_class_of(sheaf_doc_root(docs[1])), &error), SHEAF_ERROR_USAGE,
                 "another runtime");
    for (int i = 0; i < 2; i++) {
        assert_int_equal(root_power(docs[i]), 2);
        assert_true(counters[i].live > 0);
        sheaf_doc_close(docs[i]);
        assert_int_equal(counters[i].live, 0);
        assert_string_equal(
            logs[i], "loaded Counter 1.0.0 (modules/Counter.so)\nunloading Counter 1.0.0 (modules/Counter.so)\n");
    }
    assert_false(is_mapped("Counter.so"));
    assert_fails(sheaf_runtime_new(&(sheaf_options){.allocator.allocate = counting(counters).allocate}, &error),
                 SHEAF_ERROR_USAGE, ".release");
}

static bool use_with_document(sheaf_runtime *runtime, sheaf_doc *doc, sheaf_error **error)
{
    if (!sheaf_new(doc, "Part", error))
        return false;
    if (!sheaf_listen(runtime, "news", hear_word, NULL, error))
        return false;
    if (!sheaf_runtime_import(runtime, &(sheaf_import){.name = "Sums", .size = 64}, NULL, error))
        return false;
    return sheaf_runtime_rescan(runtime, &(bool){false}, error);
}

static bool use_all(sheaf_runtime *runtime, sheaf_error **error)
{
    if (!sheaf_runtime_add_path(runtime, "modules", error))
        return false;
    sheaf_doc *doc = sheaf_doc_open(runtime, "pump.doc", NULL, 0, error);
    if (!doc)
        return false;
    sheaf_doc *again = sheaf_doc_open(runtime, "pump.doc", NULL, 0, error);
    bool done = false;
    if (again && root_power(again) == 3)
        done = use_with_document(runtime, doc, error);
    sheaf_doc_close(again);
    sheaf_doc_close(doc);
    return done;
}

TEST(any_allocation_may_fail)
{
    install("Maths", "",
            "static int three(int value) { return 3; } static const Sums sums = {three}; SHEAF_EXPORT(Sums, sums);"
            "SHEAF_EXTENDS(Part, Powered, .power = NULL);");
    install("Pumps", "",
            format("static const Sums *sums; SHEAF_IMPORT(Sums, sums); %s", part_class("Pump", "sums->sum(0)")));
    save_chain("pump.doc", "Pump");
    for (long failing = 1, calls = 1; failing <= calls + 1; failing++) {
        sheaf_error *error = NULL;
        counting_allocator counter = {.fail_at = failing};
        sheaf_runtime *runtime =
            sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE, .allocator = counting(&counter)}, &error);
        if (!runtime || !use_all(runtime, &error))
            assert_fails(false, SHEAF_ERROR_MEMORY, "memory");
        calls = counter.calls;
        counter.fail_at = 0;
        if (runtime)
            assert_ok(use_all(runtime, &error));
        sheaf_runtime_unref(runtime);
        assert_int_equal(counter.live, 0);
    }
    assert_false(is_mapped("Pumps.so") || is_mapped("Maths.so"));
}

/* A module without classes, whose `statements` edit `doc` and its root `part`. */
static void install_tool(const char *name, const char *declarations, const char *statements)
{
    install(name, ".did_load = listen",
            format("%s static void edit(void *doc, const void *part_) { Part *part = (Part *)part_;"
                   "doc = sheaf_doc_of(part); %s }"
                   "static bool listen(sheaf_module *self, sheaf_error **error) {"
                   "return sheaf_listen(sheaf_module_runtime(self), \"edit\", edit, NULL, error); }",
                   declarations, statements));
}

static void use_tool(sheaf_doc *doc, const char *name)
{
    sheaf_error *error = NULL;
    sheaf_module *tool = sheaf_runtime_load(sheaf_doc_runtime(doc), name, &error);
    assert_ok(tool);
    assert_int_equal(sheaf_publish(sheaf_doc_runtime(doc), "edit", sheaf_doc_root(doc)), 1);
    sheaf_module_release(tool);
}

TEST(a_name_means_nothing_of_an_earlier_module_at_the_same_address)
{
    sheaf_error *error = NULL;
    const char *names[] = {"First", "Other"};
    for (int i = 0; i < 2; i++)
        install_tool(
            names[i],
            format("typedef struct Pump { Part part; } Pump; SHEAF_SHARED(Pump, .from = \"example.org/Maker%d\");", i),
            SOURCE(part->next = sheaf_new(doc, "Pump", NULL);));
    install("Maker0", "", part_class("Pump", "0"));
    install("Maker1", "", part_class("Pump", "1"));
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, "Part Maker0/Pump Maker1/Pump");
    for (int i = 0; i < 2; i++) {
        use_tool(doc, names[i]);
        assert_int_equal(power_of(((Part *)sheaf_doc_root(doc))->next), i);
        assert_ok(sheaf_runtime_unload(runtime, names[i], NULL, &error));
    }
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(a_module_stays_while_its_variable_is_a_root)
{
    sheaf_error *error = NULL;
    install_tool("Picker", "static Part *picked;",
                 SOURCE(
        if (picked) sheaf_doc_remove_root(doc, &picked);
        else if (sheaf_doc_add_root(doc, &picked, NULL)) picked = sheaf_new(doc, "Part", NULL);));
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, "Part");
    use_tool(doc, "Picker");
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_int_equal(sheaf_doc_count(doc), 2);
    assert_fails(sheaf_runtime_unload(runtime, "Picker", NULL, &error), SHEAF_ERROR_IN_USE, "an unsaved document");
    use_tool(doc, "Picker");
    assert_ok(sheaf_doc_collect(doc, &error) && sheaf_runtime_unload(runtime, "Picker", NULL, &error));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(a_literal_that_could_be_unloaded_before_its_object_is_named)
{
    sheaf_error *error = NULL;
    install("Labels", "", SOURCE(
        typedef struct Label { Part part; const char *text; } Label;
        static bool init(void *self, sheaf_error **error) { return ((Label *)self)->text = "its own"; }
        SHEAF_CLASS(Label, .super = "Part", .init = init); SHEAF_FIELD(Label, text);));
    install_tool("Namer", "typedef struct { Part part; const char *text; } Label;",
                 SOURCE(((Label *)part)->text = "of the tool";));
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, "Label");
    assert_ok(sheaf_doc_verify(doc, &error));
    use_tool(doc, "Namer");
    assert_fails(sheaf_doc_verify(doc, &error), SHEAF_ERROR_USAGE, "Label.text of object 1 is a literal of a module");
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_refusal_says_who_still_uses_it),
        SCRATCH_TEST(a_module_that_is_held_or_in_use_keeps_what_it_needs),
        SCRATCH_TEST(principal_and_listeners_go_with_their_module),
        SCRATCH_TEST(listeners_may_come_and_go_during_an_event),
        SCRATCH_TEST(tells_what_keeps_the_code),
        SCRATCH_TEST(tells_when_the_system_keeps_the_code),
        SCRATCH_TEST(runtimes_share_nothing),
        SCRATCH_TEST(any_allocation_may_fail),
        SCRATCH_TEST(a_name_means_nothing_of_an_earlier_module_at_the_same_address),
        SCRATCH_TEST(a_module_stays_while_its_variable_is_a_root),
        SCRATCH_TEST(a_literal_that_could_be_unloaded_before_its_object_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
