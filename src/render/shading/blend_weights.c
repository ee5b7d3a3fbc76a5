#include "render/shading/blend_weights.h"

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

/* A point of the image, and the surface there, which is found when it is first needed. */
typedef struct {
    Vec2 point_px;
    Vec3 surface_view;
    bool has_surface;
} SurfaceProbe;

/* How a point lies to a partner: from the centre of the nearest ball, in the partner's own frame.
 */
typedef struct {
    Vec3 centre, offset;
    double radius, length;
} BallOffset;

static inline double weight_of(const Neighbourhood *near, const Neighbour *neighbour,
                               SurfaceProbe *probe, BallOffset *ball) {
    const Primitive *partner = neighbour->primitive;
    if (!rect_has(neighbour->region, to_oriented_box(&partner->oriented_box, probe->point_px))) {
        return 0;
    }
    if (!probe->has_surface) {
        const Ray ray = ray_camera_ray(&near->surface.ray_camera, probe->point_px);
        probe->surface_view = vec3_add_scaled(ray.origin, ray.direction,
                                              primitive_depth(&near->surface, probe->point_px));
        probe->has_surface = true;
    }
    *ball =
        (BallOffset){.offset = affine_point(&partner->inverse, probe->surface_view), .radius = 1};
    if (partner->drawing->is_rod) {
        const Vec3 size = partner->solid.solid.size;
        ball->centre.x = capsule_nearest_ball(partner, ball->offset);
        ball->radius = size.y + ball->centre.x * partner->slope;
        ball->offset.x -= ball->centre.x;
    }
    /* Dividing by the gradient gives metres: exactly on the surface, and closely near it. */
    ball->length = vec3_length(ball->offset);
    const double gradient = vec3_length(affine_transposed_vector(&partner->inverse, ball->offset));
    if (!(gradient > 0)) {
        return 0;
    }
    const double distance = (ball->length - ball->radius) * ball->length / gradient;
    const double nearness = clamp(1 - distance * neighbour->per_reach, 0, 1 + DEEPEST_SHARE);
    return neighbour->strength * nearness * nearness;
}

/* Of the partner's nearest point, which changes smoothly also where the partner is not in sight. */
static double brightness_of(const Neighbour *neighbour, const BallOffset *ball, Vec2 point_px) {
    const Ray ray = {vec3_add_scaled(ball->centre, ball->offset, ball->radius / ball->length),
                     primitive_ray(neighbour->primitive, point_px).direction};
    return primitive_brightness(&neighbour->light, ray, vec3_dot(ray.direction, ball->offset) > 0);
}

/* A group counts once, with the weight of its nearest link and mostly that link's brightness. */
BlendSum blend_sum_at(const Neighbourhood *near, Vec2 point_px) {
    const Neighbour *neighbours = near->neighbours.items;
    SurfaceProbe probe = {.point_px = point_px};
    BlendSum blend_sum = {0, 0};
    for (size_t i = 0; i < near->neighbours.count;) {
        const int32_t group = neighbours[i].primitive->group;
        BlendSum links = {0, 0};
        double greatest = 0;
        for (; i < near->neighbours.count && neighbours[i].primitive->group == group; i++) {
            BallOffset ball = {.length = 1};
            const double weight = weight_of(near, &neighbours[i], &probe, &ball);
            if (weight > 0) {
                const double share = weight * weight * weight * weight;
                links.sum += share * brightness_of(&neighbours[i], &ball, point_px);
                links.weight += share;
                greatest = greater(greatest, weight * neighbours[i].section_ratio);
            }
        }
        if (links.weight > 0) {
            blend_sum.sum += greatest * links.sum / links.weight;
            blend_sum.weight += greatest;
        }
    }
    return blend_sum;
}

double crease_share(const Neighbourhood *near, Vec2 point_px) {
    SurfaceProbe probe = {.point_px = point_px};
    double weight = 0;
    for (size_t i = 0; i < near->neighbours.count && weight < 1; i++) {
        BallOffset ball;
        weight = greater(weight, weight_of(near, &near->neighbours.items[i], &probe, &ball));
    }
    return smoothstep(CREASE_WEIGHT, 1, weight);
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
