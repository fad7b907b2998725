#include "catalog/planning/obsolete_classes.h"

#include "base/text.h"
#include "catalog/resolve/all_modules.h"
#include "catalog/resolve/module_copies.h"

static bool is_in_no_module(const shape_use *use, const class_outcome *outcome)
{
    const load_problem *problem = outcome->problem;
    if (!problem || outcome->found || use->is_live)
        return false;
    if (problem->status != SHEAF_STATUS_MISSING && problem->status != SHEAF_STATUS_CONFLICT)
        return false;
    const sheaf_provider *recorded = &shape_class(use->shape)->provider;
    EACH (candidate, problem->candidates)
        if (text_equal((*candidate)->vendor, recorded->vendor))
            return false; /* it may have moved there, and the user has to say */
    return true;
}

/* A shape whose class is in no module, filed under one of the targets that it fits. */
typedef struct filed_shape {
    size_t index; /* in the manifest */
    struct filed_shape *next;
} filed_shape;

typedef struct target_file {
    class_key target;
    filed_shape *shapes; /* NULL once they have been reached */
} target_file;

typedef struct obsolete_search {
    catalog_resolver *resolver;
    const shape_use *uses;
    class_outcome *outcomes;
    hash_map files; /* by their targets */
    VECTOR(const shape_use *) obsolete;
    module_list heirs; /* the modules in use that have a `.was` */
    bool has_listed_heirs;
} obsolete_search;

static void add_heirs(obsolete_search *search, module_list modules)
{
    EACH (module, modules)
        if ((*module)->was[0] && !(*module)->fault[0] && copy_in_use(copies_of(search->resolver, *module)) == *module)
            ARENA_PUSH(&search->resolver->arena, search->heirs, *module);
}

/* A module that `was` the recorded one is later whatever its version. Finding those means describing every module. */
static bool has_later_release(obsolete_search *search, const sheaf_provider *recorded)
{
    const sheaf_module_info *installed = copy_in_use(copies_named(search->resolver, recorded->vendor, recorded->name));
    if (installed && sheaf_version_compare(installed->version, recorded->version) > 0)
        return true;
    if (!search->has_listed_heirs) {
        add_heirs(search, every_module(search->resolver));
        add_heirs(search, search->resolver->pinned);
        search->has_listed_heirs = true;
    }
    EACH (heir, search->heirs)
        if (module_was((*heir)->was, recorded->vendor, recorded->name))
            return true;
    return false;
}

static const class_key any_class = {"", "", ""};

static uint64_t hash_of(class_key key)
{
    return hash_text(hash_text(hash_text(0, key.vendor), key.module), key.name);
}

static bool has_target(const void *file, const void *target)
{
    return class_key_equal(((const target_file *)file)->target, *(const class_key *)target);
}

static void file_under(obsolete_search *search, class_key target, size_t index)
{
    target_file *file = hash_map_find(&search->files, hash_of(target), has_target, &target);
    if (!file)
        file = resolver_new_in_map(search->resolver, &search->files, hash_of(target), sizeof *file);
    if (!file)
        return;
    file->target = target;
    file->shapes = arena_copy(&search->resolver->arena, &(filed_shape){index, file->shapes}, 1, sizeof(filed_shape));
}

/* Makes obsolete the filed shapes that a field may lead to, where a later release lacks the class. */
static void follow_field(obsolete_search *search, const field_type *type)
{
    for (size_t i = 0; type->items && i < type->items->field_count; i++)
        follow_field(search, &type->items->fields[i].type);
    if (type->base != SHEAF_TYPE_REF || type->weak)
        return;
    class_key target = type->target.name[0] ? type->target : any_class;
    target_file *file = hash_map_find(&search->files, hash_of(target), has_target, &target);
    for (; file && file->shapes; file->shapes = file->shapes->next) {
        size_t index = file->shapes->index;
        if (search->outcomes[index].is_obsolete ||
            !has_later_release(search, &shape_class(search->uses[index].shape)->provider))
            continue;
        ARENA_PUSH(&search->resolver->arena, search->obsolete, &search->uses[index]);
        search->outcomes[index].is_obsolete = true;
    }
}

static void follow_consumed_fields(obsolete_search *search, const shape_match *match)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        if (field_is_consumed(&match->fields[i]))
            follow_field(search, &match->from->fields[i].type);
        if (match->fields[i].items)
            follow_consumed_fields(search, match->fields[i].items);
    }
}

void find_obsolete_classes(catalog_resolver *resolver, const shape_use *uses, class_outcome *outcomes,
                           const class_outcome *serving, size_t count)
{
    if (resolver->choices.exact || resolver->choices.no_modules)
        return;
    obsolete_search search = {resolver, uses, .outcomes = outcomes};
    for (size_t i = 0; i < count; i++) {
        if (!is_in_no_module(&uses[i], &outcomes[i]))
            continue;
        file_under(&search, any_class, i);
        for (size_t k = 0; k < uses[i].shape->level_count; k++)
            file_under(&search, level_key(&uses[i].shape->levels[k]), i);
    }
    for (size_t i = 0; search.files.count > 0 && i < count; i++)
        if (serving[i].node && serving[i].match)
            follow_consumed_fields(&search, serving[i].match);
    /* The list grows meanwhile. */
    for (size_t i = 0; i < search.obsolete.count; i++) {
        const sheaf_shape *holder = search.obsolete.items[i]->shape;
        for (size_t k = 0; k < holder->field_count; k++)
            follow_field(&search, &holder->fields[k].type);
    }
    hash_map_free(&resolver->arena.allocator, &search.files);
}
