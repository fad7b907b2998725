/* A catalog's entries: their descriptions, read on demand, and the table from names to them. */
#include "catalog/scan/catalog.h"

#include "catalog/package.h"

sheaf_catalog *sheaf_catalog_ref(sheaf_catalog *catalog)
{
    atomic_fetch_add(&catalog->references, 1);
    return catalog;
}

void sheaf_catalog_unref(sheaf_catalog *catalog)
{
    if (!catalog || atomic_fetch_sub(&catalog->references, 1) > 1)
        return;
    sheaf_allocator allocator = catalog->arena.allocator;
    EACH (entry, catalog->entries)
        sheaf_module_info_unref((*entry)->module);
    memory_free(&allocator, catalog->entries.items);
    memory_free(&allocator, catalog->folders.items);
    arena_free(&catalog->arena);
    memory_free(&allocator, catalog);
}

static const sheaf_module_info *read_entry(const sheaf_allocator *allocator, const catalog_entry *entry)
{
    const scanned_folder *folder = entry->folder;
    memory_arena arena = {.allocator = *allocator};
    const char *absolute = arena_printf(&arena, "%s/%s", folder->absolute, entry->name);
    module_location place = {.path =
                                 folder->only ? folder->path : arena_printf(&arena, "%s/%s", folder->path, entry->name),
                             .file = entry->code ? entry->code : absolute,
                             .package = entry->code ? absolute : "",
                             .parent = folder->parent,
                             .kind = entry->kind,
                             .folder = folder->root,
                             .imports = folder->imports,
                             .signers = folder->signers,
                             .origin = entry->origin,
                             .rank = folder->rank};
    module_description *module = arena.failed ? NULL : info_read(allocator, &place);
    arena_free(&arena);
    return module ? &module->info : NULL;
}

const sheaf_module_info *catalog_describe(const sheaf_catalog *catalog, catalog_entry *entry)
{
    const sheaf_module_info *known = entry->module;
    if (known)
        return known;
    const sheaf_module_info *fresh = read_entry(&catalog->arena.allocator, entry);
    if (atomic_compare_exchange_strong(&entry->module, &known, fresh))
        return fresh;
    sheaf_module_info_unref(fresh); /* another thread was quicker */
    return known;
}

bool catalog_link_names(sheaf_catalog *catalog)
{
    size_t total = 0, bucket_count = 1;
    EACH (entry, catalog->entries)
        total += MAX((*entry)->names.count, 1);
    while (bucket_count < total / 4)
        bucket_count *= 2;
    catalog->bucket_mask = (uint32_t)bucket_count - 1;
    catalog->buckets = arena_new(&catalog->arena, bucket_count, sizeof *catalog->buckets);
    catalog->links = arena_new(&catalog->arena, total, sizeof *catalog->links);
    if (catalog->arena.failed)
        return false;
    uint32_t used = 0;
    for (uint32_t i = 0; i < catalog->entries.count; i++) {
        const catalog_entry *entry = catalog->entries.items[i];
        for (size_t k = 0; k < MAX(entry->names.count, 1); k++) {
            uint32_t hash = entry->names.count ? entry->names.hashes[k]
                                               : name_hash(NAME_OF_MODULE, entry->name, module_stem(entry->name));
            uint32_t *bucket = &catalog->buckets[hash & catalog->bucket_mask];
            catalog->links[used] = (name_link){hash, i, *bucket};
            *bucket = ++used;
        }
    }
    return true;
}

catalog_entry *catalog_next_named(const sheaf_catalog *catalog, uint32_t hash, uint32_t *position)
{
    const name_link *links = catalog->links;
    uint32_t last = *position;
    for (uint32_t at = last ? links[last - 1].next : catalog->buckets[hash & catalog->bucket_mask]; at;
         at = links[at - 1].next) {
        if (links[at - 1].hash == hash && (!last || links[at - 1].entry != links[last - 1].entry)) {
            *position = at;
            return catalog->entries.items[links[at - 1].entry];
        }
    }
    return NULL;
}

int module_order(const void *first, const void *second)
{
    const sheaf_module_info *a = *(const sheaf_module_info *const *)first;
    const sheaf_module_info *b = *(const sheaf_module_info *const *)second;
    if (description_of(a)->rank != description_of(b)->rank)
        return description_of(a)->rank < description_of(b)->rank ? -1 : 1;
    int order = (b->origin == SHEAF_ORIGIN_HOST) - (a->origin == SHEAF_ORIGIN_HOST);
    order = order ? order : strcmp(a->name, b->name);
    order = order ? order : strcmp(a->vendor, b->vendor);
    order = order ? order : sheaf_version_compare(b->version, a->version);
    return order ? order : strcmp(a->path, b->path);
}

const char *catalog_folder(const sheaf_catalog *catalog, size_t index)
{
    return index < catalog->folders.count ? catalog->folders.items[index]->absolute : NULL;
}

const sheaf_module_info *catalog_module_at(sheaf_catalog *catalog, const char *path, sheaf_error **error)
{
    const sheaf_module_info *wanted = sheaf_module_info_read(path, error);
    if (!wanted)
        return NULL;
    file_stamp stamp = description_of(wanted)->stamp;
    sheaf_module_info_unref(wanted);
    EACH (entry, catalog->entries) {
        if ((*entry)->stamp.device != stamp.device || (*entry)->stamp.inode != stamp.inode)
            continue;
        const sheaf_module_info *module = catalog_describe(catalog, *entry);
        if (!module)
            fail_memory(error);
        return module;
    }
    fail(error, SHEAF_ERROR_NOT_FOUND, "%s is not among the modules that were found", path);
    return NULL;
}

bool catalog_has_only(sheaf_catalog *catalog, const sheaf_module_info *module)
{
    uint32_t hash = name_hash(NAME_OF_MODULE, module->name, strlen(module->name)), position = 0;
    catalog_entry *entry = catalog_next_named(catalog, hash, &position);
    const sheaf_module_info *installed =
        entry && !catalog_next_named(catalog, hash, &position) ? catalog_describe(catalog, entry) : NULL;
    return installed && info_same(installed, module);
}
