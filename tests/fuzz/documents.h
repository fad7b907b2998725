/* What must hold for a document that has opened. */
#ifndef TESTS_FUZZ_DOCUMENTS_H
#define TESTS_FUZZ_DOCUMENTS_H

#include "tests/fuzz/targets.h"

void check_same(sheaf_doc *doc, sheaf_doc *copy);

/* It is sound, and a zip and a text of it open. If its files can be read, which it returns, both are the same as it. */
bool check_document(sheaf_doc *doc, const sheaf_entry *host);

#endif
