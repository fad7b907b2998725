/* libFuzzer's entry points. $FUZZ_TARGET names the target. */
#include "tests/fuzz/targets.h"

#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static fuzz_fn *chosen;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    const char *name = getenv("FUZZ_TARGET");
    for (size_t i = 0; name && i < FUZZ_TARGET_COUNT; i++)
        if (strcmp(name, fuzz_targets[i].name) == 0)
            chosen = fuzz_targets[i].run;
    if (!chosen) {
        fputs("set FUZZ_TARGET to a target's name: see tests/fuzz/README.md\n", stderr);
        exit(2);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    chosen(bytes, size);
    return 0;
}
