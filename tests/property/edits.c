#include "tests/property/edits.h"

#include "tests/property/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PICK(seed, array) (array)[below(seed, sizeof(array) / sizeof(array)[0])]

typedef struct editing {
    test_world *world;
    void *object;
    char path[PATH_SIZE];
} editing;

static const char *random_text(uint64_t *seed)
{
    static const char *const awkward[] = {
        "",    " ",     "null",     " edges ", "<a b=\"c\">&amp;", "]]>",          "\r\n\t\n",
        "\\n", "\x01z", "\xff\xfe", "../up",   "\xef\xbf\xbe",     "\xc3\xa9\xc3", "\xe2\x80\xa8!"};
    return one_in(seed, 4) ? format("%zx", below(seed, 1 << 20)) : PICK(seed, awkward);
}

static const char *random_string(uint64_t *seed)
{
    if (one_in(seed, 40))
        return format("%*s", (int)below(seed, 20000), "long");
    return one_in(seed, 6) ? NULL : random_text(seed);
}

/* The bits of doubles, the first of which a float can hold too: zeros, infinities, NaNs and subnormals. */
static uint64_t random_real(sheaf_type type, uint64_t *seed)
{
    static const uint64_t floats[] = {0,
                                      0x8000000000000000,
                                      0x7FF0000000000000,
                                      0xFFF0000000000000,
                                      0x7FF8000000000000,
                                      0xFFF4000020000000,
                                      0x36A0000000000000,
                                      0x47EFFFFFE0000000,
                                      0x3FB99999A0000000};
    static const uint64_t doubles[] = {1, 0x7FF0000000000001, 0x7FEFFFFFFFFFFFFF, 0x3FB999999999999A};
    if (type == SHEAF_TYPE_FLOAT || one_in(seed, 3))
        return PICK(seed, floats);
    return one_in(seed, 2) ? PICK(seed, doubles) : next_random(seed);
}

static sheaf_value random_number(sheaf_type type, uint64_t *seed)
{
    if (type >= SHEAF_TYPE_FLOAT)
        return (sheaf_value){.type = SHEAF_TYPE_DOUBLE, .as.natural = random_real(type, seed)};
    if (type == SHEAF_TYPE_BOOL)
        return sheaf_uint(below(seed, 2));
    const uint64_t extremes[] = {0, UINT64_MAX, INT64_MAX, (uint64_t)INT64_MIN, next_random(seed)};
    uint64_t bits = PICK(seed, extremes);
    int spare = 64 - (8 << (type - SHEAF_TYPE_INT8) % 4);
    return type < SHEAF_TYPE_UINT8 ? sheaf_int((int64_t)bits >> spare) : sheaf_uint(bits >> spare);
}

static model_object *random_object(test_world *world)
{
    return &world->expected.objects[below(&world->seed, world->expected.count)];
}

static void *random_target(test_world *world, int target)
{
    for (int tries = 0; tries < 8 && !one_in(&world->seed, 8); tries++) {
        const model_object *candidate = random_object(world);
        if (kind_is_a(world->schema, candidate->kind, target))
            return sheaf_doc_find(world->doc, candidate->id);
    }
    return NULL;
}

static void before_changing(test_world *world, void *const *objects, size_t count)
{
    sheaf_error *error = NULL;
    if (!world->undoable)
        return;
    assert_true(world->state_count < MOST_STATES);
    assert_ok(world->states[world->state_count++] = sheaf_state_capture(world->doc, objects, count, &error));
}

static void set_value(editing *edit, const sheaf_field *field, const member *declared, node *item)
{
    test_world *world = edit->world;
    sheaf_error *error = NULL;
    sheaf_type type = declared->in[OLD].type;
    sheaf_value value = type == SHEAF_TYPE_STRING ? sheaf_string(random_string(&world->seed))
                        : type == SHEAF_TYPE_REF  ? sheaf_ref(random_target(world, declared->target))
                                                  : random_number(type, &world->seed);
    node wanted = {0};
    if (type == SHEAF_TYPE_STRING)
        wanted.text = value.as.string;
    else
        wanted.bits = type == SHEAF_TYPE_REF ? sheaf_id(value.as.object) : value.as.natural;
    value.as.natural += migration_offset(edit->object, field, declared);
    before_changing(world, &edit->object, 1);
    bool stored = sheaf_set(edit->object, edit->path, value, &error);
    /* The object may be of the right class, but not in memory, or not by the name that a carried field knows. */
    if (!stored && type == SHEAF_TYPE_REF && (sheaf_is_placeholder(value.as.object) || sheaf_field_is_carried(field))) {
        assert_fails(stored, SHEAF_ERROR_TYPE, "cannot refer to an object of that class");
        return;
    }
    assert_ok(stored);
    *item = wanted;
}

static void edit_struct(editing *edit, const sheaf_shape *shape, node *structure, bool everything);

static void edit_field(editing *edit, const sheaf_field *field, node *structure, bool everything)
{
    uint64_t *seed = &edit->world->seed;
    sheaf_error *error = NULL;
    const member *declared;
    node *values = node_of_field(edit->world->schema, structure, field, &declared);
    size_t end = strlen(edit->path), count = sheaf_field_length(field);
    if (declared->form == SHEAF_FORM_LIST) {
        if (values->count == 0 || one_in(seed, 3)) {
            node_resize(values, below(seed, values->count + 3));
            before_changing(edit->world, &edit->object, 1);
            assert_ok(sheaf_set_count(edit->object, edit->path, values->count, &error));
        }
        count = values->count;
    }
    for (size_t i = 0; i < count; i++) {
        if (!everything && !one_in(seed, count))
            continue;
        if (declared->form != SHEAF_FORM_SINGLE)
            snprintf(edit->path + end, PATH_SIZE - end, "[%zu]%s", i, sheaf_field_items(field) ? "." : "");
        if (sheaf_field_items(field))
            edit_struct(edit, sheaf_field_items(field), node_item(values, i), everything);
        else
            set_value(edit, field, declared, node_item(values, i));
    }
}

static void edit_struct(editing *edit, const sheaf_shape *shape, node *structure, bool everything)
{
    size_t start = strlen(edit->path), count = sheaf_shape_field_count(shape);
    for (size_t i = 0; i < count; i++) {
        const sheaf_field *field = sheaf_shape_field(shape, i);
        snprintf(edit->path + start, PATH_SIZE - start, "%s", sheaf_field_name(field));
        if (everything || one_in(&edit->world->seed, (count + 1) / 2))
            edit_field(edit, field, structure, everything);
    }
}

static void edit_dictionary(test_world *world, sheaf_dictionary *dictionary, node *entries)
{
    sheaf_error *error = NULL;
    const char *key = random_text(&world->seed);
    void *value = random_target(world, NO_KIND);
    size_t index = 0;
    while (index < entries->count && strcmp(entries->items[index].items[KEY_MEMBER].items->text, key) != 0)
        index++;
    before_changing(world, &(void *){dictionary}, 1);
    assert_ok(sheaf_dictionary_set(dictionary, key, value, &error));
    node_item(node_item(node_item(entries, index), KEY_MEMBER), 0)->text = key;
    node_item(node_item(node_item(entries, index), VALUE_MEMBER), 0)->bits = sheaf_id(value);
}

static void edit_object(test_world *world, model_object *wanted, bool everything)
{
    editing edit = {.world = world, .object = sheaf_doc_find(world->doc, wanted->id)};
    if (wanted->kind == DICTIONARY)
        edit_dictionary(world, edit.object, node_item(&wanted->members, ENTRIES_MEMBER));
    else if (wanted != world->expected.objects)
        edit_struct(&edit, sheaf_shape_of(edit.object), &wanted->members, everything);
}

void edit_fill(test_world *world, model_object *object)
{
    edit_object(world, object, true);
}

void edit_add_to_root(test_world *world, void *object)
{
    sheaf_array *root = sheaf_doc_root(world->doc);
    node *objects = node_item(&world->expected.objects[0].members, OBJECTS_MEMBER);
    before_changing(world, &(void *){root}, 1);
    assert_true(SHEAF_APPEND(world->doc, root->objects, object));
    node_item(objects, objects->count)->bits = sheaf_id(object);
}

static void zero_migrated_members(test_world *world, void *object)
{
    sheaf_error *error = NULL;
    for (const member *each = world->schema->members; each < world->schema->members + MEMBERS; each++) {
        sheaf_value value;
        if (world->version == NEW && each->migrated && sheaf_get(object, each->in[NEW].name, &value, NULL))
            assert_ok(sheaf_set(object, each->in[NEW].name, sheaf_int(MIGRATION_STEP), &error));
    }
}

void edit_add_object(test_world *world)
{
    sheaf_error *error = NULL;
    uint64_t *seed = &world->seed;
    int which = FIRST_CLASS + (int)below(seed, KINDS - FIRST_CLASS);
    if (one_in(seed, 5) || kind_is_hidden(world->schema, which, world->hidden))
        which = (int)below(seed, DICTIONARY_ENTRY);
    const char *content = random_text(seed);
    void *object = which == ATTACHMENT
                       ? sheaf_attach_memory(world->doc, NULL, content, strlen(content), &error)
                       : sheaf_new(world->doc, world->schema->kinds[which].names[world->version], &error);
    assert_ok(object);
    zero_migrated_members(world, object);
    world->expected.objects[world->expected.count++] = (model_object){sheaf_id(object), which, .content = content};
    if (!one_in(seed, 4))
        edit_add_to_root(world, object);
}

static sheaf_copies *copy_through_clipboard(sheaf_doc *doc, const sheaf_selection *selection, sheaf_error **error)
{
    size_t size;
    void *bytes = sheaf_copy_to_memory(selection, &size, error);
    sheaf_copies *copies = bytes ? sheaf_paste(doc, bytes, size, error) : NULL;
    free(bytes);
    return copies;
}

static void copy_some(test_world *world)
{
    sheaf_error *error = NULL;
    void *objects[3];
    sheaf_selection selection = {objects, 1 + below(&world->seed, 3), .outside = (sheaf_outside)below(&world->seed, 3)};
    for (size_t i = 0; i < selection.count; i++)
        objects[i] = sheaf_doc_find(world->doc, random_object(world)->id);
    bool pasted = selection.outside != SHEAF_OUTSIDE_KEEP && one_in(&world->seed, 2);
    sheaf_copies *copies = (pasted ? copy_through_clipboard : sheaf_copy)(world->doc, &selection, &error);
    assert_ok(copies);
    model_copy(world, copies, !pasted && selection.outside != SHEAF_OUTSIDE_CLEAR);
    edit_add_to_root(world, sheaf_copies_object(copies, 0));
    sheaf_copies_free(copies);
}

typedef struct holders {
    void *objects[MOST_OBJECTS];
    size_t count;
} holders;

static bool note_holder(void *context, void *holder, const sheaf_field *field)
{
    (void)field;
    holders *found = context;
    if (found->count == 0 || found->objects[found->count - 1] != holder)
        found->objects[found->count++] = holder;
    return true;
}

static void delete_one(test_world *world)
{
    sheaf_error *error = NULL;
    void *object = sheaf_doc_find(world->doc, random_object(world)->id);
    if (object == sheaf_doc_root(world->doc))
        return;
    holders found = {0};
    sheaf_referrers(object, note_holder, &found);
    before_changing(world, found.objects, found.count);
    assert_ok(sheaf_detach(world->doc, &object, 1, &error));
    model_detach(world, sheaf_id(object));
}

void edit_randomly(test_world *world)
{
    sheaf_error *error = NULL;
    bool has_room = world->expected.count < MOST_OBJECTS / 4;
    size_t choice = below(&world->seed, 12);
    if (choice == 0 && has_room) {
        edit_add_object(world);
        edit_fill(world, &world->expected.objects[world->expected.count - 1]);
    } else if (choice <= 2 && has_room) {
        copy_some(world);
    } else if (choice == 3) {
        delete_one(world);
    } else if (choice == 4) {
        assert_ok(sheaf_doc_collect(world->doc, &error));
        model_forget_lost(world);
    } else {
        edit_object(world, random_object(world), false);
    }
}
