/* Whether a class keeps values other than its defaults. Its hooks may write over them, which the defaults never show.
 */
#ifndef CLI_TRIAL_VALUE_TRIAL_H
#define CLI_TRIAL_VALUE_TRIAL_H

#include <sheaf/sheaf.h>

/* `bytes` are a document whose root is a new object of the class. They are given other values without any module, and
 * then opened and saved in `runtime`. It sends a caution for each field that has changed. */
void try_other_values(sheaf_runtime *runtime, const char *class_name, const void *bytes, size_t size);

#endif
