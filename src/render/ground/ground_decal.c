#include "render/ground/ground_decal.h"

#include <stdlib.h>
#include <string.h>

/* A run of strips of one colour. */
typedef struct {
    int first, end;
    Color color;
} StripRun;

static void add_contour(GroundDecal *decal, const Vec3 *points, size_t count) {
    const size_t total = decal->points.count + count;
    const Span contour = {(int32_t)decal->points.count, (int32_t)count};
    if (total > INT32_MAX || !ARRAY_RESERVE(&decal->points, total) ||
        !ARRAY_PUSH(&decal->contours, contour)) {
        decal->failed = true;
        return;
    }
    memcpy(decal->points.items + contour.first, points, count * sizeof *points);
    decal->points.count = total;
}

void ground_decal_add(GroundDecal *decal, const Polygon3 *ring) {
    decal->failed = decal->failed || ring->failed;
    if (ring->points.count >= 3) {
        add_contour(decal, ring->points.items, ring->points.count);
    }
}

void ground_decal_append(GroundDecal *decal, const GroundDecal *other) {
    decal->failed = decal->failed || other->failed;
    for (size_t i = 0; i < other->contours.count; i++) {
        const Span contour = other->contours.items[i];
        add_contour(decal, other->points.items + contour.first, (size_t)contour.count);
    }
}

void ground_decal_clear(GroundDecal *decal) {
    decal->points.count = 0;
    decal->contours.count = 0;
}

static int strip_rows(int height) {
    return (height + DECAL_STRIPS - 1) / DECAL_STRIPS;
}

int ground_decal_strip_top(int strip, int height) {
    return strip * strip_rows(height);
}

static int strip_at(double row_px, int height) {
    return (int)clamp(row_px, 0, height - 1) / strip_rows(height);
}

/* The highest and the lowest point of a contour. */
static void find_ends(const GroundDecal *decal, Span contour, Vec3 *top, Vec3 *bottom) {
    const Vec3 *points = decal->points.items + contour.first;
    *top = *bottom = points[0];
    for (int32_t i = 1; i < contour.count; i++) {
        *top = points[i].y < top->y ? points[i] : *top;
        *bottom = points[i].y > bottom->y ? points[i] : *bottom;
    }
}

void ground_decal_measure(const GroundDecal *decal, int height, double strengths[DECAL_STRIPS]) {
    double sums[DECAL_STRIPS] = {0};
    double weights[DECAL_STRIPS] = {0};
    for (size_t i = 0; i < decal->contours.count; i++) {
        Vec3 top;
        Vec3 bottom;
        find_ends(decal, decal->contours.items[i], &top, &bottom);
        const double rows = bottom.y - top.y + 1e-6;
        for (int strip = strip_at(top.y, height); strip <= strip_at(bottom.y, height); strip++) {
            const double middle = (strip + 0.5) * strip_rows(height);
            sums[strip] += rows * mix(top.z, bottom.z, clamp((middle - top.y) / rows, 0, 1));
            weights[strip] += rows;
        }
    }
    for (int strip = 0; strip < DECAL_STRIPS; strip++) {
        strengths[strip] = weights[strip] > 0 ? sums[strip] / weights[strip] : 0;
    }
}

/* Gives each strip the band that it belongs to. */
static void find_bands(const Color colors[DECAL_STRIPS], StripRun bands[DECAL_STRIPS]) {
    for (int first = 0, end = 0; first < DECAL_STRIPS; first = end) {
        do {
            end++;
        } while (end < DECAL_STRIPS && levels_between(colors[end], colors[first]) == 0);
        for (int strip = first; strip < end; strip++) {
            bands[strip] = (StripRun){first, end, colors[first]};
        }
    }
}

static void add_slice(const GroundDecal *decal, Span contour, StripRun band, int height,
                      Patches *scratch) {
    polygon3_set(&scratch->ring, decal->points.items + contour.first, (size_t)contour.count);
    polygon3_cut(&scratch->ring,
                 (HalfSpace){{0, 1, 0}, ground_decal_strip_top(band.first, height)});
    polygon3_cut(&scratch->ring,
                 (HalfSpace){{0, -1, 0}, -ground_decal_strip_top(band.end, height)});
    patches_add(scratch,
                (PatchStyle){.order = (uint64_t)band.first, .color = band.color, .is_faint = true});
}

void ground_decal_flush(GroundDecal *decal, const Color colors[DECAL_STRIPS], Patches *scratch,
                        DrawList *out) {
    StripRun bands[DECAL_STRIPS];
    find_bands(colors, bands);
    for (size_t i = 0; i < decal->contours.count; i++) {
        Vec3 top;
        Vec3 bottom;
        find_ends(decal, decal->contours.items[i], &top, &bottom);
        const int last = strip_at(bottom.y, out->height);
        for (int strip = strip_at(top.y, out->height); strip <= last; strip = bands[strip].end) {
            if (bands[strip].color.alpha > 0) {
                add_slice(decal, decal->contours.items[i], bands[strip], out->height, scratch);
            }
        }
    }
    patches_flush(scratch, out);
    out->failed = out->failed || decal->failed;
    ground_decal_clear(decal);
}

void ground_decal_free(GroundDecal *decal) {
    free(decal->points.items);
    free(decal->contours.items);
    *decal = (GroundDecal){0};
}
