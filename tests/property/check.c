#include "tests/property/check.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct object_inspection {
    test_world *world;
    const void *object;
    char path[PATH_SIZE];
} object_inspection;

static _Noreturn void differ(const object_inspection *inspection, const char *how)
{
    fail_at(__FILE__, __LINE__, "%s.%s of object %" PRIu64 "%s %s (edition %d, hidden %u)",
            sheaf_shape_name(sheaf_shape_of(inspection->object)), inspection->path, sheaf_id(inspection->object),
            sheaf_is_placeholder(inspection->object) ? ", a placeholder," : "", how, inspection->world->version,
            inspection->world->hidden);
}

uint64_t migration_offset(const void *object, const sheaf_field *field, const member *declared)
{
    const sheaf_shape *shape = sheaf_shape_of(object);
    for (size_t i = 0; declared->migrated && sheaf_shape_ancestor(shape, i); i++)
        if (strcmp(sheaf_shape_ancestor(shape, i), sheaf_field_owner(field)) == 0)
            return (uint64_t)(sheaf_shape_version(shape, i) - 1) * MIGRATION_STEP;
    return 0;
}

static void check_value(const object_inspection *inspection, const node *wanted, uint64_t offset)
{
    sheaf_error *error = NULL;
    sheaf_value value;
    assert_ok(sheaf_get(inspection->object, inspection->path, &value, &error));
    if (value.type == SHEAF_TYPE_STRING) {
        if (value.as.string && wanted->text ? strcmp(value.as.string, wanted->text) != 0
                                            : value.as.string != wanted->text)
            differ(inspection, "has another text");
        return;
    }
    uint64_t bits = value.type == SHEAF_TYPE_BOOL  ? value.as.boolean
                    : value.type == SHEAF_TYPE_REF ? sheaf_id(value.as.object)
                                                   : value.as.natural;
    if (bits != wanted->bits + offset)
        differ(inspection, format("is %#" PRIx64 " and not %#" PRIx64, bits, wanted->bits + offset));
    if (value.type == SHEAF_TYPE_REF && value.as.object != sheaf_doc_find(inspection->world->doc, bits))
        differ(inspection, "points at a double of its object");
}

static bool is_blank(const node *value)
{
    bool blank = !value->bits && !value->text;
    for (size_t i = 0; blank && i < value->count; i++)
        blank = is_blank(&value->items[i]);
    return blank;
}

/* A member's own `bits` tell that a field was found for it. This clears them again. */
static void check_none_is_lost(const object_inspection *inspection, node *structure)
{
    for (size_t i = 0; i < structure->count; i++) {
        const member *declared = &inspection->world->schema->members[i];
        node *values = &structure->items[i];
        if (declared->in[OLD].type == SHEAF_TYPE_STRUCT && declared->form == SHEAF_FORM_SINGLE && values->count > 0)
            check_none_is_lost(inspection, values->items);
        else if (!values->bits && (declared->form == SHEAF_FORM_LIST ? values->count > 0 : !is_blank(values)))
            differ(inspection, format("has lost member %zu", i));
        values->bits = 0;
    }
}

static void check_struct(object_inspection *inspection, const sheaf_shape *shape, node *structure)
{
    sheaf_error *error = NULL;
    size_t start = strlen(inspection->path);
    for (size_t i = 0; i < sheaf_shape_field_count(shape); i++) {
        const sheaf_field *field = sheaf_shape_field(shape, i);
        const member *declared;
        node *values = node_of_field(inspection->world->schema, structure, field, &declared);
        size_t end =
            start + (size_t)snprintf(inspection->path + start, PATH_SIZE - start, "%s", sheaf_field_name(field));
        if (values->bits++)
            differ(inspection, "is there twice");
        size_t count = 1;
        if (declared->form != SHEAF_FORM_SINGLE)
            assert_ok(sheaf_get_count(inspection->object, inspection->path, &count, &error));
        if (declared->form == SHEAF_FORM_LIST && count != values->count)
            differ(inspection, format("has %zu items and not %zu", count, values->count));
        for (size_t k = 0; k < count; k++) {
            if (declared->form != SHEAF_FORM_SINGLE)
                snprintf(inspection->path + end, PATH_SIZE - end, "[%zu]%s", k, sheaf_field_items(field) ? "." : "");
            if (sheaf_field_items(field))
                check_struct(inspection, sheaf_field_items(field), node_item(values, k));
            else
                check_value(inspection, node_item(values, k), migration_offset(inspection->object, field, declared));
        }
    }
    inspection->path[start] = '\0';
    check_none_is_lost(inspection, structure);
}

static void check_builtin(const void *object, const model_object *wanted)
{
    sheaf_error *error = NULL;
    if (wanted->kind == ATTACHMENT) {
        char content[PATH_SIZE] = "";
        assert_int_equal(sheaf_attachment_size(object), strlen(wanted->content));
        assert_ok(sheaf_attachment_read(object, 0, content, strlen(wanted->content), &error));
        assert_string_equal(content, wanted->content);
    }
    for (size_t i = 0; wanted->kind == DICTIONARY && i < sheaf_dictionary_count(object); i++)
        assert_ptr_equal(sheaf_dictionary_get(object, sheaf_dictionary_key(object, i)),
                         sheaf_dictionary_value(object, i));
}

void world_check(test_world *world)
{
    sheaf_error *error = NULL;
    model *all = &world->expected;
    assert_ok(sheaf_doc_verify(world->doc, &error));
    assert_int_equal(sheaf_doc_count(world->doc), all->count);
    assert_int_equal(sheaf_id(sheaf_doc_root(world->doc)), all->objects[0].id);
    for (model_object *wanted = all->objects; wanted < all->objects + all->count; wanted++) {
        object_inspection inspection = {.world = world, .object = sheaf_doc_find(world->doc, wanted->id)};
        assert_non_null(inspection.object);
        const sheaf_shape *shape = sheaf_shape_of(inspection.object);
        const char *const *names = world->schema->kinds[wanted->kind].names;
        if (strcmp(sheaf_shape_name(shape), names[OLD]) != 0)
            assert_string_equal(sheaf_shape_name(shape), names[NEW]);
        if (kind_is_hidden(world->schema, wanted->kind, world->hidden))
            assert_true(sheaf_is_placeholder(inspection.object));
        check_struct(&inspection, shape, &wanted->members);
        check_builtin(inspection.object, wanted);
    }
}

void world_check_all_live(const test_world *world)
{
    for (void *object = NULL; (object = sheaf_doc_next(world->doc, object));)
        assert_false(sheaf_is_placeholder(object));
}
