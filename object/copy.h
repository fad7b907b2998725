/* Copying for a clipboard. */
#ifndef OBJECT_COPY_H
#define OBJECT_COPY_H

#include <sheaf/edit.h>

/* Takes over what a program passed, and fails on what this library does not know. */
bool read_selection(sheaf_selection *ours, const sheaf_selection *theirs, size_t their_size, sheaf_error **error);

/* Copies a selection into an empty document as bare placeholders with their own ids: a clipboard's content. */
sheaf_copies *copy_for_clipboard(sheaf_doc *doc, const sheaf_selection *selection, sheaf_error **error);

#endif
