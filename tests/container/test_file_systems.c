/* Saving, installing and building on file systems that lack things, or do them in their own way. */
#include "tests/container/fixture.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define NUMBER(name) #name
#define REFUSES(cause) "no-exchange refuses=" NUMBER(cause)

/* See file_systems.c. */
static const char *const file_systems[] = {
    "smb no-exchange late-times",
    "deletes no-exchange",
    "no-links invents-inodes folds-case",
    "no-exchange no-links invents-inodes folds-case",
    "no-exchange no-noreplace lingers",
    "fuse no-exchange no-noreplace no-links no-seeking invents-inodes",
    "overlay",
    "no-mappings",
    REFUSES(EOPNOTSUPP),
    REFUSES(ENOSYS),
    REFUSES(EPERM),
    REFUSES(EINVAL),
    REFUSES(EISDIR),
};

static void be(const char *traits)
{
    assert_int_equal(setenv("TEST_FILE_SYSTEM", traits, true), 0);
}

static void on_each_file_system(void (*test)(void))
{
    for (size_t i = 0; i < sizeof file_systems / sizeof *file_systems; i++) {
        must_run("rm -rf mount && mkdir mount");
        print_message("on %s\n", file_systems[i]);
        be(file_systems[i]);
        test();
    }
    be("");
}

static void save_durably(sheaf_doc *doc, const char *path, unsigned flags)
{
    sheaf_error *error = NULL;
    assert_ok(sheaf_doc_save(doc, path, flags, &error));
    assert_int_equal(sheaf_findings_count(sheaf_doc_save_findings(doc)), 0);
    assert_int_equal(digest_of(path), digest(doc));
}

static void save_again_and_replace(unsigned from, unsigned to)
{
    sheaf_error *error = NULL;
    must_run("rm -rf mount && mkdir mount");
    uint64_t first = save_album("mount/doc", from, "first", LARGE);
    must_run("chmod +t mount/doc");
    sheaf_doc *doc = must_open("mount/doc");
    sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
    assert_ok(snapshot);
    album_of(doc)->ratings.items[0]++;
    save_durably(doc, "mount/doc", 0);
    assert_ok(sheaf_set(album_of(doc)->pictures.items[0], "name", sheaf_string("Cover.PNG"), &error));
    album_add(doc, "back.png", noise(1, LARGE), LARGE);
    save_durably(doc, "mount/doc", to);
    album_of(doc)->pictures.items[0] = album_of(doc)->pictures.items[--album_of(doc)->pictures.count];
    save_durably(doc, "mount/doc", 0);
    assert_ok(sheaf_snapshot_save(snapshot, "mount/before", to, &error));
    assert_int_equal(digest_of("mount/before"), first);
    sheaf_snapshot_free(snapshot);
    sheaf_doc_close(doc);
    assert_lacks(tree_names("mount"), ".sheaf-");

    doc = must_open("mount/doc");
    uint64_t theirs = save_album("mount/doc", to, "theirs", LARGE);
    assert_fails(sheaf_doc_save(doc, "mount/doc", 0, &error), SHEAF_ERROR_CHANGED, "someone else");
    assert_int_equal(digest_of("mount/doc"), theirs);
    sheaf_doc_close(doc);
    doc = must_open("mount/doc");
    save_durably(doc, "mount/doc", 0);
    sheaf_doc_close(doc);
    assert_lacks(tree_names("mount/doc"), ".sheaf-");
}

static void save_in_all_forms(void)
{
    EACH_FORM(from)
    {
        EACH_FORM(to)
        {
            save_again_and_replace(from, to);
        }
    }
}

TEST(every_form_is_saved_again_and_replaces_every_other)
{
    on_each_file_system(save_in_all_forms);
}

static void save_a_zip_with_large_files_of_others(void)
{
    save_album("mount/doc.zip", SHEAF_SAVE_ZIP, "carrying", 1);
    write_file("manual.pdf", noise(2, LARGE), LARGE);
    must_run("zip -q0 mount/doc.zip manual.pdf");
    sheaf_doc *doc = must_open("mount/doc.zip");
    for (int round = 0; round < 3; round++) {
        album_add(doc, "more", noise(round, LARGE), LARGE);
        save_durably(doc, "mount/doc.zip", 0);
    }
    sheaf_doc_close(doc);
    must_run("unzip -p mount/doc.zip manual.pdf | cmp - manual.pdf");
}

TEST(carried_files_outlast_the_zip_that_they_came_from)
{
    on_each_file_system(save_a_zip_with_large_files_of_others);
}

/* Holds a save just before its last step. */
static bool wait_for_the_other(void *context, double fraction)
{
    int *pipes = context;
    char byte = 0;
    if (fraction < 1 || pipes[0] < 0)
        return true;
    bool ok = write(pipes[0], &byte, 1) == 1 && read(pipes[1], &byte, 1) == 1;
    pipes[0] = -1;
    return ok;
}

static void save_at_once(const char *path, unsigned form, bool is_new)
{
    int ready[2] = {0}, go[2] = {0};
    assert_true(pipe(ready) == 0 && pipe(go) == 0);
    pid_t children[2];
    for (int i = 0; i < 2; i++) {
        children[i] = fork();
        if (children[i] != 0)
            continue;
        sheaf_doc *doc = is_new ? album_new("new", 1) : must_open(path);
        album_of(doc)->ratings.items[0] = getpid();
        sheaf_error *error = NULL;
        sheaf_save_options options = {path, .flags = form | QUICK, .progress = wait_for_the_other,
                                      .context = (int[]){ready[1], go[0]}};
        sheaf_doc_save_with(doc, &options, &error);
        if (error && sheaf_error_code(error) != SHEAF_ERROR_CHANGED)
            fprintf(stderr, "on \"%s\": %s\n", getenv("TEST_FILE_SYSTEM"), sheaf_error_message(error));
        _exit((int)sheaf_error_code(error));
    }
    char both[2];
    assert_true(read(ready[0], both, 1) == 1 && read(ready[0], both, 1) == 1 && write(go[1], both, 2) == 2);
    int codes[2];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(waitpid(children[i], &codes[i], 0), children[i]);
        assert_true(WIFEXITED(codes[i]));
        codes[i] = WEXITSTATUS(codes[i]);
    }
    assert_true(codes[0] + codes[1] == SHEAF_ERROR_CHANGED && codes[0] * codes[1] == SHEAF_ERROR_NONE);
    sheaf_doc *doc = must_open(path);
    assert_int_equal((pid_t)album_of(doc)->ratings.items[0], children[codes[0] != SHEAF_ERROR_NONE]);
    sheaf_doc_close(doc);
    close(ready[0]), close(ready[1]), close(go[0]), close(go[1]);
}

TEST(of_two_that_save_at_once_one_is_told)
{
    static const char *const traits[] = {"", "smb no-exchange", "no-exchange no-noreplace"};
    for (size_t i = 0; i < sizeof traits / sizeof *traits; i++) {
        be(traits[i]);
        EACH_FORM(form)
        {
            must_run("rm -rf doc");
            for (int round = 0; round < 10; round++)
                save_at_once("doc", form, round == 0);
        }
    }
    be("");
}

TEST(and_so_is_one_whose_name_is_taken_at_the_last_moment)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = album_new("late", 1);
    EACH_FORM(form)
    {
        be("no-noreplace no-links overtaken");
        assert_fails(sheaf_doc_save(doc, "doc", form | QUICK, &error), SHEAF_ERROR_CHANGED, "at the same moment");
        be("");
        must_run("rmdir doc/theirs doc");
    }
    sheaf_doc_close(doc);
}

TEST(a_copy_leaves_out_what_its_file_system_cannot_hold)
{
    sheaf_error *error = NULL;
    save_album("doc", SHEAF_SAVE_FOLDER, "cased", 1);
    must_run("cd doc && echo upper >README && echo lower >readme && ln -s README link");
    sheaf_doc *doc = must_open("doc");
    must_save(doc, "doc.zip", SHEAF_SAVE_ZIP);
    be("no-links folds-case");
    must_save(doc, "stick", 0);
    assert_string_equal(findings_in_short(sheaf_doc_save_findings(doc)), "left-out:link left-out:readme ");
    assert_string_equal(read_file("stick/README", NULL), "upper\n");
    sheaf_doc_close(doc);
    doc = must_open("doc.zip");
    assert_fails(sheaf_doc_save(doc, "doc.zip", SHEAF_SAVE_FOLDER, &error), SHEAF_ERROR_SYSTEM, "cannot carry link");
    be("");
    sheaf_doc_close(doc);
}

TEST(no_save_replaces_bytes_that_it_could_not_read)
{
    sheaf_error *error = NULL;
    uint64_t whole = save_album("original", SHEAF_SAVE_ZIP, "scratched", 3 * LARGE);
    sheaf_doc *doc = must_open("original");
    must_save(doc, "earlier", 0);
    uint64_t before = tree_digest("original");
    be("bad=original");
    EACH_FORM(form)
    {
        assert_fails(sheaf_doc_save(doc, "original", form | SHEAF_SAVE_OVERWRITE | SHEAF_SAVE_RESCUE, &error),
                     SHEAF_ERROR_SYSTEM, "would replace the attachment \"cover.png\"");
        assert_int_equal(tree_digest("original"), before);
        must_run("rm -rf elsewhere");
        must_save(doc, "elsewhere", form);
        assert_string_equal(findings_in_short(sheaf_doc_save_findings(doc)), "unreadable:cover.png ");
        sheaf_doc *lacking = must_open("elsewhere");
        assert_string_equal(findings_in_short(sheaf_report_findings(sheaf_doc_report(lacking))), "absent:cover.png ");
        sheaf_doc_close(lacking);
    }
    must_save(doc, "earlier", 0);
    assert_int_equal(digest_of("earlier"), whole);
    be("");
    must_save(doc, "original", 0);
    assert_int_equal(digest_of("original"), whole);
    sheaf_doc_close(doc);
}

TEST(a_folder_keeps_the_file_that_it_cannot_read)
{
    sheaf_error *error = NULL;
    save_album("doc", SHEAF_SAVE_FOLDER, "scratched", 60000); /* small enough to be read on opening */
    must_run("cp doc/attachments/2-cover.png cover.png");
    be("bad=2-cover");
    sheaf_doc *doc = must_open("doc");
    assert_ok(sheaf_set(album_of(doc)->pictures.items[0], "name", sheaf_string("renamed.png"), &error));
    must_save(doc, "doc", 0);
    assert_fails(sheaf_doc_save(doc, "doc", SHEAF_SAVE_ZIP, &error), SHEAF_ERROR_SYSTEM, "Input/output error");
    be("");
    must_run("cmp doc/attachments/2-cover.png cover.png");
    must_save(doc, "doc", 0);
    assert_string_equal(tree_names("doc/attachments"), "2-renamed.png 3-notes.txt ");
    assert_int_equal(digest_of("doc"), digest(doc));
    sheaf_doc_close(doc);
}

TEST(nor_a_carried_file_that_it_could_not_read)
{
    sheaf_error *error = NULL;
    save_album("original.zip", SHEAF_SAVE_ZIP, "carrying", 1);
    write_file("manual.pdf", noise(2, 3 * LARGE), 3 * LARGE);
    must_run("zip -q0 original.zip manual.pdf");
    sheaf_doc *doc = must_open("original.zip");
    be("bad=original");
    assert_fails(sheaf_doc_save(doc, "original.zip", 0, &error), SHEAF_ERROR_SYSTEM, "save elsewhere");
    must_save(doc, "elsewhere", SHEAF_SAVE_AS);
    assert_string_equal(findings_in_short(sheaf_doc_save_findings(doc)), "unreadable:manual.pdf ");
    assert_fails(sheaf_doc_save(doc, "original.zip", 0, &error), SHEAF_ERROR_SYSTEM, "save elsewhere");
    be("");
    sheaf_doc_close(doc);
}

/* Without mappings, all past the first few are held as they would be past the limit on those. */
TEST(attachments_need_neither_a_descriptor_nor_a_mapping_each)
{
    sheaf_error *error = NULL;
    be("no-mappings");
    sheaf_doc *doc = album_new("many", 1);
    const char *bytes = noise(2, LARGE);
    for (size_t i = 0; i < 300; i++)
        album_add(doc, "picture", bytes + i, 66000);
    must_save(doc, "doc", SHEAF_SAVE_FOLDER);
    uint64_t hash = digest(doc);
    sheaf_doc *again = must_open("doc");
    assert_true(strtol(must_run("ls /proc/%d/fd | wc -l", getpid()), NULL, 10) < 70);
    sheaf_snapshot *snapshot = sheaf_snapshot_take(again, 0, &error);
    assert_ok(snapshot);
    album_of(again)->pictures.count = 0;
    must_save(again, "doc", 0);
    assert_ok(sheaf_snapshot_save(snapshot, "doc.zip", SHEAF_SAVE_ZIP | QUICK, &error));
    assert_int_equal(digest_of("doc.zip"), hash);
    be("");
    sheaf_snapshot_free(snapshot);
    sheaf_doc_close(again);
    sheaf_doc_close(doc);
}

#define SHEAF "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=$PWD/file_systems.so sheaf "

static void build_and_install_twice(void)
{
    for (int round = 1; round <= 2; round++) {
        write_text("source/resources/round", format("%d", round));
        must_run(SHEAF "build source -o mount/built && " SHEAF "install -M mount/installed mount/built/M.module");
        must_run("mkdir -p mount/packed && " SHEAF "pack --replace mount/built/M.module -o mount/packed && " SHEAF
                 "index mount/packed");
        assert_string_equal(must_run("cat mount/installed/*/resources/round"), format("%d", round));
        must_run("chmod +t mount/built/* mount/installed/*");
    }
    must_run(SHEAF "uninstall -M mount/installed M");
    assert_string_equal(tree_names("mount/installed"), "");
    assert_lacks(tree_names("mount"), ".sheaf-");
}

TEST(modules_are_built_and_installed_over_themselves)
{
    must_run("%s -w -fno-sanitize=all -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -shared -fPIC " SOURCE_DIR
             "/tests/container/file_systems.c -o file_systems.so",
             TEST_CC);
    write_text("source/m.c",
               "#include <sheaf/module.h>\nSHEAF_MODULE(M, .version = \"1.0.0\", .vendor = \"example.org\");\n");
    on_each_file_system(build_and_install_twice);
}

TEST(nor_bytes_that_have_passed_to_another_attachment)
{
    static const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_FOLDER};
    for (size_t i = 0; i < 2; i++) {
        sheaf_error *error = NULL;
        must_run("rm -rf original");
        save_album("original", forms[i], "scratched", 3 * LARGE);
        uint64_t before = tree_digest("original");
        sheaf_doc *doc = must_open("original");
        void *cover = album_of(doc)->pictures.items[0];
        sheaf_copies *copies = sheaf_copy(doc, &(sheaf_selection){.objects = &cover, .count = 1}, &error);
        assert_ok(copies);
        album_of(doc)->pictures.items[0] = sheaf_copies_object(copies, 0);
        sheaf_copies_free(copies);
        be(forms[i] == SHEAF_SAVE_ZIP ? "bad=original" : "bad=2-cover");
        assert_fails(sheaf_doc_save(doc, "original", 0, &error), SHEAF_ERROR_SYSTEM, "would replace the attachment");
        be("");
        assert_int_equal(tree_digest("original"), before);
        save_durably(doc, "original", 0);
        sheaf_doc_close(doc);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(of_two_that_save_at_once_one_is_told), /* first, while forking is cheap */
        SCRATCH_TEST(and_so_is_one_whose_name_is_taken_at_the_last_moment),
        SCRATCH_TEST(every_form_is_saved_again_and_replaces_every_other),
        SCRATCH_TEST(carried_files_outlast_the_zip_that_they_came_from),
        SCRATCH_TEST(a_copy_leaves_out_what_its_file_system_cannot_hold),
        SCRATCH_TEST(no_save_replaces_bytes_that_it_could_not_read),
        SCRATCH_TEST(a_folder_keeps_the_file_that_it_cannot_read),
        SCRATCH_TEST(nor_a_carried_file_that_it_could_not_read),
        SCRATCH_TEST(attachments_need_neither_a_descriptor_nor_a_mapping_each),
        SCRATCH_TEST(modules_are_built_and_installed_over_themselves),
        SCRATCH_TEST(nor_bytes_that_have_passed_to_another_attachment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
