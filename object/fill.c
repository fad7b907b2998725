#include "object/fill.h"

#include "base/error.h"
#include "catalog/report.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"
#include "object/heap/bytes.h"
#include "object/migrate/rebind.h"

void doc_set_open_options(sheaf_doc *doc, const sheaf_open_options *options)
{
    doc->open_flags = options->flags;
    doc->allow = options->allow;
    doc->allow_context = options->context;
    if (options->path)
        doc_set_path(doc, options->path);
    else if (options->journal)
        doc_set_journal_name(doc, options->journal);
    else if (options->bytes)
        lease_set_document_alias(doc->lease, options->bytes, options->size);
}

unsigned doc_open_flags(const sheaf_doc *doc)
{
    return doc->open_flags;
}

bool doc_allows_placeholders(const sheaf_doc *doc)
{
    return doc_open_flags(doc) & (SHEAF_OPEN_PARTIAL | SHEAF_OPEN_NO_MODULES);
}

bool doc_bind(sheaf_doc *doc, const sheaf_manifest *manifest, const char *path, class_binding *bound,
              sheaf_error **error)
{
    bind_request request = {manifest, path, doc->open_flags, .allow = doc->allow, .context = doc->allow_context};
    return lease_bind(doc->lease, &request, bound, error);
}

const sheaf_class *binding_unchanged_class(const class_binding *bound, size_t shape_index, const sheaf_shape *stored)
{
    const sheaf_class *cls = bound->classes[shape_index][stored->level_count - 1];
    if (!cls || cls->transient || cls->record.abstract)
        return NULL;
    return shape_same(stored, cls->shape) ? cls : NULL;
}

void doc_take_modules(sheaf_doc *doc, sheaf_doc *other)
{
    module_lease *lease = doc->lease;
    doc->lease = other->lease;
    other->lease = lease;
}

char *doc_string_room(sheaf_doc *doc, size_t size)
{
    return bytes_take_string(&doc->heap, &doc->heap.bytes, size);
}

void *doc_array_room(sheaf_doc *doc, size_t size, size_t alignment)
{
    return bytes_take_array(&doc->heap, &doc->heap.bytes, MAX(size, 1), alignment);
}

void doc_keep_report(sheaf_doc *doc, class_binding *bound)
{
    sheaf_report *previous = doc->report;
    if (previous)
        findings_copy_losses(&bound->report->findings, &previous->findings);
    doc->report = bound->report;
    bound->report = previous;
    binding_free(bound);
}

static bool list_objects_with_did_open(const sheaf_doc *doc, object_vector *objects, sheaf_error **error)
{
    EACH (layout, doc->layouts) {
        if (!((*layout)->hooks & HOOK_DID_OPEN))
            continue;
        EACH_OBJECT (object, *layout)
            if (!VECTOR_PUSH(doc_allocator(doc), *objects, object))
                return fail_memory(error);
    }
    return true;
}

bool doc_run_did_open(sheaf_doc *doc, const object_layout **refused, sheaf_error **error)
{
    /* They are listed first, since the objects that the hooks make were not opened. */
    object_vector objects = {0};
    const void *refused_object = NULL;
    bool ok = list_objects_with_did_open(doc, &objects, error);
    if (ok)
        ok = hooks_did_open_all(objects.items, objects.count, &refused_object, error);
    *refused = refused_object ? layout_of(refused_object) : NULL;
    memory_free(doc_allocator(doc), objects.items);
    return ok;
}

static view_variant **variants_of(view_set *views, object_layout *const *layouts, size_t count, sheaf_error **error)
{
    view_variant **variants = arena_new(&views->arena, count, sizeof *variants);
    if (!variants) {
        fail_memory(error);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        variants[i] = view_set_add_layout(views, layouts[i], error);
        if (!variants[i])
            return NULL;
    }
    return variants;
}

static bool migrate_layouts(sheaf_doc *doc, object_layout *const *layouts, size_t count, view_set *views,
                            class_binding *bound, sheaf_error **error)
{
    view_variant **variants = variants_of(views, layouts, count, error);
    if (!variants) {
        binding_free(bound);
        return false;
    }
    migration_job job = {views, variants, count, .objects_are_new = true,
                         .allows_placeholders = doc_allows_placeholders(doc)};
    return doc_migrate_bound(doc, job, bound, error);
}

bool doc_migrate_filled(sheaf_doc *doc, object_layout *const *layouts, size_t layout_count, class_binding *bound,
                        sheaf_error **error)
{
    view_set views = view_set_empty(doc);
    bool ok = migrate_layouts(doc, layouts, layout_count, &views, bound, error);
    view_set_clear(&views);
    if (ok)
        doc_release_unused(doc);
    return ok;
}

bool doc_bind_and_migrate_filled(sheaf_doc *doc, const char *path, sheaf_error **error)
{
    migration_job job = {.objects_are_new = true, .allows_placeholders = doc_allows_placeholders(doc)};
    if (!doc_rebind(doc, job, (bind_request){.document = path, .flags = doc_open_flags(doc)}, error))
        return false;
    doc_release_unused(doc);
    return true;
}
