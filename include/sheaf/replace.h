/* Turning the objects of one class into another's, or removing them: the cure for a retired plug-in. It works on
 * placeholders, so the old class need not be installed. */
#ifndef SHEAF_REPLACE_H
#define SHEAF_REPLACE_H

#include <sheaf/document.h>
#include <sheaf/report.h>

SHEAF_BEGIN_DECLS

/* It needs `from`, `objects` or both. A field is named as in sheaf_get, without indices: "radius", "points.x",
 * "Part::name". The name of a struct covers its members. */
typedef struct sheaf_replacement {
    const char *from; /* the class as it is saved, without its subclasses: "Class", "Module/Class" or with a vendor */
    void *const *objects; /* if not NULL, only these */
    size_t count;
    const char *to;      /* a class as sheaf_new takes it; NULL removes the objects, as sheaf_detach does */
    const char *renamed; /* fields that have another name in `to`, as "old=new old=new"; may be NULL */
    const char *dropped; /* fields whose values are to be lost, with spaces between; may be NULL */
} sheaf_replacement;

/* sheaf_replace, given the module that calls it and the size of the struct. */
sheaf_findings *sheaf_replace_for(const sheaf_entry *caller, sheaf_doc *doc, const sheaf_replacement *replacements,
                                  size_t count, size_t replacement_size, sheaf_moved_fn *moved, void *context,
                                  sheaf_error **error);

/* Makes all the replacements at once. Each new object has the old one's id and user data, and the values of its fields
 * by their names. It gets init and did_open, and no migrate hook runs. References, registered roots and states follow,
 * and the holders get did_open. `moved`, which may be NULL, hears of each object, with NULL for one that was removed.
 *
 * It fails with SHEAF_ERROR_TYPE if a field has no counterpart and is not `dropped`, if a value would change, or if a
 * reference would be of the wrong class. Nothing changes then, nor on any other failure before the holders' did_open.
 *
 * To a history, removing is an edit like any other. Replacing commits first and ends undo, as a migration does.
 *
 * The findings, for sheaf_findings_free, tell what is SHEAF_FINDING_LOST: dropped fields, and objects that the root no
 * longer reaches. A SHEAF_FINDING_CAUTION tells of a field that gets its default, or a subclass that stays. */
static inline sheaf_findings *sheaf_replace(sheaf_doc *doc, const sheaf_replacement *replacements, size_t count,
                                            sheaf_moved_fn *moved, void *context, sheaf_error **error)
{
    return sheaf_replace_for(SHEAF_THIS_MODULE, doc, replacements, count, sizeof *replacements, moved, context, error);
}

SHEAF_END_DECLS

#endif
