/* The scene after an upgrade, without one module, and in an editor. The size counts parts. */
#include "bench/shapes/shape.h"

#include <string.h>

enum {
    GROWN_KIND = 3, /* as in the Makefile */
    RARE_PARTS = 10
};

static Scene *root_of(const sheaf_doc *doc)
{
    return sheaf_doc_root(doc);
}

static sheaf_doc *build(sheaf_runtime *runtime, size_t size)
{
    return build_scene(runtime, &(recipe){.count = size});
}

static void verify(const sheaf_doc *doc, size_t size)
{
    verify_scene(doc, &(recipe){.count = size});
}

static void verify_added_field(const sheaf_doc *doc, size_t size)
{
    for (size_t i = GROWN_KIND; i < size; i += KINDS) {
        double opacity;
        MUST(sheaf_get_double(root_of(doc)->parts.items[i], "opacity", &opacity, &failure));
        REQUIRE(opacity == 0);
    }
}

const shape added_field = {
    "added-field", 1000000, "kinds", build, verify, .changed_modules = "grown", .verify_changed = verify_added_field};

/* After the scene's parts come a few of a ninth class, each with a link into the scene. */
static sheaf_doc *build_with_rare_parts(sheaf_runtime *runtime, size_t size)
{
    sheaf_doc *doc = build(runtime, size);
    for (size_t i = 0; i < RARE_PARTS; i++) {
        Kind *rare = new_object(doc, "Kind8");
        rare->part.name = sheaf_strdup(doc, "rare");
        rare->part.link = root_of(doc)->parts.items[i * size / RARE_PARTS];
        rare->weight = random_double(i);
        REQUIRE(SHEAF_APPEND(doc, root_of(doc)->parts, &rare->part));
    }
    return doc;
}

static void verify_with_rare_parts(const sheaf_doc *doc, size_t size)
{
    const Scene *root = root_of(doc);
    REQUIRE(root->parts.count == size + RARE_PARTS);
    for (size_t i = 0; i < size; i++) {
        part_values values = values_of(&(recipe){.count = size}, i);
        REQUIRE(part_matches(root, i, &values));
    }
    for (size_t i = 0; i < RARE_PARTS; i++) {
        const Part *rare = root->parts.items[size + i];
        double weight;
        MUST(sheaf_get_double(rare, "weight", &weight, &failure));
        REQUIRE(weight == random_double(i) && strcmp(rare->name, "rare") == 0 &&
                rare->link == root->parts.items[i * size / RARE_PARTS]);
    }
}

static void verify_placeholders(const sheaf_doc *doc, size_t size)
{
    for (size_t i = 0; i < size + RARE_PARTS; i++)
        REQUIRE(sheaf_is_placeholder(root_of(doc)->parts.items[i]) == (i >= size));
}

const shape placeholders = {"placeholders",
                            1000000,
                            "more-kinds",
                            build_with_rare_parts,
                            verify_with_rare_parts,
                            .changed_modules = "kinds",
                            .open_flags = SHEAF_OPEN_PARTIAL,
                            .verify_changed = verify_placeholders};

/* The deletion is undone, and one object is garbage, so that the scene is whole again at the end. */
static void delete_and_collect(sheaf_doc *doc, size_t size)
{
    void *part = root_of(doc)->parts.items[size / 2]->link;
    start_timers();
    sheaf_state *before = sheaf_state_capture_referrers(doc, &part, 1, &failure);
    MUST(before && sheaf_detach(doc, &part, 1, &failure));
    stop_timers("delete");
    REQUIRE(root_of(doc)->parts.count == size - 1 && sheaf_referrers(part, NULL, NULL) == 0);
    MUST(sheaf_state_restore(before, &failure));
    sheaf_state_free(before);

    new_object(doc, "Kind0");
    start_timers();
    MUST(sheaf_doc_collect(doc, &failure));
    stop_timers("collect");
    REQUIRE(sheaf_doc_count(doc) == size + 1);
}

const shape deleting = {"delete", 1000000, "kinds", build, verify, .work = delete_and_collect};
