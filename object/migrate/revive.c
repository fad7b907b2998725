#include "object/migrate/revive.h"

#include "base/error.h"
#include "catalog/report.h"
#include "object/values/carried_list.h"
#include "object/values/class_hooks.h"

typedef VECTOR(object_layout *) layout_vector;

static sheaf_manifest *manifest_of_layouts(sheaf_doc *doc, object_layout *const *layouts, size_t count,
                                           sheaf_error **error)
{
    sheaf_manifest *manifest = manifest_new(doc_allocator(doc), error);
    for (size_t i = 0; manifest && i < count; i++) {
        const sheaf_shape *shape = shape_copy(&manifest->arena, layouts[i]->shape);
        if (!(shape || fail_memory(error)) || !manifest_add(manifest, shape, layouts[i]->slabs.count, error)) {
            sheaf_manifest_free(manifest);
            return NULL;
        }
    }
    return manifest;
}

bool doc_migrate_bound(sheaf_doc *doc, migration_job job, binding *bound, sheaf_error **error)
{
    bool unresolved;
    job.bound = bound;
    bool ok = doc_migrate(doc, &job, &unresolved, error);
    if (unresolved) {
        fail_report(error, bound->report);
        bound->report = NULL;
    } else if (ok) {
        sheaf_report *previous = doc->report;
        doc->report = bound->report;
        bound->report = previous;
    }
    binding_free(bound);
    return ok;
}

static bool find_layouts(sheaf_doc *doc, const migration_job *job, layout_vector *found)
{
    const sheaf_allocator *allocator = doc_allocator(doc);
    bool *used = memory_new(allocator, doc->layouts.count, sizeof *used);
    bool ok = used != NULL;
    for (size_t i = 0; ok && job->objects && i < job->count; i++)
        used[layout_of(job->objects[i])->index] = true;
    found->count = 0;
    for (size_t i = 0; ok && i < doc->layouts.count; i++) {
        object_layout *kind = doc->layouts.items[i];
        if (job->objects ? used[i] : layout_is_in_use(kind))
            ok = VECTOR_PUSH(allocator, *found, kind);
    }
    memory_free(allocator, used);
    return ok;
}

sheaf_manifest *manifest_of_document(sheaf_doc *doc, sheaf_error **error)
{
    layout_vector layouts = {0};
    sheaf_manifest *manifest = find_layouts(doc, &(migration_job){0}, &layouts) || fail_memory(error)
                                   ? manifest_of_layouts(doc, layouts.items, layouts.count, error)
                                   : NULL;
    memory_free(doc_allocator(doc), layouts.items);
    return manifest;
}

static bool bind_layouts(sheaf_doc *doc, const layout_vector *layouts, bind_request request, binding *bound,
                         sheaf_error **error)
{
    sheaf_manifest *manifest = manifest_of_layouts(doc, layouts->items, layouts->count, error);
    request.manifest = manifest;
    request.allow = doc->terms.allow;
    request.context = doc->terms.context;
    bool ok = manifest && lease_bind(doc->lease, &request, bound, error);
    sheaf_manifest_free(manifest);
    return ok;
}

/* The private state of objects that may move has to be in their fields by then. */
static bool prepare_to_move(object_layout *kind, const sheaf_class *successor, object_set *prepared,
                            sheaf_error **error)
{
    if (!(kind->hooks & HOOK_WILL_SAVE) || (!kind->placeholder && successor == kind->cls))
        return true;
    EACH_OBJECT (object, kind)
        if (!object_set_position(prepared, object) &&
            !((object_set_add(prepared, object) || fail_memory(error)) && hooks_will_save(object, error)))
            return false;
    if (kind->records)
        EACH_OBJECT (record, kind->records)
            if (!shadows_update(record))
                return fail_memory(error);
    return true;
}

bool doc_revive(sheaf_doc *doc, migration_job job, bind_request request, sheaf_error **error)
{
    layout_vector layouts = {0};
    object_set prepared = {.memory = &doc->heap};
    binding bound;
    bool ok;
    /* Hooks may make objects of further classes, which have to be bound as well. */
    for (;;) {
        size_t before = sheaf_doc_count(doc);
        ok = (find_layouts(doc, &job, &layouts) || fail_memory(error)) &&
             bind_layouts(doc, &layouts, request, &bound, error);
        if (!ok)
            break;
        for (size_t i = 0; ok && !job.fresh && i < layouts.count; i++) {
            object_layout *kind = layouts.items[i];
            ok = prepare_to_move(kind, bound.classes[i][kind->shape->level_count - 1], &prepared, error);
        }
        if (ok && sheaf_doc_count(doc) == before)
            break;
        binding_free(&bound);
        if (!ok)
            break;
    }
    object_set_free(&prepared);
    job.layouts = layouts.items;
    job.layout_count = layouts.count;
    ok = ok && doc_migrate_bound(doc, job, &bound, error);
    memory_free(doc_allocator(doc), layouts.items);
    return ok;
}

bool sheaf_doc_refresh(sheaf_doc *doc, sheaf_moved_fn *moved, void *context, sheaf_error **error)
{
    if (!doc_is_at_rest(doc, "refreshed", error))
        return false;
    bind_request request = {.flags = SHEAF_OPEN_PARTIAL | (doc->terms.flags & SHEAF_OPEN_EXACT), .rescan = true};
    sheaf_error *cause = NULL;
    bool ok = doc_revive(doc, (migration_job){.lenient = true, .moved = moved, .context = context}, request, &cause) ||
              fail_because(error, cause, "nothing was refreshed, and the objects keep the code that they have");
    if (ok)
        doc->terms.flags &= ~(unsigned)SHEAF_OPEN_NO_MODULES;
    layouts_sweep(doc);
    heap_trim(&doc->heap);
    return ok;
}
