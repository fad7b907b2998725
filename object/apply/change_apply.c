#include "object/change_apply.h"

#include "base/error.h"
#include "base/text.h"
#include "object/apply/apply_fields.h"
#include "object/apply/apply_objects.h"
#include "object/document/lifetime.h"

#include <inttypes.h>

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

bool applier_note_misfit(change_applier *applier, change_misfit misfit)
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

bool applier_fail(const change_applier *applier, splice_outcome outcome)
{
    if (outcome == SPLICE_NO_MEMORY)
        return fail_memory(applier->error);
    return fail(applier->error, SHEAF_ERROR_DAMAGED, "the changes are damaged");
}

/* No code reads a carried field, and a save lets it refer to anything. A reference that does not fit becomes NULL. */
static bool find_target(void *context, const sheaf_field *field, uint64_t id, void **target)
{
    change_applier *applier = context;
    *target = sheaf_doc_find(applier->doc, id);
    bool takes_any = field->carried || applier->takes_any_target;
    if (*target && !takes_any && !target_accepts(&applier->accepted, field, struct_shape(layout_of(*target)->cls)))
        *target = NULL;
    applier->lacks_target |= !*target;
    return true;
}

static bool apply_root(change_applier *applier, const change_record *record)
{
    sheaf_doc *doc = applier->doc;
    void **root = record->id == FIRST_ROOT ? &doc->root : &doc->lost_and_found;
    void *target = record->roots[NEW_SIDE] ? sheaf_doc_find(doc, record->roots[NEW_SIDE]) : NULL;
    if (!applier->options.trusts_history && sheaf_id(*root) != record->roots[OLD_SIDE])
        return applier_note_misfit(applier, (change_misfit){.why = "is another object than the change is for"});
    bool is_array =
        target && layout_of(target)->cls && text_equal(sheaf_shape_name(sheaf_shape_of(target)), "sheaf_array");
    if (record->roots[NEW_SIDE] && (record->id == FIRST_ROOT ? !target : !is_array))
        return applier_note_misfit(applier, (change_misfit){.why = "would be an object that is not in the document"});
    if (!write_log_keep(&applier->splicer.log, root, sizeof *root))
        return fail_memory(applier->error);
    *root = target;
    return true;
}

static bool apply_record(change_applier *applier, const change_record *record, cursor *rest)
{
    if (record->kind == RECORD_OF_FIELD)
        return apply_field_record(applier, record, rest);
    if (record->kind == RECORD_OF_OBJECT)
        return apply_object_record(applier, record);
    return apply_root(applier, record);
}

/* Call end_set afterwards, and take_set_back before that if it fails. */
static bool write_set(change_applier *applier, const sheaf_changes *changes, sheaf_error **error)
{
    applier->changes = changes;
    applier->error = error;
    applier->last_shape = NULL;
    applier->checked_list = NULL;
    applier->replaced_earlier = applier->replaced.count;
    applier->layouts = memory_new(doc_allocator(applier->doc), changes->shapes.count, sizeof *applier->layouts);
    if (!applier->layouts)
        return fail_memory(error);
    if (!make_new_objects(applier))
        return false;
    change_record record;
    for (cursor rest = cursor_over(&changes->records); record_read(&rest, &record);)
        if (!apply_record(applier, &record, &rest))
            return false;
    return true;
}

/* Private state may point at the new objects, and so lets go of them before they are freed. */
static void take_set_back(change_applier *applier, bool has_run_did_open)
{
    write_log_take_back(&applier->splicer.log, NULL);
    take_objects_back(applier);
    if (has_run_did_open)
        object_writer_close(&applier->writer, NULL);
    objects_discard(applier->doc, applier->made.items, applier->made.count);
}

static void end_set(change_applier *applier)
{
    write_log_clear(&applier->splicer.log);
    memory_free(doc_allocator(applier->doc), applier->layouts);
    hash_map_free(doc_allocator(applier->doc), &applier->makers);
    applier->made.count = 0;
}

bool applier_apply(change_applier *applier, const sheaf_changes *changes, sheaf_error **error)
{
    bool ok = write_set(applier, changes, error);
    if (!ok)
        take_set_back(applier, false);
    end_set(applier);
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

static void free_applier(change_applier *applier)
{
    const sheaf_allocator *allocator = doc_allocator(applier->doc);
    EACH (replaced, applier->replaced)
        objects_destroy(&replaced->old_slot, 1);
    object_writer_free(&applier->writer);
    flaw_search_end(&applier->checker.search);
    buffer_free(&applier->splicer.scratch);
    hash_map_free(allocator, &applier->own_arrays);
    hash_map_free(allocator, &applier->successors);
    memory_free(allocator, applier->replaced.items);
    memory_free(allocator, applier->made.items);
    memory_free(allocator, applier);
}

bool applier_finish(change_applier *applier, sheaf_error **error)
{
    follow_replacements(applier);
    bool ok = object_writer_close(&applier->writer, error);
    free_applier(applier);
    return ok;
}

bool sheaf_changes_apply(const sheaf_changes *changes, sheaf_doc *doc, sheaf_error **error)
{
    change_applier *applier = applier_new(doc, &(apply_options){0}, error);
    if (!applier)
        return false;
    bool is_written = object_writer_fetch_all(&applier->writer, error) && write_set(applier, changes, error);
    if (is_written)
        follow_replacements(applier);
    bool ok = is_written && object_writer_close_with_keepers(&applier->writer, error);
    if (!ok)
        take_set_back(applier, is_written);
    end_set(applier);
    free_applier(applier);
    return ok;
}
