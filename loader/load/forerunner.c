#include "loader/load/forerunner.h"

#include "base/file.h"
#include "base/memory.h"

#include <link.h>
#include <stddef.h>
#include <string.h>
#include <unistd.h>

/* An earlier glibc is left with a dangling pointer if the module does not link. MIPS wants more of a library. */
#if __GLIBC_PREREQ(2, 32) && !defined __mips__
static const bool is_supported = true;
#else
static const bool is_supported = false;
#endif

/* The whole file, but for the module's path, which follows. It has no code and needs no relocation. */
typedef struct forerunner_file {
    ElfW(Ehdr) header;
    ElfW(Phdr) segments[3];
    ElfW(Shdr) sections[2]; /* without which debuggers complain */
    ElfW(Dyn) entries[8];
    ElfW(Sym) no_symbol;
    void (*constructor)(void);
    char texts[sizeof(void *)]; /* the empty one */
} forerunner_file;

#define PLACE_OF(member) offsetof(forerunner_file, member)

/* The linker's name for the header of this library, which is for the right machine. */
extern const ElfW(Ehdr) own_header __asm__("__ehdr_start") __attribute__((visibility("hidden")));

static void fill_header(forerunner_file *file)
{
    file->header = own_header;
    file->header.e_type = ET_DYN;
    file->header.e_entry = 0;
    file->header.e_phoff = PLACE_OF(segments);
    file->header.e_phnum = COUNT_OF(file->segments);
    file->header.e_shoff = PLACE_OF(sections);
    file->header.e_shnum = COUNT_OF(file->sections);
    file->header.e_shstrndx = 1;
}

static ElfW(Phdr) segment(unsigned type, size_t place, size_t size, size_t alignment)
{
    return (ElfW(Phdr)){.p_type = type,
                        .p_flags = PF_R | PF_W,
                        .p_offset = place,
                        .p_vaddr = place,
                        .p_filesz = size,
                        .p_memsz = size,
                        .p_align = alignment};
}

bool forerunner_write(int file, const char *path, void (*constructor)(void))
{
    size_t path_size = strlen(path) + 1;
    forerunner_file content = {.constructor = constructor};
    size_t texts_size = sizeof content.texts + path_size;
    fill_header(&content);
    content.segments[0] = segment(PT_LOAD, 0, sizeof content + path_size, (size_t)getpagesize());
    content.segments[1] = segment(PT_DYNAMIC, PLACE_OF(entries), sizeof content.entries, sizeof(void *));
    content.segments[2] = segment(PT_GNU_STACK, 0, 0, 0); /* or the stacks would become executable */
    content.sections[1] = (ElfW(Shdr)){.sh_type = SHT_STRTAB,
                                       .sh_flags = SHF_ALLOC,
                                       .sh_addr = PLACE_OF(texts),
                                       .sh_offset = PLACE_OF(texts),
                                       .sh_size = texts_size};
    const ElfW(Dyn) entries[COUNT_OF(content.entries)] = {{DT_NEEDED, {sizeof content.texts}},
                                                          {DT_STRTAB, {PLACE_OF(texts)}},
                                                          {DT_STRSZ, {texts_size}},
                                                          {DT_SYMTAB, {PLACE_OF(no_symbol)}},
                                                          {DT_INIT_ARRAY, {PLACE_OF(constructor)}},
                                                          {DT_INIT_ARRAYSZ, {sizeof constructor}},
                                                          {DT_FLAGS_1, {DF_1_INITFIRST}}};
    memcpy(content.entries, entries, sizeof entries);
    return is_supported && file_write_all(file, &content, sizeof content) && file_write_all(file, path, path_size);
}
