/* From the records of a zip to the entries of a package, undoing what tools do when they zip a package again. */
#include "archive/container/container_source.h"

#include <inttypes.h>

static bool read_records(package *source, uint64_t count, sheaf_error **error)
{
    while (source->records.count < count) {
        zip_record record;
        if (!zip_reader_next(source->zip, &source->entries.arena, &record, error))
            return false;
        source->stored_total += record.stored_size;
        if (source->stored_total > blob_size(source->whole))
            return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: its entries overlap", source->title);
        if (record.method != ZIP_STORED && record.size > source->limits.inflated - source->inflated_total)
            return fail(error, SHEAF_ERROR_LIMIT,
                        "%s expands to more than the limit of %" PRIu64 " bytes (sheaf_limits.inflated)", source->title,
                        source->limits.inflated);
        source->inflated_total += record.method != ZIP_STORED ? record.size : 0;
        if (!VECTOR_PUSH(&source->allocator, source->records, record))
            return fail_memory(error);
    }
    return true;
}

/* With slashes for backslashes, and without "./", doubled slashes or a final one. */
static const char *tidy_name(memory_arena *arena, const char *spelt)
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

static bool is_debris(const char *name)
{
    return !*name || text_equal(name, "__MACOSX") || starts_with(name, "__MACOSX/");
}

/* The folder that holds every file, with its slash: the start of one of the names. */
static const char *find_wrapper(const package *source, const char **names, size_t *length)
{
    const char *wrapper = NULL;
    *length = 0;
    for (size_t i = 0; i < source->records.count; i++) {
        if (S_ISDIR(source->records.items[i].mode) || is_debris(names[i]) || text_equal(names[i], ".DS_Store"))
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

static bool add_records(package *source, size_t first, sheaf_error **error)
{
    memory_arena *arena = &source->entries.arena;
    const char **names = arena_new(arena, source->records.count, sizeof *names);
    for (size_t i = 0; names && i < source->records.count; i++)
        names[i] = tidy_name(arena, source->records.items[i].name);
    if (!names || arena->failed)
        return fail_memory(error);
    size_t length;
    const char *wrapper = find_wrapper(source, names, &length);
    for (size_t i = first; i < source->records.count; i++) {
        if (is_debris(names[i]) || strncmp(names[i], wrapper, length) != 0 || name_is_scaffolding(names[i] + length))
            continue;
        entry *item =
            entries_add(&source->entries, names[i] + length, source->records.items[i].mode, source->title, error);
        if (!item)
            return false;
        item->record = i;
    }
    return true;
}

bool package_list_zip(package *source, bool all, sheaf_error **error)
{
    uint64_t count = zip_reader_count(source->zip);
    size_t first = source->records.count;
    if (!read_records(source, MIN(count, 2), error))
        return false;
    const zip_record *records = source->records.items;
    bool as_saved =
        count > 2 && text_equal(records[0].name, ENTRY_MIMETYPE) && text_equal(records[1].name, ENTRY_MANIFEST);
    return ((as_saved && !all) || read_records(source, count, error)) &&
           (first == source->records.count || add_records(source, first, error));
}
