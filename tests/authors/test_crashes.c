/* Real hosts that die in real modules, and their next start. */
#include "tests/authors/desk.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define CRASH_TEST(function) cmocka_unit_test_setup_teardown(function, enter_with_host, leave_scratch)
#define OWN_FOLDER SOURCE_DIR "/tests/authors"

static void build_library(int result)
{
    build_module("lib/liboil.so", format("int lubricate(void); int lubricate(void) { return %d; }", result));
}

static void build_gear(void)
{
    build_module_with("modules/Gear.so", read_file(OWN_FOLDER "/crash_module.c", NULL),
                      "-g -D_GNU_SOURCE -I" OWN_FOLDER " -Llib -loil -Wl,--enable-new-dtags,-rpath,'$ORIGIN/../lib'");
}

static int enter_with_host(void **state)
{
    if (enter_desk(state) != 0)
        return -1;
    build_library(1);
    build_gear();
    build_program_with("host", read_file(OWN_FOLDER "/crash_host.c", NULL), "-pthread -D_GNU_SOURCE -I" OWN_FOLDER);
    must_run("./host new=Cog save=a save=b");
    return setenv("APP", "mill", 1);
}

/* `command` is all that follows "CRASH=". */
static outcome die(const char *command)
{
    outcome end = run("ulimit -c 0; ulimit -s 8192; CRASH=%s", command);
    if (end.status == 0 || end.status == 2)
        fail_msg("the host has lived through %s: %s", command, end.output);
    return end;
}

static const char *assert_held(const char *command)
{
    const char *output = must_run("%s", command);
    assert_contains(output, "failed: Gear 1.0.0");
    assert_contains(output, "it is a placeholder");
    assert_lacks(output, "in constructor");
    return output;
}

static void assert_runs(const char *command)
{
    assert_contains(must_run("%s", command), "it is real");
}

TEST(a_crash_on_loading_is_held_for_every_document)
{
    assert_int_equal(die("constructor:abort ./host open=a").status, 128 + SIGABRT);
    const char *output = assert_held("./host open=b");
    assert_contains(output, "crashed the application (Aborted) earlier, while it was being loaded");
    assert_contains(output, "once it or one of its libraries changes, or \"sheaf doctor\" passes it");
    assert_contains(expect(2, "./host whole=a"), "sheaf doctor --retry");
    assert_contains(expect(2, "./host new=Cog"), "crashed the application");
    assert_contains(expect(1, "sheaf check --app mill -M modules b"), "failed: Gear 1.0.0 crashed");
    expect(0, "sheaf check --app other -M modules b");
    assert_runs("APP=other ./host open=b");

    expect(0, "./host retry");
    die("did_load:segv ./host open=a");
    assert_contains(assert_held("./host open=b"), "in its did_load hook");
}

TEST(a_crash_in_a_hook_is_held_for_its_document_alone)
{
    static const char *const ways[] = {"segv", "abort", "trap", "overflow", "wild", "exit"};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        die(format("did_open:%s ./host retry=Gear %s=a", ways[i], i % 2 ? "thread" : "open"));
        assert_contains(assert_held("./host open=./a"), "in did_open of class Cog, so it is not run for this document");
    }
    assert_runs("./host open=b");
    expect(0, "./host new=Cog");
    assert_contains(must_run("./host open=b open=a"), "it is a placeholder");
    assert_contains(expect(2, "./host open=a add=Cog"), "for this document");
    assert_contains(expect(1, "sheaf check --app mill -M modules a"), "failed: Gear 1.0.0");
    assert_contains(expect(1, "sheaf check --load --app mill -M modules a"), "failed: Gear 1.0.0");
    expect(0, "sheaf check --app mill -M modules b");
    expect(0, "./host open=a save=a");
    assert_held("./host open=a");

    die("did_open:abort ./host memory=b");
    assert_held("./host memory=b");
    assert_runs("./host open=b");
}

TEST(a_document_that_is_open_keeps_its_module)
{
    const char *other_host = "CRASH=did_open:exit ./host open=a; test $? = 3";
    expect(0, "./host open=a sh='%s' refresh add=Cog save=a", other_host);
    assert_held("./host open=a");
}

TEST(a_verdict_ends_with_its_cause)
{
    static const char *const places[] = {"constructor", "did_open"};
    for (size_t i = 0; i < 2; i++) {
        const char *crash = format("%s:abort ./host open=a", places[i]);
        die(crash);
        build_module("modules/Other.so", item_module("Other", "", "", ""));
        expect(1, "CRASH=did_open:abort sheaf doctor -M modules Gear");
        assert_held("./host open=a");
        build_library((int)i + 2);
        assert_runs("./host open=a");
        die(crash);
        expect(0, "cp modules/Gear.so copy && mv copy modules/Gear.so");
        assert_runs("./host open=a");
        die(crash);
        expect(0, "sheaf doctor ./modules/../modules/Gear.so");
        assert_runs("./host open=a");
        die(crash);
        expect(0, "./host open=a | grep -o 'sheaf doctor --retry.*' | CRASH=constructor:abort sh");
        assert_runs("./host open=a");
        die(crash);
        assert_runs("mkdir -p other && cp lib/liboil.so other && LD_LIBRARY_PATH=other:$LD_LIBRARY_PATH ./host open=a");
    }
    die("did_open:abort ./host open=a");
    assert_contains(must_run("./host open=a retry=example.org/Gear refresh"), "in did_open");
    assert_contains(expect(2, "./host retry=Absent"), "there is no module \"Absent\"");
}

TEST(an_edit_ends_the_verdict_on_a_source_module)
{
    write_text("pin/pin.c", item_module_doing("Pin", "if (getenv(\"CRASH\")) abort()"));
    expect(0, "sheaf build pin --source -o modules && ./host new=PinItem save=pin.doc");
    die("yes ./host open=pin.doc");
    assert_contains(must_run("./host open=pin.doc"), "failed: Pin");
    write_text("modules/Pin.module/src/pin.c", item_module_doing("Pin", "item->value = 1"));
    assert_runs("./host open=pin.doc");
}

TEST(a_kill_or_a_crash_elsewhere_blames_nobody)
{
    static const char *const deaths[] = {
        "constructor:kill ./host open=a",        "did_open:kill ./host open=a",
        "did_open:term ./host open=a",           "did_open:sent ./host open=a",
        "did_open:term ./host leave open=a",     "did_open:thread ./host open=a",
        "listener:abort ./host open=a",          "scene:abort ./host open=a",
        "later:abort ./host open=a later",       "did_open:child,kill ./host open=a",
        "did_open:segv,kill ./host mend open=a", "will_save:abort ./host new=Cog save=c"};
    for (size_t i = 0; i < sizeof deaths / sizeof *deaths; i++) {
        die(deaths[i]);
        assert_runs("./host open=a");
    }
    assert_runs("CRASH=did_open:segv ./host mend open=a");
    assert_runs("./host open=a");
}

TEST(a_crash_in_the_hosts_code_under_a_hook_counts_only_if_it_recurs)
{
    static const char *const deaths[] = {"table:segv SERVE=1", "table:overflow SERVE=1", "allocator:abort ALLOCATE=1"};
    for (size_t i = 0; i < sizeof deaths / sizeof *deaths; i++) {
        die(format("%s ./host retry open=a", deaths[i]));
        assert_runs("./host open=a");
        expect(0, "sheaf check --app mill -M modules a");
        die(format("%s ./host open=a", deaths[i]));
        assert_contains(assert_held("./host open=a"), "twice called code of the application that crashed");
        assert_runs("./host open=b");
    }
    expect(0, "cp host updated && mv updated host");
    assert_runs("./host open=a");

    die("callback:abort SERVE=1 ./host open=a");
    assert_contains(assert_held("./host open=a"), "crashed the application");
}

TEST(a_host_that_exits_or_has_jumped_out_of_a_hook_blames_nobody)
{
    static const char *const deaths[] = {"table:exit SERVE=1", "landing:exit SERVE=1 JUMP=1",
                                         "landing:segv SERVE=1 JUMP=1"};
    for (size_t i = 0; i < sizeof deaths / sizeof *deaths; i++) {
        die(format("%s ./host open=a", deaths[i]));
        die(format("%s ./host open=a", deaths[i]));
        assert_runs("./host open=a");
    }
    assert_contains(must_run("CRASH=landing:segv SERVE=1 JUMP=1 ./host mend open=a"), "in landing");
}

TEST(a_crash_in_an_answerer_is_held_for_its_document)
{
    expect(0, "./host open=a require=ladspa:valve save=a");
    die("answer:segv ./host open=a");
    assert_contains(assert_held("./host open=a"), "in the answerer of class Cog");
    assert_runs("./host open=b");
}

TEST(the_hosts_own_handlers_still_run)
{
    assert_int_equal(die("did_open:segv ./host report open=a").status, 42);
    assert_held("./host open=a");

    /* One is set after Sheaf's, and passes the signal back to that. */
    outcome end = die("will_save:segv ./host retry report open=b chain open=a save=a");
    assert_int_equal(end.status, 42);
    assert_contains(end.output, "passed on\n");
    assert_lacks(end.output, "passed on\npassed on");
    assert_held("./host open=a");

    die("will_save:segv ./host retry open=b report open=a save=a");
    assert_held("./host open=a");
}

TEST(unsaved_work_is_recovered_without_the_module)
{
    static const char *const starts[] = {"open=a", "new=Cog"};
    for (size_t i = 0; i < 2; i++) {
        expect(0, "rm -rf .local");
        die(format("later:kill ./host %s edit later", starts[i]));
        die("did_open:abort ./host recover");
        assert_contains(assert_held("./host recover"), "9 teeth");
        die("later:kill ./host recover edit later");
        assert_contains(assert_held("./host recover"), "9 teeth");
        assert_runs("./host open=b");
    }
    expect(0, "./host recover save=named");
    assert_held("./host open=named");
}

TEST(only_an_app_or_the_trial_policy_remembers)
{
    unsetenv("APP");
    die("did_open:abort ./host open=a");
    assert_runs("./host open=a");

    usleep(50000); /* no verdict is kept on a file so young that it could change again within a tick of the clock */
    assert_runs("TRIAL=1 ./host open=a");
    die("constructor:abort TRIAL=1 ./host open=a");
    assert_held("TRIAL=1 ./host open=a");
    assert_contains(expect(1, "sheaf check --host host -M modules a"), "failed: Gear 1.0.0");
    expect(0, "sheaf doctor -M modules");
    assert_contains(must_run("CRASH=constructor:abort TRIAL=1 ./host open=a"), "in a trial it crashed");
    assert_contains(must_run("TRIAL=1 ./host open=a"), "sheaf doctor --retry");
    build_library(2);
    assert_runs("TRIAL=1 ./host open=a");
}

TEST(check_knows_what_the_trial_has_refused)
{
    const char *check = "sheaf check --app mill -M modules b";
    usleep(50000); /* as above */
    assert_contains(must_run("CRASH=will_save:abort TRIAL=1 ./host open=a"), "forbidden");
    assert_contains(expect(1, "%s", check), "forbidden: Gear 1.0.0 crashed or hung in the application's trial");
    expect(0, "sheaf check --app other -M modules b");
    assert_runs("ANYWAY=1 TRIAL=1 ./host open=a");
    expect(0, "%s", check);

    assert_contains(must_run("TRIAL=1 ./host open=a"), "forbidden");
    expect(0, "%s | grep -o 'sheaf doctor --retry.*' | sh && %s", check, check);
    assert_contains(must_run("CRASH=will_save:abort TRIAL=1 ./host open=a"), "forbidden");
    build_library(2);
    expect(0, "%s", check);
}

TEST(writing_over_a_loaded_module_is_harmless)
{
    unsetenv("APP");
    const char *output = must_run("cp modules/Gear.so same; ./host open=a sh='cp same modules/Gear.so' save=c "
                                  "sh='cp lib/liboil.so modules/Gear.so' save=d sh=': >modules/Gear.so' save=e");
    assert_contains(output, "in will_save\nin will_save\nin will_save");
    assert_lacks(output, "in constructor\nin constructor");
}

TEST(writing_over_a_bundled_library_is_harmless)
{
    assert_contains(must_run("./host open=a sh=': >lib/liboil.so' save=c"), "in will_save");
}

/* The thread counts both in the module's own variables and on the heap, so a write that was lost would show. */
TEST(writing_over_a_module_that_starts_a_thread_is_harmless)
{
    const char *code = SOURCE(
        static long own = 1; static long *elsewhere; static int stops; static pthread_t thread;
        static void *count(void *context) {
            for (; !__atomic_load_n(&stops, __ATOMIC_RELAXED); ++*(volatile long *)elsewhere)
                ++*(volatile long *)&own;
            return context;
        }
        __attribute__((constructor)) static void start(void) {
            elsewhere = calloc(1, sizeof *elsewhere);
            pthread_create(&thread, NULL, count, NULL);
        }
        static bool stop(void *self, sheaf_error **error) {
            (void)self, (void)error;
            __atomic_store_n(&stops, 1, __ATOMIC_RELAXED);
            pthread_join(thread, NULL);
            printf("lost writes: %ld.", *elsewhere + 1 - own);
            free(elsewhere);
            return true;
        });
    const char *headers = "#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n";
    build_module("modules/Busy.so", item_module("Busy", format("%s%s", headers, code), ".will_save = stop", ""));
    assert_contains(must_run("./host new=BusyItem sh=': >modules/Busy.so' save=c"), "lost writes: 0.");
}

TEST(a_debugger_stops_in_a_module_that_was_written_over)
{
    if (run("gdb -nx -batch -return-child-result -ex run true").status != 0)
        skip();
    const char *output =
        run("cp modules/Gear.so same; gdb -nx -batch -ex 'set breakpoint pending on' -ex 'break cog_will_save' -ex run "
            "-ex bt -ex kill --args ./host open=a sh='cp same modules/Gear.so' save=c")
            .output;
    assert_contains(output, "#0  cog_will_save");
    assert_lacks(output, "/fd/"); /* it has no complaint about the forerunner */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CRASH_TEST(a_crash_on_loading_is_held_for_every_document),
        CRASH_TEST(a_crash_in_a_hook_is_held_for_its_document_alone),
        CRASH_TEST(a_document_that_is_open_keeps_its_module),
        CRASH_TEST(a_verdict_ends_with_its_cause),
        CRASH_TEST(an_edit_ends_the_verdict_on_a_source_module),
        CRASH_TEST(a_kill_or_a_crash_elsewhere_blames_nobody),
        CRASH_TEST(a_crash_in_the_hosts_code_under_a_hook_counts_only_if_it_recurs),
        CRASH_TEST(a_host_that_exits_or_has_jumped_out_of_a_hook_blames_nobody),
        CRASH_TEST(a_crash_in_an_answerer_is_held_for_its_document),
        CRASH_TEST(the_hosts_own_handlers_still_run),
        CRASH_TEST(unsaved_work_is_recovered_without_the_module),
        CRASH_TEST(only_an_app_or_the_trial_policy_remembers),
        CRASH_TEST(check_knows_what_the_trial_has_refused),
        CRASH_TEST(writing_over_a_loaded_module_is_harmless),
        CRASH_TEST(writing_over_a_bundled_library_is_harmless),
        CRASH_TEST(writing_over_a_module_that_starts_a_thread_is_harmless),
        CRASH_TEST(a_debugger_stops_in_a_module_that_was_written_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
