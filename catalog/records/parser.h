/* Building a description, step by step. */
#ifndef CATALOG_RECORDS_PARSER_H
#define CATALOG_RECORDS_PARSER_H

#include "base/vector.h"
#include "catalog/description.h"
#include "catalog/records.h"

/* A field's record, with its texts checked. */
typedef struct raw_field {
    const char *owner, *name, *target, *was;
    uint32_t offset, size;
    sheaf_type type;
    sheaf_form form;
    bool weak, is_managed;
    const field_notes *notes; /* unchecked, and without `order`; NULL if the record stops before them */
    uint64_t digest;          /* of the record, to know it when it is repeated */
    /* From its raw_member, if it has one. */
    uint32_t extents[TYPE_MAX_RANK];
    bool is_text;
    uint64_t order;
} raw_field;

typedef struct raw_member {
    const char *owner;
    uint32_t offset, extents[TYPE_MAX_RANK];
    bool is_text;
    uint64_t order;
} raw_member;

typedef struct raw_tag {
    const char *owner, *name;
    uint32_t offset;
} raw_tag;

typedef struct raw_enum {
    choice_set set;
    uint64_t digest;
} raw_enum;

typedef struct raw_enumerator {
    const char *owner;
    sheaf_choice choice;
    uint64_t digest;
} raw_enumerator;

/* What a subclass has to know of its superclass's struct, beside the size. */
typedef struct struct_traits {
    bool is_polymorphic;
    uint8_t tail_padding;
} struct_traits;

/* A class or a value struct, with what its record says for its shape alone. */
typedef struct raw_class {
    sheaf_class_info info;
    const char *reads, *joined;
    bool has_migrate;
    struct_traits traits;
} raw_class;

static inline const raw_class *raw_class_of(const sheaf_class_info *cls)
{
    return (const raw_class *)cls;
}

/* What every sheaf_declaration is the start of. */
typedef struct raw_declaration {
    sheaf_declaration declared;
    struct_traits traits; /* of a shared struct */
} raw_declaration;

static inline const raw_declaration *raw_declaration_of(const sheaf_declaration *declared)
{
    return (const raw_declaration *)declared;
}

typedef VECTOR(sheaf_class_info *) class_drafts;

typedef struct record_parser {
    module_description *module;
    memory_arena *arena;
    memory_arena scratch;   /* for what the description does not keep */
    size_t module_records;  /* how many SHEAF_MODULEs were seen */
    const char *last_owner; /* see read_owner */
    class_drafts classes, structs;
    VECTOR(sheaf_declaration *) declarations;
    VECTOR(raw_field) fields;
    VECTOR(raw_member) members;
    VECTOR(raw_tag) tags;
    VECTOR(raw_enum) enums;
    VECTOR(raw_enumerator) enumerators;
    bool hooks_are_known; /* a `migrate` pointer is zero only where there is no hook */
    bool zero_is_a_major; /* see version_series */
    bool is_strict;       /* the headers that it was compiled with forbid names that contradict one another */
} record_parser;

/* A description with no declarations yet. NULL without memory. */
module_description *description_new(const sheaf_allocator *allocator, const module_location *place);

/* Gives it a fault, unless it has one. Returns false. */
bool description_fault(module_description *module, const char *format, ...) __attribute__((format(printf, 2, 3)));

typedef enum record_source {
    RECORDS_OF_CODE,      /* in memory, or as elf_file_mark_hooks leaves them */
    RECORDS_OF_CLASS_LIST /* whose pointers tell nothing, unless it says so */
} record_source;

/* Fills it in from any bytes. Sets `arena.failed` if memory runs out. */
void description_parse(module_description *module, const void *records, size_t size, record_source source);

/* Gives the description; or frees it and gives NULL, if memory ran out while it was built. */
module_description *description_finish(module_description *module);

/* The order of `declarations`, for qsort. */
int declaration_order(const void *first, const void *second);

/* ---- The steps of description_parse. Each gives false once the module has a fault or memory has run out. ---- */

/* Checks what the declarations say of one another. */
bool check_declarations(module_description *module);
bool check_name(module_description *module, const char *name);

/* Reads the names and values of an enum's record, or the name of an enumerator's. */
bool read_enum_tail(record_parser *parser, const enum_record *record, choice_set *set);
const char *read_enumerator_name(record_parser *parser, const enumerator_record *record);

/* Sorts the enums, leaves out repeats, and merges the enumerators into them. */
bool build_choice_sets(record_parser *parser);

/* Gives an integer field the choices that its record names. */
bool give_choices(record_parser *parser, const raw_field *raw, field_type *type);

/* The bits that a constant means in a member of `base`: an int's bit 31 is negative, and stands for no higher bit. */
int64_t flags_without_sign(int64_t value, sheaf_type base);

/* Whether its values are numbers that can have a unit and a range. */
bool type_is_quantity(const field_type *type);

/* Checks a field's options against its type, and rounds its initial value to that. */
bool check_options(module_description *module, sheaf_field *field);

/* Checks a class's `.reads` and `.joined`. */
bool check_version_lists(module_description *module, const raw_class *cls);

/* These refuse an earlier name that two claim or that is in use, and a dropped name that is in use. */
bool check_class_claims(record_parser *parser);
bool check_field_claims(record_parser *parser, const sheaf_class_info *cls);
bool check_choice_claims(record_parser *parser, const choice_set *set);

/* Gives each class and struct its `own` shape. */
bool build_own_shapes(record_parser *parser);

#endif
