/* Checking a document's values against classes that are not loaded. */
#include "base/error.h"
#include "catalog/plan.h"
#include "catalog/report.h"
#include "object/links.h"
#include "object/migrate/obsolete.h"
#include "object/mirror/mirror.h"
#include "object/stored/stored_view.h"
#include "object/values/convert.h"
#include "object/values/unfit_reference.h"

typedef struct value_checker {
    sheaf_doc *doc;
    view_set views;
    load_plan *plan; /* for the manifest of the views */
} value_checker;

/* A class that is a hole or the presumed application's has no shape to go by. Nor has one below a presumed ancestor of
 * which only the name is known. */
static bool target_will_fit(void *context, const sheaf_field *field, const void *target)
{
    const value_checker *checker = context;
    const view_variant *variant = target ? view_set_get(&checker->views, target).variant : NULL;
    const plan_class *cls = variant ? checker->plan->served[variant->index][variant->shape->level_count - 1] : NULL;
    return !cls || !cls->shape->levels[0].provider.version[0] || shape_is_a(cls->shape, field->type.target);
}

static bool check_references(const value_checker *checker, const shape_match *match, const void *object,
                             const stored_view *view)
{
    unfit_reference unfit = first_unfit_reference(match, view->values, target_will_fit, (void *)checker);
    if (!unfit.target)
        return true;
    const view_variant *target = view_set_get(&checker->views, unfit.target).variant;
    report_unfit_reference(checker->plan->report, view->variant->index, unfit.field, sheaf_id(object),
                           shape_class(target->shape)->name, target->index);
    return false;
}

/* Only running a migrate hook shows what it makes of a value, so its fields pass. */
static bool check_object(const value_checker *checker, const shape_match *match, const void *object)
{
    stored_view view = view_set_get(&checker->views, object);
    for (size_t i = 0; i < match->from->field_count; i++) {
        const field_match *pair = &match->fields[i];
        if (pair->fate == FIELD_NARROWED && !pair->migrated && !convert_fits(checker->doc, match, i, view.values)) {
            report_unfit_value(checker->plan->report, view.variant->index, match, i, sheaf_id(object));
            return false;
        }
    }
    return check_references(checker, match, object, &view);
}

static void check_variant(const value_checker *checker, const view_variant *variant, const shape_match *match)
{
    if (variant->is_listed) {
        EACH (object, variant->objects)
            if (!check_object(checker, match, *object))
                return;
        return;
    }
    EACH_OBJECT (object, variant->layout)
        if (!check_object(checker, match, object))
            return;
}

static bool check_variants(value_checker *checker, sheaf_error **error)
{
    EACH (variant, checker->views.variants) {
        const sheaf_shape *shape = (*variant)->shape;
        const plan_class *cls = checker->plan->served[(*variant)->index][shape->level_count - 1];
        if (!cls)
            continue;
        const shape_match *match = shape_compare(&checker->views.arena, shape, cls->shape);
        if (!match)
            return fail_memory(error);
        if (match->narrows || (*variant)->layout->reference_field_count > 0)
            check_variant(checker, *variant, match);
    }
    return obsolete_objects_check(checker->doc, &checker->views, checker->plan, error);
}

static sheaf_report *check_manifest(value_checker *checker, const sheaf_manifest *manifest, sheaf_catalog *catalog,
                                    const char *document, unsigned flags, sheaf_error **error)
{
    checker->plan = plan_for_check(catalog, manifest, document, flags, error);
    sheaf_report *report = NULL;
    if (checker->plan && check_variants(checker, error) &&
        report_list_needs_of_doc(checker->plan->report, checker->doc, true, error)) {
        report = checker->plan->report;
        checker->plan->report = NULL;
    }
    plan_free(checker->plan);
    return report;
}

sheaf_report *sheaf_doc_check(sheaf_doc *doc, sheaf_catalog *catalog, const char *document, unsigned flags,
                              sheaf_error **error)
{
    if (!check_open_flags(flags, error) || !mirrors_fetch_all(doc, NULL, error))
        return NULL;
    value_checker checker = {doc, .views = view_set_empty(doc)};
    sheaf_manifest *manifest = NULL;
    if (view_set_add_document(&checker.views, false, error))
        manifest = manifest_of_views(&checker.views, error);
    /* It asks how the file would fare, so what is loaded here does not count. */
    for (size_t i = 0; manifest && i < manifest->uses.count; i++)
        manifest->uses.items[i].is_live = false;
    sheaf_report *report = manifest ? check_manifest(&checker, manifest, catalog, document, flags, error) : NULL;
    sheaf_manifest_free(manifest);
    view_set_clear(&checker.views);
    return report;
}
