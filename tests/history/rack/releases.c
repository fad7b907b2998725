#include "tests/history/rack/releases.h"

#include "tests/history/crash.h"

#include <unistd.h>

void build_release(const char *module, unsigned release, bool is_rebuilt)
{
    build_module(format("built/%s%u%s.so", module, release, is_rebuilt ? "b" : ""),
                 format("#define RELEASE %u\n%s#include \"tests/history/rack/%s.c\"", release,
                        is_rebuilt ? "#define REBUILT\n" : "", module));
}

void install(const char *folder, const char *module, unsigned release, bool is_rebuilt)
{
    const char *path = format("%s/%s.so", folder, module);
    unlink(path);
    if (release == 0)
        return;
    size_t size;
    const char *bytes = read_file(format("built/%s%u%s.so", module, release, is_rebuilt ? "b" : ""), &size);
    write_file(path, bytes, size);
}

sheaf_runtime *runtime_for(const char *folder, counting_allocator *counter)
{
    sheaf_error *error = NULL;
    sheaf_options options = {.host = SHEAF_THIS_MODULE, .journal_folder = TEST_JOURNALS};
    if (counter)
        options.allocator = counting(counter);
    sheaf_runtime *runtime = sheaf_runtime_new(&options, &error);
    assert_ok(runtime && sheaf_runtime_add_path(runtime, folder, &error));
    return runtime;
}
