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
    DIGITS = 2 * sizeof(checksum),
    PIECE = 16 << 10
};

bool checksum_of(int file, checksum *sum)
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof sum->bytes);
    uint8_t piece[PIECE];
    off_t done = 0;
    for (ssize_t size; (size = pread(file, piece, sizeof piece, done)) != 0; done += MAX(size, 0)) {
        if (size > 0)
            crypto_generichash_update(&state, piece, (size_t)size);
        else if (errno != EINTR)
            return false;
    }
    return crypto_generichash_final(&state, sum->bytes, sizeof sum->bytes) == 0;
}

/* ---- The files that are there ---- */

static int by_name(const void *a, const void *b)
{
    return strcmp(((const package_file *)a)->name, ((const package_file *)b)->name);
}

static void sort_files(file_list *list)
{
    if (list->files.count > 1)
        qsort(list->files.items, list->files.count, sizeof *list->files.items, by_name);
}

/* `prefix` is "" or ends in a slash. The folders that it holds join `pending`, in the same form. */
static bool read_level(file_list *list, const char *folder, const char *prefix, name_list *pending, sheaf_error **error)
{
    memory_arena *arena = &list->arena;
    name_list names;
    if (!tree_list(arena, AT_FDCWD, arena_printf(arena, "%s/%s.", folder, prefix), prefix, &names))
        return arena->failed ? fail_memory(error) : fail_errno(error, "cannot read %s/%s", folder, prefix);
    EACH (name, names) {
        const char *path = arena_printf(arena, "%s/%s", folder, *name);
        struct stat status;
        if (lstat(path, &status) != 0)
            return arena->failed ? fail_memory(error) : fail_errno(error, "cannot read %s", path);
        if (S_ISDIR(status.st_mode)
                ? !VECTOR_PUSH(&arena->allocator, *pending, arena_printf(arena, "%s/", *name))
                : !VECTOR_PUSH(&arena->allocator, list->files, (package_file){*name, status.st_mode, {{0}}}))
            return fail_memory(error);
    }
    return !arena->failed || fail_memory(error);
}

bool file_list_read(file_list *list, const char *folder, sheaf_error **error)
{
    name_list pending = {0};
    bool ok = (access(folder, F_OK) == 0 || fail_errno(error, "cannot read %s", folder)) &&
              read_level(list, folder, "", &pending, error);
    while (ok && pending.count > 0)
        ok = read_level(list, folder, pending.items[--pending.count], &pending, error);
    memory_free(&list->arena.allocator, pending.items);
    sort_files(list);
    return ok;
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
    return !strpbrk(file->name, "\\\n\r") ||
           fail(error, SHEAF_ERROR_DAMAGED, "%s holds %s, whose name has a backslash or a line break; rename it",
                folder, file->name);
}

static bool sum_file(memory_arena *arena, const char *folder, package_file *file, sheaf_error **error)
{
    const char *path = arena_printf(arena, "%s/%s", folder, file->name);
    if (arena->failed)
        return fail_memory(error);
    int opened = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    bool ok = opened >= 0 && checksum_of(opened, &file->sum);
    file_close(opened);
    return ok || fail_errno(error, "cannot read %s", path);
}

static bool is_covered(const package_file *file)
{
    return !text_equal(file->name, SHEAF_PACKAGE_CHECKSUMS) && !text_equal(file->name, SHEAF_PACKAGE_SIGNATURE);
}

char *sheaf_package_checksums(const char *folder, sheaf_error **error)
{
    file_list present = {0};
    buffer out = {.allocator = &system_allocator};
    bool ok = file_list_read(&present, folder, error);
    buffer_puts(&out, "");
    EACH (file, present.files) {
        char digits[DIGITS + 1];
        ok = ok && package_file_check(file, folder, error) && sum_file(&present.arena, folder, file, error);
        if (ok && is_covered(file))
            buffer_printf(&out, "%s  %s\n", sodium_bin2hex(digits, sizeof digits, file->sum.bytes, sizeof file->sum),
                          file->name);
    }
    file_list_free(&present);
    if (ok && (!out.failed || fail_memory(error)))
        return out.bytes;
    buffer_free(&out);
    return NULL;
}

/* ---- The files that were signed ---- */

bool package_is_signed(const char *folder)
{
    char path[PATH_MAX + sizeof SHEAF_PACKAGE_SIGNATURE];
    snprintf(path, sizeof path, "%s/" SHEAF_PACKAGE_SIGNATURE, folder);
    return access(path, F_OK) == 0;
}

static bool parse_list(const char *text, file_list *listed, sheaf_error **error)
{
    for (const char *end; *text; text = end + (*end != '\0')) {
        end = strchrnul(text, '\n');
        package_file file = {0};
        if (end - text <= DIGITS + 2 || text[DIGITS] != ' ' ||
            sodium_hex2bin(file.sum.bytes, sizeof file.sum, text, DIGITS, NULL, NULL, NULL) != 0)
            return fail(error, SHEAF_ERROR_UNTRUSTED,
                        "its " SHEAF_PACKAGE_CHECKSUMS " is not a list that b2sum printed");
        const char *name = text + DIGITS + 2;
        name += strncmp(name, "./", 2) == 0 ? 2 : 0;
        file.name = arena_strndup(&listed->arena, name, (size_t)(end - name));
        if (listed->arena.failed || !VECTOR_PUSH(&listed->arena.allocator, listed->files, file))
            return fail_memory(error);
    }
    sort_files(listed);
    return true;
}

static bool read_part(file_list *present, const char *folder, const char *name, buffer *out, sheaf_error **error)
{
    const package_file *file = file_list_find(present, name);
    if (!file || !S_ISREG(file->mode))
        return fail(error, SHEAF_ERROR_UNTRUSTED, "it is not signed: it has no file %s", name);
    const char *path = arena_printf(&present->arena, "%s/%s", folder, name);
    return present->arena.failed ? fail_memory(error) : file_read_whole(path, out, error);
}

static void note_change(buffer *changes, const char *name, const char *change)
{
    buffer_printf(changes, "%s%s %s", changes->size ? ", " : "", name, change);
}

static bool compare(const char *folder, file_list *present, const file_list *listed, sheaf_error **error)
{
    buffer changes = {.allocator = &present->arena.allocator};
    bool ok = true;
    EACH (file, present->files) {
        const package_file *promised = file_list_find(listed, file->name);
        if (!ok || !is_covered(file))
            continue;
        if (!promised)
            note_change(&changes, file->name, "was added");
        else if (!S_ISREG(file->mode) || ((ok = sum_file(&present->arena, folder, file, error)) &&
                                          memcmp(&file->sum, &promised->sum, sizeof file->sum) != 0))
            note_change(&changes, file->name, "differs");
    }
    EACH (promised, listed->files)
        if (!file_list_find(present, promised->name))
            note_change(&changes, promised->name, "is missing");
    if (changes.failed)
        ok = fail_memory(error);
    else if (changes.size > 0)
        ok = fail(error, SHEAF_ERROR_UNTRUSTED, "it has changed since it was signed: %s", buffer_text(&changes));
    buffer_free(&changes);
    return ok;
}

bool package_verify(const char *folder, const keyring *ring, file_list *listed, char signer[SHEAF_KEY_ID_SIZE],
                    sheaf_error **error)
{
    const sheaf_allocator *allocator = &listed->arena.allocator;
    file_list present = {.arena.allocator = *allocator};
    buffer signature = {.allocator = allocator}, sums = {.allocator = allocator};
    bool ok = file_list_read(&present, folder, error) &&
              read_part(&present, folder, SHEAF_PACKAGE_SIGNATURE, &signature, error) &&
              read_part(&present, folder, SHEAF_PACKAGE_CHECKSUMS, &sums, error) &&
              signature_check(ring, buffer_text(&signature), &sums, signer, error) &&
              parse_list(buffer_text(&sums), listed, error) && compare(folder, &present, listed, error);
    buffer_free(&sums);
    buffer_free(&signature);
    file_list_free(&present);
    return ok;
}

bool sheaf_package_verify(const char *folder, const char *const *keys, char signer[SHEAF_KEY_ID_SIZE],
                          sheaf_error **error)
{
    char unwanted[SHEAF_KEY_ID_SIZE];
    keyring ring = {0};
    file_list listed = {0};
    bool ok = (!keys || keyring_fill(&ring, &system_allocator, keys, error)) &&
              package_verify(folder, &ring, &listed, signer ? signer : unwanted, error);
    file_list_free(&listed);
    memory_free(&system_allocator, ring.keys);
    return ok;
}
