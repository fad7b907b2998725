/* A migration may change what a value means and leave its digits alone: 0 mm are 0 m. Git would then take another
 * branch's 500 for that line without a word. So each line of a value ends in a mark of the terms that it is in, and
 * whatever changes those changes the line:
 *
 *   v1.2        the versions of the ancestry, unless all are 1, since any class's hook may change any field
 *   @1, ~hash   the field's own version, and the migrations that it is behind
 *   u1          the upgrade in which the field got its present class, name or type, where its lines might look as
 * before
 */
#include "archive/text/text_paragraphs.h"

#include "archive/text/text_names.h"
#include "base/stable_hash.h"
#include "base/text.h"
#include "catalog/class_name.h"

#include <inttypes.h>

enum {
    LONGEST_VERSIONS = 16
};

static bool is_read_alike(const field_type *was, const field_type *now);

static bool members_are_read_alike(const sheaf_shape *was, const sheaf_shape *now)
{
    const sheaf_field *member = now->fields, *end = now->fields + now->field_count;
    for (const sheaf_field *old = was->fields; old < was->fields + was->field_count; old++) {
        while (member < end && !text_equal(member->name, old->name))
            member++;
        if (member == end || !is_read_alike(&old->type, &member->type))
            return false;
    }
    return true;
}

/* Whether whatever was a value of the one type is the same value of the other. Choices are written by name. */
static bool is_read_alike(const field_type *was, const field_type *now)
{
    bool has_same_digits = was->base == now->base ||
                           (base_is_integer(was->base) && base_is_integer(now->base) && was->form == SHEAF_FORM_SINGLE);
    if (!has_same_digits || was->form != now->form || was->is_text != now->is_text || !was->choices != !now->choices)
        return false;
    if (memcmp(was->extents, now->extents, sizeof was->extents) != 0)
        return false;
    return !was->items || members_are_read_alike(was->items, now->items);
}

static const sheaf_field *former_field(const text_order *order, const sheaf_shape *former, const sheaf_shape *shape,
                                       const sheaf_field *field)
{
    const sheaf_field *old = field_names_find(&order->names, former, field->name, field->owner);
    if (old)
        return old;
    old = field_names_find(&order->names, former, field->name, NULL);
    const shape_level *owner = shape_owner(shape, field);
    return old && owner && was_named(owner->was, old->owner) ? old : NULL;
}

static size_t upgrade_of(const text_order *order, const labelled_shape *labelled, const labelled_shape *former,
                         const sheaf_field *field)
{
    const sheaf_field *old = former_field(order, former->shape, labelled->shape, field);
    if (old && is_read_alike(&old->type, &field->type))
        return former->changed_in[old - former->shape->fields];
    /* One line with a new name is like no line of the former shape. The items of a list may be like any. */
    bool has_new_line =
        field->type.form == SHEAF_FORM_SINGLE && !field_names_find(&order->names, former->shape, field->name, NULL);
    return has_new_line ? 0 : labelled->generation;
}

static const char *versions_of(memory_arena *arena, const sheaf_shape *shape)
{
    bool has_raised = false;
    for (size_t i = 0; i < shape->level_count; i++)
        has_raised |= shape->levels[i].version > 1;
    const char *versions = "";
    for (size_t i = 0; has_raised && i < shape->level_count; i++) {
        versions = arena_printf(arena, "%s%c%u", versions, i ? '.' : 'v', shape->levels[i].version);
        if (strlen(versions) > LONGEST_VERSIONS)
            versions = arena_printf(arena, "v%08" PRIx32, (uint32_t)stable_hash_text(0, versions));
    }
    return versions;
}

static const char *line_end_of(memory_arena *arena, const char *versions, const sheaf_field *field, size_t upgrade)
{
    const char *mark = versions;
    if (field->version)
        mark = arena_printf(arena, "%s@%u", mark, field->version);
    if (field->behind[0])
        mark = arena_printf(arena, "%s~%08" PRIx32, mark, (uint32_t)stable_hash_text(0, field->behind));
    if (upgrade)
        mark = arena_printf(arena, "%su%zu", mark, upgrade);
    return mark[0] ? arena_printf(arena, " <!--%s-->\n", mark) : "\n";
}

bool text_marks_make(text_order *order, labelled_shape *labelled, const labelled_shape *former)
{
    const sheaf_shape *shape = labelled->shape;
    labelled->changed_in = arena_new(&order->arena, shape->field_count, sizeof *labelled->changed_in);
    labelled->line_ends = arena_new(&order->arena, shape->field_count, sizeof *labelled->line_ends);
    const char *versions = versions_of(&order->arena, shape);
    for (size_t i = 0; !order->arena.failed && i < shape->field_count; i++) {
        labelled->changed_in[i] = former ? upgrade_of(order, labelled, former, &shape->fields[i]) : 0;
        labelled->line_ends[i] = line_end_of(&order->arena, versions, &shape->fields[i], labelled->changed_in[i]);
    }
    return !order->arena.failed;
}
