/* Carrying the members that a value struct lacks, where the structs are in a list.
 *
 * The class's code knows the size of an item, so there is no room for them in the list itself. The object has a
 * second, full list, whose items are the known struct followed by the carried members; that is the one saved.
 * Before it is read it is made again from the known list, and each item takes its carried members from the old
 * item that it most likely is: one with the same values, or else the one after its predecessor's. */
#ifndef OBJECT_VALUES_CARRIED_LIST_H
#define OBJECT_VALUES_CARRIED_LIST_H

#include <stdbool.h>
#include <stddef.h>

/* Brings the full side of each of the object's carried lists up to date. It changes nothing that a program can see,
 * so readers may call it. False when memory runs out. */
bool carried_lists_update(const void *object);

/* The same for a reader of the items at one index. It looks at no others if those are where they were. */
bool carried_lists_update_at(const void *object, size_t index);

#endif
