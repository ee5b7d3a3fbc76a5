/* What the partners of one primitive add to its brightness at a point of the image. On a crease
 * each side counts by its cross-section, so both get the same mean, and a body keeps its clean
 * shapes while a limb adapts to it. A partner's weight falls to 0 at the edge of its reach. */
#ifndef KINRENDER_RENDER_SHADING_BLEND_WEIGHTS_H
#define KINRENDER_RENDER_SHADING_BLEND_WEIGHTS_H

#include "render/shading/blend_pairs.h"
#include "render/shading/sun_lighting.h"

/* A partner, made ready for many points. */
typedef struct {
    const Primitive *primitive;
    PrimitiveLight light;
    Loop outline;
    Rect region; /* where it may have any weight, in the frame of its own oriented box */
    double per_reach, strength;
    double section_ratio; /* its section as a share of the primitive's */
} Neighbour;

/* Zeroed, it is empty. */
typedef struct {
    const Camera *camera;
    Primitive surface;           /* the surface from which distances are measured */
    ARRAY(Neighbour) neighbours; /* those of one group are together */
    double least_reach_px;
} Neighbourhood;

/* A weighted sum of brightness. */
typedef struct {
    double sum, weight;
} BlendSum;

/* False when memory runs out. */
bool neighbourhood_set(Neighbourhood *near, const PrimitiveList *primitive_list,
                       const BlendPairs *partners, int32_t primitive, Vec3 light_view);

void blend_sums_at(const Neighbourhood *near, const PointRun *run_px, BlendSum sums[RUN_POINTS]);

/* The mean of a primitive's own brightness and its partners'. */
static inline double blended_brightness(double brightness, BlendSum blend_sum) {
    return (brightness + blend_sum.sum) / (1 + blend_sum.weight);
}

/* 1 on a crease, and 0 well away from any. */
void crease_shares_at(const Neighbourhood *near, const PointRun *run_px, double shares[RUN_POINTS]);

/* Whether a partner covers a point of the image. */
bool neighbourhood_covers(const Neighbourhood *near, Vec2 point_px);

#endif
