#include "archive/recover/text_pieces.h"

#include "archive/preview/preview_xml.h"
#include "archive/text/text_names.h"
#include "archive/xml/xml_in.h"
#include "base/text.h"

#include <inttypes.h>

#define BLANKS " \t\r\n"
#define END_TAG "</" TEXT_ROOT ">"

enum {
    MARKER_SIZE = 7
};

/* ---- Conflicts ---- */

typedef enum conflict_side {
    BOTH_SIDES,
    OUR_SIDE,
    BASE_SIDE,
    THEIR_SIDE
} conflict_side;

static bool is_marker(const char *line, char mark)
{
    const char marks[] = {mark, '\0'};
    return line[0] == mark && strspn(line, marks) == MARKER_SIZE && strchr(" \r\n", line[MARKER_SIZE]);
}

static const char *next_line(const char *line, const char *end)
{
    const char *feed = memchr(line, '\n', (size_t)(end - line));
    return feed ? feed + 1 : end;
}

/* The side of the lines that follow this one. A marker that is out of place is a mistake like any other. */
static conflict_side side_after(const char *line, conflict_side side)
{
    if (side == BOTH_SIDES)
        return is_marker(line, '<') ? OUR_SIDE : side;
    if (side == OUR_SIDE && is_marker(line, '|'))
        return BASE_SIDE;
    if (side != THEIR_SIDE && is_marker(line, '='))
        return THEIR_SIDE;
    return side == THEIR_SIDE && is_marker(line, '>') ? BOTH_SIDES : side;
}

/* The text as one side of a merge has it. It has a NUL after it, and fewer lines, which `gaps` makes up for. */
typedef struct text_side {
    char *bytes;
    size_t size;
    VECTOR(text_piece) gaps; /* for each run of lines that is left out: where, and the line that follows it */
} text_side;

static bool take_side(text_in_pieces *text, const char *whole, size_t size, conflict_side wanted, text_side *out)
{
    out->bytes = arena_new(&text->arena, size + 1, 1);
    conflict_side side = BOTH_SIDES;
    unsigned number = 1;
    for (const char *line = whole, *next; out->bytes && line < whole + size; line = next, number++) {
        next = next_line(line, whole + size);
        conflict_side after = side_after(line, side);
        if (after == side && (side == BOTH_SIDES || side == wanted)) {
            memcpy(out->bytes + out->size, line, (size_t)(next - line));
            out->size += (size_t)(next - line);
        } else if (after != side && (after == BOTH_SIDES || after == wanted)) {
            if (!VECTOR_PUSH(&text->arena.allocator, out->gaps,
                             (text_piece){out->bytes + out->size, .line = number + 1}))
                return false;
        }
        if (side == BOTH_SIDES && after == OUR_SIDE && wanted == OUR_SIDE)
            text_note_mistake(text, (text_mistake){number, arena_printf(&text->arena, "line %u: " XML_CONFLICT, number),
                                                   .kind = MISTAKE_CONFLICT});
        side = after;
    }
    return !text->arena.failed;
}

/* ---- Pieces ---- */

/* A field may have any of these names, but never with these attributes. */
static bool starts_piece(const char *tag, bool *is_shape)
{
    static const char *const starts[][2] = {{"<shape", "label"}, {"<object", "id"}, {"<object", "shape"},
                                            {"<file", "name"},   {"<file", "kind"}, {"<" PREVIEW_TEXT, ""}};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (!starts_with(tag, starts[i][0]))
            continue;
        const char *rest = tag + strlen(starts[i][0]);
        size_t blanks = strspn(rest, BLANKS);
        *is_shape = i == 0;
        if (blanks > 0 && starts_with(rest + blanks, starts[i][1]))
            return true;
    }
    return false;
}

typedef struct text_cutter {
    text_in_pieces *text;
    const text_side *side;
    bool is_spare;
    const char *end;
    const char *counted; /* how far `line` has got */
    unsigned line;
    size_t next_gap;
    bool has_no_cdata_end;
} text_cutter;

static unsigned line_at(text_cutter *cutter, const char *place)
{
    for (; cutter->next_gap < cutter->side->gaps.count; cutter->next_gap++) {
        const text_piece *gap = &cutter->side->gaps.items[cutter->next_gap];
        if (gap->bytes > place)
            break;
        cutter->counted = gap->bytes;
        cutter->line = gap->line;
    }
    for (; cutter->counted < place; cutter->counted++)
        cutter->line += *cutter->counted == '\n';
    return cutter->line;
}

/* Past the comment or the CDATA section that starts here, if it is a whole one; what is in those starts no piece. */
static const char *skip_markup(text_cutter *cutter, const char *tag)
{
    if (starts_with(tag, "<!--")) {
        const char *dashes = memmem(tag + 4, (size_t)(cutter->end - tag - 4), "--", 2);
        return dashes && dashes[2] == '>' ? dashes : tag + 1;
    }
    if (!starts_with(tag, "<![CDATA[") || cutter->has_no_cdata_end)
        return tag + 1;
    const char *close = memmem(tag, (size_t)(cutter->end - tag), "]]>", 3);
    cutter->has_no_cdata_end = !close;
    return close ? close : tag + 1;
}

static bool is_end_of_text(const char *tag, const char *end)
{
    if (!starts_with(tag, "</" TEXT_ROOT))
        return false;
    const char *rest = tag + strlen("</" TEXT_ROOT);
    rest += strspn(rest, BLANKS);
    if (*rest++ != '>')
        return false;
    rest += strspn(rest, BLANKS);
    return rest == end || *rest != '<' ||
           (starts_with(rest, "<!--") && !memmem(rest, (size_t)MIN(end - rest, 4096), "</", 2));
}

/* The other side of a merge adds only the pieces that a conflict touches. */
static bool add_piece(text_cutter *cutter, text_piece piece, const char *end)
{
    text_in_pieces *text = cutter->text;
    size_t gaps_before = cutter->next_gap;
    line_at(cutter, end);
    piece.size = (size_t)(end - piece.bytes);
    if (piece.bytes == cutter->side->bytes && !piece.line) {
        if (!cutter->is_spare)
            text->head = piece;
        return true;
    }
    bool starts_in_conflict = gaps_before % 2 == 1;
    if (cutter->is_spare && !starts_in_conflict && gaps_before == cutter->next_gap)
        return true;
    return VECTOR_PUSH(&text->arena.allocator, text->pieces, piece);
}

static bool cut_side(text_in_pieces *text, const text_side *side, bool is_spare)
{
    text_cutter cutter = {text, side, is_spare, side->bytes + side->size, side->bytes, .line = 1};
    text_piece piece = {.bytes = side->bytes};
    const char *end_tag = NULL;
    for (const char *tag = side->bytes; (tag = memchr(tag, '<', (size_t)(cutter.end - tag)));
         tag = skip_markup(&cutter, tag)) {
        bool is_shape;
        if (is_end_of_text(tag, cutter.end))
            end_tag = tag;
        if (!starts_piece(tag, &is_shape))
            continue;
        if (!add_piece(&cutter, piece, tag))
            return false;
        piece = (text_piece){tag, .line = cutter.line, .is_shape = is_shape, .is_spare = is_spare};
        end_tag = NULL;
    }
    piece.is_cut_short = !end_tag;
    if (!add_piece(&cutter, piece, end_tag ? end_tag : cutter.end))
        return false;
    if (!end_tag && !is_spare) {
        const char *words =
            arena_printf(&text->arena, "line %u: the text is cut short there, and lacks its " END_TAG, cutter.line);
        text_note_mistake(text, (text_mistake){cutter.line, words, .kind = MISTAKE_PLAIN});
        text->is_cut_short = true;
    }
    return true;
}

bool cut_into_pieces(shared_blob *whole, const sheaf_limits *limits, text_in_pieces *text, sheaf_error **error)
{
    const sheaf_allocator *allocator = &text->arena.allocator;
    if (blob_size(whole) > limits->memory)
        return fail(error, SHEAF_ERROR_LIMIT, "to be recovered, a text must fit in %" PRIu64 " bytes (`limits.memory`)",
                    limits->memory);
    size_t size = (size_t)blob_size(whole);
    char *bytes = memory_new(allocator, size + 1, 1);
    if (!bytes)
        return fail_memory(error);
    text_side ours = {0}, theirs = {0};
    bool is_read = size == 0 || blob_read(whole, 0, bytes, size, error);
    bool ok = is_read && take_side(text, bytes, size, OUR_SIDE, &ours) && cut_side(text, &ours, false);
    if (ok && ours.gaps.count > 0)
        ok = take_side(text, bytes, size, THEIR_SIDE, &theirs) && cut_side(text, &theirs, true);
    memory_free(allocator, bytes);
    memory_free(allocator, ours.gaps.items);
    memory_free(allocator, theirs.gaps.items);
    return is_read && ((ok && !text->arena.failed) || fail_memory(error));
}

void text_in_pieces_free(text_in_pieces *text)
{
    memory_free(&text->arena.allocator, text->pieces.items);
    memory_free(&text->arena.allocator, text->mistakes.items);
    arena_free(&text->arena);
}
