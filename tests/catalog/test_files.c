/* Files that look like modules, and are not. */
#include "tests/catalog/fixtures.h"

#include <dlfcn.h>
#include <elf.h>
#include <stddef.h>

TEST(each_is_named_and_the_others_work)
{
    install("m/Good.so", "example.org/Good 1.0.0", PLAIN(Pump, ));
    install("Foreign.so", "example.org/Foreign 1.0.0", PLAIN(Tank, ));
    save_with("doc", ". m", "Pump Tank");
    size_t size;
    char *foreign = (char *)read_file("Foreign.so", &size);
    foreign[offsetof(Elf64_Ehdr, e_machine)] = EM_68K;
    write_file("m/Foreign.so", foreign, size);
    build_module("m/library.so", "int answer = 42;");
    build_program("m/program.so",
                  "SHEAF_MODULE(Tool, .version = \"1.0.0\", .vendor = \"v\"); int main(void) { return 0; }");
    must_run("cd m && echo 'INPUT(-lc)' > script.so && : > empty.so && mkfifo pipe.so && ln -s absent dangling.so && "
             "ln -s loop.so loop.so && mkdir Bare.module && objcopy --only-keep-debug Good.so debug.so && "
             "head -c 5000 Good.so > cut.so && cp Good.so .staged.so && cp Good.so Good.so.bak");
    const char *listing = files_found(search_in("m absent"));
    const char *lines[] = {"m/Good.so\n",
                           "m/Foreign.so (it is built for another kind of machine: m68k, and this is ",
                           "m/library.so (it has no SHEAF_MODULE)",
                           "m/program.so (it is a program",
                           "m/script.so (it is not a shared object)",
                           "m/empty.so (it is not a shared object)",
                           "m/pipe.so (it is not a regular file)",
                           "m/dangling.so (it cannot be read: No such file",
                           "m/loop.so (it cannot be read: Too many",
                           "m/Bare.module (the package has no code",
                           "m/debug.so (it holds only debugging information)",
                           "m/cut.so (it is cut short"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        assert_contains(listing, lines[i]);
    assert_lacks(listing, "staged");
    assert_lacks(listing, "bak");
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), "Pump:ok Tank:unloadable | m/Good.so");
    assert_string_equal(files_found(search_in("doc")), "doc (it cannot be read: Not a directory)");
}

TEST(a_module_that_is_cut_anywhere_has_a_fault)
{
    install("Whole.so", "example.org/Whole 1.0.0", PLAIN(Pump, ));
    size_t size;
    const char *bytes = read_file("Whole.so", &size);
    for (size_t cut = 0; cut < size; cut += 1 + cut / 16) {
        write_file("m/Cut.so", bytes, cut);
        assert_contains(files_found(search_in("m")), "m/Cut.so (");
    }
    write_file("m/Cut.so", bytes, size - 1);
    assert_contains(files_found(search_in("m")), "cut short");
}

TEST(the_systems_own_libraries_are_only_read)
{
    Dl_info library;
    assert_true(dladdr(dlsym(RTLD_DEFAULT, "elf_begin"), &library));
    const char *folder = format("%.*s", (int)(strrchr(library.dli_fname, '/') - library.dli_fname), library.dli_fname);
    const char *before = must_run("grep -c '[.]so' /proc/$PPID/maps");
    assert_contains(files_found(search_in(folder)), ".so (it has no SHEAF_MODULE)");
    assert_string_equal(must_run("grep -c '[.]so' /proc/$PPID/maps"), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_is_named_and_the_others_work),
        SCRATCH_TEST(a_module_that_is_cut_anywhere_has_a_fault),
        SCRATCH_TEST(the_systems_own_libraries_are_only_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
