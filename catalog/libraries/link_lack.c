#include "catalog/link_lack.h"

#include "base/text.h"

link_lack lack_of_library(memory_arena *arena, const sheaf_module_info *module, const char *library)
{
    return (link_lack){module, arena_printf(arena, "it needs a library that is absent (%s)", library),
                       arena_printf(arena, "Install the library %s, or add its folder to LD_LIBRARY_PATH.", library)};
}

link_lack lack_of_symbols(memory_arena *arena, const sheaf_module_info *module, const char *symbols, const char *user)
{
    if (user)
        return (link_lack){module,
                           arena_printf(arena,
                                        "its library %s uses a symbol that nothing defines (undefined symbol: %s)",
                                        user, symbols),
                           arena_printf(arena, "Replace the library %s with a build for this system.", user)};
    return (link_lack){module,
                       arena_printf(arena, "it uses a symbol that nothing defines (undefined symbol: %s)", symbols),
                       arena_printf(arena,
                                    "Update the library that should define %s, or replace %s with a build of %s for "
                                    "this system and this application.",
                                    symbols, module->path, module->name)};
}

link_lack lack_of_version(memory_arena *arena, const sheaf_module_info *module, const char *version,
                          const char *library)
{
    return (link_lack){module,
                       arena_printf(arena, "it needs version %s of the library %s, which that lacks", version, library),
                       arena_printf(arena, "Update the library %s, or replace %s with a build of %s for this system.",
                                    library, module->path, module->name)};
}

link_lack lack_in_message(memory_arena *arena, const sheaf_module_info *module, const char *message)
{
    static const char undefined[] = "undefined symbol: ", versioned[] = ": version `";
    const char *symbol = strstr(message, undefined), *absent = strstr(message, ": cannot open shared object file: No ");
    if (symbol) {
        const char *user = symbol - message > 2 ? arena_strndup(arena, message, (size_t)(symbol - message) - 2) : NULL;
        return lack_of_symbols(arena, module, symbol + strlen(undefined), user);
    }
    if (absent)
        return lack_of_library(arena, module, arena_strndup(arena, message, (size_t)(absent - message)));
    const char *mark = strstr(message, versioned);
    if (!mark)
        return (link_lack){0};
    const char *version = mark + strlen(versioned);
    return lack_of_version(arena, module, arena_strndup(arena, version, strcspn(version, "'")),
                           arena_strndup(arena, message, (size_t)(mark - message)));
}
