/* Opening a drawing. */
#include "app.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST = 260 /* a little more than libxml2 reads */
};

/* Sheaf has checked the type of every reference. That the elements form a tree, and have names, is Doodle's own
 * rule, which a document edited by hand may break. The rest of the program relies on it. */
static bool check_tree(Element *element, int depth, sheaf_error **error)
{
    bool named = element->name != NULL;
    for (size_t i = 0; i < element->attributes.count; i++)
        named = named && element->attributes.items[i].name;
    const char *fault = !named                     ? "lacks a name, or has an attribute that does"
                        : sheaf_user_data(element) ? "is in the drawing twice"
                        : depth > DEEPEST          ? "is nested too deeply"
                                                   : NULL;
    if (fault)
        return sheaf_fail(error, "object %" PRIu64 " %s", sheaf_id(element), fault);
    bool ok = sheaf_set_user_data(element, element, error); /* marks it as seen */
    for (size_t i = 0; ok && i < element->children.count; i++) {
        Element *child = element->children.items[i];
        ok = child ? check_tree(child, depth + 1, error)
                   : sheaf_fail(error, "object %" PRIu64 " has a child that is null", sheaf_id(element));
    }
    return ok;
}

static void tell_what_is_missing(const sheaf_report *report)
{
    char *text = sheaf_report_ok(report) ? NULL : sheaf_report_text(report);
    if (text)
        fprintf(stderr, "%s\nThose objects are kept as they are, and drawn as dashed boxes.\n", text);
    free(text);
}

/* Takes `doc`, which is NULL if it did not open. */
static sheaf_doc *accept_drawing(sheaf_doc *doc, const char *path, sheaf_error **error)
{
    if (doc && check_tree(sheaf_doc_root(doc), 0, error) &&
        (drawing_svg(doc) || sheaf_fail(error, "%s has no <svg> element", path))) {
        tell_what_is_missing(sheaf_doc_report(doc));
        return doc;
    }
    sheaf_doc_close(doc);
    return NULL;
}

sheaf_doc *drawing_open(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    return accept_drawing(sheaf_doc_open(runtime, path, "Element", SHEAF_OPEN_PARTIAL, error), path, error);
}

sheaf_doc *drawing_recover(sheaf_runtime *runtime, const sheaf_journal_info *journal, sheaf_error **error)
{
    sheaf_open_options options = {.journal = journal->name, .root_class = "Element", .flags = SHEAF_OPEN_PARTIAL};
    return accept_drawing(sheaf_doc_open_with(runtime, &options, error), journal->path, error);
}

bool drawing_save(sheaf_doc *doc, const char *path, sheaf_error **error)
{
    if (!sheaf_doc_save(doc, path, 0, error))
        return false;
    sheaf_publish(sheaf_doc_runtime(doc), DOODLE_STATUS, "Saved.");
    return true;
}

Element *drawing_svg(const sheaf_doc *doc)
{
    const Element *root = sheaf_doc_root(doc);
    for (size_t i = 0; i < root->children.count; i++)
        if (!strchr("#?", root->children.items[i]->name[0]))
            return root->children.items[i];
    return NULL;
}

static Element *find_within(Element *element, const char *id)
{
    Element *found = element->id && strcmp(element->id, id) == 0 ? element : NULL;
    for (size_t i = 0; !found && i < element->children.count; i++)
        found = find_within(element->children.items[i], id);
    return found;
}

/* Through the tree, since the document also holds the elements that a redo would bring back. */
Element *drawing_find(const sheaf_doc *doc, const char *id, sheaf_error **error)
{
    Element *element = find_within(sheaf_doc_root(doc), id);
    if (!element)
        sheaf_fail(error, "no element has the id \"%s\"", id);
    return element;
}
