/* The first stages of posing, over one array of local transforms that runs beside the scene's
 * joints: each play is sampled, and blended by its weight over the joints' own transforms or clip.
 * A joint that nothing blends is never taken apart, so it keeps its exact matrix.
 *
 * The caller sets the evaluator to the time, and inside the actor. */
#ifndef KINRENDER_SIM_RIG_LOCAL_POSE_H
#define KINRENDER_SIM_RIG_LOCAL_POSE_H

#include "base/arena.h"
#include "sim/rig/local_transform.h"
#include "sim/rig/transforms.h"

typedef struct LocalPose LocalPose;

/* It lives in the arena. NULL when memory runs out. */
LocalPose *local_pose_create(Arena *arena, const Scene *scene, Evaluator *values);

/* Takes the actor's present pose as its rest pose. Until then its plays are left out, so that it
 * can be measured as it is built. */
void local_pose_take_rest(LocalPose *local, int32_t actor);

/* Blends the plays for a joint, for those above it, and with `and_below` for those under it. What
 * was blended before is forgotten. */
void local_pose_blend(LocalPose *local, int32_t joint, bool and_below, double time_s);

/* How far the plays take a leg from its gait, from 0 to 1: their joint weight on the joints from
 * `top` down to `end`. */
double local_pose_release(const LocalPose *local, int32_t top, int32_t end, double time_s);

/* A leg as its gait has placed it, in world space. */
typedef struct {
    int32_t hip, end;
    const Affine *holder; /* the frame that the hip stands in */
    const Affine *joints;
} PlacedLeg;

/* As local_pose_blend for the hip and below, but starting from the placed leg. */
void local_pose_blend_over_leg(LocalPose *local, const PlacedLeg *leg, double time_s);

/* Sets a character's own among a pose's morph weights, from its plays. */
void local_pose_morphs(const LocalPose *local, int32_t index, double time_s, double *weights);

/* A joint's frame in its parent's, if nothing can ever change it; else NULL. */
const Affine *local_pose_fixed(const LocalPose *local, int32_t joint);

/* Multiplies the machine's frame by a joint's: as last blended, or else its own. */
void local_pose_apply(const LocalPose *local, int32_t joint, double time_s, Machine *machine);

#endif
