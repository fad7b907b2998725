/* Undoes what other tools do when they zip a container again: they respell names, add their own, and wrap a folder
 * around it all. */
#include "archive/container/container_zip.h"

#include "archive/container/container_source.h"
#include "base/error.h"
#include "base/text.h"

#include <inttypes.h>

static bool read_directory(container *source, uint64_t count, sheaf_error **error)
{
    while (source->zip_directory.count < count) {
        zip_entry_info info;
        if (!zip_reader_next(source->zip, &source->entries.arena, &info, error))
            return false;
        source->stored_total += info.stored_size;
        if (source->stored_total > blob_size(source->file_bytes))
            return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: its entries overlap", source->subject);
        if (info.method != ZIP_STORED && info.size > source->limits.inflated - source->inflated_total)
            return fail(error, SHEAF_ERROR_LIMIT,
                        "%s expands to more than the limit of %" PRIu64 " bytes (sheaf_limits.inflated)",
                        source->subject, source->limits.inflated);
        source->inflated_total += info.method != ZIP_STORED ? info.size : 0;
        if (!VECTOR_PUSH(&source->allocator, source->zip_directory, info))
            return fail_memory(error);
    }
    return true;
}

/* With slashes for backslashes, and without "./", doubled slashes or a final one. */
static const char *normalise_name(memory_arena *arena, const char *spelt)
{
    char *name = arena_new(arena, strlen(spelt) + 1, 1);
    if (!name)
        return "";
    char *end = name;
    if (*spelt == '/' || *spelt == '\\')
        *end++ = '/';
    while (*spelt) {
        size_t length = strcspn(spelt, "/\\");
        if (length > 1 || (length == 1 && *spelt != '.')) {
            if (end > name && end[-1] != '/')
                *end++ = '/';
            end = mempcpy(end, spelt, length);
        }
        spelt += length + (spelt[length] != '\0');
    }
    return name;
}

static bool is_ignored(const char *name)
{
    return !*name || text_equal(name, "__MACOSX") || starts_with(name, "__MACOSX/");
}

/* Finds the folder that holds every file. It is the first `*length` bytes of the result, with its slash. */
static const char *find_wrapper(const container *source, const char **names, size_t *length)
{
    const char *wrapper = NULL;
    *length = 0;
    for (size_t i = 0; i < source->zip_directory.count; i++) {
        if (S_ISDIR(source->zip_directory.items[i].mode) || is_ignored(names[i]) || text_equal(names[i], ".DS_Store"))
            continue;
        size_t shared = wrapper ? 0 : strlen(names[i]);
        while (shared < *length && wrapper[shared] == names[i][shared])
            shared++;
        wrapper = names[i];
        while (shared > 0 && wrapper[shared - 1] != '/')
            shared--;
        *length = shared;
    }
    return wrapper ? wrapper : "";
}

static bool add_entries(container *source, size_t first, sheaf_error **error)
{
    memory_arena *arena = &source->entries.arena;
    const char **names = arena_new(arena, source->zip_directory.count, sizeof *names);
    for (size_t i = 0; names && i < source->zip_directory.count; i++)
        names[i] = normalise_name(arena, source->zip_directory.items[i].name);
    if (!names || arena->failed)
        return fail_memory(error);
    size_t length;
    const char *wrapper = find_wrapper(source, names, &length);
    for (size_t i = first; i < source->zip_directory.count; i++) {
        if (is_ignored(names[i]) || strncmp(names[i], wrapper, length) != 0 || name_is_temporary(names[i] + length))
            continue;
        container_entry *entry = entries_add(&source->entries, names[i] + length, source->zip_directory.items[i].mode,
                                             source->subject, error);
        if (!entry)
            return false;
        entry->zip_index = i;
    }
    return true;
}

/* Whether it starts as Sheaf writes a zip. Then no folder wraps it, and the manifest is found without the rest. */
static bool starts_as_saved(const container *source, uint64_t count)
{
    const zip_entry_info *first = source->zip_directory.items;
    return count > 2 && text_equal(first[0].name, ENTRY_MIMETYPE) && text_equal(first[1].name, ENTRY_MANIFEST);
}

bool container_list_zip(container *source, bool all, sheaf_error **error)
{
    uint64_t count = zip_reader_count(source->zip);
    size_t first_new = source->zip_directory.count;
    if (!read_directory(source, MIN(count, 2), error))
        return false;
    bool needs_rest = all || !starts_as_saved(source, count);
    if (needs_rest && !read_directory(source, count, error))
        return false;
    if (first_new == source->zip_directory.count)
        return true;
    return add_entries(source, first_new, error);
}
