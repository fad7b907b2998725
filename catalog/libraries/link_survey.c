#include "catalog/libraries/link_survey.h"

#include "base/text.h"
#include "catalog/report/cures.h"
#include "catalog/scan/catalog.h"

#include <errno.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    MOST_SYMBOLS_NAMED = 3
};

typedef struct surveyed_file {
    bool is_read; /* so `section` is filled */
    dynamic_section section;
    bool needs_nothing_new;
    const linker_trace *trace; /* NULL if there was no need to ask, or no answer */
    bool is_stored;            /* the trace is in the cache, or came from there */
} surveyed_file;

/* One module at its place in the order. */
typedef struct link_attempt {
    link_survey *survey;
    const sheaf_module_info *module;
    surveyed_file *file;
    library_list fresh;                      /* the libraries that it would be the first to load */
    bool gets_other_files;                   /* than the dynamic linker found for it alone */
    VECTOR(const library_clash *) displaced; /* those of them for which one was found at all */
    link_verdict verdict;
} link_attempt;

bool link_survey_applies(const sheaf_catalog *catalog)
{
    return !catalog->presumes_host || catalog->requires_libraries;
}

void link_survey_begin(link_survey *survey, sheaf_catalog *catalog)
{
    *survey = (link_survey){.arena.allocator = catalog->arena.allocator};
    survey->host = (host_libraries){&survey->arena, catalog, !catalog->presumes_host && !catalog->host_file,
                                    .executable = catalog->host_file};
}

void link_survey_end(link_survey *survey)
{
    for (size_t i = 0; i < survey->files.capacity; i++)
        if (survey->files.slots[i].value)
            sheaf_module_info_unref((const sheaf_module_info *)(uintptr_t)survey->files.slots[i].key);
    hash_map_free(&survey->arena.allocator, &survey->files);
    arena_free(&survey->arena);
}

/* NULL without memory. */
static surveyed_file *survey_file(link_survey *survey, const sheaf_module_info *module)
{
    memory_arena *arena = &survey->arena;
    surveyed_file *file = hash_map_get(&survey->files, (uintptr_t)module);
    if (file)
        return file;
    file = arena_new(arena, 1, sizeof *file);
    if (!file || !hash_map_add(&arena->allocator, &survey->files, (uintptr_t)module, file)) {
        arena->failed = true;
        return NULL;
    }
    sheaf_module_info_ref(module);
    file->is_read = dynamic_section_read(arena, module->file, true, &file->section) && description_is_current(module);
    /* Where signers are required, no file may come to the dynamic linker before its signature has been checked. */
    if (!file->is_read || description_of(module)->signers[0])
        return file;
    file->needs_nothing_new = host_has_all(&survey->host, &file->section);
    if (file->needs_nothing_new)
        return file;
    file->trace = host_recall_trace(&survey->host, module->file, &file->section);
    file->is_stored = file->trace != NULL;
    if (!file->trace)
        file->trace = host_trace(&survey->host, module->file, &file->section, true);
    return file;
}

/* ---- Which file it gets for each library ---- */

/* A file that is loaded may have been deleted since, and then nothing is known. */
static bool files_differ(memory_arena *arena, const char *a, const char *b)
{
    if (text_equal(a, b))
        return false;
    file_stamp first = stamp_of_path(a), second = stamp_of_path(b);
    if (!first.inode || !second.inode || file_stamp_equal(&first, &second))
        return false;
    if (first.size != second.size)
        return true;
    buffer both = {.allocator = &arena->allocator};
    bool is_read = file_read_whole(a, &both, NULL) && file_read_whole(b, &both, NULL) && both.size == 2 * first.size;
    bool differ = is_read && memcmp(buffer_text(&both), buffer_text(&both) + first.size, first.size) != 0;
    arena->failed |= both.failed;
    buffer_free(&both);
    return differ;
}

/* Its `other` is NULL if the process has no library of that name so far. */
static library_clash present_library(link_survey *survey, const char *name)
{
    library_clash found = {.other = host_library(&survey->host, name)};
    EACH (brought, survey->brought)
        if (!found.other && text_equal((*brought)->library->name, name))
            found = (library_clash){.other = (*brought)->library->path, .bringer = (*brought)->module};
    return found;
}

/* Otherwise it takes the system's, whichever that is. */
static bool expects_its_own(const link_attempt *attempt, const shared_library *library)
{
    EACH (folder, attempt->file->section.folders)
        if (starts_with(library->path, *folder) && !library_is_sheaf(library->name))
            return true;
    return false;
}

static void sort_out_library(link_attempt *attempt, shared_library *library)
{
    memory_arena *arena = &attempt->survey->arena;
    library_clash present = present_library(attempt->survey, library->name);
    if (!present.other) {
        ARENA_PUSH(arena, attempt->fresh, library);
        return;
    }
    if (library->path && !files_differ(arena, library->path, present.other))
        return;
    attempt->gets_other_files = true;
    if (!library->path)
        return;
    present.own = library;
    const library_clash *clash = arena_copy(arena, &present, 1, sizeof present);
    if (!clash)
        return;
    ARENA_PUSH(arena, attempt->displaced, clash);
    if (clash->bringer || expects_its_own(attempt, library))
        ARENA_PUSH(arena, attempt->verdict.clashes, clash);
}

const char *library_clash_words(memory_arena *arena, const sheaf_module_info *module, const library_clash *clash)
{
    return arena_printf(
        arena,
        "%s runs with %s, which %s loads first, in place of %s. The two differ, and a process has only one "
        "library of a name.",
        module->name, clash->other, clash->bringer ? clash->bringer->name : "the application", clash->own->path);
}

/* ---- What it lacks ---- */

/* Whether the dynamic linker's complaint may be about its own process, and not about a file. */
static bool is_want_of_room(const char *fault)
{
    return strstr(fault, ": ") || strstr(fault, "map ") || strstr(fault, "allocate") || strstr(fault, "memory");
}

static link_lack lack_of_sound_file(const link_attempt *attempt)
{
    memory_arena *arena = &attempt->survey->arena;
    const linker_trace *trace = attempt->file->trace;
    const sheaf_module_info *module = attempt->module;
    bool is_own = text_equal(trace->broken, module->file);
    if ((is_own || !strchr(trace->broken, '/')) && is_want_of_room(trace->fault))
        return (link_lack){0};
    if (is_own)
        return (link_lack){
            module, arena_printf(arena, "it is refused by the dynamic linker: %s", trace->fault),
            arena_printf(arena, "Replace %s with a build of %s for this system.", module->path, module->name)};
    if (present_library(attempt->survey, basename(trace->broken)).other)
        return (link_lack){0};
    return (link_lack){module, arena_printf(arena, "its library %s cannot be loaded: %s", trace->broken, trace->fault),
                       arena_printf(arena, "Install the library %s again.", trace->broken)};
}

/* The dynamic linker passes over a library that it may not read. */
static link_lack explain_absence(const link_attempt *attempt, const char *name)
{
    memory_arena *arena = &attempt->survey->arena;
    EACH (folder, attempt->file->section.folders) {
        const char *path = arena_printf(arena, "%s/%s", *folder, name);
        if (starts_with(path, attempt->module->package[0] ? attempt->module->package
                                                          : description_of(attempt->module)->folder) &&
            access(path, R_OK) != 0 && errno == EACCES)
            return (link_lack){attempt->module, arena_printf(arena, "it is not permitted to read its library %s", path),
                               cure_for_unreadable(arena, path)};
    }
    return lack_of_library(arena, attempt->module, name);
}

/* What a displaced library needs is not needed any more, and the trace does not tell whose need is whose. */
static bool is_surely_needed(const link_attempt *attempt, const shared_library *library)
{
    return attempt->displaced.count == 0 || dynamic_section_needs(&attempt->file->section, library->name);
}

static link_lack lack_of_any_library(const link_attempt *attempt)
{
    EACH (library, attempt->fresh)
        if (!(*library)->path && is_surely_needed(attempt, *library))
            return explain_absence(attempt, (*library)->name);
    return (link_lack){0};
}

static symbol_list still_undefined(const link_attempt *attempt, const symbol_list *symbols)
{
    link_survey *survey = attempt->survey;
    memory_arena *arena = &survey->arena;
    symbol_list left = {0};
    EACH (symbol, *symbols)
        ARENA_PUSH(arena, left, *symbol);
    host_strike_defined(&survey->host, &attempt->file->trace->libraries, &left);
    if (!attempt->gets_other_files)
        return left;
    EACH (brought, survey->brought)
        symbols_strike_defined(arena, &left, (*brought)->library->path);
    EACH (library, attempt->fresh)
        if ((*library)->path)
            symbols_strike_defined(arena, &left, (*library)->path);
    return left;
}

static const char *symbols_text(memory_arena *arena, const symbol_list *symbols)
{
    const char *text = "";
    for (size_t i = 0; i < MIN(symbols->count, MOST_SYMBOLS_NAMED); i++) {
        const elf_symbol *symbol = symbols->items[i];
        text = arena_printf(arena, "%s%s%s%s%s", text, i > 0 ? ", " : "", symbol->name, symbol->version ? "@" : "",
                            symbol->version ? symbol->version : "");
    }
    if (symbols->count > MOST_SYMBOLS_NAMED)
        return arena_printf(arena, "%s and %zu more", text, symbols->count - MOST_SYMBOLS_NAMED);
    return text;
}

static link_lack lack_of_any_symbol(const link_attempt *attempt)
{
    memory_arena *arena = &attempt->survey->arena;
    symbol_list left = still_undefined(attempt, &attempt->file->trace->undefined);
    if (left.count > 0)
        return lack_of_symbols(arena, attempt->module, symbols_text(arena, &left), NULL);
    EACH (library, attempt->fresh) {
        left = still_undefined(attempt, &(*library)->undefined);
        if (left.count > 0 && is_surely_needed(attempt, *library))
            return lack_of_symbols(arena, attempt->module, symbols_text(arena, &left), (*library)->path);
    }
    return (link_lack){0};
}

/* All that the module and the libraries that it surely brings take from others. */
static symbol_list symbols_used(const link_attempt *attempt)
{
    memory_arena *arena = &attempt->survey->arena;
    symbol_list used = {0};
    EACH (symbol, attempt->file->section.symbols)
        ARENA_PUSH(arena, used, *symbol);
    EACH (library, attempt->fresh) {
        dynamic_section section;
        if (!(*library)->path || !is_surely_needed(attempt, *library) ||
            !dynamic_section_read(arena, (*library)->path, true, &section))
            continue;
        EACH (symbol, section.symbols)
            ARENA_PUSH(arena, used, *symbol);
    }
    return used;
}

/* It links by itself, but perhaps not with the library that it gets. */
static link_lack lack_by_clash(const link_attempt *attempt, const library_clash *clash)
{
    memory_arena *arena = &attempt->survey->arena;
    symbol_list used = symbols_used(attempt), left = still_undefined(attempt, &used);
    const char *symbols = symbols_text(arena, &left);
    size_t count = left.count;
    symbols_strike_defined(arena, &left, clash->own->path);
    if (left.count == count)
        return (link_lack){0};
    const sheaf_module_info *module = attempt->module;
    const char *words =
        arena_printf(arena, "it needs %s from %s, but %s has loaded %s under that name, which lacks it", symbols,
                     clash->own->path, clash->bringer ? clash->bringer->name : "the application", clash->other);
    if (clash->bringer)
        return (link_lack){
            module, words,
            arena_printf(arena, "Have %s use the same library, if it works with that: cp --remove-destination %s %s",
                         clash->bringer->name, shell_word(arena, clash->own->path), shell_word(arena, clash->other))};
    if (!expects_its_own(attempt, clash->own))
        return (link_lack){module, words,
                           arena_printf(arena,
                                        "Update the library %s, or replace %s with a build of %s for this application.",
                                        clash->other, module->path, module->name)};
    return (link_lack){module, words,
                       arena_printf(arena,
                                    "Restart the application if another module loaded it; or else replace %s with a "
                                    "build of %s whose library has a name of its own.",
                                    module->path, module->name)};
}

static link_lack lack_in_trace(link_attempt *attempt)
{
    const linker_trace *trace = attempt->file->trace;
    if (trace->broken)
        return lack_of_sound_file(attempt);
    EACH (library, trace->libraries)
        sort_out_library(attempt, *library);
    link_lack lack = lack_of_any_library(attempt);
    if (!lack.module)
        lack = lack_of_any_symbol(attempt);
    if (lack.module)
        lack.words =
            arena_printf(&attempt->survey->arena, "%s%s", lack.words, host_reservation(&attempt->survey->host));
    EACH (clash, attempt->displaced)
        if (!lack.module)
            lack = lack_by_clash(attempt, *clash);
    if (!lack.module && trace->version.name && attempt->displaced.count == 0)
        return lack_of_version(&attempt->survey->arena, attempt->module, trace->version.name, trace->version.library);
    return lack;
}

/* A module that the cache would have refused is asked about again. */
static link_lack lack_in_libraries(link_attempt *attempt)
{
    surveyed_file *file = attempt->file;
    host_libraries *host = &attempt->survey->host;
    const link_attempt untried = *attempt;
    link_lack lack = lack_in_trace(attempt);
    if (lack.module && file->is_stored) {
        *attempt = untried;
        file->is_stored = false;
        file->trace = host_trace(host, attempt->module->file, &file->section, true);
        lack = file->trace ? lack_in_trace(attempt) : (link_lack){0};
    }
    if (!lack.module && !file->is_stored && file->trace && !file->trace->broken) {
        host_store_trace(host, attempt->module->file, &file->section, file->trace);
        file->is_stored = true;
    }
    return lack;
}

static bool is_barred_from_running(const link_survey *survey, const sheaf_module_info *module)
{
    struct statvfs mount;
    return !survey->runs_copies && statvfs(module->file, &mount) == 0 && mount.f_flag & ST_NOEXEC;
}

static link_lack lack_of_permission(memory_arena *arena, const sheaf_module_info *module)
{
    return (link_lack){
        module, "it lies on a file system that is mounted with noexec",
        arena_printf(arena, "Install %s in a folder on another file system, or have this one mounted with exec.",
                     module->name)};
}

static link_lack lack_of_build(memory_arena *arena, const sheaf_module_info *module, const char *words)
{
    return (link_lack){module, words,
                       arena_printf(arena, "Replace %s with another build of %s.", module->path, module->name)};
}

static void bring_libraries(link_attempt *attempt)
{
    link_survey *survey = attempt->survey;
    shared_library itself = {attempt->file->section.name, .path = attempt->module->file};
    shared_library *named = itself.name ? arena_copy(&survey->arena, &itself, 1, sizeof itself) : NULL;
    if (named)
        ARENA_PUSH(&survey->arena, attempt->fresh, named);
    EACH (library, attempt->fresh) {
        const brought_library *brought =
            arena_copy(&survey->arena, &(brought_library){*library, attempt->module}, 1, sizeof *brought);
        if (brought && (*library)->path)
            ARENA_PUSH(&survey->arena, survey->brought, brought);
    }
}

link_verdict link_survey_add(link_survey *survey, const sheaf_module_info *module)
{
    if (module->origin != SHEAF_ORIGIN_FILE) /* what a source module will call cannot be seen yet */
        return (link_verdict){.opens_libraries = module->origin == SHEAF_ORIGIN_SOURCE};
    link_attempt attempt = {survey, module, .file = survey_file(survey, module)};
    if (!attempt.file || !attempt.file->is_read)
        return attempt.verdict;
    const dynamic_section *section = &attempt.file->section;
    attempt.verdict.is_inert = !section->has_constructors && attempt.file->needs_nothing_new;
    link_lack lack = {0};
    if (!section->exports_its_entry)
        lack = lack_of_build(&survey->arena, module,
                             "it does not export sheaf_module_abi1; let its version script show that");
    else if (section->forbids_dlopen)
        lack = lack_of_build(&survey->arena, module, "it was linked with -z nodlopen");
    else if (is_barred_from_running(survey, module))
        lack = lack_of_permission(&survey->arena, module);
    else if (attempt.file->trace)
        lack = lack_in_libraries(&attempt);
    if (!lack.module)
        bring_libraries(&attempt);
    attempt.verdict.lack = lack;
    attempt.verdict.opens_libraries = symbols_have(&section->symbols, "dlopen");
    return attempt.verdict;
}

bool link_survey_has_opener(link_survey *survey)
{
    dynamic_section section;
    EACH (brought, survey->brought)
        if (dynamic_section_read(&survey->arena, (*brought)->library->path, true, &section) &&
            symbols_have(&section.symbols, "dlopen"))
            return true;
    return false;
}
