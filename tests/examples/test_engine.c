/* The tutorial and examples/engine, built as a user builds them: through pkg-config, outside the tree. */
#include "tests/support/support.h"

#define TUTORIAL SOURCE_DIR "/docs/tutorial.md"
#define EXAMPLE SOURCE_DIR "/examples/engine"

/* Installs the library below the scratch folder, and writes an `environment` in which `cc` is the build's compiler. */
static void install_sheaf(void)
{
    must_run("unset MAKEFLAGS; make -C '%s' DESTDIR=\"$PWD/root\" "
             "install-libLTLIBRARIES install-pkgincludeHEADERS install-detailHEADERS install-pkgconfigDATA",
             BUILD_DIR);
    write_text("bin/cc", "#!/bin/sh\nPATH=${PATH#*:} exec " TEST_CC " \"$@\" " TEST_LDFLAGS "\n");
    must_run("chmod +x bin/cc");
    write_text("environment", "set -e; unset MAKEFLAGS CC CFLAGS\n"
                              "export PATH=\"$PWD/bin:$PATH\" PKG_CONFIG_SYSROOT_DIR=\"$PWD/root\"\n"
                              "export PKG_CONFIG_PATH=\"$(find \"$PWD/root\" -name sheaf.pc -printf %h)\"\n"
                              "export LD_LIBRARY_PATH=\"$(find \"$PWD/root\" -name libsheaf.so -printf %h)\"\n");
}

/* The page's block of that language with that number, from 0. */
static const char *listing(const char *language, int number)
{
    extract_listings(TUTORIAL, ".page");
    return read_file(format(".page/%s.%d", language, number), NULL);
}

TEST(the_tutorials_listings_do_what_it_says)
{
    install_sheaf();
    extract_listings(TUTORIAL, ".");
    assert_string_equal(must_run(". ./environment\n%s", listing("sh", 0)), listing("text", 0));
    outcome missing = run(". ./environment; rm modules/FuelSystem.so; ./builder");
    assert_int_equal(missing.status, 1);
    assert_contains(missing.output, "https://example.org/fuel");
}

TEST(the_example_starts_from_the_listings)
{
    extract_listings(TUTORIAL, ".");
    assert_string_equal(must_run("cat engine.h fuel.c | tr -d ' \\n'"),
                        must_run("cd '%s' && cat engine.h fuel.c | tr -d ' \\n'", EXAMPLE));
}

TEST(the_example_builds_with_its_own_makefile)
{
    install_sheaf();
    must_run(". ./environment; cp '%s'/*.[ch] '%s/Makefile.example' .; make -f Makefile.example", EXAMPLE, EXAMPLE);
    assert_string_equal(must_run(". ./environment\n%s", listing("sh", 1)), listing("text", 1));
    assert_contains(run(". ./environment; ./engine build x SparkPlug gap=0").output, "a spark plug needs a gap");
    assert_contains(run(". ./environment; ./engine build x SparkPlug gap=wide").output, "gap");
    assert_contains(run(". ./environment; ./engine build x Engine").output, "Engine is no Part");
}

TEST(the_demo_tells_its_story)
{
    const char *story = must_run("mkdir tmp && TMPDIR=$PWD/tmp '%s/demo' '%s' && rmdir tmp", EXAMPLE, BUILD_DIR);
    assert_contains(story, "injector: FuelInjector, 36 kW\nleft: Piston, 54 kW\n");
    assert_contains(story, "loaded Cosworth 2.1.0");
    assert_lacks(story, "loaded Ignition");
    assert_contains(story, "left: Piston (a placeholder)");
    assert_contains(story, "loaded Acme 0.9.0");
    assert_contains(story, listing("text", 2));
    assert_contains(story, listing("text", 3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_tutorials_listings_do_what_it_says),
        SCRATCH_TEST(the_example_starts_from_the_listings),
        SCRATCH_TEST(the_example_builds_with_its_own_makefile),
        SCRATCH_TEST(the_demo_tells_its_story),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
