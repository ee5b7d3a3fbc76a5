#include "geom/solid.h"

/* The thickness that a flat frame is given, as a share of its breadth. */
static const double HAIR_SHARE = 1e-6;

/* Distances along a ray. It is empty when `enter` is past `leave`. */
typedef struct {
    double enter, leave;
} Stretch;

static const Stretch NOWHERE = {INFINITY, -INFINITY};
static const Stretch EVERYWHERE = {-INFINITY, INFINITY};

static double local_extent(Solid solid, Vec3 direction) {
    const Vec3 size = solid.size;
    const Vec3 stretched = {size.x * direction.x, size.y * direction.y, size.z * direction.z};
    if (solid.kind == SOLID_ELLIPSOID) {
        return vec3_length(stretched);
    }
    if (solid.kind == SOLID_BOX) {
        return 0.5 * (fabs(stretched.x) + fabs(stretched.y) + fabs(stretched.z));
    }
    const double reach = solid.kind == SOLID_CAPSULE
                             ? vec3_length(direction)
                             : vec2_length((Vec2){direction.y, direction.z});
    return greater(size.y * reach, stretched.x + size.z * reach);
}

double solid_extent(const PlacedSolid *placed, Vec3 direction_world) {
    if (placed->solid.kind == SOLID_POLYGON || placed->solid.kind == SOLID_LINE) {
        double extent = -INFINITY;
        for (size_t i = 0; i < placed->point_count; i++) {
            extent = greater(extent, vec3_dot(placed->points_world[i], direction_world));
        }
        return extent;
    }
    const Vec3 direction = affine_transposed_vector(&placed->frame, direction_world);
    return vec3_dot(placed->frame.origin, direction_world) + local_extent(placed->solid, direction);
}

Bounds solid_bounds(const PlacedSolid *placed) {
    return (Bounds){
        .low = {-solid_extent(placed, (Vec3){-1, 0, 0}), -solid_extent(placed, (Vec3){0, -1, 0}),
                -solid_extent(placed, (Vec3){0, 0, -1})},
        .high = {solid_extent(placed, (Vec3){1, 0, 0}), solid_extent(placed, (Vec3){0, 1, 0}),
                 solid_extent(placed, (Vec3){0, 0, 1})}};
}

static Stretch stretch_common(Stretch a, Stretch b) {
    const Stretch common = {greater(a.enter, b.enter), lesser(a.leave, b.leave)};
    return common.enter <= common.leave ? common : NOWHERE;
}

static Stretch stretch_around(Stretch a, Stretch b) {
    return (Stretch){lesser(a.enter, b.enter), greater(a.leave, b.leave)};
}

/* Where start + distance * rate lies between two values. */
static Stretch through_slab(double start, double rate, double low, double high) {
    if (rate == 0) {
        return start >= low && start <= high ? EVERYWHERE : NOWHERE;
    }
    const double per_rate = 1 / rate;
    const double a = (low - start) * per_rate;
    const double b = (high - start) * per_rate;
    return (Stretch){lesser(a, b), greater(a, b)};
}

/* Measuring from the closest approach keeps the digits that a far, small ball would lose. */
static Stretch through_ball(Vec3 origin, Vec3 direction, double radius) {
    const double per_square = 1 / vec3_dot(direction, direction);
    const double middle = -vec3_dot(origin, direction) * per_square;
    const Vec3 closest = vec3_add_scaled(origin, direction, middle);
    const double spare = radius * radius - vec3_dot(closest, closest);
    if (!(spare >= 0)) {
        return NOWHERE;
    }
    const double half = sqrt(spare * per_square);
    return (Stretch){middle - half, middle + half};
}

/* The cone about x whose radius is base + slope * x, for x from low to high. The radius is not
 * negative there, so the slab holds only one of the quadric's two halves. */
static Stretch through_cone(Ray ray, double base, double slope, double low, double high) {
    const Vec3 direction = ray.direction;
    const Stretch slab = through_slab(ray.origin.x, direction.x, low, high);
    const double shift = -vec3_dot(ray.origin, direction) / vec3_dot(direction, direction);
    const Vec3 origin = vec3_add_scaled(ray.origin, direction, shift);
    const double radius = base + slope * origin.x;
    const double growth = slope * direction.x;

    const double a = direction.y * direction.y + direction.z * direction.z - growth * growth;
    const double b = origin.y * direction.y + origin.z * direction.z - radius * growth;
    const double c = origin.y * origin.y + origin.z * origin.z - radius * radius;
    const double discriminant = b * b - a * c;
    if (a == 0 && b == 0) {
        return c <= 0 ? slab : NOWHERE;
    }
    if (discriminant < 0) {
        return a < 0 ? slab : NOWHERE;
    }
    const double sum = -(b + copysign(sqrt(discriminant), b));
    const double one = a == 0 ? copysign(INFINITY, sum) : sum / a;
    const double other = sum == 0 ? 0 : c / sum;
    const double first = shift + lesser(one, other);
    const double last = shift + greater(one, other);
    if (a >= 0) {
        return stretch_common(slab, (Stretch){first, last});
    }
    return stretch_common(slab,
                          growth > 0 ? (Stretch){last, INFINITY} : (Stretch){-INFINITY, first});
}

/* A capsule is the hull of two balls: they and the cone that touches both. */
static Stretch through_capsule(Ray ray, double length, double radius, double far_radius) {
    const Vec3 from_far = {ray.origin.x - length, ray.origin.y, ray.origin.z};
    const Stretch balls = stretch_around(through_ball(ray.origin, ray.direction, radius),
                                         through_ball(from_far, ray.direction, far_radius));
    if (fabs(radius - far_radius) >= fabs(length)) {
        return balls;
    }
    const double sine = (radius - far_radius) / length;
    const double secant = 1 / sqrt(1 - sine * sine);
    const Stretch side = through_cone(ray, radius * secant, -sine * secant, radius * sine,
                                      length + far_radius * sine);
    return stretch_around(balls, side);
}

static Stretch through_cylinder(Ray ray, double length, double radius, double far_radius) {
    const double thickness = greater(length, HAIR_SHARE * greater(radius, far_radius));
    if (thickness == 0) {
        return NOWHERE;
    }
    return through_cone(ray, radius, (far_radius - radius) / thickness, 0, thickness);
}

static Stretch through_ellipsoid(Ray ray, Vec3 radii) {
    const double hair = HAIR_SHARE * greater(radii.x, greater(radii.y, radii.z));
    if (!(hair > 0)) {
        return NOWHERE;
    }
    const Vec3 per = {1 / greater(radii.x, hair), 1 / greater(radii.y, hair),
                      1 / greater(radii.z, hair)};
    const Vec3 origin = {ray.origin.x * per.x, ray.origin.y * per.y, ray.origin.z * per.z};
    const Vec3 direction = {ray.direction.x * per.x, ray.direction.y * per.y,
                            ray.direction.z * per.z};
    return through_ball(origin, direction, 1);
}

static Stretch through_box(Ray ray, Vec3 sides) {
    const Vec3 half = vec3_scale(sides, 0.5);
    const Stretch x = through_slab(ray.origin.x, ray.direction.x, -half.x, half.x);
    const Stretch y = through_slab(ray.origin.y, ray.direction.y, -half.y, half.y);
    const Stretch z = through_slab(ray.origin.z, ray.direction.z, -half.z, half.z);
    return stretch_common(stretch_common(x, y), z);
}

bool solid_local_ray(Solid solid, Ray ray_local, double *enter, double *leave) {
    const Vec3 size = solid.size;
    Stretch inside = NOWHERE;
    switch (solid.kind) {
    case SOLID_ELLIPSOID:
        inside = through_ellipsoid(ray_local, size);
        break;
    case SOLID_BOX:
        inside = through_box(ray_local, size);
        break;
    case SOLID_CAPSULE:
        inside = through_capsule(ray_local, size.x, size.y, size.z);
        break;
    case SOLID_CYLINDER:
        inside = through_cylinder(ray_local, size.x, size.y, size.z);
        break;
    case SOLID_POLYGON:
    case SOLID_LINE:
        break;
    }
    *enter = inside.enter;
    *leave = inside.leave;
    return inside.enter <= inside.leave;
}

bool solid_invert_frame(Affine *frame, Affine *inverse) {
    Vec3 *const axes[] = {&frame->x, &frame->y, &frame->z};
    Vec3 normal = {0, 0, 0};
    size_t thinnest = 0;
    for (size_t i = 0; i < 3; i++) {
        const Vec3 across = vec3_cross(*axes[(i + 1) % 3], *axes[(i + 2) % 3]);
        if (vec3_dot(across, across) > vec3_dot(normal, normal)) {
            normal = across;
            thinnest = i;
        }
    }
    const double area = vec3_length(normal);
    if (!(area > 0)) {
        return false;
    }
    const double hair = HAIR_SHARE * sqrt(area);
    const double thickness = vec3_dot(*axes[thinnest], normal) / area;
    if (fabs(thickness) < hair) {
        *axes[thinnest] = vec3_add_scaled(*axes[thinnest], normal, (hair - thickness) / area);
    }
    return affine_invert(frame, inverse);
}

Vec3 polygon_normal(const Vec3 *points, size_t count) {
    Vec3 normal = {0, 0, 0};
    for (size_t i = 2; i < count; i++) {
        const Vec3 from = vec3_sub(points[i - 1], points[0]);
        normal = vec3_add(normal, vec3_cross(from, vec3_sub(points[i], points[0])));
    }
    return normal;
}

/* Inside is by the even-odd rule: a half-line from the hit crosses an odd number of edges. */
static bool hit_polygon(const Vec3 *points, size_t count, Ray ray, double *distance) {
    const Vec3 normal = vec3_unit_or(polygon_normal(points, count), (Vec3){0, 0, 0});
    const double approach = vec3_dot(normal, ray.direction);
    if (approach == 0) {
        return false;
    }
    *distance = vec3_dot(normal, vec3_sub(points[0], ray.origin)) / approach;
    const Vec3 hit = vec3_add_scaled(ray.origin, ray.direction, *distance);
    const Vec3 along = vec3_perpendicular(normal);
    const Vec3 across = vec3_cross(normal, along);

    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        const Vec3 from = vec3_sub(points[i], hit);
        const Vec3 to = vec3_sub(points[(i + 1) % count], hit);
        const double from_side = vec3_dot(from, across);
        const double to_side = vec3_dot(to, across);
        if ((from_side > 0) != (to_side > 0)) {
            const Vec3 crossing = vec3_mix(from, to, from_side / (from_side - to_side));
            inside = inside != (vec3_dot(crossing, along) > 0);
        }
    }
    return inside;
}

bool solid_ray(const PlacedSolid *placed, Ray ray_world, double *enter, double *leave) {
    if (placed->solid.kind == SOLID_POLYGON) {
        if (!hit_polygon(placed->points_world, placed->point_count, ray_world, enter)) {
            return false;
        }
        *leave = *enter;
        return true;
    }
    Affine frame = placed->frame;
    Affine inverse;
    if (!solid_invert_frame(&frame, &inverse)) {
        return false;
    }
    const Ray local = {affine_vector(&inverse, vec3_sub(ray_world.origin, frame.origin)),
                       affine_vector(&inverse, ray_world.direction)};
    return solid_local_ray(placed->solid, local, enter, leave);
}
