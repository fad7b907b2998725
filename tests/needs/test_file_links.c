/* A link leads to its file wherever the document goes. */
#include "tests/needs/project.h"

#include <sys/wait.h>
#include <unistd.h>

static void save_song(unsigned flags)
{
    write_text("project/sounds/kick.wav", "kick");
    write_text("project/snare.wav", "snare");
    sheaf_doc *doc = new_project(NULL);
    hold(doc, sheaf_link_to_file(doc, "project/sounds/kick.wav", NULL));
    save_project(doc, "project/song", flags);
    sheaf_doc_close(doc);
}

static void expect_text(const char *path, size_t index, const char *text)
{
    sheaf_doc *doc = open_project(path, 0, NULL);
    assert_string_equal(linked_text(held(doc, index)), text);
    sheaf_doc_close(doc);
}

TEST(a_project_moves_in_every_form)
{
    const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_TEXT, SHEAF_SAVE_FOLDER, SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        save_song(forms[i]);
        assert_string_equal(stored_needs("project/song"), "sounds/kick.wav ");
        must_run("mkdir far && mv project far/moved && ln -s far/moved/song alias");
        expect_text("far/moved/song", 0, "kick");
        expect_text("alias", 0, "kick");
        must_run("rm -r far alias");
    }
}

TEST(copies_snapshots_and_conversions_lead_to_the_same_file)
{
    sheaf_error *error = NULL;
    save_song(0);
    sheaf_doc *doc = open_project("project/song", 0, NULL);
    save_project(doc, "backup/deep/copy", 0);
    assert_string_equal(stored_needs("backup/deep/copy"), "../../project/sounds/kick.wav ");
    sheaf_snapshot *snapshot;
    assert_ok(snapshot = sheaf_snapshot_take(doc, 0, &error));
    save_project(doc, "project/again", 0);
    sheaf_doc_close(doc);
    assert_ok(sheaf_snapshot_save(snapshot, "project/sounds/auto", 0, &error));
    sheaf_snapshot_free(snapshot);
    assert_string_equal(stored_needs("project/sounds/auto"), "kick.wav ");

    must_run(
        "sheaf convert backup/deep/copy there.xml && sheaf convert there.xml backup/folder/ &&"
        "sheaf convert backup/folder project/back && cmp project/song project/back && cmp project/song project/again");
    expect_text("there.xml", 0, "kick");
    assert_contains(must_run("sheaf dump project/song"), "<path>sounds/kick.wav</path>");
    must_run("sheaf recover project/song -o backup/recovered");
    expect_text("backup/recovered", 0, "kick");
}

TEST(symbolic_links_count_only_inside_the_project)
{
    write_text("library/kick.wav", "kick");
    must_run("mkdir -p real/project && ln -s real/project alias && ln -s ../../library real/project/sounds");
    sheaf_doc *doc = new_project(NULL);
    hold(doc, sheaf_link_to_file(doc, "alias/sounds/kick.wav", NULL));
    sheaf_link *like_an_address = hold(doc, sheaf_link_to_file(doc, "any", NULL));
    assert_true(sheaf_set(like_an_address, "path", sheaf_string(must_run("printf $PWD/alias/a://b")), NULL));
    save_project(doc, "alias/song", 0);
    sheaf_doc_close(doc);
    assert_string_equal(stored_needs("real/project/song"), "./a://b sounds/kick.wav ");
}

TEST(undo_goes_past_a_save_as)
{
    sheaf_error *error = NULL;
    save_song(0);
    sheaf_doc *doc = open_project("project/song", 0, NULL);
    sheaf_history *history;
    assert_ok(history = sheaf_history_new(doc, NULL, &error));
    assert_ok(sheaf_link_set_path(held(doc, 0), "project/snare.wav", &error));
    assert_ok(sheaf_history_commit(history, "Swap", &error));
    save_project(doc, "other/song", SHEAF_SAVE_AS);
    assert_false(sheaf_history_is_modified(history));
    expect_text("other/song", 0, "snare");

    assert_ok(sheaf_history_undo(history, &error));
    assert_string_equal(linked_text(held(doc, 0)), "kick");
    save_project(doc, "other/song", 0);
    expect_text("other/song", 0, "kick");

    size_t size;
    void *bytes;
    assert_ok(bytes = sheaf_doc_save_memory(doc, &size, 0, &error));
    write_file("other/streamed", bytes, size);
    sheaf_free(bytes);
    expect_text("other/streamed", 0, "kick");
    sheaf_doc_close(doc);
}

/* Its exit status tells whether all went well, since a failed assertion in a child would go on with the tests. */
static void edit_and_crash(sheaf_doc *doc, bool drops_link)
{
    sheaf_history *history = sheaf_history_new(doc, NULL, NULL);
    sheaf_array *root = sheaf_doc_root(doc);
    root->objects.count = drops_link ? 0 : 1;
    bool ok = sheaf_history_commit(history, "Drop", NULL) && sheaf_doc_save(doc, "other/song", SHEAF_SAVE_AS, NULL) &&
              (!drops_link || sheaf_history_undo(history, NULL)) &&
              SHEAF_APPEND(doc, root->objects, sheaf_link_to_file(doc, "project/snare.wav", NULL)) &&
              sheaf_history_commit(history, "Add", NULL);
    _exit(!ok);
}

TEST(a_journal_is_recovered_after_a_save_as)
{
    sheaf_error *error = NULL;
    const sheaf_options options = {.journal_folder = "journals", .no_threads = true};
    save_song(0);
    for (int drops_link = 0; drops_link < 2; drops_link++) {
        must_run("rm -rf other journals && mkdir other");
        sheaf_doc *doc = open_project("project/song", 0, &options);
        pid_t child = fork();
        if (child == 0)
            edit_and_crash(doc, drops_link);
        int status = -1;
        waitpid(child, &status, 0);
        assert_int_equal(status, 0);

        sheaf_runtime *runtime = sheaf_doc_runtime(doc);
        sheaf_journals *journals;
        assert_ok(journals = sheaf_journals_list(runtime, &error));
        assert_int_equal(sheaf_journals_count(journals), 1);
        sheaf_doc *recovered;
        sheaf_open_options opening = {.journal = sheaf_journals_at(journals, 0)->name};
        assert_ok(recovered = sheaf_doc_open_with(runtime, &opening, &error));
        assert_string_equal(linked_text(held(recovered, 0)), "kick");
        assert_string_equal(linked_text(held(recovered, 1)), "snare");
        save_project(recovered, "other/song", 0);
        assert_string_equal(stored_needs("other/song"), "../project/snare.wav ../project/sounds/kick.wav ");
        sheaf_doc_close(recovered);
        sheaf_journals_free(journals);
        sheaf_doc_close(doc);
    }
}

TEST(a_link_goes_with_its_holder_into_another_document)
{
    sheaf_error *error = NULL;
    save_song(0);
    must_run("mkdir other && cp project/song other/song");
    sheaf_doc *from = open_project("project/song", 0, NULL), *to = open_project("other/song", 0, NULL);
    void *root = sheaf_doc_root(from);
    sheaf_selection selection = {&root, 1, .outside = SHEAF_OUTSIDE_CLEAR};
    size_t size;
    void *bytes;
    assert_ok(bytes = sheaf_copy_to_memory(&selection, &size, &error));
    sheaf_copies *copies[2];
    assert_ok(copies[0] = sheaf_copy(to, &selection, &error));
    assert_ok(copies[1] = sheaf_paste(to, bytes, size, &error));
    for (size_t i = 0; i < 2; i++) {
        const sheaf_array *copy = hold(to, sheaf_copies_object(copies[i], 0));
        assert_string_equal(linked_text(copy->objects.items[0]), "kick");
        sheaf_copies_free(copies[i]);
    }
    save_project(to, "other/song", 0);
    assert_string_equal(stored_needs("other/song"), "../project/sounds/kick.wav sounds/kick.wav ");
    sheaf_free(bytes);
    sheaf_doc_close(from);
    sheaf_doc_close(to);
}

static void save_with_link_to(const char *file, const char *path)
{
    sheaf_doc *doc = open_project("project/song", 0, NULL);
    hold(doc, sheaf_link_to_file(doc, file, NULL));
    save_project(doc, path, 0);
    sheaf_doc_close(doc);
}

TEST(a_merge_keeps_each_link_where_it_led)
{
    save_song(SHEAF_SAVE_TEXT);
    save_with_link_to("project/snare.wav", "project/ours");
    save_with_link_to("shared/hat.wav", "project/theirs");
    save_with_link_to("shared/hat.wav", "elsewhere/deep/theirs");
    const char *all = "../shared/hat.wav snare.wav sounds/kick.wav ";
    must_run("sheaf merge project/song project/ours elsewhere/deep/theirs -o project/merged");
    assert_string_equal(stored_needs("project/merged"), all);

    /* As git does it: all three are copies in some other folder. */
    must_run("mkdir temporary && cd temporary && cp ../project/song ../project/ours ../project/theirs . &&"
             "sheaf merge song ours theirs");
    assert_string_equal(stored_needs("temporary/ours"), all);
}

TEST(a_broken_link_is_a_finding_and_is_kept)
{
    save_song(0);
    must_run("mv project/sounds away");
    sheaf_doc *doc = open_project("project/song", 0, NULL);
    const sheaf_report *report = sheaf_doc_report(doc);
    assert_true(sheaf_report_ok(report));
    assert_int_equal(sheaf_findings_at(sheaf_report_findings(report), 0)->kind, SHEAF_FINDING_BROKEN_LINK);
    assert_contains(report_of(doc), "The link to \"sounds/kick.wav\" is broken: nothing is there.");
    save_project(doc, "project/again", 0);
    must_run("cmp project/song project/again && mv away project/sounds");
    assert_true(sheaf_doc_refresh(doc, NULL, NULL, NULL));
    assert_int_equal(sheaf_report_need_at(sheaf_doc_report(doc), 0)->state, SHEAF_NEED_MET);
    assert_lacks(report_of(doc), "broken");
    sheaf_doc_close(doc);
}

static bool locate_assets(void *context, const sheaf_need *link, sheaf_link_place *place, sheaf_error **error)
{
    (void)context;
    if (link->path[0])
        return sheaf_fail(error, "only assets are followed");
    place->path = "project/snare.wav";
    return true;
}

TEST(a_host_resolves_links_its_own_way)
{
    sheaf_error *error = NULL;
    save_song(0);
    save_with_link_to("asset://snare", "other/song");
    assert_string_equal(stored_needs("other/song"), "../project/sounds/kick.wav asset://snare ");
    sheaf_doc *doc = open_project("other/song", 0, NULL);
    assert_fails(sheaf_link_path(held(doc, 1), &error), SHEAF_ERROR_NOT_FOUND, "only the application can resolve");
    assert_fails(sheaf_link_object(held(doc, 0), &error), SHEAF_ERROR_USAGE, "leads to a file");
    assert_fails(sheaf_link_to_file(doc, "", &error), SHEAF_ERROR_USAGE, "needs a path");
    sheaf_doc_close(doc);

    doc = open_project("other/song", 0, &(sheaf_options){.locate = locate_assets});
    assert_string_equal(linked_text(held(doc, 1)), "snare");
    assert_null(sheaf_link_path(held(doc, 0), NULL));
    assert_contains(report_of(doc), "is broken: only assets are followed");
    assert_int_equal(sheaf_report_need_at(sheaf_doc_report(doc), 1)->state, SHEAF_NEED_MET);
    sheaf_doc_close(doc);
}

TEST(a_program_may_spell_a_path_in_any_way)
{
    save_song(0);
    must_run("mkdir project/build && ln -s project alias && ln -s project/sounds inner && ln -s sounds project/own");
    sheaf_doc *doc = open_project("project/song", 0, NULL);
    const char *paths[] = {"alias/1", "inner/2", "project/build/.././/3", "alias/own/4"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        hold(doc, sheaf_link_to_file(doc, paths[i], NULL));
    save_project(doc, "project/song", 0);
    sheaf_doc_close(doc);
    assert_string_equal(stored_needs("project/song"), "1 3 own/4 sounds/2 sounds/kick.wav ");
}

TEST(a_merge_knows_a_checkout_from_a_save_as)
{
    save_song(0);
    must_run("cp -r project old && cp -r project branch");
    sheaf_doc *doc = open_project("branch/song", 0, NULL);
    hold(doc, sheaf_link_to_file(doc, "branch/snare.wav", NULL));
    save_project(doc, "branch/song", 0);
    sheaf_doc_close(doc);
    assert_string_equal(must_run("sheaf merge old/song project/song branch/song -o project/merged"), "");
    assert_string_equal(stored_needs("project/merged"), "snare.wav sounds/kick.wav ");
    must_run("sheaf diff project/merged branch/song");

    /* That a Save As has respelt a link is no edit, which deleting it would conflict with. */
    must_run("sheaf convert project/song branch/respelt");
    doc = open_project("project/song", 0, NULL);
    ((sheaf_array *)sheaf_doc_root(doc))->objects.count = 0;
    save_project(doc, "project/empty", 0);
    sheaf_doc_close(doc);
    must_run("sheaf merge project/song project/empty branch/respelt -o project/merged");
    assert_string_equal(stored_needs("project/merged"), "");

    /* With no link in common, nothing tells. */
    assert_contains(must_run("sheaf merge project/empty project/empty branch/song -o project/merged"),
                    "put it beside ours and merge again");
    assert_string_equal(stored_needs("project/merged"), "../branch/snare.wav ../branch/sounds/kick.wav ");
}

TEST(a_link_that_the_file_gained_after_a_crash_starts_beside_it)
{
    const sheaf_options options = {.journal_folder = "journals"};
    write_text("other/hat.wav", "hat");
    sheaf_doc *doc = new_project(NULL);
    hold(doc, sheaf_requirement_new(doc, "before", NULL, NULL));
    save_project(doc, "project/song", 0);
    sheaf_doc_close(doc);

    doc = open_project("project/song", 0, &options);
    sheaf_history *history = sheaf_history_new(doc, NULL, NULL);
    save_project(doc, "other/song", SHEAF_SAVE_AS);
    ((sheaf_requirement *)held(doc, 0))->name = "after";
    assert_true(sheaf_history_commit(history, "Rename", NULL));
    must_run("cp -r journals left");
    sheaf_doc_close(doc);

    doc = open_project("other/song", 0, NULL);
    hold(doc, sheaf_link_to_file(doc, "other/hat.wav", NULL));
    save_project(doc, "other/song", 0);
    sheaf_doc_close(doc);
    run("sheaf recover --journals left other/song -o other/recovered");
    assert_string_equal(stored_needs("other/recovered"), "hat.wav after ");
}

TEST(links_follow_a_folder_that_moves_while_they_are_open)
{
    const sheaf_options options = {.journal_folder = "journals"};
    write_text("outside.wav", "outside");
    for (int is_new = 0; is_new < 2; is_new++) {
        write_text("project/sounds/kick.wav", "kick");
        sheaf_doc *doc = new_project(&options);
        hold(doc, sheaf_link_to_file(doc, "project/sounds/kick.wav", NULL));
        hold(doc, sheaf_link_to_file(doc, "outside.wav", NULL));
        save_project(doc, "project/songs/song", 0);
        if (!is_new) {
            sheaf_doc_close(doc);
            doc = open_project("project/songs/song", 0, &options);
        }
        sheaf_history *history = sheaf_history_new(doc, NULL, NULL);
        must_run("mkdir far && mv project far/moved");
        hold(doc, sheaf_link_to_file(doc, "far/moved/later.wav", NULL));

        /* Another document of that name proves nothing: the folder may be on a disk that is not mounted. */
        sheaf_doc *namesake = new_project(NULL);
        save_project(namesake, "far/song", 0);
        sheaf_doc_close(namesake);
        save_project(doc, "far/copy", 0);
        assert_contains(stored_needs("far/copy"), "../project/sounds/kick.wav ");

        const char *all = "../../../outside.wav ../later.wav ../sounds/kick.wav ";
        save_project(doc, "far/moved/songs/song", SHEAF_SAVE_AS);
        assert_false(sheaf_history_is_modified(history));
        assert_string_equal(linked_text(held(doc, 0)), "kick");
        assert_string_equal(stored_needs("far/moved/songs/song"), all);

        hold(doc, sheaf_array_new(doc, NULL));
        assert_true(sheaf_history_commit(history, "Add", NULL));
        must_run("cp -r journals left && sheaf recover --journals left far/moved/songs/song -o far/moved/songs/back");
        assert_string_equal(stored_needs("far/moved/songs/back"), all);
        while (!is_new && sheaf_history_undo(history, NULL))
            assert_string_equal(linked_text(held(doc, 0)), "kick");
        sheaf_doc_close(doc);
        must_run("rm -r far left");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_project_moves_in_every_form),
        SCRATCH_TEST(copies_snapshots_and_conversions_lead_to_the_same_file),
        SCRATCH_TEST(symbolic_links_count_only_inside_the_project),
        SCRATCH_TEST(undo_goes_past_a_save_as),
        SCRATCH_TEST(a_journal_is_recovered_after_a_save_as),
        SCRATCH_TEST(a_link_goes_with_its_holder_into_another_document),
        SCRATCH_TEST(a_merge_keeps_each_link_where_it_led),
        SCRATCH_TEST(a_broken_link_is_a_finding_and_is_kept),
        SCRATCH_TEST(a_host_resolves_links_its_own_way),
        SCRATCH_TEST(a_program_may_spell_a_path_in_any_way),
        SCRATCH_TEST(a_merge_knows_a_checkout_from_a_save_as),
        SCRATCH_TEST(a_link_that_the_file_gained_after_a_crash_starts_beside_it),
        SCRATCH_TEST(links_follow_a_folder_that_moves_while_they_are_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
