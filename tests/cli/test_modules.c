/* list, conflicts, describe, compat and run. */
#include "tests/cli/workshop.h"

TEST(list_shows_modules_shadows_and_other_files)
{
    expect(0, "mkdir more && cp modules/Units.so more && echo 'INPUT(-lc)' >more/libscript.so && mkfifo more/pipe.so");
    const char *output = expect(0, "sheaf list -M modules -M more");
    assert_contains(output, "FuelSystem 1.2.0 by example.org  modules/FuelSystem.so\n  FuelInjector  Fuel injector\n");
    assert_contains(output, "Shadowed:\n  Units 1.1.0  more/Units.so  by 1.1.0 in modules/Units.so\n");
    assert_contains(output, "Passed over:\n  more/libscript.so  it ");
    assert_json(0, "sheaf list --json -M modules -M more",
                "[.folders, .modules[1].classes, .shadowed[].by, [.passed_over[].path]]",
                "[['modules','more'],['Piston'],'modules/Units.so',['more/libscript.so','more/pipe.so']]");
    assert_contains(expect(0, "sheaf list -M more/.. "), "No modules were found in:\n  more/..\n");
    assert_no_module_ran();
}

TEST(list_survives_the_systems_library_folder)
{
    expect(0, "ln -s \"$(dirname \"$(ldd /bin/sh | grep -o '/[^ ]*/libc.so[^ ]*')\")\" system");
    assert_json(0, "LD_DEBUG=files LD_DEBUG_OUTPUT=trace sheaf list --json -M system",
                ".passed_over | any(.path == \"system/libc.so\")", "true");
    expect(0, "grep -q 'calling init' trace.* && ! grep 'dynamically loaded by .*sheaf' trace.*");
}

TEST(conflicts_names_classes_exports_and_imports)
{
    assert_string_equal(expect(0, "sheaf conflicts -M modules"), "There are no conflicts.\n");
    build_part_module("modules/Rival.so", SOURCE(
        SHEAF_MODULE(Rival, .version = "1.0.0", .vendor = "rival.example");
        typedef struct Piston { int bore; } Piston;
        SHEAF_CLASS(Piston);
        static const Units table;
        SHEAF_EXPORT(Units, table);
    ));
    assert_json(1, "sheaf conflicts --json -M modules",
                ".findings[] | select(.kind != \"import\") | [.kind, .subject, .modules[].path]",
                "['class-clash','Piston','modules/Cosworth.so','modules/Rival.so']\n"
                "['export-clash','Units','modules/Rival.so','modules/Units.so']");
    const char *output = expect(1, "sheaf conflicts -M modules");
    assert_contains(output, "modules/Cosworth.so");
    assert_contains(output, "modules/Rival.so");
    expect(0, "rm modules/Rival.so modules/Units.so");
    assert_contains(expect(1, "sheaf conflicts -M modules --host builder"), "import: FuelSystem imports Units");
    assert_no_module_ran();
}

TEST(describe_takes_a_name_or_a_path)
{
    const char *output = expect(0, "sheaf describe modules/FuelSystem.so");
    assert_string_equal(output, expect(0, "sheaf describe -M modules example.org/FuelSystem"));
    assert_contains(output, "class FuelInjector, version 1, a kind of Part\n");
    assert_contains(output, "  flow       float             was rate\n");
    assert_contains(output, "Protocols:\n  Powered  for FuelInjector\n");
    assert_contains(output, "Imports:\n  Units  from any module, version 1.0.0\n");
    assert_contains(expect(0, "sheaf describe -M modules Units"), "Exports:\n  Units  version 1.1.0");
    assert_contains(expect(0, "sheaf describe modules/Ignition.module/"), "class SparkPlug, version 2");
    assert_json(0, "sheaf describe --json builder", "[.origin, .classes[].name]", "['host','Engine','Part']");
    assert_json(0, "sheaf describe --json -M modules FuelSystem",
                "[.classes[0].tags, .classes[0].fields[0].fields[].name, .imports[].name, .implements[].class, "
                ".shared[].layout]",
                "[['fuel','valve'],'x','y','Units','FuelInjector',1]");
    assert_contains(expect(3, "sheaf describe v8.engine"), "v8.engine is not a module");
    assert_contains(expect(3, "sheaf describe Absent.so"), "No such file");
    expect(0, "mkdir Units");
    expect(0, "sheaf describe -M modules Units");
    assert_no_module_ran();
}

static void build_ignition(const char *path, const char *sparks)
{
    build_part_module(path,
                      format("SHEAF_MODULE(Ignition, .version = \"2.1.0\", .vendor = \"example.org\");"
                             "typedef struct SparkPlug { Part part; %s sparks; SHEAF_ARRAY(int) gaps; } SparkPlug;"
                             "SHEAF_CLASS(SparkPlug, .super = \"Part\", .version = 2);"
                             "SHEAF_FIELD(SparkPlug, sparks); SHEAF_LIST(SparkPlug, gaps);",
                             sparks));
}

TEST(compat_compares_with_a_module_or_a_document)
{
    build_ignition("same.so", "uint64_t");
    build_ignition("narrower.so", "uint32_t");
    build_ignition("broken.so", "const char *");
    expect(0, "sheaf convert v8.engine folder --to folder");
    static const char *const olds[] = {"modules/Ignition.module", "Ignition", "v8.engine", "folder", "- <v8.engine"};
    for (size_t i = 0; i < sizeof olds / sizeof *olds; i++) {
        assert_contains(expect(0, "sheaf compat -M modules %s same.so", olds[i]), "Ignition 2.1.0 breaks nothing");
        assert_contains(expect(0, "sheaf compat -M modules %s narrower.so", olds[i]), "caution: ");
        assert_json(1, format("sheaf compat --json -M modules %s broken.so", olds[i]),
                    "[.ok, (.findings[0] | .kind, (.message | contains(\"sparks\")))]", "[false,'breaks',true]");
    }
    assert_contains(expect(3, "sheaf compat /bin/sh same.so"), "neither a module, an application nor a document");
    assert_contains(expect(3, "sheaf compat same.so v8.engine"), "not a module");
    assert_no_module_ran();
}

TEST(compat_compares_with_a_host)
{
    expect(0, "sheaf compat builder builder");
    build_program("next", SOURCE(
        SHEAF_MODULE(Builder, .version = "1.1.0", .vendor = "example.org");
        int main(void) { return 0; }
    ));
    assert_contains(expect(1, "sheaf compat builder next"), "Engine");
}

TEST(run_starts_a_module_with_its_imports)
{
    build_part_module("tools/Dyno.so", SOURCE(
        static const Units *units;
        SHEAF_IMPORT(Units, units);
        static int start(sheaf_module *module, int argc, char **argv)
        {
            for (char **argument = argv; *argument; argument++)
                printf("%s|", *argument);
            printf("%g\n", units->kilowatts(100));
            return 40 + argc;
        }
        SHEAF_MODULE(Dyno, .version = "1.0.0", .vendor = "example.org", .run = start);
    ));
    assert_string_equal(expect(44, "sheaf run -M tools -M modules Dyno --help -M 'a b'"), "Dyno|--help|-M|a b|75\n");
    assert_string_equal(expect(41, "sheaf run -M modules tools/Dyno.so"), "tools/Dyno.so|75\n");
    assert_contains(expect(1, "sheaf run -M modules Units"), "has no .run");
    expect(0, "rm ran && cp tools/Dyno.so Dyno");
    assert_contains(expect(1, "sheaf run tools/Dyno.so"), "Units");
    assert_contains(expect(1, "sheaf run -M tools Dino"), "did you mean \"Dyno\"?");
    expect(1, "sheaf run -M modules Dyno"); /* the current folder is not searched unasked */
    assert_no_module_ran();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(list_shows_modules_shadows_and_other_files),
        WORKSHOP_TEST(list_survives_the_systems_library_folder),
        WORKSHOP_TEST(conflicts_names_classes_exports_and_imports),
        WORKSHOP_TEST(describe_takes_a_name_or_a_path),
        WORKSHOP_TEST(compat_compares_with_a_module_or_a_document),
        WORKSHOP_TEST(compat_compares_with_a_host),
        WORKSHOP_TEST(run_starts_a_module_with_its_imports),
    };
    return RUN_IN_WORKSHOP(tests);
}
