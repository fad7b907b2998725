#include "tests/law/history/author.h"

#include <string.h>

enum {
    FIRST_FIELDS = 22,
    ATTEMPTS = 200,
    EXTRA_MEMBERS = 5, /* since few journeys meet a list whose members are carried */
    EXTRA_CHANGES = 15 /* those included */
};

static void invent_scalar(module_author *author, field_spec *spec)
{
    static const sheaf_type types[] = {SHEAF_TYPE_INT8,  SHEAF_TYPE_UINT16, SHEAF_TYPE_FLOAT,  SHEAF_TYPE_INT32,
                                       SHEAF_TYPE_INT32, SHEAF_TYPE_INT64,  SHEAF_TYPE_DOUBLE, SHEAF_TYPE_STRING};
    spec->type = types[below(&author->seed, sizeof types / sizeof *types)];
    if (spec->type == SHEAF_TYPE_STRING && !one_in(&author->seed, 3))
        spec->text_size = 6;
}

static void invent_choices(module_author *author, field_spec *spec, field_kind kind)
{
    spec->is_named = one_in(&author->seed, 2);
    spec->choice_count = spec->choices_used = FIRST_CHOICES;
    EACH_INDEX (choice, FIRST_CHOICES)
        spec->order[choice] = choice;
    spec->initial = kind == KIND_FLAGS ? 0 : below(&author->seed, FIRST_CHOICES);
}

static field_spec invent_field(module_author *author, int cls, field_kind kind)
{
    field_spec spec = {.owner = cls, .dropped_by = NONE, .type = SHEAF_TYPE_INT32, .rows = 1, .columns = 1};
    spec.is_set_by_init = one_in(&author->seed, 2);
    if (kind <= KIND_MATRIX)
        spec.initial = below(&author->seed, 10);
    if (kind == KIND_SCALAR)
        invent_scalar(author, &spec);
    if (kind == KIND_SERIES || kind == KIND_MATRIX) {
        spec.columns = 2;
        spec.is_set_by_init = true;
    }
    if (kind == KIND_MATRIX) {
        spec.rows = 2;
        spec.is_flat = one_in(&author->seed, 2);
    }
    if (kind == KIND_CHOICE || kind == KIND_FLAGS)
        invent_choices(author, &spec, kind);
    spec.is_weak = kind == KIND_REFERENCE && one_in(&author->seed, 2);
    if (kind == KIND_ITEMS) {
        spec.is_list = spec.has_member[0] = spec.has_member[1] = true;
        spec.members_used = 2;
        spec.is_tagged = one_in(&author->seed, 3);
    }
    return spec;
}

int author_add_field(module_author *author, int cls, field_kind kind)
{
    module_history *history = author->history;
    if (history->field_count == FIELDS)
        return NONE;
    int field = history->field_count++;
    field_spec *spec = &author->next->fields[field];
    *spec = invent_field(author, cls, kind);
    history->facts[field] = (field_facts){kind, .namesake = NONE, .was_narrow = !is_roomy(spec->type),
                                          .was_number = spec->choice_count > 0 && !spec->is_named};
    return field;
}

static int random_class(module_author *author, int limit)
{
    for (;;) {
        int cls = below(&author->seed, limit);
        if (author->next->classes[cls].exists)
            return cls;
    }
}

static void add_boxed_field(module_author *author)
{
    author->next->fields[BOXED_FIELD] = (field_spec){.owner = random_class(author, CLASSES),
                                                     .dropped_by = NONE,
                                                     .type = SHEAF_TYPE_INT32,
                                                     .rows = 1,
                                                     .columns = 1,
                                                     .is_boxed = true};
    author->history->facts[BOXED_FIELD] = (field_facts){KIND_SCALAR, .namesake = NONE};
    author->history->field_count++;
}

/* Classes 1, 3 and 6 are left for ancestors that are inserted later. */
static void invent_first_release(module_author *author)
{
    static const field_kind kinds[] = {KIND_SERIES, KIND_MATRIX, KIND_CHOICE, KIND_FLAGS,  KIND_REFERENCE, KIND_ITEMS,
                                       KIND_ITEMS,  KIND_SCALAR, KIND_SCALAR, KIND_SCALAR, KIND_SCALAR};
    EACH_INDEX (product, PRODUCTS)
        author->next->products[product].split_at = CLASSES;
    int previous = NONE;
    EACH_INDEX (cls, CLASSES) {
        class_spec *spec = &author->next->classes[cls];
        *spec = (class_spec){.exists = cls != 1 && cls != 3 && cls != 6, .super = NONE, .version = 1};
        if (!spec->exists)
            continue;
        spec->super = cls > 0 && one_in(&author->seed, 3) ? random_class(author, cls) : previous;
        previous = cls;
    }
    add_boxed_field(author);
    author_add_field(author, ROOT_CLASS, KIND_ITEMS);
    EACH_INDEX (i, FIRST_FIELDS)
        author_add_field(author, random_class(author, CLASSES), kinds[i % (sizeof kinds / sizeof *kinds)]);
}

/* Moves and migrations are hardest where they meet. */
static bool suits_the_other(const module_history *history, tally_kind kind, int field)
{
    const field_facts *facts = &history->facts[field];
    if (kind >= CHANGE_MOVE_UP && kind <= CHANGE_NAMESAKE)
        return facts->kind == KIND_SCALAR && !facts->was_narrow && field != BOXED_FIELD;
    return kind < CHANGE_MIGRATE_IN_PLACE || facts->moves > 0 || facts->namesake != NONE;
}

static bool try_field_change(module_author *author, history_change *change, int field)
{
    const module_history *history = author->history;
    int owner = author->next->fields[field].owner;
    if (owner == NONE || field_in(history, author->release - 1, field)->owner == NONE)
        return false;
    if (!(change->kind < CHANGE_DEFAULT ? change_place : change_type)(author, change->kind, field))
        return false;
    change->field = change->kind == CHANGE_NAMESAKE ? history->facts[field].namesake : field;
    change->cls = author->next->fields[change->field].owner;
    if (change->cls == NONE)
        change->cls = owner;
    return true;
}

static bool try_change(module_author *author, history_change *change, bool is_choosy)
{
    if (change->kind >= CHANGE_REORDER) {
        change->cls = random_class(author, CLASSES);
        return change_class(author, change->kind, change->cls);
    }
    if (change->kind == CHANGE_ADD) {
        change->cls = random_class(author, CLASSES);
        change->field = author_add_field(author, change->cls, (field_kind)below(&author->seed, KINDS));
        return change->field != NONE;
    }
    if (change->kind == CHANGE_UNBOX)
        return try_field_change(author, change, BOXED_FIELD);
    /* Half of the changes fall on a field that has changed before, so that they pile up. */
    const module_history *history = author->history;
    int field = below(&author->seed, history->field_count);
    if (history->change_count > 0 && one_in(&author->seed, 2))
        field = history->changes[below(&author->seed, history->change_count)].field;
    if (field == NONE || (is_choosy && !suits_the_other(history, change->kind, field)))
        return false;
    return try_field_change(author, change, field);
}

static void make_change(module_author *author, tally_kind kind)
{
    bool is_choosy = one_in(&author->seed, 2);
    EACH_INDEX (attempt, ATTEMPTS) {
        history_change change = {kind, author->release, NONE, NONE};
        if (try_change(author, &change, is_choosy && attempt < ATTEMPTS / 2)) {
            author->history->changes[author->history->change_count++] = change;
            return;
        }
    }
}

static bool try_plotted_change(module_author *author, history_change *change)
{
    if (change->kind < CHANGE_REORDER)
        return try_field_change(author, change, change->field);
    change->field = NONE;
    change->cls = random_class(author, CLASSES);
    int super = author->next->classes[change->cls].super;
    if (change->kind == CHANGE_REMOVE_ANCESTOR)
        return migrates_a_moved_field(author->history, super) && change_class(author, change->kind, change->cls);
    int inserted = random_class(author, CLASSES);
    return migrates_a_moved_field(author->history, inserted) && insert_ancestor(author, change->cls, inserted);
}

/* Migrates a field and moves it, in either order, one change to a release. Then the field goes, or the class with the
 * hook leaves or joins an ancestry. Chance alone seldom does all that. */
static void advance_plot(module_author *author)
{
    static const tally_kind endings[] = {CHANGE_REMOVE, CHANGE_DROP, CHANGE_REMOVE_ANCESTOR, CHANGE_INSERT_ANCESTOR};
    module_history *history = author->history;
    tally_kind ending = endings[history->seed % (sizeof endings / sizeof *endings)];
    EACH_INDEX (attempt, author->plot_is_over ? 0 : 5 * ATTEMPTS) {
        history_change change = {ending, author->release, NONE, author->plot_field};
        if (change.field == NONE)
            change.field = below(&author->seed, history->field_count);
        const field_facts *facts = &history->facts[change.field];
        if (!facts->is_migrated && (facts->moves > 0 || one_in(&author->seed, 2)))
            change.kind = CHANGE_MIGRATE_IN_PLACE + below(&author->seed, 2);
        else if (facts->moves == 0)
            change.kind = CHANGE_MOVE_UP + below(&author->seed, 4);
        if (!suits_the_other(history, CHANGE_MOVE_UP, change.field) || !try_plotted_change(author, &change))
            continue;
        history->changes[history->change_count++] = change;
        author->plot_field = change.field;
        author->plot_is_over = change.kind == ending;
        return;
    }
}

static void begin_release(module_author *author)
{
    author->release++;
    author->next[1] = author->next[0];
    author->next++;
    EACH_INDEX (field, FIELDS)
        author->next->fields[field].step = (migration){0};
}

static tally_kind kind_in_deck(module_author *author, int index)
{
    if (index < CHANGE_KIND_COUNT)
        return (tally_kind)index;
    if (index < CHANGE_KIND_COUNT + EXTRA_MEMBERS)
        return CHANGE_ADD_MEMBER;
    return (tally_kind)below(&author->seed, CHANGE_KIND_COUNT);
}

/* Every history has about every kind of change, and some more, in a random order. */
void history_invent(module_history *history, uint64_t seed)
{
    memset(history, 0, sizeof *history);
    history->seed = seed;
    EACH_INDEX (field, FIELDS)
        history->releases[0].fields[field] = (field_spec){.owner = NONE, .dropped_by = NONE};
    module_author author = {history, seed, .next = history->releases, .plot_field = NONE};
    invent_first_release(&author);

    enum {
        DECK = CHANGE_KIND_COUNT + EXTRA_CHANGES
    };
    tally_kind deck[DECK] = {0};
    EACH_INDEX (i, DECK) {
        int place = below(&author.seed, i + 1);
        deck[i] = deck[place];
        deck[place] = kind_in_deck(&author, i);
    }
    EACH_INDEX (i, DECK) {
        if (author.release <= i * NEWEST / DECK) {
            begin_release(&author);
            advance_plot(&author);
        }
        make_change(&author, deck[i]);
    }
}
