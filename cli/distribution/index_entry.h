/* What a repository's index says of one packed module, as JSON; docs/distributing.md lists the members.
 * An index may say anything, so a member that is absent or of another type reads as empty. */
#ifndef CLI_DISTRIBUTION_INDEX_ENTRY_H
#define CLI_DISTRIBUTION_INDEX_ENTRY_H

#include "cli/distribution/package_modules.h"
#include "cli/output/json.h"

/* Declares `item`, which is each item of a JSON array in turn, and its position `item_index`. */
#define EACH_IN(item, array)                                                        \
    for (size_t item##_index = 0, item##_going = 1; item##_going; item##_going = 0) \
        for (json_t * item; (item = json_array_get(array, item##_index)); item##_index++)

const char *text_of(const json_t *object, const char *member);

/* Undoes json_text, which spells the bytes of a text that is not UTF-8 as \xNN. */
const char *original_text(const char *text);

/* The entry for a package, without the members that tell of its file. */
json_t *index_entry_for(const package_modules *modules);

#endif
