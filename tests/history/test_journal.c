/* Journals, one behaviour at a time. test_journal_kills.c has the kills at random moments. */
#include "tests/support/support.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define JOURNALS ".local/state/studio/journals"

SHEAF_MODULE(Studio, .version = "1.0.0", .vendor = "example.org");

typedef struct Point {
    int x, y;
} Point;
SHEAF_STRUCT(Point);
SHEAF_FIELD(Point, x);
SHEAF_FIELD(Point, y);

typedef struct Track {
    int gain, pan;
    struct Track *next;
    void *extra;
    SHEAF_ARRAY(Point) points;
} Track;
SHEAF_CLASS(Track);
SHEAF_FIELD(Track, gain);
SHEAF_FIELD(Track, pan);
SHEAF_REF(Track, next, Track);
SHEAF_REF(Track, extra, void);
SHEAF_VALUES(Track, points, Point);

/* Opening edits it. */
typedef struct Counter {
    int opens;
} Counter;

static bool count_opening(void *self, sheaf_error **error)
{
    (void)error;
    ((Counter *)self)->opens++;
    return true;
}
SHEAF_CLASS(Counter, .did_open = count_opening);
SHEAF_FIELD(Counter, opens);

static sheaf_error *error;
static sheaf_runtime *runtime;
static sheaf_doc *doc;
static Track *track;
static sheaf_history *history;
static counting_allocator counter;
static int warnings;
static bool is_child;

static void count_warning(void *context, sheaf_log_level level, const char *message)
{
    (void)context;
    warnings += level == SHEAF_LOG_WARNING && strstr(message, "not safe from a crash");
}

/* These take the place of the C library's, to see whether one file is waited for. */
static const char *watched_path;
static atomic_int waits;

static int wait_for_disk(long call, int file)
{
    struct stat watched, given;
    if (watched_path && stat(watched_path, &watched) == 0 && fstat(file, &given) == 0)
        waits += watched.st_ino == given.st_ino;
    return (int)syscall(call, file);
}

int fsync(int fd)
{
    return wait_for_disk(SYS_fsync, fd);
}

int fdatasync(int fildes)
{
    return wait_for_disk(SYS_fdatasync, fildes);
}

static int start(void **state)
{
    enter_scratch(state);
    error = NULL;
    sheaf_options options = {SHEAF_THIS_MODULE, "studio", counting(&counter), .log = count_warning};
    assert_ok(runtime = sheaf_runtime_new(&options, &error));
    assert_ok(doc = sheaf_doc_new(runtime, &error));
    assert_ok(track = sheaf_new(doc, "Track", &error));
    sheaf_doc_set_root(doc, track);
    warnings = 0;
    waits = 0;
    watched_path = NULL;
    return 0;
}

static void close_doc(void)
{
    sheaf_doc_close(doc);
    doc = NULL;
}

static int stop(void **state)
{
    if (is_child) /* an assertion has failed there */
        _exit(1);
    close_doc();
    sheaf_runtime_unref(runtime);
    assert_int_equal(counter.live, 0);
    return leave_scratch(state);
}

/* The block runs in a child, which is then killed. */
#define THEN_CRASH for (; become_child(); raise(SIGKILL))

static bool become_child(void)
{
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        return is_child = true;
    int status;
    assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    return false;
}

#define begin(...) assert_ok(history = sheaf_history_new(doc, &(sheaf_history_options){__VA_ARGS__}, &error))
#define commit(label) assert_ok(sheaf_history_commit(history, label, &error))
#define save(path, flags) assert_ok(sheaf_doc_save(doc, path, (flags) | SHEAF_SAVE_NO_SYNC, &error))

static void set_gain(int gain)
{
    track->gain = gain;
    commit(format("Gain %d", gain));
}

static void open_doc(sheaf_open_options options)
{
    close_doc();
    assert_ok(doc = sheaf_doc_open_with(runtime, &options, &error));
    track = sheaf_doc_root(doc);
}

static void reopen(void)
{
    open_doc((sheaf_open_options){.path = "song"});
}

static size_t journal_count(void)
{
    sheaf_journals *journals = sheaf_journals_list(runtime, &error);
    assert_ok(journals);
    size_t count = sheaf_journals_count(journals);
    sheaf_journals_free(journals);
    return count;
}

static sheaf_journal_info only_journal(void)
{
    sheaf_journals *journals = sheaf_journals_list(runtime, &error);
    assert_ok(journals);
    assert_int_equal(sheaf_journals_count(journals), 1);
    sheaf_journal_info info = *sheaf_journals_at(journals, 0);
    const char **texts[] = {&info.name, &info.path, &info.title, &info.label};
    for (size_t i = 0; i < 4; i++)
        *texts[i] = format("%s", *texts[i]);
    sheaf_journals_free(journals);
    return info;
}

static void recover(void)
{
    close_doc();
    open_doc((sheaf_open_options){.journal = only_journal().name, .root_class = "Track"});
}

static const char *findings(void)
{
    const char *all = "";
    const sheaf_finding *each;
    for (size_t i = 0; (each = sheaf_findings_at(sheaf_report_findings(sheaf_doc_report(doc)), i)); i++)
        all = format("%s%s: %s\n", all, sheaf_finding_kind_name(each->kind), each->message);
    return all;
}

static long journal_bytes(void)
{
    return strtol(must_run("cat " JOURNALS "/*/* | wc -c"), NULL, 10);
}

static const char *steps_path(void)
{
    return format(JOURNALS "/%s/steps", only_journal().name);
}

static void save_snapshot(const char *path, unsigned flags)
{
    sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
    assert_ok(snapshot && sheaf_snapshot_save(snapshot, path, flags | SHEAF_SAVE_NO_SYNC, &error));
    sheaf_snapshot_free(snapshot);
}

/* As on a full disk, until the next call. */
static void limit_files_to(rlim_t size)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
}

static void *attachment_of(char letter, size_t size)
{
    char *bytes = memset(malloc(size), letter, size);
    void *attachment = sheaf_attach_memory(doc, "take", bytes, size, &error);
    free(bytes);
    assert_ok(attachment);
    return attachment;
}

static char letter_in(const sheaf_attachment *attachment)
{
    char letter;
    assert_ok(sheaf_attachment_read(attachment, sheaf_attachment_size(attachment) - 1, &letter, 1, &error));
    return letter;
}

/* ---- A journal's life ---- */

TEST(a_new_document_comes_back_and_its_journal_goes_only_when_it_is_safe)
{
    THEN_CRASH
    {
        umask(0277);
        begin(.flags = SHEAF_HISTORY_SYNC);
        assert_ok(sheaf_preview_set_text(sheaf_doc_preview(doc, &error), SHEAF_PREVIEW_TITLE, "Tune", &error));
        sheaf_dictionary *names = track->extra = sheaf_dictionary_new(doc, &error);
        set_gain(1);
        assert_ok(sheaf_dictionary_set(names, "take", attachment_of('a', 100), &error));
        set_gain(2);
    }
    assert_string_equal(must_run("find .local -printf '%%y%%m\\n' | sort -u"), "d700\nf600\n");
    sheaf_journal_info info = only_journal();
    assert_string_equal(format("%s|%s|%s|%d", info.path, info.title, info.label, (int)info.steps), "|Tune|Gain 2|2");
    assert_true(info.time > 0 && !info.is_damaged);
    recover();
    assert_int_equal(journal_count(), 0);
    assert_fails(sheaf_journal_discard(runtime, info.name, &error), SHEAF_ERROR_PROTECTED, "is running");
    close_doc();
    THEN_CRASH
    {
        recover();
        begin(0);
        assert_true(sheaf_history_is_modified(history));
    }
    assert_string_not_equal(only_journal().name, info.name);
    assert_string_equal(only_journal().label, "Gain 2");
    recover();
    assert_string_equal(findings(), "");
    save("song", 0);
    assert_string_equal(must_run("ls " JOURNALS), "");
    assert_int_equal(letter_in(sheaf_dictionary_get(track->extra, "take")), 'a');
    assert_int_equal(track->gain, 2);
    assert_string_equal(sheaf_preview_text(sheaf_doc_preview(doc, &error), SHEAF_PREVIEW_TITLE), "Tune");
}

TEST(what_has_nothing_unsaved_is_cleaned_away)
{
    THEN_CRASH
    begin(0);
    THEN_CRASH
    {
        begin(0);
        set_gain(1);
        save("song", 0);
        set_gain(2);
        assert_ok(sheaf_history_undo(history, &error));
    }
    assert_int_equal(journal_count(), 0);
    begin(0);
    set_gain(3);
    close_doc();
    assert_string_equal(must_run("ls " JOURNALS), "");
    assert_fails(sheaf_journal_discard(runtime, "../journals", &error), SHEAF_ERROR_NOT_FOUND, "there is no journal");
}

TEST(a_journal_that_is_left_outlasts_a_save)
{
    THEN_CRASH
    {
        begin(0);
        set_gain(1);
    }
    recover();
    sheaf_doc_leave_journal(doc);
    save("song", 0);
    assert_int_equal(journal_count(), 1);
}

TEST(options_move_it_or_turn_it_off)
{
    assert_fails(sheaf_history_new(doc, &(sheaf_history_options){.flags = (uint64_t)1 << 40}, &error),
                 SHEAF_ERROR_USAGE, "SHEAF_HISTORY_");
    begin(.flags = SHEAF_HISTORY_NO_JOURNAL);
    set_gain(1);
    save("song", 0);
    sheaf_runtime *moved = sheaf_runtime_new(&(sheaf_options){SHEAF_THIS_MODULE, .journal_folder = "there"}, &error);
    THEN_CRASH
    {
        assert_ok(doc = sheaf_doc_open(moved, "song", NULL, 0, &error));
        track = sheaf_doc_root(doc);
        assert_int_equal(chdir("/"), 0);
        begin(0);
        set_gain(2);
    }
    sheaf_runtime_unref(moved);
    assert_int_not_equal(access(".local", F_OK), 0);
    assert_contains(must_run("sheaf recover --journals there"), "1 step, last \"Gain 2\"");
}

TEST(a_running_instance_is_told_of_and_left_alone)
{
    save("song", 0);
    begin(0);
    set_gain(1);
    assert_contains(must_run("sheaf recover --app studio"), "no unsaved work");
    assert_int_equal(journal_count(), 0);
    sheaf_doc *first = doc;
    THEN_CRASH
    close_doc(); /* the child's copy */
    doc = NULL;
    reopen();
    assert_contains(findings(), "in-use: The document is already open");
    sheaf_doc_close(first);
    reopen();
    assert_string_equal(findings(), "");
}

TEST(a_child_that_lives_on_does_not_keep_a_journal_from_being_found)
{
    int until[2] = {0}, running[2] = {0};
    char byte;
    assert_true(pipe(until) == 0 && pipe(running) == 0);
    save("song", 0);
    THEN_CRASH
    {
        begin(0);
        set_gain(1);
        if (fork() == 0) {
            close(until[1]);
            _exit(write(running[1], "", 1) + read(until[0], &byte, 1) != 1);
        }
        assert_int_equal(read(running[0], &byte, 1), 1);
    }
    reopen();
    assert_string_equal(findings(),
                        format("recoverable: Unsaved work on the document can be recovered from the journal "
                               "%s, which has 1 step.\n",
                               only_journal().name));
    char *words = sheaf_report_text(sheaf_doc_report(doc));
    assert_contains(words, "Unsaved work");
    sheaf_free(words);
    for (int i = 0; i < 2; i++)
        assert_int_equal(close(until[i]) | close(running[i]), 0);
}

TEST(a_child_that_edits_has_a_journal_of_its_own)
{
    save("song", 0);
    begin(0);
    set_gain(1);
    THEN_CRASH
    set_gain(2);
    set_gain(3);
    recover();
    assert_int_equal(track->gain, 2);
}

TEST(it_follows_a_save_as_and_not_a_copy)
{
    save("song", 0);
    must_run("mkdir real; ln -s real link");
    THEN_CRASH
    {
        begin(0);
        set_gain(1);
        save("link/other", SHEAF_SAVE_AS);
        set_gain(2);
        save("copy", 0);
    }
    reopen();
    assert_string_equal(findings(), "");
    open_doc((sheaf_open_options){.path = "link/../real/other"});
    assert_contains(findings(), "which has 1 step");
    recover();
    assert_true(track->gain == 2 && !findings()[0]);
    save("real/other", 0);
    assert_int_equal(journal_count(), 0);
}

TEST(it_has_what_change_sets_and_groups_write)
{
    save("song", 0);
    sheaf_doc *other = sheaf_doc_open(runtime, "song", NULL, 0, &error);
    Track *changed = sheaf_doc_root(other);
    changed->next = sheaf_new(other, "Track", &error);
    changed->next->extra = sheaf_attach_memory(other, "take", "z", 1, &error);
    sheaf_changes *changes = sheaf_changes_between(doc, other, &error);
    assert_ok(changes);
    THEN_CRASH
    {
        begin(0);
        assert_ok(sheaf_changes_apply(changes, doc, &error));
        commit("Apply");
        sheaf_history_begin_group(history);
        set_gain(1);
        set_gain(2);
        assert_ok(sheaf_history_undo(history, &error));
        assert_ok(sheaf_set(track->next, "pan", sheaf_int(5), &error));
        commit("Pan");
    }
    sheaf_changes_free(changes);
    sheaf_doc_close(other);
    recover();
    assert_true(track->gain == 0 && track->next->pan == 5 && letter_in(track->next->extra) == 'z');
}

TEST(syncing_waits_for_each_step_and_for_the_file_that_they_build_on)
{
    save("song", 0);
    watched_path = "song";
    begin(.flags = SHEAF_HISTORY_SYNC);
    assert_int_equal(waits, 1);
    watched_path = must_run("printf %%s " JOURNALS "/*/steps");
    set_gain(1);
    assert_ok(sheaf_history_undo(history, &error));
    assert_int_equal(waits, 3);
}

/* ---- Its base ---- */

static void make_large(void)
{
    assert_true(SHEAF_RESIZE(doc, track->points, 20000));
    track->extra = attachment_of('a', 200000);
}

TEST(it_builds_on_a_file_of_any_form_and_keeps_what_that_carries)
{
    static const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_TEXT, SHEAF_SAVE_FOLDER};
    make_large();
    save("folder", SHEAF_SAVE_FOLDER);
    write_text("folder/notes.txt", "carried");
    for (size_t i = 0; i < 3; i++) {
        must_run("rm -rf song");
        open_doc((sheaf_open_options){.path = "folder"});
        save("song", forms[i]);
        reopen();
        THEN_CRASH
        {
            begin(0);
            track->points.items[7].y = 1;
            commit(NULL);
        }
        assert_in_range(journal_bytes(), 1, 3000);
        recover();
        assert_true(track->points.items[7].y == 1 && letter_in(track->extra) == 'a');
        save("song", 0);
        sheaf_manifest *manifest = sheaf_manifest_read(runtime, "song", &error);
        assert_int_equal(sheaf_manifest_form(manifest), forms[i]);
        sheaf_manifest_free(manifest);
        assert_string_equal(must_run("rm -rf out; sheaf convert song out --to folder >/dev/null; cat out/notes.txt"),
                            "carried");
    }
}

TEST(what_opening_has_edited_is_not_taken_for_the_file)
{
    make_large();
    track->next = sheaf_new(doc, "Track", &error);
    track->next->extra = sheaf_new(doc, "Counter", &error);
    save("song", 0);
    reopen();
    THEN_CRASH
    {
        begin(0);
        set_gain(1);
    }
    assert_in_range(journal_bytes(), 160000, 170000); /* the points, and not the attachment */
    recover();
    assert_int_equal(((Counter *)track->next->extra)->opens, 2);
    assert_int_equal(letter_in(track->extra), 'a');

    must_run("rm song");
    recover();
    assert_contains(findings(), "lost: The bytes of the attachment");
    assert_int_equal(track->gain, 1);
    mode_t usual = umask(022);
    save("song", 0);
    umask(usual);
    assert_string_equal(must_run("stat -c %%a song"), "600\n");
}

TEST(a_snapshot_at_the_own_path_clears_the_mark_and_takes_nothing_from_the_journal)
{
    make_large();
    save("song", 0);
    THEN_CRASH
    {
        begin(0);
        set_gain(1);
        sheaf_snapshot *committed = sheaf_snapshot_take(doc, 0, &error);
        assert_ok(sheaf_snapshot_save(committed, "song", 0, &error));
        assert_false(sheaf_history_is_modified(history));
        track->extra = NULL;
        sheaf_snapshot *uncommitted = sheaf_snapshot_take(doc, 0, &error);
        assert_ok(sheaf_history_rollback(history, &error));
        assert_ok(sheaf_snapshot_save(uncommitted, "song", 0, &error));
        assert_true(sheaf_history_is_modified(history));
    }
    recover();
    assert_string_equal(findings(), "");
    assert_true(track->gain == 1 && letter_in(track->extra) == 'a');
    save("song", 0);
}

TEST(recovery_does_not_go_back_behind_a_snapshot)
{
    save("song", 0);
    enum {
        NOTHING,
        ROLLBACK,
        COMMIT_AND_UNDO,
        SEQUELS
    };
    for (int sequel = NOTHING; sequel < SEQUELS; sequel++) {
        reopen();
        THEN_CRASH
        {
            begin(0);
            set_gain(1);
            track->gain = 2;
            save_snapshot("song", 0);
            if (sequel == ROLLBACK)
                assert_ok(sheaf_history_rollback(history, &error));
            if (sequel == COMMIT_AND_UNDO)
                assert_ok(sheaf_history_undo(history, &error));
        }
        assert_int_equal(journal_count(), sequel != NOTHING);
        if (sequel == NOTHING)
            continue;
        recover();
        assert_int_equal(track->gain, 1);
        track->gain = 0;
        save("song", 0);
    }
}

TEST(a_journal_that_fell_behind_does_not_pass_for_newer_than_a_snapshot)
{
    save("song", 0);
    THEN_CRASH
    {
        begin(0);
        set_gain(1);
        save_snapshot("song", 0);
        set_gain(2);
        limit_files_to(100);
        set_gain(3);
        sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
        set_gain(4);
        limit_files_to(RLIM_INFINITY);
        assert_ok(sheaf_snapshot_save(snapshot, "song", 0, &error));
    }
    recover();
    assert_int_equal(track->gain, 2);
    assert_fails(sheaf_doc_save(doc, "song", 0, &error), SHEAF_ERROR_CHANGED, "changed by someone else");
}

TEST(a_rescue_is_no_base)
{
    SHEAF_APPEND(doc, track->points, (Point){1, 2});
    save("song", 0);
    THEN_CRASH
    {
        begin(0);
        track->points.count = 1 << 30;
        save("song", SHEAF_SAVE_RESCUE);
        track->points.count = 1;
        set_gain(1);
    }
    recover();
    assert_true(track->gain == 1 && track->points.count == 1 && track->points.items[0].y == 2);
}

TEST(what_no_save_would_take_does_not_cost_the_rest)
{
    THEN_CRASH
    {
        begin(0);
        track->gain = 1;
        track->next = sheaf_new(doc, "Counter", &error); /* of the wrong class */
        commit(NULL);
        Track *added = track->extra = sheaf_new(doc, "Track", &error);
        commit(NULL);
        added->next = track->next;
        commit(NULL);
    }
    recover();
    assert_true(track->gain == 1 && !track->next && !((Track *)track->extra)->next);
}

TEST(a_failed_save_commits_and_closing_then_keeps_the_journal)
{
    begin(0);
    track->gain = 1;
    assert_fails(sheaf_doc_save(doc, "nowhere/song", 0, &error), SHEAF_ERROR_SYSTEM, "nowhere");
    assert_int_equal(sheaf_history_undo_count(history), 1);
    recover();
    assert_int_equal(track->gain, 1);
    begin(0);
    save("song", 0);
    set_gain(2);
    assert_fails(sheaf_doc_save(doc, "nowhere/copy", 0, &error), SHEAF_ERROR_SYSTEM, "nowhere");
    close_doc();
    assert_int_equal(journal_count(), 0);
}

TEST(after_a_failed_save_it_needs_no_file_that_has_changed_or_gone)
{
    static const char *const mishaps[] = {"cp other disk/song", "rm -r disk"};
    track->gain = 9;
    save("other", 0);
    track->gain = 0;
    make_large();
    for (size_t i = 0; i < 2; i++) {
        must_run("rm -rf disk; mkdir disk");
        save("disk/song", SHEAF_SAVE_AS);
        begin(0);
        set_gain(track->gain + 1);
        must_run("%s", mishaps[i]);
        assert_false(sheaf_doc_save(doc, "disk/song", 0, NULL));
        recover();
        assert_lacks(findings(), "lost:");
        assert_true(track->gain == (int)i + 1 && letter_in(track->extra) == 'a');
    }
}

TEST(what_a_changed_file_has_kept_out_can_be_tried_again)
{
    save("song", 0);
    must_run("cp song original");
    THEN_CRASH
    {
        begin(0);
        set_gain(1);
    }
    track->gain = 9;
    save("song", 0);
    recover();
    assert_contains(findings(), "lost:");
    begin(0);
    must_run("cp original song");
    recover();
    assert_true(track->gain == 1 && !findings()[0]);
}

TEST(a_changed_file_gets_only_the_changes_that_surely_fit)
{
    SHEAF_APPEND(doc, track->points, (Point){1, 0});
    SHEAF_APPEND(doc, track->points, (Point){2, 0});
    save("song", 0);
    THEN_CRASH
    {
        begin(0);
        for (int gain = 1; gain <= 3; gain++)
            set_gain(gain);
        track->points.items[1].y = 9;
        track->pan = 4;
        commit("Both");
        track->next = sheaf_new(doc, "Track", &error);
        commit("Add");
        track->next->gain = 8;
        commit(NULL);
    }
    track->gain = 2; /* which the third step would match */
    track->points.items[0].x = 2;
    track->points.items[1].x = 1;
    track->next = track;
    save("song", 0);
    must_run("cp song theirs");
    recover();
    assert_true(track->gain == 2 && track->pan == 4 && track->next == track && track->points.items[1].y == 0);
    assert_contains(findings(), "lost: A change of step 3 \"Gain 3\" is left out: Track.gain of object 1");
    assert_contains(findings(), "step 4 \"Both\" is left out: Track.points");
    assert_int_equal(((Track *)sheaf_doc_lost_and_found(doc)->objects.items[0])->gain, 8);
    assert_fails(sheaf_doc_save(doc, "song", 0, &error), SHEAF_ERROR_CHANGED, "changed by someone else");
    close_doc();
    assert_int_equal(run("sheaf recover --app studio song -o out").status, 1);
    const char *first = only_journal().name;
    THEN_CRASH
    {
        recover();
        begin(0);
    }
    assert_ok(sheaf_journal_discard(runtime, first, &error));
    recover();
    assert_int_equal(sheaf_doc_lost_and_found(doc)->objects.count, 1);
    assert_fails(sheaf_doc_save(doc, "song", 0, &error), SHEAF_ERROR_CHANGED, "changed by someone else");
    must_run("cmp song theirs");
}

/* ---- Bounds and troubles ---- */

TEST(its_size_is_bounded_without_starting_over_at_every_step)
{
    assert_true(SHEAF_RESIZE(doc, track->points, 1000));
    begin(.journal_size = 100);
    set_gain(-1);
    const char *path = must_run("printf %%s " JOURNALS "/*/steps");
    int fresh_starts = 0;
    struct stat status = {0};
    for (int i = 0; i < 1000; i++) {
        off_t size = status.st_size;
        track->extra = i % 100 ? track->extra : attachment_of((char)('a' + i / 100), 2000);
        set_gain(i);
        assert_int_equal(stat(path, &status), 0);
        assert_in_range(status.st_size, 8000, 30000);
        fresh_starts += status.st_size < size;
    }
    assert_in_range(fresh_starts, 3, 20);
    assert_in_range(journal_bytes(), 8000, 30000);
}

TEST(a_full_disk_is_reported_and_made_up_for)
{
    THEN_CRASH
    {
        begin(0);
        set_gain(1);
        limit_files_to(100);
        for (int gain = 2; gain < 50; gain++)
            set_gain(gain);
        int cause = sheaf_error_errno(sheaf_history_journal_error(history));
        limit_files_to(RLIM_INFINITY);
        assert_true(cause != 0 && warnings == 1);
        track->pan = 7;
        for (int gain = 50; gain < 200; gain++)
            set_gain(gain);
        assert_null(sheaf_history_journal_error(history));
    }
    recover();
    assert_true(track->gain == 199 && track->pan == 7);
}

TEST(one_that_is_deleted_under_a_running_program_is_written_again)
{
    save("song", 0);
    THEN_CRASH
    {
        begin(0);
        must_run("rm -r .local/state");
        set_gain(1);
    }
    recover();
    assert_int_equal(track->gain, 1);
}

TEST(a_folder_that_cannot_be_made_stops_nothing)
{
    write_text(".local/state", "in the way");
    begin(0);
    set_gain(1);
    assert_contains(sheaf_error_message(sheaf_history_journal_error(history)), "cannot make a journal in");
    save("song", 0);
    assert_int_equal(unlink(".local/state"), 0);
    set_gain(2);
    assert_fails(sheaf_doc_save(doc, "nowhere/song", SHEAF_SAVE_AS, &error), SHEAF_ERROR_SYSTEM, "nowhere");
    assert_null(sheaf_history_journal_error(history));
    recover();
    assert_int_equal(track->gain, 2);
}

TEST(a_torn_end_is_dropped_and_damage_is_told)
{
    THEN_CRASH
    {
        begin(0);
        for (int gain = 1; gain <= 3; gain++)
            set_gain(gain);
    }
    size_t size;
    const char *path = steps_path();
    char *bytes = (char *)read_file(path, &size);
    size_t second = (size_t)((char *)memmem(bytes, size, "Gain 2", 6) - bytes);
    size_t third = (size_t)((char *)memmem(bytes, size, "Gain 3", 6) - bytes);
    for (size_t cut = third - 20; cut < size; cut++) {
        write_file(path, bytes, cut);
        recover();
        assert_true(track->gain == 2 && !findings()[0]);
    }
    for (size_t at = second - 20; at < third - 30; at++) {
        bytes[at] ^= 0x40;
        write_file(path, bytes, size);
        bytes[at] ^= 0x40;
        recover();
        assert_int_equal(track->gain, 1);
        assert_contains(findings(), "lost: The journal is damaged: the steps after step 1 are lost");
    }
    close_doc();
    write_text(path, "sheaf journal 2\nand more");
    assert_true(only_journal().is_damaged);
    assert_contains(must_run("sheaf recover --app studio"), "unknown document");
    assert_int_equal(run("sheaf recover --app studio %s -o out", only_journal().name).status, 3);
}

/* Ends with a gain of 3 that is said to be safe. Gives whether it came to that allocation. */
static bool edit_short_of_memory(long refused)
{
    track->extra = attachment_of('b', 100);
    counter.fail_at = counter.calls + refused;
    history = sheaf_history_new(doc, NULL, NULL);
    bool ok = history != NULL;
    for (int gain = 1; ok && gain <= 3; gain++) {
        track->gain = gain;
        track->points.items[0].x = gain;
        ok = gain == 2 ? sheaf_doc_save(doc, "song", SHEAF_SAVE_NO_SYNC, NULL)
                       : sheaf_history_commit(history, NULL, NULL);
    }
    bool was_refused = counter.calls >= counter.fail_at;
    counter.fail_at = 0;
    if (!history)
        begin(0);
    if (!ok || sheaf_history_journal_error(history))
        set_gain(3);
    assert_null(sheaf_history_journal_error(history));
    return was_refused;
}

TEST(a_lack_of_memory_loses_nothing_unsaid)
{
    SHEAF_APPEND(doc, track->points, (Point){0});
    save("song", 0);
    size_t size;
    const char *saved = read_file("song", &size);
    for (long refused = 1; access("done", F_OK) != 0; refused++) {
        write_file("song", saved, size);
        reopen();
        THEN_CRASH
        if (!edit_short_of_memory(refused))
            write_text("done", "");
        recover();
        assert_true(track->gain == 3 && letter_in(track->extra) == 'b' && !findings()[0]);
        close_doc();
        if (access("done", F_OK) != 0)
            assert_ok(sheaf_journal_discard(runtime, only_journal().name, &error));
    }
    sheaf_open_options options = {.journal = only_journal().name};
    for (long refused = 1; !doc; refused++) {
        counter.fail_at = counter.calls + refused;
        doc = sheaf_doc_open_with(runtime, &options, &error);
        counter.fail_at = 0;
        if (!doc)
            assert_fails(doc, SHEAF_ERROR_MEMORY, "");
    }
    assert_int_equal(((Track *)sheaf_doc_root(doc))->points.items[0].x, 3);
}

/* ---- The command ---- */

TEST(the_command_lists_recovers_and_discards)
{
    save("song", 0);
    THEN_CRASH
    {
        begin(0);
        track->gain = 77;
        commit("Loud\033[2J");
    }
    assert_contains(must_run("sheaf recover --help"), "      --app NAME  ");
    assert_lacks(must_run("sheaf recover --app studio"), "\033");
    assert_contains(must_run("sheaf recover --app studio --json"), "\"steps\": 1,");
    assert_int_equal(run("sheaf recover --app studio song -o song").status, 2);
    assert_int_equal(run("sheaf recover --app studio song").status, 2);
    assert_int_equal(run("sheaf recover --app studio other -o out").status, 3);
    must_run("mv song away");
    outcome gone = run("sheaf recover --app studio song -o out");
    assert_int_equal(gone.status, 3);
    assert_contains(gone.output, "put the document");
    must_run("mv away song");
    assert_contains(must_run("sheaf recover --app studio ./song -o out.xml"), "Nothing is lost");
    assert_contains(read_file("out.xml", NULL), "77");
    must_run("sheaf recover --app studio song --discard");
    assert_int_equal(journal_count(), 0);

    THEN_CRASH
    {
        assert_ok(doc = sheaf_doc_new(runtime, &error));
        sheaf_doc_set_root(doc, sheaf_new(doc, "Track", &error));
        begin(0);
        commit(NULL);
    }
    must_run("sheaf recover --app studio %s -o new", only_journal().name);
    assert_contains(must_run("sheaf recover --app studio"), "never saved");
}

#define STUDIO_TEST(function) cmocka_unit_test_setup_teardown(function, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_new_document_comes_back_and_its_journal_goes_only_when_it_is_safe),
        STUDIO_TEST(what_has_nothing_unsaved_is_cleaned_away),
        STUDIO_TEST(a_journal_that_is_left_outlasts_a_save),
        STUDIO_TEST(options_move_it_or_turn_it_off),
        STUDIO_TEST(a_running_instance_is_told_of_and_left_alone),
        STUDIO_TEST(a_child_that_lives_on_does_not_keep_a_journal_from_being_found),
        STUDIO_TEST(a_child_that_edits_has_a_journal_of_its_own),
        STUDIO_TEST(it_follows_a_save_as_and_not_a_copy),
        STUDIO_TEST(it_has_what_change_sets_and_groups_write),
        STUDIO_TEST(syncing_waits_for_each_step_and_for_the_file_that_they_build_on),
        STUDIO_TEST(it_builds_on_a_file_of_any_form_and_keeps_what_that_carries),
        STUDIO_TEST(what_opening_has_edited_is_not_taken_for_the_file),
        STUDIO_TEST(a_snapshot_at_the_own_path_clears_the_mark_and_takes_nothing_from_the_journal),
        STUDIO_TEST(recovery_does_not_go_back_behind_a_snapshot),
        STUDIO_TEST(a_journal_that_fell_behind_does_not_pass_for_newer_than_a_snapshot),
        STUDIO_TEST(a_rescue_is_no_base),
        STUDIO_TEST(what_no_save_would_take_does_not_cost_the_rest),
        STUDIO_TEST(a_failed_save_commits_and_closing_then_keeps_the_journal),
        STUDIO_TEST(after_a_failed_save_it_needs_no_file_that_has_changed_or_gone),
        STUDIO_TEST(what_a_changed_file_has_kept_out_can_be_tried_again),
        STUDIO_TEST(a_changed_file_gets_only_the_changes_that_surely_fit),
        STUDIO_TEST(its_size_is_bounded_without_starting_over_at_every_step),
        STUDIO_TEST(a_full_disk_is_reported_and_made_up_for),
        STUDIO_TEST(one_that_is_deleted_under_a_running_program_is_written_again),
        STUDIO_TEST(a_folder_that_cannot_be_made_stops_nothing),
        STUDIO_TEST(a_torn_end_is_dropped_and_damage_is_told),
        STUDIO_TEST(a_lack_of_memory_loses_nothing_unsaid),
        STUDIO_TEST(the_command_lists_recovers_and_discards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
