/* Checking a document's values against classes that are not loaded. */
#include "base/error.h"
#include "catalog/plan.h"
#include "catalog/report.h"
#include "object/migrate/convert.h"
#include "object/migrate/revive.h"

/* Only running a migrate hook shows what it makes of a value, so its fields pass. */
static void check_values(const object_layout *kind, const shape_match *match, sheaf_report *report, size_t index)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        if (match->fields[i].fate != FIELD_NARROWED || match->fields[i].migrated)
            continue;
        EACH_OBJECT (object, kind) {
            if (!convert_fits(match, i, object)) {
                report_unfit_value(report, index, match, i, object);
                return;
            }
        }
    }
}

static bool check_layouts(const sheaf_doc *doc, const plan *planned, sheaf_error **error)
{
    memory_arena arena = {.allocator = *doc_allocator(doc)};
    size_t index = 0;
    EACH (kind, doc->layouts) {
        if (!layout_is_in_use(*kind))
            continue;
        const sheaf_shape *shape = (*kind)->shape;
        const plan_class *cls = planned->served[index][shape->level_count - 1];
        const shape_match *match = cls ? shape_compare(&arena, shape, cls->shape) : NULL;
        if (match)
            check_values(*kind, match, planned->report, index);
        index++;
    }
    bool ok = !arena.failed || fail_memory(error);
    arena_free(&arena);
    return ok;
}

sheaf_report *sheaf_doc_check(sheaf_doc *doc, sheaf_catalog *catalog, const char *document, unsigned flags,
                              sheaf_error **error)
{
    if (!check_open_flags(flags, error))
        return NULL;
    sheaf_manifest *manifest = manifest_of_document(doc, error);
    plan_choices choices = plan_choices_for(flags);
    plan *planned = manifest ? plan_for_manifest(catalog, &choices, manifest, document, error) : NULL;
    sheaf_report *report = NULL;
    if (planned && check_layouts(doc, planned, error)) {
        report = planned->report;
        planned->report = NULL;
    }
    plan_free(planned);
    sheaf_manifest_free(manifest);
    return report;
}
