/* A catalog's entries: their descriptions, read on demand, and the table from names to them. */
#include "catalog/scan/catalog.h"

#include "catalog/package.h"

#include <assert.h>

sheaf_catalog *sheaf_catalog_ref(sheaf_catalog *catalog)
{
    atomic_fetch_add(&catalog->references, 1);
    return catalog;
}

void sheaf_catalog_unref(sheaf_catalog *catalog)
{
    if (!catalog)
        return;
    unsigned references = atomic_fetch_sub(&catalog->references, 1);
    assert(references > 0);
    if (references > 1)
        return;
    sheaf_allocator allocator = catalog->arena.allocator;
    EACH (entry, catalog->entries)
        sheaf_module_info_unref((*entry)->module);
    memory_free(&allocator, catalog->entries.items);
    memory_free(&allocator, catalog->folders.items);
    hash_map_free(&allocator, &catalog->kept.traces);
    arena_free(&catalog->kept.arena);
    pthread_mutex_destroy(&catalog->kept.mutex);
    arena_free(&catalog->arena);
    memory_free(&allocator, catalog);
}

kept_answers *catalog_lock_answers(sheaf_catalog *catalog)
{
    pthread_mutex_lock(&catalog->kept.mutex);
    return &catalog->kept;
}

void catalog_unlock_answers(sheaf_catalog *catalog, memory_arena *callers)
{
    callers->failed |= catalog->kept.arena.failed;
    catalog->kept.arena.failed = false;
    pthread_mutex_unlock(&catalog->kept.mutex);
}

static const sheaf_module_info *read_entry(const sheaf_allocator *allocator, const catalog_entry *entry)
{
    const scanned_folder *folder = entry->folder;
    assert(folder); /* a resident comes with its description */
    memory_arena arena = {.allocator = *allocator};
    const char *absolute = entry->built ? entry->built : arena_printf(&arena, "%s/%s", folder->absolute, entry->name);
    const char *path = folder->only ? folder->path : arena_printf(&arena, "%s/%s", folder->path, entry->name);
    module_location place = {.path = path,
                             .file = entry->code ? entry->code : absolute,
                             .package = entry->code ? absolute : "",
                             .parent = folder->parent,
                             .kind = entry->kind,
                             .folder = folder->root,
                             .imports = folder->imports,
                             .signers = folder->signers,
                             .origin = entry->origin,
                             .rank = folder->rank};
    module_description *module = NULL;
    if (!arena.failed)
        module = description_read(allocator, &place);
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

/* What is no module has one name: that which it would have by its file. */
static size_t name_count_of(const catalog_entry *entry)
{
    return MAX(entry->names.count, 1);
}

static uint32_t name_hash_at(const catalog_entry *entry, size_t index)
{
    if (entry->names.count == 0)
        return name_hash(NAME_OF_MODULE, entry->name, module_stem(entry->name));
    return entry->names.hashes[index];
}

bool catalog_link_names(sheaf_catalog *catalog)
{
    assert(!catalog->buckets);
    size_t total = 0, bucket_count = 1;
    EACH (entry, catalog->entries)
        total += name_count_of(*entry);
    while (bucket_count < total / 4)
        bucket_count *= 2;
    catalog->bucket_mask = (uint32_t)bucket_count - 1;
    catalog->buckets = arena_new(&catalog->arena, bucket_count, sizeof *catalog->buckets);
    catalog->links = arena_raw(&catalog->arena, total, sizeof *catalog->links);
    if (catalog->arena.failed)
        return false;
    uint32_t used = 0;
    for (uint32_t i = 0; i < catalog->entries.count; i++) {
        const catalog_entry *entry = catalog->entries.items[i];
        for (size_t k = 0; k < name_count_of(entry); k++) {
            uint32_t hash = name_hash_at(entry, k);
            uint32_t *bucket = &catalog->buckets[hash & catalog->bucket_mask];
            catalog->links[used] = (name_link){hash, i, *bucket};
            *bucket = ++used;
        }
    }
    assert(used == total);
    return true;
}

catalog_entry *catalog_next_named(const sheaf_catalog *catalog, uint32_t hash, uint32_t *position)
{
    assert(catalog->buckets);
    const name_link *previous = *position ? &catalog->links[*position - 1] : NULL;
    uint32_t next = previous ? previous->next : catalog->buckets[hash & catalog->bucket_mask];
    while (next) {
        const name_link *link = &catalog->links[next - 1];
        /* An entry may have a name twice, and its links are neighbours in a chain. */
        bool is_repeat = previous && link->entry == previous->entry;
        if (link->hash == hash && !is_repeat) {
            *position = next;
            return catalog->entries.items[link->entry];
        }
        next = link->next;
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
    if (order == 0)
        order = strcmp(a->name, b->name);
    if (order == 0)
        order = strcmp(a->vendor, b->vendor);
    if (order == 0)
        order = sheaf_version_compare(b->version, a->version);
    if (order == 0)
        order = strcmp(a->path, b->path);
    return order;
}

const char *catalog_folder(const sheaf_catalog *catalog, size_t index)
{
    return index < catalog->folders.count ? catalog->folders.items[index]->absolute : NULL;
}

static bool is_same_file(const char *a, const char *b)
{
    file_stamp x = stamp_of_path(a), y = stamp_of_path(b);
    return x.inode && x.inode == y.inode && x.device == y.device;
}

const sheaf_module_info *catalog_module_at(sheaf_catalog *catalog, const char *path, sheaf_error **error)
{
    EACH (entry, catalog->entries) {
        if (!(*entry)->built)
            continue;
        const sheaf_module_info *module = catalog_describe(catalog, *entry);
        if (!module)
            fail_memory(error);
        if (!module || is_same_file(module->package, path))
            return module;
    }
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
    if (!entry)
        return false;
    const catalog_entry *second = catalog_next_named(catalog, hash, &position);
    if (second)
        return false;
    const sheaf_module_info *installed = catalog_describe(catalog, entry);
    return installed && description_same(installed, module);
}
