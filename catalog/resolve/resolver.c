/* A resolver's life, its problems, and its way through the copies of each module. */
#include "catalog/resolve/resolver.h"

#include <string.h>

resolver *resolver_new(sheaf_catalog *catalog, const plan_choices *choices, sheaf_error **error)
{
    resolver *work = memory_new(&catalog->arena.allocator, 1, sizeof *work);
    if (!work) {
        fail_memory(error);
        return NULL;
    }
    work->catalog = sheaf_catalog_ref(catalog);
    work->arena.allocator = catalog->arena.allocator;
    if (choices)
        work->choices = *choices;
    for (size_t i = 0; i < work->choices.pinned_count; i++)
        resolver_pin(work, work->choices.pinned[i]);
    return work;
}

void resolver_pin(resolver *work, const sheaf_module_info *module)
{
    size_t before = work->held.count;
    family *kin = family_of(work, module);
    ARENA_PUSH(&work->arena, work->held, module);
    if (work->held.count > before)
        sheaf_module_info_ref(module);
    if (!kin)
        return;
    kin->displaced = kin->is_pinned ? kin->displaced : kin->copies;
    kin->is_pinned = true;
    kin->copies = (module_list){0};
    ARENA_PUSH(&work->arena, kin->copies, module);
}

static void forget_nodes(resolver *work)
{
    hash_map_free(&work->arena.allocator, &work->modules);
    hash_map_free(&work->arena.allocator, &work->classes);
    work->nodes.count = work->linked_count = 0;
}

void plan_free(plan *made)
{
    if (!made)
        return;
    resolver *work = (resolver *)made;
    sheaf_allocator allocator = work->arena.allocator;
    sheaf_report_free(made->report);
    forget_nodes(work);
    hash_map_free(&allocator, &work->families);
    hash_map_free(&allocator, &work->presumed);
    EACH (module, work->held)
        sheaf_module_info_unref(*module);
    sheaf_catalog_unref(work->catalog);
    arena_free(&work->arena);
    memory_free(&allocator, work);
}

void *resolver_remember(resolver *work, hash_map *map, uint64_t key, size_t size)
{
    void *thing = arena_new(&work->arena, 1, size);
    if (thing && hash_map_add(&work->arena.allocator, map, key, thing))
        return thing;
    work->arena.failed = true;
    return NULL;
}

problem *problem_new(resolver *work, sheaf_status status, family *suspect, const char *words)
{
    problem *made = arena_new(&work->arena, 1, sizeof *made);
    made = made ? made : &work->no_memory;
    *made = (problem){.status = status, .words = words, .suspect = suspect};
    return made;
}

problem *problem_because(resolver *work, const problem *cause, family *suspect, const char *words)
{
    /* What the user can settle by a choice stays a matter of choice. */
    bool by_choice = cause->status == SHEAF_STATUS_CONFLICT || cause->status == SHEAF_STATUS_FORBIDDEN;
    problem *made = problem_new(work, by_choice ? cause->status : SHEAF_STATUS_UNLOADABLE, suspect, words);
    made->cause = made == &work->no_memory ? NULL : cause;
    return made;
}

const problem *problem_root(const problem *trouble)
{
    while (trouble->cause)
        trouble = trouble->cause;
    return trouble;
}

const char *resolver_keep(resolver *work, buffer *text)
{
    const char *kept = arena_strdup(&work->arena, buffer_text(text));
    work->arena.failed |= text->failed;
    buffer_free(text);
    return kept;
}

const char *problem_text(resolver *work, const problem *trouble)
{
    buffer out = {.allocator = &work->arena.allocator};
    for (; trouble; trouble = trouble->cause)
        if (trouble->words[0])
            buffer_printf(&out, "%s%s", out.size ? "; " : "", trouble->words);
    return resolver_keep(work, &out);
}

/* Only the suspect nearest to the root moves on, so that no module loses its best copy for another's fault. */
void problem_blame(const problem *trouble)
{
    family *accused = NULL, *last = NULL;
    for (; trouble; trouble = trouble->cause) {
        family *kin = trouble->suspect;
        if (!kin || kin == last)
            continue;
        last = kin;
        kin->holes++;
        if (!kin->settled && kin->copies.count > 1)
            accused = kin;
    }
    if (accused)
        accused->accused = true;
}

bool resolver_try_other_copies(resolver *work)
{
    bool moved = false;
    for (size_t i = 0; i < work->families.capacity; i++) {
        family *kin = work->families.slots[i].value;
        if (!kin)
            continue;
        if (kin->accused) {
            if (kin->current == 0 || kin->holes < kin->fewest_holes) {
                kin->best = kin->current;
                kin->fewest_holes = kin->holes;
            }
            kin->settled = ++kin->current == kin->copies.count;
            kin->current = kin->settled ? kin->best : kin->current;
            moved = true;
        }
        kin->accused = false;
        kin->holes = 0;
    }
    if (!moved || work->arena.failed)
        return false;
    forget_nodes(work);
    return true;
}
