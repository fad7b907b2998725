/* The public keys that the user trusts. */
#ifndef CLI_DISTRIBUTION_KEYS_H
#define CLI_DISTRIBUTION_KEYS_H

#include "cli/command.h"

#define TRUST_OPTION                                                                     \
    {                                                                                    \
        "trust", 0, "KEY", .help = "trust this public key, or its file; may be repeated" \
    }

/* Those of --trust and those in the user's configuration folder, up to a NULL. They last until the command ends.
 * If one is no key it complains, and returns NULL. */
const char *const *trusted_keys(const command_invocation *invocation);

/* Says how a key comes to be trusted. */
void advise_on_trust(void);

#endif
