/* Reading a document by paths, as a program does that knows none of its classes. */
#ifndef TESTS_HISTORY_SURVEY_H
#define TESTS_HISTORY_SURVEY_H

#include "tests/support/support.h"

enum {
    MOST_OBJECTS = 1024,
    PATH_SIZE = 128
};

typedef struct object_list {
    void *items[MOST_OBJECTS];
    size_t count;
} object_list;

/* What the root reaches by strong references, starting with itself. */
void list_reached(sheaf_doc *doc, object_list *reached);

/* Every value of one field; and of all that the root reaches. Both are to be freed. */
char *field_text(const void *object, const sheaf_field *field);
char *document_text(sheaf_doc *doc);

#endif
