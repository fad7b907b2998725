#include "crash_kit.h"

typedef struct Cog {
    int teeth;
    void *need;
} Cog;

int lubricate(void);

static const Services *services;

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

static void call_back(void)
{
    reach("callback");
}

static sheaf_need_state answer(const sheaf_need *requirement, sheaf_error **reason)
{
    (void)requirement, (void)reason;
    reach("answer");
    return SHEAF_NEED_MET;
}

static bool cog_did_open(void *self, sheaf_error **error)
{
    (void)error;
    reach("did_open");
    sheaf_publish(sheaf_doc_runtime(sheaf_doc_of(self)), "news", NULL);
    if (getenv("SERVE"))
        services->serve(call_back);
    if (getenv("ALLOCATE")) {
        static char long_text[LONG_TEXT_SIZE];
        sheaf_strdup(sheaf_doc_of(self), memset(long_text, 'x', sizeof long_text - 1));
    }
    return true;
}

static bool cog_will_save(void *self, sheaf_error **error)
{
    (void)self, (void)error;
    lubricate();
    reach("will_save");
    return true;
}

SHEAF_MODULE(Gear, .version = "1.0.0", .vendor = "example.org", .did_load = did_load);
SHEAF_CLASS(Cog, .did_open = cog_did_open, .will_save = cog_will_save);
SHEAF_FIELD(Cog, teeth);
SHEAF_REF(Cog, need, void);
SHEAF_IMPLEMENTS(Cog, sheaf_answerer, .answer = answer);
SHEAF_IMPORT(Services, services, .optional = true);
