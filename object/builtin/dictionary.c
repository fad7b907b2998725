/* A dictionary is a list of entries. Its index is only an aid: where memory is short it goes, and the entries are
 * searched. */
#include "base/error.h"
#include "base/text.h"
#include "catalog/builtin_module.h"
#include "object/doc.h"

typedef struct search {
    const sheaf_dictionary *dictionary;
    const char *key;
} search;

static const sheaf_allocator *allocator_of(const sheaf_dictionary *dictionary)
{
    return doc_allocator(sheaf_doc_of(dictionary));
}

/* A file may hold a NULL key, and several keys that are equal. */
static uint64_t hash_at(const sheaf_dictionary *dictionary, size_t index)
{
    const char *key = dictionary->entries.items[index].key;
    return key ? hash_text(0, key) : 0;
}

static bool has_key(const void *position, const void *wanted)
{
    const search *goal = wanted;
    const char *key = sheaf_dictionary_key(goal->dictionary, (uintptr_t)position - 1);
    return key && text_equal(key, goal->key);
}

static void *position_of(size_t index)
{
    return (void *)(index + 1);
}

static bool is_indexed(const sheaf_dictionary *dictionary)
{
    return dictionary->index.count == dictionary->entries.count;
}

static dictionary_entry *find(const sheaf_dictionary *dictionary, const char *key)
{
    search goal = {dictionary, key};
    if (is_indexed(dictionary)) {
        uintptr_t position = (uintptr_t)hash_map_find(&dictionary->index, hash_text(0, key), has_key, &goal);
        return position ? &dictionary->entries.items[position - 1] : NULL;
    }
    for (size_t i = 0; i < dictionary->entries.count; i++)
        if (has_key(position_of(i), &goal))
            return &dictionary->entries.items[i];
    return NULL;
}

static void dictionary_drop_index(void *object)
{
    sheaf_dictionary *dictionary = object;
    hash_map_free(allocator_of(dictionary), &dictionary->index);
}

static void dictionary_reindex(void *object)
{
    sheaf_dictionary *dictionary = object;
    dictionary_drop_index(dictionary);
    dictionary->has_twins = false;
    const sheaf_allocator *allocator = allocator_of(dictionary);
    if (!hash_map_reserve(allocator, &dictionary->index, dictionary->entries.count))
        return;
    for (size_t i = 0; i < dictionary->entries.count; i++) {
        /* Entries that can never be found are filed apart, so that many of them do not make one long chain. */
        search goal = {dictionary, dictionary->entries.items[i].key};
        uint64_t hash = hash_at(dictionary, i);
        bool hidden = !goal.key || hash_map_find(&dictionary->index, hash, has_key, &goal);
        dictionary->has_twins |= hidden;
        hash_map_add(allocator, &dictionary->index, hidden ? i : hash, position_of(i));
    }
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
        dictionary_reindex(dictionary);
    }
}

const builtin_operations dictionary_operations = {
    .class_name = "sheaf_dictionary",
    .did_open = dictionary_reindex,
    .did_edit = dictionary_drop_index,
    .finalize = dictionary_drop_index,
    .detach = remove_entries_for,
};

sheaf_dictionary *sheaf_dictionary_new(sheaf_doc *doc, sheaf_error **error)
{
    return sheaf_new_for(builtin_entry(), doc, dictionary_operations.class_name, 0, error);
}

void *sheaf_dictionary_get(const sheaf_dictionary *dictionary, const char *key)
{
    const dictionary_entry *entry = find(dictionary, key);
    return entry ? entry->value : NULL;
}

bool sheaf_dictionary_set(sheaf_dictionary *dictionary, const char *key, void *object, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_of(dictionary);
    if (object && !heap_has_object(&doc->heap, object))
        return fail(error, SHEAF_ERROR_USAGE, "the value for \"%s\" is not an object of the dictionary's document",
                    key);
    if (!is_indexed(dictionary))
        dictionary_reindex(dictionary);
    dictionary_entry *entry = find(dictionary, key);
    if (entry) {
        entry->value = object;
        return true;
    }
    bool indexed = is_indexed(dictionary);
    size_t index = dictionary->entries.count;
    const char *copy = sheaf_strdup(doc, key);
    if (!copy || !SHEAF_APPEND(doc, dictionary->entries, (dictionary_entry){copy, object}))
        return fail_memory(error);
    if (!indexed ||
        !hash_map_add(doc_allocator(doc), &dictionary->index, hash_at(dictionary, index), position_of(index)))
        dictionary_drop_index(dictionary);
    return true;
}

bool sheaf_dictionary_remove(sheaf_dictionary *dictionary, const char *key)
{
    dictionary_entry *entry = find(dictionary, key);
    if (!entry)
        return false;
    size_t index = (size_t)(entry - dictionary->entries.items), last = dictionary->entries.count - 1;
    bool indexed = is_indexed(dictionary) && !dictionary->has_twins;
    hash_map_remove(&dictionary->index, hash_at(dictionary, index), position_of(index));
    hash_map_remove(&dictionary->index, hash_at(dictionary, last), position_of(last));
    *entry = dictionary->entries.items[last];
    dictionary->entries.count--;
    if (indexed && index < last)
        hash_map_add(allocator_of(dictionary), &dictionary->index, hash_at(dictionary, index), position_of(index));
    if (!indexed)
        dictionary_reindex(dictionary);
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
