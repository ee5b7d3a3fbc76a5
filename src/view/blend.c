#include "view/blend.h"

#include <stdlib.h>

static const double CREASE_LAP_PX = 0.7;

/* A mate's weight is 1 on the crease. From this weight up, a point counts as partly on it. */
static const double CREASE_WEIGHT = 0.3;

/* Inside a mate its weight goes on rising, as far as this share of the reach. */
static const double DEEPEST_SHARE = 0.6;

static const double FAVOUR_OFFSET = 1.5;

/* The outline has a corner, and so a rung, at least this often: a share of the reach. */
static const double RUNG_SHARE = 0.3;
static const double LEAST_RUNG_PX = 3;
static const double REGION_MARGIN = 1.2; /* of the reach, for perspective */

enum {
    MOST_RUNG_NODES = 65,
    MOST_EDGE_RUNGS = 64
};

/* How a point lies to a round part, in the part's own frame. */
typedef struct {
    Vec3 surface, outward; /* the nearest point, and the unit normal there */
    double distance;       /* in metres; exact on the surface, and close near it */
} Bearing;

static Bearing bearing_of(const Part *part, Vec3 point_view) {
    const Vec3 size = part->solid.solid.size;
    Vec3 offset = affine_point(&part->inverse, point_view);
    Vec3 centre = {0, 0, 0};
    double radius = 1;
    if (part->solid.solid.kind == SOLID_CAPSULE) {
        centre.x = capsule_nearest_ball(size, offset);
        radius = mix(size.y, size.z, centre.x / size.x);
        offset.x -= centre.x;
    }
    const double length = vec3_length(offset);
    const Vec3 outward = length > 0 ? vec3_scale(offset, 1 / length) : (Vec3){0, 1, 0};
    const double steepness = vec3_length(affine_transposed_vector(&part->inverse, outward));
    return (Bearing){vec3_add_scaled(centre, outward, radius), outward,
                     (length - radius) / steepness};
}

/* The point of the part on a ray, found when it is first needed. */
typedef struct {
    Vec2 point_px;
    Ray ray;
    Vec3 surface;
    bool has_surface;
} Probe;

static Probe probe_at(const Blender *blender, Vec2 point_px) {
    return (Probe){.point_px = point_px, .ray = camera_view_ray(blender->cast->camera, point_px)};
}

static double weight_of(const Blender *blender, const Neighbour *neighbour, Probe *probe,
                        Bearing *bearing) {
    if (!rect_has(neighbour->region, to_footprint(&neighbour->part->footprint, probe->point_px))) {
        return 0;
    }
    if (!probe->has_surface) {
        probe->surface = vec3_add_scaled(probe->ray.origin, probe->ray.direction,
                                         part_depth(blender->part, probe->ray));
        probe->has_surface = true;
    }
    *bearing = bearing_of(neighbour->part, probe->surface);
    const double nearness =
        clamp(1 - bearing->distance * neighbour->per_reach, 0, 1 + DEEPEST_SHARE);
    return neighbour->strength * nearness * nearness;
}

/* 1 on a crease, and 0 well away from any. */
static double crease_share(const Blender *blender, Vec2 point_px) {
    Probe probe = probe_at(blender, point_px);
    double weight = 0;
    for (size_t i = 0; i < blender->neighbours.count; i++) {
        Bearing bearing;
        weight =
            greater(weight, weight_of(blender, &blender->neighbours.items[i], &probe, &bearing));
    }
    return smoothstep(CREASE_WEIGHT, 1, weight);
}

/* The brighter surface counts for more. A plain mean would dim every highlight near a crease. */
static double favour(double brightness) {
    return (brightness + FAVOUR_OFFSET) * (brightness + FAVOUR_OFFSET);
}

/* A form has one say, with the weight of its nearest link and mostly that link's brightness. Adds
 * that of the form whose links start at `*next`, moves past them, and gives its weight. */
static double add_form(const Blender *blender, size_t *next, Probe *probe, double *sum) {
    const Neighbour *neighbours = blender->neighbours.items;
    const int32_t form = neighbours[*next].part->form;
    double links = 0;
    double total = 0;
    double greatest = 0;
    for (; *next < blender->neighbours.count && neighbours[*next].part->form == form; ++*next) {
        const Neighbour *link = &neighbours[*next];
        Bearing bearing;
        const double weight = weight_of(blender, link, probe, &bearing);
        const double say = weight * weight * weight * weight;
        if (say > 0) {
            const Ray ray = {bearing.surface,
                             affine_vector(&link->part->inverse, probe->ray.direction)};
            const bool is_far_side = vec3_dot(ray.direction, bearing.outward) > 0;
            links += say * part_brightness(link->part, &link->light, ray, is_far_side);
            total += say;
            greatest = greater(greatest, weight);
        }
    }
    if (total > 0) {
        greatest *= favour(links / total);
        *sum += greatest * links / total;
    }
    return greatest;
}

static double blended_brightness(const Blender *blender, Vec2 point_px) {
    Probe probe = probe_at(blender, point_px);
    double sum = part_brightness(blender->part, &blender->light,
                                 part_local_ray(blender->part, probe.ray), false);
    double total = favour(sum);
    sum *= total;
    for (size_t next = 0; next < blender->neighbours.count;) {
        total += add_form(blender, &next, &probe, &sum);
    }
    return sum / total;
}

/* Gives the least reach in pixels. */
static double list_neighbours(Blender *blender, const Mates *mates, int32_t part, Vec3 light_view,
                              bool *failed) {
    double least_px = INFINITY;
    blender->neighbours.count = 0;
    for (int32_t i = mates->first.items[part]; i != NONE; i = mates->all.items[i].next) {
        const Mate mate = mates->all.items[i];
        const Part *other = &blender->cast->parts.items[mate.part];
        const double reach_px = mate.reach * camera_px_per_m(blender->cast->camera, other->nearest);
        const Neighbour neighbour = {other, part_light(other, blender->cast->camera, light_view),
                                     rect_grown(other->footprint.rect, REGION_MARGIN * reach_px),
                                     1 / mate.reach, mate.strength};
        if (!ARRAY_PUSH(&blender->neighbours, neighbour)) {
            *failed = true;
            break;
        }
        Neighbour *listed = blender->neighbours.items;
        for (size_t at = blender->neighbours.count - 1;
             at > 0 && listed[at - 1].part->form > other->form; at--) {
            listed[at] = listed[at - 1];
            listed[at - 1] = neighbour;
        }
        least_px = lesser(least_px, reach_px);
    }
    return least_px;
}

/* The outline with more corners, moved in by the rim, which thins to nothing at a crease. */
static void trace_rim(Blender *blender, double rung_px) {
    const Loop outline = cast_outline(blender->cast, blender->part);
    const double rim = rim_px(0.5 * part_width_px(blender->part));
    blender->rim.count = 0;
    for (size_t i = 0; i < outline.count; i++) {
        const Vec2 along = vec2_sub(outline.points[loop_next(outline, i)], outline.points[i]);
        const double length = vec2_length(along);
        const int steps = (int)lesser(ceil(length / rung_px), MOST_EDGE_RUNGS);
        for (int step = 0; step < steps; step++) {
            const Vec2 point = vec2_add_scaled(outline.points[i], along, (double)step / steps);
            const Vec2 inward =
                step == 0 ? loop_inward(outline, i) : (Vec2){-along.y / length, along.x / length};
            path_add(&blender->rim,
                     vec2_add_scaled(point, inward, rim * (1 - crease_share(blender, point))));
        }
    }
}

void blend_shade(Blender *blender, const Cast *cast, const Mates *mates, int32_t part,
                 Vec3 light_view, Tones *tones) {
    bool *failed = &tones->patches[1].failed;
    Ladder *ladder = &blender->ladder;
    blender->cast = cast;
    blender->part = &cast->parts.items[part];
    blender->light = part_light(blender->part, cast->camera, light_view);
    const double reach_px = list_neighbours(blender, mates, part, light_view, failed);
    trace_rim(blender, greater(RUNG_SHARE * reach_px, LEAST_RUNG_PX));

    const Rect rect = blender->part->footprint.rect;
    const int nodes = circle_corners(0.5 * (rect.high.y - rect.low.y) + 1) / 2 + 1;
    if (blender->rim.failed ||
        !ladder_lay(ladder, path_loop(&blender->rim), blender->part->footprint.axis,
                    nodes < MOST_RUNG_NODES ? nodes : MOST_RUNG_NODES)) {
        *failed = true;
        return;
    }
    for (size_t i = 0; i < ladder->samples.count; i++) {
        Sample *sample = &ladder->samples.items[i];
        sample->value = blended_brightness(blender, sample->point_px);
    }
    for (int layer = 1; layer < tones->layer_count; layer++) {
        ladder_trace(ladder, tone_threshold(layer), &tones->patches[layer]);
    }
}

void blend_narrow_holes(Blender *blender, Contours *holes) {
    for (size_t i = 0; i < holes->spans.count; i++) {
        blender->rim.count = 0;
        path_append(&blender->rim, contours_loop(holes, i));
        const Loop wide = path_loop(&blender->rim);
        Vec2 *narrow = holes->points.items + holes->spans.items[i].first;
        for (size_t corner = 0; corner < wide.count; corner++) {
            const double lap = CREASE_LAP_PX * crease_share(blender, wide.points[corner]);
            if (lap > 0) {
                narrow[corner] = vec2_add_scaled(narrow[corner], loop_inward(wide, corner), -lap);
            }
        }
    }
    holes->failed = holes->failed || blender->rim.failed;
}

void blender_free(Blender *blender) {
    free(blender->neighbours.items);
    free(blender->rim.items);
    ladder_free(&blender->ladder);
}
