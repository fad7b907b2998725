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
        "install-pkgconfigDATA install-binPROGRAMS install-pkglibexecPROGRAMS install-cmakeDATA install-dist_cmakeDATA",
        BUILD_DIR);
    write_text("environment", "export PKG_CONFIG_SYSROOT_DIR=\"$HOME/root\"\n"
                              "export PKG_CONFIG_PATH=\"$(find \"$HOME/root\" -name sheaf.pc -printf %h)\"\n"
                              "export LD_LIBRARY_PATH=\"$(find \"$HOME/root\" -name libsheaf.so -printf %h)\"\n"
                              "export Sheaf_DIR=\"$(find \"$HOME/root\" -name SheafConfig.cmake -printf %h)\"\n"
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
    assert_contains(expect(0, "cd cmake && " STAGED "sheaf run -M build/modules Fuel"), "Hello from Fuel.");
}

TEST(meson)
{
    expect(0, "mkdir meson && cd meson && sheaf new Fuel && mv Fuel/* .");
    write_text("meson/meson.build", listing("# meson.build"));
    expect(0, "cd meson && " STAGED "meson setup build --prefix=\"$PWD/prefix\" && meson install -C build");
    assert_installed_works("meson");
}

/* main.c has a module and no class. Nothing refers to the class in gear.c, or to the C++ one in cog.cpp. */
static void write_scattered_sources(const char *folder)
{
    write_text(format("%s/main.c", folder),
               "#include <sheaf/module.h>\n" SOURCE(
        SHEAF_MODULE(Mill, .version = "1.0.0", .vendor = "example.org"); int main(void) { return 0; }));
    write_text(format("%s/parts/gear.c", folder),
               "#include <sheaf/module.h>\n" SOURCE(
        typedef struct Gear { int teeth; } Gear; SHEAF_CLASS(Gear); SHEAF_FIELD(Gear, teeth);));
    write_text(format("%s/parts/cog.cpp", folder), "#include <sheaf/module.h>\n" SOURCE(
        inline int &made() { static int count; return count; }
        struct Cog { int number = ++made(); }; SHEAF_CLASS(Cog); SHEAF_FIELD(Cog, number);));
}

#define CLASSES "[.classes[].name] | sort"

TEST(cmake_keeps_the_declarations_of_static_libraries)
{
    write_scattered_sources("static");
    write_text("static/parts/CMakeLists.txt", "add_library(gear STATIC gear.c)\n"
                                              "add_library(Parts::gear ALIAS gear)\n"
                                              "target_link_libraries(gear PUBLIC Sheaf::sheaf)\n"
                                              "add_library(cog STATIC cog.cpp)\n"
                                              "target_link_libraries(cog PRIVATE Parts::gear)\n");
    write_text("static/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\n"
                                        "project(Mill C CXX)\n"
                                        "set(CMAKE_CXX_STANDARD 17)\n"
                                        "find_package(Sheaf 0.1 REQUIRED)\n"
                                        "sheaf_add_module(Mill main.c)\n"
                                        "add_executable(mill main.c)\n"
                                        "add_subdirectory(parts)\n"
                                        "target_link_libraries(Mill PRIVATE gear cog)\n"
                                        "target_link_libraries(mill PRIVATE Parts::gear)\n"
                                        "add_executable(sometimes EXCLUDE_FROM_ALL main.c)\n"
                                        "target_link_libraries(sometimes $<$<CONFIG:Debug>:gear>)\n");
    assert_contains(expect(0, "cd static && " STAGED "cmake -B 'the build' -G Ninja && cmake --build 'the build' &&"
                              "mv 'the build' build && build/mill"),
                    "sometimes links gear by a generator expression");
    assert_json(0, "sheaf describe --json static/build/mill", CLASSES, "['Gear']");
    assert_json(0, "sheaf doctor --json -M static/build/modules", "[.results[].message] | sort",
                "['Cog was made, saved and reopened','Gear was made, saved and reopened']");
}

TEST(cmake_finds_them_in_libraries_that_do_not_link_sheaf)
{
    write_scattered_sources("unlinked");
    write_text("unlinked/parts/other.c", "int absent(void); int unused(void) { return absent(); }\n");
    write_text("unlinked/parts/CMakeLists.txt", "add_library(gear STATIC gear.c)\n"
                                                "add_library(other STATIC other.c)\n"
                                                "sheaf_add_module(Mill ../main.c)\n"
                                                "target_link_libraries(Mill PRIVATE gear other)\n"
                                                "sheaf_add_module(Path ../main.c)\n"
                                                "target_link_libraries(Path PRIVATE ${CMAKE_SOURCE_DIR}/libthin.a)\n");
    write_text("unlinked/CMakeLists.txt", "cmake_minimum_required(VERSION 3.24)\n"
                                          "project(Mill C)\n"
                                          "find_package(Sheaf REQUIRED)\n"
                                          "get_target_property(headers Sheaf::sheaf INTERFACE_INCLUDE_DIRECTORIES)\n"
                                          "include_directories(${headers})\n"
                                          "set(CMAKE_POSITION_INDEPENDENT_CODE ON)\n"
                                          "add_subdirectory(parts)\n");
    expect(0, "cd unlinked && " STAGED "$CC -fPIC -c parts/gear.c -o parts/gear.o $(pkg-config --cflags sheaf) &&"
              "ar rcT libthin.a parts/gear.o && cmake -B 'the build' && cmake --build 'the build' &&"
              "mv 'the build' build");
    assert_json(0, "sheaf describe --json unlinked/build/modules/Mill.module", CLASSES, "['Gear']");
    assert_json(0, "sheaf describe --json unlinked/build/modules/Path.module", CLASSES, "['Gear']");
}

TEST(the_manuals_lines_keep_them_with_meson_and_by_hand)
{
    write_scattered_sources("whole");
    write_text("whole/meson.build",
               format("project('Mill', 'c')\n%s", listing("# meson.build, with a static library")));
    write_text("whole/link.sh", listing("# by hand"));
    expect(0, "cd whole && " STAGED "meson setup build && meson compile -C build && cp build/libparts.a* -R . &&"
              "cc() { command $CC \"$@\" $LDFLAGS; } && . ./link.sh");
    assert_json(0, "sheaf describe --json whole/build/Mill.so", CLASSES, "['Gear']");
    assert_json(0, "sheaf describe --json whole/Mill.so", CLASSES, "['Gear']");
}

TEST(sheaf_build_keeps_them_too)
{
    write_scattered_sources("own-static");
    expect(0, "cd own-static && " STAGED "$CC -fPIC -c parts/gear.c -o parts/gear.o $(pkg-config --cflags sheaf) &&"
              "echo 'int absent(void); int unused(void) { return absent(); }' | $CC -fPIC -xc -c - -o parts/other.o &&"
              "ar rc parts/libgear.a parts/gear.o && ar rcT parts/libother.a parts/other.o &&"
              "ar rcT parts/libthin.a parts/gear.o");
    static const char *const ways[] = {"printf '%s\\n' -Lparts -lother -lgear -lgear >compile_flags.txt",
                                       "echo \"$PWD/parts/libgear.a\" >compile_flags.txt",
                                       ": >compile_flags.txt && export LDFLAGS=\"$LDFLAGS -L parts -l thin\"",
                                       "rm compile_flags.txt && cp parts/libgear.a . && ar rc other.a parts/other.o"};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        expect(0, "cd own-static && %s && rm -f ../Mill.so && sheaf build . -o ../Mill.so", ways[i]);
        assert_json(0, "sheaf describe --json ./Mill.so", CLASSES, "['Gear']");
    }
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
        cmocka_unit_test(meson),
        cmocka_unit_test(cmake_keeps_the_declarations_of_static_libraries),
        cmocka_unit_test(cmake_finds_them_in_libraries_that_do_not_link_sheaf),
        cmocka_unit_test(the_manuals_lines_keep_them_with_meson_and_by_hand),
        cmocka_unit_test(sheaf_build_keeps_them_too),
        cmocka_unit_test(several_modules_linked_into_the_executable),
    };
    return cmocka_run_group_tests(tests, stage, leave_scratch);
}
