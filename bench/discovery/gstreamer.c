/* GStreamer. $GST_REGISTRY names its index. */
#include "bench/discovery/finder.h"

#include <gst/gst.h>

void *find_and_make(const char *folder, const char *class_name, const char *module_name)
{
    (void)module_name;
    g_setenv("GST_PLUGIN_SYSTEM_PATH_1_0", folder, TRUE);
    gst_init(NULL, NULL);
    return gst_element_factory_make(class_name, NULL);
}

const char *class_name_of(void *instance)
{
    return G_OBJECT_TYPE_NAME(instance);
}
