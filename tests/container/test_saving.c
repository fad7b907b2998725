/* What a save may replace, and what the replaced file keeps. */
#include "tests/container/fixture.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

static const char *main_file(unsigned form)
{
    return form == TEXT_FOLDER ? "doc/document.xml" : form == SHEAF_SAVE_FOLDER ? "doc/objects.bin" : "doc";
}

static void assert_refused(sheaf_doc *doc, const char *path, unsigned flags, sheaf_code code, const char *words)
{
    sheaf_error *error = NULL;
    uint64_t before = tree_digest(".");
    assert_fails(sheaf_doc_save(doc, path, flags, &error), code, words);
    assert_int_equal(tree_digest("."), before);
}

TEST(links_permissions_and_attributes_stay)
{
    EACH_FORM(form)
    {
        must_run("rm -rf doc links && mkdir links && ln -s ../doc links/second && ln -s second links/first");
        save_album("links/first", form, "made through dangling links", 1);
        must_run("chmod 0606 %s", main_file(form));
        bool has_attributes = setxattr(main_file(form), "user.tag", "red", 3, 0) == 0;
        const char *before = must_run("stat -c %%a doc %s", main_file(form));
        uint64_t hash = save_album("links/first", form, "replaced", 1);
        assert_int_equal(digest_of("doc"), hash);
        assert_string_equal(must_run("readlink links/first links/second"), "second\n../doc\n");
        assert_string_equal(must_run("stat -c %%a doc %s", main_file(form)), before);
        assert_int_equal(getxattr(main_file(form), "user.tag", NULL, 0) == 3, has_attributes);
    }
}

TEST(the_owner_stays_and_gets_the_new_files_too)
{
    write_text("probe", "");
    if (geteuid() == 1234 || chown("probe", 1234, 5678) != 0)
        skip(); /* only a privileged process can give a file away */
    EACH_FORM(form)
    {
        must_run("rm -rf doc");
        sheaf_doc *doc = album_new("given away", 1);
        size_t pictures = album_of(doc)->pictures.count;
        album_of(doc)->pictures.count = 0; /* so that a folder gets attachments/ only from the second save */
        must_save(doc, "doc", form);
        must_run("chown -R 1234:5678 doc");
        album_of(doc)->pictures.count = pictures;
        must_save(doc, "doc", form);
        assert_int_equal(digest_of("doc"), digest(doc));
        assert_string_equal(must_run("find doc -exec stat -c %%u:%%g {} + | sort -u"), "1234:5678\n");
        sheaf_doc_close(doc);
    }
}

TEST(a_new_file_follows_the_umask)
{
    mode_t old = umask(027);
    save_album("doc.zip", 0, "mask", 1);
    save_album("doc/", TEXT_FOLDER, "mask", 1);
    umask(old);
    assert_string_equal(must_run("stat -c %%a doc.zip doc doc/document.xml doc/attachments"), "640\n750\n640\n750\n");
}

TEST(what_is_read_only_or_not_ours_is_not_replaced)
{
    sheaf_doc *doc = album_new("new", 1);
    EACH_FORM(form)
    {
        must_run("rm -rf doc");
        save_album("doc", form, "old", 1);
        must_run("chmod a-w %s", main_file(form));
        assert_refused(doc, "doc", form | SHEAF_SAVE_OVERWRITE, SHEAF_ERROR_PROTECTED, "read-only");
        must_run("chmod u+w %s && chmod a-w doc", main_file(form));
        assert_refused(doc, "doc", form, SHEAF_ERROR_PROTECTED, "read-only");
        must_run("chmod u+w doc && mkdir -p photos && echo '<w/>' >photos/document.xml && rm -f pipe && mkfifo pipe");
        assert_refused(doc, "photos", form | SHEAF_SAVE_OVERWRITE, SHEAF_ERROR_PROTECTED, "not a Sheaf document");
        assert_refused(doc, "pipe", form, SHEAF_ERROR_PROTECTED, "neither a file nor a folder");
        assert_refused(doc, "no/such/place", form, SHEAF_ERROR_SYSTEM, "cannot save no/such/place: No such file");
    }
    sheaf_doc_close(doc);
}

TEST(someone_elses_change_is_kept_unless_overwritten)
{
    EACH_FORM(form)
    {
        must_run("rm -rf doc autosave");
        save_album("doc", form, "ours", LARGE);
        sheaf_doc *doc = must_open("doc");
        must_run("chmod g+w %s", main_file(form));
        must_save(doc, "doc", 0);
        must_save(doc, "./doc", 0);
        save_album("doc", form, "hers", LARGE);
        must_save(doc, "autosave", 0);
        must_run("ln -sfn doc link");
        assert_refused(doc, "link", 0, SHEAF_ERROR_CHANGED, "changed by someone else");
        must_save(doc, "doc", SHEAF_SAVE_OVERWRITE);
        assert_int_equal(digest_of("doc"), digest(doc));
        must_run("truncate -s -1 %s", main_file(form));
        assert_refused(doc, "doc", 0, SHEAF_ERROR_CHANGED, "changed by someone else");
        must_run("rm -r doc");
        must_save(doc, "doc", 0);
        assert_int_equal(digest_of("doc"), digest(doc));
        sheaf_doc_close(doc);
    }
}

typedef struct intruder {
    unsigned form;
    uint64_t hash;
} intruder;

static bool save_meanwhile(void *context, double fraction)
{
    intruder *other = context;
    if (fraction == 1 && !other->hash)
        other->hash = save_album("doc", other->form, "meanwhile", 1);
    return true;
}

TEST(a_change_during_the_save_is_noticed)
{
    EACH_FORM(form)
    {
        sheaf_error *error = NULL;
        must_run("rm -rf doc");
        save_album("doc", form, "ours", 1);
        sheaf_doc *doc = must_open("doc");
        intruder other = {form, 0};
        sheaf_save_options options = {"doc", .flags = QUICK, .progress = save_meanwhile, .context = &other};
        assert_fails(sheaf_doc_save_with(doc, &options, &error), SHEAF_ERROR_CHANGED, "someone else");
        assert_int_equal(digest_of("doc"), other.hash);
        assert_lacks(tree_names("."), ".sheaf-");
        sheaf_doc_close(doc);
    }
}

static void *save_snapshot_often(void *snapshot)
{
    sheaf_error *error = NULL;
    for (int i = 0; i < 10; i++) {
        sheaf_snapshot_save(snapshot, "autosave", QUICK, &error);
        sheaf_snapshot_save(snapshot, "doc", QUICK, NULL); /* which is refused from the document's first save on */
    }
    sheaf_snapshot_free(snapshot);
    return error;
}

TEST(a_snapshot_saves_beside_its_document)
{
    EACH_FORM(form)
    {
        sheaf_error *error = NULL;
        must_run("rm -rf doc autosave");
        uint64_t old = save_album("doc", form, "shared", LARGE);
        sheaf_doc *doc = must_open("doc");
        sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
        assert_ok(snapshot);
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, save_snapshot_often, snapshot), 0);
        album_of(doc)->pictures.count = 0;
        album_add(doc, "other", "other", 5);
        uint64_t new = digest(doc);
        for (int i = 0; i < 8; i++) {
            must_save(doc, "doc", 0);
            assert_int_equal(digest_of("doc"), new);
        }
        sheaf_doc_close(doc);
        void *failure;
        assert_int_equal(pthread_join(thread, &failure), 0);
        assert_string_equal(sheaf_error_message(failure), "");
        assert_int_equal(digest_of("autosave"), old);
        assert_lacks(tree_names("autosave"), "other");
    }
}

TEST(any_form_replaces_any_other_and_leaves_nothing_stale)
{
    EACH_FORM(from)
    {
        EACH_FORM(to)
        {
            must_run("rm -rf doc fresh && mkdir doc");
            save_album("doc", from, "forms", LARGE);
            sheaf_doc *doc = must_open("doc");
            album_of(doc)->pictures.count = 1;
            must_save(doc, "doc", to);
            must_save(doc, "fresh", to);
            assert_string_equal(tree_names("doc"), tree_names("fresh"));
            assert_int_equal(digest_of("doc"), digest(doc));
            assert_lacks(tree_names("."), ".sheaf-");
            sheaf_doc_close(doc);
        }
    }
}

static unsigned file_form_at(const char *path)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = album_runtime((sheaf_options){0});
    sheaf_manifest *manifest = sheaf_manifest_read(runtime, path, &error);
    assert_ok(manifest);
    unsigned form = sheaf_manifest_form(manifest);
    sheaf_manifest_free(manifest);
    sheaf_runtime_unref(runtime);
    return form;
}

TEST(a_save_without_a_form_keeps_the_last_one_at_that_path)
{
    EACH_FORM(opened)
    {
        EACH_FORM(saved_as)
        {
            must_run("rm -rf doc other fresh && ln -sfn other link");
            save_album("doc", opened, "forms", 1);
            sheaf_doc *doc = must_open("doc");
            must_save(doc, "other", saved_as);
            must_save(doc, "link", 0);
            assert_int_equal(file_form_at("other"), saved_as);
            must_save(doc, "doc", 0);
            assert_int_equal(file_form_at("doc"), opened);
            must_save(doc, "doc", saved_as);
            must_save(doc, "./doc", 0);
            assert_int_equal(file_form_at("doc"), saved_as);
            must_save(doc, "fresh", 0);
            assert_int_equal(file_form_at("fresh"), opened);
            sheaf_doc_close(doc);
        }
    }
}

TEST(a_document_and_its_snapshot_keep_each_others_form)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = album_new("new", 1);
    must_save(doc, "doc", TEXT_FOLDER);
    sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
    assert_ok(snapshot && sheaf_snapshot_save(snapshot, "doc", QUICK, &error));
    assert_int_equal(file_form_at("doc"), TEXT_FOLDER);
    assert_ok(sheaf_snapshot_save(snapshot, "autosave", SHEAF_SAVE_TEXT | QUICK, &error));
    must_save(doc, "autosave", 0);
    assert_int_equal(file_form_at("autosave"), SHEAF_SAVE_TEXT);
    sheaf_snapshot_free(snapshot);
    sheaf_doc_close(doc);
}

TEST(a_snapshot_never_takes_a_file_back)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = album_new("first", LARGE);
    assert_int_equal(setenv("TMPDIR", "nowhere", true), 0); /* which a snapshot does not need */
    assert_true(SHEAF_RESIZE(doc, album_of(doc)->ratings, LARGE));
    sheaf_snapshot *earlier = sheaf_snapshot_take(doc, 0, &error);
    assert_int_equal(unsetenv("TMPDIR"), 0);
    album_of(doc)->title = "second";
    sheaf_snapshot *later = sheaf_snapshot_take(doc, 0, &error);
    assert_ok(earlier && later && sheaf_snapshot_save(later, "autosave", QUICK, &error));
    assert_fails(sheaf_snapshot_save(earlier, "autosave", QUICK, &error), SHEAF_ERROR_CHANGED, "later state");
    must_save(doc, "doc", 0);
    assert_fails(sheaf_snapshot_save(earlier, "doc", SHEAF_SAVE_OVERWRITE, &error), SHEAF_ERROR_CHANGED, "later state");
    assert_int_equal(digest_of("doc"), digest(doc));
    assert_int_equal(digest_of("autosave"), digest(doc));
    sheaf_snapshot_free(earlier);
    sheaf_snapshot_free(later);
    sheaf_doc_close(doc);
}

TEST(a_snapshot_that_lacks_something_spares_the_last_good_file)
{
    sheaf_error *error = NULL;
    uint64_t good = save_album("doc", SHEAF_SAVE_ZIP, "good", 1);
    sheaf_doc *doc = must_open("doc");
    album_of(doc)->ratings.count = LARGE;
    sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
    assert_ok(snapshot && sheaf_snapshot_save(snapshot, "autosave", QUICK, &error));
    assert_fails(sheaf_snapshot_save(snapshot, "doc", QUICK, &error), SHEAF_ERROR_PROTECTED, "SHEAF_SAVE_RESCUE");
    assert_int_equal(digest_of("doc"), good);
    assert_ok(sheaf_snapshot_save(snapshot, "doc", SHEAF_SAVE_RESCUE | QUICK, &error));
    assert_int_equal(digest_of("doc"), digest_of("autosave"));
    sheaf_snapshot_free(snapshot);
    sheaf_doc_close(doc);
}

TEST(a_plain_save_and_convert_keep_the_form_of_what_they_replace)
{
    sheaf_doc *doc = album_new("ours", 1);
    must_save(doc, "ours", 0);
    EACH_FORM(form)
    {
        const char *path = format("theirs%u", form);
        save_album(path, form, "theirs", 1);
        must_save(doc, path, 0);
        assert_int_equal(file_form_at(path), form);
        must_run("sheaf convert ours %s", path);
        assert_int_equal(file_form_at(path), form);
    }
    write_text("drawing", "<svg/>");
    must_save(doc, "drawing", 0);
    assert_int_equal(file_form_at("drawing"), SHEAF_SAVE_ZIP);
    sheaf_doc_close(doc);
    must_run("sheaf convert ours new.XML && sheaf convert ours folder/ && sheaf convert new.XML new.album");
    assert_int_equal(file_form_at("new.XML"), SHEAF_SAVE_TEXT);
    assert_int_equal(file_form_at("folder"), SHEAF_SAVE_FOLDER);
    assert_int_equal(file_form_at("new.album"), SHEAF_SAVE_ZIP);
}

TEST(only_content_tells_of_a_change)
{
    EACH_FORM(form)
    {
        must_run("rm -rf doc other");
        save_album("doc", form, "ours", LARGE);
        sheaf_doc *doc = must_open("doc"), *other = must_open("doc");
        album_of(other)->title = "hers";
        must_save(other, "other", form);
        sheaf_doc_close(other);
        must_run("cp -r doc again && rm -r doc && mv again doc && touch -d tomorrow %s", main_file(form));
        must_save(doc, "doc", 0);
        const char *file = main_file(form);
        must_run("touch -r %s time && cat other%s >%s && touch -r time %s", file, file + strlen("doc"), file, file);
        assert_refused(doc, "doc", 0, SHEAF_ERROR_CHANGED, "changed by someone else");
        sheaf_doc_close(doc);
    }
}

/* The files that others than the owner can reach and read. */
static const char *open_to_others(const char *path)
{
    return must_run("find %s -type d ! -perm /011 -prune -o -type f -perm /044 -print", path);
}

TEST(a_save_never_widens_who_may_read)
{
    mode_t old = umask(022);
    EACH_FORM(from)
    {
        EACH_FORM(to)
        {
            must_run("rm -rf doc copy");
            save_album("doc", from, "private", 1);
            must_run(from == TEXT_FOLDER ? "chmod go= doc" : "find doc -type f -exec chmod go= {} +");
            sheaf_doc *doc = must_open("doc");
            album_add(doc, "secret", "secret", 6);
            must_save(doc, "copy", to);
            must_save(doc, "doc", to);
            sheaf_doc_close(doc);
            assert_string_equal(open_to_others("doc copy"), "");
        }
    }
    umask(old);
}

TEST(a_copy_is_as_private_as_the_most_private_of_its_parts)
{
    static const char *const parts[] = {"chmod go= doc/notes/diary", "chmod go= doc/notes",
                                        "chmod go= doc/attachments/2-cover.png"};
    mode_t old = umask(022);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        for (size_t size = 1; size <= 20 * LARGE; size *= 20 * LARGE) {
            must_run("rm -rf doc copy.zip copy.xml");
            save_album("doc", SHEAF_SAVE_FOLDER, "partly private", size);
            must_run("mkdir doc/notes && echo secret >doc/notes/diary && %s", parts[i]);
            must_run("sheaf convert doc copy.zip && sheaf convert doc copy.xml");
            assert_string_equal(open_to_others("copy.zip copy.xml"), "");
        }
    }
    save_album("of-a-team", SHEAF_SAVE_ZIP, "team", 1);
    if (run("chmod 640 of-a-team && chgrp 5678 of-a-team").status == 0) /* which takes a privilege */
        assert_string_equal(must_run("sheaf convert of-a-team copy && stat -c %%a copy"), "600\n");
    umask(old);
}

TEST(a_saved_file_has_its_own_access_list_and_not_its_folders)
{
    EACH_FORM(form)
    {
        must_run("rm -rf doc && setfacl -k .");
        save_album("doc", form, "listed", 1);
        if (run("chmod 640 %s && setfacl -dR -m u:4321:rw .", main_file(form)).status != 0)
            skip(); /* the file system has no such lists */
        for (int round = 0; round < 2; round++) {
            const char *before = must_run("getfacl -n %s", main_file(form));
            save_album("doc", form, "again", 1);
            assert_string_equal(must_run("getfacl -n %s", main_file(form)), before);
            must_run("setfacl -m g::-,u:1234:r %s", main_file(form));
        }
    }
}

TEST(a_refused_save_does_not_change_the_form_that_is_kept)
{
    sheaf_doc *doc = album_new("new", 1);
    must_save(doc, "doc", TEXT_FOLDER);
    must_run("mkdir doc/.git");
    assert_refused(doc, "doc", SHEAF_SAVE_ZIP, SHEAF_ERROR_PROTECTED, "also holds .git");
    must_save(doc, "doc", 0);
    assert_int_equal(file_form_at("doc"), TEXT_FOLDER);
    sheaf_doc_close(doc);
}

typedef struct watcher {
    double last;
    int calls, cancel_at;
} watcher;

static bool watch(void *context, double fraction)
{
    watcher *seen = context;
    assert_true(fraction >= seen->last && fraction <= 1);
    seen->last = fraction;
    return ++seen->calls != seen->cancel_at;
}

TEST(cancelling_at_any_report_leaves_the_old_file)
{
    EACH_FORM(form)
    {
        must_run("rm -rf doc");
        save_album("doc", form, "old", 1);
        uint64_t before = tree_digest(".");
        sheaf_doc *doc = album_new("new", 20 * LARGE);
        sheaf_error *error = NULL;
        watcher seen = {.cancel_at = 1};
        sheaf_save_options options = {"doc", .flags = form | QUICK, .progress = watch, .context = &seen};
        for (; !sheaf_doc_save_with(doc, &options, &error); seen = (watcher){.cancel_at = seen.cancel_at + 1}) {
            assert_fails(false, SHEAF_ERROR_CANCELLED, "cancelled");
            assert_int_equal(tree_digest("."), before);
        }
        assert_true(seen.last == 1 && seen.calls > 5);
        sheaf_doc_close(doc);
    }
}

static bool refuse_bytes(void *with_words, const void *bytes, size_t size, sheaf_error **error)
{
    (void)bytes, (void)size;
    return with_words && sheaf_fail(error, "the line is down");
}

TEST(a_failing_write_function_fails_the_save)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = album_new("stream", LARGE);
    sheaf_save_options options = {.write = refuse_bytes};
    assert_fails(sheaf_doc_save_with(doc, &options, &error), SHEAF_ERROR_SYSTEM, "write function failed");
    options.context = doc;
    options.flags = SHEAF_SAVE_TEXT;
    assert_fails(sheaf_doc_save_with(doc, &options, &error), SHEAF_ERROR_HOOK, "the line is down");
    sheaf_doc_close(doc);
}

TEST(a_save_clears_away_the_drafts_of_savers_long_dead)
{
    sheaf_error *error = NULL;
    write_text("place/.sheaf-draft-0000000000000001", "an old file");
    write_text("place/.sheaf-draft-0000000000000002/mimetype", "an old folder");
    write_text("place/.sheaf-draft-0000000000000003/mimetype", "of a slow saver");
    write_text("place/.sheaf-draft-notes", "no draft");
    must_run("touch -d yesterday place/.sheaf-draft-* && touch place/.sheaf-draft-0000000000000004");
    int slow = open("place/.sheaf-draft-0000000000000003", O_RDONLY | O_CLOEXEC);
    assert_int_equal(flock(slow, LOCK_EX), 0);
    sheaf_doc *doc = album_new("tidy", 1);
    assert_ok(sheaf_doc_save(doc, "place/doc", 0, &error));
    assert_string_equal(tree_names("place"), ".sheaf-draft-0000000000000003 .sheaf-draft-0000000000000003/mimetype "
                                             ".sheaf-draft-0000000000000004 .sheaf-draft-notes doc ");
    close(slow);
    sheaf_doc_close(doc);
}

TEST(a_document_stays_private_when_its_file_is_moved_away)
{
    mode_t old = umask(022);
    EACH_FORM(form)
    {
        must_run("rm -rf doc copy moved");
        save_album("doc", form, "private", 1);
        must_run("chmod go= doc");
        sheaf_doc *doc = must_open("doc");
        must_run("mv doc moved");
        must_save(doc, "copy", 0);
        must_save(doc, "doc", 0);
        sheaf_doc_close(doc);
        assert_string_equal(open_to_others("doc copy"), "");
    }
    umask(old);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(links_permissions_and_attributes_stay),
        SCRATCH_TEST(the_owner_stays_and_gets_the_new_files_too),
        SCRATCH_TEST(a_new_file_follows_the_umask),
        SCRATCH_TEST(what_is_read_only_or_not_ours_is_not_replaced),
        SCRATCH_TEST(someone_elses_change_is_kept_unless_overwritten),
        SCRATCH_TEST(a_change_during_the_save_is_noticed),
        SCRATCH_TEST(a_snapshot_saves_beside_its_document),
        SCRATCH_TEST(any_form_replaces_any_other_and_leaves_nothing_stale),
        SCRATCH_TEST(a_save_without_a_form_keeps_the_last_one_at_that_path),
        SCRATCH_TEST(a_document_and_its_snapshot_keep_each_others_form),
        SCRATCH_TEST(a_snapshot_never_takes_a_file_back),
        SCRATCH_TEST(a_snapshot_that_lacks_something_spares_the_last_good_file),
        SCRATCH_TEST(a_plain_save_and_convert_keep_the_form_of_what_they_replace),
        SCRATCH_TEST(only_content_tells_of_a_change),
        SCRATCH_TEST(a_save_never_widens_who_may_read),
        SCRATCH_TEST(a_copy_is_as_private_as_the_most_private_of_its_parts),
        SCRATCH_TEST(a_saved_file_has_its_own_access_list_and_not_its_folders),
        SCRATCH_TEST(a_refused_save_does_not_change_the_form_that_is_kept),
        SCRATCH_TEST(cancelling_at_any_report_leaves_the_old_file),
        SCRATCH_TEST(a_failing_write_function_fails_the_save),
        SCRATCH_TEST(a_save_clears_away_the_drafts_of_savers_long_dead),
        SCRATCH_TEST(a_document_stays_private_when_its_file_is_moved_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
