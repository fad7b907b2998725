/* The application of these tests. With an argument it saves the document; without, it opens it. */
#include <sheaf/sheaf.h>

#include <stdio.h>

typedef struct Part {
    struct Part *next;
} Part;

SHEAF_MODULE(Shop, .version = "1.0.0", .vendor = "example.org");
SHEAF_SHARED(Part, .from = "example.org/Shop", .layout = 1);
SHEAF_CLASS(Part);
SHEAF_REF(Part, next, Part);

int shop_discount(void);

/* Modules can see it only if the application is linked with -rdynamic. */
int shop_discount(void)
{
    return 3;
}

static bool add_part(sheaf_doc *doc, const char *class_name, sheaf_error **error)
{
    Part *part = sheaf_new(doc, class_name, error);
    Part *mate = part ? sheaf_new(doc, "Part", error) : NULL;
    if (!mate)
        return false;
    part->next = sheaf_doc_root(doc);
    sheaf_doc_set_root(doc, part);
    return sheaf_set(part, "size", sheaf_int(1000), error) && sheaf_set(part, "mate", sheaf_ref(mate), error);
}

static bool run(sheaf_runtime *runtime, bool saves, sheaf_error **error)
{
    if (!sheaf_runtime_add_path(runtime, "Gear", error) || !sheaf_runtime_add_path(runtime, "Pump", error))
        return false;
    sheaf_doc *doc = saves ? sheaf_doc_new(runtime, error) : sheaf_doc_open(runtime, "doc", NULL, 0, error);
    bool ok = doc != NULL;
    if (ok && saves)
        ok = add_part(doc, "Gear", error) && add_part(doc, "Pump", error) && sheaf_doc_save(doc, "doc", 0, error);
    sheaf_doc_close(doc);
    return ok;
}

int main(int argc, char **argv)
{
    (void)argv;
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, &error);
    bool ok = runtime && run(runtime, argc > 1, &error);
    puts(ok ? "done" : sheaf_error_message(error));
    sheaf_error_free(error);
    sheaf_runtime_unref(runtime);
    return !ok;
}
