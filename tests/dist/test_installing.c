/* Searching, choosing, installing and uninstalling, with a repository in a folder. */
#include "tests/dist/publisher.h"

#define INSTALL "sheaf install -M mine --repo repo "
#define FOR_V8 "FuelSystem-1.2.0.module Ignition-2.0.0.module Units-1.1.0.module "

TEST(search_finds_by_class_name_protocol_and_tag)
{
    const char *names = "[.modules[].module]";
    assert_json(0, "sheaf search --json -r repo", names, "['Cosworth','FuelSystem','Ignition','Units']");
    assert_json(0, "sheaf search --json -r repo --class sparkplug", names, "['Ignition']");
    assert_json(0, "sheaf search --json -r repo --name example.org/Units", names, "['Units']");
    assert_json(0, "sheaf search --json -r repo --protocol Powered", names, "['FuelSystem']");
    assert_json(0, "sheaf search --json -r repo --tag valve", names, "['FuelSystem']");
    assert_json(0, "sheaf search --json -r repo .org spark", names, "['Ignition']");
    assert_json(1, "sheaf search --json -r repo --class valve", names, "[]");
    assert_string_equal(expect(0, "sheaf search -r repo/ piston"), "Cosworth  2.1.0  cosworth.example  Piston\n");
    assert_contains(expect(3, "sheaf search -r modules"), "sheaf index");
}

TEST(a_document_gets_exactly_what_it_lacks)
{
    assert_json(0, INSTALL "--for v8.engine --json", "[.modules[].module]", "['Units','FuelSystem','Ignition']");
    assert_string_equal(names_in("mine"), FOR_V8);
    assert_string_equal(expect(0, INSTALL "--for v8.engine"), "Nothing is missing.\n");
    expect(0, "mv mine/Ignition* modules/FuelSystem.so repo && rm -r mine && mkdir theirs && "
              "mv repo/*.module repo/*.so theirs && rm repo/Ignition* repo/Fuel*");
    expect(0, INSTALL "-M theirs --for v8.engine");
    assert_string_equal(names_in("mine"), "Units-1.1.0.module ");
    assert_no_module_ran();
}

TEST(the_newest_version_that_serves_is_chosen)
{
    publish_ignition("2.1.0", ".version = 2", "uint64_t");
    publish_ignition("3.0.0", ".version = 2", "const char *");
    publish_ignition("4.0.0", ".version = 1", "uint64_t");
    publish_units("2.0.0");
    expect(0, "sheaf index repo && rm repo/Ignition-[24].0.0* repo/Units-2*"); /* these must not even be fetched */
    expect(0, INSTALL "--for v8.engine && FROM=mine ./builder v8.engine");
    assert_string_equal(names_in("mine"), "FuelSystem-1.2.0.module Ignition-2.1.0.module Units-1.1.0.module ");
}

TEST(an_update_goes_beside_what_is_too_old)
{
    publish_ignition("1.0.0", ".version = 1", "uint64_t");
    expect(0, "sheaf index repo && " INSTALL "Ignition@1.0.0 example.org/FuelSystem");
    assert_contains(expect(1, "sheaf check -M mine v8.engine"), "too old");
    assert_json(0, INSTALL "--for v8.engine --json", "[.modules[].path]", "['mine/Ignition-2.0.0.module']");
    expect(0, "sheaf uninstall -M mine Ignition@1.0.0");
    assert_string_equal(names_in("mine"), FOR_V8);
}

TEST(superclasses_and_heirs_are_followed)
{
    publish(SOURCE(SHEAF_MODULE(Racing, .version = "1.0.0", .vendor = "example.org");
                   typedef struct Piston { Part part; double bore; } Piston;
                   SHEAF_SHARED(Piston, .from = "cosworth.example/Cosworth", .layout = 1);
                   typedef struct Forged { Piston piston; } Forged;
                   SHEAF_CLASS(Forged, .super = "Piston");));
    expect(0, "cp next.so modules && ./builder race.engine Forged && ./builder old.engine Piston && sheaf index repo");
    expect(0, INSTALL "Racing --host builder && sheaf install -M other -r repo --for race.engine");
    assert_string_equal(names_in("mine"), "Cosworth-2.1.0.module Racing-1.0.0.module ");
    assert_string_equal(names_in("other"), names_in("mine"));
    publish(SOURCE(SHEAF_MODULE(Pistons, .version = "3.0.0", .vendor = "example.org", .was = "cosworth.example/Cosworth");
                   typedef struct Piston { Part part; double bore; } Piston;
                   SHEAF_CLASS(Piston, .super = "Part");
                   SHEAF_FIELD(Piston, bore);));
    expect(0, "rm -r mine repo/Cosworth* && sheaf index repo && " INSTALL "--for old.engine");
    assert_string_equal(names_in("mine"), "Pistons-3.0.0.module ");
}

TEST(a_vendor_that_is_not_utf8_is_found_through_the_index)
{
    publish(SOURCE(SHEAF_MODULE(Horns, .version = "1.0.0", .vendor = "m\374ller.example");
                   typedef struct Horn { Part part; } Horn;
                   SHEAF_CLASS(Horn, .super = "Part");));
    expect(0, "sheaf index repo && " INSTALL "Horns");
    assert_string_equal(names_in("mine"), "Horns-1.0.0.module ");
}

TEST(members_of_an_index_may_be_of_any_type)
{
    expect(0, "jq '.modules[0] += {classes: [{}, 3, {name: \"A\", version: -1, layout: 1e3, was: [1]}], exports: 5, "
              "plugins: [{}, {module: (\"x\" * 999), was: [(\"y\" * 999), \"z\"]}]}' repo/index.json >next");
    expect(0, "mv next repo/index.json && " INSTALL "--for v8.engine");
    assert_string_equal(names_in("mine"), FOR_V8);
}

TEST(a_plug_in_comes_inside_its_package)
{
    expect(
        0,
        "mkdir modules/Ignition.module/plugins && mv modules/FuelSystem.so modules/Ignition.module/plugins && "
        "./builder fuel.engine FuelInjector && rm repo/Fuel* && sheaf pack --replace modules/Ignition.module -o repo");
    expect(0, "sheaf index repo && " INSTALL "--for fuel.engine && FROM=mine ./builder fuel.engine");
    assert_string_equal(names_in("mine"), "Ignition-2.0.0.module Units-1.1.0.module ");
}

TEST(a_source_package_keeps_its_sources)
{
    expect(0, "sheaf new Gauge && sheaf build Gauge --source -o built && sheaf pack built/Gauge.module -o repo");
    expect(0, "sheaf index repo && " INSTALL "Gauge && diff -r built/Gauge.module mine/Gauge-0.1.0.module");
}

TEST(all_or_nothing)
{
    expect(0, "rm repo/Ignition* repo/Units* && sheaf index repo");
    assert_contains(expect(1, INSTALL "--for v8.engine"), "SparkPlug (2 objects");
    assert_contains(expect(1, INSTALL "Cosworth FuelSytem"), "did you mean \"FuelSystem\"?");
    assert_contains(expect(1, INSTALL "Cosworth FuelSystem --host builder"), "FuelSystem needs the table Units 1.0.0");
    assert_string_equal(names_in("mine"), "");
    assert_contains(expect(0, INSTALL "FuelSystem"), "the table Units 1.0.0, which is left to the application");
}

TEST(the_user_picks_between_vendors)
{
    expect(0, "mv repo/Units-1.1.0.sheafmod repo/Units-first.sheafmod");
    publish(SOURCE(SHEAF_MODULE(Units, .version = "1.1.0", .vendor = "rival.example");
                   static const Units table; SHEAF_EXPORT(Units, table);));
    assert_contains(expect(1, "sheaf index repo && " INSTALL "Units"), "example.org/Units or rival.example/Units");
    assert_contains(expect(1, INSTALL "--for v8.engine"), "--prefer");
    expect(0, INSTALL "--prefer rival.example/Units --for v8.engine && " INSTALL "example.org/Units");
    assert_contains(names_in("mine"), "Units-1.1.0-2.module Units-1.1.0.module");
    assert_contains(expect(1, "sheaf uninstall -M mine Units"), "write VENDOR/Units");
}

TEST(local_files_need_no_signature_unless_asked)
{
    assert_contains(expect(1, "sheaf install -M mine modules/Units.so --trust author.pub"), "it is not signed");
    expect(0, "sheaf install -M mine modules/Units.so modules/Ignition.module repo/FuelSystem-1.2.0.sheafmod");
    assert_string_equal(names_in("mine"), FOR_V8);
    assert_contains(expect(2, "sheaf install modules/Units.so"), "--app NAME");
}

TEST(a_running_application_keeps_its_code)
{
    sheaf_error *error = NULL;
    const char *source =
        SOURCE(SHEAF_MODULE(Dial, .version = "1.0.0", .vendor = "example.org");
                                typedef struct Dial { int turns; } Dial;
                                static bool init(void *self, sheaf_error **error) { return ((Dial *)self)->turns = TURNS; }
                                SHEAF_CLASS(Dial, .init = init););
    build_module("first.so", format("#define TURNS 1\n%s", source));
    build_module("second.so", format("#define TURNS 2\n%s", source));
    expect(0, "sheaf install -M mine first.so");
    sheaf_runtime *runtime = sheaf_runtime_new(NULL, &error);
    assert_ok(sheaf_runtime_add_path(runtime, "mine", &error));
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    assert_int_equal(*(int *)sheaf_new(doc, "Dial", &error), 1);
    expect(0, "sheaf install -M mine second.so && cmp second.so mine/Dial-1.0.0.module/Dial.so");
    assert_int_equal(*(int *)sheaf_new(doc, "Dial", &error), 1);
    expect(0, "sheaf uninstall -M mine Dial");
    assert_int_equal(*(int *)sheaf_new(doc, "Dial", &error), 1);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(uninstall_says_what_imports_it)
{
    expect(0, INSTALL "--for v8.engine");
    assert_contains(expect(1, "sheaf uninstall -M mine -M modules Units Cosworth"),
                    "modules/Cosworth.so lies elsewhere");
    assert_string_equal(names_in("mine"), FOR_V8);
    assert_contains(expect(1, "sheaf uninstall -M mine Untis"), "did you mean \"Units\"?");
    assert_contains(expect(0, "sheaf uninstall -M mine Units"), "FuelSystem 1.2.0 imports");
    assert_json(0, "sheaf uninstall -M mine --json FuelSystem Ignition", "[.modules[].importers]", "[[],[]]");
    assert_string_equal(names_in("mine"), "");
}

/* Starts a command while the folder is locked, and does something else once it waits. */
static const char *overtake(int status, const char *command, const char *meanwhile)
{
    return expect(
        status,
        "mkdir -p mine && mkfifo said && exec 9<mine && flock 9 && { %s >said 2>&1 9<&- & } && exec 8<said && "
        "read -r line <&8 && echo \"$line\" && %s; flock -u 9; cat <&8; wait $!",
        command, meanwhile);
}

TEST(an_install_waits_for_another_and_sees_what_that_brought)
{
    const char *said = overtake(0, INSTALL "--for v8.engine", "cp modules/Units.so mine");
    assert_contains(said, "Waiting for another command that is changing mine.");
    assert_string_equal(names_in("mine"), "FuelSystem-1.2.0.module Ignition-2.0.0.module Units.so ");
    expect(0, "rm -r mine; " INSTALL "--for v8.engine & " INSTALL "--for v8.engine && wait $!");
    assert_string_equal(names_in("mine"), FOR_V8);
}

TEST(an_uninstall_waits_too)
{
    expect(0, INSTALL "--for v8.engine");
    assert_contains(overtake(1, "sheaf uninstall -M mine Ignition Units", "rm -r mine/Units*"), "no module \"Units\"");
    assert_string_equal(names_in("mine"), "FuelSystem-1.2.0.module Ignition-2.0.0.module ");
    expect(1, "sheaf uninstall -M absent Units");
    expect(0, "test ! -e absent");
}

TEST(several_documents_follow_one_for)
{
    expect(0, "./builder race Piston && head -c 200 v8.engine >short.engine");
    assert_lacks(expect(3, INSTALL "--for v8.engine short.engine"), "packed");
    assert_contains(expect(2, INSTALL "v8.engine"), "--for v8.engine");
    assert_contains(expect(2, INSTALL "--for --exact v8.engine"), "--for DOC --exact");
    expect(0, INSTALL "--trust author.pub --for v8.engine race");
    assert_string_equal(names_in("mine"), "Cosworth-2.1.0.module " FOR_V8);
    expect(0, "rm -r mine && " INSTALL "--for race Units repo/Ignition-2.0.0.sheafmod");
    assert_string_equal(names_in("mine"), "Cosworth-2.1.0.module Ignition-2.0.0.module Units-1.1.0.module ");
}

TEST(a_version_can_follow_a_name)
{
    publish_units("1.2.0");
    expect(0, "sheaf index repo");
    assert_json(0, "sheaf search --json -r repo units@1.1.0", "[.modules[].version]", "['1.1.0']");
    assert_json(0, "sheaf search --json -r repo --name example.org/Units@1.2", "[.modules[].version]", "['1.2.0']");
    expect(1, "sheaf search -r repo Units@2.0.0");
    expect(0, INSTALL "Units@1.1 example.org/Units@1.2.0 && sheaf uninstall -M mine example.org/Units@1.2");
    assert_string_equal(names_in("mine"), "Units-1.1.0.module ");
}

TEST(an_import_of_an_early_version_gets_no_later_one)
{
    publish_units("0.1.4");
    publish_units("0.9.0");
    publish(SOURCE(SHEAF_MODULE(Gauge, .version = "1.0.0", .vendor = "example.org");
                   static const Units *units; SHEAF_IMPORT(Units, units, .version = "0.1.0");));
    expect(0, "sheaf index repo && " INSTALL "Gauge");
    assert_string_equal(names_in("mine"), "Gauge-1.0.0.module Units-0.1.4.module ");
}

TEST(a_wrong_step_is_told_the_right_one)
{
    assert_contains(expect(0, "sheaf new Gauge/"), "sheaf build Gauge -o");
    assert_contains(expect(3, "sheaf new Gauge"), "choose another name");
    assert_contains(expect(1, "sheaf pack Gauge"), "Gauge is a folder of sources");
    assert_contains(expect(3, "sheaf sign -k author.key Gauge"), "Gauge is a folder of sources");
    assert_contains(expect(3, INSTALL "./Gauge"), "Gauge is a folder of sources");
    assert_contains(expect(0, "sheaf index modules"), "sheaf pack MODULE -o modules");
    assert_contains(expect(1, INSTALL "-r repo Units@9"), "of Units there is 1.1.0\n");
    expect(0, "mkdir many && jq '.modules = [.modules[3] + {version: \"1.\\(range(25))\"}]' repo/index.json "
              ">many/index.json");
    assert_contains(expect(1, "sheaf install -M mine -r many Units@9"), "1.16, 1.15 and 15 more");
    assert_contains(expect(2, INSTALL "-"), "only a document can be");
    assert_contains(expect(2, "sheaf pack modules/Units.so -o -"), "only a document can be");
}

TEST(a_release_that_lacks_a_migrate_hook_is_neither_picked_nor_put_over_another)
{
    publish_ignition("3.0.0", ".version = 3", "const char *");
    expect(0, "sheaf index repo && " INSTALL "--for v8.engine");
    assert_string_equal(names_in("mine"), FOR_V8);
    assert_contains(expect(1, INSTALL "Ignition"),
                    "Ignition 3.0.0 could not open the documents of the installed 2.0.0: SparkPlug.sparks");
    assert_string_equal(names_in("mine"), FOR_V8);
    expect(0, "sheaf install -M other --repo repo Ignition");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(search_finds_by_class_name_protocol_and_tag),
        WORKSHOP_TEST(a_document_gets_exactly_what_it_lacks),
        WORKSHOP_TEST(the_newest_version_that_serves_is_chosen),
        WORKSHOP_TEST(an_update_goes_beside_what_is_too_old),
        WORKSHOP_TEST(superclasses_and_heirs_are_followed),
        WORKSHOP_TEST(a_vendor_that_is_not_utf8_is_found_through_the_index),
        WORKSHOP_TEST(members_of_an_index_may_be_of_any_type),
        WORKSHOP_TEST(a_plug_in_comes_inside_its_package),
        WORKSHOP_TEST(a_source_package_keeps_its_sources),
        WORKSHOP_TEST(all_or_nothing),
        WORKSHOP_TEST(the_user_picks_between_vendors),
        WORKSHOP_TEST(local_files_need_no_signature_unless_asked),
        WORKSHOP_TEST(a_running_application_keeps_its_code),
        WORKSHOP_TEST(uninstall_says_what_imports_it),
        WORKSHOP_TEST(an_install_waits_for_another_and_sees_what_that_brought),
        WORKSHOP_TEST(an_uninstall_waits_too),
        WORKSHOP_TEST(several_documents_follow_one_for),
        WORKSHOP_TEST(a_version_can_follow_a_name),
        WORKSHOP_TEST(an_import_of_an_early_version_gets_no_later_one),
        WORKSHOP_TEST(a_wrong_step_is_told_the_right_one),
        WORKSHOP_TEST(a_release_that_lacks_a_migrate_hook_is_neither_picked_nor_put_over_another),
    };
    return RUN_AS_PUBLISHER(tests);
}
