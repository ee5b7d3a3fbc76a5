/* Places and directions on the map. A map point holds the world's x and z, and a heading is a
 * rotation about +y in radians, so 0 faces +x and a quarter turn faces -z. */
#ifndef KINRENDER_SIM_RIG_ROOT_STATE_H
#define KINRENDER_SIM_RIG_ROOT_STATE_H

#include "base/affine.h"
#include "base/elementary.h"

/* What an actor's gait is doing at one moment. */
typedef struct {
    double run_index;    /* 0 in a walk, n in its nth run, and between them during a change */
    double stance;       /* the share of a stride that a foot is down */
    double stride_s;     /* the time that a stride takes */
    double jumping;      /* from -1 in a deep crouch to 1 at the top of a jump */
    double crouch;       /* how far a jump lowers the body towards its feet */
    double tiptoe;       /* from 0 to 1, as it leaves or lands on its toes */
    double clearance;    /* how far a jump has raised it since it left the ground */
    double launch_speed; /* upwards, of the jump that it is in the air with */
    bool is_airborne;    /* in a jump; a run's flight does not count */
} GaitState;

static inline double gait_running(const GaitState *gait) {
    return lesser(gait->run_index, 1);
}

static inline GaitState gait_state_mix(const GaitState *from, const GaitState *to, double share) {
    return (GaitState){.run_index = mix(from->run_index, to->run_index, share),
                       .stance = mix(from->stance, to->stance, share),
                       .stride_s = mix(from->stride_s, to->stride_s, share),
                       .jumping = mix(from->jumping, to->jumping, share),
                       .crouch = mix(from->crouch, to->crouch, share),
                       .tiptoe = mix(from->tiptoe, to->tiptoe, share),
                       .clearance = mix(from->clearance, to->clearance, share),
                       .launch_speed = greater(from->launch_speed, to->launch_speed),
                       .is_airborne =
                           (from->is_airborne && share < 1) || (to->is_airborne && share > 0)};
}

/* An actor's progress at one moment. */
typedef struct {
    Vec2 position;
    double level;       /* the height of the surface under it, with no smoothing */
    double height;      /* of its own frame, where that is not simply the ground's */
    double pitch, bank; /* radians, of a flier: nose up, and right side down */
    double heading;     /* continuous: it is never wrapped */
    double speed;       /* negative when it goes backwards */
    double travel;      /* the integral of the speed */
    double strides;     /* the whole and part strides that its gait has made */
    GaitState gait;
} RootState;

static inline Vec2 map_point(Vec3 point_world) {
    return (Vec2){point_world.x, point_world.z};
}
static inline Vec3 map_lifted(Vec2 point, double height) {
    return (Vec3){point.x, height, point.y};
}

static inline Vec2 heading_direction(double heading) {
    const SinCos angle = exact_sincos(heading);
    return (Vec2){angle.cos, -angle.sin};
}

static inline double heading_of(Vec2 direction) {
    return exact_atan2(-direction.y, direction.x);
}

/* The same turn, the short way round. */
static inline double heading_wrapped(double turn) {
    return turn - 2 * PI * floor(turn / (2 * PI) + 0.5);
}

/* An offset of (forward, right) for one who faces `ahead`, as an offset on the map. */
static inline Vec2 map_turned(Vec2 ahead, Vec2 offset) {
    return (Vec2){ahead.x * offset.x - ahead.y * offset.y, ahead.y * offset.x + ahead.x * offset.y};
}

static inline Affine heading_frame(Vec3 origin, double heading, double scale) {
    const Vec2 ahead = vec2_scale(heading_direction(heading), scale);
    return (Affine){{ahead.x, 0, ahead.y}, {0, scale, 0}, {-ahead.y, 0, ahead.x}, origin};
}

static inline RootState root_state_mix(const RootState *from, const RootState *to, double share) {
    return (RootState){.position = vec2_mix(from->position, to->position, share),
                       .level = mix(from->level, to->level, share),
                       .height = mix(from->height, to->height, share),
                       .pitch = mix(from->pitch, to->pitch, share),
                       .bank = mix(from->bank, to->bank, share),
                       .heading = mix(from->heading, to->heading, share),
                       .speed = mix(from->speed, to->speed, share),
                       .travel = mix(from->travel, to->travel, share),
                       .strides = mix(from->strides, to->strides, share),
                       .gait = gait_state_mix(&from->gait, &to->gait, share)};
}

#endif
