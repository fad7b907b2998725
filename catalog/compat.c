/* What a new module breaks: for the documents, subclasses and importers of earlier releases, for a host, or for one
 * document. */
#include "base/text.h"
#include "catalog/compat/class_audit.h"
#include "catalog/compat/interface_audit.h"
#include "catalog/resolve/module_copies.h"

/* Pins the new module. Returns whether it is sound enough to be compared. */
static bool pin_next(compat_audit *audit)
{
    resolver_pin(audit->resolver, audit->next);
    if (audit->next->fault[0])
        BREAKS(audit, audit->next->name, "%s", problem_of_fault(audit->resolver, audit->next, NULL)->words);
    return !audit->next->fault[0];
}

/* A module that is not the host's own successor is judged by how it would fare in that host. */
static bool is_host_of(const sheaf_module_info *old, const sheaf_module_info *next)
{
    return old->origin == SHEAF_ORIGIN_HOST && next->origin != SHEAF_ORIGIN_HOST && !text_equal(old->name, next->name);
}

static void audit_with_host(compat_audit *audit, const sheaf_module_info *host)
{
    resolver_pin(audit->resolver, host);
    if (pin_next(audit))
        audit_in_host(audit, host);
}

/* A module's versions may start again under a new name, so the one that `was` another comes after it. */
static bool comes_before(const sheaf_module_info *a, const sheaf_module_info *b)
{
    if (module_was(b->was, a->vendor, a->name))
        return true;
    return !module_was(a->was, b->vendor, b->name) && sheaf_version_compare(a->version, b->version) < 0;
}

/* The oldest first; those with one version stay in the caller's order. NULL without memory. */
static earlier_release *order_releases(memory_arena *arena, const sheaf_module_info *const *modules, size_t count)
{
    earlier_release *releases = arena_new(arena, count, sizeof *releases);
    for (size_t i = 0; releases && i < count; i++) {
        size_t place = i;
        for (; place > 0 && comes_before(modules[i], releases[place - 1].module); place--)
            releases[place] = releases[place - 1];
        releases[place] = (earlier_release){.module = modules[i]};
    }
    return releases;
}

/* False without memory. */
static bool start_release(compat_audit *audit, earlier_release *release)
{
    release->resolver = resolver_new(audit->resolver->catalog, NULL, NULL);
    /* The new module is judged with no copy of the old one left. */
    module_copies *replaced = copies_of(audit->resolver, release->module);
    if (!release->resolver || !replaced)
        return false;
    *replaced = (module_copies){.vendor = replaced->vendor, .name = replaced->name, .is_recorded = true};
    release->resolver->is_lenient = true;
    resolver_pin(release->resolver, release->module);
    return true;
}

static void audit_releases(compat_audit *audit, const sheaf_module_info *const *modules, size_t count)
{
    memory_arena *arena = &audit->resolver->arena;
    earlier_release *releases = order_releases(arena, modules, count);
    if (!releases)
        return;
    for (size_t i = 0; i < count; i++)
        arena->failed |= !start_release(audit, &releases[i]);
    bool can_compare = !arena->failed && pin_next(audit);
    for (size_t i = 0; can_compare && i < count; i++) {
        audit->old = releases[i].module;
        audit_classes(audit, releases + i, count - i);
        audit_declarations(audit);
    }
    for (size_t i = 0; i < count; i++) {
        arena->failed |= releases[i].resolver && releases[i].resolver->arena.failed;
        resolver_free(releases[i].resolver);
    }
}

static bool check_releases(const sheaf_module_info *const *releases, size_t count, const sheaf_module_info *next,
                           sheaf_error **error)
{
    if (count == 0)
        return fail(error, SHEAF_ERROR_USAGE, "there is no earlier release to compare %s with", next->name);
    for (size_t i = 0; i < count; i++) {
        const sheaf_module_info *old = releases[i];
        if (old->fault[0])
            return fail(error, SHEAF_ERROR_DAMAGED, "%s cannot be compared: %s", old->path, old->fault);
        if (count > 1 && is_host_of(old, next))
            return fail(error, SHEAF_ERROR_USAGE, "%s is an application, and no release of %s", old->path, next->name);
    }
    return true;
}

sheaf_findings *sheaf_compat_releases(sheaf_catalog *catalog, const sheaf_module_info *const *releases, size_t count,
                                      const sheaf_module_info *next, sheaf_error **error)
{
    compat_audit audit;
    if (!check_releases(releases, count, next, error) || !audit_start(&audit, catalog, next, error))
        return NULL;
    if (is_host_of(releases[0], next))
        audit_with_host(&audit, releases[0]);
    else
        audit_releases(&audit, releases, count);
    return audit_finish(&audit, count > 1, error);
}

sheaf_findings *sheaf_compat_module(sheaf_catalog *catalog, const sheaf_module_info *old, const sheaf_module_info *next,
                                    sheaf_error **error)
{
    return sheaf_compat_releases(catalog, &old, 1, next, error);
}

sheaf_findings *sheaf_compat_manifest(sheaf_catalog *catalog, const sheaf_manifest *old, const sheaf_module_info *next,
                                      sheaf_error **error)
{
    compat_audit audit;
    if (!audit_start(&audit, catalog, next, error))
        return NULL;
    if (pin_next(&audit))
        audit_manifest(&audit, old);
    return audit_finish(&audit, false, error);
}
