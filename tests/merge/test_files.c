/* The command, the file forms, and all in a document that is no object. */
#include "tests/merge/branches.h"

#define PNG "\x89PNG\r\n\x1A\n"

static const char *const forms[] = {"zip", "text", "folder", "text-folder"};

static void write_branches(const char *form)
{
    save_file(base, "0", SHEAF_SAVE_OVERWRITE);
    save_file(ours, "1", SHEAF_SAVE_OVERWRITE);
    save_file(theirs, "2", SHEAF_SAVE_OVERWRITE);
    must_run("rm -rf base ours theirs && c='sheaf convert --to %s' && $c 0 base && $c 1 ours && $c 2 theirs", form);
}

static void read_result(const char *path)
{
    sheaf_doc_close(merged);
    merged = open_file(path);
}

static const char *bytes_of(const sheaf_attachment *attachment)
{
    char bytes[16] = "";
    assert_true(sheaf_attachment_read(attachment, 0, bytes, sheaf_attachment_size(attachment), NULL));
    return format("%s", bytes);
}

static void attach(sheaf_doc *doc, uint64_t id, const char *bytes)
{
    node(doc, id)->file = sheaf_attach_memory(doc, "file.txt", bytes, strlen(bytes), NULL);
}

TEST(every_form_merges_and_stays_what_it_is)
{
    start_base(3);
    attach(base, 1, "base");
    branch();
    node(ours, 2)->a = 1;
    node(theirs, 2)->b = 2;
    attach(ours, 2, "ours");
    attach(theirs, 3, "theirs");
    for (size_t i = 0; i < 4; i++) {
        write_branches(forms[i]);
        assert_string_equal(must_run("sheaf merge base ours theirs -o out%zu && sheaf merge base ours theirs", i), "");
        must_run("rm -r theirs && sheaf check --deep ours && sheaf diff ours out%zu", i);
        assert_contains(must_run("sheaf info --json ours"), format("\"form\": \"%s\"", forms[i]));
        assert_contains(must_run("sheaf info --json out%zu", i), format("\"form\": \"%s\"", forms[i]));
        read_result("ours");
        assert_true(node(merged, 2)->a == 1 && node(merged, 2)->b == 2);
        assert_string_equal(bytes_of(node(merged, 2)->file), "ours");
        assert_string_equal(bytes_of(node(merged, 3)->file), "theirs");
    }
}

TEST(conflicts_are_listed_and_settled)
{
    start_base(3);
    branch();
    node(ours, 2)->name = "\033[2J\"";
    node(theirs, 2)->name = "\xff</a>";
    assert_true(SHEAF_APPEND(ours, node(ours, 2)->values, 1) && SHEAF_APPEND(theirs, node(theirs, 2)->values, 2));
    node(ours, 3)->a = 1;
    set_list(theirs, &node(theirs, 1)->kids, "2");
    write_branches("zip");
    outcome listed = run("sheaf merge base ours theirs -o out");
    assert_int_equal(listed.status, 1);
    assert_contains(listed.output, "Node #2 name: both sides changed it\n"
                                   "    base:   null\n"
                                   "    ours:   \"\\x1b[2J\\\"\"  (kept)\n"
                                   "    theirs: \"\\xff</a>\"\n");
    assert_contains(listed.output, "    theirs: [2]\nNode #3: theirs deleted it, and ours edited it\n");
    assert_contains(listed.output, "3 conflicts.");
    must_run("sheaf diff out ours");

    listed = run("sheaf merge base ours theirs -o out --json");
    assert_int_equal(listed.status, 1);
    assert_contains(listed.output, "\"ok\": false");
    assert_contains(listed.output, "{\"kind\": \"value\", \"id\": \"2\", \"class\": \"Node\", \"name\": \"values\", "
                                   "\"reason\": \"both sides changed it\", \"winner\": \"ours\", \"base\": [], "
                                   "\"ours\": [1], \"theirs\": [2]}");
    assert_contains(listed.output, "\"ours\": \"\\u001B[2J\\\"\"");

    must_run("sheaf merge base ours theirs -o out --ours && sheaf diff out ours");
    must_run("sheaf merge base ours theirs -o out --theirs && sheaf diff out theirs");
    assert_int_equal(run("sheaf merge base ours theirs --ours --theirs").status, 2);
    assert_int_equal(run("sheaf merge base ours theirs -o -").status, 2);
}

TEST(a_conflict_of_a_key_tells_null_from_absent)
{
    start_base(2);
    node(base, 1)->named = sheaf_dictionary_new(base, NULL);
    branch();
    assert_true(sheaf_dictionary_set(node(ours, 1)->named, "key", NULL, NULL));
    assert_true(sheaf_dictionary_set(node(theirs, 1)->named, "key", node(theirs, 2), NULL));
    write_branches("zip");
    assert_contains(run("sheaf merge base ours theirs --json").output,
                    "\"winner\": \"ours\", \"ours\": null, \"theirs\": {\"ref\": \"2\"}}");
}

TEST(bad_input_leaves_ours_alone)
{
    start_base(2);
    branch();
    write_branches("zip");
    outcome failed = run("cp ours before && echo junk >theirs && sheaf merge base ours theirs");
    assert_int_equal(failed.status, 3);
    assert_contains(failed.output, "theirs");
    must_run("cmp ours before");
}

TEST(a_merged_text_differs_from_ours_by_their_lines_alone)
{
    start_base(4);
    branch();
    write_branches("text");
    sheaf_doc_close(ours);
    ours = open_file("ours");
    set_list(ours, &node(ours, 2)->kids, "90");
    save_file(ours, "ours", 0);
    must_run("sed -i '0,/<b>0/s//<b>5/' theirs && sheaf merge base ours theirs -o out");
    assert_string_equal(must_run("diff ours out | grep '^[<>]'"), "<     <b>0</b>\n>     <b>5</b>\n");
}

TEST(a_file_that_is_replaced_by_hand_is_an_edit)
{
    start_base(2);
    attach(base, 1, "base");
    branch();
    node(ours, 2)->a = 1;
    write_branches("text-folder");
    must_run("printf them >theirs/attachments/3-file.txt && sheaf merge base ours theirs -o out");
    assert_string_equal(must_run("cat out/attachments/*"), "them");

    outcome listed = run("printf us >ours/attachments/3-file.txt && sheaf merge base ours theirs");
    assert_int_equal(listed.status, 1);
    assert_contains(listed.output, "sheaf_attachment #3: the sides have given it different bytes");
    assert_contains(listed.output, "ours:   \"2 bytes, hash ");
    assert_string_equal(must_run("cat ours/attachments/*"), "us");
    must_run("sheaf merge base ours theirs --theirs");
    assert_string_equal(must_run("cat ours/attachments/*"), "them");
}

static void set_preview(sheaf_doc *doc, const char *name, const char *text)
{
    assert_true(sheaf_preview_set_text(sheaf_doc_preview(doc, NULL), name, text, NULL));
}

static void set_thumbnail(sheaf_doc *doc, const char *bytes)
{
    assert_true(sheaf_preview_set_thumbnail(sheaf_doc_preview(doc, NULL), bytes, strlen(bytes), NULL));
}

TEST(previews_merge_by_name)
{
    start_base(1);
    set_preview(base, "gone", "base");
    branch();
    set_preview(ours, "title", "ours");
    set_preview(theirs, "title", "theirs");
    set_preview(theirs, "author", "theirs");
    set_preview(theirs, "gone", NULL);
    set_thumbnail(theirs, PNG "theirs");
    assert_string_equal(merge(0), "preview title");
    assert_string_equal(sheaf_conflicts_at(conflicts, 0)->theirs.text, "theirs");
    const sheaf_preview *preview = sheaf_doc_preview(merged, NULL);
    assert_string_equal(sheaf_preview_text(preview, "title"), "ours");
    assert_string_equal(sheaf_preview_text(preview, "author"), "theirs");
    assert_null(sheaf_preview_text(preview, "gone"));
    size_t size;
    assert_memory_equal(sheaf_preview_thumbnail(preview, &size), PNG "theirs", strlen(PNG "theirs"));

    set_thumbnail(ours, PNG "ours");
    write_branches("zip");
    assert_contains(must_run("sheaf merge base ours theirs --ours"), "Both sides changed the thumbnail");
}

static void add_other_files(void)
{
    start_base(1);
    branch();
    write_branches("folder");
    must_run("for d in base ours theirs; do for f in both gone theirs; do echo base >$d/$f; done; done && "
             "echo ours >ours/both && echo ours >ours/ours && echo theirs | tee theirs/both >theirs/theirs && "
             "rm theirs/gone && mkdir theirs/new && echo theirs >theirs/new/file");
}

TEST(other_tools_entries_merge_by_name)
{
    add_other_files();
    outcome listed = run("for d in base ours theirs; do sheaf convert $d $d.zip; done; "
                         "sheaf merge base.zip ours.zip theirs.zip");
    assert_int_equal(listed.status, 1);
    assert_contains(listed.output, "file both: both sides changed it\n    base:   \"5 bytes, hash ");
    assert_contains(listed.output, "1 conflict.");
    assert_string_equal(must_run("unzip -p ours.zip both ours theirs new/file | sort | uniq -c | tr -s ' '"),
                        " 2 ours\n 2 theirs\n");
    assert_lacks(must_run("unzip -l ours.zip"), "gone");
}

TEST(a_file_in_the_place_of_a_folder_gives_way_only_to_the_winner)
{
    start_base(1);
    branch();
    write_branches("folder");
    must_run("mkdir base/d ours/d && echo old | tee base/d/old >ours/d/old && echo new >ours/d/new && echo >theirs/d &&"
             "for d in base ours theirs; do sheaf convert $d $d.zip --to zip; done");
    const char *const sides[] = {"ours.zip theirs.zip --ours", "theirs.zip ours.zip --theirs",
                                 "ours.zip theirs.zip --theirs", "theirs.zip ours.zip --ours"};
    for (size_t i = 0; i < 4; i++) {
        assert_contains(must_run("sheaf merge base.zip %s -o out%zu", sides[i], i), "has a file where the other");
        assert_string_equal(must_run("unzip -Z1 out%zu | grep '^d.*[^/]$\\|^d$'", i), i < 2 ? "d/new\n" : "d\n");
    }
}

TEST(the_files_in_a_folder_stay_and_are_told_of)
{
    add_other_files();
    must_run("mkdir ours/.git theirs/.git && echo ours >ours/.git/HEAD && echo theirs >theirs/.git/HEAD");
    outcome listed = run("sheaf merge base ours theirs --theirs");
    assert_int_equal(listed.status, 1);
    assert_contains(listed.output, "file gone: theirs changed it, and a merge leaves");
    assert_contains(listed.output, "3 conflicts.");
    assert_string_equal(must_run("cd ours && cat both theirs new/file .git/HEAD"), "ours\nbase\ntheirs\nours\n");
}

TEST(the_result_is_unsaved_and_does_not_overwrite_a_later_save)
{
    sheaf_error *error = NULL;
    start_base(2);
    branch();
    save_file(ours, "ours", 0);
    node(theirs, 2)->a = 1;
    merge(0);
    node(ours, 2)->b = 1;
    save_file(ours, "ours", 0);
    assert_fails(sheaf_doc_save(merged, "ours", 0, &error), SHEAF_ERROR_CHANGED, "ours");
    merge(0);
    sheaf_history *history = sheaf_history_new(merged, NULL, &error);
    assert_ok(history && sheaf_history_is_modified(history));
    save_file(merged, "ours", 0);
    assert_false(sheaf_history_is_modified(history));
}

TEST(documents_of_format_1_merge)
{
    must_run("cp -r '%s/tests/golden/format-1' old && chmod -R u+w old && "
             "sheaf merge old/compressed.zip old/text.xml old/folder -o out && sheaf diff out old/stored.zip",
             SOURCE_DIR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MERGE_TEST(every_form_merges_and_stays_what_it_is),
        MERGE_TEST(conflicts_are_listed_and_settled),
        MERGE_TEST(a_conflict_of_a_key_tells_null_from_absent),
        MERGE_TEST(bad_input_leaves_ours_alone),
        MERGE_TEST(a_merged_text_differs_from_ours_by_their_lines_alone),
        MERGE_TEST(a_file_that_is_replaced_by_hand_is_an_edit),
        MERGE_TEST(previews_merge_by_name),
        MERGE_TEST(other_tools_entries_merge_by_name),
        MERGE_TEST(a_file_in_the_place_of_a_folder_gives_way_only_to_the_winner),
        MERGE_TEST(the_files_in_a_folder_stay_and_are_told_of),
        MERGE_TEST(the_result_is_unsaved_and_does_not_overwrite_a_later_save),
        MERGE_TEST(documents_of_format_1_merge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
