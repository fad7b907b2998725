/* Why one shape cannot become another, in words that say what would help. */
#include "catalog/match.h"

#include <assert.h>

static release_age age_of_obstacle(const shape_match *match)
{
    return match->levels[match->obstacle.level - match->to->levels].age;
}

sheaf_status match_status(const shape_match *match)
{
    obstacle_kind kind = match->obstacle.kind;
    assert(kind != OBSTACLE_NONE);
    if (kind == OBSTACLE_CLASS_TOO_OLD || kind == OBSTACLE_VALUE_TOO_OLD || kind == OBSTACLE_LATER_MEANING)
        return SHEAF_STATUS_TOO_OLD;
    if (kind == OBSTACLE_MIXED_VERSIONS && age_of_obstacle(match) == RELEASE_OLDER)
        return SHEAF_STATUS_TOO_OLD;
    return SHEAF_STATUS_INCOMPATIBLE;
}

static void explain_type(const shape_match *match, buffer *out)
{
    const sheaf_field *field = match->obstacle.field;
    const field_match *pair = &match->fields[field - match->from->fields];
    buffer_printf(out, "field %s", field->name);
    if (pair->items && pair->items->obstacle.kind) {
        buffer_puts(out, ": ");
        match_explain(pair->items, out);
        return;
    }
    buffer_puts(out, " is ");
    type_describe(&field->type, out);
    buffer_puts(out, " in the document, and cannot become ");
    type_describe(&pair->to->type, out);
    const shape_level *level = match->obstacle.level;
    if (pair->to->type.choices && !field->type.choices && base_is_integer(field->type.base))
        buffer_puts(out, "; the field's .numbers have to say what its old numbers meant");
    else if (level_is_raised(match, (size_t)(level - match->to->levels)))
        buffer_printf(out, "; version %u of %s needs a .migrate hook for it", level->version, level->name);
}

void match_explain(const shape_match *match, buffer *out)
{
    const match_obstacle *obstacle = &match->obstacle;
    const shape_level *level = obstacle->level;
    switch (obstacle->kind) {
    case OBSTACLE_CLASS_TOO_OLD:
        buffer_printf(out, "the document has version %u of %s, and the installed one is version %u", obstacle->version,
                      level->name, level->version);
        break;
    case OBSTACLE_VALUE_TOO_OLD:
        buffer_printf(out, "field %s has the meaning of version %u of %s, which the installed %s does not have yet",
                      obstacle->field->name, obstacle->version, obstacle->field->owner, level->name);
        break;
    case OBSTACLE_LATER_MEANING:
        buffer_printf(out,
                      "field %s of %s belongs to %s here, and nothing tells which migrations it needs "
                      "there; use releases that are no older than the document's",
                      obstacle->field->name, obstacle->field->owner, level->name);
        break;
    case OBSTACLE_MIXED_VERSIONS:
        buffer_printf(out,
                      "field %s of %s was stored under version %u of %s, and its other fields have been migrated "
                      "without it; use a release of %s in which %s is not that class's, or convert the value by hand "
                      "in the text form",
                      obstacle->field->name, obstacle->field->owner, obstacle->version, level->name,
                      level->provider.name, obstacle->field->name);
        break;
    case OBSTACLE_LEFT_BEHIND:
        buffer_printf(out,
                      "field %s has moved out of %s, which was migrated from version %u while the field was only "
                      "carried; convert the value by hand in the text form, and take the version off the field",
                      obstacle->field->name, obstacle->field->owner, obstacle->version);
        break;
    case OBSTACLE_AMBIGUOUS:
        buffer_printf(out,
                      "field %s of %s may have moved, or there may be two fields of that name; use releases of the "
                      "modules that are in step, or give it to the right class in the text form",
                      obstacle->field->name, obstacle->field->owner);
        break;
    case OBSTACLE_READS:
        buffer_printf(out,
                      "the migrate hook of %s reads %s, and the document has version %u of %s; it needs a release of "
                      "%s whose hook reads that version",
                      level->name, level->reads, obstacle->version, obstacle->other->name, level->provider.name);
        break;
    case OBSTACLE_MAY_READ:
        buffer_printf(out,
                      "the migrate hook of %s reads %s, which may be a later name of %s, and the document has version "
                      "%u of that; install a release that has the class which the hook reads",
                      level->name, level->reads, obstacle->other->name, obstacle->version);
        break;
    default:
        assert(obstacle->kind == OBSTACLE_TYPE);
        explain_type(match, out);
    }
}
