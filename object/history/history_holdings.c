#include "object/history/history_holdings.h"

#include "object/heap/hook_storage.h"
#include "object/history/history_state.h"
#include "object/mirror/mirror.h"

typedef struct named_walk {
    const sheaf_doc *doc;
    target_fn *visit;
    void *context;
} named_walk;

static bool visit_id(void *context, uint64_t id)
{
    const named_walk *walk = context;
    void *object = id ? sheaf_doc_find(walk->doc, id) : NULL;
    return !object || walk->visit(walk->context, object);
}

static bool visit_tag(void *context, sheaf_tag tag)
{
    const named_walk *walk = context;
    void *full_item = hash_map_get(&walk->doc->tagged_items.by_tag, tag);
    return !full_item || walk->visit(walk->context, full_item);
}

static bool visit_record(named_walk *walk, const change_record *record)
{
    if (record->kind == RECORD_OF_ROOT)
        return visit_id(walk, record->roots[OLD_SIDE]) && visit_id(walk, record->roots[NEW_SIDE]);
    void *object = sheaf_doc_find(walk->doc, record->id);
    if (!walk->visit(walk->context, object))
        return false;
    const sheaf_field *field = &layout_of(object)->fields[record->route.fields[0]];
    for (size_t level = 1; level <= record->route.depth; level++)
        field = &field->type.items->fields[record->route.fields[level]];
    const name_visitor visitor = {visit_id, visit_tag, walk};
    change_splice splice;
    EACH_SPLICE (splice, *record)
        for (int side = 0; side < SIDES; side++)
            if (!walk_encoded_names(&visitor, &splice.values[side], &field->type, splice.counts[side]))
                return false;
    return true;
}

bool history_each_named(const sheaf_history *history, target_fn *visit, void *context)
{
    for (size_t which = 0; which < ROOTS; which++)
        if (history->roots[which] && !visit(context, history->roots[which]))
            return false;
    named_walk walk = {history->doc, visit, context};
    change_record record;
    for (const history_step *step = history->steps.oldest; step; step = step->later)
        EACH_RECORD (record, cursor_over(&step->records))
            if (!visit_record(&walk, &record))
                return false;
    return true;
}

void history_forget_addresses(sheaf_history *history)
{
    identity_plans_clear(&history->differ.plans);
    hash_map_free(doc_allocator(history->doc), &history->own_arrays);
    recording_forget_layouts(&history->recording);
}

static bool hold_storage(void *heap, value_run *run)
{
    if (run->field->type.form == SHEAF_FORM_LIST && run->items)
        hook_storage_hold(heap, run->items);
    for (size_t i = 0; run->field->type.base == SHEAF_TYPE_STRING && i < run->count; i++)
        if (run->strings[i])
            hook_storage_hold(heap, run->strings[i]);
    return true;
}

/* The program may yet mend the count. */
static bool hold_flawed_list(void *heap, const value_run *run, size_t index, const char *flaw)
{
    (void)index, (void)flaw;
    hook_storage_hold(heap, run->items);
    return true;
}

void history_sweep_hook_storage(sheaf_history *history)
{
    sheaf_doc *doc = history->doc;
    if (!mirrors_fetch_all(doc, NULL, NULL))
        return;
    flaw_search search = flaw_search_begin(doc);
    search.found = hold_flawed_list;
    search.visit = hold_storage;
    search.context = &doc->heap;
    bytes_sort_large(&doc->heap);
    EACH (layout, doc->layouts) {
        EACH_OBJECT (slot, *layout) {
            search_for_flaws(&search, slot);
            const void *committed = checkpoint_of(slot);
            if (committed)
                walk_values(*layout, committed, WALK_LISTS | WALK_STRINGS, hold_storage, &doc->heap);
        }
    }
    flaw_search_end(&search);
    hook_storage_sweep(&doc->heap);
}
