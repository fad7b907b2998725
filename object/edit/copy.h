#include "object/copy.h"
