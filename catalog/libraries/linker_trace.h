/* Asking the system's dynamic linker what it makes of a file, as `ldd -r` does. It maps and links the file in a process
 * of its own, and ends there: none of the file's code runs, nor that of its libraries. */
#ifndef CATALOG_LIBRARIES_LINKER_TRACE_H
#define CATALOG_LIBRARIES_LINKER_TRACE_H

#include "catalog/records/dynamic_section.h"

typedef struct shared_library {
    const char *name; /* that it is needed under */
    const char *path; /* NULL if it was not found */
    symbol_list undefined;
} shared_library;

typedef VECTOR(shared_library *) library_list;

typedef struct absent_version {
    const char *name, *library; /* the path of the library that should have it */
} absent_version;

typedef struct linker_trace {
    const char *text;       /* as it was printed */
    uint64_t asked_at;      /* a reading of stamp_clock; 0 for one that was only parsed */
    library_list libraries; /* all that it needs, directly or not */
    symbol_list undefined;  /* in the file itself */
    absent_version version; /* the first that some file needs; or all NULL */
    const char *broken;     /* the file that stopped the dynamic linker, or NULL */
    const char *fault;      /* what is wrong with that */
} linker_trace;

/* NULL if there is no answer, from which nothing follows. `library_path` is as LD_LIBRARY_PATH. */
const linker_trace *linker_trace_file(memory_arena *arena, const char *path, const dynamic_section *section,
                                      const char *library_path, bool with_symbols);

/* From the `text` of another. NULL if that is no answer. */
linker_trace *linker_trace_parse(memory_arena *arena, const char *text);

/* NULL if there is none. */
shared_library *library_named(const library_list *libraries, const char *name);

/* The file that this process has loaded under a name; NULL if none. */
const char *loaded_library_path(memory_arena *arena, const char *name);

#endif
