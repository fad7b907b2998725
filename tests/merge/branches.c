#include "tests/merge/branches.h"

#include <inttypes.h>
#include <stdlib.h>

SHEAF_MODULE(Branches, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Node);
SHEAF_FIELD(Node, a);
SHEAF_FIELD(Node, b);
SHEAF_FIELD(Node, name);
SHEAF_LIST(Node, values);
SHEAF_REF(Node, link, Node);
SHEAF_REF(Node, peer, Node, .weak = true);
SHEAF_REF(Node, part, Node, .owns = true);
SHEAF_REFS(Node, kids, Node, .owns = true);
SHEAF_REFS(Node, refs, Node);
SHEAF_REFS(Node, slots, Node, .positional = true);
SHEAF_REF(Node, named, sheaf_dictionary);
SHEAF_REF(Node, file, sheaf_attachment);

sheaf_runtime *runtime;
counting_allocator allocations;
sheaf_doc *base, *ours, *theirs, *merged;
sheaf_conflicts *conflicts;

int enter_branches(void **state)
{
    int status = enter_scratch(state);
    allocations = (counting_allocator){0};
    runtime = sheaf_runtime_new(&(sheaf_options){SHEAF_THIS_MODULE, .allocator = counting(&allocations)}, NULL);
    return runtime ? status : -1;
}

static void close_result(void)
{
    sheaf_conflicts_free(conflicts);
    sheaf_doc_close(merged);
    conflicts = NULL;
    merged = NULL;
}

void close_branches(void)
{
    close_result();
    sheaf_doc_close(base);
    sheaf_doc_close(ours);
    sheaf_doc_close(theirs);
    base = ours = theirs = NULL;
}

int leave_branches(void **state)
{
    close_branches();
    sheaf_runtime_unref(runtime);
    return leave_scratch(state) || allocations.live != 0 ? -1 : 0;
}

Node *node(const sheaf_doc *doc, uint64_t id)
{
    Node *found = sheaf_doc_find(doc, id);
    assert_non_null(found);
    return found;
}

Node *new_node(sheaf_doc *doc, uint64_t id)
{
    sheaf_error *error = NULL;
    Node *made = sheaf_new_with_id(doc, "Node", id, &error);
    assert_ok(made);
    return made;
}

void start_base(uint64_t last)
{
    sheaf_error *error = NULL;
    close_branches();
    base = sheaf_doc_new(runtime, &error);
    assert_ok(base);
    Node *root = new_node(base, 0);
    sheaf_doc_set_root(base, root);
    for (uint64_t id = 2; id <= last; id++)
        assert_true(SHEAF_APPEND(base, root->kids, new_node(base, 0)));
}

void branch(void)
{
    sheaf_error *error = NULL;
    size_t size;
    void *bytes = sheaf_doc_save_memory(base, &size, 0, &error);
    assert_ok(bytes);
    ours = sheaf_doc_open_memory(runtime, bytes, size, NULL, 0, &error);
    theirs = sheaf_doc_open_memory(runtime, bytes, size, NULL, 0, &error);
    sheaf_free(bytes);
    assert_ok(ours && theirs);
}

void set_list(sheaf_doc *doc, node_list *list, const char *ids)
{
    list->count = 0;
    for (char *end; *ids; ids = end) {
        uint64_t id = strtoull(ids, &end, 10);
        Node *item = id ? sheaf_doc_find(doc, id) : NULL;
        assert_true(SHEAF_APPEND(doc, *list, item || !id ? item : new_node(doc, id)));
    }
}

const char *ids_of(node_list list)
{
    const char *ids = "";
    for (size_t i = 0; i < list.count; i++)
        ids = format("%s%s%" PRIu64, ids, i ? " " : "", sheaf_id(list.items[i]));
    return ids;
}

const char *text_of(sheaf_doc *doc)
{
    sheaf_error *error = NULL;
    size_t size;
    char *bytes = sheaf_doc_save_memory(doc, &size, SHEAF_SAVE_TEXT | SHEAF_SAVE_SORTED, &error);
    assert_ok(bytes);
    const char *text = format("%.*s", (int)size, bytes);
    sheaf_free(bytes);
    return text;
}

const char *merge(unsigned flags)
{
    sheaf_error *error = NULL;
    close_result();
    const char *our_text = text_of(ours), *their_text = text_of(theirs);
    merged = sheaf_doc_merge(base, ours, theirs, flags, &conflicts, &error);
    assert_ok(merged);
    assert_string_equal(text_of(ours), our_text);
    assert_string_equal(text_of(theirs), their_text);

    assert_ok(sheaf_doc_verify(merged, &error));
    const char *text = text_of(merged);
    sheaf_doc *reopened = sheaf_doc_open_memory(runtime, text, strlen(text), NULL, SHEAF_OPEN_NO_MODULES, &error);
    assert_ok(reopened);
    assert_int_equal(sheaf_doc_count(reopened), sheaf_doc_count(merged));
    sheaf_doc_close(reopened);

    const char *summary = "";
    const sheaf_conflict *conflict;
    for (size_t i = 0; (conflict = sheaf_conflicts_at(conflicts, i)); i++)
        summary = format("%s%s%s%s%s%s", summary, i ? "; " : "", sheaf_conflict_kind_name(conflict->kind),
                         conflict->id ? format(" %" PRIu64, conflict->id) : "", conflict->name ? " " : "",
                         conflict->name ? conflict->name : "");
    return summary;
}

sheaf_doc *open_file(const char *path)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_open(runtime, path, NULL, 0, &error);
    assert_ok(doc);
    return doc;
}

void save_file(sheaf_doc *doc, const char *path, unsigned flags)
{
    sheaf_error *error = NULL;
    assert_ok(sheaf_doc_save(doc, path, flags | SHEAF_SAVE_NO_SYNC, &error));
}
