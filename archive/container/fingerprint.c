#include "archive/container/fingerprint.h"

#include "archive/binary/binary.h"
#include "archive/container/container_source.h"
#include "archive/folder/folder_read.h"
#include "base/digest.h"
#include "base/text.h"

#include <errno.h>

static uint64_t fingerprint_of_entry(const char *name, uint64_t size, uint64_t checksum)
{
    const uint64_t parts[] = {digest_number(digest_of_memory(name, strlen(name))), size, checksum};
    return digest_number(digest_of_memory(parts, sizeof parts));
}

uint64_t fingerprint_of_zip_entry(const char *name, const zip_entry_info *info)
{
    if (S_ISDIR(info->mode) || name_is_ignored_in_zip(name))
        return 0;
    return fingerprint_of_entry(name, info->size, info->crc);
}

static bool fingerprint_of_blob(shared_blob *content, uint64_t *fingerprint, sheaf_error **error)
{
    content_digest digest;
    if (!digest_of_blob(content, &digest, NULL, error))
        return false;
    *fingerprint = digest_number(digest);
    return true;
}

/* Takes the reference to `content`. */
static bool add_file(const char *name, shared_blob *content, uint64_t *fingerprint, sheaf_error **error)
{
    uint64_t checksum = 0;
    bool ok;
    if (text_equal(name, ENTRY_OBJECTS))
        ok = binary_fingerprint(content, &checksum, error);
    else
        ok = fingerprint_of_blob(content, &checksum, error);
    *fingerprint += fingerprint_of_entry(name, blob_size(content), checksum);
    blob_unref(content);
    return ok;
}

bool fingerprint_of_folder(const sheaf_allocator *allocator, int folder, const char *path,
                           const entry_set *already_read, uint64_t *fingerprint, sheaf_error **error)
{
    static const char *const names[] = {ENTRY_MANIFEST, ENTRY_OBJECTS, ENTRY_TEXT, ENTRY_PREVIEW};
    *fingerprint = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const container_entry *read = already_read ? entries_find(already_read, names[i]) : NULL;
        shared_blob *content = read ? blob_ref(read->content) : NULL;
        if (!content && !folder_read_entry(allocator, folder, path, names[i], &content, error))
            return false;
        if (content && !add_file(names[i], content, fingerprint, error))
            return false;
    }
    return true;
}

static bool fingerprint_of_zip(container *source, uint64_t *fingerprint, sheaf_error **error)
{
    if (!container_list(source, error))
        return false;
    *fingerprint = 0;
    EACH (slot, source->entries.all) {
        const container_entry *entry = *slot;
        if (entry->mode)
            *fingerprint += fingerprint_of_zip_entry(entry->name, &source->zip_directory.items[entry->zip_index]);
    }
    return true;
}

bool fingerprint_of_container(container *source, uint64_t *fingerprint, sheaf_error **error)
{
    if (source->folder >= 0)
        return fingerprint_of_folder(&source->allocator, source->folder, source->path, &source->own_files, fingerprint,
                                     error);
    if (source->file_form & SHEAF_SAVE_ZIP)
        return fingerprint_of_zip(source, fingerprint, error);
    return fingerprint_of_blob(source->file_bytes, fingerprint, error);
}

/* Any XML passes for a bare text until it is parsed. */
static bool starts_as_sheaf_text(shared_blob *text)
{
    char start[4096] = "";
    if (!blob_read_unchecked(text, 0, start, MIN(blob_size(text), sizeof start - 1), NULL))
        return false;
    const char *root = strstr(start, "<sheaf");
    return root && strspn(root + strlen("<sheaf"), " \t\r\n") > 0;
}

static bool probe_container(container *source, file_probe *probe, sheaf_error **error)
{
    if (source->file_form != SHEAF_SAVE_TEXT || starts_as_sheaf_text(source->file_bytes))
        probe->file_form = container_saved_form(source);
    return fingerprint_of_container(source, &probe->fingerprint, error);
}

bool probe_path(const sheaf_allocator *allocator, const char *path, file_probe *probe, sheaf_error **error)
{
    static const sheaf_limits none = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    *probe = (file_probe){0};
    sheaf_error *cause = NULL;
    container *source = container_open(allocator, &none, path, &cause);
    bool ok = source && probe_container(source, probe, &cause);
    container_close(source);
    if (ok)
        return true;
    sheaf_code code = sheaf_error_code(cause);
    if (code == SHEAF_ERROR_MEMORY || (code == SHEAF_ERROR_SYSTEM && sheaf_error_errno(cause) != ENOENT))
        return fail_with(error, cause);
    sheaf_error_free(cause);
    probe->fingerprint = 0;
    return true;
}
