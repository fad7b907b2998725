/* Whether the program has edited a field since its object was opened or made. Programs write plain structs and tell
 * nobody, so the field's baseline is a hash of its values then. */
#ifndef OBJECT_STORED_BASELINE_H
#define OBJECT_STORED_BASELINE_H

#include "object/heap/layout.h"

/* Of one of an object's fields. Equal values give the same, and others as good as never. */
uint64_t field_hash(const sheaf_field *field, const void *object);

/* For an object whose references are all in place. */
void baselines_take(void *object);

/* Once the migrate hooks have run. What they make of a default that nobody set has not been set either. */
void baselines_follow_hooks(void *object);

/* `values` is an object, or its saved values. */
bool field_is_edited(const translated_field *field, const void *values);

/* Whether it also counts as edited when an object is that it refers to. */
bool field_follows_default(const translated_field *field);

/* Makes a field count as edited, whatever its values. */
void field_note_edit(const translated_field *field, void *object);

/* Takes the field's present values for those that it was opened with. */
void field_forget_edit(const translated_field *field, void *object);

#endif
