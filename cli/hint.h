/* Finding the name that a mistyped one was meant to be. */
#ifndef CLI_HINT_H
#define CLI_HINT_H

#include <stddef.h>

/* Start with only `typed` set. */
typedef struct hint {
    const char *typed;
    const char *best; /* the nearest name so far, or NULL */
    size_t distance;  /* the edits between the two */
} hint;

/* `name` must last as long as the hint. */
void hint_consider(hint *nearest, const char *name);

/* `; did you mean "check"?` with `prefix` before the name, or "" if none was near enough. */
const char *hint_text(const hint *nearest, const char *prefix);

#endif
