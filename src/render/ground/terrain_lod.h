/* The part of a mesh or of tiles that one frame draws, and the order in which to paint it.
 *
 * A level of detail is a choice among the ground's own grid lines: those in view, thinned out where
 * the detail between them would not show. Its cells are sorted into layers. Nothing in a layer
 * hides anything else in it, and a layer hides only higher ones, so each can be painted as a few
 * large fills, the highest first. A zeroed one is empty. */
#ifndef KINRENDER_RENDER_GROUND_TERRAIN_LOD_H
#define KINRENDER_RENDER_GROUND_TERRAIN_LOD_H

#include "render/ground/frame_context.h"

enum {
    LOD_LEVELS = 16
};

typedef struct {
    int32_t index;   /* among the ground's lines */
    double position; /* in world space */
} LodLine;

typedef struct {
    ARRAY(LodLine) lines;
    int cells;
    int nearest; /* the cell from which lines of sight spread */
} LodAxis;

typedef struct {
    /* Set by the caller before terrain_lod_sort. */
    bool is_behind; /* it starts a new layer in any case */
    bool has_face;  /* something here faces the camera */
    float drop_px;  /* how far the ground here falls away out of sight; 0 if it does not */

    int32_t layer;
    float fold_px; /* the drop since the last surface that faces the camera */
} LodCell;

typedef struct {
    LodAxis x, z;
    ARRAY(LodCell) cells;
    bool is_measured;
    double roughness[LOD_LEVELS]; /* the error in height from keeping one line in 2^level */
} TerrainLod;

/* Chooses the lines, and clears the cells. It uses the ring. False when memory runs out. */
bool terrain_lod_lay(TerrainLod *lod, const FrameContext *context, Polygon3 *ring);

/* Gives each cell its layer. */
void terrain_lod_sort(TerrainLod *lod);

static inline LodCell *terrain_lod_cell(const TerrainLod *lod, int column, int row) {
    return &lod->cells.items[(size_t)row * (size_t)lod->x.cells + (size_t)column];
}

/* The cells of an axis from the nearest outwards: first down, then up. Taking rows and then columns
 * in this order passes the cells on any line of sight from near to far. */
static inline int terrain_lod_outwards(const LodAxis *axis, int step) {
    return step <= axis->nearest ? axis->nearest - step : step;
}

/* The cell that holds a position, or the nearest. The axis must have a cell. */
int terrain_lod_find(const LodAxis *axis, double position);

/* Whether the ground may hide some of itself within these bounds in x and z. */
bool terrain_lod_may_hide(const TerrainLod *lod, Bounds bounds);

void terrain_lod_free(TerrainLod *lod);

#endif
