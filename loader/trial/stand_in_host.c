/* A stand-in for programs that open documents without the application. */
#include "base/error.h"
#include "loader/stand_in.h"

#include <sheaf/trial.h>
#include <stdlib.h>

/* It only marks the classes whose objects the application would have given defaults. */
static bool init_nothing(void *object, sheaf_error **error)
{
    (void)object, (void)error;
    return true;
}

static bool refuse_to_migrate(void *object, const void *old, unsigned old_version, sheaf_error **error)
{
    (void)object, (void)old, (void)old_version;
    return sheaf_fail(error, "only the application itself can migrate objects of its class");
}

sheaf_entry *sheaf_stand_in_read(const char *executable, sheaf_error **error)
{
    sheaf_entry *entry = malloc(sizeof *entry);
    if (!entry) {
        fail_memory(error);
        return NULL;
    }
    stand_in_parts parts = {
        .construct = init_nothing, .init = init_nothing, .migrate = refuse_to_migrate, .is_for_saving = true};
    if (stand_in_read(entry, executable, &parts, error))
        return entry;
    free(entry);
    return NULL;
}

void sheaf_stand_in_free(sheaf_entry *stand_in)
{
    if (stand_in)
        free((void *)stand_in->records);
    free(stand_in);
}
