/* A change set that was made on one machine is applied exactly on any other, or not at all.
 *
 * A machine has any release of each of two modules, or none. The model is what the newest releases read from the files.
 * SHEAF_TEST_SEEDS="FIRST COUNT" chooses other seeds. */
#include "tests/history/crash.h"
#include "tests/history/rack/editor.h"
#include "tests/history/rack/releases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = 40,
    NEWEST = 3,
    RELEASES = NEWEST + 1
};

static sheaf_error *error;
static uint64_t seed;
static sheaf_runtime *machines[RELEASES][RELEASES];

static void prepare_machines(void)
{
    for (unsigned release = 1; release <= NEWEST; release++) {
        build_release("synths", release, false);
        build_release("effects", release, false);
    }
    for (unsigned synths = 0; synths < RELEASES; synths++) {
        for (unsigned effects = 0; effects < RELEASES; effects++) {
            const char *folder = format("machine%u%u", synths, effects);
            install(folder, "synths", synths, false);
            install(folder, "effects", effects, false);
            machines[synths][effects] = runtime_for(folder, NULL);
        }
    }
}

static sheaf_runtime *any_machine(unsigned oldest)
{
    unsigned synths = oldest + below(&seed, RELEASES - oldest);
    return machines[synths][oldest + below(&seed, RELEASES - oldest)];
}

static sheaf_doc *open_on(sheaf_runtime *machine, const char *path)
{
    sheaf_doc *doc = sheaf_doc_open(machine, path, NULL, SHEAF_OPEN_PARTIAL, &error);
    assert_ok(doc);
    return doc;
}

static void save_as(sheaf_doc *doc, const char *path)
{
    size_t size;
    void *bytes = sheaf_doc_save_memory(doc, &size, SHEAF_SAVE_ZIP, &error);
    assert_ok(bytes);
    write_file(path, bytes, size);
    sheaf_free(bytes);
}

static void edit_often(sheaf_doc *doc, unsigned count, clipboard *clip)
{
    doc_editor editor = {doc, doc, &seed, .clip = clip};
    while (count-- > 0)
        edit_randomly(&editor);
    sheaf_state_free(editor.state);
    assert_ok(sheaf_doc_collect(doc, &error));
}

static void write_base(clipboard *clip)
{
    static const char *const classes[] = {"Synth", "Synth", "Curve", "Curve", "Lane", "Lane", "Memo"};
    sheaf_doc *doc = sheaf_doc_new(any_machine(1), &error);
    assert_ok(doc);
    sheaf_doc_set_root(doc, sheaf_new(doc, "Part", &error));
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
        assert_non_null(add_object(&(doc_editor){doc, doc, &seed, .clip = clip}, classes[i]));
    edit_often(doc, 30, clip);
    save_as(doc, "base");
    sheaf_doc_close(doc);
}

/* Saves its two documents as "first" and "second". */
static sheaf_changes *edit_on(sheaf_runtime *machine, clipboard *clip)
{
    sheaf_doc *first = open_on(machine, "base"), *second = open_on(machine, "base");
    edit_often(second, 1 + below(&seed, 20), clip);
    sheaf_changes *changes = sheaf_changes_between(first, second, &error);
    assert_ok(changes);
    save_as(first, "first");
    save_as(second, "second");
    sheaf_doc_close(first);
    sheaf_doc_close(second);
    return changes;
}

static char *as_read(const char *path)
{
    sheaf_doc *doc = open_on(machines[NEWEST][NEWEST], path);
    char *text = document_text(doc);
    sheaf_doc_close(doc);
    return text;
}

static void assert_holds(sheaf_doc *doc, const char *path)
{
    assert_ok(sheaf_doc_verify(doc, &error));
    save_as(doc, "result");
    char *wanted = as_read(path), *found = as_read("result");
    assert_string_equal(found, wanted);
    free(wanted);
    free(found);
}

static bool try_applying(const sheaf_changes *changes, sheaf_doc *doc, const char *from, const char *to)
{
    bool ok = sheaf_changes_apply(changes, doc, &error);
    if (!ok)
        assert_fails(ok, SHEAF_ERROR_CHANGED, "nothing was applied");
    assert_holds(doc, ok ? to : from);
    return ok;
}

static bool apply_under_a_history(const sheaf_changes *changes, sheaf_runtime *machine, const char *from,
                                  const char *to)
{
    sheaf_doc *doc = open_on(machine, from);
    sheaf_history *history = sheaf_history_new(doc, NULL, &error);
    assert_ok(history);
    bool ok = try_applying(changes, doc, from, to);
    assert_ok(sheaf_history_commit(history, "Apply", &error));
    assert_true(ok ? would_be_recovered(doc, from) : sheaf_history_undo_count(history) == 0);
    if (sheaf_history_undo(history, &error))
        assert_holds(doc, from);
    assert_null(error);
    sheaf_doc_close(doc);
    return ok;
}

/* This is the cure that a refusal names. */
static void apply_without_modules(const sheaf_changes *changes, const char *from, const char *to)
{
    sheaf_runtime *hostless = sheaf_runtime_new(&(sheaf_options){0}, &error);
    sheaf_doc *doc = sheaf_doc_open(hostless, from, NULL, SHEAF_OPEN_NO_MODULES, &error);
    assert_ok(doc);
    assert_true(try_applying(changes, doc, from, to));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(hostless);
}

static void apply_everywhere(const sheaf_changes *changes, sheaf_runtime *author, const char *from, const char *to)
{
    apply_without_modules(changes, from, to);
    tally(apply_under_a_history(changes, author, from, to) ? "applied where it was made" : "refused where it was made");
    tally(apply_under_a_history(changes, any_machine(0), from, to) ? "applied elsewhere" : "refused elsewhere");
}

static void run_seed(void)
{
    clipboard clip = {0};
    write_base(&clip);
    sheaf_runtime *author = any_machine(0);
    sheaf_changes *forth = edit_on(author, &clip), *back = sheaf_changes_invert(forth, &error);
    assert_ok(back);
    apply_everywhere(forth, author, "first", "second");
    apply_everywhere(back, author, "second", "first");
    sheaf_changes_free(forth);
    sheaf_changes_free(back);
    sheaf_free(clip.bytes);
}

TEST(a_set_is_applied_exactly_or_not_at_all)
{
    char *chosen = getenv("SHEAF_TEST_SEEDS");
    uint64_t first = chosen ? strtoull(chosen, &chosen, 10) : 1, count = chosen ? strtoull(chosen, NULL, 10) : SEEDS;
    prepare_machines();
    for (uint64_t number = first; number < first + count; number++) {
        printf("seed %llu\n", (unsigned long long)number);
        fflush(stdout);
        seed = number;
        run_seed();
    }
    for (size_t synths = 0; synths < RELEASES; synths++)
        for (size_t effects = 0; effects < RELEASES; effects++)
            sheaf_runtime_unref(machines[synths][effects]);
    tally_print();
    assert_true(count < SEEDS || tally_of("applied elsewhere") > count / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_set_is_applied_exactly_or_not_at_all)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
