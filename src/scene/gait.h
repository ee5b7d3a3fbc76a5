/* An actor's legs and how they move. Indices refer to the Scene's arrays. Lengths are in the
 * actor's own frame, so they grow with its scale. */
#ifndef KINRENDER_SCENE_GAIT_H
#define KINRENDER_SCENE_GAIT_H

#include "base/vec.h"
#include "lang/expr.h"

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
    GAIT_MARCH,
    LAST_GAIT = GAIT_MARCH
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

/* Whether the scene poses the legs itself. They then set the actor's speed and count its strides.
 */
static inline bool gait_is_keyed(const Gait *gait) {
    switch (gait->kind) {
    case GAIT_MARCH:
        return true;
    case GAIT_NONE:
    case GAIT_WALK:
    case GAIT_SCUTTLE:
        break;
    }
    return false;
}

/* Whether a solver places the feet. */
static inline bool gait_plants_feet(const Gait *gait) {
    return gait->kind != GAIT_NONE && !gait_is_keyed(gait);
}

#endif
