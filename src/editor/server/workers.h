/* The child processes that read and draw scenes, so that no scene can stall or crash the server.
 * The page names each one. It starts with its first request, and answers its requests in order. */
#ifndef KINRENDER_EDITOR_SERVER_WORKERS_H
#define KINRENDER_EDITOR_SERVER_WORKERS_H

#include "base/array.h"
#include "editor/server/http.h"

#include <sys/types.h>

enum {
    MAX_WORKERS = 32, /* past this, the one that has waited longest for a request is stopped */
    MAX_WORKER_NAME = 64
};

typedef struct {
    pid_t process; /* 0 for a free place */
    int channel;
    char name[MAX_WORKER_NAME + 1];
    double asked_at_s;
    Buffer outgoing, incoming;
    size_t sent;
    ARRAY(HttpExchange *) waiting;
} WorkerProcess;

/* Starts zeroed, but for the path. */
typedef struct {
    const char *scene_path;
    WorkerProcess all[MAX_WORKERS];
} Workers;

/* The exchange is answered with the worker's reply; with HTTP_GONE if it is stopped first; or with
 * HTTP_FAILED if it dies. */
void workers_ask(Workers *workers, const char *name, const HttpRequest *request,
                 HttpExchange *exchange);

/* Ends it at once, with any program that it started. There need be none of that name. */
void workers_stop(Workers *workers, const char *name);

void workers_watch(const Workers *workers, WaitSet *wait);
void workers_run(Workers *workers);

#endif
