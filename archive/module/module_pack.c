/* A .sheafmod is a zip of a package's files, in the order of their names, without folders, dates or owners. */
#include "archive/zip/zip_write.h"
#include "base/file.h"
#include "base/text.h"
#include "loader/checksums.h"

#include <sheaf/catalog.h>

#include <fcntl.h>
#include <fnmatch.h>
#include <unistd.h>

#define SOURCES SHEAF_PACKAGE_SOURCES "/"

typedef struct module_packer {
    memory_arena arena;
    zip_writer *zip;
    uint64_t bytes, files;
} module_packer;

/* A key's second line begins with its algorithms in base64, whatever its comment says. */
static bool is_secret_key(int file)
{
    char start[256] = "";
    if (pread(file, start, sizeof start - 1, 0) <= 0)
        return false;
    const char *line = strchrnul(start, '\n');
    return starts_with(start, "untrusted comment: ") &&
           (starts_with(line, "\nRWRTY0Iy") || starts_with(line, "\nRWQAAEIy"));
}

static bool add_content(module_packer *packer, const char *name, const char *path, const struct stat *status,
                        shared_blob *content, sheaf_error **error)
{
    packer->bytes += (uint64_t)status->st_size;
    packer->files++;
    if (packer->bytes > SHEAF_PACKED_MOST_BYTES || packer->files > SHEAF_PACKED_MOST_FILES)
        return fail(error, SHEAF_ERROR_LIMIT, "with %s, the package is past the limit of 1 GiB or %d files", path,
                    SHEAF_PACKED_MOST_FILES);
    /* A shared object need not be executable, and is so or not by chance. */
    if (status->st_mode & S_IXUSR && !strstr(basename(name), ".so"))
        return zip_writer_add(packer->zip, name, S_IFREG | 0755, content, NULL, error);
    sink *out = zip_writer_start(packer->zip, name, true, error);
    if (!out)
        return false;
    return blob_stream(content, out, error);
}

static bool add_file(module_packer *packer, const char *name, const char *path, sheaf_error **error)
{
    if (packer->arena.failed)
        return fail_memory(error);
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0 || fstat(file, &status) != 0) {
        file_close(file);
        return fail_errno(error, "cannot read %s", path);
    }
    if (is_secret_key(file)) {
        file_close(file);
        return fail(error, SHEAF_ERROR_PROTECTED, "%s is a secret key, which must not be published; keep it elsewhere",
                    path);
    }

    shared_blob *content = blob_adopt_file(&system_allocator, file, &status, path, error);
    if (!content)
        return false;
    bool ok = add_content(packer, name, path, &status, content, error);
    blob_unref(content);
    return ok;
}

typedef bool name_test(const char *name);

static bool is_source(const char *name)
{
    return starts_with(name, SOURCES);
}

static bool is_hidden_or_packed(const char *name)
{
    return name[0] == '.' || strstr(name, "/.") || fnmatch("*." SHEAF_PACKED_EXTENSION, name, 0) == 0;
}

static bool add_listed(module_packer *packer, const file_list *list, const char *folder, const char *prefix,
                       name_test *left_out, sheaf_error **error)
{
    EACH (file, list->files) {
        if (left_out && left_out(file->name))
            continue;
        if (!package_file_check(file, folder, error))
            return false;
        const char *name = arena_printf(&packer->arena, "%s%s", prefix, file->name);
        const char *path = arena_printf(&packer->arena, "%s/%s", folder, file->name);
        if (!add_file(packer, name, path, error))
            return false;
    }
    return true;
}

/* `prefix` goes before the names in the zip. `left_out` may be NULL. */
static bool add_folder(module_packer *packer, const char *folder, const char *prefix, name_test *left_out,
                       sheaf_error **error)
{
    file_list list = {0};
    bool ok = file_list_read(&list, folder, error);
    if (ok)
        ok = add_listed(packer, &list, folder, prefix, left_out, error);
    file_list_free(&list);
    return ok;
}

static bool add_module(module_packer *packer, const sheaf_module_info *module, const char *sources, sheaf_error **error)
{
    bool is_signed = module->package[0] && package_is_signed(module->package);
    bool as_it_is = is_signed || module->origin == SHEAF_ORIGIN_SOURCE;
    sheaf_error *cause = NULL;
    if (as_it_is && sources)
        return fail(error, SHEAF_ERROR_USAGE, "cannot add sources to %s: %s", module->path,
                    is_signed ? "it is signed already; pack it first and then sign" : "it is made of its own");
    if (is_signed && !sheaf_package_verify(module->package, NULL, NULL, &cause))
        return fail_because(error, cause, "sign %s again before packing it", module->path);
    bool ok;
    if (module->package[0])
        ok = add_folder(packer, module->path, "", as_it_is ? NULL : is_source, error);
    else
        ok = add_file(packer, arena_printf(&packer->arena, "%s.so", module->name), module->path, error);
    if (!ok)
        return false;
    if (!sources)
        return true;
    return add_folder(packer, sources, SOURCES, is_hidden_or_packed, error);
}

/* Asked before anything is written: the file is named after the module, and a faulty one's name may be anything. */
static bool check_module(const sheaf_module_info *module, sheaf_error **error)
{
    if (module->fault[0] || module->origin == SHEAF_ORIGIN_HOST)
        return fail(error, SHEAF_ERROR_DAMAGED, "cannot pack %s: %s", module->path,
                    module->fault[0] ? module->fault : "it is a program, and not a module");
    return true;
}

static bool find_destination(file_location *destination, const char *file, sheaf_error **error)
{
    if (!location_find(destination, file))
        return fail_errno(error, "cannot write %s", file);
    if (!location_stat(destination))
        return fail_errno(error, "cannot write %s", file);
    if (destination->exists && !S_ISREG(destination->status.st_mode))
        return fail(error, SHEAF_ERROR_PROTECTED, "%s is there, and is not a plain file", file);
    return true;
}

static bool write_zip(file_output *out, const sheaf_module_info *module, const char *sources, sheaf_error **error)
{
    module_packer packer = {.zip = zip_writer_new(out, error)};
    if (!packer.zip)
        return false;
    bool ok = add_module(&packer, module, sources, error);
    if (ok)
        ok = zip_writer_finish(packer.zip, error);
    zip_writer_free(packer.zip);
    arena_free(&packer.arena);
    return ok;
}

static bool install_zip(file_output *out, sheaf_error **error)
{
    if (!output_close(out, error))
        return false;
    return output_install(out, SWAP_OVER_FILE, error);
}

static bool pack(const sheaf_module_info *module, const char *sources, const char *file, sheaf_error **error)
{
    if (!check_module(module, error))
        return false;
    file_location destination;
    const sheaf_save_options options = {.path = file};
    file_output out;
    output_start(&out, &system_allocator, &options, &destination);
    bool ok = find_destination(&destination, file, error);
    if (ok)
        ok = write_zip(&out, module, sources, error);
    if (ok)
        ok = install_zip(&out, error);
    output_free(&out);
    location_close(&destination);
    return ok;
}

bool sheaf_package_pack(const char *module, const char *sources, const char *file, sheaf_error **error)
{
    const sheaf_module_info *info = sheaf_module_info_read(module, error);
    if (!info)
        return false;
    bool ok = pack(info, sources, file, error);
    sheaf_module_info_unref(info);
    return ok;
}
