/* Whatever is done to a document can be undone, with modules hidden, restored or replaced on the way. */
#include "tests/property/check.h"
#include "tests/property/edits.h"

#include <stdlib.h>

enum {
    SCHEMAS = 2,
    DOCUMENTS = 12,
    EDITS = 60
};

static void edit_and_refresh(test_world *world, unsigned form, edition later)
{
    sheaf_error *error = NULL;
    for (int i = 0; i < EDITS; i++) {
        edit_randomly(world);
        /* What only the undo states still hold, attachments above all, is then gone from the document's file. */
        if (one_in(&world->seed, EDITS / 3))
            world_save(world, form);
        if (i == EDITS / 2 && later != world->version)
            world_install(world, later, 0);
        else if (one_in(&world->seed, EDITS / 2))
            world_install(world, world->version, world->hidden & (unsigned)next_random(&world->seed));
        else
            continue;
        assert_ok(sheaf_doc_refresh(world->doc, NULL, NULL, &error));
    }
}

static void undo_all(test_world *world)
{
    sheaf_error *error = NULL;
    while (world->state_count > 0) {
        sheaf_state *state = world->states[--world->state_count];
        assert_ok(sheaf_state_restore(state, &error));
        sheaf_state_free(state);
        if (one_in(&world->seed, 16))
            assert_ok(sheaf_doc_collect(world->doc, &error));
    }
    assert_ok(sheaf_doc_collect(world->doc, &error));
}

/* Newer modules save other bytes, so after an upgrade the model alone judges. */
static void edit_and_undo(const class_schema *schema, uint64_t seed, bool upgrade)
{
    test_world *world = world_new(schema, seed, upgrade ? OLD : (edition)(seed % EDITIONS), NULL);
    unsigned form = random_form(&world->seed), in_memory = form & ~(unsigned)SHEAF_SAVE_FOLDER;
    world_reopen(world, form, world->version, (unsigned)below(&world->seed, 1 << MODULES), SHEAF_OPEN_PARTIAL);
    saved_bytes first = saved_from(world->doc, in_memory);
    model at_first;
    model_clone(&at_first, &world->expected);

    world->undoable = true;
    edit_and_refresh(world, form, upgrade ? NEW : world->version);
    world_check(world);
    undo_all(world);

    model_free(&world->expected);
    world->expected = at_first;
    world_check(world);
    if (!upgrade)
        assert_saves_as(world->doc, in_memory, first);
    free(first.bytes);
    world_free(world);
}

static void check_schema(const class_schema *schema)
{
    for (uint64_t seed = 0; seed < DOCUMENTS; seed++)
        edit_and_undo(schema, seed, seed % 3 == 2);
}

TEST(undoing_every_edit_saves_the_first_bytes)
{
    for_each_schema(SCHEMAS, check_schema);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(undoing_every_edit_saves_the_first_bytes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
