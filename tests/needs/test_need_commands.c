/* What check, graph and gather make of links, and what they leave untouched. */
#include "tests/needs/project.h"

/* With the path as a stranger might have written it. */
static void write_song(const char *link_path)
{
    write_text("project/song",
               format("<sheaf format='2' root='1'><shape label='l'><class name='sheaf_link' version='1'>"
                      "<module name='Sheaf' vendor='sheaf' version='1.0.0'/><field name='path' type='string'/>"
                      "<field name='target' type='string'/></class></shape>"
                      "<object id='1' shape='l'><path escaped='true'>%s</path></object></sheaf>",
                      link_path));
}

TEST(nothing_outside_the_folder_is_told_or_copied)
{
    write_text("private/key", "secret");
    write_text("project-2/key", "secret");
    must_run("mkdir project && ln -s ../private project/way && ln -s ../private/none project/dangling");
    const char *paths[] = {"../private/key",   "../private/none",
                           "way/key",          "way/none",
                           "dangling",         "..",
                           "../project-2/key", must_run("printf $PWD/private/key")};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        write_song(paths[i]);
        const char *words = must_run("sheaf check project/song");
        assert_contains(words, "was not checked: it leads out of the document's folder");
        assert_contains(words, "--links DIR");
        assert_int_equal(run("rm -rf out && sheaf gather project/song -o out").status, 1);
        assert_int_equal(run("grep -r secret out").status, 1);
    }

    write_song("way/key");
    assert_lacks(must_run("sheaf check --links private project/song"), "link");
    must_run("sheaf gather --links private project/song -o named && cmp private/key named/documents/way/key");
    write_song("../private/key");
    must_run(
        "sheaf gather --links private project/song -o wide && sheaf check --links wide wide/documents/project/song");
    must_run("cmp private/key wide/documents/private/key");
    assert_contains(run("sheaf check --links typo project/song").output, "cannot look for linked files in typo");
    assert_contains(must_run("sheaf check - <project/song"), "read from no folder");
}

TEST(what_is_no_regular_file_is_broken)
{
    must_run(
        "mkdir -p project/folder && cd project && mkfifo pipe && ln -s loop loop && touch file && ln -s file alias");
    const char *paths[] = {"pipe", "folder", "loop", "file/below", "gone", "a\\x1b[2J\\n\"b"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        write_song(paths[i]);
        const char *commands[] = {"check", "check --json", "graph", "gather -o out"};
        for (size_t k = 0; k < sizeof commands / sizeof *commands; k++) {
            outcome result = run("rm -rf out && sheaf %s project/song", commands[k]);
            assert_int_equal(result.status, 1);
            assert_lacks(result.output, "\033");
        }
    }
    write_song("gone");
    assert_contains(run("sheaf check --json project/song").output, "unmet");
    assert_contains(run("sheaf graph project/song").output, "gone\\nunmet\\nnothing is there");
    write_song("../project/folder/../alias");
    assert_lacks(must_run("sheaf check project/song"), "link");
}

TEST(what_is_gathered_opens_elsewhere)
{
    sheaf_error *error = NULL;
    build_parts();
    save_library("project/parts/library", 7, SHEAF_SAVE_FOLDER);
    must_run("mkdir project/art && cp m/Parts.so project/art/Planted.so");
    sheaf_doc *doc = open_project("project/parts/library", 0, NULL);
    hold(doc, sheaf_link_to_file(doc, "project/art/Planted.so", NULL));
    save_project(doc, "project/parts/library", 0);
    sheaf_doc_close(doc);
    save_user_of("project/engine", "project/parts/library", 0);

    must_run("sheaf gather -M m project/engine -o out && sheaf gather -M m project/engine -o out");
    write_text("taken/documents/art/Planted.so/work", "mine");
    assert_contains(run("sheaf gather -M m project/engine -o taken").output, "is there already, and differs");
    assert_string_equal(must_run("find taken -type f"), "taken/documents/art/Planted.so/work\n");
    write_text("edited/documents/engine", "mine");
    assert_int_equal(run("sheaf gather -M m project/engine -o edited").status, 3);
    assert_lacks(must_run("sheaf list -M out"), "Planted");
    must_run("ln -s ../../../m project/parts/library/way");
    outcome refused = run("sheaf gather -M m project/engine -o refused");
    assert_int_equal(refused.status, 1);
    assert_contains(refused.output, "way is no regular file");

    must_run("rm -r m project && mv out m && cmp m/Parts.so m/documents/art/Planted.so");
    doc = open_project("m/documents/engine", 0, NULL);
    const int *part;
    assert_ok(part = sheaf_link_object(held(doc, 0), &error));
    assert_int_equal(*part, 7);
    assert_contains(linked_text(held(sheaf_doc_of(part), 1)), "ELF");
    sheaf_doc_close(doc);
}

TEST(the_manifest_is_of_its_schema_and_can_be_recovered)
{
    build_parts();
    save_library("library", 7, 0);
    save_user_of("engine", "library", 0);
    sheaf_doc *doc = open_project("engine", 0, NULL);
    hold(doc, sheaf_link_to_file(doc, "a <\"&\xff", NULL));
    hold(doc, sheaf_requirement_new(doc, "x:y", "https://x.example/?a&b", NULL));
    save_project(doc, "folder", SHEAF_SAVE_FOLDER);
    sheaf_doc_close(doc);
    must_run("xmllint --noout --relaxng " SOURCE_DIR "/data/schema/manifest.rng folder/manifest.xml");
    run("rm folder/manifest.xml && sheaf recover folder -o recovered");
    assert_string_equal(stored_needs("recovered"), "a <\"&\xff library x:y ");
}

TEST(an_unmet_need_is_no_difference_and_no_loss)
{
    sheaf_doc *doc = new_project(NULL);
    hold(doc, sheaf_link_to_file(doc, "gone", NULL));
    hold(doc, sheaf_requirement_new(doc, "x:y", NULL, NULL));
    save_project(doc, "song", 0);
    sheaf_doc_close(doc);
    assert_string_equal(must_run("sheaf diff song song && sheaf merge song song song && sheaf dump --json song >json"),
                        "");
    assert_contains(must_run("sheaf recover song -o recovered"), "Nothing is lost");
}

static void add_file_link(const char *document, const char *file)
{
    sheaf_doc *doc = open_project(document, 0, NULL);
    hold(doc, sheaf_link_to_file(doc, file, NULL));
    save_project(doc, document, 0);
    sheaf_doc_close(doc);
}

TEST(a_folder_that_is_a_document_opens_no_way_out)
{
    build_parts();
    write_text("private/key", "secret");
    save_library("library", 7, SHEAF_SAVE_FOLDER);
    add_file_link("library", "private/key");
    save_user_of("other/song", "library", 0);
    must_run("mv other/song library");
    assert_string_equal(stored_needs("library/song"), "../library ");
    assert_int_equal(run("sheaf gather -M m library/song -o out").status, 1);
    assert_int_equal(run("grep -r secret out").status, 1);
}

TEST(no_gathered_link_leads_to_another_file)
{
    build_parts();
    write_text("project/skin.png", "the engine's");
    write_text("project/deep/skin.png", "the library's");
    save_library("project/deep/library", 7, 0);
    add_file_link("project/deep/library", "project/deep/skin.png");
    save_user_of("project/engine", "project/deep/library", 0);
    must_run("ln -s deep/library project/alias");
    sheaf_doc *doc = open_project("project/engine", 0, NULL);
    assert_true(sheaf_link_set_path(held(doc, 0), "project/alias", NULL));
    hold(doc, sheaf_link_to_file(doc, "project/skin.png", NULL));
    save_project(doc, "project/engine", 0);
    sheaf_doc_close(doc);
    for (int is_broken = 0; is_broken < 2; is_broken++) {
        outcome refused = run("sheaf gather -M m project/engine -o out");
        assert_int_equal(refused.status, 3);
        assert_contains(refused.output, "project/deep/skin.png would lead to");
        must_run("rm -f project/deep/skin.png && test ! -e out/documents");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(nothing_outside_the_folder_is_told_or_copied),
        SCRATCH_TEST(what_is_no_regular_file_is_broken),
        SCRATCH_TEST(what_is_gathered_opens_elsewhere),
        SCRATCH_TEST(the_manifest_is_of_its_schema_and_can_be_recovered),
        SCRATCH_TEST(an_unmet_need_is_no_difference_and_no_loss),
        SCRATCH_TEST(a_folder_that_is_a_document_opens_no_way_out),
        SCRATCH_TEST(no_gathered_link_leads_to_another_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
