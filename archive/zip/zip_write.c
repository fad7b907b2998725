/* minizip makes the headers and the directory, into memory, where no write fails unseen. The entries' bytes bypass
 * it, so it believes that each is empty. This file fills in the stored sizes, and moves minizip's position on.
 * A header is made when its entry's CRC is known, so there are no data descriptors, and a stream gets the same bytes
 * as a file. Nothing depends on the time or the machine. */
#include "archive/zip/zip_write.h"

#include "archive/container/entry_names.h"
#include "archive/zip/zip_format.h"
#include "base/text.h"
#include "base/vector.h"

#include <libdeflate.h>
#include <stdio.h>
#include <zip.h>

enum {
    MOST_ENTRIES = 65534, /* minizip writes more, or 4 GiB, into a broken file */
    WORTH_DEFLATING = 16 << 10,
    MADE_BY = ZIP_UNIX << 8 | 30,
    FLAG_UTF8 = 0x800,
    FIRST_DOS_DATE = 0x00210000,
    DOS_FOLDER = 0x10,
    STORED_SIZE_IN_LOCAL_HEADER = 18,
    STORED_SIZE_IN_DIRECTORY = 20,
    NAME_LENGTH_IN_DIRECTORY = 28
};

struct zip_writer {
    sink in;
    file_output *out;
    const sheaf_allocator *allocator;
    zipFile zip;
    buffer headers; /* what minizip has just written, which belongs at `headers_start` */
    uint64_t headers_start, position;
    VECTOR(uint32_t) stored_sizes;
    zip_entry_info current; /* `name` is NULL between entries */
    bool gathering;         /* the current entry may be deflated, so it is kept until it is complete */
    buffer gathered;        /* its bytes so far */
};

/* ---- The file as minizip sees it ---- */

static voidpf view_open(voidpf writer, const void *name, int mode)
{
    (void)name, (void)mode;
    return writer;
}

static uLong view_write(voidpf opaque, voidpf stream, const void *bytes, uLong size)
{
    (void)stream;
    zip_writer *writer = opaque;
    size_t at = writer->position - writer->headers_start;
    if (at + size > writer->headers.size)
        buffer_extend(&writer->headers, at + size - writer->headers.size);
    if (!writer->headers.failed)
        memcpy(writer->headers.bytes + at, bytes, size);
    writer->position += size;
    return size;
}

static ZPOS64_T view_tell(voidpf opaque, voidpf stream)
{
    (void)stream;
    return ((zip_writer *)opaque)->position;
}

static long view_seek(voidpf opaque, voidpf stream, ZPOS64_T offset, int whence)
{
    (void)stream;
    if (whence != ZLIB_FILEFUNC_SEEK_SET)
        return -1;
    ((zip_writer *)opaque)->position = offset;
    return 0;
}

static int view_status(voidpf opaque, voidpf stream)
{
    (void)opaque, (void)stream;
    return 0;
}

static void move_view(zip_writer *writer, uint64_t position)
{
    writer->headers_start = writer->position = position;
    buffer_truncate(&writer->headers, 0);
}

/* ---- Entries ---- */

static bool fail_too_large(const zip_writer *writer, const char *what, sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_LIMIT, "cannot save %s as a zip, which holds %s; save it in the folder form",
                writer->out->subject, what);
}

static bool check_room(const zip_writer *writer, uint64_t size, sheaf_error **error)
{
    if (output_position(writer->out) + size >= UINT32_MAX)
        return fail_too_large(writer, "less than 4 GiB", error);
    return true;
}

static bool is_utf8(const char *text)
{
    uint32_t code;
    while (*text) {
        size_t length = text_character(text, &code);
        if (length == 0)
            return false;
        text += length;
    }
    return true;
}

/* Leaves the local header of the current entry in `headers`. */
static bool make_header(zip_writer *writer, sheaf_error **error)
{
    const zip_entry_info *info = &writer->current;
    zip_fileinfo minizip_info = {.dosDate = FIRST_DOS_DATE,
                                 .external_fa = (uLong)info->mode << 16 | (S_ISDIR(info->mode) ? DOS_FOLDER : 0)};
    uint32_t stored_size = (uint32_t)info->stored_size;
    move_view(writer, info->offset);
    if (zipOpenNewFileInZip4_64(writer->zip, info->name, &minizip_info, NULL, 0, NULL, 0, NULL, (int)info->method,
                                Z_DEFAULT_COMPRESSION, true, 0, 0, 0, NULL, 0, MADE_BY,
                                is_utf8(info->name) ? FLAG_UTF8 : 0, false) != ZIP_OK)
        return fail_memory(error);
    if (zipCloseFileInZipRaw64(writer->zip, info->size, info->crc) != ZIP_OK || writer->headers.failed)
        return fail_memory(error);
    if (!VECTOR_PUSH(writer->allocator, writer->stored_sizes, stored_size))
        return fail_memory(error);
    memcpy(writer->headers.bytes + STORED_SIZE_IN_LOCAL_HEADER, &stored_size, sizeof stored_size);
    return true;
}

static bool write_header(zip_writer *writer, sheaf_error **error)
{
    if (!make_header(writer, error))
        return false;
    return output_write(writer->out, writer->headers.bytes, writer->headers.size, error);
}

static bool leave_room_for_header(zip_writer *writer, sheaf_error **error)
{
    move_view(writer, 0);
    size_t size = ZIP_LOCAL_HEADER_SIZE + strlen(writer->current.name);
    char *blank = buffer_extend(&writer->headers, size);
    writer->out->holding = output_is_stream(writer->out);
    if (!blank)
        return fail_memory(error);
    memset(blank, 0, size);
    return output_write(writer->out, blank, size, error);
}

static bool write_gathered(zip_writer *writer, sheaf_error **error)
{
    const buffer *plain = &writer->gathered;
    char *deflated = NULL;
    size_t deflated_size = 0;
    if (plain->size >= WORTH_DEFLATING) {
        struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
        if (compressor)
            deflated = memory_raw(writer->allocator, plain->size, 1);
        if (deflated)
            deflated_size = libdeflate_deflate_compress(compressor, plain->bytes, plain->size, deflated, plain->size);
        libdeflate_free_compressor(compressor);
        if (!deflated)
            return fail_memory(error);
    }
    writer->current.method = deflated_size ? ZIP_DEFLATED : ZIP_STORED;
    writer->current.stored_size = deflated_size ? deflated_size : plain->size;
    bool ok = write_header(writer, error);
    if (ok)
        ok = output_write(writer->out, deflated_size ? deflated : plain->bytes, writer->current.stored_size, error);
    memory_free(writer->allocator, deflated);
    buffer_free(&writer->gathered);
    return ok;
}

/* Fills the room that was left before the entry. */
static bool patch_header(zip_writer *writer, sheaf_error **error)
{
    if (!make_header(writer, error))
        return false;
    return output_patch(writer->out, writer->current.offset, writer->headers.bytes, writer->headers.size, error);
}

static bool end_entry(zip_writer *writer, sheaf_error **error)
{
    if (!writer->current.name)
        return true;
    writer->current.stored_size = writer->current.size;
    bool ok;
    if (writer->gathering)
        ok = write_gathered(writer, error);
    else
        ok = patch_header(writer, error);
    writer->current.name = NULL;
    writer->gathering = writer->out->holding = false;
    return ok;
}

static bool begin_entry(zip_writer *writer, const char *name, mode_t mode, sheaf_error **error)
{
    if (!end_entry(writer, error))
        return false;
    writer->current = (zip_entry_info){name, mode, ZIP_STORED, .offset = output_position(writer->out)};
    if (writer->stored_sizes.count >= MOST_ENTRIES)
        return fail_too_large(writer, "at most 65,534 files", error);
    return true;
}

static bool add_to_crc_and_size(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    (void)error;
    zip_entry_info *info = &((zip_writer *)self)->current;
    if (size > 0)
        info->crc = libdeflate_crc32(info->crc, bytes, size);
    info->size += size;
    return true;
}

static bool write_content(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    zip_writer *writer = (zip_writer *)self;
    if (!check_room(writer, writer->gathered.size + size, error))
        return false;
    add_to_crc_and_size(self, bytes, size, error);
    if (!writer->gathering)
        return output_write(writer->out, bytes, size, error);
    buffer_add(&writer->gathered, bytes, size);
    if (writer->gathered.failed)
        return fail_memory(error);
    return true;
}

sink *zip_writer_start(zip_writer *writer, const char *name, bool may_deflate, sheaf_error **error)
{
    if (!begin_entry(writer, name, PLAIN_FILE, error))
        return NULL;
    writer->gathering = may_deflate;
    if (!may_deflate && !leave_room_for_header(writer, error))
        return NULL;
    return &writer->in;
}

/* A stream cannot go back to the header, and a blob may be too large to hold, so it is read twice. */
static bool stream_twice(zip_writer *writer, shared_blob *content, const progress_reporter *reporter,
                         sheaf_error **error)
{
    zip_entry_info *info = &writer->current;
    writer->in.write = add_to_crc_and_size;
    bool ok = blob_stream(content, &writer->in, error);
    writer->in.write = write_content;
    info->stored_size = info->size;
    if (!ok || !write_header(writer, error))
        return false;
    zip_entry_info promised = *info;
    *info = (zip_entry_info){0};
    if (!blob_stream_with_progress(content, &writer->in, reporter, error))
        return false;
    if (info->crc != promised.crc)
        return fail(error, SHEAF_ERROR_CHANGED, "%s changed while it was being saved; save again", promised.name);
    return true;
}

bool zip_writer_add(zip_writer *writer, const char *name, mode_t mode, shared_blob *content,
                    const progress_reporter *reporter, sheaf_error **error)
{
    char spelt[PATH_MAX + 1];
    if (strchr(name, '\\'))
        return fail(error, SHEAF_ERROR_LIMIT, "cannot save %s as a zip, in which no name has a backslash; rename %s",
                    writer->out->subject, name);
    snprintf(spelt, sizeof spelt, "%s%s", name, content ? "" : "/");
    if (!begin_entry(writer, spelt, mode, error))
        return false;
    if (!check_room(writer, content ? blob_size(content) : 0, error))
        return false;
    if (content && output_is_stream(writer->out))
        return stream_twice(writer, content, reporter, error);
    if (!leave_room_for_header(writer, error))
        return false;
    if (content && !blob_stream_with_progress(content, &writer->in, reporter, error))
        return false;
    return end_entry(writer, error);
}

/* ---- The whole zip ---- */

zip_writer *zip_writer_new(file_output *out, sheaf_error **error)
{
    const sheaf_allocator *allocator = out->pending.allocator;
    zip_writer *writer = memory_raw(allocator, 1, sizeof *writer);
    if (writer) {
        *writer = (zip_writer){
            {write_content}, out, allocator, .headers.allocator = allocator, .gathered.allocator = allocator};
        zlib_filefunc64_def view = {view_open, NULL,        view_write,  view_tell,
                                    view_seek, view_status, view_status, writer};
        writer->zip = zipOpen2_64("", APPEND_STATUS_CREATE, NULL, &view);
        if (writer->zip)
            return writer;
    }
    memory_free(allocator, writer);
    fail_memory(error);
    return NULL;
}

static bool close_view(zip_writer *writer)
{
    move_view(writer, output_position(writer->out));
    int status = zipClose(writer->zip, NULL);
    writer->zip = NULL;
    return status == ZIP_OK && !writer->headers.failed;
}

bool zip_writer_finish(zip_writer *writer, sheaf_error **error)
{
    if (!end_entry(writer, error))
        return false;
    if (!close_view(writer))
        return fail_memory(error);
    char *header = writer->headers.bytes;
    EACH (stored_size, writer->stored_sizes) {
        uint16_t name_length;
        memcpy(header + STORED_SIZE_IN_DIRECTORY, stored_size, sizeof *stored_size);
        memcpy(&name_length, header + NAME_LENGTH_IN_DIRECTORY, sizeof name_length);
        header += ZIP_DIRECTORY_HEADER_SIZE + name_length;
    }
    if (!check_room(writer, writer->headers.size, error))
        return false;
    return output_write(writer->out, writer->headers.bytes, writer->headers.size, error);
}

void zip_writer_free(zip_writer *writer)
{
    if (!writer)
        return;
    if (writer->zip)
        close_view(writer);
    buffer_free(&writer->headers);
    buffer_free(&writer->gathered);
    memory_free(writer->allocator, writer->stored_sizes.items);
    memory_free(writer->allocator, writer);
}
