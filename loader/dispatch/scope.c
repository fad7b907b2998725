#include "loader/live/module.h"

#include "base/text.h"

#include <sched.h>

meaning meaning_declared(const sheaf_entry *entry, const char *name)
{
    meaning found = {.name = name};
    if (!entry)
        return found;
    any_record record;
    for (cursor in = entry_records(entry); records_next(&in, &record);) {
        const void *in_place = in.next - align_up(record.header.size, 8);
        if (record.header.kind == SHEAF_RECORD_MODULE)
            found.speaker = in_place;
        else if (record.header.kind == SHEAF_RECORD_SHARED && text_equal(record.shared.name, name))
            found.shared = in_place;
        else if (record.header.kind == SHEAF_RECORD_CLASS && text_equal(record.cls.name, name))
            found.is_own_class = true;
    }
    return found;
}

unsigned scope_enter(scopes *all)
{
    unsigned ticket = all->epoch % 2;
    all->readers[ticket]++;
    return ticket;
}

void scope_leave(scopes *all, unsigned ticket)
{
    all->readers[ticket]--;
}

/* Newcomers count on the other side, so that the wait ends however busy they are. */
static void wait_for_readers(scopes *all)
{
    for (int side = 0; side < 2; side++)
        for (unsigned ticket = all->epoch++ % 2; all->readers[ticket] > 0;)
            sched_yield();
}

static void settle(sheaf_runtime *runtime, const sheaf_entry *viewer)
{
    wait_for_readers(&runtime->scopes);
    lookup_revise(runtime, viewer, false);
}

static note *note_new(const sheaf_module *source, const sheaf_entry *viewer, const char *name, class_key moved)
{
    memory_arena arena = {.allocator = *source->runtime->allocator};
    note *made = arena_new(&arena, 1, sizeof *made);
    moved = (class_key){arena_strdup(&arena, moved.vendor), arena_strdup(&arena, moved.module),
                        arena_strdup(&arena, moved.name)};
    if (arena.failed) {
        arena_free(&arena);
        return NULL;
    }
    *made = (note){.viewer = viewer, .source = source, .name = name, .moved = moved, .arena = arena};
    return made;
}

static void publish(scopes *all, note *made)
{
    made->next = all->notes;
    all->notes = made;
}

/* Takes a module's notes, from `link` on, out of the list. Tells whether there were any. */
static bool withdraw(_Atomic(note *) *link, const sheaf_module *source, bool extensions_too)
{
    note *withdrawn = NULL;
    for (note *at; (at = *link);) {
        if (at->source == source && (extensions_too || !at->extender)) {
            *link = at->next;
            at->next_withdrawn = withdrawn;
            withdrawn = at;
        } else {
            link = &at->next;
        }
    }
    if (!withdrawn)
        return false;
    wait_for_readers(&source->runtime->scopes);
    while (withdrawn) {
        memory_arena arena = withdrawn->arena;
        withdrawn = withdrawn->next_withdrawn;
        arena_free(&arena);
    }
    return true;
}

static bool has_moved(const sheaf_declaration *declared, class_key key)
{
    return declared->kind == SHEAF_RECORD_SHARED &&
           !(text_equal(declared->name, key.name) && identity_is(declared->from, key.vendor, key.module));
}

/* The new notes go in first, so that a reader never finds none. */
bool scope_follow_moves(sheaf_module *module, const plan_module *planned)
{
    scopes *all = &module->runtime->scopes;
    note *first_added = NULL;
    for (size_t i = 0; i < module->info->declaration_count; i++) {
        const sheaf_declaration *declared = module->info->declarations[i];
        if (!has_moved(declared, planned->links[i].key))
            continue;
        note *made = note_new(module, module->entry, declared->name, planned->links[i].key);
        if (!made)
            return false;
        publish(all, made);
        first_added = first_added ? first_added : made;
    }
    if (withdraw(first_added ? &first_added->next : &all->notes, module, false) || first_added)
        settle(module->runtime, module->entry);
    return true;
}

/* The module's own go in last, and so are found first. */
bool scope_show_extensions(sheaf_module *module, const sheaf_entry *viewer)
{
    scopes *all = &module->runtime->scopes;
    const note *before = all->notes;
    for (size_t i = module->closure.count; i-- > 0;) {
        if (!module->closure.items[i]->extensions)
            continue;
        note *made = note_new(module, viewer, "", (class_key){"", "", ""});
        if (!made)
            return false;
        made->extender = module->closure.items[i];
        publish(all, made);
    }
    if (all->notes != before)
        settle(module->runtime, viewer);
    return true;
}

void scope_withdraw(sheaf_module *module)
{
    sheaf_runtime *runtime = module->runtime;
    bool had_notes = withdraw(&runtime->scopes.notes, module, true);
    if (had_notes && module->seen_by_host)
        lookup_revise(runtime, runtime->options.host, false);
    if (module->image.handle ? module->asked : had_notes)
        lookup_revise(runtime, module->entry, module->image.handle != NULL);
}
