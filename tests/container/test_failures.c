/* Whatever goes wrong in an open or a save, the old document survives. */
#include "tests/container/faults.h"
#include "tests/container/fixture.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static counting_allocator counter;

typedef enum trouble {
    NO_MEMORY,
    IO_ERROR
} trouble;

static sheaf_runtime *counted_runtime(void)
{
    return album_runtime((sheaf_options){.allocator = counting(&counter)});
}

static void arm(trouble kind, long number)
{
    if (kind == IO_ERROR)
        faults_arm(FAULT_FAIL, number);
    else
        counter.fail_at = counter.calls + number;
}

/* Whether the trouble came. */
static bool disarm(void)
{
    bool came = counter.fail_at ? counter.calls >= counter.fail_at : faults_victim() != NULL;
    faults_disarm();
    counter.fail_at = 0;
    return came;
}

static void check_cause(trouble kind, sheaf_error *error)
{
    bool right = kind == IO_ERROR ? sheaf_error_errno(error) == EIO : sheaf_error_code(error) == SHEAF_ERROR_MEMORY;
    if (!right)
        fail_msg("the cause was lost: %s", sheaf_error_message(error));
    sheaf_error_free(error);
}

static int open_descriptors(void)
{
    int count = 0;
    for (int file = 0; file < 100; file++)
        count += fcntl(file, F_GETFD) >= 0;
    return count;
}

/* In the folder "place", with an entry of another tool's, in the given form. */
static uint64_t make_original(unsigned form)
{
    must_run("rm -rf place seed && mkdir place");
    uint64_t hash = save_album("seed", SHEAF_SAVE_FOLDER, "old", LARGE);
    must_run("mkdir seed/extra && echo kept >seed/extra/file && ln -s file seed/extra/link");
    sheaf_doc *doc = must_open("seed");
    must_save(doc, "place/doc", form);
    sheaf_doc_close(doc);
    return hash;
}

/* Changes a value, drops one attachment and adds one. */
static sheaf_doc *open_and_edit(sheaf_runtime *runtime)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_open(runtime, "place/doc", "Album", 0, &error);
    assert_ok(doc);
    album_of(doc)->ratings.items[0]++;
    album_of(doc)->pictures.count--;
    album_add(doc, "new.txt", "new", 3);
    return doc;
}

static void fail_each_step_of_opening(trouble kind)
{
    int descriptors = open_descriptors();
    uint64_t hash = digest_of("place/doc");
    bool came = true;
    for (long number = 1; came; number++) {
        sheaf_error *error = NULL;
        sheaf_runtime *runtime = counted_runtime();
        arm(kind, number);
        sheaf_doc *doc = sheaf_doc_open(runtime, "place/doc", "Album", 0, &error);
        uint64_t found = doc && sheaf_doc_check_files(doc, &error) ? try_digest(doc, &error) : 0;
        came = disarm();
        if (found)
            assert_int_equal(found, hash);
        else
            check_cause(kind, error);
        assert_true(came || (found && number > 3));
        sheaf_doc_close(doc);
        sheaf_runtime_unref(runtime);
        assert_int_equal(counter.live, 0);
    }
    assert_int_equal(open_descriptors(), descriptors);
}

TEST(each_allocation_and_call_of_an_open_fails)
{
    EACH_FORM(form)
    {
        make_original(form);
        fail_each_step_of_opening(NO_MEMORY);
        fail_each_step_of_opening(IO_ERROR);
    }
    must_run("rm -r place/doc && zip -qry place/doc.zip seed && mv place/doc.zip place/doc");
    fail_each_step_of_opening(NO_MEMORY);
    fail_each_step_of_opening(IO_ERROR);
}

static bool may_pass_unreported(const char *call)
{
    return !call || (strcmp(call, "write") != 0 && strcmp(call, "fsync") != 0 && strncmp(call, "rename", 6) != 0);
}

/* A failure while tidying up after the last step is no failure of the save. */
static void fail_each_step_of_saving(trouble kind, const char *path, unsigned form)
{
    int descriptors = open_descriptors();
    sheaf_runtime *runtime = counted_runtime();
    sheaf_doc *doc = open_and_edit(runtime);
    bool came = true;
    for (long number = 1; came; number++) {
        sheaf_error *error = NULL;
        uint64_t before = tree_digest("place");
        arm(kind, number);
        bool saved = sheaf_doc_save(doc, path, form, &error);
        came = disarm();
        if (saved) {
            assert_true(kind == NO_MEMORY || may_pass_unreported(faults_victim()));
            assert_int_equal(digest_of(path), digest(doc));
            album_of(doc)->ratings.items[0]++;
            album_of(doc)->pictures.count--;
            album_add(doc, "newer.txt", "newer", 5);
            if (strstr(tree_names("place"), ".sheaf-") || strcmp(path, "place/doc") != 0)
                must_run("rm -rf place/other place/.sheaf-draft-* place/doc/.sheaf-draft-*");
        } else {
            check_cause(kind, error);
            if (tree_digest("place") != before)
                fail_msg("form %u, step %ld left %s", form, number, tree_names("place"));
            sheaf_doc_clear_error(doc);
        }
        assert_true(came || (saved && number > 3));
    }
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    assert_int_equal(counter.live, 0);
    assert_int_equal(open_descriptors(), descriptors);
}

TEST(each_allocation_and_call_of_a_save_fails)
{
    for (trouble kind = NO_MEMORY; kind <= IO_ERROR; kind++) {
        EACH_FORM(form)
        {
            make_original(form);
            fail_each_step_of_saving(kind, "place/doc", form);
            make_original(form & SHEAF_SAVE_FOLDER ? SHEAF_SAVE_ZIP : SHEAF_SAVE_FOLDER);
            fail_each_step_of_saving(kind, "place/other", form | QUICK);
        }
        make_original(SHEAF_SAVE_FOLDER);
        fail_each_step_of_saving(kind, "place/doc", TEXT_FOLDER | QUICK);
    }
}

static bool killed_in_save(sheaf_doc *doc, unsigned flags, long number)
{
    pid_t child = fork();
    if (child == 0) {
        faults_arm(FAULT_KILL, number);
        _exit(!sheaf_doc_save(doc, "doc", flags, NULL));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == 0);
    return WIFSIGNALED(status);
}

/* Each save starts from what the last kill left, so that recovery is interrupted too. */
static int kill_at_every_call(sheaf_doc *docs[2], unsigned form, unsigned other_form)
{
    uint64_t hashes[] = {digest(docs[0]), digest(docs[1])};
    must_run("rm -rf doc .sheaf-draft-*");
    uint64_t current = save_album("doc", form, "first", 10);
    int kills = 0;
    for (long number = 1, completed = 0; completed < 2; number++) {
        int next = current == hashes[0];
        bool killed = killed_in_save(docs[next], (next ? form : other_form) | QUICK, number);
        sheaf_doc *left = must_open("doc");
        uint64_t found = digest(left);
        size_t size;
        char *zip = sheaf_doc_save_memory(left, &size, SHEAF_SAVE_ZIP, NULL);
        assert_true(zip && !memmem(zip, size, found == hashes[0] ? "only-second" : "only-first", 10));
        free(zip);
        sheaf_doc_close(left);
        assert_true(found == hashes[next] || (killed && found == current));
        current = found;
        kills += killed;
        completed += !killed;
    }
    assert_lacks(tree_names("doc"), ".sheaf-");
    assert_lacks(tree_names("doc"), current == hashes[0] ? "only-second" : "only-first");
    return kills;
}

TEST(a_thousand_kills_leave_the_old_document_or_the_new)
{
    sheaf_doc *docs[] = {album_new("one", LARGE), album_new("two", 10)};
    static const unsigned forms[][2] = {{SHEAF_SAVE_ZIP, SHEAF_SAVE_ZIP},       {SHEAF_SAVE_TEXT, SHEAF_SAVE_TEXT},
                                        {SHEAF_SAVE_FOLDER, SHEAF_SAVE_FOLDER}, {TEXT_FOLDER, TEXT_FOLDER},
                                        {SHEAF_SAVE_FOLDER, TEXT_FOLDER},       {SHEAF_SAVE_FOLDER, SHEAF_SAVE_ZIP}};
    album_add(docs[0], "only-first", "1", 1);
    album_add(docs[1], "only-second", "2", 1);
    for (size_t kills = 0, round = 0, count = sizeof forms / sizeof *forms; kills < 1000 || round < count; round++) {
        kills += kill_at_every_call(docs, forms[round % count][0], forms[round % count][1]);
        album_of(docs[round % 2])->ratings.items[0]++;
    }
    sheaf_doc_close(docs[0]);
    sheaf_doc_close(docs[1]);
}

static const char *trace_save(sheaf_doc *doc, unsigned flags)
{
    sheaf_error *error = NULL;
    faults_arm(FAULT_FAIL, 0);
    bool saved = sheaf_doc_save(doc, "doc", flags, &error);
    faults_disarm();
    assert_ok(saved);
    return faults_trace();
}

TEST(bytes_are_synced_before_the_rename_and_names_after_it)
{
    EACH_FORM(form)
    {
        sheaf_doc *doc = album_new("durable", 10);
        must_run("rm -rf doc");
        for (int round = 0; round < 2; round++) {
            const char *trace = trace_save(doc, form);
            const char *last_rename = strstr(trace, "rename");
            assert_true(strstr(trace, "fsync") && strstr(trace, "fsync") < last_rename);
            assert_lacks(strstr(trace, "fsync"), "write");
            while (strstr(last_rename + 1, "rename"))
                last_rename = strstr(last_rename + 1, "rename");
            assert_contains(last_rename, "fsync");
        }
        assert_lacks(trace_save(doc, form | SHEAF_SAVE_NO_SYNC), "fsync");
        sheaf_doc_close(doc);
    }
}

TEST(a_small_zip_takes_one_write_and_one_read)
{
    sheaf_doc *doc = album_new("small", 10);
    assert_lacks(strstr(trace_save(doc, QUICK), "write") + 1, "write");
    sheaf_doc_close(doc);
    faults_arm(FAULT_FAIL, 0);
    doc = must_open("doc");
    faults_disarm();
    assert_lacks(strstr(faults_trace(), "pread") + 1, "pread");
    sheaf_doc_close(doc);
}

TEST(a_primitive_file_system_will_do)
{
    faults_be_primitive(true);
    EACH_FORM(form)
    {
        sheaf_error *error = NULL;
        make_original(form);
        sheaf_runtime *runtime = counted_runtime();
        sheaf_doc *doc = open_and_edit(runtime);
        assert_ok(sheaf_doc_save(doc, "place/doc", 0, &error));
        assert_int_equal(digest_of("place/doc"), digest(doc));
        assert_lacks(tree_names("place"), ".sheaf-");
        sheaf_doc_close(doc);
        sheaf_runtime_unref(runtime);
    }
    faults_be_primitive(false);
}

/* Changing between a file and a folder takes several renames there. */
TEST(a_primitive_file_system_never_loses_the_only_copy)
{
    sheaf_doc *doc = album_new("new", 1);
    faults_be_primitive(true);
    int interruptions = 0;
    bool killed = true;
    for (long number = 1; killed; number++) {
        sheaf_error *error = NULL;
        must_run("rm -rf doc .sheaf-*");
        uint64_t old = save_album("doc", SHEAF_SAVE_ZIP, "old", 1);
        killed = killed_in_save(doc, SHEAF_SAVE_FOLDER | QUICK, number);
        if (access("doc", F_OK) != 0) {
            assert_fails(try_open("doc", &error), SHEAF_ERROR_SYSTEM, "left the document as .sheaf-aside-");
            must_run("mv .sheaf-aside-*-doc doc");
            interruptions++;
        }
        uint64_t found = digest_of("doc");
        assert_true(found == digest(doc) || (killed && found == old));
    }
    faults_be_primitive(false);
    assert_true(interruptions > 0);
    sheaf_doc_close(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_thousand_kills_leave_the_old_document_or_the_new), /* first, while forking is cheap */
        SCRATCH_TEST(each_allocation_and_call_of_an_open_fails),
        SCRATCH_TEST(each_allocation_and_call_of_a_save_fails),
        SCRATCH_TEST(bytes_are_synced_before_the_rename_and_names_after_it),
        SCRATCH_TEST(a_small_zip_takes_one_write_and_one_read),
        SCRATCH_TEST(a_primitive_file_system_will_do),
        SCRATCH_TEST(a_primitive_file_system_never_loses_the_only_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
