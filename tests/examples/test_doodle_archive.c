/* A share of the icons, as an archive of doodles. icon_archive.py takes all of them if it is given none. */
#include "tests/examples/doodle.h"

TEST(the_commands_and_a_script_leave_the_right_pictures)
{
    const char *report = must_run("cd /usr/share/icons/Tango/scalable && CC='%s' LDFLAGS='%s' "
                                  "python3 -B '%s/tests/examples/icon_archive.py' '%s' '%s/harbour.svg' "
                                  "apps/accessories-calculator.svg devices/computer.svg places/folder.svg "
                                  "../../Adwaita/scalable/places/folder-symbolic.svg",
                                  TEST_CC, TEST_LDFLAGS, SOURCE_DIR, BUILD_DIR, DOODLE_SOURCES);
    assert_contains(report, "5 pictures are right, and 3 differ"); /* after the upgrade */
    assert_contains(report, "5 pictures are right, and 2 differ");
    assert_contains(report, "5 pictures are right, and 5 differ"); /* after the script */
    assert_contains(report, "All is right for 5 icons.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(the_commands_and_a_script_leave_the_right_pictures)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
