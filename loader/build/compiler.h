/* From a folder of sources to a shared object. */
#ifndef LOADER_BUILD_COMPILER_H
#define LOADER_BUILD_COMPILER_H

#include "base/buffer.h"
#include "base/tree.h"

enum {
    LANGUAGE_C,
    LANGUAGE_CXX,
    LANGUAGE_OBJECT,
    LANGUAGE_NONE,

    BUILD_KEY_SIZE = 65
};

typedef struct build {
    memory_arena arena;
    const char *folder;
    const char *scratch; /* a folder of its own for what lies between, once there is one */
    name_list sources;   /* their paths */
    name_list flags;     /* the folder's and the caller's */
    bool has_cxx;
    const char *compilers[LANGUAGE_OBJECT]; /* how each that is needed describes itself */
    name_list command;                      /* the one that is being put together */
    buffer messages;                        /* all that the tools said, as they said it */
} build;

/* Finds the sources, and makes a scratch folder in `place`. build_end is due whether or not it succeeds. */
bool build_begin(build *job, const sheaf_allocator *allocator, const char *folder, const char *const *flags,
                 const char *place, sheaf_error **error);
void build_end(build *job);

/* A digest of the sources, all that they include, the commands and the compilers, in hexadecimal. */
bool build_key(build *job, char key[BUILD_KEY_SIZE], sheaf_error **error);

/* The path of the shared object, in the scratch folder; or NULL. */
const char *build_run(build *job, sheaf_error **error);

#endif
