/* Draws each frame from every direction into the cells of one image. */
#ifndef KINRENDER_RUN_SINKS_SHEET_SINK_H
#define KINRENDER_RUN_SINKS_SHEET_SINK_H

#include "export/atlas.h"
#include "export/turntable.h"
#include "image/image.h"
#include "run/pipeline.h"

/* For one of the atlas's actions. The image has the atlas's size. All that is given must outlive
 * the sink. NULL after an error. */
Sink *sheet_sink_create(const Job *job, const Turntable *table, const Atlas *atlas, size_t action,
                        const RgbaImage *image, Diagnostics *diags);

#endif
