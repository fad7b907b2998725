/* Drawing what no installed module can: a dashed box with the name of the missing class. */
#include "app.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The placeholder that calls for a box around this element: itself, or a paint or an effect that it uses. Those
 * two have no place of their own, and so get no box. */
const Element *placeholder_behind(const Element *element)
{
    if (sheaf_is_placeholder(element))
        return SHEAF_CAST(element, Figure) ? element : NULL;
    for (size_t i = 0; i < element->attributes.count; i++) {
        const Element *target = element->attributes.items[i].target;
        if (sheaf_is_placeholder(target) && !SHEAF_CAST(target, Figure))
            return target;
    }
    return NULL;
}

static void set_text(xmlNode *node, const char *name, const char *value)
{
    xmlSetProp(node, (const xmlChar *)name, (const xmlChar *)value);
}

static void set_number(xmlNode *node, const char *name, double number, const char *unit)
{
    char text[40] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    if (out) {
        number_write(number, out);
        fputs(unit, out);
        fclose(out);
    }
    set_text(node, name, text);
}

static void draw_outline(xmlNode *group, Box box, const char *unit)
{
    double stroke = fmax(box.width, box.height) / 60;
    xmlNode *outline = xmlNewChild(group, NULL, (const xmlChar *)"rect", NULL);
    set_number(outline, "x", box.x, unit);
    set_number(outline, "y", box.y, unit);
    set_number(outline, "width", fmax(box.width, stroke), unit);
    set_number(outline, "height", fmax(box.height, stroke), unit);
    set_number(outline, "stroke-width", stroke, unit);
    set_number(outline, "stroke-dasharray", 3 * stroke, unit);
    set_text(outline, "style", "fill:none;stroke:#c01c28");
}

static void draw_label(xmlNode *group, Box box, const char *unit, const char *name)
{
    double size = fmin(box.width / (double)(strlen(name) + 2), fmax(box.height, box.width / 10) / 2);
    xmlNode *label = xmlNewTextChild(group, NULL, (const xmlChar *)"text", (const xmlChar *)name);
    set_number(label, "x", box.x + box.width / 2, unit);
    set_number(label, "y", box.y + box.height / 2 + size / 3, unit);
    if (!*unit)
        set_number(label, "font-size", size, unit);
    set_text(label, "style", "fill:#c01c28;stroke:none;font-family:sans-serif;text-anchor:middle");
}

xmlNode *placeholder_draw(const Element *element, const Element *placeholder)
{
    /* A placeholder is a real instance of its nearest available ancestor, and knows what it stands for. */
    const Figure *figure = SHEAF_CAST(element, Figure);
    char *name = sheaf_printable(sheaf_shape_name(sheaf_shape_of(placeholder)));
    xmlNode *group = name ? xmlNewNode(NULL, (const xmlChar *)"g") : NULL;
    if (group) {
        bool has_box = figure && (figure->box.width > 0 || figure->box.height > 0);
        Box box = has_box ? figure->box : (Box){5, 5, 90, 90};
        set_text(group, "xmlns", "http://www.w3.org/2000/svg");
        draw_outline(group, box, has_box ? "" : "%");
        draw_label(group, box, has_box ? "" : "%", name);
    }
    free(name);
    return group;
}
