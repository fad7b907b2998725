/* Making keys and signatures that minisign reads too. A call that fails has complained, and returns false or NULL.
 * A password is asked for on the terminal, or else is the first line of standard input. */
#ifndef CLI_DISTRIBUTION_SECRET_KEY_H
#define CLI_DISTRIBUTION_SECRET_KEY_H

#include <stdbool.h>

/* Neither file may exist. Returns the public key. */
const char *make_key_pair(const char *secret_path, const char *public_path, bool with_password);

/* The text of a signature file. `comment` is one line, and is signed too. */
const char *sign_text(const char *secret_path, const char *text, const char *comment);

#endif
