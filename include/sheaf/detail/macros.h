/* How the macros of declare.h work. Nothing here is for direct use.
 * Each public macro adds a comma to its arguments, so that options can be absent in strict C11. */
#ifndef SHEAF_MACROS_H
#define SHEAF_MACROS_H

#include <sheaf/abi.h>
#include <sheaf/error.h>

#ifdef __cplusplus
#include <sheaf/detail/macros_cxx.h>
#else
#include <sheaf/detail/macros_c.h>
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
#define SHEAF_IF_NO_OPTIONS_(then, otherwise, ...) SHEAF_IF_EMPTY_(then, otherwise, SHEAF_OPTIONS_(__VA_ARGS__), )
#define SHEAF_IF_EMPTY_(...) SHEAF_IF_FIRST_IS_EMPTY_(__VA_ARGS__)
#define SHEAF_IF_FIRST_IS_EMPTY_(then, otherwise, first, ...) \
    SHEAF_THIRD_(SHEAF_TWO_IF_EMPTY_ first(), then, otherwise, ~)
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
#define SHEAF_PLACED_ SHEAF_KEPT_IN_(SHEAF_QUOTE_(SHEAF_RECORDS_)) __attribute__((aligned(8)))

#define SHEAF_RECORD_(Record, kind, ...)                                                     \
    SHEAF_QUIET_BEGIN_                                                                       \
    static Record SHEAF_UNIQUE_(sheaf_record_)                                               \
        SHEAF_PLACED_ = {.record = {SHEAF_RECORD_MAGIC, kind, sizeof(Record)}, __VA_ARGS__}; \
    SHEAF_QUIET_END_                                                                         \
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
    SHEAF_INTRODUCE_(Type)                                                                     \
    SHEAF_RECORD_(sheaf_shared_record, SHEAF_RECORD_SHARED, .name = #Type, SHEAF_SIZES_(Type), \
                  SHEAF_OPTIONS_(__VA_ARGS__) SHEAF_SHARED_TAIL_(Type))

#define SHEAF_CLASS_(Type, ...)                                                                     \
    SHEAF_INTRODUCE_(Type)                                                                          \
    SHEAF_CHECK_CLASS_(Type, #__VA_ARGS__)                                                          \
    SHEAF_RECORD_(SHEAF_CLASS_RECORD_(Type), SHEAF_RECORD_CLASS, .name = #Type, SHEAF_SIZES_(Type), \
                  SHEAF_OPTIONS_(__VA_ARGS__))

#define SHEAF_STRUCT_(Type, ...)                                                               \
    SHEAF_RECORD_(sheaf_struct_record, SHEAF_RECORD_STRUCT, .name = #Type, SHEAF_SIZES_(Type), \
                  SHEAF_OPTIONS_(__VA_ARGS__) SHEAF_STRUCT_TAIL_(Type))

#define SHEAF_AT_(Type, member) (((Type *)0)->member)

#define SHEAF_TAG_(Struct, member)                                                                          \
    SHEAF_ASSERT_(SHEAF_IS_(SHEAF_AT_(Struct, member), sheaf_tag), #Struct "." #member " is no sheaf_tag"); \
    SHEAF_RECORD_(sheaf_tag_record, SHEAF_RECORD_TAG, .owner = #Struct, .name = #member,                    \
                  .offset = offsetof(Struct, member))

/* A field without options ends here, at a sixth of the size. */
typedef struct sheaf_short_field_record_ {
    sheaf_record record;
    char owner[SHEAF_NAME_SIZE], name[SHEAF_NAME_SIZE], target[SHEAF_NAME_SIZE];
    uint32_t offset, size;
    uint8_t type, form, zeros[6];
} sheaf_short_field_record_;

/* `id` is a number that is the field's own. SHEAF_EXAMINE_ names the member's types after it, for the macros that give
 * its SHEAF_EXTENT_s, a SHEAF_CELL_ (of a C array; else the member itself), and a SHEAF_LISTED_ (the member if it is
 * no C array; else a SHEAF_ARRAY of its cells). A SHEAF_CODE_ is a sheaf_type, or 0 for what cannot be a field. In C++
 * these are the types that C would have in place of the member. */
#define SHEAF_ITEM_(id) (*SHEAF_LISTED_(id).items)
#define SHEAF_FORM_(id, otherwise) (SHEAF_IS_C_ARRAY_(id) ? SHEAF_FORM_FIXED : (otherwise))

#define SHEAF_MEMBER_(id, Type, member, target_name, type_code, form_code, text, ...)                                  \
    SHEAF_ACCESSORS_(id, #Type)                                                                                        \
    SHEAF_RECORD_(sheaf_member_record, SHEAF_RECORD_MEMBER, .owner = #Type, .offset = SHEAF_OFFSET_(id, Type, member), \
                  .extents = {SHEAF_EXTENT_(id, 0, 1), SHEAF_EXTENT_(id, 1, 2), SHEAF_EXTENT_(id, 2, 3),               \
                              SHEAF_EXTENT_(id, 3, 4)},                                                                \
                  .is_text = (text), .order = (id));                                                                   \
    SHEAF_RECORD_(SHEAF_IF_NO_OPTIONS_(sheaf_short_field_record_, sheaf_field_record, __VA_ARGS__),                    \
                  SHEAF_RECORD_FIELD, .owner = #Type, .name = #member, .target = target_name,                          \
                  .offset = SHEAF_OFFSET_(id, Type, member), .size = SHEAF_MEMBER_SIZE_(id), .type = (type_code),      \
                  .form = (form_code) | SHEAF_MANAGED_(id),                                                            \
                  SHEAF_IF_NO_OPTIONS_(SHEAF_NOTHING_, SHEAF_UNSAID_, __VA_ARGS__)(~) SHEAF_OPTIONS_(__VA_ARGS__))

#define SHEAF_EXAMINE_LIST_(id, Type, member)                              \
    SHEAF_EXAMINE_(id, Type, member);                                      \
    SHEAF_ASSERT_(sizeof SHEAF_LISTED_(id) == 3 * sizeof(size_t) &&        \
                      sizeof SHEAF_LISTED_(id).capacity == sizeof(size_t), \
                  #Type "." #member " is no SHEAF_ARRAY" SHEAF_OR_VECTOR_)

#define SHEAF_FIELD_(id, Type, member, ...)                                                               \
    SHEAF_EXAMINE_(id, Type, member);                                                                     \
    SHEAF_ASSERT_(SHEAF_CODE_(SHEAF_CELL_(id)) != 0 &&                                                    \
                      SHEAF_CODE_(SHEAF_CELL_(id)) + SHEAF_IS_C_ARRAY_(id) <= SHEAF_TYPE_STRING,          \
                  #Type "." #member " is no number, string or C array of numbers" SHEAF_OR_STD_);         \
    SHEAF_MEMBER_(id, Type, member, "", SHEAF_CODE_(SHEAF_CELL_(id)), SHEAF_FORM_(id, SHEAF_FORM_SINGLE), \
                  SHEAF_IS_TEXT_(id), __VA_ARGS__)

#define SHEAF_LIST_(id, Type, member, ...)                                                                    \
    SHEAF_EXAMINE_LIST_(id, Type, member);                                                                    \
    SHEAF_ASSERT_(!SHEAF_IS_C_ARRAY_(id), #Type "." #member " is no SHEAF_ARRAY");                            \
    SHEAF_ASSERT_(SHEAF_CODE_(SHEAF_ITEM_(id)) != 0, #Type "." #member " holds neither numbers nor strings"); \
    SHEAF_MEMBER_(id, Type, member, "", SHEAF_CODE_(SHEAF_ITEM_(id)), SHEAF_FORM_LIST, false, __VA_ARGS__)

#define SHEAF_VALUE_(id, Type, member, Struct, ...)                                         \
    SHEAF_EXAMINE_(id, Type, member);                                                       \
    SHEAF_ASSERT_(SHEAF_IS_(SHEAF_CELL_(id), Struct), #Type "." #member " is no " #Struct); \
    SHEAF_MEMBER_(id, Type, member, #Struct, SHEAF_TYPE_STRUCT, SHEAF_FORM_(id, SHEAF_FORM_SINGLE), false, __VA_ARGS__)

#define SHEAF_VALUES_(id, Type, member, Struct, ...)                                           \
    SHEAF_EXAMINE_LIST_(id, Type, member);                                                     \
    SHEAF_ASSERT_(SHEAF_IS_(SHEAF_ITEM_(id), Struct), #Type "." #member " holds no " #Struct); \
    SHEAF_MEMBER_(id, Type, member, #Struct, SHEAF_TYPE_STRUCT, SHEAF_FORM_(id, SHEAF_FORM_LIST), false, __VA_ARGS__)

#define SHEAF_POINTS_AT_(value, Target) \
    (SHEAF_IS_(value, Target *) + SHEAF_IS_(value, const Target *) + SHEAF_IS_(value, void *) > 0)

#define SHEAF_REF_(id, Type, member, Target, ...)                                                       \
    SHEAF_EXAMINE_(id, Type, member);                                                                   \
    SHEAF_ASSERT_(SHEAF_POINTS_AT_(SHEAF_CELL_(id), Target), #Type "." #member " is no " #Target " *"); \
    SHEAF_MEMBER_(id, Type, member, #Target, SHEAF_TYPE_REF, SHEAF_FORM_(id, SHEAF_FORM_SINGLE), false, __VA_ARGS__)

#define SHEAF_REFS_(id, Type, member, Target, ...)                                                         \
    SHEAF_EXAMINE_LIST_(id, Type, member);                                                                 \
    SHEAF_ASSERT_(SHEAF_POINTS_AT_(SHEAF_ITEM_(id), Target), #Type "." #member " holds no " #Target " *"); \
    SHEAF_MEMBER_(id, Type, member, #Target, SHEAF_TYPE_REF, SHEAF_FORM_(id, SHEAF_FORM_LIST), false, __VA_ARGS__)

#define SHEAF_IS_INTEGER_(value) (SHEAF_CODE_(value) >= SHEAF_TYPE_INT8 && SHEAF_CODE_(value) <= SHEAF_TYPE_UINT64)

#define SHEAF_CHOICE_(id, Type, member, Name, ...)                                                                  \
    SHEAF_EXAMINE_(id, Type, member);                                                                               \
    SHEAF_ASSERT_(SHEAF_IS_INTEGER_(SHEAF_CELL_(id)), #Type "." #member " is no integer or enum");                  \
    SHEAF_MEMBER_(id, Type, member, #Name, SHEAF_CODE_(SHEAF_CELL_(id)), SHEAF_FORM_(id, SHEAF_FORM_SINGLE), false, \
                  __VA_ARGS__)

#define SHEAF_CHOICES_(id, Type, member, Name, ...)                                                               \
    SHEAF_EXAMINE_LIST_(id, Type, member);                                                                        \
    SHEAF_ASSERT_(SHEAF_IS_INTEGER_(SHEAF_ITEM_(id)), #Type "." #member " holds no integers or enums");           \
    SHEAF_MEMBER_(id, Type, member, #Name, SHEAF_CODE_(SHEAF_ITEM_(id)), SHEAF_FORM_(id, SHEAF_FORM_LIST), false, \
                  __VA_ARGS__)

/* The names are one text, made before the constants are expanded, since those may be macros. */
#define SHEAF_ENUM_SIZE_(text, ...) (sizeof(sheaf_enum_record) + 8 * SHEAF_COUNT_(__VA_ARGS__) + sizeof text)

#define SHEAF_ENUM_(enum_name, flags, text, ...)                                                                  \
    SHEAF_QUIET_CONSTANTS_BEGIN_                                                                                  \
    SHEAF_ASSERT_(SHEAF_ENUM_SIZE_(text, __VA_ARGS__) <= UINT16_MAX,                                              \
                  enum_name " has too many names for one declaration; add the rest with SHEAF_ENUMERATOR");       \
    static struct {                                                                                               \
        sheaf_enum_record head;                                                                                   \
        SHEAF_CONSTANT_ values[SHEAF_COUNT_(__VA_ARGS__)];                                                        \
        char names[sizeof text];                                                                                  \
    } SHEAF_UNIQUE_(sheaf_record_)                                                                                \
        SHEAF_PLACED_ = {{.record = {SHEAF_RECORD_MAGIC, SHEAF_RECORD_ENUM, SHEAF_ENUM_SIZE_(text, __VA_ARGS__)}, \
                          .name = enum_name,                                                                      \
                          .tail = sizeof(sheaf_enum_record),                                                      \
                          .count = SHEAF_COUNT_(__VA_ARGS__),                                                     \
                          .is_flags = (flags)},                                                                   \
                         {__VA_ARGS__},                                                                           \
                         text};                                                                                   \
    SHEAF_QUIET_END_                                                                                              \
    struct sheaf_record

#define SHEAF_ENUMERATOR_(enum_name, text, constant, ...)                                                        \
    SHEAF_QUIET_BEGIN_                                                                                           \
    static struct {                                                                                              \
        sheaf_enumerator_record head;                                                                            \
        char name[sizeof text];                                                                                  \
    } SHEAF_UNIQUE_(sheaf_record_) SHEAF_PLACED_ = {                                                             \
        {.record = {SHEAF_RECORD_MAGIC, SHEAF_RECORD_ENUMERATOR, sizeof(sheaf_enumerator_record) + sizeof text}, \
         .owner = enum_name,                                                                                     \
         .tail = sizeof(sheaf_enumerator_record),                                                                \
         .value = (int64_t)(constant),                                                                           \
         SHEAF_OPTIONS_(__VA_ARGS__)},                                                                           \
        text};                                                                                                   \
    SHEAF_QUIET_END_                                                                                             \
    struct sheaf_record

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
