/* From objects to SVG. libxml2 escapes text, but takes names and characters on trust, so those are checked here. */
#include "app.h"

#include <errno.h>
#include <inttypes.h>
#include <libxml/chvalid.h>
#include <string.h>
#include <strings.h>

static bool is_name(const char *name)
{
    return xmlValidateName((const xmlChar *)name, 0) == 0;
}

static bool is_text(const char *text)
{
    for (const xmlChar *at = (const xmlChar *)text; *at;) {
        int length = (int)strnlen((const char *)at, 4);
        int character = xmlGetUTF8Char(at, &length);
        int shortest = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
        if (!xmlIsCharQ(character) || length != shortest || (*at & 0xC0) == 0x80)
            return false;
        at += length;
    }
    return true;
}

static bool set_attribute(void *node, const char *name, const char *value)
{
    return is_name(name) && is_text(value) && xmlSetProp(node, (const xmlChar *)name, (const xmlChar *)value);
}

static bool add_text(xmlNode *parent, const char *text)
{
    if (!text || parent->type != XML_ELEMENT_NODE)
        return true;
    return is_text(text) && xmlAddChild(parent, xmlNewText((const xmlChar *)text));
}

/* Nothing can be escaped in a comment or an instruction, so its text must not hold what would end it. */
static xmlNode *new_remark(const Element *element)
{
    const char *text = element->text ? element->text : "", *target = element->name + 1;
    if (!is_text(text))
        return NULL;
    if (element->name[0] == '#')
        return strstr(text, "--") || (*text && text[strlen(text) - 1] == '-') ? NULL
                                                                              : xmlNewComment((const xmlChar *)text);
    return !is_name(target) || strcasecmp(target, "xml") == 0 || strstr(text, "?>")
               ? NULL
               : xmlNewPI((const xmlChar *)target, (const xmlChar *)text);
}

static bool add_element(xmlNode *parent, const Element *element, sheaf_error **error);

static bool add_children(xmlNode *node, const Element *element, sheaf_error **error)
{
    for (size_t i = 0; i < element->children.count; i++)
        if (!add_element(node, element->children.items[i], error))
            return false;
    return true;
}

static bool add_live(xmlNode *parent, const Element *element, sheaf_error **error)
{
    if (element->name[0] == '#' || element->name[0] == '?')
        return xmlAddChild(parent, new_remark(element));
    xmlNode *node = is_name(element->name) ? xmlNewChild(parent, NULL, (const xmlChar *)element->name, NULL) : NULL;
    return node && attributes_write(element, set_attribute, node) && add_text(node, element->text) &&
           add_children(node, element, error);
}

/* The box goes where the element is, and stands in for it when others refer to it. */
static bool set_placing_attribute(void *node, const char *name, const char *value)
{
    bool places = strcmp(name, "transform") == 0 || strcmp(name, "id") == 0;
    return !places || set_attribute(node, name, value);
}

static bool add_box(xmlNode *parent, const Element *element, const Element *placeholder)
{
    xmlNode *box = xmlAddChild(parent, placeholder_draw(element, placeholder));
    if (!box || !attributes_write(element, set_placing_attribute, box))
        return false;
    if (element != placeholder)
        xmlUnsetProp(box, (const xmlChar *)"id");
    return true;
}

static bool add_element(xmlNode *parent, const Element *element, sheaf_error **error)
{
    const Element *placeholder = parent->type == XML_ELEMENT_NODE ? placeholder_behind(element) : NULL;
    bool ok = (sheaf_is_placeholder(element) || add_live(parent, element, error)) &&
              (!placeholder || add_box(parent, element, placeholder)) && add_text(parent, element->tail);
    return ok || sheaf_fail(error, "object %" PRIu64 " has a name or a text that XML cannot hold; sheaf dump shows it",
                            sheaf_id(element));
}

static bool write_file(const char *path, const xmlChar *bytes, int size, sheaf_error **error)
{
    FILE *out = fopen(path, "w");
    bool written = out && fwrite(bytes, 1, (size_t)size, out) == (size_t)size;
    if (out && fclose(out) != 0)
        written = false;
    return written || sheaf_fail(error, "cannot write %s: %s", path, strerror(errno));
}

bool svg_export(const sheaf_doc *doc, const char *path, sheaf_error **error)
{
    xmlDoc *xml = xmlNewDoc((const xmlChar *)"1.0");
    xmlChar *bytes = NULL;
    int size = 0;
    if (xml && add_children((xmlNode *)xml, sheaf_doc_root(doc), error))
        xmlDocDumpMemoryEnc(xml, &bytes, &size, "UTF-8");
    bool ok = bytes ? write_file(path, bytes, size, error) : sheaf_fail(error, "out of memory");
    xmlFree(bytes);
    xmlFreeDoc(xml);
    return ok;
}
