/* Building a description, step by step. */
#ifndef CATALOG_RECORDS_PARSER_H
#define CATALOG_RECORDS_PARSER_H

#include "base/vector.h"
#include "catalog/description.h"

/* A field's record, with its texts checked. */
typedef struct raw_field {
    const char *owner, *name, *target, *was;
    uint32_t offset, size;
    sheaf_type type;
    sheaf_form form;
    bool weak;
    uint64_t digest; /* of the record, to know it when it is repeated */
} raw_field;

typedef VECTOR(sheaf_class_info *) class_drafts;

typedef struct record_parser {
    module_description *module;
    memory_arena *arena;
    size_t module_records; /* how many SHEAF_MODULEs were seen */
    class_drafts classes, structs;
    VECTOR(sheaf_declaration *) declarations;
    VECTOR(raw_field) fields;
} record_parser;

/* A description with no declarations yet. NULL without memory. */
module_description *description_new(const sheaf_allocator *allocator, const module_location *place);

/* Gives it a fault, unless it has one. Returns false. */
bool description_fault(module_description *module, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Fills it in from any bytes. Sets `arena.failed` if memory runs out. */
void description_parse(module_description *module, const void *records, size_t size);

/* Gives the description; or frees it and gives NULL, if memory ran out while it was built. */
module_description *description_finish(module_description *module);

/* The order of `declarations`, for qsort. */
int declaration_order(const void *first, const void *second);

/* ---- The steps of description_parse. Each gives false once the module has a fault or memory has run out. ---- */

/* Checks what the declarations say of one another. */
bool check_declarations(module_description *module);
bool check_name(module_description *module, const char *name);

/* Gives each class and struct its `own` shape. */
bool build_own_shapes(record_parser *parser);

#endif
