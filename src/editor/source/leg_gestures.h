/* The gestures that give a creature legs and a gait. */
#ifndef KINRENDER_EDITOR_SOURCE_LEG_GESTURES_H
#define KINRENDER_EDITOR_SOURCE_LEG_GESTURES_H

#include "editor/source/patch.h"

/* Adds a mirrored pair to the body of the statement's creature. They reach the ground from the
 * body's written height, or from `height` where that is an expression. */
void gesture_add_legs(TextPatch *patch, int32_t statement, const json_t *request);

/* Makes `gait` that of the statement's creature, with a speed to suit where it has none, or
 * where it starts or stops running. */
void gesture_gait(TextPatch *patch, int32_t statement, const json_t *request);

/* The word of the gait that a creature shows at its written speed, or "". */
const char *gait_chosen(const Outline *outline, int32_t creature);

#endif
