/* A way to act after the dynamic linker has mapped a module and its libraries, and before any of their constructors
 * runs. dlopen has no such pause. So what it is given is a tiny library, made for the purpose, that needs the module
 * and asks to be initialized before all others. Its one constructor is a function of Sheaf's. */
#ifndef LOADER_LOAD_FORERUNNER_H
#define LOADER_LOAD_FORERUNNER_H

#include <stdbool.h>

/* Writes one into the empty `file`, for the module at `path`. False if it cannot. */
bool forerunner_write(int file, const char *path, void (*constructor)(void));

#endif
