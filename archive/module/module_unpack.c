/* From a .sheafmod to a package. The zip's whole directory is judged before the first file is written. */
#include "archive/container/entry_set.h"
#include "archive/container/file_output.h"
#include "archive/zip/zip_entry.h"
#include "archive/zip/zip_read.h"
#include "base/file.h"
#include "loader/checksums.h"

#include <fcntl.h>
#include <unistd.h>

typedef struct module_unpacker {
    const char *subject;
    shared_blob *archive;
    entry_set entries;
    VECTOR(zip_entry_info) files;
    uint64_t bytes;
} module_unpacker;

static bool fail_limit(const module_unpacker *unpacker, sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_LIMIT, "%s is past the limit of 1 GiB or %d files for a packed module",
                unpacker->subject, SHEAF_PACKED_MOST_FILES);
}

static bool add_entry(module_unpacker *unpacker, const zip_entry_info *info, sheaf_error **error)
{
    size_t length = strlen(info->name);
    const char *name = arena_strndup(&unpacker->entries.arena, info->name, length - (info->name[length - 1] == '/'));
    if (unpacker->entries.arena.failed)
        return fail_memory(error);
    if (!entries_add(&unpacker->entries, name, info->mode, unpacker->subject, error))
        return false;
    if (S_ISDIR(info->mode))
        return true;
    if (info->size > SHEAF_PACKED_MOST_BYTES - unpacker->bytes)
        return fail_limit(unpacker, error);
    unpacker->bytes += info->size;
    if (!package_file_check(&(package_file){.name = name, .mode = info->mode}, unpacker->subject, error))
        return false;
    if (!VECTOR_PUSH(&system_allocator, unpacker->files, *info))
        return fail_memory(error);
    return true;
}

static bool add_entries(module_unpacker *unpacker, zip_reader *reader, sheaf_error **error)
{
    if (zip_reader_count(reader) > SHEAF_PACKED_MOST_FILES)
        return fail_limit(unpacker, error);
    for (uint64_t i = 0; i < zip_reader_count(reader); i++) {
        zip_entry_info info;
        if (!zip_reader_next(reader, &unpacker->entries.arena, &info, error))
            return false;
        if (!add_entry(unpacker, &info, error))
            return false;
    }
    return true;
}

static bool read_directory(module_unpacker *unpacker, sheaf_error **error)
{
    char magic[2] = {0};
    if (blob_size(unpacker->archive) >= sizeof magic && !blob_read(unpacker->archive, 0, magic, sizeof magic, error))
        return false;
    if (memcmp(magic, "PK", sizeof magic) != 0)
        return fail(error, SHEAF_ERROR_FOREIGN, "%s is not a packed module; \"sheaf pack\" makes one",
                    unpacker->subject);
    zip_reader *reader = zip_reader_open(&system_allocator, unpacker->archive, unpacker->subject, error);
    if (!reader)
        return false;
    bool ok = add_entries(unpacker, reader, error);
    zip_reader_close(reader);
    return ok;
}

static bool write_new_file(const char *path, mode_t mode, shared_blob *content, sheaf_error **error)
{
    int file = open(path, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, mode & S_IXUSR ? 0755 : 0644);
    if (file < 0)
        return fail_errno(error, "cannot write %s", path);
    const sheaf_save_options options = {.path = path};
    file_output out;
    output_start(&out, &system_allocator, &options, NULL);
    out.file = file;
    bool ok = blob_stream(content, &out.in, error);
    if (ok)
        ok = output_close(&out, error);
    output_free(&out);
    return ok;
}

static bool extract(module_unpacker *unpacker, const zip_entry_info *info, const char *folder, sheaf_error **error)
{
    memory_arena *arena = &unpacker->entries.arena;
    const char *path = arena_printf(arena, "%s/%s", folder, info->name);
    const char *above = arena_strndup(arena, path, (size_t)(basename(path) - path));
    if (arena->failed)
        return fail_memory(error);
    shared_blob *content = zip_entry_open(unpacker->archive, info, false, unpacker->subject, error);
    if (!content)
        return false;
    bool ok = file_make_folders(above, ACCESSPERMS, error);
    if (ok)
        ok = write_new_file(path, info->mode, content, error);
    blob_unref(content);
    return ok;
}

static bool extract_all(module_unpacker *unpacker, const char *folder, bool durable, sheaf_error **error)
{
    EACH (info, unpacker->files)
        if (!extract(unpacker, info, folder, error))
            return false;
    if (durable && !tree_sync(AT_FDCWD, folder))
        return fail_errno(error, "cannot write %s", folder);
    return true;
}

static bool check_archive(const module_unpacker *unpacker, int file, struct stat *status, sheaf_error **error)
{
    if (file < 0 || fstat(file, status) != 0)
        return fail_errno(error, "cannot read %s", unpacker->subject);
    if (!S_ISREG(status->st_mode))
        return fail(error, SHEAF_ERROR_FOREIGN, "%s is not a plain file", unpacker->subject);
    if (status->st_size > SHEAF_PACKED_MOST_BYTES)
        return fail_limit(unpacker, error);
    return true;
}

static bool open_archive(module_unpacker *unpacker, const char *path, sheaf_error **error)
{
    struct stat status = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (!check_archive(unpacker, file, &status, error)) {
        file_close(file);
        return false;
    }
    unpacker->archive = blob_adopt_file(&system_allocator, file, &status, path, error);
    return unpacker->archive != NULL;
}

static bool unpack(module_unpacker *unpacker, const char *file, const char *folder, bool durable, sheaf_error **error)
{
    if (!open_archive(unpacker, file, error))
        return false;
    if (!read_directory(unpacker, error))
        return false;
    if (mkdir(folder, ACCESSPERMS) != 0)
        return fail_errno(error, "cannot make the folder %s", folder);
    if (extract_all(unpacker, folder, durable, error))
        return true;
    tree_remove(AT_FDCWD, folder);
    return false;
}

bool sheaf_package_unpack(const char *file, const char *folder, bool durable, sheaf_error **error)
{
    module_unpacker unpacker = {.subject = file};
    bool ok = unpack(&unpacker, file, folder, durable, error);
    memory_free(&system_allocator, unpacker.files.items);
    entries_free(&unpacker.entries);
    blob_unref(unpacker.archive);
    return ok;
}
