/* A smooth point that travels with an actor, with one of its joints, or with the whole action. */
#ifndef KINRENDER_SIM_CAMERA_TRACKER_H
#define KINRENDER_SIM_CAMERA_TRACKER_H

#include "sim/navigation/traffic.h"

typedef struct {
    int32_t actor;   /* NONE for the middle of the action */
    int32_t joint;   /* NONE for the ground under the actor */
    int32_t carrier; /* a joint that takes the actor away from its own origin, or NONE */
    Vec3 carrier_rest;
    double lag_s;
    int64_t lead;      /* the steps by which it looks ahead */
    Vec3 posed_offset; /* of the joint, from where its own transforms put it */
    bool has_started;
    Spring once[3], twice[3];
    Vec3 before, after; /* the point at the latest two steps */
} Tracker;

/* Whether an actor counts in the middle of the action: scenery does not. */
bool tracker_counts(const Scene *scene, int32_t actor);

/* For an actor or a joint, or with any other target for the middle of the action. */
Tracker tracker_create(World *world, const Target *target);

/* How many steps of the routes it must know ahead. */
int64_t tracker_foresight(const World *world);

/* Whether it would use a pose of that step. */
bool tracker_wants_pose(const Tracker *tracker, const World *world, int64_t step);

/* Called for every step in turn, from any first one. The pose is NULL unless some tracker wants it.
 */
void tracker_step(Tracker *tracker, World *world, const RouteBuffer *route_buffer, int64_t step,
                  const Pose *pose);

/* At a share of the way through the latest step. */
static inline Vec3 tracker_point(const Tracker *tracker, double share) {
    return vec3_mix(tracker->before, tracker->after, share);
}

#endif
