/* Builds the Python package's wheel, installs it outside the source, and runs python/tests on what was installed. */
#include "tests/support/support.h"

#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
/* The interpreter is not built with the sanitizer, and does not free all that it has. */
#define SANITIZER "LD_PRELOAD=$($CC -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc "
#else
#define SANITIZER ""
#endif

static int build_and_install(void **state)
{
    if (enter_scratch(state) != 0)
        return -1;
    setenv("CC", TEST_CC " " TEST_LDFLAGS, 1);
    setenv("CXX", TEST_CXX " " TEST_LDFLAGS, 1);
    setenv("PYTHON", "/usr/bin/python3", 0);
    unsetenv("PYTHONPATH");
    must_run("'%s/python/wheel' '%s' wheel && \"$PYTHON\" -m venv fresh && "
             "fresh/bin/pip --isolated --disable-pip-version-check install --no-index wheel/sheaf-*.whl",
             SOURCE_DIR, BUILD_DIR);
    return 0;
}

TEST(the_wheel_serves_in_a_fresh_environment_without_numpy)
{
    write_text("script.py", "import importlib.metadata, importlib.resources, importlib.util, sheaf\n"
                            "assert not importlib.util.find_spec('numpy')\n"
                            "assert all((importlib.resources.files(sheaf) / name).is_file()\n"
                            "           for name in ('py.typed', '_core.pyi'))\n"
                            "doc = sheaf.new()\n"
                            "doc.root = doc.new_dictionary({'notes': doc.attach(b'text', 'notes.txt')})\n"
                            "doc.save('made.sheaf')\n"
                            "print(sheaf.library_version, importlib.metadata.version('sheaf'))\n");
    assert_string_equal(must_run(SANITIZER "fresh/bin/python script.py"), SHEAF_VERSION " " SHEAF_VERSION "\n");
    assert_contains(must_run("sheaf dump made.sheaf"), "notes.txt");
}

/* With the system's interpreter, which has NumPy. */
static void run_tests_in(const char *file)
{
    const char *output =
        must_run("PKG_CONFIG_PATH=$PWD/wheel PYTHONPATH=$(echo \"$PWD\"/fresh/lib/python*/site-packages) " SANITIZER
                 "\"$PYTHON\" -B -X faulthandler -m unittest discover -s '%s/python/tests' -p %s",
                 SOURCE_DIR, file);
    assert_lacks(output, "Ran 0 tests");
}

TEST(fields_are_attributes)
{
    run_tests_in("test_fields.py");
}

TEST(documents_open_save_and_merge)
{
    run_tests_in("test_documents.py");
}

TEST(random_scripts_agree_with_a_model)
{
    run_tests_in("test_model.py");
}

TEST(no_script_reaches_freed_memory)
{
    run_tests_in("test_safety.py");
}

TEST(the_manuals_listings_run)
{
    run_tests_in("test_manual.py");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wheel_serves_in_a_fresh_environment_without_numpy),
        cmocka_unit_test(fields_are_attributes),
        cmocka_unit_test(documents_open_save_and_merge),
        cmocka_unit_test(random_scripts_agree_with_a_model),
        cmocka_unit_test(no_script_reaches_freed_memory),
        cmocka_unit_test(the_manuals_listings_run),
    };
    return cmocka_run_group_tests(tests, build_and_install, leave_scratch);
}
