/* Commands that fail or are killed at each of their renames, with and without a way to exchange two names. */
#include "tests/dist/publisher.h"

/* The command's own renames are counted from 1. It dies before the one numbered DIE, and those from FAIL to UNTIL fail.
 */
static const char mishaps[] = SOURCE(
    static int number(const char *name) { return getenv(name) ? atoi(getenv(name)) : 0; }

    int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
    {
        static int count;
        if (flags && number("PLAIN"))
            return errno = EINVAL, -1;
        if (strncmp(to, "mine/", 5) == 0) {
            if (++count == number("DIE"))
                _exit(9);
            if (count >= number("FAIL") && count <= number("UNTIL"))
                return errno = EIO, -1;
        }
        return (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
    }

    int renameat(int from_folder, const char *from, int to_folder, const char *to)
    {
        return renameat2(from_folder, from, to_folder, to, 0);
    }
);

#define SHEAF "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=$PWD/mishaps.so sheaf "
#define ANY_COMMAND SHEAF "uninstall -M mine Absent"

/* The first replaces a package, adds one, and adds another in the place of a bare module. */
static const char *const commands[] = {"install -M mine -r repo Ignition Cosworth Units",
                                       "uninstall -M mine Ignition Units"};

static void prepare(void)
{
    write_text("mishaps.c", format("#include <errno.h>\n#include <stdlib.h>\n#include <string.h>\n"
                                   "#include <sys/syscall.h>\n#include <unistd.h>\n%s",
                                   mishaps));
    expect(0, "%s -w -fno-sanitize=all -shared -fPIC mishaps.c -o mishaps.so", TEST_CC);
    expect(0, "sheaf install -M before -r repo Ignition && cp modules/Units.so before && "
              "echo old | tee -a before/Units.so before/*/resources/icon.txt");
}

static int run_afresh(int plain, const char *mishap, const char *command)
{
    outcome result = run("rm -rf mine && cp -r before mine && PLAIN=%d %s " SHEAF "%s", plain, mishap, command);
    assert_lacks(result.output, "Sanitizer");
    return result.status;
}

static void assert_next_command_restores(int plain)
{
    expect(1, "PLAIN=%d " ANY_COMMAND, plain);
    expect(0, "diff -r before mine");
}

static void at_each_rename(bool (*try_mishap)(int plain, int number, const char *command))
{
    prepare();
    for (int plain = 0; plain <= 1; plain++) {
        for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
            int number = 1;
            while (try_mishap(plain, number, commands[i]))
                number++;
            assert_true(number > 1);
            expect(1, "diff -r before mine");
            assert_lacks(names_in("mine"), ".sheaf-");
        }
    }
}

/* Each of these returns false if the command had fewer renames. */
static bool fail_once(int plain, int number, const char *command)
{
    int status = run_afresh(plain, format("FAIL=%d UNTIL=%d", number, number), command);
    if (status == 0)
        return false;
    assert_int_equal(status, 3);
    expect(0, "diff -r before mine");
    return true;
}

static bool fail_for_good(int plain, int number, const char *command)
{
    int status = run_afresh(plain, format("FAIL=%d UNTIL=999", number), command);
    if (status == 0)
        return false;
    assert_int_equal(status, 3);
    assert_next_command_restores(plain);
    return true;
}

static bool die(int plain, int number, const char *command)
{
    int status = run_afresh(plain, format("DIE=%d", number), command);
    if (status == 0)
        return false;
    assert_int_equal(status, 9);
    /* So does the next, and each after it comes a little further. */
    for (int next = 1; run("PLAIN=%d DIE=%d " ANY_COMMAND, plain, next).status == 9; next++)
        continue;
    expect(0, "diff -r before mine");
    return true;
}

TEST(a_rename_that_fails_takes_back_those_before_it)
{
    at_each_rename(fail_once);
}

TEST(the_old_copies_outlive_a_failure_to_take_back)
{
    at_each_rename(fail_for_good);
}

TEST(the_next_command_takes_back_what_a_killed_one_did)
{
    at_each_rename(die);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_rename_that_fails_takes_back_those_before_it),
        WORKSHOP_TEST(the_old_copies_outlive_a_failure_to_take_back),
        WORKSHOP_TEST(the_next_command_takes_back_what_a_killed_one_did),
    };
    return RUN_AS_PUBLISHER(tests);
}
