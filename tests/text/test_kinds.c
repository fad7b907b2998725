/* Choices, texts, matrices, C arrays of structs and notes, in a document whose class is not at hand. */
#include "tests/text/fixture.h"

#include <math.h>

static const char *kinds(void)
{
    return read_file(SOURCE_DIR "/tests/text/kinds.xml", NULL);
}

/* Without the marks at the ends of lines. */
static const char *unmarked_text_of(const void *object)
{
    write_text("marked.xml", text_of(object));
    return must_run("sed 's/ <!--[^ ]*-->$//' marked.xml");
}

static void *open_bare(const char *text)
{
    write_text("bare.xml", text);
    return open_path("bare.xml", SHEAF_OPEN_NO_MODULES);
}

static void *through_folder(const void *root)
{
    must_run("rm -rf folder");
    save(root, "folder", SHEAF_SAVE_FOLDER | SHEAF_SAVE_UNCOMPRESSED);
    return open_path("folder", SHEAF_OPEN_NO_MODULES);
}

static sheaf_value get(const void *object, const char *path)
{
    sheaf_error *error = NULL;
    sheaf_value value;
    assert_ok(sheaf_get(object, path, &value, &error));
    return value;
}

/* Replaces all from `<tag>` to its closing tag. */
static const char *with_element(const char *text, const char *tag, const char *fresh)
{
    const char *start = strstr(text, format("<%s>", tag)), *closing = format("</%s>", tag);
    assert_non_null(start);
    return format("%.*s%s%s", (int)(start - text), text, fresh, strstr(start, closing) + strlen(closing));
}

/* A binary form has no labels. */
static const char *without_labels(const char *text)
{
    write_text("labelled.xml", text);
    return must_run("sed 's/\\(label\\|shape\\)=\"[^\"]*\"/\\1/' labelled.xml");
}

TEST(every_kind_comes_back_from_every_form)
{
    static const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_FOLDER, SHEAF_SAVE_TEXT,
                                     SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER};
    const void *root = open_bare(kinds());
    assert_string_equal(unmarked_text_of(root), kinds());
    assert_valid("bare.xml", "text");
    EACH_CASE (form, forms) {
        must_run("rm -rf once twice");
        save(root, "once", *form);
        const void *back = open_path("once", SHEAF_OPEN_NO_MODULES);
        assert_string_equal(without_labels(unmarked_text_of(back)), without_labels(kinds()));
        assert_same_objects(root, back);
        save(back, "twice", *form);
        must_run("diff -r once twice");
    }
    root = through_folder(root);
    assert_valid("folder/manifest.xml", "manifest");
    assert_int_equal(get(root, "wave").as.integer, -1);
    assert_int_equal(get(root, "styles[0]").as.integer, -127);
    assert_int_equal(get(root, "styles[2]").as.integer, 14);
    assert_true(get(root, "matrix[2]").as.real == -2.5 && isinf(get(root, "matrix[5]").as.real));
    assert_ptr_equal(get(root, "inputs[2]").as.object, root);
    assert_ptr_equal(get(root, "bands[0].to").as.object, root);
    assert_int_equal(get(root, "bands[0].taps[0].delays[3]").as.natural, 65535);
}

TEST(values_have_one_spelling_each)
{
    static const struct {
        const char *old, *typed, *saved;
    } cases[] = {
        {"<wave>OFF<", "<wave>\n 1 <", "<wave>SAW<"},
        {"<wave>OFF<", "<wave>9<", "<wave>7<"},
        {"<wave>OFF<", "<wave>+7<", "<wave>07<"},
        {"<wave>OFF<", "<wave>07<", "<wave>07<"},
        {"<wave>OFF<", "<wave>-2147483648<", "<wave>-2147483648<"},
        {">BOLD LOUD<", ">LOUD\n\t3 BOLD<", ">BOLD ITALIC LOUD<"},
        {">BOLD LOUD<", ">PLAIN BOTH<", ">BOLD ITALIC<"},
        {">1 0 -2.5<", ">\n1\t+0\n-25e-1 <", ">1 0 -2.5<"},
        {" escaped=\"true\">a\\x00\\xff<", ">8 bytes!<", ">8 bytes!<"},
        {" escaped=\"true\">a\\x00\\xff<", "><", "><"},
        {"a\\x00\\xff<", "\\x00\\x00 \\x00\\x00<", "\\x00\\x00\\x20<"},
        {"a\\x00\\xff<", "1234567\\xc3<", "1234567\\xc3<"},
    };
    EACH_CASE (one, cases) {
        const void *root = through_folder(open_bare(replaced(kinds(), one->old, one->typed)));
        assert_string_equal(without_labels(unmarked_text_of(root)),
                            without_labels(replaced(kinds(), one->old, one->saved)));
    }
    const char *odd = replaced(replaced(kinds(), "\"OFF\"", "\"&lt;\\\\\\xff\""), ">OFF<", ">&lt;\\\\\\xff<");
    assert_string_equal(unmarked_text_of(open_bare(odd)), odd);
}

TEST(each_mistake_gets_its_line_and_cause)
{
    static const struct {
        const char *old, *fresh, *cause;
    } mistakes[] = {
        {">OFF<", ">RAMP<", "the field wave has \"RAMP\", which is neither a name"},
        {">OFF<", ">SINE SAW<", "the field wave must be one name of Wave"},
        {">OFF<", "><", "the field wave must be one name of Wave"},
        {">OFF<", ">2147483648<", "the field wave has 2147483648, which is out of range for int32"},
        {">200<", ">-1<", "the field steps has -1, which is out of range for uint8"},
        {"ITALIC 12", "256", "the field styles has 256, which is out of range for int8"},
        {"a\\x00\\xff", "123456789", "the field name has 9 bytes, but room for only 8"},
        {"<name escaped", "<name null", "the attribute null does not belong"},
        {">1 0 -2.5<", ">1 0 2 3<", "a row of the field matrix has room for only 3 items"},
        {">1 0 -2.5<", ">1, 0<", "the field matrix is \"1,\", but must be a number"},
        {">1 0 -2.5<", "><item>1</item><", "the element <item> does not belong"},
        {"<row>1 0 -2.5</row>", "<item>1</item>", "the element <item> does not belong"},
        {"</matrix>", "<row/></matrix>", "the field matrix has room for only 2 rows"},
        {"<row>1 2</row>", "<row/><row/>", "a row of the field delays has room for only 1 rows"},
        {"</bands>", "<item/></bands>", "the field bands has room for only 2 items"},
        {"initial=\"SAW\"", "initial=\"SQUARE\"", "the field wave has \"SQUARE\""},
        {"initial=\"5\"", "initial=\"65536\"", "the initial value of delays is 65536, which is out of range"},
        {"initial=\"0.1\"", "initial=\"1e39\"", "the initial value of matrix is 1e39, which is out of range"},
        {"uint16\" length=\"2 1 2\" initial=\"5\"", "int64\" initial=\"9007199254740993\"",
         "the initial value of delays has more"},
        {"initial=\"ab\"", "initial=\"abc\"", "the initial text of code is longer than its 2 bytes"},
        {"owns=", "initial=\"1\" owns=", "the attribute initial does not belong"},
        {"unit=", "owns=\"true\" unit=", "the field level holds no references"},
        {"min=\"-60\"", "min=\"1\"", "no number lies between the min and the max"},
        {"min=\"-60\"", "min=\"nan\"", "no number lies between the min and the max"},
        {"Part@1", "Part@1 Thing", "behind is \"Part@1 Thing\""},
        {"\"2 3\"", "\"2 0\"", "length is \"0\""},
        {"\"2 3\"", "\"\"", "the length of the field matrix is empty"},
        {"\"2 3\"", "\"1 1 1 2 3\"", "the field matrix has more lengths than 4"},
        {"length=\"8\"", "length=\"2 4\"", "the field name has more lengths than 1"},
        {"length=\"8\"", "list=\"true\"", "<field> needs the attribute length"},
        {"length=\"2\" struct", "struct", "the field bands is a struct, and so must be a list or have a length"},
        {"<choices name=\"Wave\">", "<choices name=\"Wave\"><choice name=\"OFF\"/>", "Wave has two choices named OFF"},
        {"<choices name=\"Wave\">", "<choices ref=\"1\">", "ref is 1, but no earlier element"},
        {"</choices>", "</choices><choices name=\"More\"/>", "the element <choices> does not belong"},
        {"unit=\"dB\"/>", "><choices name=\"Real\"/></field>", "the element <choices> does not belong"},
        {"\"REST\"", "\"A REST\"", "\"A REST\" cannot name a choice"},
        {"\"REST\"", "\"07\"", "\"07\" cannot name a choice"},
        {"value=\"9\"", "value=\"nine\"", "the value of 7 is \"nine\", but must be a whole number"},
    };
    EACH_CASE (mistake, mistakes)
        assert_refused(replaced(kinds(), mistake->old, mistake->fresh), SHEAF_ERROR_DAMAGED,
                       format("line %u: %s", line_of(kinds(), mistake->old), mistake->cause));
}

static const char *with_field(unsigned format_number, const char *field)
{
    return format("<sheaf format='%u' root='1'><shape label='C'><class name='C' version='1'>"
                  "<module name='M' vendor='v' version='1'/>%s</class></shape><object id='1' shape='C'/></sheaf>",
                  format_number, field);
}

TEST(format_1_has_none_of_it)
{
    static const char *const fields[] = {
        "<field name='f' type='text' length='2'/>",
        "<field name='f' type='int8' length='2 2'/>",
        "<field name='f' type='ref' length='2'/>",
        "<field name='f' type='string' length='2'/>",
        "<field name='f' type='struct' length='2' struct='S'/>",
        "<field name='f' type='int8' title='F'/>",
        "<field name='f' type='int8' unset='true'/>",
        "<field name='f' type='int8'><choices name='E'/></field>",
    };
    EACH_CASE (field, fields) {
        open_bare(with_field(2, *field));
        assert_refused(with_field(1, *field), SHEAF_ERROR_DAMAGED, "line 1: ");
    }
}

TEST(limits_hold)
{
    const char *nested = "<field name='f' type='struct' length='1 1 1 %s' struct='S'>";
    assert_refused(with_field(2, "<field name='f' type='int8' length='65536 65536 65536 65536'/>"), SHEAF_ERROR_LIMIT,
                   "1 GiB");
    assert_refused(with_field(2, format("%s%s", repeated(replaced(nested, "%s", "256"), 8), repeated("</field>", 8))),
                   SHEAF_ERROR_LIMIT, "1 GiB");
    const char *choices = must_run("seq -f '<choice name=\"c%%g\"/>' 4097");
    assert_refused(
        with_field(2, format("<field name='f' type='int32'><choices name='E'>%s</choices></field>", choices)),
        SHEAF_ERROR_LIMIT, "more than 4096 choices");

    const char *deepest = with_field(2, format("%s<field name='f' type='ref' length='1 1 1 1'/>%s",
                                               repeated(replaced(nested, "%s", "1"), 16), repeated("</field>", 16)));
    const char *whole = unmarked_text_of(open_bare(replaced(deepest, "shape='C'/>", "shape='C'><f/></object>")));
    assert_contains(whole, "<item>null</item>");
    assert_string_equal(unmarked_text_of(open_bare(whole)), whole);

    use_runtime((sheaf_options){.limits = {.memory = 100000}});
    const char *wordy =
        with_field(2, format("<field name='f' type='string' length='999' initial='%s'/>", repeated("x", 999)));
    assert_refused(replaced(wordy, "shape='C'/>", "shape='C'><f/></object>"), SHEAF_ERROR_LIMIT, "more memory");
}

TEST(what_an_item_or_an_array_leaves_out_is_initial)
{
    const char *text = with_element(kinds(), "bands", "<bands><item><gain>0</gain><taps><item/></taps></item></bands>");
    const void *root = open_bare(with_element(text, "matrix", "<matrix><row>7</row></matrix>"));
    assert_true(get(root, "bands[0].gain").as.real == 0 && get(root, "bands[1].gain").as.real == 1);
    assert_string_equal(get(root, "bands[0].label").as.string, "band");
    assert_string_equal(get(root, "bands[1].label").as.string, "band");
    assert_int_equal(get(root, "bands[0].taps[0].delays[3]").as.natural, 5);
    assert_contains(unmarked_text_of(root), "<code>ab</code>");
    assert_contains(unmarked_text_of(root), "<row>7 0.1 0.1</row>\n      <row>0.1 0.1 0.1</row>");
}

static size_t field_count(const void *object)
{
    return sheaf_shape_field_count(sheaf_shape_of(object));
}

TEST(what_an_object_leaves_out_stays_absent)
{
    const char *text = replaced(kinds(), "<outputs>", "<outputs><item>2</item><item>3</item><item>4</item>");
    text = replaced(
        text, "</sheaf>",
        "<object id='2' shape='Synth'/>"
        "<object id='3' "
        "shape='Synth'><outputs><item>2</item></outputs><inputs><row/><row><item>4</item></row></inputs></object>"
        "<object id='4' shape='Synth'><inputs/><outputs/></object></sheaf>");
    const void *typed = open_bare(text);
    const void *roots[] = {typed, through_folder(typed), open_bare(unmarked_text_of(typed))};
    EACH_CASE (root, roots) {
        const void *second = get(*root, "outputs[0]").as.object, *third = get(*root, "outputs[1]").as.object;
        const void *fourth = get(*root, "outputs[2]").as.object;
        assert_int_equal(sheaf_doc_count(sheaf_doc_of(*root)), 4);
        assert_true(field_count(*root) == 9 && field_count(second) == 0 && field_count(third) == 2);
        assert_ptr_equal(sheaf_shape_of(third), sheaf_shape_of(fourth));
        assert_ptr_equal(get(third, "outputs[0]").as.object, second);
        assert_ptr_equal(get(third, "inputs[2]").as.object, fourth);
        assert_ptr_equal(sheaf_doc_find(sheaf_doc_of(*root), 3), third);
    }
}

TEST(the_module_supplies_what_is_absent_except_in_format_1)
{
    build_module("modules/M.so", SOURCE(SHEAF_MODULE(M, .version = "1", .vendor = "v"); typedef struct C { int32_t f; } C;
                                        static bool start(void *self, sheaf_error **error) {
                                            ((C *)self)->f = 20;
                                            return true;
                                        } SHEAF_CLASS(C, .init = start);
                                        SHEAF_FIELD(C, f);));
    use_runtime((sheaf_options){0});
    for (unsigned number = 1; number <= 2; number++) {
        const char *text = with_field(number, "<field name='f' type='int32'/>");
        assert_int_equal(*(int32_t *)open_text(text), number == 1 ? 0 : 20);
        through_folder(open_bare(text));
        assert_int_equal(*(int32_t *)open_path("folder", 0), number == 1 ? 0 : 20);
    }
}

TEST(only_new_sets_of_absent_fields_count_towards_the_limit)
{
    const char *alike = must_run("seq -f '<object id=\"%%g\" shape=\"Synth\"><level>1</level></object>' 2 500");
    const char *unlike = "<object id='2' shape='Synth'/><object id='3' shape='Synth'><steps/></object>"
                         "<object id='4' shape='Synth'><name/></object><object id='5' shape='Synth'><bands/></object>";
    use_runtime((sheaf_options){.limits = {.manifest = 3000}});
    open_bare(replaced(kinds(), "</sheaf>", format("%s</sheaf>", alike)));
    assert_refused(replaced(kinds(), "</sheaf>", format("%s</sheaf>", unlike)), SHEAF_ERROR_LIMIT,
                   "the description of the classes");
}

static const char *shape_in(const char *text)
{
    const char *start = strstr(text, "  <shape");
    return format("%.*s", (int)(strstr(text, "  <object") - start), start);
}

TEST(of_two_declarations_of_a_label_the_newer_module_counts)
{
    const char *text = with_element(kinds(), "matrix", "<matrix/>"), *older = shape_in(text);
    const char *newer = replaced(replaced(older, "1.2.0", "1.10.0"), "initial=\"0.1\"", "initial=\"4\"");
    const char *const merged[] = {
        replaced(text, older, format("%s%s", older, newer)),
        replaced(text, older, format("%s%s", newer, older)),
        replaced(text, "</sheaf>", format("%s</sheaf>", newer)),
    };
    EACH_CASE (one, merged) {
        const void *root = open_bare(*one);
        assert_string_equal(sheaf_shape_provider(sheaf_shape_of(root), 0)->version, "1.10.0");
        assert_true(get(root, "matrix[0]").as.real == 4);
        assert_ptr_equal(get(root, "bands[0].to").as.object, root);
        assert_int_equal(sheaf_doc_count(sheaf_doc_of(root)), 1);
        assert_lacks(unmarked_text_of(root), "1.2.0");
    }
}

/* Beside the shape of kinds.xml, one of a subclass whose ancestor is that, but for one change. */
static const char *manifest_with_heir(const char *old, const char *fresh)
{
    const char *heir = replaced(replaced(shape_in(kinds()), old, fresh), "\"Synth\"", "\"Heir\"");
    heir = replaced(heir, "</class>",
                    "</class><class name='Heir' version='1'><module name='M' vendor='v' version='1'/></class>");
    const char *object =
        replaced(replaced(strstr(kinds(), "  <object"), "id=\"1\"", "id=\"2\""), "\"Synth\"", "\"Heir\"");
    const char *text = replaced(replaced(kinds(), "<to>1<", "<to>2<"), "</sheaf>", format("%s%s", heir, object));
    const char *before = without_labels(unmarked_text_of(through_folder(open_bare(text))));
    const char *manifest = read_file("folder/manifest.xml", NULL);
    assert_contains(before, fresh);
    assert_contains(before, old);
    through_folder(open_path("folder", SHEAF_OPEN_NO_MODULES));
    assert_string_equal(read_file("folder/manifest.xml", NULL), manifest);
    return manifest;
}

TEST(the_manifest_shares_only_what_is_alike)
{
    static const struct {
        const char *old, *fresh;
    } changes[] = {
        {"unit=\"dB\"", "unit=\"Hz\""},
        {"initial=\"1\"", "initial=\"nan\""},
        {"title=\"Saw\"", "title=\"Ramp\""},
        {"name=\"Step\"", "name=\"Beat\""},
        {"Part@1", "Part@2"},
        {"<field name=\"gain\" type=\"float\" initial=\"1\"/>\n        <field name=\"to\" type=\"ref\"/>",
         "<field name=\"to\" type=\"ref\"/>\n        <field name=\"gain\" type=\"float\" initial=\"1\"/>"},
    };
    assert_contains(manifest_with_heir("dB", "dB"), "<class ref=\"1\"/>");
    EACH_CASE (change, changes) {
        const char *manifest = manifest_with_heir(change->old, change->fresh);
        assert_lacks(manifest, "<class ref=");
        assert_contains(manifest, "<choices ref=\"3\"/>");
    }
}

TEST(objects_are_not_read_with_other_dimensions)
{
    sheaf_error *error = NULL;
    through_folder(open_bare(kinds()));
    write_text("folder/manifest.xml", replaced(read_file("folder/manifest.xml", NULL), "\"2 3\"", "\"3 2\""));
    assert_fails(sheaf_doc_open(runtime, "folder", NULL, SHEAF_OPEN_NO_MODULES, &error), SHEAF_ERROR_DAMAGED,
                 "from different saves");
}

TEST(arrays_of_structs_span_batches)
{
    const char *text =
        with_field(2, "<field name='f' type='struct' length='3' struct='S'><field name='n' type='int32'/>"
                      "<field name='to' type='ref' length='2'/></field>");
    const char *objects = must_run(
        "seq 2500 | awk '{ print \"<object id=\\047\" $1 \"\\047 shape=\\047C\\047><f><item/><item/><item><n>\" $1 "
        "\"</n><to><item>1</item><item>\" $1 %% 2500 + 1 \"</item></to></item></f></object>\" }'");
    const void *root = through_folder(open_bare(replaced(text, "<object id='1' shape='C'/>", objects))), *object = root;
    for (int64_t i = 1; i <= 2500; i++, object = get(object, "f[2].to[1]").as.object) {
        assert_true(get(object, "f[2].n").as.integer == i && get(object, "f[1].n").as.integer == 0);
        assert_ptr_equal(get(object, "f[2].to[0]").as.object, root);
    }
}

TEST(a_class_name_twice_in_an_ancestry_gives_its_fields_to_the_first)
{
    const char *text = with_field(2, "</class><class name='C' version='2'><module name='N' vendor='v' version='1'/>"
                                     "<field name='f' type='int8'/>");
    text = unmarked_text_of(through_folder(open_bare(replaced(text, "shape='C'/>", "shape='C'><f>5</f></object>"))));
    assert_true(line_of(text, "name=\"f\"") < line_of(text, "name=\"N\""));
    assert_contains(text, "<f>5</f>");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEXT_TEST(every_kind_comes_back_from_every_form),
        TEXT_TEST(values_have_one_spelling_each),
        TEXT_TEST(each_mistake_gets_its_line_and_cause),
        TEXT_TEST(format_1_has_none_of_it),
        TEXT_TEST(limits_hold),
        TEXT_TEST(what_an_item_or_an_array_leaves_out_is_initial),
        TEXT_TEST(what_an_object_leaves_out_stays_absent),
        TEXT_TEST(the_module_supplies_what_is_absent_except_in_format_1),
        TEXT_TEST(only_new_sets_of_absent_fields_count_towards_the_limit),
        TEXT_TEST(of_two_declarations_of_a_label_the_newer_module_counts),
        TEXT_TEST(the_manifest_shares_only_what_is_alike),
        TEXT_TEST(objects_are_not_read_with_other_dimensions),
        TEXT_TEST(arrays_of_structs_span_batches),
        TEXT_TEST(a_class_name_twice_in_an_ancestry_gives_its_fields_to_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
