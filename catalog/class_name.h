/* The names of classes and modules, and the earlier names that `.was` lists.
 *
 * A class is named "Class", "Module/Class" or "vendor/Module/Class", and a module "Module" or "vendor/Module", which
 * is its identity. A vendor may have slashes of its own, so a name is read from its end. Where a program or
 * a user gives the name, "Module@1.2.0" means one version.
 * Only the functions that take an arena allocate, and none locks. */
#ifndef CATALOG_CLASS_NAME_H
#define CATALOG_CLASS_NAME_H

#include "base/arena.h"

/* A class's identity. */
typedef struct class_key {
    const char *vendor, *module, *name;
} class_key;

bool class_key_equal(class_key a, class_key b);

/* ---- Taking names apart. A part that the name leaves out is empty. The key may point into the arguments. ---- */

class_key class_key_parse(memory_arena *arena, const char *class_name);

/* The class `name` of the module that `module_name` names. */
class_key class_key_in_module(memory_arena *arena, const char *module_name, const char *name);

/* Takes the "@1.2.0" off a module's name, and gives the version; NULL if it has none. */
const char *split_version(memory_arena *arena, const char **module_name);

/* ---- Present names ---- */

/* "vendor/Module" */
const char *identity_text(memory_arena *arena, const char *vendor, const char *module);

/* Whether `identity` is "vendor/Module". */
bool identity_is(const char *identity, const char *vendor, const char *module);

/* Whether `name` is "Module" or "vendor/Module". An empty name names nothing. */
bool names_module(const char *name, const char *vendor, const char *module);

/* The same for the first `length` characters of `word`, which may end in "@" and this version. */
bool word_names_release(const char *word, size_t length, const char *vendor, const char *module, const char *version);

/* Whether `name` is "Class", "Module/Class" or "vendor/Module/Class". `version` is the module's. */
bool names_class(const char *name, class_key key, const char *version);

/* Whether the key's vendor and module are these, where an empty part fits any. */
bool key_accepts_module(class_key key, const char *vendor, const char *module);

/* ---- Earlier names. `was` lists them with spaces between; those of a module are identities. ---- */

/* Whether a class or a field was called `name`. */
bool was_named(const char *was, const char *name);

/* Whether a class or a field is, or was, called `wanted`. */
bool answers_to(const char *name, const char *was, const char *wanted);

/* Whether either of two classes, or of two fields, was called what the other is called now. */
bool either_was_the_other(const char *name, const char *was, const char *other_name, const char *other_was);

/* The same, or they have one name. */
bool names_correspond(const char *name, const char *was, const char *other_name, const char *other_was);

/* Whether a module was "vendor/Module". */
bool module_was(const char *was, const char *vendor, const char *module);

/* Whether `wanted` names the module, or is an identity that it had. */
bool module_answers_to(const char *vendor, const char *module, const char *was, const char *wanted);

#endif
