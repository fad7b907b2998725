/* The targets that read a module's files: its shared object, and its packed form. */
#include "base/text.h"
#include "base/tree.h"
#include "catalog/records/dynamic_section.h"
#include "catalog/scan/name_hashes.h"
#include "tests/fuzz/sandbox.h"
#include "tests/fuzz/targets.h"

#include <link.h>
#include <unistd.h>

/* What dlopen needs in order not to crash, read here without libelf. */
static void check_segments(const uint8_t *bytes, size_t size)
{
    sheaf_error *error = NULL;
    ElfW(Ehdr) header;
    REQUIRE(size >= sizeof header);
    memcpy(&header, bytes, sizeof header);
    for (size_t i = 0; i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        REQUIRE(header.e_phoff <= size && (i + 1) * sizeof segment <= size - header.e_phoff);
        memcpy(&segment, bytes + header.e_phoff + i * sizeof segment, sizeof segment);
        if (segment.p_type == PT_LOAD && segment.p_filesz > 0)
            REQUIRE(segment.p_offset <= size && segment.p_filesz <= size - segment.p_offset);
    }
}

static void check_scanning(const char *path, const sheaf_module_info *module)
{
    sheaf_error *error = NULL;
    memory_arena arena = {0};
    file_stamp stamp;
    name_hashes names = names_in_file(&arena, path, SHEAF_ORIGIN_FILE, &stamp);
    uint32_t wanted = name_hash(NAME_OF_MODULE, module->name, strlen(module->name));
    bool is_found = false;
    for (size_t i = 0; i < names.count; i++)
        is_found |= names.hashes[i] == wanted;
    REQUIRE(is_found);
    arena_free(&arena);
}

static void check_class_list(const char *path, const sheaf_module_info *module)
{
    sheaf_error *error = NULL;
    size_t size;
    void *records = sheaf_class_list_read(path, &size, &error);
    REQUIRE(records);
    const sheaf_module_info *listed = sheaf_module_info_parse(records, size, &error);
    REQUIRE(listed && !listed->fault[0]);
    REQUIRE(text_equal(listed->name, module->name) && listed->class_count == module->class_count);
    sheaf_module_info_unref(listed);
    free(records);
}

static void check_dynamic_section(const char *path)
{
    sheaf_error *error = NULL;
    memory_arena arena = {0};
    dynamic_section section;
    dynamic_section_read(&arena, path, true, &section);
    symbols_strike_defined(&arena, &section.symbols, path);
    REQUIRE(!arena.failed);
    arena_free(&arena);
}

/* A module with a fault counts as accepted, as the seeds have one on another kind of machine. */
bool fuzz_elf(const uint8_t *bytes, size_t size)
{
    sheaf_error *error = NULL;
    char path[32];
    int file = file_in_memory(bytes, size, path);
    const sheaf_module_info *module = sheaf_module_info_read(path, &error);
    bool is_module = module != NULL;
    if (!module)
        check_refusal(&error);
    if (module && !module->fault[0]) {
        check_segments(bytes, size);
        check_scanning(path, module);
        check_class_list(path, module);
        check_dynamic_section(path);
    } else {
        free(sheaf_class_list_read(path, &(size_t){0}, NULL));
    }
    sheaf_module_info_unref(module);
    close(file);
    return is_module;
}

static bool is_plain(tree_walker *walker, const struct stat *status)
{
    (void)walker;
    bool is_special = status->st_mode & (S_ISUID | S_ISVTX);
    return !is_special && (S_ISDIR(status->st_mode) || (S_ISREG(status->st_mode) && status->st_nlink == 1));
}

bool fuzz_unpack(const uint8_t *bytes, size_t size)
{
    sheaf_error *error = NULL;
    char path[32];
    int file = file_in_memory(bytes, size, path);
    fuzz_sandbox sandbox = sandbox_new();
    bool unpacked = sheaf_package_unpack(path, sandbox.inside, false, &error);
    if (unpacked) {
        REQUIRE(tree_walk(&(tree_walker){.visit = is_plain}, sandbox.inside));
        char *checksums = sheaf_package_checksums(sandbox.inside, &error);
        REQUIRE(checksums);
        free(checksums);
    } else {
        check_refusal(&error);
        REQUIRE(access(sandbox.inside, F_OK) != 0);
    }
    sandbox_check_and_remove(&sandbox);
    close(file);
    return unpacked;
}
