#include "geom/ray_span.h"

/* Measuring from the closest approach keeps the digits that a far, small ball would lose. */
RaySpan ray_through_ball(Vec3 origin, Vec3 direction, double radius) {
    const double per_square = 1 / vec3_dot(direction, direction);
    const double middle = -vec3_dot(origin, direction) * per_square;
    const Vec3 closest = vec3_add_scaled(origin, direction, middle);
    const double spare = radius * radius - vec3_dot(closest, closest);
    if (!(spare >= 0)) {
        return RAY_SPAN_EMPTY;
    }
    const double half = sqrt(spare * per_square);
    return (RaySpan){middle - half, middle + half};
}

/* The radius is not negative between low and high, so the slab holds only one of the quadric's two
 * halves. */
RaySpan ray_through_cone(Ray ray, double base, double slope, double low, double high) {
    const Vec3 direction = ray.direction;
    const RaySpan slab = ray_through_slab(ray.origin.x, direction.x, low, high);
    const double shift = -vec3_dot(ray.origin, direction) / vec3_dot(direction, direction);
    const Vec3 origin = vec3_add_scaled(ray.origin, direction, shift);
    const double radius = base + slope * origin.x;
    const double growth = slope * direction.x;

    const double a = direction.y * direction.y + direction.z * direction.z - growth * growth;
    const double b = origin.y * direction.y + origin.z * direction.z - radius * growth;
    const double c = origin.y * origin.y + origin.z * origin.z - radius * radius;
    const double discriminant = b * b - a * c;
    if (a == 0 && b == 0) {
        return c <= 0 ? slab : RAY_SPAN_EMPTY;
    }
    if (discriminant < 0) {
        return a < 0 ? slab : RAY_SPAN_EMPTY;
    }
    const double sum = -(b + copysign(sqrt(discriminant), b));
    const double one = a == 0 ? copysign(INFINITY, sum) : sum / a;
    const double other = sum == 0 ? 0 : c / sum;
    const double first = shift + lesser(one, other);
    const double last = shift + greater(one, other);
    if (a >= 0) {
        return ray_span_common(slab, (RaySpan){first, last});
    }
    return ray_span_common(slab,
                           growth > 0 ? (RaySpan){last, INFINITY} : (RaySpan){-INFINITY, first});
}
