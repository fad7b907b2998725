/* Sheaf. The first open of a process pays for the runtime, the catalog and the loading of eight modules. */
#include "bench/scene/contender.h"
#include "bench/scene/document.h"

static bool one_thread;

static sheaf_runtime *runtime(void)
{
    static sheaf_runtime *only;
    if (!only)
        only = start_runtime(&(sheaf_options){.host = SHEAF_THIS_MODULE, .no_threads = one_thread}, built("kinds"));
    return only;
}

static void *build(const recipe *scene)
{
    return build_scene(runtime(), scene);
}

static size_t count(void *doc)
{
    return ((const Scene *)sheaf_doc_root(doc))->parts.count;
}

static bool matches(void *doc, size_t index, const part_values *values)
{
    return part_matches(sheaf_doc_root(doc), index, values);
}

static void close_any(void *doc)
{
    sheaf_doc_close(doc);
}

static void save_default(void *doc, const char *path)
{
    save_doc(doc, path, 0);
}

static void save_uncompressed(void *doc, const char *path)
{
    save_doc(doc, path, SHEAF_SAVE_UNCOMPRESSED);
}

static void save_smallest(void *doc, const char *path)
{
    save_doc(doc, path, SHEAF_SAVE_SMALLEST);
}

static void save_text(void *doc, const char *path)
{
    save_doc(doc, path, SHEAF_SAVE_TEXT);
}

static void *open_any(const char *path)
{
    return open_doc(runtime(), path, 0);
}

static void *build_alone(const recipe *scene)
{
    one_thread = true;
    return build(scene);
}

static void *open_alone(const char *path)
{
    one_thread = true;
    return open_any(path);
}

static const scene_model model = {build, count, matches, close_any}, alone = {build_alone, count, matches, close_any};

const contender contenders[] = {
    {"sheaf", &model, save_default, open_any},           {"sheaf-uncompressed", &model, save_uncompressed, open_any},
    {"sheaf-smallest", &model, save_smallest, open_any}, {"sheaf-one-thread", &alone, save_default, open_alone},
    {"sheaf-text", &model, save_text, open_any},         {0}};
