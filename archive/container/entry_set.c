#include "archive/container/entry_set.h"

#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>

static bool stays_inside(const char *name)
{
    for (const char *part = name;; part++) {
        size_t length = strcspn(part, "/");
        if (length <= 2 && strspn(part, ".") == length)
            return false;
        part += length;
        if (!*part)
            return true;
    }
}

static bool is_within_bounds(const char *name)
{
    size_t depth = 1;
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++)
        depth++;
    return depth <= DEEPEST_ENTRY && strlen(name) < PATH_MAX;
}

typedef struct name_part {
    const char *name;
    size_t length;
} name_part;

static bool has_name(const void *value, const void *wanted)
{
    const name_part *part = wanted;
    return word_equal(part->name, part->length, ((const container_entry *)value)->name);
}

static container_entry *find_part(const entry_set *set, const char *name, size_t length)
{
    return hash_map_find(&set->by_name, hash_bytes(0, name, length), has_name, &(name_part){name, length});
}

container_entry *entries_find(const entry_set *set, const char *name)
{
    return find_part(set, name, strlen(name));
}

static container_entry *insert(entry_set *set, const char *name, size_t length, sheaf_error **error)
{
    const sheaf_allocator *allocator = &set->arena.allocator;
    container_entry *made = arena_new(&set->arena, 1, sizeof *made);
    const char *copy = arena_strndup(&set->arena, name, length);
    if (set->arena.failed || !hash_map_reserve(allocator, &set->by_name, set->all.count + 1)) {
        fail_memory(error);
        return NULL;
    }
    if (!VECTOR_PUSH(allocator, set->all, made)) {
        fail_memory(error);
        return NULL;
    }
    made->name = copy;
    hash_map_add(allocator, &set->by_name, hash_bytes(0, name, length), made);
    return made;
}

static bool reserve_folders_above(entry_set *set, const char *name, const char *subject, sheaf_error **error)
{
    size_t length = strlen(name);
    for (const char *slash; (slash = memrchr(name, '/', length));) {
        length = (size_t)(slash - name);
        const container_entry *above = find_part(set, name, length);
        if (above && (!above->mode || S_ISDIR(above->mode)))
            return true;
        if (above)
            return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: its entry %s lies below %s, which is no folder",
                        subject, name, above->name);
        if (!insert(set, name, length, error))
            return false;
    }
    return true;
}

static bool check_name(const char *name, const char *subject, sheaf_error **error)
{
    if (!stays_inside(name))
        return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: the name of its entry \"%s\" leads outside it", subject,
                    name);
    if (!is_within_bounds(name))
        return fail(error, SHEAF_ERROR_LIMIT, "%s has an entry with too long or too deep a name: %.100s...", subject,
                    name);
    return true;
}

container_entry *entries_add(entry_set *set, const char *name, mode_t mode, const char *subject, sheaf_error **error)
{
    if (!check_name(name, subject, error))
        return NULL;
    container_entry *entry = entries_find(set, name);
    /* Only a folder may be named twice, or after other names have implied it. */
    if (entry && (!S_ISDIR(mode) || (entry->mode && !S_ISDIR(entry->mode)))) {
        fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: it has two entries named %s", subject, name);
        return NULL;
    }
    if (!entry) {
        if (!reserve_folders_above(set, name, subject, error))
            return NULL;
        entry = insert(set, name, strlen(name), error);
        if (!entry)
            return NULL;
    }
    entry->mode = mode;
    return entry;
}

/* A slash sorts before every other character, so that a folder's contents directly follow it. */
static int sort_key(char character)
{
    if (character == '\0')
        return 0;
    return character == '/' ? 1 : 1 + (unsigned char)character;
}

static int in_walk_order(const void *first, const void *second)
{
    const char *a = (*(container_entry *const *)first)->name;
    const char *b = (*(container_entry *const *)second)->name;
    for (; *a && *a == *b; a++)
        b++;
    return sort_key(*a) - sort_key(*b);
}

void entries_sort(entry_set *set)
{
    if (set->all.count > 1)
        qsort(set->all.items, set->all.count, sizeof *set->all.items, in_walk_order);
}

void entries_free(entry_set *set)
{
    sheaf_allocator allocator = set->arena.allocator;
    EACH (entry, set->all)
        blob_unref((*entry)->content);
    memory_free(&allocator, set->all.items);
    hash_map_free(&allocator, &set->by_name);
    arena_free(&set->arena);
    *set = (entry_set){.arena.allocator = allocator};
}
