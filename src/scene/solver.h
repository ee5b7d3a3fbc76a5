/* What bends or moves a posed actor: solvers, gazes, holds and trails. Indices refer to the Scene's
 * arrays. */
#ifndef KINRENDER_SCENE_SOLVER_H
#define KINRENDER_SCENE_SOLVER_H

#include "scene/actor.h"
#include "scene/timing.h"

typedef enum {
    SOLVER_TWO_LINK,
    SOLVER_FABRIK,
    SOLVER_AIM,
    SOLVER_SPRING
} SolverKind;

typedef struct {
    SolverKind kind;
    Place place;
    int32_t actor; /* whose frame and inputs its values use */
    int32_t joint;
    int32_t links; /* bones above the joint: 2 for two-link IK, 0 for aim */
    Target target, pole;
    double limit_deg;
    double frequency_hz, damping; /* of a spring */
    Timing timing;
} Solver;

/* A `look_at`. */
typedef struct {
    Target target;
    Timing timing;
} Gaze;

/* No two holds of one actor overlap, and none begins before both its actors appear. */
typedef struct {
    Place place;
    int32_t holder, joint, held;
    double from_s, to_s; /* the second may be infinite */
} Hold;

/* A `trail`: the joints from a root, its body, down to `end`. No two share a body. */
typedef struct {
    Place place;
    int32_t body, end;
} Spine;

#endif
