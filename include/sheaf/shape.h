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

const char *sheaf_shape_name(const sheaf_shape *shape);

/* Generation 0 is the class itself, 1 its superclass, and so on. Past the last they give NULL or 0. */
const char *sheaf_shape_ancestor(const sheaf_shape *shape, size_t generation);
unsigned sheaf_shape_version(const sheaf_shape *shape, size_t generation);
const sheaf_provider *sheaf_shape_provider(const sheaf_shape *shape, size_t generation);

/* Inherited fields come first, and each class's are in the order of their names. The members of a SHEAF_VALUE
 * are fields in their own right, with names such as "origin.x". */
size_t sheaf_shape_field_count(const sheaf_shape *shape);
const sheaf_field *sheaf_shape_field(const sheaf_shape *shape, size_t index); /* NULL past the last */

const char *sheaf_field_name(const sheaf_field *field);
const char *sheaf_field_owner(const sheaf_field *field); /* the class that declares it */
const char *sheaf_field_was(const sheaf_field *field);   /* earlier names, separated by spaces */
sheaf_type sheaf_field_type(const sheaf_field *field);
sheaf_form sheaf_field_form(const sheaf_field *field);
size_t sheaf_field_length(const sheaf_field *field);            /* of a C array; otherwise 1 */
const char *sheaf_field_target(const sheaf_field *field);       /* a reference's class; NULL for any */
const sheaf_shape *sheaf_field_items(const sheaf_field *field); /* a SHEAF_VALUES' struct; otherwise NULL */
bool sheaf_field_is_weak(const sheaf_field *field);
bool sheaf_field_is_carried(const sheaf_field *field); /* kept from a file, though no loaded class has it */

/* Where a field lies, in bytes from the start of its object or of its list's item: for the shape of a class, of an
 * object, or of a module's description. A carried field is part of no struct, and has SHEAF_NO_OFFSET. A manifest
 * describes no memory, so the offsets in its shapes mean nothing. */
#define SHEAF_NO_OFFSET SIZE_MAX
size_t sheaf_field_offset(const sheaf_field *field);

/* "bool", "int8" … "uint64", "float", "double", "string", "ref" or "struct". */
const char *sheaf_type_name(sheaf_type type);

/* A manifest lists each shape that a document uses. See sheaf_manifest_read. */
unsigned sheaf_manifest_format(const sheaf_manifest *manifest);
size_t sheaf_manifest_shape_count(const sheaf_manifest *manifest);
const sheaf_shape *sheaf_manifest_shape(const sheaf_manifest *manifest, size_t index);
uint64_t sheaf_manifest_object_count(const sheaf_manifest *manifest, size_t index);
void sheaf_manifest_free(sheaf_manifest *manifest);

SHEAF_END_DECLS

#endif
