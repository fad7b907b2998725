#include "object/migrate/rebind.h"

#include "base/error.h"
#include "catalog/report.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"
#include "object/document/doc_manifest.h"
#include "object/values/carried_list.h"

typedef struct doc_rebinding {
    sheaf_doc *doc;
    const migration_job *job;
    bind_request request;
    layout_vector layouts; /* one for each shape that is bound */
    class_binding bound;
    object_set prepared; /* the objects whose will_save hooks have run */
} doc_rebinding;

bool doc_migrate_bound(sheaf_doc *doc, migration_job job, class_binding *bound, sheaf_error **error)
{
    bool is_unresolved;
    job.bound = bound;
    if (doc_migrate(doc, &job, &is_unresolved, error)) {
        doc_keep_report(doc, bound);
        return true;
    }
    if (is_unresolved) {
        fail_report(error, bound->report);
        bound->report = NULL;
    }
    binding_free(bound);
    return false;
}

static bool find_layouts(doc_rebinding *rebinding)
{
    const migration_job *job = rebinding->job;
    if (job->objects)
        return layouts_of_objects(rebinding->doc, job->objects, job->count, &rebinding->layouts);
    return layouts_with_objects(rebinding->doc, &rebinding->layouts);
}

static bool bind_layouts(doc_rebinding *rebinding, sheaf_error **error)
{
    const sheaf_doc *doc = rebinding->doc;
    if (!find_layouts(rebinding))
        return fail_memory(error);
    sheaf_manifest *manifest = manifest_of_layouts(doc, &rebinding->layouts, error);
    if (!manifest)
        return false;
    bind_request request = rebinding->request;
    request.manifest = manifest;
    request.allow = doc->allow;
    request.context = doc->allow_context;
    bool ok = lease_bind(doc->lease, &request, &rebinding->bound, error);
    sheaf_manifest_free(manifest);
    return ok;
}

/* Only fields move, so what an object keeps elsewhere has to be put into them first. */
static bool prepare_to_move(const object_layout *layout, object_set *prepared, sheaf_error **error)
{
    EACH_OBJECT (object, layout) {
        if (object_set_position(prepared, object))
            continue;
        if (!object_set_add(prepared, object))
            return fail_memory(error);
        if (!hooks_will_save(object, error))
            return false;
    }
    if (!layout->saved_values_layout)
        return true;
    EACH_OBJECT (saved_values, layout->saved_values_layout)
        if (!carried_lists_update(saved_values))
            return fail_memory(error);
    return true;
}

static bool prepare_layouts(doc_rebinding *rebinding, sheaf_error **error)
{
    if (rebinding->job->objects_are_new)
        return true;
    for (size_t i = 0; i < rebinding->layouts.count; i++) {
        const object_layout *layout = rebinding->layouts.items[i];
        const sheaf_class *new_class = rebinding->bound.classes[i][layout->shape->level_count - 1];
        bool may_move = layout->is_placeholder || new_class != layout->cls;
        if (!may_move || !(layout->hooks & HOOK_WILL_SAVE))
            continue;
        if (!prepare_to_move(layout, &rebinding->prepared, error))
            return false;
    }
    return true;
}

/* Hooks may make objects of further classes, which have to be bound as well. So it repeats until they make none. */
static bool bind_and_prepare(doc_rebinding *rebinding, sheaf_error **error)
{
    for (;;) {
        size_t count_before = sheaf_doc_count(rebinding->doc);
        if (!bind_layouts(rebinding, error))
            return false;
        if (!prepare_layouts(rebinding, error)) {
            binding_free(&rebinding->bound);
            return false;
        }
        if (sheaf_doc_count(rebinding->doc) == count_before)
            return true;
        binding_free(&rebinding->bound);
    }
}

bool doc_rebind(sheaf_doc *doc, migration_job job, bind_request request, sheaf_error **error)
{
    doc_rebinding rebinding = {doc, &job, request, .prepared.heap = &doc->heap};
    bool ok = bind_and_prepare(&rebinding, error);
    object_set_free(&rebinding.prepared);
    if (ok) {
        job.layouts = rebinding.layouts.items;
        job.layout_count = rebinding.layouts.count;
        ok = doc_migrate_bound(doc, job, &rebinding.bound, error);
    }
    memory_free(doc_allocator(doc), rebinding.layouts.items);
    return ok;
}
