/* What the user does with the mouse, as edits of the text. A request names its `gesture`, and most
 * name a statement by the place `at` which it starts. */
#ifndef KINRENDER_EDITOR_SOURCE_GESTURES_H
#define KINRENDER_EDITOR_SOURCE_GESTURES_H

#include "editor/source/outline.h"

#include <jansson.h>

/* The reply is that of patch_finish. */
json_t *gesture_answer(Outline *outline, const json_t *request);

#endif
