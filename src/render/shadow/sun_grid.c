#include "render/shadow/sun_grid.h"

#include <stdlib.h>

/* The grid starts with this many cells for each triangle. It is made coarser until the triangles
 * reach no more than so many each, as long thin ones would. */
static const double CELLS_PER_TRIANGLE = 0.5;
static const size_t MOST_ENTRIES_PER_TRIANGLE = 16;

static const double MOST_CELLS_ACROSS = 1024;

enum {
    HEIGHT_STEPS = 256 /* by which triangles are sorted */
};

static float least_float(float a, float b) {
    return b < a ? b : a;
}

static float most_float(float a, float b) {
    return b > a ? b : a;
}

/* Twice the area that two corners span with a point. The neighbouring triangle finds exactly the
 * opposite, so no point slips between the two. */
static inline float area_with(Float3 from, Float3 to, Float3 point) {
    return (from.x - point.x) * (to.y - point.y) - (to.x - point.x) * (from.y - point.y);
}

static void list_triangles(SunGrid *grid, const MeshInstance *instance) {
    const bool is_mirrored = affine_determinant(&instance->frame) < 0;
    const MeshLevel *level = instance->topology.level;
    const Float3 *vertices = grid->vertices.items;
    size_t count = 0;
    for (size_t i = 0; i < level->triangle_count; i++) {
        const uint32_t *corners = &level->indices[3 * i];
        const Float3 a = vertices[corners[0] - level->first_vertex];
        const Float3 b = vertices[corners[1] - level->first_vertex];
        const Float3 c = vertices[corners[2] - level->first_vertex];
        const unsigned flags = instance->topology.flags[i];
        const float area = area_with(b, c, a);
        const bool faces_sun = ((area > 0) != is_mirrored) != ((flags & TRIANGLE_INVERTED) != 0);
        const size_t second = area > 0 ? 1 : 2;

        /* Half are kept, in no order, so writing all is quicker than a branch. */
        SunTriangle *triangle = &grid->unsorted.items[count];
        triangle->corners[0] = a;
        triangle->corners[second] = b;
        triangle->corners[3 - second] = c;
        triangle->top = most_float(a.z, most_float(b.z, c.z));
        triangle->faces_sun = faces_sun;
        count += (fabsf(area) > 0) & !(faces_sun & ((flags & TRIANGLE_ONE_SIDED) != 0));
    }
    grid->triangles.count = count;
}

static inline int steps_down(const SunTriangle *triangle, float highest, float steps_per_m) {
    return (int)least_float(most_float(0, (highest - triangle->top) * steps_per_m),
                            HEIGHT_STEPS - 1);
}

/* A counting sort. Each top is raised to that of its step, so that they never rise along a list. */
static void sort_by_height(SunGrid *grid, float lowest, float highest) {
    const float step_m = (highest - lowest) / HEIGHT_STEPS;
    const float steps_per_m = step_m > 0 ? 1 / step_m : 0;
    uint32_t starts[HEIGHT_STEPS + 1] = {0};
    for (size_t i = 0; i < grid->triangles.count; i++) {
        starts[steps_down(&grid->unsorted.items[i], highest, steps_per_m) + 1]++;
    }
    for (int step = 1; step < HEIGHT_STEPS; step++) {
        starts[step] += starts[step - 1];
    }
    for (size_t i = 0; i < grid->triangles.count; i++) {
        const int step = steps_down(&grid->unsorted.items[i], highest, steps_per_m);
        SunTriangle *triangle = &grid->triangles.items[starts[step]++];
        *triangle = grid->unsorted.items[i];
        triangle->top = highest - (float)step * step_m;
    }
}

static uint16_t cell_at(float from_start, float cells_per_m, int count) {
    return (uint16_t)least_float(most_float(0, from_start * cells_per_m), (float)(count - 1));
}

static void find_ranges(SunGrid *grid, Vec2 size, double cells_per_m) {
    grid->cells_per_m = (float)cells_per_m;
    grid->columns = (int)(size.x * cells_per_m) + 1;
    grid->rows = (int)(size.y * cells_per_m) + 1;
    for (size_t i = 0; i < grid->triangles.count; i++) {
        const Float3 *at = grid->triangles.items[i].corners;
        const float left = least_float(at[0].x, least_float(at[1].x, at[2].x));
        const float right = most_float(at[0].x, most_float(at[1].x, at[2].x));
        const float low = least_float(at[0].y, least_float(at[1].y, at[2].y));
        const float high = most_float(at[0].y, most_float(at[1].y, at[2].y));
        grid->bins.ranges.items[i] =
            (CellRange){cell_at(left - grid->left, grid->cells_per_m, grid->columns),
                        cell_at(low - grid->bottom, grid->cells_per_m, grid->rows),
                        cell_at(right - grid->left, grid->cells_per_m, grid->columns),
                        cell_at(high - grid->bottom, grid->cells_per_m, grid->rows)};
    }
    grid->bins.ranges.count = grid->triangles.count;
}

static bool fill_cells(SunGrid *grid, Vec2 size) {
    const size_t count = grid->triangles.count;
    double cells_per_m = lesser(sqrt(CELLS_PER_TRIANGLE * (double)count / (size.x * size.y)),
                                MOST_CELLS_ACROSS / greater(size.x, size.y));
    do {
        find_ranges(grid, size, cells_per_m);
        cells_per_m /= 2;
    } while (cell_bins_total(&grid->bins) > MOST_ENTRIES_PER_TRIANGLE * count);
    return cell_bins_sort(&grid->bins, grid->columns, grid->rows);
}

bool sun_grid_build(SunGrid *grid, const MeshInstance *instance, const Affine *world_to_sun) {
    const MeshLevel *level = instance->topology.level;
    grid->columns = 0;
    grid->last_hit = 0;
    if (!ARRAY_RESERVE(&grid->vertices, level->vertex_count - level->first_vertex) ||
        !ARRAY_RESERVE(&grid->unsorted, level->triangle_count) ||
        !ARRAY_RESERVE(&grid->triangles, level->triangle_count) ||
        !ARRAY_RESERVE(&grid->bins.ranges, level->triangle_count)) {
        return false;
    }
    const Affine to_sun = affine_multiply(world_to_sun, &instance->frame);
    Float3 low = {INFINITY, INFINITY, INFINITY};
    Float3 high = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = level->first_vertex; i < level->vertex_count; i++) {
        const Float3 at =
            float3_narrow(affine_point(&to_sun, float3_widen(instance->positions[i])));
        grid->vertices.items[i - level->first_vertex] = at;
        low =
            (Float3){least_float(low.x, at.x), least_float(low.y, at.y), least_float(low.z, at.z)};
        high =
            (Float3){most_float(high.x, at.x), most_float(high.y, at.y), most_float(high.z, at.z)};
    }
    list_triangles(grid, instance);
    grid->left = low.x;
    grid->bottom = low.y;
    const Vec2 size = {high.x - low.x, high.y - low.y};
    if (grid->triangles.count == 0 || !isfinite(size.x + size.y)) {
        return true;
    }
    sort_by_height(grid, low.z, high.z);
    const bool done = fill_cells(grid, size);
    grid->columns = done ? grid->columns : 0;
    return done;
}

static inline bool triangle_blocks(const SunTriangle *triangle, Float3 point, float sheet_gap) {
    const Float3 *at = triangle->corners;
    const float a = area_with(at[1], at[2], point);
    const float b = area_with(at[2], at[0], point);
    const float c = area_with(at[0], at[1], point);
    if (least_float(a, least_float(b, c)) < 0) {
        return false;
    }
    const float height = point.z + (triangle->faces_sun ? sheet_gap : 0);
    return a * (at[0].z - height) + b * (at[1].z - height) + c * (at[2].z - height) > 0;
}

bool sun_grid_blocks(SunGrid *grid, Float3 point_sun, float sheet_gap) {
    const float x = (point_sun.x - grid->left) * grid->cells_per_m;
    const float y = (point_sun.y - grid->bottom) * grid->cells_per_m;
    if (!(x >= 0 && x < (float)grid->columns && y >= 0 && y < (float)grid->rows)) {
        return false;
    }
    const SunTriangle *triangles = grid->triangles.items;
    const CellItems cell = cell_bins_at(&grid->bins, (int)x, (int)y);
    for (size_t i = 0; i < cell.count && triangles[cell.items[i]].top > point_sun.z; i++) {
        if (i == 0 && triangle_blocks(&triangles[grid->last_hit], point_sun, sheet_gap)) {
            return true;
        }
        if (triangle_blocks(&triangles[cell.items[i]], point_sun, sheet_gap)) {
            grid->last_hit = cell.items[i];
            return true;
        }
    }
    return false;
}

void sun_grid_free(SunGrid *grid) {
    free(grid->vertices.items);
    free(grid->triangles.items);
    cell_bins_free(&grid->bins);
    free(grid->unsorted.items);
}
