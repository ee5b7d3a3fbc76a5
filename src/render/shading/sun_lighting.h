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

/* Rays in a primitive's own frame, each with the side that it meets: 1 for the near, -1 for the
 * far. */
typedef struct {
    double origin[3][RUN_POINTS], direction[3][RUN_POINTS];
    double side[RUN_POINTS];
    size_t count;
} SightRun;

static inline void sight_run_add(SightRun *run, Ray ray_local, bool is_far_side) {
    const size_t at = run->count++;
    run->origin[0][at] = ray_local.origin.x;
    run->origin[1][at] = ray_local.origin.y;
    run->origin[2][at] = ray_local.origin.z;
    run->direction[0][at] = ray_local.direction.x;
    run->direction[1][at] = ray_local.direction.y;
    run->direction[2][at] = ray_local.direction.z;
    run->side[at] = is_far_side ? -1 : 1;
}

/* What the thresholds are compared with, where each ray meets an ellipsoid or a capsule. A capsule
 * is as bright as the brightest of its balls. The result runs on past the outline. The run is
 * filled up to whole vectors. */
void primitive_light_rays(const PrimitiveLight *light, SightRun *run, double values[RUN_POINTS]);

/* Sets each node's value to the brightness of the near side at its point. */
void primitive_light_nodes(const Primitive *primitive, const PrimitiveLight *light,
                           ShadingNode *nodes, size_t count);

#endif
