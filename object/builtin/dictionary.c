/* A dictionary is a list of entries, with an index from the hash of each key to the entry's position. The index is
 * only an aid: where memory is short it goes, and the entries are searched. */
#include "base/error.h"
#include "base/text.h"
#include "catalog/builtin_module.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/doc.h"

#include <assert.h>

typedef struct key_search {
    const sheaf_dictionary *dictionary;
    const char *key;
} key_search;

static const sheaf_allocator *allocator_of(const sheaf_dictionary *dictionary)
{
    return doc_allocator(sheaf_doc_of(dictionary));
}

/* What the index holds for an entry. It is never NULL. */
static void *position_of(size_t index)
{
    return (void *)(index + 1);
}

/* A file may hold a NULL key. */
static uint64_t hash_at(const sheaf_dictionary *dictionary, size_t index)
{
    const char *key = dictionary->entries.items[index].key;
    return key ? hash_text(0, key) : 0;
}

static bool has_key(const void *position, const void *wanted)
{
    const key_search *search = wanted;
    const char *key = sheaf_dictionary_key(search->dictionary, (uintptr_t)position - 1);
    return key && text_equal(key, search->key);
}

static bool is_indexed(const sheaf_dictionary *dictionary)
{
    return dictionary->index.count == dictionary->entries.count;
}

static dictionary_entry *find_entry(const sheaf_dictionary *dictionary, const char *key)
{
    key_search search = {dictionary, key};
    if (is_indexed(dictionary)) {
        uintptr_t position = (uintptr_t)hash_map_find(&dictionary->index, hash_text(0, key), has_key, &search);
        return position ? &dictionary->entries.items[position - 1] : NULL;
    }
    for (size_t i = 0; i < dictionary->entries.count; i++)
        if (has_key(position_of(i), &search))
            return &dictionary->entries.items[i];
    return NULL;
}

static bool index_entry(sheaf_dictionary *dictionary, size_t index)
{
    return hash_map_add(allocator_of(dictionary), &dictionary->index, hash_at(dictionary, index), position_of(index));
}

static void unindex_entry(sheaf_dictionary *dictionary, size_t index)
{
    hash_map_remove(&dictionary->index, hash_at(dictionary, index), position_of(index));
}

static void drop_index(void *object)
{
    sheaf_dictionary *dictionary = object;
    hash_map_free(allocator_of(dictionary), &dictionary->index);
}

static void rebuild_index(void *object)
{
    sheaf_dictionary *dictionary = object;
    drop_index(dictionary);
    dictionary->has_twins = false;
    const sheaf_allocator *allocator = allocator_of(dictionary);
    if (!hash_map_reserve(allocator, &dictionary->index, dictionary->entries.count))
        return;
    for (size_t i = 0; i < dictionary->entries.count; i++) {
        if (i + HASH_MAP_LOOK_AHEAD < dictionary->entries.count)
            hash_map_prefetch(&dictionary->index, hash_at(dictionary, i + HASH_MAP_LOOK_AHEAD));
        key_search search = {dictionary, dictionary->entries.items[i].key};
        uint64_t hash = hash_at(dictionary, i);
        /* An entry with no key, or with that of an earlier one, can never be found. It is filed under its index, so
         * that many of them do not make one long chain. */
        if (!search.key || hash_map_find(&dictionary->index, hash, has_key, &search)) {
            dictionary->has_twins = true;
            hash = i;
        }
        hash_map_add(allocator, &dictionary->index, hash, position_of(i));
    }
    assert(is_indexed(dictionary));
}

static void remove_entries_for(void *object, const object_set *detached)
{
    sheaf_dictionary *dictionary = object;
    size_t kept = 0;
    EACH (entry, dictionary->entries)
        if (!object_set_position(detached, entry->value))
            dictionary->entries.items[kept++] = *entry;
    if (kept < dictionary->entries.count) {
        dictionary->entries.count = kept;
        rebuild_index(dictionary);
    }
}

const builtin_operations dictionary_operations = {
    .class_name = "sheaf_dictionary",
    .did_open = rebuild_index,
    .did_edit = drop_index,
    .finalize = drop_index,
    .detach = remove_entries_for,
};

sheaf_dictionary *sheaf_dictionary_new(sheaf_doc *doc, sheaf_error **error)
{
    return sheaf_new_for(builtin_entry(), doc, dictionary_operations.class_name, 0, error);
}

void *sheaf_dictionary_get(const sheaf_dictionary *dictionary, const char *key)
{
    const dictionary_entry *entry = find_entry(dictionary, key);
    return entry ? entry->value : NULL;
}

bool sheaf_dictionary_has(const sheaf_dictionary *dictionary, const char *key)
{
    return find_entry(dictionary, key) != NULL;
}

static bool add_entry(sheaf_dictionary *dictionary, const char *key, void *object, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_of(dictionary);
    bool was_indexed = is_indexed(dictionary);
    const char *copy = sheaf_strdup(doc, key);
    if (!copy)
        return fail_memory(error);
    if (!SHEAF_APPEND(doc, dictionary->entries, (dictionary_entry){copy, object}))
        return fail_memory(error);
    if (was_indexed)
        index_entry(dictionary, dictionary->entries.count - 1);
    if (!is_indexed(dictionary))
        drop_index(dictionary);
    return true;
}

bool sheaf_dictionary_set(sheaf_dictionary *dictionary, const char *key, void *object, sheaf_error **error)
{
    if (object && !heap_has_object(&sheaf_doc_of(dictionary)->heap, object))
        return fail(error, SHEAF_ERROR_USAGE, "the value for \"%s\" is not an object of the dictionary's document",
                    key);
    if (!is_indexed(dictionary))
        rebuild_index(dictionary);
    dictionary_entry *entry = find_entry(dictionary, key);
    if (!entry)
        return add_entry(dictionary, key, object, error);
    entry->value = object;
    return true;
}

bool sheaf_dictionary_remove(sheaf_dictionary *dictionary, const char *key)
{
    dictionary_entry *entry = find_entry(dictionary, key);
    if (!entry)
        return false;
    size_t index = (size_t)(entry - dictionary->entries.items), last = dictionary->entries.count - 1;
    /* Where keys repeat, the removal may uncover an entry that could not be found before. */
    bool can_update_index = is_indexed(dictionary) && !dictionary->has_twins;
    unindex_entry(dictionary, index);
    unindex_entry(dictionary, last);
    *entry = dictionary->entries.items[last];
    dictionary->entries.count--;
    if (!can_update_index)
        rebuild_index(dictionary);
    else if (index < last)
        index_entry(dictionary, index);
    return true;
}

size_t sheaf_dictionary_count(const sheaf_dictionary *dictionary)
{
    return dictionary->entries.count;
}

const char *sheaf_dictionary_key(const sheaf_dictionary *dictionary, size_t index)
{
    return index < dictionary->entries.count ? dictionary->entries.items[index].key : NULL;
}

void *sheaf_dictionary_value(const sheaf_dictionary *dictionary, size_t index)
{
    return index < dictionary->entries.count ? dictionary->entries.items[index].value : NULL;
}
