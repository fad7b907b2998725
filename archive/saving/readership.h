/* Who may read what a save writes: never anyone who could not read the document before. */
#ifndef ARCHIVE_SAVING_READERSHIP_H
#define ARCHIVE_SAVING_READERSHIP_H

#include "base/replace.h"

/* Finds the file that new ones take after, for the document at an absolute path: that file, or the one that has a
 * folder's objects, with no more rights than the folder gives. Fills in `path`, `exists` and `status`. */
void readership_find_model(file_location *model, const char *path);

/* The most that the files of a copy of that document are given, as permissions. `path` may be NULL. */
mode_t readership_of_copy(const char *path);

#endif
