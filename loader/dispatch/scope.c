#include "loader/dispatch/scope.h"

#include "base/text.h"
#include "loader/dispatch/dispatch.h"
#include "loader/live/loaded_module.h"

#include <sched.h>

/* ---- Readers ---- */

unsigned scope_enter(scope_list *scopes)
{
    unsigned side = scopes->epoch % 2;
    scopes->readers[side]++;
    return side;
}

void scope_leave(scope_list *scopes, unsigned side)
{
    assert(scopes->readers[side] > 0);
    scopes->readers[side]--;
}

const scope_item *scope_first(const sheaf_runtime *runtime)
{
    const scope_list *scopes = &runtime->scopes;
    assert(scopes->readers[0] > 0 || scopes->readers[1] > 0 || runtime_is_locked(runtime));
    return scopes->first;
}

/* Waits for all who were reading when it was called. Each side is closed to newcomers while it is waited for, so the
 * wait ends however busy they are. */
static void wait_for_readers(sheaf_runtime *runtime)
{
    assert(runtime_is_locked(runtime));
    scope_list *scopes = &runtime->scopes;
    for (int turn = 0; turn < 2; turn++) {
        unsigned closed_side = scopes->epoch++ % 2;
        while (scopes->readers[closed_side] > 0)
            sched_yield();
    }
}

/* ---- Changing the list ---- */

/* After a change to a caller's scope. A reader of the old scope may be about to cache its answer, so it goes first. */
static void update_answers(sheaf_runtime *runtime, const sheaf_entry *caller)
{
    wait_for_readers(runtime);
    dispatch_recompute_answers(runtime, caller);
}

/* Puts a copy of `model` at the start of the list. NULL without memory. */
static scope_item *add_item(sheaf_runtime *runtime, const scope_item *model)
{
    assert(runtime_is_locked(runtime));
    memory_arena arena = {.allocator = *runtime->allocator};
    scope_item *item = arena_copy(&arena, model, 1, sizeof *item);
    class_key moved_to = {0};
    if (!model->extender)
        moved_to =
            (class_key){arena_strdup(&arena, model->moved_to.vendor), arena_strdup(&arena, model->moved_to.module),
                        arena_strdup(&arena, model->moved_to.name)};
    if (arena.failed) {
        arena_free(&arena);
        return NULL;
    }
    item->moved_to = moved_to;
    item->arena = arena;
    item->next = runtime->scopes.first;
    runtime->scopes.first = item; /* last, since readers find it from now on */
    return item;
}

typedef enum item_choice {
    MOVES_ONLY,
    ALL_ITEMS
} item_choice;

/* Removes and frees the items that a module added, from `link` on. Tells whether there were any. */
static bool remove_items(_Atomic(scope_item *) *link, const sheaf_module *module, item_choice choice)
{
    assert(runtime_is_locked(module->runtime));
    scope_item *removed = NULL;
    while (*link) {
        scope_item *item = *link;
        if (item->added_by == module && (choice == ALL_ITEMS || !item->extender)) {
            *link = item->next;
            item->next_removed = removed;
            removed = item;
        } else {
            link = &item->next;
        }
    }
    if (!removed)
        return false;
    wait_for_readers(module->runtime);
    while (removed) {
        memory_arena arena = removed->arena;
        removed = removed->next_removed;
        arena_free(&arena);
    }
    return true;
}

static bool has_moved(const sheaf_declaration *declared, class_key key)
{
    return declared->kind == SHEAF_RECORD_SHARED &&
           !(text_equal(declared->name, key.name) && identity_is(declared->from, key.vendor, key.module));
}

/* The new moves go in before the old ones go out, so that a reader always finds one or the other. */
bool scope_follow_moves(sheaf_module *module, const plan_module *planned)
{
    sheaf_runtime *runtime = module->runtime;
    scope_item *first_added = NULL;
    for (size_t i = 0; i < module->info->declaration_count; i++) {
        const sheaf_declaration *declared = module->info->declarations[i];
        class_key key = planned->links[i].key;
        if (!has_moved(declared, key))
            continue;
        scope_item move = {.caller = module->entry, .added_by = module, .shared_name = declared->name, .moved_to = key};
        scope_item *added = add_item(runtime, &move);
        if (!added)
            return false;
        if (!first_added)
            first_added = added;
    }
    _Atomic(scope_item *) *older_items = first_added ? &first_added->next : &runtime->scopes.first;
    bool removed_any = remove_items(older_items, module, MOVES_ONLY);
    if (removed_any || first_added)
        update_answers(runtime, module->entry);
    return true;
}

/* The module's own go in last, and so are found first. */
bool scope_show_extensions(sheaf_module *module, const sheaf_entry *caller)
{
    bool added_any = false;
    for (size_t i = module->import_closure.count; i-- > 0;) {
        const sheaf_module *extender = module->import_closure.items[i];
        if (!extender->extensions)
            continue;
        if (!add_item(module->runtime, &(scope_item){.caller = caller, .added_by = module, .extender = extender}))
            return false;
        added_any = true;
    }
    if (added_any)
        update_answers(module->runtime, caller);
    return true;
}

void scope_remove_module(sheaf_module *module)
{
    sheaf_runtime *runtime = module->runtime;
    bool removed_any = remove_items(&runtime->scopes.first, module, ALL_ITEMS);
    if (removed_any && module->imported_by_host)
        dispatch_recompute_answers(runtime, runtime->options.host);
    if (module_is_mapped(module)) {
        if (module->has_cached_answers)
            dispatch_forget_answers(runtime, module->entry); /* other code may be mapped at the same addresses */
    } else if (removed_any) {
        dispatch_recompute_answers(runtime, module->entry); /* a resident's code stays, and may still ask */
    }
}
