/* Building modules and applications from C++ sources. */
#ifndef TESTS_CXX_BUILDING_H
#define TESTS_CXX_BUILDING_H

#include "tests/support/support.h"

#define STRICT "-Wall -Wextra -Wpedantic -Wshadow -Werror -I'" SOURCE_DIR "/include'"
#define MODULE(name) "SHEAF_MODULE(" name ", .version = \"1.0.0\", .vendor = \"example.org\");\n"

static inline void build(const char *name, const char *header, const char *source)
{
    write_text("source.cpp", format("#include <sheaf/%s>\n" MODULE("%s") "%s\n", header, name, source));
    must_run("mkdir -p modules && " TEST_CXX " -std=c++17 -O0 " STRICT
             " -shared -fPIC source.cpp -o modules/%s.so " TEST_LDFLAGS,
             name);
}

static inline sheaf_doc *new_document(void)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(NULL, &error);
    assert_ok(runtime && sheaf_runtime_add_path(runtime, "modules", &error));
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    assert_ok(doc);
    sheaf_runtime_unref(runtime);
    return doc;
}

static inline void build_application(const char *name, const char *source)
{
    write_text("source.cpp", format("#include <sheaf/sheaf.hpp>\n" MODULE("Host") "%s\n", source));
    must_run(TEST_CXX " -std=c++17 -O0 " STRICT " source.cpp -o %s " TEST_LDFLAGS " -L'" BUILD_DIR
                      "/.libs' -Wl,-rpath,'" BUILD_DIR "/.libs' -lsheaf",
             name);
}

#endif
