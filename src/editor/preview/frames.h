/* The replies that carry a picture. */
#ifndef KINRENDER_EDITOR_PREVIEW_FRAMES_H
#define KINRENDER_EDITOR_PREVIEW_FRAMES_H

#include "editor/preview/preview.h"

/* Gives {problems} and, unless one is an error, the `scene` and a first `shown` frame. */
json_t *frames_load(Preview *preview, const json_t *request, Buffer *picture);

/* Draws the posed frame as a PNG, and describes it. */
json_t *frames_draw(Preview *preview, const json_t *request, Buffer *picture);

#endif
