#include "tests/property/world.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_OBJECTS = 16
};

static void start_runtime(world *both)
{
    sheaf_error *error = NULL;
    assert_ok(both->runtime = sheaf_runtime_new(&(sheaf_options){.allocator = both->allocator}, &error));
    assert_ok(sheaf_runtime_add_path(both->runtime, "modules", &error));
}

static void stop_runtime(world *both)
{
    sheaf_doc_close(both->doc);
    sheaf_runtime_unref(both->runtime);
    both->state_count = 0;
}

void world_install(world *both, edition version, unsigned hidden)
{
    both->version = version;
    both->hidden = hidden;
    modules_install(version, hidden);
}

world *world_new(const schema *classes, uint64_t seed, edition version, const sheaf_allocator *allocator)
{
    sheaf_error *error = NULL;
    world *both = calloc(1, sizeof *both);
    if (!both)
        abort();
    both->classes = classes;
    both->seed = next_random(&seed) ^ classes->seed;
    if (allocator)
        both->allocator = *allocator;
    world_install(both, version, 0);
    start_runtime(both);
    assert_ok(both->doc = sheaf_doc_new(both->runtime, &error));
    sheaf_array *root = sheaf_array_new(both->doc, &error);
    assert_ok(root);
    sheaf_doc_set_root(both->doc, root);
    both->expected.objects[both->expected.count++] = (modelled){sheaf_id(root), .kind = ARRAY};
    while (both->expected.count < FIRST_OBJECTS)
        edit_add_object(both);
    for (size_t i = 0; i < FIRST_OBJECTS; i++)
        edit_fill(both, &both->expected.objects[i]);
    return both;
}

void world_free(world *both)
{
    stop_runtime(both);
    model_free(&both->expected);
    free(both);
}

const char *world_save(world *both, unsigned form)
{
    sheaf_error *error = NULL;
    const char *path = format("document-%u", form);
    assert_ok(sheaf_doc_save(both->doc, path, form | SHEAF_SAVE_NO_SYNC, &error));
    return path;
}

void world_reopen(world *both, unsigned form, edition version, unsigned hidden, unsigned flags)
{
    sheaf_error *error = NULL;
    const char *path = world_save(both, form);
    stop_runtime(both);
    world_install(both, version, hidden);
    start_runtime(both);
    assert_ok(both->doc = sheaf_doc_open(both->runtime, path, NULL, flags, &error));
    assert_int_equal(model_forget_lost(both), 0);
}

unsigned random_form(uint64_t *seed)
{
    static const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_ZIP | SHEAF_SAVE_UNCOMPRESSED, SHEAF_SAVE_FOLDER,
                                     SHEAF_SAVE_TEXT, SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER};
    return forms[below(seed, sizeof forms / sizeof *forms)];
}

saved saved_from(sheaf_doc *doc, unsigned flags)
{
    sheaf_error *error = NULL;
    saved file = {0};
    assert_ok(file.bytes = sheaf_doc_save_memory(doc, &file.size, flags, &error));
    return file;
}

void assert_saves_as(sheaf_doc *doc, unsigned flags, saved wanted)
{
    saved file = saved_from(doc, flags);
    if (file.size != wanted.size || memcmp(file.bytes, wanted.bytes, file.size) != 0) {
        write_file("wanted", wanted.bytes, wanted.size);
        write_file("saved", file.bytes, file.size);
        fail_at(__FILE__, __LINE__, "other bytes were saved:\n%s", run("diff wanted saved | head -40").output);
    }
    free(file.bytes);
}
