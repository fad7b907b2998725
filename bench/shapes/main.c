/* Times one step of one shape, in the current folder and by the rules of scene/main.c. */
#include "bench/shapes/shape.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static const shape *const shapes[] = {&added_field, &placeholders, &meshes,  &tree,
                                      &structs,     &many_classes, &getting, &deleting};

sheaf_doc *new_array_doc(sheaf_runtime *runtime, size_t count)
{
    sheaf_doc *doc = new_doc(runtime);
    sheaf_array *root = sheaf_array_new(doc, &failure);
    MUST(root && SHEAF_RESIZE(doc, root->objects, count));
    sheaf_doc_set_root(doc, root);
    return doc;
}

void **root_objects(const sheaf_doc *doc, size_t count)
{
    sheaf_array *root = sheaf_doc_root(doc);
    REQUIRE(root->objects.count == count);
    return root->objects.items;
}

static void timed_save(const shape *chosen, size_t size)
{
    double empty = resident_mb();
    sheaf_doc *doc = chosen->build(scene_runtime(chosen->modules), size);
    REQUIRE(unlink(DOCUMENT) == 0 || errno == ENOENT);
    record("built", "MB", (double)sheaf_doc_memory(doc) / 1e6);
    warm_free_memory(2 * resident_mb());
    reset_peak_mb();
    start_timers();
    save_doc(doc, DOCUMENT, 0);
    stop_timers("save");
    record("save peak", "MB", peak_mb() - empty);
    record("file", "MB", file_mb(DOCUMENT));
}

static void save_smallest(const shape *chosen, size_t size)
{
#ifdef SHEAF_VERSION /* which 0.1.0 lacks, as it does the flag: it compresses all it can by default */
    const unsigned flags = SHEAF_SAVE_SMALLEST;
#else
    const unsigned flags = 0;
#endif
    sheaf_doc *doc = chosen->build(scene_runtime(chosen->modules), size);
    REQUIRE(unlink(DOCUMENT) == 0 || errno == ENOENT);
    start_timers();
    save_doc(doc, DOCUMENT, flags);
    stop_timers("smallest save");
    record("smallest file", "MB", file_mb(DOCUMENT));
    chosen->verify(open_doc(sheaf_doc_runtime(doc), DOCUMENT, 0), size);
}

static sheaf_doc *timed_open(const char *measure, const char *modules, unsigned flags)
{
    warm_free_memory(6 * file_mb(DOCUMENT));
    double empty = reset_peak_mb();
    start_timers();
    sheaf_doc *doc = open_doc(scene_runtime(modules), DOCUMENT, flags);
    stop_timers(measure);
    record(format("%s peak", measure), "MB", peak_mb() - empty);
    return doc;
}

static void open_and_verify(const shape *chosen, size_t size)
{
    const char *modules = chosen->changed_modules ? chosen->changed_modules : chosen->modules;
    sheaf_doc *doc = timed_open("open", modules, chosen->open_flags);
    record("opened", "MB", (double)sheaf_doc_memory(doc) / 1e6);
    chosen->verify(doc, size);
    if (chosen->changed_modules)
        chosen->verify_changed(doc, size);
}

static void work_and_verify(const shape *chosen, size_t size)
{
    sheaf_doc *doc = chosen->build(scene_runtime(chosen->modules), size);
    chosen->work(doc, size);
    chosen->verify(doc, size);
}

static const char *steps_of(const shape *chosen)
{
    if (chosen->work)
        return "work";
    if (chosen->lists)
        return "save open save-floor open-floor save-smallest";
    return chosen->changed_modules ? "save open open-plain" : "save open";
}

static void take_step(const shape *chosen, size_t size, const char *step)
{
    if (chosen->work && strcmp(step, "work") == 0)
        work_and_verify(chosen, size);
    else if (strcmp(step, "save") == 0)
        timed_save(chosen, size);
    else if (strcmp(step, "open") == 0)
        open_and_verify(chosen, size);
    else if (strcmp(step, "open-plain") == 0)
        chosen->verify(timed_open("plain open", chosen->modules, 0), size);
    else if (strcmp(step, "save-smallest") == 0)
        save_smallest(chosen, size);
    else if (chosen->lists && strcmp(step, "save-floor") == 0)
        save_floor(chosen->lists, size);
    else if (chosen->lists && strcmp(step, "open-floor") == 0)
        open_floor(chosen->lists, size);
    else
        die("%s has no step '%s'; it has: %s", chosen->name, step, steps_of(chosen));
}

static const shape *choose(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (strcmp(shapes[i]->name, name) == 0)
            return shapes[i];
    die("no shape is called '%s'; shapes --list names them", name);
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--list") == 0) {
        for (size_t i = 0; i < COUNT_OF(shapes); i++)
            printf("%s %zu %s\n", shapes[i]->name, shapes[i]->size, steps_of(shapes[i]));
        return 0;
    }
    if (argc != 5)
        die("usage: shapes CONTENDER SHAPE SIZE STEP; shapes --list gives each shape with its size and its steps");
    const shape *chosen = choose(argv[2]);
    size_t size = parse_count(argv[3]);
    begin_samples("shapes", chosen->name, size, argv[1]);
    take_step(chosen, size, argv[4]);
    return 0;
}
