/* Flaws in words, one a line, each with its object and its field. */
#ifndef OBJECT_GRAPH_FLAW_LIST_H
#define OBJECT_GRAPH_FLAW_LIST_H

#include "object/graph/flaws.h"

/* Start with flaw_list_empty. */
typedef struct flaw_list {
    const sheaf_doc *doc;
    const void *holder; /* the object that is being looked at */
    bool is_rescue;     /* each line also says what was saved instead */
    buffer lines;
    size_t count; /* past a thousand, they are only counted */
} flaw_list;

static inline flaw_list flaw_list_empty(const sheaf_doc *doc)
{
    return (flaw_list){doc, .lines.allocator = &system_allocator};
}

/* A flaw_fn, for a flaw_list. It never stops the walk. */
bool flaw_list_add(void *list, const value_run *run, size_t index, const char *flaw);

/* Any other line. It is made printable. */
void flaw_list_printf(flaw_list *list, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds that of the root, if it has one. */
void flaw_list_check_root(flaw_list *list, bool is_saving);

/* Frees the list. Unless that was empty, it fails with the lines, and with `advice` after them if that is not NULL. */
bool flaw_list_end(flaw_list *list, sheaf_code code, const char *advice, sheaf_error **error);

#endif
