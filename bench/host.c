#include "bench/host.h"

sheaf_error *failure;

const char *built(const char *name)
{
    return format("%s/programs/%s", BUILD_DIR, name);
}

sheaf_runtime *start_runtime(const sheaf_options *options, const char *modules)
{
    sheaf_runtime *runtime = sheaf_runtime_new(options, &failure);
    MUST(runtime && sheaf_runtime_add_path(runtime, modules, &failure));
    return runtime;
}

sheaf_doc *new_doc(sheaf_runtime *runtime)
{
    sheaf_doc *doc = sheaf_doc_new(runtime, &failure);
    MUST(doc);
    return doc;
}

void *new_object(sheaf_doc *doc, const char *class_name)
{
    void *object = sheaf_new(doc, class_name, &failure);
    MUST(object);
    return object;
}

sheaf_doc *open_doc(sheaf_runtime *runtime, const char *path, unsigned flags)
{
    sheaf_doc *doc = sheaf_doc_open(runtime, path, NULL, flags, &failure);
    MUST(doc);
    return doc;
}

void save_doc(sheaf_doc *doc, const char *path, unsigned flags)
{
    MUST(sheaf_doc_save(doc, path, flags | SHEAF_SAVE_NO_SYNC, &failure));
}
