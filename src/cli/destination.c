#include "cli/destination.h"

#include "base/file.h"
#include "run/sinks/sinks.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

static bool choose_stream(Invocation *call, Destination *to) {
    static const char *const names[] = {"png", "y4m", "raw", NULL};
    const PictureKind kinds[] = {to->picture, PICTURE_Y4M, PICTURE_RAW};
    int index = 0;
    if (!option_choice(call->options, OPTION_FORMAT, names, &index, &call->diags)) {
        return false;
    }
    to->kind = TO_STREAM;
    to->picture = kinds[index];
    return invocation_may_print_binary(call);
}

static bool refuse_extension(const char *path, Diagnostics *diags) {
    const char *extension = path_extension(path);
    diag_error(diags, NOWHERE, "cannot write a '%s' file: '%s'", extension, path);
    if (naming_is_pattern(path)) {
        diag_hint(diags, "numbered frames can be .png, .svg or .pdf");
    } else if (strcasecmp(extension, ".csv") == 0 || strcasecmp(extension, ".bvh") == 0 ||
               strcasecmp(extension, ".glb") == 0) {
        diag_hint(diags, "'kinrender export' writes those");
    } else {
        diag_hint(diags, "use .png, .svg, .pdf, .mp4, .webm, .mov or .gif; end a folder with /");
    }
    return false;
}

static bool choose_by_name(Destination *to, Compression compression, Diagnostics *diags) {
    const bool has_extension = path_extension(to->path)[0] != '\0';
    const bool is_picture = picture_kind_of(to->path, compression, &to->picture);
    if (naming_is_pattern(to->path)) {
        return is_picture || !has_extension ? naming_from_pattern(to->path, &to->naming, diags)
                                            : refuse_extension(to->path, diags);
    }
    if (!has_extension) {
        return naming_from_folder(to->path, &to->naming, diags);
    }
    to->kind = is_picture ? TO_PICTURE : TO_VIDEO;
    return is_picture || video_is_named(to->path) || refuse_extension(to->path, diags);
}

bool destination_choose(Invocation *call, Destination *to) {
    const char *const *values = call->options->values;
    Compression compression = COMPRESSION_FAST;
    if (!invocation_compression(call, &compression)) {
        return false;
    }
    to->path = values[OPTION_OUTPUT] != NULL ? values[OPTION_OUTPUT] : "out/";
    to->picture = picture_png_kind(compression);
    if (strcmp(to->path, "-") == 0 || path_is_standard_output(to->path)) {
        to->path = "-";
        return choose_stream(call, to);
    }
    if (!choose_by_name(to, compression, &call->diags)) {
        return false;
    }
    const bool is_png =
        to->kind != TO_VIDEO && to->picture != PICTURE_SVG && to->picture != PICTURE_PDF;
    if (values[OPTION_FORMAT] != NULL &&
        !(is_png && strcasecmp(values[OPTION_FORMAT], "png") == 0)) {
        diag_error(&call->diags, NOWHERE, "--format is for the stream of -o -");
        diag_hint(&call->diags, "a file's format comes from its extension");
        return false;
    }
    return true;
}

/* Streams of PNGs or raw pixels can be joined end to end, but each Y4M stream has a header. */
bool destination_is_one_file(const Destination *to) {
    return to->kind != TO_FILES && (to->kind != TO_STREAM || to->picture == PICTURE_Y4M);
}

Sink *destination_open(Invocation *call, const Job *job, Destination *to) {
    Diagnostics *diags = &call->diags;
    const int64_t count = job->selection.count;
    if (to->kind == TO_FILES) {
        return invocation_may_write_frames(call, &to->naming, &job->selection)
                   ? files_sink_create(job, &to->naming, to->picture, &to->removed, diags)
                   : NULL;
    }
    if (to->kind != TO_STREAM && count == 0) {
        diag_error(diags, NOWHERE, "this shard has no frames to put in '%s'", to->path);
        return NULL;
    }
    if (to->kind == TO_PICTURE && count > 1) {
        diag_error(diags, NOWHERE, "'%s' holds one frame, and %" PRId64 " are selected", to->path,
                   count);
        diag_hint(diags, "choose one with --frame, or number them, as in frame_%%04d%s",
                  path_extension(to->path));
        return NULL;
    }
    if (to->kind != TO_STREAM && !invocation_may_write(call, to->path)) {
        return NULL;
    }
    return to->kind == TO_VIDEO ? video_sink_create(job, to->path, diags)
                                : stream_sink_create(job, to->path, to->picture, diags);
}
