#include "editor/preview/download.h"

#include "base/file.h"
#include "editor/channel.h"
#include "editor/preview/preview.h"
#include "run/sinks/sinks.h"

#include <errno.h>
#include <stdio.h>

enum {
    MAX_DOWNLOAD_BYTES = 1 << 30,
    LONGEST_WORD = 32
};

typedef struct {
    int channel;
    bool is_asked; /* a request waits for its answer */
} Reporter;

static void await_request(Reporter *reporter) {
    if (!reporter->is_asked) {
        json_decref(channel_receive(reporter->channel));
        reporter->is_asked = true;
    }
}

static void report_progress(void *context, int64_t done, int64_t total) {
    Reporter *reporter = context;
    if (reporter->is_asked || channel_has_request(reporter->channel)) {
        await_request(reporter);
        channel_reply(reporter->channel,
                      json_pack("{sIsI}", "done", (json_int_t)done, "total", (json_int_t)total),
                      NULL);
        reporter->is_asked = false;
    }
}

static bool read_back(int descriptor, Buffer *file, Diagnostics *diags) {
    char path[LONGEST_WORD];
    snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    const int error = file_read(path, MAX_DOWNLOAD_BYTES, file);
    if (error == EFBIG) {
        diag_error(diags, NOWHERE, "the video is past the limit of 1 GB for a download");
        diag_hint(diags, "save the scene, and render it on the command line");
    } else if (error != 0) {
        diag_error(diags, NOWHERE, "cannot read the video back: %s", strerror(error));
    }
    return error == 0;
}

/* ffmpeg must seek in what it writes. It gets a file with no name, which nothing can leave behind.
 */
static bool make_video(Job *job, const char *format, Reporter *reporter, Buffer *file,
                       Diagnostics *diags) {
    FILE *unnamed = tmpfile();
    if (unnamed == NULL) {
        return diag_error(diags, NOWHERE, "cannot make a temporary file: %s", strerror(errno));
    }
    Sink *sink =
        selection_parse((SelectionText){0}, job->scene->frame_count, &job->selection, diags)
            ? video_sink_create_unnamed(job, strcmp(format, "gif") == 0 ? ".gif" : ".mp4",
                                        fileno(unnamed), diags)
            : NULL;
    const bool is_made = sink != NULL &&
                         pipeline_run(job, sink, (Progress){report_progress, reporter}, diags) &&
                         read_back(fileno(unnamed), file, diags);
    sink_destroy(sink);
    fclose(unnamed);
    return is_made;
}

json_t *download_run(int channel, const char *path, const json_t *request, Buffer *file) {
    const char *format = request_text(request, "format");
    Reporter reporter = {.channel = channel, .is_asked = true};
    Diagnostics diags = {0};
    Preview still = {.path = path, .keeps_size = true};
    bool is_made = preview_open(&still, request, &diags);
    if (is_made && strcmp(format, "png") == 0) {
        is_made = preview_pose(&still, request, &diags) && preview_draw(&still, file, &diags);
    } else if (is_made) {
        is_made = make_video(&still.job, format, &reporter, file, &diags);
    }
    preview_free(&still);
    await_request(&reporter);
    json_t *reply = is_made ? json_pack("{sb}", "isFinished", true) : reply_failure(&diags);
    diag_free(&diags);
    return reply;
}
