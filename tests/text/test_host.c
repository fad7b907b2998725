/* The process around the XML code: its locale, its own use of libxml2, its memory and its output. */
#include "tests/text/fixture.h"

#include <libxml/globals.h>
#include <libxml/parser.h>
#include <libxml/xmlerror.h>

#include <locale.h>
#include <stdlib.h>

TEST(the_locale_has_no_effect_and_is_left_alone)
{
    static const char *const locales[] = {"de_DE", "tr_TR"};
    Item *root = new_sample();
    const char *text = text_of(root);
    char *folder = realpath(".", NULL);
    assert_int_equal(setenv("LOCPATH", folder, 1), 0);
    free(folder);
    EACH_CASE (name, locales) {
        must_run("localedef -i %s -f ISO-8859-9 ./%s", *name, *name);
        assert_non_null(setlocale(LC_ALL, *name));
        assert_string_equal(text_of(root), text);
        assert_same_objects(root, open_text(text));
        assert_true(((Item *)open_text(replaced(text, ">2.5<", ">INF<")))->mass > 1e308);
        assert_refused(replaced(text, ">2.5<", ">2,5<"), SHEAF_ERROR_DAMAGED, "must be a number");
        assert_false(sheaf_set_from_text(root, "mass", "2,5", NULL));
        assert_true(sheaf_set_from_text(root, "mass", "0.25e1", NULL));
        char *shown = sheaf_get_as_text(root, "mass", NULL);
        assert_string_equal(shown, "2.5");
        sheaf_free(shown);
        assert_string_equal(format("%.1f", 1.5), "1,5");
    }
    assert_non_null(setlocale(LC_ALL, "C"));
}

static void count_message(void *count, const char *pattern, ...)
{
    (void)pattern;
    ++*(int *)count;
}

#if LIBXML_VERSION >= 21200
static void count_error(void *count, const xmlError *error)
#else
static void count_error(void *count, xmlError *error)
#endif
{
    (void)error;
    ++*(int *)count;
}

/* Hosts still use these settings, though libxml2 now advises against them. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

TEST(the_settings_of_libxml2_have_no_effect_and_are_left_alone)
{
    Item *root = new_sample();
    const char *text = text_of(root);
    write_text("outside.txt", "outside");
    int heard = 0;
    xmlSubstituteEntitiesDefault(1);
    xmlKeepBlanksDefault(0);
    xmlPedanticParserDefault(1);
    xmlLoadExtDtdDefaultValue = XML_DETECT_IDS | XML_COMPLETE_ATTRS;
    xmlDoValidityCheckingDefaultValue = 1;
    xmlSetStructuredErrorFunc(&heard, count_error);
    xmlSetGenericErrorFunc(&heard, count_message);

    assert_same_objects(root, open_text(text));
    assert_string_equal(((Item *)open_text(replaced(text, ">first<", ">  <")))->peer->name, "  ");
    const char *entity = replaced(text, ">first<", ">&outside;<");
    assert_refused(entity, SHEAF_ERROR_DAMAGED, "outside");
    assert_refused(replaced(entity, "<sheaf ", "<!DOCTYPE sheaf [<!ENTITY outside SYSTEM 'outside.txt'>]><sheaf "),
                   SHEAF_ERROR_DAMAGED, "DOCTYPE");
    assert_refused(replaced(replaced(text, "UTF-8", "EUC-JP"), "first", "\xff\xff"), SHEAF_ERROR_DAMAGED, "encoding");
    assert_refused(replaced(text, "UTF-8", "no-such"), SHEAF_ERROR_DAMAGED, "no-such");
    assert_int_equal(heard, 0);

    assert_true(xmlStructuredError == count_error && xmlStructuredErrorContext == &heard);
    assert_true(xmlGenericError == count_message && xmlGenericErrorContext == &heard);
    assert_int_equal(xmlSubstituteEntitiesDefault(0), 1);
    assert_int_equal(xmlKeepBlanksDefault(1), 0);
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlSetGenericErrorFunc(NULL, NULL);
}

TEST(a_flood_of_attributes_is_refused)
{
    const char *flood = format("<object%s ", must_run("seq -f ' a%%g=\"\"' 50000"));
    /* An older libxml2 would need quadratic time for the tag, and is stopped in the middle of it. */
    assert_refused(replaced(text_of(new_root()), "<object ", flood),
                   LIBXML_VERSION < 21200 ? SHEAF_ERROR_LIMIT : SHEAF_ERROR_DAMAGED, "attribute");
}

/* Under the leak sanitizer, this also shows that nothing is left behind. */
TEST(nothing_is_printed_and_the_library_unloads)
{
    save(new_sample(), "good.xml", SHEAF_SAVE_TEXT);
    must_run("sed 's/UTF-8/EUC-JP/; s/first/\\xff\\xff/' good.xml >encoding.xml; head -c 900 good.xml >cut.xml");
    write_text(
        "visit.c",
        "#include <dlfcn.h>\n#include <sheaf/sheaf.h>\n#define CALL(f) ((__typeof__(f) *)dlsym(lib, #f))\n" SOURCE(
            int main(int argc, char **argv) {
                for (int i = 2; i < argc; i++) {
                    void *lib = dlopen(argv[1], RTLD_NOW);
                    sheaf_runtime *runtime = CALL(sheaf_runtime_new_sized)(NULL, 0, NULL);
                    sheaf_doc *doc =
                        CALL(sheaf_doc_open_path_for)(NULL, runtime, argv[i], NULL, SHEAF_OPEN_NO_MODULES, NULL);
                    CALL(sheaf_doc_close)(doc);
                    CALL(sheaf_runtime_unref)(runtime);
                    if (!doc != (i > 2) || dlclose(lib) || dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD))
                        return i;
                }
            }));
    must_run("%s %s -I'%s/include' visit.c -o visit -ldl", TEST_CC, TEST_LDFLAGS, SOURCE_DIR);
    assert_string_equal(must_run("./visit '%s/.libs/libsheaf.so' good.xml encoding.xml cut.xml", BUILD_DIR), "");
}

static bool open_edit_and_save(const char *text, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_open_memory(runtime, text, strlen(text), NULL, 0, error);
    Item *root = doc ? sheaf_doc_root(doc) : NULL;
    size_t size;
    void *bytes = NULL;
    if (root && (root->peer->any = sheaf_array_new(doc, error)))
        bytes = sheaf_doc_save_memory(doc, &size, 0, error);
    bool saved = bytes;
    free(bytes);
    sheaf_doc_close(doc);
    return saved;
}

TEST(every_failed_allocation_is_an_error_and_leaks_nothing)
{
    static counting_allocator counter;
    const char *text = replaced(text_of(new_sample()), "</sheaf>", "<file name='a'>YQ==</file></sheaf>");
    use_runtime((sheaf_options){.allocator = counting(&counter)});
    sheaf_error *error = NULL;
    assert_ok(open_edit_and_save(text, &error));
    for (long turn = 1; counter.calls >= counter.fail_at; turn++) {
        counter.fail_at = counter.calls + turn;
        if (!open_edit_and_save(text, &error))
            assert_fails(false, SHEAF_ERROR_MEMORY, "memory");
    }
    use_runtime((sheaf_options){0});
    assert_int_equal(counter.live, 0);
}

static bool stop_halfway(void *context, double fraction)
{
    *(double *)context = fraction;
    return fraction < 0.5;
}

TEST(opening_and_saving_can_be_cancelled_midway)
{
    Item *root = new_root();
    for (int i = 0; i < 3000; i++)
        add_child(root, "child");
    save(root, "many.xml", SHEAF_SAVE_TEXT);
    sheaf_error *error = NULL;
    double opened = 0, saved = 0;
    sheaf_open_options opening = {.path = "many.xml", .progress = stop_halfway, .context = &opened};
    assert_fails(sheaf_doc_open_with(runtime, &opening, &error), SHEAF_ERROR_CANCELLED, "");
    sheaf_save_options saving = {
        .path = "x.xml", .flags = SHEAF_SAVE_TEXT, .progress = stop_halfway, .context = &saved};
    assert_fails(sheaf_doc_save_with(sheaf_doc_of(root), &saving, &error), SHEAF_ERROR_CANCELLED, "");
    assert_true(opened < 0.75 && saved < 0.75);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEXT_TEST(the_locale_has_no_effect_and_is_left_alone),
        TEXT_TEST(the_settings_of_libxml2_have_no_effect_and_are_left_alone),
        TEXT_TEST(a_flood_of_attributes_is_refused),
        TEXT_TEST(nothing_is_printed_and_the_library_unloads),
        TEXT_TEST(every_failed_allocation_is_an_error_and_leaks_nothing),
        TEXT_TEST(opening_and_saving_can_be_cancelled_midway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
