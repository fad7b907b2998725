#include "archive/container/container_entries.h"

#include "archive/folder/folder.h"
#include "base/replace.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_STEM = 100,
    LONGEST_EXTENSION = 16
};

/* Whole characters only, and none that Windows, macOS or a terminal would mind. */
static char *add_safely(char *out, const char *text, const char *end, size_t room)
{
    while (text < end) {
        uint32_t code;
        size_t length = text_character(text, &code);
        bool safe = length > 0 && !text_steers_a_terminal(code) && !(length == 1 && strchr("/\\:*?\"<>|", *text));
        size_t size = safe ? length : 1;
        if (size > room)
            break;
        out = mempcpy(out, safe ? text : "_", size);
        room -= size;
        text += MAX(length, 1);
    }
    return out;
}

void attachment_name(char name[ATTACHMENT_NAME_SIZE], uint64_t id, const char *label)
{
    if (!label || !*label)
        label = "unnamed";
    const char *end = label + strlen(label);
    const char *extension = strrchr(label, '.');
    if (!extension || end - extension > LONGEST_EXTENSION)
        extension = end;
    char *out = name + snprintf(name, ATTACHMENT_NAME_SIZE, ENTRY_ATTACHMENTS "%" PRIu64 "-", id);
    out = add_safely(out, label, extension, LONGEST_STEM);
    out = add_safely(out, extension, end, LONGEST_EXTENSION);
    if (out[-1] == '.' || out[-1] == ' ') /* which Windows would drop */
        out[-1] = '_';
    *out = '\0';
}

bool attachment_id(const char *name, uint64_t *id)
{
    if (!starts_with(name, ENTRY_ATTACHMENTS))
        return false;
    const char *digits = name + strlen(ENTRY_ATTACHMENTS);
    const char *next = digits;
    for (*id = 0; *next >= '0' && *next <= '9'; next++)
        if (__builtin_mul_overflow(*id, 10, id) || __builtin_add_overflow(*id, *next - '0', id))
            return false;
    return next > digits && *digits != '0' && *next == '-' && !strchr(next, '/');
}

bool name_is_own(const char *name)
{
    return text_equal(name, ENTRY_MIMETYPE) || text_equal(name, ENTRY_MANIFEST) || text_equal(name, ENTRY_OBJECTS) ||
           text_equal(name, ENTRY_TEXT) || text_equal(name, ATTACHMENTS_FOLDER);
}

bool name_is_scaffolding(const char *name)
{
    return starts_with(name, DRAFT_PREFIX) || starts_with(name, UNDO_FOLDER);
}

const char *name_top(char top[PATH_MAX], const char *name)
{
    size_t skipped = starts_with(name, ENTRY_ATTACHMENTS) ? strlen(ENTRY_ATTACHMENTS) : 0;
    snprintf(top, PATH_MAX, "%.*s", (int)(skipped + strcspn(name + skipped, "/")), name);
    return top;
}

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
    return word_equal(part->name, part->length, ((const entry *)value)->name);
}

static entry *find_part(const entry_set *set, const char *name, size_t length)
{
    return hash_map_find(&set->by_name, hash_bytes(0, name, length), has_name, &(name_part){name, length});
}

entry *entries_find(const entry_set *set, const char *name)
{
    return find_part(set, name, strlen(name));
}

static entry *insert(entry_set *set, const char *name, size_t length, sheaf_error **error)
{
    const sheaf_allocator *allocator = &set->arena.allocator;
    entry *made = arena_new(&set->arena, 1, sizeof *made);
    const char *copy = arena_strndup(&set->arena, name, length);
    if (set->arena.failed || !hash_map_reserve(allocator, &set->by_name, set->all.count + 1) ||
        !VECTOR_PUSH(allocator, set->all, made)) {
        fail_memory(error);
        return NULL;
    }
    made->name = copy;
    hash_map_add(allocator, &set->by_name, hash_bytes(0, name, length), made);
    return made;
}

static bool imply_folders(entry_set *set, const char *name, const char *title, sheaf_error **error)
{
    size_t length = strlen(name);
    for (const char *slash; (slash = memrchr(name, '/', length));) {
        length = (size_t)(slash - name);
        const entry *above = find_part(set, name, length);
        if (above)
            return !above->mode || S_ISDIR(above->mode) ||
                   fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: its entry %s lies below %s, which is no folder",
                        title, name, above->name);
        if (!insert(set, name, length, error))
            return false;
    }
    return true;
}

entry *entries_add(entry_set *set, const char *name, mode_t mode, const char *title, sheaf_error **error)
{
    entry *found = entries_find(set, name);
    if (!stays_inside(name)) {
        fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: the name of its entry \"%s\" leads outside it", title, name);
    } else if (!is_within_bounds(name)) {
        fail(error, SHEAF_ERROR_LIMIT, "%s has an entry with too long or too deep a name: %.100s...", title, name);
    } else if (found && (!S_ISDIR(mode) || (found->mode && !S_ISDIR(found->mode)))) {
        fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: it has two entries named %s", title, name);
    } else if (found || (imply_folders(set, name, title, error) && (found = insert(set, name, strlen(name), error)))) {
        found->mode = mode;
        return found;
    }
    return NULL;
}

static int rank(char character)
{
    return character == '\0' ? 0 : character == '/' ? 1 : 1 + (unsigned char)character;
}

static int by_walk(const void *first, const void *second)
{
    const char *a = (*(entry *const *)first)->name;
    const char *b = (*(entry *const *)second)->name;
    for (; *a && *a == *b; a++)
        b++;
    return rank(*a) - rank(*b);
}

void entries_sort(entry_set *set)
{
    if (set->all.count > 1)
        qsort(set->all.items, set->all.count, sizeof *set->all.items, by_walk);
}

void entries_free(entry_set *set)
{
    sheaf_allocator allocator = set->arena.allocator;
    EACH (item, set->all)
        blob_unref((*item)->content);
    memory_free(&allocator, set->all.items);
    hash_map_free(&allocator, &set->by_name);
    arena_free(&set->arena);
    *set = (entry_set){.arena.allocator = allocator};
}
