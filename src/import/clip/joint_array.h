/* A .npy of joint positions, of the shape (frames, joints, 3), as a clip with position channels. */
#ifndef KINRENDER_IMPORT_CLIP_JOINT_ARRAY_H
#define KINRENDER_IMPORT_CLIP_JOINT_ARRAY_H

#include "import/clip/bvh.h"
#include "import/table/npy.h"

/* With no parents, the skeleton is known by its number of joints. A root's parent is -1 or itself.
 * The clip lives in the arena, and has no frame time yet. */
bool joint_array_to_bvh(Bvh *bvh, Arena *arena, const NpyArray *array, const char *name,
                        Place named_at, const int32_t *parents, size_t parent_count,
                        Diagnostics *diags);

#endif
