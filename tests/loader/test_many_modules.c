/* A document of so many modules that they are read on two threads, and their code is copied into shared pages. */
#include "tests/loader/host.h"

enum {
    MODULES = 12
};

/* Each class has a power of its own, which it reads from the far end of 300 kB of constants. */
static const char *install_all(void)
{
    const char *classes = "";
    for (int i = 0; i < MODULES; i++) {
        const char *name = format("Kind%d", i);
        install(format("Maker%d", i), "",
                format("static const volatile int table[75000] = {[74999] = %d};\n%s", 100 + i,
                       part_class(name, "table[74999]")));
        classes = format("%s%s%s", classes, i ? " " : "", name);
    }
    return classes;
}

static void open_and_run(bool no_threads, bool empties_files)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = start_with((sheaf_options){.no_threads = no_threads});
    sheaf_doc *doc = sheaf_doc_open(runtime, "chain", NULL, 0, &error);
    assert_ok(doc);
    if (empties_files)
        must_run("truncate -s 0 modules/*.so");
    const Part *part = sheaf_doc_root(doc);
    for (int i = 0; i < MODULES; i++, part = part->next)
        assert_int_equal(power_of(part), 100 + i);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(each_runs_its_own_code_even_when_its_file_is_emptied)
{
    save_chain("chain", install_all());
    open_and_run(true, false);
    open_and_run(false, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(each_runs_its_own_code_even_when_its_file_is_emptied)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
