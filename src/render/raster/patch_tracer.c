/* Colours are painted from the most common to the rarest. An opaque one reaches a pixel under those
 * that follow it, so that no seam shows between them. */
#include "render/raster/patch_tracer.h"

#include <stdlib.h>
#include <string.h>

enum {
    MARGIN = 3,         /* clear pixels round the image: for a patch to grow, and be walked round */
    MOST_PATCHES = 400, /* past this, as in a texture, colours are joined by dropping low bits */
    SMOOTHING_PASSES = 2
};

/* A boundary that encloses less, in the picture's pixels, would not show. */
static const double LEAST_AREA_PX = 0.3;

static size_t image_width(const PatchTracer *tracer) {
    return (size_t)(tracer->box.right - tracer->box.left);
}

static uint32_t *pixel_at(const PatchTracer *tracer, int x, int y) {
    return &tracer->image.items[(size_t)(y - tracer->box.top) * image_width(tracer) +
                                (size_t)(x - tracer->box.left)];
}

bool patch_tracer_start(PatchTracer *tracer, PixelBox box, int scale) {
    tracer->box = pixel_box_grown(box, MARGIN);
    tracer->scale = scale;
    const size_t count = image_width(tracer) * (size_t)(tracer->box.bottom - tracer->box.top);
    if (!ARRAY_RESERVE(&tracer->image, count) || !ARRAY_RESERVE(&tracer->patches, MOST_PATCHES)) {
        return false;
    }
    memset(tracer->image.items, 0, count * sizeof *tracer->image.items);
    return true;
}

void patch_tracer_add(PatchTracer *tracer, PixelBox box, const uint32_t *pixels) {
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++, pixels++) {
            if (*pixels != 0) {
                *pixel_at(tracer, x, y) = *pixels;
            }
        }
    }
}

/* Patches stay in the order of their keys. Returns where that key is, or belongs. */
static size_t place_of(const PatchTracer *tracer, uint32_t key) {
    size_t low = 0;
    for (size_t high = tracer->patches.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (tracer->patches.items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* False when there are too many. */
static bool count_pixel(PatchTracer *tracer, int x, int y, uint32_t pixel, uint32_t key) {
    const size_t place = place_of(tracer, key);
    ColorPatch *patch = &tracer->patches.items[place];
    if (place == tracer->patches.count || patch->key != key) {
        if (tracer->patches.count == MOST_PATCHES) {
            return false;
        }
        memmove(patch + 1, patch, (tracer->patches.count++ - place) * sizeof *patch);
        *patch = (ColorPatch){.key = key, .box = NO_PIXELS};
    }
    patch->count++;
    patch->box = pixel_box_around(patch->box, (PixelBox){x, y, x + 1, y + 1});
    for (int channel = 0; channel < 4; channel++) {
        patch->sums[channel] += pixel >> 8 * channel & 0xff;
    }
    return true;
}

static bool gather_patches(PatchTracer *tracer, uint32_t key_bits) {
    tracer->patches.count = 0;
    for (int y = tracer->box.top; y < tracer->box.bottom; y++) {
        for (int x = tracer->box.left; x < tracer->box.right; x++) {
            const uint32_t pixel = *pixel_at(tracer, x, y);
            if (pixel != 0 && !count_pixel(tracer, x, y, pixel, pixel & key_bits)) {
                return false;
            }
        }
    }
    return true;
}

/* Replaces each pixel by the rank of its patch. */
static void rank_patches(PatchTracer *tracer) {
    uint32_t key_bits = UINT32_MAX;
    while (!gather_patches(tracer, key_bits)) {
        key_bits = key_bits << 1 & 0xfefefefeU;
    }
    ColorPatch *patches = tracer->patches.items;
    for (size_t i = 0; i < tracer->patches.count; i++) {
        patches[i].rank = 1;
        for (size_t k = 0; k < tracer->patches.count; k++) {
            patches[i].rank += patches[k].count > patches[i].count ||
                               (patches[k].count == patches[i].count && k < i);
        }
    }
    const uint32_t *end = pixel_at(tracer, tracer->box.left, tracer->box.bottom);
    for (uint32_t *pixel = tracer->image.items; pixel < end; pixel++) {
        *pixel = *pixel != 0 ? patches[place_of(tracer, *pixel & key_bits)].rank : 0;
    }
}

static void mark_patch(PatchTracer *tracer, PixelBox grid, uint32_t rank, bool grows) {
    const ptrdiff_t width = (ptrdiff_t)image_width(tracer);
    for (int y = grid.top + 1; y < grid.bottom - 1; y++) {
        const uint32_t *pixel = pixel_at(tracer, grid.left + 1, y);
        for (int x = grid.left + 1; x < grid.right - 1; x++, pixel++) {
            if (*pixel == rank || (grows && *pixel > rank &&
                                   (pixel[-1] == rank || pixel[1] == rank ||
                                    pixel[-width] == rank || pixel[width] == rank))) {
                marching_squares_set(&tracer->marks, x - grid.left, y - grid.top, true);
            }
        }
    }
}

static bool always_joins(const void *context, GridNode cell) {
    (void)context;
    (void)cell;
    return true;
}

static void smooth(Polygon2 *boundary) {
    Vec2 *points = boundary->items;
    const Vec2 first = points[0];
    Vec2 before = points[boundary->count - 1];
    for (size_t i = 0; i < boundary->count; i++) {
        const Vec2 own = points[i];
        const Vec2 after = i + 1 < boundary->count ? points[i + 1] : first;
        points[i] = vec2_mix(own, vec2_mix(before, after, 0.5), 0.5);
        before = own;
    }
}

static void add_boundary(PatchTracer *tracer, PixelBox grid) {
    Polygon2 *boundary = &tracer->boundary;
    boundary->count = 0;
    for (size_t i = 0; i < tracer->marks.gates.count; i++) {
        const Gate gate = tracer->marks.gates.items[i];
        const Vec2 point = {grid.left + 0.5 * (gate.inside.column + gate.outside.column + 1),
                            grid.top + 0.5 * (gate.inside.row + gate.outside.row + 1)};
        polygon2_add(boundary, vec2_scale(point, 1.0 / tracer->scale));
    }
    if (fabs(loop_area(polygon2_loop(boundary))) > LEAST_AREA_PX) {
        for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
            smooth(boundary);
        }
        contours_add_simplified(&tracer->contours, polygon2_loop(boundary));
    }
}

static void trace_patch(PatchTracer *tracer, const ColorPatch *patch, DrawList *out) {
    const uint64_t *sums = patch->sums;
    const double alpha = greater((double)sums[3], 1);
    const Color color = {(float)((double)sums[2] / alpha), (float)((double)sums[1] / alpha),
                         (float)((double)sums[0] / alpha),
                         (float)(alpha / (255 * (double)patch->count))};
    const PixelBox grid = pixel_box_grown(patch->box, MARGIN - 1);
    if (!marching_squares_reset(&tracer->marks, grid.right - grid.left, grid.bottom - grid.top)) {
        return;
    }
    mark_patch(tracer, grid, patch->rank, color.alpha >= 1);
    contours_clear(&tracer->contours);
    while (marching_squares_next_boundary(&tracer->marks, always_joins, NULL)) {
        add_boundary(tracer, grid);
    }
    drawlist_begin(out, (DrawStyle){.mode = DRAW_NONZERO, .color = color});
    for (size_t i = 0; i < tracer->contours.spans.count; i++) {
        const Loop loop = contours_loop(&tracer->contours, i);
        drawlist_contour(out, loop.points, loop.count);
    }
}

static int compare_ranks(const void *a, const void *b) {
    return (int)((const ColorPatch *)a)->rank - (int)((const ColorPatch *)b)->rank;
}

void patch_tracer_finish(PatchTracer *tracer, DrawList *out) {
    rank_patches(tracer);
    qsort(tracer->patches.items, tracer->patches.count, sizeof(ColorPatch), compare_ranks);
    for (size_t i = 0; i < tracer->patches.count; i++) {
        trace_patch(tracer, &tracer->patches.items[i], out);
    }
    out->failed = out->failed || tracer->marks.failed || tracer->boundary.failed ||
                  contours_failed(&tracer->contours);
}

void patch_tracer_free(PatchTracer *tracer) {
    free(tracer->image.items);
    free(tracer->patches.items);
    marching_squares_free(&tracer->marks);
    free(tracer->boundary.items);
    contours_free(&tracer->contours);
}
