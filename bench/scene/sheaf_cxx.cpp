// Sheaf with C++ classes. The first open of a process pays for the runtime, the catalog and eight modules.
#include "bench/scene/classes.hpp"
#include "bench/scene/parts.hpp"

struct Scene {
    std::vector<Part *> parts;
};

SHEAF_MODULE(Bench, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Part);
SHEAF_FIELD(Part, name);
SHEAF_FIELD(Part, x);
SHEAF_FIELD(Part, y);
SHEAF_FIELD(Part, z);
SHEAF_FIELD(Part, group);
SHEAF_REF(Part, link, Part);
SHEAF_REFS(Part, links, Part);
SHEAF_CLASS(Scene);
SHEAF_REFS(Scene, parts, Part);

static sheaf_runtime *runtime()
{
    static const sheaf::runtime only = [] {
        sheaf::runtime started;
        started.add_path(BUILD_DIR "/programs/kinds++");
        return started;
    }();
    return only;
}

static std::vector<Part *> &parts_of(void *doc)
{
    return static_cast<Scene *>(sheaf_doc_root(static_cast<sheaf_doc *>(doc)))->parts;
}

static void *build(const recipe *scene)
{
    sheaf::document doc(runtime());
    doc.set_root(doc.make<Scene>());
    std::vector<Part *> &parts = parts_of(doc.get());
    parts.resize(scene->count);
    for (size_t i = 0; i < scene->count; i++)
        parts[i] = doc.make<Part>("Kind" + std::to_string(i % KINDS));
    fill_parts(parts, scene);
    return doc.release();
}

static size_t count(void *doc)
{
    return parts_of(doc).size();
}

static bool matches(void *doc, size_t index, const part_values *values)
{
    return part_in_list_matches(parts_of(doc), index, values);
}

static void close_any(void *doc)
{
    sheaf_doc_close(static_cast<sheaf_doc *>(doc));
}

static void save(void *doc, const char *path)
{
    sheaf::call(sheaf_doc_save, static_cast<sheaf_doc *>(doc), path, SHEAF_SAVE_NO_SYNC);
}

static void *open_any(const char *path)
{
    return sheaf::document::open(runtime(), path).release();
}

static const scene_model model = {build, count, matches, close_any};

const contender contenders[] = {{"sheaf++", &model, save, open_any}, {}};
