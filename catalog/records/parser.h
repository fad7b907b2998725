/* The steps of info_parse. Each gives false once the module has a fault or memory has run out. */
#ifndef CATALOG_RECORDS_PARSER_H
#define CATALOG_RECORDS_PARSER_H

#include "base/vector.h"
#include "catalog/description.h"

typedef struct raw_field {
    const char *owner, *name, *target, *was;
    uint32_t offset, size;
    sheaf_type type;
    sheaf_form form;
    bool weak;
    uint64_t digest;
} raw_field;

typedef VECTOR(sheaf_class_info *) class_drafts;

typedef struct parser {
    module_description *module;
    memory_arena *arena;
    size_t module_records;
    class_drafts classes, structs;
    VECTOR(sheaf_declaration *) declarations;
    VECTOR(raw_field) fields;
} parser;

/* Gives each class and struct its `own` shape. */
bool parse_fields(parser *in);

/* Checks what the declarations say of one another. */
bool check_declarations(module_description *module);
bool check_name(module_description *module, const char *name);

#endif
