/* An actor's route as its footwork sees it: over its footing, and only from one landing to the next
 * take-off. Outside that stretch it seems to go on evenly, in the air, so that a gait needs to know
 * nothing of jumps. */
#ifndef KINRENDER_SIM_GAIT_ROUTE_VIEW_H
#define KINRENDER_SIM_GAIT_ROUTE_VIEW_H

#include "sim/rig/route_buffer.h"

typedef struct {
    const RouteBuffer *route_buffer;
    const Rig *rig;
    int32_t actor;
    int64_t first, last; /* the steps of that stretch; `last` is INT64_MAX with no jump in sight */
    const Spines *spines;
    const Limb *limb; /* the leg that sees it, or NULL for the body */
} RouteView;

/* The route as a leg sees it: one that hangs from a `trail` comes along it later than the body. */
static inline RouteView route_view_of_leg(const RouteView *route, int32_t leg) {
    RouteView view = *route;
    view.limb = route->rig->trails ? &route->rig->limbs[leg] : NULL;
    return view;
}

RootState route_view_at(const RouteView *route, int64_t step);

/* At a moment between two steps. */
RootState route_view_within(const RouteView *route, double step);

/* The moment, from `low` to `high`, at which the count of strides comes to that; or the nearer end.
 */
double route_view_find(const RouteView *route, int64_t low, int64_t high, double strides);

/* The mean acceleration on the map over `span` steps from that one. */
Vec2 route_view_acceleration(const RouteView *route, int64_t step, int64_t span, double timestep_s);

#endif
