/* Each allocation of each editing call fails in turn. Either the call says so and the document is as it was, or the
 * allocation was only for speed and the call does all its work. */
#include "tests/property/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SELECTED = 4,
    EVERYTHING = SHEAF_SAVE_ZIP | SHEAF_SAVE_UNCOMPRESSED | SHEAF_SAVE_UNREACHABLE,
    NONE_FAILED = 77 /* the exit status of a process whose call made too few allocations */
};

typedef struct trial {
    world *both;
    void *objects[SELECTED];
    sheaf_doc *other;
    sheaf_state *state;
    model captured;
    sheaf_snapshot *snapshot;
    saved clipboard;
} trial;

/* Makes one call, and if that succeeds, brings the model up to date. */
typedef bool call_fn(trial *job, sheaf_error **error);

static counting_allocator counter;
static bool one_failed;

/* Keeps the test's own use of the library from failing. */
static bool call_ends(bool succeeded)
{
    one_failed |= counter.fail_at > 0 && counter.calls >= counter.fail_at;
    counter.fail_at = 0;
    return succeeded;
}

static sheaf_selection selection_of(const trial *job)
{
    return (sheaf_selection){job->objects, SELECTED, .outside = SHEAF_OUTSIDE_FOLLOW};
}

static bool note_copies(trial *job, sheaf_copies *copies, bool keep_outside)
{
    if (!call_ends(copies))
        return false;
    model_copy(job->both, copies, keep_outside);
    sheaf_copies_free(copies);
    return true;
}

static bool copy_within(trial *job, sheaf_error **error)
{
    sheaf_selection selection = selection_of(job);
    return note_copies(job, sheaf_copy(job->both->doc, &selection, error), true);
}

static bool paste(trial *job, sheaf_error **error)
{
    return note_copies(job, sheaf_paste(job->both->doc, job->clipboard.bytes, job->clipboard.size, error), false);
}

static bool copy_to_clipboard(trial *job, sheaf_error **error)
{
    sheaf_selection selection = selection_of(job);
    job->clipboard.bytes = sheaf_copy_to_memory(&selection, &job->clipboard.size, error);
    return call_ends(job->clipboard.bytes) && paste(job, error);
}

static bool collect(trial *job, sheaf_error **error)
{
    if (!call_ends(sheaf_doc_collect(job->both->doc, error)))
        return false;
    assert_int_equal(model_forget_lost(job->both), 0);
    return true;
}

static bool capture(trial *job, sheaf_error **error)
{
    job->state = sheaf_state_capture(job->both->doc, job->objects, SELECTED, error);
    if (!call_ends(job->state))
        return false;
    model_clone(&job->captured, &job->both->expected);
    for (size_t i = 0; i < SELECTED; i++)
        edit_fill(job->both, model_find(&job->both->expected, sheaf_id(job->objects[i])));
    return true;
}

static bool restore(trial *job, sheaf_error **error)
{
    if (!call_ends(sheaf_state_restore(job->state, error)))
        return false;
    model_free(&job->both->expected);
    model_clone(&job->both->expected, &job->captured);
    return true;
}

static bool save_snapshot(trial *job, sheaf_error **error)
{
    unsigned flags = SHEAF_SAVE_ZIP | SHEAF_SAVE_NO_SYNC | SHEAF_SAVE_OVERWRITE;
    if (!call_ends(sheaf_snapshot_save(job->snapshot, "snapshot", flags, error)))
        return false;
    saved file;
    file.bytes = (void *)read_file("snapshot", &file.size);
    assert_saves_as(job->both->doc, flags, file);
    return true;
}

static bool take_snapshot(trial *job, sheaf_error **error)
{
    job->snapshot = sheaf_snapshot_take(job->both->doc, 0, error);
    return call_ends(job->snapshot) && save_snapshot(job, error);
}

static bool detach(trial *job, sheaf_error **error)
{
    if (!call_ends(sheaf_detach(job->both->doc, job->objects, 1, error)))
        return false;
    model_detach(job->both, sheaf_id(job->objects[0]));
    return true;
}

static bool count_change(void *count, const sheaf_change *change)
{
    (void)change;
    ++*(size_t *)count;
    return true;
}

static bool compare(trial *job, sheaf_error **error)
{
    size_t changes = 0, in_all = 0;
    if (!call_ends(sheaf_doc_diff(job->other, job->both->doc, count_change, &changes, error)))
        return false;
    assert_true(sheaf_doc_diff(job->other, job->both->doc, count_change, &in_all, error));
    assert_true(changes > 0 && changes == in_all);
    return true;
}

static bool refresh(trial *job, sheaf_error **error)
{
    if (!call_ends(sheaf_doc_refresh(job->both->doc, NULL, NULL, error)))
        return false;
    world_check_all_live(job->both);
    return true;
}

static void end_trial(trial *job)
{
    world_check(job->both);
    sheaf_snapshot_free(job->snapshot);
    sheaf_doc_close(job->other);
    free(job->clipboard.bytes);
    model_free(&job->captured);
    world_free(job->both);
    assert_int_equal(counter.live, 0);
}

/* In a process of its own, so that each failure meets the same document, with the same things cached. */
static _Noreturn void fail_one(trial *job, call_fn *call, long failing, saved before)
{
    sheaf_error *error = NULL;
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    counter.fail_at = counter.calls + failing;
    if (!call(job, &error)) {
        assert_fails(false, SHEAF_ERROR_MEMORY, "memory");
        assert_saves_as(job->both->doc, EVERYTHING, before);
        assert_ok(call(job, &error));
    }
    assert_null(error);
    end_trial(job);
    _exit(one_failed ? 0 : NONE_FAILED);
}

static void fail_in_turn(trial *job, const char *name, call_fn *call)
{
    sheaf_error *error = NULL;
    saved before = saved_from(job->both->doc, EVERYTHING);
    long failing = 0;
    for (int status = 0; status == 0;) {
        failing++;
        pid_t child = fork();
        if (child == 0)
            fail_one(job, call, failing, before);
        assert_int_equal(waitpid(child, &status, 0), child);
        if (status != 0 && WEXITSTATUS(status) != NONE_FAILED)
            fail_at(__FILE__, __LINE__, "%s went wrong when allocation %ld failed", name, failing);
    }
    printf("%s: %ld allocations\n", name, failing - 1);
    assert_true(failing > 1);
    free(before.bytes);
    assert_ok(call(job, &error));
}

#define FAIL_IN_TURN(job, call) fail_in_turn(job, #call, call)

static void check_schema(const schema *classes)
{
    sheaf_error *error = NULL;
    sheaf_allocator allocator = counting(&counter);
    trial job = {.both = world_new(classes, 0, NEW, &allocator)};
    world *both = job.both;
    world_reopen(both, SHEAF_SAVE_ZIP, OLD, 1 << (MODULES - 1), SHEAF_OPEN_PARTIAL);
    for (size_t i = 0; i < SELECTED; i++)
        job.objects[i] = sheaf_doc_find(both->doc, both->expected.objects[i + 1].id);
    FAIL_IN_TURN(&job, copy_within);
    FAIL_IN_TURN(&job, copy_to_clipboard);
    FAIL_IN_TURN(&job, paste);
    FAIL_IN_TURN(&job, collect);
    FAIL_IN_TURN(&job, capture);
    FAIL_IN_TURN(&job, restore);
    FAIL_IN_TURN(&job, take_snapshot);
    FAIL_IN_TURN(&job, save_snapshot);
    FAIL_IN_TURN(&job, detach);
    assert_ok(job.other = sheaf_doc_open(both->runtime, "snapshot", NULL, SHEAF_OPEN_NO_MODULES, &error));
    FAIL_IN_TURN(&job, compare);
    world_install(both, NEW, 0);
    FAIL_IN_TURN(&job, refresh);
    end_trial(&job);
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
