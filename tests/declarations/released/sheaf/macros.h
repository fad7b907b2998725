/* How the macros of declare.h work. Nothing here is for direct use.
 * Each public macro adds a comma to its arguments, so that options can be absent in strict C11. */
#ifndef SHEAF_MACROS_H
#define SHEAF_MACROS_H

#include <sheaf/abi.h>
#include <sheaf/error.h>

#ifdef __cplusplus
#include <sheaf/macros_cxx.h>
#else
#include <sheaf/macros_c.h>
#endif

#define SHEAF_JOIN_(a, b) SHEAF_PASTE_(a, b)
#define SHEAF_PASTE_(a, b) a##b
#define SHEAF_QUOTE_(word) SHEAF_STRING_(word)
#define SHEAF_STRING_(word) #word
#define SHEAF_UNIQUE_(prefix) SHEAF_JOIN_(prefix, __COUNTER__)
#define SHEAF_HIDDEN_ __attribute__((visibility("hidden")))

/* Gives each option with a comma after it, whether or not the last had one. */
/* clang-format off */
#define SHEAF_OPTIONS_(...) SHEAF_TWENTY_(__VA_ARGS__, , , , , , , , , , , , , , , , , , , , )
#define SHEAF_TWENTY_(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, ...) \
    SHEAF_FIVE_(a, b, c, d, e) SHEAF_FIVE_(f, g, h, i, j) SHEAF_FIVE_(k, l, m, n, o) SHEAF_FIVE_(p, q, r, s, t)
#define SHEAF_FIVE_(a, b, c, d, e) SHEAF_ONE_(a) SHEAF_ONE_(b) SHEAF_ONE_(c) SHEAF_ONE_(d) SHEAF_ONE_(e)
#define SHEAF_ONE_(option) SHEAF_THIRD_(SHEAF_TWO_IF_EMPTY_ option(), SHEAF_NOTHING_, SHEAF_WITH_COMMA_, ~)(option)
#define SHEAF_TWO_IF_EMPTY_() ~, ~
#define SHEAF_THIRD_(...) SHEAF_PICK_THIRD_(__VA_ARGS__)
#define SHEAF_PICK_THIRD_(first, second, third, ...) third
#define SHEAF_NOTHING_(option)
#define SHEAF_WITH_COMMA_(option) option,
/* clang-format on */

#if __has_attribute(retain)
#define SHEAF_KEPT_IN_(name) __attribute__((used, retain, section(name), aligned(sizeof(void *))))
#else
#define SHEAF_KEPT_IN_(name) __attribute__((used, section(name), aligned(sizeof(void *))))
#endif

/* -DSHEAF_SECTION=Name keeps a module apart from the others that are linked into one executable. */
#ifdef SHEAF_SECTION
#define SHEAF_RECORDS_ SHEAF_JOIN_(sheaf_records_, SHEAF_SECTION)
#define SHEAF_ENTRY_ SHEAF_JOIN_(sheaf_entry_, SHEAF_SECTION)
#define SHEAF_ANNOUNCE_ static const sheaf_entry *sheaf_linked_entry_ SHEAF_KEPT_IN_("sheaf_linked") = &SHEAF_ENTRY_
#else
#define SHEAF_RECORDS_ sheaf_records
#define SHEAF_ENTRY_ sheaf_this_entry
/* Protected, so that the namesake in a host linked with -rdynamic never stands in for it. */
#define SHEAF_ANNOUNCE_                                                                                \
    SHEAF_EXTERN_ __attribute__((visibility("protected"))) const sheaf_entry *const sheaf_module_abi1; \
    const sheaf_entry *const sheaf_module_abi1 = &SHEAF_ENTRY_
#endif

SHEAF_EXTERN_ sheaf_entry SHEAF_ENTRY_ __attribute__((weak)) SHEAF_HIDDEN_;

/* Records are not const: a section cannot mix those that hold addresses with those that hold none. */
#define SHEAF_RECORD_(Record, kind, ...)                                                                   \
    SHEAF_QUIET_BEGIN_                                                                                     \
    static Record SHEAF_UNIQUE_(sheaf_record_) SHEAF_KEPT_IN_(SHEAF_QUOTE_(SHEAF_RECORDS_))                \
        __attribute__((aligned(8))) = {.record = {SHEAF_RECORD_MAGIC, kind, sizeof(Record)}, __VA_ARGS__}; \
    SHEAF_QUIET_END_                                                                                       \
    struct sheaf_record

#define SHEAF_MODULE_(Name, ...)                                                                       \
    SHEAF_EXTERN_ const char SHEAF_JOIN_(__start_, SHEAF_RECORDS_)[] SHEAF_HIDDEN_;                    \
    SHEAF_EXTERN_ const char SHEAF_JOIN_(__stop_, SHEAF_RECORDS_)[] SHEAF_HIDDEN_;                     \
    SHEAF_EXTERN_ const sheaf_entry *const __start_sheaf_linked[] __attribute__((weak)) SHEAF_HIDDEN_; \
    SHEAF_EXTERN_ const sheaf_entry *const __stop_sheaf_linked[] __attribute__((weak)) SHEAF_HIDDEN_;  \
    sheaf_entry SHEAF_ENTRY_ = {SHEAF_RECORD_MAGIC,                                                    \
                                sizeof(sheaf_entry),                                                   \
                                SHEAF_JOIN_(__start_, SHEAF_RECORDS_),                                 \
                                SHEAF_JOIN_(__stop_, SHEAF_RECORDS_),                                  \
                                __start_sheaf_linked,                                                  \
                                __stop_sheaf_linked,                                                   \
                                NULL};                                                                 \
    SHEAF_ANNOUNCE_;                                                                                   \
    SHEAF_RECORD_(sheaf_module_record, SHEAF_RECORD_MODULE, .name = #Name,                             \
                  SHEAF_OPTIONS_(__VA_ARGS__) SHEAF_MODULE_TAIL_)

#define SHEAF_SIZES_(Type) .size = sizeof(Type), .alignment = __alignof__(Type)

#define SHEAF_SHARED_(Type, ...)                                                               \
    SHEAF_RECORD_(sheaf_shared_record, SHEAF_RECORD_SHARED, .name = #Type, SHEAF_SIZES_(Type), \
                  SHEAF_OPTIONS_(__VA_ARGS__))

#define SHEAF_CLASS_(Type, ...)                                                              \
    SHEAF_RECORD_(sheaf_class_record, SHEAF_RECORD_CLASS, .name = #Type, SHEAF_SIZES_(Type), \
                  SHEAF_OPTIONS_(__VA_ARGS__) SHEAF_CLASS_TAIL_(Type))

#define SHEAF_STRUCT_(Type, ...)                                                               \
    SHEAF_ASSERT_(SHEAF_IS_PLAIN_(Type), "a value struct is copied as bytes");                 \
    SHEAF_RECORD_(sheaf_struct_record, SHEAF_RECORD_STRUCT, .name = #Type, SHEAF_SIZES_(Type), \
                  SHEAF_OPTIONS_(__VA_ARGS__))

#define SHEAF_AT_(Type, member) (((Type *)0)->member)
#define SHEAF_ITEM_(Type, member) (*SHEAF_AT_(Type, member).items)

/* A code is a sheaf_type, plus SHEAF_FIXED_ for a C array; 0 for a type that cannot be a field. */
#define SHEAF_FIXED_ 0x100

#define SHEAF_MEMBER_(Type, member, target_name, type_code, form_code, ...)                                       \
    SHEAF_RECORD_(sheaf_field_record, SHEAF_RECORD_FIELD, .owner = #Type, .name = #member, .target = target_name, \
                  .offset = offsetof(Type, member), .size = sizeof(__typeof__(SHEAF_AT_(Type, member))),          \
                  .type = (type_code), .form = (form_code), SHEAF_OPTIONS_(__VA_ARGS__))

#define SHEAF_ASSERT_ARRAY_(Type, member)                                        \
    SHEAF_ASSERT_(sizeof SHEAF_AT_(Type, member) == 3 * sizeof(size_t) &&        \
                      sizeof SHEAF_AT_(Type, member).capacity == sizeof(size_t), \
                  #Type "." #member " is no SHEAF_ARRAY")

#define SHEAF_FIELD_(Type, member, ...)                                                  \
    SHEAF_ASSERT_(SHEAF_CODE_(SHEAF_AT_(Type, member)) != 0,                             \
                  #Type "." #member " is no number, string or C array of numbers");      \
    SHEAF_MEMBER_(Type, member, "", SHEAF_CODE_(SHEAF_AT_(Type, member)) % SHEAF_FIXED_, \
                  SHEAF_CODE_(SHEAF_AT_(Type, member)) / SHEAF_FIXED_, __VA_ARGS__)

#define SHEAF_LIST_(Type, member, ...)                                       \
    SHEAF_ASSERT_ARRAY_(Type, member);                                       \
    SHEAF_ASSERT_(SHEAF_CODE_(SHEAF_ITEM_(Type, member)) != 0 &&             \
                      SHEAF_CODE_(SHEAF_ITEM_(Type, member)) < SHEAF_FIXED_, \
                  #Type "." #member " holds neither numbers nor strings");   \
    SHEAF_MEMBER_(Type, member, "", SHEAF_CODE_(SHEAF_ITEM_(Type, member)), SHEAF_FORM_LIST, __VA_ARGS__)

#define SHEAF_VALUE_(Type, member, Struct, ...)                                                     \
    SHEAF_ASSERT_(SHEAF_IS_(SHEAF_AT_(Type, member), Struct), #Type "." #member " is no " #Struct); \
    SHEAF_MEMBER_(Type, member, #Struct, SHEAF_TYPE_STRUCT, SHEAF_FORM_SINGLE, __VA_ARGS__)

#define SHEAF_VALUES_(Type, member, Struct, ...)                                                         \
    SHEAF_ASSERT_ARRAY_(Type, member);                                                                   \
    SHEAF_ASSERT_(SHEAF_IS_(SHEAF_ITEM_(Type, member), Struct), #Type "." #member " holds no " #Struct); \
    SHEAF_MEMBER_(Type, member, #Struct, SHEAF_TYPE_STRUCT, SHEAF_FORM_LIST, __VA_ARGS__)

#define SHEAF_POINTS_AT_(value, Target) \
    (SHEAF_IS_(value, Target *) + SHEAF_IS_(value, const Target *) + SHEAF_IS_(value, void *) > 0)

#define SHEAF_REF_(Type, member, Target, ...)                                                                   \
    SHEAF_ASSERT_(SHEAF_POINTS_AT_(SHEAF_AT_(Type, member), Target), #Type "." #member " is no " #Target " *"); \
    SHEAF_MEMBER_(Type, member, #Target, SHEAF_TYPE_REF, SHEAF_FORM_SINGLE, __VA_ARGS__)

#define SHEAF_REFS_(Type, member, Target, ...)                                                                       \
    SHEAF_ASSERT_ARRAY_(Type, member);                                                                               \
    SHEAF_ASSERT_(SHEAF_POINTS_AT_(SHEAF_ITEM_(Type, member), Target), #Type "." #member " holds no " #Target " *"); \
    SHEAF_MEMBER_(Type, member, #Target, SHEAF_TYPE_REF, SHEAF_FORM_LIST, __VA_ARGS__)

#define SHEAF_PROTOCOL_(kind, variable, owner_name, Protocol, ...)                                               \
    SHEAF_ASSERT_(sizeof(Protocol) <= SHEAF_TABLE_LIMIT, #Protocol " is too large for a protocol");              \
    SHEAF_QUIET_BEGIN_                                                                                           \
    static const Protocol variable = {__VA_ARGS__};                                                              \
    SHEAF_QUIET_END_                                                                                             \
    SHEAF_RECORD_(sheaf_protocol_record, kind, .owner = owner_name, .name = #Protocol, .size = sizeof(Protocol), \
                  .table = &variable)

#define SHEAF_EXPORT_(Table, variable, ...)                                                        \
    SHEAF_ASSERT_(SHEAF_IS_(variable, Table), #variable " is no " #Table);                         \
    SHEAF_RECORD_(sheaf_export_record, SHEAF_RECORD_EXPORT, .name = #Table, .size = sizeof(Table), \
                  SHEAF_OPTIONS_(__VA_ARGS__).table = &variable)

#define SHEAF_IMPORT_(Table, variable, ...)                                                        \
    SHEAF_ASSERT_(SHEAF_IS_(variable, const Table *), #variable " is no const " #Table " *");      \
    SHEAF_RECORD_(sheaf_import_record, SHEAF_RECORD_IMPORT, .name = #Table, .size = sizeof(Table), \
                  SHEAF_OPTIONS_(__VA_ARGS__).pointer = (void *)&variable)

#endif
