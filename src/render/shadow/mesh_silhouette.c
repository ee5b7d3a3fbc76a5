#include "render/shadow/mesh_silhouette.h"

/* A triangle's state: how it runs as the sun sees it, if it is wanted, and above that a bit for
 * each edge that has been followed. */
enum {
    ANTICLOCKWISE = 1,
    CLOCKWISE = 2,
    DIRECTION_BITS = 3,
    FIRST_EDGE_BIT = 4
};

enum {
    LONGEST_RUN = 16 /* of points that one straight edge replaces */
};

typedef struct {
    const MeshInstance *instance;
    const RingRequest *request;
    uint8_t *states;
    bool has_pieces; /* triangles that the plane cuts, whose edges the loops must meet exactly */
} Tracing;

static Vec3 corner_local(const MeshInstance *instance, size_t corner) {
    return float3_widen(instance->positions[instance->silhouette.level->indices[corner]]);
}

static void add_corner(const Tracing *tracing, size_t corner) {
    const MeshInstance *instance = tracing->instance;
    polygon3_add(tracing->request->ring,
                 affine_point(&instance->frame, corner_local(instance, corner)));
}

static void hand_over(const Tracing *tracing, unsigned direction) {
    const RingRequest *request = tracing->request;
    if (request->ring->points.count >= 3) {
        if (direction == CLOCKWISE) {
            polygon3_reverse(request->ring);
        }
        request->visit(request->context, request->ring);
    }
}

static void hand_over_piece(Tracing *tracing, size_t triangle, unsigned direction) {
    tracing->request->ring->points.count = 0;
    for (size_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        add_corner(tracing, corner);
    }
    polygon3_cut(tracing->request->ring, tracing->request->above);
    hand_over(tracing, direction);
    tracing->has_pieces = true;
}

/* Keeps the triangles that are wholly above the plane for the loops, and hands over the pieces of
 * those that it cuts. Of a watertight shell, the side that faces the sun will do. */
static void classify(Tracing *tracing, bool may_dip) {
    const MeshInstance *instance = tracing->instance;
    const RingRequest *request = tracing->request;
    const Affine *frame = &instance->frame;
    const Vec3 light = {vec3_dot(vec3_cross(frame->y, frame->z), request->light),
                        vec3_dot(vec3_cross(frame->z, frame->x), request->light),
                        vec3_dot(vec3_cross(frame->x, frame->y), request->light)};
    const Vec3 up = affine_transposed_vector(frame, request->above.normal);
    const double level = -half_space_height(request->above, frame->origin);
    const bool is_mirrored = affine_determinant(frame) < 0;

    for (size_t i = 0; i < instance->silhouette.level->triangle_count; i++) {
        const Vec3 a = corner_local(instance, 3 * i);
        const Vec3 b = corner_local(instance, 3 * i + 1);
        const Vec3 c = corner_local(instance, 3 * i + 2);
        const bool turns_left = vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), light) > 0;
        const unsigned flags = instance->silhouette.flags[i];
        const bool faces_sun = (turns_left != is_mirrored) != ((flags & TRIANGLE_INVERTED) != 0);
        const unsigned direction = CLOCKWISE - (unsigned)turns_left;
        const unsigned is_wanted = (unsigned)faces_sun | ((flags & TRIANGLE_ONE_SIDED) == 0);
        tracing->states[i] = (uint8_t)(is_wanted * direction);
        if (!may_dip || !is_wanted) {
            continue;
        }
        const Vec3 heights = {vec3_dot(a, up), vec3_dot(b, up), vec3_dot(c, up)};
        if (lesser(heights.x, lesser(heights.y, heights.z)) < level - request->tolerance) {
            tracing->states[i] = 0;
            if (greater(heights.x, greater(heights.y, heights.z)) > level) {
                hand_over_piece(tracing, i, direction);
            }
        }
    }
}

static inline int is_inner_edge(const Tracing *tracing, uint32_t edge, unsigned direction) {
    const uint32_t twin = tracing->instance->silhouette.twins[edge];
    return twin != NO_EDGE && (tracing->states[twin / 3] & DIRECTION_BITS) == direction;
}

static bool run_is_straight(const RingRequest *request, const Vec3 *points, size_t steps) {
    const Vec3 chord = vec3_across(vec3_sub(points[steps], points[0]), request->light);
    const double square = vec3_dot(chord, chord);
    for (size_t i = 1; i < steps; i++) {
        const Vec3 offset = vec3_across(vec3_sub(points[i], points[0]), request->light);
        const double share = square > 0 ? clamp(vec3_dot(offset, chord) / square, 0, 1) : 0;
        const Vec3 stray = vec3_add_scaled(offset, chord, -share);
        if (vec3_dot(stray, stray) > request->tolerance * request->tolerance) {
            return false;
        }
    }
    return true;
}

static void simplify(const RingRequest *request) {
    RingPoints *points = &request->ring->points;
    size_t kept = 0;
    for (size_t at = 0; at < points->count;) {
        size_t steps = 1;
        while (steps < LONGEST_RUN && at + steps + 1 < points->count &&
               run_is_straight(request, points->items + at, steps + 1)) {
            steps++;
        }
        points->items[kept++] = points->items[at];
        at += steps;
    }
    points->count = kept;
}

/* The next edge of a loop is found by turning about the end of the last, through the inner edges.
 */
static void follow_loop(const Tracing *tracing, uint32_t start, unsigned direction) {
    tracing->request->ring->points.count = 0;
    uint32_t edge = start;
    do {
        tracing->states[edge / 3] |= (uint8_t)(FIRST_EDGE_BIT << edge % 3);
        add_corner(tracing, edge);
        edge = edge_after(edge);
        while (is_inner_edge(tracing, edge, direction)) {
            edge = edge_after(tracing->instance->silhouette.twins[edge]);
        }
    } while (edge != start);
    if (!tracing->has_pieces) {
        simplify(tracing->request);
    }
    hand_over(tracing, direction);
}

void mesh_silhouette(SilhouetteTracer *tracer, const MeshInstance *instance,
                     const RingRequest *request) {
    const HalfSpace above = request->above;
    const PlacedSolid box = instance_box(instance, &instance->frame);
    const size_t count = instance->silhouette.level->triangle_count;
    if (!(solid_extent(&box, above.normal) - above.offset > request->tolerance)) {
        return;
    }
    if (!ARRAY_RESERVE(&tracer->states, count)) {
        request->ring->failed = true;
        return;
    }
    Tracing tracing = {instance, request, tracer->states.items, false};
    classify(&tracing, -solid_extent(&box, vec3_scale(above.normal, -1)) < above.offset);
    for (uint32_t i = 0; i < count; i++) {
        const unsigned direction = tracing.states[i] & DIRECTION_BITS;
        if ((direction == 0) | (is_inner_edge(&tracing, 3 * i, direction) &
                                is_inner_edge(&tracing, 3 * i + 1, direction) &
                                is_inner_edge(&tracing, 3 * i + 2, direction))) {
            continue;
        }
        for (uint32_t k = 0; k < 3; k++) {
            if (!is_inner_edge(&tracing, 3 * i + k, direction) &&
                !(tracing.states[i] & FIRST_EDGE_BIT << k)) {
                follow_loop(&tracing, 3 * i + k, direction);
            }
        }
    }
}
