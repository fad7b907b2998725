/* All of Sheaf's use of libxml2. No tree is built, no DTD is read, and the host's settings have no say. */
#include "archive/xml/tokens/xml_tokens.h"

#include "archive/xml/xml_text.h"
#include "base/error.h"

#include <libxml/SAX2.h>
#include <libxml/globals.h>
#include <libxml/parser.h>
#include <libxml/xmlerror.h>

#include <limits.h>
#include <pthread.h>
#include <string.h>

enum {
    READ_SIZE = 64 << 10 /* libxml2 asks for 4 kB at a time, and each read of a blob takes two system calls */
};

typedef struct xml_tokenizer {
    const xml_source *source;
    token_sink out;
    xmlParserCtxtPtr context;
    uint64_t offset; /* up to which the source is read */
    buffer piece;    /* the last that was read of a blob */
    const char *unparsed;
    size_t unparsed_size;
    unsigned next_line;  /* where the last tag, text or comment ended; 0 before the root */
    bool is_after_close; /* nothing but blanks and comments has come since a closing tag */
    bool undecodable;    /* the decoder has met bytes that are not in the declared encoding */
    bool has_stopped;    /* no more tokens go out */
    sheaf_error *error;
} xml_tokenizer;

static inline void put_token(xml_tokenizer *tokenizer, const xml_token *token)
{
    if (!tokenizer->has_stopped && !tokenizer->out.take(tokenizer->out.context, token))
        tokenizer->has_stopped = true;
}

/* Gives the line on which the current tag or text starts. libxml2 tells only where each ends, which is where the next
 * starts. */
static unsigned advance_line(xml_tokenizer *tokenizer)
{
    unsigned end = (unsigned)tokenizer->context->input->line;
    unsigned start = tokenizer->next_line ? tokenizer->next_line : end;
    tokenizer->next_line = end;
    return start;
}

static void stop_for_memory(xml_tokenizer *tokenizer)
{
    if (!tokenizer->has_stopped)
        fail_memory(&tokenizer->error);
    tokenizer->has_stopped = true;
}

static void stop_with(xml_tokenizer *tokenizer, xml_token_kind kind, const char *words)
{
    unsigned line = (unsigned)xmlSAX2GetLineNumber(tokenizer->context);
    put_token(tokenizer, &(xml_token){kind, line, strlen(words), .text = words});
    tokenizer->has_stopped = true;
}

static void on_open(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *space, int space_count,
                    const xmlChar **spaces, int attribute_count, int default_count, const xmlChar **attributes)
{
    (void)prefix, (void)space_count, (void)spaces, (void)default_count;
    xml_tokenizer *tokenizer = context;
    tokenizer->is_after_close = false;
    put_token(tokenizer,
              &(xml_token){TOKEN_OPEN, advance_line(tokenizer),
                           .size = (size_t)MIN(attribute_count, XML_MAX_ATTRIBUTES), .name = (const char *)name,
                           .space = (const char *)space, .attributes = (const xml_given_attribute *)attributes});
}

static void on_close(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *space)
{
    (void)name, (void)prefix, (void)space;
    xml_tokenizer *tokenizer = context;
    tokenizer->is_after_close = true;
    put_token(tokenizer, &(xml_token){TOKEN_CLOSE, .line = advance_line(tokenizer)});
}

static bool is_all_blank(const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (!xml_is_blank(text[i]))
            return false;
    return true;
}

static void on_text(void *context, const xmlChar *text, int size)
{
    xml_tokenizer *tokenizer = context;
    xml_token token = {TOKEN_TEXT, advance_line(tokenizer), (size_t)size, .text = (const char *)text};
    if (tokenizer->is_after_close && is_all_blank(token.text, token.size))
        return;
    tokenizer->is_after_close = false;
    put_token(tokenizer, &token);
}

static void on_comment(void *context, const xmlChar *text)
{
    (void)text;
    xml_tokenizer *tokenizer = context;
    if (tokenizer->next_line)
        advance_line(tokenizer);
}

static void on_doctype(void *context, const xmlChar *root, const xmlChar *public_id, const xmlChar *system_id)
{
    (void)public_id, (void)system_id;
    xml_tokenizer *tokenizer = context;
    put_token(tokenizer, &(xml_token){TOKEN_DOCTYPE, advance_line(tokenizer), .name = (const char *)root});
    tokenizer->has_stopped = true;
    xmlStopParser(tokenizer->context);
}

static void stop_for_encoding(xml_tokenizer *tokenizer)
{
    stop_with(tokenizer, TOKEN_MALFORMED,
              "bytes that are not in the encoding that the file declares; save it as UTF-8");
}

static void stop_for_message(xml_tokenizer *tokenizer, const char *message)
{
    buffer words = {.allocator = &system_allocator};
    buffer_printf(&words, "not well-formed XML: %.*s", (int)strcspn(message, "\n"), message);
    if (words.failed)
        stop_for_memory(tokenizer);
    stop_with(tokenizer, TOKEN_MALFORMED, buffer_text(&words));
    buffer_free(&words);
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
static void on_error(void *user_data, const xmlError *problem)
#else
static void on_error(void *user_data, xmlError *problem)
#endif
{
    xml_tokenizer *tokenizer = user_data;
    xmlParserCtxtPtr context = tokenizer->context;
    if (problem->level < XML_ERR_ERROR || tokenizer->has_stopped)
        return;
    if (problem->code == XML_ERR_NO_MEMORY || !problem->message || !context) {
        stop_for_memory(tokenizer);
        return;
    }
    /* The decoder works ahead of the parser, which will stop at the same place and knows its line. */
    if (is_from_decoder(problem, context)) {
        tokenizer->undecodable = true;
        return;
    }
    if (context->input && context->input->cur && strncmp((const char *)context->input->cur, "<<<<<<", 6) == 0)
        stop_with(tokenizer, TOKEN_MALFORMED, XML_CONFLICT);
    else if (!tokenizer->undecodable)
        stop_for_message(tokenizer, problem->message);
    else
        stop_for_encoding(tokenizer);
}

static void on_message(void *tokenizer, const char *format, ...)
{
    (void)tokenizer, (void)format;
}

static void read_piece(xml_tokenizer *tokenizer)
{
    const xml_source *source = tokenizer->source;
    size_t size = (size_t)MIN(READ_SIZE, source->size - tokenizer->offset);
    if (size > 0)
        put_token(tokenizer, &(xml_token){TOKEN_READING, .size = size});
    if (tokenizer->has_stopped || size == 0)
        return;
    if (source->blob) {
        buffer_truncate(&tokenizer->piece, 0);
        char *room = buffer_extend(&tokenizer->piece, size);
        if (!room)
            stop_for_memory(tokenizer);
        else if (!blob_read(source->blob, tokenizer->offset, room, size, &tokenizer->error))
            tokenizer->has_stopped = true;
    }
    tokenizer->unparsed = source->blob ? tokenizer->piece.bytes : source->bytes + tokenizer->offset;
    tokenizer->unparsed_size = size;
    tokenizer->offset += size;
}

/* After a failure the input ends, which is the one safe way to stop libxml2 from any callback. */
static int on_read(void *context, char *bytes, int room)
{
    xml_tokenizer *tokenizer = context;
#if LIBXML_VERSION < 21200
    /* These versions compare each attribute of a tag with all the others before they tell of the tag. */
    const xmlParserCtxt *parser = tokenizer->context;
    if (parser && (parser->maxatts > 64 * XML_MAX_ATTRIBUTES || parser->nsNr > XML_MAX_ATTRIBUTES))
        stop_with(tokenizer, TOKEN_TOO_LARGE, "an element has too many attributes");
#endif
    if (tokenizer->unparsed_size == 0)
        read_piece(tokenizer);
    size_t size = MIN((size_t)room, tokenizer->unparsed_size);
    if (tokenizer->has_stopped || size == 0)
        return 0;
    memcpy(bytes, tokenizer->unparsed, size);
    tokenizer->unparsed += size;
    tokenizer->unparsed_size -= size;
    return (int)size;
}

static void run_parser(xml_tokenizer *tokenizer)
{
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_open,
                             .endElementNs = on_close,
                             .characters = on_text,
                             .ignorableWhitespace = on_text,
                             .comment = on_comment,
                             .internalSubset = on_doctype,
                             .serror = on_error};
    xmlParserCtxtPtr context =
        xmlCreateIOParserCtxt(&handler, tokenizer, on_read, NULL, tokenizer, XML_CHAR_ENCODING_NONE);
    if (!context) {
        stop_for_memory(tokenizer);
        return;
    }
    tokenizer->context = context;
    if (tokenizer->source->piece_line)
        context->input->line = (int)MIN(tokenizer->source->piece_line, INT_MAX / 2);
    /* Without a DTD there are only the five built-in entities, and nothing grows beyond the file's size. */
    xmlCtxtUseOptions(context, XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOCDATA);
    if (xmlParseDocument(context) != 0 || tokenizer->undecodable)
        stop_for_encoding(tokenizer);
}

void xml_tokenizer_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, xmlInitParser);
}

bool xml_tokenize(const xml_source *source, token_sink out, const sheaf_allocator *allocator, sheaf_error **error)
{
    xml_tokenizer tokenizer = {source, out, .piece.allocator = allocator, .next_line = source->piece_line};

    /* Some errors bypass a parser's own handler for the thread's, so we borrow those. */
    xmlStructuredErrorFunc structured = xmlStructuredError;
    xmlGenericErrorFunc generic = xmlGenericError;
    void *structured_context = xmlStructuredErrorContext, *generic_context = xmlGenericErrorContext;
    xmlSetStructuredErrorFunc(&tokenizer, on_error);
    xmlSetGenericErrorFunc(&tokenizer, on_message);

    run_parser(&tokenizer);
    out.take(out.context, &(xml_token){.kind = TOKEN_END});
    xmlFreeParserCtxt(tokenizer.context);
    buffer_free(&tokenizer.piece);

    xmlSetGenericErrorFunc(generic_context, generic);
    xmlSetStructuredErrorFunc(structured_context, structured);
    return !tokenizer.error || fail_with(error, tokenizer.error);
}
