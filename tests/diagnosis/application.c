/* The application of these tests. It opens the document, and ends with 2 if that has findings. With the argument "save"
 * it saves it instead, and with any other it loads that module. */
#include <sheaf/sheaf.h>

#include <stdio.h>
#include <string.h>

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
    char sound[32], helper[32];
    snprintf(sound, sizeof sound, "%s.wav", class_name);
    snprintf(helper, sizeof helper, "%s.helper", class_name);
    Part *part = sheaf_new(doc, class_name, error);
    if (!part)
        return false;
    part->next = sheaf_doc_root(doc);
    sheaf_doc_set_root(doc, part);
    sheaf_set(part, "size", sheaf_int(1000), error);
    sheaf_set(part, "mate", sheaf_ref(sheaf_new(doc, "Part", error)), error);
    sheaf_set(part, "sound", sheaf_ref(sheaf_link_to_file(doc, sound, error)), error);
    sheaf_set(part, "helper", sheaf_ref(sheaf_requirement_new(doc, helper, "https://example.org/wares", error)), error);
    return !*error;
}

static int save(sheaf_runtime *runtime, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_new(runtime, error);
    bool ok =
        doc && add_part(doc, "Gear", error) && add_part(doc, "Pump", error) && sheaf_doc_save(doc, "doc", 0, error);
    sheaf_doc_close(doc);
    return !ok;
}

static int open_document(sheaf_runtime *runtime, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_open(runtime, "doc", NULL, 0, error);
    if (!doc)
        return 1;
    const sheaf_findings *findings = sheaf_report_findings(sheaf_doc_report(doc));
    size_t count = sheaf_findings_count(findings);
    for (size_t i = 0; i < count; i++)
        puts(sheaf_findings_at(findings, i)->message);
    sheaf_doc_close(doc);
    return count > 0 ? 2 : 0;
}

static int run(sheaf_runtime *runtime, const char *argument, sheaf_error **error)
{
    if (!sheaf_runtime_add_path(runtime, "Gear", error) || !sheaf_runtime_add_path(runtime, "Pump", error))
        return 1;
    if (!argument)
        return open_document(runtime, error);
    if (strcmp(argument, "save") == 0)
        return save(runtime, error);
    sheaf_module_release(sheaf_runtime_load(runtime, argument, error));
    return *error != NULL;
}

int main(int argc, char **argv)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime =
        sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE, .app = "sheaf-test-shop"}, &error);
    int status = runtime ? run(runtime, argc > 1 ? argv[1] : NULL, &error) : 1;
    if (error)
        puts(sheaf_error_message(error));
    sheaf_error_free(error);
    sheaf_runtime_unref(runtime);
    return status;
}
