/* One value of any type but a struct, and conversion by value. */
#ifndef OBJECT_NUMBER_H
#define OBJECT_NUMBER_H

#include <sheaf/value.h>

/* A number comes as the widest type of its kind. */
sheaf_value value_load(sheaf_type type, const void *from);

/* Stores a number as `type`, if it is exactly representable. `to` may be NULL, only to ask. */
bool number_store(sheaf_value number, sheaf_type type, void *to);

#endif
