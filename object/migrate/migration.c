#include "object/migrate/migration.h"

#include "base/error.h"
#include "object/edit/state.h"

/* Each refusal may bring on another, and each costs an attempt at the whole. */
enum {
    PATIENT_ATTEMPTS = 8
};

/* `*any` tells whether there is anything to do. */
static bool find_routes(migration *work, bool *any, sheaf_error **error)
{
    const migration_job *job = work->job;
    work->route_count = work->doc->layouts.count;
    route *routes = work->routes = arena_new(&work->arena, work->route_count, sizeof *routes);
    for (size_t i = 0; routes && i < job->layout_count; i++) {
        object_layout *kind = job->layouts[i];
        route *way = &routes[kind->index];
        size_t rung_count = kind->shape->level_count + 1;
        if (way->from)
            continue;
        *way = (route){kind, i, arena_new(&work->arena, rung_count, sizeof(rung)), .start = (uint16_t)rung_count};
        if (!way->rungs)
            break;
        if (!route_descend(work, way, &way->start, error))
            return false;
        *any |= way->rungs[way->start].kind != kind || (job->fresh && (kind->hooks & HOOK_DID_OPEN));
    }
    return !work->arena.failed || fail_memory(error);
}

static bool find_sources(migration *work)
{
    if (work->job->objects)
        return object_set_add_all(&work->sources, work->job->objects, work->job->count);
    EACH (kind, work->doc->layouts)
        EACH_OBJECT (slot, *kind)
            if (!object_set_add(&work->sources, slot))
                return false;
    return true;
}

static bool plan_moves(migration *work)
{
    if (!find_sources(work) || !(work->moves = arena_new(&work->arena, work->sources.objects.count, sizeof(move))))
        return false;
    for (uint32_t i = 0; i < work->sources.objects.count; i++) {
        const object_layout *kind = layout_of(work->sources.objects.items[i]);
        route *way = &work->routes[(kind->original ? kind->original : kind)->index];
        work->moves[i] = (move){.way = way, .leader = i, .level = way->start};
    }
    for (const sheaf_state *state = work->job->objects ? NULL : work->doc->states; state; state = state->next)
        for (const state_entry *entry = state->entries; entry < state->entries + state->count; entry++)
            work->moves[object_set_position(&work->sources, entry->record) - 1].leader =
                (uint32_t)object_set_position(&work->sources, entry->object) - 1;
    return true;
}

bool doc_migrate(sheaf_doc *doc, const migration_job *job, bool *unresolved, sheaf_error **error)
{
    migration work = {doc, job, .arena.allocator = *doc_allocator(doc), .sources.memory = &doc->heap};
    bool pending = false;
    bool ok =
        find_routes(&work, &pending, error) && (!pending || work.stuck || plan_moves(&work) || fail_memory(error));
    for (int attempts = 0; ok && pending && !work.stuck; attempts++) {
        ok = migration_settle(&work, error) &&
             (work.stuck || migration_move(&work, attempts >= PATIENT_ATTEMPTS, error));
        pending = work.sunk;
    }
    object_set_free(&work.sources);
    arena_free(&work.arena);
    *unresolved = ok && work.stuck;
    return ok && !work.stuck;
}
