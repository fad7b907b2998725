/* What a kill at this moment would leave of a document that has a journal, for tests that cannot afford real ones. */
#ifndef TESTS_HISTORY_CRASH_H
#define TESTS_HISTORY_CRASH_H

#include "tests/support/support.h"

#define TEST_JOURNALS "journals" /* the `journal_folder` to use */

/* Whether recovering a copy of the journal with no modules gives what the document saves as; or there is none, and it
 * is not modified. All of the document is committed. `name` is that of its own file. */
bool would_be_recovered(sheaf_doc *doc, const char *name);

#endif
