/* Declaring a module, its classes and their fields. Each macro stands at file scope and ends with a semicolon.
 * Options are members of the macro's record in abi.h, such as `.version = 2`; C++ needs them in that order.
 * Declarations may be spread over a module's source files. */
#ifndef SHEAF_DECLARE_H
#define SHEAF_DECLARE_H

#include <sheaf/macros.h>

/* (Name, options): the module, once. `.version` and `.vendor` are required. */
#define SHEAF_MODULE(...) SHEAF_MODULE_(__VA_ARGS__, )

/* The module that this source file is part of; NULL in a program that declares none. */
#define SHEAF_THIS_MODULE ((const sheaf_entry *)&SHEAF_ENTRY_)

/* (Type, options), in a header: whose class, protocol or table this struct is. It loads nothing. */
#define SHEAF_SHARED(...) SHEAF_SHARED_(__VA_ARGS__, )

/* (Type, options): a class. The struct of its `.super` is its first member. */
#define SHEAF_CLASS(...) SHEAF_CLASS_(__VA_ARGS__, )

/* (Type, options): a value struct, which lives inside objects and has no identity. */
#define SHEAF_STRUCT(...) SHEAF_STRUCT_(__VA_ARGS__, )

/* (Type, member, options): a bool, an integer, an enum, a float, a double, a string or a C array of numbers. */
#define SHEAF_FIELD(...) SHEAF_FIELD_(__VA_ARGS__, )

/* (Type, member, options): a SHEAF_ARRAY of numbers or strings. */
#define SHEAF_LIST(...) SHEAF_LIST_(__VA_ARGS__, )

/* (Type, member, Struct, options): a value struct, or a SHEAF_ARRAY of them. */
#define SHEAF_VALUE(...) SHEAF_VALUE_(__VA_ARGS__, )
#define SHEAF_VALUES(...) SHEAF_VALUES_(__VA_ARGS__, )

/* (Type, member, Target, options): a pointer to a Target or a subclass (`void`: any), or a SHEAF_ARRAY of them. */
#define SHEAF_REF(...) SHEAF_REF_(__VA_ARGS__, )
#define SHEAF_REFS(...) SHEAF_REFS_(__VA_ARGS__, )

/* A protocol's functions for one of this module's classes, and so for its subclasses. */
#define SHEAF_IMPLEMENTS(Type, Protocol, ...) \
    SHEAF_PROTOCOL_(SHEAF_RECORD_IMPLEMENTS, SHEAF_UNIQUE_(sheaf_table_), #Type, Protocol, __VA_ARGS__)

/* The same for another module's class. It never overrides, and only this module and its importers see it. */
#define SHEAF_EXTENDS(Type, Protocol, ...) \
    SHEAF_PROTOCOL_(SHEAF_RECORD_EXTENDS, SHEAF_UNIQUE_(sheaf_table_), #Type, Protocol, __VA_ARGS__)

/* (Table, variable, options): offers `variable`, a Table, to other modules under the name of its type. */
#define SHEAF_EXPORT(...) SHEAF_EXPORT_(__VA_ARGS__, )

/* (Table, variable, options): has the loader fill `variable`, a `const Table *`, before did_load. */
#define SHEAF_IMPORT(...) SHEAF_IMPORT_(__VA_ARGS__, )

#endif
