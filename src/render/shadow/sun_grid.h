/* Answers exactly whether a mesh lies between a point and the sun. Its triangles are listed in a
 * grid across the sun's rays, so a query tests only the few in one cell. Unlike a shadow map's, the
 * answer has no resolution: edges are clean at any distance, and do not crawl.
 *
 * A ray from outside a watertight shell enters it through a triangle that faces away from the sun,
 * so only those are listed. A lit point lies on none of them, and so cannot shadow itself; mostly
 * they are all below it, which the first of them shows. */
#ifndef KINRENDER_RENDER_SHADOW_SUN_GRID_H
#define KINRENDER_RENDER_SHADOW_SUN_GRID_H

#include "render/raster/cell_bins.h"
#include "render/raster/mesh_instances.h"

/* In sun space, where x and y run across the rays and z towards the sun. */
typedef struct {
    Float3 corners[3];
    float top;      /* no corner is higher */
    bool faces_sun; /* only in an open sheet */
} SunTriangle;

/* Zeroed, it is empty. */
typedef struct {
    ARRAY(Float3) vertices;
    ARRAY(SunTriangle) unsorted, triangles; /* the highest first */
    CellBins bins;
    float left, bottom, cells_per_m;
    int columns, rows;
    uint32_t last_hit; /* neighbouring points are mostly under the same triangle */
} SunGrid;

/* False when memory runs out. */
bool sun_grid_build(SunGrid *grid, const MeshInstance *instance, const Affine *world_to_sun);

/* Whether a triangle is above the point. One that faces the sun must be so by `sheet_gap`. */
bool sun_grid_blocks(SunGrid *grid, Float3 point_sun, float sheet_gap);

void sun_grid_free(SunGrid *grid);

#endif
