#include "archive/journal/journal_blocks.h"

#include "archive/container/fingerprint.h"
#include "archive/journal/journal_folder.h"
#include "base/digest.h"

#include <stdio.h>

/* A block starts with this plus its offset, by which the blocks after a damaged one can be told from leftovers. */
#define BLOCK_MARK 0x9C5A3E71D2B48F06U

enum {
    WORD = 8,
    HEAD_SIZE = 2 * WORD, /* the mark, and the size of the kind and the body */
    MAGIC_SIZE = sizeof JOURNAL_MAGIC - 1
};

size_t block_begin(buffer *out, block_kind kind)
{
    size_t start = out->size;
    buffer_extend(out, HEAD_SIZE);
    buffer_add_varint(out, kind);
    return start;
}

void block_end(buffer *out, size_t start, uint64_t offset)
{
    uint64_t head[] = {BLOCK_MARK + offset + start, out->size - start - HEAD_SIZE}, padding = 0;
    buffer_add(out, &padding, align_up(out->size, WORD) - out->size);
    if (out->failed)
        return;
    memcpy(out->bytes + start, head, sizeof head);
    uint64_t checksum = checksum_of_memory(out->bytes + start, out->size - start);
    buffer_add(out, &checksum, sizeof checksum);
}

void block_add_text(buffer *out, const char *text)
{
    buffer_add(out, text, strlen(text) + 1);
}

const char *block_text(cursor *in)
{
    size_t length = in->left > 0 ? strnlen((const char *)in->next, in->left) : 0;
    const char *text = (const char *)cursor_take(in, length + 1);
    return text ? text : "";
}

void block_add_file_note(buffer *out, const file_note *note)
{
    block_add_text(out, note->path ? note->path : "");
    const uint64_t numbers[] = {note->fingerprint, note->position, note->file_form, note->is_damaged};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        buffer_add_varint(out, numbers[i]);
}

static file_note block_file_note(cursor *in)
{
    const char *path = block_text(in);
    file_note note = {.path = path[0] == '/' ? path : NULL};
    note.fingerprint = cursor_varint(in);
    note.position = cursor_varint(in);
    note.file_form = (unsigned)cursor_varint(in) & (SHEAF_SAVE_ZIP | SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER);
    note.is_damaged = cursor_varint(in) != 0;
    if (!note.file_form || note.file_form & SHEAF_SAVE_ZIP)
        note.file_form = SHEAF_SAVE_ZIP;
    return note;
}

void block_add_step_head(buffer *out, const step_head *head)
{
    buffer_add_varint(out, head->position);
    buffer_add_varint(out, head->time);
    buffer_add_varint(out, head->count);
    block_add_text(out, head->label);
}

step_head block_step_head(cursor *in)
{
    step_head head;
    head.position = cursor_varint(in);
    head.time = cursor_varint(in);
    head.count = cursor_varint(in);
    head.label = block_text(in);
    return head;
}

bool block_read(cursor *blocks, journal_block *block)
{
    cursor_take(blocks, WORD);
    uint64_t size = cursor_number(blocks, WORD);
    if (size > blocks->left)
        return false;
    block->body = (cursor){blocks->next, .left = (size_t)size};
    block->kind = (block_kind)cursor_number(&block->body, 1);
    return cursor_take(blocks, align_up((size_t)size, WORD) + WORD) != NULL;
}

/* ---- The survey ---- */

static uint64_t word_at(const buffer *bytes, size_t offset)
{
    uint64_t word;
    memcpy(&word, bytes->bytes + offset, sizeof word);
    return word;
}

static bool is_marked(const buffer *bytes, size_t offset)
{
    return offset + WORD <= bytes->size && word_at(bytes, offset) == BLOCK_MARK + offset;
}

/* A write that broke off leaves no checksum, and nothing after it. */
static void find_sound_blocks(journal_survey *survey)
{
    const buffer *bytes = &survey->bytes;
    const uint8_t *first = (const uint8_t *)bytes->bytes + MAGIC_SIZE;
    cursor rest = {first, .left = bytes->size - MAGIC_SIZE};
    size_t start = MAGIC_SIZE;
    for (journal_block block; is_marked(bytes, start) && block_read(&rest, &block); start = bytes->size - rest.left) {
        size_t end = bytes->size - rest.left - WORD;
        if (word_at(bytes, end) != checksum_of_memory(bytes->bytes + start, end - start)) {
            survey->is_damaged = word_at(bytes, end) != 0;
            break;
        }
    }
    survey->blocks = (cursor){first, .left = start - MAGIC_SIZE};
    for (size_t offset = start + WORD; offset < bytes->size && !survey->is_damaged; offset += WORD)
        survey->is_damaged = is_marked(bytes, offset);
}

bool file_is_as_noted(const sheaf_allocator *allocator, const file_note *note)
{
    file_probe probe;
    return note->path && probe_path(allocator, note->path, &probe, NULL) && probe.fingerprint == note->fingerprint;
}

static void sum_up(journal_survey *survey)
{
    file_note coming = {0};
    journal_block block;
    for (cursor blocks = survey->blocks; block_read(&blocks, &block);) {
        if (block.kind == BLOCK_OWN_FILE) {
            survey->own = block_file_note(&block.body);
            coming.path = NULL;
        } else if (block.kind == BLOCK_COMING_FILE) {
            coming = block_file_note(&block.body);
        } else if (block.kind == BLOCK_BASE) {
            survey->base = survey->own;
            survey->has_base = survey->own.path != NULL;
        } else if (block.kind == BLOCK_TEXTS) {
            survey->texts = block.body;
        } else if (block.kind == BLOCK_THUMBNAIL) {
            survey->thumbnail = block.body;
        } else if (block.kind == BLOCK_LINK_FOLDER) {
            const char *folder = block_text(&block.body);
            survey->link_folder = folder[0] == '/' ? folder : NULL;
        } else if (block.kind == BLOCK_STEP) {
            survey->last = block_step_head(&block.body);
            survey->has_steps = true;
        }
    }
    if (file_is_as_noted(survey->bytes.allocator, &coming))
        survey->own = coming;
}

bool journal_survey_read(journal_survey *survey, const sheaf_allocator *allocator, const char *path,
                         sheaf_error **error)
{
    *survey = (journal_survey){{.allocator = allocator}, .last.label = ""};
    char steps_path[PATH_MAX + sizeof STEPS_FILE];
    snprintf(steps_path, sizeof steps_path, "%s/" STEPS_FILE, path);
    if (!file_read_whole(steps_path, &survey->bytes, error))
        return false;
    if (survey->bytes.size < MAGIC_SIZE || memcmp(survey->bytes.bytes, JOURNAL_MAGIC, MAGIC_SIZE) != 0) {
        survey->is_damaged = survey->bytes.size > 0;
        return true;
    }
    find_sound_blocks(survey);
    sum_up(survey);
    return true;
}

bool journal_has_unsaved_work(const journal_survey *survey)
{
    return survey->is_damaged || (survey->has_steps && survey->last.position != survey->own.position);
}
