/* Random edits of a document, which tell its history nothing. */
#ifndef TESTS_HISTORY_EDITOR_H
#define TESTS_HISTORY_EDITOR_H

#include "tests/history/rack/rack.h"
#include "tests/history/rack/survey.h"

enum {
    SHELF_SIZE = 8
};

typedef struct clipboard {
    void *bytes;
    size_t size;
} clipboard;

typedef struct doc_editor {
    sheaf_doc *doc, *other_doc;
    uint64_t *seed;
    clipboard *clip;
    sheaf_state *state;
    uint64_t shelf[SHELF_SIZE]; /* ids of objects that were there once, and may come back */
    object_list reached;        /* when the last edit began */
} doc_editor;

unsigned below(uint64_t *seed, size_t limit);

/* Counts an event by its name, for the summary. */
void tally(const char *name);
void tally_print(void);
unsigned long tally_of(const char *name);

void edit_randomly(doc_editor *editor);

/* Edits no more than two objects, and gives them. It may lead them to a new one. */
void edit_two_objects(doc_editor *editor, void *edited[2]);

/* Adds an object under the root, or gives NULL if its module is not installed. */
void *add_object(doc_editor *editor, const char *class_name);

#endif
