/* NOLINTNEXTLINE(bugprone-reserved-identifier): it is how the C library is asked for affinity. */
#define _GNU_SOURCE

#include "base/threads.h"

#include "base/cpu_quota.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

enum {
    STACK_BYTES = 8 << 20
};

typedef struct {
    void (*work)(void *shared);
    void *shared;
} Task;

static long processors_allowed(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

int threads_available(void) {
    const long allowed = processors_allowed();
    const long quota = cpu_quota("/proc/self", MAX_THREADS);
    return allowed < 1 ? 1 : (int)(allowed < quota ? allowed : quota);
}

static void *run_task(void *argument) {
    const Task *task = argument;
    task->work(task->shared);
    return NULL;
}

void threads_run(int count, void (*work)(void *shared), void *shared) {
    Task task = {work, shared};
    pthread_t others[MAX_THREADS - 1];
    int started = 0;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        while (started < count - 1 && started < MAX_THREADS - 1 &&
               pthread_create(&others[started], &attributes, run_task, &task) == 0) {
            started++;
        }
        pthread_attr_destroy(&attributes);
    }
    work(shared);
    for (int i = 0; i < started; i++) {
        pthread_join(others[i], NULL);
    }
}
