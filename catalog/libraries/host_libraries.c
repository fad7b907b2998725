#include "catalog/libraries/host_libraries.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "catalog/libraries/stored_trace.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

#define SHEAF_LIBRARY "libsheaf.so.0"
#define LIBRARY_PATH "LD_LIBRARY_PATH="

bool library_is_sheaf(const char *name)
{
    return text_equal(name, SHEAF_LIBRARY);
}

/* ---- In this process ---- */

static bool handle_defines(void *handle, const elf_symbol *symbol)
{
    if (symbol->version ? dlvsym(handle, symbol->name, symbol->version) : dlsym(handle, symbol->name))
        return true;
    return dlerror() == NULL; /* its value may be 0 */
}

/* Takes out what a library and those that it needs define. A NULL `name` means all that is global: RTLD_DEFAULT would
 * keep each library that answers from ever being unloaded. False if the library is not loaded. */
static bool strike_loaded(const char *name, symbol_list *symbols)
{
    void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (!handle) {
        dlerror();
        return false;
    }
    size_t kept = 0;
    EACH (symbol, *symbols)
        if (!handle_defines(handle, *symbol))
            symbols->items[kept++] = *symbol;
    symbols->count = kept;
    dlclose(handle);
    return true;
}

/* Whether one of the file's own folders has another file of a loaded library's name. */
static bool has_own_copy(memory_arena *arena, const dynamic_section *section, const char *name)
{
    EACH (folder, section->folders) {
        file_stamp own = stamp_of_path(arena_printf(arena, "%s/%s", *folder, name));
        const char *path = own.inode ? loaded_library_path(arena, name) : NULL;
        if (!path)
            continue;
        file_stamp loaded = stamp_of_path(path);
        return !file_stamp_equal(&own, &loaded);
    }
    return false;
}

/* Whether the library that this process has under a name is the one that the application would give a module. Where
 * that is presumed, a tool takes its own to be the system's. */
static bool is_as_in_host(host_libraries *host, const char *name)
{
    if (!host->executable)
        return true;
    const char *ours = loaded_library_path(host->arena, name), *theirs = host_library(host, name);
    if (!ours || !theirs)
        return false;
    file_stamp first = stamp_of_path(ours), second = stamp_of_path(theirs);
    return file_stamp_equal(&first, &second);
}

bool host_has_all(host_libraries *host, const dynamic_section *section)
{
    symbol_list left = {0};
    EACH (symbol, section->symbols)
        ARENA_PUSH(host->arena, left, *symbol);
    EACH (version, section->versions)
        ARENA_PUSH(host->arena, left, *version);
    if (is_as_in_host(host, SHEAF_LIBRARY))
        strike_loaded(host->is_this_process ? NULL : SHEAF_LIBRARY, &left);
    EACH (name, section->libraries) {
        if (!strike_loaded(*name, &left) || !is_as_in_host(host, *name))
            return false;
        if (!library_is_sheaf(*name) && has_own_copy(host->arena, section, *name))
            return false;
    }
    return left.count == 0;
}

/* ---- Where libraries are looked for ---- */

/* The dynamic linker read the variable when the process began, and the application may have changed it since. */
static const char *first_library_path(memory_arena *arena)
{
    int file = open("/proc/self/environ", O_RDONLY | O_CLOEXEC);
    buffer variables = {.allocator = &arena->allocator};
    char chunk[4096];
    for (ssize_t size; file >= 0 && (size = read(file, chunk, sizeof chunk)) > 0;)
        buffer_add(&variables, chunk, (size_t)size);
    file_close(file);
    const char *found = secure_getenv("LD_LIBRARY_PATH");
    for (size_t at = 0; at < variables.size; at += strlen(variables.bytes + at) + 1)
        if (starts_with(variables.bytes + at, LIBRARY_PATH))
            found = variables.bytes + at + strlen(LIBRARY_PATH);
    found = arena_strdup(arena, found ? found : "");
    arena->failed |= variables.failed;
    buffer_free(&variables);
    return found;
}

/* In the variable, $ORIGIN is the folder of the executable. */
static const char *with_origin(memory_arena *arena, const char *list, const char *executable)
{
    const char *folder = arena_strndup(arena, executable, (size_t)(basename(executable) - executable));
    static const char *const spellings[] = {"$ORIGIN", "${ORIGIN}"};
    for (size_t i = 0; i < COUNT_OF(spellings) && !strchr(folder, '$'); i++)
        for (const char *found; (found = strstr(list, spellings[i]));)
            list = arena_printf(arena, "%.*s%s%s", (int)(found - list), list, folder, found + strlen(spellings[i]));
    return list;
}

static const char *joined(memory_arena *arena, const char *first, const char *second)
{
    return arena_printf(arena, "%s%s%s", first, first[0] && second[0] ? ":" : "", second);
}

static const char *folders_of(memory_arena *arena, const dynamic_section *section)
{
    const char *list = "";
    EACH (folder, section->folders)
        list = joined(arena, list, *folder);
    return list;
}

/* The application's RPATH, and then its variable. */
static const char *host_library_path(host_libraries *host)
{
    if (!host->library_path) {
        char real[PATH_MAX];
        const char *executable = host->is_this_process ? realpath("/proc/self/exe", real) : host->executable;
        const char *path = first_library_path(host->arena);
        dynamic_section section;
        bool lends =
            executable && dynamic_section_read(host->arena, executable, false, &section) && section.lends_folders;
        host->library_path = executable ? with_origin(host->arena, path, executable) : path;
        host->lent_folders = lends ? folders_of(host->arena, &section) : "";
    }
    return joined(host->arena, host->lent_folders, host->library_path);
}

static bool some_library_lacks(const linker_trace *trace, const dynamic_section *section)
{
    EACH (library, trace->libraries)
        if ((*library)->path ? (*library)->undefined.count > 0 : !dynamic_section_needs(section, (*library)->name))
            return true;
    return false;
}

/* The application's RPATH does not serve a file that has a RUNPATH, but it may serve that file's libraries. */
static const linker_trace *ask_linker(host_libraries *host, memory_arena *arena, const char *path,
                                      const dynamic_section *section, bool with_symbols)
{
    const char *with_lent = host_library_path(host);
    if (section->lends_folders || !host->lent_folders[0])
        return linker_trace_file(arena, path, section, with_lent, with_symbols);
    const linker_trace *trace = linker_trace_file(arena, path, section, host->library_path, with_symbols);
    if (!trace || !some_library_lacks(trace, section))
        return trace;
    const char *own_first = joined(host->arena, host->library_path, folders_of(host->arena, section));
    return linker_trace_file(arena, path, section, joined(host->arena, own_first, host->lent_folders), with_symbols);
}

const linker_trace *host_recall_trace(host_libraries *host, const char *path, const dynamic_section *section)
{
    if (!host->is_this_process)
        return NULL;
    return stored_trace_read(host->arena, &(trace_question){path, section, host_library_path(host)});
}

void host_store_trace(host_libraries *host, const char *path, const dynamic_section *section, const linker_trace *trace)
{
    if (host->is_this_process)
        stored_trace_write(host->arena, &(trace_question){path, section, host_library_path(host)}, trace);
}

typedef struct kept_trace {
    const char *path;
    const linker_trace *trace;
} kept_trace;

static bool is_trace_of(const void *kept, const void *path)
{
    return text_equal(((const kept_trace *)kept)->path, path);
}

const linker_trace *host_trace(host_libraries *host, const char *path, const dynamic_section *section,
                               bool with_symbols)
{
    /* A program that was started as `ld.so PROGRAM` may have given that folders which nothing shows. */
    if (host->is_this_process && getauxval(AT_BASE) == 0)
        return NULL;
    if (host->is_this_process || host->arena->failed)
        return ask_linker(host, host->arena, path, section, with_symbols);
    kept_answers *kept = catalog_lock_answers(host->catalog);
    uint64_t hash = hash_text(with_symbols, path);
    const kept_trace *found = hash_map_find(&kept->traces, hash, is_trace_of, path);
    if (!found) {
        kept_trace fresh = {arena_strdup(&kept->arena, path),
                            ask_linker(host, &kept->arena, path, section, with_symbols)};
        found = arena_copy(&kept->arena, &fresh, 1, sizeof fresh);
        if (kept->arena.failed || !hash_map_add(&kept->arena.allocator, &kept->traces, hash, (void *)found))
            kept->arena.failed = true;
    }
    catalog_unlock_answers(host->catalog, host->arena);
    return found ? found->trace : NULL;
}

/* ---- In another process ---- */

static void list_libraries_of(host_libraries *host, const char *path)
{
    dynamic_section section;
    if (!dynamic_section_read(host->arena, path, false, &section))
        return;
    const linker_trace *trace = host_trace(host, path, &section, false);
    if (!trace)
        return;
    EACH (library, trace->libraries)
        if ((*library)->path)
            ARENA_PUSH(host->arena, host->listed, *library);
}

static const library_list *listed_libraries(host_libraries *host)
{
    if (host->is_listed)
        return &host->listed;
    host->is_listed = true;
    if (host->executable)
        list_libraries_of(host, host->executable);
    const char *own = loaded_library_path(host->arena, SHEAF_LIBRARY);
    if (!own || library_named(&host->listed, SHEAF_LIBRARY))
        return &host->listed;
    shared_library *sheaf = arena_new(host->arena, 1, sizeof *sheaf);
    if (sheaf) {
        *sheaf = (shared_library){.name = SHEAF_LIBRARY, .path = path_absolute(host->arena, own)};
        ARENA_PUSH(host->arena, host->listed, sheaf);
        list_libraries_of(host, sheaf->path);
    }
    return &host->listed;
}

const char *host_library(host_libraries *host, const char *name)
{
    if (host->is_this_process)
        return loaded_library_path(host->arena, name);
    const shared_library *library = library_named(listed_libraries(host), name);
    return library ? library->path : NULL;
}

const char *host_reservation(host_libraries *host)
{
    if (host->is_this_process)
        return "";
    if (!host->executable)
        return ", unless the application has it, which was not read";
    dynamic_section section;
    if (dynamic_section_read(host->arena, host->executable, true, &section) && symbols_have(&section.symbols, "dlopen"))
        return ", unless the application loads it as it runs";
    return "";
}

void host_strike_defined(host_libraries *host, const library_list *needed, symbol_list *symbols)
{
    if (symbols->count == 0)
        return;
    if (host->is_this_process) {
        strike_loaded(NULL, symbols);
        EACH (library, *needed)
            strike_loaded((*library)->name, symbols);
        EACH (library,
              *needed) { /* dlvsym passes over a symbol without a version, which serves a module all the same */
            const char *path = symbols->count > 0 ? loaded_library_path(host->arena, (*library)->name) : NULL;
            if (path)
                symbols_strike_defined(host->arena, symbols, path);
        }
        return;
    }
    if (host->executable)
        symbols_strike_defined(host->arena, symbols, host->executable);
    EACH (library, *listed_libraries(host))
        symbols_strike_defined(host->arena, symbols, (*library)->path);
}
