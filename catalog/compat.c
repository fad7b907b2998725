/* What a new module breaks. Documents are judged by the resolver itself, with the new module in the old one's place;
 * subclasses and importers by what the two declare. */
#include "base/text.h"
#include "catalog/match.h"
#include "catalog/records/version.h"
#include "catalog/report/findings.h"

typedef struct audit {
    sheaf_findings found;
    resolver *work;
    const sheaf_module_info *next;
} audit;

#define BREAKS(self, subject, ...) \
    findings_add(&(self)->found, SHEAF_FINDING_BREAKS, subject, &(self)->next, 1, __VA_ARGS__)
#define CAUTION(self, subject, ...) \
    findings_add(&(self)->found, SHEAF_FINDING_CAUTION, subject, &(self)->next, 1, __VA_ARGS__)

static const char *type_words(audit *self, const sheaf_field *field)
{
    buffer words = {.allocator = &self->work->arena.allocator};
    field_describe(field, &words);
    return resolver_keep(self->work, &words);
}

/* Whether the new target is what the old one was, or one of its ancestors. */
static bool takes_old_targets(audit *self, const sheaf_field *from, const sheaf_field *to)
{
    if (!to->target.name[0] || class_key_equal(from->target, to->target))
        return true;
    const sheaf_class_info *cls =
        from->target.name[0] ? find_class(self->work, &(class_query){.key = from->target, .was = ""}, NULL) : NULL;
    const class_node *node = cls ? class_node_for(self->work, cls) : NULL;
    return node && !node->problem && shape_is_a(node->planned.shape, to->target);
}

static void audit_fields(audit *self, const char *name, const char *path, const shape_match *match)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        const sheaf_field *field = &match->from->fields[i];
        const field_match *result = &match->fields[i];
        const char *whole = arena_printf(&self->work->arena, "%s.%s", path, field->name);
        if (result->items)
            audit_fields(self, name, whole, result->items);
        else if (result->fate == FIELD_CARRIED)
            CAUTION(self, name, "%s is gone, so its values are only carried along; name it in a .was or in .dropped",
                    whole);
        else if (result->fate == FIELD_DROPPED)
            CAUTION(self, name, "%s is dropped, so its values are lost at the next save", whole);
        else if (result->fate == FIELD_INCOMPATIBLE && !result->migrated)
            BREAKS(self, name, "%s was %s, and cannot become %s", whole, type_words(self, field),
                   type_words(self, result->to));
        else if (result->fate != FIELD_KEPT || !takes_old_targets(self, field, result->to))
            CAUTION(self, name, "%s was %s, and is now %s: %s", whole, type_words(self, field),
                    type_words(self, result->to),
                    result->migrated ? "the migrate hook has to see to what does not fit" : "not every value fits");
    }
}

static void audit_shape(audit *self, const shape_use *use)
{
    const char *name = sheaf_shape_name(use->shape);
    verdict result = judge_use(self->work, use);
    const class_node *node = result.found ? class_node_for(self->work, result.found) : NULL;
    const shape_match *match =
        node && !node->problem ? shape_compare(&self->work->arena, use->shape, node->planned.shape) : NULL;
    if (result.problem && !(match && match->incompatible && !match->too_old))
        BREAKS(self, name, "documents with %s no longer open (%s): %s", name, sheaf_status_name(result.problem->status),
               problem_text(self->work, result.problem));
    if (!match)
        return;
    audit_fields(self, name, name, match);
    if (result.found->transient && use->count > 0)
        BREAKS(self, name, "%s is now transient, so documents that have one can no longer be saved", name);
    for (size_t i = 0; i + 1 < use->shape->level_count; i++)
        if (!shape_has_counterpart(match->to, &use->shape->levels[i]))
            BREAKS(self, name, "%s is no longer a subclass of %s, so references of that type cannot hold it", name,
                   use->shape->levels[i].name);
}

static void audit_offsets(audit *self, const sheaf_class_info *old, const sheaf_class_info *cls)
{
    const shape_match *match = shape_compare(&self->work->arena, old->own, cls->own);
    for (size_t i = 0; match && i < old->own->field_count; i++) {
        const sheaf_field *field = &old->own->fields[i], *now = match->fields[i].to;
        if (now && (now->offset != field->offset || now->type != field->type || field_size(now) != field_size(field)))
            BREAKS(self, old->name,
                   "%s.%s has moved or changed its type under the same .layout, so modules built "
                   "against the old header would misread it; raise the .layout",
                   old->name, field->name);
    }
}

static void audit_shared(audit *self, const sheaf_module_info *old, const sheaf_declaration *shared)
{
    const sheaf_class_info *was = info_class(old, shared->name), *cls = class_answering(self->next, shared->name, "");
    const char *difference = layout_difference(&self->work->arena, shared, self->next, cls);
    const sheaf_declaration *now = info_declaration(self->next, SHEAF_RECORD_SHARED, shared->name, "");
    if (difference)
        BREAKS(self, shared->name, "modules have to be rebuilt if they were built against %s", difference);
    else if (was && cls)
        audit_offsets(self, was, cls);
    else if (info_struct(old, shared->name) && info_struct(self->next, shared->name))
        audit_offsets(self, info_struct(old, shared->name), info_struct(self->next, shared->name));
    else if (now && now->size < shared->size && !info_declaration(old, SHEAF_RECORD_EXPORT, shared->name, ""))
        BREAKS(self, shared->name, "%s has lost members", shared->name);
}

static void audit_export(audit *self, const sheaf_declaration *old)
{
    const sheaf_declaration *now = info_declaration(self->next, SHEAF_RECORD_EXPORT, old->name, "");
    if (!now)
        BREAKS(self, old->name, "the table %s is no longer exported", old->name);
    else if (!version_serves(now->version, now->compatible, old->version))
        BREAKS(self, old->name, "the table %s %s does not stand in for %s", old->name, now->version, old->version);
    else if (now->size < old->size)
        BREAKS(self, old->name, "the table %s has lost members", old->name);
}

static void audit_protocol(audit *self, const sheaf_declaration *old)
{
    const sheaf_class_info *cls = class_answering(self->next, old->owner, "");
    const class_node *node = cls ? class_node_for(self->work, cls) : NULL;
    bool lost = old->kind == SHEAF_RECORD_EXTENDS
                    ? !info_declaration(self->next, old->kind, old->name, old->owner)
                    : node && !node->problem && !class_implements(&node->planned, old->name);
    if (lost)
        BREAKS(self, old->owner, "%s no longer has the protocol %s", old->owner, old->name);
}

static void audit_declarations(audit *self, const sheaf_module_info *old)
{
    for (size_t i = 0; i < old->declaration_count; i++) {
        const sheaf_declaration *declared = old->declarations[i];
        if (declared->kind == SHEAF_RECORD_SHARED && info_is_named(old, declared->from))
            audit_shared(self, old, declared);
        else if (declared->kind == SHEAF_RECORD_EXPORT)
            audit_export(self, declared);
        else if (declared->owner[0])
            audit_protocol(self, declared);
    }
    if (old->principal[0] && !self->next->principal[0])
        BREAKS(self, old->name, "it no longer has a principal class");
    if (info_is_named(old, description_of(self->next)->identity) &&
        sheaf_version_compare(self->next->version, old->version) < 0)
        CAUTION(self, old->name, "its version, %s, is below %s, so the old copy shadows it", self->next->version,
                old->version);
}

/* Whether the new module is sound enough to be compared. */
static bool audit_begin(audit *self)
{
    resolver_pin(self->work, self->next);
    if (self->next->fault[0])
        BREAKS(self, self->next->name, "%s", fault_of(self->work, self->next, NULL)->words);
    return !self->next->fault[0];
}

static void audit_classes(audit *self, resolver *before, const sheaf_module_info *old)
{
    for (size_t i = 0; i < old->class_count; i++) {
        const sheaf_class_info *cls = old->classes[i];
        const class_node *node = class_node_for(before, cls);
        if (node && node->problem)
            CAUTION(self, cls->name, "%s cannot be compared: %s", cls->name, problem_text(before, node->problem));
        else if (node && !cls->transient)
            audit_shape(self, &(shape_use){node->planned.shape, !cls->abstract});
        else if (!class_answering(self->next, cls->name, ""))
            BREAKS(self, cls->name, "the class %s is gone", cls->name);
    }
}

/* A resolver for which a module's surroundings need not be installed. */
static resolver *lenient_resolver(sheaf_catalog *catalog, sheaf_error **error)
{
    resolver *work = resolver_new(catalog, NULL, error);
    if (work)
        work->compares = true;
    return work;
}

/* A module that is not the host's own successor is judged by how it would fare in that host. */
static sheaf_findings *compat_with_host(sheaf_catalog *catalog, const sheaf_module_info *host,
                                        const sheaf_module_info *next, sheaf_error **error)
{
    audit self = {.work = lenient_resolver(catalog, error), .next = next};
    if (!self.work)
        return NULL;
    resolver_pin(self.work, host);
    const module_node *module = audit_begin(&self) ? module_node_for(self.work, next) : NULL;
    if (module && module->problem)
        BREAKS(&self, next->name, "%s", problem_text(self.work, module->problem));
    for (size_t i = 0; module && !module->problem && i < next->class_count; i++) {
        const char *name = next->classes[i]->name;
        const class_node *node = class_node_for(self.work, next->classes[i]);
        if (node && node->problem)
            BREAKS(&self, name, "%s", problem_text(self.work, node->problem));
        if (info_class(host, name))
            CAUTION(&self, name, "%s is also a class of %s, and the bare name means that one", name, host->name);
    }
    return findings_finish(&self.found, self.work, error);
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
    resolver *before = lenient_resolver(catalog, error);
    audit self = {.work = before ? lenient_resolver(catalog, error) : NULL, .next = next};
    if (!self.work) {
        plan_free((plan *)before);
        return NULL;
    }
    resolver_pin(before, old);
    family *replaced = family_of(self.work, old);
    if (replaced)
        *replaced = (family){.vendor = replaced->vendor, .name = replaced->name, .is_recorded = true};
    if (audit_begin(&self)) {
        audit_classes(&self, before, old);
        audit_declarations(&self, old);
    }
    self.work->arena.failed |= before->arena.failed;
    sheaf_findings *found = findings_finish(&self.found, self.work, error);
    plan_free(&before->made);
    return found;
}

static bool concerns(audit *self, const sheaf_shape *shape)
{
    for (const shape_level *level = shape->levels; level <= shape_class(shape); level++) {
        if (text_equal(self->next->name, level->provider.name) ||
            module_was(self->next->was, level->provider.vendor, level->provider.name))
            return true;
    }
    const sheaf_class_info *found = judge_shape(self->work, shape).found;
    return found && found->module == self->next;
}

/* The ancestry as far as the new module has a part in it, if the class itself is not at hand. */
static sheaf_shape part_at_hand(audit *self, const sheaf_shape *shape)
{
    size_t count = shape->level_count;
    for (sheaf_shape above; count > 1; count--) {
        above = shape_ancestor(shape, count - 1);
        const shape_level *level = &shape->levels[count - 1];
        if (!concerns(self, &above) ||
            family_copy(family_named(self->work, level->provider.vendor, level->provider.name)))
            break;
    }
    return shape_ancestor(shape, count);
}

sheaf_findings *sheaf_compat_manifest(sheaf_catalog *catalog, const sheaf_manifest *old, const sheaf_module_info *next,
                                      sheaf_error **error)
{
    audit self = {.work = lenient_resolver(catalog, error), .next = next};
    if (!self.work)
        return NULL;
    bool sound = audit_begin(&self), concerned = false;
    note_providers(self.work, old);
    for (size_t i = 0; sound && i < old->uses.count; i++) {
        const shape_use *use = &old->uses.items[i];
        if (!concerns(&self, use->shape))
            continue;
        sheaf_shape part = part_at_hand(&self, use->shape);
        audit_shape(&self, &(shape_use){&part, part.level_count == use->shape->level_count ? use->count : 0});
        concerned = true;
    }
    if (sound && !concerned)
        CAUTION(&self, next->name, "the document uses no class of %s", description_of(next)->identity);
    return findings_finish(&self.found, self.work, error);
}
