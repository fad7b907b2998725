/* The dynamic linker's answers in the user's cache, which spare a host a process for each module at each start. One
 * counts while the files and the folders that it came from keep their stamps. A library's own folders are not among
 * those, so a stored answer must never be the reason to refuse a module. */
#ifndef CATALOG_LIBRARIES_STORED_TRACE_H
#define CATALOG_LIBRARIES_STORED_TRACE_H

#include "catalog/libraries/linker_trace.h"

typedef struct trace_question {
    const char *path;
    const dynamic_section *section;
    const char *library_path;
} trace_question;

/* NULL if there is none that counts. */
const linker_trace *stored_trace_read(memory_arena *arena, const trace_question *question);

/* Nothing comes of a failure. */
void stored_trace_write(memory_arena *arena, const trace_question *question, const linker_trace *trace);

#endif
