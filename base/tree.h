/* Folders and what is below them. Paths are relative to the descriptor `folder`, and links are never followed. */
#ifndef BASE_TREE_H
#define BASE_TREE_H

#include "base/arena.h"
#include "base/error.h"
#include "base/vector.h"

#include <sys/stat.h>

typedef VECTOR(const char *) name_list;

/* Visits the names in a folder, in no order, until `visit` returns false. It is given that folder's descriptor. */
typedef bool child_fn(void *context, int folder, const char *name);
bool tree_each_child(int folder, const char *path, child_fn *visit, void *context);

/* The names in a folder, sorted, each after `prefix`. All of it lives in `arena`. An absent folder has none.
 * On failure the cause is in errno. */
bool tree_list(memory_arena *arena, int folder, const char *path, const char *prefix, name_list *names);

/* Removes a file or a whole folder; it is no failure if there is none. Needs no memory from the host. */
bool tree_remove(int folder, const char *path);

/* Waits until a folder and all below it are on the disk. */
bool tree_sync(int folder, const char *path);

#endif
