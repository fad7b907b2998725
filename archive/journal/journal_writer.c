#include "archive/journal/journal_writer.h"

#include "archive/xml/manifest_xml.h"
#include "loader/lease.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum {
    PAGE = 4096,
    SPARE_ROOM = 64 * PAGE,
    LARGEST_KEPT_BUFFER = 1 << 16
};

void journal_writer_init(journal_writer *writer, const sheaf_runtime *runtime, const sheaf_preview *preview, bool syncs)
{
    const sheaf_allocator *allocator = runtime_allocator(runtime);
    *writer = (journal_writer){runtime,    preview,
                               syncs,      .contents = {allocator, &writer->folder, .syncs = syncs},
                               .file = -1, .out.allocator = allocator};
}

static void close_folder(journal_writer *writer, bool keeps_journal)
{
    file_close(writer->file);
    writer->file = -1;
    writer->has_base = writer->has_steps = false;
    if (keeps_journal)
        journal_folder_leave(&writer->folder);
    else
        journal_folder_remove(&writer->folder);
}

void journal_writer_end(journal_writer *writer, bool keeps_journal)
{
    close_folder(writer, keeps_journal);
    contents_free(&writer->contents);
    buffer_free(&writer->out);
}

bool journal_writer_is_open(const journal_writer *writer)
{
    return writer->file >= 0 && journal_folder_is_held(&writer->folder);
}

bool journal_writer_is_deleted(const journal_writer *writer)
{
    struct stat status;
    return fstat(writer->file, &status) == 0 && status.st_nlink == 0;
}

uint64_t journal_writer_size(const journal_writer *writer)
{
    return writer->end + writer->contents.copied_size;
}

/* ---- Blocks. They gather in `out`, which will lie at `offset`. ---- */

static void clear_blocks(journal_writer *writer)
{
    buffer *out = &writer->out;
    if (out->failed || out->capacity > LARGEST_KEPT_BUFFER) {
        buffer_free(out);
        *out = (buffer){.allocator = writer->contents.allocator};
    }
    buffer_truncate(out, 0);
}

static void add_note(journal_writer *writer, uint64_t offset, block_kind kind, const file_note *note)
{
    size_t start = block_begin(&writer->out, kind);
    block_add_file_note(&writer->out, note);
    block_end(&writer->out, start, offset);
}

static void add_texts_if_new(journal_writer *writer, uint64_t offset)
{
    uint64_t hash = 0;
    EACH (text, writer->preview->texts)
        hash = hash_text(hash_text(hash, text->name), text->text);
    if (hash == writer->texts_hash)
        return;
    writer->texts_hash = hash;
    size_t start = block_begin(&writer->out, BLOCK_TEXTS);
    EACH (text, writer->preview->texts) {
        block_add_text(&writer->out, text->name);
        block_add_text(&writer->out, text->text);
    }
    block_end(&writer->out, start, offset);
}

static bool add_new_shapes(journal_writer *writer, uint64_t offset, const sheaf_changes *changes, sheaf_error **error)
{
    if (writer->shape_count == changes->shapes.count)
        return true;
    sheaf_manifest *manifest = manifest_new(writer->contents.allocator, error);
    bool ok = manifest != NULL;
    while (ok && writer->shape_count < changes->shapes.count)
        ok = manifest_add(manifest, changes->shapes.items[writer->shape_count++], 1, error);
    if (ok) {
        size_t start = block_begin(&writer->out, BLOCK_SHAPES);
        manifest_print(manifest, &writer->out);
        block_end(&writer->out, start, offset);
    }
    sheaf_manifest_free(manifest);
    return ok;
}

static bool add_step(journal_writer *writer, uint64_t offset, const recorded_step *step, const step_head *head,
                     sheaf_error **error)
{
    buffer *out = &writer->out;
    add_texts_if_new(writer, offset);
    if (!add_new_shapes(writer, offset, step->changes, error))
        return false;
    size_t start = block_begin(out, BLOCK_STEP);
    block_add_step_head(out, head);
    buffer_add_varint(out, step->changes->contents.count);
    EACH (bytes, step->changes->contents)
        if (!contents_add(&writer->contents, bytes, out, error))
            return false;
    buffer_add_counted(out, step->guards);
    buffer_add(out, step->changes->records.bytes, step->changes->records.size);
    block_end(out, start, offset);
    return true;
}

static void add_beginning(journal_writer *writer, bool has_base)
{
    buffer *out = &writer->out;
    writer->shape_count = writer->texts_hash = 0;
    contents_start_over(&writer->contents);
    buffer_puts(out, JOURNAL_MAGIC);
    add_note(writer, 0, BLOCK_OWN_FILE, &writer->own);
    if (has_base)
        block_end(out, block_begin(out, BLOCK_BASE), 0);
    if (writer->coming.path)
        add_note(writer, 0, BLOCK_COMING_FILE, &writer->coming);
    add_texts_if_new(writer, 0);
    size_t start = block_begin(out, BLOCK_LINK_FOLDER);
    block_add_text(out, writer->link_folder);
    block_end(out, start, 0);
    start = block_begin(out, BLOCK_THUMBNAIL);
    buffer_add(out, writer->preview->thumbnail, writer->preview->thumbnail_size);
    block_end(out, start, 0);
}

/* ---- Files ---- */

static bool fail_writing(const journal_writer *writer, sheaf_error **error)
{
    return fail_errno(error, "cannot write the journal %s", writer->folder.path);
}

/* Waiting for bytes that replace others takes one write to the disk. For a file that grows it takes several. */
static void write_spare_room(journal_writer *writer, uint64_t end)
{
    static const char zeros[PAGE];
    if (end <= writer->room)
        return;
    for (writer->room = end; writer->room < end + SPARE_ROOM; writer->room += PAGE)
        if (!file_write_at(writer->file, writer->room, zeros, PAGE))
            return;
}

static bool append_blocks(journal_writer *writer, sheaf_error **error)
{
    if (writer->out.failed)
        return fail_memory(error);
    uint64_t end = writer->end + writer->out.size;
    if (!file_write_at(writer->file, writer->end, writer->out.bytes, writer->out.size))
        return fail_writing(writer, error);
    writer->end = end;
    if (!writer->syncs)
        return true;
    write_spare_room(writer, end);
    return fdatasync(writer->file) == 0 || fail_writing(writer, error);
}

static bool replace_file(journal_writer *writer, sheaf_error **error)
{
    if (writer->out.failed)
        return fail_memory(error);
    int folder = writer->folder.descriptor, draft = journal_folder_new_draft(&writer->folder);
    if (draft < 0 || !file_write_all(draft, writer->out.bytes, writer->out.size) ||
        (writer->syncs && fdatasync(draft) != 0) || renameat(folder, DRAFT_FILE, folder, STEPS_FILE) != 0) {
        fail_writing(writer, error);
        file_close(draft);
        unlinkat(folder, DRAFT_FILE, 0);
        return false;
    }
    file_close(writer->file);
    writer->file = draft;
    writer->end = writer->room = writer->out.size;
    writer->first_size = journal_writer_size(writer);
    writer->is_behind = writer->has_latest_note = false;
    if (writer->syncs && !file_sync(folder, "."))
        return fail_writing(writer, error);
    contents_remove_unused(&writer->contents);
    return true;
}

/* Someone may have deleted it, or it may be the parent's of a process that has forked. */
static bool have_folder(journal_writer *writer, sheaf_error **error)
{
    if (journal_folder_is_held(&writer->folder) && faccessat(writer->folder.descriptor, LOCK_FILE, F_OK, 0) == 0)
        return true;
    close_folder(writer, false);
    const char *parent = journals_parent(writer->runtime, error);
    return parent && journal_folder_make(&writer->folder, parent, writer->own.path, writer->syncs, error);
}

bool journal_writer_start(journal_writer *writer, bool has_base, sheaf_error **error)
{
    add_beginning(writer, has_base);
    bool ok = have_folder(writer, error) && replace_file(writer, error);
    clear_blocks(writer);
    if (!ok)
        close_folder(writer, false);
    writer->has_base = ok && has_base;
    writer->has_steps = false;
    return ok;
}

static bool start_with_step(journal_writer *writer, const recorded_step *step, const step_head *head,
                            sheaf_error **error)
{
    add_beginning(writer, false);
    if (!have_folder(writer, error) || !add_step(writer, 0, step, head, error) || !replace_file(writer, error))
        return false;
    writer->has_base = false;
    return true;
}

static bool write_step(journal_writer *writer, const recorded_step *step, const step_head *head, sheaf_error **error)
{
    if (!step->changes)
        return fail(error, sheaf_error_code(step->failure), "%s", sheaf_error_message(step->failure));
    if (step->has_everything)
        return start_with_step(writer, step, head, error);
    return add_step(writer, writer->end, step, head, error) && append_blocks(writer, error);
}

bool journal_writer_add_step(journal_writer *writer, const recorded_step *step, const step_head *head,
                             sheaf_error **error)
{
    writer->is_behind = !write_step(writer, step, head, error);
    clear_blocks(writer);
    if (writer->is_behind)
        return false;
    writer->has_steps = true;
    writer->last_position = head->position;
    return true;
}

/* ---- Notes ---- */

/* Without the note, recovery takes the file for one that someone else has changed, and no save replaces it unasked.
 * That is also right where it may be newer than the steps. */
static void append_note(journal_writer *writer, block_kind kind, file_note note, bool is_latest)
{
    if (!journal_writer_is_open(writer) || (writer->is_behind && !is_latest))
        return;
    if (is_latest && writer->has_steps && note.position != writer->last_position) {
        note.position = writer->last_position;
        writer->has_latest_note = true;
    }
    add_note(writer, writer->end, kind, &note);
    append_blocks(writer, NULL);
    clear_blocks(writer);
}

void journal_writer_note_coming(journal_writer *writer, file_note note, bool is_latest)
{
    writer->coming = note;
    append_note(writer, BLOCK_COMING_FILE, note, is_latest);
}

void journal_writer_note_own(journal_writer *writer, file_note note, bool is_latest)
{
    writer->own = note;
    writer->coming.path = NULL;
    append_note(writer, BLOCK_OWN_FILE, note, is_latest);
    if (journal_folder_is_held(&writer->folder))
        journal_folder_rename(&writer->folder, note.path);
}

/* In one write, since the note of the own file ends that of a coming one. */
void journal_writer_outdate_notes(journal_writer *writer)
{
    if (!writer->has_latest_note || writer->is_behind || !journal_writer_is_open(writer))
        return;
    writer->has_latest_note = false;
    add_note(writer, writer->end, BLOCK_OWN_FILE, &writer->own);
    if (writer->coming.path)
        add_note(writer, writer->end, BLOCK_COMING_FILE, &writer->coming);
    append_blocks(writer, NULL);
    clear_blocks(writer);
}
