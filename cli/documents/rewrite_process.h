/* Opening, editing and saving one document in a process of its own, so that a module which crashes or hangs stops no
 * other. The file is replaced in one step, and only as the last. */
#ifndef CLI_DOCUMENTS_REWRITE_PROCESS_H
#define CLI_DOCUMENTS_REWRITE_PROCESS_H

#include "cli/command.h"

typedef enum rewrite_result {
    RESULT_CRASHED, /* or hung; until the child says otherwise */
    RESULT_UNCHANGED,
    RESULT_CHANGED,
    RESULT_REFUSED, /* for the lack of a class or of the application, by a hook, or since work would be lost */
    RESULT_FAILED,  /* it cannot be read or written */
    RESULT_COUNT
} rewrite_result;

/* In memory that the child shares. */
typedef struct rewrite_outcome {
    rewrite_result result;
    size_t replaced, removed;
    char words[1 << 16]; /* why not; or after replacements, a line for each finding */
} rewrite_outcome;

typedef struct document_rewriter {
    command_invocation *invocation;
    const sheaf_replacement *replacements; /* with none, a document is saved if it was migrated */
    size_t replacement_count;
    bool is_dry;
    unsigned seconds; /* that a document may take without any progress */
    rewrite_outcome *outcome;
} document_rewriter;

/* Gives the invocation its runtime, and the rewriter its `outcome`, which lasts until the command ends. */
bool rewriter_start(document_rewriter *rewriter, sheaf_error **error);

void set_outcome(rewrite_outcome *outcome, rewrite_result result, const char *words);

/* Fills in the outcome. */
void rewrite_in_child(const document_rewriter *rewriter, const char *path, const sheaf_manifest *manifest);

#endif
