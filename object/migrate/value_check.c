/* Checking a document's values against classes that are not loaded. */
#include "base/error.h"
#include "catalog/plan.h"
#include "catalog/report.h"
#include "object/document/doc.h"
#include "object/migrate/convert.h"

/* Only running a migrate hook shows what it makes of a value, so its fields pass. */
static void check_values(const object_layout *layout, const shape_match *match, sheaf_report *report,
                         size_t shape_index)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        if (match->fields[i].fate != FIELD_NARROWED || match->fields[i].migrated)
            continue;
        EACH_OBJECT (object, layout) {
            if (!convert_fits(match, i, object)) {
                report_unfit_value(report, shape_index, match, i, object);
                return;
            }
        }
    }
}

/* The plan is for the document's manifest, which has a shape for each layout that has objects. */
static bool check_layouts(const sheaf_doc *doc, const load_plan *planned, memory_arena *arena, sheaf_error **error)
{
    size_t shape_index = 0;
    EACH (layout, doc->layouts) {
        if (!layout_has_objects(*layout))
            continue;
        const sheaf_shape *shape = (*layout)->shape;
        const plan_class *cls = planned->served[shape_index][shape->level_count - 1];
        if (cls) {
            const shape_match *match = shape_compare(arena, shape, cls->shape);
            if (!match)
                return fail_memory(error);
            check_values(*layout, match, planned->report, shape_index);
        }
        shape_index++;
    }
    return true;
}

static sheaf_report *check_manifest(const sheaf_doc *doc, const sheaf_manifest *manifest, sheaf_catalog *catalog,
                                    const char *document, unsigned flags, sheaf_error **error)
{
    plan_choices choices = plan_choices_for(flags);
    load_plan *planned = plan_for_manifest(catalog, &choices, manifest, document, error);
    if (!planned)
        return NULL;
    sheaf_report *report = NULL;
    memory_arena arena = {.allocator = *doc_allocator(doc)};
    if (check_layouts(doc, planned, &arena, error)) {
        report = planned->report;
        planned->report = NULL;
    }
    arena_free(&arena);
    plan_free(planned);
    return report;
}

sheaf_report *sheaf_doc_check(sheaf_doc *doc, sheaf_catalog *catalog, const char *document, unsigned flags,
                              sheaf_error **error)
{
    if (!check_open_flags(flags, error))
        return NULL;
    sheaf_manifest *manifest = manifest_of_document(doc, error);
    if (!manifest)
        return NULL;
    sheaf_report *report = check_manifest(doc, manifest, catalog, document, flags, error);
    sheaf_manifest_free(manifest);
    return report;
}
