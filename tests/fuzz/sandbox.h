/* A new folder for one input, in $TMPDIR or /tmp, with a part that Sheaf must never touch. */
#ifndef TESTS_FUZZ_SANDBOX_H
#define TESTS_FUZZ_SANDBOX_H

#include "base/arena.h"

typedef struct fuzz_sandbox {
    memory_arena arena;
    const char *top;
    const char *inside;  /* a name in `top` that is free */
    const char *outside; /* a folder in `top`, with files that are named like those of a document */
} fuzz_sandbox;

fuzz_sandbox sandbox_new(void);

/* Aborts if anything in `outside` has been opened or changed, or if `top` has gained a name besides `inside`. */
void sandbox_check_and_remove(fuzz_sandbox *sandbox);

/* A hash of the names, kinds, sizes and times of change below a folder. */
uint64_t tree_state(const char *folder);

/* A file in memory with these bytes. `path` leads to it until the descriptor is closed. */
int file_in_memory(const void *bytes, size_t size, char path[static 32]);

#endif
