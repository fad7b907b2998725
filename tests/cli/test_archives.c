/* sheaf audit, upgrade and replace, and the messages that lead to them. */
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
    assert_contains(expect(0, UPGRADE "archive"), "Of 5 documents: 0 upgraded, 5 current");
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
    assert_contains(expect(0, UPGRADE "archive"), "0 upgraded, 5 current");
    assert_string_equal(checksums(), before);
}

static void build_cosworth(const char *version, const char *fields)
{
    build_part_module("modules/Cosworth.so",
                      format("SHEAF_MODULE(Cosworth, .version = \"%s\", .vendor = \"cosworth.example\");"
                             "typedef struct Piston { Part part; double bore, stroke, crown, mass; } Piston;"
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
        {"2.4.0", "SHEAF_FIELD(Piston, stroke, .was = \"bore\"); SHEAF_FIELD(Piston, crown);", "'upgraded'"},
        {"2.5.0", "SHEAF_FIELD(Piston, stroke, .was = \"bore\"); SHEAF_FIELD(Piston, mass);", "'current'"}};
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
    assert_contains(output, "archive/1 is not upgraded: the process that had opened it died");
    assert_contains(output, "too heavy");
    assert_contains(output, "1 upgraded, 0 current, 5 left");
    assert_string_equal(expect(1, "diff -rq before archive"), "Files before/4 and archive/4 differ\n");
    assert_json(1, "ulimit -c 0; " UPGRADE "--json archive/[1-5]", ".result",
                "'crashed'\n'crashed'\n'refused'\n'current'\n'refused'");
}

TEST(a_hook_that_hangs_stops_no_other)
{
    expect(0, "mkdir archive && cp v8.engine archive/1 && ./builder archive/2 Piston");
    build_new_ignition("modules/Ignition3.so", "int pause(void); for (;;) pause()");
    assert_contains(expect(1, UPGRADE "--timeout 1 archive"), "archive/1 is not upgraded: it made no progress for 1 s");
    expect(0, "cmp v8.engine archive/1");
}

/* An application with one class, a table and a protocol. `app DOC` saves a Tool, and `app DOC stay` edits it and dies.
 */
static const char app_header[] = SOURCE(
    typedef struct Base { double size, extra; } Base;
    typedef struct Api { int (*ask)(void); } Api;
    typedef struct Tool { Base base; int teeth, more; } Tool;
    SHEAF_SHARED(Base, .from = "example.org/App"););

static void build_app(const char *declarations)
{
    build_program("app", format("%s %s %s", app_header, SOURCE(
        SHEAF_MODULE(App, .version = "1.0.0", .vendor = "example.org");
        static int ask(void) { return 42; }
        static const Api api = {ask};
        SHEAF_EXPORT(Api, api);
        SHEAF_IMPLEMENTS(Base, Api, .ask = ask);
        __attribute__((unused)) static bool init(void *self, sheaf_error **error) { return true; }
        __attribute__((unused)) static bool migrate(void *self, const void *old, unsigned from, sheaf_error **error) { return true; }
        int main(int argc, char **argv) {
            sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE, .app = "app"}, NULL);
            sheaf_runtime_add_path(runtime, "tools", NULL);
            sheaf_doc *doc = sheaf_doc_new(runtime, NULL);
            Tool *tool = sheaf_new(doc, "Tool", NULL);
            tool->base.size = 3;
            sheaf_doc_set_root(doc, tool);
            bool ok = sheaf_doc_save(doc, argv[1], SHEAF_SAVE_NO_SYNC | SHEAF_SAVE_TEXT, NULL);
            sheaf_history *history = argc > 2 ? sheaf_history_new(doc, NULL, NULL) : NULL;
            tool->teeth++;
            _Exit(!ok || (history && !sheaf_history_commit(history, "Edit", NULL)));
        }), declarations));
}

static void build_tool(int version, const char *statement, const char *fields)
{
    build_module("tools/Tools.so", format(SOURCE(
        %s SHEAF_MODULE(Tools, .version = "%d.0.0", .vendor = "example.org");
        static const Api *api;
        SHEAF_IMPORT(Api, api);
        static bool migrate(void *self, const void *old, unsigned from, sheaf_error **error) { Tool *tool = self; %s; return true; }
        SHEAF_CLASS(Tool, .super = "Base", .version = %d, .migrate = migrate);
        SHEAF_FIELD(Tool, teeth); %s), app_header, version, statement, version, fields));
}

/* Upgrades a copy of "old". Gives the text if that works, and else the complaint. */
static const char *upgrade_copy(int status, const char *options)
{
    const char *output = expect(status, "cp old doc && sheaf upgrade -M tools --host app %s doc", options);
    expect(status == 0, "cmp -s old doc");
    return status == 0 ? read_file("doc", NULL) : output;
}

TEST(a_module_may_import_from_the_application_but_not_call_it)
{
    build_app("SHEAF_CLASS(Base); SHEAF_FIELD(Base, size);");
    build_tool(1, "", "");
    expect(0, "./app old");
    build_tool(2, "tool->teeth = 7", "");
    assert_contains(upgrade_copy(0, ""), "<teeth>7<");
    assert_contains(expect(1, "sheaf upgrade -M tools old"), "need --host");
    build_tool(2, "tool->teeth = api->ask()", "");
    assert_contains(upgrade_copy(1, ""), "uses a table or a protocol that only the application has");
    build_tool(2, "const Api *own = SHEAF_AS(self, Api); tool->teeth = own ? own->ask() : 0", "");
    assert_contains(upgrade_copy(1, ""), "uses a table or a protocol that only the application has");
    build_tool(2, "int raise(int); raise(11)", "");
    assert_contains(upgrade_copy(1, ""), "died: Segmentation fault");
}

TEST(the_application_is_needed_only_for_its_hooks)
{
    build_app("SHEAF_CLASS(Base); SHEAF_FIELD(Base, size);");
    build_tool(1, "", "");
    expect(0, "./app old");
    build_app("SHEAF_CLASS(Base, .version = 2); SHEAF_FIELD(Base, extra, .initial = 5); SHEAF_FIELD(Base, size);");
    assert_contains(upgrade_copy(0, ""), "<extra>5<");
    build_app("SHEAF_CLASS(Base, .version = 2, .migrate = migrate); SHEAF_FIELD(Base, size);");
    assert_contains(upgrade_copy(1, ""), "only the application itself can migrate objects of its class Base");
    build_app("SHEAF_CLASS(Base, .init = init); SHEAF_FIELD(Base, extra); SHEAF_FIELD(Base, size);");
    assert_contains(upgrade_copy(1, "--own-defaults"), "Tool.extra needs a default");

    build_app("SHEAF_CLASS(Base, .init = init); SHEAF_FIELD(Base, extra, .was = \"size\");");
    assert_contains(upgrade_copy(0, ""), "<extra>3<");
    build_tool(2, "tool->more = 0", "SHEAF_FIELD(Tool, more);");
    assert_contains(upgrade_copy(0, ""), "<more>0<");
    build_tool(2, "tool->more += 9", "SHEAF_FIELD(Tool, more);");
    assert_contains(upgrade_copy(1, ""), "Tool.more needs a default");
    assert_contains(upgrade_copy(0, "--own-defaults"), "<more>9<");
}

TEST(a_document_with_unsaved_work_is_left_alone)
{
    build_app("SHEAF_CLASS(Base); SHEAF_FIELD(Base, size);");
    build_tool(1, "", "");
    expect(0, "mkdir archive && ./app archive/1 && ./app archive/2 stay && ./app archive/3 && cp archive/2 before");
    build_tool(2, "if (getenv(\"FAIL\")) abort()", "");
    expect(1, "FAIL=1 sheaf upgrade -M tools --host app --app app archive");
    assert_json(1, "sheaf upgrade -M tools --host app --app app --json archive", "[.result, .reason[:12]]",
                "['upgraded','']\n['refused','Unsaved work']\n['upgraded','']");
    expect(0, "cmp before archive/2");
}

#define REPLACE "sheaf replace -M modules --host builder "

TEST(replace_changes_each_document_that_has_the_class)
{
    fill_archive();
    build_part_module("modules/Glow.so", SOURCE(
        SHEAF_MODULE(Glow, .version = "1.0.0", .vendor = "example.org");
        typedef struct GlowPlug { Part part; uint64_t glows; int volts; } GlowPlug;
        SHEAF_CLASS(GlowPlug, .super = "Part"); SHEAF_FIELD(GlowPlug, glows); SHEAF_FIELD(GlowPlug, volts, .initial = 12);));
    expect(0, "rm -r modules/Ignition.module modules/Cosworth.so && ./builder archive/bare.engine Part");
    const char *before = checksums();
    assert_contains(expect(1, REPLACE "archive --class SparkPlug --with GlowPlug"), "GlowPlug has no field sparks");
    const char *plugs = "--class Ignition/SparkPlug --with GlowPlug --rename sparks=glows --drop gaps";
    assert_contains(
        expect(0, REPLACE "-n archive %s", plugs),
        "Would change archive/v8.engine: 2 replaced, 0 removed\n  the values of SparkPlug.gaps are dropped\n"
        "  GlowPlug.volts gets its default\nOf 6 documents: 4 to change, 2 unchanged");
    assert_string_equal(checksums(), before);
    assert_json(
        0, format(REPLACE "--json archive --remove Piston %s", plugs), "[.result, .replaced, .removed]",
        "['changed',2,0]\n['changed',2,0]\n['changed',2,0]\n['unchanged',0,0]\n['changed',0,1]\n['changed',2,0]");
    expect(0, "for d in archive/1999/*; do sheaf diff archive/v8.engine $d || exit; done &&"
              "for d in archive/*.engine; do ./builder $d || exit; done");
    assert_contains(expect(1, "sheaf diff v8.engine archive/v8.engine"), "2 objects changed, 0 added, 0 removed");
    assert_contains(expect(0, REPLACE "archive %s", plugs), "no document has objects of Ignition/SparkPlug");
}

TEST(replace_keeps_other_placeholders_and_unreached_objects)
{
    expect(0, "./builder made Piston SparkPlug SparkPlug Piston && rm -r modules/*");
    expect(0, "sheaf dump made | awk '/<parts>/,/<\\/parts>/ { if (/<ref|<item/ && ++n > 2) next } 1' >doc");
    const char *counts = "[.classes[] | select(.name == \"Piston\" or .name == \"SparkPlug\") | .count]";
    assert_json(1, "sheaf check --json --deep doc", ".unreached | length", "2");
    expect(0, "sheaf replace doc --remove Piston");
    assert_json(0, "sheaf info --json doc", counts, "[2]");
}

TEST(replace_says_what_its_options_lack)
{
    assert_contains(expect(2, REPLACE "v8.engine"), "needs --class and --with, or --remove");
    assert_contains(expect(2, REPLACE "v8.engine --class A --remove B"), "--class A needs a --with");
    assert_contains(expect(2, REPLACE "v8.engine --remove B --drop x"), "--drop belongs after a --class");
    assert_contains(expect(2, REPLACE "v8.engine --class A --with B --with C"), "more than one --with");
    assert_contains(expect(2, REPLACE "v8.engine --class A --with B --rename x"), "OLD=NEW");
}

TEST(audit_reads_the_objects)
{
    expect(0, "mkdir archive && sheaf dump v8.engine | sed 's/<sparks>0</<sparks>70000</' >archive/busy &&"
              "sheaf convert v8.engine archive/damaged/ && truncate -s -9 archive/damaged/objects.bin &&"
              "cp v8.engine archive");
    build_part_module("Narrow.so", SOURCE(
        SHEAF_MODULE(Ignition, .version = "2.1.0", .vendor = "example.org");
        typedef struct SparkPlug { Part part; uint16_t sparks; } SparkPlug;
        SHEAF_CLASS(SparkPlug, .super = "Part", .version = 2); SHEAF_FIELD(SparkPlug, sparks);));
    const char *documents = "[.unopenable[].document], [.would_break[].document]";
    assert_json(3, "sheaf audit --json -M modules archive --with Narrow.so", documents,
                "['archive/damaged']\n['archive/busy']");
    assert_json(0, "sheaf audit --json -M modules archive --with Narrow.so --quick", documents, "[]\n[]");
}

TEST(a_lost_attachment_is_told_of_and_not_saved_over)
{
    expect(0, "sheaf convert v8.engine lost/ && rm lost/attachments/* && sheaf convert lost saved-without/");
    build_new_ignition("modules/Ignition3.so", "");
    assert_json(3, "sheaf audit --json -M modules lost saved-without", "[.unopenable[].document]", "['lost']");
    expect(0, "! ./builder lost && ./builder saved-without");
    assert_contains(expect(1, REPLACE "lost --remove SparkPlug"), "an attachment has been lost");
    assert_json(1, UPGRADE "--json lost saved-without 2>/dev/null", ".result", "'refused'\n'upgraded'");
}

TEST(documents_in_the_folder_of_another_are_found)
{
    expect(0, "sheaf convert v8.engine outer --to text-folder && mkdir outer/old && cp v8.engine outer/old &&"
              "cp v8.engine outer/attachments");
    build_new_ignition("modules/Ignition3.so", "");
    assert_json(0, UPGRADE "--json outer", "[.document, .result]",
                "['outer','upgraded']\n['outer/old/v8.engine','upgraded']");
    expect(0, "sheaf diff outer outer/old/v8.engine && cmp v8.engine outer/attachments/v8.engine");
}

TEST(replace_knows_a_class_by_its_installed_name)
{
    expect(0, "./builder doc Piston");
    assert_contains(expect(0, REPLACE "doc --remove Ignition/Piston"), "no document has objects of Ignition/Piston");
    build_part_module("modules/Cosworth.so",
                      SOURCE(
        SHEAF_MODULE(Cosworth, .version = "3.0.0", .vendor = "cosworth.example");
        typedef struct Plunger { Part part; } Plunger;
        SHEAF_CLASS(Plunger, .super = "Part", .was = "Piston");));
    assert_contains(expect(1, REPLACE "doc --remove Piston"), "open as Cosworth/Plunger");
    assert_contains(expect(0, REPLACE "doc --remove cosworth.example/Cosworth/Plunger"), "1 removed");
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
        WORKSHOP_TEST(a_hook_that_hangs_stops_no_other),
        WORKSHOP_TEST(a_module_may_import_from_the_application_but_not_call_it),
        WORKSHOP_TEST(the_application_is_needed_only_for_its_hooks),
        WORKSHOP_TEST(a_document_with_unsaved_work_is_left_alone),
        WORKSHOP_TEST(replace_changes_each_document_that_has_the_class),
        WORKSHOP_TEST(replace_keeps_other_placeholders_and_unreached_objects),
        WORKSHOP_TEST(replace_says_what_its_options_lack),
        WORKSHOP_TEST(audit_reads_the_objects),
        WORKSHOP_TEST(a_lost_attachment_is_told_of_and_not_saved_over),
        WORKSHOP_TEST(documents_in_the_folder_of_another_are_found),
        WORKSHOP_TEST(replace_knows_a_class_by_its_installed_name),
        WORKSHOP_TEST(messages_lead_to_these_commands),
    };
    return RUN_IN_WORKSHOP(tests);
}
