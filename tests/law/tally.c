#include "tests/law/tally.h"

#include "tests/law/history/history.h"

static unsigned long counts[TALLY_KINDS];

const char *tally_name(tally_kind kind)
{
#define TALLY_NAME(kind, name) name,
    static const char *const names[] = {CHANGE_KINDS(TALLY_NAME) EVENT_KINDS(TALLY_NAME) RARE_KINDS(TALLY_NAME)};
    return names[kind];
}

void tally(tally_kind kind)
{
    counts[kind]++;
}

void tally_print(void)
{
    EACH_INDEX (kind, TALLY_KINDS)
        printf("%9lu  %s\n", counts[kind], tally_name(kind));
}

void tally_check(void)
{
    EACH_INDEX (kind, REQUIRED_KINDS)
        if (counts[kind] == 0)
            fail_at(__FILE__, __LINE__, "no journey covered this: %s", tally_name(kind));
}
