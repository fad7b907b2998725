#include "object/mirror/mirror.h"

#include "base/error.h"
#include "object/document/doc.h"
#include "object/stored/stored_view.h"
#include "object/values/fields.h"

#include <inttypes.h>

enum {
    LOOK_AHEAD = 8
};

const char string_with_nul[1];

/* Values of one field, in a member and in its mirror. The functions that take it for each object are inline, since
 * copying it to the stack would take longer than their work. */
typedef struct paired_values {
    const sheaf_field *field;
    char *mirrored, *own;
    size_t count;
} paired_values;

static bool are_managed_strings(const sheaf_field *field)
{
    return field->managed.accessors && field->type.base == SHEAF_TYPE_STRING && field->managed.accessors->text;
}

static paired_values one_of(paired_values values, size_t index)
{
    const sheaf_field *field = values.field;
    size_t size = field_item_size(field),
           own_size = are_managed_strings(field) ? field->managed.accessors->value_size : size;
    return (paired_values){field, values.mirrored + index * size, values.own + index * own_size, 1};
}

/* Whether the values are bytes that mean the same on both sides, with nothing between them. */
static bool are_plain(const sheaf_field *field)
{
    const sheaf_shape *items = field->type.items;
    if (!items)
        return !are_managed_strings(field);
    size_t size = items->has_tag ? sizeof(sheaf_tag) : 0;
    for (const sheaf_field *member = items->fields; member < items->fields + items->field_count; member++) {
        if (member->managed.key || !are_plain(member))
            return false;
        size += field_size(member);
    }
    return size == items->size;
}

/* Other threads may be reading what stays the same. */
static void copy_if_different(void *to, const void *from, size_t size)
{
    if (size > 0 && memcmp(to, from, size) != 0)
        memcpy(to, from, size);
}

/* ---- Fetching. These give false when memory runs out. ---- */

typedef struct mirror_fetcher {
    sheaf_doc *doc;
    const sheaf_field *has_nul; /* the last that was met */
} mirror_fetcher;

static bool fetch_field(mirror_fetcher *fetcher, const sheaf_field *field, char *mirror, char *member, bool is_new);

/* An empty string is "", but it does not replace a NULL that a file or a program has put there. */
static ALWAYS_INLINE bool fetch_string(mirror_fetcher *fetcher, paired_values value, bool is_new)
{
    const char **mirrored = (const char **)(void *)value.mirrored;
    size_t length;
    const char *text = value.field->managed.accessors->text(value.own, &length);
    if (strlen(text) < length) {
        fetcher->has_nul = value.field;
        if (*mirrored != string_with_nul)
            *mirrored = string_with_nul;
        return true;
    }
    if (!is_new && *mirrored != string_with_nul && strcmp(*mirrored ? *mirrored : "", text) == 0)
        return true;
    char *copy = doc_string_room(fetcher->doc, length + 1);
    if (!copy)
        return false;
    *mirrored = memcpy(copy, text, length + 1);
    return true;
}

static bool fetch_struct(mirror_fetcher *fetcher, paired_values item, bool is_new)
{
    const sheaf_shape *shape = item.field->type.items;
    if (shape->has_tag)
        copy_if_different(item_tag(shape, item.mirrored), item_tag(shape, item.own), sizeof(sheaf_tag));
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (!fetch_field(fetcher, field, item.mirrored + field->offset, item.own + field->offset, is_new))
            return false;
    return true;
}

/* The mirror has had the first `known` of them before. */
static ALWAYS_INLINE bool fetch_values(mirror_fetcher *fetcher, paired_values values, size_t known)
{
    if (are_plain(values.field)) {
        size_t size = values.count * field_item_size(values.field);
        if (known == 0)
            memcpy(values.mirrored, values.own, size);
        else
            copy_if_different(values.mirrored, values.own, size);
        return true;
    }
    for (size_t i = 0; i < values.count; i++) {
        paired_values value = one_of(values, i);
        bool ok = value.field->type.items ? fetch_struct(fetcher, value, i >= known)
                                          : fetch_string(fetcher, value, i >= known);
        if (!ok)
            return false;
    }
    return true;
}

/* New items are zero. */
static bool resize_mirror(sheaf_doc *doc, const sheaf_field *field, value_list *list, size_t count)
{
    size_t size = field_item_size(field);
    if (count > list->capacity) {
        value_list grown;
        if (!list_make(store_in(doc), field, MAX(count, list->count + list->count / 2), &grown))
            return false;
        if (list->count > 0)
            memcpy(grown.items, list->items, list->count * size);
        *list = grown;
    } else if (count > list->count) {
        memset(list->items + list->count * size, 0, (count - list->count) * size);
    }
    list->count = count;
    return true;
}

static bool fetch_field(mirror_fetcher *fetcher, const sheaf_field *field, char *mirror, char *member, bool is_new)
{
    if (field->type.form == SHEAF_FORM_SINGLE && field->managed.key)
        return fetch_string(fetcher, (paired_values){field, mirror, member, 1}, is_new);
    if (field->type.form != SHEAF_FORM_LIST)
        return fetch_values(fetcher, (paired_values){field, mirror, member, field->type.length}, is_new ? 0 : SIZE_MAX);
    value_list *list = (value_list *)(void *)mirror;
    size_t count, known = list->count;
    char *items = field->managed.accessors->items(member, &count);
    if (count != known && !resize_mirror(fetcher->doc, field, list, count))
        return false;
    return count == 0 || fetch_values(fetcher, (paired_values){field, list->items, items, count}, known);
}

static bool fetch_object(mirror_fetcher *fetcher, const sheaf_class *cls, char *object, bool is_new)
{
    for (size_t i = 0; i < cls->managed_count; i++) {
        const sheaf_field *field = cls->managed_fields[i];
        if (!fetch_field(fetcher, field, object + field->offset, object + field->managed.offset, is_new))
            return false;
    }
    return true;
}

bool mirrors_begin(void *object)
{
    const object_layout *layout = layout_of(object);
    ((char *)object)[layout->cls->struct_size] = true;
    return fetch_object(&(mirror_fetcher){.doc = layout->doc}, layout->cls, object, true);
}

void mirrors_end(void *object)
{
    if (object_has_mirrors(object))
        ((char *)object)[layout_of(object)->cls->struct_size] = false;
}

static bool fail_for_nul(const void *object, const sheaf_field *field, sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_USAGE, "%s.%s of object %" PRIu64 " " HOLDS_NUL, field->owner, field->name,
                object_id(object));
}

static bool fetch(void *object, const sheaf_field **has_nul, sheaf_error **error)
{
    const object_layout *layout = layout_of(object);
    mirror_fetcher fetcher = {.doc = layout->doc};
    bool ok = !object_has_mirrors(object) || fetch_object(&fetcher, layout->cls, object, false);
    *has_nul = fetcher.has_nul;
    return ok || fail_memory(error);
}

bool mirrors_fetch(void *object, sheaf_error **error)
{
    const sheaf_field *has_nul;
    return fetch(object, &has_nul, error);
}

bool mirrors_fetch_whole(void *object, sheaf_error **error)
{
    const sheaf_field *has_nul;
    if (!fetch(object, &has_nul, error))
        return false;
    return !has_nul || fail_for_nul(object, has_nul, error);
}

/* The items of a vector lie anywhere. Asked for early, their cache misses overlap. */
static void prefetch_items(const sheaf_class *cls, char *object)
{
    for (size_t i = 0, count; i < cls->managed_count; i++) {
        const managed_member *member = &cls->managed_fields[i]->managed;
        if (member->accessors->items)
            __builtin_prefetch(member->accessors->items(object + member->offset, &count));
    }
}

static bool is_constructed(const object_slab *slab, size_t slot)
{
    return slot < slab->used && slab->ids[slot] &&
           ((const char *)slab_object(slab, slot))[slab->layout->cls->struct_size];
}

static bool fetch_slab(const object_slab *slab, object_set *flawed)
{
    const sheaf_class *cls = slab->layout->cls;
    for (size_t slot = 0; slot < slab->used; slot++) {
        __builtin_prefetch(slab_object(slab, MIN(slot + 3 * LOOK_AHEAD, slab->used - 1U)));
        if (is_constructed(slab, slot + LOOK_AHEAD))
            prefetch_items(cls, slab_object(slab, slot + LOOK_AHEAD));
        if (!is_constructed(slab, slot))
            continue;
        mirror_fetcher fetcher = {.doc = slab->layout->doc};
        void *object = slab_object(slab, slot);
        if (!fetch_object(&fetcher, cls, object, false) ||
            (fetcher.has_nul && flawed && !object_set_add(flawed, object)))
            return false;
    }
    return true;
}

bool mirrors_fetch_all(const sheaf_doc *doc, object_set *flawed, sheaf_error **error)
{
    bool ok = true;
    EACH (layout, doc->layouts) {
        if (!ok || !((*layout)->hooks & HOOK_MIRRORS))
            continue;
        pthread_mutex_lock(&(*layout)->doc->mirror_lock);
        for (const object_slab *slab = (*layout)->slabs.first; ok && slab; slab = slab->next)
            ok = fetch_slab(slab, flawed);
        pthread_mutex_unlock(&(*layout)->doc->mirror_lock);
    }
    return ok || fail_memory(error);
}

/* ---- Comparing ---- */

static bool is_field_delivered(const sheaf_field *field, char *mirror, char *member);

static const char *mirrored_text(paired_values value)
{
    const char *text = *(const char **)(void *)value.mirrored;
    return text ? text : "";
}

static ALWAYS_INLINE bool is_string_delivered(paired_values value)
{
    const char *text = mirrored_text(value);
    size_t length;
    const char *own = value.field->managed.accessors->text(value.own, &length);
    return text == string_with_nul || (length == strlen(text) && memcmp(own, text, length) == 0);
}

static bool is_value_delivered(paired_values value)
{
    const sheaf_shape *shape = value.field->type.items;
    if (!shape && are_managed_strings(value.field))
        return is_string_delivered(value);
    if (!shape)
        return memcmp(value.own, value.mirrored, field_item_size(value.field)) == 0;
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (!is_field_delivered(field, value.mirrored + field->offset, value.own + field->offset))
            return false;
    return true;
}

/* How many, from the first on, are the same on both sides. */
static size_t count_delivered(paired_values values)
{
    size_t count = 0;
    while (count < values.count && is_value_delivered(one_of(values, count)))
        count++;
    return count;
}

static bool is_field_delivered(const sheaf_field *field, char *mirror, char *member)
{
    paired_values values = {field, mirror, member, field->type.length};
    if (field->type.form == SHEAF_FORM_LIST) {
        const value_list *list = (const value_list *)(void *)mirror;
        values.mirrored = list->items;
        values.own = field->managed.accessors->items(member, &values.count);
        if (values.count != list->count)
            return false;
    }
    return count_delivered(values) == values.count;
}

/* ---- Delivering. These go on past a failure, so that no reference is left behind. ---- */

static bool deliver_field(const sheaf_field *field, char *mirror, char *member);

static ALWAYS_INLINE bool deliver_string(paired_values value)
{
    const char *text = mirrored_text(value);
    return is_string_delivered(value) || value.field->managed.accessors->assign(value.own, text, strlen(text));
}

static bool deliver_struct(paired_values item)
{
    const sheaf_shape *shape = item.field->type.items;
    if (shape->has_tag)
        copy_if_different(item_tag(shape, item.own), item_tag(shape, item.mirrored), sizeof(sheaf_tag));
    bool ok = true;
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        ok &= deliver_field(field, item.mirrored + field->offset, item.own + field->offset);
    return ok;
}

static ALWAYS_INLINE bool deliver_values(paired_values values)
{
    if (are_plain(values.field)) {
        copy_if_different(values.own, values.mirrored, values.count * field_item_size(values.field));
        return true;
    }
    bool ok = true;
    for (size_t i = 0; i < values.count; i++)
        ok &= values.field->type.items ? deliver_struct(one_of(values, i)) : deliver_string(one_of(values, i));
    return ok;
}

/* Structs that may have changed their places are made anew, so that none gets another's undeclared members. */
static void resize_member(const sheaf_field *field, const value_list *list, char *member)
{
    const sheaf_accessors_record *accessors = field->managed.accessors;
    size_t count;
    char *items = accessors->items(member, &count);
    if (count == list->count)
        return;
    if (count > 0 && field->type.items && !are_plain(field))
        accessors->resize(member, count_delivered((paired_values){field, list->items, items, MIN(count, list->count)}));
    accessors->resize(member, list->count);
}

static bool deliver_field(const sheaf_field *field, char *mirror, char *member)
{
    if (field->type.form == SHEAF_FORM_SINGLE && field->managed.key)
        return deliver_string((paired_values){field, mirror, member, 1});
    if (field->type.form != SHEAF_FORM_LIST)
        return deliver_values((paired_values){field, mirror, member, field->type.length});
    const value_list *list = (const value_list *)(void *)mirror;
    resize_member(field, list, member);
    size_t count;
    char *items = field->managed.accessors->items(member, &count);
    return deliver_values((paired_values){field, list->items, items, MIN(count, list->count)}) && count == list->count;
}

static bool fail_to_deliver(const void *object, const sheaf_field *field, sheaf_error **error)
{
    layout_of(object)->doc->ran_out_of_memory = true;
    return fail(error, SHEAF_ERROR_MEMORY,
                "%s.%s of object %" PRIu64 " could not take its values: memory ran out, or a constructor threw",
                field->owner, field->name, object_id(object));
}

bool mirrors_deliver(void *object, sheaf_error **error)
{
    if (!object_has_mirrors(object))
        return true;
    const sheaf_class *cls = layout_of(object)->cls;
    bool ok = true;
    for (size_t i = 0; i < cls->managed_count; i++) {
        const sheaf_field *field = cls->managed_fields[i];
        if (!deliver_field(field, (char *)object + field->offset, (char *)object + field->managed.offset))
            ok = fail_to_deliver(object, field, error);
    }
    return ok;
}

/* ---- By a path ---- */

/* The class's own field for the step's, which may be a copy. NULL if that is no mirror. */
static const sheaf_field *managed_field_of(const path_step *step)
{
    if (!step->field->managed.key || !object_has_mirrors(step->base))
        return NULL;
    const sheaf_class *cls = layout_of(step->base)->cls;
    for (size_t i = 0; i < cls->managed_count; i++)
        if (cls->managed_fields[i]->offset == step->field->offset)
            return cls->managed_fields[i];
    return NULL;
}

/* One item is enough where the list has kept its length, so a loop over a list takes linear time. But whether items
 * still have their carried members depends on the whole list. */
static bool find_one_item(const sheaf_field *field, const path_step *step, paired_values *item)
{
    if (step->index == WHOLE_FIELD || layout_needs_views(layout_of(step->base)))
        return false;
    value_list mirrored = field_values(field, step->base);
    paired_values all = {field, mirrored.items, step->base + field->managed.offset, mirrored.count};
    if (field->type.form == SHEAF_FORM_LIST)
        all.own = field->managed.accessors->items(all.own, &all.count);
    if (all.count != mirrored.count || step->index >= all.count)
        return false;
    *item = one_of(all, step->index);
    return true;
}

bool mirror_fetch_step(const path_step *step, sheaf_error **error)
{
    const sheaf_field *field = managed_field_of(step);
    if (!field)
        return true;
    mirror_fetcher fetcher = {.doc = layout_of(step->base)->doc};
    paired_values item;
    pthread_mutex_lock(&fetcher.doc->mirror_lock);
    bool ok = find_one_item(field, step, &item)
                  ? fetch_values(&fetcher, item, 1)
                  : fetch_field(&fetcher, field, step->base + field->offset, step->base + field->managed.offset, false);
    pthread_mutex_unlock(&fetcher.doc->mirror_lock);
    return ok || fail_memory(error);
}

bool mirror_check_step_can_move(const path_step *step, sheaf_error **error)
{
    const sheaf_field *field = managed_field_of(step);
    if (!field || (field->type.base != SHEAF_TYPE_STRING && !field->type.items))
        return true;
    mirror_fetcher fetcher = {.doc = layout_of(step->base)->doc};
    if (!fetch_field(&fetcher, field, step->base + field->offset, step->base + field->managed.offset, false))
        return fail_memory(error);
    return !fetcher.has_nul || fail_for_nul(step->base, fetcher.has_nul, error);
}

bool mirror_deliver_step(const path_step *step, sheaf_error **error)
{
    const sheaf_field *field = managed_field_of(step);
    if (!field)
        return true;
    paired_values item;
    bool ok = find_one_item(field, step, &item)
                  ? deliver_values(item)
                  : deliver_field(field, step->base + field->offset, step->base + field->managed.offset);
    return ok || fail_to_deliver(step->base, field, error);
}
