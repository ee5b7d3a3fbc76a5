/* Points and directions in the plane and in space, and the small sums on numbers they share. */
#ifndef KINRENDER_BASE_VEC_H
#define KINRENDER_BASE_VEC_H

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846

typedef struct {
    double x, y;
} Vec2;

typedef struct {
    double x, y, z;
} Vec3;

static inline double radians(double angle_deg) {
    return angle_deg * (PI / 180);
}
static inline double degrees(double angle_rad) {
    return angle_rad * (180 / PI);
}

/* Unlike fmin and fmax these inline, and agree everywhere on the sign of zero. */
static inline double lesser(double a, double b) {
    return b < a ? b : a;
}
static inline double greater(double a, double b) {
    return b > a ? b : a;
}
static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}
static inline double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

static inline double smoothstep(double low, double high, double value) {
    const double share = clamp((value - low) / (high - low), 0, 1);
    return share * share * (3 - 2 * share);
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}
static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}
static inline Vec2 vec2_scale(Vec2 v, double factor) {
    return (Vec2){v.x * factor, v.y * factor};
}
static inline Vec2 vec2_add_scaled(Vec2 a, Vec2 b, double factor) {
    return vec2_add(a, vec2_scale(b, factor));
}
static inline Vec2 vec2_mix(Vec2 from, Vec2 to, double share) {
    return vec2_add_scaled(from, vec2_sub(to, from), share);
}
static inline double vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
static inline double vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
static inline double vec2_length(Vec2 v) {
    return sqrt(vec2_dot(v, v));
}
static inline Vec2 vec2_no_longer(Vec2 vector, double most) {
    const double length = vec2_length(vector);
    return length > most ? vec2_scale(vector, most / length) : vector;
}

static inline double vec2_distance(Vec2 a, Vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

static inline Vec2 vec2_unit_or(Vec2 v, Vec2 fallback) {
    const double length = vec2_length(v);
    return length > 1e-150 ? vec2_scale(v, 1 / length) : fallback;
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline Vec3 vec3_scale(Vec3 v, double factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, double factor) {
    return vec3_add(a, vec3_scale(b, factor));
}
static inline Vec3 vec3_mix(Vec3 from, Vec3 to, double share) {
    return vec3_add_scaled(from, vec3_sub(to, from), share);
}
static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double vec3_length(Vec3 v) {
    return sqrt(vec3_dot(v, v));
}
static inline double vec3_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}
static inline Vec3 vec3_min(Vec3 a, Vec3 b) {
    return (Vec3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}
static inline Vec3 vec3_max(Vec3 a, Vec3 b) {
    return (Vec3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}
static inline bool vec3_is_finite(Vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline Vec3 vec3_unit_or(Vec3 v, Vec3 fallback) {
    const double length = vec3_length(v);
    return length > 1e-150 ? vec3_scale(v, 1 / length) : fallback;
}

/* The part of v at right angles to a unit axis. */
static inline Vec3 vec3_across(Vec3 v, Vec3 axis) {
    return vec3_add_scaled(v, axis, -vec3_dot(v, axis));
}

/* Some unit vector at right angles to a unit axis. */
static inline Vec3 vec3_perpendicular(Vec3 axis) {
    const Vec3 other = fabs(axis.y) < 0.9 ? (Vec3){0, 1, 0} : (Vec3){1, 0, 0};
    return vec3_unit_or(vec3_across(other, axis), other);
}

#endif
