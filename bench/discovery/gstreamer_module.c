#include "bench/discovery/pattern.h"

#include <gst/gst.h>

DEFINE_CLASS_NAMES;

static void describe(void *element_class, void *data)
{
    (void)data;
    gst_element_class_set_static_metadata(element_class, "Class", "Generic", "A class", "example.org");
}

static gboolean register_classes(GstPlugin *plugin)
{
    for (int i = 0; i < CLASSES_PER_MODULE; i++) {
        GType type = g_type_register_static_simple(GST_TYPE_ELEMENT, class_names[i], sizeof(GstElementClass), describe,
                                                   sizeof(GstElement), NULL, 0);
        if (!gst_element_register(plugin, class_names[i], GST_RANK_NONE, type))
            return FALSE;
    }
    return TRUE;
}

/* Not GST_PLUGIN_DEFINE, whose symbols hold the module's name and could not be renumbered. */
const GstPluginDesc gst_plugin_desc = {.major_version = GST_VERSION_MAJOR,
                                       .minor_version = GST_VERSION_MINOR,
                                       .name = "Module" MARK,
                                       .description = "A module",
                                       .plugin_init = register_classes,
                                       .version = "1.0.0",
                                       .license = "MIT/X11",
                                       .source = "bench",
                                       .package = "bench",
                                       .origin = "https://example.org/"};
