/* Where the selected part is in the posed frame, and the directions in which its numbers act. */
#ifndef KINRENDER_EDITOR_PREVIEW_HANDLES_H
#define KINRENDER_EDITOR_PREVIEW_HANDLES_H

#include "editor/preview/preview.h"

/* For the statement that starts at the request's `selected`. A statement can make many joints or
 * shapes, so `near` tells which: the one nearest to it in the scene's array of joints. NULL when
 * the frame shows nothing of it. */
json_t *handles_describe(const Preview *preview, const json_t *request);

#endif
