/* Hearing that the process is dying of its own fault. Only handlers can tell that from a kill. */
#ifndef LOADER_CRASH_CRASH_SIGNALS_H
#define LOADER_CRASH_CRASH_SIGNALS_H

/* Puts Sheaf's handlers before those that the process has now, unless they are there. They stay for good. */
void crash_signals_watch(void);

#endif
