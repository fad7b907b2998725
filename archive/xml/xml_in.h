/* Streams an XML file, and tells a grammar of its elements and their text. */
#ifndef ARCHIVE_XML_XML_IN_H
#define ARCHIVE_XML_XML_IN_H

#include "archive/xml/tokens/xml_tokens.h"
#include "base/buffer.h"
#include "base/progress.h"

#include <locale.h>

typedef struct xml_in xml_in;

/* A function that fails leaves its cause in `in->error`, and then none is called again. */
typedef struct xml_grammar {
    const char *root;
    bool (*open)(xml_in *in, const char *name); /* an attribute that it does not ask for is an error */
    bool (*text)(xml_in *in, const char *text, size_t size);
    bool (*close)(xml_in *in);

    /* May be NULL. After one of the last three has failed, it may take the error away, and then the reading goes on. */
    void (*forgive)(xml_in *in);
} xml_grammar;

/* A reader embeds this as its first member, and sets `grammar`, `allocator` and `source`. */
struct xml_in {
    const xml_grammar *grammar;
    const sheaf_allocator *allocator;
    xml_source source;
    const progress_reporter *reporter; /* may be NULL */
    bool may_use_thread;               /* the grammar is told on the calling thread all the same */

    sheaf_error *error;
    unsigned passes;   /* so far. Within one, a name stays where it is. */
    unsigned format;   /* as the root gives it */
    locale_t c_locale; /* for numbers */
    unsigned line;     /* where the current tag or text starts */
    unsigned depth;    /* of the element that is opened or closed, or that holds the text; the root's is 1 */
    struct xml_parser *parser;
};

/* Checks the root's name and format. On failure `in->error` is the caller's. May be called for another pass. */
bool xml_parse(xml_in *in);

/* Both store an error at `in->line`. That of xml_fail is SHEAF_ERROR_DAMAGED. */
#define xml_fail(in, ...) xml_fail_as(in, SHEAF_ERROR_DAMAGED, __VA_ARGS__)
bool xml_fail_as(xml_in *in, sheaf_code code, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* For where no text belongs: fails unless it is blank. */
bool xml_no_text(xml_in *in, const char *text, size_t size);

/* ---- While an element is being opened. Ask for all that is wanted, then look at `in->error` once. ---- */

const char *xml_attribute(xml_in *in, const char *name, const char *otherwise); /* lasts for this element */
const char *xml_required(xml_in *in, const char *name);                         /* never NULL */
uint64_t xml_positive(xml_in *in, const char *name, uint64_t most);             /* 0 if absent */
uint64_t xml_required_positive(xml_in *in, const char *name, uint64_t most);
bool xml_flag(xml_in *in, const char *name);
bool xml_has_more_attributes(const xml_in *in); /* than were asked for so far */

bool xml_unexpected(xml_in *in);   /* fails, naming the element */
bool xml_skip(xml_in *in);         /* the grammar is told no more of it, not even its closing */
bool xml_expect_empty(xml_in *in); /* the same for one that may hold only blanks, and the attributes asked for */

/* For `forgive`: the same for the open element at that depth. */
void xml_skip_from(xml_in *in, unsigned depth);

#endif
