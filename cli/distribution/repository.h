/* Repositories: packed modules and an index, in a folder or on a web server. */
#ifndef CLI_DISTRIBUTION_REPOSITORY_H
#define CLI_DISTRIBUTION_REPOSITORY_H

#include "cli/command.h"
#include "cli/distribution/index_entry.h"

#define INDEX_NAME "index.json"
#define REPOSITORY_OPTION "repo", 'r', "PLACE", .help = "a repository's address or folder; may be repeated"

enum {
    INDEX_FORMAT = 1
};

/* The offers, which are the entries of the index of every --repo, each with that as its member "repository": by name
 * and vendor, the newest first, and then in the order of the options. NULL after a complaint. */
json_t *read_repositories(const command_invocation *invocation);

/* The path of an offer's file, which is downloaded into `folder` if need be, once it is seen to be the one that the
 * index describes. NULL after a complaint. */
const char *fetch_offer(const json_t *offer, const char *folder);

/* Where it comes from, for messages. */
const char *offer_location(const json_t *offer);

#endif
