/* Which objects are replaced or removed, and by which rule. */
#include "base/error.h"
#include "object/replace/replace_job.h"

#include <inttypes.h>

typedef struct object_chooser {
    replace_job *job;
    const replace_rule *rule;
    const shape_level *named; /* the class that `from` was found to mean */
    const object_layout *last_layout;
    bool takes_last_layout;
} object_chooser;

void replace_note(replace_job *job, sheaf_finding_kind kind, const char *subject, const char *message)
{
    EACH (finding, job->findings.items)
        if (strcmp(finding->message, message) == 0)
            return;
    findings_add_in_document(&job->findings, kind, subject, 0, "%s", message);
}

static bool names_level(const char *name, const shape_level *level)
{
    return names_class(name, level_key(level), level->provider.version);
}

static void note_if_subclass(const object_chooser *chooser, const sheaf_shape *shape)
{
    const char *name = shape_class(shape)->name;
    for (const shape_level *level = shape->levels; level < shape_class(shape); level++)
        if (names_level(chooser->rule->given.from, level))
            replace_note(chooser->job, SHEAF_FINDING_CAUTION, name,
                         arena_printf(&chooser->job->migration.arena, "the objects of %s, a subclass of %s, stay", name,
                                      level->name));
}

static bool fail_ambiguous(const char *name, class_key a, class_key b, sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_USAGE, "%s may be %s/%s/%s or %s/%s/%s; name one of them in full", name, a.vendor,
                a.module, a.name, b.vendor, b.module, b.name);
}

/* Those that the class serves only as a presumed heir are still saved under the old one's name. */
static bool is_done(const object_layout *layout, const sheaf_class *cls)
{
    return !layout->is_placeholder && layout->cls == cls &&
           class_key_equal(level_key(shape_class(layout->shape)), level_key(shape_class(cls->shape)));
}

static bool consider_layout(object_chooser *chooser, const object_layout *layout, sheaf_error **error)
{
    const char *from = chooser->rule->given.from;
    const shape_level *level = shape_class(layout->shape);
    chooser->last_layout = layout;
    chooser->takes_last_layout = false;
    if (is_done(layout, chooser->rule->cls))
        return true;
    if (from && !names_level(from, level)) {
        note_if_subclass(chooser, layout->shape);
        return true;
    }
    if (from && chooser->named && !class_key_equal(level_key(chooser->named), level_key(level)))
        return fail_ambiguous(from, level_key(chooser->named), level_key(level), error);
    if (layout->builtin && chooser->rule->cls)
        return fail(error, SHEAF_ERROR_USAGE, "objects of the built-in class %s cannot be replaced", level->name);
    chooser->named = level;
    chooser->takes_last_layout = true;
    return true;
}

static bool consider(object_chooser *chooser, void *object, sheaf_error **error)
{
    replace_job *job = chooser->job;
    if (layout_of(object) != chooser->last_layout && !consider_layout(chooser, layout_of(object), error))
        return false;
    if (!chooser->takes_last_layout)
        return true;
    size_t number = (size_t)(chooser->rule - job->rules) + 1;
    size_t earlier = object_map_get(&job->rule_numbers, &job->doc->heap, object);
    if (earlier && earlier != number)
        return fail(error, SHEAF_ERROR_USAGE, "object %" PRIu64 ", of class %s, is chosen by two replacements",
                    sheaf_id(object), chooser->named->name);
    if (!chooser->rule->cls && object == job->doc->root)
        return fail(error, SHEAF_ERROR_TYPE, "the root is of class %s, and can be replaced but not removed",
                    shape_class(layout_of(object)->shape)->name);
    if (!object_map_set(&job->rule_numbers, &job->doc->heap, object, number) ||
        !object_set_add(chooser->rule->cls ? &job->migration.sources : &job->removed, object))
        return fail_memory(error);
    return true;
}

static bool choose_by(replace_job *job, const replace_rule *rule, sheaf_error **error)
{
    object_chooser chooser = {job, .rule = rule};
    if (!rule->given.objects) {
        EACH_DOC_OBJECT (object, job->doc)
            if (!consider(&chooser, object, error))
                return false;
        return true;
    }
    if (!doc_check_has_objects(job->doc, rule->given.objects, rule->given.count, error))
        return false;
    for (size_t i = 0; i < rule->given.count; i++)
        if (!consider(&chooser, rule->given.objects[i], error))
            return false;
    return true;
}

bool replace_choose(replace_job *job, sheaf_error **error)
{
    for (size_t i = 0; i < job->rule_count; i++)
        if (!choose_by(job, &job->rules[i], error))
            return false;
    return true;
}
