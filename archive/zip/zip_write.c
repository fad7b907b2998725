/* Some file systems cannot seek in a file that is being written, so no header is ever gone back to. A small entry is
 * held until its header can have its sizes and CRC. A large one passes straight through, and a data descriptor follows
 * it. A stream gets the same bytes as a file, and nothing depends on the time or the machine. */
#include "archive/zip/zip_write.h"

#include "archive/container/entry_names.h"
#include "archive/zip/zip_blocks.h"
#include "archive/zip/zip_ends.h"
#include "archive/zip/zip_names.h"
#include "base/text.h"

#include <libdeflate.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    MOST_HELD = 1 << 20,
    WORTH_DEFLATING = 16 << 10,
    DEFLATE_LEVEL = 1,
    DEFLATE_MEMORY_LEVEL = 8, /* zlib's default */
    PLAIN_VERSION = 20,
    MADE_BY = ZIP_UNIX << 8 | 30,
    FIRST_DOS_DATE = 0x00210000,
    DOS_FOLDER = 0x10
};

struct zip_writer {
    sink in;
    file_output *out;
    const sheaf_allocator *allocator;
    memory_arena arena;             /* for the entries' names and blocks */
    VECTOR(zip_entry_info) entries; /* those that are complete */
    buffer header;                  /* what is being put together */

    zip_entry_info current; /* `name` is NULL between entries */
    bool may_deflate;
    bool is_summed_by_caller;
    block_summer summer;
    buffer held;       /* its bytes, until it turns out to be large */
    z_stream deflater; /* for a large one */
};

/* ---- Headers ---- */

/* All ones in a number's place says that zip64 has the number. */
static bool needs_zip64(uint64_t number)
{
    return number >= UINT32_MAX;
}

static bool has_zip64_sizes(const zip_entry_info *info)
{
    return needs_zip64(info->size) || needs_zip64(info->stored_size);
}

static void add_number(buffer *out, uint64_t number, size_t size)
{
    buffer_add(out, &number, size);
}

static bool send_header(zip_writer *writer, sheaf_error **error)
{
    if (writer->header.failed)
        return fail_memory(error);
    bool ok = output_write(writer->out, writer->header.bytes, writer->header.size, error);
    buffer_truncate(&writer->header, 0);
    return ok;
}

/* What both headers have, from the version that is needed to the length of the name. */
static void add_common_part(buffer *out, const zip_entry_info *info)
{
    bool is_wide = has_zip64_sizes(info);
    add_number(out, is_wide || needs_zip64(info->offset) ? ZIP_VERSION_ZIP64 : PLAIN_VERSION, 2);
    add_number(out, info->flags, 2);
    add_number(out, info->method, 2);
    add_number(out, FIRST_DOS_DATE, 4);
    add_number(out, info->crc, 4);
    add_number(out, is_wide ? UINT32_MAX : info->stored_size, 4);
    add_number(out, is_wide ? UINT32_MAX : info->size, 4);
    add_number(out, strlen(info->name), 2);
}

static void add_zip64_field(buffer *out, const zip_entry_info *info, bool with_offset)
{
    size_t size = (has_zip64_sizes(info) ? 16 : 0) + (with_offset ? 8 : 0);
    if (size == 0)
        return;
    add_number(out, ZIP_FIELD_ZIP64, 2);
    add_number(out, size, 2);
    if (has_zip64_sizes(info)) {
        add_number(out, info->size, 8);
        add_number(out, info->stored_size, 8);
    }
    if (with_offset)
        add_number(out, info->offset, 8);
}

/* What is not known yet of the current entry is 0. */
static bool write_local_header(zip_writer *writer, sheaf_error **error)
{
    const zip_entry_info *info = &writer->current;
    buffer *out = &writer->header;
    add_number(out, ZIP_LOCAL_HEADER, 4);
    add_common_part(out, info);
    add_number(out, has_zip64_sizes(info) ? ZIP_LOCAL_ZIP64_SIZE : 0, 2);
    buffer_puts(out, info->name);
    add_zip64_field(out, info, false);
    return send_header(writer, error);
}

/* An entry that reaches 4 GiB unforeseen has no zip64 field in its local header, and long sizes here all the same.
 * The other way is that field on every entry that might grow so far, which would make zip64 of ordinary documents. */
static bool write_descriptor(zip_writer *writer, sheaf_error **error)
{
    const zip_entry_info *info = &writer->current;
    size_t width = has_zip64_sizes(info) ? 8 : 4;
    add_number(&writer->header, ZIP_DESCRIPTOR, 4);
    add_number(&writer->header, info->crc, 4);
    add_number(&writer->header, info->stored_size, width);
    add_number(&writer->header, info->size, width);
    return send_header(writer, error);
}

static bool write_directory_header(zip_writer *writer, const zip_entry_info *info, sheaf_error **error)
{
    buffer *out = &writer->header;
    add_number(out, ZIP_DIRECTORY_HEADER, 4);
    add_number(out, MADE_BY, 2);
    add_common_part(out, info);
    size_t fields_size_at = out->size;
    add_number(out, 0, 2);
    add_number(out, 0, 6); /* the length of a comment, the disk, and the internal attributes */
    add_number(out, (uint64_t)info->mode << 16 | (S_ISDIR(info->mode) ? DOS_FOLDER : 0), 4);
    add_number(out, MIN(info->offset, UINT32_MAX), 4);
    buffer_puts(out, info->name);
    size_t fields_at = out->size;
    add_zip64_field(out, info, needs_zip64(info->offset));
    zip_blocks_add_field(out, info);
    uint16_t fields_size = (uint16_t)(out->size - fields_at);
    if (!out->failed)
        memcpy(out->bytes + fields_size_at, &fields_size, sizeof fields_size);
    return send_header(writer, error);
}

static bool write_end(zip_writer *writer, uint64_t directory, sheaf_error **error)
{
    uint8_t bytes[ZIP_ENDS_SIZE];
    uint64_t size = output_position(writer->out) - directory;
    bool is_zip64 = writer->entries.count >= UINT16_MAX || needs_zip64(size) || needs_zip64(directory);
    size_t skipped = is_zip64 ? 0 : ZIP_ENDS_SIZE - ZIP_END_SIZE;
    zip_ends_make(bytes, writer->entries.count, directory, size);
    return output_write(writer->out, bytes + skipped, sizeof bytes - skipped, error);
}

/* ---- Small entries ---- */

static bool write_whole(zip_writer *writer, const void *bytes, size_t size, sheaf_error **error)
{
    writer->current.stored_size = size;
    if (!write_local_header(writer, error))
        return false;
    return output_write(writer->out, bytes, size, error);
}

/* `room` has the size of the entry. What does not fit into that is stored. */
static bool write_deflated_through(char *room, zip_writer *writer, sheaf_error **error)
{
    const buffer *plain = &writer->held;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    if (!compressor)
        return fail_memory(error);
    size_t size = libdeflate_deflate_compress(compressor, plain->bytes, plain->size, room, plain->size);
    libdeflate_free_compressor(compressor);
    if (size == 0)
        return write_whole(writer, plain->bytes, plain->size, error);
    writer->current.method = ZIP_DEFLATED;
    return write_whole(writer, room, size, error);
}

static bool write_small_entry(zip_writer *writer, sheaf_error **error)
{
    if (!writer->may_deflate || writer->held.size < WORTH_DEFLATING)
        return write_whole(writer, writer->held.bytes, writer->held.size, error);
    char *room = memory_raw(writer->allocator, writer->held.size, 1);
    if (!room)
        return fail_memory(error);
    bool ok = write_deflated_through(room, writer, error);
    memory_free(writer->allocator, room);
    return ok;
}

/* ---- Large entries ---- */

static bool is_large(const zip_writer *writer)
{
    return writer->current.flags & ZIP_FLAG_DESCRIPTOR;
}

/* libdeflate takes only whole buffers, so this is zlib's work. */
static bool drain_deflater(zip_writer *writer, int flush, sheaf_error **error)
{
    z_stream *stream = &writer->deflater;
    uint8_t room[8 << 10];
    do {
        stream->next_out = room;
        stream->avail_out = sizeof room;
        deflate(stream, flush);
        writer->current.stored_size += sizeof room - stream->avail_out;
        if (!output_write(writer->out, room, sizeof room - stream->avail_out, error))
            return false;
    } while (stream->avail_out == 0);
    return true;
}

static bool pass_on(zip_writer *writer, const void *bytes, size_t size, sheaf_error **error)
{
    if (writer->current.method == ZIP_STORED)
        return output_write(writer->out, bytes, size, error);
    for (size_t done = 0; done < size; done += MOST_HELD) {
        writer->deflater.next_in = (const uint8_t *)bytes + done;
        writer->deflater.avail_in = (uInt)MIN(size - done, MOST_HELD);
        if (!drain_deflater(writer, Z_NO_FLUSH, error))
            return false;
    }
    return true;
}

static bool start_large_entry(zip_writer *writer, sheaf_error **error)
{
    writer->current.flags |= ZIP_FLAG_DESCRIPTOR;
    if (writer->may_deflate) {
        if (deflateInit2(&writer->deflater, DEFLATE_LEVEL, Z_DEFLATED, -MAX_WBITS, DEFLATE_MEMORY_LEVEL,
                         Z_DEFAULT_STRATEGY) != Z_OK)
            return fail_memory(error);
        writer->current.method = ZIP_DEFLATED;
    }
    if (!write_local_header(writer, error))
        return false;
    return pass_on(writer, writer->held.bytes, writer->held.size, error);
}

static bool end_large_entry(zip_writer *writer, sheaf_error **error)
{
    if (writer->current.method == ZIP_STORED) {
        writer->current.stored_size = writer->current.size;
        return write_descriptor(writer, error);
    }
    if (!drain_deflater(writer, Z_FINISH, error))
        return false;
    deflateEnd(&writer->deflater);
    return write_descriptor(writer, error);
}

/* ---- Entries ---- */

static bool write_content(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    zip_writer *writer = (zip_writer *)self;
    if (writer->is_summed_by_caller)
        writer->summer.size += size;
    else if (!block_summer_add(&writer->summer, writer->allocator, bytes, size))
        return fail_memory(error);
    if (!is_large(writer) && writer->summer.size > MOST_HELD && !start_large_entry(writer, error))
        return false;
    if (is_large(writer))
        return pass_on(writer, bytes, size, error);
    /* To its full size at once, since each doubling would copy it to fresh pages. Unused pages cost nothing. */
    if (writer->summer.size >= MOST_HELD / 16 && writer->held.capacity <= MOST_HELD)
        buffer_grow(&writer->held, MOST_HELD - writer->held.size);
    buffer_add(&writer->held, bytes, size);
    if (writer->held.failed)
        return fail_memory(error);
    return true;
}

static bool keep_blocks(zip_writer *writer, sheaf_error **error)
{
    const block_summer *summer = &writer->summer;
    if (writer->current.method != ZIP_STORED || summer->crcs.count == 0)
        return true;
    uint32_t *crcs = arena_new(&writer->arena, summer->crcs.count, sizeof *crcs);
    if (!crcs)
        return fail_memory(error);
    memcpy(crcs, summer->crcs.items, summer->crcs.count * sizeof *crcs);
    writer->current.blocks = (zip_blocks){summer->shift, summer->crcs.count, crcs};
    return true;
}

static bool end_entry(zip_writer *writer, sheaf_error **error)
{
    if (!writer->current.name)
        return true;
    writer->current.size = writer->summer.size;
    writer->current.crc = writer->summer.crc;
    bool written = is_large(writer) ? end_large_entry(writer, error) : write_small_entry(writer, error);
    if (!written || !keep_blocks(writer, error))
        return false;
    if (!VECTOR_PUSH(writer->allocator, writer->entries, writer->current))
        return fail_memory(error);
    writer->current.name = NULL;
    return true;
}

/* A name with a backslash is in some other encoding, or else it is refused. */
static unsigned flags_for(const char *name)
{
    uint32_t code;
    for (size_t length; *name; name += length) {
        length = text_character(name, &code);
        if (length == 0 || code == '\\')
            return 0;
    }
    return ZIP_FLAG_UTF8;
}

bool zip_can_have_name(const char *name)
{
    unsigned flags = flags_for(name);
    name += zip_name_part_length(name, flags);
    while (*name == '/')
        name += 1 + zip_name_part_length(name + 1, flags);
    return *name == '\0';
}

/* `name` is in the arena. */
static bool begin_entry(zip_writer *writer, const char *name, mode_t mode, bool may_deflate, sheaf_error **error)
{
    if (writer->arena.failed)
        return fail_memory(error);
    if (!end_entry(writer, error))
        return false;
    if (!zip_can_have_name(name))
        return fail(error, SHEAF_ERROR_LIMIT, "cannot save %s as a zip, in which no name has a backslash; rename %s",
                    writer->out->subject, name);
    writer->current =
        (zip_entry_info){name, mode, ZIP_STORED, .offset = output_position(writer->out), .flags = flags_for(name)};
    writer->may_deflate = may_deflate;
    writer->is_summed_by_caller = false;
    block_summer_start(&writer->summer);
    buffer_truncate(&writer->held, 0);
    return true;
}

sink *zip_writer_start(zip_writer *writer, const char *name, bool may_deflate, sheaf_error **error)
{
    if (!begin_entry(writer, arena_strdup(&writer->arena, name), PLAIN_FILE, may_deflate, error))
        return NULL;
    return &writer->in;
}

uint32_t *zip_writer_leave_crc(zip_writer *writer)
{
    writer->is_summed_by_caller = true;
    return &writer->summer.crc;
}

bool zip_writer_add(zip_writer *writer, const char *name, mode_t mode, shared_blob *content,
                    const progress_reporter *reporter, sheaf_error **error)
{
    const char *spelt = content ? arena_strdup(&writer->arena, name) : arena_printf(&writer->arena, "%s/", name);
    if (!begin_entry(writer, spelt, mode, false, error))
        return false;
    if (content && blob_size(content) > MOST_HELD) {
        /* With the sizes in its header, whoever reads from the start need not search for the descriptor. */
        writer->current.size = writer->current.stored_size = blob_size(content);
        if (!start_large_entry(writer, error))
            return false;
    }
    if (content && !blob_stream_with_progress(content, &writer->in, reporter, error))
        return false;
    return end_entry(writer, error);
}

/* ---- The whole zip ---- */

zip_writer *zip_writer_new(file_output *out, sheaf_error **error)
{
    const sheaf_allocator *allocator = out->pending.allocator;
    zip_writer *writer = memory_raw(allocator, 1, sizeof *writer);
    if (!writer) {
        fail_memory(error);
        return NULL;
    }
    *writer = (zip_writer){.in = {write_content},
                           .out = out,
                           .allocator = allocator,
                           .arena.allocator = *allocator,
                           .header.allocator = allocator,
                           .held.allocator = allocator};
    return writer;
}

bool zip_writer_finish(zip_writer *writer, sheaf_error **error)
{
    if (!end_entry(writer, error))
        return false;
    uint64_t directory = output_position(writer->out);
    EACH (info, writer->entries)
        if (!write_directory_header(writer, info, error))
            return false;
    return write_end(writer, directory, error);
}

const zip_entry_info *zip_writer_entries(const zip_writer *writer, size_t *count)
{
    *count = writer->entries.count;
    return writer->entries.items;
}

void zip_writer_free(zip_writer *writer)
{
    if (!writer)
        return;
    deflateEnd(&writer->deflater); /* which does nothing to one that is not in use */
    buffer_free(&writer->header);
    buffer_free(&writer->held);
    arena_free(&writer->arena);
    memory_free(writer->allocator, writer->summer.crcs.items);
    memory_free(writer->allocator, writer->entries.items);
    memory_free(writer->allocator, writer);
}
