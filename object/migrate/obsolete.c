#include "object/migrate/obsolete.h"

#include "base/error.h"
#include "catalog/report.h"
#include "object/document/doc.h"
#include "object/document/lifetime.h"
#include "object/mirror/managed_walk.h"
#include "object/mirror/mirror.h"

typedef struct holder_search {
    sheaf_doc *doc;
    sheaf_report *report;
    object_set obsolete;
    object_set held;                /* of those, the ones that are still needed; also the queue of the walk */
    const void *holder;             /* the object whose references are being followed; NULL for the root */
    const object_layout *last_told; /* its class has just been reported */
} holder_search;

static bool is_obsolete_entry(const sheaf_report_class *entry, const object_layout *layout)
{
    class_key key = {entry->vendor, entry->module, entry->name};
    return (entry->notices & SHEAF_NOTICE_OBSOLETE) && class_key_equal(key, level_key(shape_class(layout->shape)));
}

static bool has_obsolete_class(const sheaf_report *report)
{
    for (size_t i = 0; i < report->class_count; i++)
        if (report->classes[i].notices & SHEAF_NOTICE_OBSOLETE)
            return true;
    return false;
}

static bool layout_is_obsolete(const sheaf_report *report, const object_layout *layout)
{
    if (!layout_has_objects(layout))
        return false;
    for (size_t i = 0; i < report->class_count; i++)
        if (is_obsolete_entry(&report->classes[i], layout))
            return true;
    return false;
}

/* This and the others that add to a set give false when memory runs out. */
static bool find_obsolete(holder_search *search)
{
    EACH (layout, search->doc->layouts) {
        if (!layout_is_obsolete(search->report, *layout))
            continue;
        EACH_OBJECT (object, *layout)
            if (!object_set_add(&search->obsolete, object))
                return false;
    }
    return true;
}

static void report_held(holder_search *search, const object_layout *layout)
{
    if (layout == search->last_told)
        return;
    search->last_told = layout;
    const void *holder = search->holder;
    for (size_t i = 0; i < search->report->class_count; i++)
        if (is_obsolete_entry(&search->report->classes[i], layout))
            report_obsolete_in_use(search->report, i, holder ? shape_class(layout_of(holder)->shape)->name : "",
                                   sheaf_id(holder));
}

static bool hold(holder_search *search, void *object)
{
    if (!object_set_position(&search->obsolete, object))
        return true;
    report_held(search, layout_of(object));
    return object_set_add(&search->held, object);
}

static bool hold_targets(void *search, value_run *run)
{
    for (size_t i = 0; !run->field->type.weak && i < run->count; i++)
        if (!hold(search, run->targets[i]))
            return false;
    return true;
}

static bool follow_references(holder_search *search, const void *object)
{
    search->holder = object;
    return walk_held_references(layout_of(object), object, hold_targets, search);
}

static bool follow_unless_obsolete(holder_search *search, const void *object)
{
    return object_set_position(&search->obsolete, object) || follow_references(search, object);
}

static bool follow_held(holder_search *search)
{
    for (size_t i = 0; i < search->held.objects.count; i++)
        if (!follow_references(search, search->held.objects.items[i]))
            return false;
    return true;
}

/* Nothing else refers to the objects that a job lists. */
static bool find_held_by_listed(holder_search *search, const migration_job *job)
{
    for (size_t i = 0; i < job->count; i++)
        if (!follow_unless_obsolete(search, job->objects[i]))
            return false;
    return follow_held(search);
}

static bool find_held(holder_search *search)
{
    if (!hold(search, search->doc->root))
        return false;
    EACH_DOC_OBJECT (object, search->doc)
        if (!follow_unless_obsolete(search, object))
            return false;
    return follow_held(search);
}

static bool is_discarded(const holder_search *search, const void *object)
{
    return object_set_position(&search->obsolete, object) && !object_set_position(&search->held, object);
}

static bool clear_weak_to_discarded(void *search, value_run *run)
{
    for (size_t i = 0; run->field->type.weak && i < run->count; i++)
        if (is_discarded(search, run->targets[i]))
            run->targets[i] = NULL;
    return true;
}

static void destroy_unheld(holder_search *search)
{
    EACH_DOC_OBJECT (object, search->doc)
        rewrite_held_references(layout_of(object), object, clear_weak_to_discarded, search);
    EACH (object, search->obsolete.objects)
        if (!is_discarded(search, *object))
            *object = NULL;
    objects_destroy(search->obsolete.objects.items, search->obsolete.objects.count);
}

/* Even while a document is being opened, a hook may have registered a root or captured a state. */
static bool nothing_outside_knows_them(const sheaf_doc *doc, const migration_job *job)
{
    return job->objects_are_new && !job->objects && !doc->states && doc->registered_roots.count == 0;
}

bool obsolete_objects_discard(sheaf_doc *doc, const migration_job *job, sheaf_report *report, sheaf_error **error)
{
    if (!has_obsolete_class(report))
        return true;
    holder_search search = {doc, report, .obsolete.heap = &doc->heap, .held.heap = &doc->heap};
    bool ok = (job->objects || mirrors_fetch_all(doc, NULL, NULL)) && find_obsolete(&search);
    if (ok)
        ok = job->objects ? find_held_by_listed(&search, job) : find_held(&search);
    if (ok && nothing_outside_knows_them(doc, job))
        destroy_unheld(&search);
    object_set_free(&search.obsolete);
    object_set_free(&search.held);
    /* A refresh has happened by now, and cannot be taken back for the sake of its report. */
    if (ok || !job->objects_are_new)
        return true;
    return fail_memory(error);
}

/* ---- Without migrating ---- */

/* `match` is NULL where all the fields stay. */
static bool follow_staying(holder_search *search, const sheaf_shape *shape, const shape_match *match,
                           const void *values)
{
    for (size_t i = 0; i < shape->field_count; i++) {
        const sheaf_field *field = &shape->fields[i];
        if (match && field_is_consumed(&match->fields[i]))
            continue;
        const shape_match *members = match ? match->fields[i].items : NULL;
        if (!members && !walk_field(field, values, NULL, NULL, WALK_REFERENCES, hold_targets, search))
            return false;
        value_list list = field_values(field, values);
        for (size_t k = 0; members && k < list.count; k++)
            if (!follow_staying(search, field->type.items, members, list.items + k * field_item_size(field)))
                return false;
    }
    return true;
}

static bool find_held_after(holder_search *search, view_set *views, const load_plan *plan)
{
    const shape_match **matches = arena_new(&views->arena, views->variants.count, sizeof *matches);
    for (size_t i = 0; matches && i < views->variants.count; i++) {
        const sheaf_shape *shape = views->variants.items[i]->shape;
        const plan_class *cls = plan->served[i][shape->level_count - 1];
        matches[i] = cls ? shape_compare(&views->arena, shape, cls->shape) : NULL;
    }
    if (!matches || views->arena.failed || !hold(search, search->doc->root))
        return false;
    EACH_DOC_OBJECT (object, search->doc) {
        stored_view view = view_set_get(views, object);
        if (!view.variant || object_set_position(&search->obsolete, object))
            continue;
        search->holder = object;
        if (!follow_staying(search, view.variant->shape, matches[view.variant->index], view.values))
            return false;
    }
    return follow_held(search);
}

bool obsolete_objects_check(sheaf_doc *doc, view_set *views, const load_plan *plan, sheaf_error **error)
{
    if (!has_obsolete_class(plan->report))
        return true;
    holder_search search = {doc, plan->report, .obsolete.heap = &doc->heap, .held.heap = &doc->heap};
    bool ok = find_obsolete(&search) && find_held_after(&search, views, plan);
    object_set_free(&search.obsolete);
    object_set_free(&search.held);
    if (!ok)
        return fail_memory(error);
    return true;
}
