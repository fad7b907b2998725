/* From links and requirements to the needs that manifests and reports list. */
#include "base/error.h"
#include "catalog/report.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/doc.h"
#include "object/links.h"

static const builtin_operations *const needing[] = {&link_operations, &requirement_operations};

static bool add_need_of(sheaf_manifest *manifest, const void *object, bool with_objects, sheaf_error **error)
{
    sheaf_need need;
    if (object_is_link(object)) {
        need = need_of_link(&manifest->arena, object);
    } else {
        const sheaf_requirement *requirement = object;
        need = need_named(SHEAF_NEED_REQUIREMENT, requirement->name ? requirement->name : "");
        need.url = requirement->url ? requirement->url : "";
    }
    if (!with_objects) {
        need.object = 0;
        need.class_name = need.class_was = "";
    }
    return manifest_add_need(manifest, &need, error);
}

bool manifest_add_needs_of(sheaf_manifest *manifest, void *const *objects, size_t count, sheaf_error **error)
{
    const builtin_operations *builtin = layout_of(objects[0])->builtin;
    if (builtin != &link_operations && builtin != &requirement_operations)
        return true;
    for (size_t i = 0; i < count; i++)
        if (!add_need_of(manifest, objects[i], false, error))
            return false;
    return true;
}

static bool add_all(sheaf_manifest *manifest, const sheaf_doc *doc, bool with_objects, sheaf_error **error)
{
    for (size_t i = 0; i < COUNT_OF(needing); i++)
        for (const void *object = NULL; (object = doc_next_builtin(doc, needing[i], object));)
            if (!add_need_of(manifest, object, with_objects, error))
                return false;
    manifest_sort_needs(manifest);
    return true;
}

bool manifest_add_needs_of_doc(sheaf_manifest *manifest, const sheaf_doc *doc, sheaf_error **error)
{
    return add_all(manifest, doc, false, error);
}

bool report_list_needs_of_doc(sheaf_report *report, const sheaf_doc *doc, bool with_objects, sheaf_error **error)
{
    if (!doc_next_link(doc, NULL) && !doc_next_builtin(doc, &requirement_operations, NULL))
        return true;
    sheaf_manifest *manifest = manifest_new(doc_allocator(doc), error);
    bool ok = manifest && add_all(manifest, doc, with_objects, error) &&
              report_list_needs(report, manifest, doc->link_folder, error);
    sheaf_manifest_free(manifest);
    return ok;
}
