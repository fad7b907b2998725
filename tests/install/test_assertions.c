/* The tests count only if the library checks its invariants while they run. */
#include "tests/support/support.h"

/* NDEBUG, whether in the flags or in config.h, leaves no call of the function behind assert. */
TEST(the_library_is_built_with_its_assertions)
{
    if (run("nm -D --undefined-only '%s/.libs/libsheaf.so' | grep -w __assert_fail", BUILD_DIR).status != 0)
        fail_at(__FILE__, __LINE__, "libsheaf has no assertions: build it without NDEBUG to test it");
}

TEST(no_file_turns_its_own_assertions_off)
{
    outcome found = run("cd '%s' && grep -rnw NDEBUG include base catalog loader object archive cli "
                        "--include='*.[ch]' --include='*.am'",
                        SOURCE_DIR);
    assert_string_equal(found.output, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_library_is_built_with_its_assertions),
        SCRATCH_TEST(no_file_turns_its_own_assertions_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
