/* A recording of the mouse as the marker `pointer`, and the actors that answer it. */
#ifndef KINRENDER_EDITOR_SOURCE_POINTER_GESTURES_H
#define KINRENDER_EDITOR_SOURCE_POINTER_GESTURES_H

#include "editor/source/patch.h"

/* Writes `points`, each [time, x, y, z], as the marker's three curves, in place of any earlier
 * recording. The scene is made longer if it has a `duration` that is too short for them. */
void gesture_record_pointer(TextPatch *patch, int32_t unused, const json_t *request);

/* Makes the marker the target of an actor's `word`: chase or look_at. */
void gesture_follow_pointer(TextPatch *patch, int32_t actor, const json_t *request);

/* Makes the `joint` of that `actor` reach for it. The statement, if any, is that joint's. */
void gesture_reach_pointer(TextPatch *patch, int32_t joint, const json_t *request);

#endif
