#include "cli/distribution/network/address.h"

#include "cli/allocation.h"
#include "cli/folders.h"

#include <string.h>

/* The part of a text before any of the characters in `ends`. */
static const char *text_before(const char *text, const char *ends)
{
    return format("%.*s", (int)strcspn(text, ends), text);
}

static const char *after_last_at(const char *text)
{
    const char *at = strrchr(text, '@');
    return at ? at + 1 : text;
}

bool is_address(const char *location)
{
    return strncmp(location + strcspn(location, ":/"), "://", 3) == 0;
}

bool lacks_scheme(const char *location)
{
    const char *start = text_before(location, "/");
    return !is_address(location) && matches("[!.]*[.:]*", start) && !exists(start);
}

const char *address_below(const char *address, const char *name)
{
    const char *folder = text_before(address, "?#");
    return format("%s/%s%s", without_final_slashes(folder), name, address + strlen(folder));
}

/* A path may have an "@" too. But where a port is no number, it is the start of a password with a "/", "?" or "#". */
static const char *after_password(const char *server)
{
    const char *authority = text_before(server, "/?#"), *name_and_port = after_last_at(authority);
    if (matches("@(*([!:])|\\[*\\])?(:+([0-9]))", name_and_port))
        return server + (name_and_port - authority);
    return after_last_at(server);
}

const char *shown_location(const char *location)
{
    if (!is_address(location) && !lacks_scheme(location))
        return without_final_slashes(location);
    const char *server = is_address(location) ? strchr(location, '/') + 2 : location;
    return format("%.*s%s", (int)(server - location), location,
                  without_final_slashes(text_before(after_password(server), "?#")));
}
