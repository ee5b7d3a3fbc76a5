#include "export/tessellate.h"

static const double LEAST_TILE_DEPTH_M = 0.2;

static void add_terrain(Tessellation *mesh, const Ground *ground) {
    const size_t stride = (size_t)ground->columns + 1;
    for (size_t row = 0; row <= (size_t)ground->rows; row++) {
        for (size_t column = 0; column < stride; column++) {
            const size_t at = row * stride + column;
            const double x = ground->left + (double)column * ground->cell_x;
            const double z = ground->back + (double)row * ground->cell_z;
            const double fall_x = ground_height(ground, x - ground->cell_x, z) -
                                  ground_height(ground, x + ground->cell_x, z);
            const double fall_z = ground_height(ground, x, z - ground->cell_z) -
                                  ground_height(ground, x, z + ground->cell_z);
            tessellation_add_vertex(mesh, (Vec3){x, ground->heights[at], z},
                                    (Vec3){fall_x / ground->cell_x, 2, fall_z / ground->cell_z});
            if (row > 0 && column > 0) {
                tessellation_add_triangle(mesh, at - stride - 1, at - 1, at);
                tessellation_add_triangle(mesh, at - stride - 1, at, at - stride);
            }
        }
    }
}

static double tile_height(const Ground *ground, int column, int row) {
    if (column < 0 || row < 0 || column >= ground->columns || row >= ground->rows) {
        return lesser(ground->lowest, 0) - LEAST_TILE_DEPTH_M;
    }
    return ground_sample(ground, column, row);
}

/* The top, and a wall down to each lower neighbour. */
static void add_tile(Tessellation *mesh, const Ground *ground, int column, int row) {
    static const int NEIGHBOURS[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const Vec3 edges[] = {{ground->cell_x, 0, 0},
                          {0, 0, ground->cell_z},
                          {-ground->cell_x, 0, 0},
                          {0, 0, -ground->cell_z}};
    Vec3 corner = {ground->left + column * ground->cell_x, tile_height(ground, column, row),
                   ground->back + row * ground->cell_z};
    tessellation_add_quad(mesh, corner, edges[1], edges[0]);
    for (int i = 0; i < 4; i++) {
        const double drop =
            corner.y - tile_height(ground, column + NEIGHBOURS[i][0], row + NEIGHBOURS[i][1]);
        if (drop > 0) {
            tessellation_add_quad(mesh, corner, edges[i], (Vec3){0, -drop, 0});
        }
        corner = vec3_add(corner, edges[i]);
    }
}

void tessellate_ground(Tessellation *mesh, const Ground *ground, Bounds floor_area) {
    tessellation_start(mesh, false);
    if (ground->kind == GROUND_FLOOR) {
        const Vec3 size = vec3_sub(floor_area.high, floor_area.low);
        tessellation_add_quad(mesh, (Vec3){floor_area.low.x, 0, floor_area.low.z},
                              (Vec3){0, 0, size.z}, (Vec3){size.x, 0, 0});
    } else if (ground->kind == GROUND_MESH) {
        add_terrain(mesh, ground);
    }
    for (int row = 0; ground->kind == GROUND_TILES && row < ground->rows; row++) {
        for (int column = 0; column < ground->columns; column++) {
            add_tile(mesh, ground, column, row);
        }
    }
}
