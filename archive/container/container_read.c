#include "archive/container/container_read.h"

#include "archive/container/container_source.h"
#include "archive/container/container_zip.h"
#include "archive/damage.h"
#include "archive/folder/folder_journal.h"
#include "archive/folder/folder_read.h"
#include "archive/zip/zip_entry.h"
#include "base/file.h"
#include "base/replace.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>

static bool fail_reading(const container *source, sheaf_error **error)
{
    return fail_errno(error, "cannot read %s", source->subject);
}

static bool fail_foreign(const container *source, const char *why, sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_FOREIGN, "%s is not a Sheaf document: %s", source->subject, why);
}

static bool check_count(const container *source, uint64_t count, sheaf_error **error)
{
    if (count > source->limits.entries)
        return fail(error, SHEAF_ERROR_LIMIT,
                    "%s has more than the limit of %" PRIu64 " entries (sheaf_limits.entries)", source->subject,
                    source->limits.entries);
    return true;
}

/* ---- Entries ---- */

/* It is kept, so that the fingerprint is that of the same file. */
static bool open_in_folder(container *source, const char *name, shared_blob **content, sheaf_error **error)
{
    container_entry *entry = entries_find(&source->own_files, name);
    if (!entry)
        entry = entries_add(&source->own_files, name, PLAIN_FILE, source->subject, error);
    if (!entry)
        return false;
    if (!entry->content &&
        !folder_read_entry(&source->allocator, source->folder, source->path, name, &entry->content, error))
        return false;
    *content = blob_ref(entry->content);
    return true;
}

/* Of a zip, only the entries that are listed so far count. */
static bool open_own_entry(container *source, const char *name, shared_blob **content, sheaf_error **error)
{
    *content = NULL;
    if (source->folder >= 0)
        return open_in_folder(source, name, content, error);
    if (source->file_form == SHEAF_SAVE_TEXT && text_equal(name, ENTRY_TEXT))
        *content = blob_ref(source->file_bytes);
    const container_entry *entry = entries_find(&source->entries, name);
    if (!entry || !S_ISREG(entry->mode))
        return true;
    if (source->zip)
        *content = zip_entry_open(source->file_bytes, &source->zip_directory.items[entry->zip_index], false,
                                  source->subject, error);
    else
        *content = blob_ref(entry->content); /* recovery has put it there */
    return *content != NULL;
}

bool container_open_optional(container *source, const char *name, shared_blob **content, sheaf_error **error)
{
    bool needs_list = source->zip && text_equal(name, ENTRY_OBJECTS);
    if (needs_list && !container_list(source, error))
        return false;
    return open_own_entry(source, name, content, error);
}

shared_blob *container_open_entry(container *source, const char *name, sheaf_error **error)
{
    shared_blob *content;
    if (!container_open_optional(source, name, &content, error))
        return NULL;
    if (!content)
        fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: it lacks %s", source->subject, name);
    return content;
}

bool container_load_content(container *source, container_entry *entry, sheaf_error **error)
{
    if (entry->content)
        return true;
    if (source->zip) {
        entry->content =
            zip_entry_open(source->file_bytes, &source->zip_directory.items[entry->zip_index], source->borrowed,
                           source->given_path ? source->given_path : "the document", error);
        return entry->content != NULL;
    }
    char located[PATH_MAX];
    struct stat status;
    if (!journal_locate(source->folder, entry->name, located, &status))
        return fail_reading(source, error);
    entry->content = folder_keep_file(&source->allocator, source->folder, source->path, located, error);
    return entry->content != NULL;
}

/* ---- Telling the file form ---- */

bool read_media_type(shared_blob *content, char media_type[MEDIA_TYPE_SIZE], sheaf_error **error)
{
    if (!content)
        return false;
    char text[MEDIA_TYPE_SIZE] = "";
    bool ok = true;
    if (blob_size(content) < sizeof text)
        ok = blob_read(content, 0, text, blob_size(content), error);
    blob_unref(content);
    char *start = starts_with(text, "\xEF\xBB\xBF") ? text + 3 : text;
    size_t length = strlen(start);
    while (length > 0 && strchr(" \t\r\n", start[length - 1]))
        length--;
    *(char *)mempcpy(media_type, start, length) = '\0';
    return ok;
}

/* A host that gives its documents a type of their own does so in the preview. */
bool media_type_is_of_document(const char *media_type, own_files found)
{
    return text_equal(media_type, MIME_TYPE) || found.preview;
}

static own_files own_files_of_zip(const container *source)
{
    return (own_files){.mimetype = entries_find(&source->entries, ENTRY_MIMETYPE),
                       .manifest = entries_find(&source->entries, ENTRY_MANIFEST),
                       .objects = entries_find(&source->entries, ENTRY_OBJECTS),
                       .text = entries_find(&source->entries, ENTRY_TEXT),
                       .preview = entries_find(&source->entries, ENTRY_PREVIEW)};
}

static bool check_one_file_form(const container *source, own_files found, sheaf_error **error)
{
    if (!found.text || (!found.manifest && !found.objects))
        return true;
    return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: it has both " ENTRY_TEXT " and %s; keep one form only",
                source->subject, found.objects ? ENTRY_OBJECTS : ENTRY_MANIFEST);
}

/* Sets the file form of a zip or a folder, or refuses one that is not Sheaf's. */
static bool recognise(container *source, unsigned zip_or_folder, own_files found, sheaf_error **error)
{
    bool ours = found.text || found.manifest || found.objects;
    if (found.mimetype) {
        char media_type[MEDIA_TYPE_SIZE];
        if (!read_media_type(container_open_entry(source, ENTRY_MIMETYPE, error), media_type, error))
            return false;
        ours = media_type_is_of_document(media_type, found);
    }
    if (!ours && found.mimetype)
        return fail_foreign(source, "its mimetype is that of another format", error);
    if (!ours && zip_or_folder == SHEAF_SAVE_ZIP)
        return fail_foreign(source, "it is a zip of something else", error);
    if (!ours)
        return fail_foreign(source, "it is a folder of something else", error);
    source->file_form = zip_or_folder | (found.text ? SHEAF_SAVE_TEXT : 0);
    return check_one_file_form(source, found, error);
}

/* Zero bytes and byte order marks are passed over like white space, so that UTF-16 is recognised too. */
static bool may_be_xml(const char *start, size_t size)
{
    static const char blank[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF";
    size_t at = 0;
    while (at < size && memchr(blank, start[at], sizeof blank))
        at++;
    return at < size ? start[at] == '<' : memchr(start, ' ', size) || memchr(start, '\n', size);
}

static bool open_zip(container *source, sheaf_error **error)
{
    source->zip = zip_reader_open(&source->allocator, source->file_bytes, source->subject, error);
    if (!source->zip)
        return false;
    if (!check_count(source, zip_reader_count(source->zip), error))
        return false;
    if (!container_list_zip(source, false, error))
        return false;
    return recognise(source, SHEAF_SAVE_ZIP, own_files_of_zip(source), error);
}

static bool may_be_zip(const char *start, size_t size)
{
    if (memcmp(start, "PK00", MIN(size, 4)) == 0) /* the mark of a zip that was to be split */
        return true;
    return memcmp(start, "PK", MIN(size, 2)) == 0 && (size <= 2 || (unsigned char)start[2] <= 7);
}

static bool open_file_bytes(container *source, sheaf_error **error)
{
    char start[256];
    size_t size = MIN(blob_size(source->file_bytes), sizeof start);
    if (!blob_read_unchecked(source->file_bytes, 0, start, size, error))
        return false;
    if (size == 0)
        return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: it is empty", source->subject);
    sheaf_error *cause = NULL;
    if (may_be_zip(start, size))
        return open_zip(source, &cause) || fail_telling_kind(source->file_bytes, source->subject, true, cause, error);
    if (!may_be_xml(start, size) || memcmp(start, "\0\0\0\0", MIN(size, 4)) == 0) {
        fail_foreign(source, "it is neither a zip nor XML", &cause);
        return fail_telling_kind(source->file_bytes, source->subject, false, cause, error);
    }
    source->file_form = SHEAF_SAVE_TEXT;
    return true;
}

static bool open_folder(container *source, sheaf_error **error)
{
    own_files found;
    source->subject = "the folder";
    folder_lock(source->folder, LOCK_SH);
    if (!folder_find_own_files(source->folder, &found))
        return fail_reading(source, error);
    return recognise(source, SHEAF_SAVE_FOLDER, found, error);
}

static bool fail_opening(const char *path, sheaf_error **error)
{
    int cause = errno;
    char aside[PATH_MAX];
    bool is_aside = cause == ENOENT && swap_find_aside(path, aside);
    errno = cause;
    if (is_aside)
        return fail_errno(error, "a save was interrupted, and left the document as %s; rename that", aside);
    return fail_errno(error, "cannot open it");
}

static bool open_path(container *source, const char *path, sheaf_error **error)
{
    char absolute[PATH_MAX];
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0 || fstat(file, &status) != 0) {
        file_close(file);
        return fail_opening(path, error);
    }
    /* A pipe or a deleted file has no path, and opens all the same. */
    bool named = !S_ISFIFO(status.st_mode) && status.st_nlink > 0;
    bool found = false;
    if (named)
        found = realpath(path, absolute) != NULL;
    if (!found && (S_ISDIR(status.st_mode) || (named && errno != ENOENT))) {
        file_close(file);
        return fail_errno(error, "cannot open it");
    }
    if (found)
        source->path = arena_strdup(&source->entries.arena, absolute);
    source->given_path = arena_strdup(&source->entries.arena, path);
    if (S_ISDIR(status.st_mode))
        source->folder = file;
    else
        source->file_bytes = blob_adopt_file(&source->allocator, file, &status, found ? absolute : path, error);
    if (source->entries.arena.failed)
        return fail_memory(error);
    return source->folder >= 0 || source->file_bytes;
}

bool container_recognise(container *source, sheaf_error **error)
{
    if (source->folder >= 0)
        return open_folder(source, error);
    return open_file_bytes(source, error);
}

static container *new_container(const sheaf_allocator *allocator, const sheaf_limits *limits, const char *subject,
                                sheaf_error **error)
{
    container *source = memory_raw(allocator, 1, sizeof *source);
    if (source)
        *source = (container){*allocator,   *limits,
                              subject,      .entries.arena.allocator = *allocator,
                              .folder = -1, .own_files.arena.allocator = *allocator};
    else
        fail_memory(error);
    return source;
}

container *container_open(const sheaf_allocator *allocator, const sheaf_limits *limits, const char *path,
                          sheaf_error **error)
{
    container *source = new_container(allocator, limits, "the file", error);
    if (source && open_path(source, path, error) && container_recognise(source, error))
        return source;
    container_close(source);
    return NULL;
}

container *container_open_memory(const sheaf_allocator *allocator, const sheaf_limits *limits, const void *bytes,
                                 size_t size, sheaf_error **error)
{
    container *source = new_container(allocator, limits, "the data", error);
    if (!source)
        return NULL;
    source->file_bytes = blob_borrow(allocator, bytes, size, error);
    source->borrowed = true;
    if (source->file_bytes && open_file_bytes(source, error))
        return source;
    container_close(source);
    return NULL;
}

container *container_open_unknown(const sheaf_allocator *allocator, const sheaf_limits *limits,
                                  const sheaf_open_options *options, sheaf_error **error)
{
    container *source = new_container(allocator, limits, options->path ? "the file" : "the data", error);
    if (source && !options->path)
        source->file_bytes = blob_copy_memory(allocator, options->bytes, options->size, error);
    if (source && (options->path ? open_path(source, options->path, error) : source->file_bytes != NULL))
        return source;
    container_close(source);
    return NULL;
}

void container_forget_entries(container *source)
{
    EACH (slot, source->entries.all) {
        blob_unref((*slot)->content);
        (*slot)->content = NULL;
    }
    hash_map_free(&source->allocator, &source->entries.by_name);
    hash_map_free(&source->allocator, &source->by_id);
    source->entries.by_name = source->by_id = (hash_map){0};
    source->entries.all.count = source->zip_directory.count = 0;
    zip_reader_close(source->zip);
    source->zip = NULL;
    source->listed = false;
}

void container_close(container *source)
{
    if (!source)
        return;
    sheaf_allocator allocator = source->allocator;
    zip_reader_close(source->zip);
    entries_free(&source->entries);
    entries_free(&source->own_files);
    if (source->file_bytes)
        blob_spare_descriptor(source->file_bytes);
    blob_unref(source->file_bytes);
    folder_lock(source->folder, LOCK_UN);
    file_close(source->folder);
    hash_map_free(&allocator, &source->by_id);
    memory_free(&allocator, source->zip_directory.items);
    memory_free(&allocator, source);
}

unsigned container_file_form(const container *source)
{
    return source->file_form;
}

/* Sheaf reads a text folder that someone has zipped, but does not write one. */
unsigned container_saved_form(const container *source)
{
    return source->file_form & SHEAF_SAVE_ZIP ? SHEAF_SAVE_ZIP : source->file_form;
}

/* ---- Attachments ---- */

static bool add_files(container *source, const name_list *names, sheaf_error **error)
{
    EACH (name, *names) {
        char path[PATH_MAX];
        struct stat status;
        if (!journal_locate(source->folder, *name, path, &status)) {
            if (errno == ENOENT)
                continue;
            return fail_reading(source, error);
        }
        if (entries_find(&source->entries, *name))
            continue;
        if (!entries_add(&source->entries, *name, status.st_mode, source->subject, error))
            return false;
    }
    return true;
}

static bool fail_listing(const container *source, sheaf_error **error)
{
    if (errno == ENOTDIR)
        return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: " ATTACHMENTS_FOLDER " is no folder", source->subject);
    return fail_reading(source, error);
}

static bool list_folder(container *source, sheaf_error **error)
{
    memory_arena *arena = &source->entries.arena;
    name_list names;
    if (!folder_list_attachments(arena, source->folder, &names))
        return fail_listing(source, error);
    name_list set_aside;
    if (!journal_list_attachments(arena, source->folder, &set_aside))
        return fail_listing(source, error);
    if (!check_count(source, names.count, error))
        return false;
    if (!add_files(source, &names, error))
        return false;
    return add_files(source, &set_aside, error);
}

bool container_list(container *source, sheaf_error **error)
{
    if (source->listed)
        return true;
    if (source->zip) {
        if (!container_list_zip(source, true, error))
            return false;
        if (!check_one_file_form(source, own_files_of_zip(source), error))
            return false;
    }
    if (source->folder >= 0 && !list_folder(source, error))
        return false;
    EACH (entry, source->entries.all) {
        uint64_t id;
        if (!S_ISREG((*entry)->mode) || !attachment_id((*entry)->name, &id))
            continue;
        container_entry *first = hash_map_get(&source->by_id, id);
        if (first) {
            (*entry)->same_id = first->same_id;
            first->same_id = *entry;
        } else if (!hash_map_add(&source->allocator, &source->by_id, id, *entry)) {
            return fail_memory(error);
        }
    }
    source->listed = true;
    return true;
}

static shared_blob *absent_attachment(const container *source, uint64_t id, const char *label, sheaf_error **error)
{
    if (source->file_form == SHEAF_SAVE_TEXT)
        return blob_absent(&source->allocator, "the text lacks its bytes; if it is part of a folder, open that", error);
    char name[ATTACHMENT_NAME_SIZE], words[2 * ATTACHMENT_NAME_SIZE];
    attachment_name(name, id, label);
    snprintf(words, sizeof words, "there is no file %s", name);
    return blob_absent(&source->allocator, words, error);
}

static container_entry *find_by_usual_name(const container *source, uint64_t id, const char *label)
{
    char usual[ATTACHMENT_NAME_SIZE];
    attachment_name(usual, id, label);
    container_entry *entry = entries_find(&source->entries, usual);
    return entry && S_ISREG(entry->mode) ? entry : NULL;
}

bool container_has_attachment(container *source, uint64_t id, const char *label, bool *has, sheaf_error **error)
{
    if (!container_list(source, error))
        return false;
    *has = find_by_usual_name(source, id, label) != NULL;
    return true;
}

/* Among the files that have the id. */
static container_entry *choose_file(const container *source, container_entry *first, uint64_t id, const char *label,
                                    sheaf_error **error)
{
    for (container_entry *entry = first; entry; entry = entry->same_id)
        if (entry->is_attachment || !first->same_id)
            return entry;
    container_entry *entry = find_by_usual_name(source, id, label);
    if (entry)
        return entry;
    fail(error, SHEAF_ERROR_DAMAGED, "%s has two files for one attachment, %s and %s; rename one of them",
         source->subject, first->name, first->same_id->name);
    return NULL;
}

shared_blob *container_open_attachment(container *source, uint64_t id, const char *label, sheaf_error **error)
{
    if (!container_list(source, error))
        return NULL;
    container_entry *first = hash_map_get(&source->by_id, id);
    if (!first)
        return absent_attachment(source, id, label, error);
    container_entry *entry = choose_file(source, first, id, label, error);
    if (!entry || !container_load_content(source, entry, error))
        return NULL;
    entry->is_attachment = true;
    return blob_ref(entry->content);
}
