/* Each allocation of each editing call fails in turn: the call says so, and the document is as it was. */
#include "tests/property/world.h"

#include <stdlib.h>

enum {
    SELECTED = 4
};

typedef struct trial {
    world *both;
    void *objects[SELECTED];
    sheaf_doc *other;
    sheaf_state *state;
    sheaf_snapshot *snapshot;
    saved clipboard, file;
    size_t changes;
} trial;

static counting_allocator counter;

static sheaf_selection selection_of(const trial *job)
{
    return (sheaf_selection){job->objects, SELECTED, .outside = SHEAF_OUTSIDE_FOLLOW};
}

/* Copies are checked later with all the rest, so a call that hides a failure is found out. */
static bool note_copies(trial *job, sheaf_copies *copies, bool keep_outside)
{
    if (copies)
        model_copy(job->both, copies, keep_outside);
    sheaf_copies_free(copies);
    return copies != NULL;
}

static bool copy_within(trial *job, sheaf_error **error)
{
    sheaf_selection selection = selection_of(job);
    return note_copies(job, sheaf_copy(job->both->doc, &selection, error), true);
}

static bool copy_to_clipboard(trial *job, sheaf_error **error)
{
    sheaf_selection selection = selection_of(job);
    free(job->clipboard.bytes);
    return (job->clipboard.bytes = sheaf_copy_to_memory(&selection, &job->clipboard.size, error)) != NULL;
}

static bool paste(trial *job, sheaf_error **error)
{
    return note_copies(job, sheaf_paste(job->both->doc, job->clipboard.bytes, job->clipboard.size, error), false);
}

static bool capture(trial *job, sheaf_error **error)
{
    sheaf_state_free(job->state);
    return (job->state = sheaf_state_capture(job->both->doc, job->objects, SELECTED, error)) != NULL;
}

static bool restore(trial *job, sheaf_error **error)
{
    return sheaf_state_restore(job->state, error);
}

static bool collect(trial *job, sheaf_error **error)
{
    return sheaf_doc_collect(job->both->doc, error);
}

static bool detach(trial *job, sheaf_error **error)
{
    return sheaf_detach(job->both->doc, job->objects, 1, error);
}

static bool count_change(void *job, const sheaf_change *change)
{
    (void)change;
    ((trial *)job)->changes++;
    return true;
}

static bool compare(trial *job, sheaf_error **error)
{
    job->changes = 0;
    return sheaf_doc_diff(job->other, job->both->doc, count_change, job, error);
}

static bool take_snapshot(trial *job, sheaf_error **error)
{
    return (job->snapshot = sheaf_snapshot_take(job->both->doc, 0, error)) != NULL;
}

static bool save_snapshot(trial *job, sheaf_error **error)
{
    return sheaf_snapshot_save(job->snapshot, "snapshot", SHEAF_SAVE_ZIP | SHEAF_SAVE_NO_SYNC, error);
}

static bool refresh(trial *job, sheaf_error **error)
{
    return sheaf_doc_refresh(job->both->doc, NULL, NULL, error);
}

/* Some allocations are only for speed, so a call may succeed without one. The search ends at the first success. */
static void fail_in_turn(trial *job, const char *name, bool (*call)(trial *job, sheaf_error **error))
{
    sheaf_doc *doc = job->both->doc;
    const unsigned everything = SHEAF_SAVE_ZIP | SHEAF_SAVE_UNCOMPRESSED | SHEAF_SAVE_UNREACHABLE;
    saved before = saved_from(doc, everything);
    long failing = 1;
    for (;; failing++) {
        sheaf_error *error = NULL;
        counter.fail_at = counter.calls + failing;
        bool succeeded = call(job, &error);
        counter.fail_at = 0;
        if (succeeded) {
            assert_null(error);
            break;
        }
        if (sheaf_error_code(error) != SHEAF_ERROR_MEMORY)
            fail_at(__FILE__, __LINE__, "%s, allocation %ld: \"%s\"", name, failing, sheaf_error_message(error));
        sheaf_error_free(error);
        assert_saves_as(doc, everything, before);
    }
    assert_true(failing > 1);
    free(before.bytes);
}

#define FAIL_IN_TURN(job, call) fail_in_turn(job, #call, call)

static void try_copying(trial *job)
{
    FAIL_IN_TURN(job, copy_within);
    FAIL_IN_TURN(job, copy_to_clipboard);
    FAIL_IN_TURN(job, paste);
    free(job->clipboard.bytes);
    world_check(job->both);
    FAIL_IN_TURN(job, collect);
    assert_int_equal(model_forget_lost(job->both), 0);
}

static void try_undo(trial *job)
{
    model at_first;
    model_clone(&at_first, &job->both->expected);
    FAIL_IN_TURN(job, capture);
    for (size_t i = 0; i < SELECTED; i++)
        edit_fill(job->both, model_find(&job->both->expected, sheaf_id(job->objects[i])));
    FAIL_IN_TURN(job, restore);
    model_free(&job->both->expected);
    job->both->expected = at_first;
    world_check(job->both);
}

static void try_snapshot_and_diff(trial *job)
{
    sheaf_error *error = NULL;
    FAIL_IN_TURN(job, take_snapshot);
    FAIL_IN_TURN(job, save_snapshot);
    sheaf_snapshot_free(job->snapshot);
    saved file;
    file.bytes = (void *)read_file("snapshot", &file.size);
    assert_saves_as(job->both->doc, SHEAF_SAVE_ZIP, file);

    assert_ok(job->other = sheaf_doc_open(job->both->runtime, "snapshot", NULL, SHEAF_OPEN_NO_MODULES, &error));
    FAIL_IN_TURN(job, detach);
    model_detach(job->both, sheaf_id(job->objects[0]));
    assert_ok(compare(job, &error));
    size_t changes = job->changes;
    FAIL_IN_TURN(job, compare);
    assert_true(changes > 0 && job->changes == changes);
    sheaf_doc_close(job->other);
}

static void check_schema(const schema *classes)
{
    sheaf_allocator allocator = counting(&counter);
    trial job = {.both = world_new(classes, 0, NEW, &allocator)};
    world *both = job.both;
    world_reopen(both, SHEAF_SAVE_ZIP, OLD, 1 << (MODULES - 1), SHEAF_OPEN_PARTIAL);
    for (size_t i = 0; i < SELECTED; i++)
        job.objects[i] = sheaf_doc_find(both->doc, both->expected.objects[i + 1].id);
    try_copying(&job);
    try_undo(&job);
    try_snapshot_and_diff(&job);
    world_install(both, NEW, 0);
    FAIL_IN_TURN(&job, refresh);
    world_check(both);
    world_free(both);
    assert_int_equal(counter.live, 0);
}

TEST(a_failed_allocation_changes_nothing_and_leaks_nothing)
{
    for_each_schema(1, check_schema);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_failed_allocation_changes_nothing_and_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
