/* A package's list of checksums has one line for each file but itself and its signature, as `b2sum` prints it:
 * the BLAKE2b-512 in hexadecimal, two spaces, and the path inside the package. */
#include "loader/checksums.h"

#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    PIECE = 16 << 10
};

bool checksum_of(int file, checksum *sum)
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof sum->bytes);
    uint8_t piece[PIECE];
    off_t done = 0;
    for (;;) {
        ssize_t size = pread(file, piece, sizeof piece, done);
        if (size == 0)
            break;
        if (size < 0 && errno == EINTR)
            continue;
        if (size < 0)
            return false;
        crypto_generichash_update(&state, piece, (size_t)size);
        done += size;
    }
    return crypto_generichash_final(&state, sum->bytes, sizeof sum->bytes) == 0;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const package_file *)a)->name, ((const package_file *)b)->name);
}

void file_list_sort(file_list *list)
{
    if (list->files.count > 1)
        qsort(list->files.items, list->files.count, sizeof *list->files.items, by_name);
}

static bool add_unless_folder(tree_walker *walker, const struct stat *status)
{
    if (S_ISDIR(status->st_mode))
        return true;
    if (!walker->below_top[0]) { /* the top itself */
        errno = ENOTDIR;
        return false;
    }
    file_list *list = walker->context;
    package_file file = {.name = arena_strdup(&list->arena, walker->below_top), .mode = status->st_mode};
    if (!VECTOR_PUSH(&list->arena.allocator, list->files, file))
        list->arena.failed = true;
    return !list->arena.failed;
}

bool file_list_read(file_list *list, const char *folder, sheaf_error **error)
{
    tree_walker walker = {.visit = add_unless_folder, .context = list};
    if (!tree_walk(&walker, folder)) {
        if (list->arena.failed)
            return fail_memory(error);
        return fail_errno(error, "cannot read %s", walker.path);
    }
    file_list_sort(list);
    return true;
}

const package_file *file_list_find(const file_list *list, const char *name)
{
    const package_file wanted = {.name = name};
    return list->files.count ? bsearch(&wanted, list->files.items, list->files.count, sizeof wanted, by_name) : NULL;
}

void file_list_free(file_list *list)
{
    memory_free(&list->arena.allocator, list->files.items);
    arena_free(&list->arena);
}

bool package_file_check(const package_file *file, const char *folder, sheaf_error **error)
{
    if (!S_ISREG(file->mode))
        return fail(error, SHEAF_ERROR_DAMAGED, "%s holds %s, which is %s; a package may hold only plain files", folder,
                    file->name, S_ISLNK(file->mode) ? "a link" : "a special file");
    if (strpbrk(file->name, "\\\n\r"))
        return fail(error, SHEAF_ERROR_DAMAGED, "%s holds %s, whose name has a backslash or a line break; rename it",
                    folder, file->name);
    return true;
}

bool package_is_signed(const char *folder)
{
    char path[PATH_MAX + sizeof SHEAF_PACKAGE_SIGNATURE];
    snprintf(path, sizeof path, "%s/" SHEAF_PACKAGE_SIGNATURE, folder);
    return access(path, F_OK) == 0;
}

bool package_file_is_listed(const package_file *file)
{
    return !text_equal(file->name, SHEAF_PACKAGE_CHECKSUMS) && !text_equal(file->name, SHEAF_PACKAGE_SIGNATURE);
}

bool package_file_sum(memory_arena *arena, const char *folder, package_file *file, sheaf_error **error)
{
    const char *path = arena_printf(arena, "%s/%s", folder, file->name);
    if (arena->failed)
        return fail_memory(error);
    int opened = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (opened < 0)
        return fail_errno(error, "cannot read %s", path);
    bool ok = checksum_of(opened, &file->sum);
    file_close(opened);
    if (!ok)
        return fail_errno(error, "cannot read %s", path);
    return true;
}

static bool print_checksums(file_list *present, const char *folder, buffer *out, sheaf_error **error)
{
    if (!file_list_read(present, folder, error))
        return false;
    buffer_puts(out, ""); /* so that an empty list is a text too */
    EACH (file, present->files) {
        if (!package_file_check(file, folder, error) || !package_file_sum(&present->arena, folder, file, error))
            return false;
        if (!package_file_is_listed(file))
            continue;
        char digits[CHECKSUM_DIGITS + 1];
        sodium_bin2hex(digits, sizeof digits, file->sum.bytes, sizeof file->sum);
        buffer_printf(out, "%s  %s\n", digits, file->name);
    }
    if (out->failed)
        return fail_memory(error);
    return true;
}

char *sheaf_package_checksums(const char *folder, sheaf_error **error)
{
    file_list present = {0};
    buffer out = {.allocator = &system_allocator};
    bool ok = print_checksums(&present, folder, &out, error);
    file_list_free(&present);
    if (!ok) {
        buffer_free(&out);
        return NULL;
    }
    return out.bytes;
}
