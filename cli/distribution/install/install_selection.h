/* Choosing what to install. The library says how well each candidate fits a need. An index only suggests what to fetch:
 * the catalog, which sees what was fetched, decides whether it serves. */
#ifndef CLI_DISTRIBUTION_INSTALL_INSTALL_SELECTION_H
#define CLI_DISTRIBUTION_INSTALL_INSTALL_SELECTION_H

#include "cli/distribution/install/install_candidates.h"

/* Start with only `pool` set. A call that fails has complained, and set the pool's status. */
typedef struct install_selection {
    candidate_pool *pool;
    candidate_list packages;   /* the staged ones to install, each after those that it needs */
    candidate_list visited;    /* those whose needs have been looked at */
    candidate_list pinned;     /* those that a document loads or a lock file lists, which meet needs before any other */
    candidate_list requested;  /* those that the user means to use from now on: named, locked or updated */
    const char **left_to_host; /* sentences about the needs that are left to the application */
    size_t left_to_host_count;
    bool is_for_document;  /* a document's report will judge what is missing */
    bool repairs;          /* whatever it uses of the installed modules is made as it is published */
    const char *lock_file; /* the one that has ruled out all other offers, or NULL */
} install_selection;

void selection_free(install_selection *selection);

/* `operand` is a file, or a name as for is_release_named. */
bool select_module(install_selection *selection, const char *operand);

/* Fetches all that a candidate needs, and adds whatever of it and them is not installed. */
bool select_with_needs(install_selection *selection, const install_candidate *candidate);

/* Complains, and returns false. */
bool selection_fail(install_selection *selection, const char *words);

/* The same, with "no repository has " or the like before the words. */
bool selection_fail_to_find(install_selection *selection, const char *words);

#endif
