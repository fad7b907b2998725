/* What the steps of sheaf_replace share.
 *
 * 1. The objects are chosen (replace_choice.c).
 * 2. The shape that they are stored in is put into the new class's terms, by the names of its fields and the caller's
 *    wishes (relabelling.c). From there on it is a shape like any that a document may have for that class.
 * 3. Every value and reference is checked (replace_checks.c).
 * 4. The last step of a migration moves them (replace_moves.c).
 * 5. Others are removed, and what the root has lost on the way is noted (replace_call.c). */
#ifndef OBJECT_REPLACE_REPLACE_JOB_H
#define OBJECT_REPLACE_REPLACE_JOB_H

#include "catalog/findings.h"
#include "object/migrate/migration_state.h"

#include <sheaf/replace.h>

typedef struct replace_rule {
    sheaf_replacement given; /* its `renamed` and `dropped` are not NULL */
    const sheaf_class *cls;  /* NULL to remove */
} replace_rule;

typedef struct replace_job {
    sheaf_doc *doc;
    replace_rule *rules;
    size_t rule_count;
    doc_migration migration; /* its sources are the objects to replace, and then their saved values */
    object_set removed;
    object_map rule_numbers; /* of the objects in those two sets, from 1 */
    object_set reached;      /* from the root; of no use once objects have moved */
    sheaf_findings findings;
} replace_job;

/* Fills in the sources' objects, `removed` and `rule_numbers`. */
bool replace_choose(replace_job *job, sheaf_error **error);

/* Both shapes have the same fields in one order, with the owners and names of the rule's class. */
typedef struct relabelled_shape {
    const sheaf_shape *stored;   /* with the types and offsets of the values */
    const sheaf_shape *declared; /* with the class's types, so that nothing of the old class is saved again */
} relabelled_shape;

bool replace_relabel(replace_job *job, const replace_rule *rule, const sheaf_shape *stored, relabelled_shape *result,
                     sheaf_error **error);

/* For a migration that has its moves. */
bool replace_check(replace_job *job, sheaf_error **error);

/* Steps 2 to 4. If it fails, the document is as it was. */
bool replace_move(replace_job *job, sheaf_moved_fn *moved, void *context, sheaf_error **error);

/* Adds a finding, unless the job has it already. */
void replace_note(replace_job *job, sheaf_finding_kind kind, const char *subject, const char *message);

#endif
