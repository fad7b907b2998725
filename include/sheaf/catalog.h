#ifndef SHEAF_CATALOG_H
#define SHEAF_CATALOG_H

#include <sheaf/types.h>

#endif
