/* Whatever is done to a document can be undone, with modules hidden, restored or replaced on the way. */
#include "tests/property/world.h"

#include <stdlib.h>

enum {
    SCHEMAS = 2,
    DOCUMENTS = 12,
    EDITS = 60
};

static void edit_and_refresh(world *both, unsigned form, edition later)
{
    sheaf_error *error = NULL;
    for (int i = 0; i < EDITS; i++) {
        edit_randomly(both);
        /* What only the undo states still hold, attachments above all, is then gone from the document's file. */
        if (one_in(&both->seed, EDITS / 3))
            world_save(both, form);
        if (i == EDITS / 2 && later != both->version)
            world_install(both, later, 0);
        else if (one_in(&both->seed, EDITS / 2))
            world_install(both, both->version, both->hidden & (unsigned)next_random(&both->seed));
        else
            continue;
        assert_ok(sheaf_doc_refresh(both->doc, NULL, NULL, &error));
    }
}

static void undo_all(world *both)
{
    sheaf_error *error = NULL;
    while (both->state_count > 0) {
        sheaf_state *state = both->states[--both->state_count];
        assert_ok(sheaf_state_restore(state, &error));
        sheaf_state_free(state);
        if (one_in(&both->seed, 16))
            assert_ok(sheaf_doc_collect(both->doc, &error));
    }
    assert_ok(sheaf_doc_collect(both->doc, &error));
}

/* Newer modules save other bytes, so after an upgrade the model alone judges. */
static void edit_and_undo(const schema *classes, uint64_t seed, bool upgrade)
{
    world *both = world_new(classes, seed, upgrade ? OLD : (edition)(seed % EDITIONS), NULL);
    unsigned form = random_form(&both->seed), in_memory = form & ~(unsigned)SHEAF_SAVE_FOLDER;
    world_reopen(both, form, both->version, (unsigned)below(&both->seed, 1 << MODULES), SHEAF_OPEN_PARTIAL);
    saved first = saved_from(both->doc, in_memory);
    model at_first;
    model_clone(&at_first, &both->expected);

    both->undoable = true;
    edit_and_refresh(both, form, upgrade ? NEW : both->version);
    world_check(both);
    undo_all(both);

    model_free(&both->expected);
    both->expected = at_first;
    world_check(both);
    if (!upgrade)
        assert_saves_as(both->doc, in_memory, first);
    free(first.bytes);
    world_free(both);
}

static void check_schema(const schema *classes)
{
    for (uint64_t seed = 0; seed < DOCUMENTS; seed++)
        edit_and_undo(classes, seed, seed % 3 == 2);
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
