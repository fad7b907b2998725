/* Shapes: the description of a class, whether it came from a module's file, a document or loaded code.
 * They never change, so any thread may read them. Their texts may come from a document: see sheaf_printable. */
#ifndef SHEAF_SHAPE_H
#define SHEAF_SHAPE_H

#include <sheaf/types.h>

SHEAF_BEGIN_DECLS

/* The module that a class comes from. No member is NULL. */
typedef struct sheaf_provider {
    const char *vendor, *name, *version, *url;
    bool is_host;
} sheaf_provider;

/* One of the names that a choice or a set of flags is stored by. No member is NULL, and later versions may append some.
 */
typedef struct sheaf_choice {
    const char *name;
    const char *was; /* earlier names, separated by spaces */
    const char *title;
    int64_t value;
} sheaf_choice;

/* The name of the class, or of a list's struct. */
const char *sheaf_shape_name(const sheaf_shape *shape);

/* A name from the ancestry: generation 0 is the class itself, 1 its superclass, and so on. NULL past the last. */
const char *sheaf_shape_ancestor(const sheaf_shape *shape, size_t generation);

/* That generation's version, from 1. It is 0 past the last. */
unsigned sheaf_shape_version(const sheaf_shape *shape, size_t generation);

/* That generation's module. NULL past the last. */
const sheaf_provider *sheaf_shape_provider(const sheaf_shape *shape, size_t generation);

/* With the inherited ones. The members of a SHEAF_VALUE are fields in their own right. */
size_t sheaf_shape_field_count(const sheaf_shape *shape);

/* Inherited fields come first, and each class's are in the order of their names. NULL past the last. */
const sheaf_field *sheaf_shape_field(const sheaf_shape *shape, size_t index);

/* Such as "mass", or "origin.x" for a member of a SHEAF_VALUE. */
const char *sheaf_field_name(const sheaf_field *field);

/* The name of the class that declares it. */
const char *sheaf_field_owner(const sheaf_field *field);

/* Its earlier names, separated by spaces; or "". */
const char *sheaf_field_was(const sheaf_field *field);

/* The type of its value, or of each of its items. */
sheaf_type sheaf_field_type(const sheaf_field *field);

/* Whether it is one value, a C array or a list. */
sheaf_form sheaf_field_form(const sheaf_field *field);

/* The length of a C array; otherwise 1. */
size_t sheaf_field_length(const sheaf_field *field);

/* The name of a reference's class. NULL if any class will do, or it is no reference. */
const char *sheaf_field_target(const sheaf_field *field);

/* The shape of a SHEAF_VALUES' struct; otherwise NULL. */
const sheaf_shape *sheaf_field_items(const sheaf_field *field);

/* Whether it is a reference that keeps nothing alive. */
bool sheaf_field_is_weak(const sheaf_field *field);

/* Whether it is kept from a file, though no loaded class has it. */
bool sheaf_field_is_carried(const sheaf_field *field);

#define SHEAF_NO_OFFSET SIZE_MAX

/* Where a field lies, in bytes from the start of its object or of its list's item: for the shape of a class, of an
 * object, or of a module's description. A carried field is part of no struct, and has SHEAF_NO_OFFSET. A manifest
 * describes no memory, so the offsets in its shapes mean nothing. */
size_t sheaf_field_offset(const sheaf_field *field);

/* "bool", "int8" … "uint64", "float", "double", "string", "ref" or "struct". */
const char *sheaf_type_name(sheaf_type type);

/* ---- A manifest lists each shape that a document uses. See sheaf_manifest_read. ---- */

/* The version of the document's file format, from 1. */
unsigned sheaf_manifest_format(const sheaf_manifest *manifest);

/* How many shapes it lists. */
size_t sheaf_manifest_shape_count(const sheaf_manifest *manifest);

/* A shape, which lasts as long as the manifest. NULL past the last. */
const sheaf_shape *sheaf_manifest_shape(const sheaf_manifest *manifest, size_t index);

/* How many objects have the shape at `index`. It is 0 past the last. */
uint64_t sheaf_manifest_object_count(const sheaf_manifest *manifest, size_t index);

/* Frees it and its shapes. It may be NULL. */
void sheaf_manifest_free(sheaf_manifest *manifest);

SHEAF_END_DECLS

#endif
