/* A resource is looked for in resources/LANGUAGE.lproj/ for each language and then for its less specific forms, in
 * resources/ itself, and last in resources/en.lproj/. */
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

/* `language` is "" for resources/ itself. */
static void try_folder(resource_files *found, const char *root, const char *language, const char *file)
{
    const char *path = arena_printf(&found->arena, "%s/%s%s%s", root, language, language[0] ? ".lproj/" : "", file);
    if (!stamp_of_path(path).inode)
        return;
    EACH (known, found->paths)
        if (text_equal(*known, path))
            return;
    if (!VECTOR_PUSH(&system_allocator, found->paths, path))
        found->arena.failed = true;
}

static const char *with_separator(memory_arena *arena, const char *language, char separator)
{
    char *spelled = arena_copy(arena, language, strlen(language) + 1, 1);
    for (char *at = spelled; at && (at = strpbrk(at, "_-")); at++)
        *at = separator;
    return spelled ? spelled : "";
}

/* Tries "zh-Hant-TW", "zh-Hant" and "zh", each before the modifier. Locales write pt_BR and language tags pt-BR, and
 * either finds a folder of the other spelling. */
static void try_tag(resource_files *found, const char *root, const char *tag, const char *modifier, const char *file)
{
    memory_arena *arena = &found->arena;
    for (size_t length = strlen(tag); length > 0; length--) {
        if (tag[length] && !strchr("_-", tag[length]))
            continue;
        const char *language = arena_printf(arena, "%.*s%s", (int)length, tag, modifier);
        try_folder(found, root, language, file);
        if (!strpbrk(language, "_-"))
            continue;
        try_folder(found, root, with_separator(arena, language, '_'), file);
        try_folder(found, root, with_separator(arena, language, '-'), file);
    }
}

/* For "sr_RS.UTF-8@latin:fr", tries sr_RS@latin, sr@latin, sr_RS, sr and fr, which is gettext's order. */
static void try_languages(resource_files *found, const char *root, const char *languages, const char *file)
{
    while (*languages) {
        const char *tag = arena_strndup(&found->arena, languages, strcspn(languages, ":.@/"));
        const char *modifier = languages + strcspn(languages, ":@/");
        if (*modifier == '@')
            try_tag(found, root, tag, arena_strndup(&found->arena, modifier, strcspn(modifier, ":./")), file);
        try_tag(found, root, tag, "", file);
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
    try_folder(found, root, "", file);
    try_folder(found, root, "en", file);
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
