/* An editor is killed at random moments, and what is recovered is held to a model of plain values with an undo stack of
 * its own. Each seed is one document, which the next editor takes up where the last was killed.
 * SHEAF_TEST_SEEDS="FIRST COUNT" chooses other seeds. */
#include "tests/support/support.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    KILLS_FOR_A_SEED = 4,
    MOST_CLIPS = 8,
    MOST_POINTS = 5,
    MOST_STEPS = 200,
    FILE_SIZE = 700
};

/* ---- The module. Its second version has gains ten times as large, and its wide release more fields. ---- */

typedef struct Point {
    sheaf_tag tag;
    int x;
} Point;
typedef struct Clip {
    SHEAF_ARRAY(Point) points;
} Clip; /* its start */

static void build_kit(const char *folder, const char *release, int version, bool is_wide)
{
    build_module(format("%s/Kit.so", folder), format(SOURCE(
        SHEAF_MODULE(Kit, .version = "%s", .vendor = "example.org");
        typedef struct Point { sheaf_tag tag; int x; %s } Point;
        SHEAF_STRUCT(Point); SHEAF_TAG(Point, tag); SHEAF_FIELD(Point, x);
        typedef struct Clip {
            SHEAF_ARRAY(Point) points; int gain, pan; const char *name; void *seen, *file, *cache;
        } Clip;
        __attribute__((unused)) static bool scale(void *self, const void *old, unsigned version, sheaf_error **error) {
            int64_t gain;
            if (version != 1 || !sheaf_get_int(old, "gain", &gain, error)) return false;
            ((Clip *)self)->gain = (int)gain * 10;
            return true;
        }
        SHEAF_CLASS(Clip, .version = %d %s);
        SHEAF_VALUES(Clip, points, Point); SHEAF_FIELD(Clip, gain); SHEAF_FIELD(Clip, name);
        SHEAF_REF(Clip, seen, void, .weak = true); SHEAF_REF(Clip, file, void); SHEAF_REF(Clip, cache, void, .weak = true);
        typedef struct Cache { int hits; } Cache;
        SHEAF_CLASS(Cache, .transient = true); SHEAF_FIELD(Cache, hits); %s),
        release, is_wide ? "int z;" : "", version, version > 1 ? ", .migrate = scale" : "",
        is_wide ? "SHEAF_FIELD(Point, z); SHEAF_FIELD(Clip, pan);" : ""));
}

/* ---- The model ---- */

typedef struct model_clip {
    int64_t id, gain, pan, name, seen, file, point_count;
    struct {
        int64_t x, z;
    } points[MOST_POINTS];
} model_clip;

typedef struct model {
    int64_t count;
    model_clip clips[MOST_CLIPS];
} model;

/* What the editor and its killer share. While a call is under way, either of two states may be recovered. */
typedef struct ledger {
    model states[2];
    atomic_int returned; /* the index of the last state whose call has */
    atomic_bool is_calling, is_ready, is_saving, is_before_save;
    atomic_long calls;
} ledger;

typedef enum beginning {
    NEVER_SAVED,
    PLAIN,
    MIGRATING,
    OLDER_MODULE,
    PLACEHOLDERS,
    EDITED_EARLY,
    REFRESHING,
    BEGINNINGS
} beginning;

static ledger *shared;
static beginning kind;
static unsigned file_form;
static uint64_t seed, dice;
static sheaf_error *error;
static bool is_editor;
static bool is_first_editor; /* of a seed. It never saves, so that its journal is the one that opening has led to. */

static sheaf_runtime *runtime;
static sheaf_doc *doc;
static sheaf_history *history;
static model now, stack[MOST_STEPS + 2];
static size_t depth, top, saved_depth;

#define MUST(call) ((call) && !error ? (void)0 : give_up(#call, __LINE__))

static _Noreturn void give_up(const char *call, int line)
{
    if (!is_editor)
        fail_at(__FILE__, line, "seed %" PRIu64 ": %s: %s", seed, call, sheaf_error_message(error));
    fprintf(stderr, "seed %" PRIu64 ", line %d: %s: %s\n", seed, line, call, sheaf_error_message(error));
    _exit(1);
}

static int64_t roll(int64_t sides)
{
    return (int64_t)(next_random(&dice) % (uint64_t)sides);
}

/* A file has no weak reference to what it lacks. */
static model as_saved(model state)
{
    for (model_clip *clip = state.clips; clip < state.clips + state.count; clip++) {
        bool is_there = false;
        for (int64_t i = 0; i < state.count; i++)
            is_there |= state.clips[i].id == clip->seen;
        clip->seen = is_there ? clip->seen : 0;
    }
    return state;
}

static void fill_file(int64_t number, char bytes[FILE_SIZE])
{
    for (int i = 0; i < FILE_SIZE; i++)
        bytes[i] = (char)(number * (i + 1));
}

/* ---- Reading a document as a model ---- */

static int scale_of(const void *clip)
{
    return sheaf_shape_version(sheaf_shape_of(clip), 0) == 2 ? 10 : 1;
}

/* A field that the clip never had is 0. */
static int64_t number_at(const void *object, const char *path)
{
    int64_t number = 0;
    sheaf_get_int(object, path, &number, NULL);
    return number;
}

static int64_t read_attachment(const sheaf_attachment *file)
{
    char bytes[FILE_SIZE], expected[FILE_SIZE];
    MUST(sheaf_attachment_read(file, 0, bytes, sizeof bytes, &error));
    fill_file(bytes[0], expected);
    MUST(memcmp(bytes, expected, sizeof bytes) == 0);
    return bytes[0];
}

static model_clip read_clip(const void *clip)
{
    void *seen, *file, *cache;
    const char *name;
    size_t count;
    MUST(sheaf_get_ref(clip, "seen", &seen, &error) && sheaf_get_ref(clip, "file", &file, &error) &&
         sheaf_get_ref(clip, "cache", &cache, &error) && sheaf_get_string(clip, "name", &name, &error) &&
         sheaf_get_count(clip, "points", &count, &error));
    MUST(!cache && count <= MOST_POINTS && number_at(clip, "gain") % scale_of(clip) == 0);
    model_clip read = {(int64_t)sheaf_id(clip),      number_at(clip, "gain") / scale_of(clip),
                       number_at(clip, "pan"),       name ? strtol(name, NULL, 10) : 0,
                       (int64_t)sheaf_id(seen),      file ? read_attachment(file) : 0,
                       .point_count = (int64_t)count};
    for (size_t i = 0; i < count; i++) {
        read.points[i].x = number_at(clip, format("points[%zu].x", i));
        read.points[i].z = number_at(clip, format("points[%zu].z", i));
    }
    return read;
}

static model read_model(void)
{
    const sheaf_array *root = sheaf_doc_root(doc);
    model read = {.count = (int64_t)root->objects.count};
    MUST(read.count <= MOST_CLIPS);
    for (int64_t i = 0; i < read.count; i++)
        read.clips[i] = read_clip(root->objects.items[i]);
    return read;
}

/* ---- Edits, each made to the document and to the model ---- */

static void set(void *object, const char *path, sheaf_value value)
{
    MUST(sheaf_set(object, path, value, &error));
}

static void add_clip(sheaf_array *root)
{
    int64_t at = roll(now.count + 1);
    void *clip = sheaf_new(doc, "Clip", &error);
    MUST(clip && SHEAF_INSERT(doc, root->objects, (size_t)at, clip));
    memmove(&now.clips[at + 1], &now.clips[at], (size_t)(now.count++ - at) * sizeof *now.clips);
    now.clips[at] = (model_clip){.id = (int64_t)sheaf_id(clip)};
}

static void remove_clip(sheaf_array *root, int64_t at)
{
    SHEAF_REMOVE(doc, root->objects, (size_t)at);
    memmove(&now.clips[at], &now.clips[at + 1], (size_t)(--now.count - at) * sizeof *now.clips);
    now.clips[now.count] = (model_clip){0};
}

static void edit_points(Clip *clip, model_clip *modelled, int64_t value)
{
    int64_t count = modelled->point_count, at = count ? roll(count) : 0;
    bool is_direct = kind != PLACEHOLDERS;
    if (count < MOST_POINTS && (count == 0 || roll(2))) {
        MUST(sheaf_set_count(clip, "points", (size_t)++modelled->point_count, &error));
        at = count;
    } else if (is_direct && roll(2)) {
        SHEAF_REMOVE(doc, clip->points, (size_t)at);
        memmove(&modelled->points[at], &modelled->points[at + 1], (size_t)(count - at - 1) * sizeof *modelled->points);
        memset(&modelled->points[--modelled->point_count], 0, sizeof *modelled->points);
        return;
    }
    set(clip, format("points[%" PRId64 "].x", at), sheaf_int(modelled->points[at].x = value));
}

static void attach(void *clip, model_clip *modelled)
{
    char bytes[FILE_SIZE];
    fill_file(modelled->file = 1 + (modelled->file + roll(4)) % 5, bytes);
    set(clip, "file", sheaf_ref(sheaf_attach_memory(doc, "take", bytes, sizeof bytes, &error)));
}

/* Gives the one object that it has written to. */
static void *edit(void)
{
    sheaf_array *root = sheaf_doc_root(doc);
    int64_t choice = roll(10), at = now.count ? roll(now.count) : 0, value = 1 + roll(1000000);
    if (kind != PLACEHOLDERS && (now.count == 0 || (choice < 2 && now.count < MOST_CLIPS))) {
        add_clip(root);
        return root;
    }
    if (choice == 2 && now.count > 2) {
        remove_clip(root, at);
        return root;
    }
    void *clip = root->objects.items[at];
    model_clip *modelled = &now.clips[at];
    int64_t other = roll(now.count);
    if (choice == 3) {
        set(clip, "seen", sheaf_ref(root->objects.items[other]));
        modelled->seen = now.clips[other].id;
    } else if (choice == 4) {
        attach(clip, modelled);
    } else if (choice == 5 || choice == 6) {
        edit_points(clip, modelled, value);
    } else if (choice == 7) {
        set(clip, "name", sheaf_string(format("%" PRId64, modelled->name = value)));
    } else if (choice == 8 && sheaf_set(clip, "pan", sheaf_int(value), NULL)) {
        modelled->pan = value;
    } else if (choice == 8 && kind != PLACEHOLDERS) {
        set(clip, "cache", sheaf_ref(sheaf_new(doc, "Cache", &error)));
    }
    set(clip, "gain", sheaf_int(++modelled->gain * scale_of(clip))); /* so that every edit makes a step */
    return clip;
}

/* ---- The editor ---- */

static void begin_call(void)
{
    shared->states[!shared->returned] = now;
    shared->is_calling = true;
}

static void end_call(void)
{
    MUST(!sheaf_history_journal_error(history));
    shared->returned = !shared->returned;
    shared->is_calling = false;
    shared->is_before_save = depth < saved_depth;
    shared->calls++;
}

static void push(void)
{
    stack[top = ++depth] = now;
}

static void commit(void)
{
    void *edited = edit();
    bool is_partial = roll(2);
    for (int64_t more = is_partial ? 0 : roll(3); more > 0; more--)
        edit();
    if (memcmp(&now, &stack[depth], sizeof now) != 0)
        push();
    begin_call();
    MUST(is_partial ? sheaf_history_commit_objects(history, "Part", &edited, 1, &error)
                    : sheaf_history_commit(history, "All", &error));
    end_call();
}

static void move_in_time(bool is_back)
{
    for (int64_t steps = 1 + roll(6); steps > 0 && (is_back ? depth > 0 : depth < top); steps--) {
        now = stack[is_back ? --depth : ++depth];
        begin_call();
        MUST((is_back ? sheaf_history_undo : sheaf_history_redo)(history, &error));
        end_call();
    }
}

static void save(void)
{
    if (roll(2)) {
        edit();
        push();
    }
    begin_call();
    shared->is_saving = true;
    MUST(sheaf_doc_save(doc, "song", file_form | SHEAF_SAVE_NO_SYNC, &error));
    shared->is_saving = false;
    saved_depth = depth;
    end_call();
}

static void *save_snapshot(void *snapshot)
{
    if (!sheaf_snapshot_save(snapshot, "song", file_form | SHEAF_SAVE_NO_SYNC | SHEAF_SAVE_AS, NULL))
        _exit(2);
    return NULL;
}

static void commit_beside_a_snapshot(void)
{
    if (roll(2)) {
        edit();
        push();
    }
    begin_call();
    pthread_t saver;
    sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
    MUST(snapshot && pthread_create(&saver, NULL, save_snapshot, snapshot) == 0);
    MUST(sheaf_history_commit(history, NULL, &error));
    end_call();
    move_in_time(true);
    commit();
    pthread_join(saver, NULL);
    sheaf_snapshot_free(snapshot);
}

static void refresh(void)
{
    if (kind == REFRESHING && roll(2))
        MUST(link("second/Kit.so", "changing/new") == 0 && rename("changing/new", "changing/Kit.so") == 0 &&
             (unlink("changing/new"), true));
    MUST(sheaf_doc_refresh(doc, NULL, NULL, &error));
    if (sheaf_history_undo_count(history) + sheaf_history_redo_count(history) == 0)
        stack[depth = top = saved_depth = 0] = now;
}

static void act(void)
{
    int64_t choice = roll(40);
    bool may_save = !is_first_editor && (kind != NEVER_SAVED || shared->calls > 100);
    if (choice < 5) {
        move_in_time(true);
    } else if (choice < 8) {
        move_in_time(false);
    } else if (choice < 11 && may_save) {
        save();
    } else if (choice == 11 && may_save) {
        commit_beside_a_snapshot();
    } else if (choice == 12) {
        refresh();
    } else if (choice == 13) {
        MUST(sheaf_doc_collect(doc, &error));
    } else if (choice == 14) {
        edit();
        now = stack[depth];
        MUST(sheaf_history_rollback(history, &error));
    } else {
        commit();
    }
}

static void start_runtime(const char *modules)
{
    runtime = sheaf_runtime_new(&(sheaf_options){.app = "studio", .watch = is_editor && kind == REFRESHING}, &error);
    MUST(runtime && sheaf_runtime_add_path(runtime, modules, &error));
}

static void stop_runtime(void)
{
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

/* As a host does when it starts. Gives whether there was a journal. */
static bool take_up(unsigned flags)
{
    sheaf_journals *journals = sheaf_journals_list(runtime, &error);
    MUST(journals);
    size_t count = sheaf_journals_count(journals);
    MUST(count <= 2); /* a recovered document's, and the one that it was about to delete */
    if (count == 2)
        MUST(sheaf_journal_discard(runtime, sheaf_journals_at(journals, 1)->name, &error));
    sheaf_open_options options = {.flags = flags};
    if (count > 0)
        options.journal = sheaf_journals_at(journals, 0)->name;
    else
        options.path = "song";
    if (count > 0 || access("song", F_OK) == 0) {
        MUST(doc = sheaf_doc_open_with(runtime, &options, &error));
        const sheaf_finding *finding = sheaf_findings_at(sheaf_report_findings(sheaf_doc_report(doc)), 0);
        if (finding)
            give_up(finding->message, __LINE__);
    } else {
        MUST(doc = sheaf_doc_new(runtime, &error));
        sheaf_doc_set_root(doc, sheaf_array_new(doc, &error));
    }
    sheaf_journals_free(journals);
    return count > 0;
}

static void start_editing(void)
{
    is_editor = true;
    start_runtime(kind == MIGRATING ? "second" : kind == REFRESHING ? "changing" : "first");
    take_up(kind == PLACEHOLDERS ? SHEAF_OPEN_NO_MODULES : 0);
    now = shared->states[shared->returned];
    for (int i = 0; kind == EDITED_EARLY && i < 3; i++)
        edit();
    stack[depth = top = 0] = now;
    sheaf_history_options options = {.journal_size = roll(3) ? 0 : 3000, .flags = roll(20) ? 0 : SHEAF_HISTORY_SYNC};
    begin_call(); /* a recovered document is written at once */
    MUST(history = sheaf_history_new(doc, &options, &error));
    if (kind == EDITED_EARLY) {
        MUST(sheaf_history_commit(history, NULL, &error));
        end_call();
    }
    shared->is_calling = false;
}

static _Noreturn void run_editor(void)
{
    shared->is_ready = roll(8) == 0;
    start_editing();
    shared->is_ready = true;
    while (depth + 4 < MOST_STEPS)
        act();
    raise(SIGKILL);
    abort();
}

/* ---- The killer ---- */

static void write_first_file(void)
{
    must_run("rm -rf song .local changing; mkdir changing; ln first/Kit.so changing/");
    memset(shared, 0, sizeof *shared);
    now = (model){0};
    if (kind == NEVER_SAVED)
        return;
    beginning later = kind;
    kind = PLACEHOLDERS;
    start_runtime(later == OLDER_MODULE ? "wide" : "first");
    take_up(0);
    sheaf_array *root = sheaf_doc_root(doc);
    for (int i = 0; i < 5; i++)
        add_clip(root);
    for (int i = 0; i < 30; i++)
        edit();
    for (int64_t i = 0; later == OLDER_MODULE && i < now.count; i++)
        for (int64_t k = 0; k < now.clips[i].point_count; k++)
            set(root->objects.items[i], format("points[%" PRId64 "].z", k),
                sheaf_int(now.clips[i].points[k].z = 1 + roll(99)));
    MUST(sheaf_doc_save(doc, "song", file_form | SHEAF_SAVE_NO_SYNC, &error));
    stop_runtime();
    shared->states[0] = as_saved(now);
    kind = later;
}

static bool is_state(const model *found, int index)
{
    model expected = as_saved(shared->states[index]);
    return memcmp(found, &expected, sizeof expected) == 0;
}

/* Gives whether there was a journal. */
static bool check_what_is_left(void)
{
    model found[2];
    bool has_journal = false;
    for (int has_modules = 0; has_modules < 2; has_modules++) {
        start_runtime(kind == OLDER_MODULE ? "wide" : "second");
        has_journal = take_up(has_modules ? 0 : SHEAF_OPEN_NO_MODULES);
        found[has_modules] = read_model();
        MUST(sheaf_doc_verify(doc, &error) && !sheaf_doc_lost_and_found(doc));
        stop_runtime();
    }
    MUST(memcmp(&found[0], &found[1], sizeof *found) == 0);
    MUST(is_state(found, shared->returned) || (shared->is_calling && is_state(found, !shared->returned)));
    shared->states[shared->returned] = found[0];
    shared->is_calling = shared->is_ready = false;
    return has_journal;
}

static void wait_for_death(pid_t editor)
{
    int status;
    MUST(waitpid(editor, &status, 0) == editor && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static bool is_running(pid_t editor)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)editor, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == 0;
}

/* It waits for some calls first, so that a busy machine does not make the editors short-lived. */
static void kill_at_random(void)
{
    long calls = shared->calls + (roll(4) ? roll(60) : 0);
    useconds_t delay = (useconds_t)roll(3000);
    pid_t editor = fork();
    if (editor == 0)
        run_editor();
    while ((!shared->is_ready || shared->calls < calls) && is_running(editor))
        usleep(200);
    usleep(delay);
    kill(editor, SIGKILL);
    wait_for_death(editor);
}

static void choose(uint64_t chosen)
{
    static const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_TEXT, SHEAF_SAVE_FOLDER,
                                     SHEAF_SAVE_FOLDER | SHEAF_SAVE_TEXT};
    dice = seed = chosen;
    kind = (beginning)(seed % BEGINNINGS);
    file_form = forms[seed % 4];
}

static int start(void **state)
{
    enter_scratch(state);
    build_kit("first", "1.0.0", 1, false);
    build_kit("wide", "1.1.0", 1, true);
    build_kit("second", "2.0.0", 2, false);
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return shared == MAP_FAILED;
}

TEST(no_commit_that_returned_is_lost)
{
    uint64_t first = 0, count = 4 * (uint64_t)BEGINNINGS;
    int calls = 0, journals = 0, in_saves = 0, after_migrating = 0, past_saves = 0;
    char *chosen = getenv("SHEAF_TEST_SEEDS");
    if (chosen) {
        first = strtoull(chosen, &chosen, 10);
        count = strtoull(chosen, NULL, 10);
    }
    for (uint64_t each = first; each < first + count; each++) {
        choose(each);
        write_first_file();
        for (int i = 0; i < KILLS_FOR_A_SEED; i++) {
            is_first_editor = i == 0;
            kill_at_random();
            in_saves += atomic_exchange(&shared->is_saving, false);
            past_saves += atomic_exchange(&shared->is_before_save, false);
            after_migrating += kind == MIGRATING && is_first_editor;
            journals += check_what_is_left();
        }
        calls += (int)shared->calls;
    }
    print_message("%" PRIu64 " kills after %d calls: %d in a save, %d after an undo past a save, %d after a migrating "
                  "open; %d left a journal\n",
                  count * KILLS_FOR_A_SEED, calls, in_saves, past_saves, after_migrating, journals);
    assert_true(journals > 0);
}

/* ---- Every moment of a save, and of undoing past it. Files change only in system calls. ---- */

static _Noreturn void save_when_traced(void)
{
    start_editing();
    for (int i = 0; i < 6; i++)
        commit();
    if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0)
        _exit(0);
    raise(SIGSTOP);
    save();
    move_in_time(true);
    raise(SIGKILL);
    abort();
}

/* False if it has made no more calls than that. */
static bool kill_before_system_call(int number)
{
    int status;
    pid_t editor = fork();
    if (editor == 0)
        save_when_traced();
    MUST(waitpid(editor, &status, 0) == editor);
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0)
        skip(); /* tracing is not allowed here */
    for (int stops = 0; stops < 2 * number + 1 && WIFSTOPPED(status); stops++)
        MUST(ptrace(PTRACE_SYSCALL, editor, NULL, NULL) == 0 && waitpid(editor, &status, 0) == editor);
    if (!WIFSTOPPED(status)) {
        MUST(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        return false;
    }
    kill(editor, SIGKILL);
    wait_for_death(editor);
    return true;
}

TEST(a_save_may_be_killed_before_any_system_call)
{
    static const uint64_t seeds[] = {8, 21, 22, 16}; /* a zip, a first save as text, a folder, and a migrated zip */
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        int number = 0;
        for (bool has_more = true; has_more; number++) {
            choose(seeds[i]);
            write_first_file();
            has_more = kill_before_system_call(number);
            check_what_is_left();
        }
        print_message("%d moments\n", number);
        assert_true(number > 20);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_commit_that_returned_is_lost),
                                       cmocka_unit_test(a_save_may_be_killed_before_any_system_call)};
    return cmocka_run_group_tests(tests, start, leave_scratch);
}
