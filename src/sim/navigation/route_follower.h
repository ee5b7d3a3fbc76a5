/* Carries a body along a route, at the speed that its corners and its end allow. It is a plain
 * value that borrows its route's pieces. */
#ifndef KINRENDER_SIM_NAVIGATION_ROUTE_FOLLOWER_H
#define KINRENDER_SIM_NAVIGATION_ROUTE_FOLLOWER_H

#include "sim/navigation/motor.h"
#include "sim/navigation/route.h"

typedef struct {
    Route route;
    double along;
    bool backs;    /* it faces away from where it goes */
    bool is_eased; /* it speeds up, brakes and turns gradually */
} RouteFollower;

/* The radius with which a body of that scale rounds corners at that speed. */
double route_follower_radius(const Motor *motor, double speed, double scale);

/* At the start of a route, whose speeds it plans. */
RouteFollower route_follower_start(Route route, const Motor *motor, double speed, double scale,
                                   bool is_eased);

/* Steps the position, speed and heading. The body also faces into a sideways velocity, which the
 * caller adds. Returns its velocity along the route. */
Vec2 route_follower_step(RouteFollower *follower, Motor *motor, double wanted_speed, Vec2 sideways,
                         RootState *state);

static inline bool route_follower_has_arrived(const RouteFollower *follower) {
    return route_left(&follower->route, follower->along) <= 0;
}

/* The steady wanted speed that reaches the end in that time from this state. If even the top speed
 * is late, it is that; `taken_s` is then more than the time, or infinite. */
double route_follower_speed_for(const RouteFollower *follower, const Motor *motor,
                                const RootState *state, double time_s, double *taken_s);

#endif
