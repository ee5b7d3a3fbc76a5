/* A walker's footprints, chosen along the route ahead: where each foot lands, and when. */
#ifndef KINRENDER_SIM_GAIT_WALK_FOOT_PLAN_H
#define KINRENDER_SIM_GAIT_WALK_FOOT_PLAN_H

#include "sim/gait/body_pose.h"
#include "sim/gait/route_view.h"
#include "sim/gait/walk/footprint.h"
#include "sim/gait/walk/styles.h"

/* A leg's latest prints, in a ring. */
typedef struct {
    Footprint *prints;
    int64_t oldest, newest; /* their numbers */
    double hindness;        /* 1 for a hind leg or a biped's, which kicks, and 0 for a foreleg */
} LegPlan;

typedef struct {
    const Rig *rig;
    Styles styles;
    Footing footing;
    bool is_long;
    double timestep_s;
    int64_t sight;     /* the steps that it looks ahead */
    int64_t lean_span; /* the steps over which it measures acceleration */
    int64_t kept;      /* prints of each leg */
    LegPlan *legs;
} FootPlan;

int64_t foot_plan_foresight(const World *world, int32_t actor);

/* It lives in the world's arena. False when memory runs out. */
bool foot_plan_init(FootPlan *plan, World *world, int32_t actor);

/* Puts every foot where it would be at the route's first step. */
void foot_plan_plant(FootPlan *plan, const RouteView *route);

/* Then called for every step in turn, from that one. */
void foot_plan_step(FootPlan *plan, const RouteView *route, int64_t step);

/* The print that a foot is on or has last left at that count of strides, and the next. */
typedef struct {
    const Footprint *from, *to;
} PrintPair;

PrintPair foot_plan_prints(const FootPlan *plan, int32_t leg, double strides);

/* The slope ahead of a biped, fading to 0 as it comes to rest. */
double foot_plan_climb(const FootPlan *plan, const RootState *body);

/* The tangents of the angles by which a runner leans forwards and to the right, to balance its
 * acceleration over the next few steps. */
Vec2 foot_plan_lean(const FootPlan *plan, const RouteView *route, int64_t step,
                    const RootState *body);

#endif
