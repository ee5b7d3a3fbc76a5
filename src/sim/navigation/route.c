/* A corner that turns by a is rounded by the arc that touches both its sides, a distance
 * cut = radius * tan(a / 2) from it. The cut is kept within half of each side. */
#include "sim/navigation/route.h"

#include "sim/rig/root_state.h"

/* Sharp corners get a smaller radius, so that the way still goes near them. */
static const double LONGEST_CUT_RADII = 1.2;

/* A turn that is within this angle of going straight back is rounded less and less, since an arc
 * would begin and end far short of the point. */
static const double HAIRPIN_ANGLE = PI / 3;

/* A walker can face this many radians off its way for a moment without slowing. */
static const double HARMLESS_TURN = 0.2;

typedef struct {
    RoutePiece *pieces;
    size_t count;
    double length;
    Vec2 end;
} RouteBuilder;

static RoutePiece piece_at(const RoutePiece *piece, double distance) {
    const double half_turn = piece->curvature * distance / 2;
    const double chord =
        fabs(half_turn) < 1e-9 ? distance : distance * exact_sin(half_turn) / half_turn;
    return (RoutePiece){.along = piece->along + distance,
                        .start = vec2_add_scaled(
                            piece->start, heading_direction(piece->heading + half_turn), chord),
                        .heading = piece->heading + 2 * half_turn,
                        .curvature = piece->curvature};
}

static void add_piece(RouteBuilder *builder, double heading, double turn, double length) {
    if (length > ROUTE_SAME_POINT_M) {
        RoutePiece *piece = &builder->pieces[builder->count++];
        *piece = (RoutePiece){.along = builder->length,
                              .start = builder->end,
                              .heading = heading,
                              .curvature = turn / length};
        builder->length += length;
        builder->end = piece_at(piece, length).start;
    }
}

double route_corner_cut(double turn, double radius) {
    const double openness = lesser((PI - fabs(turn)) / HAIRPIN_ANGLE, 1);
    return radius * lesser(fabs(exact_tan(turn / 2)), LONGEST_CUT_RADII * openness * openness);
}

double route_within_lap(double along, double length, double lap_start) {
    if (lap_start >= 0 && along > length) {
        along = lap_start + fmod(along - lap_start, length - lap_start);
    }
    return clamp(along, 0, length);
}

/* Goes straight towards the corner and round it. Returns the cut. */
static double add_corner(RouteBuilder *builder, Vec2 from, Vec2 corner, Vec2 to, double radius,
                         double longest_cut) {
    const double heading = heading_of(vec2_sub(corner, from));
    const double turn = heading_wrapped(heading_of(vec2_sub(to, corner)) - heading);
    const double tangent = fabs(exact_tan(turn / 2));
    const double room = lesser(vec2_distance(from, corner), vec2_distance(corner, to)) / 2;
    const double cut = lesser(route_corner_cut(turn, radius), lesser(room, longest_cut));
    add_piece(builder, heading, 0, vec2_distance(builder->end, corner) - cut);
    if (cut > ROUTE_SAME_POINT_M) {
        add_piece(builder, heading, turn, fabs(turn) * cut / tangent);
    }
    builder->end = vec2_add_scaled(corner, vec2_unit_or(vec2_sub(to, corner), (Vec2){0, 0}), cut);
    return cut;
}

static size_t distinct_points(const RouteOutline *outline, Vec2 *kept, double *longest_cuts) {
    size_t total = 0;
    for (size_t i = 0; i < outline->count; i++) {
        if (total == 0 || vec2_distance(kept[total - 1], outline->points[i]) > ROUTE_SAME_POINT_M) {
            longest_cuts[total] =
                outline->longest_cuts != NULL ? outline->longest_cuts[i] : INFINITY;
            kept[total++] = outline->points[i];
        }
    }
    const bool repeats_first =
        total > 1 && vec2_distance(kept[0], kept[total - 1]) <= ROUTE_SAME_POINT_M;
    return outline->is_closed && repeats_first ? total - 1 : total;
}

bool route_build(Route *route, Arena *arena, const RouteOutline *outline) {
    Vec2 *corners = arena_alloc(arena, outline->count, sizeof *corners);
    double *cuts = arena_alloc(arena, outline->count, sizeof *cuts);
    RouteBuilder builder = {.pieces =
                                arena_alloc(arena, 2 * outline->count + 1, sizeof(RoutePiece)),
                            .end = outline->points[0]};
    if (corners == NULL || cuts == NULL || builder.pieces == NULL) {
        return false;
    }
    const size_t count = distinct_points(outline, corners, cuts);
    const double radius = outline->corner_radius;
    builder.pieces[0].start = outline->points[0];
    double lap_start = -1;
    if (outline->is_closed && count > 1) {
        /* The first lap starts on the first corner; later laps round it, and join after its cut. */
        for (size_t i = 1; i <= count; i++) {
            lap_start = add_corner(&builder, corners[i - 1], corners[i % count],
                                   corners[(i + 1) % count], radius, cuts[i % count]);
        }
    } else if (count > 1) {
        for (size_t i = 1; i + 1 < count; i++) {
            add_corner(&builder, corners[i - 1], corners[i], corners[i + 1], radius, cuts[i]);
        }
        const Vec2 last = corners[count - 1];
        add_piece(&builder, heading_of(vec2_sub(last, corners[count - 2])), 0,
                  vec2_distance(builder.end, last));
    }
    *route = (Route){.pieces = builder.pieces,
                     .piece_count = builder.count > 0 ? builder.count : 1,
                     .length = builder.length,
                     .lap_start = builder.length > lap_start ? lap_start : -1};
    return true;
}

/* The piece that holds a distance, which becomes the distance into that piece. */
static size_t find_piece(const Route *route, double *distance) {
    const double along = route_within_lap(*distance, route->length, route->lap_start);
    size_t low = 0;
    for (size_t high = route->piece_count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        if (route->pieces[middle].along <= along) {
            low = middle;
        } else {
            high = middle;
        }
    }
    *distance = along - route->pieces[low].along;
    return low;
}

RoutePiece route_at(const Route *route, double along) {
    const size_t piece = find_piece(route, &along);
    return piece_at(&route->pieces[piece], along);
}

static double length_of(const Route *route, size_t piece) {
    const double end =
        piece + 1 < route->piece_count ? route->pieces[piece + 1].along : route->length;
    return end - route->pieces[piece].along;
}

static double speed_within(const Route *route, size_t index, double distance) {
    const RoutePiece *piece = &route->pieces[index];
    const double left = greater(length_of(route, index) - distance, 0);
    return lesser(piece->top_speed,
                  sqrt(piece->exit_speed * piece->exit_speed + 2 * route->braking * left));
}

static double top_speed_on(const RoutePiece *piece, double length, const RouteLimits *limits) {
    const double turn = fabs(piece->curvature) * length - HARMLESS_TURN;
    if (turn <= 0) {
        return INFINITY;
    }
    const double grip =
        limits->top_sideways > 0 ? sqrt(limits->top_sideways * length / turn) : INFINITY;
    return greater(lesser(limits->top_turn * length / turn, grip), limits->crawl);
}

/* A lap's last piece leads into an earlier one, so a closed path needs two passes. */
void route_plan_speeds(Route *route, const RouteLimits *limits) {
    route->braking = limits->braking;
    double lap_distance = greater(route->lap_start, 0) + ROUTE_SAME_POINT_M;
    const size_t lap_piece = find_piece(route, &lap_distance);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = route->piece_count; i-- > 0;) {
            RoutePiece *piece = &route->pieces[i];
            const double length = length_of(route, i);
            piece->top_speed = top_speed_on(piece, length, limits);
            const bool is_last = i + 1 == route->piece_count;
            if (is_last && (route->lap_start < 0 || pass == 0)) {
                piece->exit_speed = route->lap_start < 0 ? 0 : INFINITY;
                continue;
            }
            const size_t next = is_last ? lap_piece : i + 1;
            const double kink =
                heading_wrapped(route->pieces[next].heading - piece_at(piece, length).heading);
            piece->exit_speed = lesser(speed_within(route, next, is_last ? lap_distance : 0),
                                       fabs(kink) > HARMLESS_TURN ? limits->crawl : INFINITY);
        }
    }
}

double route_speed_at(const Route *route, double along) {
    const size_t piece = find_piece(route, &along);
    return speed_within(route, piece, along);
}

double route_left(const Route *route, double along) {
    return route->lap_start >= 0 ? INFINITY : greater(route->length - along, 0);
}
