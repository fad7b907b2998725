/* Where modules are looked for. */
#include "tests/catalog/fixtures.h"

#include <unistd.h>

TEST(folders_come_in_the_promised_order)
{
    sheaf_error *error = NULL;
    setenv("SHEAF_MODULE_PATH", ":first::given:second/", 1);
    sheaf_search *search = sheaf_search_new("shop", NULL, &error);
    assert_ok(search && sheaf_search_add_path(search, "given", NULL, &error));
    const char *user = format("%s/.local/share/shop/modules", getenv("HOME"));
    assert_string_equal(sheaf_search_user_folder(search), user);
    assert_ok(sheaf_search_add_path(search, user, "host", &error));
    const char *all = "", *folder;
    for (size_t i = 0; (folder = sheaf_search_folder(search, i)); i++)
        all = format("%s %s", all, folder);
    assert_contains(all, format(" given first second %s /usr/local/lib/shop/modules ", user));
    assert_contains(all, " /usr/lib/shop/modules ");
    assert_contains(strrchr(all, ' '), "/tests/catalog/");
    assert_ok(sheaf_search_set_host_file(search, NULL, &error));
    for (size_t i = 0; (folder = sheaf_search_folder(search, i)); i++)
        assert_lacks(folder, "/tests/catalog/");
    assert_fails(sheaf_search_add_path(search, "", NULL, &error), SHEAF_ERROR_USAGE, "needs a name");
    sheaf_search_free(search);
    assert_fails(sheaf_search_new("../x", NULL, &error), SHEAF_ERROR_USAGE, "cannot name");

    install("first/Fuel.so", "example.org/Fuel 1.0.0", "");
    must_run("cp first/Fuel.so .");
    assert_string_equal(files_found(search_in("")), "");
    assert_string_equal(files_found(sheaf_search_new("shop", NULL, NULL)), "first/Fuel.so");
}

TEST(one_file_by_two_paths_is_one_copy)
{
    install("a/Fuel.so", "example.org/Fuel 1.0.0", "");
    must_run("mkdir b c && ln -s a link && ln -s Fuel.so a/Later.so && ln a/Fuel.so b/ && cp a/Fuel.so c/");
    assert_string_equal(files_found(search_in("a link b c a/")), "a/Fuel.so\nc/Fuel.so");
    sheaf_search *search = search_in("");
    assert_true(sheaf_search_add_file(search, "b/Fuel.so", NULL) && sheaf_search_add_path(search, "a", NULL, NULL));
    assert_int_equal(chdir("c"), 0);
    assert_string_equal(files_found(search), "b/Fuel.so");
}

TEST(kinds_have_their_subfolders_and_extensions)
{
    install("m/tools/Pen.tool", "example.org/Pen 1.0.0", PLAIN(Pen, ));
    install("m/Ink.shopmod/Ink.so", "example.org/Ink 1.0.0", PLAIN(Ink, ));
    install("m/Stray.tool", "example.org/Stray 1.0.0", PLAIN(Stray, ));
    sheaf_error *error = NULL;
    sheaf_search *search = search_in("m");
    assert_ok(sheaf_search_add_kind(search, "tool", "tools", "tool", &error));
    assert_ok(sheaf_search_add_kind(search, "", "", "shopmod", &error));
    assert_fails(sheaf_search_add_kind(search, "", "", ".x", &error), SHEAF_ERROR_USAGE, "without a dot");
    sheaf_catalog *catalog = sheaf_search_scan(search, &error);
    const sheaf_class_info **tools = sheaf_catalog_classes(catalog, &(sheaf_class_filter){.kind = "tool"}, &error);
    assert_ok(tools);
    assert_string_equal(tools[0]->name, "Pen");
    assert_null(tools[1]);
    free(tools);
    sheaf_catalog_unref(catalog);
    assert_string_equal(files_found(search), "m/Ink.shopmod\nm/tools/Pen.tool");
}

TEST(among_many_only_the_needed_are_loaded)
{
    install("m/Bomb.so", "example.org/Bomb000 1.0.0",
            "__attribute__((constructor)) static void die(void) { abort(); }");
    size_t size;
    char *bomb = (char *)read_file("m/Bomb.so", &size);
    for (int i = 1; i < 1000; i++) {
        for (char *name = bomb; (name = memmem(name, size - (size_t)(name - bomb), "Bomb", 4)); name++)
            memcpy(name + 4, format("%03d", i), 3);
        write_file(format("m/Bomb%03d.so", i), bomb, size);
    }
    install("m/Fuel.so", "example.org/Fuel 1.0.0", PLAIN(Pump, ));
    install("m/Spark.so", "example.org/Spark 1.0.0", PLAIN(Plug, ));
    save_with("doc", "m", "Pump Plug");
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), "Plug:ok Pump:ok | m/Spark.so m/Fuel.so");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(folders_come_in_the_promised_order),
        SCRATCH_TEST(one_file_by_two_paths_is_one_copy),
        SCRATCH_TEST(kinds_have_their_subfolders_and_extensions),
        SCRATCH_TEST(among_many_only_the_needed_are_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
