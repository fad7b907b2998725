/* The bytes of one file on their way out: to a descriptor, to a draft that will replace a user's file, or to the
 * host's write function. Small writes are gathered, so that a small document takes one system call. */
#ifndef ARCHIVE_CONTAINER_FILE_OUTPUT_H
#define ARCHIVE_CONTAINER_FILE_OUTPUT_H

#include "base/blob.h"
#include "base/buffer.h"
#include "base/progress.h"
#include "base/replace.h"

#include <sheaf/archive.h>

typedef struct file_output {
    sink in;
    const sheaf_save_options *options;
    const char *subject;              /* what messages call it */
    const file_location *destination; /* with no `file`, the draft is made beside this when it is first needed */
    const file_location *model;       /* the file that new ones take after, if it exists; at first `destination` */
    mode_t most_rights;               /* what they get otherwise, less the umask */
    bool has_failed;                  /* the failure of a save lies here, and not with what it read */
    int file;                         /* a descriptor, or -1 */
    char draft[DRAFT_NAME_SIZE];
    buffer pending;   /* the bytes that have not left yet */
    uint64_t flushed; /* how many have */
} file_output;

/* Without a `destination`, and until `file` is set, bytes go to `options->write`. */
void output_start(file_output *out, const sheaf_allocator *allocator, const sheaf_save_options *options,
                  const file_location *destination);

static inline uint64_t output_position(const file_output *out)
{
    return out->flushed + out->pending.size;
}

/* Whether the bytes go to the host's write function. */
static inline bool output_is_stream(const file_output *out)
{
    return !out->destination && out->file < 0;
}

static inline bool output_is_durable(const file_output *out)
{
    return !(out->options->flags & SHEAF_SAVE_NO_SYNC);
}

/* The save has failed for the cause in errno. */
bool output_fail(file_output *out, sheaf_error **error);

bool output_write(file_output *out, const void *bytes, size_t size, sheaf_error **error);

/* Takes rights away from a draft that has no model. */
bool output_restrict(file_output *out, mode_t most_rights, sheaf_error **error);

/* Writes the rest and closes the file. A draft is then synced if need be, and has its name. */
bool output_close(file_output *out, sheaf_error **error);

/* Puts the closed draft in the place of its destination. */
bool output_install(file_output *out, swap_mode mode, sheaf_error **error);

/* Frees its memory, and removes the file that has the draft's name. */
void output_free(file_output *out);

#endif
