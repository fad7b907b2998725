/* Merging two documents that were edited apart, by objects and fields. It needs no module. */
#ifndef SHEAF_MERGE_H
#define SHEAF_MERGE_H

#include <sheaf/shape.h>

SHEAF_BEGIN_DECLS

enum {
    SHEAF_MERGE_THEIRS_WIN = 1 << 0 /* in conflicts; otherwise ours do */
};

typedef enum sheaf_conflict_kind {
    SHEAF_CONFLICT_VALUE,       /* a field or a dictionary's entry cannot have both sides' changes */
    SHEAF_CONFLICT_VERSION,     /* a migration lies between the sides, or between them and the base */
    SHEAF_CONFLICT_CLASS,       /* the object has two classes or ancestries, and a change or a reference needs each */
    SHEAF_CONFLICT_DELETED,     /* one side deleted it, and the other edited it */
    SHEAF_CONFLICT_REFERRED,    /* one side deleted it, and the other refers to it */
    SHEAF_CONFLICT_OWNERS,      /* each side gave it another owner */
    SHEAF_CONFLICT_UNREACHABLE, /* both sides reach it, and their changes together would not */
    SHEAF_CONFLICT_ROOT,        /* the sides have different roots */
    SHEAF_CONFLICT_CONTENT,     /* an attachment's bytes */
    SHEAF_CONFLICT_PREVIEW,     /* one of the preview's texts */
    SHEAF_CONFLICT_FILE         /* an entry that another tool put into the container */
} sheaf_conflict_kind;

/* "value", "version", "class", "deleted", "referred", "owners", "unreachable", "root", "content", "preview" or "file".
 * Otherwise "". */
const char *sheaf_conflict_kind_name(sheaf_conflict_kind kind);

/* What one of the three documents has. Each member is NULL where it has no such thing. */
typedef struct sheaf_conflict_side {
    const void *object;       /* in that document; for a conflict of roots, its root */
    const sheaf_field *field; /* of that object's shape */
    const void *holder;       /* an object that refers to it there: the one with the new reference, or else its owner */
    const char *text;         /* a preview's text; the size and hash of bytes; or the key, if its dictionary has it */
} sheaf_conflict_side;

/* Later versions may append members. Its names may be a stranger's: see sheaf_printable. */
typedef struct sheaf_conflict {
    sheaf_conflict_kind kind;
    uint64_t id;            /* of the object; 0 for the root, a preview or a file */
    const char *class_name; /* "" likewise */
    const char *name;       /* of the field, the dictionary's key, the preview's text or the file; or NULL */
    const char *reason;     /* such as "theirs deleted it, and ours edited it" */
    sheaf_conflict_side base, ours, theirs;
    bool theirs_won;       /* otherwise ours did */
    bool modules_may_help; /* the three were stored in different terms, which opening with the modules makes alike */
} sheaf_conflict;

typedef struct sheaf_conflicts sheaf_conflicts;

/* A new document with the changes that `ours` and `theirs` each have over `base`, which is NULL if they have no common
 * past. It is sound also if there are conflicts, which `*conflicts` then lists; that is NULL only after a failure.
 *
 * The three count as a save would write them, and are not changed. So no will_save hook runs: save, commit or take a
 * snapshot first if fields wait for one. Those that were opened with their modules are migrated, and merge across
 * versions. The result is opened as `ours` was, with placeholders for what it cannot have, and has the same own path.
 */
sheaf_doc *sheaf_doc_merge(const sheaf_doc *base, const sheaf_doc *ours, const sheaf_doc *theirs, unsigned flags,
                           sheaf_conflicts **conflicts, sheaf_error **error);

/* How many there are; 0 after a clean merge. */
size_t sheaf_conflicts_count(const sheaf_conflicts *conflicts);

/* One of them, in the order of ids, or NULL past the last. Its sides point into the three documents. */
const sheaf_conflict *sheaf_conflicts_at(const sheaf_conflicts *conflicts, size_t index);

/* Frees the list. Takes NULL. */
void sheaf_conflicts_free(sheaf_conflicts *conflicts);

SHEAF_END_DECLS

#endif
