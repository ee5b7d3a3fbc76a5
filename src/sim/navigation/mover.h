/* Turns what an actor wishes into its next bearing, within what its body can do. */
#ifndef KINRENDER_SIM_NAVIGATION_MOVER_H
#define KINRENDER_SIM_NAVIGATION_MOVER_H

#include "sim/gait/pacer.h"
#include "sim/navigation/route.h"
#include "sim/rig/spring.h"

typedef struct {
    bool is_steered; /* else it keeps to its path, or to its own heading */
    bool has_goal;
    Vec2 direction; /* a unit vector, or 0 for none */
    double speed;
    double heading; /* its own, in the middle of the step */
    Vec2 nudge;     /* a velocity, away from neighbours */
} DesiredVelocity;

typedef struct {
    int32_t actor;
    bool has_inertia; /* it eases into every change of speed and heading */
    double top_speed, top_turn, speed_lag_s;
    Spring speed, nudge_x, nudge_z;
    double turn_rate;
    double aim;  /* the heading last wished for */
    Vec2 anchor; /* the last value of `at` */
    Route path;
    bool backs; /* it goes along its path facing away */
    double along;
    Vec2 dash_velocity;
    double dash_left_s;
    Pacer pacer;
} Mover;

static inline bool actor_has_speed(const Actor *actor) {
    return !value_is_constant(actor->speed) || actor->speed.constant != 0;
}

static inline bool actor_is_steered(const Actor *actor) {
    const Steering *steering = &actor->steering;
    return actor->chase.kind != TARGET_NONE || steering->hunts != NONE || steering->wanders ||
           steering->flee_radius > 0 || steering->apart_radius > 0 || steering->dash_time > 0;
}

/* Sets the actor's first bearing. The evaluator stands at the time when it appears. False when
 * memory runs out. */
bool mover_init(Mover *mover, World *world, int32_t actor, RootState *start);

/* The evaluator stands at the end of the step, `time_s`. */
RootState mover_step(Mover *mover, World *world, const RootState *from,
                     const DesiredVelocity *desired, double time_s);

#endif
