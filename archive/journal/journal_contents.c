#include "archive/journal/journal_contents.h"

#include "base/tree.h"
#include "base/varint.h"
#include "object/attachment.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum {
    CONTENT_HAS_CHECKSUM = 1,
    CONTENT_WAS_DAMAGED = 2,
    CONTENT_IS_EMPTY = 4 /* it has no blob */
};

typedef struct content_name {
    char digits[2 * sizeof(content_digest) + 1];
} content_name;

static content_name name_of(content_digest hash)
{
    content_name name;
    for (size_t i = 0; i < sizeof hash.bytes; i++)
        snprintf(name.digits + 2 * i, 3, "%02x", hash.bytes[i]);
    return name;
}

static uint64_t key_of(content_digest hash)
{
    return hash_text(0, name_of(hash).digits);
}

static bool match_their_hash(const attached_bytes *bytes)
{
    return bytes->content && bytes->state == ATTACHMENT_WHOLE && bytes->checksum.is_known;
}

static bool add_to_set(const content_store *store, hash_map *set, uint64_t key)
{
    return hash_map_get(set, key) || hash_map_add(store->allocator, set, key, (void *)store);
}

void contents_free(content_store *store)
{
    contents_start_over(store);
    hash_map_free(store->allocator, &store->in_own_file);
}

/* ---- The own file ---- */

static void replace_own_set(content_store *store, const attachment_list *attachments, bool only_narrows)
{
    hash_map set = {0};
    for (size_t i = 0; attachments && i < attachments->count; i++) {
        const attached_bytes *bytes = &attachments->items[i]->bytes;
        uint64_t key = key_of(bytes->checksum.hash);
        if (match_their_hash(bytes) && (!only_narrows || hash_map_get(&store->in_own_file, key)))
            add_to_set(store, &set, key);
    }
    hash_map_free(store->allocator, &store->in_own_file);
    store->in_own_file = set;
}

void contents_note_own_file(content_store *store, const attachment_list *attachments)
{
    replace_own_set(store, attachments, false);
}

bool contents_narrow_own_file(content_store *store, const attachment_list *attachments)
{
    replace_own_set(store, attachments, true);
    for (size_t i = 0; i < store->borrowed.capacity; i++)
        if (store->borrowed.slots[i].value && !hash_map_get(&store->in_own_file, store->borrowed.slots[i].key))
            return false;
    return true;
}

/* ---- The folder ---- */

void contents_start_over(content_store *store)
{
    hash_map_free(store->allocator, &store->borrowed);
    hash_map_free(store->allocator, &store->copied);
    store->copied_size = 0;
}

static bool remove_if_unused(void *copied, int folder, const char *name)
{
    if (strlen(name) == sizeof(content_name) - 1 && !hash_map_get(copied, hash_text(0, name)))
        unlinkat(folder, name, 0);
    return true;
}

void contents_remove_unused(const content_store *store)
{
    tree_each_child(store->folder->descriptor, ".", remove_if_unused, (void *)&store->copied);
}

typedef struct draft_sink {
    sink in;
    int file, failure; /* the errno of a write */
} draft_sink;

static bool write_to_draft(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    draft_sink *draft = (draft_sink *)self;
    if (file_write_all(draft->file, bytes, size))
        return true;
    draft->failure = errno;
    return fail_errno(error, "cannot write");
}

/* Bytes that cannot be read must not hold up the steps, so they are no failure. Recovery finds them missing. */
static bool copy_to_folder(const content_store *store, shared_blob *content, const char *name)
{
    int folder = store->folder->descriptor;
    draft_sink draft = {{write_to_draft}, .file = journal_folder_new_draft(store->folder)};
    if (draft.file < 0)
        return false;
    sheaf_error *cause = NULL;
    if (!blob_stream(content, &draft.in, &cause))
        draft.failure = sheaf_error_code(cause) == SHEAF_ERROR_MEMORY ? ENOMEM : draft.failure;
    else if ((store->syncs && fdatasync(draft.file) != 0) || renameat(folder, DRAFT_FILE, folder, name) != 0 ||
             (store->syncs && !file_sync(folder, ".")))
        draft.failure = errno;
    sheaf_error_free(cause);
    file_close(draft.file);
    unlinkat(folder, DRAFT_FILE, 0);
    errno = draft.failure;
    return draft.failure == 0;
}

static bool keep(content_store *store, shared_blob *content, content_digest hash, sheaf_error **error)
{
    uint64_t key = key_of(hash);
    if (hash_map_get(&store->in_own_file, key))
        return add_to_set(store, &store->borrowed, key) || fail_memory(error);
    if (hash_map_get(&store->copied, key))
        return true;
    content_name name = name_of(hash);
    if (faccessat(store->folder->descriptor, name.digits, F_OK, 0) != 0 && !copy_to_folder(store, content, name.digits))
        return fail_errno(error, "cannot copy an attachment to %s", store->folder->path);
    store->copied_size += blob_size(content);
    return add_to_set(store, &store->copied, key) || fail_memory(error);
}

/* The second hash is that of the bytes as they are, which need not be those that the document records. */
bool contents_add(content_store *store, const attached_bytes *bytes, buffer *out, sheaf_error **error)
{
    const attachment_checksum *checksum = &bytes->checksum;
    content_digest actual = checksum->hash;
    bool has_bytes = bytes->content && !attached_bytes_are_lacking(bytes);
    if (has_bytes && !match_their_hash(bytes)) {
        sheaf_error *cause = NULL;
        has_bytes = digest_of_blob(bytes->content, &actual, NULL, &cause);
        if (sheaf_error_code(cause) == SHEAF_ERROR_MEMORY)
            return fail_with(error, cause);
        sheaf_error_free(cause);
    }
    buffer_add_varint(out, (checksum->is_known ? CONTENT_HAS_CHECKSUM : 0) |
                               (checksum->was_damaged ? CONTENT_WAS_DAMAGED : 0) |
                               (bytes->content ? 0 : CONTENT_IS_EMPTY));
    buffer_add_varint(out, bytes->state);
    buffer_add_varint(out, checksum->size);
    buffer_add(out, &checksum->hash, sizeof checksum->hash);
    buffer_add(out, &actual, sizeof actual);
    return !has_bytes || keep(store, bytes->content, actual, error);
}

/* ---- Reading ---- */

/* Takes the reference. */
static bool remember(content_finder *finder, uint64_t key, shared_blob *content, sheaf_error **error)
{
    if (hash_map_add(finder->allocator, &finder->blobs, key, content))
        return true;
    blob_unref(content);
    return fail_memory(error);
}

bool content_finder_start(content_finder *finder, const sheaf_doc *own, sheaf_error **error)
{
    finder->lost = blob_absent(finder->allocator, "its bytes were not recovered", error);
    finder->absent = blob_absent(finder->allocator, "its bytes were not there when it was journaled", error);
    if (!finder->lost || !finder->absent)
        return false;
    for (const sheaf_attachment *each = NULL; own && (each = doc_next_attachment(own, each));) {
        uint64_t key = key_of(each->bytes.checksum.hash);
        if (match_their_hash(&each->bytes) && !hash_map_get(&finder->blobs, key) &&
            !remember(finder, key, blob_ref(each->bytes.content), error))
            return false;
    }
    return true;
}

void content_finder_free(content_finder *finder)
{
    for (size_t i = 0; i < finder->blobs.capacity; i++)
        blob_unref(finder->blobs.slots[i].value);
    hash_map_free(finder->allocator, &finder->blobs);
    blob_unref(finder->lost);
    blob_unref(finder->absent);
}

/* A new reference, which outlasts the folder. */
static shared_blob *open_copy(const content_finder *finder, content_digest hash, sheaf_error **error)
{
    content_name name = name_of(hash);
    char path[PATH_MAX + sizeof name];
    snprintf(path, sizeof path, "%s/%s", finder->folder->path, name.digits);
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    if (file < 0 && errno == ENOENT)
        return blob_ref(finder->lost);
    if (file < 0 || fstat(file, &status) != 0) {
        fail_errno(error, "cannot read %s", path);
        file_close(file);
        return NULL;
    }
    shared_blob *content = blob_adopt_file(finder->allocator, file, &status, path, error);
    content_digest found;
    if (!content || !digest_of_blob(content, &found, NULL, error)) {
        blob_unref(content);
        return NULL;
    }
    if (!digests_equal(found, hash)) {
        blob_unref(content);
        return blob_ref(finder->lost);
    }
    blob_spare_descriptor(content);
    blob_outlive_name(content);
    return content;
}

static shared_blob *find_blob(content_finder *finder, content_digest hash, sheaf_error **error)
{
    shared_blob *content = hash_map_get(&finder->blobs, key_of(hash));
    if (content)
        return content;
    content = open_copy(finder, hash, error);
    return content && remember(finder, key_of(hash), content, error) ? content : NULL;
}

bool content_finder_read(content_finder *finder, cursor *in, attached_bytes *bytes, sheaf_error **error)
{
    uint64_t flags = cursor_varint(in), state = cursor_varint(in), size = cursor_varint(in);
    content_digest hashes[2];
    const uint8_t *stored = cursor_take(in, sizeof hashes);
    if (!stored || state > ATTACHMENT_UNREADABLE)
        return fail(error, SHEAF_ERROR_DAMAGED, "the changes are damaged");
    memcpy(hashes, stored, sizeof hashes);
    *bytes = (attached_bytes){.checksum = {flags & CONTENT_HAS_CHECKSUM, flags & CONTENT_WAS_DAMAGED, size, hashes[0]}};
    if (flags & CONTENT_IS_EMPTY)
        return true;
    bytes->state = (attachment_state)state;
    bytes->content = attached_bytes_are_lacking(bytes) ? finder->absent : find_blob(finder, hashes[1], error);
    if (blob_is_absent(bytes->content))
        bytes->state = ATTACHMENT_ABSENT;
    return bytes->content != NULL;
}
