/* A tree like a web page's. Tags, styles and most texts are shared among many nodes. The size counts nodes. */
#include "bench/shapes/shape.h"

#include <string.h>

enum {
    CHILDREN = 4,
    TAGS = 24,
    STYLES = 300,
    PHRASES = 2000,
    LONGEST_TEXT = 160
};

typedef struct Element {
    const char *tag, *style, *text;
    int32_t line;
    struct Element *parent;
    SHEAF_ARRAY(struct Element *) children;
} Element;
SHEAF_CLASS(Element);
SHEAF_FIELD(Element, tag);
SHEAF_FIELD(Element, style);
SHEAF_FIELD(Element, text);
SHEAF_FIELD(Element, line);
SHEAF_REF(Element, parent, Element);
SHEAF_REFS(Element, children, Element);

/* The shared texts are numbered: the tags, the styles, then the phrases. Each higher number is one node's own. */
enum {
    SHARED_TEXTS = TAGS + STYLES + PHRASES
};

typedef struct text_numbers {
    size_t tag, style, text;
} text_numbers;

static text_numbers texts_of(size_t node)
{
    uint64_t bits = scramble(node);
    size_t text = bits >> 61 == 0 ? SHARED_TEXTS + node : TAGS + STYLES + (bits >> 32) % PHRASES;
    return (text_numbers){bits % TAGS, TAGS + (bits >> 16) % STYLES, text};
}

/* It lasts until the next call. */
static const char *spell(size_t number)
{
    static const char letters[] = "     eeettaaooiinnsshhrdlcumwfgy";
    static char text[LONGEST_TEXT + 1];
    size_t longest = 48;
    if (number < TAGS + STYLES)
        longest = number < TAGS ? 8 : LONGEST_TEXT;
    size_t length = longest / 2 + scramble(number) % (longest / 2);
    for (size_t i = 0; i < length; i++)
        text[i] = letters[scramble(number * LONGEST_TEXT + i) % 32];
    text[length] = '\0';
    return text;
}

static size_t count_children(size_t node, size_t size)
{
    size_t first = node * CHILDREN + 1;
    if (first >= size)
        return 0;
    return size - first < CHILDREN ? size - first : CHILDREN;
}

static Element *build_node(sheaf_doc *doc, const char *const *shared, size_t index, size_t size)
{
    Element *node = new_object(doc, "Element");
    text_numbers numbers = texts_of(index);
    node->tag = shared[numbers.tag];
    node->style = shared[numbers.style];
    node->text = numbers.text < SHARED_TEXTS ? shared[numbers.text] : sheaf_strdup(doc, spell(numbers.text));
    node->line = (int32_t)index;
    REQUIRE(SHEAF_RESIZE(doc, node->children, count_children(index, size)));
    for (size_t i = 0; i < node->children.count; i++) {
        node->children.items[i] = build_node(doc, shared, index * CHILDREN + 1 + i, size);
        node->children.items[i]->parent = node;
    }
    return node;
}

static sheaf_doc *build(sheaf_runtime *runtime, size_t size)
{
    sheaf_doc *doc = new_doc(runtime);
    const char *shared[SHARED_TEXTS];
    for (size_t i = 0; i < SHARED_TEXTS; i++)
        shared[i] = sheaf_strdup(doc, spell(i));
    sheaf_doc_set_root(doc, build_node(doc, shared, 0, size));
    return doc;
}

static void verify_node(const Element *node, const Element *parent, size_t index, size_t size)
{
    text_numbers numbers = texts_of(index);
    REQUIRE(strcmp(node->tag, spell(numbers.tag)) == 0 && strcmp(node->style, spell(numbers.style)) == 0 &&
            strcmp(node->text, spell(numbers.text)) == 0);
    REQUIRE(node->line == (int32_t)index && node->parent == parent &&
            node->children.count == count_children(index, size));
    for (size_t i = 0; i < node->children.count; i++)
        verify_node(node->children.items[i], node, index * CHILDREN + 1 + i, size);
}

static void verify(const sheaf_doc *doc, size_t size)
{
    verify_node(sheaf_doc_root(doc), NULL, 0, size);
}

const shape tree = {.name = "tree", .size = 500000, .modules = "kinds", .build = build, .verify = verify};
