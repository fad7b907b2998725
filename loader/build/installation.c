#include "loader/build/installation.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *installed_library(memory_arena *arena)
{
    static const char configured[] = SHEAF_LIBDIR "/libsheaf.so";
    Dl_info self;
    char real[PATH_MAX];
    return dladdr(configured, &self) && realpath(self.dli_fname, real) ? arena_strdup(arena, real) : configured;
}

/* The folder `name` beside the library's, if it holds `sign`. */
static const char *sibling_folder(memory_arena *arena, const char *name, const char *sign, const char *configured)
{
    const char *library = installed_library(arena);
    const char *folder = arena_printf(arena, "%.*s../%s", (int)(basename(library) - library), library, name);
    return access(arena_printf(arena, "%s/%s", folder, sign), F_OK) == 0 ? folder : configured;
}

const char *installed_headers(memory_arena *arena)
{
    return sibling_folder(arena, "include", "sheaf/module.h", SHEAF_INCLUDEDIR);
}

const char *installed_trial_program(memory_arena *arena)
{
    return arena_printf(arena, "%s/sheaf/trial", sibling_folder(arena, "libexec", "sheaf/trial", SHEAF_LIBEXECDIR));
}
