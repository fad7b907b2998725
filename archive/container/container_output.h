/* The bytes of one file on their way out: to a descriptor, to a draft that will replace a user's file, or to the
 * host's write function. Small writes are gathered, so that a small document takes one system call. */
#ifndef ARCHIVE_CONTAINER_CONTAINER_OUTPUT_H
#define ARCHIVE_CONTAINER_CONTAINER_OUTPUT_H

#include "archive/container/container.h"
#include "base/buffer.h"
#include "base/replace.h"

typedef struct output {
    sink in;
    const sheaf_save_options *options;
    const char *title;
    const place *target; /* with no `file`, the draft is made beside this when it is first needed */
    int file;
    char draft[DRAFT_NAME_SIZE];
    buffer pending;
    uint64_t flushed;
    bool holding; /* nothing leaves `pending` */
} output;

/* Without a `target`, and until `file` is set, bytes go to `options->write`. */
void output_start(output *out, const sheaf_allocator *allocator, const sheaf_save_options *options,
                  const place *target);

static inline uint64_t output_position(const output *out)
{
    return out->flushed + out->pending.size;
}

static inline bool output_is_stream(const output *out)
{
    return !out->target && out->file < 0;
}

static inline bool output_is_durable(const output *out)
{
    return !(out->options->flags & SHEAF_SAVE_NO_SYNC);
}

/* The save has failed for the cause in errno. */
bool output_fail(const output *out, sheaf_error **error);

bool output_write(output *out, const void *bytes, size_t size, sheaf_error **error);

/* Overwrites what one earlier output_write wrote. A stream must have been holding since. */
bool output_patch(output *out, uint64_t offset, const void *bytes, size_t size, sheaf_error **error);

/* Writes the rest and closes the file. A draft is then synced if need be, and has its name. */
bool output_close(output *out, sheaf_error **error);

/* Frees its memory, and removes the file that has the draft's name. */
void output_free(output *out);

/* Streams a blob, telling `meter`, which may be NULL. */
bool pour_metered(blob *content, sink *out, const progress_meter *meter, sheaf_error **error);

#endif
