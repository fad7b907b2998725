/* lilv: each module is a bundle whose manifest lists its classes, and no more. */
#include "bench/discovery/finder.h"

#include <lilv/lilv.h>
#include <stdlib.h>

void *find_and_make(const char *folder, const char *class_name, const char *module_name)
{
    (void)module_name;
    setenv("LV2_PATH", folder, 1);
    LilvWorld *world = lilv_world_new();
    lilv_world_load_all(world);
    const LilvNode *uri = lilv_new_uri(world, format("urn:bench:%s", class_name));
    const LilvPlugin *plugin = lilv_plugins_get_by_uri(lilv_world_get_all_plugins(world), uri);
    return plugin ? lilv_plugin_instantiate(plugin, 48000, NULL) : NULL;
}

const char *class_name_of(void *instance)
{
    return lilv_instance_get_uri(instance);
}
