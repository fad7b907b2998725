/* Random journeys of a document with links and requirements. The model knows no paths: each file, and each object that
 * is linked to, says which it is. SHEAF_TEST_SEEDS="FIRST COUNT" chooses other seeds. */
#include "tests/needs/project.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STEPS = 60,
    FOLDERS = 5 /* each has a file and a library, which have its number as their text */
};

static const char *const folders[FOLDERS] = {".", "a", "a/deep", "ab", "b/c/d"};
static const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_TEXT, SHEAF_SAVE_FOLDER,
                                 SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER};

/* What the root holds: for each object 'f' (a link to a file), 'o' (to an object) or 'r' (a requirement), and a digit.
 */
typedef const char *model;

typedef struct journey {
    uint64_t random;
    unsigned names;                  /* given so far */
    const char *world, *alias, *own; /* the folder of it all, a symbolic link to that, and the own path within it */
    bool is_replaced[FOLDERS];       /* its library, by another with the same ids */
    sheaf_runtime *runtime;
    sheaf_doc *doc;
    model states[STEPS + 1];
    size_t position, last;
} journey;

static size_t pick(journey *trip, size_t count)
{
    return next_random(&trip->random) % count;
}

static model now(const journey *trip)
{
    return trip->states[trip->position];
}

/* In one of the ways that a program might spell it. */
static const char *spelt(journey *trip, const char *within)
{
    const char *starts[] = {trip->world, trip->alias, format("%s/%s", getenv("HOME"), trip->alias),
                            format("./%s/b/c/../..", trip->world)};
    return format("%s/%s", starts[pick(trip, 4)], within);
}

static sheaf_doc *open_at(journey *trip, const char *within)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc;
    assert_ok(doc = sheaf_doc_open(trip->runtime, spelt(trip, within), NULL, 0, &error));
    return doc;
}

static const char *new_place(journey *trip)
{
    return format("%s/doc%u", folders[pick(trip, FOLDERS)], trip->names++);
}

static const char *save_elsewhere(journey *trip, sheaf_doc *doc, unsigned flags)
{
    sheaf_error *error = NULL;
    const char *place = new_place(trip);
    assert_ok(sheaf_doc_save(doc, spelt(trip, place), flags | forms[pick(trip, 4)] | SHEAF_SAVE_NO_SYNC, &error));
    return place;
}

/* ---- Holding a document to the model ---- */

static void expect_object(const journey *trip, void *object, char kind, char digit)
{
    const char *text = format("%c", digit);
    if (kind == 'f') {
        assert_string_equal(linked_text(object), text);
        return;
    }
    const sheaf_requirement *named = kind == 'r' ? object : sheaf_link_object(object, NULL);
    if (kind == 'o' && trip->is_replaced[digit - '0']) {
        assert_null(named);
        return;
    }
    assert_non_null(named);
    assert_string_equal(named->name, text);
}

static void expect(const journey *trip, sheaf_doc *doc, model wanted)
{
    assert_int_equal(((sheaf_array *)sheaf_doc_root(doc))->objects.count, strlen(wanted) / 2);
    for (size_t i = 0; wanted[2 * i]; i++)
        expect_object(trip, held(doc, i), wanted[2 * i], wanted[2 * i + 1]);
    sheaf_doc_close_linked(doc);
}

static void expect_saved(journey *trip, const char *place, model wanted)
{
    sheaf_doc *doc = open_at(trip, place);
    expect(trip, doc, wanted);
    sheaf_doc_close(doc);
}

/* ---- Edits, which give the new model ---- */

static const char *file_number(journey *trip, size_t number)
{
    return spelt(trip, format("%s/file%zu", folders[number], number));
}

static model add(journey *trip, sheaf_doc *doc, model before)
{
    size_t number = pick(trip, FOLDERS);
    char kind = "ffor"[pick(trip, trip->is_replaced[number] ? 2 : 4)];
    if (kind == 'f')
        hold(doc, sheaf_link_to_file(doc, file_number(trip, number), NULL));
    if (kind == 'r')
        hold(doc, sheaf_requirement_new(doc, format("%zu", number), NULL, NULL));
    if (kind == 'o') {
        sheaf_doc *library = open_at(trip, format("%s/library%zu", folders[number], number));
        hold(doc, sheaf_link_to_object(doc, held(library, 0), 0, NULL));
        sheaf_doc_close(library);
    }
    return format("%s%c%zu", before, kind, number);
}

static model relink_first(journey *trip, sheaf_doc *doc, model before)
{
    const char *first = strchr(before, 'f');
    if (!first)
        return before;
    size_t number = ((size_t)(first[1] - '0') + 1 + pick(trip, FOLDERS - 1)) % FOLDERS;
    assert_true(sheaf_link_set_path(held(doc, (size_t)(first - before) / 2), file_number(trip, number), NULL));
    return format("%.*sf%zu%s", (int)(first - before), before, number, first + 2);
}

static model drop_last(sheaf_doc *doc, model before)
{
    ((sheaf_array *)sheaf_doc_root(doc))->objects.count--;
    return format("%.*s", (int)strlen(before) - 2, before);
}

static void commit(journey *trip, model after)
{
    assert_true(sheaf_history_commit(sheaf_doc_history(trip->doc), "Edit", NULL));
    trip->states[trip->last = ++trip->position] = after;
}

/* ---- Steps ---- */

static void go_on_with(journey *trip, sheaf_doc *doc)
{
    trip->doc = doc;
    assert_non_null(sheaf_history_new(doc, NULL, NULL));
    trip->states[0] = now(trip);
    trip->position = trip->last = 0;
}

static void edit(journey *trip)
{
    if (strchr(now(trip), 'f') && pick(trip, 3) == 0)
        commit(trip, relink_first(trip, trip->doc, now(trip)));
    else if (now(trip)[0] && pick(trip, 3) == 0)
        commit(trip, drop_last(trip->doc, now(trip)));
    else
        commit(trip, add(trip, trip->doc, now(trip)));
}

static void undo_or_redo(journey *trip)
{
    size_t wanted = pick(trip, trip->last + 1);
    for (; trip->position > wanted; trip->position--)
        assert_true(sheaf_history_undo(sheaf_doc_history(trip->doc), NULL));
    for (; trip->position < wanted; trip->position++)
        assert_true(sheaf_history_redo(sheaf_doc_history(trip->doc), NULL));
}

static void save_as(journey *trip)
{
    trip->own = save_elsewhere(trip, trip->doc, SHEAF_SAVE_AS);
    expect_saved(trip, trip->own, now(trip));
}

static void save_a_copy(journey *trip)
{
    sheaf_snapshot *snapshot = sheaf_snapshot_take(trip->doc, 0, NULL);
    const char *place = new_place(trip);
    assert_true(sheaf_snapshot_save(snapshot, spelt(trip, place), SHEAF_SAVE_NO_SYNC, NULL));
    sheaf_snapshot_free(snapshot);
    expect_saved(trip, place, now(trip));
}

/* The same objects give the same bytes in one folder, wherever they have been. */
static void convert_there_and_back(journey *trip)
{
    const char *first = save_elsewhere(trip, trip->doc, 0), *there = new_place(trip);
    must_run("cd %s && a=%s b=%s && sheaf convert --to zip $a $a.1 && sheaf convert --to text $a $b &&"
             "sheaf diff $a $b && sheaf convert --to zip $b $a.2 && cmp $a.1 $a.2",
             trip->world, first, there);
    expect_saved(trip, there, now(trip));
}

static void move_the_world(journey *trip)
{
    assert_true(sheaf_doc_save(trip->doc, spelt(trip, trip->own), SHEAF_SAVE_NO_SYNC, NULL));
    sheaf_doc_close(trip->doc);
    const char *old_world = trip->world, *old_alias = trip->alias;
    trip->world = format("%s%u", pick(trip, 2) ? "far/away/world" : "world", trip->names);
    trip->alias = format("alias%u", trip->names++);
    must_run("mv %s %s && rm %s && ln -s %s %s", old_world, trip->world, old_alias, trip->world, trip->alias);
    go_on_with(trip, open_at(trip, trip->own));
}

static void crash_and_recover(journey *trip)
{
    edit(trip);
    must_run("cp -r journals left");
    sheaf_doc_close(trip->doc);
    must_run("rm -r journals && mv left journals");
    sheaf_journals *journals = sheaf_journals_list(trip->runtime, NULL);
    assert_int_equal(sheaf_journals_count(journals), 1);
    sheaf_open_options options = {.journal = sheaf_journals_at(journals, 0)->name};
    go_on_with(trip, sheaf_doc_open_with(trip->runtime, &options, NULL));
    sheaf_journals_free(journals);
}

static void paste_from_another(journey *trip)
{
    sheaf_doc *other = open_at(trip, save_elsewhere(trip, trip->doc, 0));
    model theirs = add(trip, other, now(trip));
    void *object = held(other, strlen(theirs) / 2 - 1);
    sheaf_selection selection = {&object, .count = 1};
    size_t size;
    void *bytes = sheaf_copy_to_memory(&selection, &size, NULL);
    sheaf_copies *copies =
        pick(trip, 2) ? sheaf_paste(trip->doc, bytes, size, NULL) : sheaf_copy(trip->doc, &selection, NULL);
    hold(trip->doc, sheaf_copies_object(copies, 0));
    sheaf_copies_free(copies);
    sheaf_free(bytes);
    sheaf_doc_close(other);
    commit(trip, theirs);
}

/* Gives a branch that was edited in one folder and is read from another. */
static sheaf_doc *edited_branch(journey *trip, model *edited)
{
    sheaf_doc *branch = open_at(trip, save_elsewhere(trip, trip->doc, 0));
    *edited = add(trip, branch, relink_first(trip, branch, now(trip)));
    const char *place = save_elsewhere(trip, branch, SHEAF_SAVE_AS);
    sheaf_doc_close(branch);
    return open_at(trip, place);
}

static void merge_a_branch(journey *trip)
{
    model edited;
    sheaf_doc *base = open_at(trip, save_elsewhere(trip, trip->doc, 0)), *theirs = edited_branch(trip, &edited);
    int shared = (int)strlen(now(trip));
    commit(trip, add(trip, trip->doc, now(trip)));
    sheaf_conflicts *conflicts;
    sheaf_doc *merged = sheaf_doc_merge(base, trip->doc, theirs, 0, &conflicts, NULL);
    assert_int_equal(sheaf_conflicts_count(conflicts), 0);
    sheaf_conflicts_free(conflicts);
    sheaf_doc_close(base);
    sheaf_doc_close(theirs);
    expect_saved(trip, save_elsewhere(trip, merged, 0),
                 format("%.*s%s%s", shared, edited, now(trip) + shared, edited + shared));
    sheaf_doc_close(merged);
}

static void apply_a_branch(journey *trip)
{
    sheaf_error *error = NULL;
    model edited;
    sheaf_doc *branch = edited_branch(trip, &edited), *base = open_at(trip, save_elsewhere(trip, trip->doc, 0));
    sheaf_changes *changes = sheaf_changes_between(base, branch, NULL);
    assert_ok(sheaf_changes_apply(changes, base, &error));
    expect(trip, base, edited);
    sheaf_changes_free(changes);
    sheaf_doc_close(branch);
    sheaf_doc_close(base);
}

static void swap_a_library(journey *trip)
{
    size_t number = pick(trip, FOLDERS);
    must_run("cd %s/%s && a=library%zu && mv $a swapped && mv impostor $a && mv swapped impostor", trip->world,
             folders[number], number);
    trip->is_replaced[number] = !trip->is_replaced[number];
}

/* ---- The whole ---- */

static void save_named_object(journey *trip, const char *path, const char *name)
{
    sheaf_doc *doc = new_project(NULL);
    hold(doc, sheaf_requirement_new(doc, name, NULL, NULL));
    assert_true(sheaf_doc_identify(doc, NULL));
    assert_true(sheaf_doc_save(doc, spelt(trip, path), forms[pick(trip, 4)] | SHEAF_SAVE_NO_SYNC, NULL));
    sheaf_doc_close(doc);
}

static void travel(uint64_t seed)
{
    static void (*const steps[])(journey *) = {edit,
                                               edit,
                                               edit,
                                               undo_or_redo,
                                               undo_or_redo,
                                               save_as,
                                               save_as,
                                               save_a_copy,
                                               move_the_world,
                                               crash_and_recover,
                                               paste_from_another,
                                               merge_a_branch,
                                               apply_a_branch,
                                               swap_a_library,
                                               convert_there_and_back};
    journey trip = {seed, .world = "world", .alias = "alias", .states = {""}};
    must_run("rm -rf world* alias* far && mkdir -p far/away world/b/c && ln -s world alias");
    for (size_t i = 0; i < FOLDERS; i++) {
        write_text(format("world/%s/file%zu", folders[i], i), format("%zu", i));
        save_named_object(&trip, format("%s/library%zu", folders[i], i), format("%zu", i));
        save_named_object(&trip, format("%s/impostor", folders[i]), "impostor");
    }
    go_on_with(&trip, new_project(&(sheaf_options){.journal_folder = "journals"}));
    trip.runtime = sheaf_runtime_ref(sheaf_doc_runtime(trip.doc));
    save_as(&trip);
    for (int i = 0; i < STEPS; i++) {
        steps[pick(&trip, sizeof steps / sizeof *steps)](&trip);
        expect(&trip, trip.doc, now(&trip));
    }
    sheaf_doc_close(trip.doc);
    sheaf_runtime_unref(trip.runtime);
}

TEST(each_link_leads_where_it_was_made_to_or_nowhere)
{
    char *chosen = getenv("SHEAF_TEST_SEEDS");
    uint64_t first = chosen ? strtoull(chosen, &chosen, 10) : 1, count = chosen ? strtoull(chosen, NULL, 10) : 5;
    for (uint64_t seed = first; seed < first + count; seed++) {
        print_message("seed %llu\n", (unsigned long long)seed);
        travel(seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(each_link_leads_where_it_was_made_to_or_nowhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
