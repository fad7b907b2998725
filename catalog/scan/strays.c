#include "catalog/scan/strays.h"

#include "base/cursor.h"
#include "base/hash_map.h"
#include "base/text.h"
#include "catalog/package.h"
#include "catalog/records/elf_file.h"
#include "catalog/report/cures.h"

#include <sheaf/packing.h>

#include <dirent.h>
#include <elf.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

enum {
    MOST_NAMES = 500, /* that are looked at in one search folder, which may be someone's home */
    MOST_DEPTH = 3,
    ZIP_TAIL = 1 << 14, /* bytes that are searched for the names of a zip's entries */
    ZIP_NAME_LENGTH_AT = 28,
    ZIP_NAME_AT = 46
};

typedef struct stray_search {
    memory_arena *arena;
    stray_list *found;
    hash_map modules; /* the catalog's entries that have names, by inode */
    const char *folder;
    size_t names_left;
} stray_search;

static void add_stray(stray_search *search, stray_module stray)
{
    stray.folder = search->folder;
    const stray_module *kept = arena_copy(search->arena, &stray, 1, sizeof stray);
    if (kept)
        ARENA_PUSH(search->arena, search->found->all, kept);
}

/* ---- Packed modules ---- */

/* The name of the first shared object that is no library, among a zip's entries; or NULL. */
static const char *name_in_zip(memory_arena *arena, const elf_file *file)
{
    char tail[ZIP_TAIL];
    size_t size = MIN(sizeof tail, file->stamp.size);
    if (!file_read_at(file->descriptor, file->stamp.size - size, tail, size))
        return NULL;
    const char *end = tail + size;
    for (const char *at = tail; (at = memmem(at, (size_t)(end - at), "PK\1\2", 4)); at++) {
        cursor in = {.next = (const uint8_t *)at, .left = (size_t)(end - at)};
        cursor_take(&in, ZIP_NAME_LENGTH_AT);
        size_t length = cursor_number(&in, sizeof(uint16_t));
        if (in.failed || (size_t)(end - at) < ZIP_NAME_AT + length)
            return NULL;
        const char *name = basename(arena_strndup(arena, at + ZIP_NAME_AT, length));
        if (fnmatch("*.so", name, 0) == 0 && !starts_with(name, "lib"))
            return arena_strndup(arena, name, module_stem(name));
    }
    return NULL;
}

static bool add_if_packed(stray_search *search, const char *path, const elf_file *file)
{
    char start[4];
    if (!file_read_at(file->descriptor, 0, start, sizeof start) || memcmp(start, "PK\3\4", sizeof start) != 0)
        return false;
    const char *name = name_in_zip(search->arena, file), *file_name = basename(path);
    if (!name && fnmatch("*." SHEAF_PACKED_EXTENSION, file_name, 0) == 0)
        name = arena_strndup(search->arena, file_name, module_stem(file_name));
    if (name)
        add_stray(search, (stray_module){STRAY_PACKED, path, .name = name, .vendor = ""});
    return name != NULL;
}

/* ---- Misplaced modules ---- */

static void add_misplaced(stray_search *search, const char *path, const sheaf_module_info *module)
{
    memory_arena *arena = search->arena;
    const char *extension = module->package[0] ? SHEAF_PACKAGE_EXTENSION : "so";
    const char *proper = arena_printf(arena, "%s/%s.%s", search->folder, module->name, extension);
    struct stat taken;
    if (lstat(proper, &taken) == 0)
        proper = arena_printf(arena, "%s/%s-%s.%s", search->folder, module->name, module->version, extension);
    add_stray(search, (stray_module){STRAY_MISPLACED, path, .name = arena_strdup(arena, module->name),
                                     .vendor = arena_strdup(arena, module->vendor), .proper_path = proper});
}

/* A folder with one shared object in it would pass for a package, though it may be any folder. */
static bool looks_like_package(memory_arena *arena, const char *path, const sheaf_module_info *module)
{
    const char *name = basename(path);
    if (strcasestr(name, module->name) || strcasestr(name, "." SHEAF_PACKAGE_EXTENSION))
        return true;
    return module->origin == SHEAF_ORIGIN_SOURCE ||
           access(arena_printf(arena, "%s/" PACKAGE_RESOURCES, path), F_OK) == 0;
}

static bool is_in_catalog(const stray_search *search, const file_stamp *stamp)
{
    const catalog_entry *entry = hash_map_get(&search->modules, stamp->inode);
    return entry && entry->stamp.device == stamp->device;
}

/* Returns whether it is a module. */
static bool add_if_module(stray_search *search, const char *path)
{
    sheaf_error *error = NULL;
    const sheaf_module_info *module = sheaf_module_info_read(path, &error);
    search->arena->failed |= sheaf_error_code(error) == SHEAF_ERROR_MEMORY;
    sheaf_error_free(error);
    if (!module)
        return false;
    bool is_known = is_in_catalog(search, &description_of(module)->stamp);
    bool is_module = is_known || !module->package[0] || looks_like_package(search->arena, path, module);
    if (is_module && !is_known && !module->fault[0] && module->origin != SHEAF_ORIGIN_HOST)
        add_misplaced(search, path, module);
    sheaf_module_info_unref(module);
    return is_module;
}

static bool is_found(const stray_search *search, const elf_file *file)
{
    EACH (stray, search->found->all)
        if ((*stray)->entry && file_stamp_equal(&description_of((*stray)->entry)->stamp, &file->stamp))
            return true;
    return false;
}

/* A document or an archive may hold a whole module, so only what starts as a shared object counts. */
static void add_if_remains(stray_search *search, const char *path, const elf_file *file)
{
    char start[SELFMAG];
    sheaf_module_record record;
    if (!file_read_at(file->descriptor, 0, start, sizeof start) || memcmp(start, ELFMAG, sizeof start) != 0 ||
        !elf_file_salvage_module(file, &record) || is_found(search, file))
        return;
    add_stray(search, (stray_module){STRAY_FAULTY, path, .name = arena_strdup(search->arena, record.name),
                                     .vendor = arena_strdup(search->arena, record.vendor),
                                     .fault = file->fault ? file->fault : "its section headers were stripped"});
}

/* ---- Looking around ---- */

static void look_at_file(stray_search *search, const char *path)
{
    elf_file file = elf_file_open(path);
    bool is_told = file.system_error || file.is_executable || (file.fault && add_if_packed(search, path, &file));
    if (!is_told && (file.fault || !file.has_sections))
        add_if_remains(search, path, &file);
    else if (!is_told)
        add_if_module(search, path);
    elf_file_close(&file);
}

static int is_visible(const struct dirent *item)
{
    return item->d_name[0] != '.';
}

static int by_file_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

typedef VECTOR(const char *) path_list;

static void look_at_path(stray_search *search, const char *path, path_list *folders)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return;
    file_stamp stamp = S_ISDIR(status.st_mode) ? package_find_code(search->arena, path).stamp : file_stamp_of(&status);
    if (is_in_catalog(search, &stamp))
        return;
    search->names_left--;
    if (S_ISREG(status.st_mode))
        look_at_file(search, path);
    else if (S_ISDIR(status.st_mode) && !(stamp.inode && add_if_module(search, path)))
        ARENA_PUSH(search->arena, *folders, path);
}

/* Adds the folders in it to `folders`. */
static void look_in_folder(stray_search *search, const char *folder, path_list *folders)
{
    struct dirent **items = NULL;
    int count = search->names_left > 0 ? scandir(folder, &items, is_visible, by_file_name) : 0;
    for (int i = 0; i < count; i++) {
        if (search->names_left > 0)
            look_at_path(search, arena_printf(search->arena, "%s/%s", folder, items[i]->d_name), folders);
        free(items[i]);
    }
    free(items);
}

static void look_in_search_folder(stray_search *search, const char *folder)
{
    search->folder = folder;
    search->names_left = MOST_NAMES;
    path_list level = {0};
    ARENA_PUSH(search->arena, level, folder);
    for (size_t depth = 0; depth < MOST_DEPTH; depth++) {
        path_list next = {0};
        EACH (each, level)
            look_in_folder(search, *each, &next);
        level = next;
    }
}

/* An entry without names: what is left of its bytes may still tell which module it was. */
static void add_if_faulty(stray_search *search, const sheaf_module_info *module)
{
    if (description_of(module)->fault_kind == FAULT_NO_MODULE)
        return;
    stray_module stray = {STRAY_FAULTY, module->path,           .name = "",
                          .vendor = "", .fault = module->fault, .entry = module};
    elf_file file = elf_file_open(module->file);
    sheaf_module_record record;
    if (elf_file_salvage_module(&file, &record)) {
        stray.name = arena_strdup(search->arena, record.name);
        stray.vendor = arena_strdup(search->arena, record.vendor);
    }
    elf_file_close(&file);
    add_stray(search, stray);
}

static int by_path(const void *first, const void *second)
{
    const stray_module *a = *(const stray_module *const *)first, *b = *(const stray_module *const *)second;
    int order = strcmp(a->path, b->path);
    return order ? order : (int)b->kind - (int)a->kind;
}

static const stray_list *find_all(memory_arena *arena, const sheaf_catalog *catalog)
{
    stray_search search = {arena, .found = arena_new(arena, 1, sizeof *search.found)};
    if (!search.found)
        return NULL;
    EACH (entry, catalog->entries) {
        if (!(*entry)->folder)
            continue;
        if ((*entry)->names.count > 0) {
            arena->failed |= !hash_map_add(&arena->allocator, &search.modules, (*entry)->stamp.inode, *entry);
            continue;
        }
        const sheaf_module_info *module = catalog_describe(catalog, *entry);
        arena->failed |= !module;
        search.folder = (*entry)->folder->path;
        if (module && module->fault[0])
            add_if_faulty(&search, module);
    }
    EACH (folder, catalog->folders)
        if (!(*folder)->only && !(*folder)->parent[0] && !(*folder)->subfolder[0])
            look_in_search_folder(&search, (*folder)->absolute);
    hash_map_free(&arena->allocator, &search.modules);
    if (search.found->all.count > 1)
        qsort(search.found->all.items, search.found->all.count, sizeof *search.found->all.items, by_path);
    return arena->failed ? NULL : search.found;
}

const stray_list *strays_find(memory_arena *arena, sheaf_catalog *catalog)
{
    kept_answers *kept = catalog_lock_answers(catalog);
    if (!kept->strays)
        kept->strays = find_all(&kept->arena, catalog);
    const stray_list *strays = kept->strays;
    catalog_unlock_answers(catalog, arena);
    return strays;
}

/* ---- In words ---- */

const char *stray_words(memory_arena *arena, const stray_module *stray)
{
    if (stray->kind == STRAY_FAULTY)
        return arena_printf(arena, "%s cannot be loaded: %s", stray->path, stray->fault);
    if (stray->kind == STRAY_PACKED)
        return arena_printf(arena, "%s has %s, and is still packed", stray->path, stray->name);
    return arena_printf(arena, "%s is %s, under a name or in a folder that is not searched", stray->path, stray->name);
}

const char *stray_cure(memory_arena *arena, const stray_module *stray, const char *release)
{
    if (stray->entry)
        return cure_for_fault(arena, stray->entry, release);
    if (stray->kind == STRAY_FAULTY)
        return arena_printf(arena, "Install a sound build of %s.", release);
    if (stray->kind == STRAY_PACKED)
        return arena_printf(arena, "Install it: sheaf install %s -M %s", shell_word(arena, stray->path),
                            shell_word(arena, stray->folder));
    return arena_printf(arena, "Move it to where it is found: mv %s %s", shell_word(arena, stray->path),
                        shell_word(arena, stray->proper_path));
}
