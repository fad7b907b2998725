/* A zip's directory. The file is laid out so, in little-endian numbers:
 *
 *     for each entry    a local header, its name and its bytes
 *     the directory     for each entry a header of 46 bytes, its name, extra fields and a comment
 *     a signature       seldom: "PK\5\5" and a length. Tools differ on whether it is part of the directory
 *     zip64 only        a larger end record ("PK\6\6"), and a locator ("PK\6\7") with that one's offset
 *     the end record    "PK\5\6", with the directory's size at 12 and its offset at 16; then a comment
 *
 * minizip walks the directory. But it would take the end record of an attached zip for the container's own, and its
 * versions differ in which ends they accept. So the directory is found here, and minizip is shown that alone, with an
 * end as Sheaf writes it. Some versions misread zip64 sizes, so those are read here too. */
#include "archive/zip/zip_read.h"

#include "archive/zip/zip_blocks.h"
#include "archive/zip/zip_ends.h"
#include "archive/zip/zip_names.h"
#include "base/error.h"

#include <string.h>
#include <unzip.h>

enum {
    LONGEST_FIELD = 0xFFFF,
    WINDOW = 4096,
    OFFSET_IN_HEADER = 42,
    SIGNATURE_HEADER_SIZE = 6,
    SPLIT_MARK_SIZE = 4,
    ZIP_MACOS = 19 /* a system that makes zips, and stores modes as ZIP_UNIX does */
};

struct zip_reader {
    sheaf_allocator allocator;
    shared_blob *archive;
    const char *subject;
    unzFile zip;
    uint64_t directory, directory_end;
    uint64_t base;               /* what the zip's offsets count from */
    uint64_t count, read_count;  /* the entries in all, and those that zip_reader_next has given */
    uint64_t next_header;        /* its offset */
    uint64_t position;           /* minizip's, from the start of the directory */
    uint8_t ends[ZIP_ENDS_SIZE]; /* what it sees after the directory */
    sheaf_error *read_error;     /* the first failed read, which minizip may take for the end of the file */
    uint64_t window_start;       /* the window is a cache, since minizip reads a byte at a time */
    size_t window_size;
    uint8_t window[WINDOW];
};

static bool fetch(zip_reader *reader, uint64_t offset, void *bytes, size_t size)
{
    uint64_t total = blob_size(reader->archive);
    if (reader->read_error || offset > total || size > total - offset)
        return false;
    if (size > WINDOW)
        return blob_read_unchecked(reader->archive, offset, bytes, size, &reader->read_error);
    if (offset < reader->window_start || offset + size > reader->window_start + reader->window_size) {
        reader->window_size = MIN(total, WINDOW);
        reader->window_start = MIN(offset, total - reader->window_size);
        if (!blob_read_unchecked(reader->archive, reader->window_start, reader->window, reader->window_size,
                                 &reader->read_error))
            return false;
    }
    memcpy(bytes, reader->window + (offset - reader->window_start), size);
    return true;
}

static uint64_t number_at(zip_reader *reader, uint64_t offset, size_t size)
{
    uint64_t value = 0;
    fetch(reader, offset, &value, size);
    return value;
}

static bool fail_damaged(zip_reader *reader, const char *why, sheaf_error **error)
{
    sheaf_error *cause = reader->read_error;
    reader->read_error = NULL;
    if (cause)
        return fail_with(error, cause);
    return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: %s", reader->subject, why);
}

/* ---- Finding the end ---- */

/* Whether nothing but a signature, if anything, lies between the two offsets. */
static bool is_next_to(zip_reader *reader, uint64_t from, uint64_t to)
{
    if (from >= to)
        return from == to;
    return number_at(reader, from, 4) == ZIP_DIRECTORY_SIGNATURE &&
           from + SIGNATURE_HEADER_SIZE + number_at(reader, from + 4, 2) == to;
}

/* Reads the end record at `at`, and tells whether its directory ends just before it. That of an attached zip never
 * does, because its offsets count from its own start. */
static bool is_true_end_from(zip_reader *reader, uint64_t base, uint64_t at)
{
    uint64_t count = number_at(reader, at + 10, 2);
    uint64_t size = number_at(reader, at + 12, 4);
    uint64_t offset = number_at(reader, at + 16, 4);
    uint64_t locator = at - ZIP_LOCATOR_SIZE;
    if (at >= ZIP_LOCATOR_SIZE + ZIP_END64_SIZE && number_at(reader, locator, 4) == ZIP_LOCATOR) {
        uint64_t larger = base + number_at(reader, locator + 8, 8);
        if (larger <= locator - ZIP_END64_SIZE && number_at(reader, larger, 4) == ZIP_END64) {
            at = larger;
            count = number_at(reader, at + 32, 8);
            size = number_at(reader, at + 40, 8);
            offset = number_at(reader, at + 48, 8);
        }
    }
    if (offset > at || size > at || count > size / ZIP_DIRECTORY_HEADER_SIZE)
        return false;
    reader->base = base;
    reader->directory = reader->next_header = base + offset;
    reader->directory_end = reader->directory + size;
    reader->count = count;
    return is_next_to(reader, reader->directory_end, at);
}

/* A zip that was to be split and fitted in one piece starts with a mark, which its offsets may or may not count. */
static bool is_true_end(zip_reader *reader, uint64_t at)
{
    if (is_true_end_from(reader, 0, at))
        return true;
    if (!is_true_end_from(reader, SPLIT_MARK_SIZE, at))
        return false;
    uint64_t mark = number_at(reader, 0, SPLIT_MARK_SIZE);
    return mark == ZIP_SPLIT_MARK || mark == ZIP_DESCRIPTOR;
}

static bool find_end(zip_reader *reader)
{
    uint64_t total = blob_size(reader->archive);
    uint8_t piece[WINDOW];
    for (uint64_t end = total; end >= ZIP_END_SIZE && total - end <= LONGEST_FIELD;) {
        size_t size = MIN(end, sizeof piece);
        if (!fetch(reader, end - size, piece, size))
            return false;
        for (size_t at = size - ZIP_END_SIZE + 1; at-- > 0;)
            if (memcmp(piece + at, "PK\5\6", 4) == 0 && is_true_end(reader, end - size + at))
                return true;
        end -= size - ZIP_END_SIZE + 1;
    }
    return false;
}

/* ---- The file as minizip sees it ---- */

static voidpf view_open(voidpf reader, const void *name, int mode)
{
    (void)name, (void)mode;
    return reader;
}

static uint64_t directory_size(const zip_reader *reader)
{
    return reader->directory_end - reader->directory;
}

static uLong view_read(voidpf opaque, voidpf stream, void *bytes, uLong size)
{
    (void)stream;
    zip_reader *reader = opaque;
    uint64_t ends_start = directory_size(reader);
    size_t done = 0;
    if (reader->position < ends_start) {
        done = MIN(size, ends_start - reader->position);
        if (!fetch(reader, reader->directory + reader->position, bytes, done))
            return 0;
        reader->position += done;
    }
    if (done == size || reader->position - ends_start >= sizeof reader->ends)
        return done;
    size_t skipped = (size_t)(reader->position - ends_start), more = MIN(size - done, sizeof reader->ends - skipped);
    memcpy((char *)bytes + done, reader->ends + skipped, more);
    reader->position += more;
    return done + more;
}

static ZPOS64_T view_tell(voidpf opaque, voidpf stream)
{
    (void)stream;
    return ((zip_reader *)opaque)->position;
}

static long view_seek(voidpf opaque, voidpf stream, ZPOS64_T offset, int whence)
{
    (void)stream;
    zip_reader *reader = opaque;
    if (whence != ZLIB_FILEFUNC_SEEK_SET)
        offset += whence == ZLIB_FILEFUNC_SEEK_END ? directory_size(reader) + sizeof reader->ends : reader->position;
    reader->position = offset;
    return 0;
}

static int view_status(voidpf opaque, voidpf stream)
{
    (void)stream;
    return ((zip_reader *)opaque)->read_error != NULL;
}

static bool open_directory(zip_reader *reader, sheaf_error **error)
{
    if (!find_end(reader))
        return fail_damaged(reader, "it is a zip whose end is missing, as when a copy or a download stops early",
                            error);
    if (reader->count == 0)
        return true;
    zip_ends_make(reader->ends, reader->count, 0, directory_size(reader));
    zlib_filefunc64_def view = {view_open, view_read, NULL, view_tell, view_seek, view_status, view_status, reader};
    reader->zip = unzOpen2_64("", &view);
    if (!reader->zip || reader->read_error)
        return fail_damaged(reader, "its zip directory cannot be read", error);
    return true;
}

zip_reader *zip_reader_open(const sheaf_allocator *allocator, shared_blob *archive, const char *subject,
                            sheaf_error **error)
{
    zip_reader *reader = memory_new(allocator, 1, sizeof *reader);
    if (!reader) {
        fail_memory(error);
        return NULL;
    }
    reader->allocator = *allocator;
    reader->archive = archive;
    reader->subject = subject;
    if (open_directory(reader, error))
        return reader;
    zip_reader_close(reader);
    return NULL;
}

void zip_reader_close(zip_reader *reader)
{
    if (!reader)
        return;
    sheaf_allocator allocator = reader->allocator;
    if (reader->zip)
        unzClose(reader->zip);
    sheaf_error_free(reader->read_error);
    memory_free(&allocator, reader);
}

uint64_t zip_reader_count(const zip_reader *reader)
{
    return reader->count;
}

/* ---- One entry ---- */

/* A range of the zip, with extra fields or the content of one. */
typedef struct field_range {
    uint64_t start, end;
} field_range;

/* Empty if there is no such field. */
static field_range find_field(zip_reader *reader, field_range fields, unsigned id)
{
    for (uint64_t at = fields.start; at + ZIP_FIELD_HEADER_SIZE <= fields.end;) {
        uint64_t start = at + ZIP_FIELD_HEADER_SIZE, end = start + number_at(reader, at + 2, 2);
        if (number_at(reader, at, 2) == id)
            return (field_range){start, MIN(end, fields.end)};
        at = end;
    }
    return (field_range){0};
}

/* Each number that is all ones in the header has its true value in the zip64 field, in this order. */
static void read_sizes(zip_reader *reader, uint64_t header, field_range fields, zip_entry_info *info)
{
    info->stored_size = number_at(reader, header + 20, 4);
    info->size = number_at(reader, header + 24, 4);
    info->offset = number_at(reader, header + OFFSET_IN_HEADER, 4);
    field_range left = find_field(reader, fields, ZIP_FIELD_ZIP64);
    uint64_t *numbers[] = {&info->size, &info->stored_size, &info->offset};
    for (size_t i = 0; i < COUNT_OF(numbers) && left.start + 8 <= left.end; i++) {
        if (*numbers[i] == UINT32_MAX) {
            *numbers[i] = number_at(reader, left.start, 8);
            left.start += 8;
        }
    }
    info->offset += reader->base;
}

/* False if memory runs out. */
static bool read_blocks(zip_reader *reader, field_range fields, memory_arena *arena, zip_entry_info *info)
{
    field_range field = find_field(reader, fields, ZIP_FIELD_BLOCKS);
    size_t size = (size_t)(field.end - field.start);
    if (size == 0)
        return true;
    uint8_t *content = memory_raw(&reader->allocator, size, 1);
    bool ok = content != NULL;
    if (ok && fetch(reader, field.start, content, size))
        ok = zip_blocks_parse_field(info, arena, content, size);
    memory_free(&reader->allocator, content);
    return ok;
}

static bool ends_in_a_separator(const char *name, unsigned flags)
{
    size_t length = zip_name_part_length(name, flags);
    while (name[length]) {
        name += length + 1;
        length = zip_name_part_length(name, flags);
    }
    return length == 0;
}

static mode_t mode_of(const unz_file_info64 *minizip_info, const char *name)
{
    unsigned system = minizip_info->version >> 8;
    mode_t mode = system == ZIP_UNIX || system == ZIP_MACOS ? (mode_t)(minizip_info->external_fa >> 16) : 0;
    mode_t permissions = mode & ACCESSPERMS;
    if (S_ISDIR(mode) || ends_in_a_separator(name, (unsigned)minizip_info->flag))
        return S_IFDIR | (permissions ? permissions : 0755);
    return (S_ISLNK(mode) ? S_IFLNK : S_IFREG) | (permissions ? permissions : 0644);
}

bool zip_reader_next(zip_reader *reader, memory_arena *arena, zip_entry_info *info, sheaf_error **error)
{
    unz_file_info64 minizip_info;
    int status;
    if (reader->read_count == 0)
        status = unzGoToFirstFile(reader->zip);
    else
        status = unzGoToNextFile(reader->zip);
    reader->read_count++;
    if (status != UNZ_OK || unzGetCurrentFileInfo64(reader->zip, &minizip_info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK)
        return fail_damaged(reader, "its zip directory cannot be read", error);
    uint64_t header = reader->next_header;
    uint64_t extra = header + ZIP_DIRECTORY_HEADER_SIZE + minizip_info.size_filename;
    reader->next_header = extra + minizip_info.size_file_extra + minizip_info.size_file_comment;
    if (reader->read_count == reader->count ? !is_next_to(reader, reader->next_header, reader->directory_end)
                                            : reader->next_header > reader->directory_end)
        return fail_damaged(reader, "its zip directory does not hold the entries that it counts", error);
    char *name = arena_new(arena, minizip_info.size_filename + 1, 1);
    if (!name)
        return fail_memory(error);
    fetch(reader, header + ZIP_DIRECTORY_HEADER_SIZE, name, minizip_info.size_filename);
    if (!*name || strlen(name) != minizip_info.size_filename)
        return fail_damaged(reader, "one of its entries has no proper name", error);
    if (minizip_info.flag & ZIP_FLAG_ENCRYPTED)
        return fail(error, SHEAF_ERROR_ENCRYPTED, "%s is a zip with a password; unzip it, and open the folder",
                    reader->subject);
    *info = (zip_entry_info){name, mode_of(&minizip_info, name), (unsigned)minizip_info.compression_method,
                             .crc = (uint32_t)minizip_info.crc, .flags = (unsigned)minizip_info.flag};
    field_range fields = {extra, extra + minizip_info.size_file_extra};
    read_sizes(reader, header, fields, info);
    if (!read_blocks(reader, fields, arena, info))
        return fail_memory(error);
    if (reader->read_error)
        return fail_damaged(reader, "its zip directory cannot be read", error);
    return true;
}
