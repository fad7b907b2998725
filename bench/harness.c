#include "bench/harness.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static struct {
    const char *part, *workload, *contender;
    size_t size;
} current;

static double timer_started, cpu_timer_started;

void die(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    fprintf(stderr, "%s: ", program_invocation_short_name);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

const char *format(const char *pattern, ...)
{
    static char texts[16][4096];
    static size_t turn;
    char *text = texts[turn++ % COUNT_OF(texts)];
    va_list arguments;
    va_start(arguments, pattern);
    int length = vsnprintf(text, sizeof *texts, pattern, arguments);
    va_end(arguments);
    REQUIRE(length >= 0 && (size_t)length < sizeof *texts);
    return text;
}

size_t parse_count(const char *text)
{
    char *end;
    long long count = strtoll(text, &end, 10);
    if (*end || count <= 0)
        die("'%s' is not a number above 0", text);
    return (size_t)count;
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        die("out of memory");
    return memory;
}

void begin_samples(const char *part, const char *workload, size_t size, const char *contender)
{
    current.part = part;
    current.workload = workload;
    current.size = size;
    current.contender = contender;
}

void switch_contender(const char *contender)
{
    current.contender = contender;
}

void record(const char *measure, const char *unit, double value)
{
    printf("%s\t%s\t%zu\t%s\t%s\t%s\t%.6f\n", current.part, current.workload, current.size, current.contender, measure,
           unit, value);
}

static double now_ms(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

void start_timer(void)
{
    timer_started = now_ms(CLOCK_MONOTONIC);
}

double timer_ms(void)
{
    return now_ms(CLOCK_MONOTONIC) - timer_started;
}

void stop_timer(const char *measure)
{
    record(measure, "ms", timer_ms());
}

void start_timers(void)
{
    cpu_timer_started = now_ms(CLOCK_PROCESS_CPUTIME_ID);
    start_timer();
}

void stop_timers(const char *measure)
{
    double took = timer_ms(), cpu = now_ms(CLOCK_PROCESS_CPUTIME_ID) - cpu_timer_started;
    record(measure, "ms", took);
    record(format("%s CPU", measure), "ms", cpu);
}

static double status_mb(const char *name)
{
    char status[8192] = "";
    int file = open("/proc/self/status", O_RDONLY | O_CLOEXEC);
    REQUIRE(file >= 0 && read(file, status, sizeof status - 1) > 0);
    close(file);
    const char *line = strstr(status, name);
    REQUIRE(line);
    return strtod(line + strlen(name), NULL) * 1024 / 1e6;
}

double resident_mb(void)
{
    malloc_trim(0);
    return status_mb("VmRSS:");
}

double reset_peak_mb(void)
{
    double resident = resident_mb();
    int file = open("/proc/self/clear_refs", O_WRONLY | O_CLOEXEC);
    REQUIRE(file >= 0 && write(file, "5", 1) == 1);
    close(file);
    return resident;
}

double peak_mb(void)
{
    return status_mb("VmHWM:");
}

double file_mb(const char *path)
{
    struct stat status;
    REQUIRE(stat(path, &status) == 0);
    return (double)status.st_size / 1e6;
}

void *map_huge_pages(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    REQUIRE(memory != MAP_FAILED);
    madvise(memory, size, MADV_HUGEPAGE);
    return memory;
}

void warm_free_memory(double megabytes)
{
    size_t size = (size_t)(megabytes * 1e6) + 1;
    volatile char *memory = map_huge_pages(size);
    for (size_t i = 0; i < size; i += 4096)
        memory[i] = 1;
    REQUIRE(munmap((void *)memory, size) == 0);
}

void write_file(const char *path, const void *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    REQUIRE(file >= 0 && write(file, bytes, size) == (ssize_t)size && close(file) == 0);
}

void run_program(const char *const *arguments, int status)
{
    posix_spawn_file_actions_t actions;
    REQUIRE(posix_spawn_file_actions_init(&actions) == 0);
    REQUIRE(posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) == 0);
    pid_t child;
    int cause = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause)
        die("cannot run %s: %s", arguments[0], strerror(cause));
    int outcome;
    REQUIRE(waitpid(child, &outcome, 0) == child);
    if (!WIFEXITED(outcome) || WEXITSTATUS(outcome) != status)
        die("%s %s did not end with status %d", arguments[0], arguments[1], status);
}
