/* sheaf audit and sheaf upgrade, and the messages that lead to them. */
#include "tests/cli/workshop.h"

#define UPGRADE "sheaf upgrade -M modules --host builder "

/* Five documents in all forms, among things that are none. All but piston.engine have two spark plugs. */
static void fill_archive(void)
{
    expect(0, "mkdir -p archive/1999/.git && cp v8.engine archive && cp v8.engine archive/1999/.git && cd archive &&"
              "sheaf convert v8.engine 1999/text.xml && sheaf convert v8.engine 1999/folder/ &&"
              "sheaf convert v8.engine 1999/both --to text-folder && ln -s ../v8.engine link && ln -s . circle &&"
              "mkfifo pipe && echo hello >notes.txt && echo '<svg/>' >picture.svg && touch empty && cp ../builder . &&"
              "cd .. && ./builder archive/piston.engine Piston && rm -f ran");
}

/* Its hook runs `statement`, and adds 7 to the sparks. */
static void build_new_ignition(const char *path, const char *statement)
{
    build_part_module(
        path,
        format("%s static bool migrate(void *self, const void *old, unsigned version, sheaf_error **error)"
               "{ %s; ((SparkPlug *)self)->sparks += 7; return true; } %s",
               "typedef struct SparkPlug { Part part; uint64_t sparks; SHEAF_ARRAY(int) gaps; } SparkPlug;", statement,
               SOURCE(
        SHEAF_MODULE(Ignition, .version = "3.0.0", .vendor = "example.org");
        SHEAF_CLASS(SparkPlug, .super = "Part", .version = 3, .migrate = migrate);
        SHEAF_FIELD(SparkPlug, sparks);
        SHEAF_LIST(SparkPlug, gaps);)));
}

static const char *checksums(void)
{
    return expect(0, "find archive -type f | sort | xargs cksum");
}

TEST(audit_sums_up_by_module_and_version)
{
    fill_archive();
    assert_json(0, "sheaf audit --json -M modules archive archive/v8.engine",
                "[.ok, .documents], (.modules[] | [.module, .version, .documents, .objects])",
                "[true,5]\n['Builder','1.0.0',5,18]\n['Cosworth','2.1.0',1,1]\n['FuelSystem','1.2.0',4,4]\n"
                "['Ignition','2.0.0',4,8]\n['Units','1.1.0',4,4]");
    assert_contains(expect(0, "sheaf audit -M modules archive"), "5 of 5 documents can be opened.");
    assert_no_module_ran();
}

TEST(audit_tells_which_will_not_open_and_why)
{
    fill_archive();
    expect(0, "rm modules/Cosworth.so && cp archive/piston.engine \"archive/$(printf 'a\\033b')\"");
    const char *output = expect(1, "sheaf audit -M modules archive");
    assert_contains(output,
                    "Piston (Cosworth 2.1.0 by cosworth.example) is missing: the module Cosworth is not installed\n"
                    "    archive/a\\x1bb\n    archive/piston.engine\n");
    assert_contains(output, "4 of 6 documents");
    expect(0, "head -c 300 v8.engine >archive/cut.engine && touch archive/0.engine");
    assert_json(3, "sheaf audit --json -M modules archive absent",
                "[.unopenable[2:][].document], .unopenable[1].causes[0][:39], (.modules[1] | [.module, .unopenable])",
                "['archive/piston.engine','absent','archive/0.engine']\n'archive/cut.engine: the file is "
                "damaged'\n['Cosworth',2]");
}

TEST(audit_tells_what_a_removal_or_a_new_build_would_break)
{
    fill_archive();
    const char *broken = "[.would_break[].document]";
    assert_json(1, "sheaf audit --json -M modules archive --without Cosworth", broken, "['archive/piston.engine']");
    assert_contains(expect(1, "sheaf audit -M modules archive --without Units"), "4 of those would no longer open.");
    build_new_ignition("modules/Ignition3.so", "");
    assert_json(0, "sheaf audit --json -M modules archive --without Ignition@2.0.0",
                "[.would_break, (.upgradable | length)]", "[[],4]");
    build_part_module("Empty.so", "SHEAF_MODULE(Cosworth, .version = \"3.0.0\", .vendor = \"cosworth.example\");");
    assert_json(1, "sheaf audit --json -M modules archive --with Empty.so --with Ignition@3.0.0", broken,
                "['archive/piston.engine']");
    assert_contains(expect(2, "sheaf audit -M modules archive --without Coswort"), "\"Cosworth\"");
    expect(0, "mkdir modules/Ignition.module/plugins && mv modules/Cosworth.so modules/Ignition.module/plugins");
    assert_json(1, "sheaf audit --json -M modules archive --without Ignition@2.0.0", broken,
                "['archive/piston.engine']");
    assert_contains(expect(2, "sheaf audit -M modules archive --without Cosworth"), "is a plug-in of");
    assert_no_module_ran();
}

TEST(upgrade_migrates_each_document_once_in_its_own_form)
{
    fill_archive();
    const char *before = checksums(),
               *forms = "for d in archive/1999/* archive/*.engine; do sheaf info --json $d; done | jq .form";
    const char *forms_before = expect(0, "%s", forms);
    assert_contains(expect(0, UPGRADE "archive"), "Of 5 documents: 0 upgraded, 5 up to date");
    build_new_ignition("modules/Ignition3.so", "puts(\"chatter\")");
    assert_contains(expect(0, UPGRADE "--dry-run archive"), "Would upgrade archive/1999/text.xml");
    assert_string_equal(checksums(), before);
    assert_json(0, UPGRADE "--json archive 2>/dev/null", "[.document, .result, .saved]",
                "['archive/1999/both','upgraded',true]\n['archive/1999/folder','upgraded',true]\n"
                "['archive/1999/text.xml','upgraded',true]\n['archive/piston.engine','current',false]\n"
                "['archive/v8.engine','upgraded',true]");
    assert_string_equal(expect(0, "%s", forms), forms_before);
    assert_contains(expect(1, "sheaf diff v8.engine archive/v8.engine"),
                    "sparks: 0 -> 7\n2 objects changed, 0 added, 0 removed");
    expect(0, "for d in archive/1999/*; do sheaf diff archive/v8.engine $d && ./builder $d || exit; done");
    before = checksums();
    assert_contains(expect(0, UPGRADE "archive"), "0 upgraded, 5 up to date");
    assert_string_equal(checksums(), before);
}

static void build_cosworth(const char *version, const char *fields)
{
    build_part_module("modules/Cosworth.so",
                      format("SHEAF_MODULE(Cosworth, .version = \"%s\", .vendor = \"cosworth.example\");"
                             "typedef struct Piston { Part part; double bore, stroke, crown; } Piston;"
                             "SHEAF_CLASS(Piston, .super = \"Part\"); %s",
                             version, fields));
}

TEST(only_a_change_of_a_class_is_an_upgrade)
{
    expect(0, "./builder doc Piston");
    static const char *const cases[][3] = {
        {"2.2.0", "SHEAF_FIELD(Piston, bore);", "'current'"},
        {"2.0.0", "SHEAF_FIELD(Piston, stroke);", "'current'"},
        {"2.3.0", "", "'current'"},
        {"2.3.0", "SHEAF_FIELD(Piston, stroke, .was = \"bore\");", "'upgraded'"},
        {"2.4.0", "SHEAF_FIELD(Piston, stroke, .was = \"bore\"); SHEAF_FIELD(Piston, crown);", "'upgraded'"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        build_cosworth(cases[i][0], cases[i][1]);
        assert_json(0, UPGRADE "--json doc", ".result", cases[i][2]);
        assert_json(0, UPGRADE "--json doc", ".result", "'current'");
    }
}

TEST(one_bad_document_stops_no_other)
{
    expect(0, "mkdir archive && for mass in 1 2 3 4; do sheaf dump v8.engine | sed \"s/>2.5</>$mass</\" "
              ">archive/$mass; done &&"
              "head -c 300 v8.engine >archive/0 && ./builder archive/5 Piston SparkPlug && rm modules/Cosworth.so &&"
              "cp -r archive before");
    build_new_ignition("modules/Ignition3.so",
                       "double mass = ((Part *)self)->mass; if (mass == 1) abort();"
                       "if (mass == 2) _Exit(0); if (mass == 3) return sheaf_fail(error, \"too heavy\")");
    const char *output = expect(3, "ulimit -c 0; " UPGRADE "archive");
    assert_contains(output, "archive/1 is not upgraded: the process that was migrating it died");
    assert_contains(output, "too heavy");
    assert_contains(output, "1 upgraded, 0 up to date, 5 left");
    assert_string_equal(expect(1, "diff -rq before archive"), "Files before/4 and archive/4 differ\n");
    assert_json(1, "ulimit -c 0; " UPGRADE "--json archive/[1-5]", ".result",
                "'crashed'\n'crashed'\n'refused'\n'current'\n'refused'");
}

TEST(the_application_is_needed_for_its_own_classes)
{
    build_new_ignition("modules/Ignition3.so", "");
    assert_contains(expect(1, "sheaf upgrade -M modules v8.engine"), "need --host");
    expect(0, "sheaf dump v8.engine | grep -v 'mass' >older && cp older before");
    assert_contains(expect(1, UPGRADE "older"),
                    "only the application itself can make or upgrade objects of its class Part");
    expect(0, "cmp older before && ./builder bare.engine Part");
    assert_contains(expect(0, "sheaf upgrade -M modules bare.engine"), "1 up to date");
}

TEST(messages_lead_to_these_commands)
{
    fill_archive();
    assert_contains(expect(3, "sheaf check -M modules archive"), "\"sheaf audit archive\"");
    assert_contains(expect(0, "sheaf convert -M modules v8.engine copy"),
                    "loads no module, and so migrates nothing; \"sheaf upgrade\"");
    assert_string_equal(expect(0, "sheaf convert v8.engine copy"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(audit_sums_up_by_module_and_version),
        WORKSHOP_TEST(audit_tells_which_will_not_open_and_why),
        WORKSHOP_TEST(audit_tells_what_a_removal_or_a_new_build_would_break),
        WORKSHOP_TEST(upgrade_migrates_each_document_once_in_its_own_form),
        WORKSHOP_TEST(only_a_change_of_a_class_is_an_upgrade),
        WORKSHOP_TEST(one_bad_document_stops_no_other),
        WORKSHOP_TEST(the_application_is_needed_for_its_own_classes),
        WORKSHOP_TEST(messages_lead_to_these_commands),
    };
    return RUN_IN_WORKSHOP(tests);
}
