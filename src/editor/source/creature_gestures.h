/* The gestures that build a creature. What they write is plain scene text, sized for a body about
 * half a metre long. */
#ifndef KINRENDER_EDITOR_SOURCE_CREATURE_GESTURES_H
#define KINRENDER_EDITOR_SOURCE_CREATURE_GESTURES_H

#include "editor/source/patch.h"

/* Defines and places a bare body, or a copy of the built-in that `from` names. */
void gesture_new_creature(TextPatch *patch, int32_t unused, const json_t *request);

/* Writes out the definition of a built-in actor's kind, which then hides the built-in one. */
void gesture_copy_builtin(TextPatch *patch, int32_t actor, const json_t *request);

/* Adds a `part` to the joint at or around the statement: a joint, head, limb or shape. */
void gesture_add_part(TextPatch *patch, int32_t statement, const json_t *request);

#endif
