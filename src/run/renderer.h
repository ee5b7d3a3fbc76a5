/* One thread's way from a pose to an encoded picture: the tools of every sink that draws. */
#ifndef KINRENDER_RUN_RENDERER_H
#define KINRENDER_RUN_RENDERER_H

#include "render/view.h"
#include "run/canvas.h"
#include "run/montage/montage_viewer.h"
#include "run/pipeline.h"

typedef struct {
    const Job *job;
    Viewer *viewer;
    MontageViewer *montage_viewer; /* in its place, for a job with a montage */
    DrawList list;                 /* of the latest frame, with its captions */
    Canvas canvas;
} Renderer;

/* NULL when memory runs out. */
Renderer *renderer_create(const Job *job, PictureKind kind);

/* Takes a Renderer, in the form that a SinkType asks for. Accepts NULL. */
void renderer_destroy(void *tools);

/* Appends the frame's picture. */
bool renderer_encode(Renderer *renderer, const Frame *frame, Buffer *out, Diagnostics *diags);

/* The `work` of a sink whose tools are a Renderer: the frame's bytes become its picture. */
bool renderer_work(Sink *sink, void *tools, const Frame *frame, Diagnostics *diags);

/* The format that every frame has. */
PictureFormat scene_picture_format(const Scene *scene);
PictureFormat job_picture_format(const Job *job);

#endif
