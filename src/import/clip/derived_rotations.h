/* Rotations for a skeleton that gives only where its joints are, as pose estimators and motion
 * models do. The flesh of a figure is fixed to its joints, and so needs them to turn with their
 * bones. */
#ifndef KINRENDER_IMPORT_CLIP_DERIVED_ROTATIONS_H
#define KINRENDER_IMPORT_CLIP_DERIVED_ROTATIONS_H

#include "import/clip/bvh.h"

/* Where no joint but a root ever turns while bones do swing, gives every joint position and
 * rotation channels, in the arena, that keep it in its place. False when memory runs out. */
bool bvh_derive_rotations(Bvh *bvh, Arena *arena);

#endif
