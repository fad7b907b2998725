#include "archive/container/file_output.h"

#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

enum {
    PIECE = 256 << 10 /* the page cache takes a third less time over pieces that start and end on a multiple of this */
};

bool output_fail(file_output *out, sheaf_error **error)
{
    out->has_failed = true;
    return fail_errno(error, "cannot save %s", out->subject);
}

/* Does nothing if the file is open already. See draft_new_file for `hidden`. */
static bool open_draft(file_output *out, bool hidden)
{
    const file_location *model = out->model;
    if (out->file >= 0)
        return true;
    mode_t mode = DEFFILEMODE & (model->exists ? S_IRWXU : out->most_rights);
    out->file = draft_new_file(out->destination->folder, mode, hidden, out->draft);
    if (out->file < 0)
        return false;
    if (!model->exists)
        return true;
    return draft_inherit(out->file, model->path, &model->status);
}

/* For a file system that makes files without a name, and then cannot give them one. */
static bool copy_to_named_draft(file_output *out)
{
    int hidden = out->file;
    out->file = -1;
    bool ok = open_draft(out, false);
    for (off_t done = 0; ok && (uint64_t)done < out->flushed;)
        ok = sendfile(out->file, hidden, &done, MIN(out->flushed - (uint64_t)done, INT_MAX)) > 0;
    file_close(hidden);
    return ok;
}

static bool complete_draft(file_output *out)
{
    if (!draft_reveal(out->destination->folder, out->file, out->draft)) {
        if (!errno_is_unsupported(errno) || !copy_to_named_draft(out))
            return false;
    }
    return !output_is_durable(out) || fsync(out->file) == 0;
}

static bool send_to_host(const file_output *out, const void *bytes, size_t size, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    if (out->options->write(out->options->context, bytes, size, &cause)) {
        sheaf_error_free(cause);
        return true;
    }
    if (cause)
        return fail_with(error, cause);
    return fail(error, SHEAF_ERROR_SYSTEM, "the write function failed");
}

static bool send(file_output *out, const void *bytes, size_t size, sheaf_error **error)
{
    out->flushed += size;
    if (size == 0)
        return true;
    if (output_is_stream(out))
        return send_to_host(out, bytes, size, error);
    if (!open_draft(out, true))
        return output_fail(out, error);
    if (!file_write_all(out->file, bytes, size))
        return output_fail(out, error);
    return true;
}

static bool flush(file_output *out, sheaf_error **error)
{
    bool ok = send(out, out->pending.bytes, out->pending.size, error);
    buffer_truncate(&out->pending, 0);
    return ok;
}

static bool write_within_piece(file_output *out, const void *bytes, size_t size, sheaf_error **error)
{
    if (size == PIECE)
        return send(out, bytes, size, error);
    buffer_add(&out->pending, bytes, size);
    if (out->pending.failed)
        return fail_memory(error);
    return output_position(out) % PIECE != 0 || flush(out, error);
}

bool output_write(file_output *out, const void *bytes, size_t size, sheaf_error **error)
{
    if (size >= 2 * (size_t)PIECE)
        return flush(out, error) && send(out, bytes, size, error);
    for (const char *rest = bytes; size > 0;) {
        size_t taken = MIN(size, PIECE - output_position(out) % PIECE);
        if (!write_within_piece(out, rest, taken, error))
            return false;
        rest += taken;
        size -= taken;
    }
    return true;
}

static bool write_sink(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    return output_write((file_output *)self, bytes, size, error);
}

void output_start(file_output *out, const sheaf_allocator *allocator, const sheaf_save_options *options,
                  const file_location *destination)
{
    *out = (file_output){.in = {write_sink},
                         .options = options,
                         .subject = options->path ? options->path : "the document",
                         .destination = destination,
                         .model = destination,
                         .most_rights = ACCESSPERMS,
                         .file = -1,
                         .pending = {.allocator = allocator}};
}

bool output_restrict(file_output *out, mode_t most_rights, sheaf_error **error)
{
    if (!out->destination || out->model->exists || (out->most_rights & ~most_rights) == 0)
        return true;
    out->most_rights &= most_rights;
    if (out->file < 0)
        return true;
    struct stat status;
    if (fstat(out->file, &status) != 0)
        return output_fail(out, error);
    if (fchmod(out->file, status.st_mode & out->most_rights) != 0 && !errno_is_unsupported(errno))
        return output_fail(out, error);
    return true;
}

bool output_close(file_output *out, sheaf_error **error)
{
    if (output_is_stream(out))
        return flush(out, error);
    /* A draft that is made only now takes one write. Unless it is synced, it exists too briefly to be worth hiding. */
    if (!open_draft(out, output_is_durable(out)))
        return output_fail(out, error);
    if (!flush(out, error))
        return false;
    if (out->destination && !complete_draft(out))
        return output_fail(out, error);
    int file = out->file;
    out->file = -1;
    out->flushed = 0;
    if (close(file) != 0)
        return output_fail(out, error);
    return true;
}

bool output_install(file_output *out, swap_mode mode, sheaf_error **error)
{
    const file_location *destination = out->destination;
    swap_result result =
        draft_install(destination->folder, out->draft, destination->name, mode, output_is_durable(out));
    if (result == SWAP_STRANDED || (result == SWAP_DONE && mode == SWAP_IF_UNUSED))
        out->draft[0] = '\0';
    if (!swap_succeeded(result))
        return fail_install(result, out->subject, error);
    return true;
}

void output_free(file_output *out)
{
    file_close(out->file);
    if (out->draft[0])
        unlinkat(out->destination->folder, out->draft, 0);
    buffer_free(&out->pending);
}
