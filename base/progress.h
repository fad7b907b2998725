/* Telling the host how far a long call has come. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include "base/error.h"

typedef struct progress_meter {
    sheaf_progress_fn *tell; /* may be NULL */
    void *context;
    double from, to; /* the part of the whole that the current step covers */
} progress_meter;

/* Only from the thread that made the public call. Fails if the host cancels. */
static inline bool progress_tell(const progress_meter *meter, uint64_t done, uint64_t total, sheaf_error **error)
{
    if (!meter->tell)
        return true;
    double part = done < total ? (double)done / (double)total : 1;
    if (!meter->tell(meter->context, meter->from + (meter->to - meter->from) * part))
        return fail(error, SHEAF_ERROR_CANCELLED, "cancelled");
    return true;
}

#endif
