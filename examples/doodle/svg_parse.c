/* Reading one SVG file with libxml2, and nothing that it points to. */
#include "app.h"

#include <errno.h>
#include <fcntl.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>
#include <unistd.h>

typedef struct Source {
    const char *path;
    sheaf_error **error;
    bool failed;
} Source;

static void note_error(void *context, const xmlError *problem)
{
    Source *source = context;
    if (problem->level < XML_ERR_ERROR || problem->code == XML_WAR_NS_URI)
        return;
    const char *message = problem->message ? problem->message : "not XML";
    sheaf_fail(source->error, "%s:%d: %.*s", source->path, problem->line, (int)strcspn(message, "\n"), message);
    source->failed = true;
}

/* Entities of plain text are welcome: Illustrator names its namespaces and styles that way. One that holds elements
 * is not, since libxml2 2.9 would drop their namespaces. */
static void declare_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id,
                           const xmlChar *system_id, xmlChar *content)
{
    xmlParserCtxt *parser = context;
    Source *source = parser->_private;
    if (!system_id && !xmlStrchr(content, '<')) {
        xmlSAX2EntityDecl(context, name, type, public_id, system_id, content);
        return;
    }
    sheaf_fail(source->error, "%s:%d: the entity %s %s, which Doodle does not read; write it out where it is used",
               source->path, xmlSAX2GetLineNumber(parser), (const char *)name,
               system_id ? "is in another file" : "holds markup");
    source->failed = true;
    xmlStopParser(parser);
}

static xmlDoc *parse(Source *source, int file)
{
    xmlParserCtxt *parser = xmlNewParserCtxt();
    if (!parser)
        return NULL;
    parser->_private = source;
    parser->sax->entityDecl = declare_entity;
    parser->sax->externalSubset = NULL;
    xmlSetStructuredErrorFunc(source, (xmlStructuredErrorFunc)note_error);
    xmlDoc *xml = xmlCtxtReadFd(parser, file, NULL, NULL,
                                XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_DTDATTR | XML_PARSE_NOCDATA);
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlFreeParserCtxt(parser);
    return xml;
}

xmlDoc *svg_parse(const char *path, sheaf_error **error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        sheaf_fail(error, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    Source source = {.path = path, .error = error};
    xmlDoc *xml = parse(&source, file);
    close(file);
    if (xml && !source.failed && xmlStrEqual(xmlDocGetRootElement(xml)->name, (const xmlChar *)"svg"))
        return xml;
    sheaf_fail(error, "%s is not SVG: its outermost element is not <svg>", path); /* an earlier error stays */
    xmlFreeDoc(xml);
    return NULL;
}
