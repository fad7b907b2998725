/* Sets of entries that could be unpacked safely as a tree of files. */
#ifndef ARCHIVE_CONTAINER_ENTRY_SET_H
#define ARCHIVE_CONTAINER_ENTRY_SET_H

#include "archive/container/entry_names.h"
#include "base/arena.h"
#include "base/blob.h"
#include "base/digest.h"
#include "base/hash_map.h"
#include "base/vector.h"

typedef struct container_entry {
    const char *name;
    mode_t mode;        /* 0 for a name that is only reserved, such as a folder that other names imply */
    bool is_attachment; /* an attachment object has taken it as its content */
    bool has_hash;      /* it was saved as a whole attachment */
    content_digest hash;
    shared_blob *content;            /* NULL until it is loaded; of a link, where it leads */
    size_t zip_index;                /* its number in a zip's directory */
    struct container_entry *same_id; /* another file that is named for the same attachment, or NULL */
} container_entry;

/* Start with `(entry_set){.arena.allocator = *allocator}`. */
typedef struct entry_set {
    memory_arena arena;
    hash_map by_name;
    VECTOR(container_entry *) all;
} entry_set;

/* Is told of one entry. `content` is NULL for a folder, and of a link it is where that leads. */
typedef bool entry_fn(void *context, const char *name, mode_t mode, shared_blob *content, sheaf_error **error);

/* Refuses a name that leads outside, is there already, or lies below a file or a link. `subject` is what messages
 * call the container. */
container_entry *entries_add(entry_set *set, const char *name, mode_t mode, const char *subject, sheaf_error **error);
container_entry *entries_find(const entry_set *set, const char *name);
void entries_sort(entry_set *set); /* as a walk through sorted folders would meet them */
void entries_free(entry_set *set);

#endif
