/* A module with plug-ins of its own: those in its package's plugins/ folder. */
#include <sheaf/module.h>

#include <stdio.h>
#include <stdlib.h>

static int list_effects(sheaf_module *self, int argc, char **argv)
{
    (void)argc, (void)argv;
    sheaf_error *error = NULL;
    sheaf_class_filter mine = {.parent = sheaf_module_description(self)};
    sheaf_catalog *catalog = sheaf_runtime_catalog(sheaf_module_runtime(self), &error);
    const sheaf_class_info **effects = catalog ? sheaf_catalog_classes(catalog, &mine, &error) : NULL;
    int status = effects ? EXIT_SUCCESS : EXIT_FAILURE;
    for (size_t i = 0; effects && effects[i]; i++)
        printf("the mixer offers %s\n", effects[i]->full_name);
    if (error)
        fprintf(stderr, "Mixer: %s\n", sheaf_error_message(error));
    sheaf_error_free(error);
    free((void *)effects);
    sheaf_catalog_unref(catalog);
    return status;
}

SHEAF_MODULE(Mixer, .version = "1.0.0", .vendor = "example.org", .run = list_effects);
