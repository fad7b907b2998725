#include "tests/loader/host.h"

#include <string.h>
#include <unistd.h>

SHEAF_MODULE(Host, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Part);
SHEAF_FIELD(Part, mass);
SHEAF_REF(Part, next, Part);

sheaf_runtime *start_with(sheaf_options options)
{
    sheaf_error *error = NULL;
    options.host = SHEAF_THIS_MODULE;
    sheaf_runtime *runtime = sheaf_runtime_new(&options, &error);
    assert_ok(runtime && sheaf_runtime_add_path(runtime, "modules", &error));
    return runtime;
}

sheaf_runtime *start(void)
{
    return start_with((sheaf_options){0});
}

const char *module_source(const char *name, const char *options, const char *body)
{
    const char *tracing = SOURCE(
        static inline bool trace_will_load(sheaf_module *m, sheaf_error **e) { return mark(sheaf_module_name(m), "will");
        }
        static inline bool trace_did_load(sheaf_module *m, sheaf_error **e) { return mark(sheaf_module_name(m), "did");
        }
        static inline void trace_will_unload(sheaf_module *m) { mark(sheaf_module_name(m), "unload"); });
    return format("#include \"tests/loader/kit.h\"\n%s\n%s\nSHEAF_MODULE(%s, %s %s %s);", tracing, body, name,
                  strstr(options, ".version") ? "" : ".version = \"1.0.0\",",
                  strstr(options, ".vendor") ? "" : ".vendor = \"example.org\",", options);
}

void install(const char *name, const char *options, const char *body)
{
    build_module(format("modules/%s.so", name), module_source(name, options, body));
}

const char *part_class(const char *name, const char *power)
{
    return format("typedef struct %s { Part part; } %s; SHEAF_CLASS(%s, .super = \"Part\");"
                  "static int power_%s(const void *self) { int mass = ((const Part *)self)->mass; return %s; }"
                  "SHEAF_IMPLEMENTS(%s, Powered, .power = power_%s);",
                  name, name, name, name, power, name, name);
}

const char *take_trail(void)
{
    const char *trail = access("trail", F_OK) == 0 ? read_file("trail", NULL) : "";
    unlink("trail");
    return trail;
}

sheaf_doc *chain_of(sheaf_runtime *runtime, const char *classes)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    assert_ok(doc);
    Part *last = NULL;
    for (size_t length; (length = strcspn(classes, " ")) > 0; classes += length + (classes[length] == ' ')) {
        Part *part = sheaf_new(doc, format("%.*s", (int)length, classes), &error);
        assert_ok(part);
        if (last)
            last->next = part;
        else
            sheaf_doc_set_root(doc, part);
        last = part;
    }
    return doc;
}

void save_chain(const char *path, const char *classes)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, classes);
    assert_ok(sheaf_doc_save(doc, path, SHEAF_SAVE_NO_SYNC, &error));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    take_trail();
}

int power_of(const void *part)
{
    const Powered *powered = SHEAF_AS(part, Powered);
    return powered ? powered->power(part) : -1;
}

int root_power(const sheaf_doc *doc)
{
    return power_of(sheaf_doc_root(doc));
}

const sheaf_report_class *reported(const sheaf_error *error, const char *class_name)
{
    const sheaf_report *report = sheaf_error_report(error);
    for (size_t i = 0; report && i < sheaf_report_class_count(report); i++)
        if (strcmp(sheaf_report_class_at(report, i)->name, class_name) == 0)
            return sheaf_report_class_at(report, i);
    fail_at(__FILE__, __LINE__, "no report of %s in: %s", class_name, sheaf_error_message(error));
}
