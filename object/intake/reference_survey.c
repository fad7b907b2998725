#include "object/intake/reference_survey.h"

#include "object/values/unfit_reference.h"

/* Each change of type is held against every shape. Past this many comparisons, the references themselves are cheaper.
 */
enum {
    MOST_COMPARISONS = 1 << 20
};

typedef struct target_change {
    class_key stored, installed;
    bool always_fits;
} target_change;

typedef struct reference_survey {
    doc_intake *intake;
    hash_map changes; /* those that were judged */
    memory_arena arena;
} reference_survey;

static uint64_t hash_class(uint64_t seed, class_key key)
{
    return hash_text(hash_text(hash_text(seed, key.vendor), key.module), key.name);
}

static bool is_change(const void *value, const void *wanted)
{
    const target_change *a = value, *b = wanted;
    return class_key_equal(a->stored, b->stored) && class_key_equal(a->installed, b->installed);
}

static bool all_targets_fit(const doc_intake *intake, const target_change *change)
{
    EACH (shape, intake->shapes)
        if (shape_is_a(shape->stored, change->stored) &&
            !shape_is_a(struct_shape(shape->destination.cls), change->installed))
            return false;
    return true;
}

static bool change_always_fits(reference_survey *survey, target_change change)
{
    uint64_t hash = hash_class(hash_class(0, change.stored), change.installed);
    const target_change *judged = hash_map_find(&survey->changes, hash, is_change, &change);
    if (judged)
        return judged->always_fits;
    if (survey->changes.count * survey->intake->shapes.count > MOST_COMPARISONS)
        return false;
    change.always_fits = all_targets_fit(survey->intake, &change);
    target_change *kept = arena_copy(&survey->arena, &change, 1, sizeof change);
    if (!kept || !hash_map_add(&survey->arena.allocator, &survey->changes, hash, kept))
        survey->arena.failed = true;
    return change.always_fits;
}

static bool references_always_fit(reference_survey *survey, const shape_match *match)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        const sheaf_field *field = &match->from->fields[i];
        const field_match *pair = &match->fields[i];
        if (!may_hold_typed_references(field, pair))
            continue;
        target_change change = {.stored = field->type.target, .installed = pair->to->type.target};
        bool fits = pair->items ? references_always_fit(survey, pair->items) : change_always_fits(survey, change);
        if (!fits)
            return false;
    }
    return true;
}

static bool unchanged_references_fit(reference_survey *survey, const sheaf_shape *shape)
{
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        const field_type *type = &field->type;
        if (type->items && !unchanged_references_fit(survey, type->items))
            return false;
        bool is_typed = type->base == SHEAF_TYPE_REF && type->target.name[0];
        if (is_typed && !change_always_fits(survey, (target_change){.stored = type->target, .installed = type->target}))
            return false;
    }
    return true;
}

static bool shape_references_fit(reference_survey *survey, const move_destination *destination)
{
    if (destination->known)
        return references_always_fit(survey, destination->known);
    return unchanged_references_fit(survey, struct_shape(destination->cls));
}

bool intake_survey_references(doc_intake *intake)
{
    reference_survey survey = {intake, .arena.allocator = intake->migration.arena.allocator};
    EACH (shape, intake->shapes)
        shape->may_have_unfit_references = !shape_references_fit(&survey, &shape->destination);
    bool ok = !survey.arena.failed;
    hash_map_free(&survey.arena.allocator, &survey.changes);
    arena_free(&survey.arena);
    return ok;
}
