/* All of Sheaf's use of libxml2. No tree is built, no DTD is read, and the host's settings have no say. */
#include "archive/xml/xml_in.h"

#include "archive/xml/xml_text.h"
#include "base/text.h"
#include "catalog/manifest.h"

#include <libxml/SAX2.h>
#include <libxml/globals.h>
#include <libxml/parser.h>
#include <libxml/xmlerror.h>

#include <inttypes.h>
#include <limits.h>
#include <pthread.h>

enum {
    MAX_DEPTH = 96,
    MAX_ATTRIBUTES = 64,
    EXCERPT = 40
};

/* SAX2 passes five pointers for each attribute. */
typedef struct attribute {
    const char *name, *prefix, *space, *value, *end;
} attribute;

typedef struct xml_parser {
    xmlParserCtxtPtr context;
    uint64_t offset;
    unsigned next_line; /* where the last tag or text ended */
    unsigned skipped;   /* the depth of the element that is being skipped, or 0 */
    bool undecodable;   /* the decoder has met bytes that are not in the declared encoding */
    const char *element;
    const attribute *attributes;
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

static bool fail_conflict(xml_in *in)
{
    return xml_fail(in, XML_CONFLICT);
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
        return fail_conflict(in);
    return xml_fail(in, "the text \"%.*s\" does not belong here", (int)MIN(size, EXCERPT), text);
}

const char *xml_attribute(xml_in *in, const char *name, const char *otherwise)
{
    xml_parser *parser = in->parser;
    char *value = parser->values.bytes;
    for (size_t i = 0; i < parser->attribute_count; i++) {
        const attribute *given = &parser->attributes[i];
        size_t size = (size_t)(given->end - given->value);
        if (!given->prefix && strcmp(given->name, name) == 0) {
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

void xml_skip_from(xml_in *in, unsigned depth)
{
    in->parser->skipped = depth;
}

static void offer_to_forgive(xml_in *in)
{
    if (in->error && in->grammar->forgive)
        in->grammar->forgive(in);
}

static bool fail_foreign(xml_in *in, const xmlChar *root)
{
    return fail(&in->error, SHEAF_ERROR_FOREIGN, "XML of another kind: its root is <%s>, where Sheaf has <%s>",
                (const char *)root, in->grammar->root);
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

static bool check_root(xml_in *in, const xmlChar *name)
{
    if (!text_equal((const char *)name, in->grammar->root))
        return fail_foreign(in, name);
    return check_format(in);
}

static bool take_attributes(xml_in *in, const attribute *attributes, size_t count)
{
    xml_parser *parser = in->parser;
    parser->attributes = attributes;
    parser->attribute_count = MIN(count, MAX_ATTRIBUTES);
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

/* Sets `in->line` to where the current tag or text starts. libxml2 tells only where each ends, which is where the next
 * starts. False if the grammar is not to be told of it, after an error or in a skipped element. */
static bool advance_line(xml_in *in)
{
    xml_parser *parser = in->parser;
    unsigned end = (unsigned)parser->context->input->line;
    in->line = parser->next_line ? parser->next_line : end;
    parser->next_line = end;
    return !in->error && !parser->skipped;
}

static void on_open(void *reader, const xmlChar *name, const xmlChar *prefix, const xmlChar *space, int space_count,
                    const xmlChar **spaces, int attribute_count, int default_count, const xmlChar **attributes)
{
    (void)prefix, (void)space_count, (void)spaces, (void)default_count;
    xml_in *in = reader;
    bool tell_grammar = advance_line(in);
    in->depth++;
    if (in->depth > MAX_DEPTH)
        xml_fail_as(in, SHEAF_ERROR_LIMIT, "elements are nested more than %d deep", MAX_DEPTH);
    if (!tell_grammar || in->error)
        return;
    if (!take_attributes(in, (const attribute *)attributes, (size_t)attribute_count))
        return;
    in->parser->element = (const char *)name;
    if (in->depth == 1 && !check_root(in, name))
        return;
    if (space)
        xml_fail(in, "<%s> is in the namespace %s, but Sheaf uses none", (const char *)name, (const char *)space);
    else if (in->grammar->open(in, (const char *)name))
        check_all_asked(in);
    offer_to_forgive(in);
}

static void on_close(void *reader, const xmlChar *name, const xmlChar *prefix, const xmlChar *space)
{
    (void)name, (void)prefix, (void)space;
    xml_in *in = reader;
    if (advance_line(in)) {
        in->grammar->close(in);
        offer_to_forgive(in);
    }
    if (in->parser->skipped == in->depth)
        in->parser->skipped = 0;
    in->depth--;
}

static void on_text(void *reader, const xmlChar *text, int size)
{
    xml_in *in = reader;
    if (advance_line(in)) {
        in->grammar->text(in, (const char *)text, (size_t)size);
        offer_to_forgive(in);
    }
}

static void on_comment(void *reader, const xmlChar *text)
{
    (void)text;
    xml_in *in = reader;
    if (in->depth > 0)
        advance_line(in);
}

static void on_doctype(void *reader, const xmlChar *root, const xmlChar *public_id, const xmlChar *system_id)
{
    (void)public_id, (void)system_id;
    xml_in *in = reader;
    advance_line(in);
    if (root && !text_equal((const char *)root, in->grammar->root))
        fail_foreign(in, root);
    xml_fail(in, "a DOCTYPE is not allowed; delete it");
    xmlStopParser(in->parser->context);
}

static void fail_encoding(xml_in *in)
{
    in->line = (unsigned)xmlSAX2GetLineNumber(in->parser->context);
    xml_fail(in, "bytes that are not in the encoding that the file declares; save it as UTF-8");
}

/* Whether libxml2's decoder reports it, and not its parser. Later versions give the decoder's code also to bad UTF-8
 * that the parser finds; then the parser's position is at those bytes. */
static bool is_from_decoder(const xmlError *problem, xmlParserCtxtPtr context)
{
    int size = 4;
    if (problem->domain != XML_FROM_IO)
        return problem->domain == XML_FROM_I18N;
    return problem->line == 0 ||
           (problem->code == XML_ERR_INVALID_ENCODING && xmlGetUTF8Char(context->input->cur, &size) >= 0);
}

#if LIBXML_VERSION >= 21200
static void on_error(void *reader, const xmlError *problem)
#else
static void on_error(void *reader, xmlError *problem)
#endif
{
    xml_in *in = reader;
    xmlParserCtxtPtr context = in->parser->context;
    if (problem->level < XML_ERR_ERROR || in->error)
        return;
    if (problem->code == XML_ERR_NO_MEMORY || !problem->message || !context) {
        fail_memory(&in->error);
        return;
    }
    /* The decoder works ahead of the parser, which will stop at the same place and knows its line. */
    if (is_from_decoder(problem, context)) {
        in->parser->undecodable = true;
        return;
    }
    in->line = (unsigned)xmlSAX2GetLineNumber(context);
    if (context->input && context->input->cur && strncmp((const char *)context->input->cur, "<<<<<<", 6) == 0)
        fail_conflict(in);
    else if (!in->parser->undecodable)
        xml_fail(in, "not well-formed XML: %.*s", (int)strcspn(problem->message, "\n"), problem->message);
    else
        fail_encoding(in);
}

static void on_message(void *reader, const char *format, ...)
{
    (void)reader, (void)format;
}

/* After a failure the input ends, which is the one safe way to stop libxml2 from any callback. */
static int on_read(void *reader, char *bytes, int room)
{
    xml_in *in = reader;
    xml_parser *parser = in->parser;
#if LIBXML_VERSION < 21200
    /* These versions compare each attribute of a tag with all the others before they tell of the tag. */
    if (parser->context && (parser->context->maxatts > 64 * MAX_ATTRIBUTES || parser->context->nsNr > MAX_ATTRIBUTES))
        xml_fail_as(in, SHEAF_ERROR_LIMIT, "an element has too many attributes");
#endif
    size_t size = (size_t)MIN((uint64_t)room, in->size - parser->offset);
    if (in->error || size == 0)
        return 0;
    if (!in->grammar->fetch(in, parser->offset, bytes, size))
        return 0;
    parser->offset += size;
    return (int)size;
}

static void run_parser(xml_in *in)
{
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_open,
                             .endElementNs = on_close,
                             .characters = on_text,
                             .ignorableWhitespace = on_text,
                             .comment = on_comment,
                             .internalSubset = on_doctype,
                             .serror = on_error};
    xmlParserCtxtPtr context = xmlCreateIOParserCtxt(&handler, in, on_read, NULL, in, XML_CHAR_ENCODING_NONE);
    if (!context) {
        fail_memory(&in->error);
        return;
    }
    in->parser->context = context;
    if (in->piece_line)
        context->input->line = (int)MIN(in->piece_line, INT_MAX / 2);
    /* Without a DTD there are only the five built-in entities, and nothing grows beyond the file's size. */
    xmlCtxtUseOptions(context, XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOCDATA);
    if (xmlParseDocument(context) != 0 || in->parser->undecodable)
        fail_encoding(in);
    xmlFreeParserCtxt(context);
}

bool xml_parse(xml_in *in)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, xmlInitParser);
    in->c_locale = newlocale(LC_ALL_MASK, "C", NULL);
    if (!in->c_locale)
        return fail_memory(&in->error);

    /* Some errors bypass a parser's own handler for the thread's, so we borrow those. */
    xmlStructuredErrorFunc structured = xmlStructuredError;
    xmlGenericErrorFunc generic = xmlGenericError;
    void *structured_context = xmlStructuredErrorContext, *generic_context = xmlGenericErrorContext;
    xmlSetStructuredErrorFunc(in, on_error);
    xmlSetGenericErrorFunc(in, on_message);

    xml_parser parser = {.next_line = in->piece_line, .values = {.allocator = in->allocator}};
    in->depth = in->piece_line > 0;
    in->parser = &parser;
    run_parser(in);
    in->parser = NULL;
    buffer_free(&parser.values);
    freelocale(in->c_locale);

    xmlSetGenericErrorFunc(generic_context, generic);
    xmlSetStructuredErrorFunc(structured_context, structured);
    return !in->error;
}
