/* Reading the search folders. With a warm index, a bare module costs one stat and is not opened. */
#include "base/path.h"
#include "base/text.h"
#include "catalog/package.h"
#include "catalog/scan/catalog.h"
#include "catalog/scan/index.h"
#include "catalog/scan/name_reading.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>

typedef struct scan {
    const sheaf_search *search;
    sheaf_catalog *catalog;
    memory_arena *arena;
    uint64_t began;
    hash_map files;   /* entries by inode */
    hash_map folders; /* the plug-in folders that were read, by inode */
} scan;

static uint64_t inode_key(const file_stamp *stamp)
{
    return hash_bytes(stamp->device, &stamp->inode, sizeof stamp->inode);
}

static bool add_folder(scan *work, scanned_folder folder)
{
    scanned_folder *kept = arena_copy(work->arena, &folder, 1, sizeof folder);
    return kept && VECTOR_PUSH(&work->arena->allocator, work->catalog->folders, kept);
}

static scanned_folder folder_below(scan *work, scanned_folder folder, const char *name)
{
    folder.path = folder.only ? arena_printf(work->arena, "%s/" PACKAGE_PLUG_INS, folder.path)
                              : arena_printf(work->arena, "%s/%s", folder.path, name);
    folder.watched = folder.absolute = arena_printf(work->arena, "%s/%s", folder.absolute, name);
    folder.only = NULL;
    return folder;
}

static bool add_plug_ins(scan *work, const scanned_folder *folder, const char *name, const char *package)
{
    file_stamp stamp = stamp_of_path(arena_printf(work->arena, "%s/" PACKAGE_PLUG_INS, package));
    if (!stamp.inode || hash_map_get(&work->folders, inode_key(&stamp)))
        return true;
    scanned_folder inner = folder_below(work, *folder, arena_printf(work->arena, "%s/" PACKAGE_PLUG_INS, name));
    inner.parent = package;
    inner.subfolder = "";
    return hash_map_add(&work->arena->allocator, &work->folders, inode_key(&stamp), work) && add_folder(work, inner);
}

/* NULL for a name that is no module's. */
static const char *kind_of(scan *work, const scanned_folder *folder, const char *name)
{
    const char *dot = strrchr(name, '.'), *extension = dot ? dot + 1 : "";
    if (name[0] == '.' && !folder->only)
        return NULL;
    const search_kind *of_folder = NULL;
    EACH (kind, work->search->kinds) {
        if (!text_equal(kind->subfolder, folder->subfolder) && !folder->only)
            continue;
        if (text_equal(kind->extension, extension))
            return arena_strdup(work->arena, kind->name);
        if (!of_folder && folder->subfolder[0])
            of_folder = kind;
    }
    if (!folder->only && !text_equal(extension, "so") && !text_equal(extension, SHEAF_PACKAGE_EXTENSION))
        return NULL;
    return of_folder ? arena_strdup(work->arena, of_folder->name) : "";
}

static bool is_same_file(const void *entry, const void *stamp)
{
    const file_stamp *a = &((const catalog_entry *)entry)->stamp, *b = stamp;
    return a->device == b->device && a->inode == b->inode;
}

/* One file under two names is one entry: that of the first folder, and within it of the first name. */
static bool add_entry(scan *work, const catalog_entry *found)
{
    uint64_t key = inode_key(&found->stamp);
    catalog_entry *entry = found->stamp.inode ? hash_map_find(&work->files, key, is_same_file, &found->stamp) : NULL;
    if (entry) {
        if (entry->folder == found->folder && strcmp(found->name, entry->name) < 0)
            *entry = *found;
        return true;
    }
    entry = arena_copy(work->arena, found, 1, sizeof *found);
    return entry && VECTOR_PUSH(&work->arena->allocator, work->catalog->entries, entry) &&
           (!found->stamp.inode || hash_map_add(&work->arena->allocator, &work->files, key, entry));
}

static bool look_at(scan *work, const scanned_folder *folder, int directory, const char *name)
{
    const char *kind = kind_of(work, folder, name);
    if (!kind)
        return true;
    catalog_entry found = {.folder = folder, .name = arena_strdup(work->arena, name), .kind = kind};
    struct stat status;
    if (fstatat(directory, folder->only ? folder->watched : name, &status, 0) != 0)
        return add_entry(work, &found);
    found.stamp = file_stamp_of(&status);
    if (!S_ISDIR(status.st_mode))
        return add_entry(work, &found);
    const char *package = arena_printf(work->arena, "%s/%s", folder->absolute, name);
    package_code code = package_find_code(work->arena, package);
    found.code = code.file;
    found.origin = code.origin;
    found.stamp = code.stamp;
    return add_entry(work, &found) && add_plug_ins(work, folder, name, package);
}

/* The index is only a cache, so nothing comes of a failure to write it. */
static void write_index(const scan *work, const char *path, size_t first)
{
    buffer out = {.allocator = &work->arena->allocator};
    index_begin(&out);
    for (size_t i = first; i < work->catalog->entries.count; i++) {
        const catalog_entry *entry = work->catalog->entries.items[i];
        if (!entry->is_unsettled)
            index_add(&out, &entry->stamp, entry->names.hashes, entry->names.count);
    }
    index_finish(&out);
    if (!out.failed && file_make_folders(work->search->cache_folder, S_IRWXU, NULL))
        file_replace(path, out.bytes, out.size, NULL);
    buffer_free(&out);
}

/* Gives names to the entries from `first` on, which are those of `folder`. */
static bool name_entries(scan *work, const scanned_folder *folder, size_t first)
{
    sheaf_catalog *catalog = work->catalog;
    const sheaf_allocator *allocator = &work->arena->allocator;
    const char *cache = folder->only || first == catalog->entries.count ? NULL : work->search->cache_folder;
    const char *path =
        cache ? arena_printf(work->arena, "%s/%016" PRIx64 ".index", cache, hash_text(0, folder->absolute)) : NULL;
    buffer stored = {.allocator = allocator};
    hash_map rows = {0};
    bool ok =
        !path || !file_read_whole(path, &stored, NULL) || index_parse(allocator, stored.bytes, stored.size, &rows);
    size_t known = 0, learned = 0;
    VECTOR(catalog_entry *) unknown = {0};
    for (size_t i = first; ok && i < catalog->entries.count; i++) {
        catalog_entry *entry = catalog->entries.items[i];
        const index_row *row = index_find(&rows, &entry->stamp);
        if (row) {
            entry->names = names_copy(work->arena, row->names, row->name_count);
            known++;
        } else {
            ok = VECTOR_PUSH(allocator, unknown, entry);
        }
    }
    ok = ok && entries_learn(work->arena, unknown.items, unknown.count, work->began, !work->search->no_threads);
    EACH (entry, unknown)
        learned += !(*entry)->is_unsettled;
    memory_free(allocator, unknown.items);
    if (ok && path && (learned > 0 || known < rows.count))
        write_index(work, path, first);
    hash_map_free(allocator, &rows);
    buffer_free(&stored);
    return ok;
}

static bool read_folder(scan *work, scanned_folder *folder)
{
    size_t first = work->catalog->entries.count;
    folder->stamp = stamp_of_path(folder->watched);
    work->catalog->racy |= stamp_is_racy(&folder->stamp, work->began);
    if (!folder->stamp.inode)
        return true;
    bool ok = !folder->only || look_at(work, folder, AT_FDCWD, folder->only);
    DIR *listing = folder->only ? NULL : opendir(folder->absolute);
    if (listing) {
        for (const struct dirent *item; ok && (item = readdir(listing));)
            ok = look_at(work, folder, dirfd(listing), item->d_name);
        closedir(listing);
    } else if (!folder->only) {
        /* It is listed as passed over, with the cause. */
        scanned_folder *itself = arena_copy(work->arena, folder, 1, sizeof *folder);
        if (itself)
            itself->only = ".";
        ok = itself && add_entry(work, &(catalog_entry){.folder = itself, .name = ".", .kind = ""});
    }
    return ok && name_entries(work, folder, first);
}

static bool is_first_with_subfolder(const sheaf_search *search, const search_kind *kind)
{
    for (const search_kind *earlier = search->kinds.items; earlier < kind; earlier++)
        if (text_equal(earlier->subfolder, kind->subfolder))
            return false;
    return kind->subfolder[0] != '\0';
}

static bool read_place(scan *work, const search_place *place, size_t rank)
{
    memory_arena *arena = work->arena;
    size_t next = work->catalog->folders.count;
    scanned_folder folder = {.path = arena_strdup(arena, place->path), .subfolder = "", .parent = "", .rank = rank};
    folder.watched = folder.root = folder.absolute = arena_strdup(arena, place->absolute);
    folder.imports = arena_strdup(arena, place->imports);
    folder.signers = work->search->signers ? arena_strdup(arena, work->search->signers) : NULL;
    if (place->is_file) {
        folder.only = basename(folder.watched);
        folder.root = folder.absolute =
            path_trimmed(arena, arena_strndup(arena, folder.root, (size_t)(folder.only - folder.root)));
    }
    bool ok = add_folder(work, folder);
    EACH (kind, work->search->kinds) {
        if (place->is_file || !is_first_with_subfolder(work->search, kind))
            continue;
        scanned_folder inner = folder_below(work, folder, kind->subfolder);
        inner.subfolder = arena_strdup(arena, kind->subfolder);
        ok = ok && add_folder(work, inner);
    }
    while (ok && !arena->failed && next < work->catalog->folders.count) /* packages add their plug-ins */
        ok = read_folder(work, work->catalog->folders.items[next++]);
    return ok;
}

static bool add_resident(scan *work, const search_resident *resident)
{
    name_hashes names = names_copy(work->arena, resident->names.hashes, resident->names.count);
    if (!add_entry(work, &(catalog_entry){.name = "", .names = names, .module = resident->module}))
        return false;
    sheaf_module_info_ref(resident->module);
    return true;
}

static bool fill(sheaf_catalog *catalog, const sheaf_search *search)
{
    scan work = {.search = search, .catalog = catalog, .arena = &catalog->arena, .began = stamp_clock()};
    catalog->presumes_host = search->presumes_host;
    catalog->allows_sources = search->allows_sources;
    catalog->preferred = arena_new(work.arena, search->preferred.count, sizeof *catalog->preferred);
    if (!catalog->preferred)
        return false;
    EACH (name, search->preferred)
        catalog->preferred[catalog->preferred_count++] = arena_strdup(work.arena, *name);
    bool ok = true;
    EACH (resident, search->residents)
        ok = ok && add_resident(&work, resident);
    for (size_t i = 0; ok && i < search->places.count; i++)
        ok = read_place(&work, &search->places.items[i], i + 1);
    hash_map_free(&work.arena->allocator, &work.files);
    hash_map_free(&work.arena->allocator, &work.folders);
    return ok && !work.arena->failed && catalog_link_names(catalog);
}

sheaf_catalog *sheaf_search_scan(sheaf_search *search, sheaf_error **error)
{
    sheaf_catalog *catalog = memory_new(&search->arena.allocator, 1, sizeof *catalog);
    if (catalog) {
        atomic_init(&catalog->references, 1);
        catalog->arena.allocator = search->arena.allocator;
    }
    if (!catalog || !fill(catalog, search)) {
        sheaf_catalog_unref(catalog);
        fail_memory(error);
        return NULL;
    }
    sheaf_catalog_unref(search->last);
    search->last = sheaf_catalog_ref(catalog);
    return catalog;
}

static bool is_stale(const sheaf_catalog *catalog)
{
    EACH (folder, catalog->folders) {
        file_stamp now = stamp_of_path((*folder)->watched);
        if (!file_stamp_equal(&now, &(*folder)->stamp))
            return true;
    }
    return catalog->racy;
}

sheaf_catalog *search_current(sheaf_search *search, sheaf_error **error)
{
    return search->last && !is_stale(search->last) ? sheaf_catalog_ref(search->last) : sheaf_search_scan(search, error);
}
