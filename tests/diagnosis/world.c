#include "tests/diagnosis/world.h"

#include <linux/capability.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#define HERE SOURCE_DIR "/tests/diagnosis"

void supply(const char *supplier, const char *script)
{
    setenv("SCRIPT", script, 1);
    must_run("sh '" HERE "/supplier' %s \"$SCRIPT\"", supplier);
}

const char *expect(int status, const char *command)
{
    outcome result = run("%s", command);
    if (result.status != status)
        fail_at(__FILE__, __LINE__, "status %d, not %d, from: %s\n%s", result.status, status, command, result.output);
    return result.output;
}

void build_application(const char *path, const char *flags)
{
    must_run("$COMPILE '" HERE "/application.c' -o %s %s $LINK", path, flags);
}

bool permissions_count(void)
{
    return run("cd && : >closed && chmod 0 closed && cat closed").status != 0;
}

int world_build(void **state)
{
    if (enter_scratch(state) != 0)
        return -1;
    /* Another user might not reach the build, so root stays root, without its exemptions. Others have none to drop. */
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
    prctl(PR_CAPBSET_DROP, CAP_DAC_READ_SEARCH);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    const char *home = getenv("HOME"), *libraries = getenv("LD_LIBRARY_PATH");
    setenv("COMPILE", TEST_CC " -O0 -std=c11 -D_GNU_SOURCE -I" SOURCE_DIR "/include", 1);
    setenv("LINK", TEST_LDFLAGS " -L" BUILD_DIR "/.libs -Wl,-rpath," BUILD_DIR "/.libs -lsheaf", 1);
    setenv("WARES", format("%s/wares", home), 1);
    setenv("LD_LIBRARY_PATH", format("%s/world/system%s%s", home, libraries ? ":" : "", libraries ? libraries : ""), 1);
    must_run("mkdir -p wares sound/system world");
    build_application("application", "");
    if (chdir("sound") != 0)
        return -1;
    const char *all = "library lib/lib$N.so; main $N.so; ware BASE ${N}Base.so; ware MATHS ${N}Maths.so; "
                      "touch ../$N.wav ../$N.helper";
    supply("Gear", all);
    supply("Pump", all);
    must_run("../application save && rm ran");
    return 0;
}

int world_remove(void **state)
{
    return leave_scratch(state);
}

void world_renew(void)
{
    assert_int_equal(chdir(format("%s", getenv("HOME"))), 0);
    must_run("chmod -R u+rwX world && rm -rf world .local && cp -a sound world");
    assert_int_equal(chdir("world"), 0);
}

bool code_has_run(void)
{
    return unlink("ran") == 0;
}
