/* Change sets between random documents, and what is listed of them. SHEAF_TEST_SEEDS="FIRST COUNT" chooses other seeds.
 */
#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

SHEAF_MODULE(Studio, .version = "1.0.0", .vendor = "example.org");

typedef struct Lane {
    int id;
    SHEAF_ARRAY(int) steps;
} Lane;
SHEAF_STRUCT(Lane);
SHEAF_FIELD(Lane, id);
SHEAF_LIST(Lane, steps);

typedef struct Track {
    char code[8];
    double matrix[2][2];
    void *next, *seen, *named;
    SHEAF_ARRAY(int) notes;
    SHEAF_ARRAY(Lane) lanes;
    SHEAF_ARRAY(void *) clips;
} Track;
SHEAF_CLASS(Track);
SHEAF_FIELD(Track, code);
SHEAF_FIELD(Track, matrix);
SHEAF_REF(Track, next, void);
SHEAF_REF(Track, seen, void, .weak = true);
SHEAF_REF(Track, named, void);
SHEAF_LIST(Track, notes);
SHEAF_VALUES(Track, lanes, Lane);
SHEAF_REFS(Track, clips, void);

/* Its text is private, and its field only a copy. */
typedef struct Note {
    const char *saved;
    char text[32];
} Note;

static const char *refused_text;

static bool note_did_open(void *self, sheaf_error **error)
{
    Note *note = self;
    snprintf(note->text, sizeof note->text, "%s", note->saved ? note->saved : "");
    return !refused_text || strcmp(note->text, refused_text) != 0 || sheaf_fail(error, "not that text");
}

static bool note_will_save(void *self, sheaf_error **error)
{
    Note *note = self;
    (void)error;
    if (!note->saved || strcmp(note->saved, note->text) != 0)
        note->saved = sheaf_strdup(sheaf_doc_of(note), note->text);
    return note->saved != NULL;
}
SHEAF_CLASS(Note, .did_open = note_did_open, .will_save = note_will_save);
SHEAF_FIELD(Note, saved);

static sheaf_error *error;
static sheaf_runtime *runtime, *hostless;
static sheaf_doc *first, *second;
static counting_allocator counter;
static uint64_t seed;

static Track *root_of(const sheaf_doc *doc)
{
    return sheaf_doc_root(doc);
}

static void *make(sheaf_doc *doc, const char *class_name)
{
    void *object = sheaf_new(doc, class_name, &error);
    assert_ok(object);
    return object;
}

static void renew(void)
{
    sheaf_doc_close(first);
    sheaf_doc_close(second);
    second = NULL;
    assert_ok(first = sheaf_doc_new(runtime, &error));
    sheaf_doc_set_root(first, make(first, "Track"));
    assert_ok(root_of(first)->named = sheaf_dictionary_new(first, &error));
}

static int start(void **state)
{
    enter_scratch(state);
    runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE, .allocator = counting(&counter)}, &error);
    hostless = sheaf_runtime_new(&(sheaf_options){.allocator = counting(&counter)}, &error);
    first = second = NULL;
    refused_text = NULL;
    renew();
    return 0;
}

static int stop(void **state)
{
    sheaf_doc_close(first);
    sheaf_doc_close(second);
    sheaf_runtime_unref(runtime);
    sheaf_runtime_unref(hostless);
    assert_int_equal(counter.live, 0);
    return leave_scratch(state);
}

static const char *saved_text(sheaf_doc *doc)
{
    size_t size;
    char *bytes = sheaf_doc_save_memory(doc, &size, SHEAF_SAVE_TEXT, &error);
    assert_ok(bytes);
    const char *text = format("%.*s", (int)size, bytes);
    sheaf_free(bytes);
    return text;
}

static sheaf_doc *open_text(const char *text, unsigned flags)
{
    sheaf_doc *doc = sheaf_doc_open_memory(flags & SHEAF_OPEN_NO_MODULES ? hostless : runtime, text, strlen(text), NULL,
                                           flags, &error);
    assert_ok(doc);
    return doc;
}

static Track *branch(void)
{
    second = open_text(saved_text(first), 0);
    return root_of(second);
}

static sheaf_changes *between(sheaf_doc *before, sheaf_doc *after)
{
    sheaf_changes *changes = sheaf_changes_between(before, after, &error);
    assert_ok(changes);
    return changes;
}

/* ---- Random edits ---- */

static size_t below(size_t limit)
{
    return (size_t)(next_random(&seed) % limit);
}

/* Inserts `fresh`, or removes, moves or replaces an item. */
#define EDIT_LIST(doc, list, fresh)                            \
    do {                                                       \
        __typeof__(*(list).items) item = (fresh);              \
        size_t how = (list).count > 0 ? below(5) : 0;          \
        size_t index = how >= 2 ? below((list).count) : 0;     \
        if (how == 3)                                          \
            item = (list).items[index];                        \
        if (how >= 2)                                          \
            assert_true(SHEAF_REMOVE(doc, list, index));       \
        index = how == 4 ? index : below((list).count + 1);    \
        if (how != 2)                                          \
            assert_true(SHEAF_INSERT(doc, list, index, item)); \
    } while (0)

static void *new_object(sheaf_doc *doc)
{
    size_t kind = below(4);
    if (kind < 3)
        return make(doc, kind == 0 ? "Note" : "Track");
    const char *bytes = format("%zu", below(1000));
    void *attachment = sheaf_attach_memory(doc, "take", bytes, strlen(bytes), &error);
    assert_ok(attachment);
    return attachment;
}

static void edit_at_random(sheaf_doc *doc)
{
    Track *root = root_of(doc);
    void *other = root->clips.count > 0 ? root->clips.items[below(root->clips.count)] : root;
    Track *track = below(3) == 0 && SHEAF_CAST(other, Track) ? other : root;
    Lane *lane = track->lanes.count > 0 ? &track->lanes.items[below(track->lanes.count)] : &(Lane){0};
    const char *key = format("key %zu", below(6));
    size_t kind = below(16);
    if (kind < 4)
        EDIT_LIST(doc, track->notes, (int)below(8));
    else if (kind < 7)
        EDIT_LIST(doc, track->lanes, (Lane){.id = (int)below(4)});
    else if (kind < 9)
        EDIT_LIST(doc, track->clips, new_object(doc));
    else if (kind == 9)
        EDIT_LIST(doc, lane->steps, (int)below(8));
    else if (kind == 10)
        lane->id = (int)below(4);
    else if (kind == 11)
        *(below(2) ? &track->next : &track->seen) = below(4) ? other : NULL;
    else if (kind == 12)
        assert_ok(sheaf_dictionary_set(root->named, key, other, &error));
    else if (kind == 13)
        sheaf_dictionary_remove(root->named, key);
    else if (SHEAF_CAST(other, Note))
        snprintf(((Note *)other)->text, sizeof(((Note *)other)->text), "%s", key);
    else if (kind == 14)
        strncpy(track->code, key + below(4), sizeof track->code - 1);
    else
        track->matrix[below(2)][below(2)] = (double)below(3);
}

static void edit_often(sheaf_doc *doc, size_t most)
{
    for (size_t count = below(most); count > 0; count--)
        edit_at_random(doc);
    assert_ok(sheaf_doc_collect(doc, &error));
}

static void for_each_seed(uint64_t count, void (*check)(void))
{
    char *chosen = getenv("SHEAF_TEST_SEEDS");
    uint64_t from = chosen ? strtoull(chosen, &chosen, 10) : 1;
    count = chosen ? strtoull(chosen, NULL, 10) : count;
    for (uint64_t i = from; i < from + count; i++) {
        seed = i;
        renew();
        edit_often(first, 80);
        branch();
        edit_often(second, i % 2 ? 6 : 40);
        check();
    }
}

/* ---- Applying ---- */

static void check_dictionary(const sheaf_doc *doc)
{
    void *named;
    assert_ok(sheaf_get_ref(root_of(doc), "named", &named, &error));
    for (size_t i = 0; i < sheaf_dictionary_count(named); i++)
        assert_ptr_equal(sheaf_dictionary_get(named, sheaf_dictionary_key(named, i)), sheaf_dictionary_value(named, i));
}

static void apply_and_expect(const sheaf_changes *changes, sheaf_doc *doc, const char *text)
{
    assert_ok(sheaf_changes_apply(changes, doc, &error));
    assert_ok(sheaf_doc_verify(doc, &error));
    assert_string_equal(saved_text(doc), text);
    check_dictionary(doc);
}

static void check_applying(void)
{
    const char *before = saved_text(first), *after = saved_text(second);
    sheaf_changes *forth = between(first, second), *back = sheaf_changes_invert(forth, &error);
    assert_ok(back);
    assert_int_equal(sheaf_changes_is_empty(forth), strcmp(before, after) == 0);
    for (int is_bare = 0; is_bare <= 1; is_bare++) {
        sheaf_doc *doc = open_text(before, is_bare ? SHEAF_OPEN_NO_MODULES : 0);
        assert_int_equal(sheaf_is_placeholder(sheaf_doc_root(doc)), is_bare);
        sheaf_history *history = sheaf_history_new(doc, NULL, &error);
        apply_and_expect(forth, doc, after);
        assert_ok(sheaf_history_commit(history, "Apply", &error));
        assert_int_equal(sheaf_history_undo(history, &error), !sheaf_changes_is_empty(forth));
        assert_string_equal(saved_text(doc), before);
        apply_and_expect(forth, doc, after);
        assert_ok(sheaf_history_commit(history, "Again", &error));
        sheaf_history_clear(history);
        assert_ok(sheaf_doc_collect(doc, &error));
        apply_and_expect(back, doc, before);
        sheaf_doc_close(doc);
    }
    sheaf_changes_free(forth);
    sheaf_changes_free(back);
}

TEST(a_set_leads_to_the_second_document_and_its_inverse_back)
{
    for_each_seed(100, check_applying);
}

/* ---- Listing ---- */

/* The model follows the manual's recipe, and reads the documents only by their paths. Each change has to be used. */
enum {
    MOST_ITEMS = 4096
};

typedef struct told_change {
    sheaf_change change; /* without what its pointers lead to */
    char path[48], key[16], old_text[32], new_text[32];
    bool is_used;
} told_change;

static told_change told[MOST_ITEMS];
static size_t told_count;

static void spell(char *text, const sheaf_value *value, uint64_t target)
{
    if (!value)
        snprintf(text, 32, "(absent)");
    else if (value->type == SHEAF_TYPE_STRING)
        snprintf(text, 32, "%s", value->as.string ? value->as.string : "(null)");
    else
        snprintf(text, 32, "%llx", (unsigned long long)(value->type == SHEAF_TYPE_REF ? target : value->as.natural));
}

static bool note_change(void *context, const sheaf_change *change)
{
    (void)context;
    assert_true(told_count < MOST_ITEMS);
    told_change *noted = &told[told_count++];
    *noted = (told_change){.change = *change};
    snprintf(noted->path, sizeof noted->path, "%s", change->path);
    snprintf(noted->key, sizeof noted->key, "%s", change->key ? change->key : "");
    spell(noted->old_text, change->old_value, change->old_target);
    spell(noted->new_text, change->new_value, change->new_target);
    return true;
}

/* A place in an object, or none. */
typedef struct value_place {
    const void *object;
    char path[48];
} value_place;

static value_place within(value_place outer, const char *name, size_t index)
{
    size_t length = strlen(outer.path);
    if (name)
        snprintf(outer.path + length, sizeof outer.path - length, "%s%s", length ? "." : "", name);
    else
        snprintf(outer.path + length, sizeof outer.path - length, "[%zu]", index);
    return outer;
}

static const char *spell_at(char *text, value_place place)
{
    sheaf_value value = {0};
    bool is_there = place.object && sheaf_get(place.object, place.path, &value, NULL);
    spell(text, is_there ? &value : NULL, value.type == SHEAF_TYPE_REF ? sheaf_id(value.as.object) : 0);
    return text;
}

/* `old` and `now` tell whether the struct that has the field is on each side. */
static told_change *take_told(sheaf_change_kind kind, value_place place, bool old, bool now)
{
    for (told_change *noted = told; noted < told + told_count; noted++) {
        const sheaf_change *change = &noted->change;
        if (noted->is_used || change->kind != kind || change->id != sheaf_id(place.object) ||
            strcmp(noted->path, place.path) != 0 || !change->old_field == old || !change->new_field == now)
            continue;
        noted->is_used = true;
        return noted;
    }
    return NULL;
}

static void assert_tells(const told_change *noted, value_place before, value_place after)
{
    char text[32];
    assert_non_null(noted);
    assert_string_equal(noted->old_text, spell_at(text, before));
    assert_string_equal(noted->new_text, spell_at(text, after));
}

static void replay_struct(const sheaf_shape *shape, value_place before, value_place after);

static void replay_value(const sheaf_field *field, value_place before, value_place after)
{
    char old_text[32], new_text[32];
    if (sheaf_field_items(field))
        replay_struct(sheaf_field_items(field), before, after);
    else if (strcmp(spell_at(old_text, before), spell_at(new_text, after)) != 0)
        assert_tells(take_told(SHEAF_CHANGE_VALUE, after.object ? after : before, before.object, after.object), before,
                     after);
}

static size_t count_at(value_place list)
{
    size_t count = 0;
    assert_ok(!list.object || sheaf_get_count(list.object, list.path, &count, &error));
    return count;
}

/* The old index of each new item, or -1. */
static void find_origins(value_place before, value_place after, long *origins, bool *leaves)
{
    size_t old_count = count_at(before), new_count = count_at(after), staying = 0;
    for (size_t i = 0; i < new_count; i++) {
        value_place item = within(after, NULL, i);
        const told_change *moved = take_told(SHEAF_CHANGE_ITEM_MOVED, item, true, true);
        const told_change *inserted = take_told(SHEAF_CHANGE_ITEM_INSERTED, item, before.object, true);
        origins[i] = moved ? (long)moved->change.old_index : inserted ? -1 : -2;
        if (moved) {
            assert_true(moved->change.old_index < old_count && !leaves[origins[i]] && moved->change.new_index == i);
            leaves[origins[i]] = true;
        }
        if (inserted)
            assert_tells(inserted, (value_place){0}, item);
    }
    for (size_t i = 0; i <= new_count; i++) {
        while (staying < old_count && leaves[staying])
            staying++;
        if (i < new_count && origins[i] == -2)
            origins[i] = (long)staying++;
    }
    assert_int_equal(staying, old_count);
}

static void replay_list(const sheaf_field *field, value_place before, value_place after)
{
    long origins[MOST_ITEMS] = {0};
    bool leaves[MOST_ITEMS] = {0};
    const sheaf_shape *items = sheaf_field_items(field);
    for (size_t i = 0; i < count_at(before); i++) {
        value_place named = within(after.object ? after : before, NULL, i);
        const told_change *removed = take_told(SHEAF_CHANGE_ITEM_REMOVED, named, true, after.object);
        leaves[i] = removed;
        if (removed)
            assert_tells(removed, within(before, NULL, i), (value_place){0});
        if (removed && items)
            replay_struct(items, within(before, NULL, i), (value_place){0});
    }
    find_origins(before, after, origins, leaves);
    for (size_t i = 0; i < count_at(after); i++) {
        if (origins[i] >= 0)
            replay_value(field, within(before, NULL, (size_t)origins[i]), within(after, NULL, i));
        else if (items)
            replay_struct(items, (value_place){0}, within(after, NULL, i));
    }
}

static void replay_struct(const sheaf_shape *shape, value_place before, value_place after)
{
    for (size_t i = 0; i < sheaf_shape_field_count(shape); i++) {
        const sheaf_field *field = sheaf_shape_field(shape, i);
        value_place old = within(before, sheaf_field_name(field), 0), now = within(after, sheaf_field_name(field), 0);
        if (sheaf_field_form(field) == SHEAF_FORM_LIST)
            replay_list(field, old, now);
        else if (sheaf_field_rank(field) < 2)
            replay_value(field, old, now);
        for (size_t cell = 0; sheaf_field_rank(field) == 2 && cell < 4; cell++)
            replay_value(field, within(within(old, NULL, cell / 2), NULL, cell % 2),
                         within(within(now, NULL, cell / 2), NULL, cell % 2));
    }
}

/* The tests' keys all have objects. Moves are passed over. */
static void replay_dictionary(const sheaf_dictionary *before, const sheaf_dictionary *after)
{
    for (int i = 0; i < 6; i++) {
        const char *key = format("key %d", i);
        uint64_t id = sheaf_id(sheaf_dictionary_get(before, key));
        for (told_change *noted = told; noted < told + told_count; noted++) {
            if (strcmp(noted->key, key) != 0)
                continue;
            assert_int_equal(noted->change.old_target, id);
            id = noted->change.new_target;
            noted->is_used = true;
        }
        assert_int_equal(id, sheaf_id(sheaf_dictionary_get(after, key)));
    }
}

/* Gives how many changes that took. */
static size_t replay(const sheaf_changes *changes, const sheaf_doc *before, const sheaf_doc *after)
{
    told_count = 0;
    assert_ok(sheaf_changes_list(changes, note_change, NULL, &error));
    for (void *old = NULL; (old = sheaf_doc_next(before, old));) {
        void *now = sheaf_doc_find(after, sheaf_id(old));
        if (!now)
            assert_non_null(take_told(SHEAF_CHANGE_REMOVED, (value_place){.object = old}, false, false));
        else if (SHEAF_CAST(old, sheaf_dictionary))
            replay_dictionary(old, now);
        else
            replay_struct(sheaf_shape_of(old), (value_place){.object = old}, (value_place){.object = now});
    }
    for (void *now = NULL; (now = sheaf_doc_next(after, now));)
        if (!sheaf_doc_find(before, sheaf_id(now)))
            assert_non_null(take_told(SHEAF_CHANGE_ADDED, (value_place){.object = now}, false, false));
    for (size_t i = 0; i < told_count; i++)
        assert_true(told[i].is_used);
    return told_count;
}

static void check_listing(void)
{
    sheaf_changes *forth = between(first, second), *back = sheaf_changes_invert(forth, &error);
    assert_ok(back);
    replay(forth, first, second);
    replay(back, second, first);
    sheaf_changes_free(forth);
    sheaf_changes_free(back);
}

TEST(replaying_what_is_listed_gives_the_second_document)
{
    for_each_seed(300, check_listing);
}

static size_t count_changes_to(sheaf_doc *doc)
{
    sheaf_changes *changes = between(first, doc);
    size_t count = replay(changes, first, doc);
    sheaf_changes_free(changes);
    sheaf_doc_close(doc);
    return count;
}

TEST(a_few_edits_of_a_long_list_are_a_few_changes)
{
    for (int i = 0; i < 1000; i++)
        assert_true(SHEAF_APPEND(first, root_of(first)->notes, i));
    const char *text = saved_text(first);
    for (uint64_t round = 1; round <= 50; round++) {
        seed = round;
        sheaf_doc *doc = open_text(text, 0);
        size_t count = 1 + below(8);
        for (size_t i = 0; i < count; i++)
            EDIT_LIST(doc, root_of(doc)->notes, -2 - (int)i);
        assert_true(count_changes_to(doc) <= 2 * count);
    }
}

TEST(they_are_so_although_its_values_repeat)
{
    for (uint64_t round = 1; round <= 10; round++) {
        seed = round;
        renew();
        for (int i = 0; i < 2000; i++)
            assert_true(SHEAF_APPEND(first, root_of(first)->notes, (int)below(1 + round)));
        sheaf_doc *doc = open_text(saved_text(first), 0);
        for (int i = 0; i < 50; i++)
            assert_true(SHEAF_REMOVE(doc, root_of(doc)->notes, 100));
        assert_true(SHEAF_APPEND(doc, root_of(doc)->notes, -1));
        assert_int_equal(count_changes_to(doc), 51);
    }
}

static bool count_change(void *count, const sheaf_change *change)
{
    (void)change;
    return ++*(size_t *)count;
}

TEST(a_long_block_that_moves_leaves_the_other_items_alone)
{
    enum {
        COUNT = 300000,
        BLOCK = 70000
    };
    Track *before = root_of(first), *after = branch();
    assert_true(SHEAF_RESIZE(first, before->notes, COUNT) && SHEAF_RESIZE(second, after->notes, COUNT));
    for (int i = 0; i < COUNT; i++)
        after->notes.items[i] = ((before->notes.items[i] = i) + BLOCK) % COUNT;
    size_t count = 0;
    assert_ok(sheaf_doc_diff(first, second, count_change, &count, &error));
    assert_int_equal(count, BLOCK);
}

static bool set_by_position(void *notes, const sheaf_change *change)
{
    assert_in_range(change->kind, SHEAF_CHANGE_ADDED, SHEAF_CHANGE_ROOT);
    assert_true(change->kind != SHEAF_CHANGE_VALUE || change->old_value || change->new_value);
    if (change->after == root_of(second) && strncmp(change->path, "notes[", 6) == 0)
        ((int *)notes)[strtoul(change->path + 6, NULL, 10)] =
            change->new_value ? (int)change->new_value->as.integer : -1;
    return true;
}

static void check_positions(void)
{
    int notes[200];
    const Track *before = root_of(first), *after = root_of(second);
    for (size_t i = 0; i < 200; i++)
        notes[i] = i < before->notes.count ? before->notes.items[i] : -1;
    assert_ok(sheaf_doc_diff_sized(first, second, set_by_position, notes, offsetof(sheaf_change, id), &error));
    for (size_t i = 0; i < 200; i++)
        assert_int_equal(notes[i], i < after->notes.count ? after->notes.items[i] : -1);
}

TEST(a_released_program_is_told_of_lists_by_position)
{
    for_each_seed(100, check_positions);
}

TEST(the_command_tells_items_and_keys)
{
    Track *track = root_of(first);
    for (int i = 0; i < 5; i++) {
        assert_true(SHEAF_APPEND(first, track->notes, i));
        assert_ok(sheaf_dictionary_set(track->named, format("%c", 'a' + i), track, &error));
    }
    track = branch();
    assert_true(SHEAF_REMOVE(second, track->notes, 0) && SHEAF_INSERT(second, track->notes, 3, 0));
    assert_true(SHEAF_RESIZE(second, track->lanes, 1) && sheaf_dictionary_remove(track->named, "a"));
    assert_ok(sheaf_dictionary_set(track->named, "c", NULL, &error));
    assert_ok(sheaf_dictionary_set(track->named, "\"\033", track, &error));
    write_text("a", saved_text(first));
    write_text("b", saved_text(second));
    assert_string_equal(run("sheaf diff a b").output, "~ Track #1\n"
                                                      "    lanes[0]: inserted\n"
                                                      "    lanes[0].id: (absent) -> 0\n"
                                                      "    notes[3]: moved 0 from [0]\n"
                                                      "~ sheaf_dictionary #2\n"
                                                      "    \"a\": removed Track #1\n"
                                                      "    \"c\": Track #1 -> null\n"
                                                      "    \"\\\"\\x1b\": inserted Track #1\n"
                                                      "2 objects changed, 0 added, 0 removed\n");
    assert_string_equal(
        run("sheaf diff --json a b | jq -c '[.change, .path, .key // .from, .to]' | sed -n 3,5p").output,
        "[\"item-moved\",\"notes[3]\",0,3]\n[\"item-removed\",\"entries[0]\",\"a\",null]\n"
        "[\"value\",\"entries[2].value\",\"c\",null]\n");
}

/* A group compacts its records as they pile up. */
TEST(a_group_of_random_edits_is_undone_and_redone_as_one)
{
    sheaf_history *history = sheaf_history_new(first, NULL, &error);
    for (uint64_t round = 1; round <= 10; round++) {
        const char *before = saved_text(first);
        sheaf_history_begin_group(history);
        for (uint64_t i = 0; i < 300; i++) {
            seed = round * 1000 + i / 10; /* the same edit again and again, as in a drag */
            edit_at_random(first);
            root_of(first)->matrix[0][0] = (double)(round * 1000 + i);
            assert_ok(sheaf_history_commit(history, "Drag", &error));
        }
        sheaf_history_end_group(history);
        const char *after = saved_text(first);
        assert_ok(sheaf_history_undo(history, &error));
        assert_string_equal(saved_text(first), before);
        assert_ok(sheaf_history_redo(history, &error));
        assert_string_equal(saved_text(first), after);
    }
}

/* ---- All or nothing ---- */

static sheaf_changes *edits_of_every_kind(Note **note)
{
    *note = root_of(first)->next = make(first, "Note");
    Track *track = branch();
    strcpy(((Note *)track->next)->text, "edited");
    strcpy(track->code, "new");
    assert_true(SHEAF_APPEND(second, track->clips, make(second, "Note")) && SHEAF_RESIZE(second, track->lanes, 2));
    assert_true(SHEAF_APPEND(second, track->clips, sheaf_attach_memory(second, "take", "abc", 3, &error)));
    assert_ok(sheaf_dictionary_set(track->named, "key", track, &error));
    return between(first, second);
}

TEST(a_misfit_or_a_refusal_changes_nothing)
{
    Note *note;
    sheaf_changes *changes = edits_of_every_kind(&note);
    strcpy(note->text, "mine");
    const char *before = saved_text(first);
    assert_fails(sheaf_changes_apply(changes, first, &error), SHEAF_ERROR_CHANGED, "Note.saved of object 3 has other");
    assert_string_equal(saved_text(first), before);

    note->text[0] = '\0';
    root_of(first)->matrix[1][1] = 5;
    before = saved_text(first);
    refused_text = "edited";
    assert_fails(sheaf_changes_apply(changes, first, &error), SHEAF_ERROR_HOOK, "not that text");
    assert_string_equal(saved_text(first), before);
    assert_int_equal(sheaf_doc_count(first), 3);

    refused_text = NULL;
    assert_ok(sheaf_changes_apply(changes, first, &error));
    assert_string_equal(note->text, "edited");
    assert_true(root_of(first)->matrix[1][1] == 5);
    sheaf_changes_free(changes);
}

/* An index would lead to another item, whose old values may well be the same. */
TEST(a_list_that_has_changed_takes_no_changes)
{
    Track *track = root_of(first);
    for (int i = 0; i < 3; i++)
        assert_true(SHEAF_APPEND(first, track->lanes, (Lane){.id = i}) && SHEAF_APPEND(first, track->notes, i));
    Track *edited = branch();
    assert_true(SHEAF_APPEND(second, edited->lanes.items[1].steps, 7) && SHEAF_INSERT(second, edited->notes, 1, 7));
    sheaf_changes *changes = between(first, second);
    assert_true(SHEAF_INSERT(first, track->lanes, 0, (Lane){.id = 9}));
    assert_fails(sheaf_changes_apply(changes, first, &error), SHEAF_ERROR_CHANGED, "Track.lanes");
    assert_true(SHEAF_REMOVE(first, track->lanes, 0));
    assert_true(SHEAF_REMOVE(first, track->notes, 0) && SHEAF_APPEND(first, track->notes, 0));
    assert_fails(sheaf_changes_apply(changes, first, &error), SHEAF_ERROR_CHANGED, "Track.notes");
    assert_true(SHEAF_REMOVE(first, track->notes, 2) && SHEAF_INSERT(first, track->notes, 0, 0));
    apply_and_expect(changes, first, saved_text(second));
    sheaf_changes_free(changes);
}

TEST(a_set_outlives_its_documents)
{
    Note *note;
    sheaf_changes *changes = edits_of_every_kind(&note);
    const char *before = saved_text(first), *after = saved_text(second);
    renew();
    second = open_text(before, 0);
    apply_and_expect(changes, second, after);
    sheaf_changes_free(changes);
    sheaf_changes_free(NULL);
}

static bool make_list_and_apply(sheaf_doc *doc, size_t *count)
{
    sheaf_changes *back = sheaf_changes_between(second, doc, &error);
    sheaf_changes *forth = back ? sheaf_changes_invert(back, &error) : NULL;
    bool ok =
        forth && sheaf_changes_list(forth, count_change, count, &error) && sheaf_changes_apply(forth, doc, &error);
    sheaf_changes_free(forth);
    sheaf_changes_free(back);
    return ok;
}

TEST(a_lack_of_memory_changes_nothing)
{
    Note *note;
    sheaf_changes_free(edits_of_every_kind(&note));
    const char *before = saved_text(first), *after = saved_text(second);
    for (long number = 1, calls = 1; number <= calls + 1; number++) {
        sheaf_doc *doc = open_text(before, 0);
        size_t count = 0;
        long calls_before = counter.calls;
        counter.fail_at = calls_before + number;
        bool ok = make_list_and_apply(doc, &count);
        counter.fail_at = 0;
        calls = counter.calls - calls_before;
        assert_true(ok ? count == 11 : sheaf_error_code(error) == SHEAF_ERROR_MEMORY);
        sheaf_error_free(error);
        error = NULL;
        sheaf_doc_clear_error(doc);
        assert_ok(sheaf_doc_verify(doc, &error));
        assert_string_equal(saved_text(doc), ok ? after : before);
        sheaf_doc_close(doc);
    }
    sheaf_doc_clear_error(second);
}

#define STUDIO_TEST(function) cmocka_unit_test_setup_teardown(function, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_set_leads_to_the_second_document_and_its_inverse_back),
        STUDIO_TEST(replaying_what_is_listed_gives_the_second_document),
        STUDIO_TEST(a_few_edits_of_a_long_list_are_a_few_changes),
        STUDIO_TEST(they_are_so_although_its_values_repeat),
        STUDIO_TEST(a_long_block_that_moves_leaves_the_other_items_alone),
        STUDIO_TEST(a_released_program_is_told_of_lists_by_position),
        STUDIO_TEST(the_command_tells_items_and_keys),
        STUDIO_TEST(a_group_of_random_edits_is_undone_and_redone_as_one),
        STUDIO_TEST(a_misfit_or_a_refusal_changes_nothing),
        STUDIO_TEST(a_list_that_has_changed_takes_no_changes),
        STUDIO_TEST(a_set_outlives_its_documents),
        STUDIO_TEST(a_lack_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
