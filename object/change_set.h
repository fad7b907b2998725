/* A change set: what turns one state of a document into another, as records that go by the objects' ids.
 * changes/change_record.h has their layout, and changes/value_coding.h that of the values in them.
 *
 * A set is in *stored terms*: it has what a file would, under its own shapes, and so suits any document. The steps of
 * a history are bare records in *memory terms*, which go by the fields of each object's layout. */
#ifndef OBJECT_CHANGE_SET_H
#define OBJECT_CHANGE_SET_H

#include "base/buffer.h"
#include "base/vector.h"
#include "catalog/builtin_module.h"
#include "catalog/shape.h"

#include <sheaf/changes.h>

/* Records name an item by its index, and have the old values only of the items that they replace. In a list that was
 * reordered they might fit all the same, and change another item. So a set may have checksums of the whole field. */
typedef struct changed_list {
    uint64_t id;
    size_t field; /* its index in the shape of the object's records */
    uint64_t old_checksum, new_checksum;
} changed_list;

struct sheaf_changes {
    buffer records;
    VECTOR(const sheaf_shape *) shapes; /* copies, in `arena` */
    VECTOR(attached_bytes) contents;    /* of the attachments that come or go; each holds a reference */
    VECTOR(changed_list) lists;         /* by rising id, and then field */
    hash_map shapes_by_key;
    memory_arena arena;
};

/* It keeps a pointer into itself, and so must not move. */
void changes_init(sheaf_changes *changes, const sheaf_allocator *allocator);
void changes_release(sheaf_changes *changes);

/* Drops all but the shapes. Those keep their numbers. */
void changes_empty(sheaf_changes *changes);

/* These two give the number by which records name it: its index plus one. It is 0 when memory runs out. */
uint32_t changes_add_shape(sheaf_changes *changes, const sheaf_shape *shape); /* an equal one is added only once */
uint32_t changes_add_content(sheaf_changes *changes, const attached_bytes *bytes);

#endif
