/* The structs of the classes that every runtime has. Their functions are on the object floor. */
#ifndef CATALOG_BUILTIN_MODULE_H
#define CATALOG_BUILTIN_MODULE_H

#include "base/digest.h"
#include "base/hash_map.h"

#include <sheaf/abi.h>
#include <sheaf/builtin.h>
#include <sheaf/needs.h>

typedef struct dictionary_entry {
    const char *key;
    void *value;
} dictionary_entry;

struct sheaf_dictionary {
    SHEAF_ARRAY(dictionary_entry) entries;
    hash_map index; /* from the hash of a key to its position, plus one */
    bool has_twins; /* a file may hold a key twice; the first hides the others */
};

/* What a document records of an attachment's bytes. */
typedef struct attachment_checksum {
    bool is_known;    /* the size and the hash; format 1 has neither */
    bool was_damaged; /* so the bytes that are there count only if they match */
    uint64_t size;
    content_digest hash;
} attachment_checksum;

typedef enum attachment_state {
    ATTACHMENT_WHOLE,     /* as far as is known */
    ATTACHMENT_DIFFERENT, /* not the recorded bytes, as when a file is replaced by hand; they are read as they are */
    ATTACHMENT_STUB,      /* Git LFS has left a pointer in their place */
    ATTACHMENT_DAMAGED,
    ATTACHMENT_ABSENT, /* this and the next have no bytes to save */
    ATTACHMENT_UNREADABLE
} attachment_state;

typedef struct attached_bytes {
    shared_blob *content; /* one reference; NULL reads as empty */
    attachment_checksum checksum;
    attachment_state state;
    int read_errno; /* why they are ATTACHMENT_UNREADABLE */
} attached_bytes;

struct sheaf_attachment {
    const char *name;
    attached_bytes bytes;
    uint64_t shares_with; /* in the file being read or written, the id of the attachment whose entry serves; or 0 */
};

struct sheaf_link {
    const char *path; /* if it is relative, to doc_link_folder */

    /* "ID CLASS,FORMER,NAMES IDENTITY" of an object and its document, or NULL for a file. It is one field, so that no
     * merge can pair one side's id with the other's document. */
    const char *target;
};

/* The module that declares them. */
const sheaf_entry *builtin_entry(void);

/* The same name in static memory, or NULL if no built-in class has it. */
const char *builtin_class_named(const char *name);

#endif
