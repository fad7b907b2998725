/* The addresses of servers, which may hold a password before the server's name and a token in their query. */
#ifndef CLI_DISTRIBUTION_NETWORK_ADDRESS_H
#define CLI_DISTRIBUTION_NETWORK_ADDRESS_H

#include <stdbool.h>

/* Whether it begins with a scheme such as "https://". */
bool is_address(const char *location);

/* Whether it is no file, and would be an address with a scheme before it. */
bool lacks_scheme(const char *location);

/* The address of a file in the folder at `address`, with the same query. `name` has been escaped. */
const char *address_below(const char *address, const char *name);

/* An address or a folder for messages, without a name and password, a query, or slashes at its end. */
const char *shown_location(const char *location);

#endif
