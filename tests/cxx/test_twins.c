/* A class in C and its twin with std:: members go through the same random operations. After each, their modules must
 * see the same members; and whenever they are saved, the bytes must be the same. */
#include "tests/cxx/twin/editing.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = 12,
    STEPS = 300,
    LANGUAGES = 2,
    MOST_OBJECTS = 512,
    ALL = SHEAF_SAVE_UNREACHABLE | SHEAF_SAVE_SORTED
};

static const char *const languages[LANGUAGES] = {"c", "cxx"};

/* One language's side. Both draw the same random numbers. */
typedef struct twin {
    const char *language;
    uint64_t seed, next_id;
    sheaf_runtime *runtime;
    sheaf_doc *doc;
    sheaf_state *state;
    bool was_opened;     /* so the ids of copies are random */
    const char *release; /* the folder of what is installed */
} twin;

/* Gives what the two sides have to agree on, beside their objects. */
typedef const char *operation(twin *side);

static size_t below(twin *side, size_t limit)
{
    return (size_t)(next_random(&side->seed) % limit);
}

static int by_id(const void *a, const void *b)
{
    uint64_t first = sheaf_id(*(void *const *)a), second = sheaf_id(*(void *const *)b);
    return (first > second) - (first < second);
}

static size_t list_objects(const sheaf_doc *doc, void **objects)
{
    size_t count = 0;
    for (void *object = sheaf_doc_next(doc, NULL); object; object = sheaf_doc_next(doc, object)) {
        assert_true(count < MOST_OBJECTS);
        objects[count++] = object;
    }
    qsort(objects, count, sizeof *objects, by_id);
    return count;
}

static void *any_object(twin *side)
{
    void *objects[MOST_OBJECTS];
    return objects[below(side, list_objects(side->doc, objects))];
}

static const char *any_text(twin *side)
{
    static const char *const texts[] = {"", "a", "short", "so long that no std::string has it within itself"};
    return texts[below(side, 4)];
}

/* A placeholder answers to no protocol, but its ancestor does. */
static const Editing *editing_of(const void *object)
{
    return sheaf_class_as_for(NULL, sheaf_class_of(object), "Editing", sizeof(Editing));
}

static const char *describe(const sheaf_doc *doc)
{
    static char text[1 << 20];
    void *objects[MOST_OBJECTS];
    size_t count = list_objects(doc, objects), used = 0;
    for (size_t i = 0; i < count; i++) {
        used += (size_t)snprintf(text + used, sizeof text - used, "#%llu ", (unsigned long long)sheaf_id(objects[i]));
        editing_of(objects[i])->describe(objects[i], text + used, sizeof text - used);
        used += strlen(text + used);
    }
    return format("%s", text);
}

static const char *saved_text(sheaf_doc *doc, unsigned flags)
{
    sheaf_error *error = NULL;
    size_t size;
    char *bytes = sheaf_doc_save_memory(doc, &size, flags | SHEAF_SAVE_TEXT | SHEAF_SAVE_SORTED, &error);
    assert_ok(bytes);
    const char *text = format("%.*s", (int)size, bytes);
    sheaf_free(bytes);
    return text;
}

static sheaf_doc *opened(twin *side, const char *text)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_open_memory(side->runtime, text, strlen(text), NULL, SHEAF_OPEN_PARTIAL, &error);
    assert_ok(doc);
    return doc;
}

static sheaf_history *history_of(twin *side)
{
    sheaf_error *error = NULL;
    if (!sheaf_doc_history(side->doc))
        assert_ok(sheaf_history_new(side->doc, NULL, &error));
    return sheaf_doc_history(side->doc);
}

/* ---- Edits ---- */

static void edit_object(twin *side, void *object)
{
    random_edit edit = {.kind = below(side, 1000)};
    edit.index = below(side, 1000);
    edit.other_index = below(side, 1000);
    edit.number = (int)below(side, 1000);
    edit.text = any_text(side);
    edit.target = below(side, 8) ? any_object(side) : NULL;
    editing_of(object)->edit(object, &edit);
}

static const char *edit_members(twin *side)
{
    for (size_t count = 1 + below(side, 6); count > 0; count--)
        edit_object(side, any_object(side));
    return "";
}

static const char *make_object(twin *side)
{
    sheaf_error *error = NULL;
    bool has_extras = strcmp(side->release, "alone") != 0 && below(side, 3) == 0;
    void *holder = any_object(side);
    side->next_id += 1000; /* copies count on from there */
    void *made = sheaf_new_with_id(side->doc, has_extras ? "Extra" : "Part", side->next_id, &error);
    assert_ok(made);
    editing_of(holder)->edit(holder, &(random_edit){.kind = 4, .other_index = 1, .text = "", .target = made});
    return "";
}

static const char *outcome_of(bool ok, sheaf_error *error)
{
    const char *words = format("%d %s", ok, sheaf_error_message(error));
    sheaf_error_free(error);
    return words;
}

/* Some lead past the end, or to a member that is only carried or is not there. */
static const char *any_path(twin *side, sheaf_value *value)
{
    static const char *const patterns[] = {
        "name",          "words[%zu]", "bands[%zu].label", "bands[%zu].note",     "spares[%zu].caption",
        "main.caption",  "remark",     "numbers[%zu]",     "bands[0].curve[%zu]", "points[%zu].y",
        "points[%zu].z", "range[%zu]", "inputs[%zu]",      "bands[%zu].source",   "spares[1].users[%zu]"};
    size_t which = below(side, sizeof patterns / sizeof *patterns);
    if (which < 7)
        *value = sheaf_string(any_text(side));
    else
        *value = which < 12 ? sheaf_int((int64_t)below(side, 100)) : sheaf_ref(any_object(side));
    const char *index = strchr(patterns[which], '%');
    if (!index)
        return patterns[which];
    return format("%.*s%zu%s", (int)(index - patterns[which]), patterns[which], below(side, 2), index + 3);
}

static const char *set_by_path(twin *side)
{
    sheaf_error *error = NULL;
    sheaf_named_value values[2];
    void *object = any_object(side);
    for (size_t i = 0; i < 2; i++)
        values[i].path = any_path(side, &values[i].value);
    bool ok = below(side, 3) ? sheaf_set(object, values->path, values->value, &error)
                             : sheaf_set_values(object, values, 2, &error);
    return outcome_of(ok, error);
}

static const char *splice_by_path(twin *side)
{
    static const char *const paths[] = {"numbers", "bands", "points", "inputs", "bands[0].curve"};
    static const float numbers[] = {1, 2};
    sheaf_error *error = NULL;
    sheaf_edit edits[2];
    for (sheaf_edit *edit = edits; edit < edits + 2; edit++) {
        *edit = (sheaf_edit){(sheaf_edit_kind)(1 + below(side, 3)), SHEAF_TYPE_FLOAT, .numbers = numbers};
        edit->path = paths[below(side, sizeof paths / sizeof *paths)];
        edit->index = below(side, 2);
        edit->count = 1 + below(side, 2);
    }
    void *object = any_object(side);
    bool ok = sheaf_edit_fields(object, edits, 1 + below(side, 2), &error);
    return outcome_of(ok, error);
}

static const char *get_by_path(twin *side)
{
    sheaf_error *error = NULL;
    sheaf_value value;
    const char *path = any_path(side, &value);
    if (!sheaf_get(any_object(side), path, &value, &error))
        return outcome_of(false, error);
    if (value.type == SHEAF_TYPE_STRING)
        return format("%s", value.as.string ? value.as.string : "NULL");
    return format("%llu",
                  (unsigned long long)(value.type == SHEAF_TYPE_REF ? sheaf_id(value.as.object) : value.as.natural));
}

static const char *set_count(twin *side)
{
    static const char *const paths[] = {"numbers", "bands",          "points",    "points",
                                        "inputs",  "bands[0].curve", "main.users"};
    sheaf_error *error = NULL;
    void *object = any_object(side);
    const char *path = paths[below(side, sizeof paths / sizeof *paths)];
    bool ok = sheaf_set_count(object, path, below(side, 5), &error);
    return outcome_of(ok, error);
}

static const char *detach(twin *side)
{
    sheaf_error *error = NULL;
    void *root = sheaf_doc_root(side->doc), *object = any_object(side);
    size_t referrers = sheaf_referrers(object, NULL, NULL);
    assert_ok(sheaf_detach(side->doc, &object, 1, &error));
    sheaf_doc_set_root(side->doc, root);
    return format("%zu", referrers);
}

static const char *collect(twin *side)
{
    sheaf_error *error = NULL;
    assert_ok(sheaf_doc_collect(side->doc, &error));
    edit_members(side);
    assert_ok(sheaf_doc_verify(side->doc, &error));
    return "";
}

static const char *copy(twin *side)
{
    if (side->was_opened || sheaf_doc_count(side->doc) > 20)
        return "";
    sheaf_error *error = NULL;
    void *object = any_object(side);
    sheaf_selection selection = {&object, 1, .outside = SHEAF_OUTSIDE_CLEAR};
    sheaf_copies *copies;
    if (below(side, 2)) {
        selection.outside = (sheaf_outside)below(side, 3);
        copies = sheaf_copy(side->doc, &selection, &error);
    } else {
        size_t size;
        void *bytes = sheaf_copy_to_memory(&selection, &size, &error);
        assert_ok(bytes);
        copies = sheaf_paste(side->doc, bytes, size, &error);
        sheaf_free(bytes);
    }
    assert_ok(copies);
    sheaf_copies_free(copies);
    return "";
}

static const char *replace(twin *side)
{
    if (strcmp(side->release, "alone") == 0)
        return "";
    sheaf_error *error = NULL;
    void *object = any_object(side);
    bool is_part = strcmp(sheaf_shape_name(sheaf_shape_of(object)), "Part") == 0;
    sheaf_replacement rule = {.objects = &object,
                              .count = 1,
                              .to = is_part ? "Extra" : "Part",
                              .dropped = is_part ? NULL : "word_count remark sizes"};
    sheaf_findings *findings = sheaf_replace(side->doc, &rule, 1, NULL, NULL, &error);
    sheaf_findings_free(findings);
    return outcome_of(findings != NULL, error);
}

/* ---- Going back ---- */

static const char *use_history(twin *side)
{
    sheaf_error *error = NULL;
    sheaf_history *history = history_of(side);
    void *object = any_object(side);
    size_t choice = below(side, 9);
    if (choice < 2)
        sheaf_history_commit(history, "all", &error);
    else if (choice < 4)
        sheaf_history_commit_objects(history, "one", &object, 1, &error);
    else if (choice < 7)
        sheaf_history_undo(history, &error);
    else if (choice < 8)
        sheaf_history_rollback(history, &error);
    else if (sheaf_history_undo(history, &error))
        sheaf_history_redo(history, &error);
    assert_ok(true);
    return format("%zu %zu", sheaf_history_undo_count(history), sheaf_history_redo_count(history));
}

static const char *use_state(twin *side)
{
    sheaf_error *error = NULL;
    void *object = any_object(side);
    if (side->state && below(side, 2)) {
        assert_ok(sheaf_state_restore(side->state, &error));
        return "";
    }
    sheaf_state_free(side->state);
    side->state = sheaf_state_capture(side->doc, &object, 1, &error);
    assert_ok(side->state);
    return "";
}

/* Makes edits, and takes them back by the change set between a copy and the document. */
static const char *apply_changes(twin *side)
{
    sheaf_error *error = NULL;
    sheaf_doc *before = opened(side, saved_text(side->doc, ALL));
    edit_members(side);
    sheaf_changes *changes = sheaf_changes_between(side->doc, before, &error);
    assert_ok(changes);
    bool ok = sheaf_changes_apply(changes, side->doc, &error);
    sheaf_changes_free(changes);
    sheaf_doc_close(before);
    return outcome_of(ok, error);
}

static const char *merge(twin *side)
{
    sheaf_error *error = NULL;
    sheaf_doc *base = opened(side, saved_text(side->doc, ALL));
    edit_members(side);
    sheaf_conflicts *conflicts = NULL;
    sheaf_doc *merged = sheaf_doc_merge(base, side->doc, base, 0, &conflicts, &error);
    assert_ok(merged);
    const char *text = saved_text(merged, 0);
    sheaf_conflicts_free(conflicts);
    sheaf_doc_close(merged);
    sheaf_doc_close(base);
    return text;
}

/* ---- Files and modules ---- */

static const char *save(twin *side)
{
    return saved_text(side->doc, below(side, 2) ? ALL : 0);
}

static void take_document(twin *side, sheaf_doc *doc)
{
    side->doc = doc;
    side->state = NULL;
    side->was_opened = true;
}

static const char *reopen(twin *side)
{
    static const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_TEXT, SHEAF_SAVE_FOLDER};
    sheaf_error *error = NULL;
    size_t form = below(side, 3), size;
    const char *path = format("%s/saved-%zu", side->language, form);
    assert_ok(sheaf_doc_save(side->doc, path, forms[form] | ALL | SHEAF_SAVE_NO_SYNC | SHEAF_SAVE_OVERWRITE, &error));
    sheaf_doc_close(side->doc);
    take_document(side, sheaf_doc_open(side->runtime, path, NULL, SHEAF_OPEN_PARTIAL, &error));
    assert_ok(side->doc);

    const char *bytes = read_file(form == 2 ? format("%s/objects.bin", path) : path, &size);
    uint64_t hash = size;
    for (size_t i = 0; i < size; i++)
        hash = hash * 31 + (unsigned char)bytes[i];
    return format("%llx", (unsigned long long)hash);
}

static const char *recover(twin *side)
{
    sheaf_error *error = NULL;
    sheaf_history *history = history_of(side);
    make_object(side);
    edit_members(side);
    assert_ok(sheaf_set(sheaf_doc_root(side->doc), "level", sheaf_int((int64_t)side->next_id), &error));
    assert_ok(sheaf_history_commit(history, "last", &error));
    must_run("cd %s && cp -r journals left", side->language); /* as a crash would leave them */
    sheaf_doc_close(side->doc);
    must_run("cd %s && rm -rf journals && mv left journals", side->language);

    sheaf_journals *journals = sheaf_journals_list(side->runtime, &error);
    assert_ok(journals);
    assert_int_equal(sheaf_journals_count(journals), 1);
    sheaf_open_options options = {.flags = SHEAF_OPEN_PARTIAL, .journal = sheaf_journals_at(journals, 0)->name};
    sheaf_doc *doc = sheaf_doc_open_with(side->runtime, &options, &error);
    assert_ok(doc);
    const char *text = saved_text(doc, ALL);
    sheaf_doc_close(doc);
    sheaf_journal_discard(side->runtime, options.journal, NULL);
    sheaf_journals_free(journals);
    take_document(side, opened(side, text));
    return text;
}

static void install(twin *side, const char *release)
{
    side->release = release;
    must_run("cd %s && rm -rf modules && cp -r %s modules", side->language, release);
}

/* A newer build is taken up by a refresh. */
static const char *refresh(twin *side)
{
    if (strcmp(side->release, "third") == 0)
        return "";
    sheaf_error *error = NULL;
    install(side, below(side, 3) ? "second" : "third");
    assert_ok(sheaf_runtime_rescan(side->runtime, NULL, &error));
    bool ok = sheaf_doc_refresh(side->doc, NULL, NULL, &error);
    return outcome_of(ok, error);
}

static void start_runtime(twin *side, const char *release)
{
    sheaf_error *error = NULL;
    install(side, release);
    side->runtime =
        sheaf_runtime_new(&(sheaf_options){.journal_folder = format("%s/journals", side->language)}, &error);
    assert_ok(side->runtime && sheaf_runtime_add_path(side->runtime, format("%s/modules", side->language), &error));
}

static void stop(twin *side)
{
    sheaf_doc_close(side->doc);
    sheaf_runtime_unref(side->runtime);
    assert_false(is_mapped(format("/%s/modules/", side->language)));
}

/* To a machine with an older release, which carries members, and perhaps without the subclass. */
static const char *travel(twin *side)
{
    if (strcmp(side->release, "third") == 0)
        return "";
    const char *text = saved_text(side->doc, ALL);
    stop(side);
    start_runtime(side, below(side, 2) ? "first" : "alone");
    take_document(side, opened(side, text));
    return text;
}

/* ---- The test ---- */

static const struct {
    const char *name;
    operation *run;
    size_t weight;
} operations[] = {{"edit", edit_members, 90},  {"make", make_object, 14},    {"set", set_by_path, 40},
                  {"get", get_by_path, 20},    {"count", set_count, 20},     {"splice", splice_by_path, 20},
                  {"replace", replace, 3},     {"detach", detach, 8},        {"collect", collect, 8},
                  {"copy", copy, 10},          {"history", use_history, 40}, {"state", use_state, 12},
                  {"apply", apply_changes, 4}, {"merge", merge, 2},          {"save", save, 8},
                  {"reopen", reopen, 2},       {"recover", recover, 1},      {"refresh", refresh, 3},
                  {"travel", travel, 3}};

enum {
    OPERATIONS = sizeof operations / sizeof *operations
};

static size_t any_operation(uint64_t *seed)
{
    size_t total = 0, which = 0;
    for (size_t i = 0; i < OPERATIONS; i++)
        total += operations[i].weight;
    for (size_t left = (size_t)(next_random(seed) % total); left >= operations[which].weight; which++)
        left -= operations[which].weight;
    return which;
}

static void check_same(const char *in_c, const char *in_cxx, uint64_t seed, size_t step, const char *name)
{
    if (strcmp(in_c, in_cxx) == 0)
        return;
    write_text("in_c", in_c);
    write_text("in_cxx", in_cxx);
    fail_msg("seed %llu, step %zu (%s):\n%s", (unsigned long long)seed, step, name, run("diff -U4 in_c in_cxx").output);
}

static void run_seed(uint64_t number)
{
    twin sides[LANGUAGES];
    for (size_t i = 0; i < LANGUAGES; i++) {
        sheaf_error *error = NULL;
        twin *side = &sides[i];
        *side = (twin){languages[i], .seed = number};
        start_runtime(side, number % 2 ? "first" : "second");
        side->doc = sheaf_doc_new(side->runtime, &error);
        assert_ok(side->doc);
        sheaf_doc_set_root(side->doc, sheaf_new(side->doc, "Part", &error));
        assert_ok(sheaf_doc_root(side->doc));
    }
    uint64_t seed = ~number;
    for (size_t step = 0; step < STEPS; step++) {
        size_t which = any_operation(&seed);
        const char *in_c = operations[which].run(&sides[0]), *in_cxx = operations[which].run(&sides[1]);
        check_same(in_c, in_cxx, number, step, operations[which].name);
        check_same(describe(sides[0].doc), describe(sides[1].doc), number, step, operations[which].name);
    }
    check_same(saved_text(sides[0].doc, ALL), saved_text(sides[1].doc, ALL), number, STEPS, "the end");
    for (size_t i = 0; i < LANGUAGES; i++)
        stop(&sides[i]);
}

static void build_twins(const char *source, const char *flags, const char *path)
{
    static const char *const compilers[] = {TEST_CC " -x c -std=c11", TEST_CXX " -x c++ -std=c++17"};
    for (size_t i = 0; i < LANGUAGES; i++)
        must_run("mkdir -p $(dirname %s/%s) && %s -O0 -shared -fPIC -I'" SOURCE_DIR "/include' %s '" SOURCE_DIR
                 "/tests/cxx/twin/%s' -o %s/%s " TEST_LDFLAGS,
                 languages[i], path, compilers[i], flags, source, languages[i], path);
}

TEST(twins_stay_alike_through_random_operations)
{
    build_twins("parts.c", "-DRELEASE=1", "first/Parts.so");
    build_twins("parts.c", "-DRELEASE=2", "second/Parts.so");
    build_twins("parts.c", "-DRELEASE=2 -DMIGRATES", "third/Parts.so");
    build_twins("extras.c", "-DRELEASE=1", "first/Extras.so");
    build_twins("extras.c", "-DRELEASE=2", "second/Extras.so");
    must_run("for language in c cxx; do (cd $language && mkdir alone && cp first/Parts.so alone && "
             "cp second/Extras.so third) || exit; done");

    uint64_t first = 1, count = SEEDS;
    char *chosen = getenv("SHEAF_TEST_SEEDS");
    if (chosen) {
        first = strtoull(chosen, &chosen, 10);
        count = strtoull(chosen, NULL, 10);
    }
    for (uint64_t number = first; number < first + count; number++)
        run_seed(number);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(twins_stay_alike_through_random_operations)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
