#include "archive/damage.h"

bool fail_advising_recovery(sheaf_error **error, sheaf_error *cause)
{
    if (sheaf_error_code(cause) != SHEAF_ERROR_DAMAGED)
        return fail_with(error, cause);
    fail(error, SHEAF_ERROR_DAMAGED, "%s; " RECOVER_ADVICE, sheaf_error_message(cause));
    sheaf_error_free(cause);
    return false;
}
