#include "object/values/value_path.h"

#include "base/error.h"
#include "base/text.h"
#include "object/document/doc.h"
#include "object/mirror/mirror.h"
#include "object/stored/carried_member.h"

/* "name" or "Owner::name", not yet ended by a NUL. */
typedef struct step_name {
    const char *owner, *name;
    size_t owner_length, length;
} step_name;

/* The one that `text` starts with, up to an index or the end. */
static void read_name(const char *text, step_name *step)
{
    step->owner = NULL;
    step->name = text;
    const char *end = text;
    for (; *end && *end != '['; end++) {
        if (*end == ':' && end[1] == ':' && !step->owner) {
            *step = (step_name){text, end + 2, .owner_length = (size_t)(end - text)};
            end++;
        }
    }
    step->length = (size_t)(end - step->name);
}

static bool is_among(const char *words, const char *name, size_t name_length)
{
    size_t length;
    for (const char *word; (word = words_next(&words, &length));)
        if (length == name_length && memcmp(word, name, length) == 0)
            return true;
    return false;
}

static bool owner_fits(const sheaf_shape *shape, const sheaf_field *field, const step_name *step)
{
    if (!step->owner || word_equal(step->owner, step->owner_length, field->owner))
        return true;
    const shape_level *level = shape_owner(shape, field);
    return level && is_among(level->was, step->owner, step->owner_length);
}

/* Of several that fit, the last wins. `fields` are as many as the shape's, and in their order. */
static const sheaf_field *field_called(const sheaf_shape *shape, const sheaf_field *fields, const step_name *step)
{
    for (size_t i = shape->field_count; i-- > 0;)
        if (word_equal(step->name, step->length, fields[i].name) && owner_fits(shape, &fields[i], step))
            return &fields[i];
    return NULL;
}

static const sheaf_field *field_once_called(const sheaf_shape *shape, const sheaf_field *fields, const step_name *step)
{
    for (size_t i = shape->field_count; i-- > 0;)
        if (is_among(fields[i].was, step->name, step->length) && owner_fits(shape, &fields[i], step))
            return &fields[i];
    return NULL;
}

/* The class's field that is saved under this name, which a newer release has given it. */
static const sheaf_field *field_saved_as(const object_layout *layout, const step_name *step)
{
    const translation *translated = layout->translation;
    for (size_t i = 0; translated && i < translated->field_count; i++) {
        const translated_field *field = &translated->fields[i];
        if (field->known &&
            field_called(&(sheaf_shape){layout->shape->levels, NULL, layout->shape->level_count, .field_count = 1},
                         field->edited, step))
            return field->known;
    }
    return NULL;
}

/* The field as its installed class calls it. A placeholder shows that class under the name that it was stored with. */
static const sheaf_field *field_installed_as(const object_layout *layout, const step_name *step)
{
    if (!layout->translation)
        return NULL;
    const sheaf_shape *shape = layout->cls->shape;
    const sheaf_field *known = field_called(shape, shape->fields, step);
    if (!known)
        known = field_once_called(shape, shape->fields, step);
    for (size_t i = 0; known && i < layout->shape->field_count; i++)
        if (layout->fields[i].offset == known->offset)
            return &layout->fields[i];
    return NULL;
}

static const sheaf_field *field_now_called(const object_layout *layout, const step_name *name)
{
    if (name->owner)
        return field_called(layout->shape, layout->fields, name);
    const sheaf_field *field = field_memo_find(&layout->memo, layout->fields, name->name, name->length);
    if (field)
        return field;
    field = field_called(layout->shape, layout->fields, name);
    if (field)
        field_memo_keep(&layout->memo, layout->fields, field);
    return field;
}

static const sheaf_field *field_of_object(const object_layout *layout, const step_name *name)
{
    const sheaf_field *field = field_now_called(layout, name);
    if (!field)
        field = field_once_called(layout->shape, layout->fields, name);
    if (!field)
        field = field_saved_as(layout, name);
    return field ? field : field_installed_as(layout, name);
}

static const sheaf_field *field_under_watch(const field_watch *watch, const object_layout *layout,
                                            const step_name *name)
{
    const sheaf_field *field = NULL;
    if (watch->reader && !name->owner)
        field = field_of_object(layout, &(step_name){watch->reader, name->name, strlen(watch->reader), name->length});
    if (!field)
        field = field_of_object(layout, name);
    EACH (watched, watch->watched)
        if (watched->field == field && (watched->instead || watched->is_hidden))
            field = watched->instead;
    EACH (watched, watch->watched)
        watched->awaits_reading &= watched->field != field;
    return field;
}

static bool find_outermost(value_path *path, const step_name *name, path_step *step)
{
    const object_layout *layout = layout_of(path->object);
    const field_watch *watch = layout->doc->watch;
    step->base = path->object;
    step->field =
        watch && watch->object == path->object ? field_under_watch(watch, layout, name) : field_of_object(layout, name);
    return step->field != NULL;
}

static const sheaf_field *member_named(const sheaf_shape *shape, const void *name)
{
    const sheaf_field *member = field_called(shape, shape->fields, name);
    return member ? member : field_once_called(shape, shape->fields, name);
}

/* It stores an error only for a member that is there and cannot be reached. */
static bool find_member(value_path *path, const step_name *name, bool is_for_writing, path_step *step,
                        sheaf_error **error)
{
    const path_step *outer = path_end(path);
    step->base = step_value(outer);
    step->field = member_named(outer->field->type.items, name);
    if (step->field)
        return true;
    if (path->is_carried_member || path->steps[0].field->carried)
        return false;
    path->is_carried_member = true;
    return carried_member_find(path, &(member_search){member_named, name, is_for_writing}, step, error);
}

/* Reads the "[3]" at `*text` and moves past it. */
static bool read_index(const char **text, size_t *index)
{
    if (**text != '[')
        return false;
    const char *digits = *text + 1, *after = digits;
    for (*index = 0; *after >= '0' && *after <= '9'; after++)
        *index = *index >= SIZE_MAX / 10 ? SIZE_MAX - 1 : *index * 10 + (size_t)(*after - '0');
    if (after == digits || *after != ']')
        return false;
    *text = after + 1;
    return true;
}

/* One index counts the cells of a matrix row by row, and as many as its rank name one. A cell that it lacks is SIZE_MAX
 * - 1. */
static bool read_indices(const char **text, const field_type *type, size_t *index)
{
    if (type->form == SHEAF_FORM_SINGLE || !read_index(text, index))
        return false;
    bool is_inside = **text != '[' || *index < type->extents[0];
    for (uint32_t i = 1; i < type->rank && (i > 1 || **text == '['); i++) {
        size_t next;
        if (!read_index(text, &next))
            return false;
        is_inside &= next < type->extents[i];
        *index = *index * type->extents[i] + next;
    }
    if (!is_inside)
        *index = SIZE_MAX - 1;
    return true;
}

bool path_follow(value_path *path, const void *object, const char *text, bool is_for_writing, sheaf_error **error)
{
    const object_layout *layout = layout_of(object);
    path->object = (void *)object;
    path->text = text;
    path->step_count = 0;
    path->is_carried_member = false;
    path->scratch = (memory_arena){.allocator = *doc_allocator(layout->doc)};
    while (path->step_count < COUNT_OF(path->steps)) {
        step_name name;
        read_name(text, &name);
        path_step *step = &path->steps[path->step_count];
        step->index = WHOLE_FIELD;
        if (path->step_count == 0 ? !find_outermost(path, &name, step)
                                  : !find_member(path, &name, is_for_writing, step, error))
            break;
        text = name.name + name.length;
        if (*text && !read_indices(&text, &step->field->type, &step->index))
            break;
        if (path->step_count == 0 && (layout->hooks & HOOK_MIRRORS) && !mirror_fetch_step(step, error))
            return false;
        size_t count = field_values(step->field, step->base).count;
        if (step->index != WHOLE_FIELD && step->index >= count)
            return fail(error, SHEAF_ERROR_NOT_FOUND, "%s.%s is past the end: %s has %zu items",
                        sheaf_shape_name(layout->shape), path->text, step->field->name, count);
        path->step_count++;
        if (*text == '\0')
            return true;
        if (*text++ != '.' || !step->field->type.items)
            break;
    }
    return fail(error, SHEAF_ERROR_NOT_FOUND, "%s has no field \"%s\"", sheaf_shape_name(layout->shape), path->text);
}

bool path_fail_type(const value_path *path, sheaf_error **error, const char *problem)
{
    buffer type = {.allocator = &system_allocator};
    type_describe(&path_end(path)->field->type, &type);
    fail(error, SHEAF_ERROR_TYPE, "%s.%s (%s) %s", sheaf_shape_name(sheaf_shape_of(path->object)), path->text,
         buffer_text(&type), problem);
    buffer_free(&type);
    return false;
}

bool path_check_has_items(const value_path *path, size_t index, size_t count, sheaf_error **error)
{
    const path_step *end = path_end(path);
    if (step_value(end))
        return path_fail_type(path, error, "is no list or array");
    size_t length = field_values(end->field, end->base).count;
    if (index > length || count > length - index)
        return fail(error, SHEAF_ERROR_NOT_FOUND, "%s.%s has %zu items, and not %zu from %zu on",
                    sheaf_shape_name(sheaf_shape_of(path->object)), path->text, length, count, index);
    return true;
}

bool path_check_has_numbers(const value_path *path, size_t index, size_t count, sheaf_error **error)
{
    if (!base_is_number(path_end(path)->field->type.base))
        return path_fail_type(path, error, "has no numbers");
    return path_check_has_items(path, index, count, error);
}

const choice_set *path_choices(const value_path *path)
{
    const sheaf_field *field = path_end(path)->field;
    if (!field->type.choices || field->carried)
        return field->type.choices;
    return choices_in_doc(sheaf_doc_of(path->object), field->type.choices);
}
