#include "loader/installation.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *installed_library(arena *pool)
{
    static const char configured[] = SHEAF_LIBDIR "/libsheaf.so";
    Dl_info self;
    char real[PATH_MAX];
    return dladdr(configured, &self) && realpath(self.dli_fname, real) ? arena_strdup(pool, real) : configured;
}

/* The folder `name` beside the library's, if it holds `sign`. */
static const char *sibling_folder(arena *pool, const char *name, const char *sign, const char *configured)
{
    const char *library = installed_library(pool);
    const char *folder = arena_printf(pool, "%.*s../%s", (int)(basename(library) - library), library, name);
    return access(arena_printf(pool, "%s/%s", folder, sign), F_OK) == 0 ? folder : configured;
}

const char *installed_headers(arena *pool)
{
    return sibling_folder(pool, "include", "sheaf/module.h", SHEAF_INCLUDEDIR);
}

const char *installed_trial_program(arena *pool)
{
    return arena_printf(pool, "%s/sheaf/trial", sibling_folder(pool, "libexec", "sheaf/trial", SHEAF_LIBEXECDIR));
}
