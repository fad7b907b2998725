/* One function of a module, reached in four ways. Each pointer is read afresh for each call. */
#include "bench/wide/workloads.h"

#define TIME_CALLS(name, function)                              \
    do {                                                        \
        size_t right = 0;                                       \
        switch_contender(name);                                 \
        start_timer();                                          \
        for (size_t i = 0; i < count; i++)                      \
            right += (function)(part) == part->weight;          \
        record("call", "ns", timer_ms() * 1e6 / (double)count); \
        REQUIRE(right == count);                                \
    } while (0)

void calls(size_t count)
{
    sheaf_doc *doc = new_scene(1);
    const Kind *part = (const Kind *)parts_of(doc)[0];
    const Scales *volatile scales =
        sheaf_runtime_import(sheaf_doc_runtime(doc), &(sheaf_import){SHEAF_TABLE(Scales)}, NULL, &failure);
    MUST(scales);
    const Weighed *volatile weighed = SHEAF_AS(part, Weighed);
    REQUIRE(weighed);
    double (*volatile pointer)(const void *) = weighed->weight;
    for (int round = 0; round < 11; round++) {
        TIME_CALLS("function pointer", pointer);
        TIME_CALLS("protocol", weighed->weight);
        TIME_CALLS("imported table", scales->weight);
        TIME_CALLS("SHEAF_AS and protocol", SHEAF_AS(part, Weighed)->weight);
    }
}
