/* What the readers share with recovery. */
#ifndef ARCHIVE_DAMAGE_H
#define ARCHIVE_DAMAGE_H

#include "base/error.h"

#include <stdint.h>

/* Ends a message about damage, where recovery may help. */
#define RECOVER_ADVICE "`sheaf recover` gets back what is intact"

/* Hands `cause` over, with that advice if it tells of damage. */
bool fail_advising_recovery(sheaf_error **error, sheaf_error *cause);

/* Stands in a reference to a lost object, until recovery has listed it and made it NULL. No object lies there. */
#define LOST_OBJECT ((void *)(uintptr_t)1)

#endif
