/* Seeing when a module leans on what the application's stand-in lacks: a table, a protocol, or the part of an object
 * that the application's hooks would have filled. A crash after that may be the stand-in's fault, so the parent hears
 * of a doubt. */
#ifndef CLI_TRIAL_TRIPWIRES_H
#define CLI_TRIAL_TRIPWIRES_H

#include "loader/stand_in.h"

#include <sheaf/sheaf.h>

#include <signal.h>

/* For the module whose shared object is `code`. NULL without memory. */
const stand_in_parts *tripwires_make(const char *code);

/* Objects of this class are about to be made. */
void tripwires_expect(const sheaf_class *cls);

/* For the handler of a fault or a trap. Tells whether it was a tripwire's, and the process can go on. */
bool tripwires_handle(int signal_number, const siginfo_t *info, void *context);

#endif
