/* Applying change sets to a document. */
#ifndef OBJECT_CHANGE_APPLY_H
#define OBJECT_CHANGE_APPLY_H

#include "object/change_set.h"

/* A change that does not fit the document. */
typedef struct change_misfit {
    uint64_t id;              /* 0 for a change of the root */
    const sheaf_shape *shape; /* the change set's; NULL likewise */
    const sheaf_field *field; /* NULL for a whole object */
    const char *why;          /* it goes on from the name of the object or the field */
} change_misfit;

typedef struct apply_options {
    bool is_bare;        /* no program has the document, whose objects are bare placeholders; and new ones stay so */
    bool trusts_history; /* the document is known to be the one that the changes were made in, so values are not checked
                          */

    /* If set, it is told of each misfit, which is then passed over. Otherwise the first fails, as SHEAF_ERROR_CHANGED.
     */
    void (*pass_over)(void *context, const change_misfit *misfit);
    void *context;
} apply_options;

typedef struct change_applier change_applier;

change_applier *applier_new(sheaf_doc *doc, const apply_options *options, sheaf_error **error);

/* All of a set or none of it, but for the misfits that are passed over. It may be called for one set after another;
 * nothing else may be done with the document meanwhile. */
bool applier_apply(change_applier *applier, const sheaf_changes *changes, sheaf_error **error);

/* Brings references and private state into step, and frees the applier. It fails only if a did_open refuses. */
bool applier_finish(change_applier *applier, sheaf_error **error);

/* "Lane.points of object 7 has other values than the change is for". */
void misfit_describe(const change_misfit *misfit, buffer *out);

#endif
