/* Declaring a module, its classes and their fields. Each macro stands at file scope and ends with a semicolon.
 * Options are members of the macro's record in abi.h, such as `.version = 2`; C++ needs them in that order.
 * Declarations may be spread over a module's source files. With sheaf.hpp they also take std:: members. */
#ifndef SHEAF_DECLARE_H
#define SHEAF_DECLARE_H

#include <sheaf/detail/macros.h>

/* (Name, options): the module, once. `.version` and `.vendor` are required. */
#define SHEAF_MODULE(...) SHEAF_MODULE_(__VA_ARGS__, )

/* The module that this source file is part of; NULL in a program that declares none. */
#define SHEAF_THIS_MODULE ((const sheaf_entry *)&SHEAF_ENTRY_)

/* (Type, options), in a header: whose class, protocol or table this struct is. It loads nothing. */
#define SHEAF_SHARED(...) SHEAF_SHARED_(__VA_ARGS__, )

/* (Type, options): a class. The struct of its `.super` is its first member, or in C++ its first base. */
#define SHEAF_CLASS(...) SHEAF_CLASS_(__VA_ARGS__, )

/* (Type, options): a value struct, which lives inside objects and has no identity. */
#define SHEAF_STRUCT(...) SHEAF_STRUCT_(__VA_ARGS__, )

/* (Struct, member): the sheaf_tag by which Sheaf knows an item of this value struct again. */
#define SHEAF_TAG(Struct, member) SHEAF_TAG_(Struct, member)

/* (Type, member, options): a bool, an integer, an enum, a float, a double, a string or a C array of numbers.
 * `char name[N]` is a text. Here and below, a C array has up to four dimensions. */
#define SHEAF_FIELD(...) SHEAF_FIELD_(__COUNTER__, __VA_ARGS__, )

/* (Type, member, options): a SHEAF_ARRAY of numbers or strings. */
#define SHEAF_LIST(...) SHEAF_LIST_(__COUNTER__, __VA_ARGS__, )

/* (Type, member, Struct, options): a value struct, or a SHEAF_ARRAY of them. Both take a C array of them too. */
#define SHEAF_VALUE(...) SHEAF_VALUE_(__COUNTER__, __VA_ARGS__, )
#define SHEAF_VALUES(...) SHEAF_VALUES_(__COUNTER__, __VA_ARGS__, )

/* (Type, member, Target, options): a pointer to a Target or a subclass (`void`: any), or a SHEAF_ARRAY of them.
 * Both take a C array of them too. */
#define SHEAF_REF(...) SHEAF_REF_(__COUNTER__, __VA_ARGS__, )
#define SHEAF_REFS(...) SHEAF_REFS_(__COUNTER__, __VA_ARGS__, )

/* (Name, constants): the names that a choice is stored by, or those of the bits of a set of flags. */
#define SHEAF_ENUM(Name, ...) SHEAF_ENUM_(#Name, false, #__VA_ARGS__, __VA_ARGS__)
#define SHEAF_FLAGS(Name, ...) SHEAF_ENUM_(#Name, true, #__VA_ARGS__, __VA_ARGS__)

/* (Name, constant, options): gives options to one name of a SHEAF_ENUM or SHEAF_FLAGS, or adds a name to it. */
#define SHEAF_ENUMERATOR(Name, ...) SHEAF_ENUMERATOR_(#Name, #__VA_ARGS__, __VA_ARGS__, )

/* (Type, member, Name, options): an integer or an enum that is stored by the names of a SHEAF_ENUM or SHEAF_FLAGS, or
 * a SHEAF_ARRAY of them. Both take a C array of them too. */
#define SHEAF_CHOICE(...) SHEAF_CHOICE_(__COUNTER__, __VA_ARGS__, )
#define SHEAF_CHOICES(...) SHEAF_CHOICES_(__COUNTER__, __VA_ARGS__, )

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
