#include "object/migrate/destination.h"

#include "base/error.h"
#include "catalog/report.h"
#include "object/migrate/partly_set.h"

#include <assert.h>

static unsigned notices_of(const doc_migration *migration, const destination_list *destinations)
{
    return migration->job->bound->report->classes[destinations->shape_index].notices;
}

/* Why the objects cannot have a class that the binding offers, or NULL. The resolver sees only shapes, and so does not
 * know of these reasons. */
static const char *objection_to(const sheaf_class *cls, const migration_job *job, const destination_list *destinations,
                                size_t level)
{
    bool was_transient = destinations->from->cls && destinations->from->cls->transient;
    if (cls->transient && !was_transient && !job->allows_transient)
        return "the installed class is one that is never saved";
    if (cls->record.abstract && level == destinations->stored->level_count)
        return "the installed class is abstract";
    if (cls->record.traits & SHEAF_TRAIT_NO_CONSTRUCTOR)
        return "the installed class has no stand-in";
    return NULL;
}

/* The report tells why objects cannot have their own class, and is silent about the ancestors. */
static void report_unusable(const doc_migration *migration, const destination_list *destinations, size_t level,
                            const char *reason)
{
    if (level == destinations->stored->level_count)
        report_set(migration->job->bound->report, destinations->shape_index, SHEAF_STATUS_INCOMPATIBLE, "%s", reason);
}

/* No other destination would do better, so the whole job fails. That reason goes before any that the report has. */
static void refuse_undecided(doc_migration *migration, const destination_list *destinations, const sheaf_field *field)
{
    sheaf_report *report = migration->job->bound->report;
    report->classes[destinations->shape_index].status = SHEAF_STATUS_OK;
    report_set(report, destinations->shape_index, SHEAF_STATUS_INCOMPATIBLE,
               "there are two fields named %s, and which of them has the value differs between undo states; free "
               "those states, or save the document and open it again",
               field->name);
    migration->is_unresolved = true;
}

/* For a level above 0. It succeeds without a layout if the destination cannot be used. */
static bool find_layout_with_class(doc_migration *migration, destination_list *destinations, size_t level,
                                   sheaf_error **error)
{
    move_destination *destination = &destinations->by_level[level];
    const sheaf_class *cls = migration->job->bound->classes[destinations->shape_index][level - 1];
    if (!cls)
        return true;
    destination->cls = cls;
    const char *objection = objection_to(cls, migration->job, destinations, level);
    if (objection) {
        report_unusable(migration, destinations, level, objection);
        return true;
    }
    const shape_match *known = shape_compare_ancestor(&migration->arena, destinations->stored, level, cls->shape);
    if (!known)
        return fail_memory(error);
    destination->known = known;

    /* Objects whose class has not changed must stay where they are, since their will_save may not have run. */
    object_layout *from = destinations->from;
    if (from->cls == cls && from->is_placeholder == (level < destinations->stored->level_count)) {
        destination->layout = from;
        return true;
    }
    const sheaf_field *undecided = NULL;
    if (destinations->variant->has_partly_set && !known->obstacle.kind)
        destination->known = known = match_partly_set(&migration->arena, destinations->variant, known, &undecided);
    if (!known)
        return fail_memory(error);
    if (undecided) {
        refuse_undecided(migration, destinations, undecided);
        return true;
    }
    bool keeps_identities = notices_of(migration, destinations) & SHEAF_NOTICE_PRESUMED_HEIR;
    if (!known->obstacle.kind &&
        !layout_for_match(migration->doc, cls, known, keeps_identities, &destination->layout, error))
        return false;
    if (destination->layout)
        migration->raises |= known->raises;
    else
        report_unusable(migration, destinations, level, "the installed class cannot take its fields");
    return true;
}

static bool find_layout(doc_migration *migration, destination_list *destinations, size_t level, sheaf_error **error)
{
    if (level > 0)
        return find_layout_with_class(migration, destinations, level, error);
    object_layout *from = destinations->from;
    const sheaf_field *undecided = from->is_placeholder ? partly_set_with_rival(destinations->variant) : NULL;
    if (undecided)
        refuse_undecided(migration, destinations, undecided);
    destinations->by_level[0].layout = from->cls ? layout_bare(migration->doc, destinations->stored, error) : from;
    return destinations->by_level[0].layout != NULL;
}

static bool examine(doc_migration *migration, destination_list *destinations, size_t level, sheaf_error **error)
{
    move_destination *destination = &destinations->by_level[level];
    if (destination->is_examined)
        return true;
    destination->is_examined = true;
    if (!find_layout(migration, destinations, level, error))
        return false;
    if (!destination->layout || destination->layout == destinations->from)
        return true;
    destination->arrival =
        arrival_plan_new(&migration->arena, destinations->stored, destination->known, destination->layout);
    if (destination->known && destination->known->raises)
        destination->watch = hook_watch_new(&migration->arena, destination->known, destinations->from);
    if (migration->arena.failed || !destination->arrival)
        return fail_memory(error);
    return true;
}

bool destinations_step_down(doc_migration *migration, destination_list *destinations, uint16_t *level,
                            sheaf_error **error)
{
    do {
        assert(*level > 0);
        --*level;
        if (!examine(migration, destinations, *level, error))
            return false;
    } while (!destinations->by_level[*level].layout);
    bool is_obsolete = notices_of(migration, destinations) & SHEAF_NOTICE_OBSOLETE;
    bool may_be_placeholder =
        (migration->job->allows_placeholders || is_obsolete) && destinations->from->is_placeholder;
    if (*level < destinations->stored->level_count && !may_be_placeholder)
        migration->is_unresolved = true;
    return true;
}

bool destinations_start(doc_migration *migration, destination_list *destinations, const view_variant *variant,
                        size_t shape_index, sheaf_error **error)
{
    size_t count = variant->shape->level_count + 1;
    *destinations = (destination_list){variant, variant->layout, variant->shape, .shape_index = shape_index,
                                       .best_level = (uint16_t)count};
    migration->has_partly_set |= variant->has_partly_set;
    destinations->by_level = arena_new(&migration->arena, count, sizeof(move_destination));
    if (!destinations->by_level)
        return fail_memory(error);
    return destinations_step_down(migration, destinations, &destinations->best_level, error);
}
