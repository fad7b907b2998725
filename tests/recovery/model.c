#include "tests/recovery/model.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

SHEAF_MODULE(Store, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Item);
SHEAF_FIELD(Item, serial);
SHEAF_FIELD(Item, name);
SHEAF_LIST(Item, marks);
SHEAF_REF(Item, link, Item);
SHEAF_CLASS(Shelf);
SHEAF_REFS(Shelf, items, void);

#define KIND(number)              \
    typedef struct Kind##number { \
        Item item;                \
    } Kind##number;               \
    SHEAF_CLASS(Kind##number, .super = "Item")
#define TEN_KINDS(n) \
    KIND(n##0);      \
    KIND(n##1);      \
    KIND(n##2);      \
    KIND(n##3);      \
    KIND(n##4);      \
    KIND(n##5);      \
    KIND(n##6);      \
    KIND(n##7);      \
    KIND(n##8);      \
    KIND(n##9)
#define HUNDRED_KINDS(n) \
    TEN_KINDS(n##0);     \
    TEN_KINDS(n##1);     \
    TEN_KINDS(n##2);     \
    TEN_KINDS(n##3);     \
    TEN_KINDS(n##4);     \
    TEN_KINDS(n##5);     \
    TEN_KINDS(n##6);     \
    TEN_KINDS(n##7);     \
    TEN_KINDS(n##8);     \
    TEN_KINDS(n##9)
HUNDRED_KINDS(1);
HUNDRED_KINDS(2);

enum {
    FIRST_KIND = 100,
    NAME_SIZE = 32
};

sheaf_runtime *runtime;
sheaf_error *error;

int enter_model(void **state)
{
    int status = enter_scratch(state);
    error = NULL;
    runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, NULL);
    return status || !runtime;
}

int leave_model(void **state)
{
    sheaf_runtime_unref(runtime);
    return leave_scratch(state);
}

static uint64_t noise(const model *wanted, uint64_t id, uint64_t which)
{
    uint64_t seed = (id * 1000003 + which) * 31 + (uint64_t)wanted->salt;
    next_random(&seed);
    return wanted->is_blank ? 0 : next_random(&seed);
}

static int64_t serial_of(const model *wanted, uint64_t id)
{
    return 7 + wanted->salt + (int64_t)(noise(wanted, id, 0) >> 16);
}

static const char *name_of(const model *wanted, uint64_t id, char name[NAME_SIZE])
{
    if (wanted->is_blank)
        return NULL;
    snprintf(name, NAME_SIZE, "item %" PRIu64, id);
    return name;
}

static size_t mark_count_of(const model *wanted, uint64_t id)
{
    return wanted->marks ? wanted->marks : noise(wanted, id, 1) % 3;
}

static uint64_t link_of(const model *wanted, uint64_t id)
{
    return wanted->is_blank ? 0 : 2 + noise(wanted, id, 2) % wanted->count;
}

sheaf_doc *model_build(const model *wanted)
{
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    Shelf *root = sheaf_new(doc, "Shelf", &error);
    Item **items = calloc(wanted->count, sizeof *items);
    assert_ok(root && items);
    sheaf_doc_set_root(doc, root);
    char name[NAME_SIZE];
    for (size_t i = 0; i < wanted->count; i++) {
        snprintf(name, sizeof name, "Kind%zu", FIRST_KIND + (wanted->classes ? i % wanted->classes : 0));
        assert_ok(items[i] = sheaf_new(doc, wanted->classes ? name : "Item", &error));
        assert_true(sheaf_id(items[i]) == i + 2 && (wanted->is_loose || SHEAF_APPEND(doc, root->items, items[i])));
    }
    for (uint64_t id = 2; id < wanted->count + 2; id++) {
        Item *item = items[id - 2];
        item->serial = serial_of(wanted, id);
        item->name = sheaf_strdup(doc, name_of(wanted, id, name));
        item->link = link_of(wanted, id) ? items[link_of(wanted, id) - 2] : NULL;
        assert_true(SHEAF_RESIZE(doc, item->marks, mark_count_of(wanted, id)));
        for (size_t i = 0; i < item->marks.count; i++)
            item->marks.items[i] = (int32_t)noise(wanted, id, 3 + i);
    }
    free(items);
    return doc;
}

void save_and_close(sheaf_doc *doc, const char *path, unsigned flags)
{
    assert_ok(sheaf_doc_save(doc, path, flags | SHEAF_SAVE_UNREACHABLE | SHEAF_SAVE_NO_SYNC, &error));
    sheaf_doc_close(doc);
}

size_t count_losses(const sheaf_doc *doc)
{
    const sheaf_findings *findings = sheaf_report_findings(sheaf_doc_report(doc));
    size_t count = 0;
    for (size_t i = 0; i < sheaf_findings_count(findings); i++)
        count += sheaf_findings_at(findings, i)->kind == SHEAF_FINDING_LOST;
    return count;
}

/* By id. */
typedef struct census {
    void **objects;
    bool *is_listed; /* a finding of a loss names it */
} census;

static bool is_true_reference(const census *all, uint64_t holder, const void *found, uint64_t wanted)
{
    return found == all->objects[wanted] && (found || !wanted || all->is_listed[holder]);
}

static void check_item(const model *wanted, const census *all, uint64_t id)
{
    const Item *item = all->objects[id];
    char name[NAME_SIZE];
    bool is_true = item->serial == serial_of(wanted, id) && item->marks.count == mark_count_of(wanted, id) &&
                   is_true_reference(all, id, item->link, link_of(wanted, id));
    is_true &= name_of(wanted, id, name) ? item->name && strcmp(item->name, name) == 0 : !item->name;
    for (size_t i = 0; is_true && i < item->marks.count; i++)
        is_true = item->marks.items[i] == (int32_t)noise(wanted, id, 3 + i);
    const char *class_name = sheaf_class_name(sheaf_class_of(item));
    is_true &= wanted->classes
                   ? strtoul(class_name + strlen("Kind"), NULL, 10) == FIRST_KIND + (id - 2) % wanted->classes
                   : strcmp(class_name, "Item") == 0;
    if (!is_true)
        fail_msg("object %" PRIu64 " has a value that was never saved", id);
}

static void check_root(const model *wanted, const census *all, const sheaf_doc *doc)
{
    const Shelf *root = all->objects[1];
    if (sheaf_doc_root(doc) != root)
        assert_true(sheaf_doc_root(doc) == sheaf_doc_lost_and_found(doc) && count_losses(doc) > 0);
    if (!root || wanted->is_loose)
        return;
    assert_true(root->items.count >= wanted->count);
    for (size_t i = 0; i < wanted->count; i++)
        if (!is_true_reference(all, 1, root->items.items[i], i + 2))
            fail_msg("the root's item %zu is wrong", i);
}

size_t model_check(const model *wanted, sheaf_doc *doc)
{
    size_t end = wanted->count + 2, items = 0;
    census all = {calloc(end, sizeof *all.objects), calloc(end, sizeof *all.is_listed)};
    for (void *object = NULL; (object = sheaf_doc_next(doc, object));) {
        if (sheaf_id(object) < end)
            all.objects[sheaf_id(object)] = object;
        else
            assert_true(object == sheaf_doc_lost_and_found(doc) || SHEAF_CAST(object, sheaf_attachment));
    }
    const sheaf_findings *findings = sheaf_report_findings(sheaf_doc_report(doc));
    for (size_t i = 0; i < sheaf_findings_count(findings); i++) {
        const sheaf_finding *finding = sheaf_findings_at(findings, i);
        if (finding->kind == SHEAF_FINDING_LOST && finding->object < end)
            all.is_listed[finding->object] = true;
    }
    for (uint64_t id = 2; id < end; id++) {
        items += all.objects[id] != NULL;
        if (all.objects[id])
            check_item(wanted, &all, id);
    }
    check_root(wanted, &all, doc);
    free(all.objects);
    free(all.is_listed);
    if (items < wanted->count) {
        size_t count = sheaf_doc_count(doc);
        assert_true(count_losses(doc) > 0);
        assert_ok(sheaf_doc_collect(doc, &error));
        assert_int_equal(sheaf_doc_count(doc), count);
    }
    return items;
}

size_t recovered_items(const model *wanted, const void *bytes, size_t size)
{
    sheaf_doc *doc = sheaf_doc_open_memory(runtime, bytes, size, NULL, SHEAF_OPEN_RECOVER, &error);
    if (!doc) {
        if (sheaf_error_code(error) != SHEAF_ERROR_DAMAGED && sheaf_error_code(error) != SHEAF_ERROR_FOREIGN)
            fail_msg("%s", sheaf_error_message(error));
        sheaf_error_free(error);
        error = NULL;
        return 0;
    }
    size_t items = model_check(wanted, doc);
    sheaf_doc_close(doc);
    return items;
}

sheaf_doc *recover_path(const char *path)
{
    sheaf_doc *doc = sheaf_doc_open(runtime, path, NULL, SHEAF_OPEN_RECOVER, &error);
    assert_ok(doc);
    return doc;
}

size_t offset_of(const char *bytes, size_t size, size_t from, const char *wanted)
{
    const char *found = memmem(bytes + from, size - from, wanted, strlen(wanted));
    return found ? (size_t)(found - bytes) : size;
}
