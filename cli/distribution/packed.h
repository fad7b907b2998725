/* Packed modules and the small files around them. A call that fails has complained, and returns false or NULL. */
#ifndef CLI_DISTRIBUTION_PACKED_H
#define CLI_DISTRIBUTION_PACKED_H

#include "cli/command.h"
#include "cli/distribution/package_modules.h"

#include <sys/types.h>

bool has_signature(const char *package);

/* Whether its files are those that were signed, by whichever key. True of a package that is not signed. */
bool matches_own_signature(const char *package, const char *title);

/* "Name-1.2.0" */
const char *release_name(const sheaf_module_info *module);

/* A new folder among the temporary files, for remove_tree. */
const char *make_scratch_folder(void);

/* Unpacks a file into a new package inside `folder`, and returns that package's path. */
const char *unpack_into(const char *folder, const char *file, bool durable);

/* The sound module that `package` holds, to be released with sheaf_module_info_unref. `title` is for messages. */
const sheaf_module_info *read_unpacked(const char *package, const char *title);

/* The same, with its plug-ins. */
bool read_unpacked_with_plug_ins(const char *package, const char *title, package_modules *modules);

/* The first 16 KiB, which is more than any key has. */
const char *read_file_start(const char *path);

/* The file must not exist. */
bool write_new_file(const char *path, const char *text, mode_t mode);

#endif
