/* What takes the application's place where the application itself is never run. The command and the program that
 * makes trials link this too, so it uses only the public API. */
#ifndef LOADER_STAND_IN_H
#define LOADER_STAND_IN_H

#include <sheaf/catalog.h>

typedef bool stand_in_hook(void *object, sheaf_error **error);

/* What is put where the application has code. Each may be NULL. */
typedef struct stand_in_parts {
    const void *table;               /* for each that it exports */
    const void *protocol;            /* for each that it implements */
    stand_in_hook *set_up;           /* for a class with a constructor, init or did_open */
    void (*finalize)(void *object);  /* likewise */
    stand_in_hook *construct, *init; /* without `set_up`; `init` is for a class with both */
    bool (*migrate)(void *object, const void *old, unsigned old_version, sheaf_error **error);
    bool is_for_saving; /* so no module's hook may run that would miss the values of its managed members */
} stand_in_parts;

/* Makes `entry` a host with the classes and fields of an executable, and none of its code. Without `parts` it has no
 * protocols or tables. Release `entry->records` with free(). */
bool stand_in_read(sheaf_entry *entry, const char *executable, const stand_in_parts *parts, sheaf_error **error);

#endif
