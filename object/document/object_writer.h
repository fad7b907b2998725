/* The one path by which Sheaf writes into objects that are in use. A class may keep its state in private members, of
 * which the fields are only a copy. So will_save fetches that state before the first write, and did_open takes the
 * fields over after the last. Inside a hook neither runs: the class is seeing to its state itself.
 * Mirrors are fetched and delivered at the same points, inside a hook too. */
#ifndef OBJECT_DOCUMENT_OBJECT_WRITER_H
#define OBJECT_DOCUMENT_OBJECT_WRITER_H

#include "object/heap/object_map.h"

typedef struct object_writer {
    sheaf_doc *doc;
    bool runs_hooks;     /* at first, unless a hook is running */
    bool is_fetched;     /* will_save has just run on all objects */
    bool is_lenient;     /* it closes its objects by object_close_leniently */
    object_set objects;  /* those that were opened */
    object_set refusers; /* whose private state could not be fetched */
} object_writer;

object_writer object_writer_begin(sheaf_doc *doc);

/* Call it before each write. */
bool object_writer_open(object_writer *writer, void *object, sheaf_error **error);

/* In place of that, for an object that has no private state to fetch: it is new, or the caller has seen to it. */
bool object_writer_add(object_writer *writer, void *object, sheaf_error **error);

/* For one that is to be freed before the writer closes. It need not have been opened. */
void object_writer_forget(object_writer *writer, void *object);

/* Runs will_save on all objects that are not open. A refusal counts only when that object is opened. */
bool object_writer_fetch_all(object_writer *writer, sheaf_error **error);

/* Runs did_open on every object that was opened, although one refuses. */
bool object_writer_close(const object_writer *writer, sheaf_error **error);

/* The same for a writer that has fetched all, and also sees to *keepers*: objects that keep their private state in the
 * fields of another, such as a dictionary. */
bool object_writer_close_with_keepers(object_writer *writer, sheaf_error **error);

void object_writer_free(object_writer *writer);

/* did_open after an edit that may leave the object half built. A refusal counts only where the class has a will_save,
 * which would write over the edit. */
bool object_close_leniently(void *object, sheaf_error **error);

#endif
