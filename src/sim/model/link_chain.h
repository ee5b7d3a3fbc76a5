/* Inverse kinematics for a robot's links, which turn or slide only along their joints' axes and
 * within their limits. It starts from the pose as it stands and keeps no state, so a frame does not
 * depend on those before it. */
#ifndef KINRENDER_SIM_MODEL_LINK_CHAIN_H
#define KINRENDER_SIM_MODEL_LINK_CHAIN_H

#include "import/robot/robot.h"
#include "scene/scene.h"

typedef struct {
    int32_t top, end; /* scene joints. Those below `top`, down to `end`, may move: 32 at most */
    Vec3 target;
    const Affine *axes; /* what the end's should be, as far as the target allows; or NULL */
    int32_t knee;       /* a link that starts with a bend, so that it cannot lock; or NONE */
    Vec3 bend;          /* where it should stick out, if its limits allow either way */
    double weight;      /* the share of the way that each joint goes */
} LinkGoal;

/* Moves the links and all under them, and returns by how far the end misses the target. */
double link_chain_reach(const Scene *scene, const LinkGoal *goal, Affine *joints_world);

/* Whether it is a robot's link, or is attached right to one. */
bool link_chain_moves(const Scene *scene, int32_t joint);

/* What a limb of that many bones hangs from. For 0 it is the nearest link above the end that
 * carries another limb too, or else the root. */
int32_t link_chain_base(const Scene *scene, int32_t end, int32_t bones);

/* The joint that moves that scene joint, if it is a robot's link and not fixed; else NULL. */
const RobotJoint *link_moving_joint(const Scene *scene, int32_t joint);

#endif
