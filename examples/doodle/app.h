/* What the files of the program share. Modules do not see it. */
#ifndef DOODLE_APP_H
#define DOODLE_APP_H

#include "doodle.h"

#include <libxml/tree.h>

/* numbers.c */
bool number_read(const char **text, double *number);
void number_write(double number, FILE *out);

/* element.c */
const sheaf_field *geometry_field(const Element *element, size_t index);           /* NULL past the last */
char *class_for_tag(sheaf_runtime *runtime, const char *tag, sheaf_error **error); /* to be freed */
void element_adopt(Element *parent, Element *child, const char *tag);
void element_add_attribute(Element *element, const char *name, const char *text, Element *target);

/* attributes.c: between an attribute's text and an element's fields */
void attribute_read(Element *element, const char *name, const char *value, const sheaf_dictionary *ids);
typedef bool attribute_fn(void *context, const char *name, const char *value);
bool attributes_write(const Element *element, attribute_fn *take, void *context);

/* drawing.c */
sheaf_doc *drawing_open(sheaf_runtime *runtime, const char *path, sheaf_error **error);
sheaf_doc *drawing_recover(sheaf_runtime *runtime, const sheaf_journal_info *journal, sheaf_error **error);
bool drawing_save(sheaf_doc *doc, const char *path, sheaf_error **error);
Element *drawing_svg(const sheaf_doc *doc);
Element *drawing_find(const sheaf_doc *doc, const char *id, sheaf_error **error);

/* svg_parse.c, svg_import.c, svg_export.c and placeholder.c */
xmlDoc *svg_parse(const char *path, sheaf_error **error);
bool svg_import(sheaf_doc *doc, const char *path, sheaf_error **error);
bool svg_export(const sheaf_doc *doc, const char *path, sheaf_error **error);
const Element *placeholder_behind(const Element *element);
xmlNode *placeholder_draw(const Element *element, const Element *placeholder);

/* commands.c, tools.c and editing.c. Each command takes the words that follow its name. */
typedef struct App {
    sheaf_runtime *runtime;
    bool show_maps;
} App;
typedef bool command_fn(const App *app, char **words, sheaf_error **error);
command_fn command_import, command_export, command_watch;
command_fn command_tools, command_add, command_apply, command_area;
command_fn command_edit;
bool are_two_files(const char *in, const char *out, sheaf_error **error);

/* tools.c: edits of an open drawing */
typedef bool action_fn(sheaf_doc *doc, char **words, sheaf_error **error);
action_fn action_add, action_apply;

#endif
