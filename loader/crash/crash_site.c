#include "loader/crash/crash_site.h"

#include <signal.h>
#include <unwind.h>

enum {
    MOST_FRAMES = 1 << 16, /* a damaged stack may lead in a circle */
    STACK_NEEDED = 16 << 10
};

static address_range sheafs_code, programs_code;

/* From the innermost frame outward. */
typedef struct stack_walk {
    address_range module, host;
    bool is_signal;
    bool has_begun; /* it is past the frames of the handlers */
    size_t frame_count;
    crash_site site;
} stack_walk;

void crash_site_prepare(void)
{
    sheafs_code = image_extent_of(&sheafs_code).whole;
    programs_code = image_extent_of(NULL).whole;
}

/* The first frame of the module or the host decides. Tells whether the walk goes on. */
static bool take_frame(stack_walk *walk, const void *address)
{
    bool is_too_deep = ++walk->frame_count == MOST_FRAMES;
    if (walk->site == SITE_ELSEWHERE && (is_too_deep || range_holds(sheafs_code, address))) {
        walk->site = SITE_HOST_UNDER_HOOK; /* Sheaf's call is still under way */
        return false;
    }
    if (walk->site == SITE_MODULE && range_holds(walk->module, address))
        return false;
    if (range_holds(walk->host, address) || range_holds(programs_code, address))
        walk->site = SITE_ELSEWHERE;
    return !is_too_deep;
}

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *context)
{
    stack_walk *walk = context;
    int was_interrupted = 0;
    const void *address = (const void *)_Unwind_GetIPInfo(frame, &was_interrupted);
    if (was_interrupted && !walk->is_signal) { /* an exit from a signal handler is the host's answer to a kill */
        walk->site = SITE_ELSEWHERE;
        return _URC_END_OF_STACK;
    }
    walk->has_begun |= walk->is_signal ? was_interrupted != 0 : !range_holds(sheafs_code, address);
    return !walk->has_begun || take_frame(walk, address) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* The host may have given its handlers a stack that is too small to unwind on. */
static bool has_room(void)
{
    stack_t spare;
    if (sigaltstack(NULL, &spare) != 0 || !(spare.ss_flags & SS_ONSTACK))
        return true;
    return (uintptr_t)__builtin_frame_address(0) - (uintptr_t)spare.ss_sp >= STACK_NEEDED;
}

crash_site crash_site_find(address_range module, address_range host, bool is_signal)
{
    stack_walk walk = {module, host, is_signal, .site = SITE_MODULE};
    if (has_room())
        _Unwind_Backtrace(visit_frame, &walk);
    return walk.site;
}

bool crash_site_is_outside_sheaf(bool is_signal)
{
    return crash_site_find(sheafs_code, (address_range){0}, is_signal) == SITE_ELSEWHERE;
}
