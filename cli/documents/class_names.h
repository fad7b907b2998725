/* Whether "Class", "Module/Class" or "vendor/Module/Class" means an entry of a report. A module's version is ignored.
 */
#ifndef CLI_DOCUMENTS_CLASS_NAMES_H
#define CLI_DOCUMENTS_CLASS_NAMES_H

#include <sheaf/report.h>

/* As the document has it. */
bool names_recorded_class(const char *name, const sheaf_report_class *entry);

/* As the installed module has it, which may have renamed the class or taken it over. */
bool names_found_class(const char *name, const sheaf_report_class *entry);

#endif
