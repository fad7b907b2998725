/* Listing a change set that changes_between_in_style has made to be listed, or the inverse of one. */
#ifndef OBJECT_LISTING_CHANGE_LISTING_H
#define OBJECT_LISTING_CHANGE_LISTING_H

#include "object/change_set.h"
#include "object/listing/change_teller.h"

/* The caller sets the members of `teller` that come before its arena. */
bool changes_list(const sheaf_changes *changes, change_teller teller, sheaf_error **error);

#endif
