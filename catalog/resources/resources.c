/* A resource is looked for in resources/LANGUAGE.lproj/ for each language and then for that language without its
 * region, in resources/ itself, and last in resources/en.lproj/. */
#include "catalog/resources/resources.h"

#include "base/text.h"
#include "catalog/package.h"

#include <assert.h>
#include <stdlib.h>

/* As gettext has it: LANGUAGE lists them, unless the locale is the plain one. */
static const char *user_languages(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    const char *locale = NULL, *listed = getenv("LANGUAGE");
    for (size_t i = 0; i < COUNT_OF(variables) && !(locale && locale[0]); i++)
        locale = getenv(variables[i]);
    if (locale && (text_equal(locale, "C") || text_equal(locale, "POSIX")))
        return "";
    if (listed && listed[0])
        return listed;
    return locale ? locale : "";
}

static void try_folder(resource_files *found, const char *root, const char *language, size_t length, const char *file)
{
    const char *path =
        arena_printf(&found->arena, "%s/%.*s%s%s", root, (int)length, language, length ? ".lproj/" : "", file);
    if (!stamp_of_path(path).inode)
        return;
    if (!VECTOR_PUSH(&system_allocator, found->paths, path))
        found->arena.failed = true;
}

/* For "de_AT.UTF-8:fr", tries de_AT, de and fr. */
static void try_languages(resource_files *found, const char *root, const char *languages, const char *file)
{
    while (*languages) {
        size_t with_region = strcspn(languages, ":.@/"), alone = strcspn(languages, ":.@/_-");
        if (with_region > alone)
            try_folder(found, root, languages, with_region, file);
        if (alone > 0)
            try_folder(found, root, languages, alone, file);
        languages += strcspn(languages, ":");
        languages += strspn(languages, ":");
    }
}

static bool leaves_its_folder(const char *path)
{
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (word_equal(path, length, ".."))
            return true;
    }
    return false;
}

bool resources_find(const sheaf_module_info *module, const char *name, const char *type, const char *languages,
                    resource_files *found, sheaf_error **error)
{
    *found = (resource_files){0};
    const char *file = type && type[0] ? arena_printf(&found->arena, "%s.%s", name, type) : name;
    if (!name[0] || leaves_its_folder(file))
        return fail(error, SHEAF_ERROR_USAGE, "\"%s\" cannot name a resource", file);
    if (!module->package[0])
        return fail(error, SHEAF_ERROR_NOT_FOUND, "%s has no resource %s: it is not a package", module->name, file);
    const char *root = arena_printf(&found->arena, "%s/" PACKAGE_RESOURCES, module->package);
    try_languages(found, root, languages ? languages : user_languages(), file);
    try_folder(found, root, "", 0, file);
    try_folder(found, root, "en", 2, file);
    if (found->arena.failed)
        return fail_memory(error);
    if (found->paths.count == 0)
        return fail(error, SHEAF_ERROR_NOT_FOUND, "%s has no resource %s", module->path, file);
    return true;
}

void resources_free(resource_files *found)
{
    arena_free(&found->arena);
    free(found->paths.items);
}

char *sheaf_resource_path(const sheaf_module_info *module, const char *name, const char *type, const char *languages,
                          sheaf_error **error)
{
    resource_files found;
    char *path = NULL;
    if (resources_find(module, name, type, languages, &found, error)) {
        assert(found.paths.count > 0);
        path = strdup(found.paths.items[0]);
        if (!path)
            fail_memory(error);
    }
    resources_free(&found);
    return path;
}
