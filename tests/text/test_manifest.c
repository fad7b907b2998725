/* manifest.xml, by way of a folder in which it can be read and replaced. */
#include "tests/text/fixture.h"

#define MODULE "<module name='M' vendor='v' version='1'/>"
#define CLASS(fields) "<class name='C' version='1'>" MODULE fields "</class>"
#define SHAPE(content) "<shape count='1'>" content "</shape>"

static const char *saved_manifest(void)
{
    save(new_sample(), "folder", SHEAF_SAVE_FOLDER);
    return read_file("folder/manifest.xml", NULL);
}

static sheaf_manifest *read_shapes(const char *shapes, sheaf_error **error)
{
    write_text("folder/manifest.xml", format("<sheaf-manifest format='1'>\n%s</sheaf-manifest>", shapes));
    return sheaf_manifest_read(runtime, "folder", error);
}

static size_t occurrences(const char *text, const char *words)
{
    size_t count = 0;
    for (; (text = strstr(text, words)); text++)
        count++;
    return count;
}

TEST(it_is_compact_and_loses_nothing)
{
    const char *text = saved_manifest();
    assert_valid("folder/manifest.xml", "manifest");
    assert_int_equal(occurrences(text, " name=\"Bench\""), 1);

    sheaf_error *error = NULL;
    sheaf_manifest *manifest = sheaf_manifest_read(runtime, "folder", &error);
    assert_ok(manifest);
    assert_int_equal(sheaf_manifest_shape_count(manifest), 3);
    assert_int_equal(sheaf_manifest_object_count(manifest, 1), 2);
    const sheaf_shape *heir = sheaf_manifest_shape(manifest, 0), *item = sheaf_manifest_shape(manifest, 1);
    assert_int_equal(sheaf_shape_version(heir, 0), 3);
    assert_string_equal(sheaf_shape_ancestor(heir, 1), "Item");
    assert_int_equal(sheaf_shape_field_count(heir), sheaf_shape_field_count(item) + 2);
    assert_string_equal(sheaf_shape_provider(item, 0)->url, "https://example.org/?a=<1>&b=\"\\\t\xff\" ");
    assert_true(sheaf_shape_provider(item, 0)->is_host);
    sheaf_manifest_free(manifest);

    save(open_path("folder", SHEAF_OPEN_NO_MODULES), "again", SHEAF_SAVE_FOLDER);
    assert_string_equal(read_file("again/manifest.xml", NULL), text);
}

TEST(odd_names_and_strayed_fields_survive_both_files)
{
    write_text("odd.xml", "<sheaf format='1' root='1'><shape label='s'>"
                          "<class name='a/b \\xff&lt;' version='1'>" MODULE "<field name='1 \\n' type='int8'/></class>"
                          "<field name='x' owner='Gone' type='ref' weak='true'/></shape>"
                          "<object id='1' shape='s'><field name='1 \\n'>5</field><x>1</x></object></sheaf>");
    void *root = open_path("odd.xml", SHEAF_OPEN_NO_MODULES);
    save(root, "folder", SHEAF_SAVE_FOLDER);
    assert_valid("folder/manifest.xml", "manifest");
    save(open_path("folder", SHEAF_OPEN_NO_MODULES), "again.xml", SHEAF_SAVE_TEXT);
    assert_valid("again.xml", "text");
    assert_contains(read_file("again.xml", NULL), "<field name=\"1 \\n\">5</field>");
    const sheaf_shape *shape = sheaf_shape_of(open_path("again.xml", SHEAF_OPEN_NO_MODULES));
    assert_string_equal(sheaf_shape_name(shape), "a/b \xff<");
    assert_string_equal(sheaf_field_owner(sheaf_shape_field(shape, 1)), "Gone");
    assert_true(sheaf_field_is_weak(sheaf_shape_field(shape, 1)));
}

TEST(unsound_shapes_are_refused)
{
    static const struct {
        const char *shapes, *cause;
        bool schema_tells;
    } cases[] = {
        {SHAPE(""), "a <shape> needs a <class>", true},
        {"<shape count='0'/>", "count is \"0\"", true},
        {"<shapes/>", "the element <shapes> does not belong", true},
        {SHAPE("<class name='C' version='1'/>"), "the class C needs a <module>", true},
        {SHAPE("<class name='C' version='0'/>"), "version is \"0\"", true},
        {SHAPE("<class name='' version='1'/>"), "the name is empty", true},
        {SHAPE(CLASS(MODULE)), "the element <module> does not belong", true},
        {SHAPE(CLASS("<field name='f' type='long'/>")), "the field f has the unknown type \"long\"", true},
        {SHAPE(CLASS("<field name='f' type='int8' length='0'/>")), "length is \"0\"", true},
        {SHAPE(CLASS("<field name='f' type='string' length='2'/>")), "the attribute length does not belong", false},
        {SHAPE(CLASS("<field name='f' type='int8' list='true' length='2'/>")), "the attribute length does not", true},
        {SHAPE(CLASS("<field name='f' type='int8' weak='true'/>")), "the attribute weak does not belong", true},
        {SHAPE(CLASS("<field name='f' type='int8' list='1'/>")), "list is \"1\", but must be true or false", true},
        {SHAPE(CLASS("<field name='f' type='struct' struct='S'/>")), "the field f is a struct, and so must be", true},
        {SHAPE(CLASS("<field name='f' type='int8'><field/></field>")), "the element <field> does not belong", true},
        {SHAPE(CLASS("") "<field name='f' type='int8'/>"), "<field> needs the attribute owner", true},
        {SHAPE(CLASS("<field name='f' type='int8'/><field name='f' type='bool'/>")), "C has two fields named f", false},
        {SHAPE(CLASS("<field name='a\\b' type='int8'/>")), "the attribute name has a backslash", false},
        {SHAPE("<class ref='1'/>"), "ref is 1, but no earlier element", false},
        {SHAPE("<class name='C' version='1'><module ref='1'/></class>"), "ref is 1, but no earlier element", false},
    };
    saved_manifest();
    EACH_CASE (one, cases) {
        sheaf_error *error = NULL;
        assert_fails(read_shapes(one->shapes, &error), SHEAF_ERROR_DAMAGED,
                     format("manifest.xml: line 2: %s", one->cause));
        outcome lint = run("xmllint --noout --relaxng '%s/data/schema/manifest.rng' folder/manifest.xml", SOURCE_DIR);
        assert_int_equal(lint.status != 0, one->schema_tells);
    }
}

TEST(neighbours_that_differ_in_name_alone_share_an_element)
{
    const char *fields =
        "<field name='z' type='int8' initial='3'/><field name='y&lt;\\n' type='int8' initial='3'/>"
        "<field name='x' type='int8' initial='3'/><field name='w' type='int8' initial='4'/>"
        "<field name='v u' type='int8' initial='4'/><field name='t' type='int8' initial='4' title='T'/>"
        "<field name='s' type='int8' initial='4'/>";
    const char *values =
        "<z>1</z><field name='y&lt;\\n'>2</field><x>3</x><w>4</w><field name='v u'>5</field><t>6</t><s>7</s>";
    write_text("in.xml", format("<sheaf format='2' root='1'><shape label='s'>" CLASS(
                                    "%s") "</shape>"
                                          "<object id='1' shape='s'>%s</object></sheaf>",
                                fields, values));
    void *root = open_path("in.xml", SHEAF_OPEN_NO_MODULES);
    save(root, "folder", SHEAF_SAVE_FOLDER);
    assert_valid("folder/manifest.xml", "manifest");
    const char *manifest = read_file("folder/manifest.xml", NULL);
    assert_contains(manifest, "<fields names=\"z y&lt;\\n x\" type=\"int8\" initial=\"3\"/>");
    assert_int_equal(occurrences(manifest, "<field "), 4);
    assert_lacks(text_of(root), "<fields");
    save(root, "sorted.xml", SHEAF_SAVE_TEXT | SHEAF_SAVE_SORTED);
    assert_string_equal(text_of(open_path("folder", SHEAF_OPEN_NO_MODULES)), read_file("sorted.xml", NULL));
}

TEST(unsound_runs_of_fields_are_refused)
{
    static const struct {
        const char *fields, *cause;
    } cases[] = {
        {"<fields type='int8'/>", "<fields> needs the attribute names"},
        {"<fields names=' ' type='int8'/>", "<fields> has no names"},
        {"<fields names='a b a' type='int8'/>", "C has two fields named a"},
        {"<fields names='a b' type='int8' initial='300'/>", "the initial value of a"},
        {"<fields names='a b' type='struct' list='true' struct='S'/>", "the field a is a struct, and so needs"},
        {"<fields names='a b' type='int8'><choices name='E'/></fields>", "the element <choices> does not belong"},
    };
    sheaf_error *error = NULL;
    saved_manifest();
    assert_fails(read_shapes(SHAPE(CLASS("<fields names='a b' type='int8'/>")), &error), SHEAF_ERROR_DAMAGED,
                 "the element <fields> does not belong");
    const char *pattern = "<sheaf-manifest format='2'>" SHAPE(CLASS("FIELDS")) "</sheaf-manifest>";
    EACH_CASE (one, cases) {
        write_text("folder/manifest.xml", replaced(pattern, "FIELDS", one->fields));
        assert_fails(sheaf_manifest_read(runtime, "folder", &error), SHEAF_ERROR_DAMAGED, one->cause);
    }
    use_runtime((sheaf_options){.limits = {.manifest = 10000}});
    const char *many = format("<fields names='%s' type='int8'/>", repeated("a ", 1000));
    write_text("folder/manifest.xml", replaced(pattern, "FIELDS", many));
    assert_fails(sheaf_manifest_read(runtime, "folder", &error), SHEAF_ERROR_LIMIT, "the description of the classes");
}

TEST(other_kinds_and_later_formats_are_named)
{
    sheaf_error *error = NULL;
    write_text("folder/manifest.xml", replaced(saved_manifest(), "format=\"2\"", "format=\"3\""));
    assert_fails(sheaf_manifest_read(runtime, "folder", &error), SHEAF_ERROR_NEWER_FORMAT, "format 3");
    write_text("folder/manifest.xml", "<manifest/>");
    assert_fails(sheaf_manifest_read(runtime, "folder", &error), SHEAF_ERROR_FOREIGN, "<manifest>");
    write_text("folder/manifest.xml", "");
    assert_fails(sheaf_manifest_read(runtime, "folder", &error), SHEAF_ERROR_DAMAGED, "manifest.xml");
}

static const char *nested_structs(size_t depth)
{
    return format(SHAPE(CLASS("%s<field name='n' type='int8'/>%s")),
                  repeated("<field name='f' type='struct' list='true' struct='S'>", depth),
                  repeated("</field>", depth));
}

TEST(limits_hold_before_memory_is_taken)
{
    sheaf_error *error = NULL;
    saved_manifest();
    sheaf_manifest *deepest = read_shapes(nested_structs(16), &error);
    assert_ok(deepest);
    sheaf_manifest_free(deepest);

    const char *wordy =
        format(SHAPE("<class id='1' name='C' version='1' was='%s'>" MODULE "</class>"), repeated("w", 100000));
    const struct {
        const char *shapes, *cause;
    } cases[] = {
        {nested_structs(17), "nested more than 16 deep"},
        {format(SHAPE("%s"), repeated(CLASS(""), 257)), "more than 256 classes"},
        {format(SHAPE(CLASS("%s")), repeated("<field name='f' type='int8'/>", 4097)), "4096 fields"},
        {SHAPE(CLASS("<field name='f' type='double' length='4000000000'/>")), "more than 1 GiB"},
        {"<shape count='18446744073709551615'>" CLASS("") "</shape>", "more objects than the limit"},
        {"<shape count='99'>" CLASS("<field name='f' type='double' length='100000000'/>") "</shape>", "more memory"},
        {format("%s%s", wordy, repeated(SHAPE("<class ref='1'/>"), 1000)), "the description of the classes"},
    };
    EACH_CASE (one, cases)
        assert_fails(read_shapes(one->shapes, &error), SHEAF_ERROR_LIMIT, one->cause);

    use_runtime((sheaf_options){.limits = {.manifest = 1000}});
    assert_fails(read_shapes(repeated(" ", 1000), &error), SHEAF_ERROR_LIMIT, "1000");
}

TEST(the_examples_in_the_specification_are_sound)
{
    saved_manifest();
    must_run("sed -n '/^<sheaf-manifest /,/^<\\/sheaf-manifest>/p' '%s/docs/format-xml.md' >folder/manifest.xml",
             SOURCE_DIR);
    must_run("sed -n '/^<sheaf /,/^<\\/sheaf>/p' '%s/docs/format-xml.md' >part.xml", SOURCE_DIR);
    assert_valid("folder/manifest.xml", "manifest");
    assert_valid("part.xml", "text");
    assert_string_equal(sheaf_shape_name(sheaf_shape_of(open_path("part.xml", SHEAF_OPEN_NO_MODULES))), "Part");
    sheaf_error *error = NULL;
    sheaf_manifest *manifest = sheaf_manifest_read(runtime, "folder", &error);
    assert_ok(manifest);
    assert_int_equal(sheaf_manifest_object_count(manifest, 1), 8);
    sheaf_manifest_free(manifest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEXT_TEST(it_is_compact_and_loses_nothing),
        TEXT_TEST(odd_names_and_strayed_fields_survive_both_files),
        TEXT_TEST(unsound_shapes_are_refused),
        TEXT_TEST(other_kinds_and_later_formats_are_named),
        TEXT_TEST(limits_hold_before_memory_is_taken),
        TEXT_TEST(the_examples_in_the_specification_are_sound),
        TEXT_TEST(neighbours_that_differ_in_name_alone_share_an_element),
        TEXT_TEST(unsound_runs_of_fields_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
