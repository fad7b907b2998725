/* From a file, or from records in memory, to a description. */
#include "base/path.h"
#include "catalog/package.h"
#include "catalog/records/elf_file.h"
#include "catalog/records/parser.h"

#include <errno.h>

static void note_unreadable(module_description *module, int cause)
{
    char words[128];
    struct stat link;
    bool has_no_code = cause == ENOENT && module->info.package[0] && lstat(module->info.file, &link) != 0;
    module->fault_kind = has_no_code ? FAULT_NO_CODE : FAULT_UNREADABLE;
    if (has_no_code)
        description_fault(module, "the package has no code: %s is not there", module->info.file);
    else
        description_fault(module, "it cannot be read: %s", strerror_r(cause, words, sizeof words));
}

static void read_class_list(module_description *module)
{
    buffer records = {.allocator = &module->arena.allocator};
    sheaf_error *error = NULL;
    module->stamp = stamp_of_path(module->info.file);
    if (file_read_whole(module->info.file, &records, &error))
        description_parse(module, records.bytes, records.size, RECORDS_OF_CLASS_LIST);
    else
        note_unreadable(module, sheaf_error_errno(error));
    module->arena.failed |= records.failed;
    sheaf_error_free(error);
    buffer_free(&records);
}

static void note_file_fault(module_description *module, const elf_file *file)
{
    module->fault_kind = file->fault_kind;
    if (file->machine)
        description_fault(module, "%s: %s, and this is %s", file->fault, file->machine, sheaf_architecture());
    else
        description_fault(module, "%s", file->fault);
}

static void note_no_records(module_description *module, const elf_file *file)
{
    sheaf_module_record salvaged;
    bool is_stripped = !file->has_sections && elf_file_salvage_module(file, &salvaged);
    module->fault_kind = is_stripped ? FAULT_STRIPPED : FAULT_NO_MODULE;
    description_fault(module, is_stripped ? "its section headers were stripped, and its declarations are found by them"
                                          : "it has no SHEAF_MODULE");
}

static void read_code(module_description *module, bool may_be_host)
{
    elf_file file = elf_file_open(module->info.file);
    record_section records;
    bool found = elf_file_own_records(&file, &records);
    if (found)
        elf_file_mark_hooks(&file, &records);
    module->stamp = file.stamp;
    if (file.system_error)
        note_unreadable(module, file.system_error);
    else if (file.fault)
        note_file_fault(module, &file);
    else if (!found)
        note_no_records(module, &file);
    else if (file.is_executable && may_be_host)
        module->info.origin = SHEAF_ORIGIN_HOST;
    else if (file.is_executable)
        description_fault(module, "it is a program, and not a shared object");
    if (found)
        description_parse(module, records.bytes, records.size, RECORDS_OF_CODE);
    elf_file_close(&file);
}

module_description *description_read(const sheaf_allocator *allocator, const module_location *place)
{
    module_description *module = description_new(allocator, place);
    if (!module)
        return NULL;
    if (place->origin == SHEAF_ORIGIN_SOURCE)
        read_class_list(module);
    else
        read_code(module, place->rank == 0);
    return description_finish(module);
}

static module_description *describe_records(const sheaf_allocator *allocator, const module_location *place,
                                            const void *records, size_t size, record_source source)
{
    module_description *module = description_new(allocator, place);
    if (!module)
        return NULL;
    description_parse(module, records, size, source);
    return description_finish(module);
}

module_description *description_from_records(const sheaf_allocator *allocator, const module_location *place,
                                             const void *records, size_t size)
{
    return describe_records(allocator, place, records, size, RECORDS_OF_CODE);
}

/* Takes the description, which is NULL if memory ran out, and refuses one that names no module. */
static const sheaf_module_info *require_module(module_description *module, const char *subject, sheaf_error **error)
{
    if (!module) {
        fail_memory(error);
        return NULL;
    }
    if (!module->info.name[0]) {
        bool may_be_one = module->fault_kind == FAULT_UNREADABLE || module->fault_kind == FAULT_MACHINE ||
                          module->fault_kind == FAULT_STRIPPED;
        fail(error, SHEAF_ERROR_FOREIGN, "%s %s: %s", subject, may_be_one ? "cannot be used" : "is not a module",
             module->info.fault);
        sheaf_module_info_unref(&module->info);
        return NULL;
    }
    return &module->info;
}

const sheaf_module_info *sheaf_module_info_parse(const void *records, size_t size, sheaf_error **error)
{
    module_location nowhere = {.origin = SHEAF_ORIGIN_FILE};
    module_description *module = describe_records(&system_allocator, &nowhere, records, size, RECORDS_OF_CLASS_LIST);
    return require_module(module, "the class list", error);
}

const sheaf_module_info *sheaf_module_info_read(const char *path, sheaf_error **error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        fail_errno(error, "cannot read %s", path);
        return NULL;
    }
    memory_arena arena = {0};
    module_location place = {.path = path_trimmed(&arena, path), .file = path_absolute(&arena, path)};
    if (S_ISDIR(status.st_mode)) {
        package_code code = package_find_code(&arena, place.file);
        place = (module_location){.path = place.path, .package = place.file, .file = code.file, .origin = code.origin};
    }
    module_description *module = NULL;
    if (!arena.failed)
        module = description_read(&system_allocator, &place);
    arena_free(&arena);
    return require_module(module, path, error);
}

void *sheaf_class_list_read(const char *shared_object, size_t *size, sheaf_error **error)
{
    elf_file file = elf_file_open(shared_object);
    record_section records;
    buffer copy = {.allocator = &system_allocator};
    if (file.system_error) {
        errno = file.system_error;
        fail_errno(error, "cannot read %s", shared_object);
    } else if (!elf_file_own_records(&file, &records)) {
        fail(error, SHEAF_ERROR_FOREIGN, "%s is not a module: %s", shared_object,
             file.fault ? file.fault : "it has no SHEAF_MODULE");
    } else {
        sheaf_record mark = {SHEAF_RECORD_MAGIC, SHEAF_RECORD_CLASS_LIST, sizeof mark};
        if (elf_file_mark_hooks(&file, &records))
            buffer_add(&copy, &mark, sizeof mark);
        buffer_add(&copy, records.bytes, records.size);
        if (copy.failed)
            fail_memory(error);
    }
    elf_file_close(&file);
    *size = copy.size;
    return copy.bytes;
}
