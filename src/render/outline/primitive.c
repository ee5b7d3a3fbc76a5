#include "render/outline/primitive.h"

/* However flat a part is, it ranks as if it were this share of its breadth thick. */
static const double LEAST_FLATNESS = 0.05;

static const double HAIR_SHARE = 1e-6;

/* Ranks the part by its three measures, given in any order. */
static void set_measures(Primitive *primitive, Vec3 measures) {
    const double least = lesser(measures.x, lesser(measures.y, measures.z));
    const double middle = greater(lesser(measures.x, measures.y),
                                  lesser(greater(measures.x, measures.y), measures.z));
    primitive->thinnest = least;
    primitive->section = middle * greater(least, LEAST_FLATNESS * middle);
}

static Vec3 axis_lengths(const Affine *frame) {
    return (Vec3){vec3_length(frame->x), vec3_length(frame->y), vec3_length(frame->z)};
}

static void place_centred(Primitive *primitive) {
    Affine *frame = &primitive->solid.frame;
    const double unit = primitive->solid.solid.kind == SOLID_BOX ? 2 : 1;
    const Vec3 half = vec3_scale(primitive->solid.solid.size, 1 / unit);
    frame->x = vec3_scale(frame->x, half.x);
    frame->y = vec3_scale(frame->y, half.y);
    frame->z = vec3_scale(frame->z, half.z);
    primitive->solid.solid.size = (Vec3){unit, unit, unit};

    const Vec3 lengths = axis_lengths(frame);
    const double longest = greater(lengths.x, greater(lengths.y, lengths.z));
    const double shortest = lesser(lengths.x, lesser(lengths.y, lengths.z));
    const double middle = lengths.x + lengths.y + lengths.z - longest - shortest;
    const Vec3 axis = longest == lengths.x ? frame->x : longest == lengths.y ? frame->y : frame->z;
    const double reach = longest > 0 ? 1 - middle / longest : 0;
    primitive->spine[0] = vec3_add_scaled(frame->origin, axis, -reach);
    primitive->spine[1] = vec3_add_scaled(frame->origin, axis, reach);
    set_measures(primitive, vec3_scale(lengths, 2));
}

static bool place_rod(Primitive *primitive) {
    const Affine *frame = &primitive->solid.frame;
    Vec3 *size = &primitive->solid.solid.size;
    const double girth = 2 * greater(size->y, size->z);
    size->x = greater(size->x, HAIR_SHARE * girth);

    const Vec3 lengths = axis_lengths(frame);
    const double length = size->x + (primitive->solid.solid.kind == SOLID_CAPSULE ? girth : 0);
    primitive->spine[0] = frame->origin;
    primitive->spine[1] = vec3_add_scaled(frame->origin, frame->x, size->x);
    set_measures(primitive, (Vec3){length * lengths.x, girth * lengths.y, girth * lengths.z});
    return girth > 0;
}

static bool place_polygon(Primitive *primitive) {
    const Vec3 *points = primitive->solid.points_world;
    const size_t count = primitive->solid.point_count;
    if (count < 3) {
        return false;
    }
    Vec3 centre = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        centre = vec3_add_scaled(centre, points[i], 1 / (double)count);
    }
    /* The halves of a bow tie cancel, so any corner that spans an area may have to stand in. */
    const Vec3 normal = polygon_normal(points, count);
    Vec3 facing = normal;
    for (size_t i = 0; i + 3 <= count && vec3_dot(facing, facing) == 0; i++) {
        facing = polygon_normal(points + i, 3);
    }
    const Vec3 z = vec3_unit_or(facing, (Vec3){0, 0, 1});
    const Vec3 x = vec3_perpendicular(z);
    primitive->solid.frame = (Affine){x, vec3_cross(z, x), z, centre};
    primitive->spine[0] = centre;
    primitive->spine[1] = centre;
    primitive->thinnest = INFINITY;
    primitive->section = LEAST_FLATNESS * 0.5 * vec3_length(facing);
    return vec3_dot(facing, facing) > 0;
}

bool primitive_place(Primitive *primitive, const Camera *camera, const PlacedSolid *solid_view) {
    primitive->solid = *solid_view;
    const SolidKind kind = solid_view->solid.kind;
    if (kind == SOLID_ELLIPSOID || kind == SOLID_BOX) {
        place_centred(primitive);
    } else if (!(kind == SOLID_POLYGON ? place_polygon(primitive) : place_rod(primitive))) {
        return false;
    }
    if (!solid_invert_frame(&primitive->solid.frame, &primitive->inverse)) {
        return false;
    }
    primitive->ray_camera = (RayCamera){{0.5 * camera->width, 0.5 * camera->height},
                                        1 / camera_px_per_m(camera, 1),
                                        camera->ortho_width > 0};
    primitive->nearest = -solid_extent(&primitive->solid, (Vec3){0, 0, -1});
    primitive->farthest = solid_extent(&primitive->solid, (Vec3){0, 0, 1});
    return primitive->farthest > CAMERA_NEAR_M &&
           isfinite(primitive->farthest - primitive->nearest);
}

/* Each of these gives the distance at which a ray enters. Past the outline, the square root that
 * would have no value is taken as 0. */

static inline double enter_ball(Vec3 origin, Vec3 direction, double radius) {
    const double per_square = 1 / vec3_dot(direction, direction);
    const double middle = -vec3_dot(origin, direction) * per_square;
    const Vec3 closest = vec3_add_scaled(origin, direction, middle);
    return middle - sqrt(greater(0, radius * radius - vec3_dot(closest, closest)) * per_square);
}

/* A capsule is a row of balls. For a unit ray whose x is a, the one at x is entered at
 * middle + a x - sqrt(h), with h = c + 2 b x - bend x^2. That is convex in x, so its least is where
 * its slope is 0, or else at an end. The ray's length is carried along rather than divided out, so
 * that no division waits for a square root. */
static inline double enter_capsule(Ray ray, Vec3 size) {
    const double per_square = 1 / vec3_dot(ray.direction, ray.direction);
    const double slope = (size.z - size.y) / size.x;
    const double secant_squared = 1 / (1 - slope * slope);
    const double middle = -vec3_dot(ray.origin, ray.direction) * per_square;
    const Vec3 closest = vec3_add_scaled(ray.origin, ray.direction, middle);
    const double a = ray.direction.x;
    const double b = size.y * slope + closest.x;
    const double c = size.y * size.y - vec3_dot(closest, closest);
    const double bend = 1 - a * a * per_square - slope * slope;

    double x = slope > 0 || (slope == 0 && a < 0) ? size.x : 0;
    if (fabs(slope) < 1 && (bend > 0 || (bend < 0 && a * slope > 0))) {
        const double per_bend = 1 / bend;
        const double root = sqrt(greater(0, c * bend + b * b) * (secant_squared * per_square));
        x = clamp((b - a * root) * per_bend, 0, size.x);
    }
    return middle + a * x * per_square - sqrt(greater(0, c + (2 * b - bend * x) * x) * per_square);
}

static double enter_slab(double start, double rate, double low, double high) {
    return rate == 0 ? -INFINITY : ((rate > 0 ? low : high) - start) / rate;
}

static double enter_cylinder(Ray ray, Vec3 size) {
    const Vec3 direction = ray.direction;
    const double shift = -vec3_dot(ray.origin, direction) / vec3_dot(direction, direction);
    const Vec3 origin = vec3_add_scaled(ray.origin, direction, shift);
    const double slope = (size.z - size.y) / size.x;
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

static double enter_box(Ray ray) {
    return greater(enter_slab(ray.origin.x, ray.direction.x, -1, 1),
                   greater(enter_slab(ray.origin.y, ray.direction.y, -1, 1),
                           enter_slab(ray.origin.z, ray.direction.z, -1, 1)));
}

static inline double enter(Solid solid, Ray ray) {
    switch (solid.kind) {
    case SOLID_ELLIPSOID:
        return enter_ball(ray.origin, ray.direction, 1);
    case SOLID_CAPSULE:
        return enter_capsule(ray, solid.size);
    case SOLID_CYLINDER:
        return enter_cylinder(ray, solid.size);
    case SOLID_BOX:
        return enter_box(ray);
    default:
        return enter_slab(ray.origin.z, ray.direction.z, 0, 0);
    }
}

double primitive_depth(const Primitive *primitive, Vec2 point_px) {
    const Ray ray = primitive_ray(primitive, point_px);
    double depth = enter(primitive->solid.solid, ray);
    if (depth < CAMERA_NEAR_M && primitive->nearest < CAMERA_NEAR_M && !primitive->is_stroke) {
        depth = -enter(primitive->solid.solid, (Ray){ray.origin, vec3_scale(ray.direction, -1)});
        /* Past its horizon, a face that reaches behind the camera is met only backwards. */
        if (depth < 0 && primitive->solid.solid.kind == SOLID_POLYGON) {
            return primitive->farthest;
        }
    }
    return clamp(depth, primitive->nearest, primitive->farthest);
}

Vec3 primitive_towards_eye(const Primitive *primitive, const Camera *camera, Vec3 point_local,
                           double *nearness) {
    if (camera->ortho_width > 0) {
        *nearness = 0;
        return vec3_scale(primitive->inverse.z, -1);
    }
    *nearness = 1;
    return vec3_sub(primitive->inverse.origin, point_local);
}

bool primitive_ball_disc(const Primitive *primitive, const Camera *camera, double x, double radius,
                         Vec3 leaning_local, Disc *disc, double *facing) {
    const Vec3 centre = {x, 0, 0};
    double nearness = 0;
    const Vec3 ray_camera = primitive_towards_eye(primitive, camera, centre, &nearness);
    const double per_distance = 1 / vec3_length(ray_camera);
    const double sine = radius * nearness * per_distance;
    if (!(sine < 1)) {
        return false;
    }
    const Vec3 w = vec3_scale(ray_camera, per_distance);
    *facing = vec3_dot(leaning_local, w);
    Vec3 u = vec3_add_scaled(leaning_local, w, -*facing);
    const double lean = vec3_length(u);
    u = lean > HAIR_SHARE ? vec3_scale(u, 1 / lean) : vec3_perpendicular(w);

    const Affine *frame = &primitive->solid.frame;
    const double reach = radius * sqrt(1 - sine * sine);
    disc->centre = affine_point(frame, vec3_add_scaled(centre, w, radius * sine));
    disc->u = affine_vector(frame, vec3_scale(u, reach));
    disc->v = affine_vector(frame, vec3_scale(vec3_cross(w, u), reach));
    return true;
}
