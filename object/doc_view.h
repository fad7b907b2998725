/* What the floor above may know of a document, beside what <sheaf/document.h> tells every program. */
#ifndef OBJECT_DOC_VIEW_H
#define OBJECT_DOC_VIEW_H

#include "loader/lease.h"

#include <sheaf/document.h>

/* An empty document whose new objects get ids from a random start. `owner` is as for lease_new, and mostly NULL. */
sheaf_doc *doc_new(sheaf_runtime *runtime, sheaf_module *owner, sheaf_error **error);

const sheaf_allocator *doc_allocator(const sheaf_doc *doc);

/* Names the document in the message that refuses to unload one of its modules. */
void doc_set_path(sheaf_doc *doc, const char *path);

/* While it has no path, a crash in one of its hooks is remembered for the recovery of this journal. */
void doc_set_journal_name(sheaf_doc *doc, const char *name);

/* One thing that the floor above keeps with the document; NULL until it is set, which happens at most once. It is
 * released when the document closes, after the objects are finalized and while doc_allocator still works. */
void *doc_client_data(const sheaf_doc *doc);
void doc_set_client_data(sheaf_doc *doc, client_data data);

/* The report of sheaf_doc_report, to add to. */
sheaf_report *doc_report(sheaf_doc *doc);

/* Fails with that report, which passes from the document to the error. */
bool doc_fail_with_report(sheaf_doc *doc, sheaf_error **error);

/* All of sheaf_doc_refresh that concerns classes. */
bool doc_refresh_classes(sheaf_doc *doc, sheaf_moved_fn *moved, void *context, sheaf_error **error);

/* The shapes that the document's objects have, each with its number of objects. */
sheaf_manifest *manifest_of_document(sheaf_doc *doc, sheaf_error **error);

#endif
