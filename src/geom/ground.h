/* The ground's form, shared by feet, hidden surfaces, shadows and labels. */
#ifndef KINRENDER_GEOM_GROUND_H
#define KINRENDER_GEOM_GROUND_H

#include "geom/solid.h"

typedef enum {
    GROUND_NONE,  /* nothing is drawn; its height is 0 */
    GROUND_FLOOR, /* the endless plane y = 0 */
    GROUND_MESH,  /* (columns + 1) * (rows + 1) heights, at the corners of the cells */
    GROUND_TILES, /* columns * rows heights, one a cell */
} GroundKind;

/* A mesh's cell is two triangles that share the diagonal from its least x and z to its greatest. */
typedef struct {
    GroundKind kind;
    int columns, rows;     /* cells along x and along z */
    double left, back;     /* the least x and z */
    double cell_x, cell_z; /* the size of a cell */
    const double *heights; /* row by row, from the least z */
    double lowest, highest;
} Ground;

static inline bool ground_is_uneven(const Ground *ground) {
    return ground->kind == GROUND_MESH || ground->kind == GROUND_TILES;
}

/* Where in `heights` a corner of a mesh is, or a tile. */
static inline size_t ground_sample_index(const Ground *ground, int column, int row) {
    const size_t pitch = (size_t)ground->columns + (ground->kind == GROUND_MESH);
    return (size_t)row * pitch + (size_t)column;
}

static inline double ground_sample(const Ground *ground, int column, int row) {
    return ground->heights[ground_sample_index(ground, column, row)];
}

/* Past the edge, the edge's height. */
double ground_height(const Ground *ground, double x, double z);

/* The height of the underside of tiles, down to which their outer sides reach. */
double ground_tile_base(const Ground *ground);

/* The box that holds a mesh or tiles. */
Bounds ground_bounds(const Ground *ground);

/* How far a point lies inside the edge of a mesh or of tiles, in x and in z. */
Vec2 ground_inset(const Ground *ground, double x, double z);

/* The first hit on what is drawn, between two distances along the ray; false for none. A floor or
 * a mesh is a sheet with two sides. Tiles are solid, and are hit only from outside. */
bool ground_ray(const Ground *ground, Ray ray_world, double near, double far, double *distance);

#endif
