/* An edge's function is positive to its inside, and is evaluated in whole subpixels. The triangle
 * on the other side has exactly the opposite function, and both keep a sample where it is 0, so no
 * sample falls between them. */
#include "render/raster/tile.h"

#include "base/wide_vectors.h"
#include "render/raster/mesh_surface.h"

#include <stdlib.h>
#include <string.h>

/* No two share a row, a column or a diagonal, so an edge at any of those angles has nine levels.
 * They stand in pairs of neighbours. */
const SamplePattern SPREAD_SAMPLES = {{28, 12, 44, 52, 4, 20, 60, 36},
                                      {44, 52, 60, 36, 28, 12, 4, 20}};
const SamplePattern CENTRED_SAMPLES = {{32, 32, 32, 32, 32, 32, 32, 32},
                                       {32, 32, 32, 32, 32, 32, 32, 32}};
const uint32_t SAMPLE_BITS[SAMPLES] = {1, 2, 4, 8, 16, 32, 64, 128};

enum {
    /* With these limits an edge's function fits in 32 bits all over a tile. */
    STEEPEST_EDGE = 1 << 16,
    FARTHEST_EDGE = 1 << 30,

    NARROW_BOX_PX = 6, /* in a wider box it pays to find where each row starts and ends */
    MOST_TRIANGLES = 1 << (32 - TAG_BITS)
};

/* More than the rounding of a few steps in floats. */
static const float ROUNDING_SHARE = 1e-5F;

/* At the corner of the triangle's box, and for each subpixel from there. */
typedef struct {
    int32_t start, per_x, per_y;
} EdgeFunction;

/* The edges' functions and the nearness at each sample of one pixel. */
typedef struct {
    int32_t edges[3][SAMPLES];
    float nearness[SAMPLES];
} SampleValues;

/* What those gain from one pixel to the next, across or down. */
typedef struct {
    int32_t edges[3];
    float nearness;
} PixelStep;

typedef struct {
    PixelBox box;
    uint32_t id;
    EdgeFunction edges[3];
    SampleValues corner; /* of the box */
    PixelStep across, down;
} TriangleSetup;

static inline EdgeFunction edge_function(ScreenVertex from, ScreenVertex to, PixelBox box) {
    int64_t per_x = (int64_t)from.y - to.y;
    int64_t per_y = (int64_t)to.x - from.x;
    int64_t start = per_x * ((int64_t)box.left * SUBPIXELS - from.x) +
                    per_y * ((int64_t)box.top * SUBPIXELS - from.y);
    while (llabs(per_x) > STEEPEST_EDGE || llabs(per_y) > STEEPEST_EDGE) {
        per_x /= 2;
        per_y /= 2;
        start /= 2;
    }
    start = start > FARTHEST_EDGE ? FARTHEST_EDGE : start < -FARTHEST_EDGE ? -FARTHEST_EDGE : start;
    return (EdgeFunction){(int32_t)start, (int32_t)per_x, (int32_t)per_y};
}

/* The functions are found at the tile's corner, so that a long edge is rounded alike for both of
 * its triangles. */
static inline void set_up(TriangleSetup *restrict setup, const RasterTile *tile,
                          const SamplePattern *restrict pattern, const uint32_t corners[3]) {
    const ScreenVertex *vertices = tile->screen->vertices.items;
    const ScreenVertex points[] = {vertices[corners[0]], vertices[corners[1]], vertices[corners[2]],
                                   vertices[corners[0]]};
    const PixelBox box = setup->box;
    for (int k = 0; k < 3; k++) {
        EdgeFunction edge = edge_function(points[k], points[k + 1], tile->outer);
        edge.start += SUBPIXELS * (edge.per_x * (box.left - tile->outer.left) +
                                   edge.per_y * (box.top - tile->outer.top));
        setup->edges[k] = edge;
        setup->across.edges[k] = SUBPIXELS * edge.per_x;
        setup->down.edges[k] = SUBPIXELS * edge.per_y;
        EACH_LANE
        for (int s = 0; s < SAMPLES; s++) {
            setup->corner.edges[k][s] =
                edge.start + edge.per_x * pattern->x[s] + edge.per_y * pattern->y[s];
        }
    }
    const ScreenVertex a = points[0];
    const ScreenVertex b = points[1];
    const ScreenVertex c = points[2];
    const double per_area = 1 / (double)screen_area(a, b, c);
    const double to_b = ((double)b.nearness - a.nearness) * per_area;
    const double to_c = ((double)c.nearness - a.nearness) * per_area;
    const double per_x = to_b * (c.y - a.y) - to_c * (b.y - a.y);
    const double per_y = to_c * (b.x - a.x) - to_b * (c.x - a.x);
    const float nearness = (float)(a.nearness + per_x * (box.left * SUBPIXELS - a.x) +
                                   per_y * (box.top * SUBPIXELS - a.y));
    setup->across.nearness = (float)(per_x * SUBPIXELS);
    setup->down.nearness = (float)(per_y * SUBPIXELS);
    EACH_LANE
    for (int s = 0; s < SAMPLES; s++) {
        setup->corner.nearness[s] =
            nearness + ((float)per_x * (float)pattern->x[s] + (float)per_y * (float)pattern->y[s]);
    }
}

/* Where each row of a triangle starts and ends, counted from the left of its box. A bound moves by
 * the same step from row to row; an edge that gives none of that sort has one that is far away. */
typedef struct {
    float firsts[3], first_steps[3], ends[3], end_steps[3];
} RowBounds;

/* The corner of a pixel that is furthest inside an edge must not be outside it. */
static inline void bound_rows(RowBounds *bounds, const TriangleSetup *setup) {
    for (int k = 0; k < 3; k++) {
        const EdgeFunction edge = setup->edges[k];
        const int32_t best =
            edge.start + SUBPIXELS * (most_of(edge.per_x, 0) + most_of(edge.per_y, 0));
        const float per_step = edge.per_x != 0 ? -1 / (float)edge.per_x : 0;
        const float zero = (float)best * per_step / SUBPIXELS;
        const float step = (float)edge.per_y * per_step;
        const float slack = ROUNDING_SHARE * (1 + fabsf(zero) + TILE_STRIDE * fabsf(step));
        bounds->firsts[k] = edge.per_x > 0 ? zero + 1 - slack : 0;
        bounds->first_steps[k] = edge.per_x > 0 ? step : 0;
        bounds->ends[k] = edge.per_x < 0 ? zero + 1 + slack : TILE_STRIDE;
        bounds->end_steps[k] = edge.per_x < 0 ? step : 0;
    }
}

static inline void narrow_row(const RowBounds *bounds, int row, int *first, int *end) {
    float low = 0;
    float high = (float)*end;
    for (int k = 0; k < 3; k++) {
        const float from = bounds->firsts[k] + bounds->first_steps[k] * (float)row;
        const float to = bounds->ends[k] + bounds->end_steps[k] * (float)row;
        low = from > low ? from : low;
        high = to < high ? to : high;
    }
    *first = (int)(low < TILE_STRIDE ? low : TILE_STRIDE);
    *end = (int)(high > 0 ? high : 0);
}

static inline void step_from(const SampleValues *from, PixelStep step, int count,
                             SampleValues *to) {
    EACH_LANE
    for (int s = 0; s < SAMPLES; s++) {
        to->edges[0][s] = from->edges[0][s] + step.edges[0] * count;
        to->edges[1][s] = from->edges[1][s] + step.edges[1] * count;
        to->edges[2][s] = from->edges[2][s] + step.edges[2] * count;
        to->nearness[s] = from->nearness[s] + step.nearness * (float)count;
    }
}

/* An outline does not cover its own actor. */
static inline void draw_pixel(TilePixel *restrict pixel, const SampleValues *restrict values,
                              uint32_t id, bool is_outline) {
    EACH_LANE
    for (int s = 0; s < SAMPLES; s++) {
        const int32_t signs = values->edges[0][s] | values->edges[1][s] | values->edges[2][s];
        const float own = values->nearness[s];
        const bool is_own_actor = (((pixel->ids[s] ^ id) & ACTOR_TAG) == 0) & (pixel->ids[s] != 0);
        const uint32_t wins =
            -(uint32_t)((signs >= 0) & (own > pixel->nearness[s]) & !(is_outline & is_own_actor));
        uint32_t own_bits = 0;
        uint32_t bits = 0;
        memcpy(&own_bits, &own, sizeof own);
        memcpy(&bits, &pixel->nearness[s], sizeof bits);
        bits = (own_bits & wins) | (bits & ~wins);
        memcpy(&pixel->nearness[s], &bits, sizeof bits);
        pixel->ids[s] = (id & wins) | (pixel->ids[s] & ~wins);
    }
}

/* Moves the corner down the rows. `holed` is the surface of a triangle that has holes, or NULL. */
static ALWAYS_INLINE void draw_rows(RasterTile *tile, TriangleSetup *setup,
                                    const TriangleSurface *holed, bool is_outline) {
    const PixelBox box = setup->box;
    const int width = box.right - box.left;
    RowBounds bounds = {0};
    if (width > NARROW_BOX_PX) {
        bound_rows(&bounds, setup);
    }
    TilePixel *pixels = &tile->pixels[tile_index(tile->outer, box.left, box.top)];
    for (int row = 0; row < box.bottom - box.top; row++, pixels += TILE_STRIDE) {
        SampleValues values;
        int first = 0;
        int end = width;
        if (width > NARROW_BOX_PX) {
            narrow_row(&bounds, row, &first, &end);
        }
        step_from(&setup->corner, setup->across, first, &values);
        for (int x = first; x < end; x++) {
            if (holed == NULL ||
                !surface_has_hole(holed, (Vec2){box.left + x + 0.5, box.top + row + 0.5})) {
                draw_pixel(&pixels[x], &values, setup->id, is_outline);
            }
            step_from(&values, setup->across, 1, &values);
        }
        step_from(&setup->corner, setup->down, 1, &setup->corner);
    }
}

static ALWAYS_INLINE void draw_triangles(RasterTile *tile) {
    const ScreenMesh *screen = tile->screen;
    for (uint32_t i = 0; i < tile->triangles.count; i++) {
        const ScreenTriangle *triangle = &screen->triangles.items[tile->triangles.items[i]];
        TriangleSetup setup;
        setup.box = pixel_box_common(screen_triangle_box(triangle), tile->outer);
        if (pixel_box_is_empty(setup.box)) {
            continue;
        }
        const MeshInstance *instance = &screen->instances->list.items[triangle->instance];
        setup.id = i << TAG_BITS | ((uint32_t)instance->shape->actor << PART_TAG_BITS & ACTOR_TAG) |
                   (triangle->instance % PART_TAG + 1);
        set_up(&setup, tile, tile->pattern, triangle->corners);
        if (triangle->has_holes) {
            const TriangleSurface surface = surface_of(&screen->camera, instance, triangle->source);
            draw_rows(tile, &setup, &surface, false);
        } else if (triangle->is_outline && !instance->shape->wire) {
            draw_rows(tile, &setup, NULL, true);
        } else {
            draw_rows(tile, &setup, NULL, false);
        }
    }
}

static inline void fill(RasterTile *tile) {
    const PixelBox outer = tile->outer;
    const int width = outer.right - outer.left;
    for (int y = outer.top; y < outer.bottom; y++) {
        memset(&tile->pixels[tile_index(outer, outer.left, y)], 0,
               (size_t)width * sizeof(TilePixel));
    }
    draw_triangles(tile);
    for (int y = outer.top; y < outer.bottom; y++) {
        const int first = tile_index(outer, outer.left, y);
        for (int i = first; i < first + width; i++) {
            tile->covered[i] = (SampleMask)~samples_with_id(&tile->pixels[i], 0);
        }
    }
}

WIDE_VECTORS static void fill_wide(RasterTile *tile) {
    fill(tile);
}

bool tile_draw(RasterTile *tile, const ScreenMesh *screen, const SamplePattern *pattern,
               CellItems triangles, PixelBox area) {
    triangles.count = triangles.count < MOST_TRIANGLES ? triangles.count : MOST_TRIANGLES;
    PixelBox reach = NO_PIXELS;
    for (size_t i = 0; i < triangles.count; i++) {
        reach = pixel_box_around(reach,
                                 screen_triangle_box(&screen->triangles.items[triangles.items[i]]));
    }
    tile->screen = screen;
    tile->pattern = pattern;
    tile->triangles = triangles;
    tile->inner = pixel_box_common(reach, area);
    if (pixel_box_is_empty(tile->inner)) {
        return false;
    }
    tile->outer = pixel_box_grown(tile->inner, screen->apron);
    (screen->is_wide ? fill_wide : fill)(tile);
    return true;
}

/* Flips each sample's bit at the first pixel to the right of the edge, in each row that it spans.
 */
static void mark_crossings(Vec2 top, Vec2 bottom, const SamplePattern *pattern, PixelBox origin,
                           PixelBox box, SampleMask *masks) {
    const double slope = (bottom.x - top.x) / (bottom.y - top.y);
    const int last = (int)lesser(bottom.y, box.bottom - 1);
    for (int y = (int)greater(top.y, box.top); y <= last; y++) {
        for (int s = 0; s < SAMPLES; s++) {
            const Vec2 sample = sample_point(pattern, 0, y, s);
            const double x = top.x + slope * (sample.y - top.y) - sample.x + 1;
            if (sample.y >= top.y && sample.y < bottom.y && x < box.right) {
                masks[tile_index(origin, (int)greater(x, box.left), y)] ^= (SampleMask)(1U << s);
            }
        }
    }
}

void loop_coverage(Loop loop, const SamplePattern *pattern, PixelBox origin, PixelBox box,
                   SampleMask *masks) {
    const int width = box.right - box.left;
    for (int y = box.top; y < box.bottom; y++) {
        memset(&masks[tile_index(origin, box.left, y)], 0, (size_t)width);
    }
    for (size_t i = 0; i < loop.count; i++) {
        const Vec2 from = loop.points[i];
        const Vec2 to = loop.points[loop_next(loop, i)];
        if (from.y != to.y && greater(from.y, to.y) > box.top && lesser(from.x, to.x) < box.right) {
            mark_crossings(from.y < to.y ? from : to, from.y < to.y ? to : from, pattern, origin,
                           box, masks);
        }
    }
    for (int y = box.top; y < box.bottom; y++) {
        SampleMask *row = &masks[tile_index(origin, box.left, y)];
        for (int x = 1; x < width; x++) {
            row[x] ^= row[x - 1];
        }
    }
}
