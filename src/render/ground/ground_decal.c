#include "render/ground/ground_decal.h"

#include <stdlib.h>
#include <string.h>

/* A run of strips of one colour. */
typedef struct {
    int first, end;
    Color color;
} Band;

static void add_contour(Wash *wash, const Vec3 *points, size_t count) {
    const size_t total = wash->points.count + count;
    const Span contour = {(int32_t)wash->points.count, (int32_t)count};
    if (total > INT32_MAX || !ARRAY_RESERVE(&wash->points, total) ||
        !ARRAY_PUSH(&wash->contours, contour)) {
        wash->failed = true;
        return;
    }
    memcpy(wash->points.items + contour.first, points, count * sizeof *points);
    wash->points.count = total;
}

void wash_add(Wash *wash, const Ring *ring) {
    wash->failed = wash->failed || ring->failed;
    if (ring->points.count >= 3) {
        add_contour(wash, ring->points.items, ring->points.count);
    }
}

void wash_append(Wash *wash, const Wash *other) {
    wash->failed = wash->failed || other->failed;
    for (size_t i = 0; i < other->contours.count; i++) {
        const Span contour = other->contours.items[i];
        add_contour(wash, other->points.items + contour.first, (size_t)contour.count);
    }
}

void wash_clear(Wash *wash) {
    wash->points.count = 0;
    wash->contours.count = 0;
}

static int strip_rows(int height) {
    return (height + WASH_STRIPS - 1) / WASH_STRIPS;
}

int wash_strip_top(int strip, int height) {
    return strip * strip_rows(height);
}

static int strip_at(double row_px, int height) {
    return (int)clamp(row_px, 0, height - 1) / strip_rows(height);
}

/* The highest and the lowest point of a contour. */
static void find_ends(const Wash *wash, Span contour, Vec3 *top, Vec3 *bottom) {
    const Vec3 *points = wash->points.items + contour.first;
    *top = *bottom = points[0];
    for (int32_t i = 1; i < contour.count; i++) {
        *top = points[i].y < top->y ? points[i] : *top;
        *bottom = points[i].y > bottom->y ? points[i] : *bottom;
    }
}

void wash_measure(const Wash *wash, int height, double strengths[WASH_STRIPS]) {
    double sums[WASH_STRIPS] = {0};
    double weights[WASH_STRIPS] = {0};
    for (size_t i = 0; i < wash->contours.count; i++) {
        Vec3 top;
        Vec3 bottom;
        find_ends(wash, wash->contours.items[i], &top, &bottom);
        const double rows = bottom.y - top.y + 1e-6;
        for (int strip = strip_at(top.y, height); strip <= strip_at(bottom.y, height); strip++) {
            const double middle = (strip + 0.5) * strip_rows(height);
            sums[strip] += rows * mix(top.z, bottom.z, clamp((middle - top.y) / rows, 0, 1));
            weights[strip] += rows;
        }
    }
    for (int strip = 0; strip < WASH_STRIPS; strip++) {
        strengths[strip] = weights[strip] > 0 ? sums[strip] / weights[strip] : 0;
    }
}

/* Gives each strip the band that it belongs to. */
static void find_bands(const Color colors[WASH_STRIPS], Band bands[WASH_STRIPS]) {
    for (int first = 0, end = 0; first < WASH_STRIPS; first = end) {
        do {
            end++;
        } while (end < WASH_STRIPS && levels_between(colors[end], colors[first]) == 0);
        for (int strip = first; strip < end; strip++) {
            bands[strip] = (Band){first, end, colors[first]};
        }
    }
}

static void add_slice(const Wash *wash, Span contour, Band band, int height, Patches *scratch) {
    ring_set(&scratch->ring, wash->points.items + contour.first, (size_t)contour.count);
    ring_cut(&scratch->ring, (HalfSpace){{0, 1, 0}, wash_strip_top(band.first, height)});
    ring_cut(&scratch->ring, (HalfSpace){{0, -1, 0}, -wash_strip_top(band.end, height)});
    patches_add(scratch,
                (PatchStyle){.order = (uint64_t)band.first, .color = band.color, .is_faint = true});
}

void wash_flush(Wash *wash, const Color colors[WASH_STRIPS], Patches *scratch, DrawList *out) {
    Band bands[WASH_STRIPS];
    find_bands(colors, bands);
    for (size_t i = 0; i < wash->contours.count; i++) {
        Vec3 top;
        Vec3 bottom;
        find_ends(wash, wash->contours.items[i], &top, &bottom);
        const int last = strip_at(bottom.y, out->height);
        for (int strip = strip_at(top.y, out->height); strip <= last; strip = bands[strip].end) {
            if (bands[strip].color.alpha > 0) {
                add_slice(wash, wash->contours.items[i], bands[strip], out->height, scratch);
            }
        }
    }
    patches_flush(scratch, out);
    out->failed = out->failed || wash->failed;
    wash_clear(wash);
}

void wash_free(Wash *wash) {
    free(wash->points.items);
    free(wash->contours.items);
    *wash = (Wash){0};
}
