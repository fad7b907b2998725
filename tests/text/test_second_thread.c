/* A large text is tokenized on the second thread, which changes nothing but the time. */
#include "tests/text/fixture.h"

enum {
    CHILDREN = 1500 /* about a megabyte */
};

static const char *large_text(void)
{
    Item *root = new_sample();
    for (int i = 0; i < CHILDREN; i++)
        add_child(root, format("child <%d> \xc3\xa9", i))->mass = i / 7.0;
    add_child(root, repeated("longer than a batch ", 30000));
    const char *text = text_of(root);
    assert_true(strlen(text) > 1000000);
    return text;
}

/* The text that it saves again, or the error. */
static const char *outcome_of(const char *text, bool no_threads)
{
    sheaf_error *error = NULL;
    sheaf_runtime *own = sheaf_runtime_new(&(sheaf_options){.no_threads = no_threads}, &error);
    assert_ok(own);
    sheaf_doc *doc = sheaf_doc_open_memory(own, text, strlen(text), NULL, SHEAF_OPEN_NO_MODULES, &error);
    const char *result = doc ? text_of(sheaf_doc_root(doc))
                             : format("error %d: %s", (int)sheaf_error_code(error), sheaf_error_message(error));
    sheaf_error_free(error);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(own);
    return result;
}

TEST(a_large_text_comes_back_the_same)
{
    const char *text = large_text();
    assert_true(strcmp(outcome_of(text, false), text) == 0);
    assert_true(strcmp(outcome_of(text, true), text) == 0);
}

TEST(mistakes_are_told_in_the_same_words_with_their_lines)
{
    const char *text = large_text();
    const char *const mistakes[] = {"<mess/>", "<name a='1' b='2'/>", "<a></b>",           "\xff",
                                    "&what;",  "<<<<<<< HEAD",        "<x:y xmlns:x='z'/>"};
    const char *const places[] = {"<name>child &lt;1&gt;", "<name>child &lt;1400&gt;"};
    EACH_CASE (place, places) {
        EACH_CASE (mistake, mistakes) {
            const char *changed = replaced(text, *place, format("%s%s", *mistake, *place));
            const char *result = outcome_of(changed, false);
            assert_string_equal(result, outcome_of(changed, true));
            assert_non_null(strstr(result, format("line %u:", line_of(text, *place))));
        }
    }
    const char *cut = format("%.900000s", text);
    assert_string_equal(outcome_of(cut, false), outcome_of(cut, true));
}

TEST(a_lack_of_memory_on_either_thread_is_an_error)
{
    static counting_allocator counter;
    const char *text = large_text();
    use_runtime((sheaf_options){.allocator = counting(&counter)});
    for (long turn = 1; counter.calls >= counter.fail_at; turn += 1 + turn / 20) {
        counter.fail_at = counter.calls + turn;
        sheaf_error *error = NULL;
        sheaf_doc *doc = sheaf_doc_open_memory(runtime, text, strlen(text), NULL, SHEAF_OPEN_NO_MODULES, &error);
        if (doc)
            assert_true(sheaf_doc_count(doc) > CHILDREN);
        else
            assert_fails(false, SHEAF_ERROR_MEMORY, "memory");
        sheaf_doc_close(doc);
    }
    use_runtime((sheaf_options){0});
    assert_int_equal(counter.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEXT_TEST(a_large_text_comes_back_the_same),
        TEXT_TEST(mistakes_are_told_in_the_same_words_with_their_lines),
        TEXT_TEST(a_lack_of_memory_on_either_thread_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
