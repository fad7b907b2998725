/* From a file to a description. */
#include "base/path.h"
#include "catalog/package.h"
#include "catalog/records/elf_file.h"

#include <errno.h>

static void note_refusal(module_description *module, int cause)
{
    char words[128];
    if (cause == ENOENT && module->info.package[0])
        info_fault(module, "the package has no code: %s is not there", module->info.file);
    else
        info_fault(module, "it cannot be read: %s", strerror_r(cause, words, sizeof words));
}

static void read_class_list(module_description *module)
{
    buffer records = {.allocator = &module->arena.allocator};
    sheaf_error *error = NULL;
    module->stamp = stamp_of_path(module->info.file);
    if (file_read_whole(module->info.file, &records, &error))
        info_parse(module, records.bytes, records.size);
    else
        note_refusal(module, sheaf_error_errno(error));
    module->arena.failed |= records.failed;
    sheaf_error_free(error);
    buffer_free(&records);
}

static void read_code(module_description *module, bool may_be_host)
{
    elf_file file = elf_file_open(module->info.file);
    record_section records;
    bool found = elf_file_own_records(&file, &records);
    module->stamp = file.stamp;
    if (file.system_error)
        note_refusal(module, file.system_error);
    else if (file.fault)
        info_fault(module, "%s", file.fault);
    else if (!found)
        info_fault(module, "it has no SHEAF_MODULE");
    else if (file.is_executable && may_be_host)
        module->info.origin = SHEAF_ORIGIN_HOST;
    else if (file.is_executable)
        info_fault(module, "it is a program, and not a shared object");
    if (found)
        info_parse(module, records.bytes, records.size);
    elf_file_close(&file);
}

module_description *info_read(const sheaf_allocator *allocator, const module_location *place)
{
    module_description *module = info_new(allocator, place);
    if (!module)
        return NULL;
    if (place->origin == SHEAF_ORIGIN_SOURCE)
        read_class_list(module);
    else
        read_code(module, place->rank == 0);
    if (!module->arena.failed)
        return module;
    sheaf_module_info_unref(&module->info);
    return NULL;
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
    module_description *module = arena.failed ? NULL : info_read(&system_allocator, &place);
    arena_free(&arena);
    if (module && module->info.name[0])
        return &module->info;
    if (module) {
        fail(error, SHEAF_ERROR_FOREIGN, "%s is not a module: %s", path, module->info.fault);
        sheaf_module_info_unref(&module->info);
    } else {
        fail_memory(error);
    }
    return NULL;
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
        buffer_add(&copy, records.bytes, records.size);
        if (copy.failed)
            fail_memory(error);
    }
    elf_file_close(&file);
    *size = copy.size;
    return copy.bytes;
}
