#include "tests/object/workshop.h"

#include <stdlib.h>
#include <string.h>

SHEAF_MODULE(Workshop, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Part);
SHEAF_FIELD(Part, name);
SHEAF_FIELD(Part, mass);
SHEAF_REF(Part, next, Part);
SHEAF_REF(Part, watched, void, .weak = true);
SHEAF_CLASS(Engine);
SHEAF_REFS(Engine, parts, Part);
SHEAF_REF(Engine, extra, void);

sheaf_runtime *runtime;
sheaf_doc *doc;
sheaf_error *error;

static void stop_runtime(void)
{
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    doc = NULL;
    runtime = NULL;
}

static void start(void)
{
    assert_ok(runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, &error));
    assert_ok(sheaf_runtime_add_path(runtime, "modules", &error));
}

int open_workshop(void **state)
{
    int status = enter_scratch(state);
    start();
    assert_ok(doc = sheaf_doc_new(runtime, &error));
    sheaf_doc_set_root(doc, sheaf_new(doc, "Engine", &error));
    assert_ok(engine());
    return status;
}

int close_workshop(void **state)
{
    stop_runtime();
    sheaf_error_free(error);
    error = NULL;
    return leave_scratch(state);
}

void install_release(const char *name, const char *version, const char *source)
{
    build_module(format("modules/%s.so", name),
                 format("#include \"tests/object/parts.h\"\nSHEAF_MODULE(%s, .version = \"%s\", "
                        ".vendor = \"example.org\", .url = \"https://example.org/%s\");\n%s",
                        name, version, name, source));
}

void install(const char *name, const char *source)
{
    install_release(name, "1.0.0", source);
}

void hide(const char *name)
{
    must_run("mv modules/%s.so %s.hidden", name, name);
}

void unhide(const char *name)
{
    must_run("mv %s.hidden modules/%s.so", name, name);
}

Engine *engine(void)
{
    return sheaf_doc_root(doc);
}

Part *part_at(size_t index)
{
    assert_true(index < engine()->parts.count);
    return engine()->parts.items[index];
}

Part *add_part(const char *class_name, const char *name)
{
    Part *part;
    assert_ok(part = sheaf_new(doc, class_name, &error));
    part->name = sheaf_strdup(doc, name);
    assert_true(SHEAF_APPEND(doc, engine()->parts, part));
    return part;
}

void save(void)
{
    assert_ok(sheaf_doc_save(doc, "engine.doc", SHEAF_SAVE_NO_SYNC, &error));
}

bool reopen(unsigned flags)
{
    stop_runtime();
    start();
    doc = sheaf_doc_open(runtime, "engine.doc", "Engine", flags, &error);
    return doc && sheaf_doc_verify(doc, &error);
}

void assert_saves_the_same_bytes(void)
{
    assert_ok(sheaf_doc_save(doc, "again.doc", SHEAF_SAVE_NO_SYNC, &error));
    must_run("cmp engine.doc again.doc && rm again.doc");
}

double number(const void *object, const char *path)
{
    double value;
    assert_ok(sheaf_get_double(object, path, &value, &error));
    return value;
}

const char *string(const void *object, const char *path)
{
    const char *value;
    assert_ok(sheaf_get_string(object, path, &value, &error));
    return value;
}

size_t count_of(const void *object, const char *path)
{
    size_t count;
    assert_ok(sheaf_get_count(object, path, &count, &error));
    return count;
}

void *reference(const void *object, const char *path)
{
    void *value;
    assert_ok(sheaf_get_ref(object, path, &value, &error));
    return value;
}

void set(void *object, const char *path, sheaf_value value)
{
    assert_ok(sheaf_set(object, path, value, &error));
}

sheaf_status status_of(const sheaf_report *report, const char *class_name)
{
    assert_non_null(report);
    const sheaf_report_class *each;
    for (size_t i = 0; (each = sheaf_report_class_at(report, i)); i++)
        if (strcmp(each->name, class_name) == 0)
            return each->status;
    fail_at(__FILE__, __LINE__, "the report has no %s", class_name);
}
