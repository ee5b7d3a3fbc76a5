/* Rays to the sun from the points of a round primitive that are seen at points of the image. */
#ifndef KINRENDER_RENDER_SHADOW_ROUND_RECEIVER_H
#define KINRENDER_RENDER_SHADOW_ROUND_RECEIVER_H

#include "render/outline/primitive.h"
#include "render/shadow/casters.h"

/* A caster that may shade the primitive. */
typedef struct {
    Caster *caster;
    double lift; /* how much further along its rays start */
} RoundCaster;

typedef ARRAY(RoundCaster) RoundCasters;

typedef struct {
    Casters *casters;
    const RoundCasters *near;
    const CasterSet *links; /* those of its own form that it is welded to */
    const Primitive *primitive;
    Affine local_to_sun;
    Vec3 sun_local;
    const Camera *camera;
    double start_m;
    bool is_backlit;
    double greatest_m; /* distances from a shadow's edge matter only up to this */
} RoundReceiver;

static inline Vec3 round_caster_lift(const RoundCaster *near, Vec3 point_sun) {
    return (Vec3){point_sun.x, point_sun.y, point_sun.z + near->lift};
}

/* A RunTest, whose context is a RoundReceiver: the points in shadow. */
PointBits round_receiver_shadowed(const void *context, const PointRun *run_px);

/* A PointField with the same context, where every caster has a volume: the distance from a shadow's
 * edge, below 0 inside. */
void round_receiver_distances(const void *context, const Vec2 *points_px, size_t count,
                              double *distances);

#endif
