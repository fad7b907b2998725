/* The tutorial's application, grown to take its parts from the command line. */
#include "engine.h"

#include <sheaf/sheaf.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

SHEAF_MODULE(EngineBuilder, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Part);
SHEAF_FIELD(Part, name);
SHEAF_FIELD(Part, mass);
SHEAF_CLASS(Engine);
SHEAF_REFS(Engine, parts, Part);

/* "flow=12" sets a field by its name, since the application has no module's header. */
static bool set_field(Part *part, char *setting, sheaf_error **error)
{
    char *value = strchr(setting, '='), *end;
    *value++ = '\0';
    double number = strtod(value, &end);
    return sheaf_set(part, setting, end > value && !*end ? sheaf_double(number) : sheaf_string(value), error);
}

static Part *add_part(sheaf_doc *doc, Engine *engine, const char *class_name, sheaf_error **error)
{
    void *object = sheaf_new(doc, class_name, error); /* loads its module */
    Part *part = SHEAF_CAST(object, Part);
    if (part)
        SHEAF_APPEND(doc, engine->parts, part); /* if memory runs out, the document refuses to save */
    else if (object)
        sheaf_fail(error, "%s is no Part", class_name);
    return part;
}

static bool build(sheaf_runtime *runtime, const char *path, char **words, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_new(runtime, error);
    Engine *engine = doc ? sheaf_new(doc, "Engine", error) : NULL;
    bool ok = engine != NULL;
    for (Part *part = NULL; ok && *words; words++) {
        if (part && strchr(*words, '=')) {
            ok = set_field(part, *words, error);
        } else {
            part = add_part(doc, engine, *words, error);
            ok = part != NULL;
        }
    }
    if (ok) {
        sheaf_doc_set_root(doc, engine);
        ok = sheaf_doc_save(doc, path, 0, error);
    }
    sheaf_doc_close(doc);
    return ok;
}

/* Texts from a file are made safe before they reach a terminal. */
static void print_text(const char *text)
{
    char *safe = sheaf_printable(text);
    fputs(safe ? safe : "?", stdout);
    free(safe);
}

static void print_part(const Part *part)
{
    print_text(part->name ? part->name : "unnamed");
    printf(": ");
    print_text(sheaf_shape_name(sheaf_shape_of(part)));
    const Powered *powered = SHEAF_AS(part, Powered);
    if (powered)
        printf(", %g kW", powered->power(part));
    printf("%s\n", sheaf_is_placeholder(part) ? " (a placeholder)" : "");
}

static void print_module(void *context, sheaf_module *module)
{
    (void)context;
    const sheaf_module_info *info = sheaf_module_description(module);
    if (info->origin == SHEAF_ORIGIN_FILE)
        printf("loaded %s %s\n", info->name, info->version);
}

static bool show(sheaf_runtime *runtime, const char *path, unsigned flags, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_open(runtime, path, "Engine", flags, error);
    if (!doc)
        return false;
    sheaf_runtime_each_module(runtime, print_module, NULL);
    const Engine *engine = sheaf_doc_root(doc);
    for (size_t i = 0; i < engine->parts.count; i++)
        if (engine->parts.items[i])
            print_part(engine->parts.items[i]);
    sheaf_doc_close(doc);
    return true;
}

static bool run(sheaf_runtime *runtime, int argc, char **argv, sheaf_error **error)
{
    bool shows = argc >= 3 && strcmp(argv[1], "show") == 0;
    if (argc >= 3 && strcmp(argv[1], "build") == 0)
        return build(runtime, argv[2], argv + 3, error);
    if (shows && argc == 3)
        return show(runtime, argv[2], 0, error);
    if (shows && argc == 4 && strcmp(argv[3], "--partial") == 0)
        return show(runtime, argv[2], SHEAF_OPEN_PARTIAL, error);
    if (shows && argc == 5 && strcmp(argv[3], "--prefer") == 0)
        return sheaf_runtime_prefer(runtime, argv[4], error) && show(runtime, argv[2], 0, error);
    return sheaf_fail(error, "usage: engine build FILE [CLASS [FIELD=VALUE]...]..., "
                             "or engine show FILE [--partial | --prefer MODULE]");
}

int main(int argc, char **argv)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, &error);
    bool ok = runtime && sheaf_runtime_add_path(runtime, "modules", &error) && run(runtime, argc, argv, &error);
    if (!ok)
        fprintf(stderr, "%s\n", sheaf_error_message(error));
    sheaf_error_free(error);
    sheaf_runtime_unref(runtime);
    return !ok;
}
