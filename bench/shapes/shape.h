/* Documents that are unlike the scene, or are the scene in another state.
 * They use only the API of Sheaf 0.1, so that an earlier library can be the baseline. */
#ifndef BENCH_SHAPES_SHAPE_H
#define BENCH_SHAPES_SHAPE_H

#include "bench/scene/document.h"

#define DOCUMENT "document.sheaf"

/* Lists of one length, of items that hold no pointer. Their bytes follow from the list's index. */
typedef struct list_recipe {
    size_t item_size, length;
    void (*fill)(void *items, size_t length, size_t list);
} list_recipe;

typedef struct shape {
    const char *name;
    size_t size;
    const char *modules; /* a folder that the benchmark has built */
    sheaf_doc *(*build)(sheaf_runtime *runtime, size_t size);
    void (*verify)(const sheaf_doc *doc, size_t size);

    /* If it is opened with other modules than it was saved with. `verify_changed` runs after `verify`. */
    const char *changed_modules;
    unsigned open_flags;
    void (*verify_changed)(const sheaf_doc *doc, size_t size);

    const list_recipe *lists;                  /* if it has a floor */
    void (*work)(sheaf_doc *doc, size_t size); /* if this is timed in place of saving and opening */
} shape;

extern const shape added_field, placeholders, deleting; /* scene.c */
extern const shape meshes, structs;                     /* lists.c */
extern const shape tree;                                /* tree.c */
extern const shape many_classes, getting;               /* classes.c */

/* main.c: a document whose root is an array of that many objects, and those objects */
sheaf_doc *new_array_doc(sheaf_runtime *runtime, size_t count);
void **root_objects(const sheaf_doc *doc, size_t count);

/* floor.c */
void require_list(const list_recipe *lists, size_t list, const void *items, size_t length);
void save_floor(const list_recipe *lists, size_t count);
void open_floor(const list_recipe *lists, size_t count);

#endif
