/* How strongly the sun lights a round primitive: the rules that its tones follow. */
#ifndef KINRENDER_RENDER_SHADING_SUN_LIGHTING_H
#define KINRENDER_RENDER_SHADING_SUN_LIGHTING_H

#include "render/outline/primitive.h"
#include "render/shading/shading_grid.h"

/* Thresholds rise towards this, which no surface reaches, as the sun goes behind a primitive. */
#define DIMMEST_COSINE 1.5

/* The sun is never taken to be far behind a primitive. The lit patches shrink instead, so they stay
 * convex, and a figure keeps a bright side until the sun is nearly straight behind it. */
typedef struct {
    double facing;  /* the cosine between the eye and where the sun is taken to be */
    double dimming; /* the share by which thresholds rise */
} SeenSun;

/* From the true cosine between the eye and the sun. */
SeenSun sun_as_seen(double facing);

static const double OWN_COLOR_COSINE = 0.22;
static const double LIGHT_COSINE = 0.86;

/* Layer 1 or 2 covers the surface whose normal has a greater cosine with the sun. */
static inline double tone_threshold(int layer) {
    return layer == 1 ? OWN_COLOR_COSINE : LIGHT_COSINE;
}

/* Shade shows this far inside the outline on the lit side too, which separates a limb from a body
 * of the same colour. */
double rim_px(double radius_px);

typedef struct {
    Vec3 sun;        /* a unit vector, in the primitive's own frame */
    double length;   /* of a capsule; 0 for an ellipsoid */
    Vec2 stretch;    /* of a capsule, as shares of its length: the balls that give it its tones */
    Vec2 per_radius; /* of the first and the last of those */
} PrimitiveLight;

PrimitiveLight primitive_light(const Primitive *primitive, const Camera *camera, Vec3 light_view);

/* What the thresholds are compared with, where a ray in its own frame meets the near or the far
 * side of an ellipsoid or a capsule. A capsule is as bright as the brightest of its balls. The
 * result runs on past the outline. */
double primitive_brightness(const PrimitiveLight *light, Ray ray_local, bool is_far_side);

/* Sets each node's value to the brightness of the near side at its point. */
void primitive_light_nodes(const Primitive *primitive, const PrimitiveLight *light,
                           ShadingNode *nodes, size_t count);

#endif
