/* What the macros find out about a C++ class. Nothing here is for direct use.
 * All functions are static: a symbol that the dynamic linker unifies would keep the module from unloading. */
#ifndef SHEAF_DETAIL_CLASSES_HPP
#define SHEAF_DETAIL_CLASSES_HPP

#include <sheaf/abi.h>
#include <sheaf/detail/type_name.hpp>
#include <sheaf/error.h>

#include <exception>
#include <new>
#include <type_traits>

namespace sheaf_detail
{

/* ---- Making and ending objects ---- */

template <class T> static void construct(void *self)
{
    ::new (self) T();
}

template <class T> static void destruct(void *self)
{
    static_cast<T *>(self)->~T();
}

using plain_hook = void (*)(void *self);

template <class T> static constexpr bool has_constructor()
{
    return std::is_default_constructible_v<T> && !std::is_trivial_v<T>;
}

template <class T> static constexpr plain_hook constructor()
{
    if constexpr (has_constructor<T>())
        return construct<T>;
    return nullptr;
}

template <class T> static constexpr plain_hook destructor()
{
    if constexpr (std::is_default_constructible_v<T> && !std::is_trivially_destructible_v<T>)
        return destruct<T>;
    return nullptr;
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

/* What is constructed for an object of the class. See SHEAF_STAND_IN. */
template <class T> struct stand_in {
    using type = T;
};
template <class T> using made_for = typename stand_in<T>::type;

/* ---- The layout ---- */

template <class T> struct followed : T {
    char sheaf_next_;
};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
template <class T> static constexpr uint8_t tail_padding()
{
    if constexpr (std::is_class_v<T> && !std::is_final_v<T>) {
        constexpr size_t padding = sizeof(T) - offsetof(followed<T>, sheaf_next_);
        return padding < UINT8_MAX ? padding : UINT8_MAX;
    }
    return 0;
}
#pragma GCC diagnostic pop

template <class T> static constexpr uint8_t traits()
{
    return std::is_polymorphic_v<T> ? SHEAF_TRAIT_POLYMORPHIC : 0;
}

/* ---- The superclass ---- */

/* Of a text up to its end, or up to a quotation mark. */
static constexpr uint64_t hash_of(const char *text)
{
    uint64_t hash = 0xCBF29CE484222325;
    for (; *text && *text != '"'; text++)
        hash = (hash ^ static_cast<unsigned char>(*text)) * 0x100000001B3;
    return hash;
}

/* Where the text goes on after `word`, or else its end. */
static constexpr const char *after(const char *text, const char *word)
{
    for (; *text; text++) {
        size_t length = 0;
        while (word[length] && text[length] == word[length])
            length++;
        if (!word[length])
            return text + length;
    }
    return text;
}

/* `options` is their source text, in which `.super` comes first. 0 unless that is one literal. */
static constexpr uint64_t hash_of_super(const char *options)
{
    const char *option = after(options, ".super"), *start = after(option, "\""), *rest = after(start, "\"");
    while (*rest == ' ')
        rest++;
    return static_cast<size_t>(option - options) == sizeof ".super" - 1 && *rest == ',' ? hash_of(start) : 0;
}

template <uint64_t Hash> struct name {
};

/* For a name that no SHEAF_CLASS or SHEAF_SHARED has introduced. */
void *sheaf_type_named_(...);

template <class T, class Base, class = void> struct is_plain_base : std::false_type {
};
template <class T, class Base>
struct is_plain_base<T, Base, std::void_t<decltype(static_cast<T *>(static_cast<Base *>(nullptr)))>> : std::true_type {
};

/* No constant expression gives a base's offset. But compilers fold this one, unless it divides by zero. */
template <class T, class Base, bool = std::is_base_of_v<Base, T> &&is_plain_base<T, Base>::value>
struct is_displaced : std::false_type {
};
template <class T, class Base> struct is_displaced<T, Base, true> {
    static constexpr bool value =
        __builtin_constant_p(1 / (reinterpret_cast<size_t>(static_cast<Base *>(reinterpret_cast<T *>(4096))) != 4096));
};

template <uint64_t Hash, class... Types> struct first_named {
    using type = void;
};
template <uint64_t Hash, class First, class... Rest> struct first_named<Hash, First, Rest...> {
    using type =
        std::conditional_t<hash_of(spell<First>().text) == Hash, First, typename first_named<Hash, Rest...>::type>;
};

/* The superclass: the type that was introduced by that name, or else a base of that name. Only g++ can list those. */
template <class T, uint64_t Hash, class Introduced> struct super_of {
    using type = Introduced;
};
#ifndef __clang__
template <class T, uint64_t Hash> struct super_of<T, Hash, void> : first_named<Hash, __bases(T)...> {
};
#endif

/* `Super` is void if there is none or it is not known. It may also be the first member, as in C. */
template <class T, class Super> struct inheritance {
    static constexpr bool is_inherited = std::is_base_of_v<Super, T>;
    static constexpr bool is_plain = !is_inherited || is_plain_base<T, Super>::value;
    static constexpr bool is_behind_vptr =
        !std::is_void_v<Super> && std::is_polymorphic_v<T> && !(is_inherited && std::is_polymorphic_v<Super>);
    static constexpr bool is_behind_base = !is_behind_vptr && is_displaced<T, Super>::value;
};

template <class T> static constexpr bool can_be_class(const char *options)
{
    return std::is_default_constructible_v<T> || std::is_abstract_v<T> || *after(options, ".abstract");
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
    bool abstract = !std::is_default_constructible_v<T>, transient;
    uint8_t traits =
        sheaf_detail::traits<T>() | (std::is_default_constructible_v<made_for<T>> ? 0 : SHEAF_TRAIT_NO_CONSTRUCTOR);
    uint8_t tail_padding = sheaf_detail::tail_padding<T>();
    decltype(sheaf_class_record::init) init;
    decltype(sheaf_class_record::migrate) migrate;
    decltype(sheaf_class_record::did_open) did_open;
    decltype(sheaf_class_record::will_save) will_save;
    decltype(sheaf_class_record::finalize) finalize;
    plain_hook construct = constructor<made_for<T>>();
    plain_hook destruct = destructor<made_for<T>>();
    sheaf_guard_fn *guard = sheaf_detail::guard;
    char reads[SHEAF_TEXT_SIZE], joined[SHEAF_TEXT_SIZE];
};
static_assert(sizeof(class_record<int>) == sizeof(sheaf_class_record), "the two records have the same members");

} // namespace sheaf_detail

#endif
