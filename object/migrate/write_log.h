/* Which migrate hook has changed which value of another object, so that a second one that changes it is noticed.
 *
 * Hooks write plain structs and tell nobody, and comparing the whole document after each would take quadratic time. So
 * the log compares a hook's *neighbours*: the objects that its own refers to, and those that sheaf_get has given it.
 * sheaf_set tells of its writes, wherever they go. */
#ifndef OBJECT_MIGRATE_WRITE_LOG_H
#define OBJECT_MIGRATE_WRITE_LOG_H

#include "base/buffer.h"
#include "base/hash_map.h"
#include "object/heap/layout.h"

typedef struct logged_write {
    size_t writer; /* the index of a move */
    const void *object;
    const sheaf_field *field;
} logged_write;

typedef struct hook_neighbour {
    const char *object;
    const sheaf_shape *shape;
} hook_neighbour;

/* Start with `doc`, and the allocators of `arena` and `copies`. */
typedef struct write_log {
    sheaf_doc *doc;
    memory_arena arena;
    hash_map writes; /* by the value's address */

    /* Of the hooks that are running. */
    size_t writer;
    const void *self;
    VECTOR(hook_neighbour) neighbours;
    buffer copies;               /* of their structs, one after the other */
    const logged_write *earlier; /* another hook's write, which these have overwritten; or NULL */
} write_log;

void write_log_free(write_log *log);

/* For an object whose hooks are soon to run. */
void write_log_prefetch(const void *object);

/* Call these before and after one object's hooks. The second gives false if memory has run out. */
void write_log_begin(write_log *log, size_t writer, const void *self);
bool write_log_end(write_log *log);

/* In between: the hook has got hold of an object, or NULL; it has changed the value at `address`. */
void write_log_add_neighbour(write_log *log, const void *object);
void write_log_add(write_log *log, const void *object, const sheaf_field *field, const void *address);

#endif
