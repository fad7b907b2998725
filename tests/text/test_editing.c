/* Text as editors save it and as people mistype it. */
#include "tests/text/fixture.h"

TEST(editors_make_no_difference)
{
    static const char *const editors[] = {
        "printf '\\357\\273\\277'; cat",
        "sed 's/$/\\r/'",
        "tr '\\n' '\\r'",
        "sed 's/UTF-8/UTF-16/' | iconv -f UTF-8 -t UTF-16",
        "iconv -f UTF-8 -t UTF-16",
        "printf '\\376\\377'; iconv -f UTF-8 -t UTF-16BE",
        "sed 's/UTF-8/ISO-8859-1/' | iconv -f UTF-8 -t ISO-8859-1",
        "sed 's/UTF-8/windows-1252/' | iconv -f UTF-8 -t CP1252",
        "sed 1d",
        "sed 's/^ *//'",
        "sed 's/^  /\\t/; s/$/  /'",
        "xmllint --noblanks -",
        "xmllint --format -",
        "xmllint --encode ASCII -",
        "xmllint --c14n -",
        "sed 's/>\\([^<][^<]*\\)<\\//>\\n    \\1\\n  <\\//'",
        "sed 's/>$/><!-- a comment -->/; s/>2[.]5</>2<!-- here too -->.5</'",
        "sed 's/&amp; &lt;Co&gt;/<![CDATA[\\& <Co>]]>/'",
        "sed '1a <?xml-model href=\"text.rng\"?>'",
    };
    Item *root = new_sample();
    save(root, "clean.xml", SHEAF_SAVE_TEXT);
    EACH_CASE (editor, editors) {
        must_run("(%s) <clean.xml >edited.xml && ! cmp -s clean.xml edited.xml", *editor);
        assert_string_equal(text_of(open_path("edited.xml", 0)), text_of(root));
    }
}

TEST(each_mistake_gets_its_line_and_cause)
{
    static const struct {
        const char *old, *fresh, *cause;
    } mistakes[] = {
        {"<mass>2.5</mass>", "<mas>2.5</mas>", "Item has no field mas"},
        {"<mass>2.5</mass>", "<mass>2.5</mass><mass>3</mass>", "the field mass is given twice"},
        {"<mass>2.5</mass>", "<mass>2.5</mas>", "not well-formed XML"},
        {"<mass>2.5<", "<mass unit=\"kg\">2.5<", "the attribute unit does not belong on this <mass>"},
        {"<mass>2.5<", "<mass xmlns=\"urn:x\">2.5<", "<mass> is in the namespace urn:x"},
        {">2.5<", ">2,5<", "the field mass is \"2,5\", but must be a number"},
        {">2.5<", "><", "the field mass is \"\", but must be a number"},
        {">2.5<", ">--2<", "the field mass is \"--2\", but must be a number"},
        {">2.5<", ">1e999<", "the field mass is 1e999, which is out of range for double"},
        {">2.5<", ">1e-999<", "the field mass is 1e-999, which is out of range"},
        {">2.5<", ">nan(0x0)<", "the field mass is nan(0x0), which is out of range"},
        {">2.5<", "><item>1</item><", "the element <item> does not belong here"},
        {">0.1<", ">1e39<", "the field single is 1e39, which is out of range for float"},
        {">-7<", ">-129<", "the field tiny is -129, which is out of range for int8"},
        {">-7<", ">1.5<", "the field tiny is \"1.5\", but must be a whole number"},
        {"5808<", "5809<", "the field wide is -9223372036854775809, which is out of range"},
        {"1615<", "1616<", "the field vast is 18446744073709551616, which is out of range"},
        {"<item>255<", "<item>-1<", "the field rgb is -1, which is out of range for uint8"},
        {"<item>255<", "<item>3</item><item>4<", "the field rgb has room for only 3 items"},
        {"<item>255</item>", "255", "the text \"255\" does not belong here"},
        {"<on>true<", "<on>yes<", "the field on is \"yes\", but must be true or false"},
        {"<peer>2<", "<peer>99<", "the field peer refers to 99, but no object has that id"},
        {"<peer>2<", "<peer>4<", "the field peer is for the class Item, but object 4, on line"},
        {"<peer>2<", "<peer>first<", "the field peer is \"first\", but must be an object's id or null"},
        {"<object id=\"3\"", "<object id=\"2\"", "the id 2 is already that of the object on line"},
        {"<object id=\"3\"", "<object id=\"0\"", "id is \"0\", but must be a whole number from 1"},
        {"<object id=\"3\"", "<object", "<object> needs the attribute id"},
        {"<object id=\"3\"", "<objet/><object id=\"3\"", "the element <objet> does not belong here"},
        {"<object id=\"3\"", "<object id=\"9\" shape=\"Iten\"/><object id=\"3\"", "no shape has the label Iten"},
        {"root=\"1\"", "root=\"77\"", "the root is 77, but no object has that id"},
        {"a\\r\\n", "a\\q", "the field main.label has a backslash"},
        {"a\\r\\n", "a\\x00", "the field main.label has a backslash"},
        {"<item null=\"true\"/>", "<item null=\"true\">x</item>", "the text \"x\" does not belong here"},
        {">first<", ">fish & chips<", "not well-formed XML"},
        {">first<", ">caf\xe9 au lait<", "not well-formed XML"},
        {"AAECAwQF", "AAEC*wQF", "the text \"*wQF"},
        {"<mass>2.5</mass>", "<attached-content/>", "the element <attached-content> does not belong here"},
        {"<shape ", "<preview-text name='title'>V8</preview-text><shape ", "the text \"V8\" does not belong here"},
        {"<shape ", "<preview-text name='title'><b/></preview-text><shape ", "the element <b> does not belong here"},
        {"<shape ", "<preview-text name='title' valeu='V8'/><shape ", "the attribute valeu does not belong"},
        {"    <mass>2.5", "<<<<<<< HEAD\n<mass>2.5", "a conflict marker"},
        {"    <mass>2.5", "=======\n<mass>2.5", "a conflict marker"},
        {"    <mass>2.5", ">>>>>>> theirs\n<mass>2.5", "a conflict marker"},
        {"          shape=", "<<<<<<< HEAD\n shape=", "a conflict marker"},
        {"<sheaf ", "<<<<<<< HEAD\n<sheaf ", "a conflict marker"},
        {"<sheaf ", "<!DOCTYPE sheaf><sheaf ", "a DOCTYPE is not allowed"},
    };
    const char *text = text_of(new_sample());
    EACH_CASE (mistake, mistakes)
        assert_refused(replaced(text, mistake->old, mistake->fresh), SHEAF_ERROR_DAMAGED,
                       format("line %u: %s", line_of(text, mistake->old), mistake->cause));
    write_text("mistake.xml", replaced(text, ">2.5<", ">x<"));
    assert_refused(must_run("sed 's/$/\\r/' mistake.xml"), SHEAF_ERROR_DAMAGED,
                   format("line %u: ", line_of(text, ">2.5<")));
    assert_refused(replaced(text, "AAECAwQF", "AAEAwQF"), SHEAF_ERROR_DAMAGED, "base64");
    assert_refused(replaced(replaced(text, "UTF-8", "EUC-JP"), ">first<", ">\xff\xff<"), SHEAF_ERROR_DAMAGED,
                   format("line %u: bytes that are not in the encoding", line_of(text, ">first<")));
}

TEST(a_misspelt_checksum_is_not_taken_for_none)
{
    sheaf_error *error = NULL;
    Item *root = new_root();
    root->any = sheaf_attach_memory(sheaf_doc_of(root), "note", "bytes", 5, &error);
    assert_ok(root->any);
    assert_refused(replaced(text_of(root), "<attached-checksum ", "<attached-checksum damagd='true' "),
                   SHEAF_ERROR_DAMAGED, "the attribute damagd does not belong on this <attached-checksum>");
}

TEST(other_files_are_told_from_damaged_ones)
{
    const char *text = text_of(new_root());
    assert_refused("<?xml version=\"1.0\"?><svg xmlns=\"http://www.w3.org/2000/svg\"/>", SHEAF_ERROR_FOREIGN, "");
    assert_refused("<!DOCTYPE html><html><p></html>", SHEAF_ERROR_FOREIGN, "");
    assert_refused(replaced(text, "format=\"2\"", "novel=\"\\q\" format=\"3\""), SHEAF_ERROR_NEWER_FORMAT, "format 3");
    for (int size = 50; size < (int)strlen(text) - 1; size += 7)
        assert_refused(format("%.*s", size, text), SHEAF_ERROR_DAMAGED, "line ");
}

TEST(an_object_may_be_typed_with_few_fields_and_its_class_name)
{
    const char *text = replaced(text_of(new_root()), "<children>", "<children><item> 50 </item>");
    text = replaced(text, "<shape ",
                    "<object shape='Item' id='50'><rgb><item>+9</item></rgb><name> C:\\new </name></object><shape ");
    Item *child = ((Item *)open_text(text))->children.items[0];
    assert_int_equal(sheaf_id(child), 50);
    assert_string_equal(child->name, " C:\\new ");
    assert_memory_equal(child->rgb, "\x09\0\0", 3);
    assert_true(child->mass == 0 && !child->main.label && !child->any && child->names.count == 0);
}

TEST(shapes_may_come_late_or_twice_but_not_disagree)
{
    Item *root = new_root();
    const char *text = text_of(root), *start = strstr(text, "  <shape");
    const char *shape = format("%.*s", (int)(strstr(text, "  <object") - start), start);
    const char *twice = replaced(text, "</sheaf>", format("%s</sheaf>", shape));
    const char *late = replaced(twice, shape, "");
    assert_string_equal(text_of(open_text(twice)), twice);
    assert_string_equal(text_of(open_text(late)), late);
    assert_same_objects(root, open_text(late));

    const char *other = replaced(twice, "version=\"1\"", "version=\"2\"");
    assert_refused(other, SHEAF_ERROR_DAMAGED, "is that of a different shape, on line 3");
    other = replaced(other, "label=\"", "label=\"future-");
    assert_string_equal(text_of(open_text(other)), other);
    assert_refused(replaced(other, "</sheaf>", "<object id='5' shape='Item'/></sheaf>"), SHEAF_ERROR_DAMAGED,
                   "there are several shapes of Item; give a label, such as future-Item-");
}

TEST(limits_hold)
{
    const char *text = text_of(new_sample());
    use_runtime((sheaf_options){.limits = {.objects = 3}});
    assert_refused(text, SHEAF_ERROR_LIMIT, "more objects than the limit of 3");
    use_runtime((sheaf_options){.limits = {.manifest = 500}});
    assert_refused(text, SHEAF_ERROR_LIMIT, "the description of the classes");
    use_runtime((sheaf_options){.limits = {.entries = 1}});
    assert_refused(replaced(text, "</sheaf>", "<file name='a'/><file name='b'/></sheaf>"), SHEAF_ERROR_LIMIT,
                   "more files than the limit of 1");

    use_runtime((sheaf_options){.limits = {.memory = 10000}});
    open_text(text);
    const char *const greedy[] = {
        replaced(text, "first", repeated("x", 10000)),
        replaced(text, "AAEC", repeated("AAAA", 4000)),
        replaced(text, "<ports>", format("<ports>%s", repeated("<item/>", 300))),
        replaced(text, "length=\"3\"", "length=\"100000000\""),
    };
    EACH_CASE (one, greedy)
        assert_refused(*one, SHEAF_ERROR_LIMIT, "more memory than the limit of 10000 bytes");
    assert_refused(replaced(text, "</sheaf>", format("<object id='9' shape='Item'>%s", repeated("<a>", 100))),
                   SHEAF_ERROR_LIMIT, "nested more than 96 deep");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEXT_TEST(editors_make_no_difference),
        TEXT_TEST(each_mistake_gets_its_line_and_cause),
        TEXT_TEST(a_misspelt_checksum_is_not_taken_for_none),
        TEXT_TEST(other_files_are_told_from_damaged_ones),
        TEXT_TEST(an_object_may_be_typed_with_few_fields_and_its_class_name),
        TEXT_TEST(shapes_may_come_late_or_twice_but_not_disagree),
        TEXT_TEST(limits_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
