/* What a document needs beside its classes: the files and documents that it links to, and whatever its objects require.
 * Links and requirements are objects of built-in classes, held as in SHEAF_REF(Sampler, sound, sheaf_link). The
 * manifest lists them. One that is not met is a finding, is saved as it is, and never stops a document from opening. */
#ifndef SHEAF_NEEDS_H
#define SHEAF_NEEDS_H

#include <sheaf/types.h>

SHEAF_BEGIN_DECLS

/* ---- Links ---- */

typedef struct sheaf_link sheaf_link;

/* A link to a regular file, which need not exist. A relative `path` starts at the current folder. Each save stores it
 * relative to the document. An address such as "asset://wood" is stored as it is, for the host's `locate`. */
sheaf_link *sheaf_link_to_file(sheaf_doc *doc, const char *path, sheaf_error **error);

enum {
    /* Takes a document without an identity too. The link then holds only while that file stays as it is, or is
     * opened and identified before any other change. */
    SHEAF_LINK_AS_SAVED = 1 << 0
};

/* A link to an object of another document, which must have a path of its own and an identity. */
sheaf_link *sheaf_link_to_object(sheaf_doc *doc, const void *object, unsigned flags, sheaf_error **error);

/* Says where the file, or the object's document, is now. A link to an object still wants the same identity. */
bool sheaf_link_set_path(sheaf_link *link, const char *path, sheaf_error **error);

/* The id of the object that it leads to; 0 for a link to a file. */
uint64_t sheaf_link_object_id(const sheaf_link *link);

/* The absolute path that it leads to, or the one that the host's `locate` gives. It may lie anywhere, and is not looked
 * at. Release it with sheaf_free. */
char *sheaf_link_path(const sheaf_link *link, sheaf_error **error);

/* The object that it leads to. The first use opens its document, with the flags and the filter of the link's own, which
 * then keeps it open. SHEAF_ERROR_NOT_FOUND if the document is another one, or no longer has that object. It counts as
 * writing to the link's document, and opens nothing from inside a hook. */
void *sheaf_link_object(sheaf_link *link, sheaf_error **error);

/* Closes the documents that the links of `doc`, and theirs in turn, have opened, so that the next use reads them again.
 * It does nothing for one of those documents; sheaf_doc_close closes one alone. */
void sheaf_doc_close_linked(sheaf_doc *doc);

/* ---- A document's identity, by which links know it. Every save and copy of the document keeps it. ---- */

/* The text of the preview that has it. A program that builds a document again may set its own, and so promises that
 * each id means the object that it did before. */
#define SHEAF_PREVIEW_IDENTITY "identity"

/* NULL if it has none. It lasts until it is set again. */
const char *sheaf_doc_identity(const sheaf_doc *doc);

/* Gives the document an identity unless it has one. It is then modified, and has to be saved. */
bool sheaf_doc_identify(sheaf_doc *doc, sheaf_error **error);

/* Gives it one that no other has, as for a document that is made from a template. No link leads to it any more. */
bool sheaf_doc_renew_identity(sheaf_doc *doc, sheaf_error **error);

/* ---- Requirements ---- */

typedef struct sheaf_requirement {
    const char *name; /* such as "ladspa:valve" */
    const char *url;  /* where to get it, or NULL; it is only ever shown */
} sheaf_requirement;

/* Copies both texts. */
sheaf_requirement *sheaf_requirement_new(sheaf_doc *doc, const char *name, const char *url, sheaf_error **error);

/* ---- Both, as manifests and reports list them ---- */

typedef enum sheaf_need_kind {
    SHEAF_NEED_FILE,
    SHEAF_NEED_DOCUMENT, /* that links to objects lead into */
    SHEAF_NEED_REQUIREMENT
} sheaf_need_kind;

typedef enum sheaf_need_state {
    SHEAF_NEED_UNCHECKED, /* nobody has looked, may look, or knows of it */
    SHEAF_NEED_MET,
    SHEAF_NEED_UNMET
} sheaf_need_state;

/* "file", "document" or "requirement". */
const char *sheaf_need_kind_name(sheaf_need_kind kind);

/* "unchecked", "met" or "unmet". */
const char *sheaf_need_state_name(sheaf_need_state state);

/* No text is NULL, and any may be a stranger's: see sheaf_printable. Later versions may append members. */
typedef struct sheaf_need {
    sheaf_need_kind kind;
    sheaf_need_state state;
    const char *name;       /* a link's path as the document has it, or a requirement's name */
    const char *url;        /* of a requirement */
    const char *identity;   /* of a document */
    uint64_t object;        /* the id of an object in it, where that is asked for; otherwise 0 */
    const char *class_name; /* of that object */
    const char *class_was;  /* the earlier names of that class, as in `.was` */
    const char *path;       /* where a link leads, absolute; "" if that is not known */
    const char *reason;     /* why it is not met, or not checked */
} sheaf_need;

/* Each different need once, all unchecked. NULL past the last. */
const sheaf_need *sheaf_manifest_need_at(const sheaf_manifest *manifest, size_t index);

/* The same for a report. Opening asks about requirements and sees whether linked files are there, but reads none. After
 * sheaf_catalog_check and sheaf_doc_check all are unchecked, and the latter lists each object that is linked to. */
const sheaf_need *sheaf_report_need_at(const sheaf_report *report, size_t index);

/* Checks the needs of such a report, once, and adds a finding for each that is not known to be met. It asks the host's
 * `locate` and `answer`, and runs no module. It touches only what lies, symbolic links resolved, in the folder that
 * holds `document` or in one of `folders`, which end in a NULL. Both may be NULL. */
bool sheaf_report_examine_needs(sheaf_report *report, sheaf_runtime *runtime, const char *document,
                                const char *const *folders, sheaf_error **error);

/* ---- What hosts and modules answer ---- */

/* Where the host sends a link. With both pointers left NULL, it leads where it says. */
typedef struct sheaf_link_place {
    const char *path;   /* which must last until Sheaf returns, or asks again */
    sheaf_doc *doc;     /* for a link to an object: a document that the host has open, and keeps */
    bool is_for_report; /* Sheaf sets it: nobody is following the link, so open nothing and ask no user */
} sheaf_link_place;

/* Asked whenever a link is followed or checked. Returning false, with an error, makes it a broken one. */
typedef bool sheaf_locate_fn(void *context, const sheaf_need *link, sheaf_link_place *place, sheaf_error **error);

/* Gives SHEAF_NEED_UNCHECKED for a requirement that it knows nothing of. With SHEAF_NEED_UNMET it may store why. */
typedef sheaf_need_state sheaf_answer_fn(void *context, const sheaf_need *requirement, sheaf_error **reason);

/* The same as a protocol. Opening asks each class of the document that implements it. */
typedef struct sheaf_answerer {
    sheaf_need_state (*answer)(const sheaf_need *requirement, sheaf_error **reason);
} sheaf_answerer;

SHEAF_END_DECLS

#endif
