/* Reports: how each class of a document fares here, as data for programs and as words for people.
 *
 * Reports and findings own their texts and belong to no runtime or thread. No text is NULL. Those in the structs
 * may come from a document: see sheaf_printable. Later versions may append members to the structs. */
#ifndef SHEAF_REPORT_H
#define SHEAF_REPORT_H

#include <sheaf/types.h>

SHEAF_BEGIN_DECLS

typedef enum sheaf_status {
    SHEAF_STATUS_OK,
    SHEAF_STATUS_MOVED,        /* another module has it now, and serves; all that follow are holes */
    SHEAF_STATUS_CONFLICT,     /* the user has to pick a module */
    SHEAF_STATUS_MISSING,      /* nobody has it */
    SHEAF_STATUS_TOO_OLD,      /* the installed class is older than the document's */
    SHEAF_STATUS_INCOMPATIBLE, /* a field's type or value cannot be converted */
    SHEAF_STATUS_UNLOADABLE,   /* its module was found, and cannot be loaded */
    SHEAF_STATUS_FORBIDDEN,    /* the host's policy rules it out */
    SHEAF_STATUS_FAILED        /* one of its hooks refused */
} sheaf_status;

/* "ok", "moved", "conflict", "missing", "too-old", "incompatible", "unloadable", "forbidden" or "failed". */
const char *sheaf_status_name(sheaf_status status);

/* What the user should know of a class that serves. Those of a hole are about the ancestor that serves its
 * placeholders. */
enum {
    SHEAF_NOTICE_UPGRADES = 1 << 0,      /* once saved, it no longer opens with the module that it was saved with */
    SHEAF_NOTICE_OLDER_MODULE = 1 << 1,  /* an installed module is older than the one that it was saved with */
    SHEAF_NOTICE_CARRIES = 1 << 2,       /* it has fields that are kept, and that the installed class does not know */
    SHEAF_NOTICE_KEPT_LIST = 1 << 3,     /* a list was edited without some of its members, and is also kept as it was */
    SHEAF_NOTICE_PRESUMED_HEIR = 1 << 4, /* another module of its vendor serves, and is not written into the document */
    SHEAF_NOTICE_OBSOLETE = 1 << 5,      /* its module no longer has it, and only a migration needs its objects */
    SHEAF_NOTICE_OTHER_LIBRARY = 1 << 6  /* a module gets another's library in place of its own, or depends on that */
};

/* Of one of those: "upgrades", "older-module", "carries", "kept-list", "presumed-heir", "obsolete" or
 * "other-library". Otherwise "". */
const char *sheaf_notice_name(unsigned notice);

/* An installed module. The members of this type in other structs keep these four texts for good: what is appended
 * will be reached through the functions that end in `_at`. */
typedef struct sheaf_report_module {
    const char *module, *version, *vendor;
    const char *path; /* "" for the host and what is linked into it */
} sheaf_report_module;

typedef struct sheaf_report_class {
    const char *name;
    uint64_t count; /* of its objects */
    sheaf_status status;
    const char *module, *version, *vendor, *url; /* as the document recorded them */
    const char *reason;                          /* for the status; "" if there is nothing to add */
    const char *needs;                           /* "vendor/Module" whose installing or updating would help, or "" */
    const char *found_name;                      /* the installed class that answers to it, or "" */
    sheaf_report_module found;             /* its module, or the recorded release if that lacks it; or empty texts */
    const sheaf_report_module *candidates; /* those to pick from in a conflict */
    size_t candidate_count;
    unsigned notices;                /* SHEAF_NOTICE_ */
    const char *carried;             /* the fields of SHEAF_NOTICE_CARRIES, as "fillet points.colour" */
    const char *kept_lists;          /* those of SHEAF_NOTICE_KEPT_LIST, as "points~1" */
    const char *const *notice_texts; /* for sheaf_report_notice_text */
    const char *cure;                /* for sheaf_report_advice */
} sheaf_report_class;

/* Whether it has no hole. */
bool sheaf_report_ok(const sheaf_report *report);

/* The name of the document that it is about, or "". */
const char *sheaf_report_document(const sheaf_report *report);

/* It has one class for each shape of the manifest. */
size_t sheaf_report_class_count(const sheaf_report *report);

/* The classes, in the manifest's order. NULL past the last. */
const sheaf_report_class *sheaf_report_class_at(const sheaf_report *report, size_t index);

/* One of the modules to pick from in a conflict. NULL past the last. */
const sheaf_report_module *sheaf_report_candidate_at(const sheaf_report_class *entry, size_t index);

/* One of the entry's notices as a sentence that can stand alone. NULL if it does not have that notice. */
const char *sheaf_report_notice_text(const sheaf_report_class *entry, unsigned notice);

/* What to do about a hole, as in sheaf_report_text; "" if there is no advice. Release it with sheaf_free. NULL if
 * memory runs out. */
char *sheaf_report_advice(const sheaf_report_class *entry);

/* How many files opening loads, or would load. */
size_t sheaf_report_load_count(const sheaf_report *report);

/* Those files, in the order of loading. NULL past the last. */
const sheaf_report_module *sheaf_report_load_at(const sheaf_report *report, size_t index);

/* What happened and what to do next, safe for a terminal and without a final newline. Release it with sheaf_free.
 * NULL if memory runs out. */
char *sheaf_report_text(const sheaf_report *report);

/* Not for a report that an error or a document owns. It may be NULL. */
void sheaf_report_free(sheaf_report *report);

/* The report behind a SHEAF_ERROR_UNRESOLVED, or NULL. It lives as long as the error. */
const sheaf_report *sheaf_error_report(const sheaf_error *error);

/* ---- Findings: what is wrong among modules, between two versions of one, or with a document's files ---- */

typedef struct sheaf_findings sheaf_findings;

typedef enum sheaf_finding_kind {
    SHEAF_FINDING_CLASS_CLASH,     /* several modules claim a class name */
    SHEAF_FINDING_EXPORT_CLASH,    /* several export a table */
    SHEAF_FINDING_IMPORT,          /* nothing satisfies an import */
    SHEAF_FINDING_UNLOADABLE,      /* a module or a class cannot be loaded for another cause */
    SHEAF_FINDING_BREAKS,          /* documents or modules that worked no longer will */
    SHEAF_FINDING_CAUTION,         /* they will, but perhaps not all or not as before; or an attachment was replaced */
    SHEAF_FINDING_ABSENT,          /* an attachment's bytes are not there, or a stub is in their place */
    SHEAF_FINDING_DAMAGED,         /* the bytes of an attachment or a carried file are not what was saved */
    SHEAF_FINDING_UNREADABLE,      /* the system cannot read them */
    SHEAF_FINDING_LEFT_OUT,        /* a save did not write another tool's file or folder */
    SHEAF_FINDING_LOST,            /* recovery did not get something back */
    SHEAF_FINDING_IN_USE,          /* the document is being edited elsewhere, with a journal */
    SHEAF_FINDING_RECOVERABLE,     /* a journal has unsaved work on it; the subject is the journal's name */
    SHEAF_FINDING_EXTENSION_CLASH, /* several modules give one class the same protocol */
    SHEAF_FINDING_LIBRARY_CLASH,   /* modules need different libraries of one name, of which a process can have one */
    SHEAF_FINDING_BROKEN_LINK,     /* a link does not lead to its file or object; the subject is its path */
    SHEAF_FINDING_UNMET            /* what an object requires is not there; the subject is its name */
} sheaf_finding_kind;

/* "class-clash", "export-clash", "import", "unloadable", "breaks", "caution", "absent", "damaged", "unreadable",
 * "left-out", "lost", "in-use", "recoverable", "extension-clash", "library-clash", "broken-link" or "unmet". */
const char *sheaf_finding_kind_name(sheaf_finding_kind kind);

typedef struct sheaf_finding {
    sheaf_finding_kind kind;
    const char *subject;                /* the name of a class, table, module, attachment or file */
    const char *message;                /* one whole line, safe for a terminal */
    const sheaf_report_module *modules; /* those concerned */
    size_t module_count;
    bool lacks_hook; /* a class's version is raised and a field's type changed, and it has no migrate hook */
    uint64_t object; /* the id of the object concerned, or 0 */
} sheaf_finding;

/* 0 if nothing is wrong. */
size_t sheaf_findings_count(const sheaf_findings *findings);

/* A finding, which lasts as long as `findings`. NULL past the last. */
const sheaf_finding *sheaf_findings_at(const sheaf_findings *findings, size_t index);

/* One of the modules that a finding concerns. NULL past the last. */
const sheaf_report_module *sheaf_finding_module_at(const sheaf_finding *finding, size_t index);

/* What is known to be wrong with the document's attachments and needs, and what journals tell of it. They last as long
 * as the report, and are never holes. */
const sheaf_findings *sheaf_report_findings(const sheaf_report *report);

/* Frees them all, unless something else owns them. It may be NULL. */
void sheaf_findings_free(sheaf_findings *findings);

SHEAF_END_DECLS

#endif
