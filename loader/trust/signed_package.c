#include "loader/trust/signed_package.h"

#include "base/file.h"
#include "base/text.h"

#include <sodium.h>

/* loader/checksums.c describes the line. */
static bool parse_line(const char *line, const char *end, file_list *listed, sheaf_error **error)
{
    package_file file = {0};
    bool is_sound = end - line > CHECKSUM_DIGITS + 2 && line[CHECKSUM_DIGITS] == ' ';
    if (is_sound)
        is_sound = sodium_hex2bin(file.sum.bytes, sizeof file.sum, line, CHECKSUM_DIGITS, NULL, NULL, NULL) == 0;
    if (!is_sound)
        return fail(error, SHEAF_ERROR_UNTRUSTED, "its " SHEAF_PACKAGE_CHECKSUMS " is not a list that b2sum printed");
    const char *name = line + CHECKSUM_DIGITS + 2;
    if (starts_with(name, "./"))
        name += strlen("./");
    file.name = arena_strndup(&listed->arena, name, (size_t)(end - name));
    if (listed->arena.failed || !VECTOR_PUSH(&listed->arena.allocator, listed->files, file))
        return fail_memory(error);
    return true;
}

static bool parse_list(const char *text, file_list *listed, sheaf_error **error)
{
    while (*text) {
        const char *end = strchrnul(text, '\n');
        if (!parse_line(text, end, listed, error))
            return false;
        text = *end ? end + 1 : end;
    }
    file_list_sort(listed);
    return true;
}

static bool read_signing_file(file_list *present, const char *folder, const char *name, buffer *out,
                              sheaf_error **error)
{
    const package_file *file = file_list_find(present, name);
    if (!file || !S_ISREG(file->mode))
        return fail(error, SHEAF_ERROR_UNTRUSTED, "it is not signed: it has no file %s", name);
    const char *path = arena_printf(&present->arena, "%s/%s", folder, name);
    if (present->arena.failed)
        return fail_memory(error);
    return file_read_whole(path, out, error);
}

static void print_change(buffer *changes, const char *name, const char *change)
{
    buffer_printf(changes, "%s%s %s", changes->size ? ", " : "", name, change);
}

/* Fails if a file cannot be read; the files after that one are then not compared. */
static bool print_added_and_altered(const char *folder, file_list *present, const file_list *listed, buffer *changes,
                                    sheaf_error **error)
{
    EACH (file, present->files) {
        if (!package_file_is_listed(file))
            continue;
        const package_file *signed_file = file_list_find(listed, file->name);
        if (!signed_file) {
            print_change(changes, file->name, "was added");
            continue;
        }
        bool is_plain = S_ISREG(file->mode);
        if (is_plain && !package_file_sum(&present->arena, folder, file, error))
            return false;
        if (!is_plain || memcmp(&file->sum, &signed_file->sum, sizeof file->sum) != 0)
            print_change(changes, file->name, "differs");
    }
    return true;
}

static bool check_unchanged(const char *folder, file_list *present, const file_list *listed, sheaf_error **error)
{
    buffer changes = {.allocator = &present->arena.allocator};
    bool ok = print_added_and_altered(folder, present, listed, &changes, error);
    EACH (signed_file, listed->files)
        if (!file_list_find(present, signed_file->name))
            print_change(&changes, signed_file->name, "is missing");
    if (changes.failed)
        ok = fail_memory(error);
    else if (changes.size > 0)
        ok = fail(error, SHEAF_ERROR_UNTRUSTED, "it has changed since it was signed: %s", buffer_text(&changes));
    buffer_free(&changes);
    return ok;
}

/* Reads the list of checksums into `sums`, and checks its signature. */
static bool read_signed_list(const char *folder, file_list *present, const keyring *ring, buffer *sums,
                             char signer[SHEAF_KEY_ID_SIZE], sheaf_error **error)
{
    buffer signature = {.allocator = sums->allocator};
    bool ok = read_signing_file(present, folder, SHEAF_PACKAGE_SIGNATURE, &signature, error);
    if (ok)
        ok = read_signing_file(present, folder, SHEAF_PACKAGE_CHECKSUMS, sums, error);
    if (ok)
        ok = signature_check(ring, buffer_text(&signature), sums, signer, error);
    buffer_free(&signature);
    return ok;
}

bool package_verify(const char *folder, const keyring *ring, file_list *listed, char signer[SHEAF_KEY_ID_SIZE],
                    sheaf_error **error)
{
    const sheaf_allocator *allocator = &listed->arena.allocator;
    file_list present = {.arena.allocator = *allocator};
    buffer sums = {.allocator = allocator};
    bool ok = file_list_read(&present, folder, error);
    if (ok)
        ok = read_signed_list(folder, &present, ring, &sums, signer, error);
    if (ok)
        ok = parse_list(buffer_text(&sums), listed, error);
    if (ok)
        ok = check_unchanged(folder, &present, listed, error);
    buffer_free(&sums);
    file_list_free(&present);
    return ok;
}

bool sheaf_package_verify(const char *folder, const char *const *keys, char signer[SHEAF_KEY_ID_SIZE],
                          sheaf_error **error)
{
    char unwanted[SHEAF_KEY_ID_SIZE];
    keyring ring = {0};
    file_list listed = {0};
    bool ok = true;
    if (keys)
        ok = keyring_fill(&ring, &system_allocator, keys, error);
    if (ok)
        ok = package_verify(folder, &ring, &listed, signer ? signer : unwanted, error);
    file_list_free(&listed);
    memory_free(&system_allocator, ring.keys);
    return ok;
}
