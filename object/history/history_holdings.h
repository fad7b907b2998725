/* What a history holds of its document's memory, beside the checkpoint. */
#ifndef OBJECT_HISTORY_HISTORY_HOLDINGS_H
#define OBJECT_HISTORY_HISTORY_HOLDINGS_H

#include "object/field_values.h"

#include <sheaf/history.h>

/* Tells `visit` of each object and each full item that a step names, and of the roots at the last commit. False if it
 * stopped. */
bool history_each_named(const sheaf_history *history, target_fn *visit, void *context);

/* Once layouts or arrays may have been freed. */
void history_forget_addresses(sheaf_history *history);

/* See hook_storage.h. */
void history_sweep_hook_storage(sheaf_history *history);

#endif
