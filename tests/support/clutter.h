/* Seeded solids of every kind under every sort of frame. */
#ifndef KINRENDER_TESTS_SUPPORT_CLUTTER_H
#define KINRENDER_TESTS_SUPPORT_CLUTTER_H

#include "support/sampling.h"
#include "support/studio.h"

/* Rods taper, sometimes to a point. */
static inline Solid sample_solid(Sampler *sampler, SolidKind kind) {
    const double x = sample_between(sampler, 0.1, 1.4);
    const double y = sample_between(sampler, 0.05, 0.5);
    const double z = sample_between(sampler, -0.1, 0.5);
    const bool is_rod = kind == SOLID_CAPSULE || kind == SOLID_CYLINDER;
    return (Solid){kind,
                   {kind == SOLID_ELLIPSOID ? 0.6 * x : x, y, is_rod ? greater(z, 0) : z + 0.2}};
}

/* Half are rigid. The rest are sheared and stretched, and some of those mirrored. */
static inline Affine sample_frame(Sampler *sampler, double extent) {
    Affine frame = sample_rotation(sampler);
    if (sample_between(sampler, 0, 1) < 0.5) {
        Vec3 factors = vec3_add(sample_point(sampler, 0.6), (Vec3){1, 1, 1});
        factors.x *= sample_between(sampler, 0, 1) < 0.3 ? -1 : 1;
        const Affine stretch = affine_scaling(factors);
        frame = affine_multiply(&stretch, &frame);
    }
    frame.origin = sample_point(sampler, extent);
    return frame;
}

/* Polygons are stars, so most are concave. */
static inline void add_clutter(Studio *studio, Sampler *sampler, size_t count, double extent) {
    static const Vec2 STAR[] = {{1, 0},  {0.5, 0.9},   {-0.5, 0.9},
                                {-1, 0}, {-0.5, -0.9}, {0.5, -0.9}};
    for (size_t i = 0; i < count; i++) {
        const SolidKind kind = (SolidKind)(i % (SOLID_POLYGON + 1));
        const Affine frame = sample_frame(sampler, extent);
        const Color color = distinct_color(studio->scene.shapes.count);
        if (kind != SOLID_POLYGON) {
            studio_add(studio, sample_solid(sampler, kind), frame, color);
            continue;
        }
        Vec3 points[COUNT_OF(STAR)];
        for (size_t p = 0; p < COUNT_OF(STAR); p++) {
            const Vec2 at = vec2_scale(STAR[p], sample_between(sampler, 0.15, 1));
            points[p] = affine_point(&frame, (Vec3){at.x, at.y, 0});
        }
        studio_add_points(studio, kind, points, COUNT_OF(points), color);
    }
}

#endif
