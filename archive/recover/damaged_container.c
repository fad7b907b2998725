#include "archive/recover/damaged_container.h"

#include "archive/binary/frames/part_foot.h"
#include "archive/container/container_source.h"
#include "archive/container/container_zip.h"
#include "archive/damage.h"
#include "archive/recover/blob_search.h"
#include "archive/zip/zip_entry.h"
#include "base/text.h"

#include <libdeflate.h>

enum {
    MOST_READINGS = 4, /* of a zip. Its entries overlap only where they are damaged, or attached. */
    START_OF_TEXT = 256
};

/* ---- A zip that is not whole ---- */

typedef struct zip_salvage {
    doc_recovery *recovery;
    damaged_container *found;
    const surveyed_entry *objects; /* the entry that gave their place */
    uint64_t stored_total, inflated_total;
    bool lacks_modes;
} zip_salvage;

typedef struct crc_sink {
    sink in;
    uint32_t crc;
} crc_sink;

static bool add_to_crc(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    (void)error;
    ((crc_sink *)self)->crc = libdeflate_crc32(((crc_sink *)self)->crc, bytes, size);
    return true;
}

/* What there is of its bytes, whatever its header says. `*content` stays NULL once too much has been read. */
static bool read_as_it_is(zip_salvage *salvage, const surveyed_entry *entry, shared_blob **content, sheaf_error **error)
{
    shared_blob *file = salvage->found->survey.file;
    zip_entry_info info = zip_entry_within(&entry->info, blob_size(file));
    if (!entry->has_sizes && info.method != ZIP_STORED)
        info = zip_entry_within(
            &(zip_entry_info){info.name, .method = info.method, .offset = info.offset, .stored_size = info.stored_size,
                              .size = salvage->recovery->limits->inflated - salvage->inflated_total},
            blob_size(file));
    salvage->stored_total += info.stored_size;
    if (salvage->stored_total / MOST_READINGS > blob_size(file))
        return true;
    if (info.method != ZIP_STORED && info.size > salvage->recovery->limits->inflated - salvage->inflated_total)
        return fail(error, SHEAF_ERROR_LIMIT, "it expands to more than the limit (sheaf_limits.inflated)");
    shared_blob *checked = zip_entry_open(file, &info, false, "the document", error);
    *content = checked ? blob_as_it_is(checked, error) : NULL;
    blob_unref(checked);
    if (*content && info.method != ZIP_STORED)
        salvage->inflated_total += blob_size(*content);
    return *content != NULL;
}

/* Leaves `*content` NULL unless they are the bytes that were saved. */
static bool read_if_sound(zip_salvage *salvage, const surveyed_entry *entry, shared_blob **content, sheaf_error **error)
{
    shared_blob *bytes = NULL;
    if (entry->has_sizes && !read_as_it_is(salvage, entry, &bytes, error))
        return false;
    crc_sink check = {.in = {add_to_crc}};
    bool ok = !bytes || blob_stream(bytes, &check.in, error);
    if (ok && bytes && check.crc == entry->info.crc && blob_size(bytes) == entry->info.size)
        *content = blob_ref(bytes);
    blob_unref(bytes);
    return ok;
}

/* As when a tool has appended to the zip. The first is kept. */
static void note_namesake(zip_salvage *salvage, const surveyed_entry *first, const surveyed_entry *second,
                          const char *name)
{
    if (second->is_certain && first->info.offset != second->info.offset && first->info.crc != second->info.crc)
        NOTE_LOSS(salvage->recovery, name, 0, "The zip has two different files named %s. The second is left out.",
                  name);
}

/* Its parts have checksums of their own, so it is searched even where it is not sound. */
static bool place_objects(zip_salvage *salvage, const surveyed_entry *entry, sheaf_error **error)
{
    objects_place *place = &salvage->found->objects;
    const zip_survey *survey = &salvage->found->survey;
    if (place->is_start_certain) {
        note_namesake(salvage, salvage->objects, entry, ENTRY_OBJECTS);
        return true;
    }
    if (!entry->is_certain && entry->info.method != ZIP_STORED)
        return true;
    salvage->objects = entry;
    blob_unref(place->bytes);
    *place = (objects_place){.is_start_certain = entry->is_certain};
    if (entry->info.method != ZIP_STORED) {
        bool ok = read_as_it_is(salvage, entry, &place->bytes, error);
        place->end = place->bytes ? blob_size(place->bytes) : 0;
        return ok;
    }
    /* Another tool may have put the attachments first, and a field may hold a zip. */
    uint64_t limit = survey->objects_limit;
    if (entry->is_certain && (limit < entry->info.offset || !survey->lacks_bytes))
        limit = blob_size(survey->file);
    place->start = MIN(entry->start, limit);
    place->end = place->start + MIN(entry->info.stored_size, limit - place->start);
    place->bytes = blob_range(survey->file, 0, limit, error);
    return place->bytes != NULL;
}

/* A text has no checksums of its own, so it is of use only if the zip's is right, or the zip is cut short in it. */
static bool take_start_of_text(zip_salvage *salvage, const surveyed_entry *entry, sheaf_error **error)
{
    uint64_t room = blob_size(salvage->found->survey.file) - entry->start;
    bool is_cut = !entry->has_sizes || entry->info.stored_size > room;
    if (!is_cut || !entry->is_certain || salvage->found->text)
        return true;
    return read_as_it_is(salvage, entry, &salvage->found->text, error);
}

static bool is_named_by_sheaf(const char *name)
{
    uint64_t id;
    return name_is_own(name) || attachment_id(name, &id);
}

/* Where a header and its record disagree, a name that Sheaf gives is the true one. Of others there is no telling. */
static void drop_damaged_names(zip_salvage *salvage, const char **names)
{
    EACH (slot, salvage->found->survey.entries) {
        const surveyed_entry *entry = *slot;
        if (!entry->twin || entry->twin->index > entry->index)
            continue;
        const char **first = &names[entry->twin->index], **second = &names[entry->index];
        if (!*first || !*second || text_equal(*first, *second))
            continue;
        if (is_named_by_sheaf(*first) != is_named_by_sheaf(*second))
            *(is_named_by_sheaf(*first) ? second : first) = NULL;
        else
            NOTE_DAMAGE(salvage->recovery, *first, "%s and %s are one file, and one of those names is damaged.", *first,
                        *second);
    }
}

static bool take_entry(zip_salvage *salvage, const surveyed_entry *entry, const char *name, sheaf_error **error)
{
    container *source = salvage->found->source;
    if (text_equal(name, ENTRY_OBJECTS))
        return place_objects(salvage, entry, error);
    const container_entry *earlier = entries_find(&source->entries, name);
    if (earlier && earlier->mode) {
        note_namesake(salvage, salvage->found->survey.entries.items[earlier->zip_index], entry, name);
        return true;
    }
    shared_blob *content = NULL;
    if (!S_ISDIR(entry->info.mode) && !read_if_sound(salvage, entry, &content, error))
        return false;
    if (!content && !S_ISDIR(entry->info.mode))
        return !text_equal(name, ENTRY_TEXT) || take_start_of_text(salvage, entry, error);
    sheaf_error *cause = NULL;
    container_entry *added = entries_add(&source->entries, name, entry->info.mode, source->subject, &cause);
    if (!added) {
        blob_unref(content);
        return get_past_damage(cause, error);
    }
    added->content = content;
    added->zip_index = entry->index;
    salvage->lacks_modes |= !entry->has_mode && !entry->twin && content && !is_named_by_sheaf(name);
    return true;
}

/* The attachments are listed with their objects, and of Sheaf's own files only the preview is a loss. */
static void note_lost_entries(zip_salvage *salvage, const char **names)
{
    const zip_survey *survey = &salvage->found->survey;
    entry_set *entries = &salvage->found->source->entries;
    const char *previous = "";
    for (size_t i = 0; i < survey->entries.count; i++) {
        const char *name = names[i];
        uint64_t id;
        if (!name || !survey->entries.items[i]->is_certain || entries_find(entries, name) || attachment_id(name, &id) ||
            text_equal(name, previous))
            continue;
        if (!name_is_own(name) || text_equal(name, ENTRY_PREVIEW) || text_equal(name, ENTRY_THUMBNAIL))
            NOTE_LOSS(salvage->recovery, name, 0, "The file %s is lost.", name);
        previous = name;
    }
    if (!survey->is_complete)
        NOTE_LOSS(
            salvage->recovery, "", 0,
            "Part of the zip's list of files is lost. If it had a preview or other tools' files, they may be too.");
    if (salvage->lacks_modes)
        NOTE_DAMAGE(salvage->recovery, "",
                    "Without the zip's directory, other tools' links and programs are plain files.");
}

static bool take_entries(zip_salvage *salvage, sheaf_error **error)
{
    damaged_container *found = salvage->found;
    container *source = found->source;
    EACH (entry, found->survey.entries)
        if (!VECTOR_PUSH(&source->allocator, source->zip_directory, (*entry)->info))
            return fail_memory(error);
    const char **names = container_zip_names(source, error);
    if (!names)
        return false;
    drop_damaged_names(salvage, names);
    for (size_t i = 0; i < found->survey.entries.count; i++)
        if (names[i] && !take_entry(salvage, found->survey.entries.items[i], names[i], error))
            return false;
    note_lost_entries(salvage, names);
    if (!found->objects.bytes && !found->objects.is_start_certain)
        found->objects.bytes = blob_range(found->survey.file, 0, found->survey.objects_limit, error);
    return found->objects.bytes || found->objects.is_start_certain;
}

static bool open_broken_zip(doc_recovery *recovery, damaged_container *found, sheaf_error **error)
{
    container *source = found->source;
    NOTE_DAMAGE(recovery, "", "The zip is damaged.");
    if (!take_entries(&(zip_salvage){recovery, .found = found}, error))
        return false;
    const container_entry *text = entries_find(&source->entries, ENTRY_TEXT);
    if (text && text->content && !found->text)
        found->text = blob_ref(text->content);
    if (found->text && found->objects.is_start_certain)
        NOTE_LOSS(recovery, ENTRY_OBJECTS, 0,
                  "The zip has both " ENTRY_TEXT " and " ENTRY_OBJECTS ". The second is left out.");
    source->file_form = SHEAF_SAVE_ZIP | (found->text ? SHEAF_SAVE_TEXT : 0);
    return container_list(source, error);
}

/* ---- A file of any kind ---- */

typedef struct line_end_mender {
    sink in;
    sink *out;
    bool holds_return; /* the last byte was one, and is not yet written */
} line_end_mender;

static bool drop_returns(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    line_end_mender *mender = (line_end_mender *)self;
    for (const char *next = bytes, *end = next + size; next < end;) {
        if (mender->holds_return && *next != '\n' && !mender->out->write(mender->out, "\r", 1, error))
            return false;
        const char *stop = memchr(next, '\r', (size_t)(end - next));
        size_t length = (size_t)((stop ? stop : end) - next);
        if (length > 0 && !mender->out->write(mender->out, next, length, error))
            return false;
        mender->holds_return = stop != NULL;
        next += length + mender->holds_return;
    }
    return true;
}

/* Where that takes out a return that the zip had before, it is damage like any other. */
static shared_blob *with_line_feeds(const sheaf_allocator *allocator, shared_blob *file, sheaf_error **error)
{
    blob_builder *builder = blob_builder_new(allocator, error);
    if (builder && blob_stream(file, &(line_end_mender){{drop_returns}, .out = blob_builder_sink(builder)}.in, error))
        return blob_builder_finish(builder, error);
    blob_builder_free(builder);
    return NULL;
}

static bool starts_as_text(shared_blob *file, bool *is_text, sheaf_error **error)
{
    char start[START_OF_TEXT + 1] = "";
    size_t size = START_OF_TEXT;
    if (!blob_read_up_to(file, 0, start, &size, error))
        return false;
    *is_text = strstr(start, "<sheaf ") != NULL;
    return true;
}

static bool has_a_foot(const sheaf_allocator *allocator, shared_blob *file, bool *has_one, sheaf_error **error)
{
    blob_search search = {allocator, .blob = file};
    uint64_t offset = 0;
    bool ok = blob_search_next(&search, FOOT_MARKER, FOOT_MARKER_SIZE, &offset, error);
    memory_free(allocator, search.window);
    *has_one = offset < blob_size(file);
    return ok;
}

/* What does not start as a text may still be one, unless it has traces of a zip: that may hold another's text. */
static bool open_damaged_file(doc_recovery *recovery, damaged_container *found, bool lacks_bytes, sheaf_error **error)
{
    container *source = found->source;
    container_forget_entries(source);
    bool is_text, is_converted, has_parts;
    if (!starts_as_text(source->file_bytes, &is_text, error))
        return false;
    if (!is_text || lacks_bytes) {
        if (!zip_has_converted_line_ends(source->file_bytes, &is_converted, error))
            return false;
        shared_blob *file = is_converted ? with_line_feeds(recovery->allocator, source->file_bytes, error)
                                         : blob_ref(source->file_bytes);
        found->survey = (zip_survey){file, recovery->limits, .arena.allocator = *recovery->allocator};
        if (!file || !zip_survey_run(&found->survey, error) ||
            !has_a_foot(recovery->allocator, file, &has_parts, error))
            return false;
        if (found->survey.is_zip || has_parts)
            return open_broken_zip(recovery, found, error);
    }
    source->file_form = SHEAF_SAVE_TEXT;
    found->text = blob_ref(source->file_bytes);
    return true;
}

/* ---- A folder, or a zip that is whole ---- */

static bool open_own_files(damaged_container *found, sheaf_error **error)
{
    if (container_file_form(found->source) & SHEAF_SAVE_TEXT)
        return (found->text = container_open_entry(found->source, ENTRY_TEXT, error)) != NULL;
    objects_place *place = &found->objects;
    if (!container_open_optional(found->source, ENTRY_OBJECTS, &place->bytes, error))
        return false;
    place->end = place->bytes ? blob_size(place->bytes) : 0;
    place->is_start_certain = true;
    return true;
}

/* `cause` is why it was refused. Its mimetype may be damaged, or one file of the other form may have strayed in. */
static bool open_damaged_folder(doc_recovery *recovery, container *source, sheaf_error *cause, sheaf_error **error)
{
    own_files files;
    if (!folder_find_own_files(source->folder, &files) || files.text == files.objects)
        return fail_with(error, cause);
    NOTE_DAMAGE(recovery, "", "The folder does not open: %s.", sheaf_error_message(cause));
    source->file_form = SHEAF_SAVE_FOLDER | (files.text ? SHEAF_SAVE_TEXT : 0);
    if (!get_past_damage(cause, error))
        return false;
    cause = NULL;
    container_list(source, &cause);
    source->listed = true;
    return get_past_damage(cause, error);
}

static bool check_every_entry(container *source, sheaf_error **error)
{
    EACH (slot, source->entries.all) {
        container_entry *entry = *slot;
        if (!entry->mode || S_ISDIR(entry->mode))
            continue;
        if (!container_load_content(source, entry, error) || !blob_check(entry->content, error))
            return false;
    }
    return true;
}

static bool is_sound(container *source, sheaf_error **cause)
{
    if (!container_recognise(source, cause) || !container_list(source, cause))
        return false;
    return !source->zip || check_every_entry(source, cause);
}

bool damaged_container_open(doc_recovery *recovery, const sheaf_open_options *options, damaged_container *found,
                            sheaf_error **error)
{
    found->source = container_open_unknown(recovery->allocator, recovery->limits, options, error);
    container *source = found->source;
    if (!source)
        return false;
    bool lacks_bytes = false;
    if (source->file_bytes && !zip_lacks_bytes(source->file_bytes, &lacks_bytes, error))
        return false;
    sheaf_error *cause = NULL;
    bool is_whole = is_sound(source, &cause);
    if (source->folder >= 0)
        return (is_whole || open_damaged_folder(recovery, source, cause, error)) && open_own_files(found, error);
    if (is_whole && source->zip && !lacks_bytes)
        return open_own_files(found, error);
    /* A damaged directory may claim a password or any size. The survey keeps to the limits itself. */
    sheaf_code code = sheaf_error_code(cause);
    if (cause && !is_damage(cause) && code != SHEAF_ERROR_ENCRYPTED && code != SHEAF_ERROR_LIMIT)
        return fail_with(error, cause);
    found->refusal = cause;
    return open_damaged_file(recovery, found, lacks_bytes, error);
}

void damaged_container_close(damaged_container *found)
{
    sheaf_error_free(found->refusal);
    blob_unref(found->text);
    blob_unref(found->objects.bytes);
    blob_unref(found->survey.file);
    container_close(found->source);
    zip_survey_free(&found->survey);
}
