/* Judging a new module: the state that the parts share, and how they remark on what they find. */
#ifndef CATALOG_COMPAT_AUDIT_H
#define CATALOG_COMPAT_AUDIT_H

#include "catalog/match.h"
#include "catalog/resolve/resolver.h"

typedef struct compat_audit {
    catalog_resolver *resolver;            /* in which `next` is pinned */
    const sheaf_module_info *next;         /* the new module */
    const sheaf_module_info *old;          /* the release that it is being compared with; NULL for a document */
    VECTOR(struct audit_remark *) remarks; /* in the order of their making */
    hash_map remarks_by_message;
} compat_audit;

/* Starts an audit for which the module's surroundings need not be installed. */
bool audit_start(compat_audit *audit, sheaf_catalog *catalog, const sheaf_module_info *next, sheaf_error **error);

/* Ends it. With `names_releases`, each finding says which of the earlier releases it holds against. */
sheaf_findings *audit_finish(compat_audit *audit, bool names_releases, sheaf_error **error);

/* The same words about several releases make one finding. */
void audit_add(compat_audit *audit, sheaf_finding_kind kind, bool lacks_hook, const char *subject, const char *format,
               ...) __attribute__((format(printf, 5, 6)));

#define BREAKS(audit, subject, ...) audit_add(audit, SHEAF_FINDING_BREAKS, false, subject, __VA_ARGS__)
#define CAUTION(audit, subject, ...) audit_add(audit, SHEAF_FINDING_CAUTION, false, subject, __VA_ARGS__)

/* NULL if `cls` is, or if the class cannot be loaded. */
const plan_class *loadable_class(catalog_resolver *resolver, const sheaf_class_info *cls);

/* Where fields are: in a class, or in the structs of one of its lists. */
typedef struct field_site {
    const char *class_name;
    const char *path; /* "Path" or "Path.points" */
    bool is_member;   /* of such structs */
    bool is_raised;   /* for members: the class that has the list has a higher version */
    bool is_migrated; /* and a hook to run */
} field_site;

/* "Path.points.x" */
const char *site_name(compat_audit *audit, field_site site, const char *field_name);

/* The site of the members of one of the match's fields. */
field_site site_within(compat_audit *audit, field_site site, const shape_match *match, size_t field_index);

/* Whether the class that has this field of `to` has a higher version; and whether it also has a hook to run. */
bool site_is_raised(field_site site, const shape_match *match, const sheaf_field *field);
bool site_is_migrated(field_site site, const shape_match *match, const sheaf_field *field);

/* Whether no field of `from` goes into this one of `to`. */
bool field_is_new(const shape_match *match, const sheaf_field *field);

#endif
