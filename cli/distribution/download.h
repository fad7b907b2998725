/* All of Sheaf that touches the network. */
#ifndef CLI_DISTRIBUTION_DOWNLOAD_H
#define CLI_DISTRIBUTION_DOWNLOAD_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Whether it begins with a scheme such as "https://". */
bool is_address(const char *location);

/* An address without the user's name and password, for messages. A folder stays as it is. */
const char *shown_location(const char *location);

/* Writes the file `name` below an http or https address to `out`, unless it has more than `limit` bytes. A failure
 * has been complained of. */
bool download(const char *address, const char *name, uint64_t limit, FILE *out);

/* From now on an interrupt does not end the command, but fails its downloads, so that it can tidy up. */
void defer_interrupts(void);
bool was_interrupted(void);

#endif
