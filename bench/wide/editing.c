#include "bench/wide/workloads.h"

#include <stdlib.h>

static void require_revised(const sheaf_doc *doc, size_t parts)
{
    require_scene(doc, parts);
    for (size_t i = 0; i < parts; i++) {
        const Kind *part = (const Kind *)parts_of(doc)[i];
        double grams;
        MUST(sheaf_get_double(part, "grams", &grams, &failure));
        REQUIRE(grams == 1000 * part->weight);
    }
}

static void install(sheaf_runtime *runtime, const char *modules)
{
    RUN(0, "cp", "-rT", "--remove-destination", built(modules), "modules");
    MUST(sheaf_runtime_rescan(runtime, NULL, &failure));
}

static void timed_refresh(sheaf_doc *doc)
{
    start_timer();
    MUST(sheaf_doc_refresh(doc, NULL, NULL, &failure));
    stop_timer("refresh");
}

void placeholders(size_t parts)
{
    save_scene(parts);
    sheaf_runtime *runtime = start_runtime(&(sheaf_options){.host = SHEAF_THIS_MODULE}, "modules");
    start_timer();
    sheaf_doc *doc = open_doc(runtime, DOCUMENT, SHEAF_OPEN_PARTIAL);
    stop_timer("open");
    REQUIRE(sheaf_is_placeholder(parts_of(doc)[0]));
    start_timer();
    save_doc(doc, "again.sheaf", 0);
    stop_timer("save");
    RUN(0, "cmp", DOCUMENT, "again.sheaf");
    install(runtime, "kinds");
    timed_refresh(doc);
    require_scene(doc, parts);
}

void migration(size_t parts)
{
    save_scene(parts);
    start_timer();
    sheaf_doc *doc = open_doc(scene_runtime("revised"), DOCUMENT, 0);
    stop_timer("open");
    require_revised(doc, parts);
}

void reload(size_t parts)
{
    sheaf_runtime *runtime = start_runtime(&(sheaf_options){.host = SHEAF_THIS_MODULE, .watch = true}, "modules");
    install(runtime, "kinds");
    sheaf_doc *doc = build_scene(runtime, &(recipe){.count = parts});
    install(runtime, "revised");
    timed_refresh(doc);
    require_revised(doc, parts);
}

void text_form(size_t parts)
{
    require_scene(save_and_open(new_scene(parts), SHEAF_SAVE_TEXT), parts);
}

static void require_copied_scene(sheaf_doc *doc, sheaf_copies *copies, size_t parts)
{
    MUST(copies);
    sheaf_doc_set_root(doc, sheaf_copies_object(copies, 0));
    sheaf_copies_free(copies);
    require_scene(doc, parts);
    sheaf_doc_close(doc);
}

void copying(size_t parts)
{
    sheaf_doc *source = new_scene(parts), *target = new_doc(sheaf_doc_runtime(source));
    void *root = sheaf_doc_root(source);
    const sheaf_selection all = {.objects = &root, .count = 1, .outside = SHEAF_OUTSIDE_FOLLOW};
    start_timer();
    sheaf_copies *copies = sheaf_copy(target, &all, &failure);
    stop_timer("copy");
    require_copied_scene(target, copies, parts);

    size_t size;
    start_timer();
    void *clipboard = sheaf_copy_to_memory(&all, &size, &failure);
    stop_timer("copy to memory");
    MUST(clipboard);
    target = new_doc(sheaf_doc_runtime(source));
    start_timer();
    copies = sheaf_paste(target, clipboard, size, &failure);
    stop_timer("paste");
    free(clipboard);
    require_copied_scene(target, copies, parts);
}

/* One state for each edit of one part, and then all are undone. */
void undo(size_t states)
{
    sheaf_doc *doc = new_scene(states);
    sheaf_state **history = allocate(states, sizeof *history);
    double before = resident_mb();
    start_timer();
    for (size_t i = 0; i < states; i++) {
        Part *part = parts_of(doc)[scramble(i) % states];
        MUST(history[i] = sheaf_state_capture(doc, &(void *){part}, 1, &failure));
        part->x += 1;
    }
    stop_timer("capture");
    record("states", "MB", resident_mb() - before);
    start_timer();
    for (size_t i = states; i-- > 0;) {
        MUST(sheaf_state_restore(history[i], &failure));
        sheaf_state_free(history[i]);
    }
    stop_timer("restore and free");
    free(history);
    require_scene(doc, states);
}

void snapshot(size_t parts)
{
    sheaf_doc *doc = new_scene(parts);
    start_timer();
    sheaf_snapshot *taken = sheaf_snapshot_take(doc, 0, &failure);
    stop_timer("pause");
    MUST(taken);
    parts_of(doc)[0]->x += 1;
    start_timer();
    MUST(sheaf_snapshot_save(taken, DOCUMENT, SHEAF_SAVE_NO_SYNC, &failure));
    stop_timer("save");
    sheaf_snapshot_free(taken);
    require_scene(open_doc(sheaf_doc_runtime(doc), DOCUMENT, 0), parts);
}

void collection(size_t parts)
{
    sheaf_doc *doc = new_scene(parts);
    start_timer();
    MUST(sheaf_doc_collect(doc, &failure));
    stop_timer("all alive");
    require_scene(doc, parts);
    sheaf_doc_set_root(doc, NULL);
    start_timer();
    MUST(sheaf_doc_collect(doc, &failure));
    stop_timer("all dead");
    REQUIRE(sheaf_doc_count(doc) == 0);
}

static bool count_change(void *count, const sheaf_change *change)
{
    *(size_t *)count += change->kind == SHEAF_CHANGE_VALUE;
    return true;
}

void diff(size_t parts)
{
    sheaf_doc *before = new_scene(parts);
    sheaf_doc *after = build_scene(sheaf_doc_runtime(before), &(recipe){.count = parts});
    size_t edits = 0, changes = 0;
    for (size_t i = 0; i < parts; i += 100, edits++)
        parts_of(after)[i]->x += 1;
    start_timer();
    MUST(sheaf_doc_diff(before, after, count_change, &changes, &failure));
    stop_timer("compare");
    REQUIRE(changes == edits);
}

void open_at_once(size_t documents)
{
    const size_t parts = 20;
    sheaf_doc *original = new_scene(parts), **docs = allocate(documents, sizeof *docs);
    save_doc(original, DOCUMENT, 0);
    double before = resident_mb();
    start_timer();
    for (size_t i = 0; i < documents; i++)
        docs[i] = open_doc(sheaf_doc_runtime(original), DOCUMENT, 0);
    stop_timer("open");
    record("all open", "MB", resident_mb() - before);
    for (size_t i = 0; i < documents; i++)
        require_scene(docs[i], parts);
    start_timer();
    for (size_t i = 0; i < documents; i++)
        sheaf_doc_close(docs[i]);
    stop_timer("close");
    free(docs);
}
