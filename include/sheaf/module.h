/* What a module includes. Its declarations are in declare.h; its hooks and methods may call all of Sheaf. */
#ifndef SHEAF_MODULE_H
#define SHEAF_MODULE_H

#include <sheaf/sheaf.h>

#endif
