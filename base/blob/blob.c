#include "base/blob_operations.h"

#include "base/error.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

typedef struct memory_blob {
    shared_blob base;
    const char *bytes;
} memory_blob;

static bool read_memory(shared_blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    (void)error;
    memcpy(bytes, ((memory_blob *)self)->bytes + offset, size);
    return true;
}

static bool map_memory(shared_blob *self, uint64_t offset, size_t size, blob_mapping *mapping, sheaf_error **error)
{
    (void)size, (void)error;
    *mapping = (blob_mapping){.bytes = ((memory_blob *)self)->bytes + offset};
    return true;
}

static const blob_operations memory_operations = {.read = read_memory, .map = map_memory};

void *blob_new(const sheaf_allocator *allocator, const blob_operations *operations, size_t struct_size, uint64_t size,
               sheaf_error **error)
{
    assert(operations->read && struct_size >= sizeof(shared_blob));
    shared_blob *blob = memory_raw(allocator, struct_size, 1);
    if (!blob) {
        fail_memory(error);
        return NULL;
    }
    *blob = (shared_blob){.operations = operations, .allocator = *allocator, .references = 1, .size = size};
    return blob;
}

shared_blob *blob_new_memory(const sheaf_allocator *allocator, size_t size, void **bytes, sheaf_error **error)
{
    memory_blob *made = blob_new(allocator, &memory_operations, sizeof *made + size, size, error);
    if (!made)
        return NULL;
    *bytes = made + 1;
    made->bytes = *bytes;
    return &made->base;
}

shared_blob *blob_borrow(const sheaf_allocator *allocator, const void *bytes, size_t size, sheaf_error **error)
{
    memory_blob *made = blob_new(allocator, &memory_operations, sizeof *made, size, error);
    if (!made)
        return NULL;
    made->bytes = bytes;
    return &made->base;
}

shared_blob *blob_ref(shared_blob *blob)
{
    if (!blob)
        return NULL;
    assert(blob->references > 0);
    blob->references++;
    return blob;
}

void blob_unref(shared_blob *blob)
{
    if (!blob)
        return;
    size_t references_before = atomic_fetch_sub(&blob->references, 1);
    assert(references_before > 0);
    if (references_before > 1)
        return;
    if (blob->operations->release)
        blob->operations->release(blob);
    blob_unref(blob->stand_in);
    sheaf_allocator allocator = blob->allocator;
    memory_free(&allocator, blob);
}

uint64_t blob_size(const shared_blob *blob)
{
    return blob->size;
}

static shared_blob *serving(shared_blob *blob)
{
    shared_blob *stand_in = blob->stand_in;
    return stand_in ? stand_in : blob;
}

bool blob_needs_its_name(shared_blob *blob)
{
    return blob->operations->needs_its_name && !blob->stand_in && blob->operations->needs_its_name(blob);
}

void blob_outlive_name(shared_blob *blob)
{
    if (!blob_needs_its_name(blob))
        return;
    shared_blob *copy = blob_copy_range(blob, 0, blob->size, NULL), *none = NULL;
    if (copy && !atomic_compare_exchange_strong(&blob->stand_in, &none, copy))
        blob_unref(copy);
}

bool blob_is_shared(const shared_blob *blob)
{
    return blob->references > 1;
}

bool blob_version(shared_blob *blob, uint64_t *version, sheaf_error **error)
{
    *version = 0;
    blob = serving(blob);
    if (!blob->operations->get_version)
        return true;
    return blob->operations->get_version(blob, version, error);
}

bool blob_was_touched(shared_blob *blob)
{
    uint64_t version;
    return blob_version(blob, &version, NULL) && version != 0;
}

static bool check_range(const shared_blob *blob, uint64_t offset, size_t size, sheaf_error **error)
{
    if (offset <= blob->size && size <= blob->size - offset)
        return true;
    return fail(error, SHEAF_ERROR_USAGE, "cannot read %zu bytes at offset %" PRIu64 ": there are %" PRIu64 " in all",
                size, offset, blob->size);
}

bool blob_read_unchecked(shared_blob *blob, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    if (!check_range(blob, offset, size, error))
        return false;
    if (size == 0)
        return true;
    blob = serving(blob);
    return blob->operations->read(blob, offset, bytes, size, error);
}

bool blob_read(shared_blob *blob, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    blob = serving(blob);
    if (!blob->operations->read_checked)
        return blob_read_unchecked(blob, offset, bytes, size, error);
    if (!check_range(blob, offset, size, error))
        return false;
    return blob->operations->read_checked(blob, offset, bytes, size, error);
}

static bool stream_memory(const char *bytes, uint64_t offset, uint64_t size, sink *out, sheaf_error **error)
{
    for (uint64_t done = 0; done < size; done += BLOB_PIECE)
        if (!out->write(out, bytes + offset + done, MIN(size - done, BLOB_PIECE), error))
            return false;
    return true;
}

/* `room` holds one piece at a time. */
static bool stream_through(char *room, shared_blob *blob, uint64_t offset, uint64_t size, sink *out,
                           sheaf_error **error)
{
    for (uint64_t done = 0; done < size; done += BLOB_PIECE) {
        size_t piece = MIN(size - done, BLOB_PIECE);
        if (!blob_read_unchecked(blob, offset + done, room, piece, error))
            return false;
        if (!out->write(out, room, piece, error))
            return false;
    }
    return true;
}

bool blob_stream_range(shared_blob *blob, uint64_t offset, uint64_t size, sink *out, sheaf_error **error)
{
    if (blob->operations == &memory_operations)
        return stream_memory(((memory_blob *)blob)->bytes, offset, size, out, error);
    char *room = memory_raw(&blob->allocator, MIN(size, BLOB_PIECE), 1);
    if (!room)
        return fail_memory(error);
    bool ok = stream_through(room, blob, offset, size, out, error);
    memory_free(&blob->allocator, room);
    return ok;
}

bool blob_stream(shared_blob *blob, sink *out, sheaf_error **error)
{
    blob = serving(blob);
    if (blob->operations->stream_all)
        return blob->operations->stream_all(blob, out, error);
    return blob_stream_range(blob, 0, blob->size, out, error);
}

typedef struct progress_sink {
    sink in;
    sink *out;
    const progress_reporter *reporter;
    uint64_t done, total;
} progress_sink;

static bool write_and_tell(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    progress_sink *state = (progress_sink *)self;
    state->done += size;
    if (!state->out->write(state->out, bytes, size, error))
        return false;
    return progress_report(state->reporter, state->done, state->total, error);
}

bool blob_stream_with_progress(shared_blob *blob, sink *out, const progress_reporter *reporter, sheaf_error **error)
{
    progress_sink state = {{write_and_tell}, out, reporter, 0, blob->size};
    return blob_stream(blob, reporter ? &state.in : out, error);
}

static bool discard(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    (void)self, (void)bytes, (void)size, (void)error;
    return true;
}

bool blob_check(shared_blob *blob, sheaf_error **error)
{
    return blob_stream(blob, &(sink){discard}, error);
}

bool blob_verify(shared_blob *blob, sheaf_error **error)
{
    if (!blob->operations->as_it_is)
        return true;
    return blob_check(blob, error);
}

/* `pieces` has room for two. */
static bool compare_pieces(shared_blob *a, shared_blob *b, char *pieces, bool *differ, sheaf_error **error)
{
    for (uint64_t at = 0; at < a->size && !*differ; at += BLOB_SMALL) {
        size_t size = MIN(a->size - at, BLOB_SMALL);
        if (!blob_read(a, at, pieces, size, error))
            return false;
        if (!blob_read(b, at, pieces + size, size, error))
            return false;
        *differ = memcmp(pieces, pieces + size, size) != 0;
    }
    return true;
}

bool blobs_compare(shared_blob *a, shared_blob *b, bool *differ, sheaf_error **error)
{
    *differ = a->size != b->size;
    if (*differ || a == b)
        return true;
    char *pieces = memory_raw(&a->allocator, 2, MIN(a->size, BLOB_SMALL));
    if (!pieces)
        return fail_memory(error);
    bool ok = compare_pieces(a, b, pieces, differ, error);
    memory_free(&a->allocator, pieces);
    return ok;
}

shared_blob *blob_as_it_is(shared_blob *blob, sheaf_error **error)
{
    if (!blob->operations->as_it_is)
        return blob_ref(blob);
    return blob->operations->as_it_is(blob, error);
}

bool blob_map(shared_blob *blob, uint64_t offset, size_t size, blob_mapping *mapping, sheaf_error **error)
{
    assert(size > 0 && offset + size <= blob->size);
    blob = serving(blob);
    return blob->operations->map(blob, offset, size, mapping, error);
}

void blob_unmap(const blob_mapping *mapping)
{
    if (mapping->pages)
        munmap(mapping->pages, mapping->pages_size);
}
