/* From SVG to objects: first the elements, and then, when every id is known, their attributes. */
#include "app.h"

#include <libxml/hash.h>
#include <stdlib.h>
#include <string.h>

typedef struct Import {
    sheaf_doc *doc;
    sheaf_dictionary *ids; /* the root does not reach it, so it is not saved */
    xmlHashTable *classes; /* by tag, as the catalog answered */
    sheaf_error **error;
} Import;

static const char *keep(const Import *import, const xmlChar *text)
{
    return sheaf_strdup(import->doc, (const char *)text);
}

static const char *keep_joined(const Import *import, const char *first, const char *between, const xmlChar *last)
{
    char *joined;
    if (asprintf(&joined, "%s%s%s", first, between, (const char *)last) < 0)
        return NULL;
    const char *kept = sheaf_strdup(import->doc, joined);
    free(joined);
    return kept;
}

static const char *keep_name(const Import *import, const xmlNs *space, const xmlChar *name)
{
    return space && space->prefix ? keep_joined(import, (const char *)space->prefix, ":", name) : keep(import, name);
}

static const char *class_of(const Import *import, const xmlNode *node)
{
    if (node->type != XML_ELEMENT_NODE ||
        (node->ns && strcmp((const char *)node->ns->href, "http://www.w3.org/2000/svg") != 0))
        return "Element";
    char *name = xmlHashLookup(import->classes, node->name);
    if (name)
        return name;
    name = class_for_tag(sheaf_doc_runtime(import->doc), (const char *)node->name, import->error);
    if (name && xmlHashAddEntry(import->classes, node->name, name) == 0)
        return name;
    free(name);
    return NULL;
}

static bool take_id(const Import *import, Element *element, const xmlNode *node)
{
    xmlChar *id = xmlGetNoNsProp(node, (const xmlChar *)"id");
    element->id = keep(import, id);
    xmlFree(id);
    bool is_first = element->id && !sheaf_dictionary_get(import->ids, element->id);
    return !is_first || sheaf_dictionary_set(import->ids, element->id, element, import->error);
}

static Element *make_element(const Import *import, xmlNode *node);

static bool make_children(const Import *import, Element *parent, xmlNode *first)
{
    const char **text = &parent->text;
    for (xmlNode *node = first; node; node = node->next) {
        if (node->type == XML_TEXT_NODE) {
            *text = keep_joined(import, *text ? *text : "", "", node->content);
            if (!*text)
                return false;
        } else if (node->type == XML_ELEMENT_NODE || node->type == XML_COMMENT_NODE || node->type == XML_PI_NODE) {
            Element *child = make_element(import, node);
            if (!child || !child->name || !SHEAF_APPEND(import->doc, parent->children, child))
                return false;
            text = &child->tail;
        }
    }
    return true;
}

static Element *make_element(const Import *import, xmlNode *node)
{
    const char *class_name = class_of(import, node);
    Element *element = class_name ? sheaf_new(import->doc, class_name, import->error) : NULL; /* loads its module */
    if (!element)
        return NULL;
    if (node->type != XML_ELEMENT_NODE) {
        element->name = node->type == XML_PI_NODE ? keep_joined(import, "?", "", node->name) : "#comment";
        element->text = keep(import, node->content);
        return element;
    }
    node->_private = element;
    element->name = keep_name(import, node->ns, node->name);
    return take_id(import, element, node) && make_children(import, element, node->children) ? element : NULL;
}

static bool read_attributes(const Import *import, xmlNode *node)
{
    Element *element = node->_private;
    for (const xmlNs *space = node->nsDef; space; space = space->next) {
        const char *name = space->prefix ? keep_joined(import, "xmlns", ":", space->prefix) : "xmlns";
        if (!name)
            return false;
        element_add_attribute(element, name, (const char *)space->href, NULL);
    }
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
        const char *name = keep_name(import, attribute->ns, attribute->name);
        xmlChar *value = name ? xmlNodeGetContent((const xmlNode *)attribute) : NULL;
        if (!value)
            return false;
        attribute_read(element, name, (const char *)value, import->ids);
        xmlFree(value);
    }
    for (xmlNode *child = xmlFirstElementChild(node); child; child = xmlNextElementSibling(child))
        if (!read_attributes(import, child))
            return false;
    return true;
}

static void free_class_name(void *name, const xmlChar *tag)
{
    (void)tag;
    free(name);
}

bool svg_import(sheaf_doc *doc, const char *path, sheaf_error **error)
{
    Import import = {doc, sheaf_dictionary_new(doc, error), xmlHashCreate(0), error};
    xmlDoc *xml = svg_parse(path, error);
    Element *root = sheaf_new(doc, "Element", error);
    bool ok = import.ids && import.classes && xml && root && make_children(&import, root, xml->children) &&
              read_attributes(&import, xmlDocGetRootElement(xml));
    if (ok) {
        root->name = "#document";
        sheaf_doc_set_root(doc, root);
    }
    xmlFreeDoc(xml);
    xmlHashFree(import.classes, free_class_name);
    return ok || sheaf_fail(error, "out of memory"); /* an earlier error stays */
}
