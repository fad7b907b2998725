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

/* The modules whose tables that module imported, directly or not, when the document was saved or the class was loaded.
 * The host is not among them, and format 1 records none. NULL past the last. */
const sheaf_provider *sheaf_shape_import(const sheaf_shape *shape, size_t generation, size_t index);

/* That generation's `.reads`, or "". Only a module's shapes have it. NULL past the last. */
const char *sheaf_shape_reads(const sheaf_shape *shape, size_t generation);

/* Its `.joined`, likewise. */
const char *sheaf_shape_joined(const sheaf_shape *shape, size_t generation);

/* Whether that generation has a migrate hook and a version above 1. Only a module's shapes know. */
bool sheaf_shape_has_migrate(const sheaf_shape *shape, size_t generation);

/* Whether it is a module's value struct with a SHEAF_TAG. */
bool sheaf_shape_has_tag(const sheaf_shape *shape);

/* With the inherited ones. The members of a SHEAF_VALUE are fields in their own right. */
size_t sheaf_shape_field_count(const sheaf_shape *shape);

/* Inherited fields come first, and each class's are in the order of their names. NULL past the last. */
const sheaf_field *sheaf_shape_field(const sheaf_shape *shape, size_t index);

/* Fills `fields`, which has room for sheaf_shape_field_count, in the order for an editor: inherited fields first, and
 * each class's as they were declared, followed by those that it carries. */
void sheaf_shape_fields_in_order(const sheaf_shape *shape, const sheaf_field **fields);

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

/* The values in a C array, all dimensions together; otherwise 1. */
size_t sheaf_field_length(const sheaf_field *field);

/* The dimensions of a C array, up to 4; otherwise 0. */
size_t sheaf_field_rank(const sheaf_field *field);

/* The length of one dimension, the outermost first. It is 0 past the last. */
size_t sheaf_field_extent(const sheaf_field *field, size_t dimension);

/* Whether it is a `char name[N]`. Its type is then SHEAF_TYPE_INT8, and its length N. */
bool sheaf_field_is_text(const sheaf_field *field);

/* The name of a choice's SHEAF_ENUM or SHEAF_FLAGS. NULL if it is no choice. */
const char *sheaf_field_enum_name(const sheaf_field *field);

/* How many names a choice has; otherwise 0. */
size_t sheaf_field_choice_count(const sheaf_field *field);

/* One of them, in the order of their declaration. NULL past the last. */
const sheaf_choice *sheaf_field_choice(const sheaf_field *field, size_t index);

/* Whether its choices are bits, of which a value is any set. One with no bit or several is only a convenience. */
bool sheaf_field_is_flags(const sheaf_field *field);

/* A choice's `.numbers`, or "". */
const char *sheaf_field_numbers(const sheaf_field *field);

/* The name of a reference's class. NULL if any class will do, or it is no reference. */
const char *sheaf_field_target(const sheaf_field *field);

/* The shape of the structs in a list or a C array; otherwise NULL. */
const sheaf_shape *sheaf_field_items(const sheaf_field *field);

/* Whether it is a reference that keeps nothing alive. */
bool sheaf_field_is_weak(const sheaf_field *field);

/* Whether it is kept from a file, though no loaded class has it. */
bool sheaf_field_is_carried(const sheaf_field *field);

/* Whether it is the stored form of a list that an older module edited, kept beside it under a name like "points~1". */
bool sheaf_field_is_kept_list(const sheaf_field *field);

/* Whether it is a reference whose targets are copied and deleted with their holder. */
bool sheaf_field_owns(const sheaf_field *field);

/* Whether it is a list of references in which deleting a target leaves NULL in its place. */
bool sheaf_field_is_positional(const sheaf_field *field);

/* Its name for people, or "". */
const char *sheaf_field_title(const sheaf_field *field);

/* What it is for, or "". */
const char *sheaf_field_description(const sheaf_field *field);

/* Such as "Hz", or "". */
const char *sheaf_field_unit(const sheaf_field *field);

/* Whether it has a bound. One that it lacks is stored as an infinity. Either pointer may be NULL. */
bool sheaf_field_range(const sheaf_field *field, double *min, double *max);

/* Whether an editor should leave it out. */
bool sheaf_field_is_hidden(const sheaf_field *field);

/* Whether an editor should show it, and not change it. Like the range, it does not bind sheaf_set. */
bool sheaf_field_is_read_only(const sheaf_field *field);

/* It rises with the order of declaration, among the fields of one class or struct. */
unsigned sheaf_field_order(const sheaf_field *field);

/* What each number or choice starts as, before any init hook; otherwise 0. */
double sheaf_field_initial(const sheaf_field *field);

/* What a string or a text starts as, or "". */
const char *sheaf_field_initial_text(const sheaf_field *field);

#define SHEAF_NO_OFFSET SIZE_MAX

/* Where a field lies, in bytes from the start of its object or of its list's item: for the shape of a class, of an
 * object, or of a module's description. A carried field is part of no struct, and has SHEAF_NO_OFFSET. So has a
 * std::string, a std::vector or an array of structs that are no plain bytes, which only paths reach. A manifest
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
