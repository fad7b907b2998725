#include "catalog/resolve/hook_reads.h"

#include "base/text.h"
#include "catalog/resolve/class_lookup.h"
#include "catalog/resolve/fit.h"
#include "catalog/resolve/module_copies.h"

static const sheaf_module_info *module_of(catalog_resolver *resolver, const shape_level *level)
{
    return copy_in_use(copies_named(resolver, level->provider.vendor, level->provider.name));
}

/* ---- Names that are known here ---- */

/* `.reads` has bare names. Where the hook's module says whose class it means, one of that name which another installed
 * module provides in its own right is not meant. */
static bool is_unmeant_namesake(catalog_resolver *resolver, const shape_level *reader, const shape_level *other)
{
    const sheaf_module_info *module = module_of(resolver, reader);
    const sheaf_module_info *provider = module_of(resolver, other);
    if (!module || !provider || !description_class(provider, other->name))
        return false;
    class_key meant = description_key_named(module, other->name);
    const sheaf_class_info *cls = meant.vendor[0] ? find_class_by_key(resolver, meant, NULL) : NULL;
    return cls && cls->module != provider;
}

/* A hook names a class as it is called now, and the document may have it under an earlier name. */
static bool can_read_recorded(catalog_resolver *resolver, const shape_level *reader, const shape_level *recorded)
{
    const sheaf_class_info *cls =
        level_reads(reader, recorded) ? NULL : find_class_by_key(resolver, level_key(recorded), NULL);
    if (!cls)
        return level_can_read(reader, recorded);
    shape_level renamed = level_named(cls->name, recorded->version);
    renamed.was = cls->was;
    return level_can_read(reader, &renamed);
}

/* ---- Names from a later release than any that is installed ---- */

/* Of a word such as "Part@2". */
static const char *class_name_in(catalog_resolver *resolver, const char *word)
{
    return arena_strndup(&resolver->arena, word, strcspn(word, "@"));
}

static const shape_level *find_named(catalog_resolver *resolver, const void *word)
{
    const char *name = class_name_in(resolver, word);
    EACH (use, resolver->manifest->uses)
        for (const shape_level *level = use->shape->levels; level <= shape_class(use->shape); level++)
            if (answers_to(level->name, level->was, name))
                return level;
    return NULL;
}

static bool is_installed(catalog_resolver *resolver, const sheaf_module_info *module, const char *name)
{
    class_key meant = description_key_named(module, name);
    if (meant.vendor[0])
        return find_class_by_key(resolver, meant, NULL) ||
               copies_are_presumed_host(resolver, copies_named(resolver, meant.vendor, meant.module));
    copies_list declarers = {0};
    collect_declarers(resolver, NAME_OF_CLASS, name, strlen(name), &declarers);
    EACH (copies, declarers)
        if (copy_in_use(*copies) && class_answering_to(copy_in_use(*copies), name, ""))
            return true;
    return false;
}

/* Whether the module would have called the recorded class by a name that it has here. */
static bool knows_by_name(catalog_resolver *resolver, const sheaf_module_info *module, const shape_level *recorded)
{
    if (provider_fit(module, level_key(recorded)) == SHEAF_FIT_NAMED ||
        description_key_named(module, recorded->name).name[0])
        return true;
    const sheaf_class_info *cls = find_class_by_key(resolver, level_key(recorded), NULL);
    return cls && description_key_named(module, cls->name).name[0];
}

/* Nothing here links a class to a name that it is yet to get. An unknown name may be that of any ancestor, or of any
 * class of the module that its SHEAF_SHARED gives. */
static bool may_be_later_name(catalog_resolver *resolver, const sheaf_module_info *module, const char *word,
                              const shape_level *recorded, bool is_ancestor)
{
    const char *name = class_name_in(resolver, word);
    class_key meant = description_key_named(module, name);
    bool is_of_meant_module =
        meant.vendor[0] && key_accepts_module(meant, recorded->provider.vendor, recorded->provider.name);
    if (!is_ancestor && !is_of_meant_module)
        return false;
    const shape_level *named = resolver_search_manifest(resolver, find_named, word);
    if (named && !was_named(named->was, recorded->name))
        return false; /* the document tells which class it is */
    return !knows_by_name(resolver, module, recorded) && !is_installed(resolver, module, name);
}

static bool may_misread(catalog_resolver *resolver, const shape_level *reader, const shape_level *recorded,
                        bool is_ancestor)
{
    const sheaf_module_info *module = module_of(resolver, reader);
    size_t length;
    for (const char *rest = reader->reads, *word; module && (word = words_next(&rest, &length));) {
        if (!may_be_later_name(resolver, module, word, recorded, is_ancestor))
            continue;
        shape_level renamed = level_named(class_name_in(resolver, word), recorded->version);
        if (!level_can_read(reader, &renamed))
            return true;
    }
    return false;
}

/* ---- The obstacle ---- */

static bool cannot_read(catalog_resolver *resolver, const shape_level *reader, const shape_level *recorded)
{
    return !can_read_recorded(resolver, reader, recorded) && !is_unmeant_namesake(resolver, reader, recorded);
}

/* A class of the manifest in a version that the level's hook is not written for, or may not be; or NULL. */
static const shape_level *find_unreadable(catalog_resolver *resolver, const void *reader)
{
    EACH (use, resolver->manifest->uses)
        for (const shape_level *other = use->shape->levels; other <= shape_class(use->shape); other++)
            if (cannot_read(resolver, reader, other) || may_misread(resolver, reader, other, false))
                return other;
    return NULL;
}

static const shape_level *find_unreadable_ancestor(catalog_resolver *resolver, const shape_match *match,
                                                   const shape_level *reader)
{
    const shape_level *subclass = brought_in_by(match, level_index_in(match, reader));
    const shape_level *end = match->levels[level_index_in(match, subclass)].from;
    for (const shape_level *other = match->from->levels; other < end; other++)
        if (may_misread(resolver, reader, other, true))
            return other;
    return NULL;
}

const shape_match *with_reads_checked(catalog_resolver *resolver, const shape_match *match)
{
    if (!match || match->obstacle.kind || !match->raises || !resolver->manifest)
        return match;
    for (size_t i = 0; i < match->to->level_count; i++) {
        const shape_level *level = &match->to->levels[i];
        if (!level_runs_hook(match, level) || !level->reads[0])
            continue;
        const shape_level *other = resolver_search_manifest(resolver, find_unreadable, level);
        if (!other)
            other = find_unreadable_ancestor(resolver, match, level);
        if (!other)
            continue;
        obstacle_kind kind = cannot_read(resolver, level, other) ? OBSTACLE_READS : OBSTACLE_MAY_READ;
        shape_match *obstructed = arena_copy(&resolver->arena, match, 1, sizeof *match);
        if (obstructed)
            obstructed->obstacle = (match_obstacle){kind, level, .other = other, .version = other->version};
        return obstructed;
    }
    return match;
}
