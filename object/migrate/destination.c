#include "object/migrate/destination.h"

#include "base/error.h"
#include "base/text.h"
#include "catalog/report.h"
#include "object/migrate/convert.h"
#include "object/values/carried_shape.h"

#include <assert.h>

/* The match for what follows the class's struct in `to`. Two things go there: each field of `from` for which `known`
 * has no place, and the full side of each carried list. `known` is NULL without a class. NULL if the arena runs out. */
static const shape_match *match_carried(memory_arena *arena, const shape_match *known, const sheaf_shape *from,
                                        const sheaf_shape *to)
{
    shape_match *match = arena_new(arena, 1, sizeof *match);
    field_match *fields = arena_new(arena, from->field_count, sizeof *fields);
    if (!match || !fields)
        return NULL;
    *match = (shape_match){.from = from, .to = to, .fields = fields};
    for (size_t i = 0; i < from->field_count; i++) {
        const field_match *in_class = known && i < known->from->field_count ? &known->fields[i] : NULL;
        if (!in_class || in_class->fate == FIELD_CARRIED)
            fields[i] = (field_match){.fate = FIELD_KEPT, .to = shape_find_carried(to, &from->fields[i])};
        else if (in_class->items)
            fields[i] = (field_match){.fate = in_class->fate, .to = shape_find_carried(to, in_class->to)};
        if (fields[i].to && fields[i].to->type.items)
            fields[i].items = shape_compare(arena, from->fields[i].type.items, fields[i].to->type.items);
    }
    return match;
}

/* A field may have moved up from a subclass into the installed version of its ancestor. If the subclass is missing,
 * `known` matches only the fields that the ancestor had in the document, and so leaves the new one empty.
 *
 * This gives the match that fills such fields from the subclasses' namesakes, or NULL if there are none. It leaves out
 * references and lists of structs, since nothing checks their targets for this match. */
static const shape_match *match_moved_up(memory_arena *arena, const sheaf_shape *from, const shape_match *known)
{
    size_t ancestor_field_count = known->from->field_count;
    if (ancestor_field_count >= from->field_count)
        return NULL;
    sheaf_shape *ancestor_with_all_fields = arena_copy(arena, known->from, 1, sizeof *from);
    if (!ancestor_with_all_fields)
        return NULL;
    ancestor_with_all_fields->field_count = from->field_count;
    const shape_match *match = shape_compare(arena, ancestor_with_all_fields, known->to);
    if (!match)
        return NULL;
    field_match *fields = (field_match *)match->fields; /* no one else has this match */
    bool any_moved = false;
    for (size_t i = 0; i < from->field_count; i++) {
        bool is_of_subclass = i >= ancestor_field_count;
        if (is_of_subclass && fields[i].to)
            any_moved = true;
        if (!is_of_subclass || from->fields[i].type.base >= SHEAF_TYPE_REF)
            fields[i].to = NULL;
    }
    return any_moved ? match : NULL;
}

/* A placeholder has a field that moved up twice: in the ancestor's struct, and carried for the subclass. Once the
 * subclass is back, only the first counts. To avoid that, such an ancestor is not used if the subclass is of the same
 * module. One of another module is used all the same, since it may be the host's, without which the document is of no
 * use. */
static bool should_skip_ancestor(const sheaf_shape *from, size_t level, const move_destination *destination)
{
    if (!destination->moved_up || level == from->level_count)
        return false;
    const shape_level *ancestor = &from->levels[level - 1], *subclass = &from->levels[level];
    return text_equal(ancestor->provider.name, subclass->provider.name);
}

/* Why the objects cannot have a class that the binding offers, or NULL. The resolver sees only shapes, and so does not
 * know of these reasons. */
static const char *objection_to(const sheaf_class *cls, const migration_job *job, const object_layout *from,
                                size_t level)
{
    bool was_transient = from->cls && from->cls->transient;
    if (cls->transient && !was_transient && !job->allows_transient)
        return "the installed class is one that is never saved";
    if (cls->record.abstract && level == from->shape->level_count)
        return "the installed class is abstract";
    return NULL;
}

/* Fills in the destination's matches into its class, and gives the shape that objects have there. NULL if they cannot
 * go there, or the arena runs out. */
static const sheaf_shape *match_class(memory_arena *arena, const sheaf_shape *from, size_t level,
                                      move_destination *destination)
{
    sheaf_shape *served = arena_new(arena, 1, sizeof *served);
    if (!served)
        return NULL;
    *served = shape_ancestor(from, level);
    const shape_match *known = shape_compare(arena, served, destination->cls->shape);
    if (!known || known->obstacle.kind)
        return NULL;
    destination->known = known;
    destination->moved_up = match_moved_up(arena, from, known);
    if (should_skip_ancestor(from, level, destination))
        return NULL;
    return convert_shape(arena, known, from);
}

/* The report tells why objects cannot have their own class, and is silent about the ancestors. */
static void report_unusable(const doc_migration *migration, const destination_list *destinations, size_t level,
                            const char *reason)
{
    if (level == destinations->from->shape->level_count)
        report_set(migration->job->bound->report, destinations->shape_index, SHEAF_STATUS_INCOMPATIBLE, "%s", reason);
}

/* For a level above 0. It succeeds without a layout if the destination cannot be used. */
static bool find_layout_with_class(doc_migration *migration, destination_list *destinations, size_t level,
                                   sheaf_error **error)
{
    move_destination *destination = &destinations->by_level[level];
    object_layout *from = destinations->from;
    const sheaf_class *cls = migration->job->bound->classes[destinations->shape_index][level - 1];
    if (!cls)
        return true;
    destination->cls = cls;
    const char *objection = objection_to(cls, migration->job, from, level);
    if (objection) {
        report_unusable(migration, destinations, level, objection);
        return true;
    }
    const sheaf_shape *shape = match_class(&migration->arena, from->shape, level, destination);
    if (migration->arena.failed)
        return fail_memory(error);
    if (!shape) {
        report_unusable(migration, destinations, level, "the installed class cannot take its fields");
        return true;
    }
    bool is_placeholder = level < from->shape->level_count;
    /* Live objects whose class has not changed must stay where they are, since their will_save has not run. */
    if (!is_placeholder && !from->is_placeholder && from->cls == cls)
        destination->layout = from;
    else
        destination->layout = layout_carrying(migration->doc, cls, shape, is_placeholder, error);
    return destination->layout != NULL;
}

static bool find_bare_layout(const doc_migration *migration, destination_list *destinations, sheaf_error **error)
{
    move_destination *destination = &destinations->by_level[0];
    object_layout *from = destinations->from;
    if (from->cls)
        destination->layout = layout_bare(migration->doc, from->shape, error);
    else
        destination->layout = from;
    return destination->layout != NULL;
}

static bool find_layout(doc_migration *migration, destination_list *destinations, size_t level, sheaf_error **error)
{
    if (level == 0)
        return find_bare_layout(migration, destinations, error);
    return find_layout_with_class(migration, destinations, level, error);
}

static bool examine(doc_migration *migration, destination_list *destinations, size_t level, sheaf_error **error)
{
    move_destination *destination = &destinations->by_level[level];
    if (destination->is_examined)
        return true;
    destination->is_examined = true;
    if (!find_layout(migration, destinations, level, error))
        return false;
    if (!destination->layout)
        return true;
    destination->carried =
        match_carried(&migration->arena, destination->known, destinations->from->shape, destination->layout->shape);
    if (migration->arena.failed)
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
    const object_layout *from = destinations->from;
    bool may_be_placeholder = migration->job->allows_placeholders && from->is_placeholder;
    if (*level < from->shape->level_count && !may_be_placeholder)
        migration->is_unresolved = true;
    return true;
}

bool destinations_start(doc_migration *migration, destination_list *destinations, object_layout *from,
                        size_t shape_index, sheaf_error **error)
{
    size_t count = from->shape->level_count + 1;
    *destinations = (destination_list){.from = from, .shape_index = shape_index, .best_level = (uint16_t)count};
    destinations->by_level = arena_new(&migration->arena, count, sizeof(move_destination));
    if (!destinations->by_level)
        return fail_memory(error);
    return destinations_step_down(migration, destinations, &destinations->best_level, error);
}
