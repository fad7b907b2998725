/* The part of macros.h that is particular to C++: types are inferred by templates, constructors and
 * destructors run, and exceptions become errors. */
#ifndef SHEAF_MACROS_CXX_H
#define SHEAF_MACROS_CXX_H
#ifdef __cplusplus

#include <sheaf/abi.h>
#include <sheaf/error.h>

#include <exception>
#include <new>
#include <type_traits>

/* All is static: a symbol that the dynamic linker unifies would keep the module from unloading. */
namespace sheaf_detail
{

template <class T> static constexpr int code(int fixed)
{
    constexpr int width = (sizeof(T) > 1) + (sizeof(T) > 2) + (sizeof(T) > 4);
    if constexpr (std::is_array_v<T>) {
        int item = code<std::remove_all_extents_t<T>>(fixed);
        return item != 0 && item != SHEAF_TYPE_STRING ? item + fixed : 0;
    } else if constexpr (std::is_enum_v<T>) {
        return code<std::underlying_type_t<T>>(fixed);
    } else if constexpr (std::is_same_v<T, bool>) {
        return SHEAF_TYPE_BOOL;
    } else if constexpr (std::is_integral_v<T> && !std::is_const_v<T> && sizeof(T) <= 8) {
        return (std::is_signed_v<T> || std::is_same_v<T, char> ? SHEAF_TYPE_INT8 : SHEAF_TYPE_UINT8) + width;
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        return sizeof(T) == sizeof(float) ? SHEAF_TYPE_FLOAT : SHEAF_TYPE_DOUBLE;
    } else {
        return std::is_same_v<T, const char *> || std::is_same_v<T, char *> ? SHEAF_TYPE_STRING : 0;
    }
}

template <class T> static void construct(void *self)
{
    new (self) T();
}

template <class T> static void destruct(void *self)
{
    static_cast<T *>(self)->~T();
}

static inline bool guard(bool (*call)(void *), void *context, [[maybe_unused]] sheaf_error **error)
{
#ifdef __cpp_exceptions
    try {
        return call(context);
    } catch (const std::exception &exception) {
        return sheaf_fail(error, "%s", exception.what());
    } catch (...) {
        return sheaf_fail(error, "it threw an exception of an unknown type");
    }
#else
    return call(context);
#endif
}

} // namespace sheaf_detail

#define SHEAF_EXTERN_ extern "C"
#define SHEAF_ASSERT_ static_assert
#define SHEAF_TYPE_OF_(value) std::remove_reference_t<decltype((value))>
#define SHEAF_CODE_(value) sheaf_detail::code<SHEAF_TYPE_OF_(value)>(SHEAF_FIXED_)
#define SHEAF_IS_(value, Type) std::is_same_v<std::remove_const_t<SHEAF_TYPE_OF_(value)>, Type>
#define SHEAF_IS_PLAIN_(Type) std::is_trivially_copyable_v<Type>
#define SHEAF_MODULE_TAIL_ .guard = sheaf_detail::guard
#define SHEAF_CLASS_TAIL_(Type)                                                     \
    .construct = std::is_trivial_v<Type> ? nullptr : sheaf_detail::construct<Type>, \
    .destruct = std::is_trivial_v<Type> ? nullptr : sheaf_detail::destruct<Type>, .guard = sheaf_detail::guard

/* clang-format off */
/* Designated initializers are an extension before C++20, and options that are left out are meant to be zero. */
#ifdef __clang__
#define SHEAF_QUIET_DESIGNATORS_ _Pragma("clang diagnostic ignored \"-Wc++20-designator\"")
#elif __GNUC__ >= 12
#define SHEAF_QUIET_DESIGNATORS_ _Pragma("GCC diagnostic ignored \"-Wc++20-extensions\"")
#else
#define SHEAF_QUIET_DESIGNATORS_
#endif
#define SHEAF_QUIET_BEGIN_ \
    _Pragma("GCC diagnostic push") SHEAF_QUIET_DESIGNATORS_ \
    _Pragma("GCC diagnostic ignored \"-Wpedantic\"") \
    _Pragma("GCC diagnostic ignored \"-Winvalid-offsetof\"") \
    _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"")
#define SHEAF_QUIET_END_ _Pragma("GCC diagnostic pop")
/* clang-format on */

#endif
#endif
