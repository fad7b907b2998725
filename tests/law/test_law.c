/* The law: after any journey through machines with any releases of its modules, the newest release reads every stored
 * value of a document as it would from the original, plus the edits; or else it refuses, and `sheaf compat` said so.
 *
 * SHEAF_TEST_SEEDS="FIRST COUNT" picks other histories, and SHEAF_TEST_JOURNEYS="FIRST COUNT" other journeys in each.
 * The model shares no code with Sheaf, and knows it only by its public headers. */
#include "tests/law/history/author.h"
#include "tests/law/oracle/oracle.h"

#include <stdlib.h>

enum {
    HISTORIES = 4,
    JOURNEYS = 200
};

typedef struct number_range {
    int first, count;
} number_range;

static number_range range_from(const char *variable, int usual_count)
{
    char *chosen = getenv(variable);
    if (!chosen)
        return (number_range){1, usual_count};
    number_range range = {.first = (int)strtol(chosen, &chosen, 10)};
    range.count = (int)strtol(chosen, NULL, 10);
    assert_true(range.count > 0);
    return range;
}

static void tally_rare_changes(const module_history *history)
{
    for (const history_change *change = history->changes; change < history->changes + history->change_count; change++) {
        bool is_gone = change->kind == CHANGE_REMOVE || change->kind == CHANGE_DROP;
        if (is_gone && history->facts[change->field].is_migrated && history->facts[change->field].moves > 0)
            tally(RARE_GONE_AFTER_MOVE);
        int super = class_in(history, change->release, change->cls)->super;
        if (change->kind == CHANGE_INSERT_ANCESTOR && class_in(history, change->release, super)->version > 1 &&
            migrates_a_moved_field(history, super))
            tally(RARE_HOOK_INSERTED);
    }
}

TEST(every_value_keeps_its_meaning_or_is_refused)
{
    static module_history history;
    number_range seeds = range_from("SHEAF_TEST_SEEDS", HISTORIES),
                 journeys = range_from("SHEAF_TEST_JOURNEYS", JOURNEYS);
    EACH_INDEX (i, seeds.count) {
        built_modules modules;
        history_invent(&history, (uint64_t)seeds.first + (uint64_t)i);
        modules_build(&modules, &history);
        tally_rare_changes(&history);
        check_lost_hooks(&modules);
        check_box_removal(&modules);
        EACH_INDEX (j, journeys.count)
            journey_run(&modules, journeys.first + j);
        modules_free(&modules);
    }
    tally_print();
    /* A smaller run, such as one that repeats a failure, cannot cover everything. */
    if (seeds.count >= HISTORIES && journeys.count >= JOURNEYS)
        tally_check();
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(every_value_keeps_its_meaning_or_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
