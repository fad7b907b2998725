/* Texts with mistakes. */
#include "tests/recovery/model.h"

#include <stdlib.h>

#define SHAPES                                                                                                         \
    "<shape label='P'><class name='Part' version='1'><module name='M' vendor='v' version='1'/>"                        \
    "<field name='mass' type='double'/><field name='next' type='ref' list='true'/><field name='shape' type='string'/>" \
    "</class></shape>\n"
#define PART(id, mass, next) \
    "<object id='" #id "' shape='P'><mass>" mass "</mass><next>" next "</next><shape>s</shape></object>\n"

/* The objects of the recovered text, without blanks, comments and labels. */
static const char *recovered(unsigned number, const char *body, const char **output)
{
    write_text("doc", format("<sheaf format='%u' root='1'>\n" SHAPES "%s</sheaf>\n", number, body));
    outcome result = run("rm -f out.xml; sheaf recover doc -o out.xml");
    if (result.status != 1)
        fail_msg("the status is %d: %s", result.status, result.output);
    *output = result.output;
    return must_run("sed -n '/<object /,/<\\/object>/p' out.xml | sed 's/<!--.*-->//; / shape=/d' | tr -d ' \\n\"'");
}

TEST(a_field_that_cannot_be_read_is_absent_in_either_format)
{
    const char *output;
    for (unsigned number = 1; number <= 2; number++) {
        assert_string_equal(recovered(number, PART(1, "heavy", "<item>1</item>"), &output),
                            "<objectid=1<next><item>1</item></next><shape>s</shape></object>");
        assert_contains(output, "Part #1 is without its field mass.");
        assert_string_equal(recovered(number, PART(1, "2", "<item>1</item><iten>1</iten>"), &output),
                            "<objectid=1<mass>2</mass><shape>s</shape></object>");
    }
}

TEST(a_reference_that_leads_nowhere_is_null_and_listed)
{
    const char *output;
    assert_contains(recovered(2, PART(1, "2", "<item>9</item><item>x</item><item>1</item>"), &output),
                    "<next><item>null</item><item>null</item><item>1</item></next>");
    assert_contains(output, "At line 3: the field next refers to 9, but no object has that id.");
    assert_contains(output, "In the field next of Part #1, 2 references");
}

TEST(broken_xml_costs_the_rest_of_one_object)
{
    const char *output, *objects = recovered(2,
                                             PART(1, "1", "<item>2</item>") PART(2, "2", "<item>3</itm>")
                                                 PART(3, "3", "") "<!-- " PART(4, "4", "") "-->",
                                             &output);
    assert_contains(objects,
                    "<objectid=2<mass>2</mass></object><objectid=3<next></next><shape>s</shape><mass>3</mass>");
    assert_lacks(objects, "id=4");
    assert_contains(output, "At line 4: not well-formed XML");
    assert_contains(output, "keeps 1 object that the root does not reach");
}

TEST(the_fields_of_two_objects_that_ran_together_are_not_mixed)
{
    const char *output;
    assert_string_equal(
        recovered(2, "<object id='1' shape='P'><mass>1</mass><mass>2</mass><shape>two</shape></object>", &output),
        "<objectid=1<mass>1</mass></object>");
}

TEST(a_lost_shape_or_a_second_use_of_an_id_costs_those_objects)
{
    const char *output,
        *objects = recovered(2,
                             "<shape label='Q'><class name='Q'/></shape>\n" PART(
                                 1, "1", "<item>2</item>") "<object id='2' shape='Q'/>\n" PART(1, "7", ""),
                             &output);
    assert_string_equal(objects, "<objectid=1<mass>1</mass><next><item>null</item></next><shape>s</shape></object>");
    assert_contains(output, "no shape has the label Q");
    assert_contains(output, "the id 1 is already");
}

TEST(a_conflict_keeps_the_first_side_and_the_new_objects_of_both)
{
    const char *output,
        *objects =
            recovered(2,
                      "<object id='1' shape='P'>\n<<<<<<< HEAD\n<mass>1</mass><next><item>2</item></next></object>\n"
                      "<object id='2' shape='P'><mass>2</mass>\n||||||| base\n<mass>0</mass>\n=======\n"
                      "<mass>5</mass><next><item>3</item></next></object>\n<object id='3' "
                      "shape='P'><mass>3</mass>\n>>>>>>> other\n"
                      "<shape>s</shape></object>\n",
                      &output);
    assert_contains(
        objects,
        "<objectid=1<mass>1</mass><next><item>2</item></next></object>"
        "<objectid=2<shape>s</shape><mass>2</mass></object><objectid=3<shape>s</shape><mass>3</mass></object>");
    assert_contains(output, "At line 4 is a conflict from a merge.");
}

TEST(a_declaration_of_any_length_gives_the_encoding_of_every_piece)
{
    write_text("doc", format("<?xml version='1.0'\n%*s encoding='ISO-8859-1'?><sheaf format='2' root='1'>\n" SHAPES
                             "<object id='1' shape='P'><mass>x</mass><shape>caf\xE9</shape></object></sheaf>",
                             5000, ""));
    assert_contains(run("sheaf recover doc -o out.xml; cat out.xml").output, "<shape>caf\xC3\xA9</shape>");
}

TEST(an_error_tells_all_mistakes_up_to_a_limit)
{
    const char *body = "";
    for (int id = 1; id <= 25; id++)
        body = format("%s<object id='%d' shape='P'><mass>x</mass></object>\n", body, id);
    write_text("doc", format("<sheaf format='2' root='1'>\n" SHAPES "%s</sheaf>\n", body));
    const char *output = run("sheaf dump doc").output;
    assert_contains(output, "it has 25 mistakes:\n  line 3: the field mass");
    assert_contains(output, "\n  line 22: the field mass");
    assert_contains(output, "\n  and 5 more\nMend them, or else `sheaf recover`");
}

/* Whatever values it has are true; a field may be absent. */
static size_t check_recovered_text(sheaf_doc *sound, const char *bytes, size_t size)
{
    static const char *const paths[] = {"serial", "name", "marks[0]", "marks[1]", "link"};
    sheaf_doc *doc =
        sheaf_doc_open_memory(runtime, bytes, size, NULL, SHEAF_OPEN_RECOVER | SHEAF_OPEN_NO_MODULES, NULL);
    size_t whole = 0;
    for (void *object = NULL; doc && (object = sheaf_doc_next(doc, object));) {
        if (object == sheaf_doc_lost_and_found(doc))
            continue;
        const void *original = sheaf_doc_find(sound, sheaf_id(object));
        assert_non_null(original);
        EACH_OF(path, paths)
        {
            sheaf_value found, saved;
            if (!sheaf_get(object, *path, &found, NULL))
                continue;
            assert_ok(sheaf_get(original, *path, &saved, &error));
            if (found.type == SHEAF_TYPE_STRING)
                assert_string_equal(found.as.string, saved.as.string);
            else if (found.type == SHEAF_TYPE_REF)
                assert_true(!found.as.object || sheaf_id(found.as.object) == sheaf_id(saved.as.object));
            else
                assert_int_equal(found.as.integer, saved.as.integer);
            whole += path == paths;
        }
    }
    assert_true(!doc || count_losses(doc) > 0);
    sheaf_doc_close(doc);
    return whole;
}

TEST(every_cut_and_every_run_of_zeros_gives_only_true_values)
{
    save_and_close(model_build(&(model){.count = 8}), "doc", SHEAF_SAVE_TEXT);
    sheaf_runtime_unref(runtime);
    assert_ok(runtime = sheaf_runtime_new(&(sheaf_options){0}, &error)); /* no class gives an absent field a default */
    sheaf_doc *sound = sheaf_doc_open(runtime, "doc", NULL, SHEAF_OPEN_NO_MODULES, &error);
    size_t size;
    const char *bytes = read_file("doc", &size);
    char *copy = malloc(size);
    size_t first = offset_of(bytes, size, 0, "<object id=\"2\"");
    for (size_t i = 0; i + 2 < size; i++) {
        check_recovered_text(sound, bytes, i);
        memset((char *)memcpy(copy, bytes, size) + i, 0, i + 30 < size ? 30 : 1);
        size_t whole = check_recovered_text(sound, copy, size);
        assert_true(i < first || whole >= 6);
    }
    free(copy);
    sheaf_doc_close(sound);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODEL_TEST(a_field_that_cannot_be_read_is_absent_in_either_format),
        MODEL_TEST(a_reference_that_leads_nowhere_is_null_and_listed),
        MODEL_TEST(broken_xml_costs_the_rest_of_one_object),
        MODEL_TEST(the_fields_of_two_objects_that_ran_together_are_not_mixed),
        MODEL_TEST(a_lost_shape_or_a_second_use_of_an_id_costs_those_objects),
        MODEL_TEST(a_conflict_keeps_the_first_side_and_the_new_objects_of_both),
        MODEL_TEST(a_declaration_of_any_length_gives_the_encoding_of_every_piece),
        MODEL_TEST(an_error_tells_all_mistakes_up_to_a_limit),
        MODEL_TEST(every_cut_and_every_run_of_zeros_gives_only_true_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
