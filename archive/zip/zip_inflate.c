#include "archive/zip/zip_inflate.h"

#include "base/blob_operations.h"

#define ZLIB_CONST
#include <zlib.h>

typedef struct inflater {
    sink in;
    sink *out;
    z_stream stream;
    uint8_t *room; /* of BLOB_SMALL bytes */
    int status;    /* zlib's */
} inflater;

static bool wants_more(const inflater *state)
{
    return state->status == Z_OK || state->status == Z_BUF_ERROR;
}

static bool inflate_piece(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    inflater *state = (inflater *)self;
    state->stream.next_in = bytes;
    state->stream.avail_in = (uInt)size;
    for (state->stream.avail_out = 0; wants_more(state) && state->stream.avail_out == 0;) {
        state->stream.next_out = state->room;
        state->stream.avail_out = BLOB_SMALL;
        state->status = inflate(&state->stream, Z_NO_FLUSH);
        if (state->status == Z_MEM_ERROR)
            return fail_memory(error);
        if (!state->out->write(state->out, state->room, BLOB_SMALL - state->stream.avail_out, error))
            return false;
    }
    return true;
}

bool zip_inflate(shared_blob *archive, uint64_t start, uint64_t size, sink *out, bool *is_malformed,
                 sheaf_error **error)
{
    inflater state = {{inflate_piece}, out, .room = memory_raw(&archive->allocator, BLOB_SMALL, 1)};
    if (!state.room)
        return fail_memory(error);
    bool ok = inflateInit2(&state.stream, -MAX_WBITS) == Z_OK;
    if (ok)
        ok = blob_stream_range(archive, start, size, &state.in, error);
    else
        fail_memory(error);
    *is_malformed = !wants_more(&state) && state.status != Z_STREAM_END;
    inflateEnd(&state.stream);
    memory_free(&archive->allocator, state.room);
    return ok;
}
