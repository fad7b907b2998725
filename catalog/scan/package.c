/* A package Name.module or Name-1.2.0.module holds the first of these that it has:
 *
 *     ARCHITECTURE/Name.so    code for this machine, among that for others
 *     Name.so                 code for one machine
 *     classes.records         the class list of the sources in src/
 *
 * If the folder was renamed, the one shared object in either place will do. */
#include "catalog/package.h"

#include "base/text.h"

#include <dirent.h>

const char *sheaf_architecture(void)
{
#if defined __x86_64__
    return "x86_64";
#elif defined __aarch64__
    return "aarch64";
#elif defined __i386__
    return "i386";
#elif defined __arm__
    return "arm";
#elif defined __riscv
    return "riscv64";
#elif defined __powerpc64__
    return "ppc64le";
#elif defined __loongarch64
    return "loongarch64";
#else
    return "other";
#endif
}

/* Each of these stores what it finds in `code`, and returns whether that is there. */
static bool try_file(package_code *code, const char *file, sheaf_origin origin)
{
    *code = (package_code){file, origin, stamp_of_path(file)};
    return code->stamp.inode != 0;
}

static bool try_only_object(memory_arena *arena, package_code *code, const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    const char *only = "";
    size_t count = 0;
    for (const struct dirent *item; (item = readdir(listing));) {
        const char *dot = strrchr(item->d_name, '.');
        if (item->d_name[0] == '.' || !dot || !text_equal(dot, ".so"))
            continue;
        if (count == 0)
            only = arena_printf(arena, "%s/%s", folder, item->d_name);
        count++;
    }
    closedir(listing);
    if (count != 1)
        return false;
    return try_file(code, only, SHEAF_ORIGIN_FILE);
}

/* Code for another machine still tells which module this is, so that a report can say why it will not do. */
static bool try_other_machines(memory_arena *arena, package_code *code, const char *package, const char *object)
{
    DIR *listing = opendir(package);
    if (!listing)
        return false;
    package_code other, first = {0};
    for (const struct dirent *item; (item = readdir(listing));) {
        if (item->d_name[0] == '.')
            continue;
        if (!try_file(&other, arena_printf(arena, "%s/%s/%s", package, item->d_name, object), SHEAF_ORIGIN_FILE))
            continue;
        if (!first.file || strcmp(other.file, first.file) < 0)
            first = other;
    }
    closedir(listing);
    *code = first;
    return first.file != NULL;
}

package_code package_find_code(memory_arena *arena, const char *package)
{
    const char *name = basename(package);
    const char *object = arena_printf(arena, "%.*s.so", (int)module_stem(name), name);
    const char *native = arena_printf(arena, "%s/%s", package, sheaf_architecture());
    const char *expected = arena_printf(arena, "%s/%s", native, object);
    package_code code;
    if (try_file(&code, expected, SHEAF_ORIGIN_FILE))
        return code;
    if (try_file(&code, arena_printf(arena, "%s/%s", package, object), SHEAF_ORIGIN_FILE))
        return code;
    if (try_file(&code, arena_printf(arena, "%s/" SHEAF_PACKAGE_CLASS_LIST, package), SHEAF_ORIGIN_SOURCE))
        return code;
    if (try_only_object(arena, &code, native))
        return code;
    if (try_only_object(arena, &code, package))
        return code;
    if (try_other_machines(arena, &code, package, object))
        return code;
    return (package_code){.file = expected};
}
