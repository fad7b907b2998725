/* Every undo and redo gives exactly the document that was there.
 *
 * The model is the bytes that the document saved as at each commit. Other releases save other bytes, so across a
 * refresh it is what the newest release reads from them. Two documents share a runtime, and another thread writes to
 * both. */
#include "tests/history/crash.h"
#include "tests/history/rack/editor.h"
#include "tests/history/rack/mirror.h"
#include "tests/history/rack/releases.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SEEDS = 5,
    ACTIONS = 160,
    MOST_STATES = 4 * ACTIONS,
    NEWEST = 3,
    RETYPING = 4,
    MIGRATING = 5,
    NOT_SAVED = -1
};

typedef struct doc_state {
    void *bytes;
    size_t size;
    unsigned refreshes; /* before it was saved */
    char label[16];     /* of the step that leads to it */
} doc_state;

typedef struct test_subject {
    doc_editor editor;
    sheaf_history *history;
    doc_mirror mirror;
    const char *path;
    Part *metered;

    doc_state states[MOST_STATES];
    int at, last, saved_at;
    bool has_edits, is_in_group, is_step_open;
} test_subject;

static sheaf_error *error;
static uint64_t seed;
static sheaf_runtime *readers[MIGRATING + 1], *reader;
static unsigned refreshes;
static unsigned synths, effects; /* the installed releases, or 0 */

/* ---- Modules ---- */

static void prepare_modules(void)
{
    for (unsigned release = 1; release <= MIGRATING; release++) {
        build_release("synths", release, false);
        if (release <= NEWEST)
            build_release("effects", release, false);
        if (release <= 2)
            build_release("synths", release, true);
        if (release < NEWEST)
            continue;
        const char *folder = format("reader%u", release);
        install(folder, "synths", release, false);
        install(folder, "effects", NEWEST, false);
        readers[release] = runtime_for(folder, NULL);
        assert_ok(sheaf_runtime_load(readers[release], "Synths", &error));
        assert_ok(sheaf_runtime_load(readers[release], "Effects", &error));
    }
}

static void install_releases(unsigned synths_release, unsigned effects_release)
{
    install("modules", "synths", synths = synths_release, false);
    install("modules", "effects", effects = effects_release, false);
}

/* ---- The model ---- */

static doc_state state_now(const test_subject *subject)
{
    doc_state state = {.refreshes = refreshes};
    assert_ok(state.bytes = sheaf_doc_save_memory(subject->editor.doc, &state.size, SHEAF_SAVE_ZIP, &error));
    return state;
}

static char *as_read(const doc_state *state)
{
    sheaf_doc *doc = sheaf_doc_open_memory(reader, state->bytes, state->size, NULL, 0, &error);
    assert_ok(doc);
    char *text = document_text(doc);
    sheaf_doc_close(doc);
    return text;
}

static bool have_the_same_bytes(const doc_state *a, const doc_state *b)
{
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

static void assert_read_alike(const doc_state *expected, const doc_state *found)
{
    char *wanted = as_read(expected), *text = as_read(found);
    size_t line = 0;
    for (size_t i = 0; wanted[i] && wanted[i] == text[i]; i++)
        line = wanted[i] == '\n' ? i + 1 : line;
    if (strcmp(wanted, text) != 0)
        fail_at(__FILE__, __LINE__, "there was\n%.*s\nand now there is\n%.*s", (int)strcspn(wanted + line, "\n"),
                wanted + line, (int)strcspn(text + line, "\n"), text + line);
    free(wanted);
    free(text);
}

static size_t count_choices(const doc_state *state)
{
    sheaf_manifest *manifest = sheaf_manifest_read_memory(reader, state->bytes, state->size, &error);
    assert_ok(manifest);
    size_t count = 0;
    for (size_t i = 0; i < sheaf_manifest_shape_count(manifest); i++) {
        const sheaf_shape *shape = sheaf_manifest_shape(manifest, i);
        for (size_t k = 0; k < sheaf_shape_field_count(shape); k++)
            count += sheaf_field_choice_count(sheaf_shape_field(shape, k));
    }
    sheaf_manifest_free(manifest);
    return count;
}

static void fail_with_difference(const doc_state *expected, const doc_state *found)
{
    write_file("expected", expected->bytes, expected->size);
    write_file("found", found->bytes, found->size);
    must_run("for name in expected found; do sheaf convert --to text-folder $name $name.text; done");
    fail_at(__FILE__, __LINE__, "the bytes differ:\n%s", run("diff -ru expected.text found.text").output);
}

/* Takes `now`. */
static void replace_state(test_subject *subject, doc_state now)
{
    doc_state *state = &subject->states[subject->at];
    memcpy(now.label, state->label, sizeof now.label);
    sheaf_free(state->bytes);
    *state = now;
}

static void drop_states_after(test_subject *subject, int last)
{
    for (; subject->last > last; subject->last--)
        sheaf_free(subject->states[subject->last].bytes);
    if (subject->saved_at > last)
        subject->saved_at = NOT_SAVED;
}

/* Takes `now`. */
static void note_step(test_subject *subject, doc_state now, const char *label)
{
    subject->has_edits = false;
    if (subject->is_step_open) {
        replace_state(subject, now);
        tally("commits that joined a group's step");
        return;
    }
    drop_states_after(subject, subject->at);
    assert_true(subject->at + 1 < MOST_STATES);
    snprintf(now.label, sizeof now.label, "%s", label);
    subject->states[subject->last = ++subject->at] = now;
    subject->is_step_open = subject->is_in_group;
    tally("steps");
}

static void check_dictionaries(sheaf_doc *doc)
{
    for (void *object = NULL; (object = sheaf_doc_next(doc, object));) {
        const sheaf_dictionary *dictionary = SHEAF_CAST(object, sheaf_dictionary);
        for (size_t i = 0; dictionary && i < sheaf_dictionary_count(dictionary); i++)
            assert_ptr_equal(sheaf_dictionary_get(dictionary, sheaf_dictionary_key(dictionary, i)),
                             sheaf_dictionary_value(dictionary, i));
    }
}

/* Where nothing has been edited since the last commit. */
static void check_steps(test_subject *subject)
{
    sheaf_history *history = subject->history;
    assert_int_equal(sheaf_history_undo_count(history), subject->at);
    assert_int_equal(sheaf_history_redo_count(history), subject->last - subject->at);
    if (subject->at > 0)
        assert_string_equal(sheaf_history_undo_label(history, 0), subject->states[subject->at].label);
    assert_int_equal(sheaf_history_is_modified(history), subject->at != subject->saved_at);
    mirror_check(&subject->mirror);
}

/* Gives whether the bytes could be compared. */
static bool check_document(test_subject *subject)
{
    doc_state now = state_now(subject);
    const doc_state *expected = &subject->states[subject->at];
    bool is_exact = expected->refreshes == refreshes;
    if (!have_the_same_bytes(expected, &now)) {
        assert_read_alike(expected, &now);
        /* A choice that a paste has brought stays among those that the document lists. */
        if (is_exact && count_choices(&now) <= count_choices(expected))
            fail_with_difference(expected, &now);
        if (is_exact)
            tally("documents that list more choices than they did");
    }
    replace_state(subject, now);
    assert_ok(sheaf_doc_verify(subject->editor.doc, &error));
    check_dictionaries(subject->editor.doc);
    check_steps(subject);
    return is_exact;
}

/* An edit that shows in no file, as of an object that nothing reaches, may make a step or none. Takes `now`. */
static void note_commit(test_subject *subject, doc_state now, const char *label)
{
    bool shows = !have_the_same_bytes(&subject->states[subject->at], &now);
    bool has_made_step = (int)sheaf_history_undo_count(subject->history) > subject->at;
    assert_true(subject->has_edits || !shows);
    if (subject->has_edits && !shows)
        tally(has_made_step ? "steps that show in no file" : "commits of edits that changed nothing");
    if (shows || (subject->has_edits && has_made_step))
        note_step(subject, now, label);
    else
        sheaf_free(now.bytes);
    subject->has_edits = false;
}

static void check_journal(const test_subject *subject)
{
    assert_true(would_be_recovered(subject->editor.doc, subject->path));
}

/* ---- What a user does ---- */

static void edit(test_subject *subject)
{
    for (unsigned count = 1 + below(&seed, 3); count > 0; count--)
        edit_randomly(&subject->editor);
    subject->has_edits = true;
}

static void commit(test_subject *subject)
{
    char label[16];
    snprintf(label, sizeof label, "Step %u", below(&seed, 1000));
    assert_ok(sheaf_history_commit(subject->history, label, &error));
    note_commit(subject, state_now(subject), label);
    check_journal(subject);
    check_steps(subject);
}

static void edit_and_commit(test_subject *subject)
{
    edit(subject);
    commit(subject);
}

static void commit_some_objects(test_subject *subject)
{
    if (subject->has_edits)
        commit(subject);
    void *edited[2];
    edit_two_objects(&subject->editor, edited);
    subject->has_edits = true;
    doc_state committed = state_now(subject);
    Part *root = sheaf_doc_root(subject->editor.doc);
    bool overlooks = root != edited[0] && root != edited[1] && below(&seed, 2);
    root->gain += overlooks;
    assert_ok(sheaf_history_commit_objects(subject->history, "Some", edited, 2, &error));
    note_commit(subject, committed, "Some");
    subject->has_edits = overlooks;
    if (!overlooks)
        check_steps(subject);
    tally(overlooks ? "commits of some objects that overlook an edit" : "commits of some objects");
}

/* Before a call that commits by itself, and closes a group's step. */
static void expect_commit(test_subject *subject)
{
    doc_state now = state_now(subject);
    if (!have_the_same_bytes(&subject->states[subject->at], &now)) {
        assert_true(subject->has_edits && sheaf_history_is_modified(subject->history));
        note_step(subject, now, "");
    } else {
        sheaf_free(now.bytes);
        if (subject->has_edits)
            commit(subject);
    }
    subject->is_step_open = false;
}

static void move_by(test_subject *subject, int direction, unsigned count)
{
    expect_commit(subject);
    for (; count > 0; count--) {
        bool has_step = direction < 0 ? subject->at > 0 : subject->at < subject->last;
        assert_int_equal((direction < 0 ? sheaf_history_undo : sheaf_history_redo)(subject->history, &error), has_step);
        assert_ok(true);
        if (!has_step)
            break;
        subject->at += direction;
        tally(check_document(subject) ? "undos and redos, judged by bytes" : "undos and redos across a refresh");
        check_journal(subject);
    }
}

static void undo(test_subject *subject)
{
    move_by(subject, -1, 1 + below(&seed, 6));
}

static void redo(test_subject *subject)
{
    move_by(subject, 1, 1 + below(&seed, 6));
}

/* The program has seen its own edits, and so has to hear that they go. */
static void roll_back(test_subject *subject)
{
    edit(subject);
    sheaf_free(state_now(subject).bytes); /* runs will_save */
    mirror_read(&subject->mirror);
    assert_ok(sheaf_history_rollback(subject->history, &error));
    subject->has_edits = false;
    check_document(subject);
    tally("rollbacks");
}

static void toggle_group(test_subject *subject)
{
    (subject->is_in_group ? sheaf_history_end_group : sheaf_history_begin_group)(subject->history);
    subject->is_in_group = !subject->is_in_group;
    subject->is_step_open = false;
    for (int i = 0; subject->is_in_group && i < 2; i++)
        commit_some_objects(subject);
}

static void collect(test_subject *subject)
{
    assert_ok(sheaf_doc_collect(subject->editor.doc, &error));
    if (!subject->has_edits)
        check_document(subject);
    tally("collections");
}

static void save(test_subject *subject)
{
    expect_commit(subject);
    assert_ok(sheaf_doc_save(subject->editor.doc, subject->path, SHEAF_SAVE_NO_SYNC, &error));
    subject->saved_at = subject->at;
    check_document(subject);
    tally("saves");
}

/* ---- Refreshing ---- */

static size_t count_placeholders(sheaf_doc *doc)
{
    size_t count = 0;
    for (void *object = NULL; (object = sheaf_doc_next(doc, object));)
        count += sheaf_is_placeholder(object);
    return count;
}

static void refresh(test_subject *subject, bool ends_undo)
{
    sheaf_doc *doc = subject->editor.doc;
    size_t placeholders = count_placeholders(doc);
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    if (count_placeholders(doc) < placeholders)
        tally("refreshes that bring placeholders to life");
    assert_int_equal(subject->mirror.ends_of_undo, ends_undo);
    assert_int_equal(sheaf_history_horizon(subject->history),
                     ends_undo ? SHEAF_HORIZON_MIGRATION : SHEAF_HORIZON_START);
    if (ends_undo) {
        doc_state present = subject->states[subject->at];
        subject->states[subject->at].bytes = NULL;
        drop_states_after(subject, -1);
        subject->states[subject->at = subject->last = 0] = present;
    }
    check_document(subject);
}

static const char *change_a_module(void)
{
    bool of_synths = below(&seed, 3) > 0;
    unsigned *installed = of_synths ? &synths : &effects, before = *installed;
    *installed = 1 + below(&seed, NEWEST);
    install("modules", of_synths ? "synths" : "effects", *installed, of_synths && *installed <= 2 && below(&seed, 2));
    if (before == 0)
        return "modules that arrive";
    return *installed == before  ? "modules installed again, or rebuilt"
           : *installed > before ? "upgrades"
                                 : "downgrades";
}

static void change_modules(test_subject subjects[2])
{
    expect_commit(&subjects[0]);
    expect_commit(&subjects[1]);
    tally(change_a_module());
    refreshes++;
    refresh(&subjects[0], false);
    refresh(&subjects[1], false);
}

static void retype_or_migrate(test_subject subjects[2])
{
    for (int i = 0; i < 2; i++) {
        assert_non_null(add_object(&subjects[i].editor, "Lane"));
        subjects[i].has_edits = true;
        expect_commit(&subjects[i]);
    }
    install("modules", "synths", synths = RETYPING + below(&seed, 2), false);
    tally(synths == RETYPING ? "retypings" : "migrations");
    reader = readers[synths];
    refreshes++;
    refresh(&subjects[0], true);
    refresh(&subjects[1], true);
}

/* ---- A whole run ---- */

static void act(test_subject subjects[2])
{
    static void (*const actions[])(test_subject *) = {edit,
                                                      edit,
                                                      edit_and_commit,
                                                      edit_and_commit,
                                                      edit_and_commit,
                                                      edit_and_commit,
                                                      edit_and_commit,
                                                      edit_and_commit,
                                                      edit_and_commit,
                                                      edit_and_commit,
                                                      edit_and_commit,
                                                      edit_and_commit,
                                                      commit,
                                                      commit_some_objects,
                                                      commit_some_objects,
                                                      undo,
                                                      undo,
                                                      redo,
                                                      redo,
                                                      roll_back,
                                                      toggle_group,
                                                      collect,
                                                      collect,
                                                      save};
    test_subject *subject = &subjects[below(&seed, 2)];
    void (*action)(test_subject *) = actions[below(&seed, sizeof actions / sizeof *actions)];
    action(subject);
    if (action == undo && below(&seed, 2))
        redo(subject);
    if (synths <= NEWEST && below(&seed, action == undo ? 4 : 24) == 0)
        change_modules(subjects);
}

/* Soon nearly every object is named by a step. At the start, only the checkpoint keeps one that is deleted. */
static void delete_and_collect(test_subject *subject)
{
    Part *root = sheaf_doc_root(subject->editor.doc);
    void *object = root->children.items[below(&seed, root->children.count)];
    if (object && object != root)
        assert_ok(sheaf_detach(subject->editor.doc, &object, 1, &error));
    subject->has_edits = true;
    collect(subject);
}

static void walk_all_steps(test_subject subjects[2])
{
    for (int i = 0; i < 2; i++) {
        move_by(&subjects[i], -1, MOST_STATES);
        collect(&subjects[i]);
        move_by(&subjects[i], 1, MOST_STATES);
    }
}

static void write_first_file(const char *path, clipboard *clip)
{
    static const char *const classes[] = {"Synth", "Synth", "Curve", "Curve", "Lane", "Lane", "Memo"};
    static const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_FOLDER, SHEAF_SAVE_FOLDER | SHEAF_SAVE_TEXT};
    install_releases(1 + below(&seed, NEWEST), 1 + below(&seed, NEWEST));
    sheaf_runtime *runtime = runtime_for("modules", NULL);
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    assert_ok(doc);
    sheaf_doc_set_root(doc, sheaf_new(doc, "Part", &error));
    doc_editor editor = {doc, doc, &seed, .clip = clip};
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
        assert_non_null(add_object(&editor, classes[i]));
    for (int i = 0; i < 20; i++)
        edit_randomly(&editor);
    assert_ok(sheaf_doc_save(doc, path, forms[below(&seed, 3)] | SHEAF_SAVE_NO_SYNC, &error));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

static void open_subject(test_subject *subject, sheaf_runtime *runtime, clipboard *clip)
{
    sheaf_doc *doc = sheaf_doc_open(runtime, subject->path, NULL, SHEAF_OPEN_PARTIAL, &error);
    assert_ok(doc);
    subject->editor = (doc_editor){doc, .seed = &seed, .clip = clip};
    subject->metered = add_object(&subject->editor, "Part");
    assert_ok(sheaf_doc_add_root(doc, &subject->metered, &error));
    assert_ok(subject->history = sheaf_history_new(doc, NULL, &error));
    subject->mirror.doc = doc;
    mirror_read(&subject->mirror);
    assert_ok(sheaf_history_observe(subject->history, mirror_hear, &subject->mirror, &error));
    subject->states[0] = state_now(subject);
}

typedef struct meter_thread {
    pthread_t thread;
    Part *parts[2];
    atomic_bool is_stopped;
    unsigned ticks;
} meter_thread;

static void *run_meters(void *context)
{
    meter_thread *meters = context;
    for (; !atomic_load(&meters->is_stopped); meters->ticks++) {
        meters->parts[0]->meter++;
        meters->parts[1]->meter++;
        usleep(1000);
    }
    return NULL;
}

static void edit_two_documents(test_subject subjects[2])
{
    meter_thread *meters = calloc(1, sizeof *meters);
    assert_non_null(meters);
    for (int i = 0; i < 2; i++) {
        meters->parts[i] = subjects[i].metered;
        subjects[i].editor.other_doc = subjects[1 - i].editor.doc;
    }
    assert_int_equal(pthread_create(&meters->thread, NULL, run_meters, meters), 0);
    delete_and_collect(&subjects[0]);
    for (int i = 0; i < ACTIONS; i++)
        act(subjects);
    walk_all_steps(subjects);
    if (synths > 0) {
        retype_or_migrate(subjects);
        for (int i = 0; i < ACTIONS / 10; i++)
            act(subjects);
    }
    atomic_store(&meters->is_stopped, true);
    assert_int_equal(pthread_join(meters->thread, NULL), 0);
    assert_true(meters->parts[0]->meter == meters->ticks && meters->parts[1]->meter == meters->ticks);
    free(meters);
}

static void run_seed(uint64_t number)
{
    seed = number;
    reader = readers[NEWEST];
    clipboard clip = {0};
    test_subject *subjects = calloc(2, sizeof *subjects);
    assert_non_null(subjects);
    for (int i = 0; i < 2; i++)
        write_first_file(subjects[i].path = format("song-%llu-%d", (unsigned long long)number, i), &clip);
    install_releases(below(&seed, NEWEST + 1), below(&seed, NEWEST + 1));
    counting_allocator counter = {0};
    sheaf_runtime *runtime = runtime_for("modules", &counter);
    for (int i = 0; i < 2; i++)
        open_subject(&subjects[i], runtime, &clip);
    edit_two_documents(subjects);
    for (int i = 0; i < 2; i++) {
        sheaf_doc_close(subjects[i].editor.doc);
        drop_states_after(&subjects[i], -1);
        mirror_free(&subjects[i].mirror);
    }
    sheaf_runtime_unref(runtime);
    sheaf_free(clip.bytes);
    free(subjects);
    assert_int_equal(counter.live, 0);
}

TEST(every_undo_and_redo_gives_the_document_that_was_there)
{
    uint64_t first = 1, count = SEEDS;
    char *chosen = getenv("SHEAF_TEST_SEEDS");
    if (chosen) {
        first = strtoull(chosen, &chosen, 10);
        count = strtoull(chosen, NULL, 10);
        assert_int_not_equal(count, 0);
    }
    prepare_modules();
    for (uint64_t number = first; number < first + count; number++) {
        printf("seed %llu\n", (unsigned long long)number);
        fflush(stdout);
        run_seed(number);
    }
    for (int release = NEWEST; release <= MIGRATING; release++)
        sheaf_runtime_unref(readers[release]);
    tally_print();
    static const char *const needed[] = {"  of a placeholder",
                                         "  of a carried field",
                                         "  of a carried member",
                                         "upgrades",
                                         "downgrades",
                                         "retypings",
                                         "migrations",
                                         "refreshes that bring placeholders to life",
                                         "undos and redos across a refresh"};
    for (size_t i = 0; count >= SEEDS && i < sizeof needed / sizeof *needed; i++)
        assert_int_not_equal(tally_of(needed[i]), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(every_undo_and_redo_gives_the_document_that_was_there)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
