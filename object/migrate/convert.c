#include "object/migrate/convert.h"

#include "base/text.h"
#include "catalog/report.h"
#include "object/document/doc.h"
#include "object/heap/bytes.h"
#include "object/number.h"
#include "object/values/carried_shape.h"
#include "object/values/fields.h"

#include <inttypes.h>

static bool value_fits(const sheaf_field *field, const field_match *pair, const void *value)
{
    if (!field->type.items)
        return number_store(value_load(field->type.base, value), pair->to->type.base, NULL);
    for (size_t i = 0; i < field->type.items->field_count; i++)
        if (!convert_fits(pair->items, i, value))
            return false;
    return true;
}

bool convert_fits(const shape_match *match, size_t index, const void *from)
{
    const field_match *pair = &match->fields[index];
    const sheaf_field *field = &match->from->fields[index];
    if (pair->fate != FIELD_NARROWED)
        return pair->fate != FIELD_INCOMPATIBLE;
    value_list values = field_values(field, from);
    if (pair->to->type.form == SHEAF_FORM_FIXED && values.count > pair->to->type.length)
        return false;
    for (size_t i = 0; i < values.count; i++)
        if (!value_fits(field, pair, values.items + i * field_item_size(field)))
            return false;
    return true;
}

void report_unfit_value(sheaf_report *report, size_t shape_index, const shape_match *match, size_t index,
                        const void *object)
{
    buffer type = {.allocator = &system_allocator};
    type_describe(&match->fields[index].to->type, &type);
    report_set(report, shape_index, SHEAF_STATUS_INCOMPATIBLE,
               "field %s of object %" PRIu64 " does not fit the installed class's %s", match->from->fields[index].name,
               sheaf_id(object), buffer_text(&type));
    buffer_free(&type);
}

/* A module's literal would not outlast the module, nor another document's string that document. */
static bool adopt_string(sheaf_doc *doc, const char **to, const char *text)
{
    if (text && !bytes_are_in_block(&doc->heap, text)) {
        size_t size = strlen(text) + 1;
        char *copy = doc_bytes(doc, size, 1);
        if (!copy)
            return false;
        text = memcpy(copy, text, size);
    }
    *to = text;
    return true;
}

static bool convert_value(sheaf_doc *doc, const sheaf_field *field, const field_match *pair, void *to, const void *from)
{
    if (field->type.items)
        return convert_fields(doc, pair->items, to, from);
    if (field->type.base == SHEAF_TYPE_STRING)
        return adopt_string(doc, to, *(const char *const *)from);
    number_store(value_load(field->type.base, from), pair->to->type.base, to);
    return true;
}

static bool convert_values(sheaf_doc *doc, const sheaf_field *field, const field_match *pair, char *to, value_list from)
{
    size_t from_size = field_item_size(field), to_size = field_item_size(pair->to);
    if (field->type.base == pair->to->type.base && field->type.base != SHEAF_TYPE_STRING && !field->type.items) {
        memcpy(to, from.items, from.count * from_size);
        return true;
    }
    for (size_t i = 0; i < from.count; i++)
        if (!convert_value(doc, field, pair, to + i * to_size, from.items + i * from_size))
            return false;
    return true;
}

bool convert_fields(sheaf_doc *doc, const shape_match *match, void *to, const void *from)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        const field_match *pair = &match->fields[i];
        if (!pair->to || (pair->fate != FIELD_KEPT && !convert_fits(match, i, from)))
            continue;
        const sheaf_field *field = &match->from->fields[i];
        value_list values = field_values(field, from);
        if (pair->to->type.form == SHEAF_FORM_LIST) {
            if (!list_make(doc, pair->to, values.count, field_list(pair->to, to)))
                return false;
        }
        if (values.count == 0)
            continue;
        if (!convert_values(doc, field, pair, field_values(pair->to, to).items, values))
            return false;
    }
    return true;
}

static const sheaf_shape *full_struct(memory_arena *arena, const shape_match *match);

/* The fields of `match->to`, then those of `source` that are carried. Where a list's structs carry members, the list
 * gets the full struct. If it is an object's own field, it is then carried too, as the full side of a carried list. */
static sheaf_field *gather_fields(memory_arena *arena, const shape_match *match, const sheaf_shape *source,
                                  bool is_of_object, size_t *count)
{
    const sheaf_shape *known = match->to;
    sheaf_field *fields = arena_new(arena, known->field_count + source->field_count, sizeof *fields);
    if (!fields)
        return NULL;
    for (size_t i = 0; i < known->field_count; i++)
        fields[i] = known->fields[i];
    *count = known->field_count;
    for (size_t i = 0; i < source->field_count; i++) {
        const field_match *pair = i < match->from->field_count ? &match->fields[i] : NULL;
        if (!pair || pair->fate == FIELD_CARRIED) {
            fields[(*count)++] = field_carried(arena, &source->fields[i]);
        } else if (pair->items && pair->items->carries && pair->fate != FIELD_INCOMPATIBLE) {
            sheaf_field *full = &fields[pair->to - known->fields];
            full->carried = is_of_object;
            full->type.items = full_struct(arena, pair->items);
            if (!full->type.items)
                return NULL;
        }
    }
    return arena->failed ? NULL : fields;
}

/* Hands the fields to the shape, and gives it. NULL if two have one name and owner, or it is past the limits. */
static const sheaf_shape *finish_shape(sheaf_shape *shape, sheaf_field *fields, size_t count)
{
    shape_sort_fields(shape, fields, count);
    shape->fields = fields;
    shape->field_count = count;
    for (size_t i = 1; i < count; i++)
        if (text_equal(fields[i - 1].name, fields[i].name) && text_equal(fields[i - 1].owner, fields[i].owner))
            return NULL;
    return count <= SHAPE_MAX_FIELDS && shape->level_count <= SHAPE_MAX_LEVELS ? shape : NULL;
}

/* The struct of `match->to`, followed by the members that only `match->from` has. */
static const sheaf_shape *full_struct(memory_arena *arena, const shape_match *match)
{
    sheaf_shape *shape = arena_copy(arena, match->to, 1, sizeof *shape);
    if (!shape)
        return NULL;
    size_t count;
    sheaf_field *fields = gather_fields(arena, match, match->from, false, &count);
    if (!fields)
        return NULL;
    for (size_t i = match->to->field_count; i < count; i++) {
        fields[i].owner = sheaf_shape_name(shape);
        shape_place(shape, &fields[i]);
    }
    shape->size = align_up(shape->size, shape->alignment);
    return finish_shape(shape, fields, count);
}

const sheaf_shape *convert_shape(memory_arena *arena, const shape_match *match, const sheaf_shape *source)
{
    const sheaf_shape *known = match->to;
    size_t served = match->from->level_count, unserved = source->level_count - served;
    if (unserved == 0 && !match->carries)
        return known;
    sheaf_shape *shape = arena_copy(arena, known, 1, sizeof *shape);
    shape_level *levels = arena_new(arena, known->level_count + unserved, sizeof *levels);
    if (!shape || !levels)
        return NULL;
    size_t count;
    sheaf_field *fields = gather_fields(arena, match, source, true, &count);
    if (!fields)
        return NULL;
    memcpy(levels, known->levels, known->level_count * sizeof *levels);
    memcpy(levels + known->level_count, source->levels + served, unserved * sizeof *levels);
    shape->levels = levels;
    shape->level_count += unserved;
    return finish_shape(shape, fields, count);
}
