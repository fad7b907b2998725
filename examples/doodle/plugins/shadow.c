/* A single tool. It is never saved, so a drawing that it has worked on does not need it. */
#include "../doodle.h"

#include <inttypes.h>
#include <string.h>

SHEAF_MODULE(Shadow, .version = "1.0.0", .vendor = "example.org", .title = "Drop shadow", .principal = "ShadowTool");

static const Editing *editing;
SHEAF_IMPORT(Editing, editing, .version = "1.0.0");

typedef struct ShadowTool {
    double distance;
} ShadowTool;

static bool set_defaults(void *self, sheaf_error **error)
{
    (void)error;
    ((ShadowTool *)self)->distance = 2;
    return true;
}

static bool has_filter(const Element *element)
{
    for (size_t i = 0; i < element->attributes.count; i++) {
        const Attribute *attribute = &element->attributes.items[i];
        if (strcmp(attribute->name, "filter") == 0 || (attribute->text && strstr(attribute->text, "filter:")))
            return true;
    }
    return false;
}

/* Blurs the outline, moves it, and lays the element over that. The module Effects has classes for the first two,
 * whose fields can be set without its header. */
static Element *append_filter(Element *svg, double distance, sheaf_error **error)
{
    Element *filter = editing->append(svg, "filter", error);
    Element *blur = filter ? editing->append(filter, "feGaussianBlur", error) : NULL;
    Element *offset = blur ? editing->append(filter, "feOffset", error) : NULL;
    Element *over = offset ? editing->append(filter, "feComposite", error) : NULL;
    if (!over)
        return NULL;
    editing->add_attribute(blur, "in", "SourceAlpha", NULL);
    editing->add_attribute(over, "in", "SourceGraphic", NULL);
    sheaf_value value = sheaf_double(distance);
    bool ok = sheaf_set_count(blur, "stdDeviation", 1, error) && sheaf_set(blur, "stdDeviation[0]", value, error) &&
              sheaf_set(offset, "dx", value, error) && sheaf_set(offset, "dy", value, error);
    return ok ? filter : NULL;
}

static bool apply(void *self, Element *svg, Element *selected, sheaf_error **error)
{
    if (has_filter(selected))
        return sheaf_fail(error, "%s has a filter already, and an element can have only one", selected->id);

    Element *filter = append_filter(svg, ((const ShadowTool *)self)->distance, error);
    if (!filter)
        return false;

    sheaf_doc *doc = sheaf_doc_of(svg);
    char id[32];
    snprintf(id, sizeof id, "shadow-%" PRIx64, sheaf_id(filter));
    filter->id = sheaf_strdup(doc, id);
    editing->add_attribute(selected, "filter", "url(#", filter);
    editing->add_attribute(selected, "filter", ")", NULL);
    sheaf_publish(sheaf_doc_runtime(doc), DOODLE_STATUS, "Added a shadow.");
    return true;
}

SHEAF_CLASS(ShadowTool, .transient = true, .init = set_defaults);
SHEAF_IMPLEMENTS(ShadowTool, Tool, .apply = apply);
