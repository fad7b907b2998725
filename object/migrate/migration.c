#include "object/migrate/migration.h"

#include "base/error.h"
#include "object/edit/state.h"
#include "object/migrate/demote.h"
#include "object/migrate/destination.h"
#include "object/migrate/move.h"

#include <assert.h>

/* Each refusal may bring on another, and each costs an attempt at the whole. After this many attempts, a refusal
 * demotes every object of its layout. */
enum {
    PATIENT_ATTEMPTS = 8
};

static bool find_destinations(doc_migration *migration, sheaf_error **error)
{
    const migration_job *job = migration->job;
    migration->destinations = arena_new(&migration->arena, job->views->variants.count, sizeof(destination_list));
    migration->layout_count = migration->doc->layouts.count;
    migration->sole_variants = arena_new(&migration->arena, migration->layout_count, sizeof *migration->sole_variants);
    if (migration->arena.failed)
        return fail_memory(error);
    for (size_t i = 0; i < job->variant_count; i++) {
        destination_list *destinations = &migration->destinations[job->variants[i]->index];
        if (destinations->from)
            continue; /* a manifest may list a shape twice */
        if (!destinations_start(migration, destinations, job->variants[i], i, error))
            return false;
    }
    return true;
}

static bool has_anything_to_do(const doc_migration *migration)
{
    const migration_job *job = migration->job;
    for (size_t i = 0; i < job->variant_count; i++) {
        const destination_list *destinations = &migration->destinations[job->variants[i]->index];
        if (destinations->by_level[destinations->best_level].layout != destinations->from)
            return true;
        if (job->objects_are_new && (destinations->from->hooks & HOOK_DID_OPEN))
            return true;
    }
    return false;
}

static bool find_sources(doc_migration *migration)
{
    if (migration->job->objects)
        return object_set_add_all(&migration->sources, migration->job->objects, migration->job->count);
    EACH (layout, migration->doc->layouts) {
        if ((*layout)->is_for_full_items)
            continue;
        EACH_OBJECT (slot, *layout)
            if (!object_set_add(&migration->sources, slot))
                return false;
    }
    return true;
}

static void find_owners_of_saved_values(doc_migration *migration)
{
    for (const sheaf_state *state = migration->doc->states; state; state = state->next) {
        for (const state_entry *entry = state->entries; entry < state->entries + state->count; entry++) {
            size_t position = object_set_position(&migration->sources, entry->saved_values);
            size_t owner_position = object_set_position(&migration->sources, entry->object);
            assert(position > 0 && owner_position > 0);
            migration->moves[position - 1].owner = (uint32_t)owner_position - 1;
        }
    }
}

/* False when memory runs out. */
static bool list_moves(doc_migration *migration)
{
    if (!find_sources(migration))
        return false;
    migration->moves = arena_new(&migration->arena, move_count(migration), sizeof(object_move));
    if (!migration->moves)
        return false;
    const object_layout *last_layout = NULL;
    stored_view view = {0};
    for (uint32_t i = 0; i < move_count(migration); i++) {
        const void *source = move_source(migration, i);
        if (!view.variant || layout_of(source) != last_layout || view.variant->is_listed)
            view = view_set_get(migration->job->views, source);
        else
            view.values = source;
        last_layout = layout_of(source);
        destination_list *destinations = &migration->destinations[view.variant->index];
        migration->moves[i] = (object_move){destinations, view.values, .owner = i, .level = destinations->best_level};
    }
    if (!migration->job->objects)
        find_owners_of_saved_values(migration);
    return true;
}

/* Finding it unresolved is no failure here. */
static bool migrate(doc_migration *migration, sheaf_error **error)
{
    if (!find_destinations(migration, error))
        return false;
    if (migration->is_unresolved || !has_anything_to_do(migration))
        return true;
    if (!list_moves(migration))
        return fail_memory(error);
    for (unsigned attempts = 0;; attempts++) {
        if (!migration_demote_unfit(migration, error))
            return false;
        if (migration->is_unresolved)
            return true;
        if (!migration_move(migration, attempts >= PATIENT_ATTEMPTS, error))
            return false;
        if (migration->is_unresolved || !migration->has_demoted)
            return true;
    }
}

bool doc_migrate(sheaf_doc *doc, const migration_job *job, bool *is_unresolved, sheaf_error **error)
{
    doc_migration migration = {doc, job, .arena.allocator = *doc_allocator(doc), .sources.heap = &doc->heap};
    bool ok = migrate(&migration, error);
    object_set_free(&migration.sources);
    arena_free(&migration.arena);
    if (job->has_migrated)
        *job->has_migrated = migration.raises;
    *is_unresolved = ok && migration.is_unresolved;
    return ok && !migration.is_unresolved;
}
