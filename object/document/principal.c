/* A module's principal instance, which lives in a document of its own. */
#include "object/doc_view.h"

#include <sheaf/runtime.h>

static void close_principal(void *doc)
{
    sheaf_doc_close(doc);
}

static bool make_principal(void *module, client_data *made, sheaf_error **error)
{
    const sheaf_class *cls = sheaf_module_principal_class(module, error);
    if (!cls)
        return false;
    sheaf_doc *doc = doc_new(sheaf_module_runtime(module), module, error);
    if (!doc)
        return false;
    void *instance = sheaf_new_of(doc, cls, error);
    if (!instance) {
        sheaf_doc_close(doc);
        return false;
    }
    sheaf_doc_set_root(doc, instance);
    *made = (client_data){doc, close_principal};
    return true;
}

void *sheaf_module_principal(sheaf_module *module, sheaf_error **error)
{
    const sheaf_doc *doc = module_client_data(module, make_principal, module, error);
    return doc ? sheaf_doc_root(doc) : NULL;
}
