/* A module in two versions, of which -DMARK_TWO gives the later. It needs no C library, and so is easily compiled for
 * another machine. */
#include "studio.h"

#ifdef MARK_TWO
#define AMPS_VERSION "1.1.0"
#define AMP_WATTS 60
#else
#define AMPS_VERSION "1.0.0"
#define AMP_WATTS 100
#endif

typedef struct Amp {
    Part part;
} Amp;

static int switched_on; /* each runtime has its own count, and so has each version */

static bool switch_on(void *self, sheaf_error **error)
{
    (void)self, (void)error;
    switched_on++;
    return true;
}

static void switch_off(void *self)
{
    (void)self;
    switched_on--;
}

/* The amplifiers of a room share a fan, which draws 10 W. */
static int watts(const void *self)
{
    (void)self;
    return AMP_WATTS + 10 / switched_on;
}

SHEAF_MODULE(Amps, .version = AMPS_VERSION, .vendor = "example.org");
SHEAF_CLASS(Amp, .super = "Part", .init = switch_on, .finalize = switch_off);
SHEAF_IMPLEMENTS(Amp, Powered, .watts = watts);
