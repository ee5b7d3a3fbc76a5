#include "render/shading/blend_weights.h"

#include <string.h>

/* From this weight up, a point counts as partly on a crease. */
static const double CREASE_WEIGHT = 0.3;

/* Inside a partner its weight goes on rising, as far as this share of the reach. */
static const double DEEPEST_SHARE = 0.6;

static const double REGION_MARGIN = 1.1; /* of the reach, for perspective */

/* The ball at a welded end lies inside the next link, where nothing is seen. So the surface runs on
 * straight there, and the two links agree about the surface that they share. */
static void set_surface(Neighbourhood *near, const PrimitiveList *primitive_list,
                        const Primitive *primitive) {
    const Weld *weld = primitives_weld(primitive_list, primitive);
    const Vec3 size = primitive->solid.solid.size;
    const double before =
        weld->root != primitive->shape - primitive_list->scene->shapes.items ? size.y : 0;
    const double after = weld->next != NONE ? size.z : 0;
    near->surface = *primitive;
    if (primitive->drawing->is_rod && before + after > 0) {
        PlacedSolid longer = primitive->solid;
        longer.solid.size.x += before + after;
        longer.frame.origin = vec3_add_scaled(longer.frame.origin, longer.frame.x, -before);
        if (!primitive_place(&near->surface, primitive_list->camera, &longer) ||
            near->surface.nearest < CAMERA_NEAR_M) {
            near->surface = *primitive;
        }
    }
}

bool neighbourhood_set(Neighbourhood *near, const PrimitiveList *primitive_list,
                       const BlendPairs *partners, int32_t primitive, Vec3 light_view) {
    near->camera = primitive_list->camera;
    near->least_reach_px = INFINITY;
    near->neighbours.count = 0;
    set_surface(near, primitive_list, &primitive_list->primitives.items[primitive]);
    for (int32_t i = partners->first.items[primitive]; i != NONE; i = partners->all.items[i].next) {
        const BlendPair partner = partners->all.items[i];
        const Primitive *other = &primitive_list->primitives.items[partner.primitive];
        const double reach_px =
            partner.reach * camera_px_per_m(primitive_list->camera, other->nearest);
        const Neighbour neighbour = {other,
                                     primitive_light(other, primitive_list->camera, light_view),
                                     primitives_outline(primitive_list, other),
                                     rect_grown(other->oriented_box.rect, REGION_MARGIN * reach_px),
                                     1 / partner.reach,
                                     partner.strength,
                                     other->section /
                                         primitive_list->primitives.items[primitive].section};
        if (!ARRAY_PUSH(&near->neighbours, neighbour)) {
            return false;
        }
        Neighbour *listed = near->neighbours.items;
        for (size_t at = near->neighbours.count - 1;
             at > 0 && listed[at - 1].primitive->group > other->group; at--) {
            listed[at] = listed[at - 1];
            listed[at - 1] = neighbour;
        }
        near->least_reach_px = lesser(near->least_reach_px, reach_px);
    }
    return true;
}

/* The points of the surface that are seen at a run of the image's points. */
static void find_surface(const Neighbourhood *near, const PointRun *run_px,
                         Vec3Lanes surface_view[RUN_LANES]) {
    const RayCamera *camera = &near->surface.ray_camera;
    Lanes depths[RUN_LANES];
    primitive_depths(&near->surface, run_px, point_bits_all(run_px), depths);
    for (size_t i = 0; i < point_run_lanes(run_px); i++) {
        const Vec2Lanes at = ray_camera_offsets(camera, run_px->lanes[i]);
        const Lanes spread = camera->is_parallel ? lanes_of(1) : depths[i];
        surface_view[i] = (Vec3Lanes){at.x * spread, at.y * spread, depths[i]};
    }
}

static PointBits points_near(const Neighbour *neighbour, const PointRun *run_px) {
    return oriented_rect_holds(&neighbour->primitive->oriented_box, neighbour->region, run_px);
}

/* How points lie to a partner: from the centre of the nearest ball, in the partner's own frame. */
typedef struct {
    Vec3Lanes offset;
    Lanes centre_x, radius, length;
} BallOffsets;

/* For points that are near it. */
static inline Lanes weights_of(const Neighbour *neighbour, const Vec3Lanes *surface_view,
                               BallOffsets *ball) {
    const Primitive *partner = neighbour->primitive;
    ball->offset = lanes_affine_point(&partner->inverse, *surface_view);
    ball->centre_x = lanes_of(0);
    ball->radius = lanes_of(1);
    if (partner->drawing->is_rod) {
        ball->centre_x = capsule_nearest_ball(partner, ball->offset);
        ball->radius = partner->solid.solid.size.y + ball->centre_x * partner->slope;
        ball->offset.x -= ball->centre_x;
    }
    /* Dividing by the gradient gives metres: exactly on the surface, and closely near it. */
    ball->length = lanes3_length(ball->offset);
    const Lanes gradient =
        lanes3_length(lanes_affine_transposed_vector(&partner->inverse, ball->offset));
    const Lanes distance = (ball->length - ball->radius) * ball->length / gradient;
    const Lanes nearness = lanes_clamp(1 - distance * neighbour->per_reach, 0, 1 + DEEPEST_SHARE);
    return lanes_choose(gradient > 0, neighbour->strength * nearness * nearness, lanes_of(0));
}

/* The points of a run at which one partner has any weight. */
typedef struct {
    size_t count;
    size_t points[RUN_POINTS];
    double weights[RUN_POINTS], brightness[RUN_POINTS];
} PartnerShares;

/* The brightness is that of the partner's nearest point, which changes smoothly also where the
 * partner is not in sight. */
static void weigh_partner(const Neighbour *neighbour, const PointRun *run_px,
                          const Vec3Lanes *surface_view, PartnerShares *out) {
    Lanes weights[RUN_LANES];
    BallOffsets balls[RUN_LANES];
    const PointBits near = points_near(neighbour, run_px);
    PointBits weighty = 0;
    for (PointBits left = near; left != 0;) {
        const size_t i = point_bits_take_lanes(&left);
        weights[i] = weights_of(neighbour, &surface_view[i], &balls[i]);
        weighty |= point_bits_of(weights[i] > 0, i) & near;
    }
    SightRun sights;
    sights.count = 0;
    for (out->count = 0; weighty != 0; out->count++) {
        const size_t point = point_bits_take(&weighty);
        const BallOffsets *ball = &balls[point / LANE_COUNT];
        const size_t lane = point % LANE_COUNT;
        const Vec3 offset = lanes3_at(&ball->offset, lane);
        const Ray ray = {
            vec3_add_scaled((Vec3){ball->centre_x[lane], 0, 0}, offset,
                            ball->radius[lane] / ball->length[lane]),
            primitive_ray(neighbour->primitive, point_run_at(run_px, point)).direction};
        sight_run_add(&sights, ray, vec3_dot(ray.direction, offset) > 0);
        out->points[out->count] = point;
        out->weights[out->count] = point_value(weights, point);
    }
    primitive_light_rays(&neighbour->light, &sights, out->brightness);
}

/* What the links of one group give a point. */
typedef struct {
    BlendSum links;
    double greatest;
} GroupShare;

/* A group counts once, with the weight of its nearest link and mostly that link's brightness.
 * Returns the index of the first neighbour after it. */
static size_t add_group(const Neighbourhood *near, size_t first, const PointRun *run_px,
                        const Vec3Lanes *surface_view, BlendSum *sums) {
    const Neighbour *neighbours = near->neighbours.items;
    GroupShare group[RUN_POINTS];
    memset(group, 0, run_px->count * sizeof *group);
    size_t at = first;
    do {
        PartnerShares partner;
        weigh_partner(&neighbours[at], run_px, surface_view, &partner);
        for (size_t i = 0; i < partner.count; i++) {
            GroupShare *own = &group[partner.points[i]];
            const double weight = partner.weights[i];
            const double share = weight * weight * weight * weight;
            own->links.sum += share * partner.brightness[i];
            own->links.weight += share;
            own->greatest = greater(own->greatest, weight * neighbours[at].section_ratio);
        }
    } while (++at < near->neighbours.count &&
             neighbours[at].primitive->group == neighbours[first].primitive->group);
    for (size_t i = 0; i < run_px->count; i++) {
        if (group[i].links.weight > 0) {
            sums[i].sum += group[i].greatest * group[i].links.sum / group[i].links.weight;
            sums[i].weight += group[i].greatest;
        }
    }
    return at;
}

void blend_sums_at(const Neighbourhood *near, const PointRun *run_px, BlendSum sums[RUN_POINTS]) {
    Vec3Lanes surface_view[RUN_LANES];
    find_surface(near, run_px, surface_view);
    memset(sums, 0, run_px->count * sizeof *sums);
    for (size_t at = 0; at < near->neighbours.count;) {
        at = add_group(near, at, run_px, surface_view, sums);
    }
}

void crease_shares_at(const Neighbourhood *near, const PointRun *run_px,
                      double shares[RUN_POINTS]) {
    Vec3Lanes surface_view[RUN_LANES];
    double greatest[RUN_POINTS] = {0};
    find_surface(near, run_px, surface_view);
    for (size_t at = 0; at < near->neighbours.count; at++) {
        const Neighbour *neighbour = &near->neighbours.items[at];
        const PointBits close = points_near(neighbour, run_px);
        Lanes weights[RUN_LANES];
        for (PointBits left = close; left != 0;) {
            const size_t i = point_bits_take_lanes(&left);
            BallOffsets ball;
            weights[i] = weights_of(neighbour, &surface_view[i], &ball);
        }
        for (PointBits left = close; left != 0;) {
            const size_t point = point_bits_take(&left);
            greatest[point] = greater(greatest[point], point_value(weights, point));
        }
    }
    for (size_t i = 0; i < run_px->count; i++) {
        shares[i] = smoothstep(CREASE_WEIGHT, 1, greatest[i]);
    }
}

bool neighbourhood_covers(const Neighbourhood *near, Vec2 point_px) {
    for (size_t i = 0; i < near->neighbours.count; i++) {
        const Neighbour *neighbour = &near->neighbours.items[i];
        if (rect_has(neighbour->primitive->bounds, point_px) &&
            loop_holds(neighbour->outline, point_px)) {
            return true;
        }
    }
    return false;
}
