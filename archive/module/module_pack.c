/* A .sheafmod is a zip of a package's files, in the order of their names, without folders, dates or owners. */
#include "archive/container/container_entries.h"
#include "archive/zip/zip.h"
#include "base/file.h"
#include "loader/checksums.h"

#include <sheaf/catalog.h>

#include <fcntl.h>
#include <fnmatch.h>
#include <unistd.h>

#define SOURCES SHEAF_PACKAGE_SOURCES "/"

typedef struct packer {
    memory_arena arena;
    zip_writer *zip;
    uint64_t bytes, files;
} packer;

/* A key's second line begins with its algorithms in base64, whatever its comment says. */
static bool is_secret_key(int file)
{
    char start[256] = "";
    const char *line = pread(file, start, sizeof start - 1, 0) > 0 ? strchrnul(start, '\n') : "";
    return starts_with(start, "untrusted comment: ") &&
           (starts_with(line, "\nRWRTY0Iy") || starts_with(line, "\nRWQAAEIy"));
}

static bool add_file(packer *work, const char *name, const char *path, sheaf_error **error)
{
    if (work->arena.failed)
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
    work->bytes += (uint64_t)status.st_size;
    blob *content = blob_adopt_file(&system_allocator, file, &status, path, error);
    bool ok = content && ((work->bytes <= SHEAF_PACKED_MOST_BYTES && ++work->files <= SHEAF_PACKED_MOST_FILES) ||
                          fail(error, SHEAF_ERROR_LIMIT, "with %s, the package is past the limit of 1 GiB or %d files",
                               path, SHEAF_PACKED_MOST_FILES));
    if (ok && status.st_mode & S_IXUSR && !strstr(basename(name), ".so")) {
        ok = zip_writer_add(work->zip, name, S_IFREG | 0755, content, NULL, error);
    } else if (ok) { /* a shared object needs no such mark, and has it or not by chance */
        sink *entry_data = zip_writer_start(work->zip, name, true, error);
        ok = entry_data && blob_pour(content, entry_data, error);
    }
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

static bool add_folder(packer *work, const char *folder, const char *prefix, name_test *left_out, sheaf_error **error)
{
    file_list list = {0};
    bool ok = file_list_read(&list, folder, error);
    EACH (file, list.files)
        if (ok && !(left_out && left_out(file->name)))
            ok = package_file_check(file, folder, error) &&
                 add_file(work, arena_printf(&work->arena, "%s%s", prefix, file->name),
                          arena_printf(&work->arena, "%s/%s", folder, file->name), error);
    file_list_free(&list);
    return ok;
}

static bool add_module(packer *work, const sheaf_module_info *module, const char *sources, sheaf_error **error)
{
    bool is_signed = module->package[0] && package_is_signed(module->package);
    bool whole = is_signed || module->origin == SHEAF_ORIGIN_SOURCE;
    sheaf_error *cause = NULL;
    if (whole && sources)
        return fail(error, SHEAF_ERROR_USAGE, "cannot add sources to %s: %s", module->path,
                    is_signed ? "it is signed already; pack it first and then sign" : "it is made of its own");
    if (is_signed && !sheaf_package_verify(module->package, NULL, NULL, &cause))
        return fail_because(error, cause, "sign %s again before packing it", module->path);
    bool ok = module->package[0]
                  ? add_folder(work, module->path, "", whole ? NULL : is_source, error)
                  : add_file(work, arena_printf(&work->arena, "%s.so", module->name), module->path, error);
    return ok && (!sources || add_folder(work, sources, SOURCES, is_hidden_or_packed, error));
}

/* Asked before anything is written: the file is named after the module, and a faulty one's name may be anything. */
static bool check_module(const sheaf_module_info *module, sheaf_error **error)
{
    return (!module->fault[0] && module->origin != SHEAF_ORIGIN_HOST) ||
           fail(error, SHEAF_ERROR_DAMAGED, "cannot pack %s: %s", module->path,
                module->fault[0] ? module->fault : "it is a program, and not a module");
}

bool sheaf_package_pack(const char *module, const char *sources, const char *file, sheaf_error **error)
{
    const sheaf_module_info *info = sheaf_module_info_read(module, error);
    if (!info || !check_module(info, error)) {
        sheaf_module_info_unref(info);
        return false;
    }
    place target;
    const sheaf_save_options options = {.path = file};
    output out;
    output_start(&out, &system_allocator, &options, &target);
    packer work = {0};
    bool ok =
        ((place_find(&target, file) && place_look(&target)) || fail_errno(error, "cannot write %s", file)) &&
        (!target.exists || S_ISREG(target.status.st_mode) ||
         fail(error, SHEAF_ERROR_PROTECTED, "%s is there, and is not a plain file", file)) &&
        (work.zip = zip_writer_new(&out, error)) && add_module(&work, info, sources, error) &&
        zip_writer_finish(work.zip, error) && output_close(&out, error) &&
        (draft_install(target.folder, out.draft, target.name, true) || fail_errno(error, "cannot write %s", file));
    zip_writer_free(work.zip);
    output_free(&out);
    place_close(&target);
    arena_free(&work.arena);
    sheaf_module_info_unref(info);
    return ok;
}
