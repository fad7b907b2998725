/* Fields by name, for programs that lack a class's header. All of it works on placeholders and carried fields.
 *
 * A path names one value: "mass", "origin.x", "curve[3]", "points[2].x", "matrix[1][2]". One index counts a matrix's
 * cells row by row. Where a class and its ancestor have fields of one name it means the subclass's, and "Part::name"
 * picks the other. A name that no field has now may be an earlier one. sheaf_shape_of lists the fields.
 *
 * A choice is a number, and also a name. A text (`char name[N]`) is a string, and with an index one of its bytes. */
#ifndef SHEAF_VALUE_H
#define SHEAF_VALUE_H

#include <sheaf/document.h>

SHEAF_BEGIN_DECLS

typedef struct sheaf_value {
    sheaf_type type; /* one of the six below */
    union {
        bool boolean;       /* SHEAF_TYPE_BOOL */
        int64_t integer;    /* SHEAF_TYPE_INT64 */
        uint64_t natural;   /* SHEAF_TYPE_UINT64 */
        double real;        /* SHEAF_TYPE_DOUBLE */
        const char *string; /* SHEAF_TYPE_STRING; may be NULL */
        void *object;       /* SHEAF_TYPE_REF; may be NULL */
    } as;
} sheaf_value;

/* A value of SHEAF_TYPE_BOOL. */
sheaf_value sheaf_bool(bool value);

/* A value of SHEAF_TYPE_INT64. */
sheaf_value sheaf_int(int64_t value);

/* A value of SHEAF_TYPE_UINT64. */
sheaf_value sheaf_uint(uint64_t value);

/* A value of SHEAF_TYPE_DOUBLE. */
sheaf_value sheaf_double(double value);

/* A value of SHEAF_TYPE_STRING. It borrows the text, which may be NULL. */
sheaf_value sheaf_string(const char *value);

/* A value of SHEAF_TYPE_REF, for an object or NULL. */
sheaf_value sheaf_ref(void *value);

/* Reading runs no hook, so it misses what a class keeps privately and puts into its fields only for a save. This runs
 * will_save on one object of `doc`, or with NULL on all. One that refuses stays as its hook left it, so this fails only
 * when memory runs out. Inside a hook it runs no other. */
bool sheaf_fill_fields(sheaf_doc *doc, void *object, sheaf_error **error);

/* Reads one value. A number comes as the widest type of its kind. */
bool sheaf_get(const void *object, const char *path, sheaf_value *value, sheaf_error **error);

/* Any number, if an int64_t holds it exactly. This and the next three fail for a value of another kind. */
bool sheaf_get_int(const void *object, const char *path, int64_t *value, sheaf_error **error);

/* Any number, if a double holds it exactly. */
bool sheaf_get_double(const void *object, const char *path, double *value, sheaf_error **error);

/* A string, which may be NULL; a text; or the name of a choice. It is the field's own, and no copy. */
bool sheaf_get_string(const void *object, const char *path, const char **value, sheaf_error **error);

/* A copy of a string or a text, the name of a choice, or the names of a set of flags with spaces between. What has no
 * name is given in digits, and NULL as "". Release it with sheaf_free. */
char *sheaf_get_text(const void *object, const char *path, sheaf_error **error);

/* The object that a reference points at, or NULL. */
bool sheaf_get_ref(const void *object, const char *path, void **value, sheaf_error **error);

/* What the next calls. The symbol of that name is for programs built against Sheaf 0.1, and runs no hook. */
bool sheaf_set_with_hooks(void *object, const char *path, sheaf_value value, sheaf_error **error);

/* Sets one value. A number must fit the field exactly, except that a float field rounds. A string is copied; a
 * choice or a set of flags takes it as sheaf_get_text gives it. An object must be of the field's class
 * and in the same document. A field's range and its being read-only are for editors to heed.
 *
 * If the class has a did_open, its will_save runs before and did_open after, except inside a hook. Should either refuse
 * in a class that has both, the object stays as it was. To fill a long list, use sheaf_set_values. */
static inline bool sheaf_set(void *object, const char *path, sheaf_value value, sheaf_error **error)
{
    return sheaf_set_with_hooks(object, path, value, error);
}

/* Any one value as an inspector shows it: a number with the fewest digits that keep it, whatever the locale; "true" or
 * "false"; a reference as "#12", or "" for NULL; all else as sheaf_get_text has it. Release it with sheaf_free. */
char *sheaf_get_as_text(const void *object, const char *path, sheaf_error **error);

/* sheaf_set with such a text, as a user types it. One that is no value of the field's type is SHEAF_ERROR_TYPE. */
bool sheaf_set_from_text(void *object, const char *path, const char *text, sheaf_error **error);

/* The length of a list or C array. */
bool sheaf_get_count(const void *object, const char *path, size_t *count, sheaf_error **error);

/* The field of the object's shape that a path ends in. It lasts as long as that shape. */
const sheaf_field *sheaf_field_at(const void *object, const char *path, sheaf_error **error);

/* sheaf_get for loops, with one of the fields of the object's shape in place of a path. `index` is 0 for a single
 * value. It gives false if there is no such value, or if it takes more than a load from memory: then ask sheaf_get. */
bool sheaf_peek(const void *object, const sheaf_field *field, size_t index, sheaf_value *value);

/* Copies `count` numbers of a list or C array, from the one at `index`. They come in the field's own type, and need
 * not be aligned. */
bool sheaf_get_numbers(const void *object, const char *path, size_t index, size_t count, void *numbers,
                       sheaf_error **error);

/* What the next calls, as for sheaf_set. */
bool sheaf_set_count_with_hooks(void *object, const char *path, size_t count, sheaf_error **error);

/* Gives a list a new length. New items are zero, but for the members that have initial values. Hooks run as for
 * sheaf_set. */
static inline bool sheaf_set_count(void *object, const char *path, size_t count, sheaf_error **error)
{
    return sheaf_set_count_with_hooks(object, path, count, error);
}

/* In a migrate hook: any object as it was stored, to be read by path during the call, as the hook's own `old` is. Its
 * references lead to the new objects. An object that does not move is itself. NULL anywhere else. */
const void *sheaf_old_object(const void *object);

typedef struct sheaf_named_value {
    const char *path;
    sheaf_value value;
} sheaf_named_value;

/* sheaf_set_values, given the size of one of the `values`. */
bool sheaf_set_values_sized(void *object, const sheaf_named_value *values, size_t value_size, size_t count,
                            sheaf_error **error);

/* sheaf_set for all the values or for none. The hooks run once. */
static inline bool sheaf_set_values(void *object, const sheaf_named_value *values, size_t count, sheaf_error **error)
{
    return sheaf_set_values_sized(object, values, sizeof *values, count, error);
}

typedef enum sheaf_edit_kind {
    SHEAF_EDIT_SET,    /* sheaf_set with `value` */
    SHEAF_EDIT_INSERT, /* a list gets `count` new items at `index`, which start as in sheaf_set_count */
    SHEAF_EDIT_REMOVE, /* it loses `count` items from `index` */
    SHEAF_EDIT_NUMBERS /* sheaf_set for `count` items of a list or C array from `index`, with `numbers` */
} sheaf_edit_kind;

typedef struct sheaf_edit {
    sheaf_edit_kind kind;
    sheaf_type number_type; /* of the `numbers`, which need not be aligned */
    const char *path;
    sheaf_value value;
    size_t index, count;
    const void *numbers;
} sheaf_edit;

/* sheaf_edit_fields, given the size of one of the `edits`. */
bool sheaf_edit_fields_sized(void *object, const sheaf_edit *edits, size_t edit_size, size_t count,
                             sheaf_error **error);

/* Makes all the edits in their order, or none. The hooks run once. The items that stay keep their tags and their
 * carried members. */
static inline bool sheaf_edit_fields(void *object, const sheaf_edit *edits, size_t count, sheaf_error **error)
{
    return sheaf_edit_fields_sized(object, edits, sizeof *edits, count, error);
}

/* sheaf_new_with, given the caller and the size of one of the `values`. */
void *sheaf_new_with_sized(const sheaf_entry *caller, sheaf_doc *doc, const char *class_name,
                           const sheaf_named_value *values, size_t value_size, size_t count, sheaf_error **error);

/* For programs built against Sheaf 0.1: the values have only the two members above, and no hook runs but init. */
void *sheaf_new_with_for(const sheaf_entry *caller, sheaf_doc *doc, const char *class_name,
                         const sheaf_named_value *values, size_t count, sheaf_error **error);

/* sheaf_new, then sheaf_set_values. If that fails, there is no object. */
static inline void *sheaf_new_with(sheaf_doc *doc, const char *class_name, const sheaf_named_value *values,
                                   size_t count, sheaf_error **error)
{
    return sheaf_new_with_sized(SHEAF_THIS_MODULE, doc, class_name, values, sizeof *values, count, error);
}

/* ---- Comparing documents ---- */

typedef enum sheaf_change_kind {
    SHEAF_CHANGE_ADDED,   /* only the second document has the object */
    SHEAF_CHANGE_REMOVED, /* only the first has it */
    SHEAF_CHANGE_CLASS,   /* its class, or a version in its ancestry, differs */
    SHEAF_CHANGE_VALUE,   /* the value at `path` differs */
    SHEAF_CHANGE_CONTENT, /* an attachment's bytes differ */
    SHEAF_CHANGE_ROOT,    /* the documents have different roots */

    /* In a list. The members of a struct that comes or goes are told after it, each as a change with one side. */
    SHEAF_CHANGE_ITEM_INSERTED, /* at `new_index` */
    SHEAF_CHANGE_ITEM_REMOVED,  /* from `old_index` */
    SHEAF_CHANGE_ITEM_MOVED     /* from the one to the other, and is otherwise equal */
} sheaf_change_kind;

/* Later versions may append members. */
typedef struct sheaf_change {
    sheaf_change_kind kind;
    const void *before, *after; /* the object in each document, or NULL */
    const char *path;           /* with the second document's indices; for what is removed, with its own old one */
    const sheaf_value *old_value, *new_value; /* NULL where that side has no such field or item, or has a struct */
    const sheaf_field *old_field, *new_field; /* those that hold the two values; NULL on a side that lacks the struct */

    uint64_t id;                              /* of the object; 0 for SHEAF_CHANGE_ROOT */
    uint64_t old_target, new_target;          /* the ids of the roots, or of what the two values refer to; or 0 */
    const sheaf_shape *old_shape, *new_shape; /* the object's, as it is saved; NULL where there is no object */
    size_t old_index, new_index;              /* of the item in the whole first list, and in the whole second one */
    const char *key;                          /* of a dictionary's entry, whose values are then its objects; or NULL */
} sheaf_change;

/* Returns false to hear no more. The change lasts for the call. */
typedef bool sheaf_change_fn(void *context, const sheaf_change *change);

/* sheaf_doc_diff, given the size of the program's sheaf_change. One that ends before `id` is told of no items: its
 * lists compare by position, as values. */
bool sheaf_doc_diff_sized(const sheaf_doc *before, const sheaf_doc *after, sheaf_change_fn *changed, void *context,
                          size_t change_size, sheaf_error **error);

/* Tells `changed` of each difference, in the order of ids. Objects pair up by id, and numbers compare bit for bit. It
 * runs no hook; see changes.h for private state, and for keeping and applying the differences. */
static inline bool sheaf_doc_diff(const sheaf_doc *before, const sheaf_doc *after, sheaf_change_fn *changed,
                                  void *context, sheaf_error **error)
{
    return sheaf_doc_diff_sized(before, after, changed, context, sizeof(sheaf_change), error);
}

SHEAF_END_DECLS

#endif
