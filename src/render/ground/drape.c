#include "render/ground/drape.h"

/* How far a drawn edge may stray from the true one. */
static const double TOLERANCE_PX = 0.3;

/* The longest stretch of an edge that is taken to be hidden or seen as a whole. */
static const double SIGHT_STEP_PX = 10;

/* A point does not hide itself: lines of sight end short of it by this share of their length. */
static const double SIGHT_GAP = 1e-3;

enum {
    MOST_SPLITS = 9,
    BRIDGE_SPLITS = 5,
    MOST_BISECTIONS = 24
};

/* A point of the given ring, where it goes, and that place in the image. */
typedef struct {
    Vec3 given, moved;
    Vec2 image_px;
    unsigned outside;
} DrapeSample;

typedef struct Mapping Mapping;
struct Mapping {
    const FrameContext *context;
    Polygon3 *ring;
    Vec3 (*move)(const FrameContext *context, Vec3 point);
    bool (*may_bend)(const FrameContext *context, const DrapeSample *from, const DrapeSample *to);
    const Mapping *bridge; /* for the straight line across a jump, or NULL to leave it so */
};

static Vec2 image_of(const FrameContext *context, Vec3 point) {
    const Vec3 image = frame_context_project(context, point);
    return (Vec2){image.x, image.y};
}

static DrapeSample sample_at(const Mapping *mapping, Vec3 given) {
    const Vec3 moved = mapping->move(mapping->context, given);
    return (DrapeSample){given, moved, image_of(mapping->context, moved),
                         frame_context_outside(mapping->context, moved)};
}

/* Adds the points strictly between two that are needed to follow the mapped edge. */
static void follow_edge(const Mapping *mapping, const DrapeSample *from, const DrapeSample *to,
                        int splits) {
    if ((from->outside & to->outside) || !mapping->may_bend(mapping->context, from, to)) {
        return;
    }
    if (splits == MOST_SPLITS) {
        if (mapping->bridge) {
            const DrapeSample start = sample_at(mapping->bridge, from->moved);
            const DrapeSample end = sample_at(mapping->bridge, to->moved);
            follow_edge(mapping->bridge, &start, &end, MOST_SPLITS - BRIDGE_SPLITS);
        }
        return;
    }
    const DrapeSample middle = sample_at(mapping, vec3_mix(from->given, to->given, 0.5));
    const size_t before = mapping->ring->points.count;
    follow_edge(mapping, from, &middle, splits + 1);
    polygon3_add(mapping->ring, middle.moved);
    follow_edge(mapping, &middle, to, splits + 1);

    const Vec2 chord = vec2_sub(to->image_px, from->image_px);
    const double stray = vec2_cross(chord, vec2_sub(middle.image_px, from->image_px));
    if (mapping->ring->points.count == before + 1 &&
        fabs(stray) < TOLERANCE_PX * vec2_length(chord)) {
        mapping->ring->points.count = before;
    }
}

static void map_ring(const Mapping *mapping) {
    const RingPoints given = polygon3_restart(mapping->ring);
    if (given.count < 3) {
        return;
    }
    const DrapeSample first = sample_at(mapping, given.items[0]);
    DrapeSample last = first;
    for (size_t i = 1; i <= given.count; i++) {
        const DrapeSample next = i < given.count ? sample_at(mapping, given.items[i]) : first;
        polygon3_add(mapping->ring, last.moved);
        follow_edge(mapping, &last, &next, 0);
        last = next;
    }
}

static Vec3 drop_straight(const FrameContext *context, Vec3 point) {
    return (Vec3){point.x, ground_height(context->ground, point.x, point.z), point.z};
}

/* For a ray that misses the mesh. Past the edge, where the ring is cut, the ground keeps the edge's
 * height. A slope that falls faster than the ray carries the shadow all the way to that edge. */
static Vec3 drop_past_edge(const FrameContext *context, Ray ray, double height) {
    const Ground *ground = context->ground;
    const Vec3 guess = vec3_add_scaled(ray.origin, ray.direction, height / context->light.y);
    const double distance =
        (ray.origin.y - ground_height(ground, guess.x, guess.z)) / context->light.y;
    const Bounds box = ground_bounds(ground);
    const RaySpan over =
        ray_span_common(ray_through_slab(ray.origin.x, ray.direction.x, box.low.x, box.high.x),
                        ray_through_slab(ray.origin.z, ray.direction.z, box.low.z, box.high.z));
    if (isfinite(over.leave) && distance < over.leave) {
        const Vec3 leaving = vec3_add_scaled(ray.origin, ray.direction, over.leave);
        const Vec3 below = drop_straight(context, leaving);
        if (leaving.y > below.y) {
            return below;
        }
    }
    return drop_straight(context, vec3_add_scaled(ray.origin, ray.direction, distance));
}

static Vec3 drop_on_mesh(const FrameContext *context, Vec3 point) {
    const Ray ray = {point, vec3_scale(context->light, -1)};
    const double height = point.y - ground_height(context->ground, point.x, point.z);
    double distance = 0;
    if (height <= 0) {
        return (Vec3){point.x, point.y - height, point.z};
    }
    if (!ground_ray(context->ground, ray, 0, HUGE_VAL, &distance)) {
        return drop_past_edge(context, ray, height);
    }
    return vec3_add_scaled(point, ray.direction, distance);
}

static bool may_cross_cells(const FrameContext *context, const DrapeSample *from,
                            const DrapeSample *to) {
    const Vec3 step = vec3_sub(to->moved, from->moved);
    const Vec2 step_px = vec2_sub(to->image_px, from->image_px);
    return (fabs(step.x) > context->ground->cell_x || fabs(step.z) > context->ground->cell_z) &&
           vec2_length(step_px) > SIGHT_STEP_PX;
}

void drape_on_mesh(const FrameContext *context, Polygon3 *ring) {
    const Ground *ground = context->ground;
    /* Rays that graze a crest land far beyond it. The outline stays on the ground in between. */
    const Mapping bridge = {context, ring, drop_straight, may_cross_cells, NULL};
    map_ring(&(Mapping){context, ring, drop_on_mesh, may_cross_cells, &bridge});
    polygon3_cut(ring, (HalfSpace){{1, 0, 0}, ground->left});
    polygon3_cut(ring, (HalfSpace){{0, 0, 1}, ground->back});
    polygon3_cut(ring, (HalfSpace){{-1, 0, 0}, -ground->left - ground->columns * ground->cell_x});
    polygon3_cut(ring, (HalfSpace){{0, 0, -1}, -ground->back - ground->rows * ground->cell_z});
}

static bool is_hidden(const FrameContext *context, Vec3 point) {
    const Vec3 to_eye = frame_context_to_eye(context, point);
    const double depth = frame_context_depth(context, point);
    double distance = 0;
    if (!(depth > CAMERA_NEAR_M)) {
        return false;
    }
    /* What hides a point is mostly close to it, but tiles are hit only from outside. */
    if (context->ground->kind == GROUND_MESH) {
        const Ray outwards = {point, to_eye};
        return ground_ray(context->ground, outwards, SIGHT_GAP, 1 - CAMERA_NEAR_M / depth,
                          &distance);
    }
    const Ray inwards = {vec3_add(point, to_eye), vec3_scale(to_eye, -1)};
    return ground_ray(context->ground, inwards, CAMERA_NEAR_M / depth, 1 - SIGHT_GAP, &distance);
}

/* An edge between two points of a mesh may pass just under it. */
static Vec3 unbury(const FrameContext *context, Vec3 point) {
    if (context->ground->kind == GROUND_MESH) {
        point.y = greater(point.y, ground_height(context->ground, point.x, point.z));
    }
    return point;
}

static Vec3 raise_into_sight(const FrameContext *context, Vec3 point) {
    point = unbury(context, point);
    if (!is_hidden(context, point)) {
        return point;
    }
    /* A line of sight that rises over the highest point near the eye is higher still out here. */
    const double step =
        0.2 * TOLERANCE_PX / camera_px_per_m(&context->camera, frame_context_depth(context, point));
    double low = point.y;
    double high = low + 64 * step;
    int tries = 0;
    while (++tries < MOST_BISECTIONS && is_hidden(context, (Vec3){point.x, high, point.z})) {
        const double rise = high - low;
        low = high;
        high += 4 * rise;
    }
    while (++tries < MOST_BISECTIONS && high - low > step) {
        const double middle = 0.5 * (low + high);
        *(is_hidden(context, (Vec3){point.x, middle, point.z}) ? &low : &high) = middle;
    }
    return (Vec3){point.x, high, point.z};
}

static bool may_pass_behind(const FrameContext *context, const DrapeSample *from,
                            const DrapeSample *to) {
    const double from_rise = from->moved.y - unbury(context, from->given).y;
    const double to_rise = to->moved.y - unbury(context, to->given).y;
    const double length_px =
        vec2_distance(image_of(context, from->given), image_of(context, to->given));
    const double moved_px = vec2_distance(from->image_px, to->image_px);
    if ((from_rise > 0) != (to_rise > 0) || moved_px > 2 * length_px + 1) {
        return length_px > TOLERANCE_PX;
    }
    return length_px > (from_rise > 0 ? 0.4 : 1) * SIGHT_STEP_PX;
}

/* Counts the points along the ring that are seen and that are hidden. */
static void count_seen(const FrameContext *context, const Polygon3 *ring, int *seen, int *hidden) {
    const RingPoints points = ring->points;
    for (size_t i = 0; i < points.count && !(*seen && *hidden); i++) {
        const Vec3 from = points.items[i];
        const Vec3 to = points.items[(i + 1) % points.count];
        const double length_px = vec2_distance(image_of(context, from), image_of(context, to));
        const int steps = length_px > 0 ? (int)lesser(1 + length_px / SIGHT_STEP_PX, 256) : 1;
        for (int step = 0; step < steps; step++) {
            const Vec3 point = unbury(context, vec3_mix(from, to, (double)step / steps));
            ++*(is_hidden(context, point) ? hidden : seen);
        }
    }
}

void drape_hide(const FrameContext *context, Polygon3 *ring) {
    int seen = 0;
    int hidden = 0;
    polygon3_cut(ring, context->frustum[FRUSTUM_NEAR]);
    count_seen(context, ring, &seen, &hidden);
    if (seen == 0) {
        ring->points.count = 0;
    } else if (hidden > 0) {
        map_ring(&(Mapping){context, ring, raise_into_sight, may_pass_behind, NULL});
    }
}
