#include "sim/navigation/journey.h"

#include <stdlib.h>

enum {
    CUT_TRIES = 5
};

/* How far it may miss a point of its `go` as it rounds the corner there. */
static const double WIDEST_MISS_M = 0.2;

/* One that is already moving carries on for this long before its new way turns. */
static const double CARRY_ON_S = 0.6;

/* The speed is worked out again each time that half of the time left has gone, down to this. */
static const double LAST_REVIEW_S = 0.8;

static const double HARMLESS_DELAY_S = 0.05;

/* A rounded corner may cost this much more than open ground, so it stays out of tight places. */
static const double DEAREST_CUT = 2.2;

typedef struct {
    ARRAY(Vec2) points;
    ARRAY(double) levels;
    ARRAY(double) longest_cuts;
    double length;
} JourneyDraft;

static const char *name_of(const Traveller *traveller) {
    return traveller->world->scene->actors.items[traveller->mover->actor].name;
}

static Diagnostics *warnings_of(const Traveller *traveller) {
    return traveller->time_s <= traveller->world->end_s ? traveller->world->warnings : NULL;
}

void journey_warn(const Traveller *traveller, const Cue *cue, const char *does, const char *hint) {
    Diagnostics *warnings = warnings_of(traveller);
    if (warnings != NULL) {
        diag_warning(warnings, cue->place, "'%s' %s", name_of(traveller), does);
        diag_hint(warnings, "%s", hint);
    }
}

static Vec3 point_of(const JourneyDraft *way, size_t index) {
    return map_lifted(way->points.items[index], way->levels.items[index]);
}

static bool add_point(JourneyDraft *way, Vec3 point, double widest_miss) {
    if (way->points.count > 0) {
        const double step =
            vec2_distance(way->points.items[way->points.count - 1], map_point(point));
        if (step <= ROUTE_SAME_POINT_M) {
            return true;
        }
        way->length += step;
    }
    return ARRAY_PUSH(&way->points, map_point(point)) && ARRAY_PUSH(&way->levels, point.y) &&
           ARRAY_PUSH(&way->longest_cuts, widest_miss);
}

static bool add_start(JourneyDraft *way, const Traveller *traveller) {
    const Mover *mover = traveller->mover;
    const RootState *state = traveller->state;
    const Vec2 move = vec2_scale(mover->course, CARRY_ON_S);
    const bool carries_on = contact_way_is_clear(&mover->contact, traveller->world, state, move);
    const Vec3 start = map_lifted(state->position, state->level);
    const Vec2 soon = vec2_add(state->position, move);
    const double level = surface_height_reached(&traveller->world->surface, start, soon,
                                                mover->contact.clearance.step_up);
    return add_point(way, start, INFINITY) &&
           (!carries_on || add_point(way, map_lifted(soon, level), INFINITY));
}

static void warn_of_no_way(const Traveller *traveller, const Cue *cue, Vec2 goal,
                           double shortfall) {
    Diagnostics *warnings = warnings_of(traveller);
    if (warnings != NULL) {
        diag_warning(warnings, cue->place, "'%s' finds no way to %g %g, and stops %.2g m from it",
                     name_of(traveller), goal.x, goal.y, shortfall);
        diag_hint(warnings, "it needs a gap %.2g m wide, with steps no higher than %.2g m",
                  3 * traveller->mover->contact.clearance.radius,
                  traveller->mover->contact.clearance.step_up);
    }
}

static bool add_legs(JourneyDraft *way, Journey *journey, const Traveller *traveller,
                     NavGrid *grid) {
    const World *world = traveller->world;
    const Span points = journey->cue->points;
    const double widest_miss = WIDEST_MISS_M * world->rigs[traveller->mover->actor].scale;
    Pathfinder *pathfinder = traveller->pathfinder;
    for (int32_t i = 0; i < points.count && !journey->stops_short; i++) {
        const Vec2 goal = world->scene->waypoints.items[points.first + i];
        Vec3 end = map_lifted(goal, 0);
        if (grid != NULL) {
            if (!pathfinder_find(pathfinder, grid, point_of(way, way->points.count - 1),
                                 (NavGoal){end, true})) {
                return false;
            }
            for (size_t corner = 1; corner + 1 < pathfinder->corners.count; corner++) {
                if (!add_point(way, pathfinder->corners.items[corner], INFINITY)) {
                    return false;
                }
            }
            end = pathfinder->corners.items[pathfinder->corners.count - 1];
            const double shortfall = vec2_distance(map_point(end), goal);
            journey->stops_short = shortfall > grid->clearance.easy_radius;
            if (journey->stops_short) {
                warn_of_no_way(traveller, journey->cue, goal, shortfall);
            }
        }
        if (!add_point(way, end, widest_miss)) {
            return false;
        }
    }
    return true;
}

/* The arc lies between the corner and its chord, and the curve through its middle is tested. */
static bool cut_is_clear(NavGrid *grid, Vec3 corner, Vec2 back, Vec2 on, double cut) {
    const Vec2 first = vec2_add_scaled(map_point(corner), back, cut);
    const Vec2 last = vec2_add_scaled(map_point(corner), on, cut);
    const Vec2 middle = vec2_mix(map_point(corner), vec2_mix(first, last, 0.5), 0.6);
    double level;
    double ignored;
    if (!isfinite(nav_grid_line(grid, corner, middle, &level))) {
        return false;
    }
    const double cost = nav_grid_line(grid, map_lifted(middle, level), first, &ignored) +
                        nav_grid_line(grid, map_lifted(middle, level), last, &ignored);
    return cost <= DEAREST_CUT * (vec2_distance(middle, first) + vec2_distance(middle, last));
}

/* Turns each corner's widest miss into its longest cut: an arc misses by cut * tan(turn / 4). */
static void limit_cuts(JourneyDraft *way, NavGrid *grid, double radius) {
    const Vec2 *points = way->points.items;
    for (size_t i = 1; i + 1 < way->points.count; i++) {
        const Vec2 back = vec2_sub(points[i - 1], points[i]);
        const Vec2 on = vec2_sub(points[i + 1], points[i]);
        const double turn = exact_atan2(fabs(vec2_cross(back, on)), -vec2_dot(back, on));
        double cut = lesser(lesser(vec2_length(back), vec2_length(on)) / 2,
                            lesser(route_corner_cut(turn, radius),
                                   way->longest_cuts.items[i] / exact_tan(turn / 4)));
        for (int tries = 0; grid != NULL && tries < CUT_TRIES &&
                            !cut_is_clear(grid, point_of(way, i), vec2_unit_or(back, back),
                                          vec2_unit_or(on, on), cut);
             tries++) {
            cut *= 0.7;
        }
        way->longest_cuts.items[i] = cut;
    }
}

static double time_left(const Journey *journey, const Traveller *traveller) {
    return greater(journey->cue->to_s - traveller->time_s, traveller->world->timestep_s);
}

static bool plan(Journey *journey, const Traveller *traveller, JourneyDraft *way) {
    World *world = traveller->world;
    Mover *mover = traveller->mover;
    NavGrid *grid = NULL;
    if (mover->contact.is_grounded) {
        grid = pathfinder_grid(traveller->pathfinder, &world->surface, mover->contact.clearance);
    }
    if ((mover->contact.is_grounded && grid == NULL) || !add_start(way, traveller) ||
        !add_legs(way, journey, traveller, grid)) {
        return false;
    }
    const double scale = world->rigs[mover->actor].scale;
    const double asked = isfinite(journey->cue->to_s)
                             ? way->length / time_left(journey, traveller)
                             : fabs(value_get(world->values, journey->cue->speed));
    const double speed =
        greater(lesser(asked, mover->motor.limits.top_speed), vec2_length(mover->course));
    /* One with a time to keep must be free to brake hard, or it could not use a higher speed. */
    const double briskness = isfinite(journey->cue->to_s) ? 1.5 : 1;
    const RouteOutline outline = {.points = way->points.items,
                                  .longest_cuts = way->longest_cuts.items,
                                  .count = way->points.count,
                                  .corner_radius =
                                      route_follower_radius(&mover->motor, speed, scale)};
    limit_cuts(way, grid, outline.corner_radius);
    Route route;
    if (!route_build(&route, &world->arena, &outline)) {
        return false;
    }
    if (route.length == 0) {
        route.pieces[0].heading = traveller->state->heading;
    }
    mover->follower = route_follower_start(route, &mover->motor, briskness * speed, scale, true);
    mover->has_route = true;
    mover->motor.speed.value = way->points.count > 1 ? vec2_length(mover->course) : 0;
    mover->motor.aim = route.pieces[0].heading;
    return grid == NULL || !grid->is_out_of_memory;
}

static double review_speed(Journey *journey, const Traveller *traveller) {
    const Mover *mover = traveller->mover;
    const double left_s = time_left(journey, traveller);
    double taken_s;
    journey->speed = route_follower_speed_for(&mover->follower, &mover->motor, traveller->state,
                                              left_s, &taken_s);
    journey->next_review_s = left_s / 2 > LAST_REVIEW_S ? traveller->time_s + left_s / 2 : INFINITY;
    return traveller->time_s + taken_s;
}

static void keep_time(Journey *journey, const Traveller *traveller) {
    const Cue *cue = journey->cue;
    if (traveller->mover->motor.is_keyed) {
        journey_warn(traveller, cue, "sets its own pace, so it cannot keep to this 'to'",
                     "leave out the 'to', or use a planted gait");
        return;
    }
    const double earliest_s = review_speed(journey, traveller);
    Diagnostics *warnings = warnings_of(traveller);
    if (warnings != NULL && earliest_s > cue->to_s + HARMLESS_DELAY_S) {
        diag_warning(warnings, cue->place,
                     "'%s' cannot arrive by %g s: it has %.3g m to go from %.4g s",
                     name_of(traveller), cue->to_s, traveller->mover->follower.route.length,
                     traveller->time_s);
        if (isfinite(earliest_s)) {
            diag_hint(warnings, "it goes as fast as it can; allow it until about %.1f s",
                      ceil(10 * earliest_s) / 10);
        }
    }
}

void journey_start(Journey *journey, const Traveller *traveller, const Cue *cue) {
    *journey = (Journey){.cue = cue, .speed = 1, .next_review_s = INFINITY};
    JourneyDraft way = {0};
    const bool is_planned = plan(journey, traveller, &way);
    free(way.points.items);
    free(way.levels.items);
    free(way.longest_cuts.items);
    traveller->world->is_out_of_memory |= !is_planned;
    if (is_planned && isfinite(cue->to_s)) {
        keep_time(journey, traveller);
    }
}

double journey_speed(Journey *journey, const Traveller *traveller) {
    if (!isfinite(journey->cue->to_s)) {
        return fabs(value_get(traveller->world->values, journey->cue->speed));
    }
    if (traveller->time_s >= journey->next_review_s) {
        review_speed(journey, traveller);
    }
    return journey->speed;
}
