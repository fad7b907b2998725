/* Whether a document could do without the defaults of the application that was stood in for. */
#include "base/error.h"
#include "base/text.h"
#include "catalog/match.h"
#include "loader/class.h"
#include "object/document/doc.h"
#include "object/values/fields.h"

#include <sheaf/builtin.h>
#include <sheaf/loaded.h>
#include <sheaf/trial.h>

/* What a field has its values from; NULL if some of them are defaults. `match` is NULL where nothing was stored. */
static const field_match *source_of(const shape_match *match, const sheaf_field *field)
{
    for (size_t i = 0; match && i < match->from->field_count; i++) {
        const field_type *stored = &match->from->fields[i].type;
        bool has_grown = stored->form != SHEAF_FORM_LIST && field->type.form == SHEAF_FORM_FIXED &&
                         !field->type.is_text && stored->length < field->type.length;
        if (match->fields[i].to == field && match->fields[i].fate != FIELD_INCOMPATIBLE && !has_grown)
            return &match->fields[i];
    }
    return NULL;
}

/* The items of lists aside. */
static bool has_all_values(const shape_match *match, const sheaf_shape *shape)
{
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        const field_match *source = source_of(match, field);
        bool has_members = field->type.items && field->type.form != SHEAF_FORM_LIST;
        if (!source || (has_members && !has_all_values(source->items, field->type.items)))
            return false;
    }
    return true;
}

/* A member, at any depth of the struct at `base`, that would have had its value from a constructor; or NULL. */
static const sheaf_field *unconstructed_member(const shape_match *match, const sheaf_shape *shape, const char *base)
{
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        if (!field->lacks_constructor && !field->type.items)
            continue;
        const field_match *source = source_of(match, field);
        if (!source && field->lacks_constructor)
            return field;
        const sheaf_shape *items = field->type.items;
        value_list values = field_values(field, base);
        for (size_t i = 0; items && i < values.count; i++) {
            const sheaf_field *found =
                unconstructed_member(source ? source->items : NULL, items, values.items + i * items->size);
            if (found)
                return found;
        }
    }
    return NULL;
}

/* An init hook can reach a subclass's fields by their names. */
static bool is_set_up_by_host(const sheaf_class *cls)
{
    for (; cls; cls = sheaf_class_super(cls)) {
        const sheaf_provider *provider = sheaf_shape_provider(cls->shape, 0);
        if (cls->record.init && provider->is_host && !text_equal(provider->vendor, SHEAF_BUILTIN_VENDOR))
            return true;
    }
    return false;
}

typedef struct default_check {
    const sheaf_doc *stored;
    unsigned flags;
    memory_arena arena;
    const shape_match *match; /* the last, since objects of one shape mostly come together */
} default_check;

/* How many of the stored levels an object's class stands for. */
static size_t served_levels(const sheaf_shape *stored, const void *object)
{
    const shape_level *installed = shape_class(sheaf_class_of(object)->shape);
    for (size_t i = 0; sheaf_is_placeholder(object) && i < stored->level_count; i++)
        if (levels_correspond(&stored->levels[i], installed))
            return i + 1;
    return stored->level_count;
}

/* NULL for an object that a migration has made, and when memory runs out. */
static const shape_match *match_with_stored(default_check *check, const void *object)
{
    const sheaf_shape *stored = sheaf_shape_of(sheaf_doc_find(check->stored, sheaf_id(object)));
    const sheaf_shape *installed = sheaf_class_of(object)->shape;
    if (!stored)
        return NULL;
    if (!check->match || check->match->from != stored || check->match->to != installed) {
        arena_free(&check->arena);
        check->match = shape_compare_ancestor(&check->arena, stored, served_levels(stored, object), installed);
    }
    return check->match;
}

static bool check_object(default_check *check, const void *object, sheaf_error **error)
{
    const sheaf_class *cls = sheaf_class_of(object);
    if (!cls)
        return true;
    const shape_match *match = match_with_stored(check, object);
    if (check->arena.failed)
        return fail_memory(error);
    const sheaf_field *member = unconstructed_member(match, cls->shape, object);
    if (member)
        return fail(error, SHEAF_ERROR_HOOK, "%s.%s needs a default, which the application's constructor may give",
                    member->owner, member->name);
    if ((check->flags & SHEAF_STAND_IN_ITEMS_ONLY) || !is_set_up_by_host(cls) || has_all_values(match, cls->shape))
        return true;
    return fail(error, SHEAF_ERROR_HOOK,
                "%s needs a default that only the application itself may know; upgrade the document first, with "
                "\"sheaf upgrade\" or in the application",
                sheaf_shape_name(sheaf_shape_of(object)));
}

bool sheaf_stand_in_suffices(const sheaf_doc *stored, const sheaf_doc *opened, unsigned flags, sheaf_error **error)
{
    default_check check = {stored, flags, .arena.allocator = *doc_allocator(opened)};
    bool ok = true;
    for (const void *object = NULL; ok && (object = sheaf_doc_next(opened, object));)
        ok = check_object(&check, object, error);
    arena_free(&check.arena);
    return ok;
}
