#include "render/shading/blend_weights.h"

/* From this weight up, a point counts as partly on a crease. */
static const double CREASE_WEIGHT = 0.3;

/* Inside a mate its weight goes on rising, as far as this share of the reach. */
static const double DEEPEST_SHARE = 0.6;

static const double REGION_MARGIN = 1.1; /* of the reach, for perspective */

/* The ball at a welded end lies inside the next link, where nothing is seen. So the skin runs on
 * straight there, and the two links agree about the surface that they share. */
static void set_skin(Neighbourhood *near, const Cast *cast, const Part *part) {
    const Weld *weld = cast_weld(cast, part);
    const Vec3 size = part->solid.solid.size;
    const double before = weld->root != part->shape - cast->scene->shapes.items ? size.y : 0;
    const double after = weld->next != NONE ? size.z : 0;
    near->skin = *part;
    if (part->solid.solid.kind == SOLID_CAPSULE && before + after > 0) {
        PlacedSolid longer = part->solid;
        longer.solid.size.x += before + after;
        longer.frame.origin = vec3_add_scaled(longer.frame.origin, longer.frame.x, -before);
        if (!part_place(&near->skin, cast->camera, &longer) || near->skin.nearest < CAMERA_NEAR_M) {
            near->skin = *part;
        }
    }
}

bool neighbourhood_set(Neighbourhood *near, const Cast *cast, const Mates *mates, int32_t part,
                       Vec3 light_view) {
    near->camera = cast->camera;
    near->least_reach_px = INFINITY;
    near->neighbours.count = 0;
    set_skin(near, cast, &cast->parts.items[part]);
    for (int32_t i = mates->first.items[part]; i != NONE; i = mates->all.items[i].next) {
        const Mate mate = mates->all.items[i];
        const Part *other = &cast->parts.items[mate.part];
        const double reach_px = mate.reach * camera_px_per_m(cast->camera, other->nearest);
        const Neighbour neighbour = {other,
                                     part_light(other, cast->camera, light_view),
                                     cast_outline(cast, other),
                                     rect_grown(other->footprint.rect, REGION_MARGIN * reach_px),
                                     1 / mate.reach,
                                     mate.strength,
                                     other->section / cast->parts.items[part].section};
        if (!ARRAY_PUSH(&near->neighbours, neighbour)) {
            return false;
        }
        Neighbour *listed = near->neighbours.items;
        for (size_t at = near->neighbours.count - 1;
             at > 0 && listed[at - 1].part->form > other->form; at--) {
            listed[at] = listed[at - 1];
            listed[at - 1] = neighbour;
        }
        near->least_reach_px = lesser(near->least_reach_px, reach_px);
    }
    return true;
}

/* A point of the image, and the skin there, which is found when it is first needed. */
typedef struct {
    Vec2 point_px;
    Vec3 skin_view;
    bool has_skin;
} Probe;

/* How a point lies to a mate: from the centre of the nearest ball, in the mate's own frame. */
typedef struct {
    Vec3 centre, offset;
    double radius, length;
} Bearing;

static inline double weight_of(const Neighbourhood *near, const Neighbour *neighbour, Probe *probe,
                               Bearing *bearing) {
    const Part *mate = neighbour->part;
    if (!rect_has(neighbour->region, to_footprint(&mate->footprint, probe->point_px))) {
        return 0;
    }
    if (!probe->has_skin) {
        const Ray ray = camera_view_ray(near->camera, probe->point_px);
        probe->skin_view =
            vec3_add_scaled(ray.origin, ray.direction, part_depth(&near->skin, probe->point_px));
        probe->has_skin = true;
    }
    *bearing = (Bearing){.offset = affine_point(&mate->inverse, probe->skin_view), .radius = 1};
    if (mate->solid.solid.kind == SOLID_CAPSULE) {
        const Vec3 size = mate->solid.solid.size;
        bearing->centre.x = capsule_nearest_ball(size, bearing->offset);
        bearing->radius = size.y + bearing->centre.x * ((size.z - size.y) / size.x);
        bearing->offset.x -= bearing->centre.x;
    }
    /* Dividing by the gradient gives metres: exactly on the surface, and closely near it. */
    bearing->length = vec3_length(bearing->offset);
    const double gradient = vec3_length(affine_transposed_vector(&mate->inverse, bearing->offset));
    if (!(gradient > 0)) {
        return 0;
    }
    const double distance = (bearing->length - bearing->radius) * bearing->length / gradient;
    const double nearness = clamp(1 - distance * neighbour->per_reach, 0, 1 + DEEPEST_SHARE);
    return neighbour->strength * nearness * nearness;
}

/* Of the mate's nearest point, which changes smoothly also where the mate is not in sight. */
static double brightness_of(const Neighbour *neighbour, const Bearing *bearing, Vec2 point_px) {
    const Ray ray = {
        vec3_add_scaled(bearing->centre, bearing->offset, bearing->radius / bearing->length),
        part_ray(neighbour->part, point_px).direction};
    return part_brightness(neighbour->part, &neighbour->light, ray,
                           vec3_dot(ray.direction, bearing->offset) > 0);
}

/* A form has one say, with the weight of its nearest link and mostly that link's brightness. */
Sway sway_at(const Neighbourhood *near, Vec2 point_px) {
    const Neighbour *neighbours = near->neighbours.items;
    Probe probe = {.point_px = point_px};
    Sway sway = {0, 0};
    for (size_t i = 0; i < near->neighbours.count;) {
        const int32_t form = neighbours[i].part->form;
        Sway links = {0, 0};
        double greatest = 0;
        for (; i < near->neighbours.count && neighbours[i].part->form == form; i++) {
            Bearing bearing = {.length = 1};
            const double weight = weight_of(near, &neighbours[i], &probe, &bearing);
            if (weight > 0) {
                const double say = weight * weight * weight * weight;
                links.sum += say * brightness_of(&neighbours[i], &bearing, point_px);
                links.weight += say;
                greatest = greater(greatest, weight * neighbours[i].bulk);
            }
        }
        if (links.weight > 0) {
            sway.sum += greatest * links.sum / links.weight;
            sway.weight += greatest;
        }
    }
    return sway;
}

double crease_share(const Neighbourhood *near, Vec2 point_px) {
    Probe probe = {.point_px = point_px};
    double weight = 0;
    for (size_t i = 0; i < near->neighbours.count && weight < 1; i++) {
        Bearing bearing;
        weight = greater(weight, weight_of(near, &near->neighbours.items[i], &probe, &bearing));
    }
    return smoothstep(CREASE_WEIGHT, 1, weight);
}

bool neighbourhood_covers(const Neighbourhood *near, Vec2 point_px) {
    for (size_t i = 0; i < near->neighbours.count; i++) {
        const Neighbour *neighbour = &near->neighbours.items[i];
        if (rect_has(neighbour->part->bounds, point_px) &&
            loop_holds(neighbour->outline, point_px)) {
            return true;
        }
    }
    return false;
}
