#include "archive/recover/zip_survey.h"

#include "archive/container/entry_names.h"
#include "archive/recover/blob_search.h"
#include "base/cursor.h"
#include "base/text.h"

#include <inttypes.h>

enum {
    LONGEST_NAME = 1024, /* with the extra fields of zip64; what follows those does not matter here */
    DESCRIPTOR_SIZE = 16,
    DESCRIPTOR64_SIZE = 24,
    MOST_PER_ENTRY = 8 /* headers and records, those of attached zips included */
};

typedef struct data_descriptor {
    uint32_t crc;
    uint64_t stored_size, size, end;
} data_descriptor;

typedef struct directory_record {
    zip_entry_info info;
    uint64_t position;
} directory_record;

/* What the end record says, if the file ends in one of its own. */
typedef struct zip_end {
    bool is_found;
    uint64_t count, directory; /* where that lies */
    uint64_t removed;          /* how many bytes are missing before it */
} zip_end;

typedef struct zip_scan {
    zip_survey *survey;
    memory_arena *arena;
    hash_map headers;     /* surveyed entries, by the offsets of their local headers */
    hash_map descriptors; /* by the offsets of the bytes that they follow */
    hash_map taken;       /* the entries that the first header leads to, by their offsets */
    VECTOR(directory_record) records;
    uint64_t found; /* headers, descriptors and records */
    zip_end end;
} zip_scan;

/* ---- Whatever has a signature ---- */

/* Replaces the numbers that stand for larger ones. */
static void read_zip64_field(cursor fields, zip_entry_info *info)
{
    while (fields.left >= ZIP_FIELD_HEADER_SIZE) {
        uint64_t id = cursor_number(&fields, 2), size = cursor_number(&fields, 2);
        cursor field = {cursor_take(&fields, (size_t)size), .left = (size_t)size};
        if (fields.failed)
            return;
        uint64_t *numbers[] = {&info->size, &info->stored_size, &info->offset};
        for (size_t i = 0; id == ZIP_FIELD_ZIP64 && i < COUNT_OF(numbers); i++)
            if (*numbers[i] == UINT32_MAX && field.left >= sizeof(uint64_t))
                *numbers[i] = cursor_number(&field, sizeof(uint64_t));
    }
}

/* What a local header and a directory record have in common, from the flags on. */
static zip_entry_info read_common(cursor *in, size_t *name_size, size_t *fields_size)
{
    zip_entry_info info = {.flags = (unsigned)cursor_number(in, 2)};
    info.method = (unsigned)cursor_number(in, 2);
    cursor_take(in, 4);
    info.crc = (uint32_t)cursor_number(in, 4);
    info.stored_size = cursor_number(in, 4);
    info.size = cursor_number(in, 4);
    *name_size = (size_t)cursor_number(in, 2);
    *fields_size = (size_t)cursor_number(in, 2);
    return info;
}

/* False if it is no entry that Sheaf could read. */
static bool read_name(zip_scan *scan, cursor *in, size_t name_size, size_t fields_size, zip_entry_info *info)
{
    const char *name = (const char *)cursor_take(in, name_size);
    if (!name || name_size == 0 || memchr(name, 0, name_size) || info->flags & ZIP_FLAG_ENCRYPTED ||
        (info->method != ZIP_STORED && info->method != ZIP_DEFLATED))
        return false;
    info->name = arena_strndup(scan->arena, name, name_size);
    if (name[name_size - 1] == '/' || S_ISDIR(info->mode))
        info->mode = S_IFDIR | 0755;
    read_zip64_field((cursor){in->next, .left = MIN(in->left, fields_size)}, info);
    scan->found++;
    return true;
}

static void index_by(zip_scan *scan, hash_map *map, uint64_t key, void *value)
{
    if (value && !hash_map_get(map, key) && !hash_map_add(&scan->arena->allocator, map, key, value))
        scan->arena->failed = true;
}

static void note_stray(zip_scan *scan, surveyed_entry *entry, uint64_t id)
{
    surveyed_entry *first = hash_map_get(&scan->survey->strays, id);
    if (!first) {
        index_by(scan, &scan->survey->strays, id, entry);
        return;
    }
    entry->same_id = first->same_id;
    first->same_id = entry;
}

static void note_header(zip_scan *scan, cursor *in, uint64_t position)
{
    size_t name_size, fields_size;
    cursor_take(in, 2);
    surveyed_entry found = {.info = read_common(in, &name_size, &fields_size)};
    found.info.mode = PLAIN_FILE;
    if (!read_name(scan, in, name_size, fields_size, &found.info))
        return;
    found.info.offset = position;
    found.start = MIN(position + ZIP_LOCAL_HEADER_SIZE + name_size + fields_size, blob_size(scan->survey->file));
    surveyed_entry *entry = arena_copy(scan->arena, &found, 1, sizeof found);
    index_by(scan, &scan->headers, position, entry);
    uint64_t id;
    bool is_attachment = entry && attachment_id(entry->info.name, &id);
    if (is_attachment)
        note_stray(scan, entry, id);
    if (is_attachment || (position > 0 && text_equal(found.info.name, ENTRY_MIMETYPE)))
        scan->survey->objects_limit = MIN(scan->survey->objects_limit, position);
}

static void note_record(zip_scan *scan, cursor *in, uint64_t position)
{
    size_t name_size, fields_size;
    bool is_from_unix = cursor_number(in, 2) >> 8 == ZIP_UNIX;
    cursor_take(in, 2);
    zip_entry_info info = read_common(in, &name_size, &fields_size);
    cursor_take(in, 6);
    mode_t mode = (mode_t)(cursor_number(in, 4) >> 16);
    info.mode = PLAIN_FILE;
    if (is_from_unix && (S_ISREG(mode) || S_ISLNK(mode) || S_ISDIR(mode)))
        info.mode = mode & (S_IFMT | ACCESSPERMS);
    info.offset = cursor_number(in, 4);
    if (read_name(scan, in, name_size, fields_size, &info) &&
        !VECTOR_PUSH(&scan->arena->allocator, scan->records, (directory_record){info, position}))
        scan->arena->failed = true;
}

/* Nothing in it says how wide its sizes are, but only one reading leads back to the start of an entry's bytes. */
static void note_descriptor(zip_scan *scan, cursor *in, uint64_t position)
{
    uint32_t crc = (uint32_t)cursor_number(in, 4);
    cursor wide = *in;
    data_descriptor found = {crc, .stored_size = cursor_number(in, 4), .end = position + DESCRIPTOR_SIZE};
    found.size = cursor_number(in, 4);
    if (in->failed)
        return;
    data_descriptor found64 = {crc, .stored_size = cursor_number(&wide, 8), .end = position + DESCRIPTOR64_SIZE};
    found64.size = cursor_number(&wide, 8);
    bool is_wide = !wide.failed && found64.stored_size <= position && found64.size >> 48 == 0 &&
                   (found64.stored_size > 0 || found64.size == 0);
    if (is_wide)
        found = found64;
    scan->found++;
    if (found.stored_size <= position)
        index_by(scan, &scan->descriptors, position - found.stored_size,
                 arena_copy(scan->arena, &found, 1, sizeof found));
}

/* An attached zip's end record puts its directory earlier than it lies. */
static void read_end(shared_blob *file, cursor *in, uint64_t position, zip_end *found)
{
    cursor_take(in, 6);
    uint64_t count = cursor_number(in, 2), size = cursor_number(in, 4), offset = cursor_number(in, 4);
    uint64_t end = position + ZIP_END_SIZE + cursor_number(in, 2);
    bool is_zip64 = count == UINT16_MAX || offset == UINT32_MAX;
    if (!in->failed && !is_zip64 && end == blob_size(file) && size <= position && position - size <= offset)
        *found = (zip_end){true, count, position - size, offset - (position - size)};
}

bool zip_lacks_bytes(shared_blob *file, bool *lacks_bytes, sheaf_error **error)
{
    uint8_t bytes[ZIP_END_SIZE];
    size_t size = sizeof bytes;
    uint64_t position = blob_size(file) - MIN(blob_size(file), size);
    if (!blob_read_up_to(file, position, bytes, &size, error))
        return false;
    cursor in = {bytes, .left = size};
    zip_end end = {0};
    if (cursor_number(&in, 4) == ZIP_END)
        read_end(file, &in, position, &end);
    *lacks_bytes = end.removed > 0;
    return true;
}

static bool note_signature(zip_scan *scan, const blob_search *search, uint64_t position, sheaf_error **error)
{
    size_t in_window = (size_t)(position - search->window_offset);
    if (in_window + 2 < search->window_size && (uint8_t)search->window[in_window + 2] > 7)
        return true;
    uint8_t bytes[ZIP_DIRECTORY_HEADER_SIZE + LONGEST_NAME];
    size_t size = sizeof bytes;
    if (!blob_read_up_to(scan->survey->file, position, bytes, &size, error))
        return false;
    cursor in = {bytes, .left = size};
    uint64_t signature = cursor_number(&in, 4);
    if (signature == ZIP_LOCAL_HEADER)
        note_header(scan, &in, position);
    else if (signature == ZIP_DIRECTORY_HEADER)
        note_record(scan, &in, position);
    else if (signature == ZIP_DESCRIPTOR)
        note_descriptor(scan, &in, position);
    else if (signature == ZIP_END)
        read_end(scan->survey->file, &in, position, &scan->end);
    return !scan->arena->failed || fail_memory(error);
}

static bool fail_too_many(const zip_survey *survey, sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_LIMIT, "it has more than the limit of %" PRIu64 " entries (sheaf_limits.entries)",
                survey->limits->entries);
}

static bool find_signatures(zip_scan *scan, blob_search *search, sheaf_error **error)
{
    for (uint64_t position = 0;; position++) {
        if (!blob_search_next(search, "PK", 2, &position, error))
            return false;
        if (position == blob_size(search->blob))
            return true;
        if (!note_signature(scan, search, position, error))
            return false;
        if (scan->found / MOST_PER_ENTRY > scan->survey->limits->entries)
            return fail_too_many(scan->survey, error);
    }
}

/* ---- Which of it is this zip's ---- */

/* Gives where the next header should be. */
static uint64_t complete_header(const zip_scan *scan, surveyed_entry *entry)
{
    zip_entry_info *info = &entry->info;
    uint64_t room = blob_size(scan->survey->file) - entry->start;
    const data_descriptor *descriptor = hash_map_get(&scan->descriptors, entry->start);
    entry->has_sizes = !(info->flags & ZIP_FLAG_DESCRIPTOR) || descriptor;
    if (!(info->flags & ZIP_FLAG_DESCRIPTOR))
        return entry->start + MIN(info->stored_size, room);
    info->crc = descriptor ? descriptor->crc : 0;
    info->stored_size = descriptor ? descriptor->stored_size : room;
    info->size = descriptor ? descriptor->size : room;
    return descriptor ? descriptor->end : UINT64_MAX;
}

static void take(zip_scan *scan, surveyed_entry *entry)
{
    if (!entry)
        return;
    entry->index = scan->survey->entries.count;
    if (!VECTOR_PUSH(&scan->arena->allocator, scan->survey->entries, entry))
        scan->arena->failed = true;
}

/* Gives where the headers stop. */
static uint64_t follow_headers(zip_scan *scan)
{
    uint64_t position = 0;
    for (surveyed_entry *entry; (entry = hash_map_get(&scan->headers, position));) {
        entry->is_certain = true;
        take(scan, entry);
        index_by(scan, &scan->taken, position, entry);
        position = complete_header(scan, entry);
    }
    return position;
}

/* Where bytes were removed, an entry lies either where its record says, or earlier by that many. */
static void locate(const zip_scan *scan, zip_entry_info *info)
{
    const surveyed_entry *there = hash_map_get(&scan->headers, info->offset);
    if (scan->end.removed == 0 || (there && text_equal(there->info.name, info->name) &&
                                   (there->info.crc == info->crc || there->info.flags & ZIP_FLAG_DESCRIPTOR)))
        return;
    if (text_equal(info->name, ENTRY_OBJECTS)) {
        uint64_t end = info->offset + ZIP_LOCAL_HEADER_SIZE + strlen(ENTRY_OBJECTS) + info->stored_size;
        scan->survey->objects_limit = MIN(scan->survey->objects_limit, end - MIN(end, scan->end.removed));
    }
    info->offset -= MIN(info->offset, scan->end.removed);
}

static void take_record(zip_scan *scan, const directory_record *record)
{
    surveyed_entry found = {record->info, .has_sizes = true, .has_mode = true,
                            .is_certain = scan->end.is_found && record->position >= scan->end.directory};
    if (scan->end.is_found && !found.is_certain)
        return;
    locate(scan, &found.info);
    surveyed_entry *known = hash_map_get(&scan->taken, found.info.offset);
    bool has_same_bytes = known && known->info.crc == found.info.crc;
    if (has_same_bytes && text_equal(known->info.name, found.info.name)) {
        known->info.mode = found.info.mode;
        known->has_mode = true;
        return;
    }
    const surveyed_entry *header = hash_map_get(&scan->headers, found.info.offset);
    uint64_t size = blob_size(scan->survey->file);
    if (found.info.offset >= size || (!found.is_certain && found.info.size == 0))
        return;
    found.start =
        header ? header->start : MIN(found.info.offset + ZIP_LOCAL_HEADER_SIZE + strlen(found.info.name), size);
    surveyed_entry *entry = arena_copy(scan->arena, &found, 1, sizeof found);
    take(scan, entry);
    if (entry && has_same_bytes && known->info.size == found.info.size) {
        entry->twin = known;
        known->twin = entry;
    }
}

static bool choose_entries(zip_scan *scan, sheaf_error **error)
{
    zip_survey *survey = scan->survey;
    for (size_t i = 0; i < scan->headers.capacity; i++)
        if (scan->headers.slots[i].value)
            complete_header(scan, scan->headers.slots[i].value);
    uint64_t stop = scan->end.removed == 0 ? follow_headers(scan) : 0;
    size_t followed = survey->entries.count;
    uint64_t accounted_for = followed; /* the entries that a header or a record of the directory tells of */
    EACH (record, scan->records) {
        bool is_listed = scan->end.is_found && record->position >= scan->end.directory;
        accounted_for += is_listed && !hash_map_get(&scan->taken, record->info.offset);
        take_record(scan, record);
    }
    survey->is_complete =
        scan->end.is_found && (accounted_for >= scan->end.count || (followed > 0 && stop == scan->end.directory));
    survey->lacks_bytes = scan->end.removed > 0;
    survey->is_zip = scan->headers.count > 0 || scan->records.count > 0 || scan->end.is_found;
    if (scan->arena->failed)
        return fail_memory(error);
    if (accounted_for > survey->limits->entries)
        return fail_too_many(survey, error);
    if (survey->is_complete || followed == 0)
        return true;

    /* The headers may have led to what is left of the directory. */
    uint32_t signature = 0;
    size_t size = sizeof signature;
    if (!blob_read_up_to(survey->file, stop, &signature, &size, error))
        return false;
    survey->is_complete = signature == ZIP_DIRECTORY_HEADER;
    return true;
}

bool zip_survey_run(zip_survey *survey, sheaf_error **error)
{
    const sheaf_allocator *allocator = &survey->arena.allocator;
    zip_scan scan = {survey, .arena = &survey->arena};
    blob_search search = {allocator, .blob = survey->file};
    survey->objects_limit = blob_size(survey->file);
    bool ok = find_signatures(&scan, &search, error) && choose_entries(&scan, error);
    memory_free(allocator, search.window);
    memory_free(allocator, scan.records.items);
    hash_map_free(allocator, &scan.headers);
    hash_map_free(allocator, &scan.descriptors);
    hash_map_free(allocator, &scan.taken);
    return ok;
}

void zip_survey_free(zip_survey *survey)
{
    memory_free(&survey->arena.allocator, survey->entries.items);
    hash_map_free(&survey->arena.allocator, &survey->strays);
    arena_free(&survey->arena);
}
