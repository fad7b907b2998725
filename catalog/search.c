/* The settings of a search. */
#include "base/path.h"
#include "base/text.h"
#include "catalog/builtin_module.h"
#include "catalog/package.h"
#include "catalog/records/elf_file.h"
#include "catalog/records/launcher.h"
#include "catalog/scan/search_settings.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

/* Ends every change of a setting: drops the last catalog, and leaves the search fit for use if memory ran out. */
static bool end_change(sheaf_search *search, bool stored, sheaf_error **error)
{
    sheaf_catalog_unref(search->last);
    search->last = NULL;
    search->arena.failed = false;
    if (!stored)
        return fail_memory(error);
    return true;
}

/* Appends to one of the search's vectors, unless the item's texts could not be copied. Yields whether it did. */
#define STORE(search, vector, item) (!(search)->arena.failed && VECTOR_PUSH(&(search)->arena.allocator, vector, item))

/* Appends the place, unless it is there already. NULL without memory. */
static search_place *find_or_append_place(sheaf_search *search, const char *path, bool is_file)
{
    memory_arena *arena = &search->arena;
    search_place place = {path_trimmed(arena, path), path_absolute(arena, path), "", is_file};
    if (arena->failed)
        return NULL;
    EACH (known, search->places)
        if (text_equal(known->absolute, place.absolute))
            return known;
    if (!STORE(search, search->places, place))
        return NULL;
    return &search->places.items[search->places.count - 1];
}

static bool add_standard(sheaf_search *search, const char *folder)
{
    return find_or_append_place(search, folder, false) != NULL;
}

/* The place goes after those that were added and before the standard ones. One that was there already stays where it
 * is, unless it is a standard one and is given no `imports`. */
static bool add_place(sheaf_search *search, const char *path, const char *imports, bool is_file)
{
    size_t count_before = search->places.count;
    const char *rules = arena_strdup(&search->arena, imports);
    search_place *place = find_or_append_place(search, path, is_file);
    if (!place)
        return false;
    if (rules[0])
        place->imports = rules;
    size_t index = (size_t)(place - search->places.items);
    bool is_new = index == count_before;
    if (index < search->added_count || (!is_new && rules[0]))
        return true;
    if (index + 1 == count_before)
        search->has_own_folder = false; /* it is now there because it was added */
    search_place moved = *place, *first_standard = &search->places.items[search->added_count];
    memmove(first_standard + 1, first_standard, (index - search->added_count) * sizeof moved);
    *first_standard = moved;
    search->added_count++;
    return true;
}

/* A relative path in these variables would mean the current folder, and is to be ignored. */
static const char *xdg_folder(memory_arena *arena, const char *variable, const char *in_home, const char *rest)
{
    const char *folder = secure_getenv(variable), *home = secure_getenv("HOME");
    if (folder && folder[0] == '/')
        return arena_printf(arena, "%s/%s", folder, rest);
    return home && home[0] == '/' ? arena_printf(arena, "%s/%s/%s", home, in_home, rest) : NULL;
}

const char *state_folder_of_app(memory_arena *arena, const char *app)
{
    return xdg_folder(arena, "XDG_STATE_HOME", ".local/state", app);
}

static const char *cache_root(memory_arena *arena)
{
    return xdg_folder(arena, "XDG_CACHE_HOME", ".cache", "sheaf");
}

const char *cache_folder_path(memory_arena *arena, const char *name)
{
    const char *root = cache_root(arena);
    return root ? arena_printf(arena, "%s/%s", root, name) : NULL;
}

const char *cache_folder_make(memory_arena *arena, const char *name, sheaf_error **error)
{
    const char *folder = cache_folder_path(arena, name);
    if (arena->failed) {
        fail_memory(error);
        return NULL;
    }
    if (!folder) {
        fail(error, SHEAF_ERROR_NOT_FOUND, "there is no folder for a cache; set XDG_CACHE_HOME or HOME");
        return NULL;
    }
    if (!file_make_folders(folder, 0700, error))
        return NULL;
    return folder;
}

/* Adds the folder `modules` beside an executable, if that can be found. */
static bool add_folder_beside(sheaf_search *search, const char *executable)
{
    char real[PATH_MAX];
    if (!realpath(executable, real))
        return true;
    return add_standard(search, arena_printf(&search->arena, "%.*smodules", (int)(basename(real) - real), real));
}

static bool add_module_path(sheaf_search *search)
{
    const char *rest = secure_getenv("SHEAF_MODULE_PATH");
    while (rest && *rest) {
        size_t length = strcspn(rest, ":");
        if (length > 0 && !add_standard(search, arena_strndup(&search->arena, rest, length)))
            return false;
        rest += length + (rest[length] == ':');
    }
    return true;
}

static bool add_standard_folders(sheaf_search *search, const char *app)
{
    memory_arena *arena = &search->arena;
    search->has_app = true;
    search->crashes = crash_store_of_app(arena, app);
    if (!add_module_path(search))
        return false;
    const char *own = arena_printf(arena, "%s/modules", app);
    search->user_folder = xdg_folder(arena, "XDG_DATA_HOME", ".local/share", own);
    const char *folders[] = {search->user_folder, arena_printf(arena, "/usr/local/lib/%s", own),
                             arena_printf(arena, SHEAF_LIBDIR "/%s", own), arena_printf(arena, "/usr/lib/%s", own)};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (folders[i] && !add_standard(search, folders[i]))
            return false;
    size_t count_before = search->places.count;
    if (!add_folder_beside(search, "/proc/self/exe"))
        return false;
    search->has_own_folder = search->places.count > count_before;
    return true;
}

static bool set_defaults(sheaf_search *search, const char *app, sheaf_error **error)
{
    search->cache_folder = cache_root(&search->arena);
    if (app && !add_standard_folders(search, app))
        return fail_memory(error);
    if (search->arena.failed)
        return fail_memory(error);
    return search_add_resident(search, builtin_entry(), SHEAF_ORIGIN_LINKED, error);
}

sheaf_search *sheaf_search_new(const char *app, const sheaf_allocator *allocator, sheaf_error **error)
{
    if (app && (!app[0] || app[0] == '.' || strchr(app, '/'))) {
        fail(error, SHEAF_ERROR_USAGE, "\"%s\" cannot name an application's folder", app);
        return NULL;
    }
    allocator = allocator ? allocator : &system_allocator;
    sheaf_search *search = memory_new(allocator, 1, sizeof *search);
    if (!search) {
        fail_memory(error);
        return NULL;
    }
    search->arena.allocator = *allocator;
    if (!set_defaults(search, app, error)) {
        sheaf_search_free(search);
        return NULL;
    }
    return search;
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
    void *blocks[] = {search->places.items,    search->kinds.items,  search->preferred.items,
                      search->residents.items, search->builds.items, search};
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
    if (!imports)
        imports = "";
    else if (!imports[0])
        imports = " "; /* an empty list of rules allows nothing, and must not read as the default */
    if (!check_imports(imports, error))
        return false;
    bool stored = add_place(search, folder, imports, false);
    return end_change(search, stored, error);
}

bool sheaf_search_add_file(sheaf_search *search, const char *path, sheaf_error **error)
{
    const sheaf_module_info *module = sheaf_module_info_read(path, error);
    if (!module)
        return false;
    sheaf_module_info_unref(module);
    bool stored = add_place(search, path, "", true);
    return end_change(search, stored, error);
}

static search_build *find_build(const sheaf_search *search, const char *package)
{
    EACH (build, search->builds)
        if (text_equal(build->package, package))
            return build;
    return NULL;
}

const search_build *search_build_of(const sheaf_search *search, const char *package)
{
    return find_build(search, package);
}

static bool store_build(sheaf_search *search, const char *path, search_build build)
{
    search_build *known = find_build(search, build.package);
    if (known && text_equal(known->class_list, build.class_list))
        return true;
    build.class_list = arena_strdup(&search->arena, build.class_list);
    if (search->arena.failed)
        return false;
    if (known) {
        known->class_list = build.class_list;
        return true;
    }
    build.package = arena_strdup(&search->arena, build.package);
    if (build.is_bare && !add_place(search, path, "", true))
        return false;
    return STORE(search, search->builds, build);
}

bool search_set_build(sheaf_search *search, const char *path, search_build build, sheaf_error **error)
{
    return end_change(search, store_build(search, path, build), error);
}

void search_forget_build(sheaf_search *search, const char *package)
{
    search_build *known = find_build(search, package);
    if (known)
        *known = search->builds.items[--search->builds.count];
    end_change(search, true, NULL);
}

bool sheaf_search_add_kind(sheaf_search *search, const char *kind, const char *subfolder, const char *extension,
                           sheaf_error **error)
{
    if (!extension[0] || strpbrk(extension, "./"))
        return fail(error, SHEAF_ERROR_USAGE, "\"%s\" is no extension; give it without a dot", extension);
    memory_arena *arena = &search->arena;
    search_kind added = {arena_strdup(arena, kind), path_trimmed(arena, subfolder), arena_strdup(arena, extension)};
    bool stored = STORE(search, search->kinds, added);
    return end_change(search, stored, error);
}

bool sheaf_search_prefer(sheaf_search *search, const char *module, sheaf_error **error)
{
    const char *name = arena_strdup(&search->arena, module);
    bool stored = STORE(search, search->preferred, name);
    return end_change(search, stored, error);
}

void search_forbid_threads(sheaf_search *search, bool forbidden)
{
    search->no_threads = forbidden;
}

bool search_set_signers(sheaf_search *search, const char *keys, sheaf_error **error)
{
    search->signers = arena_strdup(&search->arena, keys);
    return end_change(search, !search->arena.failed, error);
}

void sheaf_search_require_libraries(sheaf_search *search, bool required)
{
    search->requires_libraries = required;
    end_change(search, true, NULL);
}

const crash_store *search_crash_store(const sheaf_search *search)
{
    return &search->crashes;
}

bool search_set_crashing_executable(sheaf_search *search, const char *executable, sheaf_error **error)
{
    if (!search->has_app)
        search->crashes = crash_store_of_executable(&search->arena, executable);
    return end_change(search, !search->arena.failed, error);
}

void sheaf_search_allow_sources(sheaf_search *search, bool allowed)
{
    search->allows_sources = allowed;
    end_change(search, true, NULL);
}

/* The search takes the description only if it succeeds. */
static bool keep_resident(sheaf_search *search, const sheaf_module_info *module, const record_section *records,
                          sheaf_error **error)
{
    if (module->fault[0])
        return fail(error, SHEAF_ERROR_USAGE, "%s cannot be used: %s", module->name[0] ? module->name : "the host",
                    module->fault);
    search_resident resident = {module, names_in_records(&search->arena, records->bytes, records->size)};
    bool stored = STORE(search, search->residents, resident);
    return end_change(search, stored, error);
}

static bool add_records(sheaf_search *search, const module_location *place, const record_section *records,
                        const sheaf_entry *entry, sheaf_error **error)
{
    module_description *module =
        description_from_records(&search->arena.allocator, place, records->bytes, records->size);
    if (!module)
        return fail_memory(error);
    module->entry = entry;
    if (keep_resident(search, &module->info, records, error))
        return true;
    sheaf_module_info_unref(&module->info);
    return false;
}

bool search_add_resident(sheaf_search *search, const sheaf_entry *entry, sheaf_origin origin, sheaf_error **error)
{
    EACH (resident, search->residents)
        if (description_of(resident->module)->entry == entry)
            return true;
    record_section records = {.bytes = entry->records, .size = (size_t)(entry->records_end - entry->records)};
    if (!add_records(search, &(module_location){.origin = origin}, &records, entry, error))
        return false;
    if (origin != SHEAF_ORIGIN_HOST)
        return true;
    for (const sheaf_entry *const *linked = entry->linked; linked != entry->linked_end; linked++)
        if (*linked && !search_add_resident(search, *linked, SHEAF_ORIGIN_LINKED, error))
            return false;
    return true;
}

static bool add_host_records(sheaf_search *search, const char *executable, elf_file *file, sheaf_error **error)
{
    errno = file->system_error;
    if (file->system_error)
        return fail_errno(error, "cannot read %s", executable);
    bool found = false;
    for (record_section records; elf_file_next(file, &records); found = true) {
        elf_file_mark_hooks(file, &records);
        module_location place = {.path = executable,
                                 .origin = records.linked ? SHEAF_ORIGIN_LINKED : SHEAF_ORIGIN_HOST};
        if (!add_records(search, &place, &records, NULL, error))
            return false;
    }
    if (!found && launcher_is_script(file->descriptor))
        return launcher_fail(executable, error);
    if (!found)
        return fail(error, SHEAF_ERROR_FOREIGN, "%s is not a Sheaf application: %s", executable,
                    file->fault ? file->fault : "it has no SHEAF_MODULE");
    return true;
}

bool sheaf_search_set_host_file(sheaf_search *search, const char *executable, sheaf_error **error)
{
    search->presumes_host = !executable;
    search->host_file = NULL;
    if (search->has_own_folder) /* this program is not the application, so the folder beside it is not searched */
        search->places.count--;
    search->has_own_folder = false;
    if (!executable)
        return end_change(search, true, error);
    elf_file file = elf_file_open(executable);
    bool ok = add_host_records(search, executable, &file, error);
    elf_file_close(&file);
    if (!ok || !search_set_crashing_executable(search, executable, error))
        return false;
    char real[PATH_MAX];
    search->host_file = path_absolute(&search->arena, realpath(executable, real) ? real : executable);
    if (search->has_app)
        ok = add_folder_beside(search, executable);
    return end_change(search, ok && !search->arena.failed, error);
}

const char *sheaf_search_folder(const sheaf_search *search, size_t index)
{
    EACH (place, search->places) {
        if (place->is_file)
            continue;
        if (index == 0)
            return place->path;
        index--;
    }
    return NULL;
}

const char *sheaf_search_user_folder(const sheaf_search *search)
{
    return search->user_folder;
}
