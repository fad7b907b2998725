/* Holding a document against its model. */
#include "tests/property/world.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct inspection {
    world *both;
    const void *object;
    char path[PATH_SIZE];
} inspection;

static _Noreturn void differ(const inspection *look, const char *how)
{
    fail_at(__FILE__, __LINE__, "%s.%s of object %" PRIu64 "%s %s (edition %d, hidden %u)",
            sheaf_shape_name(sheaf_shape_of(look->object)), look->path, sheaf_id(look->object),
            sheaf_is_placeholder(look->object) ? ", a placeholder," : "", how, look->both->version, look->both->hidden);
}

uint64_t migration_offset(const void *object, const sheaf_field *field, const member *declared)
{
    const sheaf_shape *shape = sheaf_shape_of(object);
    for (size_t i = 0; declared->migrated && sheaf_shape_ancestor(shape, i); i++)
        if (strcmp(sheaf_shape_ancestor(shape, i), sheaf_field_owner(field)) == 0)
            return (uint64_t)(sheaf_shape_version(shape, i) - 1) * MIGRATION_STEP;
    return 0;
}

static void check_value(const inspection *look, const node *wanted, uint64_t offset)
{
    sheaf_error *error = NULL;
    sheaf_value value;
    assert_ok(sheaf_get(look->object, look->path, &value, &error));
    if (value.type == SHEAF_TYPE_STRING) {
        if (value.as.string && wanted->text ? strcmp(value.as.string, wanted->text) != 0
                                            : value.as.string != wanted->text)
            differ(look, "has another text");
        return;
    }
    uint64_t bits = value.type == SHEAF_TYPE_BOOL  ? value.as.boolean
                    : value.type == SHEAF_TYPE_REF ? sheaf_id(value.as.object)
                                                   : value.as.natural;
    if (bits != wanted->bits + offset)
        differ(look, format("is %#" PRIx64 " and not %#" PRIx64, bits, wanted->bits + offset));
    if (value.type == SHEAF_TYPE_REF && value.as.object != sheaf_doc_find(look->both->doc, bits))
        differ(look, "points at a double of its object");
}

static bool is_blank(const node *value)
{
    bool blank = !value->bits && !value->text;
    for (size_t i = 0; blank && i < value->count; i++)
        blank = is_blank(&value->items[i]);
    return blank;
}

/* A member's own `bits` tell that a field was found for it. This clears them again. */
static void check_none_is_lost(const inspection *look, node *structure)
{
    for (size_t i = 0; i < structure->count; i++) {
        const member *declared = &look->both->classes->members[i];
        node *values = &structure->items[i];
        if (declared->in[OLD].type == SHEAF_TYPE_STRUCT && declared->form == SHEAF_FORM_SINGLE && values->count > 0)
            check_none_is_lost(look, values->items);
        else if (!values->bits && (declared->form == SHEAF_FORM_LIST ? values->count > 0 : !is_blank(values)))
            differ(look, format("has lost member %zu", i));
        values->bits = 0;
    }
}

static void check_struct(inspection *look, const sheaf_shape *shape, node *structure)
{
    sheaf_error *error = NULL;
    size_t start = strlen(look->path);
    for (size_t i = 0; i < sheaf_shape_field_count(shape); i++) {
        const sheaf_field *field = sheaf_shape_field(shape, i);
        const member *declared;
        node *values = node_of_field(look->both->classes, structure, field, &declared);
        size_t end = start + (size_t)snprintf(look->path + start, PATH_SIZE - start, "%s", sheaf_field_name(field));
        if (values->bits++)
            differ(look, "is there twice");
        size_t count = 1;
        if (declared->form != SHEAF_FORM_SINGLE)
            assert_ok(sheaf_get_count(look->object, look->path, &count, &error));
        if (declared->form == SHEAF_FORM_LIST && count != values->count)
            differ(look, format("has %zu items and not %zu", count, values->count));
        for (size_t k = 0; k < count; k++) {
            if (declared->form != SHEAF_FORM_SINGLE)
                snprintf(look->path + end, PATH_SIZE - end, "[%zu]%s", k, sheaf_field_items(field) ? "." : "");
            if (sheaf_field_items(field))
                check_struct(look, sheaf_field_items(field), node_item(values, k));
            else
                check_value(look, node_item(values, k), migration_offset(look->object, field, declared));
        }
    }
    look->path[start] = '\0';
    check_none_is_lost(look, structure);
}

static void check_builtin(const void *object, const modelled *wanted)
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

void world_check(world *both)
{
    sheaf_error *error = NULL;
    model *all = &both->expected;
    assert_ok(sheaf_doc_verify(both->doc, &error));
    assert_int_equal(sheaf_doc_count(both->doc), all->count);
    assert_int_equal(sheaf_id(sheaf_doc_root(both->doc)), all->objects[0].id);
    for (modelled *wanted = all->objects; wanted < all->objects + all->count; wanted++) {
        inspection look = {.both = both, .object = sheaf_doc_find(both->doc, wanted->id)};
        assert_non_null(look.object);
        const sheaf_shape *shape = sheaf_shape_of(look.object);
        const char *const *names = both->classes->kinds[wanted->kind].names;
        if (strcmp(sheaf_shape_name(shape), names[OLD]) != 0)
            assert_string_equal(sheaf_shape_name(shape), names[NEW]);
        if (kind_is_hidden(both->classes, wanted->kind, both->hidden))
            assert_true(sheaf_is_placeholder(look.object));
        check_struct(&look, shape, &wanted->members);
        check_builtin(look.object, wanted);
    }
}

void world_check_all_live(const world *both)
{
    for (void *object = NULL; (object = sheaf_doc_next(both->doc, object));)
        assert_false(sheaf_is_placeholder(object));
}
