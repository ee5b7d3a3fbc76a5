/* An actor's gait as the pose sees it: stepped along the route, and shown between two steps. */
#ifndef KINRENDER_SIM_GAIT_LOCOMOTION_H
#define KINRENDER_SIM_GAIT_LOCOMOTION_H

#include "sim/gait/gait_ops.h"
#include "sim/gait/leap.h"

typedef struct {
    int32_t actor;
    const GaitOps *ops;
    void *footwork;
    RouteView route;
    int64_t step;           /* the latest */
    int64_t scanned;        /* the last step that has been searched for a jump */
    int64_t sight;          /* how far ahead that search goes */
    Leap leap;              /* the latest jump's */
    BodyPose before, after; /* at the latest two steps */
    double strides_before, strides_after;
} Locomotion;

/* A moment within the latest step. */
typedef struct {
    const RootState *root_state;
    double share; /* of the way from the step before */
    double time_s;
} GaitMoment;

/* How many steps of its route the actor's gait must know beyond the present one. */
int64_t locomotion_foresight(const World *world, int32_t actor);

/* For any actor. It lives in the world's arena. False when memory runs out. */
bool locomotion_init(Locomotion *locomotion, World *world, const RouteBuffer *route_buffer,
                     int32_t actor);

/* Called for every step in turn, from 0, for an actor with legs. */
void locomotion_step(Locomotion *locomotion, World *world, int64_t step);

/* The whole and part strides made, a share of the way through the latest step. */
double locomotion_strides(const Locomotion *locomotion, double share);

/* An actor with legs is posed in three moves. The pose holds its frame already. First this gives
 * the frame to stand its body joint in; then the caller poses the body's tree there; */
Affine locomotion_body_frame(const Locomotion *locomotion, const World *world,
                             const GaitMoment *moment, const Pose *pose);

/* and then this bends the legs and flags their contacts. It may move the body's tree and the
 * actor's frame, so any other root is posed afterwards. */
void locomotion_place_legs(const Locomotion *locomotion, World *world, const GaitMoment *moment,
                           Pose *pose);

#endif
