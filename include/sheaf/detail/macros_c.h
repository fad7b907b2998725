/* The part of macros.h that is particular to C. */
#ifndef SHEAF_MACROS_C_H
#define SHEAF_MACROS_C_H

#include <sheaf/types.h>

#define SHEAF_EXTERN_ extern
#define SHEAF_ASSERT_ _Static_assert
#define SHEAF_MODULE_TAIL_ .revision = 1
#define SHEAF_CLASS_RECORD_(Type) sheaf_class_record
#define SHEAF_OFFSET_(id, Type, member) offsetof(Type, member)
#define SHEAF_MEMBER_SIZE_(id) sizeof(SHEAF_LAYER_(id, 0))
#define SHEAF_IS_(value, Type) __builtin_types_compatible_p(__typeof__(value), Type)
#define SHEAF_CONSTANT_ int64_t
#define SHEAF_COUNT_(...) (sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

/* Only C++ has a use for these. */
#define SHEAF_INTRODUCE_(Type)
#define SHEAF_CHECK_CLASS_(Type, options)
#define SHEAF_SHARED_TAIL_(Type)
#define SHEAF_STRUCT_TAIL_(Type)
#define SHEAF_ACCESSORS_(id, owner)
#define SHEAF_MANAGED_(id) 0
#define SHEAF_OR_VECTOR_
#define SHEAF_OR_STD_

/* clang-format off */
/* An option overrides these. */
#define SHEAF_UNSAID_(unused) .min = -__DBL_MAX__, .max = __DBL_MAX__, .initial = SHEAF_NO_INITIAL_,

#ifdef __clang__
#define SHEAF_QUIET_OVERRIDES_ _Pragma("clang diagnostic ignored \"-Winitializer-overrides\"")
#else
#define SHEAF_QUIET_OVERRIDES_ _Pragma("GCC diagnostic ignored \"-Woverride-init\"")
#endif
#define SHEAF_QUIET_BEGIN_ _Pragma("GCC diagnostic push") SHEAF_QUIET_OVERRIDES_
/* Bit 63 is a negative int64_t, and an enum's names may be longer than the shortest limit on a string. */
#define SHEAF_QUIET_CONSTANTS_BEGIN_ \
    SHEAF_QUIET_BEGIN_ \
    _Pragma("GCC diagnostic ignored \"-Woverflow\"") \
    _Pragma("GCC diagnostic ignored \"-Wsign-conversion\"") \
    _Pragma("GCC diagnostic ignored \"-Woverlength-strings\"")
#define SHEAF_QUIET_END_ _Pragma("GCC diagnostic pop")

/* Only an array changes its type when it is used. Each layer is the element of the one before, or else the same. */
#define SHEAF_DECAYS_(Type) (!__builtin_types_compatible_p(Type, __typeof__(((void)0, *(Type *)0))))
#define SHEAF_PEEL_(Type) __typeof__(*__builtin_choose_expr(SHEAF_DECAYS_(Type), *(Type *)0, (Type *)0))
#define SHEAF_LAYER_(id, depth) sheaf_layer_##id##_##depth

#define SHEAF_EXAMINE_(id, Type, member) \
    typedef __typeof__(SHEAF_AT_(Type, member)) SHEAF_LAYER_(id, 0); \
    typedef SHEAF_PEEL_(SHEAF_LAYER_(id, 0)) SHEAF_LAYER_(id, 1); \
    typedef SHEAF_PEEL_(SHEAF_LAYER_(id, 1)) SHEAF_LAYER_(id, 2); \
    typedef SHEAF_PEEL_(SHEAF_LAYER_(id, 2)) SHEAF_LAYER_(id, 3); \
    typedef SHEAF_PEEL_(SHEAF_LAYER_(id, 3)) SHEAF_LAYER_(id, 4); \
    typedef struct { SHEAF_LAYER_(id, 4) *items; size_t count, capacity; } SHEAF_LAYER_(id, list)

#define SHEAF_IS_C_ARRAY_(id) SHEAF_DECAYS_(SHEAF_LAYER_(id, 0))
#define SHEAF_IS_TEXT_(id) __builtin_types_compatible_p(SHEAF_LAYER_(id, 0), char[])
#define SHEAF_CELL_(id) (*(SHEAF_LAYER_(id, 4) *)0)
#define SHEAF_LISTED_(id) \
    (*__builtin_choose_expr(SHEAF_IS_C_ARRAY_(id), (SHEAF_LAYER_(id, list) *)0, (SHEAF_LAYER_(id, 0) *)0))
#define SHEAF_EXTENT_(id, outer, inner) \
    (SHEAF_DECAYS_(SHEAF_LAYER_(id, outer)) ? sizeof(SHEAF_LAYER_(id, outer)) / sizeof(SHEAF_LAYER_(id, inner)) : 0)

/* The address of a member tells an array from its first element. */
#define SHEAF_CODE_(value) _Generic(&(value), \
    bool *: SHEAF_TYPE_BOOL, \
    char *: SHEAF_TYPE_INT8, \
    signed char *: SHEAF_TYPE_INT8, \
    short *: SHEAF_TYPE_INT16, \
    int *: SHEAF_TYPE_INT32, \
    long *: SHEAF_TYPE_INT32 + sizeof(long) / 8, \
    long long *: SHEAF_TYPE_INT64, \
    unsigned char *: SHEAF_TYPE_UINT8, \
    unsigned short *: SHEAF_TYPE_UINT16, \
    unsigned *: SHEAF_TYPE_UINT32, \
    unsigned long *: SHEAF_TYPE_UINT32 + sizeof(long) / 8, \
    unsigned long long *: SHEAF_TYPE_UINT64, \
    float *: SHEAF_TYPE_FLOAT, \
    double *: SHEAF_TYPE_DOUBLE, \
    const char **: SHEAF_TYPE_STRING, \
    char **: SHEAF_TYPE_STRING, \
    default: 0)
/* clang-format on */

#endif
