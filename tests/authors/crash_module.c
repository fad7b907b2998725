#include "crash_kit.h"

typedef struct Cog {
    int teeth;
} Cog;

int lubricate(void);

__attribute__((constructor)) static void construct(void)
{
    lubricate();
    reach("constructor");
}

static bool did_load(sheaf_module *module, sheaf_error **error)
{
    (void)module, (void)error;
    reach("did_load");
    return true;
}

static bool cog_did_open(void *self, sheaf_error **error)
{
    (void)error;
    reach("did_open");
    sheaf_publish(sheaf_doc_runtime(sheaf_doc_of(self)), "news", NULL);
    return true;
}

static bool cog_will_save(void *self, sheaf_error **error)
{
    (void)self, (void)error;
    reach("will_save");
    return true;
}

SHEAF_MODULE(Gear, .version = "1.0.0", .vendor = "example.org", .did_load = did_load);
SHEAF_CLASS(Cog, .did_open = cog_did_open, .will_save = cog_will_save);
SHEAF_FIELD(Cog, teeth);
