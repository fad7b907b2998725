/* Finding record sections in an ELF file, which may be anything. Nothing is mapped and nothing runs. */
#ifndef CATALOG_RECORDS_ELF_FILE_H
#define CATALOG_RECORDS_ELF_FILE_H

#include "base/file.h"
#include "catalog/description.h"

typedef struct elf_file {
    int descriptor;
    struct Elf *elf;
    struct Elf_Scn *section; /* where elf_file_next has got to */
    file_stamp stamp;
    int system_error;  /* why it could not be opened, or 0 */
    const char *fault; /* why it cannot be loaded, or NULL; its records may still be readable */
    fault_kind fault_kind;
    const char *machine; /* with FAULT_MACHINE, the one that it is for */
    bool is_executable;  /* a program, and not a shared object */
    bool has_sections;
} elf_file;

typedef struct record_section {
    const void *bytes; /* until the file is closed */
    size_t size;
    uint64_t address; /* as relocations know it */
    bool linked;      /* those of a module that was compiled with SHEAF_SECTION */
} record_section;

/* A failure is in `system_error` or `fault`. Close it either way. */
elf_file elf_file_open(const char *path);
bool elf_file_next(elf_file *file, record_section *found);
bool elf_file_own_records(elf_file *file, record_section *found); /* the next that are not `linked` */

/* A class's `migrate` pointer may be zero in the file, and be set by a relocation. This makes it non-zero in
 * `records`, for each class whose version is above 1; in a program, for all, and also `init`, `did_open` and
 * `construct`. False, with a fault, if the relocations cannot be read. */
bool elf_file_mark_hooks(elf_file *file, record_section *records);

/* Searches all of a file's bytes for a SHEAF_MODULE, where its sections cannot be found. */
bool elf_file_salvage_module(const elf_file *file, sheaf_module_record *found);

void elf_file_close(elf_file *file);

#endif
