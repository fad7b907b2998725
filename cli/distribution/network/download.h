/* All of Sheaf that touches the network. */
#ifndef CLI_DISTRIBUTION_NETWORK_DOWNLOAD_H
#define CLI_DISTRIBUTION_NETWORK_DOWNLOAD_H

#include "cli/command.h"

#include <stdint.h>
#include <stdio.h>

/* Whom to believe about an https server. A member that is NULL leaves the system's in place. */
typedef struct certificate_authorities {
    const char *file, *folder;
} certificate_authorities;

/* From --cacert and --capath, or else from the environment, as the curl command takes them. */
certificate_authorities named_authorities(const command_invocation *invocation);

typedef enum download_result {
    DOWNLOAD_DONE,
    DOWNLOAD_ABSENT, /* the server says that it has no such file */
    DOWNLOAD_TOO_LARGE,
    DOWNLOAD_FAILED
} download_result;

/* Writes the file `name` below an http or https address to `out`, unless it is a web page, or has more than `limit`
 * bytes once it is decompressed. A failure has been complained of, and advised on unless the file is absent or
 * too large. */
download_result download(const certificate_authorities *authorities, const char *address, const char *name,
                         uint64_t limit, FILE *out);

/* From now on an interrupt does not end the command, but fails its downloads, so that it can tidy up. */
void defer_interrupts(void);
bool was_interrupted(void);

#endif
