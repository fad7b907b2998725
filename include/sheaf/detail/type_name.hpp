/* The name of a type, for typed creation, casts and superclasses. Nothing here is for direct use. */
#ifndef SHEAF_DETAIL_TYPE_NAME_HPP
#define SHEAF_DETAIL_TYPE_NAME_HPP

#include <sheaf/abi.h>

namespace sheaf_detail
{

struct type_name {
    char text[SHEAF_NAME_SIZE];
};

/* The compiler's name for this function ends in "T = space::Name]". */
template <class T> static constexpr auto spell()
{
    const char *signature = __PRETTY_FUNCTION__;
    size_t end = sizeof __PRETTY_FUNCTION__ - 2, start = end;
    while (signature[start - 1] != ' ' && signature[start - 1] != ':')
        start--;
    type_name name{};
    for (size_t i = 0; start + i < end && i + 1 < sizeof name.text; i++)
        name.text[i] = signature[start + i];
    return name;
}

/* A constant of the module, as a literal is, so that casts are cached by its address. */
template <class T> static const char *name_of()
{
    static constexpr type_name name = spell<T>();
    return name.text;
}

} // namespace sheaf_detail

#endif
