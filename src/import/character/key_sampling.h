/* Samples a character's animations, as glTF defines it. Before its first key and after its last, a
 * track holds that key. */
#ifndef KINRENDER_IMPORT_CHARACTER_KEY_SAMPLING_H
#define KINRENDER_IMPORT_CHARACTER_KEY_SAMPLING_H

#include "import/character/character.h"

/* The node in its parent's frame. What has no track stays as at rest. */
FrameParts keys_sample_node(const KeyAnimation *animation, int32_t node, double time_s);

/* The weights are those of all the character's morph targets. The second moves each one that the
 * animation drives by that share of the way to its value then. */
void keys_rest_morphs(const Character *character, double *morph_weights);
void keys_blend_morphs(const KeyAnimation *animation, double time_s, double share,
                       double *morph_weights);

#endif
