#include "catalog/resolve/resolver.h"

#include "catalog/resolve/module_copies.h"

#include <assert.h>
#include <stddef.h>

static_assert(offsetof(catalog_resolver, result) == 0, "a plan's address is its resolver's");

catalog_resolver *resolver_new(sheaf_catalog *catalog, const plan_choices *choices, sheaf_error **error)
{
    catalog_resolver *resolver = memory_new(&catalog->arena.allocator, 1, sizeof *resolver);
    if (!resolver) {
        fail_memory(error);
        return NULL;
    }
    resolver->catalog = sheaf_catalog_ref(catalog);
    resolver->arena.allocator = catalog->arena.allocator;
    if (choices)
        resolver->choices = *choices;
    for (size_t i = 0; i < resolver->choices.pinned_count; i++)
        resolver_pin(resolver, resolver->choices.pinned[i]);
    return resolver;
}

static void forget_nodes(catalog_resolver *resolver)
{
    hash_map_free(&resolver->arena.allocator, &resolver->modules);
    hash_map_free(&resolver->arena.allocator, &resolver->classes);
    hash_map_free(&resolver->arena.allocator, &resolver->searches);
    resolver->nodes.count = resolver->linked_count = 0;
}

void resolver_free(catalog_resolver *resolver)
{
    if (!resolver)
        return;
    sheaf_allocator allocator = resolver->arena.allocator;
    sheaf_report_free(resolver->result.report);
    forget_nodes(resolver);
    hash_map_free(&allocator, &resolver->copies);
    hash_map_free(&allocator, &resolver->presumed);
    EACH (module, resolver->pinned)
        sheaf_module_info_unref(*module);
    sheaf_catalog_unref(resolver->catalog);
    arena_free(&resolver->arena);
    memory_free(&allocator, resolver);
}

void plan_free(load_plan *finished)
{
    resolver_free((catalog_resolver *)finished);
}

load_plan *resolver_finish(catalog_resolver *resolver, sheaf_error **error)
{
    if (!resolver->arena.failed)
        return &resolver->result;
    resolver_free(resolver);
    fail_memory(error);
    return NULL;
}

void resolver_pin(catalog_resolver *resolver, const sheaf_module_info *module)
{
    assert(resolver->nodes.count == 0);
    size_t count_before = resolver->pinned.count;
    module_copies *copies = copies_of(resolver, module);
    ARENA_PUSH(&resolver->arena, resolver->pinned, module);
    if (resolver->pinned.count > count_before)
        sheaf_module_info_ref(module);
    if (!copies)
        return;
    if (!copies->is_pinned)
        copies->displaced = copies->ranked;
    copies->is_pinned = true;
    copies->ranked = (module_list){0};
    ARENA_PUSH(&resolver->arena, copies->ranked, module);
}

/* After the last copy, it returns for good to the one that had the fewest holes. */
static void move_to_next_copy(module_copies *copies)
{
    assert(copies_can_move_on(copies));
    if (copies->current == 0 || copies->holes < copies->fewest_holes) {
        copies->best = copies->current;
        copies->fewest_holes = copies->holes;
    }
    copies->current++;
    if (copies->current == copies->ranked.count) {
        copies->current = copies->best;
        copies->all_were_tried = true;
    }
}

bool resolver_try_other_copies(catalog_resolver *resolver)
{
    assert(resolver->result.modules.count == 0); /* a plan would point at the nodes */
    bool moved = false;
    for (size_t i = 0; i < resolver->copies.capacity; i++) {
        module_copies *copies = resolver->copies.slots[i].value;
        if (!copies)
            continue;
        if (copies->should_move_on) {
            move_to_next_copy(copies);
            moved = true;
        }
        copies->should_move_on = false;
        copies->holes = 0;
    }
    if (!moved || resolver->arena.failed)
        return false;
    forget_nodes(resolver);
    return true;
}

void *resolver_new_in_map(catalog_resolver *resolver, hash_map *map, uint64_t key, size_t size)
{
    void *value = arena_new(&resolver->arena, 1, size);
    if (!value)
        return NULL;
    if (!hash_map_add(&resolver->arena.allocator, map, key, value)) {
        resolver->arena.failed = true;
        return NULL;
    }
    return value;
}

const char *resolver_keep_text(catalog_resolver *resolver, buffer *text)
{
    const char *kept = arena_strdup(&resolver->arena, buffer_text(text));
    resolver->arena.failed |= text->failed;
    buffer_free(text);
    return kept;
}

const shape_level *resolver_search_manifest(catalog_resolver *resolver, manifest_search_fn *search, const void *subject)
{
    const shape_level **kept = hash_map_get(&resolver->searches, (uintptr_t)subject);
    if (kept)
        return *kept;
    const shape_level *found = search(resolver, subject);
    kept = resolver_new_in_map(resolver, &resolver->searches, (uintptr_t)subject, sizeof *kept);
    if (kept)
        *kept = found;
    return found;
}
