#include "tests/cli/workshop.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char shared_header[] = SOURCE(
    typedef struct Part { const char *name; double mass; } Part;
    typedef struct Units { double (*kilowatts)(double); } Units;
    typedef struct Powered { double (*power)(const void *self); } Powered;
    SHEAF_SHARED(Part, .from = "example.org/Builder", .layout = 1);
);

static const char builder[] = SOURCE(
    SHEAF_MODULE(Builder, .version = "1.0.0", .vendor = "example.org");
    typedef struct Engine { SHEAF_ARRAY(Part *) parts; sheaf_attachment *manual; } Engine;
    SHEAF_CLASS(Part);
    SHEAF_FIELD(Part, name);
    SHEAF_FIELD(Part, mass);
    SHEAF_CLASS(Engine);
    SHEAF_REFS(Engine, parts, Part);
    SHEAF_REF(Engine, manual, sheaf_attachment);

    int main(int argc, char **argv)
    {
        sheaf_error *error = NULL;
        sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, &error);
        sheaf_runtime_add_path(runtime, getenv("FROM") ? getenv("FROM") : "modules", &error);
        sheaf_doc *doc = argc > 2 ? sheaf_doc_new(runtime, &error) : sheaf_doc_open(runtime, argv[1], "Engine", 0, &error);
        if (argc > 2) {
            Engine *engine = sheaf_new(doc, "Engine", &error);
            sheaf_doc_set_root(doc, engine);
            engine->manual = sheaf_attach_memory(doc, "manual.txt", "Mind the belt.", 14, &error);
            for (Part *part; --argc > 1 && (part = sheaf_new(doc, argv[engine->parts.count + 2], &error));) {
                *part = (Part){"spare", 2.5};
                SHEAF_APPEND(doc, engine->parts, part);
            }
            sheaf_doc_save(doc, argv[1], SHEAF_SAVE_NO_SYNC, &error);
        }
        int status = error != NULL;
        fputs(sheaf_error_message(error), stderr);
        sheaf_error_free(error);
        sheaf_doc_close(doc);
        sheaf_runtime_unref(runtime);
        return status;
    }
);

static const char fuel_system[] = SOURCE(
    SHEAF_MODULE(FuelSystem, .version = "1.2.0", .vendor = "example.org", .url = "https://example.org/fuel");
    typedef struct Point { float x, y; } Point;
    typedef struct FuelInjector { Part part; float flow; SHEAF_ARRAY(Point) curve; Part *feeds; } FuelInjector;
    static double power(const void *self) { return ((const FuelInjector *)self)->flow; }
    static bool init(void *self, sheaf_error **error)
    {
        return SHEAF_APPEND(sheaf_doc_of(self), ((FuelInjector *)self)->curve, ((Point){0.1f, 7}));
    }
    static const Units *units;
    SHEAF_IMPORT(Units, units, .version = "1.0.0");
    SHEAF_STRUCT(Point);
    SHEAF_FIELD(Point, x);
    SHEAF_FIELD(Point, y);
    SHEAF_CLASS(FuelInjector, .super = "Part", .title = "Fuel injector", .tags = "fuel valve", .init = init);
    SHEAF_FIELD(FuelInjector, flow, .was = "rate");
    SHEAF_VALUES(FuelInjector, curve, Point);
    SHEAF_REF(FuelInjector, feeds, Part, .weak = true);
    SHEAF_IMPLEMENTS(FuelInjector, Powered, .power = power);
);

static const char units[] =
    SOURCE(
    SHEAF_MODULE(Units, .version = "1.1.0", .vendor = "example.org");
    static double kilowatts(double horses) { return horses * 0.75; }
    static const Units table = {kilowatts};
    SHEAF_EXPORT(Units, table);
);

static const char ignition[] = SOURCE(
    SHEAF_MODULE(Ignition, .version = "2.0.0", .vendor = "example.org");
    typedef struct SparkPlug { Part part; uint64_t sparks; SHEAF_ARRAY(int) gaps; } SparkPlug;
    SHEAF_CLASS(SparkPlug, .super = "Part", .version = 2);
    SHEAF_FIELD(SparkPlug, sparks);
    SHEAF_LIST(SparkPlug, gaps);
);

static const char cosworth[] = SOURCE(
    SHEAF_MODULE(Cosworth, .version = "2.1.0", .vendor = "cosworth.example", .url = "https://cosworth.example/");
    typedef struct Piston { Part part; double bore; } Piston;
    SHEAF_CLASS(Piston, .super = "Part");
    SHEAF_FIELD(Piston, bore);
);

void build_part_module(const char *path, const char *source)
{
    static const char telltale[] =
        SOURCE(__attribute__((constructor)) static void tell(void) { fclose(fopen("ran", "w")); });
    build_module(path, format("#include <sheaf/sheaf.h>\n%s %s %s", shared_header, telltale, source));
}

int build_workshop(void **state)
{
    if (enter_scratch(state) != 0)
        return -1;
    build_program("original/builder", format("#include <sheaf/sheaf.h>\n%s %s", shared_header, builder));
    build_part_module("original/modules/FuelSystem.so", fuel_system);
    build_part_module("original/modules/Units.so", units);
    build_part_module("original/modules/Ignition.module/Ignition.so", ignition);
    build_part_module("original/modules/Cosworth.so", cosworth);
    write_text("original/modules/Ignition.module/resources/icon.txt", "a spark");
    must_run("cd original && ./builder v8.engine FuelInjector SparkPlug SparkPlug && rm ran");
    return 0;
}

int enter_workshop(void **state)
{
    (void)state;
    must_run("cd && rm -rf copy && cp -r original copy");
    return chdir(format("%s/copy", getenv("HOME")));
}

const char *expect_at(const char *file, int line, int status, const char *command)
{
    outcome result = run("%s", command);
    /* A sanitizer's own status is 1, like that of a finding. */
    if (result.status != status || strstr(result.output, "Sanitizer") || strstr(result.output, "runtime error"))
        fail_at(file, line, "status %d, not %d, from: %s\n%s", result.status, status, command, result.output);
    return result.output;
}

void check_json(const char *file, int line, int status, const char *command, const char *filter, const char *wanted)
{
    expect_at(file, line, status, format("%s >.json", command));
    const char *found = expect_at(file, line, 0, format("jq -c '%s' .json | tr '\"' \\'", filter));
    if (strcmp(found, format("%s\n", wanted)) != 0)
        fail_at(file, line, "expected\n%s\ngot\n%sfrom\n%s", wanted, found, read_file(".json", NULL));
}
