/* Setting fields by their paths. */
#include "base/arguments.h"
#include "base/error.h"
#include "object/builtin/builtin_operations.h"
#include "object/changes/write_log.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"
#include "object/document/lifetime.h"
#include "object/document/object_writer.h"
#include "object/edit/state.h"
#include "object/mirror/mirror.h"
#include "object/number.h"
#include "object/stored/carried_member.h"
#include "object/stored/stored_view.h"
#include "object/values/fields.h"
#include "object/values/items.h"

#include <math.h>

/* What is wrong with `target`, which is not NULL, as a value of the field; or NULL. */
static const char *target_problem(const sheaf_doc *doc, const sheaf_field *field, const void *target)
{
    if (!heap_has_object(&doc->heap, target))
        return "cannot refer to something that is not an object of its document";
    /* No code reads a carried field, so there a placeholder counts as of the class that it stands for. */
    const object_layout *layout = layout_of(target);
    if (!shape_is_a(field->carried ? layout->shape : struct_shape(layout->cls), field->type.target))
        return "cannot refer to an object of that class";
    return NULL;
}

static const char *store_text(const path_step *end, sheaf_value value)
{
    value_list text = field_values(end->field, end->base);
    if (value.type != SHEAF_TYPE_STRING)
        return "cannot hold that kind of value";
    size_t length = value.as.string ? strlen(value.as.string) : 0;
    if (length >= text.count)
        return "cannot hold so long a text";
    if (length > 0)
        memmove(text.items, value.as.string, length);
    memset(text.items + length, 0, text.count - length);
    return NULL;
}

static const char *store_names(const value_path *path, const char *names)
{
    const path_step *end = path_end(path);
    int64_t number;
    if (!names || !choice_of_names(path_choices(path), names, true, &number))
        return "has no such name";
    return choice_store(&end->field->type, number, step_value(end)) ? NULL : "cannot hold that number";
}

static const char *store_number(sheaf_value number, sheaf_type type, void *to)
{
    if (type == SHEAF_TYPE_FLOAT && number.type == SHEAF_TYPE_DOUBLE && isfinite((float)number.as.real))
        number.as.real = (float)number.as.real;
    return number_store(number, type, to) ? NULL : "cannot hold that number";
}

/* What is wrong with giving the value to the field, or NULL after doing so. A string is the document's already. */
static const char *store(const value_path *path, sheaf_value value)
{
    const path_step *end = path_end(path);
    sheaf_type type = end->field->type.base;
    if (step_is_whole_text(end))
        return store_text(end, value);
    if (end->field->type.choices && value.type == SHEAF_TYPE_STRING)
        return store_names(path, value.as.string);
    if (base_is_number(type) && base_is_number(value.type))
        return store_number(value, type, step_value(end));
    if (type != value.type)
        return "cannot hold that kind of value";
    if (type == SHEAF_TYPE_REF && value.as.object) {
        const char *problem = target_problem(sheaf_doc_of(path->object), end->field, value.as.object);
        if (problem)
            return problem;
    }
    memcpy(step_value(end), &value.as, base_size(type));
    return NULL;
}

/* A carried field stays on record under the version that it was stored with, and has its migrations when it arrives in
 * a class. So a hook's write must not take effect, or the value would be migrated twice. */
static bool awaits_migration(const value_path *path)
{
    const sheaf_field *field = path->steps[0].field;
    return layout_of(path->object)->doc->watch && field->carried && field->version && !field_is_kept_list(field);
}

static void tell_builtin(const value_path *path)
{
    const builtin_operations *builtin = layout_of(path->object)->builtin;
    if (builtin && builtin->did_edit)
        builtin->did_edit(path->object);
}

/* Here and below, `log` may be NULL. */
static bool keep_value(write_log *log, const path_step *end)
{
    if (!log)
        return true;
    if (step_is_whole_text(end))
        return write_log_keep(log, end->base + end->field->offset, field_size(end->field));
    return write_log_keep(log, step_value(end), field_item_size(end->field));
}

/* The list, and its items from `first` on. */
static bool keep_list(write_log *log, const path_step *end, size_t first)
{
    value_list *list = field_list(end->field, end->base);
    size_t size = field_item_size(end->field);
    if (log && first < list->count && !write_log_keep(log, list->items + first * size, (list->count - first) * size))
        return false;
    return !log || write_log_keep(log, list, sizeof *list);
}

static bool finish_write(const member_edit *edit, const value_path *path, sheaf_error **error)
{
    tell_builtin(path);
    if (member_edit_end(edit, path))
        return true;
    sheaf_doc_of(path->object)->ran_out_of_memory = true;
    return fail_memory(error);
}

static bool set_value(value_path *path, sheaf_value value, write_log *log, sheaf_error **error)
{
    if (!path_check_is_one_value(path, error))
        return false;
    if (awaits_migration(path))
        return true;
    if (path_end(path)->field->type.base == SHEAF_TYPE_STRING && value.type == SHEAF_TYPE_STRING && value.as.string) {
        value.as.string = sheaf_strdup(sheaf_doc_of(path->object), value.as.string);
        if (!value.as.string)
            return fail_memory(error);
    }
    member_edit edit;
    if (!keep_value(log, path_end(path)) || !member_edit_begin(&edit, path, NULL))
        return fail_memory(error);
    const char *problem = store(path, value);
    if (problem)
        return path_fail_type(path, error, problem);
    return finish_write(&edit, path, error);
}

static bool deliver(const value_path *path, sheaf_error **error)
{
    return !(layout_of(path->object)->hooks & HOOK_MIRRORS) || mirror_deliver_step(&path->steps[0], error);
}

static bool set_at(void *object, const char *path, sheaf_value value, write_log *log, sheaf_error **error)
{
    value_path followed;
    bool ok = path_follow(&followed, object, path, true, error) && set_value(&followed, value, log, error) &&
              deliver(&followed, error);
    path_release(&followed);
    return ok;
}

static bool splice_at(value_path *path, list_splice splice, write_log *log, sheaf_error **error)
{
    const path_step *end = path_end(path);
    if (end->index != WHOLE_FIELD || end->field->type.form != SHEAF_FORM_LIST)
        return path_fail_type(path, error, "is no list");
    if (awaits_migration(path))
        return true;
    if (!path_check_has_items(path, splice.index, splice.removed, error))
        return false;
    bool overflows = splice.inserted > SIZE_MAX - field_values(end->field, end->base).count;
    if (overflows || !keep_list(log, end, splice.index) || !list_splice_at(path, splice))
        return fail_memory(error);
    tell_builtin(path);
    return true;
}

static bool set_count(value_path *path, size_t count, write_log *log, sheaf_error **error)
{
    const path_step *end = path_end(path);
    return splice_at(path, splice_to_length(field_values(end->field, end->base).count, count), log, error);
}

static bool set_count_at(void *object, const char *path, size_t count, write_log *log, sheaf_error **error)
{
    value_path followed;
    bool ok = path_follow(&followed, object, path, true, error) && set_count(&followed, count, log, error) &&
              deliver(&followed, error);
    path_release(&followed);
    return ok;
}

static bool set_numbers(value_path *path, const sheaf_edit *given, write_log *log, sheaf_error **error)
{
    if (!base_is_number(given->number_type))
        return fail(error, SHEAF_ERROR_USAGE, "the number_type of a sheaf_edit must be that of a number");
    if (awaits_migration(path))
        return true;
    if (!path_check_has_numbers(path, given->index, given->count, error))
        return false;
    if (given->count == 0)
        return true;
    const path_step *end = path_end(path);
    size_t size = field_item_size(end->field), given_size = base_size(given->number_type);
    char *items = field_values(end->field, end->base).items + given->index * size;
    member_edit edit;
    if (!write_log_keep(log, items, given->count * size) || !member_edit_begin(&edit, path, NULL))
        return fail_memory(error);
    for (size_t i = 0; i < given->count; i++) {
        sheaf_value number = value_load(given->number_type, (const char *)given->numbers + i * given_size);
        const char *problem = store_number(number, end->field->type.base, items + i * size);
        if (problem)
            return path_fail_type(path, error, problem);
    }
    return finish_write(&edit, path, error);
}

static bool move_items(value_path *path, list_splice splice, write_log *log, sheaf_error **error)
{
    return mirror_check_step_can_move(&path->steps[0], error) && splice_at(path, splice, log, error);
}

static bool make_edit(value_path *path, const sheaf_edit *given, write_log *log, sheaf_error **error)
{
    switch (given->kind) {
    case SHEAF_EDIT_SET:
        return set_value(path, given->value, log, error);
    case SHEAF_EDIT_INSERT:
        return move_items(path, (list_splice){given->index, .inserted = given->count}, log, error);
    case SHEAF_EDIT_REMOVE:
        return move_items(path, (list_splice){given->index, .removed = given->count}, log, error);
    case SHEAF_EDIT_NUMBERS:
        return set_numbers(path, given, log, error);
    }
    return fail(error, SHEAF_ERROR_USAGE, "%d is no kind of sheaf_edit", (int)given->kind);
}

static bool make_edit_in(void *object, const void *sized, size_t size, write_log *log, sheaf_error **error)
{
    sheaf_edit given;
    if (!read_sized_struct(&given, sizeof given, sized, size, "sheaf_edit", error))
        return false;
    value_path followed;
    bool ok = path_follow(&followed, object, given.path, true, error) && make_edit(&followed, &given, log, error) &&
              deliver(&followed, error);
    path_release(&followed);
    return ok;
}

typedef struct named_values {
    const char *items;
    size_t item_size, count;
} named_values;

static bool read_named_value(named_values values, size_t index, sheaf_named_value *named, sheaf_error **error)
{
    return read_sized_struct(named, sizeof *named, values.items + index * values.item_size, values.item_size,
                             "sheaf_named_value", error);
}

static bool set_all(void *object, named_values values, write_log *log, sheaf_error **error)
{
    sheaf_named_value named;
    for (size_t i = 0; i < values.count; i++)
        if (!read_named_value(values, i, &named, error) || !set_at(object, named.path, named.value, log, error))
            return false;
    return true;
}

/* Tries each, and leaves no trace. Whether a carried member can be written is known only by doing so. */
static bool are_sure_to_fit(void *object, named_values values)
{
    write_log log = {.arena.allocator = *doc_allocator(sheaf_doc_of(object))};
    sheaf_named_value named;
    bool fit = true;
    for (size_t i = 0; fit && i < values.count && (fit = read_named_value(values, i, &named, NULL)); i++) {
        value_path path;
        fit = path_follow(&path, object, named.path, false, NULL) && !path.is_carried_member &&
              path_check_is_one_value(&path, NULL) && keep_value(&log, path_end(&path)) && !store(&path, named.value);
        write_log_take_back(&log, NULL);
        path_release(&path);
    }
    write_log_clear(&log);
    return fit;
}

/* ---- Edits that hooks follow, or that may have to be taken back ---- */

typedef struct object_edit {
    void *object;
    bool runs_hooks; /* as an object_writer would, which costs too much for one object */
    write_log log;
    void *saved_values; /* or NULL */
    bool is_fetched;    /* its mirrors are up to date, and so can be delivered */
} object_edit;

/* Full items and baselines. */
static bool writes_more_than_is_logged(const object_layout *layout)
{
    return layout_needs_views(layout) || (layout->has_tags && layout->doc->tagged_items.types.count > 0);
}

/* Call edit_end in any case. */
static bool edit_begin(object_edit *edit, void *object, bool may_fail_half_way, sheaf_error **error)
{
    const object_layout *layout = layout_of(object);
    sheaf_doc *doc = layout->doc;
    bool runs_hooks = layout_has_own_did_open(layout) && doc->hooks_running == 0;
    *edit = (object_edit){object, runs_hooks, .log.arena.allocator = *doc_allocator(doc)};
    if (runs_hooks && !hooks_will_save(object, error))
        return false;
    edit->is_fetched = mirrors_fetch(object, error);
    if (!edit->is_fetched)
        return false;
    bool may_be_taken_back = may_fail_half_way || (runs_hooks && (layout->hooks & HOOK_WILL_SAVE));
    if (!may_be_taken_back || !writes_more_than_is_logged(layout))
        return true;
    edit->saved_values = save_values(object, object, error);
    return edit->saved_values != NULL;
}

static void take_back(object_edit *edit)
{
    write_log_take_back(&edit->log, NULL);
    if (edit->saved_values)
        take_values_over(edit->object, edit->saved_values);
    edit->saved_values = NULL;
    layout_of(edit->object)->doc->nested_lists.is_complete = false;
    if (edit->is_fetched)
        mirrors_deliver(edit->object, NULL);
}

static bool edit_end(object_edit *edit, bool is_written, sheaf_error **error)
{
    bool ok = is_written && (!edit->runs_hooks || object_close_leniently(edit->object, error));
    if (!ok)
        take_back(edit);
    if (!ok && is_written)
        hooks_did_open(edit->object, NULL); /* the hook that refused may have got half way */
    if (edit->saved_values)
        slot_release(edit->saved_values);
    write_log_clear(&edit->log);
    return ok;
}

bool sheaf_set_with_hooks(void *object, const char *path, sheaf_value value, sheaf_error **error)
{
    if (!layout_has_own_did_open(layout_of(object)))
        return set_at(object, path, value, NULL, error);
    object_edit edit;
    bool ok = edit_begin(&edit, object, false, error) && set_at(object, path, value, &edit.log, error);
    return edit_end(&edit, ok, error);
}

bool sheaf_set_count_with_hooks(void *object, const char *path, size_t count, sheaf_error **error)
{
    if (!layout_has_own_did_open(layout_of(object)))
        return set_count_at(object, path, count, NULL, error);
    object_edit edit;
    bool ok = edit_begin(&edit, object, false, error) && set_count_at(object, path, count, &edit.log, error);
    return edit_end(&edit, ok, error);
}

bool sheaf_set_values_sized(void *object, const sheaf_named_value *values, size_t value_size, size_t count,
                            sheaf_error **error)
{
    const object_layout *layout = layout_of(object);
    named_values all = {(const char *)values, value_size, count};
    /* Saving the object's values takes as long as its lists are, which a loop over their items cannot afford. */
    bool goes_unsaved =
        writes_more_than_is_logged(layout) && !layout_has_own_did_open(layout) && are_sure_to_fit(object, all);
    object_edit edit;
    bool ok = edit_begin(&edit, object, !goes_unsaved, error) && set_all(object, all, &edit.log, error);
    if (!ok && goes_unsaved)
        layout->doc->ran_out_of_memory = true; /* nothing else can have failed, and not all can be taken back */
    return edit_end(&edit, ok, error);
}

bool sheaf_edit_fields_sized(void *object, const sheaf_edit *edits, size_t edit_size, size_t count, sheaf_error **error)
{
    object_edit edit;
    bool ok = edit_begin(&edit, object, true, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = make_edit_in(object, (const char *)edits + i * edit_size, edit_size, &edit.log, error);
    return edit_end(&edit, ok, error);
}

/* The defaults may be private, and so are fetched. An object that has no values yet may well refuse to be saved. */
static bool fill_new_object(void *object, named_values values, sheaf_error **error)
{
    sheaf_doc *doc = layout_of(object)->doc;
    /* A migration opens what its hooks make, once the graph is in place. */
    if (!layout_has_own_did_open(layout_of(object)) || values.count == 0 || doc->being_replaced)
        return set_all(object, values, NULL, error);
    hooks_will_save(object, NULL); /* also inside a hook, which is another object's */
    return set_all(object, values, NULL, error) && object_close_leniently(object, error);
}

/* Gives NULL. */
static void *discard(void *object)
{
    const object_layout *layout = layout_of(object);
    if (layout->hooks & (HOOK_INIT | HOOK_DID_OPEN))
        objects_discard(layout->doc, &object, 1);
    else
        objects_destroy(&object, 1);
    return NULL;
}

void *sheaf_new_with_sized(const sheaf_entry *caller, sheaf_doc *doc, const char *class_name,
                           const sheaf_named_value *values, size_t value_size, size_t count, sheaf_error **error)
{
    void *object = sheaf_new_for(caller, doc, class_name, 0, error);
    if (!object || fill_new_object(object, (named_values){(const char *)values, value_size, count}, error))
        return object;
    return discard(object);
}

/* ---- What programs call that were built against Sheaf 0.1. Their hooks may not bear an object that is half built, and
 * their loops count on a set that takes no time. ---- */

bool set_without_hooks(void *object, const char *path, sheaf_value value, sheaf_error **error) __asm__("sheaf_set");
bool set_count_without_hooks(void *object, const char *path, size_t count,
                             sheaf_error **error) __asm__("sheaf_set_count");

bool set_without_hooks(void *object, const char *path, sheaf_value value, sheaf_error **error)
{
    return set_at(object, path, value, NULL, error);
}

bool set_count_without_hooks(void *object, const char *path, size_t count, sheaf_error **error)
{
    return set_count_at(object, path, count, NULL, error);
}

void *sheaf_new_with_for(const sheaf_entry *caller, sheaf_doc *doc, const char *class_name,
                         const sheaf_named_value *values, size_t count, sheaf_error **error)
{
    named_values released = {(const char *)values, offsetof(sheaf_named_value, value) + sizeof values->value, count};
    void *object = sheaf_new_for(caller, doc, class_name, 0, error);
    return !object || set_all(object, released, NULL, error) ? object : discard(object);
}
