#include "cli/trial/value_trial.h"

#include "cli/trial/messages.h"
#include "cli/trial/other_values.h"

typedef struct change_teller {
    const char *class_name;
    const sheaf_field *last_told;
} change_teller;

static bool tell_of_change(void *context, const sheaf_change *change)
{
    change_teller *teller = context;
    const sheaf_field *field = change->old_field;
    if (!change->path || !field || field == teller->last_told || sheaf_field_is_read_only(field) ||
        sheaf_field_type(field) == SHEAF_TYPE_REF)
        return true;
    teller->last_told = field;
    send_message(TRIAL_MESSAGE_RESULT + SHEAF_TRIAL_CAUTION,
                 "%s.%s does not keep another value than its default: a hook writes over it when the object is opened "
                 "and saved; if that is meant, declare its range or .read_only",
                 teller->class_name, change->path);
    return true;
}

/* A copy of the document, as the runtime opens it; NULL also for NULL. */
static sheaf_doc *reopened(sheaf_doc *doc, sheaf_runtime *runtime, unsigned flags, sheaf_error **error)
{
    size_t size;
    void *bytes = doc ? sheaf_doc_save_memory(doc, &size, 0, error) : NULL;
    sheaf_doc *copy = bytes ? sheaf_doc_open_memory(runtime, bytes, size, NULL, flags, error) : NULL;
    sheaf_free(bytes);
    return copy;
}

static sheaf_doc *with_other_values(sheaf_runtime *plain, const void *bytes, size_t size, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_open_memory(plain, bytes, size, NULL, SHEAF_OPEN_NO_MODULES, error);
    const sheaf_field *field;
    for (size_t i = 0; doc && (field = sheaf_shape_field(sheaf_shape_of(sheaf_doc_root(doc)), i)); i++)
        give_other_values(sheaf_doc_root(doc), field, NULL);
    return doc;
}

void try_other_values(sheaf_runtime *runtime, const char *class_name, const void *bytes, size_t size)
{
    send_message(TRIAL_MESSAGE_STEP, "opening and saving it with other values than the defaults");
    send_message(TRIAL_MESSAGE_DOUBT, "it crashed or hung, though those values may make no sense for it");
    sheaf_error *error = NULL;
    sheaf_runtime *plain = sheaf_runtime_new(NULL, &error);
    sheaf_doc *before = plain ? with_other_values(plain, bytes, size, &error) : NULL;
    sheaf_doc *live = reopened(before, runtime, 0, &error);
    sheaf_doc *after = reopened(live, plain, SHEAF_OPEN_NO_MODULES, &error);
    if (!after || !sheaf_doc_diff(before, after, tell_of_change, &(change_teller){.class_name = class_name}, &error))
        send_error(SHEAF_TRIAL_SKIPPED, class_name, "does not take the other values that were tried", error);
    sheaf_doc_close(after);
    sheaf_doc_close(live);
    sheaf_doc_close(before);
    sheaf_runtime_unref(plain);
}
