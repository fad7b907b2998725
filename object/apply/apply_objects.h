/* Applying the records of whole objects. One that cannot take its new shape in place gets another slot, and references
 * follow only when they are told to. */
#ifndef OBJECT_APPLY_APPLY_OBJECTS_H
#define OBJECT_APPLY_APPLY_OBJECTS_H

#include "object/apply/applier.h"

/* Makes all that the set creates and the document lacks. Their did_open is left to the writer. */
bool make_new_objects(change_applier *applier);

bool apply_object_record(change_applier *applier, const change_record *record);

/* Takes back the set's replacements, and leaves its new objects to be freed. The log has been taken back. */
void take_objects_back(change_applier *applier);

/* Points every reference to a replaced object at its new slot. */
void follow_replacements(change_applier *applier);

#endif
