#include "geom/tessellation.h"

#include "base/elementary.h"

#include <stdlib.h>

enum {
    SIDES = 24,    /* around a round solid */
    CAP_STEPS = 6, /* along each half of a sphere */
    WIRE_SPACING = 3,
    MAX_RINGS = 2 * CAP_STEPS + 2,
    MAX_EAR_POINTS = 2000 /* a polygon with more is cut as a fan */
};

Vec3 polygon_normal(const Vec3 *points, size_t count) {
    Vec3 normal = {0, 0, 0};
    for (size_t i = 2; i < count; i++) {
        const Vec3 from = vec3_sub(points[i - 1], points[0]);
        normal = vec3_add(normal, vec3_cross(from, vec3_sub(points[i], points[0])));
    }
    return normal;
}

void tessellation_start(Tessellation *mesh, bool is_lines) {
    mesh->positions.count = 0;
    mesh->normals.count = 0;
    mesh->indices.count = 0;
    mesh->is_lines = is_lines;
}

void tessellation_add_point(Tessellation *mesh, Vec3 point) {
    const double parts[] = {point.x, point.y, point.z};
    for (int i = 0; i < 3; i++) {
        mesh->failed |= !ARRAY_PUSH(&mesh->positions, tessellation_float(parts[i]));
    }
}

void tessellation_add_vertex(Tessellation *mesh, Vec3 point, Vec3 normal) {
    tessellation_add_point(mesh, point);
    const Vec3 unit = vec3_unit_or(normal, (Vec3){0, 1, 0});
    const bool is_sound = vec3_length(unit) > 0.5;
    const double parts[] = {unit.x, unit.y, unit.z};
    for (int i = 0; i < 3 && !mesh->is_lines; i++) {
        mesh->failed |= !ARRAY_PUSH(&mesh->normals, is_sound ? (float)parts[i] : (float)(i == 1));
    }
}

void tessellation_add_line(Tessellation *mesh, size_t a, size_t b) {
    mesh->failed |=
        !ARRAY_PUSH(&mesh->indices, (uint32_t)a) || !ARRAY_PUSH(&mesh->indices, (uint32_t)b);
}

void tessellation_add_triangle(Tessellation *mesh, size_t a, size_t b, size_t c) {
    tessellation_add_line(mesh, a, b);
    mesh->failed |= !ARRAY_PUSH(&mesh->indices, (uint32_t)c);
}

void tessellation_add_quad(Tessellation *mesh, Vec3 corner, Vec3 first, Vec3 second) {
    const size_t base = mesh->positions.count / 3;
    const Vec3 corners[] = {corner, vec3_add(corner, first),
                            vec3_add(vec3_add(corner, first), second), vec3_add(corner, second)};
    for (size_t i = 0; i < 4; i++) {
        tessellation_add_vertex(mesh, corners[i], vec3_cross(first, second));
        if (mesh->is_lines) {
            tessellation_add_line(mesh, base + i, base + (i + 1) % 4);
        }
    }
    if (!mesh->is_lines) {
        tessellation_add_triangle(mesh, base, base + 1, base + 2);
        tessellation_add_triangle(mesh, base, base + 2, base + 3);
    }
}

/* Between a ring and the next, at one side. Rings that coincide only make a crease. */
static void join_rings(Tessellation *mesh, const ProfileRing *rings, size_t ring, size_t side) {
    const size_t here = ring * SIDES + side;
    const size_t beside = ring * SIDES + (side + 1) % SIDES;
    if (mesh->is_lines && rings[ring].radius > 0 && ring % 2 == 0) {
        tessellation_add_line(mesh, here, beside);
    }
    if (rings[ring].x == rings[ring + 1].x && rings[ring].radius == rings[ring + 1].radius) {
        return;
    }
    if (mesh->is_lines && side % WIRE_SPACING == 0) {
        tessellation_add_line(mesh, here, here + SIDES);
    }
    if (!mesh->is_lines && rings[ring].radius > 0) {
        tessellation_add_triangle(mesh, here, beside, beside + SIDES);
    }
    if (!mesh->is_lines && rings[ring + 1].radius > 0) {
        tessellation_add_triangle(mesh, here, beside + SIDES, here + SIDES);
    }
}

void tessellation_add_lathe(Tessellation *mesh, const ProfileRing *rings, size_t count,
                            Vec3 stretch) {
    for (size_t i = 0; i < count; i++) {
        for (size_t side = 0; side < SIDES; side++) {
            const SinCos around = exact_sincos_deg((double)side * 360 / SIDES);
            const Vec2 normal = rings[i].normal;
            tessellation_add_vertex(mesh,
                                    (Vec3){rings[i].x * stretch.x,
                                           rings[i].radius * around.cos * stretch.y,
                                           rings[i].radius * around.sin * stretch.z},
                                    (Vec3){normal.x * stretch.y * stretch.z,
                                           normal.y * around.cos * stretch.x * stretch.z,
                                           normal.y * around.sin * stretch.x * stretch.y});
            if (i + 1 < count) {
                join_rings(mesh, rings, i, side);
            }
        }
    }
}

/* Part of a sphere, between two angles from its -x pole. */
static void set_cap(ProfileRing *rings, double centre, double radius, double from_deg,
                    double to_deg) {
    for (int i = 0; i <= CAP_STEPS; i++) {
        const SinCos angle = exact_sincos_deg(
            i == CAP_STEPS ? to_deg : mix(from_deg, to_deg, (double)i / CAP_STEPS));
        rings[i] =
            (ProfileRing){centre - radius * angle.cos, radius * angle.sin, {-angle.cos, angle.sin}};
    }
}

/* The side touches both spheres where their normals agree, at the cosine (r2 - r1) / length. */
void tessellation_add_capsule(Tessellation *mesh, Vec3 size, Vec3 stretch) {
    ProfileRing rings[MAX_RINGS];
    if (size.x > fabs(size.z - size.y)) {
        const double touch_deg = degrees(exact_acos((size.z - size.y) / size.x));
        set_cap(rings, 0, size.y, 0, touch_deg);
        set_cap(rings + CAP_STEPS + 1, size.x, size.z, touch_deg, 180);
        tessellation_add_lathe(mesh, rings, MAX_RINGS, stretch);
    } else {
        const double centre = size.z > size.y ? size.x : 0;
        set_cap(rings, centre, greater(size.y, size.z), 0, 90);
        set_cap(rings + CAP_STEPS, centre, greater(size.y, size.z), 90, 180);
        tessellation_add_lathe(mesh, rings, MAX_RINGS - 1, stretch);
    }
}

static double turn_of(Vec3 a, Vec3 b, Vec3 c, Vec3 normal) {
    return vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), normal);
}

/* An ear is a convex corner whose triangle holds no other corner. */
static bool is_ear(const Vec3 *points, const size_t *next, size_t before, Vec3 normal) {
    const Vec3 a = points[before];
    const Vec3 b = points[next[before]];
    const Vec3 c = points[next[next[before]]];
    for (size_t i = next[next[next[before]]]; i != before; i = next[i]) {
        if (turn_of(a, b, points[i], normal) > 0 && turn_of(b, c, points[i], normal) > 0 &&
            turn_of(c, a, points[i], normal) >= 0) {
            return false;
        }
    }
    return turn_of(a, b, c, normal) >= 0;
}

/* Cuts off one ear after another. A polygon that crosses itself may have none; any corner then
 * does. */
void tessellation_add_face(Tessellation *mesh, const Vec3 *points, size_t count) {
    size_t *next = calloc(count + 1, sizeof *next);
    if (next == NULL) {
        mesh->failed = true;
        return;
    }
    for (size_t i = 0; i + 1 < count; i++) {
        next[i] = i + 1;
    }
    const Vec3 normal = polygon_normal(points, count);
    size_t at = 0;
    for (size_t left = count; left >= 3; left--) {
        for (size_t tries = 0;
             count <= MAX_EAR_POINTS && tries < left && !is_ear(points, next, at, normal);
             tries++) {
            at = next[at];
        }
        tessellation_add_triangle(mesh, at, next[at], next[next[at]]);
        next[at] = next[next[at]];
    }
    free(next);
}

void tessellation_free(Tessellation *mesh) {
    free(mesh->positions.items);
    free(mesh->normals.items);
    free(mesh->indices.items);
    *mesh = (Tessellation){0};
}
