/* Packages: their code, their plug-ins and their resources. */
#include "tests/catalog/fixtures.h"

#include <elf.h>
#include <stddef.h>
#include <string.h>

TEST(the_code_for_this_machine_is_found)
{
    const char *native = format("m/Fuel-1.2.0.module/%s/Fuel.so", sheaf_architecture());
    install(native, "example.org/Fuel 1.2.0", PLAIN(Pump, ));
    size_t size;
    char *foreign = (char *)read_file(native, &size);
    foreign[offsetof(Elf64_Ehdr, e_machine)] = EM_68K;
    write_file("m/Fuel-1.2.0.module/m68k/Fuel.so", foreign, size);
    save_with("doc", "m", "Pump");
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), "Pump:ok | m/Fuel-1.2.0.module");
    must_run("mv %s Fuel.so", native);
    assert_contains(words_on("m", "doc"),
                    "m/Fuel-1.2.0.module cannot be loaded: it is built for another kind of machine");
    must_run("mv Fuel.so m/Fuel-1.2.0.module && mv m/Fuel-1.2.0.module m/Renamed.module");
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), "Pump:ok | m/Renamed.module");
}

TEST(a_module_is_compiled_for_another_machine_without_a_c_library)
{
    if (run("command -v clang && command -v ld.lld").status != 0)
        skip();
    const char *foreign = strcmp(sheaf_architecture(), "aarch64") == 0 ? "x86_64" : "aarch64";
    write_text("fuel.c", "#include <sheaf/module.h>\n"
                         "SHEAF_MODULE(Fuel, .version = \"1.2.0\", .vendor = \"example.org\");" PLAIN(Pump, ));
    must_run("mkdir -p m/Fuel.module/%s && clang --target=%s-linux-gnu -fuse-ld=lld -ffreestanding -nostdlib -shared "
             "-fPIC -I'" SOURCE_DIR "/include' fuel.c -o m/Fuel.module/%s/Fuel.so",
             foreign, foreign, foreign);
    install(format("m/Fuel.module/%s/Fuel.so", sheaf_architecture()), "example.org/Fuel 1.2.0", PLAIN(Pump, ));
    save_with("doc", "m", "Pump");
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), "Pump:ok | m/Fuel.module");
    must_run("rm -r m/Fuel.module/%s", sheaf_architecture());
    assert_contains(words_on("m", "doc"), "it is built for another kind of machine");
}

TEST(a_package_may_have_plug_ins)
{
    install("m/Paint.module/Paint.so", "example.org/Paint 1.0.0", PLAIN(Canvas, ));
    install("m/Paint.module/plugins/Oil.so", "example.org/Oil 1.0.0", PLAIN(Brush, ));
    must_run("ln -s .. m/Paint.module/plugins/Loop.module");
    assert_string_equal(files_found(search_in("m")), "m/Paint.module/plugins/Oil.so\nm/Paint.module");
    const sheaf_module_info *paint = sheaf_module_info_read("m/Paint.module/", NULL);
    assert_string_equal(classes_in("m", (sheaf_class_filter){.parent = paint}), "Brush");
    sheaf_module_info_unref(paint);
}

TEST(sources_are_catalogued_without_compiling)
{
    install("old/Fuel.so", "example.org/Fuel 1.0.0", PLAIN(Pump, ));
    save_with("doc", "old", "Pump");
    size_t size;
    void *records = sheaf_class_list_read("old/Fuel.so", &size, NULL);
    write_file("m/Fuel.module/" SHEAF_PACKAGE_CLASS_LIST, records, size);
    free(records);
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), "Pump:forbidden");
    assert_contains(words_on("m", "doc"), "m/Fuel.module has to be compiled first");
    assert_string_equal(outcome_of(runtime_in("m old"), "doc", 0), "Pump:ok | old/Fuel.so");

    sheaf_search *search = search_in("m");
    sheaf_search_allow_sources(search, true);
    sheaf_catalog *catalog = sheaf_search_scan(search, NULL);
    const sheaf_class_info **classes = sheaf_catalog_classes(catalog, NULL, NULL);
    assert_int_equal(classes[0]->module->origin, SHEAF_ORIGIN_SOURCE);
    free(classes);
    sheaf_catalog_unref(catalog);
    sheaf_search_free(search);
}

static const char *help_in(const sheaf_module_info *module, const char *languages)
{
    char *path = sheaf_resource_path(module, "help", "txt", languages, NULL);
    assert_non_null(path);
    const char *text = read_file(path, NULL);
    free(path);
    return text;
}

TEST(resources_follow_the_users_languages)
{
    install("Fuel.module/Fuel.so", "example.org/Fuel 1.0.0", "");
    const char *languages[] = {"de_AT", "de", "fr", "en"};
    for (size_t i = 0; i < 4; i++)
        write_text(format("Fuel.module/resources/%s.lproj/help.txt", languages[i]), languages[i]);
    sheaf_error *error = NULL;
    const sheaf_module_info *module = sheaf_module_info_read("Fuel.module", &error);
    assert_string_equal(help_in(module, "de_AT.UTF-8@euro"), "de_AT");
    assert_string_equal(help_in(module, "it:de_CH:fr"), "de");
    assert_string_equal(help_in(module, "it"), "en");
    setenv("LC_ALL", "de_DE.UTF-8", 1);
    setenv("LANGUAGE", "", 1);
    assert_string_equal(help_in(module, NULL), "de");
    setenv("LANGUAGE", "fr:de", 1);
    assert_string_equal(help_in(module, NULL), "fr");
    write_text("Fuel.module/resources/help.txt", "plain");
    setenv("LC_ALL", "C", 1);
    assert_string_equal(help_in(module, NULL), "plain");
    assert_fails(sheaf_resource_path(module, "icon", "png", NULL, &error), SHEAF_ERROR_NOT_FOUND,
                 "no resource icon.png");
    assert_fails(sheaf_resource_path(module, "../Fuel.so", NULL, NULL, &error), SHEAF_ERROR_USAGE, "cannot name");
    sheaf_module_info_unref(module);
    assert_false(some_module_ran());
}

TEST(regions_scripts_and_modifiers_find_their_resources)
{
    install("Fuel.module/Fuel.so", "example.org/Fuel 1.0.0", "");
    static const char *const folders[] = {"pt", "pt-BR",   "de_AT",          "sr", "sr_RS", "sr@latin",
                                          "zh", "zh-Hant", "ca_ES@valencia", "en"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        write_text(format("Fuel.module/resources/%s.lproj/help.txt", folders[i]), folders[i]);
    static const char *const cases[][2] = {{"pt-BR", "pt-BR"},
                                           {"pt_BR.UTF-8", "pt-BR"},
                                           {"pt-PT", "pt"},
                                           {"de-AT", "de_AT"},
                                           {"sr@latin", "sr@latin"},
                                           {"sr_RS.UTF-8@latin", "sr@latin"},
                                           {"sr_RS@other", "sr_RS"},
                                           {"sr_ME:it@latin", "sr"},
                                           {"zh_Hant_TW", "zh-Hant"},
                                           {"zh-Hans", "zh"},
                                           {"ca-ES@valencia", "ca_ES@valencia"},
                                           {"ca_ES", "en"},
                                           {"@/../pt:-:@", "en"}};
    const sheaf_module_info *module = sheaf_module_info_read("Fuel.module", NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(help_in(module, cases[i][0]), cases[i][1]);
    sheaf_module_info_unref(module);
}

TEST(a_string_table_may_begin_with_a_byte_order_mark)
{
    install("Fuel.module/Fuel.so", "example.org/Fuel 1.0.0", "");
    write_text("Fuel.module/resources/menu.strings", "\xEF\xBB\xBF\"pump\" = \"Pump\";\n");
    write_file("Fuel.module/resources/wide.strings", "\xFF\xFE\"\0", 4);
    sheaf_error *error = NULL;
    const sheaf_module_info *module = sheaf_module_info_read("Fuel.module", &error);
    sheaf_strings *strings = sheaf_strings_read(module, "menu", "en", &error);
    assert_ok(strings);
    assert_string_equal(sheaf_strings_get(strings, "pump"), "Pump");
    sheaf_strings_free(strings);
    assert_fails(sheaf_strings_read(module, "wide", "en", &error), SHEAF_ERROR_DAMAGED, "wide.strings is UTF-16");
    sheaf_module_info_unref(module);
}

TEST(each_string_comes_from_the_best_language_that_has_it)
{
    install("Fuel.module/Fuel.so", "example.org/Fuel 1.0.0", "");
    write_text("Fuel.module/resources/en.lproj/menu.strings",
               "\"pump\" = \"Pump\";\n\"tank\" = \"A \\\"tank\\\"\\n\"; // end");
    write_text("Fuel.module/resources/de.lproj/menu.strings", "/* Menü */ \"pump\"=\"Förderer\" ;\n");
    write_text("Fuel.module/resources/fr.lproj/menu.strings", "\"pump\" = \"Pompe\";\n\"tank\" = \"Cuve\"\n");
    sheaf_error *error = NULL;
    const sheaf_module_info *module = sheaf_module_info_read("Fuel.module", &error);
    sheaf_strings *strings = sheaf_strings_read(module, "menu", "de", &error);
    assert_ok(strings);
    assert_string_equal(sheaf_strings_get(strings, "pump"), "Förderer");
    assert_string_equal(sheaf_strings_get(strings, "tank"), "A \"tank\"\n");
    assert_string_equal(sheaf_strings_get(strings, "hose"), "hose");
    sheaf_strings_free(strings);
    assert_fails(sheaf_strings_read(module, "menu", "fr", &error), SHEAF_ERROR_DAMAGED, "menu.strings:2: expected");
    sheaf_module_info_unref(module);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_code_for_this_machine_is_found),
        SCRATCH_TEST(a_module_is_compiled_for_another_machine_without_a_c_library),
        SCRATCH_TEST(a_package_may_have_plug_ins),
        SCRATCH_TEST(sources_are_catalogued_without_compiling),
        SCRATCH_TEST(resources_follow_the_users_languages),
        SCRATCH_TEST(regions_scripts_and_modifiers_find_their_resources),
        SCRATCH_TEST(a_string_table_may_begin_with_a_byte_order_mark),
        SCRATCH_TEST(each_string_comes_from_the_best_language_that_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
