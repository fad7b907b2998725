/* Attachments that are absent, damaged or replaced: they block nothing, are kept as they are, and mend. */
#include "tests/container/fixture.h"

#include <stdlib.h>
#include <string.h>

#define COVER "doc/attachments/2-cover.png"
#define STUB "printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:%064d\\nsize 100000\\n' 0 >" COVER

typedef struct mishap {
    const char *command; /* which does it to a folder, or else to a zip */
    const char *finding, *words;
    bool is_to_zip, can_be_read;
} mishap;

static const mishap mishaps[] = {
    {"rm " COVER, "absent:cover.png ", "is absent", false, false},
    {STUB, "absent:cover.png ", "Git LFS", false, false},
    {"truncate -s 130 " COVER, "caution:cover.png ", "cut short", false, true},
    {"echo longer >>" COVER, "caution:cover.png ", "replaced", false, true},
    {"printf bad | dd of=" COVER " bs=1 seek=50000 conv=notrunc", "caution:cover.png ", "altered", false, true},
    {"printf bad | dd of=doc bs=1 seek=50000 conv=notrunc", "damaged:cover.png ", "damaged", true, false},
    {"mv doc doc.zip && zip -qd doc.zip attachments/2-cover.png && mv doc.zip doc", "absent:cover.png ", "is absent",
     true, false},
};

static sheaf_doc *open_in_part(const char *path)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = album_runtime((sheaf_options){0});
    sheaf_doc *doc = sheaf_doc_open(runtime, path, "Album", SHEAF_OPEN_PARTIAL, &error);
    assert_ok(doc);
    sheaf_runtime_unref(runtime);
    return doc;
}

static const char *examined(const sheaf_doc *doc)
{
    sheaf_error *error = NULL;
    sheaf_findings *findings = sheaf_doc_examine_files(doc, &error);
    assert_ok(findings);
    const char *text = findings_in_short(findings);
    sheaf_findings_free(findings);
    return text;
}

/* Leaves the right bytes in cover.png, and returns the whole album's digest. */
static uint64_t suffer(const mishap *each, unsigned folder_form)
{
    must_run("rm -rf doc whole copy back");
    uint64_t hash = save_album("whole", SHEAF_SAVE_FOLDER, "unlucky", LARGE);
    save_album("doc", each->is_to_zip ? SHEAF_SAVE_ZIP : folder_form, "unlucky", LARGE);
    must_run("cp whole/attachments/2-cover.png cover.png && %s", each->command);
    return hash;
}

static void check_copy(const mishap *each, uint64_t whole)
{
    sheaf_doc *copy = must_open("copy");
    assert_string_equal(examined(copy), each->finding);
    assert_int_equal(sheaf_doc_check_files(copy, NULL), each->can_be_read);
    must_save(copy, "back", SHEAF_SAVE_FOLDER);
    sheaf_doc_close(copy);
    must_run("test ! -f " COVER " || cmp " COVER " back/attachments/2-cover.png");
    must_run("cp cover.png back/attachments/2-cover.png");
    copy = must_open("back");
    assert_string_equal(examined(copy), "");
    assert_int_equal(digest(copy), whole);
    sheaf_doc_close(copy);
    must_run("rm -r copy back");
}

TEST(it_travels_through_every_form_as_it_is_and_is_whole_with_the_right_bytes)
{
    for (const mishap *each = mishaps; each < mishaps + sizeof mishaps / sizeof *mishaps; each++) {
        EACH_FORM(form)
        {
            sheaf_error *error = NULL;
            uint64_t whole = suffer(each, form & SHEAF_SAVE_TEXT ? TEXT_FOLDER : SHEAF_SAVE_FOLDER);
            sheaf_doc *doc = open_in_part("doc");
            assert_string_equal(examined(doc), each->finding);
            sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
            assert_ok(snapshot && sheaf_snapshot_save(snapshot, "copy", form | QUICK, &error));
            if (!each->can_be_read)
                assert_string_equal(findings_in_short(sheaf_snapshot_save_findings(snapshot)), each->finding);
            sheaf_snapshot_free(snapshot);
            check_copy(each, whole);
            must_save(doc, "doc", 0);
            if (!each->can_be_read)
                assert_string_equal(findings_in_short(sheaf_doc_save_findings(doc)), each->finding);
            sheaf_doc_close(doc);
            must_run("cp -r doc copy");
            check_copy(each, whole);
        }
    }
}

TEST(the_commands_name_it_and_go_on)
{
    for (const mishap *each = mishaps; each < mishaps + sizeof mishaps / sizeof *mishaps; each++) {
        suffer(each, SHEAF_SAVE_FOLDER);
        outcome checked = run("sheaf check --deep doc");
        assert_int_equal(checked.status, each->can_be_read ? 0 : 1);
        assert_contains(checked.output, "\"cover.png\"");
        assert_contains(checked.output, each->words);
        must_run("sheaf dump --json doc && sheaf dump doc >dumped.xml && sheaf convert dumped.xml copy &&"
                 "xmllint --noout --relaxng " SOURCE_DIR "/data/schema/text.rng dumped.xml && unzip -tq copy");
        assert_contains(run("sheaf check --deep copy").output, each->words);
    }
}

TEST(an_open_document_mends_when_the_file_arrives)
{
    for (int by_saving = 0; by_saving < 2; by_saving++) {
        for (const mishap *each = mishaps; each < mishaps + 2; each++) {
            sheaf_error *error = NULL;
            uint64_t whole = suffer(each, SHEAF_SAVE_FOLDER);
            sheaf_doc *doc = open_in_part("doc");
            assert_string_equal(findings_in_short(sheaf_report_findings(sheaf_doc_report(doc))), each->finding);
            must_run("cp cover.png new && mv new " COVER);
            if (by_saving)
                must_save(doc, "doc", 0);
            else
                assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error) && sheaf_report_ok(sheaf_doc_report(doc)));
            assert_int_equal(digest(doc), whole);
            assert_int_equal(digest_of("doc"), whole);
            sheaf_doc_close(doc);
        }
    }
}

TEST(a_zip_that_is_written_over_while_open_costs_no_edit)
{
    sheaf_error *error = NULL;
    save_album("doc", SHEAF_SAVE_ZIP, "shared", LARGE);
    sheaf_doc *doc = must_open("doc"), *theirs = must_open("doc");
    album_of(theirs)->title = "a longer title, which moves the attachments";
    must_save(theirs, "theirs", 0);
    album_of(doc)->title = "mine";
    uint64_t mine = digest(doc);
    must_run("cp theirs doc");
    assert_fails(sheaf_doc_save(doc, "doc", 0, &error), SHEAF_ERROR_CHANGED, "someone else");
    must_save(doc, "mine", 0);
    assert_int_equal(digest_of("mine"), mine);

    must_run(": >doc");
    must_save(theirs, "lacking", 0);
    assert_string_equal(findings_in_short(sheaf_doc_save_findings(theirs)), "absent:cover.png absent:notes.txt ");
    sheaf_doc_close(theirs);
    sheaf_doc_close(doc);
}

TEST(a_replacement_can_be_accepted_and_a_stub_cannot)
{
    suffer(&mishaps[2], SHEAF_SAVE_FOLDER);
    must_run("sheaf convert --accept-files doc doc");
    assert_lacks(must_run("sheaf check --deep doc"), "cover.png");
    uint64_t whole = suffer(&mishaps[1], SHEAF_SAVE_FOLDER);
    assert_contains(must_run("sheaf convert --accept-files doc doc"), "Git LFS");
    must_run("cp cover.png " COVER);
    assert_lacks(must_run("sheaf check --deep doc"), "cover.png");
    assert_int_equal(digest_of("doc"), whole);
}

TEST(a_stub_never_supplies_a_hash)
{
    suffer(&mishaps[1], TEXT_FOLDER);
    must_run("sed -i '/attached-checksum/d; s/format=\"2\"/format=\"1\"/' doc/document.xml && sheaf convert doc doc");
    assert_string_equal(must_run("grep -c attached-checksum doc/document.xml"), "1\n");
    must_run("cp cover.png " COVER
             " && sheaf convert doc doc && grep $(xxhsum -H2 <cover.png | cut -c-32) doc/document.xml");
}

TEST(a_file_that_is_replaced_while_the_document_is_open_is_not_dropped)
{
    sheaf_error *error = NULL;
    save_album("doc", SHEAF_SAVE_FOLDER, "retouched", LARGE);
    sheaf_doc *doc = must_open("doc");
    must_run("echo retouched >new && mv new " COVER);
    must_save(doc, "doc", 0);
    assert_fails(sheaf_doc_save(doc, "doc", SHEAF_SAVE_ZIP, &error), SHEAF_ERROR_CHANGED, "2-cover.png");
    assert_ok(sheaf_set(album_of(doc)->pictures.items[0], "name", sheaf_string("renamed.png"), &error));
    assert_fails(sheaf_doc_save(doc, "doc", 0, &error), SHEAF_ERROR_CHANGED, "2-cover.png");
    assert_string_equal(read_file(COVER, NULL), "retouched\n");
    sheaf_doc_close(doc);
}

TEST(a_file_that_is_replaced_while_the_document_is_open_is_not_written_over)
{
    sheaf_error *error = NULL;
    suffer(&mishaps[0], SHEAF_SAVE_FOLDER);
    sheaf_doc *doc = open_in_part("doc");
    must_run("cp cover.png " COVER);
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    must_run("echo retouched >new && mv new " COVER);
    assert_fails(sheaf_doc_save(doc, "doc", 0, &error), SHEAF_ERROR_CHANGED, "2-cover.png");
    assert_string_equal(read_file(COVER, NULL), "retouched\n");
    must_save(doc, "doc", SHEAF_SAVE_OVERWRITE);
    must_run("cmp cover.png " COVER);
    sheaf_doc_close(doc);
}

TEST(a_file_may_go_if_the_save_has_its_bytes)
{
    EACH_FORM(form)
    {
        sheaf_error *error = NULL;
        suffer(&mishaps[1], SHEAF_SAVE_FOLDER);
        sheaf_doc *doc = must_open("doc");
        must_run("cp cover.png new && mv new " COVER);
        assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
        assert_ok(sheaf_set(album_of(doc)->pictures.items[0], "name", sheaf_string("renamed.png"), &error));
        must_save(doc, "doc", form);
        assert_int_equal(digest_of("doc"), digest(doc));
        sheaf_doc_close(doc);
    }
}

TEST(a_change_to_the_former_container_is_none_to_the_present)
{
    save_album("former", SHEAF_SAVE_ZIP, "moved", LARGE);
    sheaf_doc *doc = must_open("former");
    must_save(doc, "doc", SHEAF_SAVE_FOLDER | SHEAF_SAVE_AS);
    must_run(": >former");
    album_of(doc)->pictures.count = 0;
    must_save(doc, "doc", 0);
    assert_lacks(tree_names("doc"), "cover.png");
    sheaf_doc_close(doc);
}

TEST(what_is_written_into_the_former_folder_stays_there)
{
    EACH_FORM(form)
    {
        must_run("rm -rf doc new");
        uint64_t whole = save_album("doc", SHEAF_SAVE_FOLDER, "moved", LARGE);
        must_run("touch -d yesterday " COVER);
        sheaf_doc *doc = must_open("doc");
        must_save(doc, "new", form | SHEAF_SAVE_AS);
        must_run("%s", mishaps[4].command);
        must_save(doc, "new", 0);
        assert_int_equal(digest_of("new"), whole);
        sheaf_doc_close(doc);
    }
}

TEST(an_earlier_copy_does_not_take_a_replacement_back)
{
    save_album("doc", SHEAF_SAVE_FOLDER, "retouched", LARGE);
    must_run("sheaf convert doc copy --to zip && echo retouched >" COVER " && rm doc/attachments/3-notes.txt");
    sheaf_doc *doc = open_in_part("doc");
    must_save(doc, "copy", 0);
    must_save(doc, "doc", 0);
    assert_string_equal(must_run("cat " COVER " && unzip -p copy attachments/2-cover.png"), "retouched\nretouched\n");
    assert_string_equal(examined(doc), "caution:cover.png ");
    sheaf_doc_close(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(it_travels_through_every_form_as_it_is_and_is_whole_with_the_right_bytes),
        SCRATCH_TEST(the_commands_name_it_and_go_on),
        SCRATCH_TEST(an_open_document_mends_when_the_file_arrives),
        SCRATCH_TEST(a_zip_that_is_written_over_while_open_costs_no_edit),
        SCRATCH_TEST(a_replacement_can_be_accepted_and_a_stub_cannot),
        SCRATCH_TEST(a_stub_never_supplies_a_hash),
        SCRATCH_TEST(a_file_that_is_replaced_while_the_document_is_open_is_not_dropped),
        SCRATCH_TEST(a_file_that_is_replaced_while_the_document_is_open_is_not_written_over),
        SCRATCH_TEST(a_file_may_go_if_the_save_has_its_bytes),
        SCRATCH_TEST(a_change_to_the_former_container_is_none_to_the_present),
        SCRATCH_TEST(what_is_written_into_the_former_folder_stays_there),
        SCRATCH_TEST(an_earlier_copy_does_not_take_a_replacement_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
