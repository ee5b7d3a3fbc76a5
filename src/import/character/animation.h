/* Samples a character's animations, as glTF defines it. Before its first key and after its last, a
 * track holds that key. */
#ifndef KINRENDER_IMPORT_CHARACTER_ANIMATION_H
#define KINRENDER_IMPORT_CHARACTER_ANIMATION_H

#include "import/character/character.h"

/* The node in its parent's frame. False, with `parts` untouched, if the animation leaves it alone.
 */
bool animation_sample_node(const Character *character, const Animation *animation, int32_t node,
                           double time_s, FrameParts *parts);

/* Moves each of the character's morph weights that the animation drives by that share of the way to
 * its value then. */
void animation_blend_morphs(const Character *character, const Animation *animation, double time_s,
                            double share, double *morph_weights);

#endif
