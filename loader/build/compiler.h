/* From a source file, or a folder of them, to a shared object. */
#ifndef LOADER_BUILD_COMPILER_H
#define LOADER_BUILD_COMPILER_H

#include "loader/build/build_inputs.h"

typedef enum source_language {
    LANGUAGE_C,
    LANGUAGE_CXX,
    LANGUAGE_OBJECT, /* compiled already */
    LANGUAGE_NONE
} source_language;

enum {
    BUILD_KEY_SIZE = 65
};

typedef struct module_build {
    memory_arena arena;
    const char *folder;                             /* of the sources; or the one source, if it `is_lone_file` */
    bool is_lone_file;                              /* nothing that lies beside it counts, unless it includes that */
    build_inputs *inputs;                           /* gets all that is read; may be NULL */
    const char *scratch;                            /* a temporary folder for the object files; NULL until it is made */
    name_list sources;                              /* their paths */
    name_list flags;                                /* the folder's and the caller's */
    bool has_cxx;                                   /* some source is C++, so the C++ compiler links */
    const char *compiler_versions[LANGUAGE_OBJECT]; /* what each that is needed says to --version */
    name_list command;                              /* the one that is being put together */
    buffer messages;                                /* all that the tools said, as they said it */
} module_build;

/* Whether it is a source file, or a folder with any. */
bool has_sources(const char *path);

/* Finds the sources, and makes a scratch folder in `scratch_parent`. build_end is due whether or not it succeeds. */
bool build_begin(module_build *build, const sheaf_allocator *allocator, const char *folder, const char *const *flags,
                 const char *scratch_parent, build_inputs *inputs, sheaf_error **error);
void build_end(module_build *build);

/* A digest of the sources, all that they include, the commands and the compilers, in hexadecimal. */
bool build_key(module_build *build, char key[BUILD_KEY_SIZE], sheaf_error **error);

/* The path of the shared object, in the scratch folder; or NULL. */
const char *build_run(module_build *build, sheaf_error **error);

#endif
