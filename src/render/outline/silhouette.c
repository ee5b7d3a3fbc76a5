#include "render/outline/silhouette.h"

enum {
    SECTION_LINES = 192
};

SeenSide cone_seen_side(const Primitive *primitive, const Camera *camera, double base,
                        double slope) {
    double nearness = 0;
    const Vec3 eye = primitive_towards_eye(primitive, camera, (Vec3){0, 0, 0}, &nearness);
    const Vec2 outward = {eye.y, eye.z};
    const double distance = vec2_length(outward);
    const double radius = base * nearness + slope * eye.x;
    const double cosine = fabs(radius) < distance ? radius / distance : radius < 0 ? -1 : 1;
    return (SeenSide){vec2_unit_or(outward, (Vec2){1, 0}), exact_acos(cosine)};
}

Disc primitive_ring(const Primitive *primitive, double x, double radius, Vec2 direction) {
    const Affine *frame = &primitive->solid.frame;
    const Vec2 spoke = vec2_scale(direction, radius);
    return (Disc){.centre = vec3_add_scaled(frame->origin, frame->x, x),
                  .u = affine_vector(frame, (Vec3){0, spoke.x, spoke.y}),
                  .v = affine_vector(frame, (Vec3){0, -spoke.y, spoke.x})};
}

/* Adds the face between the two lines along which sight grazes a rod's side. */
static void add_grazed_side(Projector *projector, const Primitive *primitive, Cone cone) {
    const SeenSide seen = cone_seen_side(primitive, projector->camera, cone.base, cone.slope);
    const SinCos spread = exact_sincos(seen.spread_rad);
    const Disc low =
        primitive_ring(primitive, cone.low, cone.base + cone.slope * cone.low, seen.towards);
    const Disc high =
        primitive_ring(primitive, cone.high, cone.base + cone.slope * cone.high, seen.towards);
    projector_add_point(projector, disc_point(&low, (Vec2){spread.cos, spread.sin}));
    projector_add_point(projector, disc_point(&high, (Vec2){spread.cos, spread.sin}));
    projector_add_point(projector, disc_point(&high, (Vec2){spread.cos, -spread.sin}));
    projector_add_point(projector, disc_point(&low, (Vec2){spread.cos, -spread.sin}));
    projector_project(projector);
}

/* Adds the ends of the stretch of a line of the image that is inside the primitive at the near
 * plane. */
static void add_section_line(Projector *projector, const Primitive *primitive, Vec2 from_px,
                             Vec2 to_px) {
    const Ray from = camera_view_ray(projector->camera, from_px);
    const Ray to = camera_view_ray(projector->camera, to_px);
    const Vec3 start = vec3_add_scaled(from.origin, from.direction, CAMERA_NEAR_M);
    const Vec3 end = vec3_add_scaled(to.origin, to.direction, CAMERA_NEAR_M);
    const Ray line = {start, vec3_sub(end, start)};
    double enter = 0;
    double leave = 0;
    if (solid_ray(&primitive->solid, line, &enter, &leave) && enter < 1 && leave > 0) {
        polygon2_add(&projector->path, vec2_mix(from_px, to_px, greater(enter, 0)));
        polygon2_add(&projector->path, vec2_mix(from_px, to_px, lesser(leave, 1)));
    }
}

/* Adds points round the cut that the near plane makes, where it is in the image. */
static void add_section(Projector *projector, const Primitive *primitive) {
    const Rect window = projector->window;
    for (int i = 0; i <= SECTION_LINES; i++) {
        const Vec2 at = vec2_mix(window.low, window.high, (double)i / SECTION_LINES);
        add_section_line(projector, primitive, (Vec2){window.low.x, at.y},
                         (Vec2){window.high.x, at.y});
        add_section_line(projector, primitive, (Vec2){at.x, window.low.y},
                         (Vec2){at.x, window.high.y});
    }
}

/* For a primitive that is vast, or near enough to be distorted or clipped. */
static void trace_round_closely(Projector *projector, const Primitive *primitive,
                                const RoundOutline *round) {
    for (size_t i = 0; i < round->disc_count; i++) {
        projector_ring(projector, &round->discs[i]);
    }
    if (round->has_side) {
        add_grazed_side(projector, primitive, round->side);
    }
    polygon2_hull(&projector->path, &projector->spare);
    if (primitive->nearest < CAMERA_NEAR_M) {
        polygon2_clip(&projector->path, projector->window, &projector->clipping);
        add_section(projector, primitive);
        polygon2_hull(&projector->path, &projector->spare);
    }
}

void silhouette_trace_round(Projector *projector, const Primitive *primitive,
                            const RoundOutline *round) {
    const Disc *discs = round->discs;
    const size_t count = round->disc_count;
    double radii_px[2] = {INFINITY, 0};
    for (size_t i = 0; i < count; i++) {
        radii_px[i] = disc_radius_px(&discs[i], projector->camera);
    }
    if (count == 0 || primitive->nearest < CAMERA_NEAR_M ||
        !(greater(radii_px[0], radii_px[1]) < EVEN_RADIUS_PX)) {
        trace_round_closely(projector, primitive, round);
        return;
    }
    projector_disc(projector, &discs[0], radii_px[0]);
    if (count == 2) {
        const size_t first_count = projector->path.count;
        projector_disc(projector, &discs[1], radii_px[1]);
        polygon2_hull_of_two(&projector->path, first_count, &projector->spare);
    }
}

Loop silhouette_trace(Projector *projector, const Primitive *primitive) {
    primitive->drawing->trace(projector, primitive);
    polygon2_make_positive(&projector->path);
    return projector_finish(projector);
}

Loop silhouette_of_stroke(Projector *projector, Vec2 from_px, Vec2 to_px, double width_px) {
    const Vec2 along = vec2_unit_or(vec2_sub(to_px, from_px), (Vec2){1, 0});
    const int steps = circle_corners(0.5 * width_px) / 2;
    const SinCos step = exact_sincos(PI / steps);
    for (int end = 0; end < 2; end++) {
        Vec2 spoke = vec2_scale((Vec2){along.y, -along.x}, (end == 0 ? 0.5 : -0.5) * width_px);
        for (int i = 0; i <= steps; i++) {
            polygon2_add(&projector->path, vec2_add(end == 0 ? to_px : from_px, spoke));
            spoke = turned_by(spoke, step);
        }
    }
    return projector_finish(projector);
}
