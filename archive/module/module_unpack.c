/* From a .sheafmod to a package. The zip's whole directory is judged before the first file is written. */
#include "archive/container/container_entries.h"
#include "archive/zip/zip.h"
#include "base/file.h"
#include "loader/checksums.h"

#include <fcntl.h>
#include <unistd.h>

typedef struct unpacker {
    const char *title;
    blob *archive;
    entry_set entries;
    VECTOR(zip_record) files;
    uint64_t bytes;
} unpacker;

static bool fail_limit(const unpacker *work, sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_LIMIT, "%s is past the limit of 1 GiB or %d files for a packed module", work->title,
                SHEAF_PACKED_MOST_FILES);
}

static bool admit(unpacker *work, const zip_record *record, sheaf_error **error)
{
    size_t length = strlen(record->name);
    const char *name = arena_strndup(&work->entries.arena, record->name, length - (record->name[length - 1] == '/'));
    if (work->entries.arena.failed)
        return fail_memory(error);
    if (!entries_add(&work->entries, name, record->mode, work->title, error))
        return false;
    if (S_ISDIR(record->mode))
        return true;
    if (record->size > SHEAF_PACKED_MOST_BYTES - work->bytes)
        return fail_limit(work, error);
    work->bytes += record->size;
    return package_file_check(&(package_file){.name = name, .mode = record->mode}, work->title, error) &&
           (VECTOR_PUSH(&system_allocator, work->files, *record) || fail_memory(error));
}

static bool read_directory(unpacker *work, sheaf_error **error)
{
    char magic[2];
    if (blob_size(work->archive) < sizeof magic || !blob_read(work->archive, 0, magic, sizeof magic, error) ||
        memcmp(magic, "PK", sizeof magic) != 0)
        return fail(error, SHEAF_ERROR_FOREIGN, "%s is not a packed module; \"sheaf pack\" makes one", work->title);
    zip_reader *reader = zip_reader_open(&system_allocator, work->archive, work->title, error);
    bool ok = reader && (zip_reader_count(reader) <= SHEAF_PACKED_MOST_FILES || fail_limit(work, error));
    for (uint64_t i = 0; ok && i < zip_reader_count(reader); i++) {
        zip_record record;
        ok = zip_reader_next(reader, &work->entries.arena, &record, error) && admit(work, &record, error);
    }
    zip_reader_close(reader);
    return ok;
}

static bool extract(unpacker *work, const zip_record *record, const char *folder, sheaf_error **error)
{
    memory_arena *arena = &work->entries.arena;
    const char *path = arena_printf(arena, "%s/%s", folder, record->name);
    const char *above = arena_strndup(arena, path, (size_t)(basename(path) - path));
    if (arena->failed)
        return fail_memory(error);
    const sheaf_save_options options = {.path = path};
    output out;
    output_start(&out, &system_allocator, &options, NULL);
    blob *content = zip_entry_open(work->archive, record, false, work->title, error);
    bool ok = content && file_make_folders(above, ACCESSPERMS, error);
    if (ok)
        out.file = open(path, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, record->mode & S_IXUSR ? 0755 : 0644);
    ok = ok && (out.file >= 0 || fail_errno(error, "cannot write %s", path)) && blob_pour(content, &out.in, error) &&
         output_close(&out, error);
    output_free(&out);
    blob_unref(content);
    return ok;
}

static bool extract_all(unpacker *work, const char *folder, bool durable, sheaf_error **error)
{
    if (mkdir(folder, ACCESSPERMS) != 0)
        return fail_errno(error, "cannot make the folder %s", folder);
    bool ok = true;
    EACH (record, work->files)
        ok = ok && extract(work, record, folder, error);
    ok = ok && (!durable || tree_sync(AT_FDCWD, folder) || fail_errno(error, "cannot write %s", folder));
    if (!ok)
        tree_remove(AT_FDCWD, folder);
    return ok;
}

bool sheaf_package_unpack(const char *file, const char *folder, bool durable, sheaf_error **error)
{
    unpacker work = {.title = file};
    struct stat status;
    int opened = open(file, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (opened < 0 || fstat(opened, &status) != 0)
        fail_errno(error, "cannot read %s", file);
    else if (!S_ISREG(status.st_mode))
        fail(error, SHEAF_ERROR_FOREIGN, "%s is not a plain file", file);
    else if (status.st_size > SHEAF_PACKED_MOST_BYTES)
        fail_limit(&work, error);
    else {
        work.archive = blob_adopt_file(&system_allocator, opened, &status, file, error);
        opened = -1;
    }
    file_close(opened);
    bool ok = work.archive && read_directory(&work, error) && extract_all(&work, folder, durable, error);
    memory_free(&system_allocator, work.files.items);
    entries_free(&work.entries);
    blob_unref(work.archive);
    return ok;
}
