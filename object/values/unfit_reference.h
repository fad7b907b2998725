/* Finding a reference whose target will not be of the class that its field has in the installed shape. */
#ifndef OBJECT_VALUES_UNFIT_REFERENCE_H
#define OBJECT_VALUES_UNFIT_REFERENCE_H

#include "catalog/match.h"
#include "object/values/value_walk.h"

typedef struct unfit_reference {
    const sheaf_field *field; /* of the new class */
    const void *target;       /* NULL if all fit */
} unfit_reference;

/* `target` may be NULL. */
typedef bool target_fits_fn(void *context, const sheaf_field *field, const void *target);

static inline bool may_hold_typed_references(const sheaf_field *field, const field_match *pair)
{
    if ((field->type.base != SHEAF_TYPE_REF && !field->type.items) || !pair->to || pair->fate == FIELD_INCOMPATIBLE)
        return false;
    return field->type.items || pair->to->type.target.name[0];
}

/* Among the stored values at `base`. It is inline so that `fits` can be. */
static inline unfit_reference first_unfit_reference(const shape_match *match, const void *base, target_fits_fn *fits,
                                                    void *context)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        const sheaf_field *field = &match->from->fields[i];
        const field_match *pair = &match->fields[i];
        if (!may_hold_typed_references(field, pair))
            continue;
        value_run run = value_run_of(field, base, NULL, NULL);
        for (size_t k = 0; k < run.count; k++) {
            unfit_reference unfit = {0};
            if (field->type.items)
                unfit = first_unfit_reference(pair->items, run.items + k * field->type.items->size, fits, context);
            else if (!fits(context, pair->to, run.targets[k]))
                unfit = (unfit_reference){pair->to, run.targets[k]};
            if (unfit.target)
                return unfit;
        }
    }
    return (unfit_reference){0};
}

#endif
