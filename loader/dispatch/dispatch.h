/* Casts and protocols: class_is_a and class_protocol. The first time that a caller asks a class about a name, the
 * answer is worked out from the names; after that it comes from the class's answer_cache. */
#ifndef LOADER_DISPATCH_DISPATCH_H
#define LOADER_DISPATCH_DISPATCH_H

#include <sheaf/runtime.h>

/* Has every class work out anew what it has cached for `caller`, whose scope has changed. */
void dispatch_recompute_answers(const sheaf_runtime *runtime, const sheaf_entry *caller);

/* Has every class that stays drop what it has cached for `caller`, whose code is about to be unmapped. */
void dispatch_forget_answers(const sheaf_runtime *runtime, const sheaf_entry *caller);

#endif
