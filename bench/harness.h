/* What every program of the benchmark shares. Each prints samples, one to a line with tabs between:
 * part, workload, size, contender, measure, unit, value. Whatever goes wrong ends the program. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

__attribute__((noreturn, format(printf, 1, 2))) void die(const char *pattern, ...);
#define REQUIRE(condition) ((condition) ? (void)0 : die("%s:%d: not so: %s", __FILE__, __LINE__, #condition))

/* The text lasts for the next 15 calls. */
__attribute__((format(printf, 1, 2))) const char *format(const char *pattern, ...);
size_t parse_count(const char *text);
void *allocate(size_t count, size_t size);

/* Names the samples that follow. The texts must last. */
void begin_samples(const char *part, const char *workload, size_t size, const char *contender);
void switch_contender(const char *contender);
void record(const char *measure, const char *unit, double value);

void start_timer(void);
double timer_ms(void);
void stop_timer(const char *measure); /* records timer_ms() */

/* The same, and the CPU time of all threads as "MEASURE CPU", which a busy machine disturbs less. */
void start_timers(void);
void stop_timers(const char *measure);

/* Megabytes of 10^6 bytes. Freed memory goes back to the system before it is counted. */
double resident_mb(void);
double reset_peak_mb(void); /* returns resident_mb(), which is now the peak */
double peak_mb(void);
double file_mb(const char *path);

/* Zeroed memory that the kernel is asked to back with huge pages, for munmap. */
void *map_huge_pages(size_t size);

/* A virtual machine gives idle memory back to its host, and the next to touch it pays many times the usual. This takes
 * that much memory and frees it again, so that a measurement that follows does not depend on what ran before it. */
void warm_free_memory(double megabytes);

/* In one system call. */
void write_file(const char *path, const void *bytes, size_t size);

/* Runs a program without a shell, with its output thrown away, and requires that exit status. */
void run_program(const char *const *arguments, int status);
#define RUN(status, ...) run_program((const char *const[]){__VA_ARGS__, NULL}, status)

/* Well-mixed bits that depend on the argument alone, so that any value can be worked out again to verify it. */
static inline uint64_t scramble(uint64_t bits)
{
    bits = (bits + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline double random_double(uint64_t seed)
{
    return (double)(scramble(seed) >> 11) / 9007199254740992.0 * 1000;
}

#ifdef __cplusplus
}
#endif

#endif
