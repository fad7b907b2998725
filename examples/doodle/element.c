/* Doodle's own classes, and the making of elements. */
#include "app.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

SHEAF_MODULE(Doodle, .version = "1.0.0", .vendor = "example.org");

/* Doodle has no module's header. It finds their fields by asking the class. */
const sheaf_field *geometry_field(const Element *element, size_t index)
{
    const sheaf_shape *shape = sheaf_class_shape(sheaf_class_of(element));
    const sheaf_field *field;
    for (size_t i = 0; (field = sheaf_shape_field(shape, i)); i++) {
        bool holds_numbers =
            sheaf_field_type(field) == SHEAF_TYPE_DOUBLE && sheaf_field_form(field) != SHEAF_FORM_FIXED;
        if (holds_numbers && !strchr(sheaf_field_name(field), '.') && index-- == 0)
            break;
    }
    return field;
}

static bool clear_geometry(void *self, sheaf_error **error)
{
    const sheaf_field *field;
    for (size_t i = 0; (field = geometry_field(self, i)); i++)
        if (sheaf_field_form(field) == SHEAF_FORM_SINGLE &&
            !sheaf_set(self, sheaf_field_name(field), sheaf_double(NAN), error))
            return false;
    return true;
}

SHEAF_STRUCT(Attribute);
SHEAF_FIELD(Attribute, name);
SHEAF_FIELD(Attribute, text);
SHEAF_REF(Attribute, target, Element);

SHEAF_CLASS(Element, .init = clear_geometry);
SHEAF_FIELD(Element, name);
SHEAF_FIELD(Element, id);
SHEAF_VALUES(Element, attributes, Attribute);
SHEAF_REFS(Element, children, Element);
SHEAF_FIELD(Element, text);
SHEAF_FIELD(Element, tail);

/* A placeholder conforms to no protocol, so it keeps the box that it came with. */
static bool measure(void *self, sheaf_error **error)
{
    (void)error;
    const Bounded *bounded = SHEAF_AS(self, Bounded);
    if (bounded) {
        Box box = bounded->bounds(self);
        ((Figure *)self)->box = isfinite(box.x + box.y + box.width + box.height) ? box : (Box){0};
    }
    return true;
}

SHEAF_STRUCT(Box);
SHEAF_FIELD(Box, x);
SHEAF_FIELD(Box, y);
SHEAF_FIELD(Box, width);
SHEAF_FIELD(Box, height);

SHEAF_CLASS(Figure, .super = "Element", .abstract = true, .will_save = measure);
SHEAF_VALUE(Figure, box, Box);

/* The catalog answers from the modules' files, and loads none of them. */
char *class_for_tag(sheaf_runtime *runtime, const char *tag, sheaf_error **error)
{
    sheaf_catalog *catalog = sheaf_runtime_catalog(runtime, error);
    sheaf_class_filter filter = {.subclass_of = "Doodle/Element", .tag = tag, .concrete = true};
    const sheaf_class_info **found = catalog ? sheaf_catalog_classes(catalog, &filter, error) : NULL;
    char *name = NULL;
    if (found && found[0] && found[1])
        sheaf_fail(error, "%s and %s both claim <%s>; take one of them away", found[0]->module->path,
                   found[1]->module->path, tag);
    else if (found)
        name = strdup(found[0] ? found[0]->full_name : "Element");
    if (!name)
        sheaf_fail(error, "out of memory"); /* an earlier error stays */
    free(found);
    sheaf_catalog_unref(catalog);
    return name;
}

/* Like every edit here, it leaves a failed allocation to the document, which then refuses to be saved. */
void element_adopt(Element *parent, Element *child, const char *tag)
{
    sheaf_doc *doc = sheaf_doc_of(parent);
    const char *colon = strchr(parent->name, ':');
    char name[2 * SHEAF_TEXT_SIZE];
    snprintf(name, sizeof name, "%.*s%s", colon ? (int)(colon + 1 - parent->name) : 0, parent->name, tag);
    child->name = sheaf_strdup(doc, name);
    SHEAF_APPEND(doc, parent->children, child);
}

static Element *element_append(Element *parent, const char *tag, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_of(parent);
    char *class_name = class_for_tag(sheaf_doc_runtime(doc), tag, error);
    Element *child = class_name ? sheaf_new(doc, class_name, error) : NULL;
    if (child)
        element_adopt(parent, child, tag);
    free(class_name);
    return child;
}

void element_add_attribute(Element *element, const char *name, const char *text, Element *target)
{
    sheaf_doc *doc = sheaf_doc_of(element);
    SHEAF_APPEND(doc, element->attributes, (Attribute){sheaf_strdup(doc, name), sheaf_strdup(doc, text), target});
}

static const Editing editing = {.append = element_append, .add_attribute = element_add_attribute};
SHEAF_EXPORT(Editing, editing);
