/* Foreseeing what the dynamic linker will say as modules are loaded one after the other. A process has one library of
 * each name, so a module gets those that are there already in place of its own. In doubt, a module passes. */
#ifndef CATALOG_LIBRARIES_LINK_SURVEY_H
#define CATALOG_LIBRARIES_LINK_SURVEY_H

#include "base/hash_map.h"
#include "catalog/libraries/host_libraries.h"
#include "catalog/link_lack.h"

/* A library that a module has brought into the process, or is itself. */
typedef struct brought_library {
    const shared_library *library;
    const sheaf_module_info *module;
} brought_library;

typedef struct link_survey {
    memory_arena arena;
    host_libraries host;
    bool runs_copies; /* the application loads copies of modules' files, from memory */
    hash_map files;   /* what is known of each module's, by the address of its description */
    VECTOR(const brought_library *) brought;
} link_survey;

/* A library of a module, and the different one that it gets. */
typedef struct library_clash {
    const shared_library *own;
    const char *other;
    const sheaf_module_info *bringer; /* of the other; NULL if the application has it */
} library_clash;

typedef struct link_verdict {
    link_lack lack; /* all zero if it links */
    VECTOR(const library_clash *) clashes;
    bool opens_libraries; /* it calls dlopen, and so may give later modules what they lack */
    bool is_inert;        /* see plan_module */
} link_verdict;

/* Whether the catalog's application is known well enough, or need not be. */
bool link_survey_applies(const sheaf_catalog *catalog);

/* It must stay where it is until it is ended. Want of memory shows in its arena. */
void link_survey_begin(link_survey *survey, sheaf_catalog *catalog);
void link_survey_end(link_survey *survey);

/* The next module is the first again. */
static inline void link_survey_rewind(link_survey *survey)
{
    survey->brought.count = 0;
}

/* If the module links, its libraries are there for those that follow. The verdict lasts as long as the survey. */
link_verdict link_survey_add(link_survey *survey, const sheaf_module_info *module);

/* Whether a library that the modules so far bring calls dlopen. */
bool link_survey_has_opener(link_survey *survey);

/* One or two sentences. */
const char *library_clash_words(memory_arena *arena, const sheaf_module_info *module, const library_clash *clash);

#endif
