/* Reading the search folders. With a warm index, a bare module costs one stat and is not opened. */
#include "base/path.h"
#include "base/stable_hash.h"
#include "base/text.h"
#include "catalog/package.h"
#include "catalog/scan/catalog.h"
#include "catalog/scan/index.h"
#include "catalog/scan/name_reading.h"
#include "catalog/scan/search_settings.h"
#include "catalog/scan/stamp_reading.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>

typedef struct folder_scan {
    const sheaf_search *search;
    sheaf_catalog *catalog;
    memory_arena *arena;
    uint64_t began;   /* by stamp_clock */
    hash_map files;   /* entries by inode */
    hash_map folders; /* the set of plug-in folders that were read, by inode, so that links cannot make a circle */
} folder_scan;

/* One folder, while it is read. */
typedef struct folder_listing {
    folder_scan *scan;
    const scanned_folder *folder;
    VECTOR(catalog_entry *) found; /* what may be a module, by its name */
    const char *index_path;        /* NULL if it has no index */
    buffer index;
    hash_map rows; /* in that */
} folder_listing;

static uint64_t inode_key(const file_stamp *stamp)
{
    return stable_hash_bytes(stamp->device, &stamp->inode, sizeof stamp->inode);
}

static bool add_folder(folder_scan *scan, scanned_folder folder)
{
    scanned_folder *kept = arena_copy(scan->arena, &folder, 1, sizeof folder);
    if (!kept)
        return false;
    return VECTOR_PUSH(&scan->arena->allocator, scan->catalog->folders, kept);
}

static scanned_folder folder_below(folder_scan *scan, scanned_folder folder, const char *name)
{
    if (folder.only) /* its `path` is the package's own */
        folder.path = arena_printf(scan->arena, "%s/" PACKAGE_PLUG_INS, folder.path);
    else
        folder.path = arena_printf(scan->arena, "%s/%s", folder.path, name);
    folder.watched = folder.absolute = arena_printf(scan->arena, "%s/%s", folder.absolute, name);
    folder.only = NULL;
    return folder;
}

static bool add_plug_ins(folder_scan *scan, const scanned_folder *folder, const char *name, const char *package)
{
    file_stamp stamp = stamp_of_path(arena_printf(scan->arena, "%s/" PACKAGE_PLUG_INS, package));
    if (!stamp.inode || hash_map_get(&scan->folders, inode_key(&stamp)))
        return true;
    scanned_folder inner = folder_below(scan, *folder, arena_printf(scan->arena, "%s/" PACKAGE_PLUG_INS, name));
    inner.parent = package;
    inner.subfolder = "";
    if (!hash_map_add(&scan->arena->allocator, &scan->folders, inode_key(&stamp), scan))
        return false;
    return add_folder(scan, inner);
}

/* NULL for a name that is no module's. */
static const char *kind_of(folder_scan *scan, const scanned_folder *folder, const char *name)
{
    const char *dot = strrchr(name, '.'), *extension = dot ? dot + 1 : "";
    if (name[0] == '.' && !folder->only)
        return NULL;
    const search_kind *of_folder = NULL;
    EACH (kind, scan->search->kinds) {
        if (!text_equal(kind->subfolder, folder->subfolder) && !folder->only)
            continue;
        if (text_equal(kind->extension, extension))
            return arena_strdup(scan->arena, kind->name);
        if (!of_folder && folder->subfolder[0])
            of_folder = kind;
    }
    if (!folder->only && !text_equal(extension, "so") && !text_equal(extension, SHEAF_PACKAGE_EXTENSION))
        return NULL;
    return of_folder ? arena_strdup(scan->arena, of_folder->name) : "";
}

static bool is_same_file(const void *entry, const void *stamp)
{
    const file_stamp *a = &((const catalog_entry *)entry)->stamp, *b = stamp;
    return a->device == b->device && a->inode == b->inode;
}

/* One file under two names is one entry: that of the first folder, and within it of the first name. `found` lies in the
 * catalog's arena, or is NULL for want of memory. */
static bool add_entry(folder_scan *scan, catalog_entry *found)
{
    if (!found)
        return false;
    uint64_t key = inode_key(&found->stamp);
    catalog_entry *entry = found->stamp.inode ? hash_map_find(&scan->files, key, is_same_file, &found->stamp) : NULL;
    if (entry) {
        if (entry->folder == found->folder && strcmp(found->name, entry->name) < 0)
            *entry = *found;
        return true;
    }
    if (!VECTOR_PUSH(&scan->arena->allocator, scan->catalog->entries, found))
        return false;
    if (!found->stamp.inode)
        return true;
    return hash_map_add(&scan->arena->allocator, &scan->files, key, found);
}

/* NULL without memory. */
static catalog_entry *new_entry(folder_scan *scan, const scanned_folder *folder, const char *name, const char *kind)
{
    catalog_entry *entry = arena_new(scan->arena, 1, sizeof *entry);
    if (!entry)
        return NULL;
    entry->folder = folder;
    entry->name = arena_strdup(scan->arena, name);
    entry->kind = kind;
    return entry;
}

/* The build of the bare sources that a folder is there for, or NULL. It outlasts them, as during an editor's save. */
static const search_build *bare_build(const folder_scan *scan, const scanned_folder *folder)
{
    const search_build *build = folder->only ? search_build_of(scan->search, folder->watched) : NULL;
    return build && build->is_bare ? build : NULL;
}

static void use_build(folder_scan *scan, const search_build *build, catalog_entry *found)
{
    found->code = arena_strdup(scan->arena, build->class_list);
    found->origin = SHEAF_ORIGIN_SOURCE;
    found->stamp = stamp_of_path(found->code);
    found->built = arena_strdup(scan->arena, build->package);
}

/* For an entry that has its stamp. */
static bool add_module(folder_scan *scan, catalog_entry *found)
{
    const scanned_folder *folder = found->folder;
    const search_build *build = bare_build(scan, folder);
    if (build)
        use_build(scan, build, found);
    if (build || !found->is_folder)
        return add_entry(scan, found);
    const char *package = arena_printf(scan->arena, "%s/%s", folder->absolute, found->name);
    package_code code = package_find_code(scan->arena, package);
    found->code = code.file;
    found->origin = code.origin;
    found->stamp = code.stamp;
    build = code.origin == SHEAF_ORIGIN_SOURCE ? search_build_of(scan->search, package) : NULL;
    if (build)
        use_build(scan, build, found);
    if (!add_entry(scan, found))
        return false;
    return add_plug_ins(scan, folder, found->name, package);
}

/* The index is only a cache, so nothing comes of a failure to write it. */
static void write_index(const folder_scan *scan, const char *path, size_t first)
{
    buffer out = {.allocator = &scan->arena->allocator};
    index_begin(&out);
    for (size_t i = first; i < scan->catalog->entries.count; i++) {
        const catalog_entry *entry = scan->catalog->entries.items[i];
        if (!entry->may_have_changed)
            index_add(&out, &entry->stamp, entry->names.hashes, entry->names.count);
    }
    index_finish(&out);
    if (!out.failed && file_make_folders(scan->search->cache_folder, S_IRWXU, NULL))
        file_replace(path, out.bytes, out.size, NULL);
    buffer_free(&out);
}

/* Gives names to the entries from `first` on: from the index's rows, or else from their files. Stores whether the index
 * should be written anew. */
static bool name_entries(folder_scan *scan, size_t first, const hash_map *rows, bool *index_is_stale)
{
    const sheaf_allocator *allocator = &scan->arena->allocator;
    VECTOR(catalog_entry *) unknown = {0};
    size_t rows_used = 0;
    bool ok = true;
    for (size_t i = first; ok && i < scan->catalog->entries.count; i++) {
        catalog_entry *entry = scan->catalog->entries.items[i];
        const index_row *row = index_find(rows, &entry->stamp);
        if (row) {
            entry->names = names_copy(scan->arena, row->names, row->name_count);
            rows_used++;
        } else {
            ok = VECTOR_PUSH(allocator, unknown, entry);
        }
    }
    if (ok)
        ok = entries_read_names(scan->arena, unknown.items, unknown.count, scan->began, !scan->search->no_threads);
    *index_is_stale = rows_used < rows->count;
    EACH (entry, unknown)
        *index_is_stale |= !(*entry)->may_have_changed;
    memory_free(allocator, unknown.items);
    return ok;
}

/* NULL if there is no cache, or the folder is only there for one file. */
static const char *index_path(const folder_scan *scan, const scanned_folder *folder)
{
    const char *cache = scan->search->cache_folder;
    if (!cache || folder->only)
        return NULL;
    return arena_printf(scan->arena, "%s/%016" PRIx64 ".index", cache, stable_hash_text(0, folder->absolute));
}

/* Runs while the second thread reads stamps, so it also takes on the growing of `scan->files`. */
static void read_index(void *context)
{
    folder_listing *listing = context;
    folder_scan *scan = listing->scan;
    const sheaf_allocator *allocator = &scan->arena->allocator;
    bool ok = hash_map_reserve(allocator, &scan->files, scan->files.count + listing->found.count);
    listing->index_path = index_path(scan, listing->folder);
    if (ok && listing->index_path && file_read_whole(listing->index_path, &listing->index, NULL))
        ok = hash_map_reserve(allocator, &listing->rows, listing->found.count) &&
             index_parse(allocator, listing->index.bytes, listing->index.size, &listing->rows);
    scan->arena->failed |= !ok;
}

/* Gives the entries from `first` on their names, and renews the index if need be. */
static bool name_entries_by_index(const folder_listing *listing, size_t first)
{
    if (first == listing->scan->catalog->entries.count)
        return true;
    bool index_is_stale = false;
    if (!name_entries(listing->scan, first, &listing->rows, &index_is_stale))
        return false;
    if (listing->index_path && index_is_stale)
        write_index(listing->scan, listing->index_path, first);
    return true;
}

static bool list_if_module(folder_listing *listing, const char *name)
{
    folder_scan *scan = listing->scan;
    const char *kind = kind_of(scan, listing->folder, name);
    if (!kind)
        return true;
    catalog_entry *entry = new_entry(scan, listing->folder, name, kind);
    return entry && VECTOR_PUSH(&scan->arena->allocator, listing->found, entry);
}

static bool add_listed(folder_listing *listing, int directory)
{
    if (listing->found.count == 0)
        return true;
    entries_read_stamps(&(stamp_request){listing->found.items, listing->found.count, directory,
                                         !listing->scan->search->no_threads, read_index, listing});
    EACH (entry, listing->found)
        if (!add_module(listing->scan, *entry))
            return false;
    return !listing->scan->arena->failed;
}

/* The folder itself becomes an entry, so that it is listed as passed over, with the cause. */
static bool add_unreadable_folder(folder_scan *scan, const scanned_folder *folder)
{
    scanned_folder *itself = arena_copy(scan->arena, folder, 1, sizeof *folder);
    if (!itself)
        return false;
    itself->only = ".";
    return add_entry(scan, new_entry(scan, itself, ".", ""));
}

static bool list_folder(folder_listing *listing)
{
    const scanned_folder *folder = listing->folder;
    if (folder->only)
        return list_if_module(listing, folder->only) && add_listed(listing, AT_FDCWD);
    DIR *items = opendir(folder->absolute);
    if (!items)
        return add_unreadable_folder(listing->scan, folder);
    bool ok = true;
    for (const struct dirent *item; ok && (item = readdir(items));)
        ok = list_if_module(listing, item->d_name);
    if (ok)
        ok = add_listed(listing, dirfd(items));
    closedir(items);
    return ok;
}

static bool read_folder(folder_scan *scan, scanned_folder *folder)
{
    size_t first = scan->catalog->entries.count;
    folder->stamp = stamp_of_path(folder->watched);
    bool is_out_of_reach = !folder->stamp.inode && errno == EACCES && !folder->subfolder[0];
    scan->catalog->is_racy |= stamp_is_racy(&folder->stamp, scan->began);
    if (!folder->stamp.inode && !is_out_of_reach && !bare_build(scan, folder))
        return true;
    const sheaf_allocator *allocator = &scan->arena->allocator;
    folder_listing listing = {scan, folder, .index.allocator = allocator};
    bool ok = list_folder(&listing) && name_entries_by_index(&listing, first);
    hash_map_free(allocator, &listing.rows);
    buffer_free(&listing.index);
    memory_free(allocator, listing.found.items);
    return ok;
}

static bool is_first_with_subfolder(const sheaf_search *search, const search_kind *kind)
{
    for (const search_kind *earlier = search->kinds.items; earlier < kind; earlier++)
        if (text_equal(earlier->subfolder, kind->subfolder))
            return false;
    return kind->subfolder[0] != '\0';
}

static bool read_place(folder_scan *scan, const search_place *place, size_t rank)
{
    memory_arena *arena = scan->arena;
    size_t next = scan->catalog->folders.count;
    scanned_folder folder = {.path = arena_strdup(arena, place->path), .subfolder = "", .parent = "", .rank = rank};
    folder.watched = folder.root = folder.absolute = arena_strdup(arena, place->absolute);
    folder.imports = arena_strdup(arena, place->imports);
    folder.signers = scan->search->signers ? arena_strdup(arena, scan->search->signers) : NULL;
    if (place->is_file) {
        folder.only = basename(folder.watched);
        folder.root = folder.absolute =
            path_trimmed(arena, arena_strndup(arena, folder.root, (size_t)(folder.only - folder.root)));
    }
    if (!add_folder(scan, folder))
        return false;
    EACH (kind, scan->search->kinds) {
        if (place->is_file || !is_first_with_subfolder(scan->search, kind))
            continue;
        scanned_folder inner = folder_below(scan, folder, kind->subfolder);
        inner.subfolder = arena_strdup(arena, kind->subfolder);
        if (!add_folder(scan, inner))
            return false;
    }
    for (; next < scan->catalog->folders.count; next++) /* the count grows as packages add their plug-ins */
        if (arena->failed || !read_folder(scan, scan->catalog->folders.items[next]))
            return false;
    return true;
}

static bool add_resident(folder_scan *scan, const search_resident *resident)
{
    catalog_entry *entry = new_entry(scan, NULL, "", NULL);
    if (!add_entry(scan, entry))
        return false;
    entry->names = names_copy(scan->arena, resident->names.hashes, resident->names.count);
    entry->module = sheaf_module_info_ref(resident->module);
    return true;
}

static bool add_all_entries(folder_scan *scan)
{
    const sheaf_search *search = scan->search;
    EACH (resident, search->residents)
        if (!add_resident(scan, resident))
            return false;
    for (size_t i = 0; i < search->places.count; i++)
        if (!read_place(scan, &search->places.items[i], i + 1))
            return false;
    return !scan->arena->failed;
}

static bool fill_catalog(sheaf_catalog *catalog, const sheaf_search *search)
{
    folder_scan scan = {.search = search, .catalog = catalog, .arena = &catalog->arena, .began = stamp_clock()};
    catalog->presumes_host = search->presumes_host;
    catalog->host_file = search->host_file ? arena_strdup(scan.arena, search->host_file) : NULL;
    catalog->requires_libraries = search->requires_libraries;
    catalog->allows_sources = search->allows_sources;
    catalog->no_threads = search->no_threads;
    if (search->crashes.folder)
        catalog->crashes = (crash_store){arena_strdup(scan.arena, search->crashes.folder), search->crashes.host};
    catalog->preferred = arena_new(scan.arena, search->preferred.count, sizeof *catalog->preferred);
    if (!catalog->preferred)
        return false;
    EACH (name, search->preferred)
        catalog->preferred[catalog->preferred_count++] = arena_strdup(scan.arena, *name);
    bool ok = add_all_entries(&scan);
    hash_map_free(&scan.arena->allocator, &scan.files);
    hash_map_free(&scan.arena->allocator, &scan.folders);
    if (!ok)
        return false;
    return catalog_link_names(catalog);
}

sheaf_catalog *sheaf_search_scan(sheaf_search *search, sheaf_error **error)
{
    sheaf_catalog *catalog = memory_new(&search->arena.allocator, 1, sizeof *catalog);
    if (!catalog) {
        fail_memory(error);
        return NULL;
    }
    atomic_init(&catalog->references, 1);
    catalog->arena.allocator = catalog->kept.arena.allocator = search->arena.allocator;
    pthread_mutex_init(&catalog->kept.mutex, NULL);
    if (!fill_catalog(catalog, search)) {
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
    return catalog->is_racy;
}

sheaf_catalog *search_current(sheaf_search *search, sheaf_error **error)
{
    if (search->last && !is_stale(search->last))
        return sheaf_catalog_ref(search->last);
    return sheaf_search_scan(search, error);
}
