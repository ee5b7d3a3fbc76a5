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
    renderer->viewer = viewer_create(job->scene);
    if (renderer->viewer == NULL) {
        free(renderer);
        return NULL;
    }
    viewer_use_paths(renderer->viewer, kind == PICTURE_SVG || kind == PICTURE_PDF);
    return renderer;
}

void renderer_destroy(void *tools) {
    Renderer *renderer = tools;
    if (renderer != NULL) {
        viewer_destroy(renderer->viewer);
        drawlist_free(&renderer->list);
        canvas_free(&renderer->canvas);
        free(renderer);
    }
}

bool renderer_encode(Renderer *renderer, const Frame *frame, Buffer *out, Diagnostics *diags) {
    if (!viewer_build(renderer->viewer, frame->pose, &renderer->list)) {
        return diag_out_of_memory(diags);
    }
    captions_draw(&renderer->job->captions, renderer->job->scene, frame->pose, &renderer->list);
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
