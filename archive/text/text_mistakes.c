#include "archive/text/text_mistakes.h"

#include "archive/damage.h"
#include "archive/text/text_names.h"
#include "archive/text/text_reader.h"
#include "archive/xml/xml_text.h"
#include "base/text.h"
#include "object/attachment.h"
#include "object/bulk_fill.h"

#include <inttypes.h>

enum {
    OBJECT_DEPTH = 2,
    FIELD_DEPTH = 3,
    LONGEST_DECLARATION = 256,
    MOST_NAMED = 10 /* of the fields that an object has lost */
};

typedef struct piece_reader {
    text_reader text;
    xml_grammar grammar;
    text_in_pieces *whole;
    buffer bytes; /* of the piece, after the text's XML declaration */
    size_t declaration_size;
    size_t objects_before; /* the piece */
    bool has_mistake;      /* in it */
    bool may_lack_ids;     /* some piece has left no id, so a reference that leads nowhere is no mistake of its own */
} piece_reader;

void text_note_mistake(text_in_pieces *text, text_mistake mistake)
{
    if (!VECTOR_PUSH(&text->arena.allocator, text->mistakes, mistake))
        text->arena.failed = true;
}

/* The object that the piece has begun, or NULL. */
static found_object *object_of_piece(const piece_reader *reader)
{
    const text_reader *text = &reader->text;
    return text->objects.count > reader->objects_before ? &text->objects.items[text->objects.count - 1] : NULL;
}

/* Takes the error away, if it is a mistake in the text. */
static bool take_mistake(piece_reader *reader, bool is_told)
{
    xml_in *in = &reader->text.in;
    sheaf_code code = sheaf_error_code(in->error);
    if (code != SHEAF_ERROR_DAMAGED && code != SHEAF_ERROR_FOREIGN)
        return false;
    const original_order *original = reader->text.original;
    uint64_t id = object_of_piece(reader) ? original->objects.items[original->objects.count - 1].id : 0;
    const char *words = sheaf_error_message(in->error);
    memory_arena *arena = &reader->whole->arena;
    if (is_told)
        text_note_mistake(reader->whole, (text_mistake){in->line,
                                                        starts_with(words, "line ")
                                                            ? arena_strdup(arena, words)
                                                            : arena_printf(arena, "line %u: %s", in->line, words),
                                                        .object = id});
    sheaf_error_free(in->error);
    in->error = NULL;
    reader->has_mistake = true;
    return true;
}

/* Leaves the reader between two fields of the object, if one is open. */
static void drop_what_is_open(text_reader *text)
{
    base64_reader *base64 = &text->fields->base64;
    buffer_truncate(&base64->digits, 0);
    base64->padded = false;
    blob_builder_free(text->builder);
    text->builder = NULL;
    text->shapes.depth = 0;
    text->fields->mistake = FIELD_MISTAKE;
    if (text->fields->depth > 0)
        field_reader_drop_field(text->fields);
}

static void forgive(xml_in *in)
{
    piece_reader *reader = (piece_reader *)in;
    field_reader *fields = reader->text.fields;
    if (fields->depth == 0 || fields->mistake == OBJECT_MISTAKE || !take_mistake(reader, true))
        return;
    if (fields->mistake == LINK_MISTAKE) {
        fields->mistake = FIELD_MISTAKE;
        return;
    }
    drop_what_is_open(&reader->text);
    if (in->depth > OBJECT_DEPTH)
        xml_skip_from(in, FIELD_DEPTH);
}

/* ---- What an object has lost ---- */

static void note_result(piece_reader *reader, const found_object *found, const char *result)
{
    memory_arena *arena = &reader->whole->arena;
    const char *name = arena_strdup(arena, sheaf_shape_name(sheaf_shape_of(found->object)));
    uint64_t id = sheaf_id(found->object);
    const char *words = arena_printf(arena, "%s #%" PRIu64 " %s.", name, id, result);
    text_note_mistake(reader->whole, (text_mistake){reader->text.in.line, words, MISTAKE_RESULT, id, name});
}

static void note_lacking_fields(piece_reader *reader, const found_object *found)
{
    const field_frame *frame = &reader->text.fields->frames[0];
    size_t lacking = frame->shape->field_count - frame->given.count, named = 0;
    buffer words = {.allocator = reader->text.in.allocator};
    buffer_puts(&words, lacking == 1 ? "is without its field" : "is without its fields");
    for (size_t i = 0; i < frame->shape->field_count && named < MOST_NAMED; i++)
        if (!field_set_has(&frame->given, i))
            buffer_printf(&words, "%s %s", named++ ? "," : "", frame->shape->fields[i].name);
    if (lacking > named)
        buffer_printf(&words, " and %zu more", lacking - named);
    note_result(reader, found, buffer_text(&words));
    reader->whole->arena.failed |= words.failed;
    buffer_free(&words);
}

/* A built-in class has no way to lack a field, so an array or a dictionary without its items is lost. An attachment is
 * still worth its bytes. */
static bool finish_damaged_object(piece_reader *reader, found_object *found, bool is_closed)
{
    text_reader *text = &reader->text;
    const field_frame *frame = &text->fields->frames[0];
    if (frame->given.count == frame->shape->field_count)
        return true;
    bool is_builtin = !sheaf_is_placeholder(found->object);
    if (is_builtin && !object_is_attachment(found->object)) {
        note_result(reader, found, "is lost");
        text->fields->links.count = text->current.first_link;
        object_discard(found->object);
        found->object = NULL;
        return true;
    }
    note_lacking_fields(reader, found);
    bool is_dropped_already = is_closed && text->in.format > 1;
    return is_builtin || is_dropped_already || text_reader_drop_absent(text);
}

/* ---- Pieces ---- */

static bool parse(piece_reader *reader, const char *bytes, size_t size, const char *ending)
{
    buffer_truncate(&reader->bytes, reader->declaration_size);
    buffer_add(&reader->bytes, bytes, size);
    buffer_puts(&reader->bytes, ending);
    if (reader->bytes.failed)
        return fail_memory(&reader->text.in.error);
    xml_source *source = &reader->text.in.source;
    *source = (xml_source){reader->bytes.bytes, .size = reader->bytes.size, .piece_line = source->piece_line};
    return xml_parse(&reader->text.in);
}

static bool read_piece(piece_reader *reader, const text_piece *piece)
{
    text_reader *text = &reader->text;
    reader->has_mistake = false;
    reader->objects_before = text->objects_met = text->objects.count;
    text->in.source.piece_line = text->in.line = piece->line;
    if (!parse(reader, piece->bytes, piece->size, "")) {
        bool is_known_already = piece->is_spare && !object_of_piece(reader);
        if (!take_mistake(reader, !piece->is_cut_short && !is_known_already))
            return false;
        reader->may_lack_ids |= !is_known_already;
    }
    bool is_closed = text->fields->depth == 0;
    drop_what_is_open(text);
    text->fields->depth = 0;
    found_object *found = object_of_piece(reader);
    if (!found || !found->object || !reader->has_mistake)
        return true;
    return finish_damaged_object(reader, found, is_closed);
}

static bool open_root(xml_in *in, const char *name)
{
    (void)name;
    text_reader *text = (text_reader *)in;
    if (in->depth > 1)
        return xml_unexpected(in);
    text->root_line = in->line;
    text->root = xml_required_positive(in, "root", UINT64_MAX);
    return text->root != 0;
}

/* The buffer starts with it, and every piece is parsed after it for the sake of its encoding. So it is made one short
 * line. */
static void keep_declaration(piece_reader *reader, size_t size)
{
    char *bytes = reader->bytes.bytes;
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        if (!xml_is_blank(bytes[i]))
            bytes[kept++] = bytes[i];
        else if (kept > 0 && bytes[kept - 1] != ' ')
            bytes[kept++] = ' ';
    }
    reader->declaration_size = kept <= LONGEST_DECLARATION ? kept : 0;
}

/* It has the format and the root. Where it is lost, the latest format is the safe guess: there, no field that is left
 * out is taken for zero. */
static bool read_head(piece_reader *reader)
{
    text_reader *text = &reader->text;
    bool (*open_element)(xml_in *, const char *) = reader->grammar.open;
    reader->grammar.open = open_root;
    const text_piece *head = &reader->whole->head;
    if (!parse(reader, head->bytes, head->size, "</" TEXT_ROOT ">") && !take_mistake(reader, !head->is_cut_short))
        return false;
    reader->may_lack_ids = reader->has_mistake;
    reader->grammar.open = open_element;
    const char *declaration_end = text->in.format ? memmem(head->bytes, head->size, "?>", 2) : NULL;
    if (!text->in.format)
        text->in.format = FORMAT_VERSION;
    if (declaration_end && memchr(head->bytes, '<', head->size) == memmem(head->bytes, head->size, "<?xml", 5))
        keep_declaration(reader, (size_t)(declaration_end + 2 - head->bytes));
    return true;
}

static bool read_pieces(piece_reader *reader, bool shapes)
{
    const text_in_pieces *whole = reader->whole;
    EACH (piece, whole->pieces) {
        uint64_t done = (uint64_t)(piece - whole->pieces.items);
        if (!shapes &&
            !progress_report(reader->text.source->reporter, done, whole->pieces.count, &reader->text.in.error))
            return false;
        if (piece->is_shape == shapes && !read_piece(reader, piece))
            return false;
    }
    return true;
}

static bool is_lost(const piece_reader *reader, uint64_t id)
{
    const found_object *found = text_reader_find(&reader->text, id);
    return found ? !found->object : reader->may_lack_ids || reader->whole->is_cut_short;
}

static bool link_objects(piece_reader *reader)
{
    text_reader *text = &reader->text;
    target_cache cache = {0};
    reader->objects_before = text->objects.count;
    EACH (link, text->fields->links) {
        *(void **)link->slot = LOST_OBJECT;
        if (!link->is_unreadable && !is_lost(reader, link->id) && !text_reader_link(text, link, &cache) &&
            !take_mistake(reader, true))
            return false;
    }
    sheaf_doc_set_root(text->doc, LOST_OBJECT);
    return is_lost(reader, text->root) || text_reader_set_root(text) || take_mistake(reader, true);
}

static bool read_all(piece_reader *reader)
{
    reader->grammar = *reader->text.in.grammar;
    reader->grammar.forgive = forgive;
    reader->text.in.grammar = &reader->grammar;
    reader->text.in.reporter = NULL;
    reader->text.has_all_shapes = true;
    if (!read_head(reader) || !read_pieces(reader, true) || !read_pieces(reader, false) || !link_objects(reader))
        return false;
    return !reader->whole->arena.failed || fail_memory(&reader->text.in.error);
}

bool text_read_pieces(sheaf_doc *doc, const text_source *source, text_in_pieces *text, sheaf_error **error)
{
    piece_reader reader = {.whole = text, .bytes.allocator = doc_allocator(doc)};
    bool ok = text_reader_begin(&reader.text, doc, source) && read_all(&reader);
    text_reader_end(&reader.text);
    buffer_free(&reader.bytes);
    return ok || fail_with(error, reader.text.in.error);
}
