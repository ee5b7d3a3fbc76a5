/* The solvers that work on a finished pose and remember nothing: ik, aim and look_at. */
#ifndef KINRENDER_SIM_RIG_CONSTRAINTS_H
#define KINRENDER_SIM_RIG_CONSTRAINTS_H

#include "sim/rig/world.h"

/* Working space for the longest chain of a scene. */
typedef struct {
    int32_t *joints;
    Vec3 *points;
    double *lengths;
} ChainWorkspace;

/* It lives in the world's arena. False when memory runs out. */
bool constraints_init(ChainWorkspace *chain, World *world);

/* The actor that a target is, or is a joint of; NONE for any other target. */
int32_t constraints_owner(const Scene *scene, const Target *target);

/* Where a target that this actor holds is in the pose; false when there is none, or it is absent.
 * For all three, the evaluator stands at the pose's time and inside the actor. */
bool constraints_locate(World *world, const Pose *pose, int32_t actor, const Target *target,
                        Vec3 *found);

void constraints_solve(ChainWorkspace *chain, World *world, const Solver *solver, Pose *pose);
void constraints_gaze(World *world, int32_t index, Pose *pose);

#endif
