/* Sheaf for C++17. With this header, the macros of declare.h also take std::string, std::vector and std::array. For
 * hosts, the headers in cxx/ have owning handles, typed creation and casts, ranges, and errors as exceptions. Each
 * handle converts to its C pointer, so all of sheaf.h remains at hand. A `caller` is the module that a class's name is
 * meant from: leave it out. */
#ifndef SHEAF_SHEAF_HPP
#define SHEAF_SHEAF_HPP

#include <sheaf/cxx/handles.hpp>
#include <sheaf/cxx/ranges.hpp>
#include <sheaf/detail/member_hook.hpp>
#include <sheaf/detail/std_members.hpp>

#ifdef __cpp_exceptions
#include <sheaf/cxx/document.hpp>
#include <sheaf/cxx/runtime.hpp>
#include <sheaf/cxx/values.hpp>
#endif

/* (Type, StandIn), before the SHEAF_CLASS of a class with pure virtual functions: what is constructed for a
 * placeholder. It inherits from Type and adds no members. */
#define SHEAF_STAND_IN(Type, StandIn)                                                             \
    template <> struct sheaf_detail::stand_in<Type> {                                             \
        using type = StandIn;                                                                     \
    };                                                                                            \
    static_assert(std::is_base_of_v<Type, StandIn> && std::is_default_constructible_v<StandIn> && \
                      sizeof(StandIn) == sizeof(Type) && alignof(StandIn) == alignof(Type),       \
                  #StandIn " must be a concrete subclass of " #Type " that adds no members")

/* A public member function as a hook: `.did_open = SHEAF_HOOK(Echo, prepare)`. It returns void, and refuses by
 * throwing. For `.migrate` it takes (const void *old, unsigned old_version), and otherwise nothing. */
#define SHEAF_HOOK(Type, function) (sheaf_detail::member_hook<Type, &Type::function>::run)

#endif
