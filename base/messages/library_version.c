#include <sheaf/version.h>

const char *sheaf_version(void)
{
    return SHEAF_VERSION;
}

unsigned sheaf_version_number(void)
{
    return SHEAF_VERSION_NUMBER;
}
