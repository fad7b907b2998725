#include "loader/load/bind_cache.h"

#include "catalog/report.h"

#include <assert.h>
#include <string.h>

bool binding_start(class_binding *bound, const sheaf_allocator *allocator, const sheaf_manifest *manifest)
{
    *bound = (class_binding){.arena.allocator = *allocator};
    bound->classes = arena_new(&bound->arena, manifest->uses.count, sizeof *bound->classes);
    for (size_t i = 0; bound->classes && i < manifest->uses.count; i++)
        bound->classes[i] =
            arena_new(&bound->arena, manifest->uses.items[i].shape->level_count, sizeof **bound->classes);
    return !bound->arena.failed;
}

void binding_free(class_binding *bound)
{
    sheaf_report_free(bound->report);
    arena_free(&bound->arena);
    bound->report = NULL;
    bound->classes = NULL;
}

static bool binding_copy(class_binding *to, const class_binding *from, const bind_request *request)
{
    to->report = report_copy(from->report, request->document);
    if (!to->report)
        return false;
    for (size_t i = 0; i < request->manifest->uses.count; i++)
        memcpy(to->classes[i], from->classes[i],
               request->manifest->uses.items[i].shape->level_count * sizeof **to->classes);
    return true;
}

bool bind_cache_applies(const bind_request *request)
{
    return !request->rescan && !request->prefer_held && !request->allow;
}

bool bind_cache_find(const bind_cache *cache, const bind_request *request, class_binding *bound)
{
    assert(bind_cache_applies(request));
    for (const cached_binding *entry = cache->entries; entry < cache->entries + BIND_CACHE_SIZE; entry++) {
        if (entry->manifest != request->manifest || entry->flags != request->flags)
            continue;
        EACH (module, entry->unwatched)
            if (!description_is_current(*module))
                return false;
        return binding_copy(bound, &entry->bound, request);
    }
    return false;
}

static void clear_entry(cached_binding *entry)
{
    EACH (module, entry->unwatched)
        sheaf_module_info_unref(*module);
    memory_free(&entry->bound.arena.allocator, entry->unwatched.items);
    binding_free(&entry->bound);
    sheaf_manifest_free(entry->manifest);
    *entry = (cached_binding){0};
}

/* A search folder shows no change inside a package, nor at the far end of a link. */
static bool can_change_unseen(const sheaf_module_info *module)
{
    if (module->package[0])
        return true;
    struct stat status;
    return lstat(module->path, &status) == 0 && S_ISLNK(status.st_mode);
}

/* False without memory, and then the entry has to be cleared. */
static bool fill_entry(cached_binding *entry, const bind_request *request, const class_binding *bound,
                       const load_plan *source_plan)
{
    const sheaf_allocator *allocator = &bound->arena.allocator;
    if (!binding_start(&entry->bound, allocator, request->manifest))
        return false;
    if (!binding_copy(&entry->bound, bound, request))
        return false;
    if (!VECTOR_RESERVE(allocator, entry->unwatched, source_plan->modules.count))
        return false;
    EACH (module, source_plan->modules)
        if (can_change_unseen((*module)->info))
            entry->unwatched.items[entry->unwatched.count++] = sheaf_module_info_ref((*module)->info);
    entry->manifest = manifest_ref((sheaf_manifest *)request->manifest); /* only its count changes */
    entry->flags = request->flags;
    return true;
}

void bind_cache_add(bind_cache *cache, const bind_request *request, const class_binding *bound,
                    const load_plan *source_plan)
{
    assert(bind_cache_applies(request) && sheaf_report_ok(bound->report));
    cached_binding *entry = &cache->entries[cache->next++ % BIND_CACHE_SIZE];
    clear_entry(entry);
    if (!fill_entry(entry, request, bound, source_plan))
        clear_entry(entry);
}

void bind_cache_clear(bind_cache *cache)
{
    for (cached_binding *entry = cache->entries; entry < cache->entries + BIND_CACHE_SIZE; entry++)
        clear_entry(entry);
}
