/* The part of macros.h that is particular to C. */
#ifndef SHEAF_MACROS_C_H
#define SHEAF_MACROS_C_H

#include <sheaf/types.h>

#define SHEAF_EXTERN_ extern
#define SHEAF_ASSERT_ _Static_assert
#define SHEAF_QUIET_BEGIN_
#define SHEAF_QUIET_END_
#define SHEAF_MODULE_TAIL_
#define SHEAF_CLASS_TAIL_(Type)
#define SHEAF_IS_PLAIN_(Type) 1
#define SHEAF_IS_(value, Type) __builtin_types_compatible_p(__typeof__(value), Type)

/* clang-format off */
/* The address of a member tells an array from its first element. Matrices count as flat arrays. */
#define SHEAF_NUMBER_(Type, code) \
    Type *: (code), Type (*)[]: (code) + SHEAF_FIXED_, Type (*)[][2]: (code) + SHEAF_FIXED_, \
    Type (*)[][3]: (code) + SHEAF_FIXED_, Type (*)[][4]: (code) + SHEAF_FIXED_

#define SHEAF_CODE_(value) _Generic(&(value), \
    SHEAF_NUMBER_(bool, SHEAF_TYPE_BOOL), \
    SHEAF_NUMBER_(char, SHEAF_TYPE_INT8), \
    SHEAF_NUMBER_(signed char, SHEAF_TYPE_INT8), \
    SHEAF_NUMBER_(short, SHEAF_TYPE_INT16), \
    SHEAF_NUMBER_(int, SHEAF_TYPE_INT32), \
    SHEAF_NUMBER_(long, SHEAF_TYPE_INT32 + sizeof(long) / 8), \
    SHEAF_NUMBER_(long long, SHEAF_TYPE_INT64), \
    SHEAF_NUMBER_(unsigned char, SHEAF_TYPE_UINT8), \
    SHEAF_NUMBER_(unsigned short, SHEAF_TYPE_UINT16), \
    SHEAF_NUMBER_(unsigned, SHEAF_TYPE_UINT32), \
    SHEAF_NUMBER_(unsigned long, SHEAF_TYPE_UINT32 + sizeof(long) / 8), \
    SHEAF_NUMBER_(unsigned long long, SHEAF_TYPE_UINT64), \
    SHEAF_NUMBER_(float, SHEAF_TYPE_FLOAT), \
    SHEAF_NUMBER_(double, SHEAF_TYPE_DOUBLE), \
    const char **: SHEAF_TYPE_STRING, \
    char **: SHEAF_TYPE_STRING, \
    default: 0)
/* clang-format on */

#endif
