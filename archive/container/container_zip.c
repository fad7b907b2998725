/* Undoes what other tools do when they zip a container again: they respell names, add their own, and wrap a folder
 * around it all. */
#include "archive/container/container_zip.h"

#include "archive/container/container_source.h"
#include "archive/zip/zip_entry.h"
#include "archive/zip/zip_names.h"
#include "base/error.h"
#include "base/text.h"

#include <inttypes.h>

enum {
    FIRST_ENTRIES = 5 /* the mimetype, the manifest, the objects, and the places of the preview and the thumbnail */
};

/* Bounds what reading every entry may cost. */
static bool count_bytes(container *source, const zip_entry_info *info, sheaf_error **error)
{
    zip_entry_info within = zip_entry_within(info, blob_size(source->file_bytes));
    source->stored_total += within.stored_size;
    /* Twice, since one entry with a damaged size may claim all of the file. */
    if (source->stored_total / 2 > blob_size(source->file_bytes))
        return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: its entries overlap", source->subject);
    if (within.method == ZIP_STORED)
        return true;
    if (within.size > source->limits.inflated - source->inflated_total)
        return fail(error, SHEAF_ERROR_LIMIT,
                    "%s expands to more than the limit of %" PRIu64 " bytes (sheaf_limits.inflated)", source->subject,
                    source->limits.inflated);
    source->inflated_total += within.size;
    return true;
}

static bool read_directory(container *source, uint64_t count, sheaf_error **error)
{
    while (source->zip_directory.count < count) {
        zip_entry_info info;
        if (!zip_reader_next(source->zip, &source->entries.arena, &info, error))
            return false;
        if (!count_bytes(source, &info, error))
            return false;
        if (!VECTOR_PUSH(&source->allocator, source->zip_directory, info))
            return fail_memory(error);
    }
    return true;
}

/* With slashes for the backslashes that stand for them, and without "./", doubled slashes or a final one. */
static const char *normalise_name(memory_arena *arena, const zip_entry_info *info)
{
    const char *spelt = info->name;
    char *name = arena_new(arena, strlen(spelt) + 1, 1);
    if (!name)
        return "";
    char *end = name;
    if (*spelt == '/' || *spelt == '\\')
        *end++ = '/';
    while (*spelt) {
        size_t length = zip_name_part_length(spelt, info->flags);
        if (length > 1 || (length == 1 && *spelt != '.')) {
            if (end > name && end[-1] != '/')
                *end++ = '/';
            end = mempcpy(end, spelt, length);
        }
        spelt += length + (spelt[length] != '\0');
    }
    return name;
}

/* What file browsers leave in any folder, and so also beside the one that wraps a container. */
static bool is_litter(const char *name)
{
    static const char *const names[] = {".DS_Store", "desktop.ini", "Desktop.ini", "Thumbs.db", "thumbs.db"};
    const char *last_part = basename(name);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal(last_part, names[i]))
            return true;
    return starts_with(last_part, "._");
}

/* Finds the folder that holds every file. It is the first `*length` bytes of the result, with its slash. That may
 * still be a backslash, which was taken for half of a character, but only a folder's name is common to all. */
static const char *find_wrapper(const container *source, const char **names, size_t *length)
{
    const char *wrapper = NULL;
    *length = 0;
    for (size_t i = 0; i < source->zip_directory.count; i++) {
        if (S_ISDIR(source->zip_directory.items[i].mode) || name_is_ignored_in_zip(names[i]) || is_litter(names[i]))
            continue;
        size_t shared = wrapper ? 0 : strlen(names[i]);
        while (shared < *length && wrapper[shared] == names[i][shared])
            shared++;
        wrapper = names[i];
        while (shared > 0 && wrapper[shared - 1] != '/' && wrapper[shared - 1] != '\\')
            shared--;
        *length = shared;
    }
    return wrapper ? wrapper : "";
}

const char **container_zip_names(container *source, sheaf_error **error)
{
    memory_arena *arena = &source->entries.arena;
    const char **names = arena_new(arena, source->zip_directory.count, sizeof *names);
    for (size_t i = 0; names && i < source->zip_directory.count; i++)
        names[i] = normalise_name(arena, &source->zip_directory.items[i]);
    if (!names || arena->failed) {
        fail_memory(error);
        return NULL;
    }
    size_t length;
    const char *wrapper = find_wrapper(source, names, &length);
    for (size_t i = 0; i < source->zip_directory.count; i++) {
        bool is_inside = strncmp(names[i], wrapper, length) == 0 && names[i][length];
        bool counts = is_inside && !name_is_ignored_in_zip(names[i]) && !name_is_temporary(names[i] + length);
        names[i] = counts ? names[i] + length : NULL;
    }
    return names;
}

static bool add_entries(container *source, size_t first, sheaf_error **error)
{
    const char **names = container_zip_names(source, error);
    if (!names)
        return false;
    for (size_t i = first; i < source->zip_directory.count; i++) {
        if (!names[i])
            continue;
        container_entry *entry =
            entries_add(&source->entries, names[i], source->zip_directory.items[i].mode, source->subject, error);
        if (!entry)
            return false;
        entry->zip_index = i;
    }
    return true;
}

/* Whether it starts as Sheaf writes a zip. Then no folder wraps it, and its first entries are found without the rest.
 */
static bool starts_as_saved(const container *source, uint64_t count)
{
    const zip_entry_info *first = source->zip_directory.items;
    return count > FIRST_ENTRIES && text_equal(first[0].name, ENTRY_MIMETYPE) &&
           text_equal(first[1].name, ENTRY_MANIFEST);
}

bool container_list_zip(container *source, bool all, sheaf_error **error)
{
    uint64_t count = zip_reader_count(source->zip);
    size_t first_new = source->zip_directory.count;
    if (!read_directory(source, MIN(count, FIRST_ENTRIES), error))
        return false;
    bool needs_rest = all || !starts_as_saved(source, count);
    if (needs_rest && !read_directory(source, count, error))
        return false;
    if (first_new == source->zip_directory.count)
        return true;
    return add_entries(source, first_new, error);
}
