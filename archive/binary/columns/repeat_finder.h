/* Finds the strings of a column that occur in it again. It goes by their values, since the same objects must give the
 * same bytes whether or not they share memory. */
#ifndef ARCHIVE_BINARY_COLUMNS_REPEAT_FINDER_H
#define ARCHIVE_BINARY_COLUMNS_REPEAT_FINDER_H

#include "archive/binary/binary_format.h"

/* Gives each of up to RUN_LENGTH strings its number for the column's run; see columns.h. Returns their nominal size. */
uint64_t number_strings(const char *const *texts, size_t count, int64_t *numbers);

#endif
