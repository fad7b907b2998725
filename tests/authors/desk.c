#include "tests/authors/desk.h"

#include <stdlib.h>

int enter_desk(void **state)
{
    setenv("CC", TEST_CC, 1);
    setenv("CXX", TEST_CXX, 1);
    setenv("LDFLAGS", TEST_LDFLAGS, 1);
    unsetenv("CPPFLAGS");
    unsetenv("CFLAGS");
    unsetenv("CXXFLAGS");
    unsetenv("MAKEFLAGS");
    return enter_scratch(state);
}

const char *item_module(const char *name, const char *code, const char *class_options, const char *module_options)
{
    return format("\n#include <sheaf/module.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                  "typedef struct %sItem { int value; } Item, %sItem;\n"
                  "%s\n"
                  "SHEAF_CLASS(%sItem, %s);\n"
                  "SHEAF_FIELD(%sItem, value);\n"
                  "SHEAF_MODULE(%s, .version = \"1.0.0\", .vendor = \"example.org\", %s);\n",
                  name, name, code, name, class_options, name, name, module_options);
}

const char *item_module_doing(const char *name, const char *statement)
{
    const char *init = format("static bool init(void *self, sheaf_error **error)\n"
                              "{ Item *item = (Item *)self; (void)item;\n%s;\nreturn true; }",
                              statement);
    return item_module(name, init, ".init = init", "");
}

static int value_of_new(sheaf_runtime *runtime, const char *class_name, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_new(runtime, error);
    if (!doc)
        return -1;
    const int *item = sheaf_new(doc, class_name, error);
    int value = item ? *item : -1;
    sheaf_doc_close(doc);
    return value;
}

int new_item_value(const sheaf_options *options, const char *class_name, sheaf_error **error)
{
    sheaf_runtime *runtime = sheaf_runtime_new(options, error);
    if (!runtime)
        return -1;
    int value = -1;
    if (sheaf_runtime_add_path(runtime, "modules", error))
        value = value_of_new(runtime, class_name, error);
    sheaf_runtime_unref(runtime);
    return value;
}
