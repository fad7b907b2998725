#include "bench/discovery/pattern.h"
#include "bench/wide/workloads.h"

#include <stdlib.h>
#include <string.h>

typedef struct Node {
    const char *text;
    int64_t number;
    struct Node *next;
} Node;
SHEAF_CLASS(Node);
SHEAF_FIELD(Node, text);
SHEAF_FIELD(Node, number);
SHEAF_REF(Node, next, Node);

typedef struct Recording {
    SHEAF_ARRAY(double) noise;
    SHEAF_ARRAY(float) ramp;
    SHEAF_ARRAY(int32_t) counts;
} Recording;
SHEAF_CLASS(Recording);
SHEAF_LIST(Recording, noise);
SHEAF_LIST(Recording, ramp);
SHEAF_LIST(Recording, counts);

static sheaf_doc *empty_doc(void)
{
    return new_doc(scene_runtime("kinds"));
}

static void *new_root(sheaf_doc *doc, const char *class_name)
{
    void *root = new_object(doc, class_name);
    sheaf_doc_set_root(doc, root);
    return root;
}

static sheaf_array *new_root_array(sheaf_doc *doc, size_t count)
{
    sheaf_array *root = sheaf_array_new(doc, &failure);
    MUST(root && SHEAF_RESIZE(doc, root->objects, count));
    sheaf_doc_set_root(doc, root);
    return root;
}

static void **root_items(const sheaf_doc *doc, size_t count)
{
    sheaf_array *root = sheaf_doc_root(doc);
    REQUIRE(root->objects.count == count);
    return root->objects.items;
}

static Node *new_node(sheaf_doc *doc, size_t number)
{
    Node *node = new_object(doc, "Node");
    node->number = (int64_t)number;
    return node;
}

static bool has_number(const Node *node, size_t number)
{
    return node && node->number == (int64_t)number;
}

static void write_prose(char *text, size_t length, uint64_t seed)
{
    static const char letters[] = "     eeettaaooiinnsshhrdlcumwfgy";
    for (size_t i = 0; i < length; i++)
        text[i] = letters[scramble(seed + i) % 32];
    text[length] = '\0';
}

void long_strings(size_t bytes)
{
    const size_t strings = 100, length = bytes / strings;
    char *text = allocate(length + 1, 1);
    sheaf_doc *doc = empty_doc();
    void **nodes = new_root_array(doc, strings)->objects.items;
    for (size_t i = 0; i < strings; i++) {
        write_prose(text, length, i * length);
        Node *node = nodes[i] = new_node(doc, i);
        node->text = sheaf_strdup(doc, text);
    }
    nodes = root_items(save_and_open(doc, 0), strings);
    for (size_t i = 0; i < strings; i++) {
        write_prose(text, length, i * length);
        REQUIRE(strcmp(((Node *)nodes[i])->text, text) == 0);
    }
    free(text);
}

void huge_arrays(size_t items)
{
    sheaf_doc *doc = empty_doc();
    Recording *root = new_root(doc, "Recording");
    REQUIRE(SHEAF_RESIZE(doc, root->noise, items) && SHEAF_RESIZE(doc, root->ramp, items) &&
            SHEAF_RESIZE(doc, root->counts, items));
    for (size_t i = 0; i < items; i++) {
        root->noise.items[i] = random_double(i);
        root->ramp.items[i] = (float)i;
        root->counts.items[i] = (int32_t)(scramble(i) % 100);
    }
    root = sheaf_doc_root(save_and_open(doc, 0));
    REQUIRE(root->noise.count == items && root->ramp.count == items && root->counts.count == items);
    for (size_t i = 0; i < items; i++)
        REQUIRE(root->noise.items[i] == random_double(i) && root->ramp.items[i] == (float)i &&
                root->counts.items[i] == (int32_t)(scramble(i) % 100));
}

static const char *nth_class(size_t index)
{
    return format(CLASS_NAME_FORMAT, index / CLASSES_PER_MODULE, index % CLASSES_PER_MODULE);
}

/* Three objects of each class. */
void many_classes(size_t classes)
{
    sheaf_runtime *runtime = scene_runtime("modules/sheaf-200");
    sheaf_doc *doc = new_doc(runtime);
    void **objects = new_root_array(doc, 3 * classes)->objects.items;
    start_timer();
    for (size_t i = 0; i < 3 * classes; i++)
        *(double *)(objects[i] = new_object(doc, nth_class(i % classes))) = (double)i;
    stop_timer("load and make");
    sheaf_doc_close(save_and_open(doc, 0));
    start_timer();
    REQUIRE(sheaf_runtime_unload_unused(runtime, NULL) >= classes / CLASSES_PER_MODULE);
    stop_timer("unload");
    start_timer();
    doc = open_doc(runtime, DOCUMENT, 0);
    stop_timer("load and open");
    objects = root_items(doc, 3 * classes);
    for (size_t i = 0; i < 3 * classes; i++)
        REQUIRE(*(double *)objects[i] == (double)i &&
                strcmp(sheaf_class_name(sheaf_class_of(objects[i])), nth_class(i % classes)) == 0);
}

void linked_list(size_t nodes)
{
    sheaf_doc *doc = empty_doc();
    Node *node = new_root(doc, "Node");
    for (size_t i = 1; i < nodes; i++)
        node = node->next = new_node(doc, i);
    node = sheaf_doc_root(save_and_open(doc, 0));
    for (size_t i = 0; i < nodes; i++, node = node->next)
        REQUIRE(has_number(node, i));
    REQUIRE(!node);
}

void dictionary(size_t keys)
{
    char(*names)[24] = allocate(keys, sizeof *names);
    for (size_t i = 0; i < keys; i++)
        snprintf(names[i], sizeof *names, "key-%llx", (unsigned long long)scramble(i));
    sheaf_doc *doc = empty_doc();
    sheaf_dictionary *root = sheaf_dictionary_new(doc, &failure);
    MUST(root);
    sheaf_doc_set_root(doc, root);
    start_timer();
    for (size_t i = 0; i < keys; i++)
        MUST(sheaf_dictionary_set(root, names[i], new_node(doc, i), &failure));
    stop_timer("make and set");
    root = sheaf_doc_root(save_and_open(doc, 0));
    start_timer();
    for (size_t i = 0; i < keys; i++)
        REQUIRE(has_number(sheaf_dictionary_get(root, names[i]), i));
    stop_timer("get");
    start_timer();
    for (size_t i = 0; i < keys; i++)
        REQUIRE(sheaf_dictionary_remove(root, names[i]));
    stop_timer("remove");
    REQUIRE(sheaf_dictionary_count(root) == 0);
    free(names);
}

/* Each edit replaces a random node. After nine for each node, the survivors are strewn over ten times their room. */
static sheaf_doc *edited_doc(size_t count, size_t edits)
{
    sheaf_doc *doc = empty_doc();
    void **nodes = new_root_array(doc, count)->objects.items;
    for (size_t edit = 0; edit < count + edits; edit++) {
        size_t index = edit < count ? edit : scramble(edit) % count;
        Node *node = nodes[index] = new_node(doc, index);
        node->text = sheaf_strdup(doc, "a node with a short text");
    }
    return doc;
}

static void collect_save_and_open(sheaf_doc *doc, size_t count)
{
    start_timer();
    MUST(sheaf_doc_collect(doc, &failure));
    stop_timer("collect");
    REQUIRE(sheaf_doc_count(doc) == count + 1);
    void **nodes = root_items(save_and_open(doc, 0), count);
    for (size_t i = 0; i < count; i++)
        REQUIRE(has_number(nodes[i], i));
    REQUIRE(remove(DOCUMENT) == 0);
}

void holes(size_t survivors)
{
    collect_save_and_open(edited_doc(survivors, 9 * survivors), survivors);
    switch_contender("no edits");
    collect_save_and_open(edited_doc(survivors, 0), survivors);
}

void attachment(size_t bytes)
{
    uint64_t *noise = allocate(bytes / sizeof *noise + 1, sizeof *noise);
    for (size_t i = 0; i <= bytes / sizeof *noise; i++)
        noise[i] = scramble(i);
    FILE *file = fopen("source", "wb");
    REQUIRE(file && fwrite(noise, bytes, 1, file) == 1 && fclose(file) == 0);
    sheaf_doc *doc = empty_doc();
    start_timer();
    void *root = sheaf_attach_file(doc, NULL, "source", &failure);
    stop_timer("attach");
    MUST(root);
    sheaf_doc_set_root(doc, root);
    root = sheaf_doc_root(save_and_open(doc, 0));
    void *read = memset(allocate(bytes, 1), 1, bytes);
    start_timer();
    MUST(sheaf_attachment_read(root, 0, read, bytes, &failure));
    stop_timer("read");
    REQUIRE(memcmp(read, noise, bytes) == 0);
    free(read);
    free(noise);

    switch_contender("cp");
    start_timer();
    RUN(0, "cp", "source", "copy");
    double took = timer_ms();
    record("attach", "ms", took);
    record("save", "ms", took);
}

void making(size_t objects)
{
    sheaf_doc *doc = empty_doc();
    const sheaf_class *node_class = sheaf_class_of(new_root(doc, "Node"));
    start_timer();
    for (size_t i = 0; i < objects; i++)
        MUST(sheaf_new_of(doc, node_class, &failure));
    stop_timer("make");
    start_timer();
    for (size_t i = 0; i < objects; i++)
        MUST(sheaf_new(doc, "Node", &failure));
    stop_timer("make by name");
    REQUIRE(sheaf_doc_count(doc) == 2 * objects + 1);

    /* Before the document is closed, so that both take memory that the process has not touched. */
    switch_contender("malloc");
    Node *volatile last = NULL;
    start_timer();
    for (size_t i = 0; i < objects; i++) {
        Node *node = malloc(sizeof *node);
        REQUIRE(node);
        *node = (Node){.next = last};
        last = node;
    }
    double took = timer_ms();
    record("make", "ms", took);
    record("make by name", "ms", took);
    for (Node *next, *node = last; node; node = next) {
        next = node->next;
        free(node);
    }
}
