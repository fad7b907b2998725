#include "object/listing/change_listing.h"

#include "base/error.h"
#include "object/changes/field_terms.h"
#include "object/listing/value_listing.h"

static const sheaf_shape *shape_numbered(const sheaf_changes *changes, uint32_t number)
{
    return number > 0 ? changes->shapes.items[number - 1] : NULL;
}

static void list_field_record(change_teller *teller, const sheaf_changes *changes, const change_record *record)
{
    const field_route *route = &record->route;
    const sheaf_shape *shape = shape_numbered(changes, record->shape);
    teller->shapes[OLD_SIDE] = teller->shapes[NEW_SIDE] = shape;
    for (; teller->depth < route->depth; teller->depth++) {
        const sheaf_field *field = &shape->fields[route->fields[teller->depth]];
        teller->steps[teller->depth] = (told_step){field, route->items[teller->depth]};
        shape = field->type.items;
    }
    list_splices(teller, &shape->fields[route->fields[route->depth]], record);
}

static void list_object_record(change_teller *teller, const sheaf_changes *changes, const change_record *record)
{
    const whole_object *objects = record->objects;
    const sheaf_shape *before = shape_numbered(changes, objects[OLD_SIDE].shape);
    const sheaf_shape *after = shape_numbered(changes, objects[NEW_SIDE].shape);
    teller->shapes[OLD_SIDE] = before;
    teller->shapes[NEW_SIDE] = after;
    if (!before || !after) {
        tell_change(teller, (sheaf_change){.kind = after ? SHEAF_CHANGE_ADDED : SHEAF_CHANGE_REMOVED});
        return;
    }
    if (!shapes_have_one_ancestry(before, after))
        tell_change(teller, (sheaf_change){.kind = SHEAF_CHANGE_CLASS});
    list_struct_changes(teller, (encoded_struct){before, objects[OLD_SIDE].values},
                        (encoded_struct){after, objects[NEW_SIDE].values});
    /* All attachments have one shape, so only their bytes can have made this record. */
    if (objects[OLD_SIDE].content && objects[NEW_SIDE].content)
        tell_change(teller, (sheaf_change){.kind = SHEAF_CHANGE_CONTENT});
}

static void list_record(change_teller *teller, const sheaf_changes *changes, const change_record *record)
{
    teller->id = record->kind == RECORD_OF_ROOT ? 0 : record->id;
    teller->shapes[OLD_SIDE] = teller->shapes[NEW_SIDE] = NULL;
    teller->depth = 0;
    if (record->kind == RECORD_OF_FIELD)
        list_field_record(teller, changes, record);
    else if (record->kind == RECORD_OF_OBJECT)
        list_object_record(teller, changes, record);
    else if (record->id == FIRST_ROOT)
        tell_change(teller, (sheaf_change){SHEAF_CHANGE_ROOT, .old_target = record->roots[OLD_SIDE],
                                           .new_target = record->roots[NEW_SIDE]});
}

bool changes_list(const sheaf_changes *changes, change_teller teller, sheaf_error **error)
{
    const sheaf_allocator *allocator = &changes->arena.allocator;
    teller.arena.allocator = *allocator;
    teller.path.allocator = teller.texts[OLD_SIDE].allocator = teller.texts[NEW_SIDE].allocator = allocator;
    change_record record;
    for (cursor rest = cursor_over(&changes->records); !teller.is_stopped && record_read(&rest, &record);)
        list_record(&teller, changes, &record);
    bool has_failed = teller.arena.failed;
    teller_release(&teller);
    return !has_failed || fail_memory(error);
}
