#include "editor/worker_loop.h"

#include "editor/channel.h"
#include "editor/preview/download.h"
#include "editor/preview/frames.h"
#include "editor/preview/picking.h"
#include "editor/preview/viewpoint.h"
#include "editor/source/analysis.h"
#include "editor/source/completion.h"
#include "editor/source/gestures.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>

static const struct {
    const char *op;
    json_t *(*answer)(Outline *outline, const json_t *request);
} TEXT_REQUESTS[] = {
    {"analyse", analysis_answer},
    {"complete", completion_answer},
    {"gesture", gesture_answer},
};

/* However the server ends, a worker that is deep in a slow scene ends with it. */
static void *end_with_server(void *channel) {
    struct pollfd hang_up = {.fd = *(const int *)channel};
    while (poll(&hang_up, 1, -1) <= 0) {
    }
    kill(0, SIGKILL);
    return NULL;
}

static json_t *answer_about_text(const char *op, const json_t *request) {
    for (size_t i = 0; i < COUNT_OF(TEXT_REQUESTS); i++) {
        if (strcmp(op, TEXT_REQUESTS[i].op) == 0) {
            Outline outline;
            json_t *reply = outline_init(&outline, request_text(request, "text"))
                                ? TEXT_REQUESTS[i].answer(&outline, request)
                                : reply_refusal("This text cannot be read as a scene.");
            outline_free(&outline);
            return reply;
        }
    }
    return reply_refusal(request != NULL ? "there is no such request"
                                         : "the text holds a character that is no text");
}

static json_t *answer_about_pose(const char *op, Preview *preview, const json_t *request,
                                 Buffer *attachment) {
    if (strcmp(op, "pick") == 0) {
        return picking_shape(preview, request);
    }
    if (strcmp(op, "ground") == 0) {
        return picking_ground(preview, request);
    }
    return strcmp(op, "viewpoint") == 0 ? viewpoint_describe(preview)
                                        : frames_draw(preview, request, attachment);
}

static json_t *answer(int channel, Preview *preview, const json_t *request, Buffer *attachment) {
    const char *op = request_text(request, "op");
    if (strcmp(op, "download") == 0) {
        return download_run(channel, preview->path, request, attachment);
    }
    if (strcmp(op, "load") == 0 && preview->job.scene == NULL) {
        return frames_load(preview, request, attachment);
    }
    if (request == NULL || json_object_get(request, "text") != NULL) {
        return answer_about_text(op, request);
    }
    if (!preview->is_loaded) {
        return json_pack("{sb}", "isEmpty", true);
    }
    if (strcmp(op, "check") == 0) {
        return frames_check(preview);
    }
    Diagnostics diags = {0};
    json_t *reply = preview_pose(preview, request, &diags)
                        ? answer_about_pose(op, preview, request, attachment)
                        : reply_failure(&diags);
    diag_free(&diags);
    return reply;
}

_Noreturn void worker_loop(int channel, const char *scene_path) {
    pthread_t watcher;
    pthread_create(&watcher, NULL, end_with_server, &channel);
    Preview preview = {.path = scene_path};
    Buffer attachment = {0};
    for (;;) {
        json_t *request = channel_receive(channel);
        buffer_clear(&attachment);
        channel_reply(channel, answer(channel, &preview, request, &attachment), &attachment);
        json_decref(request);
    }
}
