#include "archive/recover/text_salvage.h"

#include "archive/damage.h"
#include "archive/doc_file.h"
#include "archive/recover/text_pieces.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_TOLD = 20 /* mistakes in one error */
};

static int by_line(const void *first, const void *second)
{
    const text_mistake *a = first, *b = second;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->words, b->words);
}

/* Into a new document. */
static bool read_text(doc_recovery *recovery, shared_blob *whole, text_in_pieces *pieces, carried_set **embedded,
                      sheaf_error **error)
{
    carried_set_unref(*embedded);
    *embedded = NULL;
    doc_file *file = recovery_start_over(recovery, error) ? doc_file_of(recovery->doc, error) : NULL;
    if (!file)
        return false;
    text_source source = {whole, recovery->limits, recovery->reporter, embedded, &file->preview};
    if (!pieces)
        return text_read(recovery->doc, &source, &file->original, error);
    if (!cut_into_pieces(whole, recovery->limits, pieces, error) ||
        !text_read_pieces(recovery->doc, &source, pieces, error))
        return false;
    if (pieces->mistakes.count > 1)
        qsort(pieces->mistakes.items, pieces->mistakes.count, sizeof *pieces->mistakes.items, by_line);
    return true;
}

static void note_mistake(doc_recovery *recovery, const text_mistake *mistake)
{
    if (mistake->kind == MISTAKE_CONFLICT)
        NOTE_LOSS(
            recovery, "", 0,
            "At line %u is a conflict from a merge. Of its second side, only objects that the first lacks are kept.",
            mistake->line);
    else if (mistake->kind == MISTAKE_RESULT)
        NOTE_LOSS(recovery, mistake->class_name, mistake->object, "%s", mistake->words);
    else
        NOTE_LOSS(recovery, "", mistake->object, "At %s.", mistake->words);
}

bool salvage_text(doc_recovery *recovery, shared_blob *text, carried_set **embedded, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    if (read_text(recovery, text, NULL, embedded, &cause))
        return true;
    if (!is_damage(cause))
        return fail_with(error, cause);
    text_in_pieces pieces = {.arena.allocator = *recovery->allocator};
    bool ok = read_text(recovery, text, &pieces, embedded, error);
    if (ok && sheaf_doc_count(recovery->doc) == 0)
        ok = fail(error, sheaf_error_code(cause), "no object can be recovered: %s", sheaf_error_message(cause));
    for (size_t i = 0; ok && i < pieces.mistakes.count; i++)
        note_mistake(recovery, &pieces.mistakes.items[i]);
    if (ok && pieces.mistakes.count == 0)
        NOTE_LOSS(recovery, "", 0, "At %s.", sheaf_error_message(cause));
    text_in_pieces_free(&pieces);
    sheaf_error_free(cause);
    return ok;
}

/* ---- Messages ---- */

static size_t count_mistakes(const text_in_pieces *pieces)
{
    size_t count = 0;
    EACH (mistake, pieces->mistakes)
        count += mistake->kind != MISTAKE_RESULT;
    return count;
}

static void describe_mistakes(buffer *out, const text_in_pieces *pieces, bool has_objects)
{
    size_t count = count_mistakes(pieces), told = 0;
    if (count > 1)
        buffer_printf(out, "it has %zu mistakes:", count);
    EACH (mistake, pieces->mistakes) {
        if (mistake->kind == MISTAKE_RESULT || told++ >= MOST_TOLD)
            continue;
        buffer_puts(out, count > 1 ? "\n  " : "");
        buffer_add_printable(out, mistake->words);
    }
    if (count > MOST_TOLD)
        buffer_printf(out, "\n  and %zu more", count - MOST_TOLD);
    if (has_objects)
        buffer_puts(out, count > 1 ? "\nMend them, or else " RECOVER_ADVICE : "; " RECOVER_ADVICE);
}

/* Pieces are cut by ASCII, which UTF-16 and its kin do not share. */
static bool is_wide(shared_blob *text)
{
    uint8_t start[2] = {0};
    return blob_size(text) < sizeof start || !blob_read(text, 0, start, sizeof start, NULL) || start[0] >= 0xFE ||
           !start[0] || !start[1];
}

bool fail_with_all_mistakes(sheaf_runtime *runtime, shared_blob *text, sheaf_error *cause, sheaf_error **error)
{
    if (sheaf_error_code(cause) != SHEAF_ERROR_DAMAGED || is_wide(text))
        return fail_with(error, cause);
    doc_recovery recovery = {runtime, runtime_allocator(runtime), runtime_limits(runtime),
                             .reporter = &(progress_reporter){0}};
    text_in_pieces pieces = {.arena.allocator = *recovery.allocator};
    carried_set *embedded = NULL;
    buffer words = {.allocator = recovery.allocator};
    if (read_text(&recovery, text, &pieces, &embedded, NULL) && (count_mistakes(&pieces) > 1 || pieces.is_cut_short))
        describe_mistakes(&words, &pieces, sheaf_doc_count(recovery.doc) > 0);
    if (words.size > 0 && !words.failed) {
        fail_lines(error, SHEAF_ERROR_DAMAGED, words.bytes);
        sheaf_error_free(cause);
    } else {
        fail_with(error, cause);
    }
    buffer_free(&words);
    carried_set_unref(embedded);
    text_in_pieces_free(&pieces);
    sheaf_doc_close(recovery.doc);
    return false;
}
