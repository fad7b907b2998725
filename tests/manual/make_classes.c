/* Loads each module that it is given, and makes one object of each class. It is linked with the listing of a host,
 * whose classes the modules may build on, or else with a host that has none. */
#include <sheaf/sheaf.h>
#include <stdio.h>

static bool make_classes(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    sheaf_module *module = sheaf_runtime_load_path(runtime, path, error);
    sheaf_doc *doc = module ? sheaf_doc_new(runtime, error) : NULL;
    const sheaf_module_info *info = doc ? sheaf_module_description(module) : NULL;
    bool ok = info != NULL;
    for (size_t i = 0; ok && i < info->class_count; i++) {
        const sheaf_class_info *cls = info->classes[i];
        ok = cls->abstract || (sheaf_new(doc, cls->name, error) && printf("made %s\n", cls->name) > 0);
    }
    sheaf_doc_close(doc);
    sheaf_module_release(module);
    return ok;
}

int main(int argc, char **argv)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, &error);
    bool ok = runtime && sheaf_runtime_add_path(runtime, "modules", &error);
    for (int i = 1; ok && i < argc; i++)
        ok = make_classes(runtime, argv[i], &error);
    if (!ok)
        fprintf(stderr, "%s\n", sheaf_error_message(error));
    sheaf_error_free(error);
    sheaf_runtime_unref(runtime);
    return !ok;
}
