/* Telling from the shapes alone which references will lead to objects of their installed type. A decoder has seen to
 * the stored type, and so only the others have to be looked at one by one. */
#ifndef OBJECT_INTAKE_REFERENCE_SURVEY_H
#define OBJECT_INTAKE_REFERENCE_SURVEY_H

#include "object/intake/intake_state.h"

/* Sets `may_have_unfit_references` in the shapes, whose destinations are known. False when memory runs out. */
bool intake_survey_references(doc_intake *intake);

#endif
