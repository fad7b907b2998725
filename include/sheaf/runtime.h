#ifndef SHEAF_RUNTIME_H
#define SHEAF_RUNTIME_H

#include <sheaf/types.h>

#endif
