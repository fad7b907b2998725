/* One way from nothing to an instance of a named class. A program is main.c and one of these. */
#ifndef BENCH_DISCOVERY_FINDER_H
#define BENCH_DISCOVERY_FINDER_H

#include "bench/discovery/pattern.h"
#include "bench/harness.h"

/* Only the floor may look at `module_name`. */
void *find_and_make(const char *folder, const char *class_name, const char *module_name);

const char *class_name_of(void *instance);

#endif
