#include "tests/declarations/compiling.h"

#include <string.h>

void compile(const char *path, const char *compiler, const char *source)
{
    write_text("module.src", format("#include <sheaf/declare.h>\n"
                                    "SHEAF_MODULE(M, .version = \"1.0.0\", .vendor = \"example.org\");\n%s\n",
                                    source));
    must_run("mkdir -p \"$(dirname '%s')\" && %s -x %s module.src -o '%s' -shared -fPIC", path, compiler,
             strstr(compiler, "++ ") ? "c++ -std=c++17" : "c -std=c11", path);
}

static const sheaf_module_info *read_module(const char *path)
{
    static const sheaf_module_info *last;
    sheaf_error *error = NULL;
    sheaf_module_info_unref(last);
    assert_ok(last = sheaf_module_info_read(path, &error));
    return last;
}

const sheaf_module_info *sound_module(const char *path)
{
    const sheaf_module_info *module = read_module(path);
    assert_string_equal(module->fault, "");
    return module;
}

const char *fault_of(const char *path)
{
    return format("%s", read_module(path)->fault);
}

const sheaf_shape *shape_named(const sheaf_module_info *module, const char *name)
{
    for (size_t i = 0; i < module->class_count; i++)
        if (strcmp(module->classes[i]->name, name) == 0)
            return module->classes[i]->own;
    fail_at(__FILE__, __LINE__, "there is no class %s", name);
}

const sheaf_field *field_in(const sheaf_shape *shape, const char *name)
{
    const sheaf_field *field;
    for (size_t i = 0; (field = sheaf_shape_field(shape, i)); i++)
        if (strcmp(sheaf_field_name(field), name) == 0)
            return field;
    fail_at(__FILE__, __LINE__, "there is no field %s", name);
}

const char *declared_names(const sheaf_shape *shape)
{
    const sheaf_field *fields[32];
    size_t count = sheaf_shape_field_count(shape);
    assert_in_range(count, 0, sizeof fields / sizeof *fields);
    sheaf_shape_fields_in_order(shape, fields);
    const char *names = "";
    for (size_t i = 0; i < count; i++)
        names = format("%s%s ", names, sheaf_field_name(fields[i]));
    return names;
}

bool can_link(const char *compiler)
{
    return run("echo 'int any;' | %s -x c - -shared -o probe.so -Wl,--fatal-warnings", compiler).status == 0;
}
