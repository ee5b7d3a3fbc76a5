/* The part of a mesh or of tiles that one frame draws, and the order in which to paint it.
 *
 * A lattice is a choice among the ground's own grid lines: those in view, thinned out where the
 * detail between them would not show. Its cells are sorted into layers. Nothing in a layer hides
 * anything else in it, and a layer hides only higher ones, so each can be painted as a few large
 * fills, the highest first. A zeroed lattice is empty. */
#ifndef KINRENDER_RENDER_GROUND_TERRAIN_LOD_H
#define KINRENDER_RENDER_GROUND_TERRAIN_LOD_H

#include "render/ground/frame_context.h"

enum {
    LATTICE_LEVELS = 16
};

typedef struct {
    int32_t index;   /* among the ground's lines */
    double position; /* in world space */
} LatticeLine;

typedef struct {
    ARRAY(LatticeLine) lines;
    int cells;
    int nearest; /* the cell from which lines of sight spread */
} LatticeAxis;

typedef struct {
    /* Set by the caller before lattice_sort. */
    bool is_behind; /* it starts a new layer in any case */
    bool has_face;  /* something here faces the camera */
    float drop_px;  /* how far the ground here falls away out of sight; 0 if it does not */

    int32_t layer;
    float fold_px; /* the drop since the last surface that faces the camera */
} LatticeCell;

typedef struct {
    LatticeAxis x, z;
    ARRAY(LatticeCell) cells;
    bool is_measured;
    double roughness[LATTICE_LEVELS]; /* the error in height from keeping one line in 2^level */
} Lattice;

/* Chooses the lines, and clears the cells. It uses the ring. False when memory runs out. */
bool lattice_lay(Lattice *lattice, const Stage *stage, Ring *ring);

/* Gives each cell its layer. */
void lattice_sort(Lattice *lattice);

static inline LatticeCell *lattice_cell(const Lattice *lattice, int column, int row) {
    return &lattice->cells.items[(size_t)row * (size_t)lattice->x.cells + (size_t)column];
}

/* The cells of an axis from the nearest outwards: first down, then up. Taking rows and then columns
 * in this order passes the cells on any line of sight from near to far. */
static inline int lattice_outwards(const LatticeAxis *axis, int step) {
    return step <= axis->nearest ? axis->nearest - step : step;
}

/* The cell that holds a position, or the nearest. The axis must have a cell. */
int lattice_find(const LatticeAxis *axis, double position);

/* Whether the ground may hide some of itself within these bounds in x and z. */
bool lattice_may_hide(const Lattice *lattice, Bounds bounds);

void lattice_free(Lattice *lattice);

#endif
