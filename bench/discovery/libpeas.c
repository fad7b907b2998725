/* libpeas: each module's .plugin file lists its classes. */
#include "bench/discovery/finder.h"

#include <libpeas/peas.h>

void *find_and_make(const char *folder, const char *class_name, const char *module_name)
{
    (void)module_name;
    PeasEngine *engine = peas_engine_new();
    peas_engine_add_search_path(engine, folder, NULL);
    for (const GList *each = peas_engine_get_plugin_list(engine); each; each = each->next)
        if (strstr(peas_plugin_info_get_external_data(each->data, "Classes"), class_name) &&
            peas_engine_load_plugin(engine, each->data))
            return g_object_new(g_type_from_name(class_name), NULL);
    return NULL;
}

const char *class_name_of(void *instance)
{
    return G_OBJECT_TYPE_NAME(instance);
}
