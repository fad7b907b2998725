/* Making reports. One that runs out of memory keeps its statuses, and loses only words. */
#ifndef CATALOG_REPORT_H
#define CATALOG_REPORT_H

#include "catalog/findings.h"
#include "catalog/manifest.h"

#include <sheaf/catalog.h>

struct sheaf_report {
    memory_arena arena;
    const char *document;
    bool by_name; /* a program asked for the class, and no document */
    sheaf_report_class *classes;
    sheaf_report_module *loads;
    size_t class_count, load_count;
    sheaf_findings findings;
    sheaf_need *needs;
    size_t need_count;
    const char *link_folder; /* where their relative paths start; NULL for the folder that holds the document */
};

/* With `class_count` entries that are ok and whose texts are empty. `document` may be NULL. */
sheaf_report *report_new(const char *document, size_t class_count);

/* Of one class that a program asked for by name. `found` may be NULL. */
sheaf_report *report_for_class(class_key key, const sheaf_class_info *found);

/* Of a report without holes, and so without candidates, for another document. */
sheaf_report *report_copy(const sheaf_report *from, const char *document);

/* Copies the manifest's links and requirements, unchecked. `link_folder` may be NULL. */
bool report_list_needs(sheaf_report *report, const sheaf_manifest *manifest, const char *link_folder,
                       sheaf_error **error);

/* Adds the finding for a need that is not met, or the caution for one that could not be checked. */
void report_need_finding(sheaf_report *report, const sheaf_need *need);

sheaf_report_module report_module(memory_arena *arena, const sheaf_module_info *module);

static inline bool status_is_hole(sheaf_status status)
{
    return status > SHEAF_STATUS_MOVED;
}

/* What only running shows, for the shape with this index in the manifest: a linker's error, a hook's refusal, a
 * value that does not fit, a reference to a placeholder. A hole that is there already stays. */
void report_set(sheaf_report *report, size_t index, sheaf_status status, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* What to do about a hole that has no cure so far, in sentences. A newline starts another line of the advice. */
void report_set_cure(sheaf_report *report, size_t index, const char *cure);

/* Gives the class one SHEAF_NOTICE_, and copies its words. */
void report_add_notice(sheaf_report *report, size_t index, unsigned notice, const char *words);

/* Makes a hole of a class with SHEAF_NOTICE_OBSOLETE: the object `holder_id` still refers to one of its objects, or
 * with 0, that is the root. */
void report_obsolete_in_use(sheaf_report *report, size_t index, const char *holder_class, uint64_t holder_id);

/* Makes a hole of a class whose object `holder_id` refers by `field` to one that is no longer of the field's class.
 * That one's class is `target_name`, and the report's entry `target_index` unless that is past the last. */
void report_unfit_reference(sheaf_report *report, size_t index, const sheaf_field *field, uint64_t holder_id,
                            const char *target_name, size_t target_index);

/* Stores a SHEAF_ERROR_UNRESOLVED with the report's words. Takes the report always, and returns false. */
bool fail_report(sheaf_error **error, sheaf_report *report);

#endif
