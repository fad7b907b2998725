#ifndef SHEAF_REPORT_H
#define SHEAF_REPORT_H

#include <sheaf/types.h>

#endif
