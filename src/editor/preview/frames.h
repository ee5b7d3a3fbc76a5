/* The replies that carry a picture. */
#ifndef KINRENDER_EDITOR_PREVIEW_FRAMES_H
#define KINRENDER_EDITOR_PREVIEW_FRAMES_H

#include "editor/preview/preview.h"

/* Gives {problems} and, unless one is an error, the `scene` and a first `shown` frame. */
json_t *frames_load(Preview *preview, const json_t *request, Buffer *picture);

/* After a load that is `isUnchecked`: the {problems} of the motion over the whole duration. */
json_t *frames_check(const Preview *preview);

/* Draws the posed frame as a PNG, and describes it. */
json_t *frames_draw(Preview *preview, const json_t *request, Buffer *picture);

#endif
