/* Where actors get to, for tests of routes. */
#ifndef KINRENDER_TESTS_SUPPORT_TRACK_H
#define KINRENDER_TESTS_SUPPORT_TRACK_H

#include "sim/rig/root_state.h"
#include "support/take.h"

static inline const Affine *frame_of(const Take *take, const char *actor) {
    return &take->pose->actors[scene_find_actor(take->scene, actor)];
}

static inline Vec2 place_of(const Take *take, const char *actor) {
    return map_point(frame_of(take, actor)->origin);
}

static inline double distance_from(const Take *take, const char *actor, double x, double z) {
    return vec2_distance(place_of(take, actor), (Vec2){x, z});
}

#endif
