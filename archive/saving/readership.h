/* Who may read what a save writes: never anyone who could not read the document before. */
#ifndef ARCHIVE_SAVING_READERSHIP_H
#define ARCHIVE_SAVING_READERSHIP_H

#include "archive/container/disk_state.h"
#include "base/replace.h"

/* Finds the file that new ones take after, for the document at an absolute path: that file, or the one that has a
 * folder's objects, with no more rights than the folder gives. Fills in `path`, `exists` and `status`. */
void readership_find_model(file_location *model, const char *path);

/* The most that a copy of a file with this mode may have. */
mode_t readership_of(mode_t mode);

/* Both set `disk->most_rights`, unless the document is not there: it stays as private as it was when it is moved away.
 * `model` is that of the own path. */
void readership_note(disk_state *disk, const file_location *model);
void readership_look_at_own_path(disk_state *disk);

#endif
