/* Masks, depth images and a COCO file beside a render, all from one depth pass a frame. */
#ifndef KINRENDER_RUN_LABELS_LABELS_SINK_H
#define KINRENDER_RUN_LABELS_LABELS_SINK_H

#include "run/naming.h"
#include "run/pipeline.h"

typedef struct {
    const char *masks, *depth, *coco; /* two folders and a file, as typed; NULL if not wanted */

    /* Labels take the frames' own names: those of numbered files, or that of the one picture. With
     * neither, as for a video, they are named as frames in a folder are. */
    const Naming *frames;
    const char *picture;
} LabelPaths;

/* It refuses to write over the frames, or over a file that the scene was read from. NULL after an
 * error. What the paths point to must outlive the sink. */
Sink *labels_sink_create(const Job *job, const LabelPaths *paths, Diagnostics *diags);

#endif
