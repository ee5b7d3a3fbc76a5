/* A motion capture clip, read from a BVH file or an array of joint positions, with a solid figure
 * fitted to its skeleton. */
#ifndef KINRENDER_IMPORT_CLIP_CLIP_H
#define KINRENDER_IMPORT_CLIP_CLIP_H

#include "base/arena.h"
#include "base/diag.h"
#include "base/quat.h"
#include "import/clip/clip_shape.h"

typedef enum {
    CLIP_UP_DETECT,
    CLIP_UP_Y,
    CLIP_UP_Z
} ClipUp;
typedef enum {
    CLIP_OFFSETS_DETECT,
    CLIP_OFFSETS_REPLACE,
    CLIP_OFFSETS_ADD
} ClipOffsets;

typedef struct Clip Clip;

typedef struct {
    double units; /* metres in one unit of the file; 0 fits the figure to a natural size */
    ClipUp up;
    ClipOffsets offsets;
    bool loops;
    const Clip
        *fitted_like;  /* or NULL. Its units are taken, unless they are plainly not this file's */
    bool stands_alike; /* and with them its turn, origin and floor */
    double fps;        /* 0 for the file's own; an array has 20 */
    const int32_t *parents; /* of an array's joints, for a skeleton that is not known */
    size_t parent_count;
} ClipOptions;

typedef struct {
    const char *name; /* unique in the clip */
    int32_t parent;   /* -1 for a root */
    TurnOrder order;  /* of its rotation channels */
} ClipJoint;

typedef struct ClipMotion ClipMotion;

struct Clip {
    const ClipJoint *joints; /* depth first */
    size_t joint_count;
    /* the joint that tells where the figure is: the hips, since a root may stay still */
    int32_t hub;
    const ClipShape *shapes;
    size_t shape_count;
    Color color; /* unless the actor has its own */
    bool is_animal;
    size_t frame_count; /* at least 1 */
    double frame_time_s;
    const ClipMotion *motion;
    bool shares_fit; /* with the clip that it was to be fitted like */
};

/* By its extension: a BVH, or an array of joint positions. */
bool is_clip_path(const char *path);

/* The clip lives in the arena, and keeps no pointer to the source. NULL after an error. */
const Clip *clip_parse(Arena *arena, const Source *source, ClipOptions options, Diagnostics *diags);

/* The same for the bytes of a .npy file. */
const Clip *clip_parse_array(Arena *arena, const char *name, const Buffer *bytes, Place named_at,
                             ClipOptions options, Diagnostics *diags);

/* A joint's rigid frame in its parent's, in metres; a root's is in the actor's frame. */
Affine clip_joint_at(const Clip *clip, size_t joint, double time_s);

#endif
