/* Text, and the spans inside it. */
#include "../doodle.h"

#include <string.h>

SHEAF_MODULE(Text, .version = "1.0.0", .vendor = "example.org", .url = "https://example.org/doodle/text");

static const Numbers *numbers;
SHEAF_IMPORT(Numbers, numbers, .version = "1.0.0");

typedef struct Text {
    Figure figure;
    SHEAF_ARRAY(double) x, y, dx, dy; /* SVG allows one for each character */
} Text;

static double font_size(const Element *element)
{
    static const char property[] = "font-size:";
    for (size_t i = 0; i < element->attributes.count; i++) {
        const Attribute *attribute = &element->attributes.items[i];
        const char *in_style = attribute->text ? strstr(attribute->text, property) : NULL;
        const char *value = in_style ? in_style + strlen(property) : attribute->text;
        double size;
        if (value && (in_style || strcmp(attribute->name, "font-size") == 0) && numbers->read(&value, &size))
            return size;
    }
    return 16;
}

static size_t length_of(const Element *element)
{
    size_t length = element->text ? strlen(element->text) : 0;
    for (size_t i = 0; i < element->children.count; i++) {
        const Element *child = element->children.items[i];
        length += length_of(child) + (child->tail ? strlen(child->tail) : 0);
    }
    return length;
}

/* An estimate, since Doodle has no fonts. */
static Box text_bounds(const void *self)
{
    const Text *text = self;
    double size = font_size(self);
    double x = text->x.count ? text->x.items[0] : 0, baseline = text->y.count ? text->y.items[0] : 0;
    return (Box){x, baseline - size, 0.6 * size * (double)length_of(self), 1.25 * size};
}

SHEAF_CLASS(Text, .super = "Figure", .tags = "text tspan");
SHEAF_LIST(Text, x);
SHEAF_LIST(Text, y);
SHEAF_LIST(Text, dx);
SHEAF_LIST(Text, dy);
SHEAF_IMPLEMENTS(Text, Bounded, .bounds = text_bounds);
