#include "catalog/records/elf_file.h"

#include "base/text.h"
#include "catalog/records.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <link.h>
#include <pthread.h>
#include <string.h>

#define SECTION "sheaf_records"
#define OTHER_MACHINE "it is built for another kind of machine"
#define CUT_SHORT "it is cut short or damaged"

enum {
    MOST_SALVAGED = 64 << 20 /* bytes that are searched for a module's record */
};

/* The linker's name for this library's own header, which tells what this machine loads. */
extern const ElfW(Ehdr) __ehdr_start __attribute__((visibility("hidden")));

static bool lies_within(const elf_file *file, uint64_t offset, uint64_t size)
{
    return offset <= file->stamp.size && size <= file->stamp.size - offset;
}

/* dlopen maps what the segments promise, and the process dies where the file has less. */
static bool read_segments(elf_file *file, const GElf_Ehdr *header)
{
    bool has_code = false, has_dynamic = false;
    for (int i = 0; i < header->e_phnum; i++) {
        GElf_Phdr segment;
        if (!gelf_getphdr(file->elf, i, &segment))
            return false;
        if (segment.p_type == PT_LOAD && segment.p_filesz && !lies_within(file, segment.p_offset, segment.p_filesz))
            return false;
        file->is_executable |= segment.p_type == PT_INTERP;
        has_code |= segment.p_type == PT_LOAD;
        has_dynamic |= segment.p_type == PT_DYNAMIC;
    }
    return has_code && (has_dynamic || header->e_type == ET_EXEC);
}

static void start_libelf(void)
{
    elf_version(EV_CURRENT);
}

static const char *machine_name(const GElf_Ehdr *header)
{
    static const struct {
        unsigned number;
        const char *names[2]; /* of 32 and of 64 bits */
    } machines[] = {
        {EM_X86_64, {"x32", "x86_64"}},
        {EM_386, {"i386", "i386"}},
        {EM_AARCH64, {"aarch64_ilp32", "aarch64"}},
        {EM_ARM, {"arm", "arm"}},
        {EM_RISCV, {"riscv32", "riscv64"}},
        {EM_PPC, {"ppc", "ppc"}},
        {EM_PPC64, {"ppc64", "ppc64"}},
        {EM_S390, {"s390", "s390x"}},
        {EM_MIPS, {"mips", "mips64"}},
        {EM_SPARC, {"sparc", "sparc"}},
        {EM_SPARCV9, {"sparc64", "sparc64"}},
        {EM_68K, {"m68k", "m68k"}},
        {258, {"loongarch32", "loongarch64"}}, /* which older headers have no name for */
    };
    if (header->e_machine == EM_PPC64 && header->e_ident[EI_DATA] == ELFDATA2LSB)
        return "ppc64le";
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        if (machines[i].number == header->e_machine)
            return machines[i].names[header->e_ident[EI_CLASS] == ELFCLASS64];
    return "an unknown one";
}

/* What a file is that has no ELF header, by its first bytes. */
static const char *describe_other_format(elf_file *file)
{
    static const struct {
        const char *start, *machine, *fault;
    } formats[] = {
        {"MZ", "Windows", OTHER_MACHINE},
        {"\xcf\xfa\xed\xfe", "macOS", OTHER_MACHINE},
        {"\xca\xfe\xba\xbe", "macOS", OTHER_MACHINE},
        {ELFMAG, NULL, CUT_SHORT},
        {"PK\3\4", NULL, "it is not a shared object, but a zip"},
        {"<", NULL, "it is not a shared object, but a web page or XML"},
        {"version https://git-lfs", NULL, "it is not a shared object, but a Git LFS pointer"},
    };
    char start[32] = "";
    file_read_at(file->descriptor, 0, start, MIN(sizeof start - 1, file->stamp.size));
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!starts_with(start, formats[i].start))
            continue;
        file->machine = formats[i].machine;
        file->fault_kind = file->machine ? FAULT_MACHINE : FAULT_DAMAGED;
        return formats[i].fault;
    }
    if (strstr(start, "INPUT") || strstr(start, "GROUP") || starts_with(start, "/* GNU ld"))
        file->fault_kind = FAULT_NO_MODULE; /* a linker's script, as development packages have */
    return "it is not a shared object";
}

/* Returns why the file cannot be loaded, or NULL. */
static const char *read_headers(elf_file *file)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_libelf);
    file->elf = elf_begin(file->descriptor, ELF_C_READ, NULL);
    if (!file->elf)
        return CUT_SHORT;
    GElf_Ehdr header;
    if (elf_kind(file->elf) != ELF_K_ELF || !gelf_getehdr(file->elf, &header))
        return describe_other_format(file);
    if (header.e_machine != __ehdr_start.e_machine || header.e_ident[EI_CLASS] != __ehdr_start.e_ident[EI_CLASS] ||
        header.e_ident[EI_DATA] != __ehdr_start.e_ident[EI_DATA]) {
        file->fault_kind = FAULT_MACHINE;
        file->machine = machine_name(&header);
        return OTHER_MACHINE;
    }
    unsigned system = header.e_ident[EI_OSABI];
    if (system != ELFOSABI_NONE && system != ELFOSABI_GNU && system != ELFOSABI_ARM_AEABI) {
        file->fault_kind = FAULT_MACHINE;
        file->machine = system == ELFOSABI_FREEBSD ? "FreeBSD" : "one that does not run Linux";
        return OTHER_MACHINE;
    }
    if (header.e_type != ET_DYN && header.e_type != ET_EXEC)
        return "it is not a shared object";
    file->has_sections = header.e_shoff != 0 && header.e_shnum != 0;
    file->is_executable = header.e_type == ET_EXEC;
    if (!lies_within(file, header.e_shoff, (uint64_t)header.e_shnum * header.e_shentsize))
        return CUT_SHORT;
    if (!read_segments(file, &header))
        return CUT_SHORT;
    return NULL;
}

elf_file elf_file_open(const char *path)
{
    elf_file file = {.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY),
                     .fault_kind = FAULT_DAMAGED};
    struct stat status;
    if (file.descriptor < 0 || fstat(file.descriptor, &status) != 0) {
        file.system_error = errno;
        return file;
    }
    file.stamp = file_stamp_of(&status);
    if (S_ISREG(status.st_mode))
        file.fault = read_headers(&file);
    else
        file.fault = "it is not a regular file";
    return file;
}

static void note_fault(elf_file *file, const char *fault)
{
    if (!file->fault)
        file->fault = fault;
}

bool elf_file_next(elf_file *file, record_section *found)
{
    size_t names;
    if (!file->elf)
        return false;
    if (elf_getshdrstrndx(file->elf, &names) != 0) {
        note_fault(file, CUT_SHORT);
        return false;
    }
    while ((file->section = elf_nextscn(file->elf, file->section))) {
        GElf_Shdr header;
        const char *name = NULL;
        if (gelf_getshdr(file->section, &header))
            name = elf_strptr(file->elf, names, header.sh_name);
        if (!name && names != SHN_UNDEF)
            note_fault(file, CUT_SHORT);
        if (!name || !starts_with(name, SECTION))
            continue;
        const Elf_Data *data = elf_rawdata(file->section, NULL);
        if (data && data->d_buf) {
            *found = (record_section){data->d_buf, data->d_size, header.sh_addr, name[strlen(SECTION)] != '\0'};
            return true;
        }
        note_fault(file, header.sh_type == SHT_NOBITS ? "it holds only debugging information" : CUT_SHORT);
    }
    return false;
}

bool elf_file_own_records(elf_file *file, record_section *found)
{
    while (elf_file_next(file, found))
        if (!found->linked)
            return true;
    return false;
}

/* Most modules have no such class, and then their relocations are never read. */
static bool may_hide_a_hook(const record_section *records)
{
    cursor in = {.next = records->bytes, .left = records->size};
    for (any_record record; records_next_of(&in, 1U << SHEAF_RECORD_CLASS, &record);)
        if (record.cls.version > 1 && !record.cls.migrate)
            return true;
    return false;
}

static void mark_if_hook(record_section *records, uint64_t address, size_t place)
{
    uint64_t offset = address - records->address;
    if (offset < place || offset >= records->size || records->size - offset < sizeof(void *))
        return;
    char *pointer = (char *)records->bytes + offset; /* libelf has read them into memory of its own */
    sheaf_record header;
    memcpy(&header, pointer - place, sizeof header);
    if (header.magic == SHEAF_RECORD_MAGIC && header.kind == SHEAF_RECORD_CLASS && header.size > place)
        pointer[0] |= 1;
}

/* The file is of this machine's kind. Both kinds of entry start as an ElfW(Rel) does. */
static bool mark_relocated(record_section *records, Elf_Scn *section, size_t entry_size)
{
    static const size_t places[] = {offsetof(sheaf_class_record, migrate), offsetof(sheaf_class_record, init),
                                    offsetof(sheaf_class_record, did_open), offsetof(sheaf_class_record, construct)};
    const Elf_Data *data = elf_rawdata(section, NULL);
    if (!data)
        return false;
    for (size_t at = 0; data->d_buf && at + entry_size <= data->d_size; at += entry_size) {
        ElfW(Rel) entry;
        memcpy(&entry, (const char *)data->d_buf + at, sizeof entry);
        for (size_t i = 0; entry.r_info != 0 && i < COUNT_OF(places); i++)
            mark_if_hook(records, entry.r_offset, places[i]);
    }
    return true;
}

/* Packed (RELR) relocations need no reading: they add to an address that is in the file. */
bool elf_file_mark_hooks(elf_file *file, record_section *records)
{
    if (file->fault)
        return false;
    if (!file->is_executable && !may_hide_a_hook(records)) /* a trial has to know which hooks its stand-in lacks */
        return true;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_ALLOC) || header.sh_size == 0)
            continue;
        if (header.sh_type != SHT_RELA && header.sh_type != SHT_REL)
            continue;
        if (!mark_relocated(records, section, header.sh_type == SHT_RELA ? sizeof(ElfW(Rela)) : sizeof(ElfW(Rel)))) {
            note_fault(file, CUT_SHORT);
            return false;
        }
    }
    return true;
}

static bool module_record_in(const char *bytes, size_t size, sheaf_module_record *found)
{
    const sheaf_record header = {.magic = SHEAF_RECORD_MAGIC, .kind = SHEAF_RECORD_MODULE};
    const size_t identity = offsetof(sheaf_module_record, url);
    const char *start = memmem(bytes, size, &header, offsetof(sheaf_record, size));
    if (!start || (size_t)(bytes + size - start) < identity)
        return false;
    *found = (sheaf_module_record){0};
    memcpy(found, start, identity);
    found->name[sizeof found->name - 1] = found->version[sizeof found->version - 1] = '\0';
    found->vendor[sizeof found->vendor - 1] = '\0';
    return found->name[0] != '\0';
}

bool elf_file_salvage_module(const elf_file *file, sheaf_module_record *found)
{
    char chunk[1 << 14];
    uint64_t end = MIN(file->stamp.size, MOST_SALVAGED);
    for (uint64_t at = 0; at < end; at += sizeof chunk - sizeof *found) { /* they overlap by a record */
        size_t size = MIN(sizeof chunk, end - at);
        if (!file_read_at(file->descriptor, at, chunk, size))
            return false;
        if (module_record_in(chunk, size, found))
            return true;
    }
    return false;
}

void elf_file_close(elf_file *file)
{
    elf_end(file->elf);
    file_close(file->descriptor);
}
