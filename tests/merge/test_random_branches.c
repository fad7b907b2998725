/* Random pairs of branches, held to what making both sides' edits in a model gives.
 * SHEAF_TEST_SEEDS="FIRST COUNT" takes other pairs. One pair in 50 also goes through git. */
#include "tests/merge/tree_model.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t pair_seed;

#define CHECK(condition) \
    ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, "with the seed %" PRIu64 ": %s", pair_seed, #condition))

/* The side that is called the winner wins. */
typedef struct model_trio {
    const tree_model *base, *winner, *loser;
} model_trio;

static bool is_set_of_references(int field)
{
    return field == FIELD_KIDS || field == FIELD_REFS;
}

static bool has_changed(model_trio trio, const tree_model *side, int id, int field)
{
    return !rows_equal(&trio.base->rows[id][field], &side->rows[id][field]);
}

static bool both_have(model_trio trio, int id)
{
    return trio.winner->has[id] && trio.loser->has[id];
}

static bool is_deleted(model_trio trio, int id)
{
    return trio.base->has[id] && !both_have(trio, id);
}

static bool is_value_conflict(model_trio trio, int id, int field)
{
    return both_have(trio, id) && !is_set_of_references(field) && has_changed(trio, trio.winner, id, field) &&
           has_changed(trio, trio.loser, id, field) &&
           !rows_equal(&trio.winner->rows[id][field], &trio.loser->rows[id][field]);
}

static bool is_deleted_and_edited(model_trio trio, int id)
{
    const tree_model *keeper = trio.winner->has[id] ? trio.winner : trio.loser;
    return is_deleted(trio, id) && keeper->has[id] &&
           memcmp(keeper->rows[id], trio.base->rows[id], sizeof keeper->rows[id]) != 0;
}

static bool holds(const tree_model *model, int id, int field, int item)
{
    return row_find(&model->rows[id][field], (uint8_t)item) >= 0;
}

/* Applies what one side has done to `both`. Its lists of references come out in no particular order. */
static void apply_edits(model_trio trio, const tree_model *side, tree_model *both)
{
    if (side->root != trio.base->root)
        both->root = side->root;
    for (int id = 1; id < MODEL_IDS; id++) {
        both->has[id] |= side->has[id];
        for (int field = 0; side->has[id] && field < MODEL_FIELDS; field++) {
            if (!has_changed(trio, side, id, field))
                continue;
            model_row row = side->rows[id][field];
            if (is_set_of_references(field)) {
                row = (model_row){0};
                for (int item = 1; item < MODEL_IDS; item++)
                    if (holds(holds(side, id, field, item) != holds(trio.base, id, field, item) ? side : both, id,
                              field, item))
                        row_insert(&row, row.count, (uint8_t)item);
            }
            both->rows[id][field] = row;
        }
    }
}

static int most_owners(model_trio trio, int id)
{
    int winner = model_owners(trio.winner, (uint8_t)id), loser = model_owners(trio.loser, (uint8_t)id);
    int most = winner > loser ? winner : loser;
    return most > 1 ? most : 1;
}

/* False if that meets a conflict. */
static bool make_both(model_trio trio, tree_model *both)
{
    *both = *trio.base;
    apply_edits(trio, trio.loser, both);
    apply_edits(trio, trio.winner, both);
    bool is_clean = trio.winner->root == trio.base->root || trio.loser->root == trio.base->root;
    tree_model uncollected = *both;
    model_collect(both);
    for (int id = 1; id < MODEL_IDS; id++) {
        for (int field = 0; field < MODEL_FIELDS; field++)
            is_clean &= !is_value_conflict(trio, id, field);
        is_clean &= !is_deleted_and_edited(trio, id);
        is_clean &= !(both->has[id] && is_deleted(trio, id));
        is_clean &= !(both->has[id] && is_deleted(trio, uncollected.rows[id][FIELD_PEER].items[0]));
        is_clean &= both->has[id] || !both_have(trio, id);
        is_clean &= model_owners(both, (uint8_t)id) <= most_owners(trio, id);
    }
    return is_clean;
}

static void check_same_but_for_order(const tree_model *a, const tree_model *b)
{
    CHECK(a->root == b->root && memcmp(a->has, b->has, sizeof a->has) == 0);
    for (int id = 1; id < MODEL_IDS; id++) {
        for (int field = 0; field < MODEL_FIELDS; field++) {
            const model_row *row = &a->rows[id][field];
            CHECK(is_set_of_references(field) || rows_equal(row, &b->rows[id][field]));
            CHECK(row->count == b->rows[id][field].count);
            for (int i = 0; i < row->count; i++)
                CHECK(holds(b, id, field, row->items[i]));
        }
    }
}

/* Whether the items that both have, and `among` too, are in the same order. */
static bool is_in_order_of(const model_row *row, const model_row *other, const model_row *among)
{
    int last = -1;
    for (int i = 0; i < row->count; i++) {
        int index = row_find(among, row->items[i]) >= 0 ? row_find(other, row->items[i]) : -1;
        if (index >= 0 && index < last)
            return false;
        last = index >= 0 ? index : last;
    }
    return true;
}

/* A side's order holds, unless the other has moved something. */
static void check_order(const tree_model *old, const tree_model *side, const tree_model *other,
                        const tree_model *result)
{
    for (int id = 1; id < MODEL_IDS; id++) {
        for (int field = FIELD_KIDS; result->has[id] && field <= FIELD_REFS; field++) {
            const model_row *before = &old->rows[id][field], *of_other = &other->rows[id][field];
            model_row judged = {0};
            for (int item = 1; item < MODEL_IDS; item++)
                if (row_find(before, (uint8_t)item) >= 0 || row_find(of_other, (uint8_t)item) < 0)
                    row_insert(&judged, judged.count, (uint8_t)item);
            if (is_in_order_of(of_other, before, before))
                CHECK(is_in_order_of(&result->rows[id][field], &side->rows[id][field], &judged));
        }
    }
}

static void check_sound(model_trio trio, const tree_model *result)
{
    tree_model collected = *result;
    model_collect(&collected);
    CHECK(memcmp(&collected, result, sizeof collected) == 0);
    for (int id = 1; id < MODEL_IDS; id++) {
        CHECK(result->has[id] || !both_have(trio, id));
        CHECK(model_owners(result, (uint8_t)id) <= most_owners(trio, id));
        for (int field = FIELD_KIDS; field <= FIELD_REFS; field++)
            for (int i = 0; i < result->rows[id][field].count; i++)
                CHECK(result->rows[id][field].items[i] &&
                      row_find(&result->rows[id][field], result->rows[id][field].items[i]) == i);
    }
}

static bool is_listed(sheaf_conflict_kind kind, int id, int field)
{
    const sheaf_conflict *conflict;
    for (size_t i = 0; (conflict = sheaf_conflicts_at(conflicts, i)); i++)
        if (conflict->kind == kind && (field >= FIELD_ENTRY || conflict->id == (uint64_t)id) &&
            (field < 0 || strcmp(conflict->name, model_field_names[field]) == 0))
            return true;
    return false;
}

static bool has_conflict_over(int id)
{
    for (sheaf_conflict_kind kind = SHEAF_CONFLICT_DELETED; kind <= SHEAF_CONFLICT_UNREACHABLE; kind++)
        if (is_listed(kind, id, -1))
            return true;
    return false;
}

/* All that the winner did holds. What the loser did holds, or a conflict tells of it. */
static void check_field(model_trio trio, const tree_model *result, int id, int field)
{
    const model_row *row = &result->rows[id][field];
    CHECK(!is_value_conflict(trio, id, field) || is_listed(SHEAF_CONFLICT_VALUE, id, field));
    if (is_set_of_references(field)) {
        for (int item = 1; item < MODEL_IDS; item++) {
            bool was_there = holds(trio.base, id, field, item), is_there = holds(result, id, field, item);
            if (trio.winner->has[id] && holds(trio.winner, id, field, item) != was_there)
                CHECK(is_there != was_there);
            else if (trio.loser->has[id] && holds(trio.loser, id, field, item) != was_there)
                CHECK(is_there != was_there || has_conflict_over(item));
            else
                CHECK(is_there == was_there);
        }
    } else if (trio.winner->has[id] && has_changed(trio, trio.winner, id, field)) {
        CHECK(rows_equal(row, &trio.winner->rows[id][field]));
    } else if (both_have(trio, id)) {
        bool has_lost_target = field == FIELD_PEER && !result->has[trio.loser->rows[id][field].items[0]];
        CHECK((has_lost_target && row->count == 0) || rows_equal(row, &trio.loser->rows[id][field]) ||
              (field >= FIELD_LINK && is_listed(SHEAF_CONFLICT_VALUE, id, field)));
    }
}

static void check_winner_wins(model_trio trio, const tree_model *result)
{
    CHECK(trio.winner->root == trio.base->root || result->root == trio.winner->root);
    for (int id = 1; id < MODEL_IDS; id++) {
        CHECK(is_deleted_and_edited(trio, id) == is_listed(SHEAF_CONFLICT_DELETED, id, -1));
        if (trio.base->has[id] && !trio.winner->has[id])
            CHECK(!result->has[id]);
        if (trio.winner->has[id] && (!trio.base->has[id] || is_deleted_and_edited(trio, id)))
            CHECK(result->has[id]);
        for (int field = 0; result->has[id] && field < MODEL_FIELDS; field++)
            check_field(trio, result, id, field);
    }
}

static void merge_and_check(model_trio trio, const sheaf_doc *first, const sheaf_doc *second, unsigned flags,
                            tree_model *result)
{
    sheaf_error *error = NULL;
    sheaf_conflicts_free(conflicts);
    sheaf_doc_close(merged);
    merged = sheaf_doc_merge(base, first, second, flags, &conflicts, &error);
    assert_ok(merged && sheaf_doc_verify(merged, &error));
    model_from_doc(result, merged);
    tree_model both;
    bool is_clean = make_both(trio, &both);
    CHECK(is_clean == (sheaf_conflicts_count(conflicts) == 0));
    check_sound(trio, result);
    check_winner_wins(trio, result);
    if (!is_clean)
        return;
    check_same_but_for_order(result, &both);
    check_order(trio.base, trio.winner, trio.loser, result);
    check_order(trio.base, trio.loser, trio.winner, result);
}

/* With the winner as theirs, and then as ours. */
static void merge_both_ways(model_trio trio, const sheaf_doc *winner, const sheaf_doc *loser, tree_model *result)
{
    tree_model swapped;
    merge_and_check(trio, loser, winner, SHEAF_MERGE_THEIRS_WIN, &swapped);
    size_t count = sheaf_conflicts_count(conflicts);
    merge_and_check(trio, winner, loser, 0, result);
    check_same_but_for_order(&swapped, result);
    CHECK(count == sheaf_conflicts_count(conflicts));
}

#define GIT "git -c user.name=test -c user.email=test@example.org "

enum {
    PAIRS_FOR_ONE_IN_GIT = 50
};

/* The driver has no module. It must come to the same as the call, whose result is `expected`. */
static void check_git(unsigned form, const tree_model *expected)
{
    must_run("rm -rf .git 0 1 2 && git init -q && sheaf setup-git my.doc");
    save_file(base, "0", form);
    save_file(theirs, "1", form);
    save_file(ours, "2", form);
    must_run("take() { cp $1 my.doc && git add my.doc .gitattributes && " GIT "commit -qm $1 --allow-empty; } && "
             "take 0 && git checkout -q -b theirs && take 1 && git checkout -q -b ours HEAD^ && take 2");
    CHECK(run(GIT "merge --no-edit theirs").status == (sheaf_conflicts_count(conflicts) > 0));
    sheaf_doc *doc = open_file("my.doc");
    tree_model result;
    model_from_doc(&result, doc);
    sheaf_doc_close(doc);
    CHECK(memcmp(&result, expected, sizeof result) == 0);
}

typedef struct pair_tally {
    size_t in_git, clean, conflicts[SHEAF_CONFLICT_ROOT + 1];
} pair_tally;

static void try_pair(pair_tally *tally)
{
    static tree_model old, first, second;
    uint64_t seed = pair_seed;
    model_invent(&old, &seed);
    first = second = old;
    unsigned most_edits = next_random(&seed) % 4 ? 6 : 24;
    model_edit(&first, 1 + (int)(next_random(&seed) % most_edits), 16, 24, &seed);
    model_edit(&second, 1 + (int)(next_random(&seed) % most_edits), 24, MODEL_IDS, &seed);
    base = model_to_doc(&old);
    ours = model_to_doc(&first);
    theirs = model_to_doc(&second);

    tree_model result;
    merge_both_ways((model_trio){&old, &second, &first}, theirs, ours, &result);
    merge_both_ways((model_trio){&old, &first, &second}, ours, theirs, &result);
    size_t count = sheaf_conflicts_count(conflicts);

    if (pair_seed % PAIRS_FOR_ONE_IN_GIT == 0)
        check_git(tally->in_git++ % 2 ? SHEAF_SAVE_TEXT : SHEAF_SAVE_ZIP, &result);
    tally->clean += count == 0;
    for (size_t i = 0; i < count; i++)
        tally->conflicts[sheaf_conflicts_at(conflicts, i)->kind]++;
    close_branches();
}

TEST(random_branches_merge_as_the_model_says)
{
    char *seeds = getenv("SHEAF_TEST_SEEDS");
    uint64_t first = seeds ? strtoull(seeds, &seeds, 10) : 1, count = seeds ? strtoull(seeds, NULL, 10) : 600;
    pair_tally tally = {0};
    for (pair_seed = first; pair_seed < first + count; pair_seed++)
        try_pair(&tally);
    printf("%" PRIu64 " pairs, %zu in git, %zu clean; conflicts:", count, tally.in_git, tally.clean);
    for (sheaf_conflict_kind kind = SHEAF_CONFLICT_VALUE; kind <= SHEAF_CONFLICT_ROOT; kind++)
        if (kind != SHEAF_CONFLICT_VERSION && kind != SHEAF_CONFLICT_CLASS) {
            printf(" %zu %s", tally.conflicts[kind], sheaf_conflict_kind_name(kind));
            assert_true(seeds || tally.conflicts[kind] > 0);
        }
    printf("\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MERGE_TEST(random_branches_merge_as_the_model_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
