/* A migration may change what a value means and leave its digits alone: 0 mm are 0 m. Git would then take another
 * branch's 500 for that line without a word. So each line of a value ends in a mark of the terms that it is in, and
 * whatever changes those changes the line:
 *
 *   v1.2        the versions of the ancestry, unless all are 1, since any class's hook may change any field
 *   @1, ~hash   the field's own version, and the migrations that it is behind
 *   u1          the upgrade that gave the field its class, name or type, where its lines might look as before
 *   #hash       the same for a list, where the text has no former shape to count upgrades from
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

static bool has_item_lines(const sheaf_field *field)
{
    return field->type.form != SHEAF_FORM_SINGLE && !field->type.is_text;
}

/* ---- Against the former shape ---- */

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

static const char *upgrade_since(text_order *order, const labelled_shape *labelled, const labelled_shape *former,
                                 const sheaf_field *field)
{
    const sheaf_field *old = former_field(order, former->shape, labelled->shape, field);
    if (old && is_read_alike(&old->type, &field->type))
        return former->upgrade_marks[old - former->shape->fields];
    /* One line with a new name is like no line of the former shape. The items of a list may be like any. */
    if (!has_item_lines(field) && !field_names_find(&order->names, former->shape, field->name, NULL))
        return "";
    return arena_printf(&order->arena, "u%zu", labelled->generation);
}

/* ---- Without a former shape ----
 *
 * A document that has been a zip, or was sorted, has forgotten its earlier shapes, and yet another branch may be in
 * one of them. What its shape still tells is whether a list may now stand where another one stood. */

static uint64_t add_hint(uint64_t hash, const char *names)
{
    return names[0] ? stable_hash_text(hash, names) | 1 : hash;
}

/* Each of these two leaves the hash as it is if there are no such names. */
static uint64_t add_dropped_names(uint64_t hash, const sheaf_shape *shape)
{
    for (size_t i = 0; i < shape->level_count; i++)
        hash = add_hint(hash, shape->levels[i].dropped);
    return hash;
}

static uint64_t add_earlier_names(uint64_t hash, const sheaf_field *field)
{
    const sheaf_shape *items = field->type.items;
    for (size_t i = 0; items && i < items->field_count; i++)
        if (has_item_lines(&items->fields[i]))
            hash = add_earlier_names(hash, &items->fields[i]);
    return add_hint(hash, field->was);
}

/* Fields are written class by class, so only then can a move have changed their order. */
static bool has_lists_in_two_classes(const sheaf_shape *shape)
{
    const char *owner = NULL;
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        if (!has_item_lines(field))
            continue;
        if (owner && !text_equal(owner, field->owner))
            return true;
        owner = field->owner;
    }
    return false;
}

/* Not 0 if any list of the shape may have taken another's place. */
static uint64_t signs_of_upgrades(const sheaf_shape *shape)
{
    return add_dropped_names(has_lists_in_two_classes(shape), shape);
}

static const char *possible_upgrade(memory_arena *arena, uint64_t signs, const sheaf_field *field)
{
    signs = add_earlier_names(signs, field);
    if (!signs || !has_item_lines(field))
        return "";
    return arena_printf(arena, "#%08" PRIx32, (uint32_t)stable_hash_text(signs, field->name));
}

/* ---- Lines ---- */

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

static const char *line_end_of(memory_arena *arena, const char *versions, const sheaf_field *field, const char *upgrade)
{
    const char *mark = versions;
    if (field->version)
        mark = arena_printf(arena, "%s@%u", mark, field->version);
    if (field->behind[0])
        mark = arena_printf(arena, "%s~%08" PRIx32, mark, (uint32_t)stable_hash_text(0, field->behind));
    return mark[0] || upgrade[0] ? arena_printf(arena, " <!--%s%s-->\n", mark, upgrade) : "\n";
}

bool text_marks_make(text_order *order, labelled_shape *labelled, const labelled_shape *former)
{
    const sheaf_shape *shape = labelled->shape;
    labelled->upgrade_marks = arena_new(&order->arena, shape->field_count, sizeof *labelled->upgrade_marks);
    labelled->line_ends = arena_new(&order->arena, shape->field_count, sizeof *labelled->line_ends);
    const char *versions = versions_of(&order->arena, shape);
    uint64_t signs = signs_of_upgrades(shape);
    for (size_t i = 0; !order->arena.failed && i < shape->field_count; i++) {
        const sheaf_field *field = &shape->fields[i];
        labelled->upgrade_marks[i] =
            former ? upgrade_since(order, labelled, former, field) : possible_upgrade(&order->arena, signs, field);
        labelled->line_ends[i] = line_end_of(&order->arena, versions, field, labelled->upgrade_marks[i]);
    }
    return !order->arena.failed;
}
