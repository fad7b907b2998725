#include "tests/merge/tree_model.h"

enum {
    DICTIONARY_ID = 100
};

const char *const model_field_names[MODEL_FIELDS] = {"a",     "b",    "values", "link", "peer", "part",
                                                     "slots", "kids", "refs",   "k0",   "k1",   "k2"};

int row_find(const model_row *row, uint8_t item)
{
    for (int i = 0; i < row->count; i++)
        if (row->items[i] == item)
            return i;
    return -1;
}

void row_insert(model_row *row, size_t index, uint8_t item)
{
    assert_true(row->count < MODEL_IDS);
    memmove(row->items + index + 1, row->items + index, row->count++ - index);
    row->items[index] = item;
}

static void row_remove(model_row *row, uint8_t item)
{
    for (int index; (index = row_find(row, item)) >= 0; row->items[row->count] = 0)
        memmove(row->items + index, row->items + index + 1, (size_t)(--row->count - index));
}

static model_row single(uint8_t item)
{
    return (model_row){item != 0, {item}};
}

bool rows_equal(const model_row *a, const model_row *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static void mark(const tree_model *model, uint8_t id, bool *reached)
{
    if (!id || reached[id] || !model->has[id])
        return;
    reached[id] = true;
    for (int field = FIELD_LINK; field < MODEL_FIELDS; field++)
        for (int i = 0; field != FIELD_PEER && i < model->rows[id][field].count; i++)
            mark(model, model->rows[id][field].items[i], reached);
}

void model_collect(tree_model *model)
{
    bool reached[MODEL_IDS] = {0};
    mark(model, model->root, reached);
    for (int id = 1; id < MODEL_IDS; id++) {
        model->has[id] = reached[id];
        if (!reached[id])
            memset(model->rows[id], 0, sizeof model->rows[id]);
        if (!reached[model->rows[id][FIELD_PEER].items[0]])
            model->rows[id][FIELD_PEER] = single(0);
    }
}

int model_owners(const tree_model *model, uint8_t id)
{
    int count = 0;
    for (int holder = 1; holder < MODEL_IDS; holder++)
        count +=
            (row_find(&model->rows[holder][FIELD_KIDS], id) >= 0) + (model->rows[holder][FIELD_PART].items[0] == id);
    return count;
}

/* ---- Edits ---- */

static uint8_t below(uint64_t *seed, unsigned limit)
{
    return (uint8_t)(next_random(seed) % limit);
}

static uint8_t any_object(const tree_model *model, uint64_t *seed)
{
    for (;;) {
        uint8_t id = below(seed, MODEL_IDS);
        if (model->has[id])
            return id;
    }
}

static void disown(tree_model *model, uint8_t id)
{
    for (int holder = 1; holder < MODEL_IDS; holder++) {
        row_remove(&model->rows[holder][FIELD_KIDS], id);
        row_remove(&model->rows[holder][FIELD_PART], id);
    }
}

static void detach(tree_model *model, uint8_t id)
{
    for (int holder = 1; holder < MODEL_IDS; holder++)
        for (int field = FIELD_LINK; field < MODEL_FIELDS; field++)
            row_remove(&model->rows[holder][field], id);
}

static void place(model_row *row, uint8_t id, uint64_t *seed)
{
    row_remove(row, id);
    row_insert(row, below(seed, row->count + 1U), id);
}

static void adopt(tree_model *model, uint8_t holder, uint8_t id, uint64_t *seed)
{
    disown(model, id);
    if (below(seed, 5) == 0)
        model->rows[holder][FIELD_PART] = single(id);
    else
        place(&model->rows[holder][FIELD_KIDS], id, seed);
}

static void edit_list(model_row *row, bool removes, uint64_t *seed)
{
    uint8_t item = row->items[below(seed, row->count + 1U)];
    if (item && removes)
        row_remove(row, item);
    else if (item)
        place(row, item, seed);
}

/* Object 1 is picked more often, so that both sides meet in its lists. It stays the root, or just below it. */
static void edit_once(tree_model *model, uint8_t new_id, uint64_t *seed)
{
    uint8_t id = below(seed, 3) == 0 ? 1 : any_object(model, seed), other = any_object(model, seed);
    bool can_go = other != 1 && other != model->root;
    model_row *rows = model->rows[id];
    unsigned choice = below(seed, 16);
    if (choice < 2) {
        rows[FIELD_A + choice] = single(below(seed, 3));
    } else if (choice == 2 && rows[FIELD_VALUES].count < 4) {
        row_insert(&rows[FIELD_VALUES], 0, below(seed, 2));
    } else if (choice == 3 && (id == 1 || id != model->root)) {
        rows[FIELD_LINK + below(seed, 2)] = single(below(seed, 4) ? other : 0);
    } else if (choice == 4 && rows[FIELD_SLOTS].count < 4) {
        row_insert(&rows[FIELD_SLOTS], 0, other);
    } else if (choice == 5) {
        model->rows[1][FIELD_ENTRY + below(seed, MODEL_KEYS)] = single(below(seed, 3) ? other : 0);
    } else if (choice == 6) {
        place(&rows[FIELD_REFS], other, seed);
    } else if (choice >= 7 && choice <= 9) {
        edit_list(&rows[FIELD_KIDS + below(seed, 2)], choice == 7, seed);
    } else if (choice == 10 && can_go) {
        detach(model, other);
    } else if (choice >= 11 && choice <= 12 && can_go) {
        adopt(model, id, other, seed);
    } else if (choice >= 13 && new_id) {
        model->has[new_id] = true;
        if (choice == 13 && model->root == 1 && below(seed, 6) == 0) {
            model->rows[new_id][FIELD_LINK] = single(1);
            model->root = new_id;
        } else {
            adopt(model, id, new_id, seed);
        }
    }
}

void model_edit(tree_model *model, int edits, uint8_t first_id, uint8_t end_id, uint64_t *seed)
{
    for (; edits > 0; edits--) {
        uint8_t new_id = first_id < end_id ? first_id : 0;
        edit_once(model, new_id, seed);
        first_id += model->has[new_id];
        model_collect(model);
    }
}

void model_invent(tree_model *model, uint64_t *seed)
{
    *model = (tree_model){.root = 1, .has[1] = true};
    for (uint8_t id = 2, end = 4 + below(seed, 9); id < end; id++) {
        place(&model->rows[below(seed, 2) ? 1 : any_object(model, seed)][FIELD_KIDS], id, seed);
        model->has[id] = true;
    }
    model_edit(model, below(seed, 12), 0, 0, seed);
}

/* ---- Documents ---- */

static Node *node_or_null(const sheaf_doc *doc, uint8_t id)
{
    return id ? node(doc, id) : NULL;
}

static void fill_list(sheaf_doc *doc, node_list *list, const model_row *row)
{
    for (int i = 0; i < row->count; i++)
        assert_true(SHEAF_APPEND(doc, *list, node_or_null(doc, row->items[i])));
}

static void fill_node(sheaf_doc *doc, Node *filled, const model_row *rows)
{
    filled->a = rows[FIELD_A].items[0];
    filled->b = rows[FIELD_B].items[0];
    for (int i = 0; i < rows[FIELD_VALUES].count; i++)
        assert_true(SHEAF_APPEND(doc, filled->values, rows[FIELD_VALUES].items[i]));
    filled->link = node_or_null(doc, rows[FIELD_LINK].items[0]);
    filled->peer = node_or_null(doc, rows[FIELD_PEER].items[0]);
    filled->part = node_or_null(doc, rows[FIELD_PART].items[0]);
    fill_list(doc, &filled->slots, &rows[FIELD_SLOTS]);
    fill_list(doc, &filled->kids, &rows[FIELD_KIDS]);
    fill_list(doc, &filled->refs, &rows[FIELD_REFS]);
}

sheaf_doc *model_to_doc(const tree_model *model)
{
    sheaf_doc *doc = sheaf_doc_new(runtime, NULL);
    assert_non_null(doc);
    for (size_t id = 1; id < MODEL_IDS; id++)
        if (model->has[id])
            new_node(doc, id);
    for (size_t id = 1; id < MODEL_IDS; id++)
        if (model->has[id])
            fill_node(doc, node(doc, id), model->rows[id]);
    sheaf_dictionary *named = node(doc, 1)->named = sheaf_new_with_id(doc, "sheaf_dictionary", DICTIONARY_ID, NULL);
    for (int key = FIELD_ENTRY; key < MODEL_FIELDS; key++)
        if (model->rows[1][key].count)
            assert_true(
                sheaf_dictionary_set(named, model_field_names[key], node(doc, model->rows[1][key].items[0]), NULL));
    sheaf_doc_set_root(doc, node(doc, model->root));
    return doc;
}

static model_row read_list(node_list list)
{
    model_row row = {0};
    for (size_t i = 0; i < list.count; i++)
        row_insert(&row, i, (uint8_t)sheaf_id(list.items[i]));
    return row;
}

static void read_node(model_row *rows, const Node *read)
{
    rows[FIELD_A] = single((uint8_t)read->a);
    rows[FIELD_B] = single((uint8_t)read->b);
    for (size_t i = 0; i < read->values.count; i++)
        row_insert(&rows[FIELD_VALUES], i, (uint8_t)read->values.items[i]);
    rows[FIELD_LINK] = single((uint8_t)sheaf_id(read->link));
    rows[FIELD_PEER] = single((uint8_t)sheaf_id(read->peer));
    rows[FIELD_PART] = single((uint8_t)sheaf_id(read->part));
    rows[FIELD_SLOTS] = read_list(read->slots);
    rows[FIELD_KIDS] = read_list(read->kids);
    rows[FIELD_REFS] = read_list(read->refs);
    for (int key = FIELD_ENTRY; read->named && key < MODEL_FIELDS; key++)
        rows[key] = single((uint8_t)sheaf_id(sheaf_dictionary_get(read->named, model_field_names[key])));
}

void model_from_doc(tree_model *model, const sheaf_doc *doc)
{
    *model = (tree_model){.root = (uint8_t)sheaf_id(sheaf_doc_root(doc))};
    for (const void *object = NULL; (object = sheaf_doc_next(doc, object));) {
        uint64_t id = sheaf_id(object);
        if (id == DICTIONARY_ID)
            continue;
        assert_true(id < MODEL_IDS);
        model->has[id] = true;
        read_node(model->rows[id], object);
    }
}
