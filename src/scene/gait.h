/* An actor's legs and how they move. Indices refer to the Scene's arrays. Lengths are in the
 * actor's own frame, so they grow with its scale. */
#ifndef KINRENDER_SCENE_GAIT_H
#define KINRENDER_SCENE_GAIT_H

#include "base/vec.h"
#include "lang/expr.h"

enum {
    MOST_LEG_LINKS = 12
};

static const double GRAVITY = 9.81; /* m/s^2 */

/* The `links` bones above `end`, from its hip down. Every leg of an actor hangs from the same
 * root joint, its body, and no leg's joints lie under another's hip. */
typedef struct {
    int32_t end, links;
    int32_t heel, toe; /* the sole: `end` or joints under it. Both are `end` by default */
    double phase;      /* the share of the cycle at which it lands, in [0, 1) */
    Vec3 bend;         /* where the middle joint points, in the actor's frame; 0 for as posed */
    double curl_deg;   /* how much further the joint above `end` bends in the swing */
    bool has_push;
    Value push; /* in a march: not 0 while this leg carries the body along */

    /* A robot's leg has other joints between these, and all below `body` move. */
    struct {
        int32_t body, hip, knee;
    } on_robot;
} Leg;

typedef enum {
    GAIT_NONE,
    GAIT_WALK,
    GAIT_SCUTTLE,
    GAIT_MARCH,
    LAST_GAIT = GAIT_MARCH
} GaitKind;

/* The manner of a walk, or of one of its runs. A number that the scene leaves out is NAN: the
 * solver takes it from the legs' size, or for a run from the walk. */
typedef struct {
    const char *name;
    double above;                     /* the speed from which a run is used */
    double stride_time, stride_speed; /* a stride takes this long at that speed */
    double stance;                    /* the share of a stride spent on the ground */
    double step_height;
    double heel_roll_deg, toe_roll_deg;
    double flat_from, flat_to; /* the shares of the stance between which the sole lies flat */
    double hang_deg;           /* the toe's droop in the swing */
    double kick; /* from 0 to 1: how far a swinging leg folds up behind, and not under the body */
    double lean; /* the share of a climb's angle that it leans by */
    const double *phases; /* one for each leg, or NULL */
} GaitStyle;

/* In seconds and metres of the world. */
typedef struct {
    double from_s, height;
} Jump;

typedef struct {
    GaitKind kind;
    GaitStyle style;       /* of a walk; a scuttle has only its name and step_height */
    const GaitStyle *runs; /* of a walk, slowest first */
    int32_t run_count;
    double step_distance, step_time, ride_height; /* scuttle; 0 where left out */
    Value strides;     /* march: how many so far; the fraction is `cycle` */
    const Jump *jumps; /* in order of time */
    int32_t jump_count;
} Gait;

/* How long a jump stays in the air over level ground. */
static inline double jump_flight_s(const Jump *jump) {
    return 2 * sqrt(2 * jump->height / GRAVITY);
}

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
