/* Managed members, such as std::string and std::vector, which only their module's functions may touch.
 *
 * Each has a *mirror* after its object's struct: the field as C would have it, with strings and arrays of the document.
 * The rest of the library reads and writes only that. Whenever a program or a hook runs, the members are the truth. So
 * Sheaf *fetches* them into the mirrors before it reads, and *delivers* the mirrors after it has written and before
 * did_open. Both write only what differs. Within the mirror of a struct, each field lies at the offset of its member.
 *
 * All of this does nothing for an object that has no mirrors, or that is not constructed. */
#ifndef OBJECT_MIRROR_MIRROR_H
#define OBJECT_MIRROR_MIRROR_H

#include "object/heap/layout.h"
#include "object/heap/object_map.h"
#include "object/values/value_path.h"

/* What a mirror holds for a string that no field can. It is a flaw, and is never delivered. */
extern const char string_with_nul[];
#define HOLDS_NUL "has a NUL byte in its text, which no string can; use a list of bytes"

/* Call these after the constructor, and before the destructor. The first gives false when memory runs out. */
bool mirrors_begin(void *object);
void mirrors_end(void *object);

static inline bool object_has_mirrors(const void *object)
{
    const object_layout *layout = layout_of(object);
    return (layout->hooks & HOOK_MIRRORS) && ((const char *)object)[layout->cls->struct_size];
}

/* It fails only when memory runs out, and then nothing is lost. */
bool mirrors_fetch(void *object, sheaf_error **error);

/* For a caller that takes the values elsewhere without looking for flaws: it also fails for a string_with_nul. */
bool mirrors_fetch_whole(void *object, sheaf_error **error);

/* Readers may call it side by side. The objects with a string_with_nul are added to `flawed`, which may be NULL. */
bool mirrors_fetch_all(const sheaf_doc *doc, object_set *flawed, sheaf_error **error);

/* If a member cannot take its values, the others still get theirs, and the document remembers a lack of memory. */
bool mirrors_deliver(void *object, sheaf_error **error);

/* The same for what the first step of a path leads to, if that is a mirror. Readers may fetch side by side. */
bool mirror_fetch_step(const path_step *step, sheaf_error **error);
bool mirror_deliver_step(const path_step *step, sheaf_error **error);

/* Fails if that has a string_with_nul, whose text would not follow it to another index. */
bool mirror_check_step_can_move(const path_step *step, sheaf_error **error);

#endif
