/* The shapes of the scene language, in their own frame, and their geometry. Each kind has a table
 * of operations, in a file of its own in solids/. */
#ifndef KINRENDER_GEOM_SOLID_H
#define KINRENDER_GEOM_SOLID_H

#include "base/affine.h"
#include "geom/bounds.h"
#include "geom/mesh.h"
#include "geom/ray_span.h"
#include "geom/tessellation.h"

#include <stddef.h>

/* Each kind here needs a KIND_GEOMETRY and a KIND_DRAWING (render/shapes/), or the program does not
 * link. */
/* clang-format off */
#define EACH_SOLID_KIND(X) \
    X(ELLIPSOID) /* size: the three radii; a sphere has them equal */ \
    X(BOX)       /* size: the three full side lengths */ \
    X(CAPSULE)   /* size: length along +x, radius at the origin, radius at the far end */ \
    X(CYLINDER)  /* size: as a capsule's */ \
    X(POLYGON)   /* has points instead */ \
    X(LINE)      /* has points instead, and hides nothing */ \
    X(MESH)      /* has a mesh instead */
/* clang-format on */

#define SOLID_KIND_ID(name) SOLID_##name,
typedef enum {
    EACH_SOLID_KIND(SOLID_KIND_ID)
} SolidKind;

/* The thickness that a flat solid is given, as a share of its breadth. */
#define SOLID_LEAST_THICKNESS 1e-6

typedef struct {
    SolidKind kind;
    Vec3 size;
} Solid;

/* A solid where a pose puts it. */
typedef struct {
    Solid solid;
    Affine frame;
    const Vec3 *points_world;
    size_t point_count;
    const Mesh *mesh; /* for that kind, else NULL */
    Deformation deformation;
} PlacedSolid;

typedef struct {
    bool has_points;  /* in place of a size */
    bool has_surface; /* else it hides nothing and casts no shadow */

    /* As the solid_ functions below. */
    double (*extent)(const PlacedSolid *placed, Vec3 direction_world);
    Vec3 (*support)(const PlacedSolid *placed, Vec3 direction_world);
    RaySpan (*ray)(const PlacedSolid *placed, Ray ray_world);

    /* For a ray in its own frame, where many rays share one inverse. NULL for a kind with no size.
     */
    RaySpan (*local_ray)(const Solid *solid, Ray ray_local);

    /* Adds it in its own frame, as lines if the mesh is of lines. A kind with points has those. */
    void (*tessellate)(Tessellation *mesh, const PlacedSolid *local);
} SolidGeometry;

#define SOLID_GEOMETRY_DECLARATION(name) extern const SolidGeometry name##_GEOMETRY;
EACH_SOLID_KIND(SOLID_GEOMETRY_DECLARATION)

extern const SolidGeometry *const SOLID_GEOMETRIES[];

static inline const SolidGeometry *solid_geometry(SolidKind kind) {
    return SOLID_GEOMETRIES[kind];
}

/* The greatest dot product of a point of the solid with the direction. */
static inline double solid_extent(const PlacedSolid *placed, Vec3 direction_world) {
    return solid_geometry(placed->solid.kind)->extent(placed, direction_world);
}

/* A point that has that dot product. */
static inline Vec3 solid_support(const PlacedSolid *placed, Vec3 direction_world) {
    return solid_geometry(placed->solid.kind)->support(placed, direction_world);
}

/* Where the ray's whole line enters and leaves the solid; false for a miss. */
bool solid_ray(const PlacedSolid *placed, Ray ray_world, double *enter, double *leave);

/* Carries a ray into the solid's own frame, where distances along it stay the same. False for a
 * frame that is squashed to a line or a point. */
bool solid_ray_to_local(const PlacedSolid *placed, Ray ray_world, Ray *ray_local);

/* The `ray` of a kind that has a `local_ray`. */
RaySpan solid_ray_in_frame(const PlacedSolid *placed, Ray ray_world);

/* Replaces the mesh's contents with a solid that has a size, in its own frame. */
void tessellate_solid(Tessellation *mesh, Solid solid, bool as_wire);

/* The same for a polygon or a line. The vertices are the points, in order. */
void tessellate_points(Tessellation *mesh, SolidKind kind, const Vec3 *points, size_t count,
                       bool as_wire);

Bounds solid_bounds(const PlacedSolid *placed);

/* Gives a frame that is squashed flat the least thickness, and inverts it. False for one that is
 * squashed to a line or a point. */
bool solid_invert_frame(Affine *frame, Affine *inverse);

#endif
