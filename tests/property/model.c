#include "tests/property/model.h"

#include "tests/property/world.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Told of one member that holds references. */
typedef void references_fn(void *context, node *references, const member *declared);

void node_resize(node *parent, size_t count)
{
    while (parent->count > count)
        node_resize(&parent->items[--parent->count], 0);
    node *items = count ? calloc(count, sizeof *items) : NULL;
    if (count && !items)
        abort();
    if (items && parent->count > 0)
        memcpy(items, parent->items, parent->count * sizeof *items);
    free(parent->items);
    parent->items = items;
    parent->count = count;
}

node *node_item(node *parent, size_t index)
{
    if (index >= parent->count)
        node_resize(parent, index + 1);
    return &parent->items[index];
}

static node node_clone(const node *original)
{
    node copy = {.bits = original->bits, .text = original->text};
    node_resize(&copy, original->count);
    for (size_t i = 0; i < copy.count; i++)
        copy.items[i] = node_clone(&original->items[i]);
    return copy;
}

static size_t member_named(const class_schema *schema, const char *name, size_t length)
{
    for (size_t i = 0; i < MEMBERS; i++) {
        for (edition version = OLD; version < EDITIONS; version++) {
            const char *known = schema->members[i].in[version].name;
            if (known && known[0] == name[0] && strncmp(known, name, length) == 0 && !known[length])
                return i;
        }
    }
    fail_at(__FILE__, __LINE__, "no class has a field %s", name);
}

node *node_of_field(const class_schema *schema, node *structure, const sheaf_field *field, const member **declared)
{
    for (const char *name = sheaf_field_name(field);; name = strchr(name, '.') + 1) {
        size_t length = strcspn(name, "."), number = member_named(schema, name, length);
        node_item(structure, MEMBERS - 1);
        *declared = &schema->members[number];
        if (!name[length])
            return &structure->items[number];
        structure = node_item(&structure->items[number], 0);
    }
}

model_object *model_find(model *all, uint64_t id)
{
    for (size_t i = 0; i < all->count; i++)
        if (all->objects[i].id == id)
            return &all->objects[i];
    return NULL;
}

void model_clone(model *to, const model *from)
{
    *to = *from;
    for (size_t i = 0; i < to->count; i++)
        to->objects[i].members = node_clone(&from->objects[i].members);
}

void model_free(model *all)
{
    while (all->count > 0)
        node_resize(&all->objects[--all->count].members, 0);
}

static void each_reference(const class_schema *schema, node *structure, references_fn *visit, void *context)
{
    for (size_t i = 0; i < structure->count; i++) {
        sheaf_type type = schema->members[i].in[OLD].type;
        if (type == SHEAF_TYPE_REF)
            visit(context, &structure->items[i], &schema->members[i]);
        for (size_t k = 0; type == SHEAF_TYPE_STRUCT && k < structure->items[i].count; k++)
            each_reference(schema, &structure->items[i].items[k], visit, context);
    }
}

static void remove_item(node *parent, size_t index)
{
    node_resize(&parent->items[index], 0);
    memmove(&parent->items[index], &parent->items[index + 1], (--parent->count - index) * sizeof *parent->items);
}

static void drop_references(void *id, node *references, const member *declared)
{
    for (size_t i = references->count; i-- > 0;) {
        if (references->items[i].bits != *(uint64_t *)id)
            continue;
        references->items[i].bits = 0;
        if (declared->form == SHEAF_FORM_LIST)
            remove_item(references, i);
    }
}

void model_detach(test_world *world, uint64_t id)
{
    for (model_object *holder = world->expected.objects; holder < world->expected.objects + world->expected.count;
         holder++) {
        node *entries = node_item(&holder->members, ENTRIES_MEMBER);
        if (holder->id == id)
            continue;
        for (size_t i = entries->count; i-- > 0;)
            if (node_item(node_item(&entries->items[i], VALUE_MEMBER), 0)->bits == id)
                remove_item(entries, i);
        each_reference(world->schema, &holder->members, drop_references, &id);
    }
}

typedef struct relinking {
    const sheaf_copies *copies;
    bool keep_outside;
} relinking;

static void relink(void *context, node *references, const member *declared)
{
    (void)declared;
    const relinking *job = context;
    for (node *target = references->items; target && target < references->items + references->count; target++) {
        const void *copy = sheaf_copies_find(job->copies, target->bits);
        if (copy || !job->keep_outside)
            target->bits = sheaf_id(copy);
    }
}

void model_copy(test_world *world, const sheaf_copies *copies, bool keep_outside)
{
    model *all = &world->expected;
    for (size_t i = 0; i < sheaf_copies_count(copies); i++) {
        const model_object *original = model_find(all, sheaf_copies_original_id(copies, i));
        uint64_t id = sheaf_id(sheaf_copies_object(copies, i));
        assert_true(original && !model_find(all, id) && all->count < MOST_OBJECTS);
        model_object *copy = &all->objects[all->count++];
        *copy = (model_object){id, original->kind, node_clone(&original->members), original->content};
        each_reference(world->schema, &copy->members, relink, &(relinking){copies, keep_outside});
    }
}

typedef struct model_walk {
    model *all;
    model_object *reached[MOST_OBJECTS];
    bool seen[MOST_OBJECTS];
    size_t count;
} model_walk;

static void enqueue_strong(void *context, node *references, const member *declared)
{
    model_walk *queue = context;
    for (size_t i = 0; !declared->weak && i < references->count; i++) {
        model_object *target = model_find(queue->all, references->items[i].bits);
        if (target && !queue->seen[target - queue->all->objects]) {
            queue->seen[target - queue->all->objects] = true;
            queue->reached[queue->count++] = target;
        }
    }
}

static void clear_weak(void *all, node *references, const member *declared)
{
    for (size_t i = 0; declared->weak && i < references->count; i++)
        if (!model_find(all, references->items[i].bits))
            references->items[i].bits = 0;
}

size_t model_forget_lost(test_world *world)
{
    model *all = &world->expected;
    model_walk queue = {all, {all->objects}, {true}, 1};
    for (size_t i = 0; i < queue.count; i++)
        each_reference(world->schema, &queue.reached[i]->members, enqueue_strong, &queue);
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (sheaf_doc_find(world->doc, all->objects[i].id))
            all->objects[kept++] = all->objects[i];
        else if (queue.seen[i])
            fail_at(__FILE__, __LINE__, "object %" PRIu64 " is lost", all->objects[i].id);
        else
            node_resize(&all->objects[i].members, 0);
    }
    all->count = kept;
    for (size_t i = 0; i < kept; i++)
        each_reference(world->schema, &all->objects[i].members, clear_weak, all);
    return kept - queue.count;
}
