#include "catalog/resolve/absent_module.h"

#include "base/text.h"
#include "catalog/package.h"
#include "catalog/resolve/module_copies.h"
#include "catalog/scan/strays.h"

/* How sure it is that a stray is a module. */
typedef enum likeness {
    UNLIKE,
    UNKNOWN_FILE, /* nothing tells what it is */
    HIDDEN,       /* a folder or a file that may not be read */
    NAMED_ALIKE,
    SAME_AND_FAULTY,
    SAME
} likeness;

static bool is_named_for_a_recorded_module(const catalog_resolver *resolver, const char *file_name)
{
    if (!resolver->manifest)
        return false;
    EACH (use, resolver->manifest->uses)
        for (const shape_level *level = use->shape->levels; level <= shape_class(use->shape); level++)
            if (word_equal(file_name, module_stem(file_name), level->provider.name))
                return true;
    return false;
}

static likeness likeness_of(const catalog_resolver *resolver, const stray_module *stray, const module_copies *copies)
{
    if (stray->name[0]) {
        if (!text_equal(stray->name, copies->name) || (stray->vendor[0] && !text_equal(stray->vendor, copies->vendor)))
            return UNLIKE;
        return stray->kind == STRAY_FAULTY ? SAME_AND_FAULTY : SAME;
    }
    if (strcasestr(basename(stray->path), copies->name))
        return NAMED_ALIKE;
    if (is_named_for_a_recorded_module(resolver, basename(stray->path)))
        return UNLIKE;
    return description_of(stray->entry)->fault_kind == FAULT_UNREADABLE ? HIDDEN : UNKNOWN_FILE;
}

/* A file of the module's name is told of already. But what is wrong with it may be that it is a zip, or a folder with
 * the package inside. */
static bool is_improved_on(const sheaf_module_info *passed_over, const stray_module *stray)
{
    const char *place = passed_over->package[0] ? passed_over->package : passed_over->file;
    return stray->kind != STRAY_FAULTY && starts_with(stray->path, place) &&
           (stray->path[strlen(place)] == '\0' || stray->path[strlen(place)] == '/');
}

absence_hint explain_absent_module(catalog_resolver *resolver, const module_copies *copies, const char *release)
{
    memory_arena *arena = &resolver->arena;
    const absence_hint nothing = {.words = ""};
    if (!copies || copies->ranked.count > 0 || resolver->choices.no_modules)
        return nothing;
    const stray_list *strays = strays_find(arena, resolver->catalog);
    if (!strays)
        return nothing;
    const stray_module *best = NULL;
    likeness best_likeness = UNLIKE;
    EACH (stray, strays->all) {
        likeness found = likeness_of(resolver, *stray, copies);
        if (found > best_likeness && (!copies->passed_over || is_improved_on(copies->passed_over, *stray))) {
            best = *stray;
            best_likeness = found;
        }
    }
    if (!best)
        return nothing;
    const char *cure = stray_cure(arena, best, release);
    if (best_likeness >= SAME_AND_FAULTY)
        return (absence_hint){arena_printf(arena, "; %s", stray_words(arena, best)), cure, best->kind == STRAY_FAULTY};
    absence_hint hint = {.words = arena_printf(arena, ", unless it is in %s (%s)", best->path, best->entry->fault)};
    if (best_likeness > UNKNOWN_FILE && cure[0])
        hint.cure = arena_printf(arena, "%s\nIf it is not there, install %s.", cure, release);
    return hint;
}
