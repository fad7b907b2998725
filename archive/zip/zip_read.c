/* A zip's directory. The file is laid out so, in little-endian numbers:
 *
 *     for each entry    a local header, its name and its bytes
 *     the directory     for each entry a header of 46 bytes, its name, extra fields and a comment
 *     zip64 only        a larger end record ("PK\6\6"), and a locator ("PK\6\7") with that one's offset
 *     the end record    "PK\5\6", with the directory's size at 12 and its offset at 16; then a comment
 *
 * minizip walks the directory. But it would take the end record of an attached zip for the container's own, so
 * the right one is found here, and the others are hidden from it. Some versions misread zip64 sizes, so those are
 * read here too. */
#include "archive/zip/zip_read.h"

#include "base/error.h"

#include <string.h>
#include <unzip.h>

enum {
    END_SIZE = 22,
    LOCATOR_SIZE = 20,
    END64_SIZE = 56,
    LONGEST_FIELD = 0xFFFF,
    WINDOW = 4096,
    OFFSET_IN_HEADER = 42,
    ZIP64_FIELD = 1,
    FLAG_ENCRYPTED = 1,
    ZIP_MACOS = 19 /* a system that makes zips, and stores modes as ZIP_UNIX does */
};

struct zip_reader {
    sheaf_allocator allocator;
    shared_blob *archive;
    const char *subject;
    unzFile zip;
    uint64_t directory, directory_end, end; /* `end` is where the comment starts */
    uint64_t count, read_count;             /* the entries in all, and those that zip_reader_next has given */
    uint64_t next_header;                   /* its offset */
    uint64_t position;                      /* minizip's */
    sheaf_error *read_error;                /* the first failed read, which minizip may take for the end of the file */
    uint64_t window_start;                  /* the window is a cache, since minizip reads a byte at a time */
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

/* Reads the end record at `at`, and tells whether its directory ends just before it. That of an attached zip never
 * does, because its offsets count from its own start. */
static bool is_true_end(zip_reader *reader, uint64_t at)
{
    uint64_t count = number_at(reader, at + 10, 2);
    uint64_t size = number_at(reader, at + 12, 4);
    uint64_t offset = number_at(reader, at + 16, 4);
    reader->end = at + END_SIZE;
    if (at >= LOCATOR_SIZE + END64_SIZE && number_at(reader, at - LOCATOR_SIZE, 4) == 0x07064B50) {
        uint64_t larger = number_at(reader, at - LOCATOR_SIZE + 8, 8);
        if (larger <= at - LOCATOR_SIZE - END64_SIZE && number_at(reader, larger, 4) == 0x06064B50) {
            at = larger;
            count = number_at(reader, at + 32, 8);
            size = number_at(reader, at + 40, 8);
            offset = number_at(reader, at + 48, 8);
        }
    }
    reader->directory = reader->next_header = offset;
    reader->directory_end = at;
    reader->count = count;
    return size <= at && offset == at - size && count <= size / ZIP_DIRECTORY_HEADER_SIZE;
}

static bool find_end(zip_reader *reader)
{
    uint64_t total = blob_size(reader->archive);
    uint8_t piece[WINDOW];
    for (uint64_t end = total; end >= END_SIZE && total - end <= LONGEST_FIELD;) {
        size_t size = MIN(end, sizeof piece);
        if (!fetch(reader, end - size, piece, size))
            return false;
        for (size_t at = size - END_SIZE + 1; at-- > 0;)
            if (memcmp(piece + at, "PK\5\6", 4) == 0 && is_true_end(reader, end - size + at))
                return true;
        end -= size - END_SIZE + 1;
    }
    return false;
}

/* ---- The file as minizip sees it ---- */

static voidpf view_open(voidpf reader, const void *name, int mode)
{
    (void)name, (void)mode;
    return reader;
}

/* While it opens the file, minizip makes long reads only to search for end records. Those get zeros for all that
 * lies before the true one. */
static uLong view_read(voidpf opaque, voidpf stream, void *bytes, uLong size)
{
    (void)stream;
    zip_reader *reader = opaque;
    uint64_t hidden = 0;
    if (!reader->zip && size > sizeof(uint64_t) && reader->position < reader->directory_end)
        hidden = reader->directory_end - reader->position;
    if (hidden >= size || !fetch(reader, reader->position + hidden, (char *)bytes + hidden, size - hidden))
        return 0;
    memset(bytes, 0, hidden);
    reader->position += size;
    return size;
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
        offset += whence == ZLIB_FILEFUNC_SEEK_END ? reader->end : reader->position;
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

/* Each number that is all ones in the header has its true value in the zip64 field, in this order. */
static void read_sizes(zip_reader *reader, uint64_t header, uint64_t extra, uint64_t extra_end, zip_entry_info *info)
{
    info->stored_size = number_at(reader, header + 20, 4);
    info->size = number_at(reader, header + 24, 4);
    info->offset = number_at(reader, header + OFFSET_IN_HEADER, 4);
    while (extra + 4 <= extra_end && number_at(reader, extra, 2) != ZIP64_FIELD)
        extra += 4 + number_at(reader, extra + 2, 2);
    uint64_t *numbers[] = {&info->size, &info->stored_size, &info->offset};
    extra += 4;
    for (size_t i = 0; i < COUNT_OF(numbers) && extra + 8 <= extra_end; i++) {
        if (*numbers[i] == UINT32_MAX) {
            *numbers[i] = number_at(reader, extra, 8);
            extra += 8;
        }
    }
}

static mode_t mode_of(const unz_file_info64 *minizip_info, const char *name)
{
    unsigned system = minizip_info->version >> 8;
    mode_t mode = system == ZIP_UNIX || system == ZIP_MACOS ? (mode_t)(minizip_info->external_fa >> 16) : 0;
    mode_t permissions = mode & ACCESSPERMS;
    char last = name[minizip_info->size_filename - 1];
    if (last == '/' || last == '\\' || S_ISDIR(mode))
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
    if (reader->read_count == reader->count ? reader->next_header != reader->directory_end
                                            : reader->next_header > reader->directory_end)
        return fail_damaged(reader, "its zip directory does not hold the entries that it counts", error);
    char *name = arena_new(arena, minizip_info.size_filename + 1, 1);
    if (!name)
        return fail_memory(error);
    fetch(reader, header + ZIP_DIRECTORY_HEADER_SIZE, name, minizip_info.size_filename);
    if (!*name || strlen(name) != minizip_info.size_filename)
        return fail_damaged(reader, "one of its entries has no proper name", error);
    if (minizip_info.flag & FLAG_ENCRYPTED)
        return fail(error, SHEAF_ERROR_ENCRYPTED, "%s is a zip with a password; unzip it, and open the folder",
                    reader->subject);
    *info = (zip_entry_info){name, mode_of(&minizip_info, name), (unsigned)minizip_info.compression_method,
                             .crc = (uint32_t)minizip_info.crc};
    read_sizes(reader, header, extra, extra + minizip_info.size_file_extra, info);
    if (reader->read_error || info->offset > reader->directory || info->stored_size > reader->directory - info->offset)
        return fail_damaged(reader, "one of its entries lies outside the file", error);
    return true;
}
