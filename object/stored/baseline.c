#include "object/stored/baseline.h"

#include "object/document/doc.h"
#include "object/values/fields.h"
#include "object/values/value_walk.h"

enum {
    MOST_DEFAULT_OBJECTS = 64,
    EDITED = 0 /* no hash is this */
};

/* A default reference leads to objects that an init hook made. Editing those is editing the field, since they would go
 * with it. */
typedef struct field_hasher {
    const sheaf_doc *doc;
    uint64_t hash;
    bool follows_references;
    const void *objects[1 + MOST_DEFAULT_OBJECTS]; /* the holder, then those that were found */
    size_t object_count;
    bool has_too_many;
} field_hasher;

static void add_object(field_hasher *hasher, const void *object)
{
    for (size_t i = 0; i < hasher->object_count; i++)
        if (object_id(hasher->objects[i]) == object_id(object))
            return;
    if (hasher->object_count == COUNT_OF(hasher->objects))
        hasher->has_too_many = true;
    else
        hasher->objects[hasher->object_count++] = object;
}

/* By id, since a refresh may move the target. */
static void hash_target(field_hasher *hasher, const sheaf_field *field, const void *target)
{
    bool is_object = heap_has_object(&hasher->doc->heap, target);
    uint64_t id = is_object ? object_id(target) : (uintptr_t)target;
    hasher->hash = hash_bytes(hasher->hash, &id, sizeof id);
    if (is_object && hasher->follows_references && !field->type.weak)
        add_object(hasher, target);
}

static bool hash_run(void *context, value_run *run)
{
    field_hasher *hasher = context;
    const field_type *type = &run->field->type;
    hasher->hash = hash_bytes(hasher->hash, &run->count, sizeof run->count);
    if (base_is_number(type->base)) {
        if (run->count > 0)
            hasher->hash = hash_bytes(hasher->hash, run->items, run->count * base_size(type->base));
        return true;
    }
    for (size_t i = 0; i < run->count; i++) {
        if (type->base == SHEAF_TYPE_REF)
            hash_target(hasher, run->field, run->targets[i]);
        else if (type->base == SHEAF_TYPE_STRING)
            hasher->hash =
                run->strings[i] ? hash_text(hasher->hash, run->strings[i]) : hash_bytes(~hasher->hash, "", 0);
        else if (type->items->has_tag)
            hasher->hash =
                hash_bytes(hasher->hash, item_tag(type->items, run->items + i * type->items->size), sizeof(sheaf_tag));
    }
    return true;
}

static uint64_t hash_field(const sheaf_field *field, const void *values, bool follows_references)
{
    field_hasher hasher;
    hasher.doc = layout_of(values)->doc;
    hasher.hash = 0;
    hasher.follows_references = follows_references;
    hasher.objects[0] = values;
    hasher.object_count = 1;
    hasher.has_too_many = false;
    walk_field(field, values, NULL, NULL, WALK_EVERYTHING, hash_run, &hasher);
    for (size_t i = 1; i < hasher.object_count; i++)
        walk_values(layout_of(hasher.objects[i]), hasher.objects[i], WALK_EVERYTHING, hash_run, &hasher);
    return hasher.has_too_many ? EDITED : hasher.hash | 1;
}

uint64_t field_hash(const sheaf_field *field, const void *object)
{
    return hash_field(field, object, false);
}

static uint64_t *baseline_in(const translated_field *field, const void *values)
{
    return (uint64_t *)(void *)((char *)values + field->baseline->offset);
}

static bool is_default(const translated_field *field)
{
    return !field->unedited || field->unedited->unset;
}

bool field_follows_default(const translated_field *field)
{
    return field->baseline && is_default(field) && field_holds_references(field->known);
}

static uint64_t present_hash(const translated_field *field, const void *values)
{
    return hash_field(field->known, values, is_default(field));
}

void baselines_take(void *object)
{
    const translation *translated = layout_of(object)->translation;
    for (size_t i = 0; translated && translated->needs_views && i < translated->field_count; i++)
        if (translated->fields[i].baseline)
            *baseline_in(&translated->fields[i], object) = present_hash(&translated->fields[i], object);
}

void baselines_follow_hooks(void *object)
{
    const translation *translated = layout_of(object)->translation;
    for (size_t i = 0; translated && translated->needs_views && i < translated->field_count; i++) {
        const translated_field *field = &translated->fields[i];
        if (field->baseline && field->unedited && field->unedited->unset &&
            field->unedited->offset == field->known->offset)
            *baseline_in(field, object) = present_hash(field, object);
    }
}

bool field_is_edited(const translated_field *field, const void *values)
{
    if (!field->baseline)
        return field->known != NULL;
    uint64_t baseline = *baseline_in(field, values);
    return baseline == EDITED || baseline != present_hash(field, values);
}

void field_note_edit(const translated_field *field, void *object)
{
    if (field->baseline)
        *baseline_in(field, object) = EDITED;
}

void field_forget_edit(const translated_field *field, void *object)
{
    if (field->baseline)
        *baseline_in(field, object) = present_hash(field, object);
}
