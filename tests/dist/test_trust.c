/* A host that requires trusted signers. */
#include "tests/dist/publisher.h"

#include <unistd.h>

#define VALVES "valves/Valves.module"

static const char valves[] =
    SOURCE(
    SHEAF_MODULE(Valves, .version = "1.0.0", .vendor = "example.org");
    typedef struct Valve { int lift; } Valve;
    SHEAF_CLASS(Valve);
    SHEAF_FIELD(Valve, lift);
);

static sheaf_runtime *runtime_with(sheaf_options options)
{
    sheaf_runtime *runtime = sheaf_runtime_new(&options, NULL);
    if (runtime && !sheaf_runtime_add_path(runtime, "valves", NULL)) {
        sheaf_runtime_unref(runtime);
        return NULL;
    }
    return runtime;
}

static sheaf_options trusting_author(void)
{
    static const char *keys[2];
    keys[0] = read_file("author.pub", NULL);
    return (sheaf_options){.trusted_signers = keys};
}

static int build_valves(void **state)
{
    if (enter_scratch(state) != 0 || chdir(expect(0, "mkdir original && printf original")) != 0)
        return -1;
    build_part_module(VALVES "/Valves.so", valves);
    write_text(VALVES "/resources/note.txt", "Mind the gap.");
    sheaf_runtime *runtime = runtime_with((sheaf_options){0});
    sheaf_doc *doc = sheaf_doc_new(runtime, NULL);
    sheaf_doc_set_root(doc, sheaf_new(doc, "Valve", NULL));
    bool saved = sheaf_doc_save(doc, "one.valve", SHEAF_SAVE_NO_SYNC, NULL);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    expect(0, "rm ran && sheaf keygen -W author && sheaf sign -k author.key " VALVES);
    return saved ? 0 : -1;
}

static void assert_forbidden(sheaf_options options, const char *words)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_with(options);
    assert_null(sheaf_doc_open(runtime, "one.valve", NULL, 0, &error));
    assert_contains(sheaf_error_message(error), words);
    assert_int_equal(sheaf_report_class_at(sheaf_error_report(error), 0)->status, SHEAF_STATUS_FORBIDDEN);
    sheaf_error_free(error);
    sheaf_runtime_unref(runtime);
    assert_no_module_ran();
}

static void assert_opens_from_a_copy(void)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_with(trusting_author());
    sheaf_doc *doc = sheaf_doc_open(runtime, "one.valve", "Valve", 0, &error);
    assert_ok(doc);
    assert_true(is_mapped("memfd:Valves.so"));
    assert_false(is_mapped("/Valves.so"));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    expect(0, "rm ran");
}

TEST(a_signed_module_runs_from_a_private_copy)
{
    assert_opens_from_a_copy();
}

TEST(other_signers_are_forbidden)
{
    assert_forbidden((sheaf_options){.trusted_signers = (const char *[]){NULL}}, "which is not trusted");
    expect(0, "sheaf keygen -W other && sheaf sign -k other.key " VALVES);
    assert_forbidden(trusting_author(), "which is not trusted");
}

TEST(unsigned_and_altered_modules_are_forbidden)
{
    write_text(VALVES "/resources/note.txt", "Ignore the gap.");
    assert_forbidden(trusting_author(), "resources/note.txt differs");
    expect(0, "echo >>" VALVES "/Valves.so");
    assert_forbidden(trusting_author(), "Valves.so differs");
    expect(0, "rm " VALVES "/checksums.minisig");
    assert_forbidden(trusting_author(), "it is not signed");
    expect(0, "mv " VALVES "/Valves.so valves && rm -r " VALVES);
    assert_forbidden(trusting_author(), "it is not signed");
}

TEST(a_signed_source_package_is_not_compiled)
{
    write_text("code/valves.c", format("#include <sheaf/module.h>\n%s", valves));
    expect(0, "rm -r " VALVES " && sheaf build code --source -o valves && sheaf sign -k author.key " VALVES);
    sheaf_options options = trusting_author();
    options.build_sources = true;
    assert_forbidden(options, "only signed code may be loaded");
}

TEST(a_plug_in_is_covered_by_its_package)
{
    build_part_module("Head.module/Head.so", SOURCE(SHEAF_MODULE(Head, .version = "1.0.0", .vendor = "example.org");));
    expect(0, "rm " VALVES "/checksums* && mv valves Head.module/plugins && mkdir valves && mv Head.module valves");
    assert_forbidden(trusting_author(), "it is not signed");
    expect(0, "sheaf sign -k author.key valves/Head.module");
    assert_opens_from_a_copy();
    expect(0, "cd valves/Head.module/plugins && mv Valves.module/Valves.so . && rm -r Valves.module");
    assert_forbidden(trusting_author(), "plugins/Valves.so was added");
    expect(0, "sheaf sign -k author.key valves/Head.module");
    assert_opens_from_a_copy();
}

/* The policy is asked after the signature is checked, and before the code is loaded. */
static bool alter_meanwhile(void *context, const sheaf_module_info *module, sheaf_error **error)
{
    expect(0, "cp other.so " VALVES "/Valves.so");
    return !context || sheaf_trial_policy(NULL, module, error);
}

TEST(a_change_after_the_check_runs_neither_in_the_host_nor_in_a_trial)
{
    build_part_module("other.so", format("%s int other = 1;", valves));
    expect(0, "cp " VALVES "/Valves.so signed.so");
    sheaf_options options = trusting_author();
    options.policy = alter_meanwhile;
    assert_forbidden(options, "its code is not the code that was signed");
    expect(0, "cp signed.so " VALVES "/Valves.so");
    options.context = &options; /* any pointer asks for the trial */
    assert_forbidden(options, "its code is not the code that was signed");
}

TEST(a_signed_module_is_tried)
{
    build_module(VALVES "/Valves.so",
                 format("%s __attribute__((constructor)) static void crash(void) { __builtin_trap(); }", valves));
    expect(0, "sheaf sign -k author.key " VALVES);
    sheaf_options options = trusting_author();
    options.policy = sheaf_trial_policy;
    assert_forbidden(options, "in a trial it crashed");
}

TEST(a_bad_key_is_refused_at_once)
{
    sheaf_error *error = NULL;
    const char *keys[] = {read_file("author.pub", NULL), "author.pub", NULL};
    assert_fails(sheaf_runtime_new(&(sheaf_options){.trusted_signers = keys}, &error), SHEAF_ERROR_USAGE, "signer 2");
}

TEST(each_allocation_may_fail)
{
    sheaf_doc *doc = NULL;
    for (long number = 1; !doc; number++) {
        counting_allocator counter = {.fail_at = number};
        sheaf_options options = trusting_author();
        options.allocator = counting(&counter);
        sheaf_error *error = NULL;
        sheaf_runtime *runtime = runtime_with(options);
        doc = runtime ? sheaf_doc_open(runtime, "one.valve", NULL, 0, &error) : NULL;
        assert_true(doc || !runtime || sheaf_error_code(error) == SHEAF_ERROR_MEMORY);
        sheaf_error_free(error);
        sheaf_doc_close(doc);
        sheaf_runtime_unref(runtime);
        assert_int_equal(counter.live, 0);
        doc = counter.calls < number ? doc : NULL;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_signed_module_runs_from_a_private_copy),
        WORKSHOP_TEST(other_signers_are_forbidden),
        WORKSHOP_TEST(unsigned_and_altered_modules_are_forbidden),
        WORKSHOP_TEST(a_signed_source_package_is_not_compiled),
        WORKSHOP_TEST(a_plug_in_is_covered_by_its_package),
        WORKSHOP_TEST(a_change_after_the_check_runs_neither_in_the_host_nor_in_a_trial),
        WORKSHOP_TEST(a_signed_module_is_tried),
        WORKSHOP_TEST(a_bad_key_is_refused_at_once),
        WORKSHOP_TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, build_valves, leave_scratch);
}
