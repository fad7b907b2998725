/* doodle tools, add, apply and area: the modules that act on a drawing. */
#include "app.h"
#include "plugins/geometry.h"

#include <stdlib.h>
#include <string.h>

/* ---- The menu, which is built without loading any code ---- */

static void print_item(int indent, const char *name, const char *title)
{
    char *safe_name = sheaf_printable(name), *safe_title = sheaf_printable(title);
    if (safe_name && safe_title)
        printf("%*s%-*s %s\n", indent, "", 14 - indent, safe_name, safe_title);
    free(safe_name);
    free(safe_title);
}

/* A package may have its titles, and a line of help, in the user's language. A bare module has neither. */
static void print_module(const sheaf_module_info *module)
{
    sheaf_strings *titles = sheaf_strings_read(module, "titles", NULL, NULL);
    print_item(2, module->name, titles ? sheaf_strings_get(titles, module->title) : module->title);
    for (size_t i = 0; i < module->class_count; i++) {
        const sheaf_class_info *item = module->classes[i];
        if (item->title[0])
            print_item(4, item->name, titles ? sheaf_strings_get(titles, item->title) : item->title);
    }
    sheaf_strings_free(titles);

    char *path = sheaf_resource_path(module, "help", "txt", NULL, NULL);
    FILE *help = path ? fopen(path, "r") : NULL;
    for (char line[256]; help && fgets(line, sizeof line, help);) {
        line[strcspn(line, "\r\n")] = '\0';
        print_item(4, "", line);
    }
    if (help)
        fclose(help);
    free(path);
}

static bool print_menu(sheaf_catalog *catalog, const char *heading, sheaf_class_filter filter, sheaf_error **error)
{
    const sheaf_class_info **found = sheaf_catalog_classes(catalog, &filter, error);
    if (!found)
        return false;
    puts(heading);
    for (size_t i = 0; found[i]; i++)
        print_module(found[i]->module);
    free(found);
    return true;
}

bool command_tools(const App *app, char **words, sheaf_error **error)
{
    (void)words;
    sheaf_catalog *catalog = sheaf_runtime_catalog(app->runtime, error);
    bool ok = catalog && print_menu(catalog, "Palettes", (sheaf_class_filter){.implements = "Palette"}, error) &&
              print_menu(catalog, "Tools", (sheaf_class_filter){.implements = "Tool", .kind = "tool"}, error);
    sheaf_catalog_unref(catalog);
    return ok;
}

/* ---- Editing through a module's principal object ---- */

typedef bool edit_fn(sheaf_doc *doc, void *principal, char **words, sheaf_error **error);

/* The words are a module, and what the edit takes. */
static bool edit_with_module(sheaf_doc *doc, char **words, edit_fn *edit, sheaf_error **error)
{
    sheaf_runtime *runtime = sheaf_doc_runtime(doc);
    sheaf_module *module = sheaf_runtime_load(runtime, words[0], error);
    void *principal = module ? sheaf_module_principal(module, error) : NULL;
    bool ok = principal && edit(doc, principal, words + 1, error);

    /* A tool's code goes now. A palette's stays, since the document holds objects of its classes. */
    sheaf_module_release(module);
    sheaf_runtime_unload_unused(runtime, NULL);
    return ok;
}

static bool read_word(const char *word, double *number, sheaf_error **error)
{
    const char *rest = word;
    return (number_read(&rest, number) && !*rest) || sheaf_fail(error, "\"%s\" is no number such as 1.5", word);
}

static bool add_figure(sheaf_doc *doc, void *principal, char **words, sheaf_error **error)
{
    const Palette *palette = SHEAF_AS(principal, Palette);
    if (!palette)
        return sheaf_fail(error, "that module is no palette; see doodle tools");
    Box box;
    bool has_box = read_word(words[1], &box.x, error) && read_word(words[2], &box.y, error) &&
                   read_word(words[3], &box.width, error) && read_word(words[4], &box.height, error);
    Element *figure = has_box ? palette->draw(principal, doc, words[0], box, error) : NULL;
    if (figure)
        element_adopt(drawing_svg(doc), figure, figure->name);
    return figure != NULL;
}

static bool apply_tool(sheaf_doc *doc, void *principal, char **words, sheaf_error **error)
{
    const Tool *tool = SHEAF_AS(principal, Tool);
    if (!tool)
        return sheaf_fail(error, "that module is no tool; see doodle tools");
    Element *selected = drawing_find(doc, words[0], error);
    return selected && tool->apply(principal, drawing_svg(doc), selected, error);
}

bool action_add(sheaf_doc *doc, char **words, sheaf_error **error)
{
    return edit_with_module(doc, words, add_figure, error);
}

bool action_apply(sheaf_doc *doc, char **words, sheaf_error **error)
{
    return edit_with_module(doc, words, apply_tool, error);
}

/* The words are a drawing, and those of the action. */
static bool act_on_file(const App *app, char **words, action_fn *action, sheaf_error **error)
{
    sheaf_doc *doc = drawing_open(app->runtime, words[0], error);
    bool ok = doc && action(doc, words + 1, error) && drawing_save(doc, words[0], error);
    sheaf_doc_close(doc);
    return ok;
}

bool command_add(const App *app, char **words, sheaf_error **error)
{
    return act_on_file(app, words, action_add, error);
}

bool command_apply(const App *app, char **words, sheaf_error **error)
{
    return act_on_file(app, words, action_apply, error);
}

/* ---- A protocol that one module adds to the classes of another ---- */

bool command_area(const App *app, char **words, sheaf_error **error)
{
    /* Importing a table from Geometry is what lets Doodle see that module's additions. */
    const sheaf_import geometry = {SHEAF_TABLE(Geometry), .version = "1.0.0"};
    sheaf_doc *doc = drawing_open(app->runtime, words[0], error);
    const Element *element = doc ? drawing_find(doc, words[1], error) : NULL;
    bool ok = element && sheaf_runtime_import(app->runtime, &geometry, NULL, error);
    const Measured *measured = ok ? SHEAF_AS(element, Measured) : NULL;
    double area = measured ? measured->area(element) : -1;
    if (area >= 0) {
        number_write(area, stdout);
        putchar('\n');
    } else if (ok) {
        ok = sheaf_fail(error, "only a rectangle, a circle or an ellipse whose size is plain numbers has an area");
    }
    sheaf_doc_close(doc);
    return ok;
}
