/* The library's reports and findings, as the commands show them. */
#ifndef CLI_OUTPUT_REPORTS_H
#define CLI_OUTPUT_REPORTS_H

#include "cli/command.h"
#include "cli/output/json.h"

/* The verdict, then each class that is not plainly there, with what to do about it. */
void print_report(const sheaf_report *report);

/* One line on a class that is not available: "Piston is missing: ...". It lasts until the command ends. */
const char *hole_words(const sheaf_report_class *entry);

/* For a document that was opened without modules: why no application would open it whole, or NULL. */
const char *lost_attachment_words(const sheaf_doc *stored);

/* {"document", "ok", "classes", "load"}, and "needs" if it has any */
json_t *json_report(const sheaf_report *report);

/* Whether all are cautions. */
bool findings_are_ok(const sheaf_findings *findings);
json_t *json_advice(const sheaf_report_class *entry); /* its lines */
json_t *json_findings(const sheaf_findings *findings);
void print_findings(const sheaf_findings *findings);

/* Those about a document's files, on standard error. */
void warn_of_findings(const char *path, const sheaf_findings *findings);

/* Prints and frees the findings, and returns the exit status. `all_well` is said if there are none. */
int present_findings(const command_invocation *invocation, sheaf_findings *findings, const char *all_well);

/* The catalog's modules in the report's list of files to load. Ends in NULL, and lasts until the command ends. */
const sheaf_module_info **modules_to_load(sheaf_catalog *catalog, const sheaf_report *report);

#endif
