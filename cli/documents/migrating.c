#include "cli/documents/migrating.h"

#include "cli/allocation.h"
#include "cli/documents/migration_signs.h"
#include "cli/setup.h"
#include "cli/trial/other_values.h"
#include "loader/stand_in.h"

#include <stdlib.h>
#include <string.h>

/* Hooks have no context. */
static struct {
    migrated_opening *opening; /* NULL between openings */
    const sheaf_doc *stored;   /* NULL once it is open: what an edit makes has nothing from the file for certain */
    bool gives_other_defaults;
    const sheaf_shape *whole, *whole_as_stored; /* the last two that were found to have the same fields */
} under_way;

static size_t first_generation_of_host(const sheaf_shape *shape)
{
    size_t up = 0;
    while (sheaf_shape_provider(shape, up + 1) && !sheaf_shape_provider(shape, up)->is_host)
        up++;
    return up;
}

static bool is_inherited_by_host(const sheaf_shape *shape, const sheaf_field *field)
{
    const char *name;
    for (size_t up = first_generation_of_host(shape); (name = sheaf_shape_ancestor(shape, up)); up++)
        if (strcmp(name, sheaf_field_owner(field)) == 0)
            return true;
    return false;
}

/* An object's own code also sets up the members of a C array of structs. */
static bool is_stored(const sheaf_shape *stored, const sheaf_field *field)
{
    const sheaf_field *namesake = stored ? namesake_in(stored, field) : NULL, *member;
    if (!namesake || sheaf_field_type(namesake) != sheaf_field_type(field) ||
        sheaf_field_length(namesake) != sheaf_field_length(field))
        return false;
    const sheaf_shape *items = sheaf_field_form(field) == SHEAF_FORM_LIST ? NULL : sheaf_field_items(field);
    for (size_t i = 0; items && (member = sheaf_shape_field(items, i)); i++)
        if (!is_stored(sheaf_field_items(namesake), member))
            return false;
    return true;
}

static void stand_in_for_defaults(void *object, bool of_subclasses_too)
{
    if (!under_way.opening)
        return;
    const void *original = under_way.stored ? sheaf_doc_find(under_way.stored, sheaf_id(object)) : NULL;
    const sheaf_shape *shape = sheaf_shape_of(object), *stored = sheaf_shape_of(original);
    if (shape == under_way.whole && stored == under_way.whole_as_stored)
        return;
    bool is_whole = true;
    const sheaf_field *field;
    for (size_t i = 0; (field = sheaf_shape_field(shape, i)); i++) {
        if (is_stored(stored, field))
            continue;
        is_whole = false;
        if (!of_subclasses_too && !is_inherited_by_host(shape, field))
            continue;
        under_way.opening->lacks_defaults = true;
        if (under_way.gives_other_defaults)
            give_other_values(object, field, object);
    }
    if (is_whole) {
        under_way.whole = shape;
        under_way.whole_as_stored = stored;
    }
}

static bool stand_in_for_constructor(void *object, sheaf_error **error)
{
    (void)error;
    stand_in_for_defaults(object, false);
    return true;
}

/* An init hook can reach a subclass's fields by their names. */
static bool stand_in_for_init(void *object, sheaf_error **error)
{
    (void)error;
    stand_in_for_defaults(object, true);
    return true;
}

static bool stand_in_for_migrate(void *object, const void *old, unsigned old_version, sheaf_error **error)
{
    (void)old, (void)old_version, (void)error;
    const sheaf_shape *shape = sheaf_shape_of(object);
    if (under_way.opening && !under_way.opening->unmigrated_class)
        under_way.opening->unmigrated_class =
            format("%s", sheaf_shape_ancestor(shape, first_generation_of_host(shape)));
    return true;
}

static const stand_in_parts *make_parts(const command_invocation *invocation, const void *trap)
{
    static const void *protocol[SHEAF_TABLE_LIMIT / sizeof(void *)];
    static stand_in_parts parts = {
        .construct = stand_in_for_constructor, .migrate = stand_in_for_migrate, .is_for_saving = true};
    for (size_t i = 0; i < sizeof protocol / sizeof *protocol; i++)
        protocol[i] = trap;
    parts.table = trap;
    parts.protocol = trap ? protocol : NULL;
    parts.init = option_value(invocation, "own-defaults") ? stand_in_for_constructor : stand_in_for_init;
    return &parts;
}

bool use_modules(command_invocation *invocation, const void *trap, sheaf_error **error)
{
    sheaf_options options = {0};
    if (option_value(invocation, "host")) {
        sheaf_entry *host = free_at_exit(calloc(1, sizeof *host));
        if (!stand_in_read(host, option_value(invocation, "host"), make_parts(invocation, trap), error))
            return false;
        free_at_exit((void *)host->records);
        options.host = host;
    }
    sheaf_runtime_unref(invocation->runtime);
    invocation->runtime = sheaf_runtime_new(&options, error);
    return invocation->runtime && configure_runtime(invocation, error);
}

sheaf_doc *open_migrated(migrated_opening *opening, sheaf_error **error)
{
    under_way.opening = opening;
    under_way.stored = opening->stored;
    under_way.whole = NULL;
    sheaf_open_options options = {opening->path, .flags = SHEAF_OPEN_PARTIAL, .progress = opening->progress,
                                  .context = opening->context};
    sheaf_doc *doc = sheaf_doc_open_with(opening->invocation->runtime, &options, error);
    under_way.stored = NULL;
    bool ok = doc && (!opening->edit || opening->edit(opening->context, doc, error));
    under_way.opening = NULL;
    if (ok)
        return doc;
    sheaf_doc_close(doc);
    return NULL;
}

static bool refuse_default(void *error, const sheaf_change *change)
{
    const sheaf_shape *shape = change->old_shape ? change->old_shape : change->new_shape;
    if (!shape || !change->path)
        return sheaf_fail(error, "the migration depends on a default that only the application itself can give");
    const sheaf_field *field = change->old_field ? change->old_field : change->new_field;
    return sheaf_fail(error, "%s.%s needs a default, which the application's init hook or constructor may give%s",
                      sheaf_shape_name(shape), change->path,
                      field && is_inherited_by_host(shape, field) ? "" : "; if they never do, say --own-defaults");
}

bool check_needs_no_host_code(migrated_opening *opening, const sheaf_doc *migrated, sheaf_error **error)
{
    if (opening->unmigrated_class)
        return sheaf_fail(error, "only the application itself can migrate objects of its class %s",
                          opening->unmigrated_class);
    if (!sheaf_stand_in_suffices(opening->stored, migrated, SHEAF_STAND_IN_ITEMS_ONLY, error))
        return false;
    if (!opening->lacks_defaults)
        return true;
    under_way.gives_other_defaults = true;
    sheaf_doc *other = open_migrated(opening, error);
    under_way.gives_other_defaults = false;
    bool ok = other && sheaf_doc_diff(migrated, other, refuse_default, error, error) && !*error;
    sheaf_doc_close(other);
    return ok;
}
