/* Documents that are nearly all lists: of numbers, and of small structs. The size counts lists. */
#include "bench/shapes/shape.h"

typedef struct Mesh {
    SHEAF_ARRAY(float) coordinates;
} Mesh;
SHEAF_CLASS(Mesh);
SHEAF_LIST(Mesh, coordinates);

/* A terrain: x and z lie on a grid, and each height is noise. */
static void fill_mesh(void *items, size_t length, size_t list)
{
    const size_t side = 183;
    float *coordinates = items;
    for (size_t i = 0; i < length; i++) {
        size_t vertex = i / 3, cell = i % 3 == 0 ? vertex % side : vertex / side;
        coordinates[i] = i % 3 == 1 ? (float)random_double(list * length + i) : (float)(cell + list) / 4;
    }
}

static const list_recipe mesh_lists = {sizeof(float), 100000, fill_mesh};

static sheaf_doc *build_meshes(sheaf_runtime *runtime, size_t size)
{
    sheaf_doc *doc = new_array_doc(runtime, size);
    for (size_t i = 0; i < size; i++) {
        Mesh *mesh = root_objects(doc, size)[i] = new_object(doc, "Mesh");
        REQUIRE(SHEAF_RESIZE(doc, mesh->coordinates, mesh_lists.length));
        fill_mesh(mesh->coordinates.items, mesh_lists.length, i);
    }
    return doc;
}

static void verify_meshes(const sheaf_doc *doc, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const Mesh *mesh = root_objects(doc, size)[i];
        require_list(&mesh_lists, i, mesh->coordinates.items, mesh->coordinates.count);
    }
}

const shape meshes = {"meshes", 1000, "kinds", build_meshes, verify_meshes, .lists = &mesh_lists};

typedef struct Keyframe {
    double time;
    float value;
    int32_t easing;
} Keyframe;
SHEAF_STRUCT(Keyframe);
SHEAF_FIELD(Keyframe, time);
SHEAF_FIELD(Keyframe, value);
SHEAF_FIELD(Keyframe, easing);

typedef struct Track {
    SHEAF_ARRAY(Keyframe) keyframes;
} Track;
SHEAF_CLASS(Track);
SHEAF_VALUES(Track, keyframes, Keyframe);

static void fill_track(void *items, size_t length, size_t list)
{
    Keyframe *keyframes = items;
    size_t frame = 0;
    for (size_t i = 0; i < length; i++) {
        uint64_t seed = 2 * (list * length + i), bits = scramble(seed);
        frame += 1 + bits % 16;
        keyframes[i] = (Keyframe){(double)frame / 24, (float)random_double(seed + 1), (int32_t)(bits >> 62)};
    }
}

static const list_recipe track_lists = {sizeof(Keyframe), 500, fill_track};

static sheaf_doc *build_tracks(sheaf_runtime *runtime, size_t size)
{
    sheaf_doc *doc = new_array_doc(runtime, size);
    for (size_t i = 0; i < size; i++) {
        Track *track = root_objects(doc, size)[i] = new_object(doc, "Track");
        REQUIRE(SHEAF_RESIZE(doc, track->keyframes, track_lists.length));
        fill_track(track->keyframes.items, track_lists.length, i);
    }
    return doc;
}

static void verify_tracks(const sheaf_doc *doc, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const Track *track = root_objects(doc, size)[i];
        require_list(&track_lists, i, track->keyframes.items, track->keyframes.count);
    }
}

const shape structs = {"structs", 10000, "kinds", build_tracks, verify_tracks, .lists = &track_lists};
