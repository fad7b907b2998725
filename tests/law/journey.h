/* One document's way from machine to machine, and what the law says that it holds. */
#ifndef TESTS_LAW_JOURNEY_H
#define TESTS_LAW_JOURNEY_H

#include "tests/law/modules/machine.h"
#include "tests/law/oracle/value.h"

enum {
    SUBJECTS = 3,
    ANSWERS = 40
};

/* The application's own classes. */
typedef struct Token {
    int32_t mark;
} Token;

typedef struct Scene {
    SHEAF_ARRAY(void *) subjects;
    SHEAF_ARRAY(void *) anchors;
} Scene;

/* What one field of one object may rightly read as. */
typedef struct expectation {
    field_value answers[ANSWERS]; /* more than one only where the law leaves it open */
    int answer_count;
    int newest_read;            /* the newest release that has had it */
    bool may_be_absent;         /* nobody has set it, or it was dropped: the reader's default is right too */
    bool arrived_absent;        /* that was so before this machine's edits */
    bool has_rival_values;      /* it has had two values at once, while it existed twice */
    bool is_edited_beside_twin; /* or a namesake, since the last undo state was taken */
    bool may_have_missed_hook;  /* the class that migrates it has left the ancestry, which `sheaf compat` warns of */
    bool may_have_gone_back;    /* to a release before its migration, once it was removed without `.dropped` */
    bool is_blank;              /* nobody has set it, and no machine has had it just once and saved its default */
    bool is_in_box;             /* it has been put in one, and may still refer to that */
    bool was_astray;            /* some machine did not have it exactly once */
} expectation;

/* An object that the law is held to. No two of a document have the same class. */
typedef struct subject_model {
    int cls;
    int born[PRODUCTS];         /* the releases that made it */
    unsigned visited[PRODUCTS]; /* a bit for each release that has served it */
    int newest_seen[CLASSES];   /* the newest release that has served each class of its ancestry, or NONE */
    int newest_live[CLASSES];   /* the same, but for placeholders, which need not put it on record */
    expectation fields[FIELDS];
} subject_model;

typedef struct document_model {
    subject_model subjects[SUBJECTS];
    int subject_count;
} document_model;

typedef struct test_journey {
    const built_modules *modules;
    const module_history *history;
    int number;
    uint64_t seed;
    int serial; /* for values that the document has never held */

    test_machine machine;
    sheaf_runtime *runtime;
    sheaf_doc *doc;
    const char *journaled; /* the document's path, if each edit is committed to a journal */
    bool is_at_end;
    int newest_box_release; /* the newest that has had a box of the document live, or NONE */

    document_model model;
    FILE *log;
    char *log_text;
    size_t log_size;
} test_journey;

void journey_run(const built_modules *modules, int number);

void journey_note(test_journey *journey, const char *pattern, ...) PRINTF_LIKE(2);

/* Fails the test, with the seed, the history and the journey so far. */
_Noreturn void journey_fail(test_journey *journey, const char *pattern, ...) PRINTF_LIKE(2);

/* `call` names a local `sheaf_error *error = NULL` by `&error`. */
#define JOURNEY_MUST(journey, call) \
    ((call) ? (void)0 : journey_fail(journey, "%s: %s", #call, sheaf_error_message(error)))

static inline Scene *scene_of(const test_journey *journey)
{
    return sheaf_doc_root(journey->doc);
}

/* The releases of any product that have served the object. */
static inline unsigned releases_visited(const subject_model *subject)
{
    unsigned releases = 0;
    EACH_INDEX (product, PRODUCTS)
        releases |= subject->visited[product];
    return releases;
}

#endif
