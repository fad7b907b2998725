/* Entries that other tools put into a container. */
#include "tests/container/fixture.h"

#include <sys/stat.h>
#include <unistd.h>

#define GIT "git -C doc -c user.name=Test -c user.email=test@example.org "

static void convert(const char *from, const char *to, unsigned form)
{
    sheaf_doc *doc = must_open(from);
    must_save(doc, to, form);
    sheaf_doc_close(doc);
}

static void save_as(const char *from, const char *to, unsigned form)
{
    convert(from, to, form | SHEAF_SAVE_AS);
}

static void make_repository(unsigned form)
{
    umask(022);
    save_album("doc", form, "tracked", LARGE);
    must_run(GIT "init -q && " GIT "add -A && " GIT "commit -qm first");
}

TEST(a_repository_links_and_modes_come_through_a_zip)
{
    make_repository(SHEAF_SAVE_FOLDER);
    must_run("echo secret >outside && cd doc && ln -s ../outside link && ln -s nowhere dangling && ln -s .. up &&"
             "mkdir -m 744 empty && echo 'exit 0' >run && chmod 755 run && echo stray >attachments/99-stray &&"
             "mkdir attachments/thumbnails && echo small >attachments/thumbnails/2-cover.png && : >a.b && mkdir a &&"
             ": >a/b && echo latin >\"$(printf 'caf\\351')\"");
    save_as("doc", "doc.zip", SHEAF_SAVE_ZIP);
    save_as("doc.zip", "again.zip", 0);
    must_run("cmp doc.zip again.zip && unzip -tq doc.zip && 7z t doc.zip && ! grep -q secret doc.zip");
    python("assert zipfile.ZipFile('doc.zip').testzip() is None");
    save_as("again.zip", "copy", SHEAF_SAVE_FOLDER);
    assert_string_equal(tree_names("copy"), tree_names("doc"));
    assert_int_equal(tree_digest("copy"), tree_digest("doc"));
    must_run("git -C copy fsck");
}

TEST(files_come_through_a_single_text)
{
    make_repository(TEXT_FOLDER);
    save_as("doc", "doc.xml", SHEAF_SAVE_TEXT);
    save_as("doc.xml", "copy", TEXT_FOLDER);
    assert_contains(must_run("git -C copy log --oneline"), "first");
    save_album("moved", TEXT_FOLDER, "another", 1);
    must_run("cp doc.xml moved/document.xml && rm -r moved/attachments");
    save_as("moved", "moved", 0);
    assert_contains(must_run("git -C moved log --oneline"), "first");
}

TEST(a_folder_saved_over_itself_keeps_what_is_there_now)
{
    make_repository(TEXT_FOLDER);
    must_run("echo old >doc/deleted-later");
    sheaf_doc *doc = must_open("doc");
    must_run("rm doc/deleted-later && echo new >doc/attachments/7-added-later && " GIT
             "commit -q --allow-empty -m second");
    const char *inodes = must_run("stat -c %%i doc doc/.git/HEAD doc/mimetype");
    uint64_t repository = tree_digest("doc/.git");
    album_of(doc)->title = "edited";
    assert_int_equal(chdir("doc"), 0);
    must_save(doc, ".", 0);
    assert_int_equal(access("document.xml", F_OK), 0);
    assert_int_equal(chdir(".."), 0);
    assert_string_equal(must_run("stat -c %%i doc doc/.git/HEAD doc/mimetype"), inodes);
    assert_int_equal(tree_digest("doc/.git"), repository);
    assert_string_equal(must_run(GIT "status --short"), " M document.xml\n?? attachments/7-added-later\n");
    must_save(doc, "copy", SHEAF_SAVE_AS);
    assert_contains(must_run("git -C copy log --oneline"), "second");
    sheaf_doc_close(doc);
}

TEST(opening_does_not_look_into_other_folders)
{
    sheaf_error *error = NULL;
    save_album("doc", SHEAF_SAVE_FOLDER, "deep", 1);
    must_run("mkdir -p doc/$(seq -s / 120)");
    sheaf_doc *doc = must_open("doc");
    must_save(doc, "doc", 0);
    assert_fails(sheaf_doc_save(doc, "copy", SHEAF_SAVE_AS, &error), SHEAF_ERROR_LIMIT, "nested too deep");
    must_save(doc, "copy", 0);
    assert_contains(findings_in_short(sheaf_doc_save_findings(doc)), "left-out:1/2/3/");
    assert_int_equal(digest_of("copy"), digest(doc));
    sheaf_doc_close(doc);
}

TEST(two_repositories_are_never_mixed)
{
    make_repository(SHEAF_SAVE_FOLDER);
    uint64_t repository = tree_digest("doc/.git");
    uint64_t hash = save_album("other", SHEAF_SAVE_FOLDER, "other", 1);
    must_run("git -C other init -q && echo x >other/.git/only-here && echo read >other/README &&"
             "echo x >doc/attachments/2024-invoice.txt");
    sheaf_doc *doc = must_open("doc");
    album_add(doc, "replaced", "", 0);
    must_save(doc, "doc", 0);
    sheaf_doc_close(doc);
    save_as("other", "doc", 0);
    assert_int_equal(digest_of("doc"), hash);
    assert_int_equal(tree_digest("doc/.git"), repository);
    assert_string_equal(read_file("doc/README", NULL), "read\n");
    assert_string_equal(tree_names("doc/attachments"), "2-cover.png 2024-invoice.txt 3-notes.txt ");
}

TEST(a_file_does_not_replace_a_folder_that_holds_more)
{
    sheaf_error *error = NULL;
    make_repository(SHEAF_SAVE_FOLDER);
    sheaf_doc *doc = must_open("doc");
    assert_fails(sheaf_doc_save(doc, "doc", SHEAF_SAVE_ZIP, &error), SHEAF_ERROR_PROTECTED, "also holds .git");
    sheaf_doc_close(doc);
}

TEST(a_copy_leaves_out_version_control_and_says_so)
{
    make_repository(TEXT_FOLDER);
    must_run("cd doc && echo x >.gitignore && mkdir -p library/.hg/store && echo x >library/.hg/store/data");
    save_as("doc", "doc.zip", SHEAF_SAVE_ZIP);
    static const char *const sources[] = {"doc", "doc.zip"};
    for (size_t i = 0; i < 2; i++) {
        sheaf_doc *doc = must_open(sources[i]);
        EACH_FORM(form)
        {
            must_run("rm -rf copy back");
            must_save(doc, "copy", form);
            assert_string_equal(findings_in_short(sheaf_doc_save_findings(doc)), "left-out:.git left-out:library/.hg ");
            save_as("copy", "back", SHEAF_SAVE_FOLDER);
            must_run("test -f back/.gitignore -a -d back/library -a ! -e back/.git -a ! -e back/library/.hg");
        }
        must_save(doc, sources[i], 0);
        assert_string_equal(findings_in_short(sheaf_doc_save_findings(doc)), "");
        sheaf_doc_close(doc);
    }
    must_run("unzip -l doc.zip .git/HEAD && test -f doc/.git/HEAD");
    assert_contains(must_run("sheaf convert doc sent.zip"), "leaves out .git");
    assert_lacks(must_run("sheaf dump doc 2>/dev/null"), ".git/");
}

TEST(copies_inside_the_folder_do_not_hold_each_other)
{
    static const char *const places[] = {"doc/backups/", "doc/backup "};
    for (size_t place = 0; place < 2; place++) {
        EACH_FORM(form)
        {
            must_run("rm -rf doc");
            save_album("doc", SHEAF_SAVE_FOLDER, "nested", LARGE);
            must_run("mkdir doc/backups && echo '<notes/>' >doc/notes.xml");
            for (int i = 0; i < 3; i++)
                convert("doc", format("%s%d", places[place], i), form);
            convert("doc", format("%s2", places[place]), form);
            must_run("diff -r '%s0' '%s2'", places[place], places[place]);
            must_run("sheaf dump '%s2' | grep notes.xml", places[place]);
        }
    }
}

TEST(carried_files_outlast_the_folder_that_they_came_from)
{
    static const unsigned kinds[] = {0, SHEAF_SAVE_AS};
    for (size_t kind = 0; kind < 2; kind++) {
        EACH_FORM(form)
        {
            must_run("rm -rf doc new");
            save_album("doc", SHEAF_SAVE_FOLDER, "moving", 1);
            must_run("echo notes >doc/README");
            sheaf_doc *doc = must_open("doc");
            must_save(doc, "new", form | kinds[kind]);
            must_run("rm -r doc");
            must_save(doc, "new", 0);
            must_run("sheaf dump new | grep README && rm -r new");
            must_save(doc, "new", 0);
            must_run("sheaf dump new | grep README");
            sheaf_doc_close(doc);
        }
    }
}

TEST(the_own_path_is_the_first_saved_to_or_the_last_saved_as)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = album_new("new", 1);
    sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
    assert_ok(snapshot && sheaf_snapshot_save(snapshot, "autosave", SHEAF_SAVE_FOLDER | QUICK, &error));
    sheaf_snapshot_free(snapshot);
    must_save(doc, "first", SHEAF_SAVE_FOLDER);
    must_save(doc, "copy", SHEAF_SAVE_FOLDER);
    must_run("touch autosave/in-autosave first/in-first copy/in-copy");
    must_save(doc, "second", TEXT_FOLDER | SHEAF_SAVE_AS);
    must_run("touch first/in-first-later second/in-second");
    must_save(doc, "last", 0);
    assert_string_equal(must_run("ls last | xargs"), "attachments document.xml in-first in-second mimetype\n");
    sheaf_doc_close(doc);
}

TEST(links_in_a_container_are_not_followed)
{
    static const char *const names[] = {"objects.bin", "attachments", "attachments/2-cover.png"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        sheaf_error *error = NULL;
        must_run("rm -rf doc outside");
        save_album("doc", SHEAF_SAVE_FOLDER, "linked", 1);
        must_run("mv doc/%s outside && ln -s \"$PWD/outside\" doc/%s", names[i], names[i]);
        assert_fails(try_open("doc", &error), SHEAF_ERROR_DAMAGED, names[i]);
        uint64_t before = tree_digest("outside");
        sheaf_doc *doc = album_new("other", 1);
        sheaf_doc_save(doc, "doc", SHEAF_SAVE_FOLDER | QUICK, NULL);
        sheaf_doc_close(doc);
        assert_int_equal(tree_digest("outside"), before);
    }
}

TEST(a_name_that_a_zip_would_change_is_refused_or_left_out_of_a_copy)
{
    sheaf_error *error = NULL;
    save_album("doc", SHEAF_SAVE_FOLDER, "backslash", 1);
    write_text("doc/..\\x", "");
    sheaf_doc *doc = must_open("doc");
    assert_fails(sheaf_doc_save(doc, "doc.zip", SHEAF_SAVE_ZIP | SHEAF_SAVE_AS, &error), SHEAF_ERROR_LIMIT, "..\\x");
    must_save(doc, "doc.zip", SHEAF_SAVE_ZIP);
    assert_string_equal(findings_in_short(sheaf_doc_save_findings(doc)), "left-out:..\\x ");
    sheaf_doc_close(doc);
}

TEST(a_damaged_carried_entry_is_found_and_kept_as_it_is)
{
    sheaf_error *error = NULL;
    save_album("doc.zip", 0, "checked", 1);
    must_run("echo pristine >README && zip -q0 doc.zip README && LC_ALL=C sed -i s/pristine/Pristine/ doc.zip");
    sheaf_doc *doc = must_open("doc.zip");
    assert_fails(sheaf_doc_check_files(doc, &error), SHEAF_ERROR_DAMAGED, "README");
    must_save(doc, "doc.zip", 0);
    assert_string_equal(findings_in_short(sheaf_doc_save_findings(doc)), "damaged:README ");
    assert_string_equal(must_run("unzip -p doc.zip README"), "Pristine\n");
    sheaf_doc_close(doc);
}

TEST(empty_folders_links_and_programs_come_through_a_single_text)
{
    sheaf_error *error = NULL;
    make_repository(TEXT_FOLDER);
    must_run(GIT "gc -q && chmod -R u+w doc && cd doc && ln -s ../outside link && mkdir -p a/empty ab zz &&"
                 "echo 'exit 0' >run && chmod 755 run");
    save_as("doc", "doc.xml", SHEAF_SAVE_TEXT);
    save_as("doc.xml", "again.xml", 0);
    must_run("cmp doc.xml again.xml && xmllint --noout --relaxng " SOURCE_DIR "/data/schema/text.rng doc.xml");
    save_as("doc.xml", "copy", TEXT_FOLDER);
    assert_string_equal(tree_names("copy"), tree_names("doc"));
    assert_string_equal(must_run("copy/run && readlink copy/link"), "../outside\n");
    assert_contains(must_run("git -C copy log --oneline"), "first");
    must_run("sed 's|name=\"run\"|name=\"link/run\"|' doc.xml >below.xml && sed 's|\"executable\"|\"pipe\"|' doc.xml "
             ">pipe.xml");
    assert_fails(try_open("below.xml", &error), SHEAF_ERROR_DAMAGED, "which is no folder");
    assert_fails(try_open("pipe.xml", &error), SHEAF_ERROR_DAMAGED, "must be executable, folder or link");
}

TEST(carried_files_outlast_a_change_to_the_former_container)
{
    EACH_FORM(form)
    {
        must_run("rm -rf doc new back");
        save_album("doc", SHEAF_SAVE_FOLDER, "moving", 1);
        write_file("manual.pdf", noise(1, LARGE), LARGE);
        must_run("cp manual.pdf doc");
        sheaf_doc *doc = must_open("doc");
        must_save(doc, "new", form | SHEAF_SAVE_AS);
        must_run(": >doc/manual.pdf");
        for (int i = 0; i < 2; i++)
            must_save(doc, "new", 0);
        must_save(doc, "back", SHEAF_SAVE_FOLDER);
        must_run("cmp manual.pdf back/manual.pdf");
        sheaf_doc_close(doc);
    }
}

TEST(an_editors_backup_is_not_taken_for_an_attachment_that_shares_an_entry)
{
    sheaf_doc *doc = album_new("twins", 1);
    album_add(doc, "twin.txt", "twins", 5);
    must_save(doc, "doc", SHEAF_SAVE_FOLDER);
    must_run("printf draft >doc/attachments/4-twin.txt~");
    must_save(doc, "doc.zip", SHEAF_SAVE_ZIP);
    assert_int_equal(digest_of("doc.zip"), digest(doc));
    save_as("doc.zip", "back", SHEAF_SAVE_FOLDER);
    assert_int_equal(tree_digest("back"), tree_digest("doc"));
    sheaf_doc_close(doc);
}

TEST(what_a_reader_ignores_is_no_change_to_a_zip)
{
    save_album("doc", SHEAF_SAVE_FOLDER, "unzipped", 1);
    must_run("mkdir doc/__MACOSX && echo fork >doc/__MACOSX/._mimetype");
    sheaf_doc *doc = must_open("doc");
    for (int i = 0; i < 2; i++)
        must_save(doc, "autosave", SHEAF_SAVE_ZIP);
    assert_int_equal(digest_of("autosave"), digest(doc));
    sheaf_doc_close(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_repository_links_and_modes_come_through_a_zip),
        SCRATCH_TEST(files_come_through_a_single_text),
        SCRATCH_TEST(a_folder_saved_over_itself_keeps_what_is_there_now),
        SCRATCH_TEST(opening_does_not_look_into_other_folders),
        SCRATCH_TEST(two_repositories_are_never_mixed),
        SCRATCH_TEST(a_file_does_not_replace_a_folder_that_holds_more),
        SCRATCH_TEST(a_copy_leaves_out_version_control_and_says_so),
        SCRATCH_TEST(copies_inside_the_folder_do_not_hold_each_other),
        SCRATCH_TEST(carried_files_outlast_the_folder_that_they_came_from),
        SCRATCH_TEST(the_own_path_is_the_first_saved_to_or_the_last_saved_as),
        SCRATCH_TEST(links_in_a_container_are_not_followed),
        SCRATCH_TEST(a_name_that_a_zip_would_change_is_refused_or_left_out_of_a_copy),
        SCRATCH_TEST(a_damaged_carried_entry_is_found_and_kept_as_it_is),
        SCRATCH_TEST(empty_folders_links_and_programs_come_through_a_single_text),
        SCRATCH_TEST(carried_files_outlast_a_change_to_the_former_container),
        SCRATCH_TEST(an_editors_backup_is_not_taken_for_an_attachment_that_shares_an_entry),
        SCRATCH_TEST(what_a_reader_ignores_is_no_change_to_a_zip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
