/* Forward kinematics: the local pose and the shapes taken into world space, through the machine.
 * The caller sets the evaluator's inputs first. Arrays of frames run beside the scene's joints. */
#ifndef KINRENDER_SIM_RIG_FORWARD_KINEMATICS_H
#define KINRENDER_SIM_RIG_FORWARD_KINEMATICS_H

#include "sim/rig/local_pose.h"
#include "sim/rig/pose.h"

typedef struct ForwardKinematics ForwardKinematics;

/* It lives in the arena. NULL when memory runs out. */
ForwardKinematics *fk_create(Arena *arena, const Scene *scene, Evaluator *values, LocalPose *local);

/* Poses a root joint and all under it, standing in a frame. The time drives clips and plays. */
void fk_pose(ForwardKinematics *fk, int32_t root, const Affine *frame, double time_s,
             Affine *joints);

/* Takes a placed leg from its gait as far as plays pose it, which at least one does. That ends its
 * contacts. */
void fk_release_leg(ForwardKinematics *fk, int32_t hip, int32_t end, double time_s, Pose *pose);

/* Poses each of an actor's trees in the actor's own frame. */
void fk_pose_roots(ForwardKinematics *fk, int32_t actor, double time_s, Pose *pose);

/* One joint in its actor's frame, at the cost of its ancestors alone. */
Affine fk_joint(ForwardKinematics *fk, int32_t joint, double time_s);

/* Places an actor's shapes and their points on the joints that the pose already holds. */
void fk_pose_shapes(ForwardKinematics *fk, int32_t actor, Pose *pose);

/* The next root after this one; past the actor's last joint when there is none. */
static inline int32_t fk_after(const Scene *scene, int32_t joint) {
    return joint + 1 + scene->joints.items[joint].descendant_count;
}

/* Turns a joint and all under it about itself, and puts it at `origin`. The branch of one child is
 * left alone, unless that is NONE, so a whole chain bends in linear time. */
void fk_swing(const Scene *scene, Affine *joints, int32_t joint, int32_t except_child,
              const Affine *rotation, Vec3 origin);

#endif
