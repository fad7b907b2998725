#ifndef OBJECT_RAW_H
#define OBJECT_RAW_H

#include "object/fill.h"

#define layout_raw layout_bare

#endif
