#include "run/renderer.h"

#include "paint/text.h"

#include <stdlib.h>

Renderer *renderer_create(const Job *job, PictureKind kind) {
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (renderer == NULL) {
        return NULL;
    }
    renderer->job = job;
    renderer->canvas.kind = kind;
    const bool wants_paths = kind == PICTURE_SVG || kind == PICTURE_PDF;
    if (job->montage != NULL) {
        renderer->montage_viewer = montage_viewer_create(job->montage, wants_paths);
    } else {
        renderer->viewer = viewer_create(job->scene);
    }
    if (renderer->viewer == NULL && renderer->montage_viewer == NULL) {
        free(renderer);
        return NULL;
    }
    if (renderer->viewer != NULL) {
        viewer_use_paths(renderer->viewer, wants_paths);
    }
    return renderer;
}

void renderer_destroy(void *tools) {
    Renderer *renderer = tools;
    if (renderer != NULL) {
        viewer_destroy(renderer->viewer);
        montage_viewer_destroy(renderer->montage_viewer);
        drawlist_free(&renderer->list);
        canvas_free(&renderer->canvas);
        free(renderer);
    }
}

static bool build_list(Renderer *renderer, const Frame *frame) {
    if (renderer->montage_viewer != NULL) {
        return montage_viewer_build(renderer->montage_viewer, frame->poses, &renderer->list);
    }
    if (!viewer_build(renderer->viewer, frame->pose, &renderer->list)) {
        return false;
    }
    captions_draw(&renderer->job->captions, renderer->job->scene, frame->pose, &renderer->list);
    return true;
}

bool renderer_encode(Renderer *renderer, const Frame *frame, Buffer *out, Diagnostics *diags) {
    if (!build_list(renderer, frame)) {
        return diag_out_of_memory(diags);
    }
    stopwatch_lap(frame->stopwatch, STAGE_VIEW);
    return canvas_encode(&renderer->canvas, &renderer->list, frame->stopwatch, out) ||
           diag_out_of_memory(diags);
}

bool renderer_work(Sink *sink, void *tools, const Frame *frame, Diagnostics *diags) {
    (void)sink;
    return renderer_encode(tools, frame, frame->bytes, diags);
}

PictureFormat scene_picture_format(const Scene *scene) {
    const Background *background = &scene->background;
    PictureFormat format = picture_format(&(DrawList){.width = scene->width,
                                                      .height = scene->height,
                                                      .top = background->top,
                                                      .bottom = background->bottom});
    format.has_alpha = format.has_alpha && !background->is_sky;
    return format;
}

PictureFormat job_picture_format(const Job *job) {
    const Montage *montage = job->montage;
    return montage != NULL ? (PictureFormat){montage->grid.width, montage->grid.height,
                                             montage->paper.alpha < 1}
                           : scene_picture_format(job->scene);
}
