/* Where a path such as "points[2].x" leads in an object. */
#ifndef OBJECT_VALUES_VALUE_PATH_H
#define OBJECT_VALUES_VALUE_PATH_H

#include "object/field_values.h"
#include "object/heap/layout.h"

#define WHOLE_FIELD SIZE_MAX

typedef struct path_step {
    const sheaf_field *field;
    char *base;   /* the struct that has the field */
    size_t index; /* of one of its values, or WHOLE_FIELD */
} path_step;

typedef struct value_path {
    void *object;
    const char *text;
    path_step steps[SHAPE_MAX_NESTING + 1];
    size_t step_count;
    bool is_carried_member; /* the last steps are in a full item, and not in the class's own */
    memory_arena scratch;
} value_path;

typedef struct watched_field {
    const sheaf_field *field;   /* of the object's layout */
    const sheaf_field *instead; /* where a path to it leads; NULL for itself */
    bool is_hidden;             /* no path leads to it */
    bool awaits_reading;        /* until one does */
} watched_field;

/* While a document has one, paths into that object pass through it. */
typedef struct field_watch {
    const void *object;
    const char *reader; /* a class whose field a bare name means, if it has one; or NULL */
    VECTOR(watched_field) watched;
} field_watch;

/* If it is to be written through, that gives a carried member a place of its own. Either way, call path_release. */
bool path_follow(value_path *path, const void *object, const char *text, bool is_for_writing, sheaf_error **error);

static inline void path_release(value_path *path)
{
    if (path->scratch.chunks)
        arena_free(&path->scratch);
}

static inline const path_step *path_end(const value_path *path)
{
    return &path->steps[path->step_count - 1];
}

/* The one value that a step leads to; NULL for a whole list or array. */
static inline char *step_value(const path_step *step)
{
    if (step->index != WHOLE_FIELD)
        return field_values(step->field, step->base).items + step->index * field_item_size(step->field);
    return step->field->type.form == SHEAF_FORM_SINGLE ? step->base + step->field->offset : NULL;
}

static inline bool step_is_whole_text(const path_step *end)
{
    return end->field->type.is_text && end->index == WHOLE_FIELD;
}

/* Fails as SHEAF_ERROR_TYPE. `problem` goes on from the path and its type. */
bool path_fail_type(const value_path *path, sheaf_error **error, const char *problem);

static inline bool path_check_is_one_value(const value_path *path, sheaf_error **error)
{
    const path_step *end = path_end(path);
    if (step_is_whole_text(end) || (step_value(end) && !end->field->type.items))
        return true;
    return path_fail_type(path, error, "is not one value");
}

/* That it leads to a whole list or array, which has `count` items from `index`; and that those are numbers. */
bool path_check_has_items(const value_path *path, size_t index, size_t count, sheaf_error **error);
bool path_check_has_numbers(const value_path *path, size_t index, size_t count, sheaf_error **error);

/* Those of the document, which may have more than the field declares. NULL if it is no choice. */
const choice_set *path_choices(const value_path *path);

#endif
