/* The README's story, told with its own listings: a module goes missing, is reported, and is installed. */
#include "tests/support/support.h"

#include <string.h>

#define README SOURCE_DIR "/README.md"
#define REPOSITORY "https://cosworth.example/modules"

/* Leaves the program garage, its document v8.engine, and the module only in the vendor's repository, public/. */
static void lose_the_module(void)
{
    extract_listings(README, ".");
    build_module("modules/Cosworth.so", read_file("pistons.c", NULL));
    build_program("garage", read_file("garage.c", NULL));
    assert_string_equal(must_run("./garage"), "saved\n");
    must_run("sheaf keygen --no-password cosworth && sheaf pack modules/Cosworth.so -o public && "
             "sheaf sign public/*.sheafmod -k cosworth.key && sheaf index public && rm -r modules");
}

TEST(the_report_is_the_one_that_the_command_prints)
{
    lose_the_module();
    outcome check = run("sheaf check --app garage v8.engine");
    assert_int_equal(check.status, 1);
    assert_contains(check.output, read_file("text.0", NULL));
}

/* The line runs as it is written, but for the vendor's address: a server on the loopback address stands in. */
TEST(the_install_line_brings_the_module_back)
{
    lose_the_module();
    assert_int_equal(run("./garage").status, 1);
    const char *line = must_run("grep '^sheaf install' '" README "'");
    const char *address = strstr(line, REPOSITORY);
    assert_non_null(address);
    must_run("mkfifo greeting\n"
             "python3 -u -m http.server --bind 127.0.0.1 0 >greeting 2>requests &\n"
             "trap \"kill $!\" EXIT\n"
             "read -r _ _ _ _ _ port _ <greeting || { cat requests; exit 1; }\n"
             "no_proxy='*' %.*shttp://127.0.0.1:$port/public%s",
             (int)(address - line), line, address + strlen(REPOSITORY));
    assert_string_equal(must_run("./garage"), "saved\n");
}

TEST(the_first_screen_has_the_commands_and_the_report)
{
    const char *screen = must_run("head -n 25 '" README "'");
    assert_contains(screen, "./bootstrap demo");
    assert_contains(screen, "./bootstrap check");
    assert_contains(screen, "Install Cosworth 2.1.0 from");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_report_is_the_one_that_the_command_prints),
        SCRATCH_TEST(the_install_line_brings_the_module_back),
        SCRATCH_TEST(the_first_screen_has_the_commands_and_the_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
