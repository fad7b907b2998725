/* Finding live classes for all the shapes of a manifest. */
#include "loader/load/load.h"

#include "catalog/report.h"

static size_t level_count(const bind_request *request, size_t shape)
{
    return request->manifest->uses.items[shape].shape->level_count;
}

static bool may_go_on(const bind_request *request, const sheaf_report *report)
{
    return request->flags & (SHEAF_OPEN_PARTIAL | SHEAF_OPEN_NO_MODULES) || sheaf_report_ok(report);
}

/* Takes each planned class to the host's policy; or with `bound`, loads it. A class that fails is a hole in the
 * report, and its ancestors are tried for the placeholder. */
static bool serve_shapes(load *work, binding *bound, sheaf_error **error)
{
    const bind_request *request = work->asked->request;
    for (size_t shape = 0; shape < request->manifest->uses.count; shape++) {
        for (size_t count = level_count(request, shape), level = count; level-- > 0;) {
            const plan_class *planned = work->plan->served[shape][level];
            bool served = !planned || load_permit(work, planned);
            if (served && planned && bound)
                served = (bound->classes[shape][level] = load_class(work, planned)) != NULL;
            if (!served && (level == count - 1 || !work->culprit) &&
                !load_report(work, work->plan->report, shape, error))
                return false;
        }
    }
    return true;
}

static bool check_holes(load *work, sheaf_error **error)
{
    sheaf_report *report = work->plan->report;
    if (may_go_on(work->asked->request, report))
        return true;
    work->plan->report = NULL;
    return fail_report(error, report);
}

static bool bind_afresh(module_lease *lease, const bind_request *request, binding *bound, sheaf_error **error)
{
    sheaf_runtime *runtime = lease->runtime;
    question asked = {.request = request, .pinned = request->prefer_held ? &lease->held : NULL};
    plan *planned = question_plan(runtime, &asked, error);
    load work;
    if (!planned || !load_begin(&work, runtime, &asked, planned, error))
        return false;
    sheaf_catalog *planned_from = sheaf_catalog_ref(runtime->catalog);
    bool is_bound = check_holes(&work, error) && serve_shapes(&work, NULL, error) && check_holes(&work, error) &&
                    serve_shapes(&work, bound, error) && check_holes(&work, error);
    if (is_bound) {
        bound->report = planned->report;
        planned->report = NULL;
        if (bind_cache_applies(request) && sheaf_report_ok(bound->report) && runtime->catalog == planned_from)
            bind_cache_add(&runtime->bindings, request, bound, planned);
    }
    sheaf_catalog_unref(planned_from);
    load_end(&work, !is_bound);
    return is_bound;
}

static bool hold_bound(module_lease *lease, const bind_request *request, const binding *bound, sheaf_error **error)
{
    for (size_t shape = 0; shape < request->manifest->uses.count; shape++)
        for (size_t level = 0; level < level_count(request, shape); level++)
            if (!lease_hold_class(lease, bound->classes[shape][level]))
                return fail_memory(error);
    return true;
}

static bool is_cached(sheaf_runtime *runtime, const bind_request *request, binding *bound)
{
    return bind_cache_applies(request) && runtime->catalog && runtime_look(runtime, false, NULL) &&
           bind_cache_find(&runtime->bindings, request, bound);
}

bool lease_bind(module_lease *lease, const bind_request *request, binding *bound, sheaf_error **error)
{
    sheaf_runtime *runtime = lease->runtime;
    bool is_bound = binding_start(bound, runtime->allocator, request->manifest) || fail_memory(error);
    runtime_lock(runtime);
    is_bound = is_bound && (is_cached(runtime, request, bound) || bind_afresh(lease, request, bound, error)) &&
               hold_bound(lease, request, bound, error);
    runtime_unlock(runtime);
    if (!is_bound)
        binding_free(bound);
    return is_bound;
}
