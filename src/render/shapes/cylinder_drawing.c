#include "render/outline/silhouette.h"
#include "render/outline/wire.h"
#include "render/shading/sun_lighting.h"
#include "render/shading/toon.h"

/* A cylinder's bands are laid as if the sun were square to its axis, until it is nearer to the axis
 * than this sine. They start at these cosines. */
static const double LEAST_SIDE_LIGHT = 0.55;

static const double SIDE_THRESHOLDS[] = {0.3, 0.9};

/* A cone that leans to the sun has wider bands, by this share of what its slope would give. */
static const double CONE_LIGHT_SHARE = 0.5;

static const double END_GAP_RIMS = 0.7;

static bool cylinder_place(Primitive *primitive) {
    return primitive_place_rod(primitive, 0);
}

static double cylinder_enter(const Primitive *primitive, const Ray *ray) {
    const Vec3 size = primitive->solid.solid.size;
    const Vec3 direction = ray->direction;
    const double shift = -vec3_dot(ray->origin, direction) / vec3_dot(direction, direction);
    const Vec3 origin = vec3_add_scaled(ray->origin, direction, shift);
    const double slope = primitive->slope;
    const double radius = size.y + slope * origin.x;
    const double growth = slope * direction.x;
    const double a = direction.y * direction.y + direction.z * direction.z - growth * growth;
    const double b = origin.y * direction.y + origin.z * direction.z - radius * growth;
    const double c = origin.y * origin.y + origin.z * origin.z - radius * radius;
    const double discriminant = b * b - a * c;

    double side = -INFINITY;
    if (a > 0 || growth > 0) {
        const double root = sqrt(greater(0, discriminant));
        if (discriminant > 0 && b < 0) {
            side = c / (root - b);
        } else if (a != 0) {
            side = -(b + root) / a;
        }
    }
    return shift + greater(enter_slab(origin.x, direction.x, 0, size.x), side);
}

static void cylinder_trace(Projector *projector, const Primitive *primitive) {
    const Vec3 size = primitive->solid.solid.size;
    double nearness = 0;
    const Vec3 eye =
        primitive_towards_eye(primitive, projector->camera, (Vec3){0, 0, 0}, &nearness);
    const Vec2 towards = vec2_unit_or((Vec2){eye.y, eye.z}, (Vec2){1, 0});
    const RoundOutline round = {.discs = {primitive_ring(primitive, 0, size.y, towards),
                                          primitive_ring(primitive, size.x, size.z, towards)},
                                .disc_count = 2,
                                .has_side = true,
                                .side = {size.y, primitive->slope, 0, size.x}};
    silhouette_trace_round(projector, primitive, &round);
}

/* Adds the side of a cylinder between two angles. */
static void add_band(Tones *tones, Projector *projector, const Disc rims[2], double from, double to,
                     int layer) {
    if (to > from) {
        projector_arc(projector, &rims[0], from, to);
        projector_arc(projector, &rims[1], to, from);
        projector_project(projector);
        toon_add_patch(tones, projector, layer);
    }
}

/* The gap that patches leave at a cylinder's ends, in metres. It draws a fine line there, and keeps
 * their edges from grazing each other, which can make cairo paint a stray pixel. */
static double end_gap(const Camera *camera, const Primitive *primitive) {
    const double depth = greater(primitive->nearest, CAMERA_NEAR_M);
    return END_GAP_RIMS * rim_px(0.5 * primitive_width_px(primitive)) /
           camera_px_per_m(camera, depth);
}

static void shade_cylinder_side(Tones *tones, Projector *projector, const Primitive *primitive,
                                SeenSide seen, Vec3 light_view) {
    const Vec3 size = primitive->solid.solid.size;
    const double gap =
        end_gap(projector->camera, primitive) / vec3_length(primitive->solid.frame.x);
    const Vec3 light = primitive_light(primitive, projector->camera, light_view).sun;
    const double slope = primitive->slope;
    const Vec2 round = {light.y, light.z};
    const double across = greater(vec2_length(round), 1e-9);
    const double sun = exact_atan2(vec2_cross(seen.towards, round), vec2_dot(seen.towards, round));
    for (int layer = 1; layer < tones->layer_count; layer++) {
        const double needed = SIDE_THRESHOLDS[layer - 1] * greater(across, LEAST_SIDE_LIGHT) +
                              CONE_LIGHT_SHARE * slope * light.x;
        const double spread = exact_acos(clamp(needed / across, -1, 1));
        const double x = lesser(layer * gap, 0.25 * size.x);
        const Disc rims[] = {
            primitive_ring(primitive, x, size.y + slope * x, seen.towards),
            primitive_ring(primitive, size.x - x, size.z - slope * x, seen.towards)};
        for (int turn = -1; turn <= 1; turn++) {
            const double middle = sun + 2 * PI * turn;
            add_band(tones, projector, rims, greater(middle - spread, -seen.spread_rad),
                     lesser(middle + spread, seen.spread_rad), layer);
        }
    }
}

/* Shrinks every patch towards the middle of the primitive, which leaves a rim of shade round it. */
static void leave_rim(Tones *tones, const Primitive *primitive) {
    const OrientedBox *oriented_box = &primitive->oriented_box;
    const Vec2 middle = vec2_mix(oriented_box->rect.low, oriented_box->rect.high, 0.5);
    const Vec2 half = vec2_sub(oriented_box->rect.high, middle);
    const double rim = rim_px(lesser(half.x, half.y));
    for (int layer = 1; layer < tones->layer_count; layer++) {
        const Polygon2 *points = &tones->patches[layer].points;
        for (size_t i = 0; i < points->count; i++) {
            const Vec2 at = to_oriented_box(oriented_box, points->items[i]);
            points->items[i] =
                from_oriented_box(oriented_box, (Vec2){mix(at.x, middle.x, rim / half.x),
                                                       mix(at.y, middle.y, rim / half.y)});
        }
    }
}

static void cylinder_shade(Tones *tones, Projector *projector, const Primitive *primitive,
                           Vec3 light_view, double group_width_px) {
    toon_start_round(tones, group_width_px);
    if (tones->layer_count == 1) {
        return;
    }
    const Vec3 size = primitive->solid.solid.size;
    const SeenSide seen = cone_seen_side(primitive, projector->camera, size.y, primitive->slope);
    const Affine *frame = &primitive->solid.frame;
    const double gap = end_gap(projector->camera, primitive) /
                       greater(vec3_length(frame->y), vec3_length(frame->z));
    shade_cylinder_side(tones, projector, primitive, seen, light_view);
    for (int end = 0; end < 2; end++) {
        const Vec3 normal = {end == 0 ? -1 : 1, 0, 0};
        double nearness = 0;
        const Vec3 eye = primitive_towards_eye(primitive, projector->camera,
                                               (Vec3){end * size.x, 0, 0}, &nearness);
        if (vec3_dot(eye, normal) > 0) {
            tones->levels[tones->layer_count] = toon_face_level(primitive, normal, light_view);
            tones->under[tones->layer_count] = 0;
            const double radius = greater((end == 0 ? size.y : size.z) - gap, 0);
            const Disc face = primitive_ring(primitive, end * size.x, radius, seen.towards);
            projector_ring(projector, &face);
            toon_add_patch(tones, projector, tones->layer_count++);
        }
    }
    leave_rim(tones, primitive);
}

static size_t cylinder_normals(const Primitive *primitive, Vec3 at, Vec3 *normals) {
    const Vec3 size = primitive->solid.solid.size;
    const double slope = primitive->slope;
    normals[0] = (Vec3){at.x - 0.5 * size.x, 0, 0};
    normals[1] = (Vec3){-slope * vec2_length((Vec2){at.y, at.z}), at.y, at.z};
    return 2;
}

static void cylinder_wire(Wire *wire, const PlacedSolid *solid) {
    wire_add_rod(wire, solid, false);
}

const ShapeDrawing CYLINDER_DRAWING = {
    .is_rod = true,
    .place = cylinder_place,
    .enter = cylinder_enter,
    .trace = cylinder_trace,
    .shade = cylinder_shade,
    .separating_normals = cylinder_normals,
    .wire = cylinder_wire,
};
