/* What an object requires is listed, answered by the host or a module, and kept by those who know nothing of it. */
#include "tests/needs/project.h"

#include <string.h>

/* An Effect wraps a foreign plug-in, which is a file in "ladspa". */
static void save_rack(void)
{
    build_module("m/Wrapper.so",
                 "#include <sheaf/sheaf.h>\n#include <string.h>\n#include <unistd.h>\n" SOURCE(
                     SHEAF_MODULE(Wrapper, .version = "1.0.0", .vendor = "x.example");
                     typedef struct Effect { sheaf_requirement *plugin; } Effect;
                     SHEAF_CLASS(Effect); SHEAF_REF(Effect, plugin, sheaf_requirement);
                     static sheaf_need_state answer(const sheaf_need *need, sheaf_error **reason) {
                         if (strcmp(need->name, "ladspa:valve") != 0)
                             return SHEAF_NEED_UNCHECKED;
                         if (access("ladspa/valve", R_OK) == 0)
                             return SHEAF_NEED_MET;
                         sheaf_fail(reason, "ladspa/valve is not there");
                         return SHEAF_NEED_UNMET;
                     }
                     SHEAF_IMPLEMENTS(Effect, sheaf_answerer, .answer = answer);));
    sheaf_doc *doc = new_project(NULL);
    for (int i = 0; i < 2; i++) {
        sheaf_requirement **effect = hold(doc, sheaf_new(doc, "Effect", NULL));
        *effect = sheaf_requirement_new(doc, "ladspa:valve", "https://x.example/valve", NULL);
    }
    hold(doc, sheaf_requirement_new(doc, "font:Serif", NULL, NULL));
    save_project(doc, "rack", 0);
    sheaf_doc_close(doc);
}

static sheaf_need_state state_of(const sheaf_doc *doc, size_t index)
{
    return sheaf_report_need_at(sheaf_doc_report(doc), index)->state;
}

TEST(a_module_answers)
{
    save_rack();
    assert_string_equal(stored_needs("rack"), "font:Serif ladspa:valve ");
    sheaf_doc *doc = open_project("rack", 0, NULL);
    assert_true(sheaf_report_ok(sheaf_doc_report(doc)));
    assert_contains(report_of(doc), "It requires ladspa:valve, which is not available: ladspa/valve is not there. "
                                    "Install it from https://x.example/valve.");
    assert_contains(report_of(doc), "It requires font:Serif, which was not checked");
    write_text("ladspa/valve", "");
    assert_true(sheaf_doc_refresh(doc, NULL, NULL, NULL));
    assert_int_equal(state_of(doc, 1), SHEAF_NEED_MET);
    assert_lacks(report_of(doc), "valve");
    sheaf_doc_close(doc);
}

static sheaf_need_state answer_fonts(void *context, const sheaf_need *requirement, sheaf_error **reason)
{
    (void)context, (void)reason;
    return strncmp(requirement->name, "font:", 5) == 0 ? SHEAF_NEED_MET : SHEAF_NEED_UNMET;
}

TEST(the_host_answers_also_without_opening)
{
    sheaf_error *error = NULL;
    save_rack();
    write_text("ladspa/valve", "");
    sheaf_doc *doc = open_project("rack", 0, &(sheaf_options){.answer = answer_fonts});
    assert_int_equal(state_of(doc, 0), SHEAF_NEED_MET);
    assert_int_equal(state_of(doc, 1), SHEAF_NEED_MET);

    sheaf_runtime *runtime = sheaf_doc_runtime(doc);
    sheaf_manifest *manifest = sheaf_manifest_read(runtime, "rack", NULL);
    sheaf_catalog *catalog = sheaf_runtime_catalog(runtime, NULL);
    sheaf_report *report;
    assert_ok(report = sheaf_catalog_check(catalog, manifest, "rack", 0, &error));
    assert_int_equal(sheaf_report_need_at(report, 0)->state, SHEAF_NEED_UNCHECKED);
    assert_ok(sheaf_report_examine_needs(report, runtime, "rack", NULL, &error));
    assert_int_equal(sheaf_report_need_at(report, 0)->state, SHEAF_NEED_MET);
    assert_int_equal(sheaf_findings_at(sheaf_report_findings(report), 0)->kind, SHEAF_FINDING_UNMET);
    sheaf_report_free(report);
    sheaf_catalog_unref(catalog);
    sheaf_manifest_free(manifest);
    sheaf_doc_close(doc);
}

TEST(the_report_lists_each_kind_with_its_state)
{
    save_rack();
    build_parts();
    save_library("library", 7, 0);
    write_text("here", "");
    sheaf_doc *doc = open_project("rack", 0, NULL), *library = open_project("library", 0, NULL);
    hold(doc, sheaf_link_to_object(doc, held(library, 0), 0, NULL));
    hold(doc, sheaf_link_to_file(doc, "here", NULL));
    hold(doc, sheaf_link_to_file(doc, "gone", NULL));
    assert_true(sheaf_doc_refresh(doc, NULL, NULL, NULL));
    const char *list = "";
    const sheaf_need *need;
    for (size_t i = 0; (need = sheaf_report_need_at(sheaf_doc_report(doc), i)); i++)
        list = format("%s%s %s %s\n", list, sheaf_need_kind_name(need->kind), need->name,
                      sheaf_need_state_name(need->state));
    assert_string_equal(list, "file gone unmet\nfile here met\ndocument library unchecked\n"
                              "requirement font:Serif unchecked\nrequirement ladspa:valve unmet\n");
    sheaf_doc_close(library);
    sheaf_doc_close(doc);
}

TEST(someone_without_the_module_keeps_them)
{
    save_rack();
    must_run("mv m away");
    sheaf_doc *doc = open_project("rack", SHEAF_OPEN_PARTIAL, NULL);
    assert_int_equal(state_of(doc, 1), SHEAF_NEED_UNCHECKED);
    save_project(doc, "again", 0);
    must_run("cmp rack again");

    sheaf_doc *other = new_project(NULL);
    void *effect = held(doc, 0);
    sheaf_copies *copies = sheaf_copy(other, &(sheaf_selection){&effect, .count = 1}, NULL);
    hold(other, sheaf_copies_object(copies, 0));
    sheaf_copies_free(copies);
    save_project(other, "pasted", SHEAF_SAVE_TEXT);
    assert_string_equal(stored_needs("pasted"), "ladspa:valve ");
    sheaf_doc_close(other);

    ((sheaf_array *)sheaf_doc_root(doc))->objects.count = 0;
    save_project(doc, "emptied", 0);
    assert_string_equal(stored_needs("emptied"), "");
    sheaf_doc_close(doc);
}

TEST(the_commands_name_them)
{
    save_rack();
    assert_contains(must_run("sheaf check -M m rack"), "It requires ladspa:valve from https://x.example/valve, which");
    outcome loaded = run("sheaf check --load -M m rack");
    assert_int_equal(loaded.status, 1);
    assert_contains(loaded.output, "ladspa/valve is not there. Install it from https://x.example/valve.");
    assert_contains(loaded.output, "It was opened.");
    write_text("ladspa/valve", "");
    assert_lacks(must_run("sheaf check --load -M m rack"), "valve");
    assert_contains(must_run("sheaf info rack"), "https://x.example/valve");
    assert_contains(must_run("sheaf graph -M m rack"), "ladspa:valve\\nhttps://x.example/valve\\nunchecked");
    assert_contains(must_run("sheaf gather -M m rack -o out"),
                    "rack also requires ladspa:valve, from https://x.example");
    assert_string_equal(must_run("ls out"), "Wrapper.so\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_module_answers),
        SCRATCH_TEST(the_host_answers_also_without_opening),
        SCRATCH_TEST(the_report_lists_each_kind_with_its_state),
        SCRATCH_TEST(someone_without_the_module_keeps_them),
        SCRATCH_TEST(the_commands_name_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
