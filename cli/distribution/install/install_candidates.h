/* The modules that an installation can draw on: those that are installed, those on offer, and those that are staged,
 * which is fetched, checked and unpacked. The invocation's catalog sees the staged ones as if they were installed. */
#ifndef CLI_DISTRIBUTION_INSTALL_INSTALL_CANDIDATES_H
#define CLI_DISTRIBUTION_INSTALL_INSTALL_CANDIDATES_H

#include "cli/distribution/repository.h"
#include "cli/distribution/staging.h"

typedef struct install_candidate {
    package_modules modules; /* an installed plug-in is a candidate of its own, and is not listed with its package */
    const json_t *entry;     /* of an offer, in its index; otherwise NULL */
} install_candidate;

typedef struct candidate_list {
    const install_candidate **items;
    size_t count;
} candidate_list;

typedef struct candidate_pool {
    command_invocation *invocation;
    staging_area *area;
    const char *const *keys; /* those that are trusted */
    candidate_list installed, staged;
    candidate_list offers;    /* not fetched yet, in the order of read_repositories */
    candidate_list confirmed; /* the installed ones that were found to be as they are published */
    repository_set repositories;
    install_candidate **all; /* for freeing */
    size_t count;
    int status; /* the exit status for the last failure */
} candidate_pool;

/* Its `path` is where the candidate lies, and is empty for an offer. */
static inline const sheaf_module_info *candidate_module(const install_candidate *candidate)
{
    return candidate->modules.items[0];
}

/* Whether it is the application or a part of it, and so is never installed. */
static inline bool candidate_is_resident(const install_candidate *candidate)
{
    sheaf_origin origin = candidate_module(candidate)->origin;
    return origin == SHEAF_ORIGIN_HOST || origin == SHEAF_ORIGIN_LINKED;
}

void candidate_list_add(candidate_list *list, const install_candidate *candidate);

/* Whether two have the same vendor and name. */
bool is_same_module(const install_candidate *a, const install_candidate *b);

/* And the same version too. */
bool is_same_release(const install_candidate *a, const install_candidate *b);

/* Each of these gives the first that it finds, or NULL. `name` is as for is_release_named. */
const install_candidate *candidate_named(const candidate_list *list, const char *name);
const install_candidate *candidate_of_release(const candidate_list *list, const install_candidate *other);
const install_candidate *candidate_holding(const candidate_list *list,
                                           const char *path); /* as its file, or in its package */

/* "vendor/Module" */
const char *candidate_identity(const install_candidate *candidate);

/* Calls that fail have complained, and return false or NULL. Call pool_close whatever this returns. */
bool pool_open(candidate_pool *pool, command_invocation *invocation, staging_area *area);
void pool_close(candidate_pool *pool);

/* Makes the invocation's catalog anew, of what is installed now. */
bool pool_scan_installed(candidate_pool *pool);

/* The installed package that has this plug-in, or else the candidate itself. */
const install_candidate *pool_outermost(const candidate_pool *pool, const install_candidate *candidate);

/* Both return what they have added to `staged`. `path` is a packed module, a package or a bare module. An offer is had
 * from the first repository that can deliver that release, with that release_checksum unless `checksum` is NULL. */
const install_candidate *pool_stage_file(candidate_pool *pool, const char *path);
const install_candidate *pool_stage_offer(candidate_pool *pool, const install_candidate *offer, const char *checksum);

/* The installed copy of a release; of several, the one in the folder that is changed. NULL if there is none, or if that
 * one is too damaged to be a candidate. */
const install_candidate *pool_copy_to_repair(const candidate_pool *pool, const install_candidate *release);

/* Compares an installed module with the same release on offer. Returns that, staged, if they differ. If they do not, or
 * nothing is on offer, it returns `installed`. */
const install_candidate *pool_repair(candidate_pool *pool, const install_candidate *installed);

#endif
