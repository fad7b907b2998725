/* The settings of a search. */
#include "base/path.h"
#include "base/text.h"
#include "catalog/builtin_module.h"
#include "catalog/package.h"
#include "catalog/records/elf_file.h"
#include "catalog/scan/catalog.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

/* Ends every change of a setting, and leaves the search fit for use if memory ran out. */
static bool settle(sheaf_search *search, bool stored, sheaf_error **error)
{
    sheaf_catalog_unref(search->last);
    search->last = NULL;
    search->arena.failed = false;
    return stored || fail_memory(error);
}

#define STORE(search, vector, item) (!(search)->arena.failed && VECTOR_PUSH(&(search)->arena.allocator, vector, item))

static bool add_place(sheaf_search *search, const char *path, const char *imports, bool is_file, bool is_standard)
{
    memory_arena *arena = &search->arena;
    search_place place = {path_trimmed(arena, path), path_absolute(arena, path), arena_strdup(arena, imports), is_file};
    if (arena->failed)
        return false;
    size_t at = 0;
    while (at < search->places.count && !text_equal(search->places.items[at].absolute, place.absolute))
        at++;
    bool is_new = at == search->places.count;
    if (is_new && !STORE(search, search->places, place))
        return false;
    if (is_standard)
        return true;
    search_place *places = search->places.items;
    places[at].imports = imports[0] ? place.imports : places[at].imports;
    if (at >= search->added_count && (is_new || !imports[0])) {
        search->has_own_folder &= is_new || at + 1 < search->places.count;
        place = places[at];
        memmove(&places[search->added_count + 1], &places[search->added_count],
                (at - search->added_count) * sizeof place);
        places[search->added_count++] = place;
    }
    return true;
}

static bool add_standard(sheaf_search *search, const char *folder)
{
    return add_place(search, folder, "", false, true);
}

/* A relative path in these variables would mean the current folder, and is to be ignored. */
static const char *xdg_folder(memory_arena *arena, const char *variable, const char *in_home, const char *rest)
{
    const char *folder = secure_getenv(variable), *home = secure_getenv("HOME");
    if (folder && folder[0] == '/')
        return arena_printf(arena, "%s/%s", folder, rest);
    return home && home[0] == '/' ? arena_printf(arena, "%s/%s/%s", home, in_home, rest) : NULL;
}

static const char *cache_root(memory_arena *arena)
{
    return xdg_folder(arena, "XDG_CACHE_HOME", ".cache", "sheaf");
}

const char *cache_folder_make(memory_arena *arena, const char *name, sheaf_error **error)
{
    const char *root = cache_root(arena), *folder = root ? arena_printf(arena, "%s/%s", root, name) : NULL;
    if (arena->failed)
        fail_memory(error);
    else if (!folder)
        fail(error, SHEAF_ERROR_NOT_FOUND, "there is no folder for a cache; set XDG_CACHE_HOME or HOME");
    else if (file_make_folders(folder, 0700, error))
        return folder;
    return NULL;
}

/* NULL if the executable cannot be found. */
static const char *folder_beside(memory_arena *arena, const char *executable)
{
    char real[PATH_MAX];
    return realpath(executable, real) ? arena_printf(arena, "%.*smodules", (int)(basename(real) - real), real) : NULL;
}

static bool add_standard_folders(sheaf_search *search, const char *app)
{
    memory_arena *arena = &search->arena;
    bool ok = true;
    for (const char *rest = secure_getenv("SHEAF_MODULE_PATH"); rest && *(rest += strspn(rest, ":"));) {
        size_t length = strcspn(rest, ":");
        ok = ok && add_standard(search, arena_strndup(arena, rest, length));
        rest += length;
    }
    const char *own = arena_printf(arena, "%s/modules", app);
    search->user_folder = xdg_folder(arena, "XDG_DATA_HOME", ".local/share", own);
    const char *folders[] = {search->user_folder, arena_printf(arena, "/usr/local/lib/%s", own),
                             arena_printf(arena, SHEAF_LIBDIR "/%s", own), arena_printf(arena, "/usr/lib/%s", own)};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        ok = ok && (!folders[i] || add_standard(search, folders[i]));
    size_t count = search->places.count;
    const char *beside = folder_beside(arena, "/proc/self/exe");
    ok = ok && (!beside || add_standard(search, beside));
    search->has_own_folder = search->places.count > count;
    search->has_app = true;
    return ok;
}

sheaf_search *sheaf_search_new(const char *app, const sheaf_allocator *allocator, sheaf_error **error)
{
    if (app && (!app[0] || app[0] == '.' || strchr(app, '/'))) {
        fail(error, SHEAF_ERROR_USAGE, "\"%s\" cannot name an application's folder", app);
        return NULL;
    }
    allocator = allocator ? allocator : &system_allocator;
    sheaf_search *search = memory_new(allocator, 1, sizeof *search);
    if (search) {
        search->arena.allocator = *allocator;
        search->cache_folder = cache_root(&search->arena);
        if ((!app || add_standard_folders(search, app)) && !search->arena.failed &&
            search_add_resident(search, builtin_entry(), SHEAF_ORIGIN_LINKED, error))
            return search;
    }
    sheaf_search_free(search);
    fail_memory(error);
    return NULL;
}

void sheaf_search_free(sheaf_search *search)
{
    if (!search)
        return;
    sheaf_allocator allocator = search->arena.allocator;
    sheaf_catalog_unref(search->last);
    EACH (resident, search->residents)
        sheaf_module_info_unref(resident->module);
    arena_free(&search->arena);
    void *blocks[] = {search->places.items, search->kinds.items, search->preferred.items, search->residents.items,
                      search};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        memory_free(&allocator, blocks[i]);
}

static bool check_imports(const char *imports, sheaf_error **error)
{
    size_t length;
    for (const char *rule; (rule = words_next(&imports, &length));) {
        size_t source = strcspn(rule, ": ");
        bool known = memchr(rule, '/', source) || word_equal(rule, source, "host") ||
                     word_equal(rule, source, "folder") || word_equal(rule, source, "*");
        if (!known || source + 1 == length)
            return fail(error, SHEAF_ERROR_USAGE,
                        "\"%.*s\" is no rule for imports: use host, folder, * or vendor/Module, perhaps with :Table",
                        (int)length, rule);
    }
    return true;
}

bool sheaf_search_add_path(sheaf_search *search, const char *folder, const char *imports, sheaf_error **error)
{
    if (!folder[0])
        return fail(error, SHEAF_ERROR_USAGE, "a search folder needs a name; the current one is \".\"");
    /* An empty list of rules allows nothing, and must not read as the default. */
    const char *rules = !imports ? "" : imports[0] ? imports : " ";
    return check_imports(rules, error) && settle(search, add_place(search, folder, rules, false, false), error);
}

bool sheaf_search_add_file(sheaf_search *search, const char *path, sheaf_error **error)
{
    const sheaf_module_info *module = sheaf_module_info_read(path, error);
    bool readable = module != NULL;
    sheaf_module_info_unref(module);
    return readable && settle(search, add_place(search, path, "", true, false), error);
}

bool sheaf_search_add_kind(sheaf_search *search, const char *kind, const char *subfolder, const char *extension,
                           sheaf_error **error)
{
    if (!extension[0] || strpbrk(extension, "./"))
        return fail(error, SHEAF_ERROR_USAGE, "\"%s\" is no extension; give it without a dot", extension);
    memory_arena *arena = &search->arena;
    search_kind made = {arena_strdup(arena, kind), path_trimmed(arena, subfolder), arena_strdup(arena, extension)};
    return settle(search, STORE(search, search->kinds, made), error);
}

bool sheaf_search_prefer(sheaf_search *search, const char *module, sheaf_error **error)
{
    const char *name = arena_strdup(&search->arena, module);
    return settle(search, STORE(search, search->preferred, name), error);
}

void search_forbid_threads(sheaf_search *search, bool forbidden)
{
    search->no_threads = forbidden;
}

bool search_set_signers(sheaf_search *search, const char *keys, sheaf_error **error)
{
    search->signers = arena_strdup(&search->arena, keys);
    return settle(search, !search->arena.failed, error);
}

void sheaf_search_allow_sources(sheaf_search *search, bool allowed)
{
    search->allows_sources = allowed;
    settle(search, true, NULL);
}

static bool add_records(sheaf_search *search, const module_location *place, const record_section *records,
                        const sheaf_entry *entry, sheaf_error **error)
{
    module_description *module = info_new(&search->arena.allocator, place);
    if (!module)
        return fail_memory(error);
    const sheaf_module_info *info = &module->info;
    module->entry = entry;
    bool parsed = info_parse(module, records->bytes, records->size);
    search_resident resident = {info, names_in_records(&search->arena, records->bytes, records->size)};
    if (parsed && info->fault[0])
        fail(error, SHEAF_ERROR_USAGE, "%s cannot be used: %s", info->name[0] ? info->name : "the host", info->fault);
    else if (settle(search, parsed && STORE(search, search->residents, resident), error))
        return true;
    sheaf_module_info_unref(info);
    return false;
}

bool search_add_resident(sheaf_search *search, const sheaf_entry *entry, sheaf_origin origin, sheaf_error **error)
{
    EACH (resident, search->residents)
        if (description_of(resident->module)->entry == entry)
            return true;
    record_section records = {.bytes = entry->records, .size = (size_t)(entry->records_end - entry->records)};
    bool ok = add_records(search, &(module_location){.origin = origin}, &records, entry, error);
    for (const sheaf_entry *const *linked = entry->linked; origin == SHEAF_ORIGIN_HOST && linked != entry->linked_end;
         linked++)
        ok = ok && (!*linked || search_add_resident(search, *linked, SHEAF_ORIGIN_LINKED, error));
    return ok;
}

static bool add_host_records(sheaf_search *search, const char *executable, elf_file *file, sheaf_error **error)
{
    errno = file->system_error;
    if (file->system_error)
        return fail_errno(error, "cannot read %s", executable);
    bool found = false;
    for (record_section records; elf_file_next(file, &records); found = true) {
        module_location place = {.path = executable,
                                 .origin = records.linked ? SHEAF_ORIGIN_LINKED : SHEAF_ORIGIN_HOST};
        if (!add_records(search, &place, &records, NULL, error))
            return false;
    }
    return found || fail(error, SHEAF_ERROR_FOREIGN, "%s is not a Sheaf application: %s", executable,
                         file->fault ? file->fault : "it has no SHEAF_MODULE");
}

bool sheaf_search_set_host_file(sheaf_search *search, const char *executable, sheaf_error **error)
{
    search->presumes_host = !executable;
    search->places.count -= search->has_own_folder;
    search->has_own_folder = false;
    if (!executable)
        return settle(search, true, error);
    elf_file file = elf_file_open(executable);
    bool ok = add_host_records(search, executable, &file, error);
    elf_file_close(&file);
    const char *beside = ok && search->has_app ? folder_beside(&search->arena, executable) : NULL;
    return ok && settle(search, !beside || add_standard(search, beside), error);
}

const char *sheaf_search_folder(const sheaf_search *search, size_t index)
{
    EACH (place, search->places)
        if (!place->is_file && index-- == 0)
            return place->path;
    return NULL;
}

const char *sheaf_search_user_folder(const sheaf_search *search)
{
    return search->user_folder;
}
