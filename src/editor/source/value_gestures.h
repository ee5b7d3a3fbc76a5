/* The gestures that change or remove what the text already has. */
#ifndef KINRENDER_EDITOR_SOURCE_VALUE_GESTURES_H
#define KINRENDER_EDITOR_SOURCE_VALUE_GESTURES_H

#include "editor/source/patch.h"

/* Sets `values`: those of the statement itself or, given a `word`, of that statement in its block,
 * which is added if need be. Each is a number, a word or colour as text, {string}, or null to leave
 * one as it is. */
void gesture_set(TextPatch *patch, int32_t statement, const json_t *request);

/* Also removes the legs and solvers that name a joint within it, and a creature's actors. */
void gesture_remove(TextPatch *patch, int32_t statement, const json_t *request);

/* Gives the camera that is in use at `time` a `position` and `target`, and any `ortho` width or
 * actor to `follow`. */
void gesture_camera(TextPatch *patch, int32_t unused, const json_t *request);

/* The block's last translation or rotation, after which a new rotation goes; or NO_STATEMENT. */
int32_t last_rigid_transform(const Outline *outline, int32_t block);

#endif
