#include "editor/server/workers.h"

#include "editor/channel.h"
#include "editor/worker_loop.h"
#include "run/stopwatch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_BYTES = 1 << 18
};

/* A tab that crashes cannot stop its workers. */
static const double LONGEST_UNASKED_S = 600;

static void end_worker(WorkerProcess *worker, HttpStatus status, const char *reason) {
    kill(-worker->process, SIGKILL);
    close(worker->channel);
    for (size_t i = 0; i < worker->waiting.count; i++) {
        http_respond_text(worker->waiting.items[i], status, reason);
    }
    free(worker->waiting.items);
    buffer_free(&worker->outgoing);
    buffer_free(&worker->incoming);
    *worker = (WorkerProcess){0};
}

static WorkerProcess *find_worker(Workers *workers, const char *name) {
    for (size_t i = 0; i < MAX_WORKERS; i++) {
        if (workers->all[i].process != 0 && strcmp(workers->all[i].name, name) == 0) {
            return &workers->all[i];
        }
    }
    return NULL;
}

void workers_stop(Workers *workers, const char *name) {
    WorkerProcess *worker = find_worker(workers, name);
    if (worker != NULL) {
        end_worker(worker, HTTP_GONE, "cancelled");
    }
}

static WorkerProcess *free_place(Workers *workers) {
    WorkerProcess *oldest = &workers->all[0];
    for (size_t i = 0; i < MAX_WORKERS; i++) {
        WorkerProcess *worker = &workers->all[i];
        if (worker->process == 0) {
            return worker;
        }
        oldest = worker->asked_at_s < oldest->asked_at_s ? worker : oldest;
    }
    end_worker(oldest, HTTP_GONE, "cancelled");
    return oldest;
}

/* The server has one thread, so the child may use all of the C library. It closes the server's
 * sockets, which select keeps below FD_SETSIZE, so that they end when the server ends them. */
static _Noreturn void become_worker(int channel, const char *scene_path) {
    setpgid(0, 0);
    for (int descriptor = STDERR_FILENO + 1; descriptor < FD_SETSIZE; descriptor++) {
        if (descriptor != channel) {
            close(descriptor);
        }
    }
    fcntl(channel, F_SETFD, FD_CLOEXEC);
    worker_loop(channel, scene_path);
}

static WorkerProcess *start_worker(Workers *workers, const char *name) {
    WorkerProcess *worker = free_place(workers);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return NULL;
    }
    const pid_t process = ends[0] < FD_SETSIZE ? fork() : -1;
    if (process == 0) {
        become_worker(ends[1], workers->scene_path);
    }
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return NULL;
    }
    /* Both sides make the group, so that it exists whichever runs first. */
    setpgid(process, process);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    *worker = (WorkerProcess){.process = process, .channel = ends[0]};
    snprintf(worker->name, sizeof worker->name, "%s", name);
    return worker;
}

void workers_ask(Workers *workers, const char *name, const HttpRequest *request,
                 HttpExchange *exchange) {
    WorkerProcess *worker = find_worker(workers, name);
    worker = worker != NULL ? worker : start_worker(workers, name);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (worker == NULL || !ARRAY_PUSH(&worker->waiting, exchange)) {
        http_respond_text(exchange, HTTP_FAILED, "the system refuses another process");
        return;
    }
    const MessageLength length = request->body_length;
    buffer_append(&worker->outgoing, &length, sizeof length);
    buffer_append(&worker->outgoing, request->body, request->body_length);
    worker->asked_at_s = clock_now_s();
}

void workers_watch(const Workers *workers, WaitSet *wait) {
    for (size_t i = 0; i < MAX_WORKERS; i++) {
        const WorkerProcess *worker = &workers->all[i];
        if (worker->process == 0) {
            continue;
        }
        FD_SET(worker->channel, &wait->reading);
        if (worker->outgoing.length > 0) {
            FD_SET(worker->channel, &wait->writing);
        }
        wait->highest = worker->channel > wait->highest ? worker->channel : wait->highest;
    }
}

static bool is_passing_error(void) {
    return errno == EAGAIN || errno == EINTR;
}

/* Both return false when the worker is lost. */
static bool send_requests(WorkerProcess *worker) {
    Buffer *outgoing = &worker->outgoing;
    if (outgoing->failed || outgoing->length == 0) {
        return !outgoing->failed;
    }
    const ssize_t count = send(worker->channel, outgoing->data + worker->sent,
                               outgoing->length - worker->sent, MSG_NOSIGNAL);
    if (count < 0) {
        return is_passing_error();
    }
    worker->sent += (size_t)count;
    if (worker->sent == outgoing->length) {
        buffer_clear(outgoing);
        worker->sent = 0;
    }
    return true;
}

static bool receive_replies(WorkerProcess *worker) {
    char *room = buffer_room(&worker->incoming, READ_BYTES);
    const ssize_t count = room != NULL ? read(worker->channel, room, READ_BYTES) : 0;
    if (count <= 0) {
        return count < 0 && is_passing_error();
    }
    worker->incoming.length += (size_t)count;
    return true;
}

static void pass_on_replies(WorkerProcess *worker) {
    Buffer *incoming = &worker->incoming;
    MessageLength length = 0;
    while (worker->waiting.count > 0 && incoming->length >= sizeof length) {
        memcpy(&length, incoming->data, sizeof length);
        if (incoming->length - sizeof length < length) {
            return;
        }
        http_respond(worker->waiting.items[0], HTTP_OK, "application/octet-stream",
                     incoming->data + sizeof length, (size_t)length);
        worker->waiting.count--;
        for (size_t i = 0; i < worker->waiting.count; i++) {
            worker->waiting.items[i] = worker->waiting.items[i + 1];
        }
        const size_t used = sizeof length + (size_t)length;
        incoming->length -= used;
        memmove(incoming->data, incoming->data + used, incoming->length);
    }
}

void workers_run(Workers *workers) {
    const double now_s = clock_now_s();
    for (size_t i = 0; i < MAX_WORKERS; i++) {
        WorkerProcess *worker = &workers->all[i];
        if (worker->process == 0) {
            continue;
        }
        if (!send_requests(worker) || !receive_replies(worker)) {
            end_worker(worker, HTTP_FAILED,
                       "the process that reads this scene stopped; it may need too much memory");
        } else if (now_s - worker->asked_at_s > LONGEST_UNASKED_S) {
            end_worker(worker, HTTP_FAILED, "the scene was stopped after ten minutes of work");
        } else {
            pass_on_replies(worker);
        }
    }
    while (waitpid(-1, NULL, WNOHANG) > 0) {
    }
}
