/* What the macros find out about a member of a C++ class. Nothing here is for direct use. */
#ifndef SHEAF_DETAIL_MEMBERS_HPP
#define SHEAF_DETAIL_MEMBERS_HPP

#include <sheaf/abi.h>

#include <type_traits>

namespace sheaf_detail
{

/* ---- The types of C ---- */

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

template <class T> struct list_of {
    T *items;
    size_t count, capacity;
};

/* It has the members that the macros ask about, so that their own message is the first. */
struct no_list {
    no_list *items;
    char capacity;
};

template <class T, class = void> struct as_list {
    using type = std::conditional_t<std::is_array_v<T>, list_of<std::remove_all_extents_t<T>>, no_list>;
    static constexpr bool has_plain_items = true;
};
template <class T> struct as_list<T, std::void_t<decltype(*T::items), decltype(T::count), decltype(T::capacity)>> {
    using type = T;
    static constexpr bool has_plain_items = std::is_trivially_copyable_v<std::remove_pointer_t<decltype(T::items)>>;
};
template <class T> using listed = typename as_list<T>::type;

/* An array of more dimensions than a record holds counts as flat. */
template <class T, unsigned Dimension> static constexpr uint32_t extent()
{
    return std::rank_v<T> <= SHEAF_MAX_RANK ? std::extent_v<T, Dimension> : 0;
}

/* ---- Any type. std_members.hpp adds those of the standard library. ---- */

template <class T> struct plain_kind {
    using in_c = T; /* what the same class would have in C */
    static constexpr bool is_managed = false, is_packed = false, can_make_items = true;
    static constexpr bool can_hold_items = as_list<T>::has_plain_items;

    /* For a managed member. */
    static constexpr void fill(sheaf_accessors_record &)
    {
    }
};

template <class T> struct kind : plain_kind<T> {
};

template <class T, size_t Length> struct kind<T[Length]> : plain_kind<T> {
    using in_c = typename kind<T>::in_c[Length];
    static constexpr bool is_managed = !std::is_trivially_copyable_v<T>;

    static constexpr void fill(sheaf_accessors_record &record)
    {
        record.value_size = sizeof(std::remove_all_extents_t<in_c>);
    }
};

template <class T, size_t Offset> struct member_at : kind<T> {
    static constexpr uint32_t offset = Offset, size = sizeof(T);
};

template <class Member> static constexpr auto accessors_record([[maybe_unused]] const char *owner)
{
    if constexpr (Member::is_managed) {
        sheaf_accessors_record record{};
        record.record = {SHEAF_RECORD_MAGIC, SHEAF_RECORD_ACCESSORS, sizeof record};
        for (size_t i = 0; owner[i] && i + 1 < sizeof record.owner; i++)
            record.owner[i] = owner[i];
        record.offset = Member::offset;
        Member::fill(record);
        return record;
    } else {
        return uint64_t{0};
    }
}

} // namespace sheaf_detail

#endif
