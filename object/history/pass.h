/* One comparison of a document with its checkpoint. See history_state.h. */
#ifndef OBJECT_HISTORY_PASS_H
#define OBJECT_HISTORY_PASS_H

#include "object/graph/flaw_list.h"
#include "object/history/history_state.h"

/* Start with pass_begin. It may run several times, and then adds to what it has found. */
typedef struct history_pass {
    sheaf_history *history;
    bool runs_hooks;
    bool is_trial; /* the checkpoint stays as it is, and nothing is recorded */

    buffer records;
    changed_fields changed;
    changed_fields flawed; /* fields that cannot be read, and so keep their checkpoint */
    bool has_new_root;
    flaw_list problems; /* those flaws, and the hooks' refusals */
    bool has_refusal;

    /* The pass's own. */
    object_vector queue;
    VECTOR(uint32_t) field_indices; /* those that differ in one object */
    write_log log;
    bool is_partial; /* it follows references to new objects */
} history_pass;

history_pass pass_begin(sheaf_history *history);
void pass_end(history_pass *pass);

/* Both fail only when memory runs out. The checkpoint is then as it was. */
bool pass_over_everything(history_pass *pass, sheaf_error **error);
bool pass_over_objects(history_pass *pass, void *const *objects, size_t count, sheaf_error **error);

/* Puts the checkpoint back as it was before the last run. */
void pass_take_back(history_pass *pass);

/* Runs will_save on every object that has it, and fetches all mirrors. */
bool pass_run_hooks(history_pass *pass);

/* Makes the checkpoint the document as it is, with no record of what differed. It lists objects, and no fields. */
bool pass_renew_checkpoint(history_pass *pass, sheaf_error **error);

#endif
