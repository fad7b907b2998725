#include "cli/output/merge_report.h"

#include "cli/allocation.h"
#include "cli/output/object_json.h"
#include "cli/output/values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SHOWN_OF_A_VALUE = 400 /* characters, and so no more items of a list */
};

static json_t *json_reference(const void *object)
{
    return json_value(sheaf_ref((void *)object), NULL);
}

static json_t *json_whole_object(const void *object, size_t most_items)
{
    const sheaf_shape *shape = sheaf_shape_of(object);
    return json_pack("{so sI so}", "class", json_text(sheaf_shape_name(shape)), "version",
                     (json_int_t)sheaf_shape_version(shape, 0), "fields", json_values_of(object, most_items, NULL));
}

/* NULL where the side has nothing. */
static json_t *json_side(const sheaf_conflict *conflict, const sheaf_conflict_side *side, size_t most_items)
{
    if (side->field)
        return json_values_of_field(side->object, side->field, most_items, NULL);
    if (side->text && side->object && conflict->name) /* a key of a dictionary */
        return json_reference(sheaf_dictionary_get(side->object, conflict->name));
    if (side->text)
        return json_text(side->text);
    if (!side->object || conflict->name)
        return NULL;
    switch (conflict->kind) {
    case SHEAF_CONFLICT_ROOT:
        return json_reference(side->object);
    case SHEAF_CONFLICT_REFERRED:
    case SHEAF_CONFLICT_OWNERS:
    case SHEAF_CONFLICT_UNREACHABLE:
        return json_pack("{so}", "holder", json_reference(side->holder));
    default:
        return json_whole_object(side->object, most_items);
    }
}

json_t *json_merge_conflict(const sheaf_conflict *conflict)
{
    return json_pack("{ss so* so* so* so ss so* so* so*}", "kind", sheaf_conflict_kind_name(conflict->kind), "id",
                     conflict->id ? json_sprintf("%" PRIu64, conflict->id) : NULL, "class",
                     conflict->id ? json_text(conflict->class_name) : NULL, "name",
                     conflict->name ? json_text(conflict->name) : NULL, "reason", json_text(conflict->reason), "winner",
                     conflict->theirs_won ? "theirs" : "ours", "base", json_side(conflict, &conflict->base, SIZE_MAX),
                     "ours", json_side(conflict, &conflict->ours, SIZE_MAX), "theirs",
                     json_side(conflict, &conflict->theirs, SIZE_MAX));
}

static bool print_if_plain(const sheaf_conflict_side *side)
{
    if (!side->field || sheaf_field_form(side->field) != SHEAF_FORM_SINGLE)
        return false;
    char *path = format_new("%s::%s", sheaf_field_owner(side->field), sheaf_field_name(side->field));
    sheaf_value value;
    bool has_value = sheaf_get(side->object, path, &value, NULL);
    if (has_value)
        print_value(PLAIN, value, side->field);
    free(path);
    return has_value;
}

static void print_as_json(json_t *value)
{
    if (!value) {
        print_text(FAINT, "(absent)");
        return;
    }
    char *text = check_allocation(json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)));
    print_text(PLAIN, "%.*s", MOST_SHOWN_OF_A_VALUE, text);
    if (strlen(text) > MOST_SHOWN_OF_A_VALUE)
        print_text(FAINT, "... (--json has it all)");
    free(text);
    json_decref(value);
}

static void print_side(const char *label, const sheaf_conflict *conflict, const sheaf_conflict_side *side, bool has_won)
{
    print_text(PLAIN, "    %-8s", label);
    if (!print_if_plain(side))
        print_as_json(json_side(conflict, side, MOST_SHOWN_OF_A_VALUE));
    if (has_won)
        print_text(GOOD, "  (kept)");
    end_line();
}

void print_merge_conflict(const sheaf_conflict *conflict)
{
    if (conflict->id)
        print_text(BOLD, "%s #%" PRIu64, conflict->class_name, conflict->id);
    else
        print_text(BOLD, "%s", sheaf_conflict_kind_name(conflict->kind));
    if (conflict->name)
        print_text(BOLD, " %s", conflict->name);
    print_line(PLAIN, ": %s", conflict->reason);
    print_side("base:", conflict, &conflict->base, false);
    print_side("ours:", conflict, &conflict->ours, !conflict->theirs_won);
    print_side("theirs:", conflict, &conflict->theirs, conflict->theirs_won);
}
