#include "render/outline/silhouette.h"

enum {
    SECTION_LINES = 192
};

SeenSide cone_seen_side(const Part *part, const Camera *camera, double base, double slope) {
    double nearness = 0;
    const Vec3 eye = part_towards_eye(part, camera, (Vec3){0, 0, 0}, &nearness);
    const Vec2 outward = {eye.y, eye.z};
    const double distance = vec2_length(outward);
    const double radius = base * nearness + slope * eye.x;
    const double cosine = fabs(radius) < distance ? radius / distance : radius < 0 ? -1 : 1;
    return (SeenSide){vec2_unit_or(outward, (Vec2){1, 0}), exact_acos(cosine)};
}

Disc part_ring(const Part *part, double x, double radius, Vec2 direction) {
    const Affine *frame = &part->solid.frame;
    const Vec2 spoke = vec2_scale(direction, radius);
    return (Disc){.centre = vec3_add_scaled(frame->origin, frame->x, x),
                  .u = affine_vector(frame, (Vec3){0, spoke.x, spoke.y}),
                  .v = affine_vector(frame, (Vec3){0, -spoke.y, spoke.x})};
}

void box_face(Tracer *tracer, const Affine *frame, int face) {
    static const Vec2 CORNERS[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const Vec3 axes[] = {frame->x, frame->y, frame->z};
    const int axis = face / 2;
    const Disc square = {vec3_add_scaled(frame->origin, axes[axis], face % 2 == 0 ? -1 : 1),
                         axes[(axis + 1) % 3], axes[(axis + 2) % 3]};
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        tracer_bend(tracer, disc_point(&square, CORNERS[i]));
    }
}

/* The cone that is the side of a rod, between two values of x. */
typedef struct {
    double base, slope, low, high;
} Cone;

/* False for a capsule whose one ball holds the other. */
static bool rod_cone(Solid solid, Cone *cone) {
    const Vec3 size = solid.size;
    const double slope = (size.z - size.y) / size.x;
    if (solid.kind == SOLID_CYLINDER) {
        *cone = (Cone){size.y, slope, 0, size.x};
        return true;
    }
    if (!(fabs(slope) < 1)) {
        return false;
    }
    const double secant = 1 / sqrt(1 - slope * slope);
    *cone = (Cone){size.y * secant, slope * secant, -size.y * slope, size.x - size.z * slope};
    return true;
}

/* Adds the face between the two lines along which sight grazes a rod's side. */
static void add_grazed_side(Tracer *tracer, const Part *part) {
    Cone cone;
    if (!rod_cone(part->solid.solid, &cone)) {
        return;
    }
    const SeenSide seen = cone_seen_side(part, tracer->camera, cone.base, cone.slope);
    const SinCos spread = exact_sincos(seen.spread_rad);
    const Disc low = part_ring(part, cone.low, cone.base + cone.slope * cone.low, seen.towards);
    const Disc high = part_ring(part, cone.high, cone.base + cone.slope * cone.high, seen.towards);
    tracer_bend(tracer, disc_point(&low, (Vec2){spread.cos, spread.sin}));
    tracer_bend(tracer, disc_point(&high, (Vec2){spread.cos, spread.sin}));
    tracer_bend(tracer, disc_point(&high, (Vec2){spread.cos, -spread.sin}));
    tracer_bend(tracer, disc_point(&low, (Vec2){spread.cos, -spread.sin}));
    tracer_project(tracer);
}

/* Adds the ends of the stretch of a line of the image that is inside the part at the near plane. */
static void add_section_line(Tracer *tracer, const Part *part, Vec2 from_px, Vec2 to_px) {
    const Ray from = camera_view_ray(tracer->camera, from_px);
    const Ray to = camera_view_ray(tracer->camera, to_px);
    const Vec3 start = vec3_add_scaled(from.origin, from.direction, CAMERA_NEAR_M);
    const Vec3 end = vec3_add_scaled(to.origin, to.direction, CAMERA_NEAR_M);
    const Ray line = {affine_point(&part->inverse, start),
                      affine_vector(&part->inverse, vec3_sub(end, start))};
    double enter = 0;
    double leave = 0;
    if (solid_local_ray(part->solid.solid, line, &enter, &leave) && enter < 1 && leave > 0) {
        path_add(&tracer->path, vec2_mix(from_px, to_px, greater(enter, 0)));
        path_add(&tracer->path, vec2_mix(from_px, to_px, lesser(leave, 1)));
    }
}

/* Adds points round the cut that the near plane makes, where it is in the image. */
static void add_section(Tracer *tracer, const Part *part) {
    const Rect window = tracer->window;
    for (int i = 0; i <= SECTION_LINES; i++) {
        const Vec2 at = vec2_mix(window.low, window.high, (double)i / SECTION_LINES);
        add_section_line(tracer, part, (Vec2){window.low.x, at.y}, (Vec2){window.high.x, at.y});
        add_section_line(tracer, part, (Vec2){at.x, window.low.y}, (Vec2){at.x, window.high.y});
    }
}

/* The outline of a round part is the hull of these: rims, or the circles where sight grazes its
 * balls. A rod's have v across its axis, so that its width comes out exact. */
static size_t outline_discs(const Part *part, const Camera *camera, Disc discs[2]) {
    const Solid solid = part->solid.solid;
    if (solid.kind == SOLID_CYLINDER) {
        double nearness = 0;
        const Vec3 eye = part_towards_eye(part, camera, (Vec3){0, 0, 0}, &nearness);
        const Vec2 towards = vec2_unit_or((Vec2){eye.y, eye.z}, (Vec2){1, 0});
        discs[0] = part_ring(part, 0, solid.size.y, towards);
        discs[1] = part_ring(part, solid.size.x, solid.size.z, towards);
        return 2;
    }
    const Vec3 axis = {1, 0, 0};
    double facing = 0;
    size_t count = part_ball_disc(part, camera, 0, solid.size.y, axis, &discs[0], &facing);
    if (solid.kind == SOLID_CAPSULE) {
        count +=
            part_ball_disc(part, camera, solid.size.x, solid.size.z, axis, &discs[count], &facing);
    }
    return count;
}

/* For a part that is vast, or near enough to be distorted or clipped. */
static void trace_round_closely(Tracer *tracer, const Part *part, const Disc *discs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        tracer_ring(tracer, &discs[i]);
    }
    if (part->solid.solid.kind != SOLID_ELLIPSOID) {
        add_grazed_side(tracer, part);
    }
    path_hull(&tracer->path, &tracer->spare);
    if (part->nearest < CAMERA_NEAR_M) {
        path_clip(&tracer->path, tracer->window, &tracer->spare);
        add_section(tracer, part);
        path_hull(&tracer->path, &tracer->spare);
    }
}

static void trace_round(Tracer *tracer, const Part *part) {
    Disc discs[2];
    const size_t count = outline_discs(part, tracer->camera, discs);
    double radii_px[2] = {INFINITY, 0};
    for (size_t i = 0; i < count; i++) {
        radii_px[i] = disc_radius_px(&discs[i], tracer->camera);
    }
    if (count == 0 || part->nearest < CAMERA_NEAR_M ||
        !(greater(radii_px[0], radii_px[1]) < EVEN_RADIUS_PX)) {
        trace_round_closely(tracer, part, discs, count);
        return;
    }
    tracer_disc(tracer, &discs[0], radii_px[0]);
    if (count == 2) {
        const size_t first_count = tracer->path.count;
        tracer_disc(tracer, &discs[1], radii_px[1]);
        path_hull_of_two(&tracer->path, first_count, &tracer->spare);
    }
}

/* Two opposite faces hold all the corners, but only all six hold the edges that may be clipped. */
static void trace_box(Tracer *tracer, const Part *part) {
    const int faces = part->nearest < CAMERA_NEAR_M ? BOX_FACES : 2;
    for (int face = 0; face < faces; face++) {
        box_face(tracer, &part->solid.frame, face);
        tracer_project(tracer);
    }
    path_hull(&tracer->path, &tracer->spare);
}

static void trace_polygon(Tracer *tracer, const Part *part) {
    for (size_t i = 0; i < part->solid.point_count; i++) {
        tracer_bend(tracer, part->solid.points_world[i]);
    }
    tracer_project(tracer);
}

Loop silhouette_trace(Tracer *tracer, const Part *part) {
    if (part->solid.solid.kind == SOLID_BOX) {
        trace_box(tracer, part);
    } else if (part->solid.solid.kind == SOLID_POLYGON) {
        trace_polygon(tracer, part);
    } else {
        trace_round(tracer, part);
    }
    path_make_positive(&tracer->path);
    return tracer_finish(tracer);
}

Loop silhouette_of_stroke(Tracer *tracer, Vec2 from_px, Vec2 to_px, double width_px) {
    const Vec2 along = vec2_unit_or(vec2_sub(to_px, from_px), (Vec2){1, 0});
    const int steps = circle_corners(0.5 * width_px) / 2;
    const SinCos step = exact_sincos(PI / steps);
    for (int end = 0; end < 2; end++) {
        Vec2 spoke = vec2_scale((Vec2){along.y, -along.x}, (end == 0 ? 0.5 : -0.5) * width_px);
        for (int i = 0; i <= steps; i++) {
            path_add(&tracer->path, vec2_add(end == 0 ? to_px : from_px, spoke));
            spoke = turned_by(spoke, step);
        }
    }
    return tracer_finish(tracer);
}
