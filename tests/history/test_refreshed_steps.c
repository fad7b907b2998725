/* What becomes of a history when modules change, and what their classes can do to it. */
#include "tests/support/support.h"

#include <stdio.h>
#include <string.h>

SHEAF_MODULE(Host, .version = "1.0.0", .vendor = "example.org");

typedef struct Song {
    int tempo;
    void *part;
} Song;
SHEAF_CLASS(Song);
SHEAF_FIELD(Song, tempo);
SHEAF_REF(Song, part, void);

static sheaf_error *error;
static counting_allocator counter;
static sheaf_runtime *runtime;
static sheaf_doc *doc;
static sheaf_history *history;
static Song *song;
static const char *heard;

static void install(unsigned release, const char *source)
{
    build_module("modules/Parts.so",
                 format("#include <sheaf/sheaf.h>\n"
                        "SHEAF_MODULE(Parts, .version = \"%u.0.0\", .vendor = \"example.org\");\n%s",
                        release, source));
}

static void note_event(void *context, sheaf_history *observed, const sheaf_event *event)
{
    (void)context, (void)observed;
    heard = event->has_ended_undo ? "ended" : "";
    for (size_t i = 0; i < event->count; i++)
        heard = format("%s %s.%s", heard, sheaf_shape_name(sheaf_shape_of(event->changed[i].object)),
                       event->changed[i].field ? sheaf_field_name(event->changed[i].field) : "*");
}

static void *make(const char *class_name)
{
    void *object = sheaf_new(doc, class_name, &error);
    assert_ok(object);
    return object;
}

static void start_runtime(void)
{
    runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE, .allocator = counting(&counter)}, &error);
    assert_ok(runtime && sheaf_runtime_add_path(runtime, "modules", &error));
}

static void close_song(void)
{
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    assert_int_equal(counter.live, 0);
}

/* With a Track from the installed module. */
static void new_song(void)
{
    start_runtime();
    assert_ok(doc = sheaf_doc_new(runtime, &error));
    sheaf_doc_set_root(doc, song = make("Song"));
    song->part = make("Track");
}

static void reopen(void)
{
    assert_ok(sheaf_doc_save(doc, "song", SHEAF_SAVE_NO_SYNC, &error));
    close_song();
    start_runtime();
    assert_ok(doc = sheaf_doc_open(runtime, "song", NULL, SHEAF_OPEN_PARTIAL, &error));
    song = sheaf_doc_root(doc);
}

static void begin(size_t memory)
{
    assert_ok(history = sheaf_history_new(doc, &(sheaf_history_options){.memory = memory}, &error));
    assert_ok(sheaf_history_observe(history, note_event, NULL, &error));
}

static int stop(void **state)
{
    close_song();
    return leave_scratch(state);
}

#define commit() assert_ok(sheaf_history_commit(history, NULL, &error))
#define undo() assert_ok(sheaf_history_undo(history, &error))
#define redo() assert_ok(sheaf_history_redo(history, &error))
#define refresh() assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error))
#define set(path, value) assert_ok(sheaf_set(song->part, path, value, &error))
#define set_count(path, count) assert_ok(sheaf_set_count(song->part, path, count, &error))

static const char *text_at(const char *path)
{
    char *text = sheaf_get_text(song->part, path, &error);
    assert_ok(text);
    const char *copy = format("%s", text);
    sheaf_free(text);
    return copy;
}

static int64_t number_at(const char *path)
{
    int64_t number;
    assert_ok(sheaf_get_int(song->part, path, &number, &error));
    return number;
}

static void assert_undo_has_ended(void)
{
    assert_contains(heard, "ended");
    assert_int_equal(sheaf_history_horizon(history), SHEAF_HORIZON_MIGRATION);
    assert_int_equal(sheaf_history_undo_count(history) + sheaf_history_redo_count(history), 0);
    assert_true(sheaf_history_is_modified(history));
}

#define PLAIN_TRACK(members, options)                                             \
    "typedef struct Track { " members " } Track; SHEAF_CLASS(Track " options ");" \
    "SHEAF_FIELD(Track, gain);"

#define POINTS(members, fields)                                                            \
    "typedef struct Point { " members " } Point; SHEAF_STRUCT(Point);" fields PLAIN_TRACK( \
        "int gain; SHEAF_ARRAY(Point) points;", "") "SHEAF_VALUES(Track, points, Point);"

#define FIRST_POINTS POINTS("int x, y;", "SHEAF_FIELD(Point, x); SHEAF_FIELD(Point, y);")
#define LATER_POINTS \
    POINTS("int slide, time;", "SHEAF_FIELD(Point, slide, .initial = 4); SHEAF_FIELD(Point, time, .was = \"x\");")

static void edit_points(void)
{
    set_count("points", 2);
    set("points[1].x", sheaf_int(5));
    set("points[1].y", sheaf_int(6));
    commit();
    set_count("points", 1);
    commit();
    set("points[0].x", sheaf_int(8));
    commit();
    undo();
}

static void check_points(void)
{
    undo();
    assert_true(number_at("points[1].time") == 5 && number_at("points[1].y") == 6 && number_at("points[1].slide") == 4);
    redo();
    redo();
    assert_int_equal(number_at("points[0].time"), 8);
}

TEST(steps_follow_a_struct_that_gains_loses_and_renames_members)
{
    install(1, FIRST_POINTS);
    new_song();
    begin(0);
    edit_points();
    install(2, LATER_POINTS);
    refresh();
    check_points();
}

#define WAVES(choices)                                                       \
    "typedef enum Wave { " choices " } Wave; SHEAF_ENUM(Wave, " choices ");" \
    "typedef struct Track { Wave wave; } Track; SHEAF_CLASS(Track); SHEAF_CHOICE(Track, wave, Wave);"

TEST(a_number_in_a_step_takes_no_name_that_a_later_release_gives_it)
{
    install(1, WAVES("SINE, SAW"));
    new_song();
    *(int *)song->part = 2;
    begin(0);
    set("wave", sheaf_string("SAW"));
    commit();
    install(2, WAVES("SINE, SAW, NOISE"));
    refresh();
    undo();
    assert_string_equal(text_at("wave"), "2");
    redo();
    install(3, WAVES("SAW, SINE"));
    refresh();
    undo();
    redo();
    assert_string_equal(text_at("wave"), "SAW");
}

#define CLIPS(target, super)                                                                \
    "typedef struct Clip { int start; } Clip; SHEAF_CLASS(Clip); SHEAF_FIELD(Clip, start);" \
    "typedef struct Loop { Clip clip; } Loop; SHEAF_CLASS(Loop" super ");"                  \
    "typedef struct Track { " target " *clip; } Track; SHEAF_CLASS(Track); SHEAF_REF(Track, clip, " target ");"

static void undo_must_not_bring_back(void *target, const char *later_source)
{
    set("clip", sheaf_ref(target));
    begin(0);
    set("clip", sheaf_ref(NULL));
    commit();
    install(2, later_source);
    refresh();
    assert_undo_has_ended();
}

TEST(undo_ends_where_a_reference_gets_a_narrower_class)
{
    install(1, CLIPS("void", ""));
    new_song();
    undo_must_not_bring_back(song, CLIPS("Clip", ""));
}

TEST(undo_ends_where_a_target_loses_an_ancestor)
{
    install(1, CLIPS("Clip", ", .super = \"Clip\""));
    new_song();
    undo_must_not_bring_back(make("Loop"), CLIPS("Clip", ""));
}

TEST(a_value_that_only_a_step_has_keeps_no_placeholder_from_life)
{
    install(1, PLAIN_TRACK("int gain;", ""));
    new_song();
    must_run("rm modules/Parts.so");
    reopen();
    begin(0);
    set("gain", sheaf_int(1000));
    commit();
    set("gain", sheaf_int(1));
    commit();
    install(2, PLAIN_TRACK("int8_t gain;", ""));
    refresh();
    assert_false(sheaf_is_placeholder(song->part));
    assert_undo_has_ended();
}

TEST(observers_hear_of_what_a_migration_writes_elsewhere)
{
    install(1, PLAIN_TRACK("int gain;", ""));
    new_song();
    sheaf_array *list = sheaf_array_new(doc, &error);
    assert_ok(list && SHEAF_APPEND(doc, list->objects, song));
    sheaf_doc_set_root(doc, list);
    begin(0);
    install(2, SOURCE(static bool migrate(void *self, const void *old, unsigned version, sheaf_error **error) {
                sheaf_array *list = sheaf_doc_root(sheaf_doc_of(self));
                return SHEAF_APPEND(sheaf_doc_of(self), list->objects, NULL);
            }) PLAIN_TRACK("int gain;", ", .version = 2, .migrate = migrate"));
    refresh();
    assert_undo_has_ended();
    assert_contains(heard, " sheaf_array.");
    assert_contains(heard, " Track.*");
}

TEST(observers_hear_of_a_carried_member_beside_another_field)
{
    install(1, FIRST_POINTS);
    new_song();
    set_count("points", 2);
    install(2, LATER_POINTS);
    refresh();
    begin(0);
    set("points[1].y", sheaf_int(1));
    set("gain", sheaf_int(1));
    commit();
    assert_string_equal(heard, " Track.gain Track.points");
}

TEST(a_refresh_that_fails_leaves_the_steps)
{
    install(1, FIRST_POINTS);
    new_song();
    begin(0);
    edit_points();
    install(2, PLAIN_TRACK("const char *gain;", ""));
    assert_fails(sheaf_doc_refresh(doc, NULL, NULL, &error), SHEAF_ERROR_UNRESOLVED, "nothing was refreshed");
    install(3, LATER_POINTS);
    refresh();
    check_points();
}

/* An object that carries members needs a copy for each step, but only if it moves. */
TEST(a_refresh_of_another_module_costs_no_steps)
{
    static const char other[] = "SHEAF_MODULE(Other, .version = \"%d.0.0\", .vendor = \"example.org\");"
                                "typedef struct Pad { int size; } Pad; SHEAF_CLASS(Pad); SHEAF_FIELD(Pad, size);";
    build_module("modules/Other.so", format(other, 1));
    install(1, FIRST_POINTS);
    new_song();
    make("Pad");
    set_count("points", 5000);
    install(2, LATER_POINTS);
    refresh();
    begin(100000);
    for (int i = 1; i <= 100; i++) {
        set("gain", sheaf_int(i));
        commit();
    }
    build_module("modules/Other.so", format(other, 2));
    refresh();
    assert_string_equal(heard, " Pad.*");
    assert_int_equal(sheaf_history_undo_count(history), 100);

    install(3, LATER_POINTS);
    refresh();
    size_t left = sheaf_history_undo_count(history);
    assert_in_range(left, 1, 99);
    assert_int_equal(sheaf_history_horizon(history), SHEAF_HORIZON_BOUND);
    while (sheaf_history_undo(history, &error))
        continue;
    assert_int_equal(number_at("gain"), 100 - left);
}

/* The refresh changes nothing, or succeeds. If the steps found no memory to follow, the history says so. */
TEST(a_refresh_or_a_collection_may_run_out_of_memory_anywhere)
{
    install(2, LATER_POINTS);
    must_run("mv modules/Parts.so later.so");
    install(1, FIRST_POINTS);
    size_t first_size, later_size, refusals = 0, ends = 0;
    const char *first = read_file("modules/Parts.so", &first_size), *later = read_file("later.so", &later_size);
    for (long refused = 1;; refused++) {
        new_song();
        begin(0);
        edit_points();
        assert_int_equal(remove("modules/Parts.so"), 0);
        write_file("modules/Parts.so", later, later_size);
        assert_ok(sheaf_runtime_rescan(runtime, &(bool){false}, &error));
        counter.fail_at = counter.calls + refused;
        bool ok = sheaf_doc_refresh(doc, NULL, NULL, &error) && sheaf_doc_collect(doc, &error);
        bool was_refused = counter.calls >= counter.fail_at;
        counter.fail_at = 0;
        if (!ok) {
            assert_fails(ok, SHEAF_ERROR_MEMORY, "");
            refusals++;
        }
        assert_ok(sheaf_doc_collect(doc, &error) && sheaf_doc_verify(doc, &error));
        refresh();
        if (sheaf_history_undo_count(history) > 0) {
            check_points();
        } else {
            assert_int_equal(sheaf_history_horizon(history), SHEAF_HORIZON_BOUND);
            set("points[0].time", sheaf_int(3));
            undo();
            assert_int_equal(number_at("points[0].time"), 0);
            ends++;
        }
        if (!was_refused)
            break;
        close_song();
        assert_int_equal(remove("modules/Parts.so"), 0);
        write_file("modules/Parts.so", first, first_size);
    }
    assert_true(refusals > 0 && ends > 0);
}

typedef struct Tool {
    bool (*apply)(void *self, sheaf_error **error);
} Tool;
SHEAF_SHARED(Tool, .from = "example.org/Host", .layout = 1);

TEST(a_plug_in_commits_and_observes_through_its_own_object)
{
    install(1, SOURCE(
        typedef struct Tool { bool (*apply)(void *self, sheaf_error **error); } Tool;
        SHEAF_SHARED(Tool, .from = "example.org/Host", .layout = 1);
        typedef struct Track { int gain, undos; } Track;
        static void count(void *self, sheaf_history *history, const sheaf_event *event) {
            ((Track *)self)->undos += event->kind == SHEAF_EVENT_UNDO;
        }
        static bool apply(void *self, sheaf_error **error) {
            ((Track *)self)->gain = 10 + ((Track *)self)->undos;
            sheaf_history_unobserve(sheaf_history_of(self), count, self);
            return sheaf_history_observe(sheaf_history_of(self), count, self, error) &&
                   sheaf_history_commit_objects(sheaf_history_of(self), "Boost", &self, 1, error);
        }
        static void finalize(void *self) {
            if (sheaf_history_of(self))
                sheaf_history_unobserve(sheaf_history_of(self), count, self);
        }
        SHEAF_CLASS(Track, .finalize = finalize);
        SHEAF_FIELD(Track, gain);
        SHEAF_IMPLEMENTS(Track, Tool, .apply = apply);));
    new_song();
    begin(0);
    assert_ok(SHEAF_AS(song->part, Tool)->apply(song->part, &error));
    assert_string_equal(sheaf_history_undo_label(history, 0), "Boost");
    undo();
    assert_ok(SHEAF_AS(song->part, Tool)->apply(song->part, &error));
    assert_int_equal(number_at("gain"), 11);
    install(2, PLAIN_TRACK("int gain;", ""));
    refresh();
    undo();
    assert_int_equal(number_at("gain"), 0);
}

TEST(a_transient_object_is_in_no_step_but_is_there_for_those_that_name_it)
{
    install(1, PLAIN_TRACK("int gain;", ", .transient = true"));
    new_song();
    begin(0);
    set("gain", sheaf_int(3));
    commit();
    assert_false(sheaf_history_is_modified(history));
    song->part = NULL;
    commit();
    assert_ok(sheaf_doc_collect(doc, &error));
    install(2, PLAIN_TRACK("int64_t gain;", ", .transient = true"));
    refresh();
    undo();
    assert_int_equal(number_at("gain"), 3);
    assert_int_equal(sheaf_history_undo_count(history), 0);
}

TEST(a_document_that_two_threads_compare_loses_no_edit)
{
    enum {
        COUNT = 200000,
        GAP = 997
    };
    install(1, PLAIN_TRACK("int gain;", ""));
    new_song();
    Song *last = song;
    for (int i = 1; i < COUNT; i++)
        last = last->part = make("Song");
    assert_true(sheaf_doc_memory(doc) > 4 << 20);
    assert_ok(history = sheaf_history_new(doc, NULL, &error));
    int index = 0;
    for (Song *each = song; each; each = each->part, index++)
        each->tempo = index % GAP == 0 || each == last;
    commit();
    for (int round = 0; round < 2; round++) {
        assert_ok((round ? sheaf_history_redo : sheaf_history_undo)(history, &error));
        int sum = 0;
        for (const Song *each = song; each; each = each->part)
            sum += each->tempo;
        assert_int_equal(sum, round ? COUNT / GAP + 2 : 0);
    }
}

#define SONG_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SONG_TEST(steps_follow_a_struct_that_gains_loses_and_renames_members),
        SONG_TEST(a_number_in_a_step_takes_no_name_that_a_later_release_gives_it),
        SONG_TEST(undo_ends_where_a_reference_gets_a_narrower_class),
        SONG_TEST(undo_ends_where_a_target_loses_an_ancestor),
        SONG_TEST(a_value_that_only_a_step_has_keeps_no_placeholder_from_life),
        SONG_TEST(observers_hear_of_what_a_migration_writes_elsewhere),
        SONG_TEST(observers_hear_of_a_carried_member_beside_another_field),
        SONG_TEST(a_refresh_that_fails_leaves_the_steps),
        SONG_TEST(a_refresh_of_another_module_costs_no_steps),
        SONG_TEST(a_refresh_or_a_collection_may_run_out_of_memory_anywhere),
        SONG_TEST(a_plug_in_commits_and_observes_through_its_own_object),
        SONG_TEST(a_transient_object_is_in_no_step_but_is_there_for_those_that_name_it),
        SONG_TEST(a_document_that_two_threads_compare_loses_no_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
