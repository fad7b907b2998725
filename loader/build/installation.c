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
    if (!dladdr(configured, &self)) /* any address inside the library finds its file */
        return configured;
    if (!realpath(self.dli_fname, real))
        return configured;
    return arena_strdup(arena, real);
}

/* The folder `name` beside the library's, if it holds `expected_file`; otherwise `configured`. */
static const char *sibling_folder(memory_arena *arena, const char *name, const char *expected_file,
                                  const char *configured)
{
    const char *library = installed_library(arena);
    const char *folder = arena_printf(arena, "%.*s../%s", (int)(basename(library) - library), library, name);
    return access(arena_printf(arena, "%s/%s", folder, expected_file), F_OK) == 0 ? folder : configured;
}

const char *installed_headers(memory_arena *arena)
{
    return sibling_folder(arena, "include", "sheaf/module.h", SHEAF_INCLUDEDIR);
}

const char *installed_trial_program(memory_arena *arena)
{
    return arena_printf(arena, "%s/sheaf/trial", sibling_folder(arena, "libexec", "sheaf/trial", SHEAF_LIBEXECDIR));
}
