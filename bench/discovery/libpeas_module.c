#include "bench/discovery/pattern.h"

#include <libpeas/peas.h>

DEFINE_CLASS_NAMES;

G_MODULE_EXPORT void peas_register_types(PeasObjectModule *module);

void peas_register_types(PeasObjectModule *module)
{
    const GTypeInfo info = {.class_size = sizeof(GObjectClass), .instance_size = sizeof(GObject)};
    for (int i = 0; i < CLASSES_PER_MODULE; i++)
        g_type_module_register_type(G_TYPE_MODULE(module), G_TYPE_OBJECT, class_names[i], &info, 0);
}
