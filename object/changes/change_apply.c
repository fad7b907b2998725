/* First the new objects are made and given their classes, as a paste would. Then the other records are applied in
 * order. An object that gets another shape gets another slot, and references follow only at the very end. */
#include "object/change_apply.h"

#include "base/blob.h"
#include "base/error.h"
#include "base/text.h"
#include "object/attachment.h"
#include "object/changes/field_splice.h"
#include "object/document/doc.h"
#include "object/document/lifetime.h"
#include "object/document/object_writer.h"
#include "object/migrate/rebind.h"

#include <inttypes.h>

static const char OTHER_VALUES[] = "has other values than the change is for";
static const char ABSENT[] = "is not in the document";
static const char OTHER_TERMS[] = "has another class, version or type here than in the change";
static const char NEEDS_BARE[] = "would change its shape, which it can only in a document that was opened with no "
                                 "modules and has neither a history nor undo states";
static const char ABSENT_TARGET[] = "would refer to an object that is not in the document, or is of another class";

typedef struct replaced_object {
    void *old_slot, *new_slot;
} replaced_object;

struct change_applier {
    sheaf_doc *doc;
    apply_options options;
    object_writer writer;
    field_splicer splicer;
    value_encoder checker;
    hash_map own_arrays;
    target_cache accepted;
    VECTOR(replaced_object) replaced;

    /* Of the set that is being applied. */
    const sheaf_changes *changes;
    object_layout **layouts; /* the bare one for each of its shapes, found on first need */
    object_vector made;
    hash_map makers; /* the record that made each, by its id */
    const sheaf_shape *last_shape;
    const object_layout *last_layout; /* whose objects are known to have the ancestry of that */
    bool lacks_target;
    sheaf_error **error;
};

void misfit_describe(const change_misfit *misfit, buffer *out)
{
    if (!misfit->shape)
        buffer_printf(out, "the root %s", misfit->why);
    else if (misfit->field)
        buffer_printf(out, "%s.%s of object %" PRIu64 " %s", sheaf_shape_name(misfit->shape), misfit->field->name,
                      misfit->id, misfit->why);
    else
        buffer_printf(out, "object %" PRIu64 ", of class %s, %s", misfit->id, sheaf_shape_name(misfit->shape),
                      misfit->why);
}

/* Gives whether to go on. */
static bool note_misfit(change_applier *applier, change_misfit misfit)
{
    if (applier->options.pass_over) {
        applier->options.pass_over(applier->options.context, &misfit);
        return true;
    }
    buffer words = {.allocator = &system_allocator};
    misfit_describe(&misfit, &words);
    fail(applier->error, SHEAF_ERROR_CHANGED, "%s; nothing was applied", buffer_text(&words));
    buffer_free(&words);
    return false;
}

static bool fail_outcome(const change_applier *applier, splice_outcome outcome)
{
    if (outcome == SPLICE_NO_MEMORY)
        return fail_memory(applier->error);
    return fail(applier->error, SHEAF_ERROR_DAMAGED, "the changes are damaged");
}

/* NULL if the set has no shape of that number. */
static const sheaf_shape *shape_numbered(const change_applier *applier, uint32_t number)
{
    return number > 0 && number <= applier->changes->shapes.count ? applier->changes->shapes.items[number - 1] : NULL;
}

/* No code reads a carried field, and a save lets it refer to anything. A reference that does not fit becomes NULL. */
static bool find_target(void *context, const sheaf_field *field, uint64_t id, void **target)
{
    change_applier *applier = context;
    *target = sheaf_doc_find(applier->doc, id);
    if (*target && !field->carried && !target_accepts(&applier->accepted, field, struct_shape(layout_of(*target)->cls)))
        *target = NULL;
    applier->lacks_target |= !*target;
    return true;
}

/* ---- Which field is which ---- */

static bool have_one_ancestry(const sheaf_shape *a, const sheaf_shape *b)
{
    if (a->level_count != b->level_count)
        return false;
    for (size_t i = 0; i < a->level_count; i++)
        if (a->levels[i].version != b->levels[i].version ||
            !class_key_equal(level_key(&a->levels[i]), level_key(&b->levels[i])))
            return false;
    return true;
}

static bool is_same_field(const sheaf_shape *shape, const sheaf_field *field, const sheaf_shape *other_shape,
                          const sheaf_field *other)
{
    return text_equal(field->name, other->name) && text_equal(field->owner, other->owner) &&
           text_equal(field->behind, other->behind) &&
           shape_field_version(shape, field) == shape_field_version(other_shape, other);
}

/* Where an object has that field of a stored shape, in the same terms; or NULL. Mostly it has the same index. */
static const sheaf_field *field_in_layout(const sheaf_shape *shape, size_t index, const object_layout *layout)
{
    const sheaf_field *field = &shape->fields[index];
    size_t count = layout->shape->field_count;
    for (size_t i = 0; i < count; i++) {
        size_t place = (index + i) % count;
        if (is_same_field(shape, field, layout->shape, &layout->shape->fields[place]))
            return types_encode_alike(&field->type, &layout->fields[place].type) ? &layout->fields[place] : NULL;
    }
    return NULL;
}

static bool fits_ancestry(change_applier *applier, const sheaf_shape *shape, const object_layout *layout)
{
    if (shape == applier->last_shape && layout == applier->last_layout)
        return true;
    if (!have_one_ancestry(shape, layout->shape))
        return false;
    applier->last_shape = shape;
    applier->last_layout = layout;
    return true;
}

/* ---- Fields ---- */

/* What a carried member of a tagged item would become, only sheaf_set knows. */
static bool can_write_directly(const object_layout *layout, const sheaf_field *field)
{
    return !field_has_tags(field) || layout->doc->tagged_items.by_tag.count == 0;
}

static bool apply_field(change_applier *applier, const change_record *record)
{
    const sheaf_shape *shape = shape_numbered(applier, record->shape);
    size_t index = record->route.fields[0];
    if (!shape || index >= shape->field_count)
        return fail_outcome(applier, SPLICE_DAMAGED);
    change_misfit misfit = {record->id, shape, &shape->fields[index], ABSENT};
    void *object = sheaf_doc_find(applier->doc, record->id);
    if (!object)
        return note_misfit(applier, misfit);
    const object_layout *layout = layout_of(object);
    const sheaf_field *field = fits_ancestry(applier, shape, layout) ? field_in_layout(shape, index, layout) : NULL;
    misfit.why = OTHER_TERMS;
    if (!field || !can_write_directly(layout, field))
        return note_misfit(applier, misfit);
    if (!object_writer_open(&applier->writer, object, applier->error))
        return false;
    const struct logged_bytes *mark = applier->splicer.log.newest;
    applier->lacks_target = false;
    splice_outcome outcome = splice_field(&applier->splicer, record, field, object);
    if (outcome == SPLICE_DONE && !applier->lacks_target)
        return true;
    if (outcome != SPLICE_DONE && outcome != SPLICE_MISFIT)
        return fail_outcome(applier, outcome);
    write_log_take_back(&applier->splicer.log, mark);
    misfit.why = outcome == SPLICE_MISFIT ? OTHER_VALUES : ABSENT_TARGET;
    return note_misfit(applier, misfit);
}

static bool apply_root(change_applier *applier, const change_record *record)
{
    sheaf_doc *doc = applier->doc;
    void **root = record->id == FIRST_ROOT ? &doc->root : &doc->lost_and_found;
    void *target = record->roots[NEW_SIDE] ? sheaf_doc_find(doc, record->roots[NEW_SIDE]) : NULL;
    if (!applier->options.trusts_history && sheaf_id(*root) != record->roots[OLD_SIDE])
        return note_misfit(applier, (change_misfit){.why = "is another object than the change is for"});
    bool is_array =
        target && layout_of(target)->cls && text_equal(sheaf_shape_name(sheaf_shape_of(target)), "sheaf_array");
    if (record->roots[NEW_SIDE] && (record->id == FIRST_ROOT ? !target : !is_array))
        return note_misfit(applier, (change_misfit){.why = "would be an object that is not in the document"});
    if (!write_log_keep(&applier->splicer.log, root, sizeof *root))
        return fail_memory(applier->error);
    *root = target;
    return true;
}

/* ---- Whole objects ---- */

static object_layout *layout_numbered(change_applier *applier, uint32_t number)
{
    const sheaf_shape *shape = shape_numbered(applier, number);
    if (!shape) {
        fail_outcome(applier, SPLICE_DAMAGED);
        return NULL;
    }
    if (!applier->layouts[number - 1])
        applier->layouts[number - 1] = layout_bare(applier->doc, shape, applier->error);
    return applier->layouts[number - 1];
}

static bool fill_object(change_applier *applier, const change_record *record, void *object)
{
    whole_object whole = record->objects[NEW_SIDE];
    const object_layout *layout = layout_of(object);
    if (whole.content > applier->changes->contents.count || (whole.content > 0) != object_is_attachment(object))
        return fail_outcome(applier, SPLICE_DAMAGED);
    if (whole.content) {
        attached_bytes *bytes = &((sheaf_attachment *)object)->bytes;
        *bytes = applier->changes->contents.items[whole.content - 1];
        blob_ref(bytes->content);
    }
    value_decoder *decoder = &applier->splicer.decoder;
    applier->lacks_target = false;
    if (!decode_fields(decoder, &whole.values, layout->fields, layout->field_count, object) || whole.values.left > 0)
        return fail_outcome(applier, outcome_of_decoding(decoder, &whole.values));
    if (!applier->lacks_target)
        return true;
    return note_misfit(applier, (change_misfit){record->id, shape_numbered(applier, whole.shape), NULL, ABSENT_TARGET});
}

static bool shapes_encode_alike(const sheaf_shape *a, const sheaf_shape *b)
{
    if (!have_one_ancestry(a, b) || a->field_count != b->field_count)
        return false;
    for (size_t i = 0; i < a->field_count; i++)
        if (!is_same_field(a, &a->fields[i], b, &b->fields[i]) ||
            !types_encode_alike(&a->fields[i].type, &b->fields[i].type))
            return false;
    return true;
}

/* Stores NULL if the object would be saved as just that, or else why not. */
static bool compare_whole(change_applier *applier, void *object, const whole_object *whole, const char **why)
{
    const sheaf_shape *shape = shape_numbered(applier, whole->shape);
    if (!shape)
        return fail_outcome(applier, SPLICE_DAMAGED);
    view_set views = view_set_empty(applier->doc);
    bool ok = object_writer_open(&applier->writer, object, applier->error) &&
              view_set_add(&views, &object, 1, applier->error);
    stored_view view = ok ? view_set_get(&views, object) : (stored_view){0};
    *why = OTHER_TERMS;
    if (ok && shapes_encode_alike(shape, view.variant->shape)) {
        buffer *values = &applier->splicer.scratch;
        buffer_truncate(values, 0);
        encode_fields(&applier->checker, values, view.variant->shape->fields, shape->field_count, view.values);
        *why = cursors_equal(cursor_over(values), whole->values) ? NULL : OTHER_VALUES;
        ok = !values->failed || fail_memory(applier->error);
    }
    view_set_clear(&views);
    return ok;
}

static bool can_be_replaced(const change_applier *applier, const void *object)
{
    const sheaf_doc *doc = applier->doc;
    return applier->options.is_bare || (!layout_of(object)->cls && !doc->history && !doc->states);
}

static bool replace_object(change_applier *applier, const change_record *record, void *object)
{
    sheaf_doc *doc = applier->doc;
    object_layout *layout = layout_numbered(applier, record->objects[NEW_SIDE].shape);
    if (!layout)
        return false;
    if (!doc->ids.is_indexed || !VECTOR_RESERVE(doc_allocator(doc), applier->replaced, applier->replaced.count + 1))
        return fail_memory(applier->error);
    void *slot = slot_create(layout, record->id, applier->error);
    if (!slot)
        return false;
    applier->replaced.items[applier->replaced.count++] = (replaced_object){object, slot};
    ids_index_replace(doc, object, slot);
    return fill_object(applier, record, slot) && object_writer_open(&applier->writer, slot, applier->error);
}

/* An object that goes is left to a collection. One that comes may be there already, from an earlier time round. */
static bool apply_object(change_applier *applier, const change_record *record)
{
    const whole_object *before = &record->objects[OLD_SIDE], *after = &record->objects[NEW_SIDE];
    const whole_object *expected = before->shape ? before : after;
    change_misfit misfit = {record->id, shape_numbered(applier, expected->shape), .why = ABSENT};
    if (!misfit.shape)
        return fail_outcome(applier, SPLICE_DAMAGED);
    if (hash_map_get(&applier->makers, record->id) == record->bytes.next)
        return true;
    void *object = sheaf_doc_find(applier->doc, record->id);
    if (!object)
        return !after->shape || note_misfit(applier, misfit);
    if (!applier->options.trusts_history) {
        if (!compare_whole(applier, object, expected, &misfit.why))
            return false;
        if (misfit.why)
            return note_misfit(applier, misfit);
        if (!before->shape)
            return true;
    }
    if (!after->shape)
        return true;
    misfit.why = NEEDS_BARE;
    return can_be_replaced(applier, object) ? replace_object(applier, record, object) : note_misfit(applier, misfit);
}

/* ---- New objects ---- */

static bool make_object(change_applier *applier, const change_record *record)
{
    const sheaf_allocator *allocator = doc_allocator(applier->doc);
    object_layout *layout = layout_numbered(applier, record->objects[NEW_SIDE].shape);
    if (!layout)
        return false;
    if (!VECTOR_RESERVE(allocator, applier->made, applier->made.count + 1) ||
        !hash_map_add(allocator, &applier->makers, record->id, (void *)record->bytes.next))
        return fail_memory(applier->error);
    void *object = object_create(layout, record->id, applier->error);
    if (object)
        applier->made.items[applier->made.count++] = object;
    return object != NULL;
}

static bool is_creation(const change_record *record)
{
    return record->kind == RECORD_OF_OBJECT && !record->objects[OLD_SIDE].shape && record->objects[NEW_SIDE].shape;
}

static bool make_objects(change_applier *applier)
{
    cursor records = cursor_over(&applier->changes->records);
    change_record record;
    while (record_read(&records, &record))
        if (is_creation(&record) && !sheaf_doc_find(applier->doc, record.id) && !make_object(applier, &record))
            return false;
    if (records.failed)
        return fail_outcome(applier, SPLICE_DAMAGED);
    size_t filled = 0;
    EACH_RECORD (record, cursor_over(&applier->changes->records))
        if (is_creation(&record) && hash_map_get(&applier->makers, record.id) == record.bytes.next &&
            !fill_object(applier, &record, applier->made.items[filled++]))
            return false;
    return true;
}

static bool bring_to_life(change_applier *applier)
{
    sheaf_doc *doc = applier->doc;
    if (applier->made.count == 0)
        return true;
    if (applier->options.is_bare) {
        EACH (object, applier->made)
            if (layout_of(*object)->builtin && !object_writer_open(&applier->writer, *object, applier->error))
                return false;
        return true;
    }
    migration_job job = {.objects = applier->made.items,
                         .count = applier->made.count,
                         .objects_are_new = true,
                         .allows_placeholders = true};
    bind_request request = {.flags = SHEAF_OPEN_PARTIAL | (doc->open_flags & SHEAF_OPEN_NO_MODULES),
                            .prefer_held = true};
    return doc_rebind(doc, job, request, applier->error);
}

/* ---- A whole set ---- */

static bool apply_records(change_applier *applier)
{
    if (!make_objects(applier) || !bring_to_life(applier))
        return false;
    change_record record;
    EACH_RECORD (record, cursor_over(&applier->changes->records)) {
        bool ok = record.kind == RECORD_OF_FIELD    ? apply_field(applier, &record)
                  : record.kind == RECORD_OF_OBJECT ? apply_object(applier, &record)
                                                    : apply_root(applier, &record);
        if (!ok)
            return false;
    }
    return true;
}

/* A hook may have linked anything to the new objects, so they are left to a collection, under other ids. */
static void take_back(change_applier *applier, size_t replaced_count)
{
    write_log_take_back(&applier->splicer.log, NULL);
    while (applier->replaced.count > replaced_count) {
        replaced_object *undone = &applier->replaced.items[--applier->replaced.count];
        ids_index_remove(applier->doc, undone->old_slot);
        ids_give_up(applier->doc, object_id(undone->new_slot));
        ids_index_add(applier->doc, undone->old_slot);
    }
    EACH (object, applier->made)
        ids_give_up(applier->doc, object_id(*object));
}

bool applier_apply(change_applier *applier, const sheaf_changes *changes, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(applier->doc);
    size_t replaced_count = applier->replaced.count;
    applier->changes = changes;
    applier->error = error;
    applier->last_shape = NULL;
    applier->layouts = memory_new(allocator, changes->shapes.count, sizeof *applier->layouts);
    bool ok = applier->layouts ? apply_records(applier) : fail_memory(error);
    if (!ok)
        take_back(applier, replaced_count);
    write_log_clear(&applier->splicer.log);
    memory_free(allocator, applier->layouts);
    hash_map_free(allocator, &applier->makers);
    applier->made.count = 0;
    return ok;
}

change_applier *applier_new(sheaf_doc *doc, const apply_options *options, sheaf_error **error)
{
    if (!doc_check_not_in_hook(doc, "given changes", error))
        return NULL;
    const sheaf_allocator *allocator = doc_allocator(doc);
    change_applier *applier = memory_new(allocator, 1, sizeof *applier);
    if (!applier) {
        fail_memory(error);
        return NULL;
    }
    applier->doc = doc;
    applier->options = *options;
    applier->writer = object_writer_begin(doc);
    applier->checker.search = flaw_search_begin(doc);
    applier->splicer = (field_splicer){{store_in(doc), .resolve = find_target, .context = applier},
                                       options->trusts_history ? NULL : &applier->checker,
                                       {.allocator = allocator},
                                       {.arena.allocator = *allocator},
                                       &applier->own_arrays};
    return applier;
}

static void follow_replacement(const sheaf_doc *doc, void **reference)
{
    if (heap_has_object(&doc->heap, *reference))
        *reference = sheaf_doc_find(doc, object_id(*reference));
}

static bool follow_replacements(void *doc, value_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        follow_replacement(doc, &run->targets[i]);
    return true;
}

static void redirect_references(sheaf_doc *doc)
{
    follow_replacement(doc, &doc->root);
    follow_replacement(doc, &doc->lost_and_found);
    for (size_t i = 0; i < doc->registered_roots.capacity; i++)
        if (doc->registered_roots.slots[i].value)
            follow_replacement(doc, doc->registered_roots.slots[i].value);
    EACH (layout, doc->layouts)
        EACH_OBJECT (slot, *layout)
            walk_references(*layout, slot, follow_replacements, doc);
}

bool applier_finish(change_applier *applier, sheaf_error **error)
{
    sheaf_doc *doc = applier->doc;
    const sheaf_allocator *allocator = doc_allocator(doc);
    if (applier->replaced.count > 0)
        redirect_references(doc);
    bool ok = object_writer_close(&applier->writer, error);
    EACH (replaced, applier->replaced)
        objects_destroy(&replaced->old_slot, 1);
    object_writer_free(&applier->writer);
    flaw_search_end(&applier->checker.search);
    buffer_free(&applier->splicer.scratch);
    hash_map_free(allocator, &applier->own_arrays);
    memory_free(allocator, applier->replaced.items);
    memory_free(allocator, applier->made.items);
    memory_free(allocator, applier);
    return ok;
}
