/* libFuzzer's entry points. $FUZZ_TARGET names the target, and $FUZZ_SECONDS may limit the processor's time. */
#include "tests/fuzz/targets.h"

#include <signal.h>
#include <string.h>
#include <time.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static fuzz_fn *chosen;

/* libFuzzer's own limit goes by the clock, which says little on a busy machine. SIGUSR1 makes it end in good order. */
static void stop_after(long seconds)
{
    sheaf_error *error = NULL;
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1};
    REQUIRE(timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) == 0);
    REQUIRE(timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = seconds}, NULL) == 0);
}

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
    const char *seconds = getenv("FUZZ_SECONDS");
    if (seconds)
        stop_after(strtol(seconds, NULL, 10));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    chosen(bytes, size);
    return 0;
}
