/* Whose code a dying thread is in, as its stack shows. A mark only says which call began last: the hook may since have
 * called the host, or been left by longjmp or an exception. */
#ifndef LOADER_CRASH_CRASH_SITE_H
#define LOADER_CRASH_CRASH_SITE_H

#include "loader/load/image.h"

typedef enum crash_site {
    SITE_MODULE,          /* or a library that it called; also if the stack cannot be read */
    SITE_HOST_UNDER_HOOK, /* so the fault may be either's */
    SITE_ELSEWHERE
} crash_site;

/* Once, before any other. */
void crash_site_prepare(void);

/* For a signal handler, or without `is_signal` for a handler of exit(). On a damaged stack it may fault. */
crash_site crash_site_find(address_range module, address_range host, bool is_signal);

/* Likewise, whether the stack shows that no call of Sheaf is under way. Then the thread's mark is litter. */
bool crash_site_is_outside_sheaf(bool is_signal);

#endif
