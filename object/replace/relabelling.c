/* Putting a stored shape into the terms of an unrelated class.
 *
 * The ancestors that the two have in common stay as they were stored, with their fields. Any other field goes to the
 * one of its name. The versions and earlier names of one class say nothing of another's fields, and so play no part. */
#include "base/error.h"
#include "base/text.h"
#include "object/replace/replace_job.h"

typedef struct shape_relabeller {
    replace_job *job;
    memory_arena *arena;
    const replace_rule *rule;
    const char *old_class, *new_class;
    buffer problems; /* a line for each */
} shape_relabeller;

/* The fields of an object, or of the structs in one of its lists. */
typedef struct field_scope {
    const sheaf_shape *from, *to;
    const char *old_path, *new_path; /* of the list, and a dot; or empty */
    const shape_level **common;      /* for each level of `from`, the same class in `to` or NULL */
    const sheaf_field **sources;     /* for each field of `to`, the one that fills it */
    sheaf_field *stored, *declared;  /* the result's fields */
    size_t count;
} field_scope;

__attribute__((format(printf, 2, 3))) static void add_problem(shape_relabeller *relabeller, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_puts(&relabeller->problems, "\n  ");
    buffer_vprintf_printable(&relabeller->problems, format, arguments);
    va_end(arguments);
}

/* ---- What the caller has said of a field ---- */

/* If the word is the path or a struct that it lies in, the rest of the path; otherwise NULL. */
static const char *path_after(const char *word, size_t length, const char *owner, const char *path)
{
    size_t qualifier = strlen(owner) + strlen("::");
    if (length > qualifier && starts_with(word, owner) && starts_with(word + strlen(owner), "::")) {
        word += qualifier;
        length -= qualifier;
    }
    bool covers = strncmp(word, path, length) == 0 && (path[length] == '\0' || path[length] == '.');
    return covers ? path + length : NULL;
}

static bool is_dropped(const shape_relabeller *relabeller, const char *owner, const char *path)
{
    const char *words = relabeller->rule->given.dropped;
    size_t length;
    for (const char *word; (word = words_next(&words, &length));)
        if (path_after(word, length, owner, path))
            return true;
    return false;
}

/* By the renaming that says the most of the field's own name, or NULL if none does. */
static const char *renamed_path(const shape_relabeller *relabeller, const sheaf_field *field, const char *path)
{
    const char *words = relabeller->rule->given.renamed, *renamed = NULL;
    size_t length, shortest_rest = strlen(field->name);
    for (const char *word; (word = words_next(&words, &length));) {
        const char *equals = memchr(word, '=', length);
        const char *rest = path_after(word, (size_t)(equals - word), field->owner, path);
        if (!rest || strlen(rest) >= shortest_rest)
            continue;
        shortest_rest = strlen(rest);
        renamed = arena_printf(relabeller->arena, "%.*s%s", (int)(word + length - equals - 1), equals + 1, rest);
    }
    return renamed;
}

/* ---- One field ---- */

static const sheaf_field *find_counterpart(shape_relabeller *relabeller, const field_scope *scope, const char *old_path,
                                           const char *new_path)
{
    const sheaf_field *found = NULL;
    for (const sheaf_field *field = scope->to->fields; field < scope->to->fields + scope->to->field_count; field++) {
        const char *path = arena_printf(relabeller->arena, "%s%s", scope->new_path, field->name);
        const char *rest = path_after(new_path, strlen(new_path), field->owner, path);
        if (!rest || rest[0])
            continue;
        if (found) {
            add_problem(relabeller, "%s may go to %s::%s or %s::%s; rename it to one of them", old_path, found->owner,
                        path, field->owner, path);
            return NULL;
        }
        found = field;
    }
    if (!found)
        add_problem(relabeller, "%s has no field %s; rename %s to one that it has, or drop it", relabeller->new_class,
                    new_path, old_path);
    return found;
}

static bool claim(shape_relabeller *relabeller, field_scope *scope, const sheaf_field *field, const sheaf_field *to)
{
    const sheaf_field **source = &scope->sources[to - scope->to->fields];
    if (*source) {
        add_problem(relabeller, "both %s::%s and %s::%s would go to %s%s; rename or drop one of them", (*source)->owner,
                    (*source)->name, field->owner, field->name, scope->new_path, to->name);
        return false;
    }
    *source = field;
    return true;
}

static void keep_as_stored(shape_relabeller *relabeller, field_scope *scope, const sheaf_field *field,
                           const shape_level *common)
{
    for (const sheaf_field *to = scope->to->fields; to < scope->to->fields + scope->to->field_count; to++)
        if (text_equal(to->owner, common->name) && fields_correspond(field, to) && !claim(relabeller, scope, field, to))
            return;
    scope->stored[scope->count] = scope->declared[scope->count] = *field;
    scope->count++;
}

static void check_type(shape_relabeller *relabeller, const char *path, const sheaf_field *field, const sheaf_field *to)
{
    field_match pair;
    if (!pair_two_fields(relabeller->arena, field, to, &pair) || pair.fate != FIELD_INCOMPATIBLE)
        return;
    buffer types = {.allocator = relabeller->problems.allocator};
    type_describe(&field->type, &types);
    buffer_puts(&types, ", which cannot become ");
    type_describe(&to->type, &types);
    add_problem(relabeller, "%s is %s; rename or drop it", path, buffer_text(&types));
    buffer_free(&types);
}

static const sheaf_shape *relabel_items(shape_relabeller *relabeller, const field_scope *outer,
                                        const sheaf_field *field, const sheaf_field *to);

static void give_counterpart(shape_relabeller *relabeller, field_scope *scope, const sheaf_field *field,
                             const char *path, const sheaf_field *to)
{
    size_t problems_before = relabeller->problems.size;
    sheaf_field stored = field_named(to->owner, to->name, field->type);
    stored.offset = field->offset;
    stored.notes = field->notes;
    if (field->type.items && to->type.items)
        stored.type.items = relabel_items(relabeller, scope, field, to);
    if (relabeller->problems.size > problems_before || relabeller->arena->failed)
        return;
    check_type(relabeller, path, &stored, to);
    scope->stored[scope->count] = stored;
    scope->declared[scope->count++] = *to;
}

static bool have_other_units(const sheaf_field *a, const sheaf_field *b)
{
    return a->notes.unit[0] && b->notes.unit[0] && !text_equal(a->notes.unit, b->notes.unit);
}

static void relabel_field(shape_relabeller *relabeller, field_scope *scope, const sheaf_field *field)
{
    const char *path = arena_printf(relabeller->arena, "%s%s", scope->old_path, field->name);
    if (is_dropped(relabeller, field->owner, path)) {
        const char *subject = arena_printf(relabeller->arena, "%s.%s", relabeller->old_class, path);
        replace_note(relabeller->job, SHEAF_FINDING_LOST, subject,
                     arena_printf(relabeller->arena, "the values of %s are dropped", subject));
        return;
    }
    const char *renamed = renamed_path(relabeller, field, path);
    const shape_level *owner = scope->common ? shape_owner(scope->from, field) : NULL;
    const shape_level *common = owner ? scope->common[owner - scope->from->levels] : NULL;
    if (common && !renamed) {
        keep_as_stored(relabeller, scope, field, common);
        return;
    }
    const sheaf_field *to =
        find_counterpart(relabeller, scope, path,
                         renamed ? renamed : arena_printf(relabeller->arena, "%s%s", scope->new_path, field->name));
    if (!to || !claim(relabeller, scope, field, to))
        return;
    if (!renamed && have_other_units(field, to))
        add_problem(relabeller,
                    "%s is in %s, and would be read in %s; drop it, or rename it to itself to keep the numbers", path,
                    field->notes.unit, to->notes.unit);
    give_counterpart(relabeller, scope, field, path, to);
}

/* ---- A whole shape ---- */

static bool is_of_common_level(const field_scope *scope, const sheaf_field *to)
{
    for (size_t i = 0; scope->common && i < scope->from->level_count; i++)
        if (scope->common[i] && text_equal(scope->common[i]->name, to->owner))
            return true;
    return false;
}

static void note_defaults(const shape_relabeller *relabeller, const field_scope *scope)
{
    for (size_t i = 0; i < scope->to->field_count; i++) {
        const sheaf_field *to = &scope->to->fields[i];
        if (scope->sources[i] || is_of_common_level(scope, to))
            continue;
        const char *subject =
            arena_printf(relabeller->arena, "%s.%s%s", relabeller->new_class, scope->new_path, to->name);
        replace_note(relabeller->job, SHEAF_FINDING_CAUTION, subject,
                     arena_printf(relabeller->arena, "%s gets its default", subject));
    }
}

/* False if the arena runs out. */
static bool relabel_fields(shape_relabeller *relabeller, field_scope *scope)
{
    scope->sources = arena_new(relabeller->arena, scope->to->field_count, sizeof *scope->sources);
    scope->stored = arena_new(relabeller->arena, scope->from->field_count, sizeof *scope->stored);
    scope->declared = arena_new(relabeller->arena, scope->from->field_count, sizeof *scope->declared);
    if (relabeller->arena->failed)
        return false;
    for (size_t i = 0; i < scope->from->field_count; i++)
        relabel_field(relabeller, scope, &scope->from->fields[i]);
    note_defaults(relabeller, scope);
    return !relabeller->arena->failed;
}

/* It is the size of `from`, since it describes the same bytes. */
static const sheaf_shape *make_shape(memory_arena *arena, const field_scope *scope, const shape_level *levels,
                                     sheaf_field *fields)
{
    sheaf_shape shape = *scope->from;
    shape.levels = levels;
    shape.level_count = scope->to->level_count;
    shape.fields = fields;
    shape.field_count = scope->count;
    shape_sort_fields(&shape, fields, scope->count);
    return arena_copy(arena, &shape, 1, sizeof shape);
}

static const sheaf_shape *relabel_items(shape_relabeller *relabeller, const field_scope *outer,
                                        const sheaf_field *field, const sheaf_field *to)
{
    field_scope scope = {field->type.items, to->type.items,
                         arena_printf(relabeller->arena, "%s%s.", outer->old_path, field->name),
                         .new_path = arena_printf(relabeller->arena, "%s%s.", outer->new_path, to->name)};
    if (!relabel_fields(relabeller, &scope))
        return NULL;
    return make_shape(relabeller->arena, &scope, scope.to->levels, scope.stored);
}

/* An ancestor may be served by a presumed heir. But whoever names that as the replacement has said what it is. */
static bool is_same_class(const shape_level *stored, const shape_level *installed, bool is_ancestor)
{
    if (!levels_correspond(stored, installed))
        return false;
    if (levels_share_a_module(stored, installed) ||
        module_was(installed->module_was, stored->provider.vendor, stored->provider.name))
        return true;
    return is_ancestor && text_equal(stored->provider.vendor, installed->provider.vendor);
}

/* The ancestry of `to`, with the common levels as they were stored. */
static void merge_levels(field_scope *scope, shape_level *levels)
{
    for (size_t i = 0; i < scope->to->level_count; i++) {
        levels[i] = scope->to->levels[i];
        for (size_t k = 0; k < scope->from->level_count; k++) {
            const shape_level *stored = &scope->from->levels[k];
            if (!scope->common[k] && is_same_class(stored, &scope->to->levels[i], stored < shape_class(scope->from))) {
                scope->common[k] = &scope->to->levels[i];
                levels[i] = *stored;
                break;
            }
        }
    }
}

/* A field that goes to a common level is of that level under its stored name. */
static void rename_owners(const field_scope *scope, const shape_level *levels, sheaf_field *fields)
{
    for (sheaf_field *field = fields; field < fields + scope->count; field++) {
        const shape_level *owner = shape_owner(scope->to, field);
        if (owner)
            field->owner = levels[owner - scope->to->levels].name;
    }
}

static bool relabel(shape_relabeller *relabeller, field_scope *scope, relabelled_shape *result)
{
    memory_arena *arena = relabeller->arena;
    shape_level *levels = arena_new(arena, scope->to->level_count, sizeof *levels);
    scope->common = arena_new(arena, scope->from->level_count, sizeof *scope->common);
    if (arena->failed)
        return false;
    merge_levels(scope, levels);
    if (!relabel_fields(relabeller, scope))
        return false;
    rename_owners(scope, levels, scope->stored);
    rename_owners(scope, levels, scope->declared);
    result->stored = make_shape(arena, scope, levels, scope->stored);
    result->declared = make_shape(arena, scope, levels, scope->declared);
    return !arena->failed && !relabeller->problems.failed;
}

bool replace_relabel(replace_job *job, const replace_rule *rule, const sheaf_shape *stored, relabelled_shape *result,
                     sheaf_error **error)
{
    shape_relabeller relabeller = {job,
                                   &job->migration.arena,
                                   rule,
                                   shape_class(stored)->name,
                                   shape_class(rule->cls->shape)->name,
                                   .problems.allocator = doc_allocator(job->doc)};
    buffer_add_printable(&relabeller.problems, arena_printf(relabeller.arena, "%s cannot become %s:",
                                                            relabeller.old_class, relabeller.new_class));
    size_t heading_size = relabeller.problems.size;
    field_scope scope = {stored, rule->cls->shape, .old_path = "", .new_path = ""};
    bool ok = relabel(&relabeller, &scope, result) || fail_memory(error);
    if (ok && relabeller.problems.size > heading_size)
        ok = fail_lines(error, SHEAF_ERROR_TYPE, buffer_text(&relabeller.problems));
    buffer_free(&relabeller.problems);
    return ok;
}
