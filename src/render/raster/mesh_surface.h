/* What lies on a mesh's triangle at a point of the image: its corners' weights, and its colour. */
#ifndef KINRENDER_RENDER_RASTER_MESH_SURFACE_H
#define KINRENDER_RENDER_RASTER_MESH_SURFACE_H

#include "render/raster/mesh_instances.h"

/* The weight of corner k at (x, y) is in proportion to the dot product of planes[k] with (x, y, 1).
 * That holds in perspective, also for a triangle that reaches behind the camera. */
typedef struct {
    const MeshInstance *instance;
    uint32_t triangle;
    Vec3 planes[3];
} TriangleSurface;

TriangleSurface surface_of(const Camera *camera, const MeshInstance *instance, uint32_t triangle);

/* The product of the colours of the material, the texture and the vertices. Its alpha is the
 * texture's. */
Color surface_color(const TriangleSurface *surface, Vec2 point_px);

/* Whether the texture is too clear there to be a surface. */
bool surface_has_hole(const TriangleSurface *surface, Vec2 point_px);

#endif
