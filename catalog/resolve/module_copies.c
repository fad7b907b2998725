#include "catalog/resolve/module_copies.h"

#include "base/text.h"
#include "catalog/package.h"
#include "catalog/records/version.h"
#include "catalog/resolve/fit.h"

#include <assert.h>
#include <stdlib.h>

/* The next module that the catalog lists under the hash, and that the host's choices let in. */
static const sheaf_module_info *next_module(catalog_resolver *resolver, uint32_t hash, uint32_t *position)
{
    for (catalog_entry *entry; (entry = catalog_next_named(resolver->catalog, hash, position));) {
        if (resolver->choices.no_modules && entry->folder)
            continue;
        const sheaf_module_info *module = catalog_describe(resolver->catalog, entry);
        resolver->arena.failed |= !module;
        return module;
    }
    return NULL;
}

/* Search order, but those with a fault come last. */
static int copy_order(const void *first, const void *second)
{
    bool a = (*(const sheaf_module_info *const *)first)->fault[0] != '\0';
    bool b = (*(const sheaf_module_info *const *)second)->fault[0] != '\0';
    return a != b ? a - b : module_order(first, second);
}

static bool is_unreadable_file_of(const sheaf_module_info *module, const char *name)
{
    const char *file_name = basename(module->path);
    return !module->name[0] && word_equal(file_name, module_stem(file_name), name);
}

/* Puts first the copies that the host prefers by their version. The others keep their order. */
static void rank_preferred(const sheaf_catalog *catalog, module_list *ranked)
{
    for (size_t i = 0; i < catalog->preferred_count; i++) {
        size_t moved = 0;
        for (size_t at = 0; at < ranked->count; at++) {
            const sheaf_module_info *copy = ranked->items[at];
            if (copy->fault[0] || !description_is_named(copy, catalog->preferred[i]))
                continue;
            memmove(&ranked->items[moved + 1], &ranked->items[moved], (at - moved) * sizeof *ranked->items);
            ranked->items[moved++] = copy;
        }
    }
}

static void gather_copies(catalog_resolver *resolver, module_copies *copies)
{
    uint32_t hash = name_hash(NAME_OF_MODULE, copies->name, strlen(copies->name)), position = 0;
    for (const sheaf_module_info *module; (module = next_module(resolver, hash, &position));) {
        if (text_equal(module->name, copies->name) && text_equal(module->vendor, copies->vendor))
            ARENA_PUSH(&resolver->arena, copies->ranked, module);
        else if (is_unreadable_file_of(module, copies->name) &&
                 (!copies->passed_over || module_order(&module, &copies->passed_over) < 0))
            copies->passed_over = module;
    }
    if (copies->ranked.count < 2)
        return;
    qsort(copies->ranked.items, copies->ranked.count, sizeof *copies->ranked.items, copy_order);
    if (copies->ranked.items[0]->origin == SHEAF_ORIGIN_HOST)
        copies->ranked.count = 1; /* no file stands in for the application */
    rank_preferred(resolver->catalog, &copies->ranked);
}

static bool have_identity(const void *value, const void *key)
{
    const module_copies *copies = value;
    const class_key *wanted = key;
    return text_equal(copies->name, wanted->module) && text_equal(copies->vendor, wanted->vendor);
}

module_copies *copies_named(catalog_resolver *resolver, const char *vendor, const char *name)
{
    uint64_t hash = hash_text(hash_text(0, vendor), name);
    module_copies *copies = hash_map_find(&resolver->copies, hash, have_identity, &(class_key){vendor, name, ""});
    if (copies)
        return copies;
    copies = resolver_new_in_map(resolver, &resolver->copies, hash, sizeof *copies);
    if (!copies)
        return NULL;
    copies->vendor = vendor;
    copies->name = name;
    gather_copies(resolver, copies);
    return copies;
}

module_copies *copies_of(catalog_resolver *resolver, const sheaf_module_info *module)
{
    return copies_named(resolver, module->vendor, module->name);
}

const sheaf_module_info *copy_in_use(const module_copies *copies)
{
    if (!copies || copies->ranked.count == 0)
        return NULL;
    assert(copies->current < copies->ranked.count);
    return copies->ranked.items[copies->current];
}

bool copies_are_presumed_host(const catalog_resolver *resolver, const module_copies *copies)
{
    if (!resolver->catalog->presumes_host || !copies || copies->ranked.count > 0)
        return false;
    if (copies->is_recorded_host)
        return true;
    /* While no manifest says which module is the host, any of which there is no trace may be. */
    return !resolver->host_is_recorded && !copies->is_recorded && !copies->passed_over;
}

static void add_once(catalog_resolver *resolver, const sheaf_module_info *module, copies_list *found)
{
    if (!module->name[0])
        return;
    module_copies *copies = copies_of(resolver, module);
    if (!copies)
        return;
    EACH (known, *found)
        if (*known == copies)
            return;
    ARENA_PUSH(&resolver->arena, *found, copies);
}

static bool declares(const sheaf_module_info *module, name_space space, const char *name)
{
    if (space == NAME_OF_MODULE)
        return text_equal(module->name, name);
    if (space == NAME_OF_CLASS)
        return class_answering_to(module, name, "") != NULL;
    return description_declaration(module, SHEAF_RECORD_EXPORT, name, "") != NULL;
}

void collect_declarers(catalog_resolver *resolver, name_space space, const char *name, size_t length,
                       copies_list *found)
{
    uint32_t hash = name_hash(space, name, length), position = 0;
    for (const sheaf_module_info *module; (module = next_module(resolver, hash, &position));)
        add_once(resolver, module, found);
    /* A pinned module need not be in the catalog. */
    if (name[length])
        name = arena_strndup(&resolver->arena, name, length);
    EACH (module, resolver->pinned)
        if (declares(*module, space, name))
            add_once(resolver, *module, found);
}

/* NULL if none or several have the name. */
static const sheaf_module_info *only_one_named(const module_list *modules, const char *name)
{
    const sheaf_module_info *found = NULL;
    EACH (module, *modules) {
        if (!description_is_named(*module, name))
            continue;
        if (found)
            return NULL;
        found = *module;
    }
    return found;
}

const sheaf_module_info *preferred_among(const catalog_resolver *resolver, const module_list *modules)
{
    for (size_t i = resolver->catalog->preferred_count; i-- > 0;) {
        const sheaf_module_info *module = only_one_named(modules, resolver->catalog->preferred[i]);
        if (module)
            return module;
    }
    return NULL;
}

const sheaf_module_info *only_or_preferred(const catalog_resolver *resolver, const module_list *modules)
{
    return modules->count == 1 ? modules->items[0] : preferred_among(resolver, modules);
}

/* Displaces the copies of other versions. Tells whether any is left; if none would be, it changes nothing. */
static bool keep_version(catalog_resolver *resolver, module_copies *copies, const char *version)
{
    module_list kept = {0};
    EACH (copy, copies->ranked)
        if (version_is((*copy)->version, version))
            ARENA_PUSH(&resolver->arena, kept, *copy);
    if (kept.count > 0 && kept.count < copies->ranked.count) {
        assert(copies->current == 0); /* no other copy has been tried yet */
        copies->displaced = copies->ranked;
        copies->ranked = kept;
    }
    return kept.count > 0;
}

const load_problem *choose_version(catalog_resolver *resolver, class_key *key)
{
    memory_arena *arena = &resolver->arena;
    const char *version = split_version(arena, &key->module);
    if (!version)
        return NULL;
    copies_list declarers = {0};
    collect_declarers(resolver, NAME_OF_MODULE, key->module, strlen(key->module), &declarers);
    bool is_there = false, is_pinned = false;
    const char *others = "";
    EACH (copies, declarers) {
        if (!key_accepts_module(*key, (*copies)->vendor, (*copies)->name))
            continue;
        is_there |= keep_version(resolver, *copies, version);
        is_pinned |= (*copies)->is_pinned;
        EACH (copy, (*copies)->ranked)
            others = arena_printf(arena, "%s%s%s", others, others[0] ? ", " : "", (*copy)->version);
    }
    if (is_there || !others[0])
        return NULL;
    if (is_pinned)
        return problem_new(resolver, SHEAF_STATUS_CONFLICT, NULL,
                           arena_printf(arena, "%s %s is in use here, and not %s", key->module, others, version));
    return problem_new(resolver, SHEAF_STATUS_MISSING, NULL,
                       arena_printf(arena, "%s %s is not installed, only %s", key->module, version, others));
}

const sheaf_module_info *find_module_named(catalog_resolver *resolver, const char *name, const load_problem **why)
{
    memory_arena *arena = &resolver->arena;
    class_key key = class_key_in_module(arena, name, "");
    const load_problem *lack = choose_version(resolver, &key);
    if (lack) {
        *why = lack;
        return NULL;
    }
    copies_list declarers = {0};
    collect_declarers(resolver, NAME_OF_MODULE, key.module, strlen(key.module), &declarers);
    module_list named = {0};
    EACH (copies, declarers) {
        const sheaf_module_info *module = copy_in_use(*copies);
        if (module && description_is_named(module, name))
            ARENA_PUSH(arena, named, module);
    }
    const sheaf_module_info *chosen = only_or_preferred(resolver, &named);
    if (chosen)
        return chosen;
    const module_copies *copies = copies_named(resolver, key.vendor, key.module);
    if (named.count > 1)
        *why =
            problem_of_conflict(resolver, &named, NULL, arena_printf(arena, "several vendors have a module %s", name));
    else if (copies && copies->passed_over)
        *why = problem_of_fault(resolver, copies->passed_over, NULL);
    else
        *why =
            problem_new(resolver, SHEAF_STATUS_MISSING, NULL, arena_printf(arena, "no module %s is installed", name));
    return NULL;
}
