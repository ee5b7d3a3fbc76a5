/* Turns the velocity that an actor wants into its next root state, within what its body can do. */
#ifndef KINRENDER_SIM_NAVIGATION_MOVER_H
#define KINRENDER_SIM_NAVIGATION_MOVER_H

#include "sim/gait/pacer.h"
#include "sim/navigation/contact.h"
#include "sim/navigation/flight.h"
#include "sim/navigation/route_follower.h"

typedef struct {
    bool is_steered; /* else it keeps to its route, or to its own heading */
    bool has_goal;
    bool has_fixed_goal; /* it is after something that keeps still, at `goal` */
    Vec2 goal;
    bool is_directed; /* by a `go` or a `face`, which override its steering words */
    Vec2 direction;   /* a unit vector, or 0 for none */
    double speed;
    double heading;  /* its own, in the middle of the step */
    Vec2 nudge;      /* a velocity, away from neighbours */
    Vec2 sidestep;   /* a velocity that it turns to take, to pass them */
    double wariness; /* from 0 to 1: how far neighbours keep it from returning to its route */
} DesiredVelocity;

typedef struct {
    int32_t actor;
    Motor motor;
    Pacer pacer;
    SurfaceContact contact;
    Vec2 anchor; /* the last value of `at` */
    bool has_route;
    RouteFollower follower;
    Flight *flight; /* or NULL */
    Vec2 offset;    /* from its route, after stepping aside */
    double turned;  /* from its `heading`, by the clips that it has played */
    Spring nudge[2];
    Vec2 course; /* its velocity, were nobody in its way */
    Vec2 dash_velocity;
    double dash_left_s;
} Mover;

static inline bool actor_has_speed(const Actor *actor) {
    return !value_is_constant(actor->speed) || actor->speed.constant != 0;
}

static inline bool actor_has_goals(const Actor *actor) {
    const Steering *steering = &actor->steering;
    return actor->chase.kind != TARGET_NONE || steering->hunts != NONE || steering->wanders;
}

static inline bool actor_is_steered(const Actor *actor) {
    const Steering *steering = &actor->steering;
    return actor_has_goals(actor) || steering->flee_radius > 0 || steering->apart_radius > 0 ||
           steering->dash_time > 0 || actor->cues.count > 0 || actor->flight.count > 0;
}

/* Sets the actor's first root state. The evaluator stands at the time when it appears. False when
 * memory runs out. */
bool mover_init(Mover *mover, World *world, int32_t actor, RootState *start);

/* The evaluator stands at the end of the step, `time_s`. */
RootState mover_step(Mover *mover, World *world, const RootState *from,
                     const DesiredVelocity *desired, double time_s);

#endif
