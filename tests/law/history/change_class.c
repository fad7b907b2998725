/* Changes to classes and modules. */
#include "tests/law/history/author.h"

static bool descends_or_is(const release_spec *release, int cls, int ancestor)
{
    return cls == ancestor || is_ancestor(release, ancestor, cls);
}

/* An ancestor that has left an ancestry does not come back. */
static bool was_ever_above(const module_author *author, int ancestor, int cls)
{
    EACH_INDEX (release, author->release + 1)
        EACH_INDEX (below_it, CLASSES)
            if (descends_or_is(author->next, below_it, cls) &&
                is_ancestor(&author->history->releases[release], ancestor, below_it))
                return true;
    return false;
}

bool insert_ancestor(module_author *author, int cls, int inserted)
{
    class_spec *spec = &author->next->classes[cls];
    class_spec *ancestor = &author->next->classes[inserted];
    if (inserted <= spec->super || inserted >= cls || was_ever_above(author, inserted, cls))
        return false;
    if (ancestor->exists && ancestor->super != spec->super)
        return false;
    if (!ancestor->exists) {
        ancestor->exists = true;
        ancestor->super = spec->super;
        author_add_field(author, inserted, KIND_SCALAR);
    }
    spec->super = inserted;
    spec->joined[inserted] = ancestor->version;
    return true;
}

/* The namesake that stays would seem to reuse the name. */
static bool must_stay_an_ancestor(const module_author *author, int cls)
{
    EACH_INDEX (release, author->release + 1)
        EACH_INDEX (field, author->history->field_count)
            if (field_in(author->history, release, field)->owner == cls &&
                author->history->facts[field].namesake != NONE)
                return true;
    return false;
}

static bool remove_ancestor(module_author *author, int cls)
{
    class_spec *spec = &author->next->classes[cls];
    if (spec->super <= ROOT_CLASS || spec->super != class_in(author->history, author->release - 1, cls)->super)
        return false;
    if (must_stay_an_ancestor(author, spec->super))
        return false;
    author->has_left_an_ancestry[spec->super] = true;
    spec->super = author->next->classes[spec->super].super;
    return true;
}

static bool split_module(module_author *author, int cls)
{
    product_spec *product = &author->next->products[product_of(cls)];
    bool leaves_a_class = false;
    for (int other = product_of(cls) * CLASSES_IN_PRODUCT; other < cls; other++)
        leaves_a_class |= author->next->classes[other].exists;
    if (product->split_at != CLASSES || !leaves_a_class)
        return false;
    product->split_at = cls;
    product->renames_at_split = product->renames;
    return true;
}

bool change_class(module_author *author, tally_kind kind, int cls)
{
    switch (kind) {
    case CHANGE_REORDER:
        author->next->classes[cls].rotation += 1 + below(&author->seed, FIELDS - 1);
        return true;
    case CHANGE_RENAME_CLASS:
        author->next->classes[cls].renames++;
        return true;
    case CHANGE_INSERT_ANCESTOR:
        return insert_ancestor(author, cls, below(&author->seed, CLASSES));
    case CHANGE_REMOVE_ANCESTOR:
        return remove_ancestor(author, cls);
    case CHANGE_RENAME_MODULE:
        if (cls >= author->next->products[product_of(cls)].split_at)
            return false;
        author->next->products[product_of(cls)].renames++;
        return true;
    default:
        return split_module(author, cls);
    }
}
