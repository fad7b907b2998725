/* Snapshots are saved on another thread while editing goes on. ThreadSanitizer is the stricter judge of this. */
#include "tests/property/world.h"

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
static void autosave_during(world *both, unsigned form, void (*edit)(world *both))
{
    sheaf_error *error = NULL;
    saved then = saved_from(both->doc, SHEAF_SAVE_ZIP);
    autosave job = {sheaf_snapshot_take(both->doc, 0, &error), format("autosave-%u", form), form, NULL};
    assert_ok(job.snapshot);
    pthread_t saver;
    assert_int_equal(pthread_create(&saver, NULL, save_and_free, &job), 0);
    edit(both);
    pthread_join(saver, NULL);
    assert_string_equal(sheaf_error_message(job.error), "");

    sheaf_doc *recovered = sheaf_doc_open(both->runtime, job.path, NULL, SHEAF_OPEN_PARTIAL, &error);
    assert_ok(recovered);
    assert_saves_as(recovered, SHEAF_SAVE_ZIP, then);
    sheaf_doc_close(recovered);
    free(then.bytes);
}

static void edit_and_save(world *both)
{
    sheaf_error *error = NULL;
    for (int i = 0; i < EDITS; i++)
        edit_randomly(both);
    assert_ok(sheaf_doc_refresh(both->doc, NULL, NULL, &error));
    world_save(both, SHEAF_SAVE_ZIP);
}

static void add_many(world *both)
{
    sheaf_error *error = NULL;
    sheaf_array *root = sheaf_doc_root(both->doc);
    for (int i = 0; i < ENOUGH_FOR_TWO_THREADS; i++) {
        sheaf_array *added = sheaf_array_new(both->doc, &error);
        assert_ok(added && SHEAF_APPEND(both->doc, added->objects, root) &&
                  SHEAF_APPEND(both->doc, root->objects, added));
    }
}

static void delete_everything(world *both)
{
    sheaf_error *error = NULL;
    ((sheaf_array *)sheaf_doc_root(both->doc))->objects.count = 0;
    assert_ok(sheaf_doc_collect(both->doc, &error));
    assert_int_equal(sheaf_doc_count(both->doc), 1);
}

static void check_schema(const schema *classes)
{
    world *both = world_new(classes, 0, NEW, NULL);
    world_reopen(both, SHEAF_SAVE_ZIP, NEW, 1 << (MODULES - 1), SHEAF_OPEN_PARTIAL);
    for (int round = 0; round < ROUNDS; round++) {
        if (round == ROUNDS / 2)
            world_install(both, NEW, 0);
        autosave_during(both, random_form(&both->seed), edit_and_save);
    }
    world_check(both);
    add_many(both);
    autosave_during(both, SHEAF_SAVE_ZIP, delete_everything);
    world_free(both);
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
