/* Writing one module of one release as C. */
#ifndef TESTS_LAW_SOURCE_H
#define TESTS_LAW_SOURCE_H

#include "tests/law/history/history.h"

typedef struct module_source {
    FILE *out;
    const module_history *history;
    int release;
} module_source;

/* The module that has the class. */
void source_write_module(const module_source *source, int cls);

/* The field's enum, struct or box, if it needs one; its member; its macro; and its line of the init hook. */
void source_write_field_type(const module_source *source, int field);
void source_write_member(const module_source *source, int field);
void source_write_declaration(const module_source *source, int field);
void source_write_default(const module_source *source, int field);

/* What all migrate hooks of a module use; and the function `migrateN` of one class. */
void source_write_hook_tools(const module_source *source);
void source_write_hook(const module_source *source, int cls);

/* The lowest version of ROOT_CLASS that the class's hook is written for, or 0 if it does not read that class. The
 * highest is that of the same release. */
int lowest_version_read(const module_history *history, int release, int cls);

/* Whether the field's hook, in that release, changes whatever the member holds and does not look at `old`. */
bool is_migrated_in_place(const module_history *history, int release, int field);

/* What a migration of that release makes of a value. No two of them commute. */
static inline double migrated(double value, int release)
{
    return 2 * value + release;
}

#endif
