/* What a build has read, so that an edit of it can be noticed without running a compiler. */
#ifndef LOADER_BUILD_BUILD_INPUTS_H
#define LOADER_BUILD_BUILD_INPUTS_H

#include "base/buffer.h"
#include "base/tree.h"

/* Start with `(build_inputs){.arena.allocator = *allocator}`, and free the arena. All paths are absolute. */
typedef struct build_inputs {
    memory_arena arena;
    name_list files;   /* the sources and their folder, the flags, and the headers but for the system's */
    name_list folders; /* those that are searched for headers */
    bool has_headers;  /* every source got through the preprocessor, so none is lacking */
    bool is_racy;      /* one of the files may have changed since it was read, whatever its stamp says */
    uint64_t stamps;   /* a hash of those of `files` */
} build_inputs;

/* These do nothing if `inputs` is NULL. */
void inputs_add_file(build_inputs *inputs, const char *path);
void inputs_add_folder(build_inputs *inputs, const char *path);
void inputs_add_headers(build_inputs *inputs, const buffer *preprocessed);

/* Takes the stamps. `began` is what stamp_clock read before the build. */
void inputs_finish(build_inputs *inputs, uint64_t began);

/* One stat for each file. */
bool inputs_have_changed(const build_inputs *inputs);

#endif
