/* An actor as the scene describes it: where it is, where it goes, and how its legs move. Indices
 * and spans refer to the Scene's arrays; NONE stands for no index. Lengths in a Gait and in
 * Steering are in the actor's own frame, so they grow with its scale. */
#ifndef KINRENDER_SCENE_ACTOR_H
#define KINRENDER_SCENE_ACTOR_H

#include "base/array.h"
#include "import/clip/clip.h"
#include "lang/expr.h"

enum {
    NONE = -1
};

typedef enum {
    TARGET_NONE,
    TARGET_WORLD_POINT, /* at */
    TARGET_OWN_POINT,   /* at, in the frame of the actor that holds the target */
    TARGET_MARKER,      /* index */
    TARGET_ACTOR,       /* index */
    TARGET_JOINT,       /* index */
} TargetKind;

typedef struct {
    TargetKind kind;
    int32_t index;
    Value at[3];
} Target;

/* Two bones, from the grandparent of `end` down to it. Every leg of an actor hangs from the same
 * root joint, its body, and no leg's joints lie under another's hip. */
typedef struct {
    int32_t end;
    int32_t heel, toe; /* the sole: `end` or joints under it. Both are `end` by default */
    double phase;      /* the share of the cycle at which it lands, in [0, 1) */
    Vec3 bend;         /* where the middle joint points, in the actor's frame; 0 for as posed */
    bool has_push;
    Value push; /* in a march: not 0 while this leg carries the body along */
} Leg;

typedef enum {
    GAIT_NONE,
    GAIT_WALK,
    GAIT_SCUTTLE,
    GAIT_MARCH
} GaitKind;

/* A length or time that the scene leaves out is 0, and the solver takes it from the legs' size. */
typedef struct {
    GaitKind kind;
    double step_height;                 /* walk and scuttle */
    double stride_time, stride_speed;   /* walk: a stride takes this long at that speed */
    double stance;                      /* walk: the share of a stride spent on the ground */
    double heel_roll_deg, toe_roll_deg; /* walk */
    double lean;                        /* walk: the share of a climb's angle that it leans by */
    double hang_deg;                    /* walk: the toe's droop in the swing */
    double step_distance, step_time, ride_height; /* scuttle */
    Value strides; /* march: how many so far; the fraction is `cycle` */
} Gait;

typedef struct {
    int32_t tag;   /* a number for the name that it carries, or NONE */
    int32_t hunts; /* the tag that it hunts, or NONE */
    double notice; /* the probability of turning to each quarry as it appears */
    bool leads, catches, wanders;
    double scare_radius, flee_radius, apart_radius; /* 0 for none */
    double dash_distance, dash_time;                /* 0 for smooth travel */
} Steering;

typedef struct {
    const char *name, *kind;
    Place place;
    Span joints, shapes, legs, clocks;
    uint64_t stream; /* of random numbers */

    Value at[3];
    bool at_exact_height; /* else it stands on the ground, and at[1] is unused */
    Value heading_deg, speed;
    Value scale; /* above 0; constant for an actor with legs */
    double appear_s;
    Span path; /* of the scene's waypoints: none, or at least two */
    bool path_is_closed;
    Target chase, look_at;

    int32_t gaze_joint; /* what look_at turns, or NONE */
    double gaze_limit_deg;
    bool stays; /* it walks in place, on a level surface that high above its own origin */
    double stay_height;
    Gait gait;
    Steering steering;
    const Clip *clip; /* for mocap, else NULL */
} Actor;

#endif
