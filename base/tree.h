/* Folders and what is below them. Paths are relative to the descriptor `folder`, and links are not followed
 * unless a function says so. On failure the cause is in errno. */
#ifndef BASE_TREE_H
#define BASE_TREE_H

#include "base/arena.h"
#include "base/error.h"
#include "base/vector.h"

#include <limits.h>
#include <sys/stat.h>

typedef VECTOR(const char *) name_list;

/* Visits the names in a folder, in no order, until `visit` returns false. It is given that folder's descriptor. */
typedef bool child_fn(void *context, int folder, const char *name);
bool tree_each_child(int folder, const char *path, child_fn *visit, void *context);

/* The names in a folder, sorted, each after `prefix`. All of it lives in `arena`. An absent folder has none. */
bool tree_list(memory_arena *arena, int folder, const char *path, const char *prefix, name_list *names);

typedef struct tree_walker {
    bool (*visit)(struct tree_walker *walker, const struct stat *status); /* returns false to stop the walk */
    void *context;
    bool follows_links; /* then only a link that leads nowhere is visited as a link, and a circle is ELOOP */

    char path[PATH_MAX];   /* of what is being visited, or of where the walk failed; it begins with the top's */
    const char *below_top; /* the end of `path`, such as "a/b"; "" for the top itself */
} tree_walker;

/* Visits the file or folder `top`, which may be reached by a link, and all below it: each folder before its content,
 * and otherwise in no order. */
bool tree_walk(tree_walker *walker, const char *top);

/* Removes a file or a whole folder; it is no failure if there is none. It goes on past what cannot be removed, such
 * as a file that lingers while it is open. Needs no memory from the host. */
bool tree_remove(int folder, const char *path);

/* Makes the new folder `to` like `from`, with hard links to its files. A failure leaves nothing. */
bool tree_link(int folder, const char *from, const char *to);

/* Waits until a folder and all below it are on the disk. */
bool tree_sync(int folder, const char *path);

#endif
