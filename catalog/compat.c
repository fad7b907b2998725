/* What a new module breaks. Documents are judged by the resolver itself, with the new module in the old one's place;
 * subclasses and importers by what the two declare. */
#include "base/text.h"
#include "catalog/match.h"
#include "catalog/records/version.h"
#include "catalog/report/findings.h"
#include "catalog/resolve/class_lookup.h"
#include "catalog/resolve/fit.h"
#include "catalog/resolve/module_copies.h"
#include "catalog/resolve/module_node.h"
#include "catalog/resolve/recorded_class.h"

typedef struct compat_audit {
    sheaf_findings findings;
    catalog_resolver *resolver;    /* in which `next` is pinned */
    const sheaf_module_info *next; /* the new module */
} compat_audit;

#define BREAKS(audit, subject, ...) \
    findings_add(&(audit)->findings, SHEAF_FINDING_BREAKS, subject, &(audit)->next, 1, __VA_ARGS__)
#define CAUTION(audit, subject, ...) \
    findings_add(&(audit)->findings, SHEAF_FINDING_CAUTION, subject, &(audit)->next, 1, __VA_ARGS__)

static const char *type_words(compat_audit *audit, const sheaf_field *field)
{
    buffer words = {.allocator = &audit->resolver->arena.allocator};
    type_describe(&field->type, &words);
    return resolver_keep_text(audit->resolver, &words);
}

/* NULL if `cls` is, or if the class cannot be loaded. */
static const plan_class *loadable_class(compat_audit *audit, const sheaf_class_info *cls)
{
    if (!cls)
        return NULL;
    const class_node *node = class_node_for(audit->resolver, cls);
    return node && !node->problem ? &node->planned : NULL;
}

/* Whether the new target is what the old one was, or one of its ancestors. */
static bool takes_old_targets(compat_audit *audit, const sheaf_field *from, const sheaf_field *to)
{
    if (!to->type.target.name[0] || class_key_equal(from->type.target, to->type.target))
        return true;
    if (!from->type.target.name[0])
        return false;
    const plan_class *old_target = loadable_class(audit, find_class_by_key(audit->resolver, from->type.target, NULL));
    return old_target && shape_is_a(old_target->shape, to->type.target);
}

static void audit_fields(compat_audit *audit, const char *name, const char *path, const shape_match *match)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        const sheaf_field *field = &match->from->fields[i];
        const field_match *result = &match->fields[i];
        const char *whole = arena_printf(&audit->resolver->arena, "%s.%s", path, field->name);
        if (result->items)
            audit_fields(audit, name, whole, result->items);
        else if (result->fate == FIELD_CARRIED)
            CAUTION(audit, name, "%s is gone, so its values are only carried along; name it in a .was or in .dropped",
                    whole);
        else if (result->fate == FIELD_DROPPED)
            CAUTION(audit, name, "%s is dropped, so its values are lost at the next save", whole);
        else if (result->fate == FIELD_INCOMPATIBLE && !result->migrated)
            BREAKS(audit, name, "%s was %s, and cannot become %s", whole, type_words(audit, field),
                   type_words(audit, result->to));
        else if (result->fate != FIELD_KEPT || !takes_old_targets(audit, field, result->to))
            CAUTION(audit, name, "%s was %s, and is now %s: %s", whole, type_words(audit, field),
                    type_words(audit, result->to),
                    result->migrated ? "the migrate hook has to see to what does not fit" : "not every value fits");
    }
}

static bool has_corresponding_level(const sheaf_shape *shape, const shape_level *level)
{
    for (size_t i = 0; i < shape->level_count; i++)
        if (levels_correspond(&shape->levels[i], level))
            return true;
    return false;
}

static void audit_shape(compat_audit *audit, const shape_use *use)
{
    const char *name = sheaf_shape_name(use->shape);
    class_outcome outcome = resolve_use(audit->resolver, use);
    const plan_class *cls = loadable_class(audit, outcome.found);
    const shape_match *match = NULL;
    if (cls)
        match = shape_compare(&audit->resolver->arena, use->shape, cls->shape);
    bool is_told_by_field = match && match->obstacle.kind == OBSTACLE_TYPE;
    if (outcome.problem && !is_told_by_field)
        BREAKS(audit, name, "documents with %s no longer open (%s): %s", name,
               sheaf_status_name(outcome.problem->status), problem_text(audit->resolver, outcome.problem));
    if (!match)
        return;
    audit_fields(audit, name, name, match);
    if (outcome.found->transient && use->count > 0)
        BREAKS(audit, name, "%s is now transient, so documents that have one can no longer be saved", name);
    for (size_t i = 0; i + 1 < use->shape->level_count; i++)
        if (!has_corresponding_level(match->to, &use->shape->levels[i]))
            BREAKS(audit, name, "%s is no longer a subclass of %s, so references of that type cannot hold it", name,
                   use->shape->levels[i].name);
}

static void audit_offsets(compat_audit *audit, const sheaf_class_info *old, const sheaf_class_info *cls)
{
    const shape_match *match = shape_compare(&audit->resolver->arena, old->own, cls->own);
    for (size_t i = 0; match && i < old->own->field_count; i++) {
        const sheaf_field *field = &old->own->fields[i], *now = match->fields[i].to;
        if (now && (now->offset != field->offset || now->type.base != field->type.base ||
                    field_size(now) != field_size(field)))
            BREAKS(audit, old->name,
                   "%s.%s has moved or changed its type under the same .layout, so modules built "
                   "against the old header would misread it; raise the .layout",
                   old->name, field->name);
    }
}

static void audit_shared(compat_audit *audit, const sheaf_module_info *old, const sheaf_declaration *shared)
{
    const sheaf_class_info *old_class = description_class(old, shared->name);
    const sheaf_class_info *cls = class_answering_to(audit->next, shared->name, "");
    const char *difference = layout_difference(&audit->resolver->arena, shared, audit->next, cls);
    const sheaf_declaration *now = description_declaration(audit->next, SHEAF_RECORD_SHARED, shared->name, "");
    if (difference)
        BREAKS(audit, shared->name, "modules have to be rebuilt if they were built against %s", difference);
    else if (old_class && cls)
        audit_offsets(audit, old_class, cls);
    else if (description_struct(old, shared->name) && description_struct(audit->next, shared->name))
        audit_offsets(audit, description_struct(old, shared->name), description_struct(audit->next, shared->name));
    else if (now && now->size < shared->size && !description_declaration(old, SHEAF_RECORD_EXPORT, shared->name, ""))
        BREAKS(audit, shared->name, "%s has lost members", shared->name);
}

static void audit_export(compat_audit *audit, const sheaf_declaration *old)
{
    const sheaf_declaration *now = description_declaration(audit->next, SHEAF_RECORD_EXPORT, old->name, "");
    if (!now)
        BREAKS(audit, old->name, "the table %s is no longer exported", old->name);
    else if (!version_serves(now->version, now->compatible, old->version))
        BREAKS(audit, old->name, "the table %s %s does not stand in for %s", old->name, now->version, old->version);
    else if (now->size < old->size)
        BREAKS(audit, old->name, "the table %s has lost members", old->name);
}

static bool has_lost_protocol(compat_audit *audit, const sheaf_declaration *old)
{
    if (old->kind == SHEAF_RECORD_EXTENDS)
        return !description_declaration(audit->next, old->kind, old->name, old->owner);
    const plan_class *cls = loadable_class(audit, class_answering_to(audit->next, old->owner, ""));
    return cls && !class_implements(cls, old->name);
}

static void audit_protocol(compat_audit *audit, const sheaf_declaration *old)
{
    if (has_lost_protocol(audit, old))
        BREAKS(audit, old->owner, "%s no longer has the protocol %s", old->owner, old->name);
}

static void audit_declarations(compat_audit *audit, const sheaf_module_info *old)
{
    for (size_t i = 0; i < old->declaration_count; i++) {
        const sheaf_declaration *declared = old->declarations[i];
        if (declared->kind == SHEAF_RECORD_SHARED && description_is_named(old, declared->from))
            audit_shared(audit, old, declared);
        else if (declared->kind == SHEAF_RECORD_EXPORT)
            audit_export(audit, declared);
        else if (declared->owner[0])
            audit_protocol(audit, declared);
    }
    if (old->principal[0] && !audit->next->principal[0])
        BREAKS(audit, old->name, "it no longer has a principal class");
    if (description_is_named(old, description_of(audit->next)->identity) &&
        sheaf_version_compare(audit->next->version, old->version) < 0)
        CAUTION(audit, old->name, "its version, %s, is below %s, so the old copy shadows it", audit->next->version,
                old->version);
}

/* Pins the new module. Returns whether it is sound enough to be compared. */
static bool audit_begin(compat_audit *audit)
{
    resolver_pin(audit->resolver, audit->next);
    if (audit->next->fault[0])
        BREAKS(audit, audit->next->name, "%s", problem_of_fault(audit->resolver, audit->next, NULL)->words);
    return !audit->next->fault[0];
}

static void audit_classes(compat_audit *audit, catalog_resolver *before, const sheaf_module_info *old)
{
    for (size_t i = 0; i < old->class_count; i++) {
        const sheaf_class_info *cls = old->classes[i];
        const class_node *node = class_node_for(before, cls);
        if (node && node->problem)
            CAUTION(audit, cls->name, "%s cannot be compared: %s", cls->name, problem_text(before, node->problem));
        else if (node && !cls->transient)
            audit_shape(audit, &(shape_use){node->planned.shape, .count = !cls->abstract});
        else if (!class_answering_to(audit->next, cls->name, ""))
            BREAKS(audit, cls->name, "the class %s is gone", cls->name);
    }
}

/* A resolver for which a module's surroundings need not be installed. */
static catalog_resolver *lenient_resolver(sheaf_catalog *catalog, sheaf_error **error)
{
    catalog_resolver *resolver = resolver_new(catalog, NULL, error);
    if (resolver)
        resolver->is_lenient = true;
    return resolver;
}

static void audit_in_host(compat_audit *audit, const sheaf_module_info *host)
{
    const sheaf_module_info *next = audit->next;
    const module_node *module = module_node_for(audit->resolver, next);
    if (!module)
        return;
    if (module->problem) {
        BREAKS(audit, next->name, "%s", problem_text(audit->resolver, module->problem));
        return;
    }
    for (size_t i = 0; i < next->class_count; i++) {
        const char *name = next->classes[i]->name;
        const class_node *node = class_node_for(audit->resolver, next->classes[i]);
        if (node && node->problem)
            BREAKS(audit, name, "%s", problem_text(audit->resolver, node->problem));
        if (description_class(host, name))
            CAUTION(audit, name, "%s is also a class of %s, and the bare name means that one", name, host->name);
    }
}

/* A module that is not the host's own successor is judged by how it would fare in that host. */
static sheaf_findings *compat_with_host(sheaf_catalog *catalog, const sheaf_module_info *host,
                                        const sheaf_module_info *next, sheaf_error **error)
{
    compat_audit audit = {.resolver = lenient_resolver(catalog, error), .next = next};
    if (!audit.resolver)
        return NULL;
    resolver_pin(audit.resolver, host);
    if (audit_begin(&audit))
        audit_in_host(&audit, host);
    return findings_finish(&audit.findings, audit.resolver, error);
}

sheaf_findings *sheaf_compat_module(sheaf_catalog *catalog, const sheaf_module_info *old, const sheaf_module_info *next,
                                    sheaf_error **error)
{
    if (old->fault[0]) {
        fail(error, SHEAF_ERROR_DAMAGED, "%s cannot be compared: %s", old->path, old->fault);
        return NULL;
    }
    if (old->origin == SHEAF_ORIGIN_HOST && next->origin != SHEAF_ORIGIN_HOST && !text_equal(old->name, next->name))
        return compat_with_host(catalog, old, next, error);
    catalog_resolver *before = lenient_resolver(catalog, error);
    if (!before)
        return NULL;
    compat_audit audit = {.resolver = lenient_resolver(catalog, error), .next = next};
    if (!audit.resolver) {
        resolver_free(before);
        return NULL;
    }
    resolver_pin(before, old);
    /* The new module is judged with no copy of the old one left. */
    module_copies *replaced = copies_of(audit.resolver, old);
    if (replaced)
        *replaced = (module_copies){.vendor = replaced->vendor, .name = replaced->name, .is_recorded = true};
    if (audit_begin(&audit)) {
        audit_classes(&audit, before, old);
        audit_declarations(&audit, old);
    }
    audit.resolver->arena.failed |= before->arena.failed;
    sheaf_findings *findings = findings_finish(&audit.findings, audit.resolver, error);
    resolver_free(before);
    return findings;
}

/* Whether the new module provides the class or one of its ancestors, or used to. */
static bool concerns(compat_audit *audit, const sheaf_shape *shape)
{
    for (const shape_level *level = shape->levels; level <= shape_class(shape); level++) {
        if (text_equal(audit->next->name, level->provider.name) ||
            module_was(audit->next->was, level->provider.vendor, level->provider.name))
            return true;
    }
    const sheaf_class_info *found = resolve_use(audit->resolver, &(shape_use){.shape = shape}).found;
    return found && found->module == audit->next;
}

/* A subclass whose module is not installed cannot be judged, but its ancestor from the new module can. This cuts such
 * subclasses off the shape. */
static sheaf_shape without_absent_subclasses(compat_audit *audit, const sheaf_shape *shape)
{
    size_t count = shape->level_count;
    for (; count > 1; count--) {
        sheaf_shape super = shape_ancestor(shape, count - 1);
        if (!concerns(audit, &super))
            break;
        const sheaf_provider *provider = &shape->levels[count - 1].provider;
        if (copy_in_use(copies_named(audit->resolver, provider->vendor, provider->name)))
            break;
    }
    return shape_ancestor(shape, count);
}

static void audit_manifest(compat_audit *audit, const sheaf_manifest *manifest)
{
    note_manifest(audit->resolver, manifest);
    bool is_concerned = false;
    EACH (use, manifest->uses) {
        if (!concerns(audit, use->shape))
            continue;
        sheaf_shape part = without_absent_subclasses(audit, use->shape);
        bool is_whole = part.level_count == use->shape->level_count;
        audit_shape(audit, &(shape_use){&part, .count = is_whole ? use->count : 0});
        is_concerned = true;
    }
    if (!is_concerned)
        CAUTION(audit, audit->next->name, "the document uses no class of %s", description_of(audit->next)->identity);
}

sheaf_findings *sheaf_compat_manifest(sheaf_catalog *catalog, const sheaf_manifest *old, const sheaf_module_info *next,
                                      sheaf_error **error)
{
    compat_audit audit = {.resolver = lenient_resolver(catalog, error), .next = next};
    if (!audit.resolver)
        return NULL;
    if (audit_begin(&audit))
        audit_manifest(&audit, old);
    return findings_finish(&audit.findings, audit.resolver, error);
}
