#include "object/number.h"
