/* Changing several files of a folder as one.
 * `folder` is a descriptor, and functions that take no `error` leave the cause in errno. */
#ifndef ARCHIVE_FOLDER_FOLDER_JOURNAL_H
#define ARCHIVE_FOLDER_FOLDER_JOURNAL_H

#include "archive/container/entry_names.h"
#include "base/tree.h"

/* Savers take LOCK_EX for the moment of the change, and readers LOCK_SH. A file system without locks gets none. */
void folder_lock(int folder, int operation);

/* Moves the `staged` names out of the folder `draft`, which lies in `folder`, and takes the `stale` ones away.
 * What was replaced ends up in the draft. */
bool journal_apply(int folder, const char *draft, const name_list *staged, const name_list *stale, bool durable);

/* Takes back the change of a process that died in it. */
bool journal_recover(int folder);

/* For readers: where the old document's file `name` is, be it in the journal or in its place. ENOENT if nowhere. */
bool journal_locate(int folder, const char *name, char path[PATH_MAX], struct stat *status);

/* The attachments that are named in the journal. Fails with ENOTDIR if a link stands for one of its folders. */
bool journal_list_attachments(memory_arena *arena, int folder, name_list *names);

#endif
