/* Updating, repairing, and removing what is damaged. */
#include "tests/dist/publisher.h"

#include <linux/capability.h>
#include <sys/prctl.h>
#include <unistd.h>

#define INSTALL "sheaf install -M mine --repo repo "
#define UPDATE "sheaf update -M mine --repo repo "
#define IGNITION "mine/Ignition-2.0.0.module"
#define RELEASES "[.modules[] | .module + \"@\" + .version]"

TEST(installing_again_repairs)
{
    static const char *const damages[] = {
        "printf x >>Ignition.so",
        "truncate -s 3000 Ignition.so",
        ": >Ignition.so",
        "rm Ignition.so",
        "rm resources/icon.txt",
        "echo >resources/more",
        "rm checksums*",
        "chmod +x resources/icon.txt",
        "ln -sf nowhere resources/icon.txt",
        "cd .. && rm -r Ign* && ln -s nowhere Ignition-2.0.0.module",
    };
    expect(0, INSTALL "Ignition && cp -r mine sound");
    assert_string_equal(expect(0, INSTALL "Ignition Ignition@2.0.0"), "Nothing is missing.\n");
    for (size_t i = 0; i < sizeof damages / sizeof *damages; i++) {
        expect(0, "cd " IGNITION " && %s", damages[i]);
        assert_contains(expect(0, INSTALL "Ignition"), "Installed 1 module");
        expect(0, "diff -r sound mine && test ! -x " IGNITION "/resources/icon.txt");
    }
    expect(0,
           "truncate -s 3000 " IGNITION "/Ignition.so && " INSTALL "--for v8.engine && FROM=mine ./builder v8.engine");
    assert_string_equal(names_in("mine"), "FuelSystem-1.2.0.module Ignition-2.0.0.module Units-1.1.0.module ");
}

TEST(a_document_gets_a_damaged_import_repaired)
{
    expect(0, INSTALL "--for v8.engine && cp -r mine sound && : >mine/Units-1.1.0.module/Units.so");
    assert_json(0, INSTALL "--for v8.engine --exact --json", RELEASES, "['Units@1.1.0']");
    expect(0, "diff -r sound mine");
}

TEST(a_library_that_a_package_has_lost_comes_back)
{
    write_text("gap.c", "int gap(void) { return 1; }\n");
    expect(0, "mkdir Horns.module && %s -fno-sanitize=all -shared -fPIC gap.c -o Horns.module/libgap.so", TEST_CC);
    build_module_with("Horns.module/Horns.so",
                      SOURCE(SHEAF_MODULE(Horns, .version = "1.0.0", .vendor = "example.org");
                             int gap(void); int honk(void) { return gap(); }
                             typedef struct Horn { int pitch; } Horn; SHEAF_CLASS(Horn);), "-LHorns.module -Wl,--no-as-needed -lgap '-Wl,-rpath,$ORIGIN'");
    write_text("horn.xml", "<sheaf format='1' root='1'><shape label='Horn'><class name='Horn' version='1'>"
                           "<module name='Horns' vendor='example.org' version='1.0.0'/></class></shape>"
                           "<object id='1' shape='Horn'/></sheaf>");
    expect(0,
           "sheaf pack Horns.module -o repo && sheaf index repo && " INSTALL "--for horn.xml && rm mine/*/libgap.so");
    assert_contains(expect(0, "sheaf install -M mine --for horn.xml"), "libgap.so");
    assert_json(0, INSTALL "--for horn.xml --json", RELEASES, "['Horns@1.0.0']");
    expect(0, "sheaf check -M mine horn.xml");
}

TEST(packed_modules_that_lie_in_the_folder_are_no_obstacle)
{
    expect(0, "mkdir mine && cp repo/Units* repo/Cosworth* mine && sheaf install -M mine mine/Units-1.1.0.sheafmod");
    expect(0, "cmp modules/Units.so mine/*/Units.so");
}

TEST(another_copy_of_that_version_cannot_shadow_the_repair)
{
    expect(0, "mkdir mine && cp modules/Units.so mine/A.so");
    assert_string_equal(expect(0, INSTALL "Units"), "Nothing is missing.\n");
    expect(0, "printf x >>mine/A.so && " INSTALL "Units");
    assert_string_equal(names_in("mine"), "Units-1.1.0.module ");
}

TEST(a_sound_copy_elsewhere_does_not_hide_the_damage)
{
    expect(0, INSTALL "Units && cp -r mine sound && : >mine/Units-1.1.0.module/Units.so");
    expect(0, INSTALL "-M sound Units && diff -r sound mine");
}

TEST(a_copy_that_shadows_what_was_asked_for_is_named)
{
    const char *in_app = "HOME=$PWD SHEAF_MODULE_PATH=$PWD/modules sheaf";
    expect(0, "printf x >>modules/Units.so");
    assert_contains(expect(0, "%s install --app garage -r repo Units", in_app), "modules/Units.so) shadows the 1.1.0");
    const char *again = expect(0, "%s install --app garage -r repo Units", in_app);
    assert_contains(again, "Nothing is missing");
    assert_contains(again, "shadows");
    publish_units("1.2.0");
    assert_contains(expect(0, "sheaf index repo && %s update --app garage -r repo", in_app), "shadows the 1.2.0");
    assert_lacks(expect(0, INSTALL "Units@1.1.0 Units@1.2.0 && " INSTALL "--for v8.engine --exact"), "shadows");
    assert_contains(expect(0, INSTALL "Units@1.1.0"), "Units 1.2.0 (mine/Units-1.2.0.module) shadows the 1.1.0");
}

TEST(old_files_that_resist_removal_stop_no_later_command)
{
    expect(0, INSTALL "Ignition && cp -r mine sound && chmod 0 " IGNITION "/resources");
    expect(0, INSTALL "Ignition && diff -r sound mine");
    if (chown(IGNITION "/resources", getuid() + 1, (gid_t)-1) != 0)
        return; /* only a privileged process can give a folder away */
    assert_contains(expect(0, "sheaf uninstall -M mine Ignition"), "could not be deleted");
    expect(0, INSTALL "Ignition && chown -R %u mine", getuid());
}

TEST(a_damaged_module_can_be_removed)
{
    publish_units("1.2.0");
    expect(0, "sheaf index repo && " INSTALL "Units@1.1.0 Units@1.2.0 Ignition && truncate -s 3000 mine/*/*.so");
    expect(0, "cd mine && echo >Units-helper.so && echo >UnitsPlus.so && ln -s nowhere Cosworth.so");
    assert_contains(expect(0, "sheaf uninstall -M mine Units@1.2.0"), "Removed mine/Units-1.2.0.module");
    expect(0, "test -e mine/Units-1.1.0.module && sheaf uninstall -M mine Units example.org/Ignition Cosworth");
    assert_string_equal(names_in("mine"), "Units-helper.so UnitsPlus.so ");
    expect(1, "sheaf uninstall -M mine modules/UnitsPlus.so");
    expect(0, "sheaf uninstall -M mine Units-helper.so ./mine/UnitsPlus.so");
    assert_string_equal(names_in("mine"), "");
}

TEST(update_brings_the_newest_releases_and_their_needs)
{
    expect(0, INSTALL "Ignition Units");
    assert_string_equal(expect(0, UPDATE), "Nothing newer was found.\n");
    publish_units("1.2.0");
    publish_units("1.10.0");
    publish_units("2.0.0-rc1");
    publish(SOURCE(SHEAF_MODULE(Ignition, .version = "2.1.0", .vendor = "example.org");
                   typedef struct Piston { Part part; double bore; } Piston;
                   SHEAF_SHARED(Piston, .from = "cosworth.example/Cosworth", .layout = 1);
                   typedef struct Glowing { Piston piston; } Glowing;
                   SHEAF_CLASS(Glowing, .super = "Piston");));
    publish(SOURCE(SHEAF_MODULE(Units, .version = "9.0.0", .vendor = "rival.example");));
    const char *all = "['Cosworth@2.1.0','Ignition@2.1.0','Units@1.10.0']";
    assert_json(0, "sheaf index repo && " UPDATE "--dry-run --json", RELEASES, all);
    assert_string_equal(names_in("mine"), "Ignition-2.0.0.module Units-1.1.0.module ");
    assert_json(0, UPDATE "--json Units@1.2.0", RELEASES, "['Units@1.2.0']");
    assert_json(0, UPDATE "--json", RELEASES, all);
    assert_json(0, UPDATE "--json Units Ignition@2.1.0", RELEASES, "[]");
    assert_json(0, UPDATE "--json Units@2.0.0-rc1", RELEASES, "['Units@2.0.0-rc1']");
    expect(0, "test -e " IGNITION);
    assert_no_module_ran();
}

TEST(an_update_that_could_not_be_loaded_is_refused)
{
    build_module("next.so", SOURCE(SHEAF_MODULE(Cosworth, .version = "2.2.0", .vendor = "cosworth.example");
                                   typedef struct Part { char small; } Part;
                                   SHEAF_SHARED(Part, .from = "example.org/Builder", .layout = 1);
                                   typedef struct Piston { Part part; } Piston;
                                   SHEAF_CLASS(Piston, .super = "Part");));
    expect(0, INSTALL "Cosworth && sheaf pack next.so -o repo && sheaf index repo");
    assert_contains(expect(1, UPDATE "--host builder"), "was built against a struct Part of 1 bytes");
    assert_string_equal(names_in("mine"), "Cosworth-2.1.0.module ");
    /* Neither a newer copy nor one that arrives with it hides that. */
    publish(SOURCE(SHEAF_MODULE(Cosworth, .version = "2.3.0", .vendor = "cosworth.example");));
    assert_contains(expect(1, "sheaf index repo && " INSTALL "--host builder Cosworth Cosworth@2.2.0"),
                    "could not be loaded");
    expect(0, UPDATE "--host builder");
    assert_contains(expect(1, INSTALL "--host builder Cosworth@2.2.0"), "could not be loaded");
}

TEST(an_update_that_cannot_be_whole_changes_nothing)
{
    expect(0, INSTALL "Ignition Units");
    publish_units("1.2.0");
    publish_ignition("3.0.0", ".version = 3", "const char *");
    assert_contains(expect(1, "sheaf index repo && " UPDATE), "could not open the documents");
    assert_contains(expect(1, UPDATE "-M modules Units Cosworth"), "no sound module \"Cosworth\" in mine");
    assert_contains(expect(1, UPDATE "Units@1.0.0"), "the newer Units 1.1.0 is installed");
    assert_contains(expect(1, UPDATE "Units@1.5.0"), "no repository has example.org/Units@1.5.0");
    assert_string_equal(names_in("mine"), "Ignition-2.0.0.module Units-1.1.0.module ");
    assert_contains(expect(0, ": >" IGNITION "/Ignition.so && " UPDATE), IGNITION " is passed over");
}

int main(void)
{
    /* So that permissions hold for the commands of root too. */
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
    prctl(PR_CAPBSET_DROP, CAP_DAC_READ_SEARCH);
    prctl(PR_CAPBSET_DROP, CAP_FOWNER);
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(installing_again_repairs),
        WORKSHOP_TEST(a_document_gets_a_damaged_import_repaired),
        WORKSHOP_TEST(a_library_that_a_package_has_lost_comes_back),
        WORKSHOP_TEST(packed_modules_that_lie_in_the_folder_are_no_obstacle),
        WORKSHOP_TEST(another_copy_of_that_version_cannot_shadow_the_repair),
        WORKSHOP_TEST(a_sound_copy_elsewhere_does_not_hide_the_damage),
        WORKSHOP_TEST(a_copy_that_shadows_what_was_asked_for_is_named),
        WORKSHOP_TEST(old_files_that_resist_removal_stop_no_later_command),
        WORKSHOP_TEST(a_damaged_module_can_be_removed),
        WORKSHOP_TEST(update_brings_the_newest_releases_and_their_needs),
        WORKSHOP_TEST(an_update_that_could_not_be_loaded_is_refused),
        WORKSHOP_TEST(an_update_that_cannot_be_whole_changes_nothing),
    };
    return RUN_AS_PUBLISHER(tests);
}
