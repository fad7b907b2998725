/* Whole files and folders. A call that fails has complained, and returns false. */
#ifndef CLI_FOLDERS_H
#define CLI_FOLDERS_H

#include <stdbool.h>

const char *without_final_slashes(const char *path);
bool matches(const char *pattern, const char *name); /* as the shell would, with its extended patterns */
bool exists(const char *path);
bool is_folder(const char *path);
bool is_same_file(const char *path, const char *other_path); /* or folder; false if either is not there */

/* With the folders above it. It may exist already. */
bool make_folder(const char *path);

/* Copies a file or a folder to a new name. Links are followed, so that the copy stands alone. */
bool copy_tree(const char *from, const char *to);

/* Makes the folder `to`, and copies into it each file or folder at the top of `from` whose name `is_chosen`. */
bool copy_chosen(const char *from, const char *to, bool (*is_chosen)(const char *name));

/* Links are not followed. It is no failure if nothing is there. */
bool remove_tree(const char *path);

/* A new hidden folder inside `folder`, in which no search looks; NULL on failure. */
const char *make_staging_folder(const char *folder);

/* Renames, in one step where the file system can. Whatever was at `to` is then at `from`. */
bool swap_into_place(const char *from, const char *to);

#endif
