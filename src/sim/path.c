/* A corner that turns by a is rounded by the arc that touches both its sides, a distance
 * cut = radius * tan(a / 2) from it. The cut is kept within half of each side. */
#include "sim/path.h"

#include "sim/bearing.h"

static const double SAME_POINT_M = 1e-9;

/* Sharp corners get a smaller radius, so that the way still goes near them. */
static const double LONGEST_CUT_RADII = 1.2;

typedef struct {
    PathPiece *pieces;
    size_t count;
    double length;
    Vec2 end;
} Builder;

static PathPiece piece_at(const PathPiece *piece, double distance) {
    const double half_turn = piece->curvature * distance / 2;
    const double chord =
        fabs(half_turn) < 1e-9 ? distance : distance * exact_sin(half_turn) / half_turn;
    return (PathPiece){.along = piece->along + distance,
                       .start = vec2_add_scaled(
                           piece->start, heading_direction(piece->heading + half_turn), chord),
                       .heading = piece->heading + 2 * half_turn,
                       .curvature = piece->curvature};
}

static void add_piece(Builder *builder, double heading, double turn, double length) {
    if (length > SAME_POINT_M) {
        PathPiece *piece = &builder->pieces[builder->count++];
        *piece = (PathPiece){builder->length, builder->end, heading, turn / length};
        builder->length += length;
        builder->end = piece_at(piece, length).start;
    }
}

/* Goes straight towards the corner and round it. Returns the cut. */
static double add_corner(Builder *builder, Vec2 from, Vec2 corner, Vec2 to, double radius) {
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

bool path_build(Path *path, Arena *arena, const Vec2 *points, size_t count, bool closed,
                double corner_radius) {
    Vec2 *corners = arena_alloc(arena, count, sizeof *corners);
    Builder builder = {.pieces = arena_alloc(arena, 2 * count + 1, sizeof(PathPiece)),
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
    *path = (Path){builder.pieces, builder.count > 0 ? builder.count : 1, builder.length,
                   builder.length > lap_start ? lap_start : -1};
    return true;
}

PathPiece path_at(const Path *path, double along) {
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
    return piece_at(&path->pieces[low], along - path->pieces[low].along);
}

double path_left(const Path *path, double along) {
    return path->lap_start >= 0 ? INFINITY : greater(path->length - along, 0);
}
