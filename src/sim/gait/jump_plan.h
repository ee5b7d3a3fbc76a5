/* The route's half of an actor's jumps: when it leaves and lands, and how it crouches before and
 * after. It fills in the jump's part of each RootState. */
#ifndef KINRENDER_SIM_GAIT_JUMP_PLAN_H
#define KINRENDER_SIM_GAIT_JUMP_PLAN_H

#include "sim/gait/gait_ops.h"

/* Its steps count from time 0. */
typedef struct {
    int32_t actor;
    int32_t next;             /* the first of its jumps that has not left yet */
    int64_t takeoff, landing; /* of the latest that has; both far in the past before that */
    double launch_speed, impact_speed;
    double tiptoe_rise; /* how far its ankles rise when it stands on its toes */
} JumpPlan;

/* Radians by which a foot tips onto its toe at a `tiptoe` of 1. */
static const double TIPTOE_TILT = 0.6;

/* Crouches it at the start, if its first jump is that near. */
JumpPlan jump_plan_start(const World *world, int32_t actor, RootState *start);

/* The most steps that any of the actor's jumps stays in the air; 0 with none. */
int64_t jump_plan_longest_flight(const World *world, int32_t actor);

JumpCountdown jump_plan_step(JumpPlan *plan, World *world, const RouteStep *step);

#endif
