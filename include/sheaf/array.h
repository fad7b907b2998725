/* Growable arrays inside objects. Their storage belongs to the document, and a zeroed array is empty. */
#ifndef SHEAF_ARRAY_H
#define SHEAF_ARRAY_H

#include <sheaf/types.h>

SHEAF_BEGIN_DECLS

#define SHEAF_ARRAY(T)          \
    struct {                    \
        T *items;               \
        size_t count, capacity; \
    }

/* Each of these evaluates its arguments once, and may move `items`. They yield false, and change nothing, when
 * memory runs out (which the document remembers) or when an index is past the end. */

/* (doc, array, value) */
#define SHEAF_APPEND(doc, array, ...) SHEAF_PUT_(doc, array, sheaf_array_->count, __VA_ARGS__)

/* (doc, array, index, value): the value comes to stand at `index`. */
#define SHEAF_INSERT(doc, array, index, ...) SHEAF_PUT_(doc, array, index, __VA_ARGS__)

/* Closes the gap, keeping the order. */
#define SHEAF_REMOVE(doc, array, index) sheaf_items_remove(doc, &(array), SHEAF_ITEM_SIZE_(array), index)

/* New items are zero. */
#define SHEAF_RESIZE(doc, array, count) \
    sheaf_items_resize(doc, &(array), SHEAF_ITEM_SIZE_(array), __alignof__(__typeof__(*(array).items)), count)

/* What SHEAF_APPEND and SHEAF_INSERT call. `array` points at a SHEAF_ARRAY whose items have that size and alignment. */
bool sheaf_items_insert(sheaf_doc *doc, void *array, size_t size, size_t alignment, size_t index, const void *item);

/* What SHEAF_REMOVE calls. */
bool sheaf_items_remove(sheaf_doc *doc, void *array, size_t size, size_t index);

/* What SHEAF_RESIZE calls. */
bool sheaf_items_resize(sheaf_doc *doc, void *array, size_t size, size_t alignment, size_t count);

#define SHEAF_ITEM_SIZE_(array) sizeof(__typeof__(*(array).items))
#define SHEAF_PUT_(doc, array, index, ...)                                                                             \
    __extension__({                                                                                                    \
        __typeof__(*(array).items) sheaf_item_ = __VA_ARGS__;                                                          \
        __typeof__(array) *sheaf_array_ = &(array);                                                                    \
        sheaf_items_insert(doc, sheaf_array_, SHEAF_ITEM_SIZE_(array), __alignof__(sheaf_item_), index, &sheaf_item_); \
    })

SHEAF_END_DECLS

#endif
