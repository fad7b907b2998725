#include "bench/scene/document.h"

#include <string.h>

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

static const char *const kind_names[KINDS] = {"Kind0", "Kind1", "Kind2", "Kind3", "Kind4", "Kind5", "Kind6", "Kind7"};

sheaf_runtime *scene_runtime(const char *modules)
{
    return start_runtime(&(sheaf_options){.host = SHEAF_THIS_MODULE}, built(modules));
}

static void fill(sheaf_doc *doc, Part **parts, size_t index, const part_values *values)
{
    Part *part = parts[index];
    part->name = sheaf_strdup(doc, values->name);
    SET_NUMBERS(part, values);
    ((Kind *)part)->weight = values->weight;
    ((Kind *)part)->serial = values->serial;
    part->link = values->link == NO_PART ? NULL : parts[values->link];
    REQUIRE(SHEAF_RESIZE(doc, part->links, values->link_count));
    for (size_t i = 0; i < values->link_count; i++)
        part->links.items[i] = parts[values->links[i]];
}

sheaf_doc *build_scene(sheaf_runtime *runtime, const recipe *scene)
{
    sheaf_doc *doc = new_doc(runtime);
    Scene *root = new_object(doc, "Scene");
    sheaf_doc_set_root(doc, root);
    REQUIRE(SHEAF_RESIZE(doc, root->parts, scene->count));
    for (size_t i = 0; i < scene->count; i++)
        root->parts.items[i] = new_object(doc, kind_names[i % KINDS]);
    for (size_t i = 0; i < scene->count; i++) {
        part_values values = values_of(scene, i);
        fill(doc, root->parts.items, i, &values);
    }
    return doc;
}

bool part_matches(const Scene *root, size_t index, const part_values *values)
{
    Part *const *parts = root->parts.items;
    const Part *part = parts[index];
    const Kind *kind = (const Kind *)part;
    bool same = strcmp(sheaf_class_name(sheaf_class_of(part)), kind_names[values->kind]) == 0 &&
                strcmp(part->name, values->name) == 0 && SAME_NUMBERS(part, values) && kind->weight == values->weight &&
                kind->serial == values->serial && part->links.count == values->link_count &&
                part->link == (values->link == NO_PART ? NULL : parts[values->link]);
    for (size_t i = 0; same && i < values->link_count; i++)
        same = part->links.items[i] == parts[values->links[i]];
    return same;
}

void verify_scene(const sheaf_doc *doc, const recipe *scene)
{
    const Scene *root = sheaf_doc_root(doc);
    REQUIRE(root->parts.count == scene->count);
    for (size_t i = 0; i < scene->count; i++) {
        part_values values = values_of(scene, i);
        REQUIRE(part_matches(root, i, &values));
    }
}
