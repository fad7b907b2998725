#include "catalog/planning/obsolete_classes.h"

#include "base/text.h"
#include "catalog/resolve/module_copies.h"

static bool has_left_its_module(catalog_resolver *resolver, const shape_use *use, const class_outcome *outcome)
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
    const sheaf_module_info *installed = copy_in_use(copies_named(resolver, recorded->vendor, recorded->name));
    return installed && sheaf_version_compare(installed->version, recorded->version) > 0;
}

static bool may_lead_to(const sheaf_field *fields, size_t count, const sheaf_shape *target)
{
    for (const sheaf_field *field = fields; field < fields + count; field++) {
        const field_type *type = &field->type;
        if (type->items && may_lead_to(type->items->fields, type->items->field_count, target))
            return true;
        if (type->base == SHEAF_TYPE_REF && !type->weak && shape_is_a(target, type->target))
            return true;
    }
    return false;
}

static bool consumes_reference_to(const shape_match *match, const sheaf_shape *target)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        const field_match *pair = &match->fields[i];
        if (field_is_consumed(pair) && may_lead_to(&match->from->fields[i], 1, target))
            return true;
        if (pair->items && consumes_reference_to(pair->items, target))
            return true;
    }
    return false;
}

static bool is_consumed(const class_outcome *outcomes, size_t count, const sheaf_shape *target)
{
    for (const class_outcome *holder = outcomes; holder < outcomes + count; holder++)
        if (holder->node && holder->match && consumes_reference_to(holder->match, target))
            return true;
    return false;
}

void find_obsolete_classes(catalog_resolver *resolver, const shape_use *uses, class_outcome *outcomes, size_t count)
{
    if (resolver->choices.exact || resolver->choices.no_modules)
        return;
    VECTOR(const shape_use *) obsolete = {0}, undecided = {0};
    for (size_t i = 0; i < count; i++) {
        if (!has_left_its_module(resolver, &uses[i], &outcomes[i]))
            continue;
        outcomes[i].is_obsolete = is_consumed(outcomes, count, uses[i].shape);
        if (outcomes[i].is_obsolete)
            ARENA_PUSH(&resolver->arena, obsolete, &uses[i]);
        else
            ARENA_PUSH(&resolver->arena, undecided, &uses[i]);
    }
    /* The list grows meanwhile. */
    for (size_t i = 0; i < obsolete.count; i++) {
        const sheaf_shape *holder = obsolete.items[i]->shape;
        EACH (use, undecided) {
            class_outcome *outcome = &outcomes[*use - uses];
            if (outcome->is_obsolete || !may_lead_to(holder->fields, holder->field_count, (*use)->shape))
                continue;
            outcome->is_obsolete = true;
            ARENA_PUSH(&resolver->arena, obsolete, *use);
        }
    }
}
