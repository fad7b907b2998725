/* Finding the copies of a module, and the modules that have a name. */
#include "base/text.h"
#include "catalog/package.h"
#include "catalog/resolve/resolver.h"

#include <stdlib.h>

/* The next module that the catalog lists under the hash, and that the host's choices let in. */
static const sheaf_module_info *next_module(resolver *work, uint32_t hash, uint32_t *position)
{
    for (catalog_entry *entry; (entry = catalog_next_named(work->catalog, hash, position));) {
        if (work->choices.no_modules && entry->folder)
            continue;
        const sheaf_module_info *module = catalog_describe(work->catalog, entry);
        work->arena.failed |= !module;
        return module;
    }
    return NULL;
}

static int copy_order(const void *first, const void *second)
{
    bool a = (*(const sheaf_module_info *const *)first)->fault[0] != '\0';
    bool b = (*(const sheaf_module_info *const *)second)->fault[0] != '\0';
    return a != b ? a - b : module_order(first, second);
}

static void gather_copies(resolver *work, family *kin)
{
    uint32_t hash = name_hash(NAME_OF_MODULE, kin->name, strlen(kin->name)), position = 0;
    for (const sheaf_module_info *module; (module = next_module(work, hash, &position));) {
        const char *file_name = basename(module->path);
        if (text_equal(module->name, kin->name) && text_equal(module->vendor, kin->vendor))
            ARENA_PUSH(&work->arena, kin->copies, module);
        else if (!module->name[0] && word_equal(file_name, module_stem(file_name), kin->name) &&
                 (!kin->passed_over || module_order(&module, &kin->passed_over) < 0))
            kin->passed_over = module;
    }
    if (kin->copies.count < 2)
        return;
    qsort(kin->copies.items, kin->copies.count, sizeof *kin->copies.items, copy_order);
    if (kin->copies.items[0]->origin == SHEAF_ORIGIN_HOST)
        kin->copies.count = 1; /* no file stands in for the application */
}

static bool is_family(const void *kin, const void *key)
{
    const family *known = kin;
    const class_key *wanted = key;
    return text_equal(known->name, wanted->module) && text_equal(known->vendor, wanted->vendor);
}

family *family_named(resolver *work, const char *vendor, const char *name)
{
    uint64_t hash = hash_text(hash_text(0, vendor), name);
    family *kin = hash_map_find(&work->families, hash, is_family, &(class_key){vendor, name, ""});
    if (kin || !(kin = resolver_remember(work, &work->families, hash, sizeof *kin)))
        return kin;
    kin->vendor = vendor;
    kin->name = name;
    gather_copies(work, kin);
    return kin;
}

family *family_of(resolver *work, const sheaf_module_info *module)
{
    return family_named(work, module->vendor, module->name);
}

const sheaf_module_info *family_copy(const family *kin)
{
    return kin && kin->copies.count ? kin->copies.items[kin->current] : NULL;
}

bool family_is_presumed(const resolver *work, const family *kin)
{
    return work->catalog->presumes_host && kin && kin->copies.count == 0 &&
           (kin->is_recorded_host || (!kin->is_recorded && !work->host_is_recorded && !kin->passed_over));
}

static void add_family(resolver *work, const sheaf_module_info *module, family_list *found)
{
    family *kin = module->name[0] ? family_of(work, module) : NULL;
    EACH (known, *found)
        if (*known == kin)
            return;
    if (kin)
        ARENA_PUSH(&work->arena, *found, kin);
}

static bool may_have(resolver *work, const sheaf_module_info *module, name_space space, const char *name, size_t length)
{
    const char *whole = name[length] ? arena_strndup(&work->arena, name, length) : name;
    if (space == NAME_OF_MODULE)
        return text_equal(module->name, whole);
    return space == NAME_OF_CLASS ? class_answering(module, whole, "") != NULL
                                  : info_declaration(module, SHEAF_RECORD_EXPORT, whole, "") != NULL;
}

void families_with(resolver *work, name_space space, const char *name, size_t length, family_list *found)
{
    uint32_t hash = name_hash(space, name, length), position = 0;
    for (const sheaf_module_info *module; (module = next_module(work, hash, &position));)
        add_family(work, module, found);
    EACH (module, work->held)
        if (may_have(work, *module, space, name, length))
            add_family(work, *module, found);
}

size_t preferred_among(const resolver *work, const module_list *modules)
{
    for (size_t i = work->catalog->preferred_count; i-- > 0;) {
        size_t position = 0, count = 0;
        for (size_t k = 0; k < modules->count; k++) {
            if (info_is_named(modules->items[k], work->catalog->preferred[i])) {
                position = k;
                count++;
            }
        }
        if (count == 1)
            return position;
    }
    return modules->count;
}

problem *conflict_among(resolver *work, const module_list *modules, family *suspect, const char *words)
{
    problem *made = problem_new(work, SHEAF_STATUS_CONFLICT, suspect, words);
    made->candidates = *modules;
    if (modules->count > 1)
        qsort(modules->items, modules->count, sizeof *modules->items, module_order);
    return made;
}

const char *modules_text(resolver *work, const module_list *modules)
{
    buffer out = {.allocator = &work->arena.allocator};
    EACH (module, *modules)
        buffer_printf(&out, "%s%s in %s", out.size ? ", " : "", description_of(*module)->identity,
                      (*module)->path[0] ? (*module)->path : "the application");
    return resolver_keep(work, &out);
}

const sheaf_module_info *find_module(resolver *work, const char *name, const problem **why)
{
    class_key key = class_key_in_module(&work->arena, name, "");
    family_list named = {0};
    module_list modules = {0};
    families_with(work, NAME_OF_MODULE, key.module, strlen(key.module), &named);
    EACH (kin, named)
        if (family_copy(*kin) && info_is_named(family_copy(*kin), name))
            ARENA_PUSH(&work->arena, modules, family_copy(*kin));
    size_t chosen = modules.count == 1 ? 0 : preferred_among(work, &modules);
    if (chosen < modules.count)
        return modules.items[chosen];
    const family *kin = family_named(work, key.vendor, key.module);
    if (modules.count > 1)
        *why =
            conflict_among(work, &modules, NULL, arena_printf(&work->arena, "several vendors have a module %s", name));
    else if (kin && kin->passed_over)
        *why = fault_of(work, kin->passed_over, NULL);
    else
        *why = problem_new(work, SHEAF_STATUS_MISSING, NULL,
                           arena_printf(&work->arena, "no module %s is installed", name));
    return NULL;
}

problem *fault_of(resolver *work, const sheaf_module_info *module, family *kin)
{
    problem *made = problem_new(work, SHEAF_STATUS_UNLOADABLE, kin,
                                arena_printf(&work->arena, "%s cannot be loaded: %s", module->path, module->fault));
    made->needs = kin;
    return made;
}
