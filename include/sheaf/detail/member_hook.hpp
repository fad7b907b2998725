/* What SHEAF_HOOK is made of. Nothing here is for direct use. */
#ifndef SHEAF_DETAIL_MEMBER_HOOK_HPP
#define SHEAF_DETAIL_MEMBER_HOOK_HPP

#include <sheaf/types.h>

#include <type_traits>

namespace sheaf_detail
{

template <class Function, class Owner> Owner *owner_of(Function Owner::*);

/* The type of the hook that it is given to picks one `run`. It is hidden so that, in a host linked with -rdynamic or
 * among releases that are live together, each module calls its own. */
template <class Type, auto function> struct __attribute__((visibility("hidden"))) member_hook {
    template <class... Arguments> static void invoke(void *self, Arguments... arguments)
    {
        /* As the base that declares the function, or gcc warns of aliasing when that is not the first. */
        decltype(owner_of(function)) owner = static_cast<Type *>(self);
        static_assert(std::is_void_v<decltype((owner->*function)(arguments...))>,
                      "a SHEAF_HOOK returns void, and refuses by throwing");
        (owner->*function)(arguments...);
    }

    static bool run(void *self, sheaf_error **)
    {
        invoke(self);
        return true;
    }

    static bool run(void *self, const void *old, unsigned old_version, sheaf_error **)
    {
        invoke(self, old, old_version);
        return true;
    }

    static void run(void *self)
    {
        invoke(self);
    }
};

} // namespace sheaf_detail

#endif
