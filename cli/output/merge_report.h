/* The conflicts of a merge, each with what the three documents have. */
#ifndef CLI_OUTPUT_MERGE_REPORT_H
#define CLI_OUTPUT_MERGE_REPORT_H

#include "cli/output/json.h"

void print_merge_conflict(const sheaf_conflict *conflict);
json_t *json_merge_conflict(const sheaf_conflict *conflict);

#endif
