/* A corner that turns by a is rounded by the arc that touches both its sides, a distance
 * cut = radius * tan(a / 2) from it. The cut is kept within half of each side. */
#include "sim/navigation/route.h"

#include "sim/rig/root_state.h"

static const double SAME_POINT_M = 1e-9;

/* Sharp corners get a smaller radius, so that the way still goes near them. */
static const double LONGEST_CUT_RADII = 1.2;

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
    if (length > SAME_POINT_M) {
        RoutePiece *piece = &builder->pieces[builder->count++];
        *piece = (RoutePiece){.along = builder->length,
                              .start = builder->end,
                              .heading = heading,
                              .curvature = turn / length};
        builder->length += length;
        builder->end = piece_at(piece, length).start;
    }
}

/* Goes straight towards the corner and round it. Returns the cut. */
static double add_corner(RouteBuilder *builder, Vec2 from, Vec2 corner, Vec2 to, double radius) {
    const double heading = heading_of(vec2_sub(corner, from));
    const double turn = heading_wrapped(heading_of(vec2_sub(to, corner)) - heading);
    const double tangent = fabs(exact_tan(turn / 2));
    const double room = lesser(vec2_distance(from, corner), vec2_distance(corner, to)) / 2;
    const double cut = lesser(radius * lesser(tangent, LONGEST_CUT_RADII), room);
    add_piece(builder, heading, 0, vec2_distance(builder->end, corner) - cut);
    if (cut > SAME_POINT_M) {
        add_piece(builder, heading, turn, fabs(turn) * cut / tangent);
    }
    builder->end = vec2_add_scaled(corner, vec2_unit_or(vec2_sub(to, corner), (Vec2){0, 0}), cut);
    return cut;
}

static size_t distinct_points(const Vec2 *points, size_t count, bool closed, Vec2 *kept) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        if (total == 0 || vec2_distance(kept[total - 1], points[i]) > SAME_POINT_M) {
            kept[total++] = points[i];
        }
    }
    const bool repeats_first = total > 1 && vec2_distance(kept[0], kept[total - 1]) <= SAME_POINT_M;
    return closed && repeats_first ? total - 1 : total;
}

bool route_build(Route *path, Arena *arena, const Vec2 *points, size_t count, bool closed,
                 double corner_radius) {
    Vec2 *corners = arena_alloc(arena, count, sizeof *corners);
    RouteBuilder builder = {.pieces = arena_alloc(arena, 2 * count + 1, sizeof(RoutePiece)),
                            .end = points[0]};
    if (corners == NULL || builder.pieces == NULL) {
        return false;
    }
    count = distinct_points(points, count, closed, corners);
    builder.pieces[0].start = points[0];
    double lap_start = -1;
    if (closed && count > 1) {
        /* The first lap starts on the first corner; later laps round it, and join after its cut. */
        for (size_t i = 1; i <= count; i++) {
            lap_start = add_corner(&builder, corners[i - 1], corners[i % count],
                                   corners[(i + 1) % count], corner_radius);
        }
    } else if (count > 1) {
        for (size_t i = 1; i + 1 < count; i++) {
            add_corner(&builder, corners[i - 1], corners[i], corners[i + 1], corner_radius);
        }
        const Vec2 last = corners[count - 1];
        add_piece(&builder, heading_of(vec2_sub(last, corners[count - 2])), 0,
                  vec2_distance(builder.end, last));
    }
    *path = (Route){.pieces = builder.pieces,
                    .piece_count = builder.count > 0 ? builder.count : 1,
                    .length = builder.length,
                    .lap_start = builder.length > lap_start ? lap_start : -1};
    return true;
}

/* The piece that holds a distance, which becomes the distance into that piece. */
static size_t find_piece(const Route *path, double *distance) {
    double along = *distance;
    if (path->lap_start >= 0 && along > path->length) {
        along = path->lap_start + fmod(along - path->lap_start, path->length - path->lap_start);
    }
    along = clamp(along, 0, path->length);
    size_t low = 0;
    for (size_t high = path->piece_count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        if (path->pieces[middle].along <= along) {
            low = middle;
        } else {
            high = middle;
        }
    }
    *distance = along - path->pieces[low].along;
    return low;
}

RoutePiece route_at(const Route *path, double along) {
    const size_t piece = find_piece(path, &along);
    return piece_at(&path->pieces[piece], along);
}

static double length_of(const Route *path, size_t piece) {
    const double end = piece + 1 < path->piece_count ? path->pieces[piece + 1].along : path->length;
    return end - path->pieces[piece].along;
}

static double speed_within(const Route *path, size_t index, double distance) {
    const RoutePiece *piece = &path->pieces[index];
    const double left = greater(length_of(path, index) - distance, 0);
    return lesser(piece->top_speed,
                  sqrt(piece->exit_speed * piece->exit_speed + 2 * path->braking * left));
}

/* A lap's last piece leads into an earlier one, so a closed path needs two passes. */
void route_plan_speeds(Route *path, double top_turn, double crawl, double braking) {
    path->braking = braking;
    double lap_distance = greater(path->lap_start, 0) + SAME_POINT_M;
    const size_t lap_piece = find_piece(path, &lap_distance);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = path->piece_count; i-- > 0;) {
            RoutePiece *piece = &path->pieces[i];
            const double length = length_of(path, i);
            const double turn = fabs(piece->curvature) * length - HARMLESS_TURN;
            piece->top_speed = turn > 0 ? greater(top_turn * length / turn, crawl) : INFINITY;
            const bool is_last = i + 1 == path->piece_count;
            if (is_last && (path->lap_start < 0 || pass == 0)) {
                piece->exit_speed = path->lap_start < 0 ? 0 : INFINITY;
                continue;
            }
            const size_t next = is_last ? lap_piece : i + 1;
            const double kink =
                heading_wrapped(path->pieces[next].heading - piece_at(piece, length).heading);
            piece->exit_speed = lesser(speed_within(path, next, is_last ? lap_distance : 0),
                                       fabs(kink) > HARMLESS_TURN ? crawl : INFINITY);
        }
    }
}

double route_speed_at(const Route *path, double along) {
    const size_t piece = find_piece(path, &along);
    return speed_within(path, piece, along);
}

double route_left(const Route *path, double along) {
    return path->lap_start >= 0 ? INFINITY : greater(path->length - along, 0);
}
