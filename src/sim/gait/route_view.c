#include "sim/gait/route_view.h"

#include "sim/gait/footing.h"

static const RootState *stored(const RouteView *route, int64_t step) {
    const RootState *state = route_buffer_root_state(route->route_buffer, route->actor, step);
    route_buffer_prefetch(state);
    return state;
}

static RootState seen_at(const RouteView *route, int64_t step) {
    return route->limb != NULL
               ? spine_root_state(route->spines, route->limb->hip, step, stored(route, step))
               : *stored(route, step);
}

/* `steps` on from an end of the stretch, as it moved between that end and its neighbour. */
static RootState carried_on(const RouteView *route, int64_t end, int64_t neighbour, int64_t steps) {
    const RootState edge = seen_at(route, end);
    const RootState inner = seen_at(route, neighbour);
    RootState state = root_state_mix(&edge, &inner, -(double)steps);
    state.level = edge.level;
    state.speed = edge.speed;
    state.gait = edge.gait;
    state.gait.is_airborne = true;
    return footing_root_state(route->rig, &state);
}

RootState route_view_at(const RouteView *route, int64_t step) {
    if (step > route->last) {
        return carried_on(route, route->last, route->last - 1, step - route->last);
    }
    if (step < route->first && route->first > 0) {
        return carried_on(route, route->first, route->first + 1, route->first - step);
    }
    return route->limb != NULL ? seen_at(route, step)
                               : footing_root_state(route->rig, stored(route, step));
}

RootState route_view_within(const RouteView *route, double step) {
    const double whole = floor(step);
    const RootState before = route_view_at(route, (int64_t)whole);
    if (step == whole) {
        return before;
    }
    const RootState after = route_view_at(route, (int64_t)whole + 1);
    return root_state_mix(&before, &after, step - whole);
}

static double strides_at(const RouteView *route, int64_t step) {
    return step >= route->first && step <= route->last ? stored(route, step)->strides
                                                       : route_view_at(route, step).strides;
}

double route_view_find(const RouteView *route, int64_t low, int64_t high, double strides) {
    if (strides_at(route, high) < strides) {
        return (double)high;
    }
    while (high - low > 1) {
        const int64_t middle = low + (high - low) / 2;
        *(strides_at(route, middle) < strides ? &low : &high) = middle;
    }
    const double before = strides_at(route, low);
    const double gained = strides_at(route, high) - before;
    return (double)low + (gained > 0 ? clamp((strides - before) / gained, 0, 1) : 0);
}

static Vec2 moved_after(const RouteView *route, int64_t step) {
    return vec2_sub(route_view_at(route, step + 1).position, route_view_at(route, step).position);
}

Vec2 route_view_acceleration(const RouteView *route, int64_t step, int64_t span,
                             double timestep_s) {
    return vec2_scale(vec2_sub(moved_after(route, step + span), moved_after(route, step)),
                      1 / ((double)span * timestep_s * timestep_s));
}
