#include "archive/container/container_output.h"

#include "base/file.h"

#include <string.h>
#include <unistd.h>

enum {
    GATHERED = 64 << 10
};

bool output_fail(const output *out, sheaf_error **error)
{
    return fail_errno(error, "cannot save %s", out->title);
}

static bool open_draft(output *out, bool hidden)
{
    const place *target = out->target;
    if (out->file >= 0)
        return true;
    mode_t mode = target->exists ? target->status.st_mode & DEFFILEMODE : DEFFILEMODE;
    out->file = draft_new_file(target->folder, mode, hidden, out->draft);
    return out->file >= 0 && (!target->exists || !S_ISREG(target->status.st_mode) ||
                              draft_inherit(out->file, target->path, &target->status));
}

static bool send_to_host(const output *out, const void *bytes, size_t size, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    if (out->options->write(out->options->context, bytes, size, &cause)) {
        sheaf_error_free(cause);
        return true;
    }
    return cause ? fail_with(error, cause) : fail(error, SHEAF_ERROR_SYSTEM, "the write function failed");
}

static bool send(output *out, const void *bytes, size_t size, sheaf_error **error)
{
    out->flushed += size;
    if (size == 0)
        return true;
    if (output_is_stream(out))
        return send_to_host(out, bytes, size, error);
    return (open_draft(out, true) && file_write_all(out->file, bytes, size)) || output_fail(out, error);
}

static bool flush(output *out, sheaf_error **error)
{
    bool ok = send(out, out->pending.bytes, out->pending.size, error);
    buffer_truncate(&out->pending, 0);
    return ok;
}

bool output_write(output *out, const void *bytes, size_t size, sheaf_error **error)
{
    if (!out->holding && out->pending.size + size > GATHERED) {
        if (!flush(out, error))
            return false;
        if (size >= GATHERED / 2)
            return send(out, bytes, size, error);
    }
    buffer_add(&out->pending, bytes, size);
    return !out->pending.failed || fail_memory(error);
}

static bool write_sink(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    return output_write((output *)self, bytes, size, error);
}

void output_start(output *out, const sheaf_allocator *allocator, const sheaf_save_options *options, const place *target)
{
    *out = (output){.in = {write_sink},
                    .options = options,
                    .title = options->path ? options->path : "the document",
                    .target = target,
                    .file = -1,
                    .pending = {.allocator = allocator}};
}

bool output_patch(output *out, uint64_t offset, const void *bytes, size_t size, sheaf_error **error)
{
    if (offset >= out->flushed) {
        memcpy(out->pending.bytes + (offset - out->flushed), bytes, size);
        return true;
    }
    return (lseek(out->file, (off_t)offset, SEEK_SET) >= 0 && file_write_all(out->file, bytes, size) &&
            lseek(out->file, 0, SEEK_END) >= 0) ||
           output_fail(out, error);
}

bool output_close(output *out, sheaf_error **error)
{
    if (output_is_stream(out))
        return flush(out, error);
    /* A draft that is written in one call and not synced is over too soon to be worth hiding. */
    if (!open_draft(out, output_is_durable(out)))
        return output_fail(out, error);
    if (!flush(out, error))
        return false;
    if (out->target && ((output_is_durable(out) && fsync(out->file) != 0) ||
                        !draft_reveal(out->target->folder, out->file, out->draft)))
        return output_fail(out, error);
    int file = out->file;
    out->file = -1;
    return close(file) == 0 || output_fail(out, error);
}

void output_free(output *out)
{
    file_close(out->file);
    if (out->draft[0])
        unlinkat(out->target->folder, out->draft, 0);
    buffer_free(&out->pending);
}

typedef struct metered {
    sink in;
    sink *out;
    const progress_meter *meter;
    uint64_t done, total;
} metered;

static bool write_metered(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    metered *state = (metered *)self;
    state->done += size;
    return state->out->write(state->out, bytes, size, error) &&
           progress_tell(state->meter, state->done, state->total, error);
}

bool pour_metered(blob *content, sink *out, const progress_meter *meter, sheaf_error **error)
{
    metered state = {{write_metered}, out, meter, 0, blob_size(content)};
    return blob_pour(content, meter ? &state.in : out, error);
}
