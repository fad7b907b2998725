/* Choosing for each shape of an intake the layout of its objects, and the way of their values. */
#ifndef OBJECT_INTAKE_INTAKE_PLAN_H
#define OBJECT_INTAKE_INTAKE_PLAN_H

#include "object/intake/intake_state.h"

/* Makes the intake's `shapes` and `layouts`. */
bool intake_plan(doc_intake *intake, const sheaf_manifest *manifest, sheaf_error **error);

#endif
