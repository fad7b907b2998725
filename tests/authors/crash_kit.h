/* What crash_host.c and crash_module.c share. Each place in them dies in the way that $CRASH names, as "init:abort". */
#ifndef TESTS_AUTHORS_CRASH_KIT_H
#define TESTS_AUTHORS_CRASH_KIT_H

#include <sheaf/sheaf.h>

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONG_TEXT_SIZE = 3 << 20 /* more than anything else that the host is asked for */
};

typedef struct Scene {
    void *item;
} Scene;
SHEAF_SHARED(Scene, .from = "example.org/App");

typedef struct Services {
    void (*serve)(void (*callback)(void));
} Services;
SHEAF_SHARED(Services, .from = "example.org/App");

static inline void touch_closed_page(void)
{
    *(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
}

static inline int recurse(size_t depth) /* NOLINT(misc-no-recursion) */
{
    volatile char room[2048];
    room[depth % sizeof room] = 1;
    return depth == SIZE_MAX ? 0 : recurse(depth + 1) + room[depth % sizeof room];
}

static inline void *abort_thread(void *context)
{
    (void)context;
    abort();
}

/* The child aborts, or sends the signal to this process. */
static inline void run_child(int signal_number)
{
    pid_t parent = getpid(), child = fork();
    if (child == 0 && !signal_number)
        abort();
    if (child == 0)
        _exit(kill(parent, signal_number));
    waitpid(child, NULL, 0);
}

static inline void reach(const char *place)
{
    const char *wish = getenv("CRASH");
    printf("in %s\n", place);
    fflush(stdout);
    if (!wish || strncmp(wish, place, strlen(place)) != 0 || wish[strlen(place)] != ':')
        return;
    const char *way = wish + strlen(place) + 1;
    pthread_t thread;
    if (strstr(way, "segv"))
        touch_closed_page();
    if (strstr(way, "abort"))
        abort();
    if (strstr(way, "trap"))
        __builtin_trap();
    void (*volatile nowhere)(void) = (void (*)(void))16;
    if (strstr(way, "wild"))
        nowhere();
    if (strstr(way, "overflow"))
        recurse(0);
    if (strstr(way, "exit"))
        exit(3);
    if (strstr(way, "term"))
        raise(SIGTERM);
    if (strstr(way, "thread") && pthread_create(&thread, NULL, abort_thread, NULL) == 0)
        pthread_join(thread, NULL);
    if (strstr(way, "child"))
        run_child(0);
    if (strstr(way, "sent"))
        run_child(SIGABRT);
    if (strstr(way, "kill"))
        raise(SIGKILL);
}

#endif
