/* An entry of a zip as a blob. Its bytes follow a local header: "PK\3\4", the length of the name at 26 and that of
 * the extra fields at 28, the name, and those fields. Sizes and CRC are taken from the directory, since an entry with
 * a data descriptor lacks them here. The bytes do not pass through minizip, which copies them one by one. */
#include "archive/zip/zip_entry.h"

#include "archive/zip/zip_inflate.h"
#include "base/blob_operations.h"
#include "base/cursor.h"

#include <libdeflate.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>

#define BROKEN_HEADER "its header disagrees with the zip's directory"

enum {
    BEST_DEFLATE_RATIO = 1032
};

typedef struct zip_entry {
    shared_blob base;
    shared_blob *archive;
    bool is_detached;    /* `archive` is a copy of the stored bytes alone */
    zip_entry_info info; /* within the zip. Its name and blocks lie after this struct */
    const char *subject;
    const char *fault;       /* what is known to be wrong without reading, or NULL */
    atomic_uint header_size; /* 0 until the local header has been found right */

    pthread_mutex_t lock;     /* over the next three */
    bool *is_checked;         /* for each block */
    uint64_t checked_version; /* the blob_version of `archive` that this holds for */
    shared_blob *inflated;    /* made for the first read of a part */
} zip_entry;

/* Once someone has written into the zip, wrong bytes are put down to that. */
static bool fail_damaged(const zip_entry *self, const char *why, sheaf_error **error)
{
    uint64_t version;
    if (!blob_version(self->archive, &version, error))
        return false;
    if (version != 0)
        return fail(error, SHEAF_ERROR_CHANGED, "%s has been written into since it was opened; open the document again",
                    self->subject);
    return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: %s", self->subject, why);
}

static bool check_crc(const zip_entry *self, uint32_t found, uint32_t expected, sheaf_error **error)
{
    if (found != expected)
        return fail_damaged(self, "it does not match its checksum", error);
    return true;
}

/* ---- Finding the bytes ---- */

typedef struct local_header {
    bool is_right;
    unsigned size; /* with the name and the fields. Of one that is not right, the likeliest */
} local_header;

/* As Sheaf writes it. */
static unsigned usual_header_size(const zip_entry_info *info)
{
    unsigned fields_size = info->size >= UINT32_MAX ? ZIP_LOCAL_ZIP64_SIZE : 0;
    return ZIP_LOCAL_HEADER_SIZE + (unsigned)strlen(info->name) + fields_size;
}

static bool read_header(const zip_entry *self, local_header *header, sheaf_error **error)
{
    const zip_entry_info *info = &self->info;
    uint8_t bytes[ZIP_LOCAL_HEADER_SIZE + PATH_MAX];
    size_t length = strlen(info->name);
    uint64_t room = blob_size(self->archive) - info->offset;
    cursor in = {bytes, MIN(ZIP_LOCAL_HEADER_SIZE + MIN(length, PATH_MAX), room), false};
    if (!blob_read_unchecked(self->archive, info->offset, bytes, in.left, error))
        return false;
    bool is_marked = cursor_number(&in, 4) == ZIP_LOCAL_HEADER;
    cursor_take(&in, 22);
    bool has_length = cursor_number(&in, 2) == length;
    unsigned size = (unsigned)(ZIP_LOCAL_HEADER_SIZE + length + cursor_number(&in, 2));
    const uint8_t *name = cursor_take(&in, length);
    bool has_name = name && memcmp(name, info->name, length) == 0;
    bool fits = size + info->stored_size <= room;
    header->is_right = is_marked && has_length && has_name && fits;
    /* The length of the fields lies between those two, and is believed if either is whole. */
    header->size = (has_length || has_name) && fits ? size : usual_header_size(info);
    return true;
}

/* Where the stored bytes are in `archive`. */
static bool find_start(zip_entry *self, uint64_t *start, sheaf_error **error)
{
    *start = 0;
    if (self->fault)
        return fail_damaged(self, self->fault, error);
    if (self->is_detached)
        return true;
    if (self->header_size == 0) {
        local_header header;
        if (!read_header(self, &header, error))
            return false;
        if (!header.is_right)
            return fail_damaged(self, BROKEN_HEADER, error);
        self->header_size = header.size;
    }
    *start = self->info.offset + self->header_size;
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
    size_t expected = MIN(size, check->entry->info.size - check->size);
    check->size += expected;
    check->crc = libdeflate_crc32(check->crc, bytes, expected);
    if (check->out && !check->out->write(check->out, bytes, expected, error))
        return false;
    if (size > expected)
        return fail_damaged(check->entry, "it is longer than it says", error);
    return true;
}

/* The stored bytes that there are from `start` on. Only a damaged entry has fewer than it says. */
static uint64_t stored_size_from(const zip_entry *self, uint64_t start)
{
    return MIN(self->info.stored_size, blob_size(self->archive) - start);
}

static bool stream_from(const zip_entry *self, uint64_t start, sink *out, sheaf_error **error)
{
    checker check = {{check_piece}, self, .out = out};
    bool is_malformed = false, ok;
    if (self->info.method == ZIP_DEFLATED)
        ok = zip_inflate(self->archive, start, stored_size_from(self, start), &check.in, &is_malformed, error);
    else
        ok = blob_stream_range(self->archive, start, stored_size_from(self, start), &check.in, error);
    if (!ok)
        return false;
    if (is_malformed)
        return fail_damaged(self, "it cannot be inflated", error);
    if (check.size != self->info.size)
        return fail_damaged(self, "it is shorter than it says", error);
    return check_crc(self, check.crc, self->info.crc, error);
}

static bool stream_checked(shared_blob *data, sink *out, sheaf_error **error)
{
    zip_entry *self = (zip_entry *)data;
    uint64_t start;
    if (!find_start(self, &start, error))
        return false;
    return stream_from(self, start, out, error);
}

/* ---- Parts, unchecked ---- */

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

/* The blob that has the entry's bytes as they are read, from `*start` on. It lasts as the entry does. */
static shared_blob *find_plain_bytes(zip_entry *self, uint64_t *start, sheaf_error **error)
{
    if (self->info.method == ZIP_STORED)
        return find_start(self, start, error) ? self->archive : NULL;
    *start = 0;
    pthread_mutex_lock(&self->lock);
    if (!self->inflated)
        self->inflated = inflate_whole(self, error);
    shared_blob *copy = self->inflated;
    pthread_mutex_unlock(&self->lock);
    return copy;
}

static bool read_part(shared_blob *data, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    uint64_t start;
    shared_blob *plain = find_plain_bytes((zip_entry *)data, &start, error);
    if (!plain)
        return false;
    return blob_read_unchecked(plain, start + offset, bytes, size, error);
}

static bool map_part(shared_blob *data, uint64_t offset, size_t size, blob_mapping *mapping, sheaf_error **error)
{
    uint64_t start;
    shared_blob *plain = find_plain_bytes((zip_entry *)data, &start, error);
    if (!plain)
        return false;
    return blob_map(plain, start + offset, size, mapping, error);
}

/* ---- Parts, checked ---- */

/* What a caller has read of a stored entry. */
typedef struct entry_part {
    uint64_t start; /* of the entry in the archive */
    uint64_t from, to;
    const char *bytes;
} entry_part;

/* The rest of the block comes from the zip, so that no byte is read twice and the caller's own bytes are checked. */
static bool check_block(const zip_entry *self, size_t index, const entry_part *part, sheaf_error **error)
{
    const zip_blocks *blocks = &self->info.blocks;
    bool is_last = index == blocks->count;
    uint64_t begin = (uint64_t)index << blocks->shift;
    uint64_t end = is_last ? self->info.size : (uint64_t)(index + 1) << blocks->shift;
    uint64_t from = MAX(begin, part->from), to = MIN(end, part->to);
    checker check = {{check_piece}, self, .crc = index > 0 ? blocks->crcs[index - 1] : 0};
    if (begin < from && !blob_stream_range(self->archive, part->start + begin, from - begin, &check.in, error))
        return false;
    check.crc = libdeflate_crc32(check.crc, part->bytes + (from - part->from), (size_t)(to - from));
    if (to < end && !blob_stream_range(self->archive, part->start + to, end - to, &check.in, error))
        return false;
    return check_crc(self, check.crc, is_last ? self->info.crc : blocks->crcs[index], error);
}

static size_t block_at(const zip_blocks *blocks, uint64_t offset)
{
    return blocks->count > 0 ? (size_t)(offset >> blocks->shift) : 0;
}

/* Each block is checked once, and again whenever someone has written into the zip. */
static bool check_part(zip_entry *self, const entry_part *part, sheaf_error **error)
{
    const zip_blocks *blocks = &self->info.blocks;
    uint64_t version;
    if (!blob_version(self->archive, &version, error))
        return false;
    pthread_mutex_lock(&self->lock);
    if (version != self->checked_version)
        memset(self->is_checked, 0, (blocks->count + 1) * sizeof *self->is_checked);
    self->checked_version = version;
    bool ok = true;
    for (size_t i = block_at(blocks, part->from); ok && i <= block_at(blocks, part->to - 1); i++) {
        if (!self->is_checked[i])
            ok = self->is_checked[i] = check_block(self, i, part, error);
    }
    pthread_mutex_unlock(&self->lock);
    return ok;
}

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

static bool read_checked(shared_blob *data, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    zip_entry *self = (zip_entry *)data;
    bool is_whole = size == data->size, is_deflated = self->info.method == ZIP_DEFLATED;
    if (is_whole && (is_deflated || size == 0))
        return stream_checked(data, &(filler){{fill}, bytes}.in, error);
    if (is_deflated || size == 0)
        return blob_read_unchecked(data, offset, bytes, size, error); /* an inflated copy is checked as it is made */
    entry_part part = {.from = offset, .to = offset + size, .bytes = bytes};
    if (!find_start(self, &part.start, error))
        return false;
    if (!blob_read_unchecked(self->archive, part.start + offset, bytes, size, error))
        return false;
    if (is_whole)
        return check_crc(self, libdeflate_crc32(0, bytes, size), self->info.crc, error);
    return check_part(self, &part, error);
}

/* ---- The bytes as they are ---- */

/* Like stream_from, but damage only clears `*is_intact`. */
static bool stream_despite_damage(const zip_entry *self, uint64_t start, sink *out, bool *is_intact,
                                  sheaf_error **error)
{
    sheaf_error *cause = NULL;
    *is_intact = stream_from(self, start, out, &cause);
    if (cause && sheaf_error_code(cause) != SHEAF_ERROR_DAMAGED)
        return fail_with(error, cause);
    sheaf_error_free(cause);
    return true;
}

static uint64_t start_after(const zip_entry *self, unsigned header_size)
{
    return MIN(self->info.offset + header_size, blob_size(self->archive));
}

/* Damage to the length of the fields alone leaves a header that seems right, so the checksum has the last word. */
static bool find_likeliest_start(const zip_entry *self, uint64_t *start, sheaf_error **error)
{
    local_header header;
    if (!read_header(self, &header, error))
        return false;
    uint64_t usual_start = start_after(self, usual_header_size(&self->info));
    *start = start_after(self, header.size);
    bool is_usual = false;
    if (*start != usual_start && !stream_despite_damage(self, usual_start, NULL, &is_usual, error))
        return false;
    if (is_usual)
        *start = usual_start;
    return true;
}

static shared_blob *as_it_is(shared_blob *data, sheaf_error **error)
{
    const zip_entry *self = (zip_entry *)data;
    uint64_t start = 0;
    if (!self->is_detached && !find_likeliest_start(self, &start, error))
        return NULL;
    if (self->info.method == ZIP_STORED)
        return blob_range(self->archive, start, stored_size_from(self, start), error);
    blob_builder *builder = blob_builder_new(&data->allocator, error);
    bool is_intact;
    if (builder && stream_despite_damage(self, start, blob_builder_sink(builder), &is_intact, error))
        return blob_builder_finish(builder, error);
    blob_builder_free(builder);
    return NULL;
}

static bool needs_its_name(shared_blob *data)
{
    return blob_needs_its_name(((zip_entry *)data)->archive);
}

static void release(shared_blob *data)
{
    zip_entry *self = (zip_entry *)data;
    blob_unref(self->archive);
    blob_unref(self->inflated);
    pthread_mutex_destroy(&self->lock);
}

static const blob_operations in_zip = {.read = read_part,
                                       .read_checked = read_checked,
                                       .stream_all = stream_checked,
                                       .map = map_part,
                                       .as_it_is = as_it_is,
                                       .needs_its_name = needs_its_name,
                                       .release = release};

/* ---- Opening ---- */

zip_entry_info zip_entry_within(const zip_entry_info *info, uint64_t archive_size)
{
    zip_entry_info within = *info;
    within.offset = MIN(info->offset, archive_size);
    uint64_t room = archive_size - within.offset;
    if (info->stored_size > room)
        within.stored_size = info->method == ZIP_STORED ? MIN(info->size, room) : room;
    if (info->method == ZIP_STORED)
        within.size = within.stored_size;
    else if (info->size / BEST_DEFLATE_RATIO > within.stored_size)
        within.size = within.stored_size * BEST_DEFLATE_RATIO;
    return within;
}

static const char *fault_in_directory(const zip_entry_info *info, const zip_entry_info *within)
{
    if (within->offset != info->offset || within->stored_size != info->stored_size)
        return "it lies outside the file";
    if (within->size != info->size)
        return "its two sizes do not fit together";
    return NULL;
}

/* One allocation holds the struct, the blocks' checksums, their flags, the name and the subject. */
static zip_entry *new_entry(shared_blob *archive, const zip_entry_info *info, const char *subject, sheaf_error **error)
{
    size_t crcs_size = info->blocks.count * sizeof(uint32_t), flags_size = (info->blocks.count + 1) * sizeof(bool);
    size_t name_size = strlen(info->name) + 1, subject_size = name_size + strlen(" in ") + strlen(subject);
    zip_entry *self = blob_new(&archive->allocator, &in_zip,
                               sizeof *self + crcs_size + flags_size + name_size + subject_size, info->size, error);
    if (!self)
        return NULL;
    *self =
        (zip_entry){.base = self->base, .archive = blob_ref(archive), .info = *info, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (crcs_size > 0)
        self->info.blocks.crcs = memcpy(self + 1, info->blocks.crcs, crcs_size);
    char *next = (char *)(self + 1) + crcs_size;
    self->is_checked = memset(next, 0, flags_size);
    next += flags_size;
    self->info.name = memcpy(next, info->name, name_size);
    next += name_size;
    snprintf(next, subject_size, "%s in %s", info->name, subject);
    self->subject = next;
    return self;
}

static bool copy_stored_bytes(zip_entry *self, sheaf_error **error)
{
    local_header header;
    if (!read_header(self, &header, error))
        return false;
    if (!self->fault && !header.is_right)
        self->fault = BROKEN_HEADER;
    uint64_t start = start_after(self, header.size);
    shared_blob *copy = blob_copy_range(self->archive, start, stored_size_from(self, start), error);
    if (!copy)
        return false;
    blob_unref(self->archive);
    self->archive = copy;
    self->is_detached = true;
    return true;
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
    zip_entry_info within = zip_entry_within(info, blob_size(archive));
    zip_entry *self = new_entry(archive, &within, subject, error);
    if (!self)
        return NULL;
    self->fault = fault_in_directory(info, &within);
    if (self->fault) /* never empty, or nobody would read it and learn of the damage */
        self->base.size = MAX(info->size <= blob_size(archive) ? info->size : within.size, 1);
    if (!detach || copy_stored_bytes(self, error))
        return &self->base;
    blob_unref(&self->base);
    return NULL;
}
