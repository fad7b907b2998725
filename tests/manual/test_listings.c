/* The complete listings of the README and the manual compile without a warning, and work. */
#include "tests/support/support.h"

#include <glob.h>
#include <string.h>
#include <unistd.h>

#define INCLUDES "-I'" SOURCE_DIR "/include' -I../tutorial"
#define LIBRARIES TEST_LDFLAGS " -L'" BUILD_DIR "/.libs' -Wl,-rpath,'" BUILD_DIR "/.libs' -lsheaf -lm"

/* Each page gets a folder beside the tutorial's, whose header and host it may use. */
static const char *enter_page(const char *page)
{
    extract_listings(SOURCE_DIR "/docs/tutorial.md", "tutorial");
    const char *files = extract_listings(page, basename(page));
    assert_int_equal(chdir(basename(page)), 0);
    return files;
}

static void leave_page(void)
{
    assert_int_equal(chdir(".."), 0);
}

static bool has(const char *file, const char *words)
{
    return strstr(read_file(file, NULL), words) != NULL;
}

static bool is_cxx(const char *file)
{
    return strcmp(strrchr(file, '.'), ".cpp") == 0;
}

static void compile_strictly(const char *file)
{
    static const char *const compilers[][2] = {{"gcc -std=c11", "g++ -std=c++20"},
                                               {"clang -std=c11", "clang++ -std=c++20"}};
    for (size_t i = 0; i < 2; i++)
        must_run("%s -Wall -Wextra -Wpedantic -Werror -O2 " INCLUDES " -c %s -o strict.o", compilers[i][is_cxx(file)],
                 file);
}

static void build(const char *file, const char *flags, const char *output)
{
    must_run("%s " INCLUDES " %s %s -o %s " LIBRARIES, is_cxx(file) ? TEST_CXX " -std=c++20" : TEST_CC, file, flags,
             output);
}

static void save_sample(void)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(NULL, &error);
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    sheaf_doc_set_root(doc, sheaf_dictionary_new(doc, &error));
    assert_ok(sheaf_doc_save(doc, "sample.sheaf", 0, &error));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

static const char *make_classes(const char *host)
{
    build(host, "-Dmain=main_of_listing -c", "host.o");
    build("'" SOURCE_DIR "/tests/manual/make_classes.c'", "host.o -lstdc++", "make_classes");
    return must_run("./make_classes modules/*.so");
}

/* Builds the listings of the current page, makes its modules' classes, and runs each program with a document as its
 * argument. Returns what they print. */
static const char *try_listings(const char *files)
{
    const char *host = "../tutorial/builder.c", *programs = "", *output = "";
    char *rest = (char *)files;
    for (const char *file; (file = strtok_r(rest, "\n", &rest));) {
        const char *stem = format("%.*s", (int)strcspn(file, "."), file);
        if (strcmp(strrchr(file, '.'), ".h") == 0)
            continue;
        compile_strictly(file);
        if (has(file, "int main(")) {
            build(file, "", stem);
            programs = format("%s ./%s sample.sheaf &&", programs, stem);
            host = has(file, "SHEAF_CLASS(") ? file : host;
        } else if (has(file, "SHEAF_MODULE(")) {
            must_run("mkdir -p modules");
            build(file, "-shared -fPIC", format("modules/%s.so", stem));
        }
    }
    if (access("modules", F_OK) == 0)
        output = make_classes(host);
    save_sample();
    return format("%s%s", output, must_run("%s true", programs));
}

TEST(every_listing_builds_and_runs)
{
    glob_t pages;
    assert_int_equal(glob(SOURCE_DIR "/{README,docs/*}.md", GLOB_BRACE, NULL, &pages), 0);
    const char *output = "";
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        print_message("%s\n", basename(pages.gl_pathv[i]));
        output = format("%s%s", output, try_listings(enter_page(pages.gl_pathv[i])));
        leave_page();
    }
    globfree(&pages);

    assert_contains(output, "made FuelInjector\n");
    assert_contains(output, "untitled: 1.5\n");
    assert_contains(output, "made Spring\n");
    assert_contains(output, "Duplicate: objects\nDuplicate: objects\n1 item, unmodified\n");
    assert_contains(output, "sheaf_dictionary\n");
    assert_contains(must_run("sheaf dump attachments.md/attached.sheaf"), "sample.sheaf");
    assert_string_equal(must_run("sheaf run -M linking.md/modules Bore"), "Bore: 5809 mm2\n");
}

/* For a listing that is one function: a program with the tutorial's classes, and a `runtime` that watches `modules`. */
static const char *call_listing(const char *page, const char *file, const char *helpers, const char *statements)
{
    enter_page(format("%s/docs/%s", SOURCE_DIR, page));
    must_run("mkdir modules spare");
    build("../tutorial/fuel.c", "-shared -fPIC", "spare/FuelSystem.so");
    const char *prologue = SOURCE(
        sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE, .watch = true}, NULL);
        sheaf_runtime_add_path(runtime, "modules", NULL););
    build_program_with("caller",
                       format("#define main main_of_listing\n#include \"builder.c\"\n#undef main\n#include \"%s\"\n"
                              "%s\nint main(void) { %s %s }",
                              file, helpers, prologue, statements),
                       INCLUDES);
    return must_run("timeout 60 ./caller");
}

TEST(the_menu_lists_the_parts)
{
    const char *statements = SOURCE(rename("spare/FuelSystem.so", "modules/FuelSystem.so");
                                    bool ok = print_parts(runtime, NULL); sheaf_runtime_unref(runtime); return !ok;);
    assert_string_equal(call_listing("resolving.md", "menu.c", "", statements),
                        "example.org/FuelSystem/FuelInjector\n");
}

TEST(the_watcher_redraws_when_a_module_comes)
{
    const char *redraw = SOURCE(static void redraw(sheaf_doc *doc) {
        puts("redrawn");
        fflush(stdout);
        _Exit(0);
    });
    const char *statements =
        SOURCE(sheaf_doc *doc = sheaf_doc_new(runtime, NULL); sheaf_new(doc, "Engine", NULL);
                                    rename("spare/FuelSystem.so", "modules/FuelSystem.so");
                                    follow_modules(doc, redraw); return 1;);
    assert_string_equal(call_listing("lifetimes.md", "watch.c", redraw, statements), "redrawn\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_listing_builds_and_runs),
        SCRATCH_TEST(the_menu_lists_the_parts),
        SCRATCH_TEST(the_watcher_redraws_when_a_module_comes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
