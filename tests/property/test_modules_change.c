/* A document passes through many hands, each with other modules, and keeps every value. */
#include "tests/property/check.h"
#include "tests/property/edits.h"

#include <stdlib.h>

enum {
    SCHEMAS = 3,
    DOCUMENTS = 8,
    HANDS = 4,
    EDITS = 12,
    COPIES = 1100,
    EVERY_SUBSET = 1 << MODULES
};

static edition random_edition(test_world *world)
{
    return (edition)below(&world->seed, EDITIONS);
}

/* Old modules cannot serve a class whose version was raised. */
static void restore_modules(test_world *world)
{
    sheaf_error *error = NULL;
    edition version = world->schema->raises_versions ? NEW : random_edition(world);
    if (one_in(&world->seed, 2)) {
        world_reopen(world, random_form(&world->seed), version, 0, 0);
    } else {
        world_install(world, version, 0);
        assert_ok(sheaf_doc_refresh(world->doc, NULL, NULL, &error));
    }
    world_check_all_live(world);
}

static void pass_through_hands(const class_schema *schema, uint64_t seed)
{
    test_world *world = world_new(schema, seed, (edition)(seed % EDITIONS), NULL);
    for (int hand = 0; hand < HANDS; hand++) {
        unsigned form = random_form(&world->seed), hidden = (unsigned)below(&world->seed, EVERY_SUBSET);
        world_reopen(world, form, random_edition(world), one_in(&world->seed, 4) ? 0 : hidden, SHEAF_OPEN_PARTIAL);
        world_check(world);
        for (int i = 0; i < EDITS; i++)
            edit_randomly(world);
        if (hand == HANDS - 1 || one_in(&world->seed, 2)) {
            restore_modules(world);
            world_check(world);
        }
    }
    world_free(world);
}

static void save_unedited(const class_schema *schema, unsigned form)
{
    test_world *world = world_new(schema, form, form == SHEAF_SAVE_ZIP ? OLD : NEW, NULL);
    saved_bytes first = saved_from(world->doc, form);
    for (unsigned hidden = 0; hidden <= EVERY_SUBSET; hidden++) {
        world_reopen(world, random_form(&world->seed), world->version, hidden % EVERY_SUBSET,
                     hidden == EVERY_SUBSET ? SHEAF_OPEN_NO_MODULES : SHEAF_OPEN_PARTIAL);
        assert_saves_as(world->doc, form, first);
    }
    free(first.bytes);
    world_free(world);
}

static sheaf_copies *copy_everything(test_world *world)
{
    sheaf_error *error = NULL;
    void *root = sheaf_doc_root(world->doc);
    sheaf_copies *copies =
        sheaf_copy(world->doc, &(sheaf_selection){&root, 1, .outside = SHEAF_OUTSIDE_FOLLOW}, &error);
    assert_ok(copies);
    return copies;
}

/* The model knows the first objects and the last, and between them are enough to fill batches of objects.bin. */
static void pass_a_large_document(const class_schema *schema)
{
    sheaf_error *error = NULL;
    test_world *world = world_new(schema, 0, NEW, NULL);
    world_reopen(world, SHEAF_SAVE_ZIP, NEW, 0, 0);
    sheaf_array *filler = sheaf_array_new(world->doc, &error), *root = sheaf_doc_root(world->doc);
    for (int i = 0; i <= COPIES; i++) {
        sheaf_copies *copies = copy_everything(world);
        assert_ok(SHEAF_APPEND(world->doc, filler->objects, sheaf_copies_object(copies, 0)));
        if (i == COPIES)
            model_copy(world, copies, true);
        sheaf_copies_free(copies);
    }
    edit_add_to_root(world, filler->objects.items[COPIES]);
    assert_ok(SHEAF_APPEND(world->doc, root->objects, filler));

    world_reopen(world, SHEAF_SAVE_ZIP, OLD, 1U << below(&world->seed, MODULES), SHEAF_OPEN_PARTIAL);
    world_reopen(world, SHEAF_SAVE_FOLDER, NEW, 0, 0);
    ((sheaf_array *)sheaf_doc_root(world->doc))->objects.count--;
    assert_ok(sheaf_doc_collect(world->doc, &error));
    world_check(world);
    world_free(world);
}

static void check_schema(const class_schema *schema)
{
    save_unedited(schema, SHEAF_SAVE_ZIP);
    save_unedited(schema, SHEAF_SAVE_TEXT);
    for (uint64_t seed = 0; seed < DOCUMENTS; seed++)
        pass_through_hands(schema, seed);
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
