#include "render/ground/terrain_lod.h"

#include <stdlib.h>
#include <string.h>

/* Lines are dropped while the height stays within a tolerance and the cells under a width, and
 * always while the cells are tiny. The last two are shares of the image's width. */
static const double TOLERANCE_PX = 0.35;
static const double WIDEST_CELL = 1.0 / 48;
static const double TINY_CELL = 1.0 / 320;

/* Past this many cells all those limits are loosened. */
static const size_t MOST_CELLS = 400000;

/* A smaller fold hides too little to be worth a layer. */
static const float LEAST_FOLD_PX = 0.75F;

enum {
    ROUGHNESS_SAMPLES = 96
};

/* One axis of the ground's grid, and what is in view of it. */
typedef struct {
    double origin, cell;
    int count;
    double low, high, eye;
} GridAxis;

/* Twice the root mean square distance of a sample from the mean of the two beside it. */
static double measure_roughness(const Ground *ground, int half_stride) {
    const double reach_x = half_stride * ground->cell_x;
    const double reach_z = half_stride * ground->cell_z;
    double sum = 0;
    for (int row = 0; row < ROUGHNESS_SAMPLES; row++) {
        for (int column = 0; column < ROUGHNESS_SAMPLES; column++) {
            const int across = (int)((column + 0.5) * ground->columns / ROUGHNESS_SAMPLES);
            const int down = (int)((row + 0.5) * ground->rows / ROUGHNESS_SAMPLES);
            const double x = ground->left + across * ground->cell_x;
            const double z = ground->back + down * ground->cell_z;
            const double here = ground_height(ground, x, z);
            const double bend_x =
                ground_height(ground, x - reach_x, z) + ground_height(ground, x + reach_x, z);
            const double bend_z =
                ground_height(ground, x, z - reach_z) + ground_height(ground, x, z + reach_z);
            const double error = fabs(0.5 * bend_x - here) + fabs(0.5 * bend_z - here);
            sum += error * error;
        }
    }
    return 2 * sqrt(sum) / ROUGHNESS_SAMPLES;
}

static void measure(TerrainLod *lod, const Ground *ground) {
    for (int level = 1; level < LOD_LEVELS; level++) {
        const bool is_useful =
            ground->kind == GROUND_MESH && ((ground->columns | ground->rows) >> (level + 4)) > 0;
        lod->roughness[level] = is_useful ? measure_roughness(ground, 1 << (level - 1)) : HUGE_VAL;
    }
    lod->is_measured = true;
}

static int stride_at(const TerrainLod *lod, const FrameContext *context, GridAxis grid, int index,
                     double looseness) {
    const Ground *ground = context->ground;
    const double eye_y = context->camera.eye.y;
    const Vec2 offset = {grid.origin + index * grid.cell - grid.eye,
                         eye_y - clamp(eye_y, ground->lowest, ground->highest)};
    const double distance = greater(vec2_length(offset), CAMERA_NEAR_M);
    const double px_per_m = camera_px_per_m(&context->camera, distance) / looseness;
    int level = 0;
    for (; level + 1 < LOD_LEVELS && index % (2 << level) == 0; level++) {
        const double cell = (2 << level) * grid.cell * px_per_m / context->camera.width;
        const bool is_smooth = lod->roughness[level + 1] * px_per_m < TOLERANCE_PX;
        if (!(cell < (is_smooth ? WIDEST_CELL : TINY_CELL))) {
            break;
        }
    }
    return 1 << level;
}

/* The choice starts from the ground's edge, so that it does not shift as the view turns. */
static bool choose_lines(const TerrainLod *lod, const FrameContext *context, GridAxis grid,
                         double looseness, LodAxis *axis) {
    axis->lines.count = 0;
    for (int index = 0;; index += stride_at(lod, context, grid, index, looseness)) {
        index = index < grid.count ? index : grid.count;
        const LodLine line = {index, grid.origin + index * grid.cell};
        if (line.position <= grid.low) {
            axis->lines.count = 0;
        }
        if (!ARRAY_PUSH(&axis->lines, line)) {
            return false;
        }
        if (index == grid.count || !(line.position <= grid.high)) {
            break;
        }
    }
    axis->cells = (int)axis->lines.count - 1;
    axis->nearest = axis->cells > 0 ? terrain_lod_find(axis, grid.eye) : 0;
    return true;
}

bool terrain_lod_lay(TerrainLod *lod, const FrameContext *context, Polygon3 *ring) {
    const Ground *ground = context->ground;
    const Camera *camera = &context->camera;
    if (!lod->is_measured) {
        measure(lod, ground);
    }
    const Bounds seen = frame_context_ground_in_view(context, HUGE_VAL, ring);
    const GridAxis x = {ground->left, ground->cell_x, ground->columns,
                        seen.low.x,   seen.high.x,    camera->eye.x};
    const GridAxis z = {ground->back, ground->cell_z, ground->rows,
                        seen.low.z,   seen.high.z,    camera->eye.z};
    size_t count = SIZE_MAX;
    for (int attempt = 0; count > MOST_CELLS && attempt < 64; attempt++) {
        const double looseness = ldexp(1, attempt);
        if (!choose_lines(lod, context, x, looseness, &lod->x) ||
            !choose_lines(lod, context, z, looseness, &lod->z)) {
            count = SIZE_MAX;
            break;
        }
        count = (size_t)lod->x.cells * (size_t)lod->z.cells;
    }
    if (count == 0 || count > MOST_CELLS || !ARRAY_RESERVE(&lod->cells, count)) {
        lod->x.cells = lod->z.cells = 0;
        lod->cells.count = 0;
        return count == 0;
    }
    if (camera->ortho_width > 0) {
        lod->x.nearest = camera->ahead.x < 0 ? lod->x.cells - 1 : 0;
        lod->z.nearest = camera->ahead.z < 0 ? lod->z.cells - 1 : 0;
    }
    lod->cells.count = count;
    memset(lod->cells.items, 0, count * sizeof *lod->cells.items);
    return true;
}

static int inwards(const LodAxis *axis, int cell) {
    return cell + (cell < axis->nearest) - (cell > axis->nearest);
}

static void inherit(LodCell *cell, const LodCell *nearer) {
    if (nearer->layer > cell->layer ||
        (nearer->layer == cell->layer && nearer->fold_px > cell->fold_px)) {
        cell->layer = nearer->layer;
        cell->fold_px = nearer->fold_px;
    }
}

/* A line of sight enters a cell from one of its two neighbours towards the eye. A surface can be
 * hidden only if the ground has dropped away on the way to it, and then it starts a new layer. */
void terrain_lod_sort(TerrainLod *lod) {
    for (int down = 0; down < lod->z.cells; down++) {
        const int row = terrain_lod_outwards(&lod->z, down);
        for (int across = 0; across < lod->x.cells; across++) {
            const int column = terrain_lod_outwards(&lod->x, across);
            LodCell *cell = terrain_lod_cell(lod, column, row);
            inherit(cell, terrain_lod_cell(lod, inwards(&lod->x, column), row));
            inherit(cell, terrain_lod_cell(lod, column, inwards(&lod->z, row)));
            cell->layer += cell->is_behind;
            cell->fold_px += cell->drop_px;
            if (cell->has_face) {
                const bool is_hidden = cell->fold_px > LEAST_FOLD_PX;
                cell->layer += is_hidden;
                cell->fold_px = is_hidden || cell->drop_px == 0 ? cell->drop_px : cell->fold_px;
            }
        }
    }
}

int terrain_lod_find(const LodAxis *axis, double position) {
    int low = 0;
    for (int high = axis->cells - 1; low < high;) {
        const int middle = (low + high + 1) / 2;
        if (axis->lines.items[middle].position <= position) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

bool terrain_lod_may_hide(const TerrainLod *lod, Bounds bounds) {
    const int first = terrain_lod_find(&lod->x, bounds.low.x);
    const int last = terrain_lod_find(&lod->x, bounds.high.x);
    const int last_row = terrain_lod_find(&lod->z, bounds.high.z);
    for (int row = terrain_lod_find(&lod->z, bounds.low.z); row <= last_row; row++) {
        for (int column = first; column <= last; column++) {
            const LodCell *cell = terrain_lod_cell(lod, column, row);
            if (cell->layer > 0 || cell->fold_px > 0) {
                return true;
            }
        }
    }
    return false;
}

void terrain_lod_free(TerrainLod *lod) {
    free(lod->x.lines.items);
    free(lod->z.lines.items);
    free(lod->cells.items);
    *lod = (TerrainLod){0};
}
