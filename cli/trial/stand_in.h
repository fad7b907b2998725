/* What takes the application's place in a trial or a migration, since the application itself is never run. */
#ifndef CLI_TRIAL_STAND_IN_H
#define CLI_TRIAL_STAND_IN_H

#include <sheaf/sheaf.h>

/* What is put where the application has code. Each may be NULL. */
typedef struct stand_in_parts {
    const void *table;                                       /* for each that it exports */
    const void *protocol;                                    /* for each that it implements */
    void (*set_up)(void *object), (*finalize)(void *object); /* for a class with a constructor, init or did_open */
    void (*construct)(void *object), (*init)(void *object);  /* without `set_up`; `init` is for a class with both */
    void (*migrate)(void *object);
} stand_in_parts;

/* Makes `entry` a host with the classes and fields of an executable, and none of its code. Without `parts` it has no
 * protocols or tables. Release `entry->records` with free(). */
bool stand_in_read(sheaf_entry *entry, const char *executable, const stand_in_parts *parts, sheaf_error **error);

#endif
