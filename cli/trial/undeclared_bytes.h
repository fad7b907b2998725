/* The bytes of a module's structs that no field declares, and so are never saved. */
#ifndef CLI_TRIAL_UNDECLARED_BYTES_H
#define CLI_TRIAL_UNDECLARED_BYTES_H

/* Sends a caution for each run of them that cannot be padding. `code` is the module's shared object. */
void tell_of_undeclared_bytes(const char *code);

#endif
