/* What a repository's index says of a module, as JSON; docs/distributing.md lists the members. Installed modules are
 * described likewise, so that one test tells whether either has what another needs.
 * An index may say anything, so a member that is absent or of another type reads as empty. */
#ifndef CLI_DISTRIBUTION_FACTS_H
#define CLI_DISTRIBUTION_FACTS_H

#include "cli/output/json.h"

#define EACH_IN(item, array)                                                        \
    for (size_t item##_index = 0, item##_going = 1; item##_going; item##_going = 0) \
        for (json_t * item; (item = json_array_get(array, item##_index)); item##_index++)

const char *text_of(const json_t *facts, const char *member);
const char *identity_of(const json_t *facts); /* "vendor/Module" */
const char *release_of(const json_t *facts);  /* "vendor/Module 1.2.0" */

json_t *describe_module(const sheaf_module_info *module);

/* With the plug-ins that the package holds, whose needs count as its own. NULL after a complaint. */
json_t *describe_package(const sheaf_module_info *module);

/* A member of "needs", for a class of at least that version. */
json_t *class_need(const char *name, const char *from, unsigned version, unsigned layout);

/* "the table Units 2.0 from example.org/Units" */
const char *need_text(const json_t *wanted);

typedef enum fitness {
    UNFIT,
    FIT_AS_NAMESAKE, /* by the same vendor */
    FIT_AS_HEIR,     /* it `was` the module that is named */
    FIT
} fitness;

/* Whether a module, or one of its plug-ins, can supply the class or table. */
fitness fitness_for(const json_t *facts, const json_t *wanted);

/* Whether it is "Module" or "vendor/Module", either of which may be followed by "@1.2.0". */
bool answers_to(const json_t *facts, const char *name);

#endif
