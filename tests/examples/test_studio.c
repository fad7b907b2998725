/* examples/studio, compiled by its own demo with the library's compiler and flags. */
#include "tests/support/support.h"

TEST(the_demo_tells_its_story)
{
    const char *story = must_run("mkdir tmp && TMPDIR=$PWD/tmp CXX='%s' LDFLAGS='%s' CXXFLAGS='-Wall -Wextra -Werror' "
                                 "'%s/examples/studio/demo' '%s' >story && rmdir tmp && cat story",
                                 TEST_CXX, TEST_LDFLAGS, SOURCE_DIR, BUILD_DIR);
    assert_contains(story, "echoes.example/Echoes/Echo\n2: Echo\n  is_on = true\n  comment = a small room\n"
                           "  taps[0].delay = 2 samples\n  taps[0].level = 0.5\n  taps[0].phase = Plain\n");
    assert_contains(story, "Undid: remove 2\nUndid: set 2 taps[0].level 9\n");
    assert_contains(story, "Recover it?");
    assert_contains(story, "Install Echoes 1.0.0 from https://echoes.example/");
    assert_contains(story, "2: Echo (absent)\n");
    assert_contains(story, "  taps[1].delay = 5 samples\n  taps[1].level = 0.25\n  taps[1].phase = Inverted\n");
    assert_lacks(story, "not saved");
    assert_string_equal(must_run("sed -n 's/^It sounds: //p' story"), "1 0 0.5 0 0 0\n"
                                                                      "1 0 9 0 0 0\n"
                                                                      "1 0 0.5 0 0 0\n"
                                                                      "1 0 0.5 0 0 -0.5\n"
                                                                      "1 0 0.5 0 0 -0.5\n"
                                                                      "1 0 0 0 0 0\n"
                                                                      "1 0 0.5 0 0 -0.25\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(the_demo_tells_its_story)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
