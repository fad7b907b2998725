/* Writing down a crash, in the form of catalog/crashes.h. */
#ifndef LOADER_CRASH_CRASH_NOTE_H
#define LOADER_CRASH_CRASH_NOTE_H

#include "loader/crash/crash_site.h"
#include "loader/crash_mark.h"

/* Once, before any other. It also keeps the library in the process, which will go on calling the handlers. */
void crash_note_prepare(void);

/* Like crash_note_withdraw, these are safe in a signal handler. The signal is 0 for an exit. */
crash_site crash_note_site(const crash_mark *mark, int signal_number);

/* Does nothing if the mark and the site blame nobody. */
void crash_note_write(crash_mark *mark, crash_site site, int signal_number);

#endif
