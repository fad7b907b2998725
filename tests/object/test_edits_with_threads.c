/* Finding referrers, deleting and collecting in a document that is large enough for two threads, against a model that
 * goes by indices. */
#include "tests/object/workshop.h"

#include <stdio.h>

enum {
    KNOTS = 60000,
    MOST_LINKS = 6,
    NONE = KNOTS
};

typedef struct Knot {
    const char *name;
    struct Knot *watched;
    SHEAF_ARRAY(struct Knot *) links;
    SHEAF_ARRAY(int16_t) marks; /* its arrays are not aligned to words */
} Knot;
SHEAF_CLASS(Knot);
SHEAF_FIELD(Knot, name);
SHEAF_REF(Knot, watched, Knot, .weak = true);
SHEAF_REFS(Knot, links, Knot);
SHEAF_LIST(Knot, marks);

static struct {
    Knot *knot;
    size_t watched, link_count, links[MOST_LINKS];
    bool is_reached;
} model[KNOTS];

static sheaf_array *root;

static size_t mark_count(size_t index)
{
    return index % 5000 < 3 ? index % 5000 * 900 + 1 : 0;
}

static const char *name_of(size_t index)
{
    static char name[5000];
    snprintf(name, sizeof name, "%0*zu", index % 997 ? (int)(index % 90) : 4500, index);
    return name;
}

static void fill_knot(size_t index, uint64_t *seed)
{
    Knot *knot = model[index].knot;
    knot->name = sheaf_strdup(doc, name_of(index));
    model[index].watched = next_random(seed) % KNOTS;
    knot->watched = model[model[index].watched].knot;
    model[index].link_count = index % 2 ? next_random(seed) % (MOST_LINKS + 1) : 0;
    assert_true(SHEAF_RESIZE(doc, knot->links, model[index].link_count));
    for (size_t i = 0; i < model[index].link_count; i++) {
        model[index].links[i] = next_random(seed) % KNOTS;
        knot->links.items[i] = model[model[index].links[i]].knot;
    }
    assert_true(SHEAF_RESIZE(doc, knot->marks, mark_count(index)));
    for (size_t i = 0; i < mark_count(index); i++)
        knot->marks.items[i] = (int16_t)(i + 1);
}

/* The root lists the first so many. */
static void build(size_t listed)
{
    assert_ok(root = sheaf_array_new(doc, &error));
    sheaf_doc_set_root(doc, root);
    for (size_t i = 0; i < KNOTS; i++) {
        assert_ok(model[i].knot = sheaf_new(doc, "Knot", &error));
        model[i].is_reached = i < listed;
        assert_true(i >= listed || SHEAF_APPEND(doc, root->objects, model[i].knot));
    }
    uint64_t seed = listed;
    for (size_t i = 0; i < KNOTS; i++)
        fill_knot(i, &seed);
}

static void assert_knots_match(void)
{
    for (size_t index = 0; index < KNOTS; index++) {
        const Knot *knot = model[index].knot;
        if (!knot)
            continue;
        assert_string_equal(knot->name, name_of(index));
        assert_ptr_equal(knot->watched, model[index].watched == NONE ? NULL : model[model[index].watched].knot);
        assert_int_equal(knot->links.count, model[index].link_count);
        for (size_t i = 0; i < knot->links.count; i++)
            assert_ptr_equal(knot->links.items[i], model[model[index].links[i]].knot);
        for (size_t i = 0; i < mark_count(index); i++)
            assert_int_equal(knot->marks.items[i], i + 1);
    }
}

static size_t references_to(size_t target)
{
    size_t count = 0;
    for (size_t index = 0; index < KNOTS; index++) {
        count += model[index].watched == target;
        for (size_t i = 0; i < model[index].link_count; i++)
            count += model[index].links[i] == target;
    }
    return count;
}

TEST(every_referrer_is_found)
{
    build(KNOTS);
    for (size_t target = 0; target < KNOTS; target += 1999)
        assert_int_equal(sheaf_referrers(model[target].knot, NULL, NULL), references_to(target) + 1);
}

static bool capture_holder(void *captured, void *holder, const sheaf_field *field)
{
    (void)field;
    sheaf_state *state = sheaf_state_capture(doc, &holder, 1, &error);
    assert_ok(state);
    sheaf_state_free(state);
    ++*(size_t *)captured;
    return true;
}

/* It is no edit, but it adds hidden slabs and layouts to those that are being searched. */
TEST(a_state_may_be_captured_of_each_referrer_as_it_is_found)
{
    enum {
        CLASSES = 20
    };
    const char *source = "";
    for (int i = 0; i < CLASSES; i++)
        source = format("%s typedef struct Bolt%d { Part part; } Bolt%d; SHEAF_CLASS(Bolt%d, .super = \"Part\");",
                        source, i, i, i);
    install("Bolts", source);
    Part *target = add_part("Part", "target");
    for (int i = 0; i < CLASSES; i++)
        add_part(format("Bolt%d", i), "holder")->next = target;
    for (int is_large = 0; is_large <= 1; is_large++) {
        size_t captured = 0;
        assert_int_equal(sheaf_referrers(target, capture_holder, &captured), CLASSES + 1);
        assert_int_equal(captured, CLASSES + 1);
        assert_ok(sheaf_doc_collect(doc, &error));
        for (size_t i = 0; !is_large && i < 3 * (size_t)KNOTS; i++)
            assert_ok(sheaf_new(doc, "Knot", &error));
    }
}

static void detach_in_model(size_t step)
{
    for (size_t index = 0; index < KNOTS; index++) {
        if (model[index].watched % step == 0)
            model[index].watched = NONE;
        size_t kept = 0;
        for (size_t i = 0; i < model[index].link_count; i++)
            if (model[index].links[i] % step != 0)
                model[index].links[kept++] = model[index].links[i];
        model[index].link_count = kept;
    }
}

TEST(a_selection_is_deleted_and_comes_back)
{
    const size_t step = 100;
    build(KNOTS);
    void *chosen[KNOTS / 100];
    for (size_t i = 0; i < KNOTS / step; i++)
        chosen[i] = model[i * step].knot;
    sheaf_state *before = sheaf_state_capture_referrers(doc, chosen, KNOTS / step, &error);
    assert_ok(before && sheaf_detach(doc, chosen, KNOTS / step, &error));
    assert_ok(sheaf_state_restore(before, &error));
    sheaf_state_free(before);
    assert_knots_match();

    assert_ok(sheaf_detach(doc, chosen, KNOTS / step, &error));
    assert_int_equal(root->objects.count, KNOTS - KNOTS / step);
    detach_in_model(step);
    for (size_t i = 0; i < KNOTS; i += step)
        model[i].knot = NULL;
    assert_knots_match();
}

/* Gives the number that stay. */
static size_t collect_in_model(void)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t index = 0; index < KNOTS; index++) {
            for (size_t i = 0; model[index].is_reached && i < model[index].link_count; i++) {
                has_grown |= !model[model[index].links[i]].is_reached;
                model[model[index].links[i]].is_reached = true;
            }
        }
    }
    size_t count = 0;
    for (size_t index = 0; index < KNOTS; index++) {
        count += model[index].is_reached;
        if (!model[index].is_reached)
            model[index].knot = NULL;
    }
    return count;
}

/* New strings fill whatever was freed. A save then finds every array's seal. */
static void assert_collects(size_t listed)
{
    build(listed);
    size_t staying = collect_in_model();
    for (int round = 0; round < 2; round++) {
        assert_ok(sheaf_doc_collect(doc, &error));
        assert_int_equal(sheaf_doc_count(doc), staying + 1);
        for (size_t i = 0; i < 5 * KNOTS; i++)
            assert_non_null(sheaf_strdup(doc, "what takes the place of the dead"));
        assert_knots_match();
        save();
    }
}

TEST(a_collection_keeps_what_a_long_list_reaches)
{
    assert_collects(KNOTS / 2);
}

TEST(a_collection_keeps_what_a_short_list_reaches)
{
    assert_collects(50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(every_referrer_is_found),
        WORKSHOP_TEST(a_state_may_be_captured_of_each_referrer_as_it_is_found),
        WORKSHOP_TEST(a_selection_is_deleted_and_comes_back),
        WORKSHOP_TEST(a_collection_keeps_what_a_long_list_reaches),
        WORKSHOP_TEST(a_collection_keeps_what_a_short_list_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
