/* An entry of a zip as a blob. Its bytes follow a local header: "PK\3\4", the length of the name at 26 and that of
 * the extra fields at 28, the name, and those fields. Sizes and CRC are taken from the directory, since a zip that
 * was written to a pipe lacks them here. The bytes do not pass through minizip, which copies them one by one. */
#include "archive/zip/zip_entry.h"

#include "base/blob_operations.h"
#include "base/cursor.h"
#include "base/error.h"

#include <libdeflate.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    BEST_DEFLATE_RATIO = 1032
};

typedef struct zip_entry {
    shared_blob base;
    shared_blob *archive;
    uint64_t start, stored_size;
    uint32_t crc;
    bool deflated;             /* or else stored */
    pthread_mutex_t lock;      /* over the next three */
    bool verified;             /* the CRC was right */
    uint64_t verified_version; /* the blob_version of `archive` at that time */
    shared_blob *inflated;     /* made for the first read of a part */
    char subject[];
} zip_entry;

static bool fail_damaged(const zip_entry *self, const char *why, sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: %s", self->subject, why);
}

static bool check_crc(const zip_entry *self, uint32_t crc, sheaf_error **error)
{
    if (crc != self->crc)
        return fail_damaged(self, "it does not match its checksum", error);
    return true;
}

/* ---- Streaming ---- */

typedef struct checker {
    sink in;
    const zip_entry *entry;
    sink *out; /* may be NULL */
    uint32_t crc;
    uint64_t size;
} checker;

static bool check_piece(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    checker *check = (checker *)self;
    check->size += size;
    if (check->size > check->entry->base.size)
        return fail_damaged(check->entry, "it is longer than it says", error);
    check->crc = libdeflate_crc32(check->crc, bytes, size);
    if (!check->out)
        return true;
    return check->out->write(check->out, bytes, size, error);
}

typedef struct inflater {
    sink in;
    checker *check;
    z_stream stream;
    uint8_t *room;
    bool ended; /* zlib has met the end of the stream */
} inflater;

static bool inflate_piece(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    inflater *state = (inflater *)self;
    state->stream.next_in = bytes;
    state->stream.avail_in = (uInt)size;
    for (state->stream.avail_out = 0; !state->ended && state->stream.avail_out == 0;) {
        state->stream.next_out = state->room;
        state->stream.avail_out = BLOB_SMALL;
        int status = inflate(&state->stream, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR)
            return fail_memory(error);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
            return fail_damaged(state->check->entry, "it cannot be inflated", error);
        state->ended = status == Z_STREAM_END;
        if (!check_piece(&state->check->in, state->room, BLOB_SMALL - state->stream.avail_out, error))
            return false;
    }
    return true;
}

static bool stream_inflated(const zip_entry *self, checker *check, sheaf_error **error)
{
    inflater state = {{inflate_piece}, check, .room = memory_raw(&self->base.allocator, BLOB_SMALL, 1)};
    if (!state.room)
        return fail_memory(error);
    bool ok = inflateInit2(&state.stream, -MAX_WBITS) == Z_OK;
    if (ok)
        ok = blob_stream_range(self->archive, self->start, self->stored_size, &state.in, error);
    else
        fail_memory(error);
    inflateEnd(&state.stream);
    memory_free(&self->base.allocator, state.room);
    return ok;
}

static bool stream_checked(shared_blob *data, sink *out, sheaf_error **error)
{
    const zip_entry *self = (zip_entry *)data;
    checker check = {{check_piece}, self, .out = out};
    bool ok;
    if (self->deflated)
        ok = stream_inflated(self, &check, error);
    else
        ok = blob_stream_range(self->archive, self->start, data->size, &check.in, error);
    if (!ok)
        return false;
    if (check.size != data->size)
        return fail_damaged(self, "it is shorter than it says", error);
    return check_crc(self, check.crc, error);
}

/* ---- Reading a part ---- */

typedef struct filler {
    sink in;
    char *next;
} filler;

static bool fill(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    (void)error;
    if (size > 0)
        ((filler *)self)->next = mempcpy(((filler *)self)->next, bytes, size);
    return true;
}

static shared_blob *inflate_whole(zip_entry *self, sheaf_error **error)
{
    blob_builder *builder = blob_builder_new(&self->base.allocator, error);
    if (!builder)
        return NULL;
    if (!stream_checked(&self->base, blob_builder_sink(builder), error)) {
        blob_builder_free(builder);
        return NULL;
    }
    return blob_builder_finish(builder, error);
}

static shared_blob *inflated_copy(zip_entry *self, sheaf_error **error)
{
    pthread_mutex_lock(&self->lock);
    if (!self->inflated)
        self->inflated = inflate_whole(self, error);
    shared_blob *copy = self->inflated;
    pthread_mutex_unlock(&self->lock);
    return copy;
}

static bool read_part(shared_blob *data, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    zip_entry *self = (zip_entry *)data;
    if (!self->deflated)
        return blob_read_unchecked(self->archive, self->start + offset, bytes, size, error);
    shared_blob *copy = inflated_copy(self, error);
    if (!copy)
        return false;
    return blob_read_unchecked(copy, offset, bytes, size, error);
}

/* Checks the CRC: once, and again whenever someone has written into the zip. */
static bool verify(zip_entry *self, sheaf_error **error)
{
    uint64_t version;
    if (!blob_version(self->archive, &version, error))
        return false;
    pthread_mutex_lock(&self->lock);
    bool intact = self->verified && self->verified_version == version;
    if (!intact)
        intact = stream_checked(&self->base, NULL, error);
    self->verified = intact;
    self->verified_version = version;
    pthread_mutex_unlock(&self->lock);
    return intact;
}

static bool read_checked(shared_blob *data, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    zip_entry *self = (zip_entry *)data;
    if (size < data->size) {
        if (!self->deflated && !verify(self, error))
            return false;
        return blob_read_unchecked(data, offset, bytes, size, error);
    }
    if (self->deflated || size == 0)
        return stream_checked(data, &(filler){{fill}, bytes}.in, error);
    if (!read_part(data, 0, bytes, size, error))
        return false;
    return check_crc(self, libdeflate_crc32(0, bytes, size), error);
}

static void release(shared_blob *data)
{
    zip_entry *self = (zip_entry *)data;
    blob_unref(self->archive);
    blob_unref(self->inflated);
    pthread_mutex_destroy(&self->lock);
}

static const blob_operations in_zip = {
    .read = read_part, .read_checked = read_checked, .stream_all = stream_checked, .release = release};

/* ---- Opening ---- */

static bool find_start(zip_entry *self, shared_blob *archive, const zip_entry_info *info, sheaf_error **error)
{
    uint8_t header[ZIP_LOCAL_HEADER_SIZE + PATH_MAX];
    size_t length = strlen(info->name);
    cursor in = {header, MIN(ZIP_LOCAL_HEADER_SIZE + MIN(length, PATH_MAX), blob_size(archive) - info->offset), false};
    if (!blob_read_unchecked(archive, info->offset, header, in.left, error))
        return false;
    bool marked = cursor_number(&in, 4) == 0x04034B50;
    cursor_take(&in, 22);
    bool same_length = cursor_number(&in, 2) == length;
    self->start = info->offset + ZIP_LOCAL_HEADER_SIZE + length + cursor_number(&in, 2);
    const uint8_t *name = cursor_take(&in, length);
    if (!marked || !same_length || !name || memcmp(name, info->name, length) != 0 ||
        self->start + info->stored_size > blob_size(archive))
        return fail_damaged(self, "its header disagrees with the zip's directory", error);
    bool possible =
        self->deflated ? info->size / BEST_DEFLATE_RATIO <= info->stored_size : info->size == info->stored_size;
    if (!possible)
        return fail_damaged(self, "its two sizes do not fit together", error);
    return true;
}

static bool locate_bytes(zip_entry *self, shared_blob *archive, const zip_entry_info *info, bool detach,
                         sheaf_error **error)
{
    if (!find_start(self, archive, info, error))
        return false;
    if (!detach) {
        self->archive = blob_ref(archive);
        return true;
    }
    self->archive = blob_copy_range(archive, self->start, self->stored_size, error);
    self->start = 0;
    return self->archive != NULL;
}

shared_blob *zip_entry_open(shared_blob *archive, const zip_entry_info *info, bool detach, const char *subject,
                            sheaf_error **error)
{
    if (info->method != ZIP_STORED && info->method != ZIP_DEFLATED) {
        fail(error, SHEAF_ERROR_FOREIGN,
             "%s in %s is compressed by method %u, which Sheaf does not read; unzip it, and open the folder",
             info->name, subject, info->method);
        return NULL;
    }
    size_t subject_size = strlen(info->name) + strlen(subject) + sizeof " in ";
    zip_entry *self = blob_new(&archive->allocator, &in_zip, sizeof *self + subject_size, info->size, error);
    if (!self)
        return NULL;
    *self = (zip_entry){.base = self->base,
                        .stored_size = info->stored_size,
                        .crc = info->crc,
                        .deflated = info->method == ZIP_DEFLATED,
                        .lock = PTHREAD_MUTEX_INITIALIZER};
    snprintf(self->subject, subject_size, "%s in %s", info->name, subject);
    if (locate_bytes(self, archive, info, detach, error))
        return &self->base;
    blob_unref(&self->base);
    return NULL;
}
