/* Commits, undo and redo, one behaviour at a time. */
#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

SHEAF_MODULE(Studio, .version = "1.0.0", .vendor = "example.org");

typedef struct Point {
    double x;
    float y;
} Point;
SHEAF_STRUCT(Point);
SHEAF_FIELD(Point, x);
SHEAF_FIELD(Point, y);

typedef struct Lane {
    const char *name;
    SHEAF_ARRAY(Point) points;
} Lane;
SHEAF_STRUCT(Lane);
SHEAF_FIELD(Lane, name);
SHEAF_VALUES(Lane, points, Point);

typedef struct Track {
    const char *name;
    int gain, undeclared;
    struct Track *next, *seen;
    SHEAF_ARRAY(int) notes;
    SHEAF_ARRAY(Lane) lanes;
    SHEAF_ARRAY(void *) clips;
} Track;
SHEAF_CLASS(Track);
SHEAF_FIELD(Track, name);
SHEAF_FIELD(Track, gain);
SHEAF_REF(Track, next, Track);
SHEAF_REF(Track, seen, Track, .weak = true);
SHEAF_LIST(Track, notes);
SHEAF_VALUES(Track, lanes, Lane);
SHEAF_REFS(Track, clips, void);

/* Its text is private, and its field only a copy. */
typedef struct Note {
    const char *saved;
    SHEAF_ARRAY(int) opens;
    char text[2000];
    bool refuses, counts_opens;
} Note;

static bool note_did_open(void *self, sheaf_error **error)
{
    (void)error;
    Note *note = self;
    snprintf(note->text, sizeof note->text, "%s", note->saved ? note->saved : "");
    return !note->counts_opens || SHEAF_INSERT(sheaf_doc_of(note), note->opens, 0, -1);
}

static bool note_will_save(void *self, sheaf_error **error)
{
    (void)error;
    Note *note = self;
    note->saved = sheaf_strdup(sheaf_doc_of(note), note->text);
    return !note->refuses;
}
SHEAF_CLASS(Note, .did_open = note_did_open, .will_save = note_will_save);
SHEAF_FIELD(Note, saved);
SHEAF_LIST(Note, opens);

/* It keeps its private state in another object. */
typedef struct Fader {
    Track *store;
    int level;
} Fader;

static bool fader_did_open(void *self, sheaf_error **error)
{
    (void)error;
    Fader *fader = self;
    fader->level = fader->store->gain;
    return true;
}

static bool fader_will_save(void *self, sheaf_error **error)
{
    (void)error;
    Fader *fader = self;
    fader->store->gain = fader->level;
    return true;
}
SHEAF_CLASS(Fader, .did_open = fader_did_open, .will_save = fader_will_save);
SHEAF_REF(Fader, store, Track);

static sheaf_error *error;
static sheaf_doc *doc;
static Track *track;
static sheaf_history *history;
static counting_allocator counter;

static int start(void **state)
{
    enter_scratch(state);
    sheaf_options options = {.host = SHEAF_THIS_MODULE, .allocator = counting(&counter)};
    sheaf_runtime *runtime = sheaf_runtime_new(&options, &error);
    assert_ok(doc = sheaf_doc_new(runtime, &error));
    sheaf_runtime_unref(runtime);
    assert_ok(track = sheaf_new(doc, "Track", &error));
    sheaf_doc_set_root(doc, track);
    return 0;
}

static int stop(void **state)
{
    sheaf_doc_close(doc);
    assert_int_equal(counter.live, 0);
    return leave_scratch(state);
}

static void *add(const char *class_name)
{
    void *object = sheaf_new(doc, class_name, &error);
    assert_ok(object && SHEAF_APPEND(doc, track->clips, object));
    return object;
}

static void begin(void)
{
    assert_ok(history = sheaf_history_new(doc, NULL, &error));
}

#define commit(label) assert_ok(sheaf_history_commit(history, label, &error))
#define undo() assert_ok(sheaf_history_undo(history, &error))
#define redo() assert_ok(sheaf_history_redo(history, &error))

TEST(steps_go_back_and_forth_under_their_labels)
{
    begin();
    assert_ptr_equal(sheaf_history_of(track), history);
    assert_fails(sheaf_history_new(doc, NULL, &error), SHEAF_ERROR_USAGE, "has a history already");
    track->undeclared = 5;
    commit("Nothing");
    assert_int_equal(sheaf_history_undo_count(history), 0);
    track->gain = 3;
    commit("Louder");
    Track *clip = add("Track");
    clip->gain = 9;
    commit("Add");
    assert_string_equal(sheaf_history_undo_label(history, 1), "Louder");
    undo();
    undo();
    assert_false(sheaf_history_undo(history, &error) || error);
    assert_int_equal(track->gain + track->clips.count, 0);
    assert_int_equal(track->undeclared, 5);
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_string_equal(sheaf_history_redo_label(history, 1), "Add");
    redo();
    redo();
    assert_ptr_equal(track->clips.items[0], clip);
    assert_int_equal(clip->gain, 9);

    undo();
    track->gain = 4;
    assert_false(sheaf_history_redo(history, &error) || error);
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_int_equal(sheaf_doc_count(doc), 1);
    undo();
    assert_int_equal(track->gain, 3);
}

TEST(strings_count_by_their_content)
{
    char own[8] = "one";
    track->name = own;
    begin();
    track->name = sheaf_strdup(doc, "one");
    commit(NULL);
    assert_int_equal(sheaf_history_undo_count(history), 0);
    track->name = own;
    commit(NULL);
    memcpy(own, "two", 4);
    commit(NULL);
    undo();
    assert_string_equal(track->name, "one");
    redo();
    assert_string_equal(track->name, "two");
}

TEST(a_collection_keeps_what_is_deleted_but_not_yet_committed)
{
    track->next = sheaf_new(doc, "Track", &error);
    track->next->name = sheaf_strdup(doc, "kept");
    track->seen = sheaf_new(doc, "Track", &error);
    begin();
    track->next = NULL;
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_null(track->seen);
    undo();
    assert_string_equal(track->next->name, "kept");
    assert_null(track->seen);
    assert_int_equal(sheaf_history_undo_count(history), 0);
}

TEST(a_step_is_as_small_as_its_edit)
{
    SHEAF_RESIZE(doc, track->notes, 100000);
    SHEAF_RESIZE(doc, track->lanes, 3);
    SHEAF_RESIZE(doc, track->lanes.items[1].points, 100000);
    for (int i = 0; i < 100000; i++)
        track->lanes.items[1].points.items[i].x = track->notes.items[i] = i;
    begin();
    SHEAF_REMOVE(doc, track->notes, 10);
    SHEAF_INSERT(doc, track->notes, 90000, -1);
    track->lanes.items[1].points.items[500].y = 2;
    commit(NULL);
    assert_in_range(sheaf_history_memory(history), 1, 300);
    undo();
    size_t memory = sheaf_doc_memory(doc);
    for (int round = 0; round < 20; round++) {
        redo();
        undo();
    }
    assert_int_equal(sheaf_doc_memory(doc), memory);
    for (int i = 0; i < 100000; i++)
        assert_true(track->notes.items[i] == i && track->lanes.items[1].points.items[i].y == 0);
}

TEST(undo_writes_into_no_array_that_is_lent_or_shared)
{
    static const int lent[] = {1, 2, 3};
    Track *other = add("Track");
    SHEAF_RESIZE(doc, track->notes, 3);
    SHEAF_RESIZE(doc, other->notes, 3);
    begin();
    track->notes.items[0] = 7;
    commit(NULL);
    undo();
    redo();
    other->notes.items = track->notes.items;
    commit(NULL);
    undo();
    assert_int_equal(track->notes.items[0], 7);
    assert_int_equal(other->notes.items[0], 0);
    track->notes.items[1] = 1;
    commit(NULL);
    undo();
    redo();
    Track *copy = sheaf_new(doc, "Track", &error);
    copy->notes = track->notes;
    undo();
    assert_int_equal(copy->notes.items[1], 1);
    track->notes.items = (int *)lent;
    commit(NULL);
    undo();
    assert_int_equal(track->notes.items[0], 7);
}

TEST(a_group_makes_one_small_step)
{
    Track *other = add("Track");
    begin();
    sheaf_history_begin_group(history);
    for (int i = 1; i <= 1000; i++) {
        track->gain = other->gain = i;
        assert_ok(sheaf_history_commit_objects(history, i == 1 ? "Drag" : "More", (void *[]){track}, 1, &error));
    }
    sheaf_history_end_group(history);
    assert_in_range(sheaf_history_memory(history), 1, 400);
    commit("Overlooked");
    undo();
    assert_true(track->gain == 1000 && other->gain == 0);
    assert_string_equal(sheaf_history_undo_label(history, 0), "Drag");
    undo();
    assert_int_equal(track->gain, 0);
}

TEST(the_modified_mark_follows_saves_and_undo)
{
    begin();
    assert_false(sheaf_history_is_modified(history));
    sheaf_history_begin_group(history);
    track->gain = 1;
    assert_true(sheaf_history_is_modified(history));
    assert_ok(sheaf_doc_save(doc, "song", 0, &error));
    assert_false(sheaf_history_is_modified(history));
    track->gain = 2;
    commit(NULL);
    sheaf_history_end_group(history);
    assert_ok(sheaf_doc_save(doc, "copy", 0, &error));
    assert_true(sheaf_history_is_modified(history));
    undo();
    assert_false(sheaf_history_is_modified(history));
    undo();
    assert_true(sheaf_history_is_modified(history));
    track->gain = 5;
    commit(NULL);
    assert_true(sheaf_history_is_modified(history));
}

TEST(a_save_clears_the_mark_though_a_deleted_object_has_private_edits)
{
    Note *note = add("Note");
    begin();
    note->text[0] = 'x';
    note->refuses = true;
    track->clips.count = 0;
    assert_ok(sheaf_doc_save(doc, "song", 0, &error));
    assert_false(sheaf_history_is_modified(history));
    note->refuses = false;
    undo();
    assert_true(track->clips.count == 1 && note->text[0] == '\0');
}

TEST(a_bound_or_clearing_lets_go_of_what_the_steps_held)
{
    assert_ok(history = sheaf_history_new(doc, &(sheaf_history_options){.steps = 3}, &error));
    for (int i = 0; i < 10; i++) {
        track->next = sheaf_new(doc, "Track", &error);
        commit(NULL);
    }
    undo();
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_true(sheaf_doc_count(doc) == 5 && sheaf_history_undo_count(history) == 2);
    sheaf_history_clear(history);
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_int_equal(sheaf_doc_count(doc), 2);
    assert_int_equal(sheaf_history_undo_count(history) + sheaf_history_redo_count(history), 0);
    assert_int_equal(sheaf_history_horizon(history), SHEAF_HORIZON_START);
    assert_true(sheaf_history_is_modified(history));
}

TEST(bounds_drop_the_oldest_steps_and_hooks_leave_no_garbage)
{
    Note *note = add("Note");
    memset(note->text, 'a', sizeof note->text - 1);
    assert_ok(history = sheaf_history_new(doc, &(sheaf_history_options){.memory = 20000}, &error));
    size_t memory = 0;
    for (int i = 1; i <= 4000; i++) {
        track->gain = i;
        note->text[0] = (char)('a' + i / 1000);
        commit(NULL);
        memory = i == 500 ? sheaf_doc_memory(doc) : memory;
    }
    assert_int_equal(sheaf_doc_memory(doc), memory);
    assert_in_range(sheaf_history_memory(history), 10000, 20000);
    assert_int_equal(sheaf_history_horizon(history), SHEAF_HORIZON_BOUND);
    undo();
    assert_true(note->text[0] == 'd' && strlen(note->saved) == sizeof note->text - 1);
}

TEST(private_state_follows_wherever_it_is_stored)
{
    Note *note = add("Note");
    Fader *fader = add("Fader");
    fader->store = sheaf_new(doc, "Track", &error);
    begin();
    fader->level = 4;
    commit(NULL);
    memcpy(note->text, "typed", 6);
    assert_ok(sheaf_history_rollback(history, &error));
    assert_string_equal(note->text, "");
    undo();
    assert_int_equal(fader->level, 0);
    redo();
    assert_int_equal(fader->level, 4);
}

TEST(what_did_open_edits_is_no_step)
{
    Note *note = add("Note");
    note->counts_opens = true;
    begin();
    for (int i = 0; i < 3; i++) {
        SHEAF_APPEND(doc, note->opens, i);
        commit(NULL);
    }
    for (int i = 0; i < 3; i++)
        undo();
    assert_int_equal(note->opens.count, 1);
    for (int i = 0; i < 3; i++)
        redo();
    assert_memory_equal(note->opens.items, ((int[]){-1, 0, 1, 2}), 4 * sizeof(int));
    assert_int_equal(sheaf_history_undo_count(history), 3);
}

TEST(a_bad_field_or_a_refusal_holds_nothing_else_up)
{
    Note *note = add("Note");
    SHEAF_APPEND(doc, track->notes, 1);
    begin();
    track->gain = 1;
    note->refuses = true;
    assert_fails(sheaf_history_commit(history, "Both", &error), SHEAF_ERROR_HOOK, "will_save of class Note");
    note->refuses = false;
    note->text[0] = 'x';
    commit(NULL);
    assert_int_equal(sheaf_history_undo_count(history), 1);

    track->gain = 2;
    track->notes.count = 1 << 30;
    track->next = (Track *)&track->gain;
    assert_fails(sheaf_history_commit(history, NULL, &error), SHEAF_ERROR_USAGE, "Track.notes of object 1 has a count");
    undo();
    assert_true(track->gain == 1 && track->notes.count == 1 && !track->next);
    assert_ok(sheaf_doc_verify(doc, &error));
}

static void note_event(void *context, sheaf_history *observed, const sheaf_event *event)
{
    const char **log = context;
    *log = format("%s %d:%s%s", *log, event->kind, event->label, event->has_new_root ? ",root" : "");
    for (size_t i = 0; i < event->count; i++)
        *log = format("%s,%d.%s", *log, (int)sheaf_id(event->changed[i].object),
                      event->changed[i].field ? sheaf_field_name(event->changed[i].field) : "*");
    assert_fails(sheaf_history_undo(observed, &error), SHEAF_ERROR_USAGE, "inside an observer");
}

TEST(observers_hear_which_fields_changed)
{
    const char *log = "";
    begin();
    assert_ok(sheaf_history_observe(history, note_event, &log, &error));
    commit("Nothing");
    add("Track");
    commit("Add");
    undo();
    track->gain = 1;
    assert_ok(sheaf_history_rollback(history, &error));
    sheaf_doc_set_root(doc, NULL);
    commit("Root");
    sheaf_history_unobserve(history, note_event, &log);
    undo();
    assert_ptr_equal(sheaf_doc_root(doc), track);
    assert_string_equal(log, " 0:Add,1.clips,2.* 1:Add,1.clips 3:,1.gain 0:Root,root");
}

static const char *saved_text(void)
{
    size_t size;
    char *bytes = sheaf_doc_save_memory(doc, &size, SHEAF_SAVE_TEXT, &error);
    assert_ok(bytes);
    const char *text = format("%.*s", (int)size, bytes);
    sheaf_free(bytes);
    return text;
}

/* Tries with each allocation refused in turn, until it succeeds. */
static void call_short_of_memory(bool (*call)(sheaf_history *, sheaf_error **), const char *expected)
{
    const char *before = saved_text();
    for (long refused = 1;; refused++) {
        counter.fail_at = counter.calls + refused;
        bool ok = call(history, &error);
        counter.fail_at = 0;
        if (ok)
            break;
        assert_fails(ok, SHEAF_ERROR_MEMORY, "");
        assert_string_equal(saved_text(), before);
    }
    assert_string_equal(saved_text(), expected);
}

static bool commit_plainly(sheaf_history *committed, sheaf_error **failure)
{
    return sheaf_history_commit(committed, NULL, failure);
}

TEST(a_lack_of_memory_changes_nothing)
{
    SHEAF_RESIZE(doc, track->lanes, 2);
    SHEAF_RESIZE(doc, track->lanes.items[1].points, 5000);
    begin();
    const char *first = saved_text();
    track->lanes.items[1].points.items[7].x = 1;
    SHEAF_INSERT(doc, track->lanes, 0, (Lane){.name = "new"});
    SHEAF_RESIZE(doc, track->notes, 5000);
    add("Track");
    const char *second = saved_text();
    call_short_of_memory(commit_plainly, second);
    call_short_of_memory(sheaf_history_undo, first);
    call_short_of_memory(sheaf_history_redo, second);
    track->notes.count = track->lanes.count = 0;
    call_short_of_memory(sheaf_history_rollback, second);
    assert_int_equal(sheaf_history_undo_count(history), 1);
}

#define STUDIO_TEST(function) cmocka_unit_test_setup_teardown(function, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(steps_go_back_and_forth_under_their_labels),
        STUDIO_TEST(strings_count_by_their_content),
        STUDIO_TEST(a_collection_keeps_what_is_deleted_but_not_yet_committed),
        STUDIO_TEST(a_step_is_as_small_as_its_edit),
        STUDIO_TEST(undo_writes_into_no_array_that_is_lent_or_shared),
        STUDIO_TEST(a_group_makes_one_small_step),
        STUDIO_TEST(the_modified_mark_follows_saves_and_undo),
        STUDIO_TEST(a_save_clears_the_mark_though_a_deleted_object_has_private_edits),
        STUDIO_TEST(a_bound_or_clearing_lets_go_of_what_the_steps_held),
        STUDIO_TEST(bounds_drop_the_oldest_steps_and_hooks_leave_no_garbage),
        STUDIO_TEST(private_state_follows_wherever_it_is_stored),
        STUDIO_TEST(what_did_open_edits_is_no_step),
        STUDIO_TEST(a_bad_field_or_a_refusal_holds_nothing_else_up),
        STUDIO_TEST(observers_hear_which_fields_changed),
        STUDIO_TEST(a_lack_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
