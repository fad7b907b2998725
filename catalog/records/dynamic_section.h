/* What a shared object or a program asks of the dynamic linker, and offers to it. Nothing is mapped and nothing runs.
 */
#ifndef CATALOG_RECORDS_DYNAMIC_SECTION_H
#define CATALOG_RECORDS_DYNAMIC_SECTION_H

#include "base/arena.h"
#include "base/vector.h"

typedef struct elf_symbol {
    const char *name;
    const char *version; /* or NULL */
} elf_symbol;

typedef VECTOR(const elf_symbol *) symbol_list;
typedef VECTOR(const char *) text_list;

typedef struct dynamic_section {
    const char *name;      /* by which it answers others once it is loaded; or NULL */
    text_list libraries;   /* by the names that it needs them under */
    text_list folders;     /* its own for libraries, with $ORIGIN filled in */
    bool lends_folders;    /* they are an RPATH, which in a program also serves what that loads */
    bool names_an_auditor; /* a library that the dynamic linker would run */
    bool forbids_dlopen;
    bool has_constructors;  /* beyond the one that the compiler gives every file */
    symbol_list symbols;    /* those that it cannot do without */
    symbol_list versions;   /* that it needs besides, each as the symbol that a library defines under its name */
    bool exports_its_entry; /* sheaf_module_abi1 */
} dynamic_section;

/* False if the file has none that can be read. `path` is absolute. Without `with_symbols` the last three members stay
 * empty. */
bool dynamic_section_read(memory_arena *arena, const char *path, bool with_symbols, dynamic_section *section);

bool dynamic_section_needs(const dynamic_section *section, const char *library);

bool symbols_have(const symbol_list *symbols, const char *name);
void symbols_add(memory_arena *arena, symbol_list *symbols, const char *name, const char *version);

/* Takes those that the file defines out of the list, and sorts the rest by name. */
void symbols_strike_defined(memory_arena *arena, symbol_list *symbols, const char *path);

#endif
