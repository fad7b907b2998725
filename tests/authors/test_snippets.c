/* The listings of docs/building.md and the tools themselves, run against a staged installation. */
#include "tests/authors/desk.h"

#include <string.h>

#define STAGED ". ../environment && "

/* The listing that starts with this line. */
static const char *listing(const char *first_line)
{
    const char *page = read_file(SOURCE_DIR "/docs/building.md", NULL), *line = format("\n%s\n", first_line);
    assert_contains(page, line);
    const char *start = strstr(page, line) + 1;
    return format("%.*s", (int)(strstr(start, "```") - start), start);
}

static int stage(void **state)
{
    if (enter_desk(state) != 0)
        return -1;
    must_run(
        "make -C '%s' DESTDIR=\"$PWD/root\" install-libLTLIBRARIES install-pkgincludeHEADERS install-detailHEADERS "
        "install-pkgconfigDATA install-binPROGRAMS install-pkglibexecPROGRAMS",
        BUILD_DIR);
    write_text("environment", "export PKG_CONFIG_SYSROOT_DIR=\"$HOME/root\"\n"
                              "export PKG_CONFIG_PATH=\"$(find \"$HOME/root\" -name sheaf.pc -printf %h)\"\n"
                              "export LD_LIBRARY_PATH=\"$(find \"$HOME/root\" -name libsheaf.so -printf %h)\"\n"
                              "export PATH=\"$(find \"$HOME/root\" -name sheaf -type f -printf %h):$PATH\"\n");
    return 0;
}

static void assert_installed_works(const char *project)
{
    assert_contains(expect(0, "cd %s && " STAGED "sheaf run -M prefix/lib/builder/modules Fuel", project),
                    "Hello from Fuel.");
}

TEST(an_installed_sheaf_needs_nothing_of_the_build_tree)
{
    const char *output = expect(0, "mkdir own && cd own && " STAGED "sheaf new Fuel && "
                                   "CPPFLAGS=-H sheaf build Fuel -o modules && sheaf doctor -M modules");
    assert_contains(output, "FuelItem was made, saved and reopened");
    assert_contains(output, "/root/");
    assert_lacks(output, SOURCE_DIR "/include");
    assert_lacks(expect(0, "find root own -type f -exec readelf -d {} + 2>/dev/null; true"), BUILD_DIR);
}

TEST(autoconf_and_automake)
{
    expect(0, "mkdir autotools && cd autotools && sheaf new Fuel && mv Fuel/* .");
    write_text("autotools/configure.ac", listing("# configure.ac"));
    write_text("autotools/Makefile.am", listing("# Makefile.am"));
    expect(0, "cd autotools && " STAGED "autoreconf -i && ./configure --prefix=\"$PWD/prefix\" && make install");
    assert_installed_works("autotools");
}

TEST(cmake)
{
    expect(0, "mkdir cmake && cd cmake && sheaf new Fuel && mv Fuel/* .");
    write_text("cmake/CMakeLists.txt", listing("# CMakeLists.txt"));
    expect(0, "cd cmake && " STAGED "cmake -B build -DCMAKE_INSTALL_PREFIX=\"$PWD/prefix\" && cmake --build build && "
              "cmake --install build");
    assert_installed_works("cmake");
}

TEST(several_modules_linked_into_the_executable)
{
    expect(0, "mkdir linked && cd linked && sheaf new Fuel && sheaf new Ignition");
    write_text("linked/builder.c", "#include <sheaf/sheaf.h>\n" SOURCE(
        SHEAF_MODULE(Builder, .version = "1.0.0", .vendor = "example.org");
        int main(void) {
            sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, NULL);
            sheaf_doc *doc = sheaf_doc_new(runtime, NULL);
            sheaf_doc_set_root(doc, sheaf_new(doc, "FuelItem", NULL));
            bool saved = sheaf_new(doc, "IgnitionItem", NULL) &&
                         sheaf_doc_save(doc, "v8.engine", SHEAF_SAVE_UNREACHABLE, NULL);
            sheaf_doc_close(doc);
            doc = sheaf_doc_open(runtime, "v8.engine", NULL, 0, NULL);
            int status = !saved || !doc || sheaf_doc_count(doc) != 2;
            sheaf_doc_close(doc);
            sheaf_runtime_unref(runtime);
            return status;
        }));
    write_text("linked/link.sh", listing("# link.sh"));
    expect(0, "cd linked && " STAGED "cc() { command $CC \"$@\" $LDFLAGS; } && . ./link.sh && ./builder");
    assert_json(0, "sheaf check --json --host linked/builder linked/v8.engine", "[.classes[] | .module, .status]",
                "['Fuel','ok','Ignition','ok']");
    assert_json(1, "sheaf check --json linked/v8.engine", "[.classes[].status]", "['missing','missing']");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_installed_sheaf_needs_nothing_of_the_build_tree),
        cmocka_unit_test(autoconf_and_automake),
        cmocka_unit_test(cmake),
        cmocka_unit_test(several_modules_linked_into_the_executable),
    };
    return cmocka_run_group_tests(tests, stage, leave_scratch);
}
