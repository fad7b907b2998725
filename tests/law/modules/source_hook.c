/* Writing migrate hooks as C. */
#include "tests/law/modules/source.h"

/* Both take the first of several paths that the object has. */
static const char hook_tools[] = SOURCE(
    static bool load(const void *object, const char *const *paths, double *x) {
        sheaf_value value;
        while (*paths && !sheaf_get(object, *paths, &value, NULL))
            paths++;
        if (*paths && value.type == SHEAF_TYPE_REF) {
            *x = 0;
            return !value.as.object || sheaf_get_double(value.as.object, "number", x, NULL);
        }
        if (*paths && value.type == SHEAF_TYPE_STRING)
            *x = value.as.string && *value.as.string ? atof(value.as.string + 1) : 0;
        return *paths && (value.type == SHEAF_TYPE_STRING || sheaf_get_double(object, *paths, x, NULL));
    }
    static bool store(void *object, const char *const *paths, double x, sheaf_error **error) {
        sheaf_value value;
        char text[32];
        while (*paths && !sheaf_get(object, *paths, &value, NULL))
            paths++;
        sprintf(text, "t%.17g", x);
        return !*paths ||
               sheaf_set(object, *paths, value.type == SHEAF_TYPE_STRING ? sheaf_string(text) : sheaf_double(x), error);
    });

void source_write_hook_tools(const module_source *source)
{
    fprintf(source->out, "%s\n", hook_tools);
}

static int last_owner(const module_history *history, int release, int field)
{
    while (field_in(history, release, field)->owner == NONE)
        release--;
    return field_in(history, release, field)->owner;
}

/* The step of an earlier release, if the class's hook in `release` still has it. It goes when the class itself removes
 * the field, and stays if another has taken that over, whose earlier releases are still about. */
static const migration *step_of(const module_history *history, int release, int cls, int field, int earlier)
{
    const migration *step = &field_in(history, earlier, field)->step;
    if (!step->version || step->by != cls)
        return NULL;
    return field_in(history, release, field)->owner != NONE || last_owner(history, release, field) != cls ? step : NULL;
}

int lowest_version_read(const module_history *history, int release, int cls)
{
    EACH_INDEX (earlier, release + 1)
        EACH_INDEX (field, history->field_count) {
            const migration *step = step_of(history, release, cls, field, earlier);
            if (step && step->reads_root)
                return class_in(history, earlier - 1, ROOT_CLASS)->version;
        }
    return 0;
}

bool is_migrated_in_place(const module_history *history, int release, int field)
{
    if (field_in(history, release, field)->type == SHEAF_TYPE_STRING)
        return false;
    EACH_INDEX (earlier, release + 1) {
        const migration *step = &field_in(history, earlier, field)->step;
        if (step->version && step->by == field_in(history, release, field)->owner && step->is_from_old)
            return false;
    }
    return true;
}

static void write_names(const module_source *source, int cls, int field, bool with_class, bool bare, int first, int end)
{
    EACH_INDEX (class_renames, with_class ? class_in(source->history, source->release, cls)->renames + 1 : 0)
        for (int renames = first; renames < end; renames++)
            fprintf(source->out, "\"%s::%s\", ", class_name(cls, class_renames).text,
                    field_name(source->history, field, renames).text);
    for (int renames = first; bare && renames < end; renames++)
        fprintf(source->out, "\"%s\", ", field_name(source->history, field, renames).text);
}

/* Every name that the field has had: with every name of the class, or bare, or both. Dropped names come last, since a
 * placeholder keeps such a field beside the new one. */
static void write_paths(const module_source *source, int cls, int field, bool with_class, bool bare)
{
    const field_spec *spec = field_in(source->history, source->release, field);
    fprintf(source->out, "(const char *[]){");
    write_names(source, cls, field, with_class, bare, spec->dropped_names, spec->renames + 1);
    write_names(source, cls, field, with_class, bare, 0, spec->dropped_names);
    fprintf(source->out, "NULL}");
}

/* A step that reads the root spoils the value if the root is stored under a version that it does not know. */
static void write_steps(const module_source *source, int cls, int field)
{
    EACH_INDEX (earlier, source->release + 1) {
        const migration *step = step_of(source->history, source->release, cls, field, earlier);
        if (!step)
            continue;
        fprintf(source->out, "        if (version < %d) x = 2 * x + %d", step->version, earlier);
        if (step->reads_root)
            fprintf(source->out, " + 1000 * (edition < %d || edition > %d)",
                    lowest_version_read(source->history, source->release, cls),
                    class_in(source->history, source->release, ROOT_CLASS)->version);
        fprintf(source->out, ";\n");
    }
}

static void write_field(const module_source *source, int cls, int field, int last_version)
{
    const field_spec *spec = field_in(source->history, source->release, field);
    short_text name = field_name(source->history, field, spec->renames);
    bool is_own = spec->owner == cls;
    if (is_own && is_migrated_in_place(source->history, source->release, field)) {
        fprintf(source->out, "    if (version < %d) {\n        x = object->%s;\n", last_version, name.text);
        write_steps(source, cls, field);
        fprintf(source->out, "        object->%s = x;\n    }\n", name.text);
        return;
    }
    fprintf(source->out, "    if (version < %d && load(old, ", last_version);
    write_paths(source, cls, field, true, is_own && source->history->facts[field].moves > 0);
    fprintf(source->out, ", &x)) {\n");
    write_steps(source, cls, field);
    fprintf(source->out, "        if (!store(self, ");
    write_paths(source, cls, field, is_own, !is_own);
    fprintf(source->out, ", x, error)) return false;\n    }\n");
}

void source_write_hook(const module_source *source, int cls)
{
    const class_spec *spec = class_in(source->history, source->release, cls);
    fprintf(source->out,
            "static bool migrate%d(void *self, const void *old, unsigned version, sheaf_error **error) {\n"
            "    %s *object = self;\n    double x, edition;\n    object->edition = %d;\n",
            cls, class_name(cls, spec->renames).text, spec->version);
    if (lowest_version_read(source->history, source->release, cls))
        fprintf(source->out, "    if (!sheaf_get_double(old, \"edition\", &edition, error)) return false;\n");
    EACH_INDEX (field, source->history->field_count) {
        int last_version = 0;
        EACH_INDEX (earlier, source->release + 1) {
            const migration *step = step_of(source->history, source->release, cls, field, earlier);
            if (step)
                last_version = step->version;
        }
        if (last_version)
            write_field(source, cls, field, last_version);
    }
    fprintf(source->out, "    return true;\n}\n");
}
