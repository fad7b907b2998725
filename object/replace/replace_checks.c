/* That a replacement changes no value, and leaves every typed reference with a target of its class. */
#include "base/error.h"
#include "base/text.h"
#include "object/replace/replace_job.h"
#include "object/values/convert.h"
#include "object/values/unfit_reference.h"

#include <inttypes.h>

static const char *class_name_of(const void *slot)
{
    return shape_class(layout_of(slot)->shape)->name;
}

/* Takes `problem`. What stands in the way may be something that the program has forgotten about. */
static bool refuse(const replace_job *job, const void *slot, buffer *problem, sheaf_error **error)
{
    const char *remark = "";
    if (layout_is_for_saved_values(layout_of(slot)))
        remark = " (in an undo state)";
    else if (!object_set_position(&job->reached, slot))
        remark = " (which the root does not reach)";
    fail(error, SHEAF_ERROR_TYPE, "object %" PRIu64 "%s, of class %s: %s", sheaf_id(slot), remark, class_name_of(slot),
         buffer_text(problem));
    buffer_free(problem);
    return false;
}

/* ---- Values ---- */

static bool choices_are_known(const sheaf_field *field, const sheaf_field *to, value_list values, buffer *problem)
{
    for (size_t i = 0; i < values.count; i++) {
        int64_t number;
        buffer_truncate(problem, 0);
        choice_spell(field->type.choices, choice_load(&field->type, values.items + i * field_item_size(field)),
                     problem);
        if (!choice_of_names(to->type.choices, buffer_text(problem), false, &number)) {
            buffer_printf(problem, " is not among the choices of the new %s", to->name);
            return false;
        }
    }
    buffer_truncate(problem, 0);
    return true;
}

/* Opening keeps a name that a choice lacks, for the release that has it. No release of the new class ever will. */
static bool all_choices_are_known(const shape_match *match, const char *base, buffer *problem)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        const sheaf_field *field = &match->from->fields[i];
        const field_match *pair = &match->fields[i];
        if (pair->fate != FIELD_NARROWED)
            continue;
        value_list values = field_values(field, base);
        if (field->type.choices && pair->to->type.choices && !choices_are_known(field, pair->to, values, problem))
            return false;
        for (size_t k = 0; pair->items && k < values.count; k++)
            if (!all_choices_are_known(pair->items, values.items + k * field_item_size(field), problem))
                return false;
    }
    return true;
}

static bool values_fit(sheaf_doc *doc, const shape_match *match, const void *values, buffer *problem)
{
    if (!match->narrows)
        return true;
    if (!all_choices_are_known(match, values, problem))
        return false;
    for (size_t i = 0; i < match->from->field_count; i++) {
        if (convert_fits(doc, match, i, values))
            continue;
        buffer_printf(problem, "a value would change in the new %s, which is ", match->fields[i].to->name);
        type_describe(&match->fields[i].to->type, problem);
        return false;
    }
    return true;
}

/* ---- References ---- */

typedef struct reference_checker {
    replace_job *job;
    unfit_reference unfit;
    bool is_leaving; /* the holder is removed, so what it only carries no longer matters */
} reference_checker;

/* NULL unless the object is replaced. */
static const sheaf_class *new_class_of(const replace_job *job, const void *object)
{
    size_t number = object_map_get(&job->rule_numbers, &job->doc->heap, object);
    return number ? job->rules[number - 1].cls : NULL;
}

/* A field that is carried names its class as the document does, perhaps by an earlier name. */
static bool was_a(const sheaf_shape *shape, class_key target)
{
    for (const shape_level *level = shape->levels; level <= shape_class(shape); level++)
        if (answers_to(level->name, level->was, target.name) &&
            (key_accepts_module(target, level->provider.vendor, level->provider.name) ||
             module_was(level->module_was, target.vendor, target.module)))
            return true;
    return false;
}

static bool target_will_fit(void *context, const sheaf_field *field, const void *target)
{
    replace_job *job = context;
    if (!heap_has_object(&job->doc->heap, target))
        return true; /* NULL; or the program's mistake, which a save will name */
    const sheaf_class *cls = new_class_of(job, target);
    const sheaf_shape *shape = struct_shape(cls ? cls : layout_of(target)->cls);
    return target_accepts(&job->migration.accepted, field, shape) ||
           (field->carried && was_a(shape, field->type.target));
}

static bool replaced_targets_fit(void *context, value_run *run)
{
    reference_checker *checker = context;
    if (checker->is_leaving && value_run_outermost(run)->carried)
        return true;
    for (size_t i = 0; i < run->count; i++) {
        if (new_class_of(checker->job, run->targets[i]) &&
            !target_will_fit(checker->job, run->field, run->targets[i])) {
            checker->unfit = (unfit_reference){run->field, run->targets[i]};
            return false;
        }
    }
    return true;
}

static unfit_reference first_unfit_of_move(replace_job *job, const shape_match *match, const void *values)
{
    reference_checker checker = {job, .unfit = first_unfit_reference(match, values, target_will_fit, job)};
    for (size_t i = 0; !checker.unfit.target && i < match->from->field_count; i++)
        if (match->fields[i].fate == FIELD_CARRIED)
            walk_field(&match->from->fields[i], values, NULL, NULL, WALK_REFERENCES, replaced_targets_fit, &checker);
    return checker.unfit;
}

static bool refuse_reference(const replace_job *job, const void *holder, unfit_reference unfit, sheaf_error **error)
{
    const sheaf_class *cls = new_class_of(job, unfit.target);
    buffer problem = {.allocator = doc_allocator(job->doc)};
    buffer_printf(&problem, "%s is for objects of class %s, and object %" PRIu64 " would be %s%s", unfit.field->name,
                  unfit.field->type.target.name, sheaf_id(unfit.target),
                  cls || !layout_of(unfit.target)->is_placeholder ? "of class " : "a placeholder for ",
                  cls ? shape_class(cls->shape)->name : class_name_of(unfit.target));
    return refuse(job, holder, &problem, error);
}

/* ---- The whole document ---- */

static bool check_move(replace_job *job, size_t index, sheaf_error **error)
{
    const doc_migration *migration = &job->migration;
    const shape_match *match = move_destination_of(migration, index)->known;
    const void *values = migration->moves[index].stored_values;
    buffer problem = {.allocator = doc_allocator(job->doc)};
    bool fits = values_fit(job->doc, match, values, &problem);
    if (problem.failed || choices_lacked_memory(job->doc)) {
        buffer_free(&problem);
        return fail_memory(error);
    }
    if (!fits)
        return refuse(job, move_source(migration, index), &problem, error);
    buffer_free(&problem);
    unfit_reference unfit = first_unfit_of_move(job, match, values);
    return !unfit.target || refuse_reference(job, move_source(migration, index), unfit, error);
}

static bool check_holders(replace_job *job, const object_layout *layout, sheaf_error **error)
{
    EACH_OBJECT (slot, layout) {
        reference_checker checker = {job, .is_leaving = object_set_position(&job->removed, slot)};
        if (!object_set_position(&job->migration.sources, slot) &&
            !walk_references(layout, slot, replaced_targets_fit, &checker))
            return refuse_reference(job, slot, checker.unfit, error);
    }
    return true;
}

bool replace_check(replace_job *job, sheaf_error **error)
{
    for (size_t i = 0; i < move_count(&job->migration); i++)
        if (!check_move(job, i, error))
            return false;
    EACH (layout, job->doc->layouts)
        if ((*layout)->reference_field_count > 0 && !check_holders(job, *layout, error))
            return false;
    return true;
}
