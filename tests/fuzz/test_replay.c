/* Runs the committed corpus, with every input that ever broke Sheaf, through the fuzz targets. */
#include "tests/fuzz/targets.h"
#include "tests/support/support.h"

#include <glob.h>
#include <string.h>

/* In a block of its exact size, so that a sanitizer sees a read past the end. */
static bool replay(const fuzz_target *target, const char *path)
{
    size_t size;
    const char *content = read_file(path, &size);
    uint8_t *exact = malloc(size ? size : 1);
    assert_non_null(exact);
    print_message("%s\n", path);
    bool accepted = target->run(memcpy(exact, content, size), size);
    free(exact);
    return accepted;
}

/* A seed that is refused no longer leads the fuzzer past the reader's first checks. */
TEST(no_input_breaks_a_reader_and_every_seed_is_accepted)
{
    for (const fuzz_target *target = fuzz_targets; target < fuzz_targets + FUZZ_TARGET_COUNT; target++) {
        glob_t inputs;
        size_t accepted = 0;
        assert_int_equal(glob(format(SOURCE_DIR "/tests/fuzz/corpus/%s/*", target->name), 0, NULL, &inputs), 0);
        for (size_t i = 0; i < inputs.gl_pathc; i++) {
            bool ok = replay(target, inputs.gl_pathv[i]);
            assert_true(ok || strncmp(basename(inputs.gl_pathv[i]), "seed-", strlen("seed-")) != 0);
            accepted += ok;
        }
        assert_true(accepted > 0 && accepted < inputs.gl_pathc);
        globfree(&inputs);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(no_input_breaks_a_reader_and_every_seed_is_accepted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
