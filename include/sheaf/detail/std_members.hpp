/* std::string, std::vector and std::array as members. Nothing here is for direct use. */
#ifndef SHEAF_DETAIL_STD_MEMBERS_HPP
#define SHEAF_DETAIL_STD_MEMBERS_HPP

#include <sheaf/detail/members.hpp>

#include <array>
#include <string>
#include <vector>

namespace sheaf_detail
{

template <class Change> static bool succeeds(Change change) noexcept
{
#ifdef __cpp_exceptions
    try {
        change();
    } catch (...) {
        return false;
    }
#else
    change();
#endif
    return true;
}

template <class String> static const char *text(const void *string, size_t *length) noexcept
{
    *length = static_cast<const String *>(string)->size();
    return static_cast<const String *>(string)->c_str();
}

template <class String> static bool assign(void *string, const char *text, size_t length) noexcept
{
    return succeeds([=] { static_cast<String *>(string)->assign(text, length); });
}

template <class Vector> static void *items(void *vector, size_t *count) noexcept
{
    *count = static_cast<Vector *>(vector)->size();
    return static_cast<Vector *>(vector)->data();
}

template <class Vector> static bool resize(void *vector, size_t count) noexcept
{
    return succeeds([=] { static_cast<Vector *>(vector)->resize(count); });
}

template <class Traits, class Allocator>
struct kind<std::basic_string<char, Traits, Allocator>> : plain_kind<const char *> {
    using string = std::basic_string<char, Traits, Allocator>;
    static constexpr bool is_managed = true;

    static constexpr void fill(sheaf_accessors_record &record)
    {
        record.value_size = sizeof(string);
        record.text = text<string>;
        record.assign = assign<string>;
    }
};

template <class T, class Allocator> struct kind<std::vector<T, Allocator>> : plain_kind<void *> {
    using in_c = list_of<typename kind<T>::in_c>;
    static constexpr bool is_managed = true, is_packed = std::is_same_v<T, bool>;
    static constexpr bool can_make_items = std::is_default_constructible_v<T>;

    static constexpr void fill(sheaf_accessors_record &record)
    {
        kind<T>::fill(record);
        record.value_size = sizeof(T);
        if constexpr (!is_packed && can_make_items) {
            record.items = items<std::vector<T, Allocator>>;
            record.resize = resize<std::vector<T, Allocator>>;
        }
    }
};

template <class T, size_t Length> struct kind<std::array<T, Length>> : kind<T[Length]> {
};

} // namespace sheaf_detail

#endif
