/* Frames to a video file, by way of ffmpeg. The recipes for each kind of file are here. */
#include "run/sinks/sinks.h"

#include "base/file.h"
#include "image/gif_disposal.h"
#include "image/y4m.h"
#include "run/renderer.h"
#include "run/sinks/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_CODEC_WORDS = 12,
    MAX_ARGUMENTS = 48,
    MAX_GIF_FPS = 50 /* browsers stretch a shorter delay to a tenth of a second */
};

#define BT709 "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
#define TO_BT709(pixels) "scale=out_color_matrix=bt709:out_range=tv,format=" pixels "," BT709
#define PALETTE(made, used) "split[a][b];[a]palettegen" made "[p];[b][p]paletteuse=dither=none" used

/* To make one palette for all the frames, ffmpeg holds them all in memory. */
#define MAX_ONE_PALETTE_BYTES 1e9

#define H264                                                                                       \
    { "-c:v", "libx264", "-crf", "16", "-preset", "veryfast", "-movflags", "+faststart" }
#define VP9                                                                                        \
    { "-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0", "-cpu-used", "4", "-row-mt", "1" }
#define PRORES_4444                                                                                \
    { "-c:v", "prores_ks", "-profile:v", "4444" }

typedef struct {
    const char *extension; /* without its dot, also ffmpeg's name for the container */
    bool keeps_alpha;
    bool is_yuv;         /* it needs even sides, and tags for its colours */
    const char *filters; /* the last of them, for YUV */
    const char *codec[MAX_CODEC_WORDS];
} Recipe;

static const Recipe recipes[] = {
    {".mp4", false, true, TO_BT709("yuv420p"), H264},
    {".mov", false, true, TO_BT709("yuv420p"), H264},
    {".mov", true, true, TO_BT709("yuva444p10le"), PRORES_4444},
    {".webm", false, true, TO_BT709("yuv420p"), VP9},
    {".webm", true, true, TO_BT709("yuva420p"), VP9},
    {".gif", false, false, NULL, {"-loop", "0"}},
    {".gif", true, false, NULL, {"-loop", "0", "-gifflags", "0"}}, /* whole frames */
};

typedef struct {
    Sink sink;
    const Recipe *recipe;
    OutputFile *file; /* or NULL for an unnamed one */
    Buffer target;    /* the path that ffmpeg writes */
    Ffmpeg *ffmpeg;
} VideoSink;

static const Recipe *find_recipe(const char *extension, bool has_alpha) {
    const Recipe *found = NULL;
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        if (strcasecmp(extension, recipes[i].extension) == 0 &&
            (found == NULL || recipes[i].keeps_alpha == has_alpha)) {
            found = &recipes[i];
        }
    }
    return found;
}

bool video_is_named(const char *path) {
    return find_recipe(path_extension(path), false) != NULL;
}

static void write_gif_filters(const Job *job, Buffer *out, Diagnostics *diags) {
    if (job->survey.fps > MAX_GIF_FPS) {
        diag_warning(diags, NOWHERE, "a GIF plays at most %d frames a second, so some are left out",
                     MAX_GIF_FPS);
        buffer_printf(out, "fps=%d:eof_action=pass,", MAX_GIF_FPS);
    }
    const PictureFormat format = job_picture_format(job);
    const double bytes = 4.0 * format.width * format.height * (double)job->selection.count;
    buffer_print(out, bytes <= MAX_ONE_PALETTE_BYTES ? PALETTE("", "")
                                                     : PALETTE("=stats_mode=single", ":new=1"));
}

/* An odd side gains a copy of its last row or column. */
static void write_yuv_filters(const Recipe *recipe, const Job *job, Buffer *out,
                              Diagnostics *diags) {
    const PictureFormat format = job_picture_format(job);
    const int right = format.width % 2;
    const int bottom = format.height % 2;
    if (format.has_alpha && !recipe->keeps_alpha) {
        diag_warning(diags, NOWHERE, "MP4 has no alpha, so the frames are laid over black");
        diag_hint(diags, "a .webm or .mov keeps it");
        buffer_print(out, "format=gbrap,premultiply=inplace=1,");
    }
    if (right + bottom > 0) {
        buffer_printf(out, "format=gbrap,pad=%d:%d,fillborders=right=%d:bottom=%d:mode=smear,",
                      format.width + right, format.height + bottom, right, bottom);
    }
    buffer_print(out, recipe->filters);
}

typedef struct {
    const char *words[MAX_ARGUMENTS];
    size_t count;
} Arguments;

static void add_words(Arguments *arguments, const char *const *words) {
    for (; *words != NULL; words++) {
        arguments->words[arguments->count++] = *words;
    }
}

static Ffmpeg *start_recipe(const Recipe *recipe, const char *size, const char *rate,
                            const char *filters, const char *target, Diagnostics *diags) {
    Arguments arguments = {0};
    add_words(&arguments, (const char *[]){"ffmpeg", "-v", "error", "-xerror", "-nostdin", NULL});
    add_words(&arguments, (const char *[]){"-f", "rawvideo", "-pixel_format", "rgba", NULL});
    add_words(&arguments, (const char *[]){"-video_size", size, "-framerate", rate, NULL});
    add_words(&arguments, (const char *[]){"-i", "pipe:0", "-vf", filters, NULL});
    add_words(&arguments, recipe->codec);
    if (recipe->is_yuv) {
        add_words(&arguments, (const char *[]){"-colorspace", "bt709", "-color_primaries", "bt709",
                                               "-color_trc", "bt709", "-color_range", "tv", NULL});
    }
    add_words(&arguments, (const char *[]){"-f", recipe->extension + 1, "-y", target, NULL});
    return ffmpeg_start(arguments.words, recipe->is_yuv ? recipe->codec[1] : "gif", diags);
}

/* With "file:" before it, no name can be taken for an option or a protocol. */
static bool start_ffmpeg(VideoSink *video, Diagnostics *diags) {
    const Job *job = video->sink.job;
    const PictureFormat format = job_picture_format(job);
    const Recipe *recipe = video->recipe;
    const FrameRate fraction = frame_rate_of(job->survey.fps);
    Buffer size = {0};
    Buffer rate = {0};
    Buffer filters = {0};
    Buffer target = {0};
    buffer_printf(&size, "%dx%d", format.width, format.height);
    buffer_printf(&rate, "%d/%d", fraction.frames, fraction.seconds);
    if (recipe->is_yuv) {
        write_yuv_filters(recipe, job, &filters, diags);
    } else {
        write_gif_filters(job, &filters, diags);
    }
    buffer_printf(&target, "file:%s", buffer_text(&video->target));
    buffer_text(&filters);
    if (size.failed || rate.failed || filters.failed || target.failed || video->target.failed) {
        diag_out_of_memory(diags);
    } else {
        video->ffmpeg =
            start_recipe(recipe, size.data, rate.data, filters.data, target.data, diags);
    }
    buffer_free(&size);
    buffer_free(&rate);
    buffer_free(&filters);
    buffer_free(&target);
    return video->ffmpeg != NULL;
}

static void *create_tools(Sink *sink) {
    return renderer_create(sink->job, PICTURE_RAW);
}

static bool deliver(Sink *sink, const Frame *frame, Diagnostics *diags) {
    return ffmpeg_feed(((VideoSink *)sink)->ffmpeg, frame->bytes->data, frame->bytes->length,
                       diags);
}

static bool mend_disposal(const char *path, size_t length, Diagnostics *diags) {
    const int descriptor = open(path, O_RDWR | O_CLOEXEC);
    void *bytes = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    const int error = errno;
    if (descriptor >= 0) {
        close(descriptor);
    }
    if (bytes == MAP_FAILED) {
        return diag_error(diags, NOWHERE, "cannot read back the GIF: %s", strerror(error));
    }
    gif_dispose_every_frame(bytes, length);
    munmap(bytes, length);
    return true;
}

static bool finish(Sink *sink, Diagnostics *diags) {
    VideoSink *video = (VideoSink *)sink;
    if (!ffmpeg_finish(video->ffmpeg, diags)) {
        return false;
    }
    struct stat status;
    if (stat(video->target.data, &status) != 0 ||
        (S_ISREG(status.st_mode) && status.st_size == 0)) {
        return diag_error(diags, NOWHERE, "ffmpeg ended without writing a video");
    }
    const bool is_clear_gif = !video->recipe->is_yuv && video->recipe->keeps_alpha;
    if (is_clear_gif && S_ISREG(status.st_mode) &&
        !mend_disposal(video->target.data, (size_t)status.st_size, diags)) {
        return false;
    }
    OutputFile *file = video->file;
    video->file = NULL;
    return file == NULL || output_commit(file, diags);
}

static void destroy(Sink *sink) {
    VideoSink *video = (VideoSink *)sink;
    ffmpeg_destroy(video->ffmpeg);
    output_abandon(video->file);
    buffer_free(&video->target);
    free(video);
}

/* Takes over the file and the target's buffer. */
static Sink *start_video(const Job *job, const char *extension, OutputFile *file, Buffer *target,
                         Diagnostics *diags) {
    static const SinkType type = {.create_tools = create_tools,
                                  .destroy_tools = renderer_destroy,
                                  .work = renderer_work,
                                  .deliver = deliver,
                                  .finish = finish,
                                  .destroy = destroy};
    VideoSink *video = malloc(sizeof *video);
    if (video == NULL) {
        output_abandon(file);
        buffer_free(target);
        diag_out_of_memory(diags);
        return NULL;
    }
    *video = (VideoSink){.sink = {.type = &type, .job = job},
                         .recipe = find_recipe(extension, job_picture_format(job).has_alpha),
                         .file = file,
                         .target = *target};
    if (!start_ffmpeg(video, diags)) {
        destroy(&video->sink);
        return NULL;
    }
    return &video->sink;
}

Sink *video_sink_create(const Job *job, const char *path, Diagnostics *diags) {
    OutputFile *file = output_open(path, diags);
    if (file == NULL) {
        return NULL;
    }
    Buffer target = {0};
    buffer_print(&target, output_temporary_path(file));
    return start_video(job, path_extension(path), file, &target, diags);
}

Sink *video_sink_create_unnamed(const Job *job, const char *extension, int descriptor,
                                Diagnostics *diags) {
    Buffer target = {0};
    buffer_printf(&target, "/dev/fd/%d", descriptor);
    return start_video(job, extension, NULL, &target, diags);
}
