/* A document passes through many hands, each with other modules, and keeps every value. */
#include "tests/property/world.h"

#include <stdlib.h>

enum {
    SCHEMAS = 3,
    DOCUMENTS = 8,
    HANDS = 4,
    EDITS = 12,
    COPIES = 1100,
    EVERY_SUBSET = 1 << MODULES
};

static edition random_edition(world *both)
{
    return (edition)below(&both->seed, EDITIONS);
}

/* Old modules cannot serve a class whose version was raised. */
static void restore_modules(world *both)
{
    sheaf_error *error = NULL;
    edition version = both->classes->raises_versions ? NEW : random_edition(both);
    if (one_in(&both->seed, 2)) {
        world_reopen(both, random_form(&both->seed), version, 0, 0);
    } else {
        world_install(both, version, 0);
        assert_ok(sheaf_doc_refresh(both->doc, NULL, NULL, &error));
    }
    world_check_all_live(both);
}

static void pass_through_hands(const schema *classes, uint64_t seed)
{
    world *both = world_new(classes, seed, (edition)(seed % EDITIONS), NULL);
    for (int hand = 0; hand < HANDS; hand++) {
        unsigned form = random_form(&both->seed), hidden = (unsigned)below(&both->seed, EVERY_SUBSET);
        world_reopen(both, form, random_edition(both), one_in(&both->seed, 4) ? 0 : hidden, SHEAF_OPEN_PARTIAL);
        world_check(both);
        for (int i = 0; i < EDITS; i++)
            edit_randomly(both);
        if (hand == HANDS - 1 || one_in(&both->seed, 2)) {
            restore_modules(both);
            world_check(both);
        }
    }
    world_free(both);
}

static void save_unedited(const schema *classes, unsigned form)
{
    world *both = world_new(classes, form, form == SHEAF_SAVE_ZIP ? OLD : NEW, NULL);
    saved first = saved_from(both->doc, form);
    for (unsigned hidden = 0; hidden <= EVERY_SUBSET; hidden++) {
        world_reopen(both, random_form(&both->seed), both->version, hidden % EVERY_SUBSET,
                     hidden == EVERY_SUBSET ? SHEAF_OPEN_NO_MODULES : SHEAF_OPEN_PARTIAL);
        assert_saves_as(both->doc, form, first);
    }
    free(first.bytes);
    world_free(both);
}

static sheaf_copies *copy_everything(world *both)
{
    sheaf_error *error = NULL;
    void *root = sheaf_doc_root(both->doc);
    sheaf_copies *copies = sheaf_copy(both->doc, &(sheaf_selection){&root, 1, .outside = SHEAF_OUTSIDE_FOLLOW}, &error);
    assert_ok(copies);
    return copies;
}

/* The model knows the first objects and the last, and between them are enough to fill batches of objects.bin. */
static void pass_a_large_document(const schema *classes)
{
    sheaf_error *error = NULL;
    world *both = world_new(classes, 0, NEW, NULL);
    world_reopen(both, SHEAF_SAVE_ZIP, NEW, 0, 0);
    sheaf_array *filler = sheaf_array_new(both->doc, &error), *root = sheaf_doc_root(both->doc);
    for (int i = 0; i <= COPIES; i++) {
        sheaf_copies *copies = copy_everything(both);
        assert_ok(SHEAF_APPEND(both->doc, filler->objects, sheaf_copies_object(copies, 0)));
        if (i == COPIES)
            model_copy(both, copies, true);
        sheaf_copies_free(copies);
    }
    edit_add_to_root(both, filler->objects.items[COPIES]);
    assert_ok(SHEAF_APPEND(both->doc, root->objects, filler));

    world_reopen(both, SHEAF_SAVE_ZIP, OLD, 1U << below(&both->seed, MODULES), SHEAF_OPEN_PARTIAL);
    world_reopen(both, SHEAF_SAVE_FOLDER, NEW, 0, 0);
    ((sheaf_array *)sheaf_doc_root(both->doc))->objects.count--;
    assert_ok(sheaf_doc_collect(both->doc, &error));
    world_check(both);
    world_free(both);
}

static void check_schema(const schema *classes)
{
    save_unedited(classes, SHEAF_SAVE_ZIP);
    save_unedited(classes, SHEAF_SAVE_TEXT);
    for (uint64_t seed = 0; seed < DOCUMENTS; seed++)
        pass_through_hands(classes, seed);
}

TEST(exactly_the_edits_change_whichever_modules_are_installed)
{
    for_each_schema(SCHEMAS, check_schema);
}

TEST(a_document_of_many_batches_keeps_its_values_too)
{
    for_each_schema(1, pass_a_large_document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(exactly_the_edits_change_whichever_modules_are_installed),
        SCRATCH_TEST(a_document_of_many_batches_keeps_its_values_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
