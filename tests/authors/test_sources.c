/* Source modules, compiled on first need. */
#include "tests/authors/desk.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define SOURCES "modules/Gear.module/src"

static const sheaf_options builds = {.build_sources = true};

/* Afterwards the compiler is a script that notes each link in the file "links", and tells what "version" holds. */
static void install_gear(void)
{
    write_text("gear/gear.c", item_module_doing("Gear", "#include \"value.h\"\nitem->value = VALUE; (void)__TIME__"));
    write_text("gear/value.h", "#ifndef VALUE\n#define VALUE 1\n#endif\n");
    expect(0, "sheaf build gear --source -o modules");
    write_text("compiler", "#!/bin/sh\ncase $1 in -shared) echo >>~/links;; --version) cat ~/version;; esac\n"
                           "exec " TEST_CC " \"$@\"\n");
    expect(0, "chmod +x compiler && touch links version");
    setenv("CC", format("%s/compiler", getenv("HOME")), 1);
}

static void assert_gear(const sheaf_options *options, int value, size_t links)
{
    sheaf_error *error = NULL;
    int found = new_item_value(options, "GearItem", &error);
    assert_ok(found == value);
    size_t count;
    read_file("links", &count);
    assert_int_equal(count, links);
}

static void assert_refused(const sheaf_options *options, sheaf_status status, const char *words)
{
    sheaf_error *error = NULL;
    assert_int_equal(new_item_value(options, "GearItem", &error), -1);
    const sheaf_report_class *entry = sheaf_report_class_at(sheaf_error_report(error), 0);
    assert_contains(entry->reason, words);
    assert_int_equal(entry->status, status);
    sheaf_error_free(error);
}

static bool refuse(void *context, const sheaf_module_info *module, sheaf_error **error)
{
    (void)context;
    return sheaf_fail(error, "no %s here", module->name);
}

TEST(nothing_is_compiled_unless_the_host_allows_it)
{
    install_gear();
    assert_refused(NULL, SHEAF_STATUS_FORBIDDEN, "has to be compiled first");
    assert_refused(&(sheaf_options){.build_sources = true, .policy = refuse}, SHEAF_STATUS_FORBIDDEN, "no Gear here");
    assert_refused(&(sheaf_options){.build_sources = true, .trusted_signers = (const char *[]){NULL}},
                   SHEAF_STATUS_FORBIDDEN, "signed");
    expect(0, "test ! -e .cache/sheaf/compiled");
    assert_gear(&builds, 1, 1);
    assert_refused(NULL, SHEAF_STATUS_FORBIDDEN, "has to be compiled first");
}

TEST(the_cache_follows_sources_headers_flags_and_compiler)
{
    install_gear();
    assert_gear(&builds, 1, 1);
    expect(0, "touch " SOURCES "/*");
    assert_gear(&builds, 1, 1);
    expect(0, "sed -i 's/VALUE 1/VALUE 2/' " SOURCES "/value.h");
    assert_gear(&builds, 2, 2);
    expect(0, "sed -i 's/= VALUE/= VALUE + 10/' " SOURCES "/gear.c");
    assert_gear(&builds, 12, 3);
    assert_gear(&(sheaf_options){.build_sources = true, .build_flags = (const char *[]){"-DVALUE=5", NULL}}, 15, 4);
    write_text(SOURCES "/compile_flags.txt", "-lz\n");
    assert_gear(&builds, 12, 5);
    write_text("version", "the next release");
    assert_gear(&builds, 12, 6);
    expect(0, "truncate -s 5000 .cache/sheaf/compiled/*");
    assert_gear(&builds, 12, 7);
    expect(0, "mkdir elsewhere && ln -s ../modules ../links elsewhere");
    assert_int_equal(chdir("elsewhere"), 0);
    assert_gear(&builds, 12, 7);
}

TEST(the_compilers_words_reach_the_report)
{
    install_gear();
    write_text(SOURCES "/value.h", "#define VALUE undeclared_word\n");
    assert_refused(&builds, SHEAF_STATUS_UNLOADABLE, "undeclared_word");
    write_text(SOURCES "/value.h", "#include <absent_header.h>\n");
    assert_refused(&builds, SHEAF_STATUS_UNLOADABLE, "absent_header.h");
    setenv("CC", "./no-compiler", 1);
    assert_refused(&builds, SHEAF_STATUS_UNLOADABLE, "a compiler is needed");
    assert_string_equal(expect(0, "ls -A .cache/sheaf/compiled"), "");
}

TEST(code_that_differs_from_the_class_list_never_runs)
{
    install_gear();
    write_text(SOURCES "/more.c", "#include <sheaf/module.h>\n#include <stdio.h>\n" SOURCE(
        typedef struct Stowaway { int x; } Stowaway;
        SHEAF_CLASS(Stowaway);
        __attribute__((constructor)) static void tell(void) { fclose(fopen("ran", "w")); }));
    assert_refused(&builds, SHEAF_STATUS_UNLOADABLE, "do not declare what its class list says");
    assert_no_module_ran();
}

TEST(an_edit_during_compiling_is_not_cached_under_the_old_key)
{
    install_gear();
    expect(0, "sed -i \"s|echo >>|sed -i s/1/2/ ~/" SOURCES "/value.h; &|\" compiler");
    assert_refused(&builds, SHEAF_STATUS_UNLOADABLE, "changed while");
    assert_gear(&builds, 2, 2);
}

TEST(processes_may_compile_at_once)
{
    install_gear();
    for (int i = 0; i < 3; i++)
        if (fork() == 0)
            _exit(new_item_value(&builds, "GearItem", NULL));
    for (int i = 0, status; i < 3; i++) {
        assert_true(wait(&status) > 0 && WIFEXITED(status));
        assert_int_equal(WEXITSTATUS(status), 1);
    }
    assert_string_equal(expect(0, "ls -A .cache/sheaf/compiled | wc -l"), "1\n");
}

TEST(a_host_may_ignore_its_children)
{
    install_gear();
    signal(SIGCHLD, SIG_IGN);
    int value = new_item_value(&builds, "GearItem", NULL);
    signal(SIGCHLD, SIG_DFL);
    assert_int_equal(value, 1);
}

TEST(every_allocation_may_fail)
{
    install_gear();
    assert_gear(&builds, 1, 1);
    for (long failing = 1, calls = 1; failing <= calls; failing++) {
        counting_allocator counter = {.fail_at = failing};
        sheaf_error *error = NULL;
        sheaf_options options = {.build_sources = true, .allocator = counting(&counter)};
        if (new_item_value(&options, "GearItem", &error) != 1)
            assert_fails(false, SHEAF_ERROR_MEMORY, "memory");
        assert_int_equal(counter.live, 0);
        calls = counter.calls;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(nothing_is_compiled_unless_the_host_allows_it),
        DESK_TEST(the_cache_follows_sources_headers_flags_and_compiler),
        DESK_TEST(the_compilers_words_reach_the_report),
        DESK_TEST(code_that_differs_from_the_class_list_never_runs),
        DESK_TEST(an_edit_during_compiling_is_not_cached_under_the_old_key),
        DESK_TEST(processes_may_compile_at_once),
        DESK_TEST(a_host_may_ignore_its_children),
        DESK_TEST(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
