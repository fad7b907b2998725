/* What Sheaf's programs in the benchmark share. */
#ifndef BENCH_HOST_H
#define BENCH_HOST_H

#include "bench/harness.h"

#include <sheaf/sheaf.h>

/* `call` names this variable by `&failure`. */
extern sheaf_error *failure;
#define MUST(call) ((call) ? (void)0 : die("%s:%d: %s", __FILE__, __LINE__, sheaf_error_message(failure)))

/* A path in the folder where the benchmark was built; it lasts as those of format() do. */
const char *built(const char *name);

sheaf_runtime *start_runtime(const sheaf_options *options, const char *modules);
sheaf_doc *new_doc(sheaf_runtime *runtime);
void *new_object(sheaf_doc *doc, const char *class_name);
sheaf_doc *open_doc(sheaf_runtime *runtime, const char *path, unsigned flags);
void save_doc(sheaf_doc *doc, const char *path, unsigned flags); /* never syncs, since no peer does */

#endif
