#include "base/arguments.h"

#include "base/memory.h"

#include <sheaf/version.h>

#include <string.h>

bool read_sized_struct(void *ours, size_t our_size, const void *theirs, size_t their_size, const char *type_name,
                       sheaf_error **error)
{
    memset(ours, 0, our_size);
    if (!theirs)
        return true;
    for (size_t i = our_size; i < their_size; i++)
        if (((const char *)theirs)[i] != 0)
            return fail(error, SHEAF_ERROR_USAGE,
                        "the program sets a member of %s that Sheaf " SHEAF_VERSION " does not have; update Sheaf",
                        type_name);
    memcpy(ours, theirs, MIN(our_size, their_size));
    return true;
}

bool check_flags(unsigned flags, unsigned known, const char *prefix, sheaf_error **error)
{
    if (flags & ~known)
        return fail(error, SHEAF_ERROR_USAGE, "0x%x is none of the %s flags of Sheaf " SHEAF_VERSION, flags & ~known,
                    prefix);
    return true;
}
