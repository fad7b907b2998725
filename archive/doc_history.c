#include "archive/doc_history.h"

#include "base/arguments.h"
#include "object/doc_view.h"
#include "object/history.h"

sheaf_history *sheaf_history_new_sized(sheaf_doc *doc, const sheaf_history_options *options, size_t options_size,
                                       sheaf_error **error)
{
    sheaf_history_options chosen;
    if (!read_sized_struct(&chosen, sizeof chosen, options, options_size, "sheaf_history_options", error))
        return NULL;
    doc_file *file = doc_file_for_saving(doc, error);
    sheaf_history *history = file ? history_start(doc, &chosen, error) : NULL;
    if (history)
        file->disk->saved_position = history_position(history);
    return history;
}

void history_note_save(sheaf_doc *doc, doc_file *file)
{
    sheaf_history *history = sheaf_doc_history(doc);
    if (!history)
        return;
    bool is_committed = history_commit_edits(history, false, NULL);
    history_close_step(history);
    file->disk->saved_position = is_committed ? history_position(history) : 0;
}

bool sheaf_history_is_modified(sheaf_history *history)
{
    const doc_file *file = doc_client_data(history_doc(history));
    return history_position(history) != file->disk->saved_position || history_has_edits(history);
}
