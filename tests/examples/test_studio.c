/* examples/studio, compiled by its own demo with the library's compilers and flags. */
#include "tests/support/support.h"

#define HAS_RUST "rustc --version | grep -qE '^rustc 1\\.(8[2-9]|9[0-9]|[0-9]{3})'"

TEST(the_demo_tells_its_story)
{
    const char *story = must_run("mkdir tmp && TMPDIR=$PWD/tmp CC='%s' CXX='%s' LDFLAGS='%s' CFLAGS=-Werror "
                                 "CXXFLAGS=-Werror '%s/examples/studio/demo' '%s' >story && rmdir tmp && cat story",
                                 TEST_CC, TEST_CXX, TEST_LDFLAGS, SOURCE_DIR, BUILD_DIR);
    assert_contains(story, "old.rack: Amp from Amps 1.1.0 draws 65 W\nnew.rack: Amp from Amps 1.1.0 draws 65 W\n");
    assert_contains(story, "old.rack: Amp from Amps 1.0.0 draws 110 W\nnew.rack: Amp from Amps 1.1.0 draws 70 W\n");

    assert_contains(story, "[booth] loaded Amps 1.1.0 (modules/Amps-1.1.0.module)\n"
                           "old.rack: Amp from Amps 1.1.0 draws 70 W\nnew.rack: Amp from Amps 1.1.0 draws 70 W\n");
    assert_string_equal(must_run("sed -n 's/ took [1-9][0-9]* blocks of memory, and//p' story | sort -u"),
                        "[booth] kept 0\n[hall] kept 0\n");

    bool crosses = run("command -v clang && command -v ld.lld").status == 0;
    assert_string_equal(must_run("grep -c '^modules/Amps-1.1.0.module/.*/Amps.so$' story"), crosses ? "2\n" : "1\n");
    assert_contains(story, "spare.rack: Amp from Amps 1.1.0 draws 70 W\n");

    assert_string_equal(must_run("grep offers story"), "the mixer offers example.org/Echoes/Reverb\n");
    assert_lacks(story, "loaded Echoes");

    assert_contains(story, "sign.rack: Sign from Signs 1.0.0 draws 120 W\nnew.rack:");
    assert_contains(story, run(HAS_RUST).status == 0 ? "gauge.rack: Gauge from Gauges 1.0.0 draws 20 W\nsign.rack:"
                                                     : "The gauge is left out");
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(the_demo_tells_its_story)};
    return cmocka_run_group_tests(tests, keep_rustup_home, NULL);
}
