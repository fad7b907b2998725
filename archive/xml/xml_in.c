#include "archive/xml/xml_in.h"

#include "archive/xml/tokens/xml_relay.h"
#include "archive/xml/xml_text.h"
#include "base/text.h"
#include "catalog/manifest.h"

#include <inttypes.h>

enum {
    MAX_DEPTH = 96,
    EXCERPT = 40,
    BYTES_PER_REPORT = 256 << 10,
    WORTH_A_THREAD = 512 << 10 /* bytes */
};

typedef struct xml_parser {
    uint64_t offset;      /* up to which the source is read */
    uint64_t next_report; /* the offset at which progress is told again */
    unsigned skipped;     /* the depth of the element that is being skipped, or 0 */
    unsigned empty;       /* likewise, of the one that must be empty */
    const char *element;
    const xml_given_attribute *attributes;
    size_t attribute_count;
    uint64_t asked; /* a bit for each attribute */
    buffer values;  /* with room for all of them, so that none moves */
} xml_parser;

bool xml_fail_as(xml_in *in, sheaf_code code, const char *format, ...)
{
    buffer cause = {.allocator = &system_allocator};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    if (cause.failed)
        fail_memory(&in->error);
    fail(&in->error, code, "line %u: %s", in->line, buffer_text(&cause));
    buffer_free(&cause);
    return false;
}

bool xml_no_text(xml_in *in, const char *text, size_t size)
{
    for (; size > 0 && xml_is_blank(*text); size--, text++)
        if (*text == '\n')
            in->line++;
    if (size == 0)
        return true;
    const char *end = memchr(text, '\n', size);
    size = end ? (size_t)(end - text) : size;
    if (size >= 7 && strchr("=>|", *text) && memcmp(text, text + 1, 6) == 0)
        return xml_fail(in, XML_CONFLICT);
    return xml_fail(in, "the text \"%.*s\" does not belong here", (int)MIN(size, EXCERPT), text);
}

const char *xml_attribute(xml_in *in, const char *name, const char *otherwise)
{
    xml_parser *parser = in->parser;
    char *value = parser->values.bytes;
    for (size_t i = 0; i < parser->attribute_count; i++) {
        const xml_given_attribute *given = &parser->attributes[i];
        size_t size = (size_t)(given->end - given->value);
        if (!given->prefix && text_equal(given->name, name)) {
            parser->asked |= (uint64_t)1 << i;
            memcpy(value, given->value, size);
            value[size] = '\0';
            if (!xml_unescape(value, NULL))
                xml_fail(in, "the attribute %s has " XML_BAD_ESCAPE, name);
            return value;
        }
        value += size + 1;
    }
    return otherwise;
}

const char *xml_required(xml_in *in, const char *name)
{
    const char *value = xml_attribute(in, name, NULL);
    if (!value)
        xml_fail(in, "<%s> needs the attribute %s", in->parser->element, name);
    return value ? value : "";
}

static uint64_t parse_positive(xml_in *in, const char *name, const char *text, uint64_t most)
{
    uint64_t value = 0;
    if (!text || (xml_parse_natural(text, &value) == NUMBER_OK && value >= 1 && value <= most))
        return value;
    xml_fail(in, "%s is \"%.*s\", but must be a whole number from 1 to %" PRIu64, name, EXCERPT, text, most);
    return 0;
}

uint64_t xml_positive(xml_in *in, const char *name, uint64_t most)
{
    return parse_positive(in, name, xml_attribute(in, name, NULL), most);
}

uint64_t xml_required_positive(xml_in *in, const char *name, uint64_t most)
{
    return parse_positive(in, name, xml_required(in, name), most);
}

bool xml_flag(xml_in *in, const char *name)
{
    const char *text = xml_attribute(in, name, NULL);
    if (!text || text_equal(text, "false"))
        return false;
    if (!text_equal(text, "true"))
        return xml_fail(in, "%s is \"%.*s\", but must be true or false", name, EXCERPT, text);
    return true;
}

bool xml_has_more_attributes(const xml_in *in)
{
    return (size_t)__builtin_popcountll(in->parser->asked) < in->parser->attribute_count;
}

bool xml_unexpected(xml_in *in)
{
    return xml_fail(in, "the element <%s> does not belong here", in->parser->element);
}

bool xml_skip(xml_in *in)
{
    in->parser->skipped = in->depth;
    return true;
}

bool xml_expect_empty(xml_in *in)
{
    in->parser->empty = in->depth;
    return true;
}

void xml_skip_from(xml_in *in, unsigned depth)
{
    in->parser->skipped = depth;
}

static void offer_to_forgive(xml_in *in)
{
    if (in->error && in->grammar->forgive)
        in->grammar->forgive(in);
}

static bool fail_foreign(xml_in *in, const char *root)
{
    return fail(&in->error, SHEAF_ERROR_FOREIGN, "XML of another kind: its root is <%s>, where Sheaf has <%s>", root,
                in->grammar->root);
}

static bool check_format(xml_in *in)
{
    uint64_t format = xml_required_positive(in, "format", UINT64_MAX);
    if (format > FORMAT_VERSION)
        fail(&in->error, SHEAF_ERROR_NEWER_FORMAT,
             "saved in format %" PRIu64 " by a later Sheaf; this one reads up to format %d, so update the application",
             format, FORMAT_VERSION);
    in->format = (unsigned)format;
    return !in->error;
}

static bool check_root(xml_in *in, const char *name)
{
    if (!text_equal(name, in->grammar->root))
        return fail_foreign(in, name);
    return check_format(in);
}

static bool take_attributes(xml_in *in, const xml_given_attribute *attributes, size_t count)
{
    xml_parser *parser = in->parser;
    parser->attributes = attributes;
    parser->attribute_count = count;
    parser->asked = 0;
    size_t room = 0;
    for (size_t i = 0; i < parser->attribute_count; i++)
        room += (size_t)(attributes[i].end - attributes[i].value) + 1;
    if (room <= parser->values.size)
        return true;
    if (!buffer_extend(&parser->values, room))
        return fail_memory(&in->error);
    return true;
}

static void check_all_asked(xml_in *in)
{
    const xml_parser *parser = in->parser;
    for (size_t i = 0; i < parser->attribute_count && !parser->skipped; i++)
        if (!(parser->asked >> i & 1))
            xml_fail(in, "the attribute %s does not belong on this <%s>", parser->attributes[i].name, parser->element);
}

static void take_open(xml_in *in, const xml_token *tag)
{
    in->depth++;
    if (in->depth > MAX_DEPTH)
        xml_fail_as(in, SHEAF_ERROR_LIMIT, "elements are nested more than %d deep", MAX_DEPTH);
    if (in->parser->skipped || in->error)
        return;
    if (!take_attributes(in, tag->attributes, tag->size))
        return;
    in->parser->element = tag->name;
    if (in->depth == 1 && !check_root(in, tag->name))
        return;
    if (tag->space)
        xml_fail(in, "<%s> is in the namespace %s, but Sheaf uses none", tag->name, tag->space);
    else if (in->parser->empty)
        xml_unexpected(in);
    else if (in->grammar->open(in, tag->name))
        check_all_asked(in);
    offer_to_forgive(in);
}

static void take_close(xml_in *in)
{
    if (in->parser->empty == in->depth) {
        in->parser->empty = 0;
    } else if (!in->parser->skipped) {
        in->grammar->close(in);
        offer_to_forgive(in);
    }
    if (in->parser->skipped == in->depth)
        in->parser->skipped = 0;
    in->depth--;
}

static void take_text(xml_in *in, const xml_token *text)
{
    if (in->parser->skipped)
        return;
    if (in->parser->empty)
        xml_no_text(in, text->text, text->size);
    else
        in->grammar->text(in, text->text, text->size);
    offer_to_forgive(in);
}

static void take_doctype(xml_in *in, const xml_token *doctype)
{
    if (doctype->name && !text_equal(doctype->name, in->grammar->root))
        fail_foreign(in, doctype->name);
    xml_fail(in, "a DOCTYPE is not allowed; delete it");
}

static void take_reading(xml_in *in, size_t size)
{
    xml_parser *parser = in->parser;
    if (in->reporter && parser->offset >= parser->next_report) {
        parser->next_report = parser->offset + BYTES_PER_REPORT;
        progress_report(in->reporter, parser->offset, in->source.size, &in->error);
    }
    parser->offset += size;
}

static void take_failure(xml_in *in, sheaf_code code, const xml_token *failure)
{
    xml_fail_as(in, code, "%.*s", (int)failure->size, failure->text);
}

static bool take_token(void *context, const xml_token *token)
{
    xml_in *in = context;
    if (token->line)
        in->line = token->line;
    if (token->kind == TOKEN_TEXT)
        take_text(in, token);
    else if (token->kind == TOKEN_OPEN)
        take_open(in, token);
    else if (token->kind == TOKEN_CLOSE)
        take_close(in);
    else if (token->kind == TOKEN_READING)
        take_reading(in, token->size);
    else if (token->kind == TOKEN_DOCTYPE)
        take_doctype(in, token);
    else if (token->kind == TOKEN_MALFORMED)
        take_failure(in, SHEAF_ERROR_DAMAGED, token);
    else if (token->kind == TOKEN_TOO_LARGE)
        take_failure(in, SHEAF_ERROR_LIMIT, token);
    return !in->error;
}

bool xml_parse(xml_in *in)
{
    in->c_locale = newlocale(LC_ALL_MASK, "C", NULL);
    if (!in->c_locale)
        return fail_memory(&in->error);
    xml_parser parser = {.values = {.allocator = in->allocator}};
    in->depth = in->source.piece_line > 0;
    in->parser = &parser;
    in->passes++;

    xml_tokenizer_start();
    token_sink out = {take_token, in};
    if (in->may_use_thread && in->source.size >= WORTH_A_THREAD)
        xml_tokenize_ahead(&in->source, out, in->allocator, &in->error);
    else
        xml_tokenize(&in->source, out, in->allocator, &in->error);

    in->parser = NULL;
    buffer_free(&parser.values);
    freelocale(in->c_locale);
    return !in->error;
}
