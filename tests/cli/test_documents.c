/* info, dump, convert and diff, which need no module. */
#include "tests/cli/workshop.h"

#include <string.h>

static void edit(const char *result, const char *script)
{
    write_text("script.sed", script);
    expect(0, "sheaf dump v8.engine | sed -f script.sed >%s", result);
}

#define ADD_A_LOOSE_PLUG "s|</sheaf>|<object id=\"99\" shape=\"SparkPlug\"><name>loose</name></object>&|\n"

TEST(info_shows_the_manifest)
{
    assert_string_equal(expect(0, "sheaf info v8.engine"),
                        "v8.engine: 5 objects, zip, format 2\n"
                        "\nModules:\n"
                        "  Builder     1.0.0  example.org  the application\n"
                        "  FuelSystem  1.2.0  example.org  https://example.org/fuel\n"
                        "  Ignition    2.0.0  example.org\n"
                        "  Sheaf       1.0.0  sheaf\n"
                        "  Units       1.1.0  example.org\n"
                        "\nObjects:\n"
                        "  1  Engine            Builder     version 1\n"
                        "  1  FuelInjector      FuelSystem  version 1, a kind of Part\n"
                        "  2  SparkPlug         Ignition    version 2, a kind of Part\n"
                        "  1  sheaf_attachment  Sheaf       version 1\n");
    assert_contains(expect(0, "sheaf info --fields v8.engine"), "weak ref to Part");
    assert_json(0, "sheaf info --json v8.engine",
                ".classes[2] | [.name, .count, .class_version, .ancestors[0].name, [.fields[].type]]",
                "['SparkPlug',2,2,'Part',['double','string','int32','uint64']]");
}

TEST(dump_is_sorted_whatever_the_order_of_a_text)
{
    edit("first.xml", "s|<object id=\"1\"|<object id=\"99\" shape=\"SparkPlug\"/>&|");
    assert_string_equal(expect(0, "sheaf dump first.xml | grep -o 'object id=.*' | tr -dc '0-9\\n' | xargs"),
                        "1 2 3 4 5 99\n");
    expect(0, "sheaf dump v8.engine >once && sheaf dump - <once | cmp - once");
    assert_no_module_ran();
}

TEST(dump_gives_values_as_json)
{
    edit("odd.xml", "s|<sparks>0|<sparks>18446744073709551615|; s|<flow>0|<flow>-inf|");
    assert_json(0, "sheaf dump --json odd.xml", "select(.id == \"3\").fields",
                "{'mass':2.5,'name':'spare','curve':[{'x':0.1,'y':7}],'feeds':null,'flow':'-inf'}");
    assert_json(0, "sheaf dump --json odd.xml", "(select(.root).fields.parts[0]), select(.id == \"4\").fields.sparks",
                "{'ref':'3'}\n'18446744073709551615'");
    edit("twins.xml", "s|name=\"sparks\"|name=\"mass\"|; s|<sparks>.*|<mass>1</mass>|;t\n"
                      "s|<mass>.*|<field name='mass' owner='Part'>2</field>|");
    assert_json(0, "sheaf dump --json twins.xml", "select(.id == \"4\").fields | keys",
                "['Part::mass','gaps','mass','name']");
}

TEST(choices_texts_and_matrices_are_shown_as_such)
{
    const char *kinds = SOURCE_DIR "/tests/text/kinds.xml";
    write_text("script.sed",
               "s|>OFF<|>5<|; s|>BOLD LOUD<|><|; s|>0 1 inf<|>0 1 2<|; s|>xy<|>z<|; s|>a.x00.xff<|>8 bytes!<|");
    expect(0, "sheaf convert '%s' old && sed -f script.sed '%s' >new", kinds, kinds);
    assert_json(0, "sheaf dump --json old", ".fields | [.wave, .steps, .styles, .name, .matrix, .bands[0].taps]",
                "['OFF',['NOTE','200'],['BOLD LOUD','','ITALIC 4 8'],'a',[[1,0,-2.5],[0,1,'inf']],"
                "[{'code':'xy','delays':[[[1,2]],[[3,65535]]]}]]");
    assert_string_equal(expect(1, "sheaf diff old new"), "~ Synth #1\n"
                                                         "    bands[0].taps[0].code: \"xy\" -> \"z\"\n"
                                                         "    matrix[1][2]: inf -> 2\n"
                                                         "    name: \"a\" -> \"8 bytes!\"\n"
                                                         "    styles[0]: BOLD LOUD -> (none)\n"
                                                         "    wave: OFF -> 5\n"
                                                         "1 object changed, 0 added, 0 removed\n");
    assert_json(1, "sheaf diff --json old new", "select(.path == \"wave\") | [.old, .new]", "['OFF','5']");
}

TEST(convert_keeps_everything_through_every_form)
{
    edit("start.xml", ADD_A_LOOSE_PLUG);
    expect(0, "rm -r modules && sheaf convert start.xml 0 --to folder && echo 'by hand' >0/README");
    static const char *const forms[] = {"zip", "text", "text-folder", "zip", "folder"};
    for (int i = 0; i < 5; i++) {
        assert_json(0, format("sheaf convert %d %d --to %s --json", i, i + 1, forms[i]), ".objects", "6");
        assert_json(0, format("sheaf info --json %d", i + 1), ".form", format("'%s'", forms[i]));
    }
    expect(0, "sheaf diff start.xml 5 && diff -r 0 5 && grep -rq 'Mind the belt' 3/attachments && unzip -tq 4");
}

TEST(convert_makes_a_zip_unless_told_and_works_in_a_pipe)
{
    expect(0, "sheaf convert v8.engine - --to text | sheaf convert - - | cat >piped && cmp piped v8.engine");
    expect(0, "sheaf convert piped piped --to text && grep -q '<sheaf ' piped");
}

TEST(a_failed_conversion_leaves_the_target)
{
    write_text("precious/notes", "mine");
    expect(3, "sheaf convert v8.engine precious --to folder");
    expect(3, "sheaf convert builder precious/notes");
    assert_string_equal(expect(0, "cat precious/*"), "mine");
    assert_contains(expect(3, "sheaf convert v8.engine absent/out"), "absent/out");
    assert_contains(expect(3, "sheaf dump - <precious"), "cannot read standard input");
    assert_contains(expect(3, "sheaf diff v8.engine - <builder"), "standard input: ");
}

TEST(diff_names_objects_and_fields)
{
    assert_string_equal(expect(0, "sheaf dump v8.engine | sheaf diff v8.engine -"), "");
    edit("new.xml", "/<item>5</d; /object id=\"5\"/,/<.object>/d; s|<x>0.1|<x>0.3|; s|<feeds>null|<feeds>4|\n"
                    "s|TWluZCB0|TWluZSB0|; /id=\"3\"/,/<.object>/s|>spare|>a \"b\"|\n" ADD_A_LOOSE_PLUG);
    assert_string_equal(expect(1, "sheaf diff v8.engine new.xml"), "~ Engine #1\n"
                                                                   "    parts[2]: removed SparkPlug #5\n"
                                                                   "~ sheaf_attachment #2\n"
                                                                   "    content: 14 bytes -> 14 other bytes\n"
                                                                   "~ FuelInjector #3\n"
                                                                   "    name: \"spare\" -> \"a \\\"b\\\"\"\n"
                                                                   "    curve[0].x: 0.1 -> 0.3\n"
                                                                   "    feeds: null -> SparkPlug #4\n"
                                                                   "- SparkPlug #5\n"
                                                                   "+ SparkPlug #99\n"
                                                                   "3 objects changed, 1 added, 1 removed\n");
    assert_json(1, "sheaf diff --json v8.engine new.xml", "select(.path != \"name\") | del(.class) | [.[]]",
                "['item-removed','1','parts[2]',{'ref':'5'}]\n['content','2']\n['value','3','curve[0].x',0.1,0.3]\n"
                "['value','3','feeds',null,{'ref':'4'}]\n['removed','5']\n['added','99']");
}

TEST(diff_sees_roots_classes_and_single_bits)
{
    edit("root.xml", "s|root=\"1\"|root=\"3\"|");
    assert_string_equal(expect(1, "sheaf diff v8.engine root.xml"), "root: Engine #1 -> FuelInjector #3\n");
    assert_json(1, "sheaf diff --json v8.engine root.xml", "[.change, .old, .new]", "['root','1','3']");
    edit("bits.xml", "s|\"SparkPlug\" version=\"2\"|\"SparkPlug\" version=\"3\"|; s|<flow>0|<flow>-0|; "
                     "s|>2.5<|>2.5000000000000004<|");
    const char *output = expect(1, "sheaf diff v8.engine bits.xml");
    assert_contains(output, "flow: 0 -> -0\n");
    assert_contains(output, "mass: 2.5 -> 2.5000000000000004\n");
    assert_contains(output, "-> example.org/Ignition/SparkPlug 3, example.org/Builder/Part 1\n");
}

TEST(diff_shortens_long_lists)
{
    edit("long.xml", format("s|<gaps>|&%s|", expect(0, "printf '<item>%%s</item>' $(seq 25)")));
    const char *output = expect(1, "sheaf diff v8.engine long.xml");
    assert_contains(output, "gaps[19]: inserted 20\n    gaps: 5 more, which --all shows\n~ SparkPlug #5\n    gaps[0]");
    assert_contains(expect(1, "sheaf diff --all v8.engine long.xml"), "gaps[24]: inserted 25\n~");
}

TEST(text_from_a_document_stays_text)
{
    build_part_module("modules/Odd.so", SOURCE(
        SHEAF_MODULE(Odd, .version = "1.0.0", .vendor = "odd.example", .url = "\033[2J\nforged \xff\xc2\x9b");
        typedef struct Odd { Part part; const char *note; } Odd;
        static bool init(void *self, sheaf_error **error) { return ((Odd *)self)->note = sheaf_strdup(sheaf_doc_of(self), getenv("NOTE")); }
        SHEAF_CLASS(Odd, .super = "Part", .title = "\033[2J\nforged", .init = init);
        SHEAF_FIELD(Odd, note);
    ));
    expect(
        0,
        "NOTE=plain ./builder a Odd && NOTE='\033[2J\nforged \xff\xc2\x9b' ./builder b Odd && cp b '\033[2J\nforged'");
    static const char *const commands[] = {"check b",         "check *forged",           "info b",  "diff a b",
                                           "list -M modules", "describe modules/Odd.so", "graph b", "dump b",
                                           "dump --json b",   "check --json b"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const char *output = run("sheaf %s", commands[i]).output;
        assert_contains(output, "forged");
        assert_null(strpbrk(output, "\033\xff\x9b"));
        assert_lacks(output, "\nforged");
    }
    assert_json(1, "sheaf diff --json a b", ".new", "'\\\\x1b[2J\\\\x0aforged \\\\xff\\\\xc2\\\\x9b'");
    assert_json(1, "sheaf check --json *forged", ".document", "'\\u001b[2J\\nforged'");
}

TEST(dump_and_diff_get_past_a_lost_attachment)
{
    expect(0, "sheaf convert v8.engine torn --to folder && rm torn/attachments/*");
    assert_contains(expect(0, "sheaf dump torn >saved"), "\"manual.txt\" is absent");
    assert_contains(expect(0, "sheaf dump --json torn 2>/dev/null"), "sheaf_attachment");
    assert_contains(expect(1, "sheaf diff v8.engine saved"), "saved: The attachment #2 \"manual.txt\" is absent");
    assert_lacks(expect(1, "sheaf diff v8.engine saved"), "changed");
    expect(0, "sheaf convert v8.engine text --to text-folder");
    assert_contains(expect(3, "sheaf convert text/document.xml whole"), "if it is part of a folder, open that");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(info_shows_the_manifest),
        WORKSHOP_TEST(dump_is_sorted_whatever_the_order_of_a_text),
        WORKSHOP_TEST(dump_gives_values_as_json),
        WORKSHOP_TEST(choices_texts_and_matrices_are_shown_as_such),
        WORKSHOP_TEST(convert_keeps_everything_through_every_form),
        WORKSHOP_TEST(convert_makes_a_zip_unless_told_and_works_in_a_pipe),
        WORKSHOP_TEST(a_failed_conversion_leaves_the_target),
        WORKSHOP_TEST(diff_names_objects_and_fields),
        WORKSHOP_TEST(diff_sees_roots_classes_and_single_bits),
        WORKSHOP_TEST(diff_shortens_long_lists),
        WORKSHOP_TEST(text_from_a_document_stays_text),
        WORKSHOP_TEST(dump_and_diff_get_past_a_lost_attachment),
    };
    return RUN_IN_WORKSHOP(tests);
}
