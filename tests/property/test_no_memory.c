/* Each allocation of each editing call fails in turn. Either the call says so and the document is as it was, or the
 * allocation was only for speed and the call does all its work. */
#include "tests/property/check.h"
#include "tests/property/edits.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SELECTED = 4,
    EVERYTHING = SHEAF_SAVE_ZIP | SHEAF_SAVE_UNCOMPRESSED | SHEAF_SAVE_UNREACHABLE,
    NONE_FAILED = 77 /* the exit status of a process whose call made too few allocations */
};

typedef struct failure_case {
    test_world *world;
    void *objects[SELECTED];
    sheaf_doc *other;
    sheaf_state *state;
    model captured;
    sheaf_snapshot *snapshot;
    saved_bytes clipboard;
} failure_case;

/* Makes one call, and if that succeeds, brings the model up to date. */
typedef bool call_fn(failure_case *job, sheaf_error **error);

static counting_allocator counter;
static bool one_failed;

/* Keeps the test's own use of the library from failing. */
static bool call_ends(bool succeeded)
{
    one_failed |= counter.fail_at > 0 && counter.calls >= counter.fail_at;
    counter.fail_at = 0;
    return succeeded;
}

static sheaf_selection selection_of(const failure_case *job)
{
    return (sheaf_selection){job->objects, SELECTED, .outside = SHEAF_OUTSIDE_FOLLOW};
}

static bool note_copies(failure_case *job, sheaf_copies *copies, bool keep_outside)
{
    if (!call_ends(copies))
        return false;
    model_copy(job->world, copies, keep_outside);
    sheaf_copies_free(copies);
    return true;
}

static bool copy_within(failure_case *job, sheaf_error **error)
{
    sheaf_selection selection = selection_of(job);
    return note_copies(job, sheaf_copy(job->world->doc, &selection, error), true);
}

static bool paste(failure_case *job, sheaf_error **error)
{
    return note_copies(job, sheaf_paste(job->world->doc, job->clipboard.bytes, job->clipboard.size, error), false);
}

static bool copy_to_clipboard(failure_case *job, sheaf_error **error)
{
    sheaf_selection selection = selection_of(job);
    job->clipboard.bytes = sheaf_copy_to_memory(&selection, &job->clipboard.size, error);
    return call_ends(job->clipboard.bytes) && paste(job, error);
}

static bool collect(failure_case *job, sheaf_error **error)
{
    if (!call_ends(sheaf_doc_collect(job->world->doc, error)))
        return false;
    assert_int_equal(model_forget_lost(job->world), 0);
    return true;
}

static bool capture(failure_case *job, sheaf_error **error)
{
    job->state = sheaf_state_capture(job->world->doc, job->objects, SELECTED, error);
    if (!call_ends(job->state))
        return false;
    model_clone(&job->captured, &job->world->expected);
    for (size_t i = 0; i < SELECTED; i++)
        edit_fill(job->world, model_find(&job->world->expected, sheaf_id(job->objects[i])));
    return true;
}

static bool restore(failure_case *job, sheaf_error **error)
{
    if (!call_ends(sheaf_state_restore(job->state, error)))
        return false;
    model_free(&job->world->expected);
    model_clone(&job->world->expected, &job->captured);
    return true;
}

static bool save_snapshot(failure_case *job, sheaf_error **error)
{
    unsigned flags = SHEAF_SAVE_ZIP | SHEAF_SAVE_NO_SYNC | SHEAF_SAVE_OVERWRITE;
    if (!call_ends(sheaf_snapshot_save(job->snapshot, "snapshot", flags, error)))
        return false;
    saved_bytes file;
    file.bytes = (void *)read_file("snapshot", &file.size);
    assert_saves_as(job->world->doc, flags, file);
    return true;
}

static bool take_snapshot(failure_case *job, sheaf_error **error)
{
    job->snapshot = sheaf_snapshot_take(job->world->doc, 0, error);
    return call_ends(job->snapshot) && save_snapshot(job, error);
}

static bool detach(failure_case *job, sheaf_error **error)
{
    if (!call_ends(sheaf_detach(job->world->doc, job->objects, 1, error)))
        return false;
    model_detach(job->world, sheaf_id(job->objects[0]));
    return true;
}

static bool count_change(void *count, const sheaf_change *change)
{
    (void)change;
    ++*(size_t *)count;
    return true;
}

static bool compare(failure_case *job, sheaf_error **error)
{
    size_t changes = 0, in_all = 0;
    if (!call_ends(sheaf_doc_diff(job->other, job->world->doc, count_change, &changes, error)))
        return false;
    assert_true(sheaf_doc_diff(job->other, job->world->doc, count_change, &in_all, error));
    assert_true(changes > 0 && changes == in_all);
    return true;
}

static bool refresh(failure_case *job, sheaf_error **error)
{
    if (!call_ends(sheaf_doc_refresh(job->world->doc, NULL, NULL, error)))
        return false;
    world_check_all_live(job->world);
    return true;
}

static void end_case(failure_case *job)
{
    world_check(job->world);
    sheaf_snapshot_free(job->snapshot);
    sheaf_doc_close(job->other);
    free(job->clipboard.bytes);
    model_free(&job->captured);
    world_free(job->world);
    assert_int_equal(counter.live, 0);
}

/* In a process of its own, so that each failure meets the same document, with the same things cached. */
static _Noreturn void fail_one(failure_case *job, call_fn *call, long failing, saved_bytes before)
{
    sheaf_error *error = NULL;
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    counter.fail_at = counter.calls + failing;
    if (!call(job, &error)) {
        assert_fails(false, SHEAF_ERROR_MEMORY, "memory");
        assert_saves_as(job->world->doc, EVERYTHING, before);
        assert_ok(call(job, &error));
    }
    assert_null(error);
    end_case(job);
    _exit(one_failed ? 0 : NONE_FAILED);
}

static void fail_in_turn(failure_case *job, const char *name, call_fn *call)
{
    sheaf_error *error = NULL;
    saved_bytes before = saved_from(job->world->doc, EVERYTHING);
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

static void check_schema(const class_schema *schema)
{
    sheaf_error *error = NULL;
    sheaf_allocator allocator = counting(&counter);
    failure_case job = {.world = world_new(schema, 0, NEW, &allocator)};
    test_world *world = job.world;
    world_reopen(world, SHEAF_SAVE_ZIP, OLD, 1 << (MODULES - 1), SHEAF_OPEN_PARTIAL);
    for (size_t i = 0; i < SELECTED; i++)
        job.objects[i] = sheaf_doc_find(world->doc, world->expected.objects[i + 1].id);
    FAIL_IN_TURN(&job, copy_within);
    FAIL_IN_TURN(&job, copy_to_clipboard);
    FAIL_IN_TURN(&job, paste);
    FAIL_IN_TURN(&job, collect);
    FAIL_IN_TURN(&job, capture);
    FAIL_IN_TURN(&job, restore);
    FAIL_IN_TURN(&job, take_snapshot);
    FAIL_IN_TURN(&job, save_snapshot);
    FAIL_IN_TURN(&job, detach);
    assert_ok(job.other = sheaf_doc_open(world->runtime, "snapshot", NULL, SHEAF_OPEN_NO_MODULES, &error));
    FAIL_IN_TURN(&job, compare);
    world_install(world, NEW, 0);
    FAIL_IN_TURN(&job, refresh);
    end_case(&job);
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
