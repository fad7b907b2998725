#include "catalog/records/dynamic_section.h"

#include "base/text.h"
#include "catalog/records/elf_file.h"

#include <gelf.h>
#include <stdlib.h>

enum {
    VERSION_INDEX = 0x7fff /* the other bit of a symbol's version hides it from new programs */
};

typedef struct elf_part {
    Elf_Data *data; /* NULL if the file has none */
    size_t texts;   /* the index of the section with its texts */
} elf_part;

typedef struct dynamic_reader {
    elf_file file;
    memory_arena *arena;
    elf_part entries, symbols, symbol_versions, needed_versions, defined_versions;
    text_list versions; /* by index, with gaps; they last until the file is closed */
} dynamic_reader;

static elf_part *part_for(dynamic_reader *reader, unsigned type)
{
    switch (type) {
    case SHT_DYNAMIC:
        return &reader->entries;
    case SHT_DYNSYM:
        return &reader->symbols;
    case SHT_GNU_versym:
        return &reader->symbol_versions;
    case SHT_GNU_verneed:
        return &reader->needed_versions;
    case SHT_GNU_verdef:
        return &reader->defined_versions;
    default:
        return NULL;
    }
}

/* Close its file either way. */
static dynamic_reader open_reader(memory_arena *arena, const char *path, bool with_symbols)
{
    dynamic_reader reader = {elf_file_open(path), .arena = arena};
    if (reader.file.system_error || reader.file.fault)
        return reader;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(reader.file.elf, section));) {
        GElf_Shdr header;
        elf_part *part = gelf_getshdr(section, &header) ? part_for(&reader, header.sh_type) : NULL;
        if (part && (with_symbols || part == &reader.entries))
            *part = (elf_part){elf_getdata(section, NULL), header.sh_link};
    }
    return reader;
}

static const char *text_at(const dynamic_reader *reader, const elf_part *part, size_t offset)
{
    const char *text = elf_strptr(reader->file.elf, part->texts, offset);
    return text ? text : "";
}

/* ---- Versions. Each entry says how far on the next one is, and 0 ends them. ---- */

static void name_version(dynamic_reader *reader, unsigned index, const char *name)
{
    index &= VERSION_INDEX;
    while (reader->versions.count <= index && !reader->arena->failed)
        ARENA_PUSH(reader->arena, reader->versions, NULL);
    if (index > VER_NDX_GLOBAL && index < reader->versions.count)
        reader->versions.items[index] = name;
}

static bool step_on(const elf_part *part, size_t *at, size_t distance)
{
    *at += distance;
    return distance > 0 && part->data && *at < MIN(part->data->d_size, (size_t)INT32_MAX);
}

static void read_needed_versions(dynamic_reader *reader)
{
    const elf_part *part = &reader->needed_versions;
    GElf_Verneed library;
    GElf_Vernaux version;
    for (size_t at = 0; gelf_getverneed(part->data, (int)at, &library);) {
        size_t inner = at;
        for (size_t next = library.vn_aux;
             step_on(part, &inner, next) && gelf_getvernaux(part->data, (int)inner, &version); next = version.vna_next)
            name_version(reader, version.vna_other, text_at(reader, part, version.vna_name));
        if (!step_on(part, &at, library.vn_next))
            return;
    }
}

static void read_defined_versions(dynamic_reader *reader)
{
    const elf_part *part = &reader->defined_versions;
    GElf_Verdef version;
    GElf_Verdaux name;
    for (size_t at = 0; gelf_getverdef(part->data, (int)at, &version);) {
        size_t inner = at;
        if (step_on(part, &inner, version.vd_aux) && gelf_getverdaux(part->data, (int)inner, &name))
            name_version(reader, version.vd_ndx, text_at(reader, part, name.vda_name));
        if (!step_on(part, &at, version.vd_next))
            return;
    }
}

static const char *version_of(const dynamic_reader *reader, int symbol)
{
    GElf_Versym index;
    if (!gelf_getversym(reader->symbol_versions.data, symbol, &index))
        return NULL;
    index &= VERSION_INDEX;
    return index < reader->versions.count ? reader->versions.items[index] : NULL;
}

/* ---- What it needs ---- */

static void add_folders(memory_arena *arena, const char *path, const char *list, text_list *folders)
{
    int origin_length = (int)(basename(path) - path) - 1;
    for (size_t length; *list; list += length + (list[length] == ':')) {
        length = strcspn(list, ":");
        size_t variable = starts_with(list, "${ORIGIN}") ? strlen("${ORIGIN}") : 0;
        if (starts_with(list, "$ORIGIN"))
            variable = strlen("$ORIGIN");
        const char *folder = arena_printf(arena, "%.*s%.*s", variable ? origin_length : 0, path,
                                          (int)(length - variable), list + variable);
        ARENA_PUSH(arena, *folders, folder[0] ? folder : ".");
    }
}

static void read_entries(const dynamic_reader *reader, const char *path, dynamic_section *section)
{
    const elf_part *part = &reader->entries;
    const char *runpath = NULL, *rpath = "";
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(part->data, i, &entry) && entry.d_tag != DT_NULL; i++) {
        if (entry.d_tag == DT_NEEDED)
            ARENA_PUSH(reader->arena, section->libraries,
                       arena_strdup(reader->arena, text_at(reader, part, entry.d_un.d_val)));
        else if (entry.d_tag == DT_SONAME)
            section->name = arena_strdup(reader->arena, text_at(reader, part, entry.d_un.d_val));
        else if (entry.d_tag == DT_RUNPATH)
            runpath = text_at(reader, part, entry.d_un.d_val);
        else if (entry.d_tag == DT_RPATH)
            rpath = text_at(reader, part, entry.d_un.d_val);
        else if (entry.d_tag == DT_AUDIT || entry.d_tag == DT_DEPAUDIT)
            section->names_an_auditor = true;
        else if (entry.d_tag == DT_INIT_ARRAYSZ)
            section->has_constructors = entry.d_un.d_val > sizeof(void *);
        else if (entry.d_tag == DT_FLAGS_1)
            section->forbids_dlopen = entry.d_un.d_val & DF_1_NOOPEN;
    }
    section->lends_folders = !runpath;
    add_folders(reader->arena, path, runpath ? runpath : rpath, &section->folders);
}

bool symbols_have(const symbol_list *symbols, const char *name)
{
    EACH (symbol, *symbols)
        if (text_equal((*symbol)->name, name))
            return true;
    return false;
}

void symbols_add(memory_arena *arena, symbol_list *symbols, const char *name, const char *version)
{
    elf_symbol *symbol = arena_new(arena, 1, sizeof *symbol);
    if (!symbol)
        return;
    *symbol = (elf_symbol){arena_strdup(arena, name), version ? arena_strdup(arena, version) : NULL};
    ARENA_PUSH(arena, *symbols, symbol);
}

static bool symbols_have_version(const symbol_list *symbols, const char *version)
{
    EACH (symbol, *symbols)
        if (nullable_text_equal((*symbol)->version, version))
            return true;
    return false;
}

static void read_symbols(dynamic_reader *reader, dynamic_section *section)
{
    read_needed_versions(reader);
    GElf_Sym symbol;
    for (int i = 1; gelf_getsym(reader->symbols.data, i, &symbol); i++) {
        const char *name = text_at(reader, &reader->symbols, symbol.st_name);
        if (symbol.st_shndx != SHN_UNDEF)
            section->exports_its_entry |= text_equal(name, "sheaf_module_abi1");
        else if (GELF_ST_BIND(symbol.st_info) == STB_GLOBAL)
            symbols_add(reader->arena, &section->symbols, name, version_of(reader, i));
    }
    EACH (version, reader->versions)
        if (*version && !symbols_have_version(&section->symbols, *version))
            symbols_add(reader->arena, &section->versions, *version, *version);
}

bool dynamic_section_read(memory_arena *arena, const char *path, bool with_symbols, dynamic_section *section)
{
    *section = (dynamic_section){0};
    dynamic_reader reader = open_reader(arena, path, with_symbols);
    bool found = reader.entries.data && (reader.symbols.data || !with_symbols);
    if (found)
        read_entries(&reader, path, section);
    if (found && with_symbols)
        read_symbols(&reader, section);
    elf_file_close(&reader.file);
    return found;
}

bool dynamic_section_needs(const dynamic_section *section, const char *library)
{
    EACH (needed, section->libraries)
        if (text_equal(*needed, library))
            return true;
    return false;
}

/* ---- What it defines ---- */

static int by_name(const void *a, const void *b)
{
    return strcmp((*(const elf_symbol *const *)a)->name, (*(const elf_symbol *const *)b)->name);
}

static void mark_defined(const symbol_list *symbols, const elf_symbol *defined, bool *marks)
{
    const elf_symbol **found = bsearch(&defined, symbols->items, symbols->count, sizeof defined, by_name);
    if (!found)
        return;
    while (found > symbols->items && by_name(found - 1, &defined) == 0)
        found--;
    for (; found < symbols->items + symbols->count && by_name(found, &defined) == 0; found++)
        if (!(*found)->version || !defined->version || text_equal((*found)->version, defined->version))
            marks[found - symbols->items] = true;
}

void symbols_strike_defined(memory_arena *arena, symbol_list *symbols, const char *path)
{
    bool *marks = symbols->count > 0 ? arena_new(arena, symbols->count, sizeof *marks) : NULL;
    if (!marks)
        return;
    qsort(symbols->items, symbols->count, sizeof *symbols->items, by_name);
    dynamic_reader reader = open_reader(arena, path, true);
    read_defined_versions(&reader);
    GElf_Sym symbol;
    for (int i = 1; gelf_getsym(reader.symbols.data, i, &symbol); i++)
        if (symbol.st_shndx != SHN_UNDEF)
            mark_defined(symbols,
                         &(elf_symbol){text_at(&reader, &reader.symbols, symbol.st_name), version_of(&reader, i)},
                         marks);
    elf_file_close(&reader.file);
    size_t kept = 0;
    for (size_t i = 0; i < symbols->count; i++)
        if (!marks[i])
            symbols->items[kept++] = symbols->items[i];
    symbols->count = kept;
}
