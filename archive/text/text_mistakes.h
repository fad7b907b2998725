/* Reads a text that has mistakes, piece by piece. A mistake costs the field that it is in, or else the rest of its
 * piece. */
#ifndef ARCHIVE_TEXT_TEXT_MISTAKES_H
#define ARCHIVE_TEXT_TEXT_MISTAKES_H

#include "archive/text/text_read.h"

/* One child of the root, with whatever follows it up to the next. */
typedef struct text_piece {
    const char *bytes;
    size_t size;
    unsigned line;
    bool is_shape;
    bool is_spare;     /* from the other side of a conflict: it counts only if it brings something new */
    bool is_cut_short; /* the text ends in it, which is noted already */
} text_piece;

typedef struct text_mistake {
    unsigned line;
    const char *words; /* "line 5: ...", but a whole sentence for a result */
    enum {
        MISTAKE_PLAIN,
        MISTAKE_CONFLICT,
        MISTAKE_RESULT /* no mistake of its own, but what some have cost an object */
    } kind;
    uint64_t object;        /* its id, or 0 */
    const char *class_name; /* of a result's object */
} text_mistake;

typedef struct text_in_pieces {
    memory_arena arena;
    text_piece head; /* all that comes before the first piece */
    VECTOR(text_piece) pieces;
    VECTOR(text_mistake) mistakes;
    bool is_cut_short;
} text_in_pieces;

/* A failure to allocate is remembered in the arena. */
void text_note_mistake(text_in_pieces *text, text_mistake mistake);

/* Like text_read, but a mistake is only noted. A field that cannot be read is absent, and a reference that leads
 * nowhere is LOST_OBJECT, as the root may be. */
bool text_read_pieces(sheaf_doc *doc, const text_source *source, text_in_pieces *text, sheaf_error **error);

#endif
