#include "catalog/manifest.h"

#include "base/error.h"

#include <assert.h>

sheaf_manifest *manifest_new(const sheaf_allocator *allocator, sheaf_error **error)
{
    sheaf_manifest *manifest = memory_new(allocator, 1, sizeof *manifest);
    if (!manifest) {
        fail_memory(error);
        return NULL;
    }
    atomic_init(&manifest->references, 1);
    manifest->arena.allocator = *allocator;
    manifest->format = FORMAT_VERSION;
    return manifest;
}

bool manifest_add(sheaf_manifest *manifest, const sheaf_shape *shape, uint64_t count, sheaf_error **error)
{
    assert(shape->level_count > 0);
    if (!VECTOR_PUSH(&manifest->arena.allocator, manifest->uses, (shape_use){shape, .count = count}))
        return fail_memory(error);
    return true;
}

sheaf_manifest *manifest_ref(sheaf_manifest *manifest)
{
    atomic_fetch_add(&manifest->references, 1);
    return manifest;
}

void sheaf_manifest_free(sheaf_manifest *manifest)
{
    if (!manifest)
        return;
    unsigned references = atomic_fetch_sub(&manifest->references, 1);
    assert(references > 0);
    if (references > 1)
        return;
    sheaf_allocator allocator = manifest->arena.allocator;
    arena_free(&manifest->arena);
    memory_free(&allocator, manifest->uses.items);
    memory_free(&allocator, manifest->needs.items);
    memory_free(&allocator, manifest);
}

unsigned sheaf_manifest_format(const sheaf_manifest *manifest)
{
    return manifest->format;
}

size_t sheaf_manifest_shape_count(const sheaf_manifest *manifest)
{
    return manifest->uses.count;
}

const sheaf_shape *sheaf_manifest_shape(const sheaf_manifest *manifest, size_t index)
{
    return index < manifest->uses.count ? manifest->uses.items[index].shape : NULL;
}

uint64_t sheaf_manifest_object_count(const sheaf_manifest *manifest, size_t index)
{
    return index < manifest->uses.count ? manifest->uses.items[index].count : 0;
}
