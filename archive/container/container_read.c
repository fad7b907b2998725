/* Opening a package: telling its form, and finding its entries. docs/format-package.md describes the layout. */
#include "archive/container/container_source.h"

#include "archive/container/disk_state.h"
#include "archive/folder/folder.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>

static bool fail_reading(const package *source, sheaf_error **error)
{
    return fail_errno(error, "cannot read %s", source->title);
}

static bool fail_foreign(const package *source, const char *why, sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_FOREIGN, "%s is not a Sheaf document: %s", source->title, why);
}

static bool check_count(const package *source, uint64_t count, sheaf_error **error)
{
    return count <= source->limits.entries ||
           fail(error, SHEAF_ERROR_LIMIT, "%s has more than the limit of %" PRIu64 " entries (sheaf_limits.entries)",
                source->title, source->limits.entries);
}

/* ---- Entries ---- */

static blob *read_from_folder(package *source, const char *name, sheaf_error **error)
{
    char path[PATH_MAX];
    struct stat status;
    if (journal_locate(source->folder, name, path, &status))
        return folder_read_file(&source->allocator, source->folder, source->path, path, error);
    if (errno == ENOENT)
        fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: it lacks %s", source->title, name);
    else
        fail_reading(source, error);
    return NULL;
}

static blob *read_own(package *source, const char *name, sheaf_error **error)
{
    if (source->folder >= 0)
        return read_from_folder(source, name, error);
    if (!source->zip && text_equal(name, ENTRY_TEXT))
        return blob_ref(source->whole);
    const entry *item = entries_find(&source->entries, name);
    if (item && S_ISREG(item->mode))
        return zip_entry_open(source->whole, &source->records.items[item->record], false, source->title, error);
    fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: it lacks %s", source->title, name);
    return NULL;
}

blob *package_entry(package *source, const char *name, sheaf_error **error)
{
    bool needs_list = source->zip && !text_equal(name, ENTRY_MANIFEST);
    return !needs_list || package_list(source, error) ? read_own(source, name, error) : NULL;
}

bool package_keep(package *source, entry *item, sheaf_error **error)
{
    if (item->content)
        return true;
    if (source->zip)
        item->content = zip_entry_open(source->whole, &source->records.items[item->record], source->borrowed,
                                       source->shown ? source->shown : "the document", error);
    else if ((item->content = read_from_folder(source, item->name, error)))
        blob_spare_descriptor(item->content);
    return item->content != NULL;
}

/* ---- Telling the form ---- */

bool read_mimetype(blob *content, bool *ours, sheaf_error **error)
{
    char text[128] = "";
    bool ok = content && (blob_size(content) >= sizeof text || blob_read(content, 0, text, blob_size(content), error));
    const char *start = text + (starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
    *ours = starts_with(start, MIME_TYPE) && !start[strlen(MIME_TYPE) + strspn(start + strlen(MIME_TYPE), " \t\r\n")];
    blob_unref(content);
    return ok;
}

static folder_survey survey_zip(const package *source)
{
    return (folder_survey){.mimetype = entries_find(&source->entries, ENTRY_MIMETYPE),
                           .manifest = entries_find(&source->entries, ENTRY_MANIFEST),
                           .objects = entries_find(&source->entries, ENTRY_OBJECTS),
                           .text = entries_find(&source->entries, ENTRY_TEXT)};
}

static bool check_one_form(const package *source, folder_survey found, sheaf_error **error)
{
    return !found.text || (!found.manifest && !found.objects) ||
           fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: it has both " ENTRY_TEXT " and %s; keep one form only",
                source->title, found.objects ? ENTRY_OBJECTS : ENTRY_MANIFEST);
}

static bool recognise(package *source, unsigned container, folder_survey found, sheaf_error **error)
{
    bool ours = found.text || found.manifest || found.objects;
    if (found.mimetype && !read_mimetype(read_own(source, ENTRY_MIMETYPE, error), &ours, error))
        return false;
    if (!ours)
        return fail_foreign(source,
                            found.mimetype                ? "its mimetype is that of another format"
                            : container == SHEAF_SAVE_ZIP ? "it is a zip of something else"
                                                          : "it is a folder of something else",
                            error);
    source->form = container | (found.text ? SHEAF_SAVE_TEXT : 0);
    return check_one_form(source, found, error);
}

/* The zero bytes and the mark of UTF-16 are passed over like white space. */
static bool may_be_xml(const char *start, size_t size)
{
    static const char blank[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF";
    size_t at = 0;
    while (at < size && memchr(blank, start[at], sizeof blank))
        at++;
    return at < size ? start[at] == '<' : memchr(start, ' ', size) || memchr(start, '\n', size);
}

static bool open_whole(package *source, sheaf_error **error)
{
    char start[256];
    size_t size = source->whole ? MIN(blob_size(source->whole), sizeof start) : 0;
    if (!source->whole || !blob_read_unchecked(source->whole, 0, start, size, error))
        return false;
    if (size == 0)
        return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: it is empty", source->title);
    if (memcmp(start, "PK", MIN(size, 2)) != 0 || (size > 2 && (unsigned char)start[2] > 7)) {
        source->form = SHEAF_SAVE_TEXT;
        return may_be_xml(start, size) || fail_foreign(source, "it is neither a zip nor XML", error);
    }
    source->zip = zip_reader_open(&source->allocator, source->whole, source->title, error);
    return source->zip && check_count(source, zip_reader_count(source->zip), error) &&
           package_list_zip(source, false, error) && recognise(source, SHEAF_SAVE_ZIP, survey_zip(source), error);
}

static bool open_folder(package *source, sheaf_error **error)
{
    folder_survey found;
    source->title = "the folder";
    folder_lock(source->folder, LOCK_SH);
    if (!folder_take_survey(source->folder, &found))
        return fail_reading(source, error);
    source->stamp = found.stamp;
    return recognise(source, SHEAF_SAVE_FOLDER, found, error);
}

static bool open_path(package *source, const char *path, sheaf_error **error)
{
    char absolute[PATH_MAX];
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0 || fstat(file, &status) != 0) {
        file_close(file);
        return fail_errno(error, "cannot open it");
    }
    bool named = !S_ISFIFO(status.st_mode) && status.st_nlink > 0;
    bool found = named && realpath(path, absolute);
    if (!found && (S_ISDIR(status.st_mode) || (named && errno != ENOENT))) {
        file_close(file);
        return fail_errno(error, "cannot open it");
    }
    source->path = found ? arena_strdup(&source->entries.arena, absolute) : NULL;
    source->shown = arena_strdup(&source->entries.arena, path);
    source->stamp = stamp_of(0, &status);
    if (S_ISDIR(status.st_mode))
        source->folder = file;
    else
        source->whole = blob_adopt_file(&source->allocator, file, &status, found ? absolute : path, error);
    if (source->entries.arena.failed)
        return fail_memory(error);
    return source->folder >= 0 ? open_folder(source, error) : open_whole(source, error);
}

static package *new_package(const sheaf_allocator *allocator, const sheaf_limits *limits, const char *title,
                            sheaf_error **error)
{
    package *source = memory_raw(allocator, 1, sizeof *source);
    if (source)
        *source = (package){*allocator, *limits, title, .entries.arena.allocator = *allocator, .folder = -1};
    else
        fail_memory(error);
    return source;
}

package *package_open(const sheaf_allocator *allocator, const sheaf_limits *limits, const char *path,
                      sheaf_error **error)
{
    package *source = new_package(allocator, limits, "the file", error);
    if (source && open_path(source, path, error))
        return source;
    package_close(source);
    return NULL;
}

package *package_open_memory(const sheaf_allocator *allocator, const sheaf_limits *limits, const void *bytes,
                             size_t size, sheaf_error **error)
{
    package *source = new_package(allocator, limits, "the data", error);
    if (!source)
        return NULL;
    source->whole = blob_borrow(allocator, bytes, size, error);
    source->borrowed = true;
    if (open_whole(source, error))
        return source;
    package_close(source);
    return NULL;
}

void package_close(package *source)
{
    if (!source)
        return;
    sheaf_allocator allocator = source->allocator;
    zip_reader_close(source->zip);
    entries_free(&source->entries);
    if (source->whole)
        blob_spare_descriptor(source->whole);
    blob_unref(source->whole);
    folder_lock(source->folder, LOCK_UN);
    file_close(source->folder);
    hash_map_free(&allocator, &source->by_id);
    memory_free(&allocator, source->records.items);
    memory_free(&allocator, source);
}

unsigned package_form(const package *source)
{
    return source->form;
}

/* ---- Attachments ---- */

static bool add_files(package *source, const name_list *names, sheaf_error **error)
{
    EACH (name, *names) {
        char path[PATH_MAX];
        struct stat status;
        if (!journal_locate(source->folder, *name, path, &status)) {
            if (errno != ENOENT)
                return fail_reading(source, error);
        } else if (!entries_find(&source->entries, *name) &&
                   !entries_add(&source->entries, *name, status.st_mode, source->title, error)) {
            return false;
        }
    }
    return true;
}

static bool list_folder(package *source, sheaf_error **error)
{
    memory_arena *arena = &source->entries.arena;
    name_list names;
    name_list set_aside;
    if (!folder_list_attachments(arena, source->folder, &names) ||
        !journal_list_attachments(arena, source->folder, &set_aside))
        return errno == ENOTDIR ? fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: " ATTACHMENTS_FOLDER " is no folder",
                                       source->title)
                                : fail_reading(source, error);
    return check_count(source, names.count, error) && add_files(source, &names, error) &&
           add_files(source, &set_aside, error);
}

bool package_list(package *source, sheaf_error **error)
{
    if (source->listed)
        return true;
    if (source->zip && (!package_list_zip(source, true, error) || !check_one_form(source, survey_zip(source), error)))
        return false;
    if (source->folder >= 0 && !list_folder(source, error))
        return false;
    EACH (item, source->entries.all) {
        uint64_t id;
        if (!S_ISREG((*item)->mode) || !attachment_id((*item)->name, &id))
            continue;
        entry *first = hash_map_get(&source->by_id, id);
        if (first)
            first->same_id = *item;
        else if (!hash_map_add(&source->allocator, &source->by_id, id, *item))
            return fail_memory(error);
    }
    source->listed = true;
    return true;
}

bool package_lacks_attachment(const package *source, uint64_t id)
{
    return source->listed && !hash_map_get(&source->by_id, id);
}

blob *package_attachment(package *source, uint64_t id, const char *label, sheaf_error **error)
{
    if (!package_list(source, error))
        return NULL;
    char usual[ATTACHMENT_NAME_SIZE];
    attachment_name(usual, id, label);
    entry *first = hash_map_get(&source->by_id, id);
    entry *item = first && first->same_id ? entries_find(&source->entries, usual) : first;
    if (!first && source->form == SHEAF_SAVE_TEXT) {
        fail(error, SHEAF_ERROR_DAMAGED,
             "%s lacks the content of attachment %" PRIu64 "; if it is part of a folder, open that", source->title, id);
    } else if (!first) {
        fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: it lacks the file %s", source->title, usual);
    } else if (first->same_id && (!item || !S_ISREG(item->mode))) {
        fail(error, SHEAF_ERROR_DAMAGED, "%s has two files for one attachment, %s and %s; rename one of them",
             source->title, first->name, first->same_id->name);
    } else if (package_keep(source, item, error)) {
        item->claimed = true;
        return blob_ref(item->content);
    }
    return NULL;
}
