/* Which samples of a tile's meshes lie behind the solids, the ground, or the meshes of another. */
#ifndef KINRENDER_RENDER_RASTER_TILE_OCCLUSION_H
#define KINRENDER_RENDER_RASTER_TILE_OCCLUSION_H

#include "render/raster/tile.h"
#include "render/visibility/depth_sort.h"

typedef struct {
    const Primitive *primitive;
    int32_t turn; /* before which it has not begun to be painted */
} ListedPrimitive;

/* Zeroed, it is ready. */
typedef struct {
    const PrimitiveList *primitives;
    const ScreenMesh *screen;
    double scale;                  /* of the screen's pixels to the primitives' */
    ARRAY(ListedPrimitive) listed; /* those in the bins, in the order of painting */
    CellBins bins;
    ARRAY(double) ground_from; /* for each instance, the least depth at which ground may hide it */
    bool has_ground;
    Polygon2 outline;
    Polygon3 spare;
    SampleMask masks[TILE_PIXELS];
} TileOcclusion;

/* Starts a frame. False when memory runs out. */
bool tile_occlusion_start(TileOcclusion *occlusion, const PrimitiveList *primitives,
                          const DepthSort *order, const ScreenMesh *screen);

/* Lists the primitives that may reach a tile, as places in `listed`. */
static inline CellItems tile_occlusion_list(const TileOcclusion *occlusion, int column, int row) {
    return cell_bins_at(&occlusion->bins, column, row);
}

/* Sets `masks`, within the box that it returns, to those of some samples that are behind the
 * primitive. An opaque one is taken to be a little smaller: two soft edges that only meet would let
 * the background through. */
PixelBox tile_behind_primitive(TileOcclusion *occlusion, const RasterTile *tile,
                               const Primitive *primitive, const SampleMask *samples);

/* These two clear samples in `seen`. */
void tile_hide_by_ground(TileOcclusion *occlusion, const RasterTile *tile, SampleMask *seen);
void tile_hide_by_tile(const RasterTile *tile, const RasterTile *other, SampleMask *seen);

void tile_occlusion_free(TileOcclusion *occlusion);

#endif
