/* Repositories: packed modules and an index, in a folder or on a web server. */
#ifndef CLI_DISTRIBUTION_REPOSITORY_H
#define CLI_DISTRIBUTION_REPOSITORY_H

#include "cli/distribution/index_entry.h"
#include "cli/distribution/network/address.h"
#include "cli/distribution/network/download.h"

#define INDEX_NAME "index.json"
#define REPOSITORY_OPTION "repo", 'r', "PLACE", .help = "a repository's address or folder; may be repeated"
#define CACERT_OPTION "cacert", 0, "FILE", .help = "the certificate authorities for https, as for curl"
#define CAPATH_OPTION "capath", 0, "DIR", .help = "the same, as a folder"

enum {
    INDEX_FORMAT = 1
};

typedef struct repository_set {
    /* The entries of the index of every --repo, each with that as its member "repository": by name and vendor, the
     * newest first, and then in the order of the options. */
    json_t *offers;
    json_t *unavailable; /* the places whose index could not be had, as they are shown */
    certificate_authorities authorities;
} repository_set;

/* Warns of each repository that cannot be read, and fails if that is all of them. Call repositories_free anyway. */
bool read_repositories(const command_invocation *invocation, repository_set *repositories);
void repositories_free(repository_set *repositories);

/* The exit status for something that is not on offer. It is only a finding if every repository has answered. */
int status_of_not_finding(const repository_set *repositories);

/* The path of an offer's file, which is downloaded into `folder` if need be, once it is seen to be the one that the
 * index describes. NULL after a complaint. */
const char *fetch_offer(const repository_set *repositories, const json_t *offer, const char *folder);

/* Where it comes from, for messages. */
const char *offer_location(const json_t *offer);

#endif
