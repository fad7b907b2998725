/* Applying the records of fields. */
#ifndef OBJECT_APPLY_APPLY_FIELDS_H
#define OBJECT_APPLY_APPLY_FIELDS_H

#include "object/apply/applier.h"

/* It may take further records of that object from `rest`. */
bool apply_field_record(change_applier *applier, const change_record *record, cursor *rest);

#endif
