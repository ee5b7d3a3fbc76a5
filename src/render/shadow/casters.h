/* All that casts a shadow in one pose, and the two questions that a receiver can ask of it: what is
 * its outline on a plane, and does it stand between this point and the sun?
 *
 * In sun space x and y run across the rays and z towards the sun. Its origin is the eye. */
#ifndef KINRENDER_RENDER_SHADOW_CASTERS_H
#define KINRENDER_RENDER_SHADOW_CASTERS_H

#include "render/shadow/mesh_silhouette.h"
#include "render/shadow/shadow_volume.h"
#include "render/shadow/sun_grid.h"

typedef struct {
    const Shape *shape;
    PlacedSolid placed;           /* for a mesh, a box that holds it */
    const MeshInstance *instance; /* or NULL */
    float strength;               /* of its shadow, from 0 to 1 */

    /* Only after casters_index. */
    Bounds box_sun;
    Affine sun_to_local;
    const ShadowVolume *volume; /* or NULL, where there is no formula for it */
    SunGrid *grid;              /* a mesh's, which is built when it is first asked */
    bool has_grid;
    uint32_t last_search;
} Caster;

/* Places in the list. */
typedef ARRAY(uint32_t) CasterSet;

/* Zeroed, it is empty. Running out of memory sets `failed`. */
typedef struct {
    ARRAY(Caster) list;
    Vec3 light;
    Affine world_to_sun, view_to_sun;
    SilhouetteTracer tracer;

    bool is_indexed;
    Vec2 corner, cells_per_m;
    int cells_across;
    CellBins bins;
    ARRAY(SunGrid) grids;
    ARRAY(ShadowVolume) volumes;
    uint32_t searches;
    bool failed;
} Casters;

static inline Caster *caster_in(const Casters *casters, const CasterSet *set, size_t i) {
    return &casters->list.items[set->items[i]];
}

/* Whether the scene lets shadows fall on that shape. */
bool shape_takes_shadows(const Scene *scene, const Shape *shape);

/* It borrows the pose and the instances. */
void casters_set(Casters *casters, const Scene *scene, const Pose *pose,
                 const MeshInstances *instances);

void caster_outline(Casters *casters, const Caster *caster, const RingRequest *request);

/* Readies the functions below, which a frame with shadows on the ground alone does not need. False
 * when there is nothing to ask them about. */
bool casters_index(Casters *casters);

/* The bounds in sun space of a solid in world space. */
Bounds casters_box_of(const Casters *casters, const PlacedSolid *placed);

/* Lists those whose boxes reach over a box. */
void casters_over(Casters *casters, Bounds box_sun, CasterSet *found);

/* True only if its shadow misses all that is within a radius of a segment in sun space. */
bool caster_clears_rod(const Caster *caster, const Vec3 ends_sun[2], double radius);

/* Whether any of it lies straight above the point. `own` is the shape that the point is on. */
bool caster_blocks(Casters *casters, Caster *caster, Vec3 point_sun, const Shape *own);

/* The strength of the darkest shadow at a point of a mesh. That of its own actor's meshes counts
 * only by a share. */
float casters_shadow_at(Casters *casters, Vec3 point_sun, const Shape *own, float own_share);

void casters_free(Casters *casters);

#endif
