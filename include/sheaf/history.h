/* Undo that needs no help. A history finds by itself what a program and its plug-ins have written into their objects,
 * and makes a step of it at each commit. It covers the root and the declared fields of every object that can be saved,
 * placeholders and carried fields included. */
#ifndef SHEAF_HISTORY_H
#define SHEAF_HISTORY_H

#include <sheaf/types.h>

SHEAF_BEGIN_DECLS

typedef struct sheaf_history sheaf_history;

enum {
    SHEAF_HISTORY_NO_JOURNAL = 1 << 0, /* although the runtime has a folder for them; see journal.h */
    SHEAF_HISTORY_SYNC = 1 << 1        /* each step waits for the disk, and so outlasts a loss of power */
};

/* Every member may be left out. */
typedef struct sheaf_history_options {
    size_t memory; /* the oldest steps go when all take more bytes than this: 256 MiB. The newest always stays. */
    size_t steps;  /* or when there are more than so many: no limit */

    /* The journal starts over from the document as it is once it has more bytes than this, 64 MiB, and twice those that
     * it started with. */
    uint64_t journal_size;
    uint64_t flags; /* SHEAF_HISTORY_ */
} sheaf_history_options;

/* sheaf_history_new, given the size of the struct. */
sheaf_history *sheaf_history_new_sized(sheaf_doc *doc, const sheaf_history_options *options, size_t options_size,
                                       sheaf_error **error);

/* Starts the document's one history, from the document as it is now. The document owns it. `options` may be NULL. */
static inline sheaf_history *sheaf_history_new(sheaf_doc *doc, const sheaf_history_options *options,
                                               sheaf_error **error)
{
    return sheaf_history_new_sized(doc, options, sizeof(sheaf_history_options), error);
}

/* The document's history, or NULL if it has none. */
sheaf_history *sheaf_doc_history(const sheaf_doc *doc);

/* The same for an object's document, as a plug-in reaches it. */
sheaf_history *sheaf_history_of(const void *object);

/* ---- Steps. None of these is for use inside a hook or an observer. ---- */

/* Makes one step of all that has changed since the last, or none if nothing has. `label` is copied, and may be NULL.
 * If a will_save hook refuses, or a field holds what cannot be read, it fails and names them; all else is committed. */
bool sheaf_history_commit(sheaf_history *history, const char *label, sheaf_error **error);

/* The same, but it looks only at these objects, at the root, and at new objects that they lead to. Whatever else has
 * changed is in the next full commit. */
bool sheaf_history_commit_objects(sheaf_history *history, const char *label, void *const *objects, size_t count,
                                  sheaf_error **error);

/* All that is committed in a group makes one step, under its first label: a drag, say. Groups may nest. An undo, a
 * redo, a refresh and a save each close the step, and the next commit starts another. */
void sheaf_history_begin_group(sheaf_history *history);

/* Ends the innermost group. With none open, it does nothing. */
void sheaf_history_end_group(sheaf_history *history);

/* Commits, and then takes the last step back. Objects stay where they are, and did_open runs on those that changed. If
 * there is no step it returns false and stores no error. If a did_open refuses, the step is undone all the same. */
bool sheaf_history_undo(sheaf_history *history, sheaf_error **error);

/* Does the step again that was last undone, likewise. After a commit that made a step there is none. */
bool sheaf_history_redo(sheaf_history *history, sheaf_error **error);

/* Takes back all that has not been committed. */
bool sheaf_history_rollback(sheaf_history *history, sheaf_error **error);

/* Forgets every step. The document and its modified mark stay as they are. */
void sheaf_history_clear(sheaf_history *history);

/* ---- For menus and title bars ---- */

/* Whether the document has changed since its last save, or else since the history began. Undoing back to there clears
 * it. Edits that are not committed count too, so where no step tells, it takes as long as a commit. */
bool sheaf_history_is_modified(sheaf_history *history);

/* How many steps can be undone. */
size_t sheaf_history_undo_count(const sheaf_history *history);

/* How many can be redone. */
size_t sheaf_history_redo_count(const sheaf_history *history);

/* The label of the next step to undo, or with a `depth` above 0 of one before it. It is "" for a step that has none,
 * and NULL past the last. It lasts until the steps change. */
const char *sheaf_history_undo_label(const sheaf_history *history, size_t depth);

/* The same for the steps to redo. */
const char *sheaf_history_redo_label(const sheaf_history *history, size_t depth);

typedef enum sheaf_horizon {
    SHEAF_HORIZON_START,    /* the history began there, or was cleared */
    SHEAF_HORIZON_BOUND,    /* earlier steps went for lack of room */
    SHEAF_HORIZON_MIGRATION /* a refresh migrated objects, or gave a field a type that the steps do not fit */
} sheaf_horizon;

/* Why undo goes no further back than it does. */
sheaf_horizon sheaf_history_horizon(const sheaf_history *history);

/* The bytes that the steps take. */
size_t sheaf_history_memory(const sheaf_history *history);

/* ---- Observers ---- */

typedef enum sheaf_event_kind {
    SHEAF_EVENT_COMMIT,
    SHEAF_EVENT_UNDO,
    SHEAF_EVENT_REDO,
    SHEAF_EVENT_ROLLBACK,
    SHEAF_EVENT_REFRESH
} sheaf_event_kind;

typedef struct sheaf_changed_field {
    void *object;
    const sheaf_field *field; /* of sheaf_shape_of; NULL if the object is new, or no one field tells, as in a refresh */
} sheaf_changed_field;

/* Later versions may append members. */
typedef struct sheaf_event {
    sheaf_event_kind kind;
    const char *label; /* the step's, or "" */
    const sheaf_changed_field *changed;
    size_t count;
    bool has_new_root;
    bool has_ended_undo; /* a refresh has, and sheaf_history_horizon tells why */
} sheaf_event;

/* Told once the document is in its new state. The event lasts for the call. What it edits is in the next step; it
 * cannot save, collect or refresh. */
typedef void sheaf_observer_fn(void *context, sheaf_history *history, const sheaf_event *event);

/* Adds an observer. One that is a module's function has to be removed before the module goes, as in a finalize hook. */
bool sheaf_history_observe(sheaf_history *history, sheaf_observer_fn *observer, void *context, sheaf_error **error);

/* Removes one, also while observers are being told. One that was not added is passed over. */
void sheaf_history_unobserve(sheaf_history *history, sheaf_observer_fn *observer, void *context);

SHEAF_END_DECLS

#endif
