#include "object/edit/holders.h"

#include "object/document/doc.h"
#include "object/document/object_search.h"
#include "object/values/value_walk.h"

#include <string.h>

enum {
    SHORT_RUN = 4
};

void target_set_of_many(target_set *targets, const object_set *objects)
{
    *targets = (target_set){.objects = objects};
    EACH (object, objects->objects)
        targets->filter[target_filter_index(*object)] = true;
}

void target_set_of_one(target_set *targets, const void *object)
{
    *targets = (target_set){.sole = object};
    targets->filter[target_filter_index(object)] = true;
}

/* It reads four references however many there are, since a branch on the length of each list would be guessed wrong. */
static inline bool short_run_may_have(const target_set *targets, const value_run *run)
{
    static void *const nothing[1];
    void *const *const sources[] = {nothing, run->targets};
    void *const *items = sources[run->count > 0];
    size_t last = run->count - (run->count > 0);
    const uint8_t *filter = targets->filter;
    return filter[target_filter_index(items[0])] | filter[target_filter_index(items[last / 2])] |
           filter[target_filter_index(items[(last + 1) / 2])] | filter[target_filter_index(items[last])];
}

static ALWAYS_INLINE bool has_no_target(void *targets, value_run *run)
{
    if (run->field->type.form == SHEAF_FORM_SINGLE)
        return !target_set_has(targets, run->targets[0]);
    if (run->count <= SHORT_RUN && !short_run_may_have(targets, run))
        return true;
    for (size_t i = 0; i < run->count; i++)
        if (target_set_has(targets, run->targets[i]))
            return false;
    return true;
}

typedef struct holder_search {
    const target_set *targets;
    target_fn *found;
    void *context;
} holder_search;

static size_t next_holder(void *context, const object_slab *slab, size_t slot)
{
    const holder_search *search = context;
    const object_layout *layout = slab->layout;
    if (layout_is_hidden(layout) || (layout->reference_field_count == 0 && !layout->has_tags))
        return slab->used;
    for (; slot < slab->used; slot++) {
        search_look_ahead_for_references(slab, slot);
        if (!slab_has_object(slab, slot))
            continue;
        if (!walk_held_references(layout, slab_object(slab, slot), has_no_target, (void *)search->targets))
            break;
    }
    return slot;
}

static bool tell_if_shown(void *context, void *holder)
{
    const holder_search *search = context;
    return !doc_shows(layout_of(holder)->doc, holder) || search->found(search->context, holder);
}

bool each_holder(const sheaf_doc *doc, const target_set *targets, target_fn *found, void *context)
{
    return objects_search(doc, &(object_search){next_holder, tell_if_shown, &(holder_search){targets, found, context}});
}
