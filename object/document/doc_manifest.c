#include "object/document/doc_manifest.h"

#include "base/error.h"
#include "object/document/doc.h"

bool layouts_with_objects(const sheaf_doc *doc, layout_vector *found)
{
    found->count = 0;
    EACH (layout, doc->layouts) {
        if (!layout_has_objects(*layout))
            continue;
        if (!VECTOR_PUSH(doc_allocator(doc), *found, *layout))
            return false;
    }
    return true;
}

bool layouts_of_objects(const sheaf_doc *doc, void *const *objects, size_t count, layout_vector *found)
{
    /* Each is put at its index, and then the gaps are closed. */
    if (!VECTOR_RESERVE(doc_allocator(doc), *found, doc->layouts.count))
        return false;
    for (size_t i = 0; i < doc->layouts.count; i++)
        found->items[i] = NULL;
    for (size_t i = 0; i < count; i++)
        found->items[layout_of(objects[i])->index] = layout_of(objects[i]);
    found->count = 0;
    for (size_t i = 0; i < doc->layouts.count; i++)
        if (found->items[i])
            found->items[found->count++] = found->items[i];
    return true;
}

static bool add_shapes(sheaf_manifest *manifest, const layout_vector *layouts, sheaf_error **error)
{
    EACH (layout, *layouts) {
        const sheaf_shape *shape = shape_copy(&manifest->arena, (*layout)->shape);
        if (!shape)
            return fail_memory(error);
        if (!manifest_add(manifest, shape, (*layout)->slabs.count, error))
            return false;
    }
    return true;
}

sheaf_manifest *manifest_of_layouts(const sheaf_doc *doc, const layout_vector *layouts, sheaf_error **error)
{
    sheaf_manifest *manifest = manifest_new(doc_allocator(doc), error);
    if (!manifest)
        return NULL;
    if (!add_shapes(manifest, layouts, error)) {
        sheaf_manifest_free(manifest);
        return NULL;
    }
    return manifest;
}

sheaf_manifest *manifest_of_document(sheaf_doc *doc, sheaf_error **error)
{
    layout_vector layouts = {0};
    sheaf_manifest *manifest = NULL;
    if (layouts_with_objects(doc, &layouts))
        manifest = manifest_of_layouts(doc, &layouts, error);
    else
        fail_memory(error);
    memory_free(doc_allocator(doc), layouts.items);
    return manifest;
}
