/* In a steady turn lift must both bear the weight and pull the body round, so it banks by
 * atan(level acceleration / g). Corners are as wide as keeps that angle moderate. */
#include "sim/navigation/flight.h"

#include "sim/navigation/route.h"
#include "sim/rig/spring.h"

static const double USUAL_TURN_G = 0.6;
static const double LEAST_RADIUS_M = 1.5;
static const double STEEPEST_BANK = 1.2;

/* The attitude is eased, and looks ahead by as much, so it is smooth and not late. */
static const double BANK_LAG_S = 0.35;
static const double AIM_LAG_S = 0.1;
static const double LEVELLING_LAG_S = 0.5;

/* A way whose level part is a smaller share of it than this has no heading of its own. */
static const double VERTICAL_SHARE = 0.02;

typedef struct {
    double along;
    Vec3 start, ahead;
    Vec3 bend; /* towards the centre of its arc, and as long as the curvature */
} FlightPiece;

struct Flight {
    FlightPiece *pieces;
    size_t count;
    double length;
    double lap_start; /* negative for an open one */
    Vec3 end;
    double along;
    double aim;
    Spring heading, pitch, bank;
};

static FlightPiece piece_at(const FlightPiece *piece, double distance) {
    const double curvature = vec3_length(piece->bend);
    FlightPiece at = *piece;
    if (curvature == 0) {
        at.start = vec3_add_scaled(piece->start, piece->ahead, distance);
        return at;
    }
    const Vec3 inwards = vec3_scale(piece->bend, 1 / curvature);
    const SinCos turn = exact_sincos(curvature * distance);
    at.start = vec3_add_scaled(vec3_add_scaled(piece->start, piece->ahead, turn.sin / curvature),
                               inwards, (1 - turn.cos) / curvature);
    at.ahead = vec3_add_scaled(vec3_scale(piece->ahead, turn.cos), inwards, turn.sin);
    at.bend =
        vec3_add_scaled(vec3_scale(piece->bend, turn.cos), piece->ahead, -turn.sin * curvature);
    return at;
}

static void add_piece(Flight *flight, Vec3 ahead, Vec3 bend, double length) {
    if (length > ROUTE_SAME_POINT_M) {
        FlightPiece *piece = &flight->pieces[flight->count++];
        *piece = (FlightPiece){flight->length, flight->end, ahead, bend};
        flight->length += length;
        flight->end = piece_at(piece, length).start;
    }
}

static Vec3 way_between(Vec3 from, Vec3 to) {
    return vec3_unit_or(vec3_sub(to, from), (Vec3){1, 0, 0});
}

/* Goes straight towards the corner and round it. Returns the cut. */
static double add_corner(Flight *flight, Vec3 from, Vec3 corner, Vec3 to, double radius) {
    const Vec3 ahead = way_between(from, corner);
    const Vec3 onwards = way_between(corner, to);
    const Vec3 across = vec3_across(onwards, ahead);
    const double turn = exact_atan2(vec3_length(across), vec3_dot(ahead, onwards));
    const double room = lesser(vec3_distance(from, corner), vec3_distance(corner, to)) / 2;
    const double cut = lesser(route_corner_cut(turn, radius), room);
    add_piece(flight, ahead, (Vec3){0, 0, 0}, vec3_distance(flight->end, corner) - cut);
    if (cut > ROUTE_SAME_POINT_M) {
        const double curvature = exact_tan(turn / 2) / cut;
        add_piece(flight, ahead, vec3_scale(vec3_unit_or(across, across), curvature),
                  turn / curvature);
    }
    flight->end = vec3_add_scaled(corner, onwards, cut);
    return cut;
}

static void build(Flight *flight, const Vec3 *points, size_t count, bool is_closed, double radius) {
    flight->end = flight->pieces[0].start = points[0];
    flight->lap_start = -1;
    for (size_t i = 1; i < (is_closed ? count + 1 : count - 1); i++) {
        const double cut =
            add_corner(flight, points[i - 1], points[i % count], points[(i + 1) % count], radius);
        flight->lap_start = is_closed && flight->length > cut ? cut : -1;
    }
    if (!is_closed) {
        add_piece(flight, way_between(points[count - 2], points[count - 1]), (Vec3){0, 0, 0},
                  vec3_distance(flight->end, points[count - 1]));
    }
}

static FlightPiece flight_at(const Flight *flight, double along) {
    along = route_within_lap(along, flight->length, flight->lap_start);
    size_t low = 0;
    for (size_t high = flight->count; high > low + 1;) {
        const size_t middle = (low + high) / 2;
        *(flight->pieces[middle].along <= along ? &low : &high) = middle;
    }
    return piece_at(&flight->pieces[low], along - flight->pieces[low].along);
}

static double pitch_of(Vec3 ahead) {
    return exact_atan2(ahead.y, vec2_length(map_point(ahead)));
}

static double bank_of(const FlightPiece *at, double speed) {
    const Vec2 ahead = vec2_unit_or(map_point(at->ahead), (Vec2){0, 0});
    const double rightwards = speed * speed * vec2_cross(ahead, map_point(at->bend));
    return clamp(exact_atan2(rightwards, GRAVITY), -STEEPEST_BANK, STEEPEST_BANK);
}

static void take_aim(Flight *flight, Vec3 ahead) {
    if (vec2_length(map_point(ahead)) > VERTICAL_SHARE) {
        flight->aim += heading_wrapped(heading_of(map_point(ahead)) - flight->aim);
    }
}

static void show(const Flight *flight, Vec3 point, RootState *state) {
    state->position = map_point(point);
    state->height = point.y;
    state->heading = flight->heading.value;
    state->pitch = flight->pitch.value;
    state->bank = flight->bank.value;
}

Flight *flight_create(World *world, int32_t actor, RootState *start) {
    const Actor *described = &world->scene->actors.items[actor];
    const size_t count = (size_t)described->flight.count;
    Flight *flight = arena_alloc(&world->arena, 1, sizeof *flight);
    FlightPiece *pieces = arena_alloc(&world->arena, 2 * count, sizeof *pieces);
    if (flight == NULL || pieces == NULL) {
        return NULL;
    }
    const double speed = value_get(world->values, described->speed);
    *flight = (Flight){.pieces = pieces, .aim = start->heading};
    build(flight, world->scene->flight_points.items + described->flight.first, count,
          described->path_is_closed,
          greater(LEAST_RADIUS_M * world->rigs[actor].scale,
                  speed * speed / (USUAL_TURN_G * GRAVITY)));
    take_aim(flight, pieces[0].ahead);
    flight->heading.value = flight->aim;
    flight->pitch.value = pitch_of(pieces[0].ahead);
    show(flight, pieces[0].start, start);
    return flight;
}

Vec2 flight_step(Flight *flight, double speed, double timestep_s, RootState *state) {
    const double before = flight->along;
    const double end = flight->lap_start >= 0 ? INFINITY : flight->length;
    flight->along = clamp(before + speed * timestep_s, 0, end);
    state->speed = (flight->along - before) / timestep_s;
    const FlightPiece here = flight_at(flight, flight->along);
    const FlightPiece soon = flight_at(flight, flight->along + state->speed * AIM_LAG_S);
    const FlightPiece later = flight_at(flight, flight->along + state->speed * BANK_LAG_S);
    const bool has_arrived = flight->along >= end;
    take_aim(flight, soon.ahead);
    spring_step(&flight->heading, flight->aim, AIM_LAG_S, timestep_s);
    spring_step(&flight->pitch, has_arrived ? 0 : pitch_of(soon.ahead),
                has_arrived ? LEVELLING_LAG_S : AIM_LAG_S, timestep_s);
    spring_step(&flight->bank, bank_of(&later, state->speed), BANK_LAG_S, timestep_s);
    show(flight, here.start, state);
    return vec2_scale(map_point(here.ahead), state->speed);
}
