/* The part of macros.h that is particular to C++: types are inferred by templates, constructors and
 * destructors run, and exceptions become errors. */
#ifndef SHEAF_MACROS_CXX_H
#define SHEAF_MACROS_CXX_H
#ifdef __cplusplus

#include <sheaf/detail/classes.hpp>
#include <sheaf/detail/members.hpp>

namespace sheaf_detail
{

/* Any integer or enumerator, scoped or not. */
struct constant {
    int64_t value;
    template <class T> constexpr constant(T given) : value(static_cast<int64_t>(given))
    {
    }
};
template <size_t N> char (&count(const constant (&)[N]))[N];

} // namespace sheaf_detail

#define SHEAF_EXTERN_ extern "C"
#define SHEAF_ASSERT_ static_assert
#define SHEAF_TYPE_OF_(value) std::remove_reference_t<decltype((value))>
#define SHEAF_CODE_(value) sheaf_detail::code<SHEAF_TYPE_OF_(value)>()
#define SHEAF_IS_(value, Type) std::is_same_v<std::remove_const_t<SHEAF_TYPE_OF_(value)>, Type>
#define SHEAF_MODULE_TAIL_ .guard = sheaf_detail::guard, .revision = 1
#define SHEAF_CLASS_RECORD_(Type) sheaf_detail::class_record<Type>
#define SHEAF_UNSAID_(unused) /* the record has them by default */
#define SHEAF_CONSTANT_ sheaf_detail::constant
#define SHEAF_COUNT_(...) sizeof(sheaf_detail::count({__VA_ARGS__}))
#define SHEAF_OR_VECTOR_ " or std::vector (which needs <sheaf/sheaf.hpp>)"
#define SHEAF_OR_STD_ "; std::string and std::array need <sheaf/sheaf.hpp>, and std::vector SHEAF_LIST"

#define SHEAF_SHARED_TAIL_(Type) \
    .traits = sheaf_detail::traits<Type>(), .tail_padding = sheaf_detail::tail_padding<Type>()
#define SHEAF_STRUCT_TAIL_(Type)                                                                              \
    .has_constructor = sheaf_detail::has_constructor<Type>(), .construct = sheaf_detail::constructor<Type>(), \
    .destruct = sheaf_detail::destructor<Type>(), .guard = sheaf_detail::guard

/* clang-format off */
/* A `.super` is only a text. This lets the compiler find the type of that name. */
#define SHEAF_INTRODUCE_(Type) \
    extern "C++" { template <class Any> Type *sheaf_type_named_(sheaf_detail::name<sheaf_detail::hash_of(#Type)>, Any); }

#define SHEAF_SUPER_(Type, options) SHEAF_INHERITANCE_(Type, sheaf_detail::hash_of_super(options))
#define SHEAF_INHERITANCE_(Type, hash) \
    sheaf_detail::inheritance<Type, sheaf_detail::super_of<Type, hash, \
        std::remove_pointer_t<decltype(sheaf_type_named_(sheaf_detail::name<hash>{}, 0))>>::type>

#define SHEAF_CHECK_CLASS_(Type, options) \
    static_assert(SHEAF_SUPER_(Type, options)::is_plain, #Type " must inherit its .super publicly, once and not virtually"); \
    static_assert(!SHEAF_SUPER_(Type, options)::is_behind_vptr, \
                  #Type " has virtual functions, which put its .super off offset 0; inherit from a base that has one"); \
    static_assert(!SHEAF_SUPER_(Type, options)::is_behind_base, \
                  #Type " has its .super off offset 0; make that its first base"); \
    static_assert(sheaf_detail::can_be_class<Type>(options), #Type " needs a public default constructor, or .abstract");

/* Access is not checked in an explicit instantiation. So one names the member, which may be private, and defines a
 * function whose type tells of it. */
#define SHEAF_FOUND_(id) sheaf_member_##id
#define SHEAF_EXAMINE_(id, Type, member) \
    SHEAF_QUIET_BEGIN_ \
    extern "C++" { namespace { \
        struct sheaf_key_##id { friend constexpr auto sheaf_reveal_(sheaf_key_##id); }; \
        template <class Member, size_t Offset> struct sheaf_finder_##id { \
            friend constexpr auto sheaf_reveal_(sheaf_key_##id) { return sheaf_detail::member_at<Member, Offset>{}; } \
        }; \
        template struct sheaf_finder_##id<decltype(((Type *)0)->member), offsetof(Type, member)>; \
    } } \
    SHEAF_QUIET_END_ \
    using SHEAF_FOUND_(id) = decltype(sheaf_reveal_(sheaf_key_##id{})); \
    static_assert(!SHEAF_FOUND_(id)::is_packed, #Type "." #member " is a std::vector<bool>; use uint8_t"); \
    static_assert(SHEAF_FOUND_(id)::can_make_items, #Type "." #member " holds items without a default constructor"); \
    static_assert(SHEAF_FOUND_(id)::can_hold_items, #Type "." #member " holds items that are no plain bytes; use std::vector")
/* clang-format on */

/* For most members it is a word of zeros, which readers pass over. */
#define SHEAF_ACCESSORS_(id, owner) \
    static auto sheaf_accessors_##id SHEAF_PLACED_ = sheaf_detail::accessors_record<SHEAF_FOUND_(id)>(owner);

#define SHEAF_OFFSET_(id, Type, member) SHEAF_FOUND_(id)::offset
#define SHEAF_MEMBER_SIZE_(id) SHEAF_FOUND_(id)::size
#define SHEAF_MANAGED_(id) (SHEAF_FOUND_(id)::is_managed ? SHEAF_FORM_MANAGED : 0)
#define SHEAF_WHOLE_(id) SHEAF_FOUND_(id)::in_c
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
