/* Snapshots are saved on another thread while editing goes on. ThreadSanitizer is the stricter judge of this. */
#include "tests/property/check.h"
#include "tests/property/edits.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    ROUNDS = 10,
    EDITS = 20,
    ENOUGH_FOR_TWO_THREADS = 40000
};

typedef struct autosave {
    sheaf_snapshot *snapshot;
    const char *path;
    unsigned form;
    sheaf_error *error;
} autosave;

static void *save_and_free(void *context)
{
    autosave *job = context;
    sheaf_snapshot_save(job->snapshot, job->path, job->form | SHEAF_SAVE_NO_SYNC, &job->error);
    sheaf_snapshot_free(job->snapshot);
    return NULL;
}

/* The file must hold the document as it was when the snapshot was taken. */
static void autosave_during(test_world *world, unsigned form, void (*edit)(test_world *world))
{
    sheaf_error *error = NULL;
    saved_bytes then = saved_from(world->doc, SHEAF_SAVE_ZIP);
    autosave job = {sheaf_snapshot_take(world->doc, 0, &error), format("autosave-%u", form), form, NULL};
    assert_ok(job.snapshot);
    pthread_t saver;
    assert_int_equal(pthread_create(&saver, NULL, save_and_free, &job), 0);
    edit(world);
    pthread_join(saver, NULL);
    assert_string_equal(sheaf_error_message(job.error), "");

    sheaf_doc *recovered = sheaf_doc_open(world->runtime, job.path, NULL, SHEAF_OPEN_PARTIAL, &error);
    assert_ok(recovered);
    assert_saves_as(recovered, SHEAF_SAVE_ZIP, then);
    sheaf_doc_close(recovered);
    free(then.bytes);
}

static void edit_and_save(test_world *world)
{
    sheaf_error *error = NULL;
    for (int i = 0; i < EDITS; i++)
        edit_randomly(world);
    assert_ok(sheaf_doc_refresh(world->doc, NULL, NULL, &error));
    world_save(world, SHEAF_SAVE_ZIP);
}

static void add_many(test_world *world)
{
    sheaf_error *error = NULL;
    sheaf_array *root = sheaf_doc_root(world->doc);
    for (int i = 0; i < ENOUGH_FOR_TWO_THREADS; i++) {
        sheaf_array *added = sheaf_array_new(world->doc, &error);
        assert_ok(added && SHEAF_APPEND(world->doc, added->objects, root) &&
                  SHEAF_APPEND(world->doc, root->objects, added));
    }
}

static void delete_everything(test_world *world)
{
    sheaf_error *error = NULL;
    ((sheaf_array *)sheaf_doc_root(world->doc))->objects.count = 0;
    assert_ok(sheaf_doc_collect(world->doc, &error));
    assert_int_equal(sheaf_doc_count(world->doc), 1);
}

static void check_schema(const class_schema *schema)
{
    test_world *world = world_new(schema, 0, NEW, NULL);
    world_reopen(world, SHEAF_SAVE_ZIP, NEW, 1 << (MODULES - 1), SHEAF_OPEN_PARTIAL);
    for (int round = 0; round < ROUNDS; round++) {
        if (round == ROUNDS / 2)
            world_install(world, NEW, 0);
        autosave_during(world, random_form(&world->seed), edit_and_save);
    }
    world_check(world);
    add_many(world);
    autosave_during(world, SHEAF_SAVE_ZIP, delete_everything);
    world_free(world);
}

TEST(a_snapshot_holds_what_there_was_whatever_is_edited_meanwhile)
{
    for_each_schema(1, check_schema);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_snapshot_holds_what_there_was_whatever_is_edited_meanwhile)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
