/* The commands that replace a module, on a file system that cannot exchange two names. */
#include "tests/cli/workshop.h"

/* With MOVES=N the command's own Nth rename fails, or kills the process if KILL is set too. The library's renames,
 * in the cache or relative to a descriptor, do not count. */
static const char no_exchange[] = SOURCE(
    int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
    {
        errno = EINVAL;
        return -1;
    }

    int renameat(int from_folder, const char *from, int to_folder, const char *to)
    {
        static int count;
        if (!getenv("MOVES") || from_folder != AT_FDCWD || strstr(to, ".cache/") || ++count != atoi(getenv("MOVES")))
            return (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, 0);
        if (getenv("KILL"))
            _exit(9);
        errno = EIO;
        return -1;
    }
);

#define SHEAF "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=$PWD/no_exchange.so sheaf "
#define INSTALL SHEAF "install -M installed modules/Ignition.module"
#define INSTALLED_ICON "installed/Ignition-2.0.0.module/resources/icon.txt"

static void build_no_exchange(void)
{
    write_text("no_exchange.c",
               format("#include <errno.h>\n#include <fcntl.h>\n#include <stdlib.h>\n#include <string.h>\n"
                      "#include <sys/syscall.h>\n#include <unistd.h>\n%s",
                      no_exchange));
    expect(0, "%s -w -fno-sanitize=all -shared -fPIC no_exchange.c -o no_exchange.so", TEST_CC);
}

static const char *names_in(const char *folder)
{
    return expect(0, "LC_ALL=C ls -A %s | xargs", folder);
}

static void install_and_change_the_original(void)
{
    build_no_exchange();
    expect(0, INSTALL);
    write_text("modules/Ignition.module/resources/icon.txt", "a flame");
}

TEST(build_replaces_a_package_and_a_bare_module)
{
    build_no_exchange();
    for (int round = 1; round <= 2; round++) {
        write_text("source/m.c", format("#include <sheaf/module.h>\n"
                                        "SHEAF_MODULE(M, .version = \"%d.0.0\", .vendor = \"example.org\");\n",
                                        round));
        expect(0, SHEAF "build source -o out && " SHEAF "build source -o out/M.so");
        assert_contains(expect(0, "sheaf describe out/M.module"), format("M %d.0.0", round));
        assert_contains(expect(0, "sheaf describe out/M.so"), format("M %d.0.0", round));
        assert_string_equal(names_in("out"), "M.module M.so\n");
    }
}

TEST(install_replaces_a_package_or_leaves_the_old_one)
{
    install_and_change_the_original();
    for (int move = 1; move <= 3; move++) {
        assert_contains(expect(3, "MOVES=%d " INSTALL, move), "Input/output error");
        assert_string_equal(read_file(INSTALLED_ICON, NULL), "a spark");
        assert_string_equal(names_in("installed"), "Ignition-2.0.0.module\n");
    }
    expect(0, INSTALL);
    assert_string_equal(read_file(INSTALLED_ICON, NULL), "a flame");
    assert_string_equal(names_in("installed"), "Ignition-2.0.0.module\n");
}

TEST(the_old_package_outlives_a_killed_install)
{
    install_and_change_the_original();
    expect(9, "KILL=1 MOVES=2 " INSTALL);
    expect(0, SHEAF "install -M installed modules/Units.so");
    assert_string_equal(read_file(INSTALLED_ICON, NULL), "a spark");
    assert_string_equal(names_in("installed"), "Ignition-2.0.0.module Units-1.1.0.module\n");
}

TEST(a_bare_module_is_never_absent)
{
    build_no_exchange();
    expect(0, "./builder race.engine Piston && " SHEAF "gather -M modules race.engine -o out");
    expect(9, "KILL=1 MOVES=1 " SHEAF "gather -M modules race.engine -o out");
    expect(0, "cmp modules/Cosworth.so out/Cosworth.so");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(build_replaces_a_package_and_a_bare_module),
        WORKSHOP_TEST(install_replaces_a_package_or_leaves_the_old_one),
        WORKSHOP_TEST(the_old_package_outlives_a_killed_install),
        WORKSHOP_TEST(a_bare_module_is_never_absent),
    };
    return RUN_IN_WORKSHOP(tests);
}
