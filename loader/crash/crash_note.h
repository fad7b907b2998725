/* Writing down a crash, in the form of catalog/crashes.h. */
#ifndef LOADER_CRASH_CRASH_NOTE_H
#define LOADER_CRASH_CRASH_NOTE_H

#include "loader/crash_mark.h"

/* Once, before any other. It also keeps the library in the process, which will go on calling the handlers. */
void crash_note_prepare(void);

/* Does nothing if the mark blames nobody. Like crash_note_withdraw, it is safe in a signal handler. */
void crash_note_write(crash_mark *mark, int signal_number);

#endif
