/* Finding live classes for all the shapes of a manifest: lease_bind. */
#include "catalog/report.h"
#include "loader/crash/crash_memory.h"
#include "loader/live/lease_state.h"
#include "loader/load/load.h"
#include "loader/load/load_failure.h"
#include "loader/rescan/catalog_update.h"

static size_t level_count(const bind_request *request, size_t shape)
{
    return request->manifest->uses.items[shape].shape->level_count;
}

/* Puts a class to the host's policy; and if there is a binding to fill, loads it. */
static bool serve_level(module_load *load, size_t shape, size_t level, class_binding *bound)
{
    const plan_class *planned = load->plan->served[shape][level];
    if (!planned)
        return true;
    if (!load_permit(load, planned))
        return false;
    if (!bound)
        return true;
    bound->classes[shape][level] = load_class(load, planned);
    return bound->classes[shape][level] != NULL;
}

/* A class that fails becomes a hole in the report, and its ancestors are still tried, for the placeholder. So this
 * fails only without memory. With a NULL `bound` it only asks the policy. */
static bool serve_shapes(module_load *load, class_binding *bound, sheaf_error **error)
{
    const bind_request *request = load->goal->request;
    for (size_t shape = 0; shape < request->manifest->uses.count; shape++) {
        size_t count = level_count(request, shape);
        for (size_t level = count; level-- > 0;) {
            if (serve_level(load, shape, level, bound))
                continue;
            if (!load->failed_module)
                return fail_memory(error);
            bool is_the_class_itself = level == count - 1;
            if (is_the_class_itself && !load_report(load, load->plan->report, shape, error))
                return false;
        }
    }
    return true;
}

/* Fails, giving the plan's report to the error, if that has holes which the request does not accept. */
static bool check_holes(module_load *load, sheaf_error **error)
{
    sheaf_report *report = load->plan->report;
    if (load->goal->request->flags & (SHEAF_OPEN_PARTIAL | SHEAF_OPEN_NO_MODULES) || sheaf_report_ok(report))
        return true;
    load->plan->report = NULL;
    return fail_report(error, report);
}

/* The policy is asked about everything before anything is loaded. Each pass may add holes. */
static bool permit_and_load(module_load *load, class_binding *bound, sheaf_error **error)
{
    if (!check_holes(load, error))
        return false;
    if (!serve_shapes(load, NULL, error) || !check_holes(load, error))
        return false;
    if (!serve_shapes(load, bound, error))
        return false;
    return check_holes(load, error);
}

static bool bind_by_planning(module_lease *lease, const bind_request *request, bool may_cache, class_binding *bound,
                             sheaf_error **error)
{
    sheaf_runtime *runtime = lease->runtime;
    load_goal goal = {.request = request, .pinned = request->prefer_held ? &lease->held : NULL, .lease = lease};
    module_load load;
    if (!load_begin(&load, runtime, &goal, error))
        return false;
    sheaf_catalog *planned_from = sheaf_catalog_ref(runtime->catalog); /* a hook might rescan */
    bool ok = permit_and_load(&load, bound, error);
    if (ok) {
        bound->report = load.plan->report;
        load.plan->report = NULL;
        if (may_cache && sheaf_report_ok(bound->report) && runtime->catalog == planned_from)
            bind_cache_add(&runtime->bind_cache, request, bound, load.plan);
    }
    sheaf_catalog_unref(planned_from);
    load_end(&load, ok);
    return ok;
}

static bool bind_from_cache(sheaf_runtime *runtime, const bind_request *request, class_binding *bound)
{
    if (!runtime->catalog)
        return false;
    if (!runtime_update_catalog(runtime, SCAN_IF_FOLDERS_CHANGED, NULL)) /* a change clears the cache */
        return false;
    return bind_cache_find(&runtime->bind_cache, request, bound);
}

static bool hold_classes(module_lease *lease, const bind_request *request, const class_binding *bound,
                         sheaf_error **error)
{
    for (size_t shape = 0; shape < request->manifest->uses.count; shape++)
        for (size_t level = 0; level < level_count(request, shape); level++)
            if (!lease_hold_class(lease, bound->classes[shape][level]))
                return fail_memory(error);
    return true;
}

static bool bind_and_hold(module_lease *lease, const bind_request *request, class_binding *bound, sheaf_error **error)
{
    if (!binding_start(bound, lease->runtime->allocator, request->manifest))
        return fail_memory(error);
    bool may_cache = !crash_memory_concerns(lease->runtime, lease) && bind_cache_applies(request);
    bool was_cached = may_cache && bind_from_cache(lease->runtime, request, bound);
    if (!was_cached && !bind_by_planning(lease, request, may_cache, bound, error))
        return false;
    return hold_classes(lease, request, bound, error);
}

bool lease_bind(module_lease *lease, const bind_request *request, class_binding *bound, sheaf_error **error)
{
    runtime_lock(lease->runtime);
    bool ok = bind_and_hold(lease, request, bound, error);
    runtime_unlock(lease->runtime);
    if (!ok)
        binding_free(bound);
    return ok;
}
