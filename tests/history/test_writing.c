/* Whatever Sheaf writes into an object, the class's private state follows; and what is not to be leaves no trace. */
#include "tests/support/support.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

SHEAF_MODULE(Studio, .version = "1.0.0", .vendor = "example.org");

/* It works with its private members, and its fields are only copies. */
typedef struct Range {
    int low, high;
    void *target;
    SHEAF_ARRAY(int) marks;
    struct {
        int low, high;
        void *target;
    } own;
    int opens;
    bool refuses_to_save;
} Range;

static bool range_init(void *self, sheaf_error **error)
{
    (void)error;
    ((Range *)self)->own.high = 10;
    return true;
}

static bool range_did_open(void *self, sheaf_error **error)
{
    Range *range = self;
    range->opens++;
    range->own.low = range->low;
    range->own.high = range->high;
    range->own.target = range->target;
    return (range->low <= range->high && range->marks.count != 1) || sheaf_fail(error, "that is no range");
}

static bool range_will_save(void *self, sheaf_error **error)
{
    Range *range = self;
    if (range->refuses_to_save)
        return sheaf_fail(error, "not now");
    range->low = range->own.low;
    range->high = range->own.high;
    range->target = range->own.target;
    return true;
}
SHEAF_CLASS(Range, .init = range_init, .did_open = range_did_open, .will_save = range_will_save);
SHEAF_FIELD(Range, low);
SHEAF_FIELD(Range, high);
SHEAF_REF(Range, target, void);
SHEAF_LIST(Range, marks);

/* Its private state is only derived. */
typedef struct Ratio {
    int above, below, quotient;
} Ratio;

static bool ratio_did_open(void *self, sheaf_error **error)
{
    Ratio *ratio = self;
    if (ratio->below == 0)
        return sheaf_fail(error, "it divides by zero");
    ratio->quotient = ratio->above / ratio->below;
    return true;
}
SHEAF_CLASS(Ratio, .did_open = ratio_did_open);
SHEAF_FIELD(Ratio, above);
SHEAF_FIELD(Ratio, below);

typedef struct Board {
    SHEAF_ARRAY(void *) nodes;
} Board;
SHEAF_CLASS(Board);
SHEAF_REFS(Board, nodes, void);

/* Its init links it to the root and to a child. */
typedef struct Node {
    Board *child;
    int number;
} Node;

static bool init_refuses, did_open_refuses;

static bool node_init(void *self, sheaf_error **error)
{
    Node *node = self;
    sheaf_doc *doc = sheaf_doc_of(node);
    Board *root = sheaf_doc_root(doc);
    node->child = sheaf_new(doc, "Board", error);
    return node->child && SHEAF_APPEND(doc, node->child->nodes, self) &&
           (!root || SHEAF_APPEND(doc, root->nodes, self)) && !init_refuses;
}

static bool node_did_open(void *self, sheaf_error **error)
{
    (void)self, (void)error;
    return !did_open_refuses;
}
SHEAF_CLASS(Node, .init = node_init, .did_open = node_did_open);
SHEAF_REF(Node, child, Board);
SHEAF_FIELD(Node, number);

/* It keeps its private state in another object's fields. */
typedef struct Keeper {
    Board *copy;
    void *own[2];
    int opens;
} Keeper;

static bool keeper_did_open(void *self, sheaf_error **error)
{
    Keeper *keeper = self;
    keeper->opens++;
    for (size_t i = 0; i < 2; i++) {
        assert_true(!keeper->own[i] || sheaf_doc_find(sheaf_doc_of(keeper), sheaf_id(keeper->own[i])));
        keeper->own[i] = i < keeper->copy->nodes.count ? keeper->copy->nodes.items[i] : NULL;
    }
    return !did_open_refuses || !keeper->own[1] || sheaf_fail(error, "one is enough");
}

static bool keeper_will_save(void *self, sheaf_error **error)
{
    Keeper *keeper = self;
    keeper->copy->nodes.count = 0;
    for (size_t i = 0; i < 2; i++)
        if (keeper->own[i] && !SHEAF_APPEND(sheaf_doc_of(keeper), keeper->copy->nodes, keeper->own[i]))
            return sheaf_fail(error, "no memory");
    return true;
}
SHEAF_CLASS(Keeper, .did_open = keeper_did_open, .will_save = keeper_will_save);
SHEAF_REF(Keeper, copy, Board);

static sheaf_error *error;
static sheaf_doc *doc;
static Board *board;
static Range *range;

static int start(void **state)
{
    enter_scratch(state);
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, &error);
    assert_ok(doc = sheaf_doc_new(runtime, &error));
    sheaf_runtime_unref(runtime);
    assert_ok(board = sheaf_new(doc, "Board", &error));
    assert_ok(range = sheaf_new(doc, "Range", &error));
    sheaf_doc_set_root(doc, board);
    init_refuses = did_open_refuses = false;
    return 0;
}

static int stop(void **state)
{
    sheaf_doc_close(doc);
    return leave_scratch(state);
}

TEST(a_value_that_is_set_reaches_the_private_state)
{
    range->own.high = 20;
    assert_ok(sheaf_set(range, "low", sheaf_int(15), &error));
    assert_true(range->own.low == 15 && range->own.high == 20 && range->opens == 1);
    assert_ok(sheaf_set_count(range, "marks", 2, &error));
    assert_int_equal(range->opens, 2);
}

TEST(a_value_that_would_be_lost_is_refused)
{
    assert_true(SHEAF_APPEND(doc, range->marks, 4) && SHEAF_APPEND(doc, range->marks, 5));
    assert_fails(sheaf_set(range, "low", sheaf_int(11), &error), SHEAF_ERROR_HOOK, "that is no range");
    assert_fails(sheaf_set_count(range, "marks", 1, &error), SHEAF_ERROR_HOOK, "that is no range");
    range->refuses_to_save = true;
    assert_fails(sheaf_set(range, "low", sheaf_int(1), &error), SHEAF_ERROR_HOOK, "not now");
    assert_true(range->low == 0 && range->own.low == 0 && range->marks.count == 2 && range->marks.items[1] == 5);
}

TEST(an_object_with_nothing_to_lose_is_built_value_by_value)
{
    Ratio *ratio = sheaf_new(doc, "Ratio", &error);
    assert_ok(sheaf_set(ratio, "above", sheaf_int(6), &error));
    assert_ok(sheaf_set(ratio, "below", sheaf_int(2), &error));
    assert_int_equal(ratio->quotient, 3);
}

TEST(several_values_are_set_together_or_not_at_all)
{
    sheaf_named_value values[] = {{"low", sheaf_int(30)}, {"high", sheaf_int(40)}, {"low", sheaf_double(0.5)}};
    assert_fails(sheaf_set_values(range, values, 3, &error), SHEAF_ERROR_TYPE, "cannot hold that number");
    assert_true(range->low == 0 && range->high == 10 && range->opens == 0);
    assert_ok(sheaf_set_values(range, values, 2, &error));
    assert_true(range->own.low == 30 && range->own.high == 40 && range->opens == 1);

    assert_fails(sheaf_new_with(doc, "Range", values, 1, &error), SHEAF_ERROR_HOOK, "that is no range");
    assert_ok(range = sheaf_new_with(doc, "Range", values, 2, &error));
    assert_true(range->own.low == 30 && range->opens == 1);
    assert_ok(range = sheaf_new_with(doc, "Range", &(sheaf_named_value){"low", sheaf_int(3)}, 1, &error));
    assert_true(range->own.low == 3 && range->own.high == 10);
}

TEST(detaching_finds_private_references)
{
    void *target = range->own.target = sheaf_new(doc, "Ratio", &error);
    range->own.low = 2;
    sheaf_state *before = sheaf_state_capture_referrers(doc, &target, 1, &error);
    range->refuses_to_save = true;
    assert_fails(sheaf_detach(doc, &target, 1, &error), SHEAF_ERROR_HOOK, "not now");
    range->refuses_to_save = false;
    range->target = NULL;
    assert_ok(sheaf_detach(doc, &target, 1, &error));
    assert_true(!range->own.target && range->own.low == 2);
    assert_ok(sheaf_state_restore(before, &error));
    assert_ptr_equal(range->own.target, target);
}

TEST(a_long_list_is_filled_with_one_run_of_the_hooks)
{
    static char paths[1000][24];
    static sheaf_named_value values[1000];
    for (int i = 0; i < 1000; i++) {
        snprintf(paths[i], sizeof paths[i], "marks[%d]", i);
        values[i] = (sheaf_named_value){paths[i], sheaf_int(i)};
    }
    assert_ok(sheaf_set_count(range, "marks", 1000, &error) && sheaf_set_values(range, values, 1000, &error));
    assert_true(range->opens == 2 && range->marks.items[999] == 999);
}

#define RELEASED(name) (__extension__(__typeof__(name) *) dlvsym(RTLD_DEFAULT, #name, "SHEAF_0.1"))

TEST(a_released_program_sets_values_without_hooks)
{
    assert_ok(RELEASED(sheaf_set)(range, "low", sheaf_int(30), &error));
    assert_ok(RELEASED(sheaf_set_count)(range, "marks", 1, &error));
    assert_true(range->low == 30 && range->marks.count == 1 && range->opens == 0);
    sheaf_named_value value = {"low", sheaf_int(30)};
    assert_ok(range = RELEASED(sheaf_new_with_for)(SHEAF_THIS_MODULE, doc, "Range", &value, 1, &error));
    assert_true(range->low == 30 && range->opens == 0);
}

static Keeper *add_keeper(void)
{
    Keeper *keeper = sheaf_new(doc, "Keeper", &error);
    assert_ok(keeper && (keeper->copy = sheaf_new(doc, "Board", &error)));
    assert_ok(keeper->own[0] = sheaf_new(doc, "Board", &error));
    assert_true(SHEAF_APPEND(doc, board->nodes, keeper));
    return keeper;
}

TEST(detaching_reaches_state_that_is_kept_in_another_object)
{
    Keeper *keeper = add_keeper();
    void *target = keeper->own[0], *other = range;
    assert_true(SHEAF_APPEND(doc, board->nodes, other));
    assert_ok(sheaf_detach(doc, &other, 1, &error));
    assert_int_equal(keeper->opens, 0);
    sheaf_state *before = sheaf_state_capture_referrers(doc, &target, 1, &error);
    assert_ok(sheaf_detach(doc, &target, 1, &error));
    assert_null(keeper->own[0]);
    sheaf_state *after = sheaf_state_recapture(before, &error);
    assert_ok(sheaf_state_restore(before, &error));
    assert_ptr_equal(keeper->own[0], target);
    assert_ok(sheaf_state_restore(after, &error));
    assert_null(keeper->own[0]);
}

TEST(so_does_applying_and_taking_that_back)
{
    Keeper *keeper = add_keeper();
    size_t size;
    void *bytes = sheaf_doc_save_memory(doc, &size, 0, &error);
    sheaf_doc *edited = sheaf_doc_open_memory(sheaf_doc_runtime(doc), bytes, size, NULL, 0, &error);
    assert_ok(edited);
    sheaf_free(bytes);
    void *added = ((Keeper *)sheaf_doc_find(edited, sheaf_id(keeper)))->own[1] = sheaf_new(edited, "Board", &error);
    sheaf_changes *changes = sheaf_changes_between(doc, edited, &error);
    assert_ok(changes);

    keeper->own[1] = board;
    assert_fails(sheaf_changes_apply(changes, doc, &error), SHEAF_ERROR_CHANGED, "Board.nodes");
    keeper->own[1] = NULL;
    did_open_refuses = true;
    assert_fails(sheaf_changes_apply(changes, doc, &error), SHEAF_ERROR_HOOK, "one is enough");
    assert_true(!keeper->own[1] && keeper->copy->nodes.count == 1);
    did_open_refuses = false;
    assert_ok(sheaf_changes_apply(changes, doc, &error));
    assert_int_equal(sheaf_id(keeper->own[1]), sheaf_id(added));
    sheaf_changes_free(changes);
    sheaf_doc_close(edited);
}

TEST(nothing_refers_to_an_object_that_was_not_to_be)
{
    void *node = sheaf_new(doc, "Node", &error);
    assert_null(sheaf_new_with(doc, "Node", &(sheaf_named_value){"number", sheaf_double(0.5)}, 1, NULL));
    assert_ok(sheaf_doc_verify(doc, &error));

    sheaf_doc *other = sheaf_doc_new(sheaf_doc_runtime(doc), &error);
    sheaf_selection selection = {&node, 1, .outside = SHEAF_OUTSIDE_CLEAR};
    for (int round = 0; round < 2; round++) {
        init_refuses = round == 0;
        did_open_refuses = round == 1;
        assert_null(sheaf_copy(doc, &selection, NULL));
        assert_ok(sheaf_doc_verify(doc, &error));
        sheaf_copies_free(sheaf_copy(other, &selection, NULL));
        assert_ok(sheaf_doc_verify(other, &error));
    }
    sheaf_doc_close(other);
    assert_true(board->nodes.count == 1 && board->nodes.items[0] == node);
}

#define STUDIO_TEST(function) cmocka_unit_test_setup_teardown(function, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_value_that_is_set_reaches_the_private_state),
        STUDIO_TEST(a_value_that_would_be_lost_is_refused),
        STUDIO_TEST(an_object_with_nothing_to_lose_is_built_value_by_value),
        STUDIO_TEST(several_values_are_set_together_or_not_at_all),
        STUDIO_TEST(detaching_finds_private_references),
        STUDIO_TEST(a_long_list_is_filled_with_one_run_of_the_hooks),
        STUDIO_TEST(a_released_program_sets_values_without_hooks),
        STUDIO_TEST(detaching_reaches_state_that_is_kept_in_another_object),
        STUDIO_TEST(so_does_applying_and_taking_that_back),
        STUDIO_TEST(nothing_refers_to_an_object_that_was_not_to_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
