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

template <class T> static constexpr int code()
{
    constexpr int width = (sizeof(T) > 1) + (sizeof(T) > 2) + (sizeof(T) > 4);
    if constexpr (std::is_enum_v<T>) {
        return code<std::underlying_type_t<T>>();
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

/* A sheaf_class_record with the language's own members filled in. They lie between options, where no macro can put
 * them, since designators must come in order. */
template <class T> struct class_record {
    sheaf_record record;
    char name[SHEAF_NAME_SIZE];
    uint32_t size, alignment;
    char super[SHEAF_NAME_SIZE];
    uint32_t version;
    char was[SHEAF_TEXT_SIZE], title[SHEAF_TEXT_SIZE], tags[SHEAF_TEXT_SIZE], dropped[SHEAF_TEXT_SIZE];
    bool abstract, transient;
    uint8_t reserved[2];
    decltype(sheaf_class_record::init) init;
    decltype(sheaf_class_record::migrate) migrate;
    decltype(sheaf_class_record::did_open) did_open;
    decltype(sheaf_class_record::will_save) will_save;
    decltype(sheaf_class_record::finalize) finalize;
    void (*construct)(void *) = std::is_trivial_v<T> ? nullptr : sheaf_detail::construct<T>;
    void (*destruct)(void *) = std::is_trivial_v<T> ? nullptr : sheaf_detail::destruct<T>;
    sheaf_guard_fn *guard = sheaf_detail::guard;
    char reads[SHEAF_TEXT_SIZE], joined[SHEAF_TEXT_SIZE];
};
static_assert(sizeof(class_record<int>) == sizeof(sheaf_class_record), "the two records have the same members");

/* Any integer or enumerator, scoped or not. */
struct constant {
    int64_t value;
    template <class T> constexpr constant(T given) : value(static_cast<int64_t>(given))
    {
    }
};
template <size_t N> char (&count(const constant (&)[N]))[N];

template <class T> struct list_of {
    T *items;
    size_t count, capacity;
};
template <class T> using listed = std::conditional_t<std::is_array_v<T>, list_of<std::remove_all_extents_t<T>>, T>;

/* An array of more dimensions than a record holds counts as flat. */
template <class T, unsigned Dimension> static constexpr uint32_t extent()
{
    return std::rank_v<T> <= SHEAF_MAX_RANK ? std::extent_v<T, Dimension> : 0;
}

} // namespace sheaf_detail

#define SHEAF_EXTERN_ extern "C"
#define SHEAF_ASSERT_ static_assert
#define SHEAF_TYPE_OF_(value) std::remove_reference_t<decltype((value))>
#define SHEAF_CODE_(value) sheaf_detail::code<SHEAF_TYPE_OF_(value)>()
#define SHEAF_IS_(value, Type) std::is_same_v<std::remove_const_t<SHEAF_TYPE_OF_(value)>, Type>
#define SHEAF_IS_PLAIN_(Type) std::is_trivially_copyable_v<Type>
#define SHEAF_MODULE_TAIL_ .guard = sheaf_detail::guard, .revision = 1
#define SHEAF_CLASS_RECORD_(Type) sheaf_detail::class_record<Type>
#define SHEAF_UNSAID_(unused) /* the record has them by default */
#define SHEAF_CONSTANT_ sheaf_detail::constant
#define SHEAF_COUNT_(...) sizeof(sheaf_detail::count({__VA_ARGS__}))

#define SHEAF_WHOLE_(id) sheaf_member_##id
#define SHEAF_EXAMINE_(id, Type, member) using SHEAF_WHOLE_(id) = SHEAF_TYPE_OF_(SHEAF_AT_(Type, member))
#define SHEAF_IS_C_ARRAY_(id) std::is_array_v<SHEAF_WHOLE_(id)>
#define SHEAF_IS_TEXT_(id) (SHEAF_IS_C_ARRAY_(id) && std::is_same_v<std::remove_extent_t<SHEAF_WHOLE_(id)>, char>)
#define SHEAF_CELL_(id) (*(std::remove_all_extents_t<SHEAF_WHOLE_(id)> *)0)
#define SHEAF_LISTED_(id) (*(sheaf_detail::listed<SHEAF_WHOLE_(id)> *)0)
#define SHEAF_EXTENT_(id, outer, inner) (sheaf_detail::extent<SHEAF_WHOLE_(id), outer>())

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
#define SHEAF_QUIET_CONSTANTS_BEGIN_ SHEAF_QUIET_BEGIN_
#define SHEAF_QUIET_END_ _Pragma("GCC diagnostic pop")
/* clang-format on */

#endif
#endif
