/* Doodle's way from SVG to objects and back. */
#include "tests/examples/doodle.h"

#define SVG "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' viewBox='0 0 40 40'>"

static const char *round_trip(const char *svg)
{
    write_text("in.svg", svg);
    must_run("./doodle import in.svg in.doodle");
    return exported("in.doodle");
}

static outcome import(const char *svg)
{
    write_text("in.svg", svg);
    return run("./doodle import in.svg refused.doodle");
}

/* Exports harbour.doodle after an edit of its text form. */
static outcome export_edited(const char *sed_script)
{
    return run("sheaf dump harbour.doodle | sed '%s' > edited.xml && ./doodle export edited.xml out.svg", sed_script);
}

TEST(real_icons_keep_their_pixels_and_load_only_their_modules)
{
    const char *report =
        must_run("cd /usr/share/icons && '%s/icons' '%s' '%s/harbour.svg' $(find Tango Adwaita -name '*.svg' -type f | "
                 "LC_ALL=C sort | awk 'NR %% 50 == 1' | head -n 12) Tango/scalable/apps/accessories-calculator.svg",
                 DOODLE_SOURCES, BUILD_DIR, DOODLE_SOURCES);
    assert_contains(report, " passed, 0 failed");
    assert_contains(report, "1 Effects Paints Paths Shapes Text\n");
    assert_contains(report, " Paints Paths Shapes\n");
}

TEST(the_check_of_icons_notices_a_module_too_many_and_other_pixels)
{
    install_doodle();
    write_text("fake/examples/doodle/doodle",
               format("#!/bin/sh\n'%s/examples/doodle/doodle' \"$@\" || exit\n[ \"$1\" = import ] || eval \"$FAULT\"\n",
                      BUILD_DIR));
    const char *icons = format("'%s/icons' fake '%s/harbour.svg'", DOODLE_SOURCES, DOODLE_SOURCES);
    outcome result = run("chmod +x fake/examples/doodle/doodle; FAULT='echo /x/modules/Star.so' %s", icons);
    assert_int_equal(result.status, 1);
    assert_contains(result.output, "it mapped Effects Paints Paths Shapes Star Text in place of");
    assert_contains(run("FAULT='sed -i s/27496d/27496e/ $4' %s", icons).output, "the pixels differ");
}

TEST(geometry_becomes_typed_fields_and_the_rest_stays_text)
{
    install_doodle();
    const char *out = round_trip(SVG "<rect x=' 1.50 ' y='2mm' width='50%' height='1e1' rx='0x10' ry='1,5'/>"
                                     "<polygon points='0,0 1-2 .5.25'/><polyline points='1,2,'/>"
                                     "<circle r='0.30000000000000004' cx='1.' cy='nan'/><rect x=''/></svg>");
    assert_contains(out, "<rect y=\"2mm\" width=\"50%\" rx=\"0x10\" ry=\"1,5\" height=\"10\" x=\"1.5\"/>");
    assert_contains(out, "<polygon points=\"0 0 1 -2 0.5 0.25\"/><polyline points=\"1,2,\"/>");
    assert_contains(out, "<circle cx=\"1.\" cy=\"nan\" r=\"0.30000000000000004\"/><rect x=\"\"/>");
    assert_contains(must_run("sheaf dump in.doodle"), "<x>1.5</x>");
}

TEST(paths_are_segments_unless_they_have_a_mistake)
{
    install_doodle();
    const char *out = round_trip(SVG "<path d='m1,2 3-4,5 6h.5.5a1 1 0 011 1zM0 0'/><path d='M1 2L3'/>"
                                     "<path d='M1 2z 3'/><path d='M,1 2'/></svg>");
    assert_contains(out, "<path d=\"m 1 2 l 3 -4 l 5 6 h 0.5 h 0.5 a 1 1 0 0 1 1 1 z M 0 0\"/>");
    assert_contains(out, "<path d=\"M1 2L3\"/><path d=\"M1 2z 3\"/><path d=\"M,1 2\"/>");
}

TEST(references_follow_an_element_whose_id_changes)
{
    install_doodle();
    round_trip(SVG "<g style='fill:url(#old);stroke:URL( \"#old\" ) red;mask:url(#nobody)' filter='url(#old)'/>"
                   "<use href='#old'/><use xlink:href='#old'/><a href='other.svg#old' fill='#old'/>"
                   "<linearGradient id='old'/><use href='#old (2)'/><g id='old (2)'/></svg>");
    must_run("sheaf dump in.doodle | sed 's|>old<|>new<|' > in.xml");
    const char *out = exported("in.xml");
    assert_contains(out, "style=\"fill:url(#new);stroke:URL( &quot;#new&quot; ) red;mask:url(#nobody)\"");
    assert_contains(out, "filter=\"url(#new)\"/><use href=\"#new\"/><use xlink:href=\"#new\"/>");
    assert_contains(out, "<a href=\"other.svg#old\" fill=\"#old\"/><linearGradient id=\"new\"/>");
    assert_contains(out, "<use href=\"#old (2)\"/>");
}

TEST(what_no_module_claims_is_kept)
{
    install_doodle();
    const char *body = "<x:rect xmlns:x=\"urn:x\" x=\"1.0\" x:y=\"a&#10;&lt;&quot;\" xml:space=\"preserve\">"
                       "one<b/>two &amp; \xc3\xa9<!-- three --></x:rect>";
    const char *out = round_trip(format("<?xml-stylesheet href='a.css'?><!--licence-->" SVG "%s</svg>", body));
    assert_contains(out, "<?xml-stylesheet href='a.css'?>\n<!--licence-->");
    assert_contains(out, body);
    assert_lacks(must_run("./doodle --maps export in.doodle out.svg"), "/modules/");
}

TEST(internal_entities_are_read_and_no_other_file_is)
{
    install_doodle();
    write_text("near.dtd", "<!ATTLIST rect stroke CDATA 'from-the-dtd'>");
    const char *out = round_trip("<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'near.dtd' ["
                                 "<!ENTITY ns_svg 'http://www.w3.org/2000/svg'><!ENTITY st0 'fill:red'>"
                                 "<!ENTITY words 'in words'>]><svg xmlns='&ns_svg;'>"
                                 "<rect style='&st0;' x='1.0'/><desc>a &words; <![CDATA[<b>]]></desc></svg>");
    assert_contains(out, "<svg xmlns=\"http://www.w3.org/2000/svg\"><rect style=\"fill:red\" x=\"1\"/>");
    assert_contains(out, "<desc>a in words &lt;b&gt;</desc>");

    assert_contains(import("<!DOCTYPE svg [<!ENTITY dot '<circle/>'>]><svg>&dot;</svg>").output,
                    "the entity dot holds markup");
    assert_contains(import("<!DOCTYPE svg [<!ENTITY far SYSTEM 'near.dtd'>]><svg>&far;</svg>").output,
                    "in.svg:1: the entity far is in another file");
    assert_contains(import("<!DOCTYPE svg [<!ENTITY % far SYSTEM 'near.dtd'> %far;]><svg/>").output,
                    "the entity far is in another file");
}

TEST(bad_input_is_refused_with_its_cause)
{
    install_doodle();
    assert_contains(import(SVG "\n<g></svg>").output, "in.svg:2: Opening and ending tag mismatch");
    assert_contains(import("<html/>").output, "in.svg is not SVG");
    assert_int_equal(import("").status, 1);
    assert_int_not_equal(run("test -e refused.doodle").status, 0);
    assert_contains(run("./doodle import absent.svg x").output, "cannot read absent.svg: No such file");
    assert_contains(run("./doodle export harbour.doodle ./harbour.doodle").output, "would be overwritten");
    assert_contains(run("./doodle export harbour.doodle absent/x.svg").output, "cannot write absent/x.svg");
    assert_int_equal(run("./doodle export harbour.doodle").status, 2);
}

TEST(a_document_cannot_make_unsound_xml)
{
    install_doodle();
    assert_int_equal(export_edited("s|>Harbour<|>\\&lt;script/\\&gt;<|").status, 0);
    assert_contains(read_file("out.svg", NULL), ">&lt;script/&gt;</text>");
    static const char *const edits[] = {"s|>ellipse<|>a onload=\"x\"<|", "s|>stop-color<|>a b<|",
                                        "s|<text>Harbour<|<text escaped=\"true\">\\\\x01<|",
                                        "s|<name>text<|<name>#comment<|; s|>Harbour<|>--\\&gt;<|"};
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++)
        assert_contains(export_edited(edits[i]).output, "a name or a text that XML cannot hold");
    assert_contains(export_edited("s|<item>3</item>|<item>2</item>|").output, "object 2 is in the drawing twice");
    assert_contains(export_edited("s|<item>3</item>|<item>null</item>|").output, "has a child that is null");
    assert_contains(export_edited("s|<name>ellipse</name>||").output, "lacks a name");
}

TEST(numbers_keep_their_point_when_a_module_changes_the_locale)
{
    install_doodle();
    must_run("localedef -i de_DE -f ISO-8859-1 ./de_DE");
    build_module("modules/German.so",
                 "#include <locale.h>\n#include \"examples/doodle/doodle.h\"\n" SOURCE(
                     static bool go_german(sheaf_module * module, sheaf_error * *error) {
                         return (setlocale(LC_NUMERIC, "de_DE") && localeconv()->decimal_point[0] == ',') ||
                                sheaf_fail(error, "no locale");
                     } SHEAF_MODULE(German, .version = "1.0.0", .vendor = "example.org", .did_load = go_german);
                     typedef struct Title { Element element; } Title;
                     SHEAF_CLASS(Title, .super = "Element", .tags = "title");));
    write_text("in.svg", SVG "<title/><rect x='1.50'/><path d='M.5 2.25'/></svg>");
    must_run("export LOCPATH=$PWD ASAN_OPTIONS=detect_leaks=0; " /* glibc keeps its copy of LOCPATH */
             "./doodle import in.svg in.doodle && ./doodle export in.doodle out.svg");
    assert_contains(read_file("out.svg", NULL), "<rect x=\"1.5\"/><path d=\"M 0.5 2.25\"/>");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(real_icons_keep_their_pixels_and_load_only_their_modules),
        SCRATCH_TEST(the_check_of_icons_notices_a_module_too_many_and_other_pixels),
        SCRATCH_TEST(geometry_becomes_typed_fields_and_the_rest_stays_text),
        SCRATCH_TEST(paths_are_segments_unless_they_have_a_mistake),
        SCRATCH_TEST(references_follow_an_element_whose_id_changes),
        SCRATCH_TEST(what_no_module_claims_is_kept),
        SCRATCH_TEST(internal_entities_are_read_and_no_other_file_is),
        SCRATCH_TEST(bad_input_is_refused_with_its_cause),
        SCRATCH_TEST(a_document_cannot_make_unsound_xml),
        SCRATCH_TEST(numbers_keep_their_point_when_a_module_changes_the_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
