// A module in C++17 that uses every macro, and throws from its hooks.
#include "tests/loader/kit.h"

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace
{

enum class Ink : unsigned char {
    black,
    red
};

struct Point {
    float x, y;
};

struct Witness {
    Witness()
    {
        mark("Witness", "made");
    }
    ~Witness()
    {
        mark("Witness", "gone");
    }
};

struct Note {
    Part part;
    const char *saved;
    Ink ink;
    double matrix[2][2];
    Point origin;
    SHEAF_ARRAY(Point) outline;
    SHEAF_ARRAY(int) marks;
    Note *reply;
    SHEAF_ARRAY(Part *) mentions;
    std::string text = "a text too long to be kept inside the string";
    Witness witness;
};

struct Greeting {
    int (*length)();
};

const Sums *sums;

void throw_if_asked(const std::string &place)
{
    const char *asked = std::getenv("THROW_IN");
    if (asked && place == asked)
        throw std::runtime_error("trouble in " + place);
}

bool init(void *self, sheaf_error **)
{
    throw_if_asked("init");
    auto *note = static_cast<Note *>(self);
    return SHEAF_APPEND(sheaf_doc_of(self), note->outline, Point{1, 2}) &&
           SHEAF_RESIZE(sheaf_doc_of(self), note->marks, 2) && SHEAF_INSERT(sheaf_doc_of(self), note->marks, 0, 7) &&
           SHEAF_REMOVE(sheaf_doc_of(self), note->marks, 1);
}

bool did_open(void *self, sheaf_error **)
{
    Note *note = SHEAF_CAST(self, Note);
    note->text = std::string(note->saved ? note->saved : "") + "!";
    return true;
}

bool will_save(void *self, sheaf_error **)
{
    auto *note = static_cast<Note *>(self);
    if (note->part.mass < 0)
        throw note->part.mass;
    note->saved = sheaf_strdup(sheaf_doc_of(self), note->text.c_str());
    return true;
}

int power(const void *self)
{
    return SHEAF_AS(self, Greeting)->length() +
           sums->sum(static_cast<int>(static_cast<const Note *>(self)->text.size()));
}

bool did_load(sheaf_module *, sheaf_error **)
{
    throw_if_asked("did_load");
    return true;
}

void will_unload(sheaf_module *)
{
    throw_if_asked("will_unload");
}

int run(sheaf_module *, int, char **)
{
    throw std::logic_error("nothing to do");
}

int thousand()
{
    return 1000;
}

const Greeting greeting = {thousand};

} // namespace

SHEAF_MODULE(Notes, .version = "1.0.0", .vendor = "example.org", .did_load = did_load, .will_unload = will_unload,
             .run = run);
SHEAF_STRUCT(Point);
SHEAF_FIELD(Point, x);
SHEAF_FIELD(Point, y);
SHEAF_CLASS(Note, .super = "Part", .init = init, .did_open = did_open, .will_save = will_save);
SHEAF_FIELD(Note, saved, .was = "words");
SHEAF_FIELD(Note, ink);
SHEAF_FIELD(Note, matrix);
SHEAF_VALUE(Note, origin, Point);
SHEAF_VALUES(Note, outline, Point);
SHEAF_LIST(Note, marks);
SHEAF_REF(Note, reply, Note, .weak = true);
SHEAF_REFS(Note, mentions, Part);
SHEAF_IMPLEMENTS(Note, Powered, .power = power);
SHEAF_EXTENDS(Part, Greeting, .length = thousand);
SHEAF_EXPORT(Greeting, greeting, .version = "1.0.0");
SHEAF_IMPORT(Sums, sums);
