#include "object/merge/list_merge.h"

#include "base/text.h"
#include "catalog/builtin_module.h"
#include "object/merge/bound_references.h"
#include "object/merge/merge_conflicts.h"

typedef struct keyed_entries {
    const char *key;
    const dictionary_entry *entries[MERGE_SIDES];
} keyed_entries;

typedef struct key_table {
    hash_map by_key;
    keyed_entries *keys; /* ours first */
    size_t count;
} key_table;

static const sheaf_dictionary *dictionary_in(const merge_node *node, merge_side side)
{
    return node->in[side].stored.values;
}

static bool has_key(const void *keyed, const void *key)
{
    return text_equal(((const keyed_entries *)keyed)->key, key);
}

/* False for a key that is NULL or there twice, as only a file can have it. */
static bool add_keys(doc_merger *merger, key_table *table, const merge_node *node, merge_side side)
{
    EACH (entry, dictionary_in(node, side)->entries) {
        if (!entry->key)
            return false;
        uint64_t hash = hash_text(0, entry->key);
        keyed_entries *keyed = hash_map_find(&table->by_key, hash, has_key, entry->key);
        if (!keyed) {
            keyed = &table->keys[table->count++];
            keyed->key = entry->key;
            if (!merger_got_memory(merger, hash_map_add(&merger->arena.allocator, &table->by_key, hash, keyed)))
                return false;
        }
        if (keyed->entries[side])
            return false;
        keyed->entries[side] = entry;
    }
    return true;
}

static bool entries_agree(const doc_merger *merger, const dictionary_entry *a, const dictionary_entry *b)
{
    return a && b ? node_of(merger, a->value) == node_of(merger, b->value) : a == b;
}

static side_values values_of_entry(const merge_node *node, merge_side side, const dictionary_entry *entry)
{
    if (!entry)
        return (side_values){.side = side};
    return values_of_struct(side, (stored_struct){node->in[side].stored.shape->fields[0].type.items, entry});
}

static const dictionary_entry *merge_entry(doc_merger *merger, const merge_node *node, const keyed_entries *keyed)
{
    const dictionary_entry *const *entries = keyed->entries;
    three_way changes = {{false, !entries_agree(merger, entries[BASE], entries[OURS]),
                          !entries_agree(merger, entries[BASE], entries[THEIRS])},
                         entries_agree(merger, entries[OURS], entries[THEIRS])};
    merge_side side = three_way_choose(changes, merger->winner);
    bool is_barred = side == merger->loser &&
                     loser_is_barred(merger, node, values_of_entry(node, merger->winner, entries[merger->winner]),
                                     values_of_entry(node, side, entries[side]));
    if (!is_barred && !three_way_conflicts(changes))
        return entries[side];
    sheaf_conflict conflict =
        conflict_over(merger, node, SHEAF_CONFLICT_VALUE, is_barred ? BARRED_REASON : "both sides changed it");
    conflict.name = keyed->key;
    conflict.base.text = entries[BASE] ? keyed->key : NULL;
    conflict.ours.text = entries[OURS] ? keyed->key : NULL;
    conflict.theirs.text = entries[THEIRS] ? keyed->key : NULL;
    conflicts_add(merger->round_conflicts, conflict);
    return entries[merger->winner];
}

bool dictionary_merge(doc_merger *merger, merge_node *node)
{
    size_t most = 0;
    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        most += dictionary_in(node, side)->entries.count;
    key_table table = {.keys = arena_new(&merger->values, most, sizeof *table.keys)};
    sheaf_dictionary *merged = arena_new(&merger->values, 1, sizeof *merged);
    dictionary_entry *entries = arena_new(&merger->values, most, sizeof *entries);
    bool has_keys = !merger->values.failed && add_keys(merger, &table, node, OURS) &&
                    add_keys(merger, &table, node, THEIRS) && add_keys(merger, &table, node, BASE);
    hash_map_free(&merger->arena.allocator, &table.by_key);
    if (!has_keys)
        return false;
    merged->entries.items = entries;
    for (size_t i = 0; i < table.count; i++) {
        const dictionary_entry *entry = merge_entry(merger, node, &table.keys[i]);
        if (entry)
            entries[merged->entries.count++] = *entry;
    }
    node->merged = (stored_struct){node->in[OURS].stored.shape, merged};
    return true;
}
