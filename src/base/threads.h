/* Running one function on several threads, of which the caller's is one. */
#ifndef KINRENDER_BASE_THREADS_H
#define KINRENDER_BASE_THREADS_H

enum {
    MAX_THREADS = 1024
};

/* Those that this process may use, by its affinity and by its container's quota. */
int threads_available(void);

/* Returns when all have. Fewer run where the system refuses more, so they must share the work out
 * as they go. */
void threads_run(int count, void (*work)(void *shared), void *shared);

#endif
