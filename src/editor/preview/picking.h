/* From points of the posed picture, in its pixels, to the scene. */
#ifndef KINRENDER_EDITOR_PREVIEW_PICKING_H
#define KINRENDER_EDITOR_PREVIEW_PICKING_H

#include "editor/preview/preview.h"

/* What is seen at `x`, `y`: the places of the `shape`, `joint` and `actor` statements that the text
 * has for it, and the joint's number as `near`. Empty for the ground and the sky. */
json_t *picking_shape(const Preview *preview, const json_t *request);

/* Turns `points`, each [time, x, y], into [time, x, y, z] on the ground, and drops those that miss
 * it or lie near the horizon. */
json_t *picking_ground(const Preview *preview, const json_t *request);

#endif
