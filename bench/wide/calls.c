/* One function of a module, reached in four ways. Each pointer is read afresh for each call. */
#include "bench/wide/workloads.h"

typedef struct ways_to_call {
    double (*volatile pointer)(const void *);
    const Weighed *volatile weighed;
    const Scales *volatile scales;
} ways_to_call;

/* Where so short a loop lies changes its time by a third, so each has a function of its own that starts a cache line.
 */
#define DEFINE_LOOP(name, function)                                                                       \
    __attribute__((noinline, aligned(64))) static size_t name(const ways_to_call *ways, const Kind *part, \
                                                              size_t count)                               \
    {                                                                                                     \
        (void)ways;                                                                                       \
        size_t right = 0;                                                                                 \
        for (size_t i = 0; i < count; i++)                                                                \
            right += (function)(part) == part->weight;                                                    \
        return right;                                                                                     \
    }

DEFINE_LOOP(by_pointer, ways->pointer)
DEFINE_LOOP(by_protocol, ways->weighed->weight)
DEFINE_LOOP(by_import, ways->scales->weight)
DEFINE_LOOP(by_lookup, SHEAF_AS(part, Weighed)->weight)

void calls(size_t count)
{
    static const struct {
        const char *name;
        size_t (*run)(const ways_to_call *ways, const Kind *part, size_t count);
    } loops[] = {{"function pointer", by_pointer},
                 {"protocol", by_protocol},
                 {"imported table", by_import},
                 {"SHEAF_AS and protocol", by_lookup}};
    sheaf_doc *doc = new_scene(1);
    const Kind *part = (const Kind *)parts_of(doc)[0];
    const Scales *scales =
        sheaf_runtime_import(sheaf_doc_runtime(doc), &(sheaf_import){SHEAF_TABLE(Scales)}, NULL, &failure);
    MUST(scales);
    const Weighed *weighed = SHEAF_AS(part, Weighed);
    REQUIRE(weighed);
    ways_to_call ways = {weighed->weight, weighed, scales};
    for (int round = 0; round < 11; round++) {
        for (size_t i = 0; i < COUNT_OF(loops); i++) {
            switch_contender(loops[i].name);
            start_timer();
            size_t right = loops[i].run(&ways, part, count);
            record("call", "ns", timer_ms() * 1e6 / (double)count);
            REQUIRE(right == count);
        }
    }
}
