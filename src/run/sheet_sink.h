/* Draws each frame from every direction into the cells of one image. */
#ifndef KINRENDER_RUN_SHEET_SINK_H
#define KINRENDER_RUN_SHEET_SINK_H

#include "image/image.h"
#include "motion/atlas.h"
#include "motion/turntable.h"
#include "run/pipeline.h"

/* The image has the atlas's size. All that is given must outlive the sink. NULL after an error. */
Sink *sheet_sink_create(const Job *job, const Turntable *table, const Atlas *atlas,
                        const RgbaImage *image, Diagnostics *diags);

#endif
