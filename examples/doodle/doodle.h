/* What Doodle gives to the authors of modules. */
#ifndef DOODLE_H
#define DOODLE_H

#include <sheaf/module.h>

#include <stdio.h>

/* ---- Classes ---- */

typedef struct Element Element;

/* An attribute's value is `text` followed by the id of `target`, if there is one, and goes on in the next
 * Attribute if that has the same name. So "fill:url(#sky);opacity:1" is two, of which the first refers to sky. */
typedef struct Attribute {
    const char *name, *text;
    Element *target;
} Attribute;

/* Any element of an SVG file. A subclass claims those that its `.tags` name. Each of its fields that is a double,
 * or a list of them, holds the attribute of the same name, and is NaN or empty where that is absent or is not
 * just numbers. */
struct Element {
    const char *name; /* with its prefix; or "#document", "#comment", or "?" and the target of an instruction */
    const char *id;
    SHEAF_ARRAY(Attribute) attributes; /* all that no field holds */
    SHEAF_ARRAY(Element *) children;
    const char *text, *tail; /* the characters before its first child, and those after its end */
};

typedef struct Box {
    double x, y, width, height;
} Box;

/* An element that takes up room. Doodle owns this class, so the box is there even when a subclass's module is not. */
typedef struct Figure {
    Element element;
    Box box; /* as of the last save that had the module; empty if it is not known */
} Figure;

SHEAF_SHARED(Element, .from = "example.org/Doodle", .layout = 1);
SHEAF_SHARED(Figure, .from = "example.org/Doodle", .layout = 1);

/* ---- Protocols ---- */

/* For a Figure. */
typedef struct Bounded {
    Box (*bounds)(const void *self);
} Bounded;

/* For an element with one attribute in a language of its own. */
typedef struct Notation {
    const char *attribute;
    bool (*read)(void *self, const char *text); /* false leaves the attribute as text */
    void (*write)(const void *self, FILE *out); /* writing nothing leaves it out */
} Notation;

/* For the principal class of a module that is one tool. */
typedef struct Tool {
    bool (*apply)(void *self, Element *svg, Element *selected, sheaf_error **error);
} Tool;

/* For the principal class of a module that offers several kinds of figure. */
typedef struct Palette {
    Element *(*draw)(void *self, sheaf_doc *doc, const char *class_name, Box box, sheaf_error **error);
} Palette;

SHEAF_SHARED(Bounded, .from = "example.org/Doodle", .layout = 1);
SHEAF_SHARED(Notation, .from = "example.org/Doodle", .layout = 1);
SHEAF_SHARED(Tool, .from = "example.org/Doodle", .layout = 1);
SHEAF_SHARED(Palette, .from = "example.org/Doodle", .layout = 1);

/* ---- Tables ---- */

#define DOODLE_SPACES " \t\r\n"

/* For every module: numbers as SVG spells them, whatever the locale. */
typedef struct Numbers {
    bool (*read)(const char **text, double *number); /* moves past it, and past the spaces around it */
    void (*write)(double number, FILE *out);
} Numbers;

/* Only for the modules that come with Doodle. */
typedef struct Editing {
    Element *(*append)(Element *parent, const char *tag, sheaf_error **error);
    void (*add_attribute)(Element *element, const char *name, const char *text, Element *target);
} Editing;

SHEAF_SHARED(Numbers, .from = "example.org/Doodle", .layout = 1);
SHEAF_SHARED(Editing, .from = "example.org/Doodle", .layout = 1);

/* ---- Channels ---- */

#define DOODLE_STATUS "doodle.status" /* each event is a line of text for the user */

#endif
