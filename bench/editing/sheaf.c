/* editing-sheaf CONTENDER COUNT: the scene, opened from its file, with a history and its journal. */
#include "bench/editing/edits.h"
#include "bench/scene/document.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    APPENDS = 31,
    NOTES = 100,
    LONG_SESSION = 10000 /* commits */
};

/* Its hook makes its text anew at every commit. */
typedef struct Note {
    Part part;
    char text[200];
} Note;

static bool store_text(void *self, sheaf_error **error)
{
    (void)error;
    Note *note = self;
    note->part.name = sheaf_strdup(sheaf_doc_of(note), note->text);
    return note->part.name != NULL;
}
SHEAF_CLASS(Note, .super = "Part", .will_save = store_text);

typedef struct session {
    recipe scene;
    sheaf_doc *doc;
    Scene *root;
    sheaf_history *history;
    size_t edits; /* so far */
} session;

static void open_scene(session *editing, sheaf_runtime *runtime)
{
    editing->doc = open_doc(runtime, "scene", 0);
    editing->root = sheaf_doc_root(editing->doc);
    editing->edits = 0;
}

static void start_history(session *editing, sheaf_history_options options)
{
    MUST(editing->history = sheaf_history_new(editing->doc, &options, &failure));
}

/* `measure` may be NULL. */
static void edit(session *editing, const char *measure, size_t count, bool names_object)
{
    for (size_t i = 0; i < count; i++, editing->edits++) {
        start_timer();
        Part *part = editing->root->parts.items[edited_part(&editing->scene, editing->edits)];
        part->x = edited_value(editing->edits);
        if (names_object)
            MUST(sheaf_history_commit_objects(editing->history, "Move", (void *[]){part}, 1, &failure));
        else
            MUST(sheaf_history_commit(editing->history, "Move", &failure));
        if (measure)
            stop_timer(measure);
    }
}

/* The times count only if the journal has all the steps. */
static void close_session(session *editing)
{
    glob_t found;
    REQUIRE(!sheaf_history_journal_error(editing->history) && glob("journals/*/steps", 0, NULL, &found) == 0);
    globfree(&found);
    sheaf_doc_close(editing->doc);
}

static void append_and_undo(session *editing)
{
    for (size_t i = 0; i < APPENDS; i++) {
        size_t memory = sheaf_history_memory(editing->history);
        REQUIRE(SHEAF_APPEND(editing->doc, editing->root->parts, new_object(editing->doc, "Kind0")));
        start_timer();
        MUST(sheaf_history_commit(editing->history, "Add", &failure));
        stop_timer("full commit of an append");
        record("step for an append", "bytes", (double)(sheaf_history_memory(editing->history) - memory));
    }
    for (size_t i = 0; i < APPENDS + SLOW_EDITS; i++) {
        start_timer();
        MUST(sheaf_history_undo(editing->history, &failure));
        stop_timer("undo");
    }
    verify_scene(editing->doc, &editing->scene);
}

static void time_memcmp(size_t size)
{
    char *a = allocate(size, 1), *b = allocate(size, 1);
    memset(a, 1, size);
    memset(b, 1, size);
    switch_contender("memcmp");
    for (size_t i = 0; i < SLOW_EDITS; i++) {
        a[size - 1] = b[size - 1] = (char)i;
        start_timer();
        REQUIRE(memcmp(a, b, size) == 0);
        stop_timer("full commit");
    }
    free(a);
    free(b);
}

/* Gives the size of the document's memory. */
static size_t time_commits(session *editing, sheaf_runtime *runtime)
{
    double before = resident_mb();
    open_scene(editing, runtime);
    size_t size = sheaf_doc_memory(editing->doc);
    record("memory without a history", "MB", resident_mb() - before);
    start_timer();
    start_history(editing, (sheaf_history_options){0});
    stop_timer("starting a history");
    edit(editing, "full commit", SLOW_EDITS, false);
    append_and_undo(editing);
    edit(editing, "commit of one", QUICK_EDITS, true);
    REQUIRE(sheaf_history_undo_count(editing->history) == QUICK_EDITS);
    record("memory with a history", "MB", resident_mb() - before);
    close_session(editing);
    return size;
}

static void time_synced_commits(session *editing, sheaf_runtime *runtime)
{
    open_scene(editing, runtime);
    start_history(editing, (sheaf_history_options){.flags = SHEAF_HISTORY_SYNC});
    edit(editing, "synced commit of one", SYNCED_EDITS, true);
    close_session(editing);
}

/* On a hundredth of the scene, since every commit is a full one. */
static void measure_long_session(sheaf_runtime *runtime, size_t count)
{
    session editing = {.scene = {count / 100, false}};
    double before = resident_mb();
    editing.doc = build_scene(runtime, &editing.scene);
    editing.root = sheaf_doc_root(editing.doc);
    for (size_t i = 0; i < NOTES; i++) {
        Note *note = new_object(editing.doc, "Note");
        memset(note->text, 'n', sizeof note->text - 1);
        REQUIRE(SHEAF_APPEND(editing.doc, editing.root->parts, &note->part));
    }
    start_history(&editing, (sheaf_history_options){.memory = 50000});
    edit(&editing, NULL, LONG_SESSION / 10, false);
    record("memory after 1,000 commits", "MB", resident_mb() - before);
    edit(&editing, NULL, LONG_SESSION - LONG_SESSION / 10, false);
    record("memory after 10,000 commits", "MB", resident_mb() - before);
    close_session(&editing);
}

int main(int count, char **arguments)
{
    REQUIRE(count == 3);
    session editing = {.scene = {parse_count(arguments[2]), false}};
    bool is_default = strcmp(arguments[1], "sheaf") == 0;
    sheaf_options options = {.host = SHEAF_THIS_MODULE, .journal_folder = "journals", .no_threads = !is_default};
    sheaf_runtime *runtime = start_runtime(&options, built("kinds"));
    if (access("scene", F_OK) != 0) {
        sheaf_doc *doc = build_scene(runtime, &editing.scene);
        MUST(sheaf_doc_save(doc, "scene", 0, &failure));
        sheaf_doc_close(doc);
    }
    begin_samples("editing", "edited", editing.scene.count, arguments[1]);
    size_t size = time_commits(&editing, runtime);
    if (is_default) {
        time_synced_commits(&editing, runtime);
        measure_long_session(runtime, editing.scene.count);
        time_memcmp(size);
    }
    sheaf_runtime_unref(runtime);
    return 0;
}
