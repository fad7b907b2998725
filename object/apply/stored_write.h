/* Making an object, where it is, one that is saved with given values in a given shape. The values go into its class's
 * fields as they would on opening. Whether that was exact is not reasoned out: the object's view is made again, and
 * compared. */
#ifndef OBJECT_APPLY_STORED_WRITE_H
#define OBJECT_APPLY_STORED_WRITE_H

#include "object/apply/applier.h"
#include "object/stored/stored_view.h"

typedef struct stored_struct {
    const sheaf_shape *shape;
    const void *values;
} stored_struct;

/* `view` is the object's. It stores NULL in `why`; or else why it cannot be done, and leaves the object as it was. */
bool stored_write(change_applier *applier, void *object, stored_view view, stored_struct wanted, const char **why);

#endif
