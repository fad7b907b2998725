/* Telling the host how far a long call has come. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include "base/error.h"

typedef struct progress_reporter {
    sheaf_progress_fn *callback; /* may be NULL */
    void *context;
    double from, to; /* the part of the whole that the current step covers */
} progress_reporter;

/* Only from the thread that made the public call. Fails if the host cancels. */
static inline bool progress_report(const progress_reporter *reporter, uint64_t done, uint64_t total,
                                   sheaf_error **error)
{
    if (!reporter->callback)
        return true;
    double part = done < total ? (double)done / (double)total : 1;
    if (!reporter->callback(reporter->context, reporter->from + (reporter->to - reporter->from) * part))
        return fail(error, SHEAF_ERROR_CANCELLED, "cancelled");
    return true;
}

#endif
