/* The rungs of a route: for one ancestry, the layout that its objects get and how their values get there. */
#include "object/migrate/migration.h"

#include "base/error.h"
#include "base/text.h"
#include "catalog/report.h"
#include "object/migrate/convert.h"

static const sheaf_field *carried_namesake(const sheaf_shape *shape, const sheaf_field *field)
{
    for (const sheaf_field *other = shape->fields; other < shape->fields + shape->field_count; other++)
        if (other->carried && text_equal(other->name, field->name) && text_equal(other->owner, field->owner))
            return other;
    return NULL;
}

/* Pairs each field that `known` leaves over, or gives a shadow, with its place in the new layout. */
static const shape_match *match_carried(memory_arena *arena, const shape_match *known, const sheaf_shape *from,
                                        const sheaf_shape *to)
{
    shape_match *match = arena_new(arena, 1, sizeof *match);
    field_match *fields = arena_new(arena, from->field_count, sizeof *fields);
    if (!match || !fields)
        return NULL;
    *match = (shape_match){.from = from, .to = to, .fields = fields};
    for (size_t i = 0; i < from->field_count; i++) {
        const field_match *pair = known && i < known->from->field_count ? &known->fields[i] : NULL;
        if (!pair || pair->fate == FIELD_CARRIED)
            fields[i] = (field_match){.fate = FIELD_KEPT, .to = carried_namesake(to, &from->fields[i])};
        else if (pair->items)
            fields[i] = (field_match){.fate = pair->fate, .to = carried_namesake(to, pair->to)};
        if (fields[i].to && fields[i].to->items)
            fields[i].items = shape_compare(arena, from->fields[i].items, fields[i].to->items);
    }
    return match;
}

/* What the resolver cannot know, since it does not depend on the shapes alone. */
static const char *objection(const migration *work, const route *way, const sheaf_class *cls, bool whole)
{
    if (cls->transient && !work->job->copied && !(way->from->cls && way->from->cls->transient))
        return "the installed class is one that is never saved";
    return whole && cls->record.abstract ? "the installed class is abstract" : NULL;
}

/* The subclasses' fields that may have moved up, since this ancestor has gained namesakes of them; or NULL. */
static shape_match *match_moved_up(memory_arena *arena, const sheaf_shape *from, const shape_match *known)
{
    size_t own = known->from->field_count;
    sheaf_shape *with_all_fields = own < from->field_count ? arena_copy(arena, known->from, 1, sizeof *from) : NULL;
    if (!with_all_fields)
        return NULL;
    with_all_fields->field_count = from->field_count;
    shape_match *match = (shape_match *)shape_compare(arena, with_all_fields, known->to);
    bool any = false;
    for (size_t i = 0; match && i < from->field_count; i++) {
        field_match *pair = (field_match *)&match->fields[i];
        any |= i >= own && pair->to;
        if (i < own || from->fields[i].type >= SHEAF_TYPE_REF)
            pair->to = NULL;
    }
    return any ? match : NULL;
}

/* A placeholder would have such a field twice, and only the ancestor's counts once the class is back. Within a
 * module that ancestor is passed over. Another module's may be the host's, which the document cannot do without, so
 * its field starts with the subclass's value. */
static bool is_passed_over(const sheaf_shape *from, const rung *step)
{
    const shape_level *last = shape_class(step->known->from);
    return step->moved_up && last != shape_class(from) && text_equal(last[0].provider.name, last[1].provider.name);
}

static const sheaf_shape *shape_on_rung(migration *work, const route *way, size_t level, const char **problem)
{
    rung *step = &way->rungs[level];
    const sheaf_shape *from = way->from->shape;
    *problem = objection(work, way, step->cls, level == from->level_count);
    sheaf_shape *served = *problem ? NULL : arena_new(&work->arena, 1, sizeof *served);
    if (!served)
        return NULL;
    *served = shape_ancestor(from, level);
    step->known = shape_compare(&work->arena, served, step->cls->shape);
    *problem = "the installed class cannot take its fields";
    if (!step->known || step->known->too_old || step->known->incompatible)
        return NULL;
    step->moved_up = match_moved_up(&work->arena, from, step->known);
    return is_passed_over(from, step) ? NULL : convert_shape(&work->arena, step->known, from);
}

static bool build_rung(migration *work, route *way, size_t level, sheaf_error **error)
{
    rung *step = &way->rungs[level];
    const sheaf_shape *from = way->from->shape;
    bool whole = level == from->level_count;
    step->tried = true;
    if (level == 0) {
        step->kind = way->from->cls ? layout_raw(work->doc, from, error) : way->from;
    } else {
        const char *problem = NULL;
        step->cls = work->job->bound->classes[way->index][level - 1];
        const sheaf_shape *shape = step->cls ? shape_on_rung(work, way, level, &problem) : NULL;
        if (!shape && whole && problem)
            report_set(work->job->bound->report, way->index, SHEAF_STATUS_INCOMPATIBLE, "%s", problem);
        if (!shape)
            return !work->arena.failed || fail_memory(error);
        /* Live objects of a class that has not changed are not ready to move: their will_save has not run. */
        bool unchanged = whole && !way->from->placeholder && way->from->cls == step->cls;
        step->kind = unchanged ? way->from : layout_carrying(work->doc, step->cls, shape, !whole, error);
    }
    if (step->kind)
        step->carried = match_carried(&work->arena, step->known, from, step->kind->shape);
    return step->kind && (!work->arena.failed || fail_memory(error));
}

bool route_descend(migration *work, route *way, uint16_t *level, sheaf_error **error)
{
    do {
        --*level;
        if (!way->rungs[*level].tried && !build_rung(work, way, *level, error))
            return false;
    } while (!way->rungs[*level].kind);
    work->stuck |= *level < way->from->shape->level_count && (!work->job->lenient || !way->from->placeholder);
    return true;
}
