#include "object/migrate/rebind.h"

#include "base/error.h"
#include "catalog/report.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"
#include "object/migrate/obsolete.h"
#include "object/mirror/mirror.h"

typedef struct doc_rebinding {
    sheaf_doc *doc;
    const migration_job *job;
    bind_request request;
    view_set views; /* its variants are the shapes that are bound */
    class_binding bound;
    object_set prepared; /* the objects whose will_save hooks have run */
} doc_rebinding;

/* Frees the binding. */
static bool fail_unresolved(class_binding *bound, sheaf_error **error)
{
    fail_report(error, bound->report);
    bound->report = NULL;
    binding_free(bound);
    return false;
}

bool doc_conclude_migration(sheaf_doc *doc, const migration_job *job, class_binding *bound, sheaf_error **error)
{
    if (!obsolete_objects_discard(doc, job, bound->report, error)) {
        binding_free(bound);
        return false;
    }
    if (!job->allows_placeholders && !sheaf_report_ok(bound->report))
        return fail_unresolved(bound, error);
    doc_keep_report(doc, bound);
    return true;
}

bool doc_migrate_bound(sheaf_doc *doc, migration_job job, class_binding *bound, sheaf_error **error)
{
    bool is_unresolved;
    job.bound = bound;
    if (doc_migrate(doc, &job, &is_unresolved, error))
        return doc_conclude_migration(doc, &job, bound, error);
    if (is_unresolved)
        return fail_unresolved(bound, error);
    binding_free(bound);
    return false;
}

static bool take_views(doc_rebinding *rebinding, sheaf_error **error)
{
    const migration_job *job = rebinding->job;
    view_set_clear(&rebinding->views);
    if (!job->objects)
        return mirrors_fetch_all(rebinding->doc, NULL, error) && view_set_add_document(&rebinding->views, true, error);
    for (size_t i = 0; i < job->count; i++)
        if (!view_set_add(&rebinding->views, &job->objects[i], 1, error))
            return false;
    return true;
}

static bool bind_views(doc_rebinding *rebinding, sheaf_error **error)
{
    const sheaf_doc *doc = rebinding->doc;
    if (!take_views(rebinding, error))
        return false;
    sheaf_manifest *manifest = manifest_of_views(&rebinding->views, error);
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
        if (!hooks_will_save(object, error) || !mirrors_fetch_whole(object, error))
            return false;
    }
    return true;
}

static bool prepare_layouts(doc_rebinding *rebinding, sheaf_error **error)
{
    if (rebinding->job->objects_are_new)
        return true;
    for (size_t i = 0; i < rebinding->views.variants.count; i++) {
        const view_variant *variant = rebinding->views.variants.items[i];
        const object_layout *layout = variant->layout;
        const sheaf_class *new_class = rebinding->bound.classes[i][variant->shape->level_count - 1];
        bool may_move = layout->is_placeholder || new_class != layout->cls;
        if (!may_move || !(layout->hooks & (HOOK_WILL_SAVE | HOOK_MIRRORS)))
            continue;
        if (!prepare_to_move(layout, &rebinding->prepared, error))
            return false;
    }
    return true;
}

static bool prepare(doc_rebinding *rebinding, bool *is_outdated, sheaf_error **error)
{
    const migration_job *job = rebinding->job;
    size_t count_before = rebinding->prepared.objects.count;
    if (!prepare_layouts(rebinding, error))
        return false;
    *is_outdated = rebinding->prepared.objects.count > count_before;
    if (*is_outdated || !job->will_move)
        return true;
    return job->will_move(job->context, &rebinding->views, &rebinding->bound, is_outdated) || fail_memory(error);
}

/* Hooks may make objects of further classes, and change what views were made of. So it repeats until none runs. */
static bool bind_and_prepare(doc_rebinding *rebinding, sheaf_error **error)
{
    for (;;) {
        if (!bind_views(rebinding, error))
            return false;
        bool is_outdated = false, ok = prepare(rebinding, &is_outdated, error);
        if (ok && !is_outdated)
            return true;
        binding_free(&rebinding->bound);
        if (!ok)
            return false;
    }
}

bool doc_rebind(sheaf_doc *doc, migration_job job, bind_request request, sheaf_error **error)
{
    doc_rebinding rebinding = {doc, &job, request, view_set_empty(doc), .prepared.heap = &doc->heap};
    bool ok = bind_and_prepare(&rebinding, error);
    object_set_free(&rebinding.prepared);
    if (ok) {
        job.views = &rebinding.views;
        job.variants = rebinding.views.variants.items;
        job.variant_count = rebinding.views.variants.count;
        ok = doc_migrate_bound(doc, job, &rebinding.bound, error);
    }
    view_set_clear(&rebinding.views);
    return ok;
}
