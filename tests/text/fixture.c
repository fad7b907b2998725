#include "tests/text/fixture.h"

#include <stdlib.h>

SHEAF_MODULE(Bench, .version = "1.0.0", .vendor = "example.org", .url = "https://example.org/?a=<1>&b=\"\\\t\xff\" ");

SHEAF_STRUCT(Pin);
SHEAF_REFS(Pin, wires, Item);
SHEAF_REF(Pin, to, Item);

SHEAF_STRUCT(Port);
SHEAF_FIELD(Port, xy);
SHEAF_FIELD(Port, label);
SHEAF_VALUES(Port, pins, Pin);

SHEAF_CLASS(Item, .was = "Thing");
SHEAF_FIELD(Item, name, .was = "title caption");
SHEAF_FIELD(Item, on);
SHEAF_FIELD(Item, tiny);
SHEAF_FIELD(Item, wide);
SHEAF_FIELD(Item, vast);
SHEAF_FIELD(Item, single);
SHEAF_FIELD(Item, mass);
SHEAF_FIELD(Item, rgb);
SHEAF_VALUE(Item, main, Port);
SHEAF_VALUES(Item, ports, Port);
SHEAF_LIST(Item, bytes);
SHEAF_LIST(Item, singles);
SHEAF_LIST(Item, doubles);
SHEAF_LIST(Item, names);
SHEAF_REFS(Item, children, Item);
SHEAF_REF(Item, peer, Item, .weak = true);
SHEAF_REF(Item, any, void);

static bool refuse_negative(void *self, sheaf_error **error)
{
    return ((Heir *)self)->field >= 0 || sheaf_fail(error, "negative");
}

SHEAF_CLASS(Heir, .super = "Item", .version = 3, .did_open = refuse_negative);
SHEAF_FIELD(Heir, mass);
SHEAF_FIELD(Heir, field);

sheaf_runtime *runtime;
static sheaf_doc *documents[256];
static size_t document_count;

void use_runtime(sheaf_options options)
{
    sheaf_error *error = NULL;
    sheaf_runtime_unref(runtime);
    options.host = SHEAF_THIS_MODULE;
    assert_ok(runtime = sheaf_runtime_new(&options, &error));
    assert_ok(sheaf_runtime_add_path(runtime, "modules", &error));
}

int enter_fixture(void **state)
{
    int status = enter_scratch(state);
    use_runtime((sheaf_options){0});
    return status;
}

int leave_fixture(void **state)
{
    while (document_count > 0)
        sheaf_doc_close(documents[--document_count]);
    sheaf_runtime_unref(runtime);
    runtime = NULL;
    return leave_scratch(state);
}

static sheaf_doc *kept(sheaf_doc *doc)
{
    assert_true(document_count < sizeof documents / sizeof documents[0]);
    return documents[document_count++] = doc;
}

Item *new_root(void)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = kept(sheaf_doc_new(runtime, &error));
    Item *root = doc ? sheaf_new(doc, "Item", &error) : NULL;
    assert_ok(root);
    sheaf_doc_set_root(doc, root);
    return root;
}

static void *add_object(Item *parent, const char *class_name)
{
    sheaf_error *error = NULL;
    Item *child = sheaf_new(sheaf_doc_of(parent), class_name, &error);
    assert_ok(child && SHEAF_APPEND(sheaf_doc_of(parent), parent->children, child));
    return child;
}

Item *add_child(Item *parent, const char *name)
{
    Item *child = add_object(parent, "Item");
    child->name = name;
    return child;
}

static void add_ports(Item *holder, Item *target)
{
    sheaf_doc *doc = sheaf_doc_of(holder);
    assert_true(SHEAF_RESIZE(doc, holder->ports, 3));
    for (int i = 0; i < 3; i++) {
        Port *port = &holder->ports.items[i];
        *port = (Port){.xy = {(int16_t)i, INT16_MIN}, .label = i ? "port" : NULL};
        assert_true(SHEAF_RESIZE(doc, port->pins, (size_t)i));
        for (int k = 0; k < i; k++) {
            port->pins.items[k].to = k ? holder : target;
            assert_true(SHEAF_APPEND(doc, port->pins.items[k].wires, target));
        }
    }
}

Item *new_sample(void)
{
    sheaf_error *error = NULL;
    Item *root = new_root();
    sheaf_doc *doc = sheaf_doc_of(root);
    *root =
        (Item){"Z\xc3\xbcrich & <Co>", true, -7, INT64_MIN, UINT64_MAX, 0.1F, 2.5, {1, 2, 255}, .main.label = " a\r\n"};
    root->peer = add_child(root, "first");
    Heir *heir = add_object(root, "Heir");
    *heir = (Heir){.item.mass = 0.25, .mass = 11, .field = 12};
    add_ports(root, &heir->item);
    for (uint8_t i = 0; i < 100; i++)
        assert_true(SHEAF_APPEND(doc, root->bytes, i));
    assert_true(SHEAF_APPEND(doc, root->doubles, 1e-300) && SHEAF_APPEND(doc, root->singles, 1.5F));
    assert_true(SHEAF_APPEND(doc, root->names, "") && SHEAF_APPEND(doc, root->names, NULL));
    assert_ok(root->any = sheaf_attach_memory(doc, "note", "attached\0bytes", 14, &error));
    return root;
}

const char *text_of(const void *object)
{
    sheaf_error *error = NULL;
    size_t size = 0;
    char *bytes = sheaf_doc_save_memory(sheaf_doc_of(object), &size, SHEAF_SAVE_TEXT, &error);
    assert_ok(bytes);
    const char *text = format("%.*s", (int)size, bytes);
    free(bytes);
    return text;
}

void *open_text(const char *text)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_open_memory(runtime, text, strlen(text), NULL, 0, &error);
    assert_ok(doc);
    return sheaf_doc_root(kept(doc));
}

void *open_path(const char *path, unsigned flags)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_open(runtime, path, NULL, flags, &error);
    assert_ok(doc);
    return sheaf_doc_root(kept(doc));
}

void save(const void *object, const char *path, unsigned flags)
{
    sheaf_error *error = NULL;
    assert_ok(sheaf_doc_save(sheaf_doc_of(object), path, flags | SHEAF_SAVE_NO_SYNC, &error));
}

void assert_refused(const char *text, sheaf_code code, const char *words)
{
    sheaf_error *error = NULL;
    assert_fails(sheaf_doc_open_memory(runtime, text, strlen(text), NULL, 0, &error), code, words);
}

static bool refuse_change(void *context, const sheaf_change *change)
{
    (void)context;
    fail_at(__FILE__, __LINE__, "the documents differ: kind %d, at %s", change->kind, change->path ? change->path : "");
}

void assert_same_objects(const void *a, const void *b)
{
    sheaf_error *error = NULL;
    assert_ok(sheaf_doc_diff(sheaf_doc_of(a), sheaf_doc_of(b), refuse_change, NULL, &error));
}

void assert_valid(const char *path, const char *schema)
{
    must_run("xmllint --noout --relaxng '%s/data/schema/%s.rng' %s", SOURCE_DIR, schema, path);
}

static int offset_of(const char *text, const char *words)
{
    assert_contains(text, words);
    return (int)(strstr(text, words) - text);
}

const char *replaced(const char *text, const char *old, const char *fresh)
{
    int at = offset_of(text, old);
    return format("%.*s%s%s", at, text, fresh, text + at + strlen(old));
}

const char *repeated(const char *text, size_t times)
{
    const char *half = times > 1 ? repeated(text, times / 2) : "";
    return format("%s%s%s", half, half, times % 2 ? text : "");
}

unsigned line_of(const char *text, const char *words)
{
    unsigned line = 1;
    for (int i = offset_of(text, words); i > 0; i--)
        line += text[i - 1] == '\n';
    return line;
}
