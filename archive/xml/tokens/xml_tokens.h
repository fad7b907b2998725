/* An XML file as a run of tokens. */
#ifndef ARCHIVE_XML_TOKENS_XML_TOKENS_H
#define ARCHIVE_XML_TOKENS_XML_TOKENS_H

#include "base/blob.h"

#define XML_CONFLICT "a conflict marker from a merge; keep one side, and delete the markers"

enum {
    XML_MAX_ATTRIBUTES = 64 /* a token leaves out any more */
};

typedef struct xml_source {
    const char *bytes;
    shared_blob *blob; /* read instead of `bytes`, unless it is NULL */
    uint64_t size;
    unsigned piece_line; /* if it is only one child of the root, the line that it starts on; otherwise 0 */
} xml_source;

/* As SAX2 passes it. */
typedef struct xml_given_attribute {
    const char *name, *prefix, *space, *value, *end;
} xml_given_attribute;

typedef enum xml_token_kind {
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_TEXT,      /* not the blanks after a closing tag, since no element of Sheaf's has both text and children */
    TOKEN_DOCTYPE,   /* `name` is that of the root, or NULL */
    TOKEN_READING,   /* `size` more bytes of the source are about to be read */
    TOKEN_MALFORMED, /* `text` says how, and only TOKEN_END follows */
    TOKEN_TOO_LARGE, /* the same, for a limit */
    TOKEN_END        /* always comes */
} xml_token_kind;

/* Names and namespaces last until TOKEN_END has been taken, and the rest only while the token is. */
typedef struct xml_token {
    xml_token_kind kind;
    unsigned line; /* where it starts; 0 for one that is not in the file */
    size_t size;   /* of `text`, or the number of attributes */
    const char *text;
    const char *name, *space;
    const xml_given_attribute *attributes;
} xml_token;

typedef struct token_sink {
    bool (*take)(void *context, const xml_token *token); /* after it has returned false, it gets only TOKEN_END */
    void *context;
} token_sink;

/* Call it first, on a thread of the host's: libxml2 takes the one that starts it for the main thread. */
void xml_tokenizer_start(void);

/* Fails only if the source cannot be read, or memory runs out. */
bool xml_tokenize(const xml_source *source, token_sink out, const sheaf_allocator *allocator, sheaf_error **error);

#endif
