/* The names inside a package, and sets of them that are sound as a tree of files. */
#ifndef ARCHIVE_CONTAINER_CONTAINER_ENTRIES_H
#define ARCHIVE_CONTAINER_CONTAINER_ENTRIES_H

#include "archive/container/container.h"
#include "base/arena.h"
#include "base/hash_map.h"
#include "base/text.h"
#include "base/vector.h"

#include <limits.h>

#define ATTACHMENTS_FOLDER "attachments"

enum {
    DEEPEST_ENTRY = 100,
    ATTACHMENT_NAME_SIZE = 192,
    PLAIN_FILE = S_IFREG | 0644
};

void attachment_name(char name[ATTACHMENT_NAME_SIZE], uint64_t id, const char *label);
bool attachment_id(const char *name, uint64_t *id); /* false if it is not named like an attachment */

/* The mimetype, one of the ENTRY_ files, or the folder of the attachments itself. */
bool name_is_own(const char *name);

/* Something that a save under way, or a killed one, has made. `name` is one part of a path. */
bool name_is_scaffolding(const char *name);

/* What a name belongs to: its first part, or under the attachments its first two. Returns `top`. */
const char *name_top(char top[PATH_MAX], const char *name);

typedef struct entry {
    const char *name;
    mode_t mode;   /* 0 for a name that is only reserved, such as a folder that others imply */
    bool claimed;  /* by an attachment */
    blob *content; /* of a link, where it leads */
    size_t record; /* its number in a zip's directory */
    struct entry *same_id;
} entry;

/* Start with `(entry_set){.arena.allocator = *allocator}`. */
typedef struct entry_set {
    memory_arena arena;
    hash_map by_name;
    VECTOR(entry *) all;
} entry_set;

/* Refuses a name that leads outside, is there already, or lies below a file or a link. `title` is for messages. */
entry *entries_add(entry_set *set, const char *name, mode_t mode, const char *title, sheaf_error **error);
entry *entries_find(const entry_set *set, const char *name);
void entries_sort(entry_set *set); /* as a walk through sorted folders would meet them */
void entries_free(entry_set *set);

#endif
