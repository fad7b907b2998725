#include "tests/property/world.h"

#include "tests/property/edits.h"
#include "tests/property/modules.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_OBJECTS = 16
};

static void start_runtime(test_world *world)
{
    sheaf_error *error = NULL;
    assert_ok(world->runtime = sheaf_runtime_new(&(sheaf_options){.allocator = world->allocator}, &error));
    assert_ok(sheaf_runtime_add_path(world->runtime, "modules", &error));
}

static void stop_runtime(test_world *world)
{
    sheaf_doc_close(world->doc);
    sheaf_runtime_unref(world->runtime);
    world->state_count = 0;
}

void world_install(test_world *world, edition version, unsigned hidden)
{
    world->version = version;
    world->hidden = hidden;
    modules_install(version, hidden);
}

test_world *world_new(const class_schema *schema, uint64_t seed, edition version, const sheaf_allocator *allocator)
{
    sheaf_error *error = NULL;
    test_world *world = calloc(1, sizeof *world);
    if (!world)
        abort();
    world->schema = schema;
    world->seed = next_random(&seed) ^ schema->seed;
    if (allocator)
        world->allocator = *allocator;
    world_install(world, version, 0);
    start_runtime(world);
    assert_ok(world->doc = sheaf_doc_new(world->runtime, &error));
    sheaf_array *root = sheaf_array_new(world->doc, &error);
    assert_ok(root);
    sheaf_doc_set_root(world->doc, root);
    world->expected.objects[world->expected.count++] = (model_object){sheaf_id(root), .kind = ARRAY};
    while (world->expected.count < FIRST_OBJECTS)
        edit_add_object(world);
    for (size_t i = 0; i < FIRST_OBJECTS; i++)
        edit_fill(world, &world->expected.objects[i]);
    return world;
}

void world_free(test_world *world)
{
    stop_runtime(world);
    model_free(&world->expected);
    free(world);
}

const char *world_save(test_world *world, unsigned form)
{
    sheaf_error *error = NULL;
    const char *path = format("document-%u", form);
    assert_ok(sheaf_doc_save(world->doc, path, form | SHEAF_SAVE_NO_SYNC, &error));
    return path;
}

void world_reopen(test_world *world, unsigned form, edition version, unsigned hidden, unsigned flags)
{
    sheaf_error *error = NULL;
    const char *path = world_save(world, form);
    stop_runtime(world);
    world_install(world, version, hidden);
    start_runtime(world);
    assert_ok(world->doc = sheaf_doc_open(world->runtime, path, NULL, flags, &error));
    assert_int_equal(model_forget_lost(world), 0);
}

unsigned random_form(uint64_t *seed)
{
    static const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_ZIP | SHEAF_SAVE_UNCOMPRESSED, SHEAF_SAVE_FOLDER,
                                     SHEAF_SAVE_TEXT, SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER};
    return forms[below(seed, sizeof forms / sizeof *forms)];
}

saved_bytes saved_from(sheaf_doc *doc, unsigned flags)
{
    sheaf_error *error = NULL;
    saved_bytes file = {0};
    assert_ok(file.bytes = sheaf_doc_save_memory(doc, &file.size, flags, &error));
    return file;
}

void assert_saves_as(sheaf_doc *doc, unsigned flags, saved_bytes wanted)
{
    saved_bytes file = saved_from(doc, flags);
    if (file.size != wanted.size || memcmp(file.bytes, wanted.bytes, file.size) != 0) {
        write_file("wanted", wanted.bytes, wanted.size);
        write_file("saved", file.bytes, file.size);
        fail_at(__FILE__, __LINE__, "other bytes were saved:\n%s", run("diff wanted saved | head -40").output);
    }
    free(file.bytes);
}
