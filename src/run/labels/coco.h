/* A frame's entries in a COCO file. Ids depend only on the frame and the actor, so the files of
 * shards can be joined as they are. */
#ifndef KINRENDER_RUN_LABELS_COCO_H
#define KINRENDER_RUN_LABELS_COCO_H

#include "render/raster/surface_map.h"
#include "run/labels/keypoints.h"

/* Appends a line for the image and then one for each actor in view, each a JSON object. Running out
 * of memory shows in the buffer. */
void coco_frame_lines(const KeypointFrame *frame, const ActorKeypoints *actors,
                      const SurfaceMap *map, int64_t number, const char *file_name, Buffer *out);

#endif
