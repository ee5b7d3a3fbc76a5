#include "sim/navigation/detour.h"

#include <string.h>

static const double CHECK_S = 0.25;

/* Searching in vain is slow, so it is not tried as often. */
static const double RETRY_S = 1.5;

/* A way serves until its goal has moved by this share of the distance to it. */
static const double GOAL_DRIFT = 0.2;

/* It heads for the point this far on along its way, which is about as late as its heading turns. */
static const double LEAD_S = 0.4;

/* One that has strayed rejoins its way this many times as far on, so that it does not weave. */
static const double REJOINING = 6;

static void find_way(Detour *detour, Pathfinder *pathfinder, World *world, const Mover *mover,
                     const RootState *state, NavGoal destination) {
    NavGrid *grid = pathfinder_grid(pathfinder, &world->surface, mover->contact.clearance);
    detour->goal = map_point(destination.point);
    if (grid == NULL || !pathfinder_find(pathfinder, grid,
                                         map_lifted(state->position, state->level), destination)) {
        world->is_out_of_memory = true;
        *detour = (Detour){.corners = {state->position, state->position}, .count = 2};
        return;
    }
    const size_t count = pathfinder->corners.count;
    detour->is_whole = count <= DETOUR_CORNERS;
    detour->count = detour->is_whole ? (int)count : DETOUR_CORNERS;
    for (int i = 0; i < detour->count; i++) {
        detour->corners[i] = map_point(pathfinder->corners.items[i]);
    }
    detour->length = 0;
    for (size_t i = 1; i < count; i++) {
        detour->length +=
            vec3_distance(pathfinder->corners.items[i - 1], pathfinder->corners.items[i]);
    }
    detour->shortfall =
        vec2_distance(map_point(pathfinder->corners.items[count - 1]), detour->goal);
}

/* How far along the present leg a point is. */
static double progress_of(const Detour *detour, Vec2 point) {
    const Vec2 leg = vec2_sub(detour->corners[1], detour->corners[0]);
    const Vec2 way = vec2_unit_or(leg, (Vec2){0, 0});
    return clamp(vec2_dot(vec2_sub(point, detour->corners[0]), way), 0, vec2_length(leg));
}

static Vec2 point_along(const Detour *detour, double along) {
    for (int i = 1; i < detour->count; i++) {
        const double length = vec2_distance(detour->corners[i - 1], detour->corners[i]);
        if (along < length) {
            return vec2_mix(detour->corners[i - 1], detour->corners[i], along / length);
        }
        along -= length;
    }
    return detour->corners[detour->count - 1];
}

/* A corner is passed on crossing the line that halves it. */
static void pass_corners(Detour *detour, Vec2 here, double lead) {
    while (detour->count > 2) {
        const Vec2 *corners = detour->corners;
        const Vec2 in = vec2_unit_or(vec2_sub(corners[1], corners[0]), (Vec2){0, 0});
        const Vec2 out = vec2_unit_or(vec2_sub(corners[2], corners[1]), (Vec2){0, 0});
        const Vec2 beyond = vec2_sub(here, corners[1]);
        const bool is_near = vec2_length(beyond) < lead || vec2_dot(beyond, in) >= 0;
        if (!is_near || (vec2_dot(beyond, vec2_add(in, out)) < 0 && vec2_dot(beyond, in) < 0)) {
            return;
        }
        detour->count--;
        memmove(detour->corners, corners + 1, (size_t)detour->count * sizeof *corners);
    }
}

static bool is_stale(const Detour *detour, const World *world, const Mover *mover,
                     const RootState *state, Vec2 goal, double time_s) {
    const Clearance *clearance = &mover->contact.clearance;
    const Vec2 here = state->position;
    if (detour->shortfall > clearance->easy_radius && time_s < detour->found_s + RETRY_S) {
        return false;
    }
    const double along = progress_of(detour, here);
    const Vec2 on_way = point_along(detour, along + clearance->radius);
    const double drift = detour->count == 2 ? 0 : GOAL_DRIFT * vec2_distance(here, goal);
    return (!detour->is_whole && detour->count <= 3) ||
           vec2_distance(goal, detour->goal) > greater(drift, clearance->radius / 2) ||
           !contact_way_is_clear(&mover->contact, world, state, vec2_sub(on_way, here));
}

/* A corner of angle a that may be missed by m is taken on a radius of m / (1 / cos(a / 2) - 1). */
static void look_along(const Detour *detour, const Mover *mover, double along, double braking,
                       Guidance *guidance) {
    const Clearance *clearance = &mover->contact.clearance;
    const double miss = clearance->easy_radius - clearance->radius;
    const Vec2 *corners = detour->corners;
    guidance->distance = -along;
    for (int i = 1; i < detour->count; i++) {
        const Vec2 leg = vec2_sub(corners[i], corners[i - 1]);
        guidance->distance += vec2_length(leg);
        if (i + 1 < detour->count && i <= 3) {
            const Vec2 in = vec2_unit_or(leg, (Vec2){0, 0});
            const Vec2 out = vec2_unit_or(vec2_sub(corners[i + 1], corners[i]), in);
            const double cosine = lesser(vec2_length(vec2_add(in, out)) / 2, 1 - 1e-9);
            const double radius = greater(miss * cosine / (1 - cosine), clearance->easy_radius);
            const double speed = motor_cornering_speed(&mover->motor, radius);
            const double room = greater(guidance->distance - radius * sqrt(1 - cosine * cosine), 0);
            guidance->top_speed =
                lesser(guidance->top_speed, sqrt(speed * speed + 2 * braking * room));
        }
    }
}

Guidance detour_guide(Detour *detour, Pathfinder *pathfinder, World *world, const Mover *mover,
                      const RootState *state, NavGoal destination, double speed, double time_s) {
    const Clearance *clearance = &mover->contact.clearance;
    const Vec2 here = state->position;
    if (detour->count == 0 || time_s >= detour->next_check_s) {
        if (detour->count == 0 ||
            is_stale(detour, world, mover, state, map_point(destination.point), time_s)) {
            find_way(detour, pathfinder, world, mover, state, destination);
            detour->found_s = time_s;
        }
        detour->next_check_s = time_s + CHECK_S;
    }
    const double lead = greater(LEAD_S * fabs(state->speed), clearance->radius);
    pass_corners(detour, here, lead);
    const double along = progress_of(detour, here);
    const double strayed = vec2_distance(here, point_along(detour, along));
    const double to_corner = vec2_distance(detour->corners[0], detour->corners[1]) - along;
    const double ahead = greater(lead, lesser(lead + REJOINING * strayed, to_corner));
    const Vec2 towards = vec2_sub(point_along(detour, along + ahead), here);
    Guidance guidance = {.is_direct = detour->count == 2 && detour->is_whole &&
                                      detour->shortfall == 0 && strayed < clearance->radius,
                         .direction = vec2_unit_or(towards, (Vec2){0, 0}),
                         .top_speed = INFINITY,
                         .shortfall = detour->shortfall};
    look_along(detour, mover, along, motor_braking(speed, world->rigs[mover->actor].scale) / 2,
               &guidance);
    guidance.distance =
        detour->is_whole ? greater(guidance.distance, vec2_length(towards)) : INFINITY;
    return guidance;
}
