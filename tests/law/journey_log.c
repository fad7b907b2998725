#include "tests/law/journey.h"

void journey_note(test_journey *journey, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    fprintf(journey->log, "  ");
    vfprintf(journey->log, pattern, arguments);
    fprintf(journey->log, "\n");
    va_end(arguments);
}

void journey_fail(test_journey *journey, const char *pattern, ...)
{
    fflush(journey->log);
    fflush(stdout);
    fprintf(stderr, "The history:\n");
    history_print(journey->history, stderr);
    fprintf(stderr, "The journey (\"P1:3\" is release 3 of P1; values are in the newest release's terms):\n%s",
            journey->log_text);
    va_list arguments;
    va_start(arguments, pattern);
    fprintf(stderr, "The fault: ");
    vfprintf(stderr, pattern, arguments);
    va_end(arguments);
    fprintf(stderr, "\n");
    fail_at(__FILE__, __LINE__, "again with: SHEAF_TEST_SEEDS=\"%llu 1\" SHEAF_TEST_JOURNEYS=\"%d 1\"",
            (unsigned long long)journey->history->seed, journey->number);
}
