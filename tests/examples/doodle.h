/* What the tests of Doodle share. */
#ifndef TESTS_EXAMPLES_DOODLE_H
#define TESTS_EXAMPLES_DOODLE_H

#include "tests/support/support.h"

#define DOODLE_SOURCES SOURCE_DIR "/examples/doodle"

/* Copies the program and its modules here, so that a test may change them, and imports harbour.doodle. */
static inline void install_doodle(void)
{
    must_run("cp -R '%s/examples/doodle/doodle' '%s/examples/doodle/modules' . && mkdir away && "
             "./doodle import '%s/harbour.svg' harbour.doodle",
             BUILD_DIR, BUILD_DIR, DOODLE_SOURCES);
}

static inline const char *exported(const char *drawing)
{
    must_run("./doodle export %s out.svg", drawing);
    return read_file("out.svg", NULL);
}

#endif
