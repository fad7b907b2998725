/* Lists of structs whose items were stored with members that the installed struct lacks.
 *
 * The class's code knows the size of an item, so there is no room for those in the *known* list. They are in *full*
 * items, which also repeat the known members. An item is never recognized by its values: one with a tag has its full
 * item by that (tagged_items.h). Without tags there is a full list beside the known one, and an item has the full one
 * at its own index for as long as the two are *in step*: every known member is as its repetition. Sheaf's own calls
 * change both. After any other change, all that is certain is what every full item has in common.
 *
 * In the matches here, `from` is the known field or struct, and `to` the full one. */
#ifndef OBJECT_STORED_CARRIED_LIST_H
#define OBJECT_STORED_CARRIED_LIST_H

#include "base/hash_map.h"
#include "object/values/convert.h"

/* Whether full structs hold something that the known ones do not, apart from what tags further in lead to. */
bool items_need_full(const shape_match *match);
bool member_needs_full(const sheaf_field *known, const field_match *pair);

/* Pairs a known field with one that was merged from it. False if that cannot take all its values, or without memory. */
bool pair_with_full(memory_arena *arena, const sheaf_field *known, const sheaf_field *full, field_match *pair);

/* Whether one member or all of a known item are as in the full one. */
bool member_is_in_step(sheaf_doc *doc, const sheaf_field *known, const field_match *pair, const void *known_base,
                       const void *full_base);
bool item_is_in_step(sheaf_doc *doc, const shape_match *match, const void *known, const void *full);

/* Where one of a known member's values is repeated. NULL if the two differ in their form or their length. */
char *repetition_of(const sheaf_field *known, const field_match *pair, const void *known_base, const void *full_base,
                    size_t index);

/* Whether two full items hold the same beyond the known members; and whether all of a list do. */
bool items_carry_the_same(const shape_match *match, const void *a, const void *b);
bool list_carries_the_same(const shape_match *match, value_list full);

/* For a list that is out of step, and whose full items all carry the same: whether it can be brought into step with no
 * loss; and doing so, which gives false when memory runs out. */
bool list_can_catch_up(const shape_match *match);
bool list_catch_up(sheaf_doc *doc, const sheaf_field *known, const field_match *pair, const void *known_base,
                   void *full_base);

/* An insertion or a removal. */
typedef struct list_splice {
    size_t index, removed, inserted;
} list_splice;

/* For a known list: whether the full one is as long, and repeats the `count` values from `index`. */
bool span_is_in_step(sheaf_doc *doc, const sheaf_field *known, const field_match *pair, const void *known_base,
                     const void *full_base, size_t index, size_t count);

/* Does to the full list what has been done to the known one. False when memory runs out. */
bool splice_repeat(sheaf_doc *doc, const sheaf_field *known, const field_match *pair, const void *known_base,
                   void *full_base, list_splice splice);

typedef enum overlay_mode {
    OVERLAY_IN_PLACE, /* the caller knows that items have kept their places */
    OVERLAY_TO_SAVE,  /* a list that is out of step loses what is not certain */
    OVERLAY_TO_KEEP   /* such a list is left as it was stored */
} overlay_mode;

typedef struct list_overlay {
    value_store store;
    overlay_mode mode;
    bool is_out_of_step; /* the caller knows that the outermost list is, whatever its values */
    bool has_lost;       /* set when some list loses carried members */
    hash_map *matches;   /* a cache for following tags, in the store's scratch; NULL only to repeat known members */
} list_overlay;

/* Writes the values of a known member over the full one, which has what was stored for it or is zero. False when memory
 * runs out. */
bool overlay_member(list_overlay *overlay, const sheaf_field *known, const field_match *pair, const void *known_base,
                    void *full_base);
bool overlay_item(list_overlay *overlay, const shape_match *match, const void *known, void *full);

/* For a known field and a full one that have just been converted from the same stored values: moves the full items of
 * structs with tags into the document, and sets those tags. */
bool carried_list_tag_items(sheaf_doc *doc, const sheaf_field *known, const field_match *pair, void *known_base,
                            void *full_base);

#endif
